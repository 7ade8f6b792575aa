//! The events of `play`.

use super::answer::Move;
use super::makeup::Makeup;
use super::value::Json;
use crate::inquire::play::{self, Mover, Prospect};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event<'a> {
    Start {
        position: String,
        #[serde(flatten)]
        makeup: Makeup<'a>,
    },
    Choice {
        position: String,
        #[serde(flatten)]
        makeup: Makeup<'a>,
        moves: Vec<Move<'a>>,
        more_moves: bool,
    },
    Move {
        by: &'a str,
        r#move: Move<'a>,
    },
    Hint {
        result: Option<&'a str>,
        margin: Option<Json<'a>>,
        r#move: Option<Move<'a>>,
    },
    Over {
        result: &'a str,
        margin: Option<Json<'a>>,
    },
    Remark {
        text: &'a str,
    },
}

impl Event<'_> {
    pub fn of(event: &play::Event) -> Event<'_> {
        use play::Event as Happened;
        match event {
            Happened::Start { position } => {
                Event::Start { position: position.to_string(), makeup: Makeup::of(position) }
            }
            Happened::Choice { position, moves, .. } => Event::Choice {
                position: position.to_string(),
                makeup: Makeup::of(position),
                moves: moves.plays.iter().map(|play| Move::of(None, play)).collect(),
                more_moves: moves.is_cut_short,
            },
            Happened::Move { by: Mover::Person, play } => {
                Event::Move { by: "person", r#move: Move::of(None, play) }
            }
            Happened::Move { by: Mover::Computer(player), play } => {
                Event::Move { by: "computer", r#move: Move::of(*player, play) }
            }
            Happened::Hint { prospect, play } => {
                let (result, margin) = match prospect {
                    Prospect::Verdict(verdict) => (Some(verdict.word()), None),
                    Prospect::Lead(lead) => (None, Some(Json(lead))),
                };
                Event::Hint { result, margin, r#move: play.as_ref().map(|best| Move::of(None, best)) }
            }
            Happened::Over { verdict, lead } => {
                Event::Over { result: verdict.word(), margin: lead.as_ref().map(Json) }
            }
            Happened::Remark(text) => Event::Remark { text },
        }
    }
}
