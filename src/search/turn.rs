//! A whole position with a player to move, and the moves from one such turn to the next.
//! This is the definition of play under every convention; the faster methods must agree with it.

use crate::compile::ir::{Arithmetic, MoveKind};
use crate::eval::{Choice, Machine, Oracle};
use crate::fault::{Fallible, Fault};
use crate::limits::{PLAY_LENGTH, Stop};
use crate::theory::verdict::Verdict;
use crate::value::{Class, Ending, Part, Position, Value, brief, number};
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// Two are equal if they have the same parts in any order, and the same of them are entailed.
#[derive(Debug, Clone, Eq)]
pub struct Turn {
    pub position: Position,
    /// From 1. Inside a search 0 means either player, where that makes no difference.
    pub mover: u32,
    /// The parts in which the mover must reply, after an entailing move.
    pub entailed: Option<Range<usize>>,
    /// With more than two players, the one whom all the others oppose. Otherwise 0.
    pub hero: u32,
}

impl PartialEq for Turn {
    fn eq(&self, other: &Turn) -> bool {
        (&self.position, self.mover, self.hero) == (&other.position, other.mover, other.hero)
            && self.entailed_parts() == other.entailed_parts()
    }
}

impl Hash for Turn {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.position, self.mover, self.hero, self.entailed_parts()).hash(state);
    }
}

#[derive(Debug, Clone)]
pub struct Step {
    pub next: Turn,
    pub kind: MoveKind,
    pub points: Option<Value>,
    /// The side that made this move also makes the next.
    pub same_side: bool,
}

impl Step {
    /// The mover's margin by this move, given that of the player who moves next.
    pub fn margin(&self, next: &Value) -> Fallible<Value> {
        let operator = if self.same_side { Arithmetic::Add } else { Arithmetic::Subtract };
        number::calculate(self.points.as_ref().unwrap_or(&Value::Int(0)), operator, next)
    }
}

/// Who moves next after a move of this kind, and whether they are on the mover's side.
#[inline]
pub fn after(kind: MoveKind, mover: u32, players: u32, hero: u32) -> (u32, bool) {
    let moves_again = kind == MoveKind::CarryOn;
    let next = if moves_again || mover == 0 {
        mover
    } else if mover == players {
        1
    } else {
        mover + 1
    };
    (next, if hero == 0 { moves_again } else { (mover == hero) == (next == hero) })
}

impl Turn {
    pub fn new(position: &Position, mover: u32) -> Turn {
        let ending = if position.ending == Ending::Open { Ending::Normal } else { position.ending };
        let hero = if position.players() > 2 { mover } else { 0 };
        Turn { position: Position { parts: position.parts.clone(), ending }, mover, entailed: None, hero }
    }

    pub fn class(&self) -> Class {
        self.position.class()
    }

    /// The indices of the parts in which the mover may move.
    pub fn open_parts(&self) -> Range<usize> {
        self.entailed.clone().unwrap_or(0..self.position.parts.len())
    }

    fn entailed_parts(&self) -> Option<Position> {
        Some(Position {
            parts: self.position.parts[self.entailed.clone()?].into(),
            ending: self.position.ending,
        })
    }

    /// Makes `choice` in the part at `index`.
    pub fn step(&self, index: usize, choice: &Choice) -> Step {
        let (mover, same_side) = after(choice.kind, self.mover, self.position.players(), self.hero);
        let entailed = (choice.kind == MoveKind::Entailing).then_some(index..index + choice.to.len());
        let next =
            Turn { position: self.position.replacing(index, &choice.to), mover, entailed, hero: self.hero };
        Step { next, kind: choice.kind, points: choice.points.clone(), same_side }
    }

    /// The same turn with its parts in one order, so that equal turns compare equal. Entailed parts come first.
    pub fn sorted(mut self) -> Turn {
        let entailed = self.entailed.clone().unwrap_or(0..0);
        self.position.parts[..entailed.end].rotate_right(entailed.len());
        let (bound, free) = self.position.parts.split_at_mut(entailed.len());
        [bound, free].into_iter().for_each(<[Part]>::sort);
        Turn { entailed: self.entailed.map(|_| 0..entailed.len()), ..self }
    }

    /// The verdict if there is no move.
    pub fn stuck<O: Oracle>(&self, machine: &mut Machine<O>) -> Fallible<Verdict> {
        match (self.position.ending, &self.position.parts[..]) {
            (Ending::Winner, [Part::Atom(atom)]) => {
                Ok(verdict_of(machine.winner(atom, self.mover)?, self.mover, self.hero))
            }
            (Ending::Winner, _) => {
                Err(Fault::new("a move led to the empty sum, where `ending winner` names nobody"))
            }
            (ending, _) => Ok(Verdict::from_win(ending == Ending::Misere)),
        }
    }

    /// What the mover receives if there is no move.
    pub fn last_points<O: Oracle>(&self, machine: &mut Machine<O>) -> Fallible<Value> {
        match &self.position.parts[..] {
            [Part::Atom(atom)] => machine.last_points(atom, self.mover.max(1)),
            _ => Ok(Value::Int(0)),
        }
    }
}

/// What it means to the side of `mover` that this player wins, or nobody does.
pub fn verdict_of(winner: Option<u32>, mover: u32, hero: u32) -> Verdict {
    match winner {
        None => Verdict::Draw,
        Some(winner) if hero == 0 => Verdict::from_win(winner == mover),
        Some(winner) => Verdict::from_win((winner == hero) == (mover == hero)),
    }
}

impl Position {
    pub fn class(&self) -> Class {
        self.bulk().class
    }
}

pub fn endless_play() -> Fault {
    Fault::from(Stop::Limit(PLAY_LENGTH))
        .note(|| "play may never end".into())
        .help("if play can go on for ever, add the line `loopy`; else make each move lower something")
}

/// The mistake of a game that is not `loopy`, and in which play can go through these positions for ever.
pub fn cycle(mut positions: Vec<Position>) -> Fault {
    const MOST_SHOWN: usize = 8;
    // A round that only changes who moves shows each position once.
    let length =
        (1..positions.len()).find(|length| positions[*length] == positions[0]).unwrap_or(positions.len());
    positions.truncate(length);
    positions.dedup();
    let mut shown: Vec<String> = positions.iter().take(MOST_SHOWN).map(brief).collect();
    if positions.len() > MOST_SHOWN {
        shown.push(format!("… ({} moves in all)", positions.len()));
    }
    let fault = Fault::new(format!("play can go round in a cycle: {} → {}", shown.join(" → "), shown[0]))
        .help("if that is meant, add the line `loopy`, and endless play is a draw; else guard the move with `if`");
    match positions[0].parts.iter().find_map(|part| part.atom()) {
        Some(atom) => fault.at(&atom.ruleset.signature().span),
        None => fault,
    }
}
