//! Shares the members of a family among threads. Each has a solver of its own, since members share no table.

use super::Walk;
use super::consumer::{Consumer, Gathered, Locals};
use super::worker::{Batch, Done, Outbox, Worker};
use crate::eval::Flow;
use crate::fault::Fallible;
use crate::limits::Budget;
use crate::solve::{Method, Solver};
use crate::value::brief;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};
use std::time::Duration;

/// Batches grow until one takes this long.
const BATCH_TIME: Duration = Duration::from_millis(2);
const STACK: usize = 16 << 20;

/// The threads, as the main one sees them.
struct Crew {
    batches: Sender<Batch>,
    budget: Budget,
    awaited: VecDeque<(Outbox, Receiver<Done>)>,
    members: Vec<Locals>,
    batch_size: usize,
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.budget.interrupt();
    }
}

impl<'a> Walk<'a, '_> {
    /// `split` clauses pick a member.
    pub(super) fn in_parallel(&mut self, solver: &mut Solver, split: usize) -> Fallible<Flow> {
        let (start, threads) = (solver.budget.now(), std::mem::replace(&mut solver.oracle.threads, 1));
        let is_first = !solver.oracle.methods.has(Method::THREADS);
        let flow = thread::scope(|scope| {
            let (mut crew, mut ended) = (None::<Crew>, None);
            let listed = self.clauses(solver, 0..split, &mut |walk, solver| {
                if crew.is_none()
                    && (is_first
                        || solver.budget.since(start) >= solver.budget.thresholds().time_before_threads)
                {
                    crew = walk.hire(solver, scope, split, threads);
                }
                let Some(crew) = &mut crew else { return walk.rest(solver, split) };
                crew.members.push(solver.locals(walk.frame).to_vec());
                if crew.members.len() >= crew.batch_size {
                    let member = solver.locals(walk.frame).to_vec();
                    match walk.exchange(solver, crew, split, 4 * threads) {
                        Ok(Flow::Next) => solver.set_locals(walk.frame, member),
                        other => {
                            ended = Some((other, solver.locals(walk.frame).to_vec(), walk.bound));
                            return Ok(Flow::Done);
                        }
                    }
                }
                Ok(Flow::Next)
            });
            // The members that were handed out come before whatever ended the listing.
            let (flow, locals, bound) = ended.unwrap_or_else(|| {
                let after = (listed, solver.locals(self.frame).to_vec(), self.bound);
                match crew.as_mut().map_or(Ok(Flow::Next), |crew| self.exchange(solver, crew, split, 0)) {
                    Ok(Flow::Next) => after,
                    other => (other, solver.locals(self.frame).to_vec(), self.bound),
                }
            });
            solver.set_locals(self.frame, locals);
            self.bound = bound;
            flow
        });
        solver.oracle.threads = threads;
        flow
    }

    /// `None` if no thread can be started.
    fn hire<'scope>(
        &self,
        solver: &mut Solver,
        scope: &'scope Scope<'scope, '_>,
        split: usize,
        threads: usize,
    ) -> Option<Crew>
    where
        'a: 'scope,
    {
        let (batches, queue) = mpsc::channel();
        let (queue, budget) = (Arc::new(Mutex::new(queue)), solver.budget.child());
        let hired = (0..threads).filter(|_| {
            let model = if let Consumer::Gather(gathered) = &self.consumer {
                gathered.fresh()
            } else {
                Gathered::Rows(Vec::new())
            };
            let worker = Worker { cases: self.cases, need: self.need, split, model, queue: queue.clone() };
            let (program, constants, budget) = (solver.program.clone(), solver.constants(), budget.clone());
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, move || worker.work(&program, constants, &budget))
                .is_ok()
        });
        let hired = hired.count();
        solver.oracle.methods.record(None, Method::THREADS, || {
            (format!("`{}`", brief(self.cases.body.span.quote())), format!("{hired} of them"))
        });
        (hired > 0).then(|| Crew {
            batches,
            budget,
            awaited: VecDeque::new(),
            members: Vec::new(),
            batch_size: 1,
        })
    }

    /// Hands out the listed members, and takes in results in order until at most `in_flight` batches are out.
    fn exchange(
        &mut self,
        solver: &mut Solver,
        crew: &mut Crew,
        split: usize,
        in_flight: usize,
    ) -> Fallible<Flow> {
        let ((reply, awaited), outbox) = (mpsc::channel(), Outbox::default());
        crew.batches
            .send(Batch { members: std::mem::take(&mut crew.members), outbox: outbox.clone(), reply })
            .expect("the threads wait for work");
        crew.awaited.push_back((outbox, awaited));
        while let Some((outbox, first)) = crew.awaited.front() {
            // The reply is asked for first, so that no row can come after it.
            let (must_wait, reply) = (crew.awaited.len() > in_flight, first.try_recv());
            let rows = std::mem::take(&mut *outbox.lock().expect("no thread panics with the outbox in hand"));
            if !rows.is_empty() || reply.is_ok() {
                self.bound = self.cases.clauses.len();
            }
            if !rows.is_empty()
                && self.consumer.absorb(solver, self.frame, Gathered::Rows(rows))? == Flow::Done
            {
                return Ok(Flow::Done);
            }
            let done = match reply {
                Ok(done) => done,
                // Sleeping, unlike waiting, spares the threads a system call for each reply.
                Err(TryRecvError::Empty) if must_wait => {
                    solver.budget.take_progress(&crew.budget);
                    solver.budget.check()?;
                    thread::sleep(BATCH_TIME / 4);
                    continue;
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => unreachable!("a thread answers every batch"),
            };
            crew.awaited.pop_front();
            let size = crew.batch_size;
            crew.batch_size =
                if done.took < BATCH_TIME { (size + size / 4 + 1).min(4096) } else { size.div_ceil(2) };
            solver.oracle.methods.absorb(done.methods);
            solver.oracle.hints.absorb(&done.hints);
            if done.has_observed {
                solver.note_observation();
            }
            let (mut flow, absorbed) = match self.consumer.can_absorb(&done.gathered) {
                true => (self.consumer.absorb(solver, self.frame, done.gathered)?, done.done),
                false => (Flow::Next, 0),
            };
            for member in done.members.into_iter().skip(absorbed) {
                if flow == Flow::Next {
                    solver.set_locals(self.frame, member);
                    flow = self.rest(solver, split)?;
                }
            }
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }
}
