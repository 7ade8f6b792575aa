use super::*;

fn graphs(text: &str) -> Result<Vec<Graph>, ReadError> {
    read(text, None, &Budget::default())
}

fn graphs_as(text: &str, format: Format) -> Result<Vec<Graph>, ReadError> {
    read(text, Some(format), &Budget::default())
}

fn typed(texts: &[&str]) -> Result<Vec<Graph>, ReadError> {
    Ok(texts.iter().map(|text| edge_text(text).unwrap()).collect())
}

#[track_caller]
fn refusal(text: &str, result: Result<Vec<Graph>, ReadError>) -> Mistake {
    let Err(ReadError::Mistake(mistake)) = result else { panic!("{text} was read") };
    mistake
}

fn path() -> Graph {
    Graph::new(vec![(1, 2), (2, 3)], vec![])
}

#[test]
fn reads_edges_as_typed_and_pasted() {
    for text in ["1-2 2-3", "1-2,2-3,", "1–2;\u{A0}3−2", " 1 - 2 - 3", "1 -- 2\n2 -- 3 3"] {
        assert_eq!(edge_text(text), Ok(path()), "{text}");
    }
    assert_eq!(edge_text(""), Ok(Graph::new(vec![], vec![])));
}

#[test]
fn a_printed_graph_reads_back() {
    let graph = Graph::new(vec![(i64::MIN, -1), (-1, 0), (4, 4), (0, i64::MAX)], vec![-7, 5]);
    assert_eq!(edge_text(graph.to_string().split('"').nth(1).unwrap()), Ok(graph));
}

#[test]
fn bad_edges_point_at_the_fault() {
    let large = "9223372036854775808";
    let cases =
        [("0-", "-"), ("0--1", "--"), ("0 -1", "-"), ("ab-c", "ab"), ("0->1", ">"), ("0 1, 1 2", "1")];
    for (text, fault) in cases.into_iter().chain([("(0, 1)", "("), ("0-1.5", "."), (large, large)]) {
        assert_eq!(&text[edge_text(text).unwrap_err().at], fault);
    }
}

#[test]
fn a_repeated_edge_is_refused_when_typed_and_merged_in_a_file() {
    for (text, at) in [("1-2 2-3 1-2", 8..11), ("1-2 2-3, 3 - 2", 9..14), ("3-2-1-2", 4..7)] {
        assert_eq!(edge_text(text).unwrap_err().at, at, "{text}");
        assert_eq!(graphs(text), Ok(vec![path()]), "{text}");
    }
}

#[test]
fn reads_each_spelling_of_a_file() {
    for text in [
        "1 2\n2 3",
        "# a path\r\n1\t2 % first\r\n\r\n2\t3\r\n",
        "\u{FEFF}\"Source\",\"Target\"\n\"1\",\"2\"\n2,3\n",
        "node1;node2\n1;2\n2;3",
        "1 2 {}\n2 3 {}\n",
        "1 2 {'weight': 0.5}\n2 3 {'colour': '#f00'}\n",
        "1,2,{}\n2,3,{}\n",
        "1.000000000000000000e+00 2.000000000000000000e+00\n2E+00 3E+00\n",
        "1.0,2.0\n2.0,3.0\n",
        "source target\n1 2\n2 3\n",
        "(1, 2)\n(2, 3)\n",
        "1-2 2-3",
        "1 -- 2;\n2 -- 3;",
        "[(1, 2), (2, 3)]",
        "[\n[1, 2],\n[2, 3]\n]",
        "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
        "p col 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
    ] {
        assert_eq!(graphs(text), Ok(vec![path()]), "{text}");
    }
    for text in ["1 2\n3", "p edge 3 1\ne 1 2"] {
        assert_eq!(graphs(text), Ok(vec![Graph::new(vec![(1, 2)], vec![3])]));
    }
    assert_eq!(graphs("\n# nothing\n"), Ok(vec![]));
}

#[test]
fn reads_graph6() {
    // The example in the format's description.
    let example = Graph::new(vec![(0, 2), (0, 4), (1, 3), (3, 4)], vec![]);
    assert_eq!(graphs(">>graph6<<DQc\r\n?\n"), Ok(vec![example, Graph::new(vec![], vec![])]));
    // 64 vertices have 2016 pairs, which fill 336 characters.
    let complete = Graph::complete(64, &Budget::default()).unwrap();
    for order in ["~?@?", "~~????@?"] {
        assert_eq!(graphs(&format!("{order}{}", "~".repeat(336))), Ok(vec![complete.clone()]));
    }
}

/// The lines come from nauty and NetworkX, and the edges from `showg -e`.
#[test]
fn reads_sparse6() {
    assert_eq!(graphs(":Bc\n"), typed(&["0-1 0-2"]));
    assert_eq!(graphs(">>sparse6<<:Fa@x^\n"), typed(&["0-1 0-2 1-2 5-6 3 4"]));
    // With ones alone, the spare bits of this line would be a loop at 3.
    assert_eq!(graphs(":CcJ\n"), typed(&["0-1 0-2 1-2 3"]));
    assert_eq!(graphs(":@N\n:@\nBO\n"), typed(&["0-0", "0", "0-2 1"]));
    let changes = ">A geng -d0D2 n=3 e=0-3\n:B\n;o\n;p\n;f\n>Z 4 graphs generated in 0.00 sec\n";
    assert_eq!(graphs(changes), typed(&["0 1 2", "0-2 1", "0-2 1-2", "0-1 0-2 1-2"]));
}

#[test]
fn reads_the_variants_of_dimacs() {
    for (text, expected) in [
        ("c---\np edge 3 2\nn 1 7\nf 2 1 3 4 5\ne 1 2\ne 2 3\n", &["1-2-3"][..]),
        ("p band 3 3\ne 1 1 10\ne 1 2 4\ne 2 3 1\nn 1 5\n", &["1-1 1-2-3"]),
        ("c a tree\np tw 4 2\n1 2\n2 3\n", &["1-2-3 4"]),
        ("p edge 4 2\ne 0 1\ne 1 2\n", &["0-1-2 3"]),
        ("p edge 3 4\ne 1 2\ne 2 3\n", &["1-2-3"]),
        ("c caf\u{FFFD}\np col 2 1\nd 2 L2\nv 0.5 1\nv 1 1\nx MIN 0\ne 1 2\n", &["1-2"]),
        ("c Graph 1\np edge 2 1\ne 1 2\nc Graph 2\np edge 3 1\ne 1 3\n", &["1-2", "1-3 2"]),
    ] {
        assert_eq!(graphs(text), typed(expected), "{text}");
    }
}

#[test]
fn reads_what_spreadsheets_save() {
    for text in [
        "Vertex 1,Vertex 2\n1,2\n2,3\n",
        "first;second\n1;2\n2;3\n",
        "Edges\n1,2\n2,3\n",
        "\"A path, drawn in 2024\",\n,\nfrom,to\n1,2\n,\n2,3\n",
        "sep=;\nSource;Target\n1,0;2,0\n2,0;3,0\n",
        ",source,target\n0,1,2\n1,2,3\n",
        "#,Node A,Node B\n7,1,2\n8,2,3\n",
        "weight\tToNodeId\tFromNodeId\n0.5\t2\t1\n7\t3\t2\n",
        "# by hand\nu,v,note\n1,2,\"two\nlines, 5%\"\n# 3,4\n2,3 # last\n",
    ] {
        assert_eq!(graphs(text), Ok(vec![path()]), "{text}");
    }
    assert_eq!(graphs_as("von;nach\n1;2\n2;3\n", Format::Csv), Ok(vec![path()]));
    assert_eq!(graphs("source,target\n-1,1.20E+01\n5\n"), typed(&["(-1)-12 5"]));
}

/// What `showg` and NetworkX write, and counts as people put them above edges.
#[test]
fn bare_numbers_that_are_no_edge_list_are_refused_until_their_format_is_named() {
    for (text, name, expected) in [
        ("3\n010\n101\n010\n", "matrix", &["0-1-2"][..]),
        ("1\n0\n2\n0 1\n1 0\n", "matrix", &["0", "0-1"]),
        ("\nGraph 1, order 3.\n001\n000\n100\n", "matrix", &["0-2 1"]),
        ("0.0 1.0 0.0\n1.0 0.0 0.0\n0.0 0.0 1.0\n", "matrix", &["0-1 2-2"]),
        ("3 0\n\n", "counted", &["0 1 2"]),
        ("2 0\n\n2 1\n0 1\n", "counted", &["0 1", "0-1"]),
        ("4 2\n0 1\n1 0\n1 2\n2 1\n", "counted", &["0-1-2 3"]),
        ("4 3\n1 2  2 3  3 4\n3 1\n1 2\n", "counted", &["1-2-3-4", "1-2 3"]),
        ("\nGraph 1, order 3.\n3 1\n0 2\n", "counted", &["0-2 1"]),
        ("4\n0 1\n1 2\n", "counted", &["0-1-2 3"]),
        ("3\n  0 : 1\n  2;\n  1 : 0;\n  2 : 0;\n1\n  0 : ;\n", "adjacency", &["0-1 0-2", "0"]),
        ("0 1 2\n1\n2\n3\n", "adjacency", &["0-1 0-2 3"]),
        ("0 1\n1 {}\n1 1\n2 {}\n2 0\n", "multiline", &["0-1-2"]),
        ("0 0\n1 0\n2 0\n", "multiline", &["0 1 2"]),
        ("0 1 2\n1 2 0.5\n", "weighted", &["0-1-2"]),
        ("3 0\n", "edges", &["0-3"]),
        ("(0, 1) (1, 2)", "edges", &["0-1-2"]),
    ] {
        let help = refusal(text, graphs(text)).help.unwrap();
        assert!(help.contains(&format!("format = \"{name}\"")), "{text}: {help}");
        let format = Format::NAMES.iter().find(|known| known.0 == name).unwrap().1.unwrap();
        assert_eq!(graphs_as(text, format), typed(expected), "{text}");
    }
}

#[test]
fn a_file_that_breaks_its_named_format_is_refused() {
    for (text, format, cause) in [
        ("01\n00", Format::Matrix, "mirror image"),
        ("3\n010\n101", Format::Matrix, "ends after 2"),
        ("4\n100\n10\n1", Format::Matrix, "length 3"),
        ("0 2\n2 0", Format::Matrix, "neither 0 nor 1"),
        ("3 2\n0 1", Format::Counted, "lists 1"),
        ("3 1\n0 1  1 2", Format::Counted, "one more"),
        ("3 2\n0 1\n2 3", Format::Counted, "none is 0"),
        ("3\n0 : 1;\n1 : 0;", Format::Adjacency, "order 3"),
        ("0 2\n1 {}", Format::Multiline, "ends before"),
        ("3 2\n0 1 5", Format::Weighted, "a weight"),
        ("(0, 0) (0, 1) {}", Format::Edges, "not whole numbers"),
        (";o", Format::Graph6, "none comes before"),
    ] {
        let message = refusal(text, graphs_as(text, format)).message;
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn refuses_what_is_damaged_or_ambiguous() {
    for (text, fault, cause) in [
        ("0 1\n1 2 7", "7", "third number"),
        ("0-1 7\n1-2 8", "0-1 7", "weight"),
        ("011\n101\n110", "011", "matrix"),
        ("0 0\n0 0", "0 0", "matrix"),
        ("3 2\n0 1\n1 2", "3 2", "numbers of vertices and edges"),
        ("3\n0 1\n1 2", "3", "number of vertices"),
        ("a b\n1 2", "a", "whole number"),
        ("[\n[\n0,\n1\n]\n]", "0", "one end"),
        ("p edge 3 3\ne 1 2", "p edge 3 3", "lists 1"),
        ("p edge 3 2\ne 0 2\ne 2 3", "3", "both 0 and 3"),
        ("p edge 3 1\ne 1 4", "4", "no vertex 4"),
        ("p sp 2 1\na 1 2 5", "sp", "no undirected graph"),
        (":Ab", ":Ab", "0-1 twice"),
        (":Bd~~", ":Bd~~", "damaged"),
        ("(0, 0) (0, 1) {}", "(0, 0) (0, 1) {}", "not whole numbers"),
        ("(0, 0) (0, 1)", "(0, 0) (0, 1)", "vertex of a grid"),
        ("(0, 0) (1, 0) (0, 1)\n(0, 1)\n(1, 0)", "(0, 0) (1, 0) (0, 1)", "vertex of a grid"),
        ("[((0, 0), (0, 1))]", "(", "pairs as vertices"),
        ("[(0, 1)]\n[(0, 1), (1, 2)]", "[", "several graphs"),
        ("[(0, 1), (1, 2),", "[", "never closed"),
        ("3 2\n2\n1 3\n2", "3 2", "numbers of vertices and edges"),
        ("4\n100\n10\n1", "4", "number of vertices"),
        ("%%MatrixMarket matrix array integer general\n1 1\n0", "%%MatrixMarket", "Matrix Market"),
        ("graph [\n  node [", "graph [", "GML"),
        ("Petersen\n0 1", "Petersen", "whole number"),
        ("1.000,2", ".", "no meaning"),
        ("a,b\n1,2", "a,b", "headings, or an edge"),
        (",0,1\n0,5,6\n1,6,7", "0,5,6", "no headings name"),
        (",a,b\n0,5,6\n1,6,7", ",a,b", "which two columns"),
        ("a,b,c\n1,2,3", "a,b,c", "which two columns"),
        ("id,x,y\n1,2,3", "id,x,y", "which two columns"),
        ("source,target,start,end\n1,2,3,4", "source,target,start,end", "more than two"),
        ("source,target\n1,5,6", "1,5,6", "more cells"),
        ("source,target,weight\n1,,6", "1,,6", "lacks an end"),
        ("source,target\n1,2.5", "2.5", "whole number"),
        ("source,target\n#N/A,2", "#N/A", "whole number"),
        ("source;target\n1;2.000", "2.000", "whole number"),
        ("source,target\n1,1.2E+05", "1.2E+05", "whole number"),
        ("id,source,target\n1,1,2\n2,2,3\nTotal,3,5", "Total,3,5", "totals"),
        ("id,source,target\n#7,1,2", "#7,1,2", "comment or an edge"),
        ("source,target,note\n1,2,\"a\n2,3,b", "1,2,\"a", "not closed"),
        ("My graph\n3,2\n0,1\n1,2", "3,2", "numbers of vertices and edges"),
        ("0 1\n1 \u{FFFD}2", "\u{FFFD}", "UTF-8"),
        ("&DI?AO?", "&DI?AO?", "digraph6"),
        ("DQc\nDQ", "DQ", "length 3"),
        ("DQd", "d", "spare bits"),
        ("DQc\nDé", "é", "cannot occur"),
        ("~~~~~~~~", "~~~~~~~~", "length"),
    ] {
        let mistake = refusal(text, graphs(text));
        assert!(mistake.message.contains(cause), "{text}: {}", mistake.message);
        assert_eq!(&text[mistake.at], fault);
    }
    assert!(matches!(graphs("p edge 999999999999 0"), Err(ReadError::Stopped(_))));
}

#[test]
fn mistakes_in_random_text_lie_inside_it() {
    let pieces = "0|1|3|12| |\n|\n|-|−|(|)|[|]|,|;|:|.0|#|~|?|A|é|\u{FEFF}|p edge |p tw 3 1\n|e |c|{}|{'|\"|>>graph6<<|u,v|\
                  18446744073709551615|9223372036854775807";
    let pieces: Vec<_> = pieces.split('|').collect();
    let (mut random, budget) = (
        fastrand::Rng::with_seed(1),
        Budget::new(std::sync::Arc::new(crate::host::Bare), None, Some(1 << 20)),
    );
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let errors = Format::NAMES.iter().filter_map(|known| read(&text, known.1, &budget).err());
        for error in errors.chain(edge_text(&text).err().map(Into::into)) {
            assert!(!matches!(error, ReadError::Mistake(mistake) if text.get(mistake.at.clone()).is_none()));
        }
    }
}
