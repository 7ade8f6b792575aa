//! `:games` and `:rules`: the definitions, as their authors wrote them.

use crate::compile::Compiler;
use crate::compile::builtin::{self, Builtin};
use crate::fault::{Fallible, Fault, Source, Span, closest};
use crate::syntax::ast::{Definition, Game, Line};
use crate::syntax::token::{Kind, tokens};
use crate::theory::octal::Code;
use unicode_width::UnicodeWidthStr;

const LONGEST_USAGE: usize = 32;

/// One line for each game whose name or comment has `word` in it.
pub fn games(compiler: &Compiler, word: &str) -> Fallible<String> {
    let (mut compiler, word, mut lines) = (compiler.clone(), word.to_lowercase(), Vec::new());
    for name in compiler.names() {
        let Some(Definition::Game(game)) = compiler.definition(&name) else { continue };
        let about = game.span.comment_in_words().join(" ");
        if format!("{name} {about}").to_lowercase().contains(&word) {
            let (usage, sentence) = (usage(&game), about.split_inclusive(". ").next().unwrap_or_default());
            let gap = " ".repeat(LONGEST_USAGE.saturating_sub(usage.width()));
            lines.push(format!("{usage}{gap}  {sentence}").trim_end().to_owned());
        }
    }
    if lines.is_empty() {
        return Err(Fault::new(format!("no game mentions `{word}`")).help("`:games` lists them all"));
    }
    Ok(lines.join("\n"))
}

/// `argument` is a name, a position, an octal code, or a member of a family that reads such codes.
pub fn rules(compiler: &Compiler, argument: &str) -> Fallible<String> {
    if argument.is_empty() {
        return Err(
            Fault::new("`:rules` needs a name").help("try `:rules wythoff`; `:games` lists the games")
        );
    }
    let (name, rest) = argument.split_at(argument.find(['[', '(', ' ']).unwrap_or(argument.len()));
    if name.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '.' | '"')) {
        return code_in_words(argument);
    }
    let Some(definition) = compiler.clone().definition(name) else {
        return Err(match builtin::find(name) {
            Some(_) => {
                Fault::new(format!("`{name}` is built in")).help(format!("`:help {name}` describes it"))
            }
            None => unknown(name, compiler.names().iter().map(String::as_str), "`:games` lists the games"),
        });
    };
    let span = definition.span();
    let reads_codes = tokens(span.text()).any(|token| token.text == Builtin::OctalMoves.name());
    match tokens(rest).find(|token| token.kind == Kind::Text) {
        Some(code) if reads_codes => code_in_words(code.text),
        _ => Ok(as_written(span)),
    }
}

/// A definition with the comment above it.
pub fn as_written(definition: &Span) -> String {
    Vec::from_iter(definition.comment_above().into_iter().chain([definition.text().trim_end()])).join("\n")
}

pub fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str>, otherwise: &str) -> Fault {
    let help = closest(name, known).map_or(otherwise.into(), |near| format!("did you mean `{near}`?"));
    Fault::new(format!("nothing is called `{name}`")).help(help)
}

fn code_in_words(text: &str) -> Fallible<String> {
    let text = text.trim_matches('"');
    let code = Code::parse(text).map_err(|mistake| {
        Fault::mistaken(
            Span::new(&Source::typed("the code", text), mistake.at.start, mistake.at.end),
            mistake,
        )
    })?;
    let moves = code.in_words();
    if moves.is_empty() {
        return Ok(format!("The code {text} allows no move."));
    }
    Ok(moves.iter().fold(format!("The code {text} allows these moves:"), |text, one| text + "\n  " + one))
}

/// How a position is written: `subtraction[S](n)`.
pub fn usage(game: &Game) -> String {
    let fields = game.lines.iter().flat_map(|(line, _)| match line {
        Line::Heaps { heaps, .. } => {
            heaps.iter().map(|heap| heap.name.text.clone() + if heap.is_list { "…" } else { "" }).collect()
        }
        Line::State { name, default: None, .. } => vec![name.text.clone()],
        _ => Vec::new(),
    });
    let parameters: Vec<_> = game.parameters.iter().map(|parameter| parameter.text.as_str()).collect();
    let parameters =
        if parameters.is_empty() { String::new() } else { format!("[{}]", parameters.join(", ")) };
    format!("{}{parameters}({})", game.name.text, fields.collect::<Vec<_>>().join(", "))
}
