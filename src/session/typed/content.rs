//! What each kind of statement answers.

use super::{Columns, Reading, Solution, Value};
use crate::inquire::Answer;
use crate::inquire::claim::{Checked, Finding};
use std::path::PathBuf;

/// What an [`Answer`](crate::Answer) says.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Of an expression that is no position.
    Value(Value),
    /// Of a position.
    Position(Solution),
    /// Of `claim` and `prove`.
    Claim(Claim),
    /// Of `table`.
    Table(Table),
    /// Of `guess`: the formulas that fit, the likeliest first.
    Guess(Vec<Conjecture>),
    /// Of `explain`. The reasons are the answer's text.
    Explanation(Solution),
    /// Of `plot`: the file that was written. With none, the picture is the answer's text.
    Plot(Option<PathBuf>),
    /// Of `play`: one event of the game, which the answer's JSON describes.
    Play,
}

/// A claim that has been checked.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The text in quotes after `claim`.
    pub title: Option<String>,
    /// The cases in which it held, before any in which it failed.
    pub cases: u64,
    /// What was found.
    pub status: ClaimStatus,
    /// For `prove`, by what it was proved. Without this, it holds only in the cases that were tried.
    pub proof: Option<String>,
}

/// Whether a claim holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ClaimStatus {
    /// It is true in every case.
    Holds,
    /// It has no cases, which does not count as holding.
    NoCases,
    /// It is false in this case, and in none before.
    Fails(Witness),
}

/// A case in which a claim is false.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// Each variable of the claim, with its value.
    pub variables: Vec<(String, Value)>,
    /// Sentences that show why. The wording may change.
    pub reasons: Vec<String>,
}

/// A row for each case.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The names of the loop variables.
    pub variables: Vec<String>,
    /// The expressions, as they were written.
    pub columns: Vec<String>,
    /// Each holds the values of the variables, and then those of the columns.
    pub rows: Vec<Vec<Value>>,
}

/// A formula that fits every case of a `guess`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conjecture {
    /// An expression in the loop variables.
    pub formula: String,
    /// A whole statement, over the same cases.
    pub claim: String,
    /// The built-in names in the formula that a definition of the session hides.
    pub hidden: Vec<String>,
    /// The claim as a `prove` statement with endless ranges, if that was proved.
    pub theorem: Option<String>,
}

impl Reading<'_> {
    pub fn content(self, answer: &Answer, columns: Option<&Columns>) -> Content {
        match answer {
            Answer::Value(value) => Content::Value(self.value(value)),
            Answer::Table(head) => Content::Table(Table {
                variables: head.variables.clone(),
                columns: head.columns.clone(),
                rows: columns
                    .iter()
                    .flat_map(|own| (0..own.rows()).map(|row| self.all(&own.row(row))))
                    .collect(),
            }),
            Answer::Play(_) => Content::Play,
            Answer::Position(report) => Content::Position(self.solution(report)),
            Answer::Explanation(explained) => Content::Explanation(self.solution(&explained.report)),
            Answer::Claim(checked) => Content::Claim(self.claim(checked)),
            Answer::Plot(plot) => Content::Plot(plot.target.as_ref().map(|target| target.path.clone())),
            Answer::Guess(guessed) => Content::Guess(
                (guessed.conjectures.iter())
                    .map(|it| Conjecture {
                        formula: it.formula.clone(),
                        claim: it.claim.clone(),
                        hidden: it.hidden.clone(),
                        theorem: it.theorem.as_ref().map(|own| own.statement.clone()),
                    })
                    .collect(),
            ),
        }
    }

    fn claim(self, checked: &Checked) -> Claim {
        let status = match &checked.finding {
            Finding::Holds => ClaimStatus::Holds,
            Finding::NoCases => ClaimStatus::NoCases,
            Finding::Fails(example) => ClaimStatus::Fails(Witness {
                variables: example
                    .bindings
                    .iter()
                    .map(|(name, value)| (name.clone(), self.value(value)))
                    .collect(),
                reasons: example.reasons.clone(),
            }),
        };
        let (title, proof) = (checked.title.clone(), checked.proof().map(String::from));
        Claim { title, cases: checked.cases, status, proof }
    }
}
