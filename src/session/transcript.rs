//! Gathers the answers of a run for a Rust caller.

use super::answer::{Answer, Found};
use super::typed::Columns;
use crate::compile::ir::Program;
use crate::fault::{Fallible, Fault, Span};
use crate::inquire::report::MOST_MOVES;
use crate::inquire::{self, Caveats, Opponent, Sink};
use crate::solve::Block;
use crate::value::Value;
use std::sync::Arc;

#[derive(Debug, Clone, Copy)]
pub struct Manner {
    pub most_moves: Option<usize>,
    pub opponent: Option<Opponent>,
}

impl Default for Manner {
    fn default() -> Self {
        Manner { most_moves: Some(MOST_MOVES), opponent: None }
    }
}

pub struct Transcript<'a> {
    manner: Manner,
    deliver: &'a mut dyn FnMut(Answer),
    program: Arc<Program>,
    /// Those of the statement that is running. Only `play` has several.
    drafts: Vec<Found>,
}

impl<'a> Transcript<'a> {
    pub fn new(manner: Manner, deliver: &'a mut dyn FnMut(Answer)) -> Self {
        Transcript { manner, deliver, program: Arc::default(), drafts: Vec::new() }
    }
}

impl Sink for Transcript<'_> {
    fn enter(&mut self, program: &Arc<Program>) {
        self.program = program.clone();
    }

    fn answer(&mut self, statement: &Span, answer: inquire::Answer) -> Fallible<()> {
        if let inquire::Answer::Plot(plot) = &answer {
            plot.save()?;
        }
        let columns = if let inquire::Answer::Table(head) = &answer {
            Some(Columns::new(head, &self.program))
        } else {
            None
        };
        self.drafts.push(Found {
            statement: statement.clone(),
            answer,
            columns,
            program: self.program.clone(),
            caveats: Caveats::default(),
            fault: None,
            plan: Vec::new(),
        });
        Ok(())
    }

    fn row(&mut self, row: &[Value]) -> Fallible<()> {
        if let Some(Found { columns: Some(columns), .. }) = self.drafts.last_mut() {
            columns.push(row);
        }
        Ok(())
    }

    fn takes_blocks(&self) -> bool {
        true
    }

    fn block(&mut self, block: Block) {
        if let Some(Found { columns: Some(columns), .. }) = self.drafts.last_mut() {
            columns.extend(&block);
        }
    }

    fn caveats(&mut self, caveats: &Caveats) {
        self.drafts.iter_mut().for_each(|draft| draft.caveats = caveats.clone());
    }

    fn conclude(&mut self, _: &Span, fault: Option<&Fault>) -> Fallible<()> {
        self.drafts.iter_mut().for_each(|draft| draft.fault = fault.cloned());
        Ok(())
    }

    fn plan(&mut self, plan: Vec<String>) {
        for draft in self.drafts.drain(..) {
            (self.deliver)(Answer::of(Found { plan: plan.clone(), ..draft }));
        }
    }

    fn most_moves(&self) -> Option<usize> {
        self.manner.most_moves
    }

    fn opponent(&self) -> Option<Opponent> {
        self.manner.opponent
    }
}
