//! The engines: each recognises a shape in the lowered rules, and then beats the general search by far.
//!
//! A shape is claimed only if it follows from the rules for every position: nothing here samples, and nothing looks
//! at a name. An engine may decline any question. A new one is a folder here, and an entry in `ENGINES`.

pub mod board;
pub mod heap;
mod inert;
mod line;
mod method;
pub mod rays;
mod simd;
mod stride;
pub mod table;
mod tabled;

pub use method::{Method, Methods};
pub use tabled::{Filler, Refusal, Tabled};

use crate::fault::Fallible;
use crate::limits::Budget;
use crate::lower::{Layout, Rules};
use crate::search::{Ask, Found};
use crate::theory::form::Forms;
use crate::value::{Ruleset, Signature};
use hashbrown::HashMap;
use std::any::{Any, TypeId};
use std::sync::Arc;
use table::Goal;

/// The first that recognises a game gets it.
const ENGINES: [Recogniser; 4] = [board::recognise, inert::recognise, heap::recognise, rays::recognise];

type Recogniser = fn(&Game, &Budget) -> Option<Box<dyn Engine>>;

/// One ruleset, on the positions of one layout.
pub struct Game<'a> {
    pub layout: &'a Layout,
    pub left: &'a Arc<Rules>,
    /// Only where the players differ.
    pub right: Option<&'a Rules>,
}

pub trait Engine: Any + Send {
    /// `None` leaves the position to the general search.
    fn answer(&mut self, at: At, ask: Ask, cx: &mut Context) -> Fallible<Option<Found>>;

    /// For a sweep: writes the values of `cell` and of the next cells in its row, and returns how many.
    fn row(&mut self, _cell: &[i64], _: Goal, _values: &mut [u32], _: &mut Context) -> Fallible<usize> {
        Ok(0)
    }

    /// For a sweep: how many cells of the row, from `cell` on, are known to be N.
    fn n_positions_from(&mut self, _cell: &[i64], _: Goal, _: &mut Context) -> Fallible<i64> {
        Ok(0)
    }
}

/// One part of a short game.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub cell: &'a [i64],
    /// The players have swapped.
    pub negated: bool,
}

/// All that an engine may use.
pub struct Context<'a> {
    pub game: &'a Signature,
    pub budget: &'a Budget,
    pub forms: &'a mut Forms,
    pub methods: &'a mut Methods,
    pub reach: Option<&'a Reach>,
    pub shared: &'a mut Shared,
}

/// The greatest cell that a running sweep can ask about.
#[derive(Clone)]
pub struct Reach {
    pub ruleset: Ruleset,
    pub layout: Layout,
    pub top: Vec<i64>,
    /// The sweep will not stop early.
    pub is_certain: bool,
}

/// What the engines keep across games and layouts: one value of each type.
#[derive(Default)]
pub struct Shared(HashMap<TypeId, Box<dyn Any + Send>>);

impl Shared {
    pub fn get<T: Any + Send + Default>(&mut self) -> &mut T {
        let value = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("each value lies under its own type")
    }
}

pub fn recognise(game: &Game, budget: &Budget) -> Option<Box<dyn Engine>> {
    ENGINES.iter().find_map(|recognise| recognise(game, budget))
}
