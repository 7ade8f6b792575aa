//! Who wins a position, and by which moves.

use super::{Reading, Value};
use crate::compile::ir;
use crate::inquire::report::{self, Report};
use crate::solve::{self, Play};

/// The answer to a position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The position, as it is typed.
    pub position: String,
    /// The same as a value, which in [`Answer::content_with_objects`](crate::Answer::content_with_objects) can be bound.
    pub subject: Value,
    /// Its outcome class, if a letter names it.
    pub outcome: Option<Outcome>,
    /// What each player can force.
    pub standing: Standing,
    /// The winning moves, or in scoring play the best.
    pub moves: Vec<Move>,
    /// Whether that list was cut short.
    pub has_more_moves: bool,
}

/// An outcome class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move loses.
    P,
    /// The player to move wins.
    N,
    /// Left wins, whoever starts.
    L,
    /// Right wins, whoever starts.
    R,
    /// A draw, whoever starts.
    D,
}

/// What the players can force.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// For Left moving first, and for Right moving first.
    Verdicts([Verdict; 2]),
    /// In scoring play, the margins of Left moving first and of Right moving first.
    Margins([Value; 2]),
    /// With more than two players, those who can force a win when player 1 starts.
    Winners(Vec<u32>),
}

/// What one player can force.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The opponent can force a win.
    Loss,
    /// Neither can force a win.
    Draw,
    /// A win.
    Win,
}

/// A move from a position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// 1 for Left and 2 for Right, or `None` if either can make it.
    pub player: Option<u32>,
    /// The move in words.
    pub label: String,
    /// The position that it leaves, as it is typed.
    pub to: String,
    /// The same as a value.
    pub option: Value,
    /// What it does to the order of play.
    pub kind: MoveKind,
    /// What it scores.
    pub points: Option<Value>,
}

/// What a move does to the order of play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// The next player moves anywhere.
    Ordinary,
    /// The reply must be in the same part.
    Entailing,
    /// The same player moves again.
    CarryOn,
    /// It wins at once.
    Winning,
}

impl Outcome {
    pub(super) fn of(letter: char) -> Option<Outcome> {
        use Outcome::*;
        "PNLRD".find(letter).map(|index| [P, N, L, R, D][index])
    }
}

impl Reading<'_> {
    pub(super) fn solution(self, report: &Report) -> Solution {
        let (outcome, standing) = match &report.standing {
            report::Standing::Verdicts(verdicts) => {
                (solve::Verdict::outcome(*verdicts), Standing::Verdicts(verdicts.map(Verdict::of)))
            }
            report::Standing::Margins(margins) => {
                (None, Standing::Margins(margins.each_ref().map(|margin| self.value(margin))))
            }
            report::Standing::Winners(winners) => (None, Standing::Winners(winners.clone())),
        };
        Solution {
            position: report.position.to_string(),
            subject: self.value(&report.position.clone().into()),
            outcome: outcome.and_then(Outcome::of),
            standing,
            moves: report.plays().map(|(player, play)| self.play(player, play)).collect(),
            has_more_moves: report.is_cut_short(),
        }
    }
}

impl Verdict {
    fn of(verdict: solve::Verdict) -> Verdict {
        match verdict {
            solve::Verdict::Loss => Verdict::Loss,
            solve::Verdict::Draw => Verdict::Draw,
            solve::Verdict::Win => Verdict::Win,
        }
    }
}

impl Reading<'_> {
    fn play(self, player: Option<u32>, Play { label, step, .. }: &Play) -> Move {
        let kind = match step.kind {
            ir::MoveKind::Ordinary => MoveKind::Ordinary,
            ir::MoveKind::Entailing => MoveKind::Entailing,
            ir::MoveKind::CarryOn => MoveKind::CarryOn,
            ir::MoveKind::Winning => MoveKind::Winning,
        };
        let (to, option) = (step.next.position.to_string(), self.value(&step.next.position.clone().into()));
        let points = step.points.as_ref().map(|points| self.value(points));
        Move { player, label: label.clone(), to, option, kind, points }
    }
}
