//! A game's moves as native code, with something done for the keys of each option.

#![allow(unsafe_code)]

use super::Place;
use super::call::Call;
use super::code::Code;
use super::keys::{Keys, Scheme, words_of};
use super::steps::Emitter;
use crate::limits::Budget;
use crate::lower::keying::Keying;
use crate::lower::{Rule, Rules, Runtime, Step, Term, Tree};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use std::mem::offset_of;
use std::sync::Arc;

/// Longer rules would take too long to compile.
const MOST_TERMS: usize = 40_000;
/// Up to this size, rules can afford a second, faster copy of their straight loops.
const MOST_TERMS_TO_DOUBLE: usize = 500;

pub struct Kernel {
    code: Code,
    /// The code points into these.
    rules: Arc<Rules>,
    scheme: Option<Scheme>,
}

impl Kernel {
    /// `emit` gets the four words that are this kind of code's own.
    pub fn compile(
        rules: &Arc<Rules>,
        keying: Option<&Keying>,
        budget: &Budget,
        emit: impl FnOnce(&mut Emitter, [Value; 4]),
    ) -> Option<Kernel> {
        if rules.size() > MOST_TERMS {
            return None;
        }
        let scheme = keying.map(Scheme::of);
        let code = Code::compile(rules.ranges.clone(), budget, |emitter, [call, ..]| {
            emitter.load_cell(rules.slots(), scheme, call);
            emitter.always_polls = !rules.is_arithmetic();
            let own = [0, 1, 2, 3].map(|word| emitter.load(call, offset_of!(Call, own) + 8 * word));
            emit(emitter, own);
        })?;
        Some(Kernel { code, rules: rules.clone(), scheme })
    }

    #[inline]
    pub fn accepts(&self, at: Place) -> bool {
        self.scheme == at.keyed.map(|keyed| Scheme::of(keyed.0))
    }

    /// # Safety
    ///
    /// `own` must be what the code takes it for. The keying must have been made for these rules, and the key must be
    /// that of the cell.
    #[inline]
    pub unsafe fn run(&self, at: Place, own: [i64; 4], runtime: &mut Runtime, budget: &Budget) -> i64 {
        assert!(self.accepts(at) && at.cell.len() == self.rules.slots());
        debug_assert!(at.keyed.is_none_or(|(keying, key)| keying.key(at.cell) == Some(key)));
        let keyed = at.keyed.map_or((0, &[][..], 0), |(keying, key)| (key, words_of(keying), keying.cells()));
        let mut call = Call::new(at.cell, keyed, own, runtime);
        // SAFETY: the code was compiled for this scheme and length of cell, and the caller vouches for the rest.
        unsafe { self.code.call(budget, [(&raw mut call) as i64, 0, 0]) }
    }
}

/// A rule whose innermost loop moves each part along a straight line.
struct Straight<'r> {
    outer: &'r [Step],
    /// The loop, and the guards inside it.
    inner: &'r [Step],
    var: usize,
    ends: [&'r Term; 2],
    /// For each slot of each part.
    slopes: Vec<Vec<i64>>,
}

impl Straight<'_> {
    /// `steps` are the last of the rule.
    fn of<'r>(rule: &Rule, steps: &'r [Step]) -> Option<Straight<'r>> {
        let (outer, inner) = steps.split_at(steps.iter().rposition(Step::is_loop)?);
        let [Step::Loop { var, first, last: Some(last) }, inside @ ..] = inner else { return None };
        let slope = |term: &Term| Some(term.affine_in(*var).filter(|_| term.is_arithmetic())?.0);
        let slopes = |part: &Vec<Term>| part.iter().map(slope).collect();
        let slopes = rule.parts.iter().map(slopes).collect::<Option<_>>()?;
        let has_only_guards = inside.iter().all(|step| matches!(step, Step::Guard(_)));
        has_only_guards.then_some(Straight { outer, inner, var: *var, ends: [first, last], slopes })
    }
}

type WithKeys<'w> = &'w mut dyn FnMut(&mut Emitter, &Rule, &[Value]);

pub struct Moves<'r> {
    rules: &'r Rules,
    keys: Keys<'r>,
    doubles_loops: bool,
}

impl Moves<'_> {
    /// Emits the moves, with something done for the keys of each option.
    pub fn emit(emitter: &mut Emitter, rules: &Rules, keying: &Keying, with_keys: WithKeys) {
        let keys = Keys::load(emitter, rules, Scheme::of(keying), emitter.call.expect("the cell is loaded"));
        let doubles_loops = rules.size() <= MOST_TERMS_TO_DOUBLE && keys.are_linear();
        Moves { rules, keys, doubles_loops }.tree(emitter, rules.tree(), with_keys);
    }

    fn tree(&self, emitter: &mut Emitter, tree: &Tree<usize>, with_keys: WithKeys) {
        let Some(rule) = tree.leaf.map(|index| &self.rules.rules[index]) else {
            return emitter.each_case(&tree.steps, &mut |emitter, _| {
                tree.branches.iter().for_each(|branch| self.tree(emitter, branch, with_keys))
            });
        };
        match Straight::of(rule, &tree.steps).filter(|_| self.doubles_loops) {
            Some(straight) => emitter.each_case(straight.outer, &mut |emitter, skip| {
                let elsewhere = emitter.builder.create_block();
                emitter.scoped(|emitter| self.along(emitter, rule, &straight, elsewhere, with_keys));
                emitter.builder.ins().jump(skip, &[]);
                emitter.builder.switch_to_block(elsewhere);
                self.one_by_one(emitter, rule, straight.inner, with_keys);
            }),
            None => self.one_by_one(emitter, rule, &tree.steps, with_keys),
        }
    }

    /// If both ends of a straight loop are in the box, all of it is, and its keys need no check.
    fn along(
        &self,
        emitter: &mut Emitter,
        rule: &Rule,
        straight: &Straight,
        elsewhere: Block,
        with_keys: WithKeys,
    ) {
        let [first, last] = straight.ends.map(|end| emitter.term(end));
        let is_empty = emitter.builder.ins().icmp(IntCC::SignedGreaterThan, first, last);
        emitter.leave_if(is_empty, elsewhere);
        straight.inner[0].bound(&mut emitter.ranges);
        let [_, first_keys] = [last, first].map(|end| {
            emitter.vars[straight.var] = Some(end);
            emitter.scoped(|emitter| {
                let parts = self.parts(emitter, rule);
                self.keys_of(emitter, rule, &parts, elsewhere)
            })
        });
        let lines = first_keys.into_iter().zip(&straight.slopes).map(|(first_key, slopes)| {
            let step = self.keys.step(emitter, slopes);
            let lead = emitter.builder.ins().imul(first, step);
            (emitter.builder.ins().isub(first_key, lead), step)
        });
        let lines: Vec<_> = lines.collect();
        emitter.each_case(straight.inner, &mut |emitter, _| {
            let var = emitter.term(&Term::Var(straight.var));
            let keys = lines.iter().map(|&(origin, step)| {
                let way = emitter.builder.ins().imul(var, step);
                emitter.builder.ins().iadd(origin, way)
            });
            let keys: Vec<_> = keys.collect();
            with_keys(emitter, rule, &keys);
        });
    }

    fn one_by_one(&self, emitter: &mut Emitter, rule: &Rule, steps: &[Step], with_keys: WithKeys) {
        emitter.each_case(steps, &mut |emitter, skip| {
            let (parts, outside) = (self.parts(emitter, rule), emitter.builder.create_block());
            let keys = self.keys_of(emitter, rule, &parts, outside);
            with_keys(emitter, rule, &keys);
            emitter.builder.ins().jump(skip, &[]);
            // A negative heap means that this is no move. Any other cell without a key needs a new keying.
            emitter.builder.switch_to_block(outside);
            emitter.builder.set_cold_block(outside);
            let heaps = parts
                .iter()
                .flat_map(|part| part.iter().zip(&self.rules.heaps).zip(&self.keys.cell))
                .filter_map(|((value, is_heap), own)| value.filter(|_| *is_heap && value != own));
            let signs =
                heaps.fold(emitter.constant(0), |signs, value| emitter.builder.ins().bor(signs, value));
            let is_no_move = emitter.builder.ins().icmp_imm_s(IntCC::SignedLessThan, signs, 0);
            emitter.leave_unless(is_no_move, emitter.give_up);
        });
    }

    fn parts(&self, emitter: &mut Emitter, rule: &Rule) -> Vec<Vec<Option<Value>>> {
        let part = |terms: &Vec<Term>| {
            let slot = |(slot, term): (usize, &Term)| match *term == Term::Var(slot) {
                true => self.keys.cell[slot],
                false => Some(emitter.term(term)),
            };
            let mut part: Vec<_> = terms.iter().enumerate().map(slot).collect();
            self.sort(emitter, &mut part);
            part
        };
        rule.parts.iter().map(part).collect()
    }

    fn keys_of(
        &self,
        emitter: &mut Emitter,
        rule: &Rule,
        parts: &[Vec<Option<Value>>],
        outside: Block,
    ) -> Vec<Value> {
        parts
            .iter()
            .zip(&rule.parts)
            .map(|(part, terms)| self.keys.key(emitter, part, terms, outside))
            .collect()
    }

    fn sort(&self, emitter: &mut Emitter, part: &mut [Option<Value>]) {
        for group in &self.rules.unordered {
            for high in group.clone().flat_map(|end| (group.start + 1..=end).rev()) {
                let [a, b] = [high - 1, high].map(|slot| part[slot].expect("a heap is not packed"));
                (part[high - 1], part[high]) =
                    (Some(emitter.builder.ins().smin(a, b)), Some(emitter.builder.ins().smax(a, b)));
            }
        }
    }
}
