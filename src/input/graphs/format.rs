//! The formats of graph files: their names, and which of them a file shows.

use super::{adjacency, counted, dimacs, edge_list, graph6, lines, matrix, spreadsheet};
use crate::fault::mistake::{Mistake, ReadError};
use crate::input::line::{Span, is_space};
use crate::limits::{Budget, Stop};
use crate::theory::graph::Graph;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Edges,
    Weighted,
    Counted,
    Matrix,
    Adjacency,
    Multiline,
    Csv,
    Dimacs,
    Graph6,
}

/// Formats of bare numbers, which a file cannot tell apart by itself.
const OF_NUMBERS: [(Format, &str); 6] = [
    (Format::Edges, "a list of edges"),
    (Format::Weighted, "edges with a weight each"),
    (Format::Counted, "the numbers of vertices and edges, then the edges"),
    (Format::Matrix, "an adjacency matrix"),
    (Format::Adjacency, "each vertex with its neighbours"),
    (Format::Multiline, "NetworkX's multiline adjacency list"),
];

/// How the formats that are not read begin, in lower case.
const OTHERS: [(&str, &str); 9] = [
    ("%%matrixmarket", "Matrix Market"),
    ("<?xml", "XML, such as GraphML or GEXF"),
    ("<graphml", "GraphML"),
    ("graph [", "GML"),
    ("*vertices", "Pajek"),
    ("graph {", "DOT"),
    ("digraph {", "DOT"),
    ("strict graph", "DOT"),
    ("{\"", "JSON with named members"),
];

impl Format {
    /// `auto` leaves the choice to the file.
    pub const NAMES: [(&str, Option<Format>); 11] = [
        ("auto", None),
        ("edges", Some(Format::Edges)),
        ("weighted", Some(Format::Weighted)),
        ("counted", Some(Format::Counted)),
        ("matrix", Some(Format::Matrix)),
        ("adjacency", Some(Format::Adjacency)),
        ("multiline", Some(Format::Multiline)),
        ("csv", Some(Format::Csv)),
        ("dimacs", Some(Format::Dimacs)),
        ("graph6", Some(Format::Graph6)),
        ("sparse6", Some(Format::Graph6)),
    ];

    fn name(self) -> &'static str {
        Format::NAMES.iter().find(|known| known.1 == Some(self)).map_or("auto", |known| known.0)
    }

    pub(super) fn shown_by(file: Span) -> Result<Format, Mistake> {
        let text = file.text.trim_start_matches(is_space);
        let opens_with =
            |opening: &str| text.get(..opening.len()).filter(|it| it.eq_ignore_ascii_case(opening));
        if let Some((opening, name)) = OTHERS.iter().find_map(|other| Some((opens_with(other.0)?, other.1))) {
            let mistake = file.part(opening).mistake(format!("this file is {name}, which is not read"));
            return Err(mistake.with_help("save the graph as graph6, as DIMACS or as a list of edges"));
        }
        Ok(if dimacs::is_shown_by(file) {
            Format::Dimacs
        } else if spreadsheet::is_shown_by(file) {
            Format::Csv
        } else if graph6::is_shown_by(file) {
            Format::Graph6
        } else {
            Format::Edges
        })
    }

    /// Unless the user has named the format, a file that could also mean another graph is refused.
    pub(super) fn read(self, file: Span, is_named: bool, budget: &Budget) -> Result<Vec<Graph>, ReadError> {
        Ok(match self {
            Format::Edges => vec![edge_list::read(file, is_named, budget)?],
            Format::Weighted => vec![edge_list::read_weighted(file, budget)?],
            Format::Counted => counted::read(file, budget)?,
            Format::Matrix => matrix::read(file, budget)?,
            Format::Adjacency if lines(file).any(|line| line.text.contains(':')) => {
                adjacency::read_with_colons(file, budget)?
            }
            Format::Adjacency => vec![adjacency::read(file, budget)?],
            Format::Multiline => vec![adjacency::read_multiline(file, budget)?],
            Format::Csv => vec![spreadsheet::read(file, is_named, budget)?],
            Format::Dimacs => dimacs::read(file, budget)?,
            Format::Graph6 => graph6::read(file, budget)?,
        })
    }
}

/// Adds to a refusal the formats in which the file could be read.
pub fn offer(mut mistake: Mistake, file: Span, budget: &Budget) -> Result<Mistake, Stop> {
    let mut offers = String::new();
    for (format, meaning) in OF_NUMBERS {
        budget.check()?;
        if format.read(file, true, budget).is_ok() {
            offers += &format!("\n  `format = \"{}\"` for {meaning}", format.name());
        }
    }
    if !offers.is_empty() {
        let before = mistake.help.map_or(String::new(), |help| help + "; or ");
        mistake.help = Some(format!("{before}say what the file holds, after its name:{offers}"));
    }
    Ok(mistake)
}
