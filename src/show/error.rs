//! A fault as a miette diagnostic, which quotes the source and points at the place.

use crate::fault::{ErrorKind, Fault, Place, Span};
use miette::{
    Diagnostic, LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use std::fmt;

/// So many characters of a long line are shown on each side of the place.
const MARGIN: usize = 70;
const LONGEST_PLACE: usize = 400;

/// A mistake in the input, a limit or an interruption. It is a [`miette::Diagnostic`].
#[derive(Debug, Clone)]
pub struct Error {
    fault: Fault,
    excerpt: Option<Box<Excerpt>>,
    statement: Option<Span>,
}

/// The lines of a span, cut to size. miette counts columns in bytes and drops a label at the end of the text,
/// so it is given only this.
#[derive(Debug, Clone)]
struct Excerpt {
    name: String,
    text: String,
    place: SourceSpan,
    line: usize,
    column: usize,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error {
            excerpt: fault.0.span.as_ref().map(|span| Box::new(Excerpt::of(span))),
            fault,
            statement: None,
        }
    }
}

impl Error {
    /// The exit status of the `lasker` command: 2 for a mistake in the input, 3 for a limit, 130 for an interruption.
    pub fn exit_status(&self) -> u8 {
        self.fault.status()
    }

    /// Whether it is a mistake, a limit or an interruption.
    pub fn kind(&self) -> ErrorKind {
        self.fault.kind()
    }

    /// How to mend it.
    pub fn advice(&self) -> Option<&str> {
        self.fault.0.help.as_deref()
    }

    /// In an [`Analysis`](crate::Analysis), the statement at fault. For a mistake in another file, that is its `use`.
    pub fn statement(&self) -> Option<Place> {
        self.statement.as_ref().map(Place::of)
    }

    pub(crate) fn in_statement(fault: Fault, statement: Span) -> Error {
        Error { statement: Some(statement), ..fault.into() }
    }

    /// Texts that could each take the place of what stands at [`Error::place`].
    pub fn fixes(&self) -> &[String] {
        &self.fault.0.fixes
    }

    /// The place of the cause, which may be in a rule of another file.
    pub fn place(&self) -> Option<Place> {
        self.fault.0.span.as_ref().map(Place::of)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.fault.0.message))?;
        // A function that calls itself for ever leaves the same note at each level.
        let mut runs = self.fault.0.notes.chunk_by(PartialEq::eq);
        runs.try_for_each(|run| write!(f, "\n{}", printable(&run[0])))
    }
}

impl std::error::Error for Error {}

impl Diagnostic for Error {
    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(printable(self.fault.0.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_deref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new([LabeledSpan::new_primary_with_span(None, self.excerpt.as_ref()?.place)].into_iter()))
    }
}

impl Excerpt {
    fn of(span: &Span) -> Excerpt {
        let (whole, start) = (&span.source.text, span.start as usize);
        let place = span.text().trim_end();
        let place = &place[..place.floor_char_boundary(LONGEST_PLACE)];
        let on_the_line = |character: &char| *character != '\n';
        let cut = |characters: &mut dyn Iterator<Item = char>| -> Vec<char> {
            let mut characters = characters.take_while(on_the_line);
            let near: Vec<char> = characters.by_ref().take(MARGIN).collect();
            near.into_iter().chain(characters.next().map(|_| '…')).collect()
        };
        let before = printable(&cut(&mut whole[..start].chars().rev()).into_iter().rev().collect::<String>());
        let after =
            printable(&cut(&mut whole[start + place.len()..].chars()).into_iter().collect::<String>());
        let place = printable(place);
        let length =
            if place.is_empty() { after.chars().next().map_or(1, char::len_utf8) } else { place.len() };
        Excerpt {
            name: printable(&span.source.name),
            text: format!(
                "{before}{place}{after}{}",
                if place.is_empty() && after.is_empty() { " " } else { "" }
            ),
            place: (before.len(), length).into(),
            line: span.line() - 1,
            column: span.column() - 1,
        }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (all, lines) = ((0, self.text.len()).into(), self.text.lines().count());
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            all,
            self.line,
            self.column,
            lines,
        )))
    }
}

/// A user's text, with nothing that a terminal would act on.
fn printable(text: &str) -> String {
    text.chars()
        .map(
            |character| {
                if character.is_control() && !matches!(character, '\n' | '\t') {
                    '\u{fffd}'
                } else {
                    character
                }
            },
        )
        .collect()
}
