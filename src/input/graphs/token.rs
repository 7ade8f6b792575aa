//! The labels, counts, dashes and brackets of written graphs.

use crate::fault::mistake::Mistake;
use crate::input::line::{DASHES, Span, is_space};

pub const FORM: &str = "vertices are whole numbers and edges are written `0-1 1-2`";
pub const NEGATIVE: &str = "an edge is written `0-1`, and a negative vertex needs brackets: `0-(-1)`";
pub const PAIRS: &str =
    "vertices are whole numbers, which NetworkX's `convert_node_labels_to_integers` gives";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Label(i64),
    Dash,
    Comma,
    Bracket,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub span: Span<'a>,
}

impl Token<'_> {
    pub fn label(&self) -> Option<i64> {
        if let Kind::Label(label) = self.kind { Some(label) } else { None }
    }
}

/// Ends after the first mistake. Quotes, which spreadsheets put round labels, count as spaces.
pub fn tokens(text: Span<'_>) -> impl Iterator<Item = Result<Token<'_>, Mistake>> {
    let mut rest = text.text;
    std::iter::from_fn(move || {
        let trimmed = rest.trim_start_matches(|symbol| is_space(symbol) || symbol == '"');
        let token = first_token(text.part(trimmed), trimmed.chars().next()?, trimmed.len() < rest.len());
        rest = &trimmed[token.as_ref().map_or(trimmed.len(), |token| token.span.text.len())..];
        Some(token)
    })
}

fn first_token(rest: Span<'_>, first: char, after_space: bool) -> Result<Token<'_>, Mistake> {
    let text = rest.text;
    let until = |tail: &str| rest.part(&text[..text.len() - tail.len()]);
    let tail = &text[first.len_utf8()..];
    let symbol = until(tail);
    if first == '('
        && let Some(digits) = tail.strip_prefix(DASHES)
        && let (digits @ [_, ..], after) = split_digits(digits)
        && let Some(after) = after.strip_prefix(')')
    {
        return label(digits, -1, until(after));
    }
    match first {
        '0'..='9' if let Some((label, after)) = scientific(text) => {
            Ok(Token { kind: Kind::Label(label), span: until(after) })
        }
        '0'..='9' => {
            let (digits, after) = split_digits(text);
            label(digits, 1, until(after_point_zero(digits, after, &['.'])))
        }
        ',' | ';' => Ok(Token { kind: Kind::Comma, span: symbol }),
        '(' | ')' | '[' | ']' | '{' | '}' => Ok(Token { kind: Kind::Bracket, span: symbol }),
        '>' | '<' | '→' => Err(symbol.mistake("edges have no direction here").with_help(FORM)),
        _ if DASHES.contains(&first) => {
            let after = tail.strip_prefix('-').unwrap_or(tail);
            let doubled = after.len() < tail.len();
            if (doubled || after_space) && after.starts_with(|next: char| next.is_ascii_digit()) {
                return Err(until(after)
                    .mistake("this could be an edge or a minus sign")
                    .with_help(NEGATIVE));
            }
            Ok(Token { kind: Kind::Dash, span: until(after) })
        }
        _ if first.is_alphabetic() => {
            let word = until(text.trim_start_matches(char::is_alphanumeric));
            Err(word.mistake("a vertex must be a whole number").with_help(FORM))
        }
        _ => Err(symbol.mistake(format!("{first:?} has no meaning in a list of edges")).with_help(FORM)),
    }
}

/// The pieces of a line between spaces, commas, semicolons and quotes.
pub fn entries(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let pieces = line.text.split(|symbol| is_space(symbol) || matches!(symbol, ',' | ';' | '"'));
    pieces.filter(|piece| !piece.is_empty()).map(move |piece| line.part(piece))
}

/// A word or a cell that holds one vertex, so that a dash before it is a minus sign.
pub fn vertex(word: Span) -> Result<i64, Mistake> {
    if let Some((vertex, "")) = scientific(word.text) {
        return Ok(vertex);
    }
    let unsigned = word.text.strip_prefix(DASHES);
    match split_digits(unsigned.unwrap_or(word.text)) {
        (digits @ [_, ..], after) if after_point_zero(digits, after, &['.', ',']).is_empty() => {
            let sign = if unsigned.is_some() { -1 } else { 1 };
            Ok(label(digits, sign, word)?.label().expect("it is a label"))
        }
        _ if word.text.starts_with('(') => Err(word.mistake("a vertex cannot be a pair").with_help(PAIRS)),
        _ => Err(word
            .mistake("a vertex must be a whole number")
            .with_help("write it in digits alone, such as 1000")),
    }
}

pub fn count(word: Span) -> Result<u64, Mistake> {
    word.text.parse().map_err(|_| word.mistake("expected a whole number in 0..<2^64"))
}

/// Skips the `.0` of a column of floats. But `1.000` may be a thousand, and a float of 16 digits may be rounded.
fn after_point_zero<'a>(digits: &[u8], after: &'a str, points: &[char]) -> &'a str {
    match after.strip_prefix(points).map(split_digits) {
        Some((zeros @ [_, ..], rest))
            if zeros.len() != 3 && digits.len() < 16 && zeros.iter().all(|&digit| digit == b'0') =>
        {
            rest
        }
        _ => after,
    }
}

/// A whole number such as NumPy's `1.2000e+01`. One with digits left out, such as `1.2E+05`, may be rounded.
fn scientific(text: &str) -> Option<(i64, &str)> {
    let ([first], rest) = split_digits(text) else { return None };
    let (decimals, rest) = rest.strip_prefix('.').map_or((&[][..], rest), split_digits);
    let ([tens, units], after) = split_digits(rest.strip_prefix(['e', 'E'])?.strip_prefix('+')?) else {
        return None;
    };
    let (whole, fraction) = decimals.split_at_checked(usize::from(10 * (tens - b'0') + (units - b'0')))?;
    let digits = [first].into_iter().chain(whole).map(|digit| i64::from(digit - b'0'));
    (whole.len() < 15 && fraction.iter().all(|&digit| digit == b'0'))
        .then(|| (digits.fold(0, |number, digit| 10 * number + digit), after))
}

fn split_digits(text: &str) -> (&[u8], &str) {
    let (digits, after) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (digits.as_bytes(), after)
}

fn label<'a>(digits: &[u8], sign: i64, span: Span<'a>) -> Result<Token<'a>, Mistake> {
    let append = |label: i64, digit: &u8| label.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0'));
    match digits.iter().try_fold(0, append) {
        Some(label) => Ok(Token { kind: Kind::Label(label), span }),
        None => Err(span.mistake("this vertex is too large").with_help("vertices lie in -2^63..<2^63")),
    }
}
