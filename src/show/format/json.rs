//! `--format json`: one object on one line for each statement. Programs rely on every name here, so none
//! may change or go. An object stays open until its statement ends, to take rows and any error.

use super::Printer;
use super::json_exact::Exact;
use super::json_play::event;
use super::json_value::{AsArray, AsJson};
use crate::compile::ir::MoveKind;
use crate::fault::{Fallible, Fault, Span};
use crate::inquire::Answer;
use crate::inquire::claim::{Checked, Finding};
use crate::inquire::explain::Explanation;
use crate::inquire::guess::Guessed;
use crate::inquire::report::{Report, Standing};
use crate::limits::Stop;
use crate::show::Screen;
use crate::solve::{Play, Shard, Verdict};
use crate::value::Value;
use serde_json::json;
use std::fmt::{Display, Write};

#[derive(Default)]
pub struct Json {
    is_open: bool,
    /// In a table, how many have been written.
    rows: Option<u64>,
    exact: Exact,
}

/// The members of an object, each with the comma before it.
macro_rules! members {
    ($($name:literal: $value:expr),* $(,)?) => { [$(member($name, $value)),*].concat() };
}

impl Printer for Json {
    fn answer(&mut self, statement: &Span, answer: &Answer, out: &mut String) -> Fallible<()> {
        let (kind, members) = match answer {
            Answer::Value(value) => {
                ("value", members!("value": AsJson(value), "text": json!(value.to_string())))
            }
            Answer::Position(report) => ("position", position(report)),
            Answer::Claim(checked) => ("claim", claim(checked)),
            Answer::Guess(guessed) => ("guess", guess(guessed)),
            Answer::Explanation(explained) => ("explanation", explanation(explained)),
            Answer::Play(happening) => {
                // A game cannot wait for its end, so each event has a line.
                let (line, mut exact) =
                    (opening("play", Some(statement)) + &event(happening), Exact::default());
                exact.follow(&line);
                out.extend([line, closing(exact, None)]);
                return Ok(());
            }
            Answer::Table(head) => {
                self.rows = Some(0);
                let names = members!("variables": json!(head.variables), "columns": json!(head.columns));
                ("table", names + &members!("shard": shard(head.shard), "rows": "["))
            }
            Answer::Plot(plot) => {
                let file = plot.target.as_ref().map(|target| target.path.to_string_lossy());
                ("plot", members!("file": json!(file), "text": json!(plot.text(Screen::page()))))
            }
        };
        self.is_open = true;
        let start = out.len();
        out.extend([opening(kind, Some(statement)), members]);
        self.exact.follow(&out[start..]);
        Ok(())
    }

    fn row(&mut self, row: &[Value], out: &mut String) -> Fallible<()> {
        let (rows, start) = (self.rows.get_or_insert(0), out.len());
        let _ = write!(out, "{}{}", if *rows == 0 { "" } else { "," }, AsArray(row));
        *rows += 1;
        self.exact.follow(&out[start..]);
        Ok(())
    }

    fn conclude(&mut self, statement: &Span, fault: Option<&Fault>, out: &mut String) {
        match std::mem::take(self) {
            Json { is_open: true, rows, exact } => {
                out.extend([rows.map_or("", |_| "]"), &closing(exact, fault)])
            }
            _ => out.extend(fault.map(|fault| error(Some(statement), fault))),
        }
    }
}

/// The line of a fault that left no answer. One that no question caused has no statement.
pub fn error(statement: Option<&Span>, fault: &Fault) -> String {
    opening("error", statement) + &closing(Exact::default(), Some(fault))
}

fn opening(kind: &str, statement: Option<&Span>) -> String {
    let place = members!(
        "source": json!(statement.map(|span| &span.source.name)),
        "line": json!(statement.map(Span::line)),
        "statement": json!(statement.map(Span::quote)),
    );
    format!(r#"{{"kind":"{kind}"{place}"#)
}

fn closing(exact: Exact, fault: Option<&Fault>) -> String {
    let error = fault.map(|fault| {
        let span = fault.0.span.as_ref();
        let cause = match fault.stop() {
            None => "mistake",
            Some(Stop::Interrupted) => "interrupted",
            Some(Stop::Timeout) => "timeout",
            Some(Stop::Memory { .. }) => "memory",
            Some(Stop::Limit(_) | Stop::OutOfReach) => "limit",
        };
        json!({
            "cause": cause,
            "status": fault.status(),
            "message": fault.0.message,
            "source": span.map(|span| &span.source.name),
            "line": span.map(Span::line),
            "column": span.map(Span::column),
            "help": fault.0.help,
            "notes": fault.0.notes,
        })
    });
    members!("exact": exact, "error": json!(error)) + "}\n"
}

pub(super) fn member(name: &str, value: impl Display) -> String {
    format!(",{}:{value}", json!(name))
}

fn object(members: String) -> String {
    format!("{{{}}}", members.strip_prefix(',').unwrap_or_default())
}

pub(super) fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

pub(super) fn or_null(json: Option<impl Display>) -> String {
    json.map_or("null".into(), |json| json.to_string())
}

pub fn shard(shard: Shard) -> serde_json::Value {
    json!((shard != Shard::WHOLE).then(|| json!({ "index": shard.index + 1, "count": shard.count })))
}

fn claim(checked: &Checked) -> String {
    let example = if let Finding::Fails(example) = &checked.finding { Some(example) } else { None };
    let example = example.map(|example| {
        let variables = example.bindings.iter().map(|(name, value)| member(name, AsJson(value))).collect();
        object(members!("variables": object(variables), "reasons": json!(example.reasons)))
    });
    members!(
        "title": json!(checked.title),
        "holds": checked.holds(),
        "cases": checked.cases,
        "shard": shard(checked.shard),
        "counter_example": or_null(example),
    )
}

fn guess(guessed: &Guessed) -> String {
    let guesses = guessed.conjectures.iter().map(|it| {
        json!({ "idea": it.idea, "formula": it.formula, "claim": it.claim, "hidden": it.hidden }).to_string()
    });
    members!("fitted": guessed.fitted, "tested": guessed.tested, "guesses": array(guesses))
}

fn position(report: &Report) -> String {
    let (verdicts, scores, winners) = match &report.standing {
        Standing::Verdicts(verdicts) => (Some(*verdicts), None, None),
        Standing::Margins(margins) => (None, Some(AsArray(margins)), None),
        Standing::Winners(winners) => (None, None, Some(winners)),
    };
    let moves =
        report.moves.iter().flat_map(|(player, listing)| listing.plays.iter().map(|it| play(*player, it)));
    members!(
        "position": json!(report.position.to_string()),
        "outcome": json!(verdicts.and_then(Verdict::outcome)),
        "results": json!(verdicts.map(|verdicts| verdicts.map(Verdict::word))),
        "scores": or_null(scores),
        "winners": json!(winners),
        "value": json!(report.value.as_ref().map(Value::to_string)),
        "moves": array(moves),
        "more_moves": report.moves.iter().any(|(_, listing)| listing.is_cut_short),
    )
}

fn explanation(explained: &Explanation) -> String {
    let paragraphs =
        explained.paragraphs.iter().map(|it| json!({ "text": it.text, "rows": it.rows }).to_string());
    position(&explained.report) + &members!("paragraphs": array(paragraphs))
}

pub(super) fn play(player: Option<u32>, play: &Play) -> String {
    let kind = match play.step.kind {
        MoveKind::Ordinary => "ordinary",
        MoveKind::Entailing => "entailing",
        MoveKind::CarryOn => "carry_on",
        MoveKind::Winning => "winning",
    };
    object(members!(
        "player": json!(player),
        "label": json!(play.label),
        "to": json!(play.step.next.position.to_string()),
        "kind": json!(kind),
        "points": or_null(play.step.points.as_ref().map(AsJson)),
    ))
}
