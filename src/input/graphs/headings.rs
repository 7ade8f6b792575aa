//! The headings that name the two ends of an edge.
//!
//! Only usual names count: in other words, such as `a b`, the line may be an edge between named vertices.

use super::token::entries;
use crate::input::line::Span;

const ENDS: [[&str; 2]; 13] = [
    ["source", "target"],
    ["source", "destination"],
    ["origin", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["from", "to"],
    ["start", "end"],
    ["tail", "head"],
    ["first", "second"],
    ["parent", "child"],
    ["left", "right"],
    ["u", "v"],
    ["i", "j"],
];

/// Words for any vertex, which `1` and `2` or a name of [`ENDS`] tell apart.
const NOUNS: [&str; 7] = ["vertex", "node", "endpoint", "id", "end", "v", "n"];
const MARKS: [[&str; 2]; 3] = [["1", "2"], ["0", "1"], ["a", "b"]];

/// Whether the first two words of a line name the ends.
pub fn opens_with_the_ends(line: Span) -> bool {
    let words: Vec<_> = entries(line).take(2).map(|word| word.text).collect();
    !columns_of_the_ends(&words).is_empty()
}

/// Each pair of columns whose headings name the two ends.
pub fn columns_of_the_ends(headings: &[&str]) -> Vec<[usize; 2]> {
    let plain = |heading: &&str| heading.to_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "");
    let names: Vec<String> = headings.iter().map(plain).collect();
    let roles: Vec<&str> = names.iter().map(|name| role(name)).collect();
    let mut pairs = Vec::new();
    // Beside other columns, `x` and `y` are more likely the place of a vertex.
    let coordinates = (names.iter().filter(|name| !name.is_empty()).count() == 2).then_some(["x", "y"]);
    for [first, second] in ENDS.into_iter().chain(coordinates) {
        pair_up(&roles, first, second, &mut pairs);
    }
    for noun in NOUNS {
        let marks: Vec<&str> = names.iter().map(|name| name.strip_prefix(noun).unwrap_or("none")).collect();
        MARKS.into_iter().for_each(|[first, second]| pair_up(&marks, first, second, &mut pairs));
        if coordinates.is_some() && marks.iter().filter(|mark| mark.is_empty()).count() == 2 {
            let mut columns = (0..marks.len()).filter(|&column| marks[column].is_empty());
            pairs.extend(columns.next().zip(columns.next()).map(<[usize; 2]>::from));
        }
    }
    pairs
}

/// `from`, of `FromNodeId` or `node_from`.
fn role(name: &str) -> &str {
    let name = name.strip_suffix("id").unwrap_or(name);
    let nouns = &NOUNS[..3];
    nouns.iter().find_map(|noun| name.strip_suffix(noun).or(name.strip_prefix(noun))).unwrap_or(name)
}

/// Two columns of each name are enough to show that the choice is open.
fn pair_up(names: &[&str], first: &str, second: &str, pairs: &mut Vec<[usize; 2]>) {
    let columns = |name| (0..names.len()).filter(move |&column| names[column] == name).take(2);
    pairs.extend(columns(first).flat_map(|u| columns(second).map(move |v| [u, v])));
}
