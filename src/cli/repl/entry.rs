//! Gathers lines into entries.
//!
//! A line that looks complete may still go on, as a claim does when its `for` comes next. A pipe can be read
//! ahead. At a terminal, a statement waits if it lacks a `for`, and a line that can only continue a statement
//! is joined to the last one.

use crate::cli::prompt::Input;
use crate::cli::prompt::commands::is_command;
use crate::fault::{Fallible, Source};
use crate::limits::{FILE_SIZE, Stop};
use crate::session::Session;
use crate::syntax::token::{GAME_WORDS, Kind, Token, tokens};
use crate::syntax::{self, is_continued, is_unfinished, on_one_line};
use crate::value::brief;

#[derive(Default)]
pub struct Entries {
    /// The last statement that was typed.
    last: String,
}

impl Entries {
    /// A command, or statements with the comment above them. `None` at the end of the input.
    pub fn next(&mut self, input: &mut Input, session: &Session) -> Fallible<Option<String>> {
        if !input.is_terminal() {
            return piped(input);
        }
        loop {
            match self.typed(input, session) {
                Err(fault) if fault.stop() == Some(Stop::Interrupted) => self.last.clear(),
                Ok(Some(entry)) => {
                    input.remember(entry.trim_end());
                    self.last = last_statement(&entry).into();
                    return Ok(Some(entry));
                }
                other => return other,
            }
        }
    }

    fn typed(&self, input: &mut Input, session: &Session) -> Fallible<Option<String>> {
        let Some(mut entry) = opening(input)? else { return Ok(None) };
        if is_command(&entry) {
            return Ok(Some(entry));
        }
        if is_continued(&self.last, &entry) {
            // A stray space before a minus sign does this too, so it must not pass unseen.
            eprintln!("This continues `{}`.", brief(on_one_line(&self.last)));
            entry = format!("{}\n{entry}", self.last);
        }
        // What is pasted at once runs as a file does, with its definitions in any order.
        while input.has_waiting_lines()
            || is_unfinished(&entry) && !entry.ends_with("\n\n")
            || !entry.ends_with('\n') && session.lacks_a_clause(&entry)
        {
            let Some(line) = input.line(". ")? else { break };
            if is_command(&line) {
                input.put_back(line);
                break;
            }
            entry = entry + "\n" + line.trim_end();
        }
        Ok(Some(entry))
    }
}

/// The first line that says something, with the comment just above it unless it is a command.
fn opening(input: &mut Input) -> Fallible<Option<String>> {
    let mut comment = String::new();
    while let Some(line) = input.line("> ")? {
        match line.trim() {
            // A program that sent only a comment may be waiting to hear of it.
            "" if !comment.is_empty() && !input.is_terminal() => return Ok(Some(comment)),
            "" => comment.clear(),
            _ if is_blank(&line) => comment = comment + &line + "\n",
            _ if is_command(&line) => return Ok(Some(line)),
            _ => return Ok(Some(comment + &line)),
        }
        FILE_SIZE.admit(comment.len())?;
    }
    Ok(None)
}

/// An empty line ends an entry, so that a program at the other end can get its answer or its error.
fn piped(input: &mut Input) -> Fallible<Option<String>> {
    let Some(mut entry) = opening(input)? else { return Ok(None) };
    if is_command(&entry) || is_blank(&entry) {
        return Ok(Some(entry));
    }
    let (mut is_open, mut comments) = (is_unfinished(&entry), Vec::new());
    while let Some(line) = input.line("")? {
        if !is_open && is_blank(&line) && !line.trim().is_empty() {
            comments.push(line);
        } else if !is_command(&line)
            && if is_open { goes_on(&entry, &line) } else { is_continued(&entry, &line) }
        {
            // A long list would otherwise be read again for each of its lines.
            let stays_open = is_open && line.ends_with(',') && !line.contains('#');
            comments.drain(..).chain([line]).for_each(|line| entry.extend(["\n", line.trim_end()]));
            FILE_SIZE.admit(entry.len())?;
            is_open = stays_open || is_unfinished(&entry);
        } else {
            input.put_back(line);
            break;
        }
    }
    comments.into_iter().rev().for_each(|line| input.put_back(line));
    if is_open {
        give_back_later_statements(&mut entry, input);
    }
    Ok(Some(entry))
}

/// Whether `line` belongs to an unfinished entry. A game that is laid out in lines may hold single empty ones.
fn goes_on(entry: &str, line: &str) -> bool {
    let follows_a_gap = entry.ends_with('\n');
    if line.trim().is_empty() {
        return !follows_a_gap && is_in_a_game_of_several_lines(entry);
    }
    let is_statement = |first: Token| {
        matches!(first.kind, Kind::Word | Kind::Number | Kind::Text) && !GAME_WORDS.contains(&first.text)
    };
    !follows_a_gap || !tokens(line).next().is_some_and(is_statement) || is_continued(entry, line)
}

fn is_in_a_game_of_several_lines(entry: &str) -> bool {
    let (mut depth, mut is_game, mut is_laid_out, mut last) = (0, false, false, "");
    for token in tokens(entry).filter(|token| !matches!(token.kind, Kind::Space | Kind::Comment)) {
        match token.text {
            "game" => (depth, is_game, is_laid_out) = (0, true, false),
            "{" => depth += 1,
            "}" => (depth, is_game) = (depth - 1, is_game && depth > 1),
            "\n" => is_laid_out = true,
            _ => {}
        }
        last = token.text;
    }
    is_game && (is_laid_out || depth == 0 || last == "{")
}

/// A bracket that is never closed must not swallow the statements after it, which start at the margin.
fn give_back_later_statements(entry: &mut String, input: &mut Input) {
    let lines: Vec<&str> = entry.split('\n').collect();
    let at_margin = |line: &&str| line.starts_with(|first: char| first.is_alphanumeric());
    let first = lines.iter().position(|line| !is_blank(line)).unwrap_or(0);
    if let Some(between) = lines[first + 1..].iter().position(at_margin) {
        let (kept, later) = lines.split_at(first + 1 + between);
        later.iter().rev().for_each(|line| input.put_back(line.to_string()));
        *entry = kept.join("\n");
    }
}

fn is_blank(line: &str) -> bool {
    tokens(line).all(|token| token.is_blank())
}

/// Nothing, if the entry does not parse.
fn last_statement(entry: &str) -> &str {
    let source = Source::typed("entry", entry);
    let start = Session::with_room(|| Some(syntax::parse(&source).ok()?.last()?.span.start));
    start.map_or("", |start| entry[start as usize..].trim_end())
}
