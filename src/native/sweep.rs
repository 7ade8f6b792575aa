//! A sweep as native code. It reads the solver's answers through windows, each on a stretch of one row of a table.

#![allow(unsafe_code)]

use super::code::{Code, GAVE_UP, guarded};
use super::steps::Emitter;
use super::{Host, Lap, Sink};
use crate::limits::Budget;
use crate::lower::specialise::{Asked, Case, Sweep};
use crate::lower::{Interval, Op, Step, Term};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::Variable;
use std::mem::offset_of;
use std::sync::Arc;

const MOST_SLOTS: usize = 16;
const MOST_LINES: usize = 256;
const WIDEST: usize = 2048;
/// Fewer N-positions than this are read one by one, which is cheaper than a call.
const WORTH_SKIPPING: i64 = 64;

#[repr(C)]
#[derive(Clone)]
struct Window {
    /// The cell of the first answer, and the cell that the code now asks about.
    start: [i64; MOST_SLOTS],
    asked: [i64; MOST_SLOTS],
    slots: usize,
    count: usize,
    answers: [u32; WIDEST],
}

/// What the code shares with Rust.
#[repr(C)]
struct State<'a> {
    /// As they were when the present round of the outer loop began.
    round: i64,
    total: i64,
    cases: i64,
    collected: [i64; MOST_SLOTS],
    windows: *mut Window,
    host: &'a mut dyn Host,
}

pub struct Loop {
    code: Code,
    /// The code points into it.
    _sweep: Arc<Sweep>,
    windows: Vec<Window>,
    start: i64,
}

impl Loop {
    pub fn compile(sweep: &Arc<Sweep>, sink: &Sink, budget: &Budget) -> Option<Loop> {
        let mut slots = sweep
            .questions
            .iter()
            .map(|question| question.layout.slots())
            .chain(sweep.lines.iter().map(|line| line.1.terms().len()));
        if slots.any(|slots| slots > MOST_SLOTS) || sweep.lines.len().max(sweep.questions.len()) > MOST_LINES
        {
            return None;
        }
        let code = Code::compile(sweep.ranges.clone(), budget, |emitter, [state, first, last]| {
            emit(emitter, sweep, sink, state, first, last)
        })?;
        let window = |slots| Window {
            start: [0; MOST_SLOTS],
            asked: [0; MOST_SLOTS],
            slots,
            count: 0,
            answers: [0; WIDEST],
        };
        Some(Loop {
            code,
            _sweep: sweep.clone(),
            windows: sweep.questions.iter().map(|question| window(question.layout.slots())).collect(),
            start: sink.start(),
        })
    }

    /// Runs the outer loop from `first` to `last`, which must lie in the range that the sweep was specialised for.
    pub fn run(&mut self, first: i64, last: i64, host: &mut dyn Host, budget: &Budget) -> Lap {
        let mut state = State {
            round: first,
            total: self.start,
            cases: 0,
            collected: [0; MOST_SLOTS],
            windows: self.windows.as_mut_ptr(),
            host,
        };
        // SAFETY: the code was compiled for this layout, with a window for each question, and reads a window's
        // answers only below its count.
        let status = unsafe { self.code.call(budget, [(&raw mut state) as i64, first, last]) };
        Lap { total: state.total, cases: state.cases, gave_up_at: (status == GAVE_UP).then_some(state.round) }
    }
}

/// Moves a window to the cell that is asked about, and returns 0. If `may_skip`, it may instead return how many
/// N-positions come first.
extern "C" fn move_window(state: &mut State, question: usize, may_skip: i64) -> i64 {
    guarded(GAVE_UP, || moved_window(state, question, may_skip))
}

fn moved_window(state: &mut State, question: usize, may_skip: i64) -> i64 {
    // SAFETY: the code passes the number of one of its questions, and holds no reference into the window.
    let window = unsafe { &mut *state.windows.add(question) };
    let (cell, last) = (&window.asked[..window.slots], window.slots - 1);
    if may_skip != 0 {
        match state.host.n_positions_from(question, cell) {
            None => return GAVE_UP,
            Some(count @ WORTH_SKIPPING..) => return count.min(1 << 60),
            Some(_) => {}
        }
    }
    let follows_on = cell[..last] == window.start[..last]
        && cell[last].wrapping_sub(window.start[last]) == window.count as i64;
    let width = if follows_on { (2 * window.count).clamp(8, WIDEST) } else { 8 };
    window.count = state.host.answer(question, cell, &mut window.answers[..width]).unwrap_or(0).min(width);
    window.start = window.asked;
    if window.count == 0 { GAVE_UP } else { 0 }
}

extern "C" fn collect(state: &mut State, count: usize) -> i64 {
    guarded(0, || state.host.collect(&state.collected[..count]).into())
}

fn emit(emitter: &mut Emitter, sweep: &Sweep, sink: &Sink, state: Value, first: Value, last: Value) {
    (emitter.state, emitter.always_polls) = (Some(state), true);
    let (total, cases) =
        (emitter.load(state, offset_of!(State, total)), emitter.load(state, offset_of!(State, cases)));
    let (total, cases) = (emitter.variable(total), emitter.variable(cases));
    let commit = |emitter: &mut Emitter| {
        for (variable, offset) in [(total, offset_of!(State, total)), (cases, offset_of!(State, cases))] {
            let value = emitter.builder.use_var(variable);
            emitter.store(value, state, offset);
        }
    };
    emitter.looping(0, first, Some(last), true, &mut |emitter, _| {
        let round = emitter.term(&Term::Var(0));
        emitter.store(round, state, offset_of!(State, round));
        commit(emitter);
        let outer = std::mem::take(&mut emitter.loops);
        for (steps, case) in &sweep.lines {
            let mut steps = steps.clone();
            if let (Sink::Count { only_true: true }, Case::Truth(truth)) = (sink, case) {
                let mut conjuncts = Vec::new();
                truth.conjuncts(&mut conjuncts);
                steps.extend(conjuncts.into_iter().map(Step::Guard));
            }
            let inside = steps.iter().rposition(Step::is_loop).map_or(0, |innermost| innermost + 1);
            emitter.each_case(&steps[..inside], &mut |emitter, _| {
                let var = if let Some(Step::Loop { var, .. }) = steps[..inside].last() { *var } else { 0 };
                let nearest =
                    emitter.loops.last().or(outer.last().filter(|_| sweep.lines.len() == 1)).copied();
                if let (Some(nearest), Some(lookup @ Term::Lookup(question, cell))) =
                    (nearest, wants_only_p(&steps[inside..], var, sweep))
                {
                    let answer = emitter.lookup(*question, cell, Some((nearest.head, var)));
                    emitter.remember(lookup, answer);
                }
                emitter
                    .each_case(&steps[inside..], &mut |emitter, _| take(emitter, sink, case, total, cases));
            });
        }
        emitter.loops = outer;
    });
    commit(emitter);
    let done = emitter.constant(0);
    emitter.builder.ins().return_(&[done]);
}

/// The look-up with which the inside of a loop over `var` begins, if `var` walks along a row and only 0 passes.
fn wants_only_p<'s>(steps: &'s [Step], var: usize, sweep: &Sweep) -> Option<&'s Term> {
    let Step::Guard(condition) = steps.first()? else { return None };
    let (Op::IsZero, lookup @ Term::Lookup(question, cell), _) = condition.op()? else { return None };
    let is_impartial = matches!(sweep.questions[*question].asked, Asked::Grundy | Asked::Outcome);
    let (last, row) = cell.split_last()?;
    (is_impartial && last.affine_in(var)?.0 == 1 && !row.iter().any(|slot| slot.reads(var))).then_some(lookup)
}

fn take(emitter: &mut Emitter, sink: &Sink, case: &Case, total: Variable, cases: Variable) {
    let counts_truths = *sink == Sink::Count { only_true: true } && matches!(case, Case::Truth(_));
    let values: Vec<Value> =
        case.terms().iter().filter(|_| !counts_truths).map(|term| emitter.term(term)).collect();
    let so_far = emitter.builder.use_var(total);
    let combined = match (sink, case) {
        _ if counts_truths => so_far,
        (Sink::Count { only_true: false }, _) => so_far,
        (Sink::Sum, Case::Integer(_)) => emitter.add(so_far, values[0]),
        (Sink::Fold(op), Case::Integer(term)) => {
            emitter.on_values(op, (so_far, Interval::WORD), (values[0], emitter.range_in_a_word(term)))
        }
        (Sink::While(Some(expected)), Case::Truth(_)) => {
            let differs = emitter.builder.ins().icmp_imm_s(IntCC::NotEqual, values[0], i64::from(*expected));
            emitter.give_up_if(differs);
            so_far
        }
        (Sink::Collect, _) => {
            let (state, count) =
                (emitter.state.expect("a sweep has a state"), emitter.constant(values.len() as i64));
            values.iter().enumerate().for_each(|(index, value)| {
                emitter.store(*value, state, offset_of!(State, collected) + 8 * index)
            });
            let taken = emitter.call(collect as *const (), &[state, count]);
            emitter.leave_unless(taken, emitter.give_up);
            so_far
        }
        _ => emitter.term(&Term::Fail),
    };
    emitter.builder.def_var(total, combined);
    let count = emitter.builder.use_var(cases);
    let count = emitter.builder.ins().iadd_imm_s(count, 1);
    emitter.builder.def_var(cases, count);
}

impl Emitter<'_> {
    /// With `skipping`, a run of N-positions sends the loop's variable past them, by a jump to its head.
    pub fn lookup(&mut self, question: usize, cell: &[Term], skipping: Option<(Block, usize)>) -> Value {
        let state = self.state.expect("only a sweep asks the solver");
        let cell: Vec<Value> = cell.iter().map(|slot| self.term(slot)).collect();
        let windows = self.load(state, offset_of!(State, windows));
        let window = self.builder.ins().iadd_imm_s(windows, (question * size_of::<Window>()) as i64);
        let [look, missed, found] = [(); 3].map(|()| self.builder.create_block());
        self.continue_at(look);
        let mut index = window;
        for (slot, value) in cell.iter().enumerate() {
            let start = self.load(window, offset_of!(Window, start) + 8 * slot);
            index = self.builder.ins().isub(*value, start);
            if slot + 1 < cell.len() {
                self.leave_if(index, missed);
            }
        }
        let count = self.load(window, offset_of!(Window, count));
        let is_inside = self.builder.ins().icmp(IntCC::UnsignedLessThan, index, count);
        self.builder.ins().brif(is_inside, found, &[], missed, &[]);

        self.builder.switch_to_block(missed);
        self.builder.set_cold_block(missed);
        cell.iter()
            .enumerate()
            .for_each(|(slot, value)| self.store(*value, window, offset_of!(Window, asked) + 8 * slot));
        let arguments = [state, self.constant(question as i64), self.constant(skipping.is_some().into())];
        let skipped = self.call(move_window as *const (), &arguments);
        self.leave_unless(skipped, look);
        if let Some((head, var)) = skipping {
            let gave_up = self.builder.ins().icmp_imm_s(IntCC::Equal, skipped, GAVE_UP);
            self.give_up_if(gave_up);
            let value = self.term(&Term::Var(var));
            let next = self.add(value, skipped);
            self.builder.ins().jump(head, &[next.into()]);
        } else {
            self.builder.ins().jump(self.give_up, &[]);
        }

        self.builder.switch_to_block(found);
        let address = self.element(window, index, 2);
        self.builder.ins().uload32(MemFlagsData::trusted(), address, offset_of!(Window, answers) as i32)
    }
}
