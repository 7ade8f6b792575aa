//! The members of each kind of answer.

use super::makeup::Makeup;
use super::play::Event;
use super::value::{Array, Json, Variables};
use crate::inquire::Answer;
use crate::inquire::claim::Finding;
use crate::inquire::explain::Paragraph;
use crate::inquire::guess::Conjecture;
use crate::inquire::report::{Report, Standing};
use crate::show::Screen;
use crate::solve::{self, Play, Verdict};
use crate::value::Value;
use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Body<'a> {
    Value {
        value: Json<'a>,
        text: String,
    },
    Position(Position<'a>),
    Claim {
        title: Option<&'a str>,
        holds: bool,
        cases: u64,
        shard: Option<Shard>,
        counter_example: Option<CounterExample<'a>>,
        proof: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        exceptions: Option<Exceptions<'a>>,
    },
    Guess {
        fitted: usize,
        tested: usize,
        guesses: Vec<Guess<'a>>,
    },
    Explanation {
        #[serde(flatten)]
        position: Position<'a>,
        paragraphs: Vec<Words<'a>>,
    },
    Play(Event<'a>),
    Table {
        variables: &'a [String],
        columns: &'a [String],
        shard: Option<Shard>,
        rows: Array<'a>,
    },
    Plot {
        file: Option<String>,
        text: String,
    },
}

#[derive(Serialize)]
pub struct Position<'a> {
    position: String,
    #[serde(flatten)]
    makeup: Makeup<'a>,
    outcome: Option<char>,
    results: Option<[&'a str; 2]>,
    scores: Option<Array<'a>>,
    winners: Option<&'a [u32]>,
    value: Option<String>,
    moves: Vec<Move<'a>>,
    more_moves: bool,
}

#[derive(Serialize)]
pub struct Move<'a> {
    player: Option<u32>,
    label: &'a str,
    to: String,
    #[serde(flatten)]
    makeup: Makeup<'a>,
    part: usize,
    kind: &'a str,
    points: Option<Json<'a>>,
}

#[derive(Serialize)]
pub struct CounterExample<'a> {
    variables: Variables<'a>,
    reasons: &'a [String],
}

#[derive(Serialize)]
pub struct Exceptions<'a> {
    count: u64,
    tried: u64,
    first: Vec<Variables<'a>>,
    last: Variables<'a>,
}

#[derive(Serialize)]
pub struct Guess<'a> {
    idea: &'a str,
    formula: &'a str,
    claim: &'a str,
    hidden: &'a [String],
    theorem: Option<&'a str>,
    proof: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Words<'a> {
    text: &'a str,
    rows: &'a [String],
}

#[derive(Serialize)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Body<'_> {
    /// With its `kind`.
    pub fn of(answer: &Answer) -> (&'static str, Body<'_>) {
        match answer {
            Answer::Value(value) => ("value", Body::Value { value: Json(value), text: value.to_string() }),
            Answer::Position(report) => ("position", Body::Position(Position::of(report))),
            Answer::Claim(checked) => {
                let counter_example = match &checked.finding {
                    Finding::Fails(it) => {
                        Some(CounterExample { variables: Variables(&it.bindings), reasons: &it.reasons })
                    }
                    _ => None,
                };
                let exceptions = checked.exceptions().map(|found| Exceptions {
                    count: found.count,
                    tried: found.tried,
                    first: found.first.iter().map(|case| Variables(case)).collect(),
                    last: Variables(&found.last),
                });
                let (title, shard) = (checked.title.as_deref(), Shard::of(checked.shard));
                (
                    "claim",
                    Body::Claim {
                        title,
                        holds: checked.holds(),
                        cases: checked.cases,
                        shard,
                        counter_example,
                        proof: checked.proof(),
                        exceptions,
                    },
                )
            }
            Answer::Guess(guessed) => {
                let guesses = (guessed.conjectures.iter())
                    .map(|Conjecture { idea, formula, claim, hidden, theorem, .. }| {
                        let (theorem, proof) =
                            theorem.as_ref().map(|own| (&own.statement[..], &own.means[..])).unzip();
                        Guess { idea, formula, claim, hidden, theorem, proof }
                    })
                    .collect();
                ("guess", Body::Guess { fitted: guessed.fitted, tested: guessed.tested, guesses })
            }
            Answer::Explanation(explained) => {
                let paragraphs = explained
                    .paragraphs
                    .iter()
                    .map(|Paragraph { text, rows }| Words { text, rows })
                    .collect();
                ("explanation", Body::Explanation { position: Position::of(&explained.report), paragraphs })
            }
            Answer::Play(event) => ("play", Body::Play(Event::of(event))),
            Answer::Table(head) => {
                let (variables, columns) = (&head.variables, &head.columns);
                ("table", Body::Table { variables, columns, shard: Shard::of(head.shard), rows: Array(&[]) })
            }
            Answer::Plot(plot) => {
                let file = plot.target.as_ref().map(|target| target.path.display().to_string());
                ("plot", Body::Plot { file, text: plot.text(Screen::page()) })
            }
        }
    }
}

impl Position<'_> {
    fn of(report: &Report) -> Position<'_> {
        let (verdicts, scores, winners) = match &report.standing {
            Standing::Verdicts(verdicts) => (Some(*verdicts), None, None),
            Standing::Margins(margins) => (None, Some(Array(margins)), None),
            Standing::Winners(winners) => (None, None, Some(&winners[..])),
        };
        Position {
            position: report.position.to_string(),
            makeup: Makeup::of(&report.position),
            outcome: verdicts.and_then(Verdict::outcome),
            results: verdicts.map(|verdicts| verdicts.map(Verdict::word)),
            scores,
            winners,
            value: report.value.as_ref().map(Value::to_string),
            moves: report.plays().map(|(player, play)| Move::of(player, play)).collect(),
            more_moves: report.is_cut_short(),
        }
    }
}

impl Move<'_> {
    pub fn of(player: Option<u32>, Play { label, step, part }: &Play) -> Move<'_> {
        Move {
            player,
            label,
            to: step.next.position.to_string(),
            makeup: Makeup::of(&step.next.position),
            part: *part,
            kind: step.kind.word(),
            points: step.points.as_ref().map(Json),
        }
    }
}

impl Shard {
    pub fn of(shard: solve::Shard) -> Option<Shard> {
        (shard != solve::Shard::WHOLE).then_some(Shard { index: shard.index + 1, count: shard.count })
    }
}
