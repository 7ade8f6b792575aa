//! Emits conditions as jumps. Tests of several letters of a packed position become one test of its key.

use super::steps::Emitter;
use crate::lower::{Op, Step, Term};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};

/// The bits of the key that are looked at, and what they must be.
type Mask = (i64, i64);

impl Emitter<'_> {
    pub fn require(&mut self, condition: &Term, otherwise: Block) {
        let on = self.builder.create_block();
        self.branch(condition, on, otherwise);
        self.builder.switch_to_block(on);
    }

    /// Ends the block with a jump to `yes` or to `no`.
    pub fn branch(&mut self, condition: &Term, yes: Block, no: Block) {
        let is_simple = self.at_hand.contains_key(condition)
            || [true, false].iter().any(|truth| self.mask(condition, *truth).is_some());
        match (condition, condition.op()) {
            (Term::Const(truth), _) => _ = self.builder.ins().jump(if *truth != 0 { yes } else { no }, &[]),
            (Term::If(branches), _) if !is_simple => {
                let way = |this: &mut Self, branch: &Term| match branch {
                    Term::Const(truth) => (if *truth != 0 { yes } else { no }, false),
                    _ => (this.builder.create_block(), true),
                };
                let ways = [way(self, &branches[1]), way(self, &branches[2])];
                self.branch(&branches[0], ways[0].0, ways[1].0);
                for ((block, _), branch) in ways.into_iter().zip(&branches[1..]).filter(|way| way.0.1) {
                    self.builder.switch_to_block(block);
                    self.scoped(|this| this.branch(branch, yes, no));
                }
            }
            (_, Some((Op::IsZero, inner @ Term::If(_), _))) if !is_simple => self.branch(inner, no, yes),
            _ => {
                let holds = self.at_hand.get(condition).copied().unwrap_or_else(|| self.test(condition));
                self.builder.ins().brif(holds, yes, &[], no, &[]);
            }
        }
    }

    /// A byte that is 1 if `condition` holds, if one look at the key tells.
    pub fn masked(&mut self, condition: &Term) -> Option<Value> {
        let (mask, relation) = match self.mask(condition, true) {
            Some(mask) => (mask, IntCC::Equal),
            None => (self.mask(condition, false)?, IntCC::NotEqual),
        };
        self.look(mask, relation)
    }

    /// One test for the guards with which `steps` begin, and how many they are.
    pub fn masked_guards(&mut self, steps: &[Step]) -> Option<(usize, Value)> {
        let masks = steps.iter().scan((0, 0), |all, step| {
            let Step::Guard(condition) = step else { return None };
            both(*all, self.mask(condition, true)?).inspect(|more| *all = *more)
        });
        let (last, mask) = masks.enumerate().last()?;
        Some((last + 1, self.look(mask, IntCC::Equal)?))
    }

    fn look(&mut self, (bits, wanted): Mask, relation: IntCC) -> Option<Value> {
        let seen = self.builder.ins().band_imm_s(self.packed.as_ref()?.key, bits);
        Some(self.builder.ins().icmp_imm_s(relation, seen, wanted))
    }

    /// What the key is like just when `condition` has this truth value.
    fn mask(&self, condition: &Term, truth: bool) -> Option<Mask> {
        let packed = self.packed.as_ref()?;
        let slot_is = |slot: &Term, value: i64| {
            let Term::Var(slot) = slot else { return None };
            let (shift, bits) = (*packed.places.get(*slot)?)?;
            (value >> bits == 0).then(|| (((1 << bits) - 1) << shift, value << shift))
        };
        match (condition, condition.op(), truth) {
            (_, Some((Op::IsZero, inner, _)), _) => self.mask(inner, !truth),
            (_, Some((Op::BitAnd, Term::Var(slot), Term::Const(wanted @ 1..))), _) => {
                let (shift, bits) = (*packed.places.get(*slot)?)?;
                let is_fit = wanted >> bits == 0 && (!truth || wanted.count_ones() == 1);
                is_fit.then(|| (wanted << shift, if truth { wanted << shift } else { 0 }))
            }
            (Term::Var(_), _, false) => slot_is(condition, 0),
            (Term::Sum(linear), _, false) if let [(slot, 1)] = &linear.multiples[..] => {
                slot_is(slot, linear.constant.checked_neg()?)
            }
            (Term::If(branches), _, true) if branches[2] == false.into() => {
                both(self.mask(&branches[0], true)?, self.mask(&branches[1], true)?)
            }
            (Term::If(branches), _, false) if branches[1] == true.into() => {
                both(self.mask(&branches[0], false)?, self.mask(&branches[2], false)?)
            }
            _ => None,
        }
    }
}

fn both(a: Mask, b: Mask) -> Option<Mask> {
    ((a.1 ^ b.1) & a.0 & b.0 == 0).then_some((a.0 | b.0, a.1 | b.1))
}
