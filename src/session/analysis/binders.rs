//! The names that one statement binds. They are read off its tokens, since a statement that is being typed seldom
//! parses.

use crate::syntax::token::{Kind, RESERVED, Token, tokens};

/// A word that gives a name its meaning.
pub struct Binder<'a> {
    pub token: Token<'a>,
    /// A field, a parameter or a game's own `let`. Any other holds only in its line of the game.
    pub is_for_the_game: bool,
    /// The number of its line in a game, whatever the breaks within that.
    pub line: usize,
}

/// The binders of a statement, and the number of the game's line that holds the byte `at`.
pub fn of(statement: &str, at: usize) -> (Vec<Binder<'_>>, usize) {
    let words = Vec::from_iter(tokens(statement).filter(|token| !token.is_blank()));
    let is_game = words.first().is_some_and(|first| first.text == "game");
    let (mut binders, mut lines, mut line_of_point) = (Vec::new(), 0, 0);
    for (index, token) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        let opens_a_line = is_game && index > 0 && opens_a_line(statement, &words[index - 1], token);
        lines += usize::from(opens_a_line);
        line_of_point = if token.start <= at { lines } else { line_of_point };
        let mut bind = |names: &[Token<'_>], is_for_the_game| {
            let names = names.iter().filter(|name| name.kind == Kind::Word && !RESERVED.contains(&name.text));
            binders.extend(names.map(|name| (name.start, is_for_the_game, lines)));
        };
        match token.text {
            "game" => bind(bracketed(rest.get(1..).unwrap_or_default(), "[", "]"), true),
            "let" => {
                bind(&rest[..usize::from(is_game).min(rest.len())], true);
                bind(bracketed(rest.get(1..).unwrap_or_default(), "(", ")"), false);
            }
            "state" if opens_a_line => bind(&rest[..rest.len().min(1)], true),
            "heap" | "heaps" if opens_a_line || index > 0 && words[index - 1].text == "unordered" => {
                let line = rest
                    .iter()
                    .take_while(|own| !statement[token.end()..own.end()].contains(['\n', ';', '}']));
                let follows = |pair: (&Token, &Token)| pair.0.start == token.start || pair.0.text == ",";
                let names = words[index..].iter().zip(line).filter(|pair| follows(*pair)).map(|pair| *pair.1);
                bind(&Vec::from_iter(names), true);
            }
            "for" | "where" if is_in_view(&words, index, at) => {
                let sign: &[&str] = if token.text == "for" { &["in", "∈"] } else { &["="] };
                clause_patterns(statement, rest, sign).into_iter().for_each(|pattern| bind(pattern, false));
            }
            _ => {}
        }
    }
    let binder = |(start, is_for_the_game, line)| {
        let token = *words.iter().find(|word| word.start == start)?;
        Some(Binder { token, is_for_the_game, line })
    };
    (binders.into_iter().filter_map(binder).collect(), line_of_point)
}

/// Whether the byte `at` lies within the innermost brackets around a word.
fn is_in_view(words: &[Token], index: usize, at: usize) -> bool {
    let unmatched = |words: &mut dyn Iterator<Item = &Token>, [inward, outward]: [&str; 2]| {
        let mut depth = 0;
        for word in words.filter(|word| word.kind == Kind::Symbol) {
            depth += i32::from(inward.contains(word.text)) - i32::from(outward.contains(word.text));
            if depth < 0 {
                return Some(word.start);
            }
        }
        None
    };
    unmatched(&mut words[..index].iter().rev(), [")]}", "([{"]).is_none_or(|open| open < at)
        && unmatched(&mut words[index..].iter(), ["([{", ")]}"]).is_none_or(|close| at <= close)
}

fn opens_a_line(statement: &str, before: &Token, token: &Token) -> bool {
    let follows_a_break =
        matches!(before.text, "{" | ";") || statement[before.end()..token.start].contains('\n');
    follows_a_break && crate::syntax::token::GAME_WORDS.contains(&token.text)
}

/// What stands in the brackets that `words` start with, if they do.
fn bracketed<'a, 't>(words: &'a [Token<'t>], open: &str, close: &str) -> &'a [Token<'t>] {
    let Some((_, inside)) = words.split_first().filter(|(first, _)| first.text == open) else { return &[] };
    &inside[..inside.iter().position(|word| word.text == close).unwrap_or(0)]
}

/// The patterns of `a in A, (b, c) in B`, with `sign` for `in`.
fn clause_patterns<'a, 't>(statement: &str, words: &'a [Token<'t>], sign: &[&str]) -> Vec<&'a [Token<'t>]> {
    let (mut patterns, mut start, mut depth) = (Vec::new(), Some(0), 0);
    for (index, word) in words.iter().enumerate() {
        match word.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => break,
            ")" | "]" | "}" => depth -= 1,
            _ if depth > 0 => {}
            "for" | "where" | "if" | "while" | "as" | ";" => break,
            _ if index > 0 && opens_a_line(statement, &words[index - 1], word) => break,
            "," => start = Some(index + 1),
            text if sign.contains(&text) => patterns.extend(start.take().map(|start| &words[start..index])),
            _ => {}
        }
    }
    patterns
}
