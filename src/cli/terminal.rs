//! What the terminal can show.

use crate::Error;
use crate::fault::Fault;
use crate::show::Screen;
use anstream::{AutoStream, ColorChoice, stream::RawStream};
use miette::{GraphicalReportHandler, GraphicalTheme};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// The size of the terminal on standard output. `COLUMNS` and `LINES` overrule it.
pub fn screen() -> Screen {
    let (page, size) = (Screen::page(), terminal_size::terminal_size_of(io::stdout()));
    let setting = |name| std::env::var(name).ok()?.parse().ok().filter(|size| *size > 0);
    Screen {
        columns: setting("COLUMNS").or(size.map(|size| size.0.0.into())).unwrap_or(page.columns),
        rows: setting("LINES").or(size.map(|size| size.1.0.into())).unwrap_or(page.rows),
        colour: has_colour(&io::stdout()),
        patient_until: io::stdout().is_terminal().then(|| Instant::now() + Duration::from_secs(1)),
    }
}

pub fn has_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// A fault with its place in the source, for standard error.
pub fn drawn(fault: Fault) -> String {
    let theme =
        if has_colour(&io::stderr()) { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler = GraphicalReportHandler::new_themed(theme).with_width(usize::MAX / 2).with_links(false);
    let (error, mut text) = (Error::from(fault), String::new());
    if handler.render_report(&mut text, &error).is_err() {
        text = format!("{error}\n");
    }
    text
}
