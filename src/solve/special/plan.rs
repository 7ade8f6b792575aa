//! What is known of one ruleset on one layout: its scalar rules, their shape, and an engine for each purpose.

use super::one_heap::OneHeap;
use super::several_heaps::SeveralHeaps;
use super::two_sided::TwoSided;
use crate::fault::{Fallible, Fault};
use crate::limits::{Budget, PLAY_LENGTH, Stop};
use crate::scalar::{Layout, Rule, Rules};
use crate::solve::method::{Method, Methods};
use crate::solve::packed::Packed;
use crate::solve::rays::RayRules;
use crate::solve::search::endless_play;
use crate::solve::shape::{self, HeapShape, Pieces};
use crate::solve::table::{Goal, Table, Unfilled};
use crate::value::{Ruleset, Signature};
use std::sync::Arc;

pub struct Plan {
    pub left: Arc<Rules>,
    /// Only where the players differ.
    pub right: Option<Rules>,
    pub shape: Shape,
    pub outcomes: Vec<TwoSided>,
    posts: Vec<Post>,
    may_pack: bool,
    compile_at_once: bool,
}

/// Each purpose has two engines: one for the shape, and the packed search behind it.
struct Post {
    purpose: Purpose,
    by_shape: bool,
    engine: Engine,
    refusals: u32,
}

pub enum Shape {
    OneHeap(Arc<HeapShape>),
    SeveralHeaps(RayRules, Vec<Rule>),
    Board(Pieces),
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Purpose {
    pub goal: Goal,
    /// The cell ends with the player to move.
    pub two_sided: bool,
    pub by_verdict: bool,
}

/// The greatest cell that a running sweep can ask about.
pub struct Reach {
    pub ruleset: Ruleset,
    pub layout: Layout,
    pub top: Vec<i64>,
    /// The sweep will not stop early.
    pub is_certain: bool,
}

pub enum Engine {
    OneHeap(Box<OneHeap>),
    SeveralHeaps(Box<SeveralHeaps>),
    Packed(Box<Packed>),
    None,
}

/// Why an engine gave no answer.
pub enum Refusal {
    /// Play from this cell reaches too little of the table that it would take.
    Sparse,
    Declined,
    Fault(Fault),
}

impl From<Unfilled> for Refusal {
    fn from(unfilled: Unfilled) -> Refusal {
        match unfilled {
            Unfilled::Declined => Refusal::Declined,
            Unfilled::Stopped(stop) => stop.into(),
        }
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Refusal {
        Refusal::Fault(if stop == Stop::Limit(PLAY_LENGTH) { endless_play() } else { stop.into() })
    }
}

impl Plan {
    pub fn new(
        mut left: Rules,
        mut right: Option<Rules>,
        layout: &Layout,
        may_pack: bool,
        compile_at_once: bool,
        budget: &Budget,
    ) -> Plan {
        [&mut left].into_iter().chain(&mut right).for_each(shape::shorten_loops);
        let shape = match Pieces::of([&left, right.as_ref().unwrap_or(&left)], layout) {
            Some(pieces) if pieces.sides.iter().any(|side| !side.is_empty()) => Shape::Board(pieces),
            _ if right.is_some() => Shape::None,
            _ if left.slots() == 1 => {
                HeapShape::of(&left, budget).map_or(Shape::None, |shape| Shape::OneHeap(Arc::new(shape)))
            }
            _ => shape::rays(&left, budget)
                .map_or(Shape::None, |(rays, other)| Shape::SeveralHeaps(rays, other)),
        };
        [&mut left].into_iter().chain(&mut right).for_each(shape::end_before_overflow);
        Plan {
            left: Arc::new(left),
            right,
            shape,
            outcomes: Vec::new(),
            posts: Vec::new(),
            may_pack,
            compile_at_once,
        }
    }

    pub fn is_of_use(&self) -> bool {
        self.may_pack || !matches!(self.shape, Shape::None)
    }

    /// An engine whose table holds `cell`. `None` if every engine declines.
    pub fn solve(
        &mut self,
        cell: &[i64],
        purpose: Purpose,
        reach: Option<&Reach>,
        budget: &Budget,
    ) -> Fallible<Option<&Engine>> {
        let values = Purpose { goal: Goal { outcomes_only: false, ..purpose.goal }, ..purpose };
        let holds_it = |post: &Post| {
            [purpose, values].contains(&post.purpose)
                && post.engine.table().is_some_and(|table| table.value(cell).is_some())
        };
        if let Some(index) = self.posts.iter().position(holds_it) {
            return Ok(Some(&self.posts[index].engine));
        }
        let has_saltus = matches!(&self.shape, Shape::OneHeap(shape) if !purpose.goal.misere && shape.excluded().is_some());
        let purpose =
            if !purpose.two_sided && (self.left.has_sums() || has_saltus) { values } else { purpose };
        for by_shape in [true, false] {
            let index = self.post(purpose, by_shape);
            let post = &mut self.posts[index];
            let solved = match &mut post.engine {
                _ if post.refusals >= budget.thresholds().tries_of_an_engine => continue,
                Engine::OneHeap(engine) => engine.solve(cell[0], reach, budget),
                Engine::SeveralHeaps(engine) => engine.solve(cell, reach, budget),
                Engine::Packed(engine) => engine
                    .solve(
                        cell,
                        reach.map(|reach| &reach.top[..]).filter(|top| top.len() == cell.len()),
                        budget,
                    )
                    .map_err(Refusal::from),
                Engine::None => continue,
            };
            match solved {
                Ok(()) => return Ok(Some(&self.posts[index].engine)),
                Err(Refusal::Fault(fault)) => return Err(fault),
                Err(Refusal::Sparse) => {}
                Err(Refusal::Declined) => post.refusals += budget.check().map(|()| 1)?,
            }
        }
        Ok(None)
    }

    /// Whether a graph that falls into components has this Grundy value, and the engine that says so.
    pub fn graph_has_value(
        &mut self,
        vertices: i64,
        nimber: u64,
        budget: &Budget,
    ) -> Fallible<Option<(bool, &Engine)>> {
        let index = self.post(Purpose { goal: Goal::GRUNDY, two_sided: false, by_verdict: false }, false);
        let post = &mut self.posts[index];
        let is_asked = post.refusals < budget.thresholds().tries_of_an_engine;
        let (Engine::Packed(engine), true) = (&mut post.engine, is_asked) else {
            return Ok(None);
        };
        match engine.has_value(vertices, nimber, budget).map_err(Refusal::from) {
            Ok(answer) => Ok(Some((answer, &post.engine))),
            Err(Refusal::Fault(fault)) => Err(fault),
            Err(_) => Ok(budget.check().map(|()| post.refusals += 1).map(|()| None)?),
        }
    }

    pub fn heap_shape(&self) -> Option<&Arc<HeapShape>> {
        if let Shape::OneHeap(shape) = &self.shape { Some(shape) } else { None }
    }

    /// The one-heap engine for `goal`, if the rules have that shape.
    pub fn one_heap(&mut self, goal: Goal) -> Option<&mut OneHeap> {
        let index = self.post(Purpose { goal, two_sided: false, by_verdict: false }, true);
        if let Engine::OneHeap(engine) = &mut self.posts[index].engine { Some(engine) } else { None }
    }

    fn post(&mut self, purpose: Purpose, by_shape: bool) -> usize {
        self.posts
            .iter()
            .position(|post| (post.purpose, post.by_shape) == (purpose, by_shape))
            .unwrap_or_else(|| {
                let engine =
                    match &self.shape {
                        _ if !by_shape => self.packed(purpose),
                        _ if purpose.two_sided || purpose.goal.misere && self.left.has_sums() => Engine::None,
                        Shape::OneHeap(shape) => {
                            Engine::OneHeap(Box::new(OneHeap::new(&self.left, shape, purpose.goal)))
                        }
                        Shape::SeveralHeaps(rays, other) => Engine::SeveralHeaps(Box::new(
                            SeveralHeaps::new(rays, self.left.with(other.clone()), purpose.goal),
                        )),
                        _ => Engine::None,
                    };
                self.posts.push(Post { purpose, by_shape, engine, refusals: 0 });
                self.posts.len() - 1
            })
    }

    fn packed(&self, purpose: Purpose) -> Engine {
        let rules = match (&self.right, purpose.two_sided) {
            (Some(right), true) => Arc::new(Rules::alternating(&self.left, right)),
            (None, false) => self.left.clone(),
            _ => return Engine::None,
        };
        if !self.may_pack || rules.has_sums() && purpose.goal != Goal::GRUNDY {
            return Engine::None;
        }
        Engine::Packed(Box::new(Packed::new(rules, purpose.goal, purpose.by_verdict, self.compile_at_once)))
    }
}

impl Engine {
    pub fn table(&self) -> Option<&dyn Table> {
        match self {
            Engine::OneHeap(engine) => Some(&**engine),
            Engine::SeveralHeaps(engine) => Some(engine.table.as_ref()?),
            Engine::Packed(engine) => Some(&**engine),
            Engine::None => None,
        }
    }

    pub fn record(&self, game: &Signature, methods: &mut Methods) {
        let (method, other_moves) = match self {
            Engine::OneHeap(engine) => return engine.record(game, methods),
            Engine::SeveralHeaps(engine) => (
                if engine.rules.rays.is_empty() { Method::OFFSETS } else { Method::RAYS },
                engine.other.is_some(),
            ),
            Engine::Packed(engine) if !engine.is_native() => (Method::PACKED, false),
            Engine::Packed(engine) => {
                (if engine.is_dense() { Method::NATIVE_DENSE } else { Method::NATIVE_HASHED }, false)
            }
            Engine::None => return,
        };
        methods.record_for(game, method, other_moves);
    }
}
