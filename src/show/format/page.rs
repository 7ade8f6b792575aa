//! An answer as part of a web page, for notebooks and the playground.

use super::Printer;
use super::paper::Paper;
use crate::fault::{Fallible, Fault, Span, counted};
use crate::inquire::explain::Explanation;
use crate::inquire::plot::{Drawing, FileType, Plot};
use crate::inquire::{Answer, Caveats, boards};
use crate::limits::Budget;
use crate::show::paper::{Html, Markup};
use crate::show::{Screen, text};
use crate::value::Value;
use base64::prelude::{BASE64_STANDARD, Engine};

/// A longer table shows only its first rows.
const MOST_ROWS: usize = 20_000;
const FIRST_ROWS: usize = 100;
/// The further classes keep a notebook from reading the user's dollars as TeX.
const OPENING: &str = r#"<div class="lasker mathjax_ignore tex2jax_ignore">"#;

pub struct Page {
    paper: Paper<Html>,
    rows: usize,
}

impl Page {
    /// For an answer with so many rows.
    pub fn for_rows(rows: usize) -> Page {
        Page { paper: Paper::default(), rows }
    }

    pub fn rows_shown(&self) -> usize {
        if self.rows > MOST_ROWS { FIRST_ROWS } else { self.rows }
    }

    pub fn of_value(value: &Value) -> String {
        let line = if let Value::Grid(_) = value
            && !boards::of_value(value).is_empty()
        {
            String::new()
        } else {
            Html::paragraph(&Html::value(value))
        };
        format!(
            "{OPENING}{line}{}</div>",
            String::from_iter(boards::of_value(value).into_iter().map(Html::board))
        )
    }
}

impl Printer for Page {
    fn answer(&mut self, statement: &Span, answer: &Answer, out: &mut String) -> Fallible<()> {
        *out += OPENING;
        match answer {
            Answer::Plot(plot) => *out += &picture(plot),
            Answer::Explanation(explained) => *out += &explanation(explained),
            Answer::Guess(_) | Answer::Play(_) => {
                *out += &Html::preformatted(&text::answer(statement, answer))
            }
            Answer::Table(head) if self.rows > MOST_ROWS => {
                let head = crate::inquire::table::Head { is_long: true, ..head.clone() };
                self.paper.answer(statement, &Answer::Table(head), out)?;
            }
            _ => self.paper.answer(statement, answer, out)?,
        }
        Ok(())
    }

    fn row(&mut self, row: &[Value], out: &mut String) -> Fallible<()> {
        self.paper.row(row, out)
    }

    fn caveats(&mut self, caveats: &Caveats) {
        self.paper.caveats(caveats);
    }

    fn conclude(&mut self, statement: &Span, fault: Option<&Fault>, out: &mut String) {
        self.paper.conclude(statement, fault, out);
        if self.rows > MOST_ROWS {
            *out += &Html::paragraph(&format!("… and {}", counted(self.rows - FIRST_ROWS, "more row")));
        }
        *out += "</div>";
    }
}

/// As an image, in which nothing can run.
fn picture(plot: &Plot) -> String {
    let (Drawing::Picture(picture), Ok(Some(svg))) =
        (&plot.drawing, plot.file(FileType::Svg, &Budget::default()))
    else {
        return Html::preformatted(&plot.text(Screen::page()));
    };
    let (title, data) = (Html::words(&picture.title), BASE64_STANDARD.encode(svg));
    let notice = plot.target.iter().map(|_| Html::paragraph(&Html::words(&plot.text(Screen::page()))));
    format!(r#"<img alt="{title}" src="data:image/svg+xml;base64,{data}">{}"#, String::from_iter(notice))
}

fn explanation(Explanation { report, paragraphs, .. }: &Explanation) -> String {
    let mut page = Html::paragraph(&Html::strong(&Html::words(&text::headline(report))));
    page.extend(boards::of_position(&report.position).into_iter().map(Html::board));
    for paragraph in paragraphs {
        page += &Html::paragraph(&Html::words(&paragraph.text));
        page.extend((!paragraph.rows.is_empty()).then(|| Html::preformatted(&paragraph.rows.join("\n"))));
    }
    page
}
