//! Numbers and game values as mathematics, from the notation in which Lasker prints them.

use crate::value::{GameValue, Kind, Value};

/// How a markup sets each piece of a formula.
pub trait Typeface {
    /// What opens and closes each.
    const SUBSCRIPT: [&str; 2];
    const SUPERSCRIPT: [&str; 2];
    const TINY_AND_MINY: [&str; 2];

    /// The elements of a list or set, with commas.
    fn collection(items: &[Value]) -> String;

    fn digits(digits: &str) -> String;

    fn fraction(top: &str, bottom: &str) -> String;

    /// `before` is all that precedes the root, such as `1 + 2`.
    fn irrational(before: &str, radicand: &str, bottom: Option<&str>) -> String;

    fn name(name: &str) -> String;

    fn bars(count: usize) -> String;

    fn sign(sign: char) -> String;
}

/// `None` for a value that is no mathematics.
pub fn of<T: Typeface>(value: &Value) -> Option<String> {
    Some(match value {
        Value::List(items) => format!("[{}]", T::collection(items)),
        Value::Set(items) => T::sign('{') + &T::collection(items) + &T::sign('}'),
        Value::Surd(surd) => irrational::<T>(&surd.to_string()),
        Value::Game(game) => match &**game {
            GameValue::Infinite(options) => {
                T::sign('∞')
                    + &T::SUBSCRIPT.join(&Vec::from_iter(options.iter().map(u64::to_string)).join(","))
            }
            _ => notation::<T>(&format!("{game:#}")),
        },
        _ if value.kind() == Kind::Number => notation::<T>(&value.to_string()),
        _ => return None,
    })
}

/// From `(1 + 2 * sqrt(5)) / 3`.
fn irrational<T: Typeface>(text: &str) -> String {
    let (top, bottom) = text.split_once(" / ").map_or((text, None), |(top, bottom)| (top, Some(bottom)));
    let top = top.replace(" * ", "").replace(['(', ')'], "");
    let (before, radicand) = top.split_once("sqrt").expect("an irrational has a root");
    T::irrational(before, radicand, bottom)
}

fn notation<T: Typeface>(mut rest: &str) -> String {
    // What closes each open round bracket.
    let (mut out, mut closers) = (String::new(), Vec::new());
    while let Some(first) = rest.chars().next() {
        match first {
            '0'..='9' => {
                let digits = run(&mut rest, |own| own.is_ascii_digit() || own == '/');
                out += &digits
                    .split_once('/')
                    .map_or_else(|| T::digits(digits), |(top, bottom)| T::fraction(top, bottom));
            }
            'a'..='z' | 'A'..='Z' => match run(&mut rest, |own| own.is_ascii_alphabetic()) {
                name @ ("Tiny" | "Miny") if let Some(inside) = rest.strip_prefix('(') => {
                    out.extend([T::TINY_AND_MINY[usize::from(name == "Miny")], T::SUBSCRIPT[0]]);
                    closers.push(T::SUBSCRIPT[1]);
                    rest = inside;
                }
                name => out += &T::name(name),
            },
            '|' => out += &T::bars(run(&mut rest, |own| own == '|').len()),
            _ => {
                rest = &rest[first.len_utf8()..];
                closers.extend((first == '(').then_some(")"));
                out += &match first {
                    ')' => closers.pop().unwrap_or(")").into(),
                    '↑' | '↓' => T::sign(first) + &exponent::<T>(&mut rest),
                    _ => T::sign(first),
                };
            }
        }
    }
    out
}

/// Takes the characters that belong together off the front.
fn run<'a>(rest: &mut &'a str, belongs: impl Fn(char) -> bool) -> &'a str {
    let front;
    (front, *rest) = rest.split_at(rest.find(|own| !belongs(own)).unwrap_or(rest.len()));
    front
}

/// Takes the `<2>` or the `[2]` that follows an arrow.
fn exponent<T: Typeface>(rest: &mut &str) -> String {
    let Some((inside, after)) = rest.strip_prefix(['<', '[']).and_then(|own| own.split_once(['>', ']']))
    else {
        return String::new();
    };
    let (is_sum, inside) = (std::mem::replace(rest, after).starts_with('['), notation::<T>(inside));
    T::SUPERSCRIPT.join(&if is_sum { format!("[{inside}]") } else { inside })
}
