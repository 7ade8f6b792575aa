//! Emits the key of an option, from the words of a keying.

use super::call::Call;
use super::steps::Emitter;
use crate::lower::keying::{Keying, Order, packed_bits};
use crate::lower::{Interval, Op, Rules, Term};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use std::mem::offset_of;

/// In a box within this bound few operations can overflow, so the code for it checks few.
const SMALL: i64 = 1 << 24;

/// What code knows of its keying when it is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheme {
    Strides { is_small: bool },
    Ranks { order: Order, pitch: usize },
}

impl Scheme {
    #[inline]
    pub fn of(keying: &Keying) -> Scheme {
        match keying {
            Keying::Strides(strides) => Scheme::Strides { is_small: strides.reach() <= SMALL },
            Keying::Ranks(ranks) => Scheme::Ranks { order: ranks.order(), pitch: ranks.words().1 },
        }
    }

    /// What a slot can hold.
    pub fn bound(self) -> Interval {
        if self == (Scheme::Strides { is_small: false }) {
            Interval::WORD
        } else {
            Interval::new(-SMALL, SMALL)
        }
    }
}

/// The words from which code computes keys.
#[inline]
pub fn words_of(keying: &Keying) -> &[i64] {
    match keying {
        Keying::Strides(strides) => strides.sides().as_flattened(),
        Keying::Ranks(ranks) => ranks.words().0,
    }
}

/// The position's key, and for each slot that is some of its bits: the first of them, and their number.
pub struct Packed {
    pub key: Value,
    pub places: Vec<Option<(u32, u32)>>,
}

impl Emitter<'_> {
    pub fn packed_slot(&mut self, slot: usize) -> Option<Value> {
        let Packed { key, places } = self.packed.as_ref()?;
        let (shift, bits) = (*places.get(slot)?)?;
        let shifted = self.builder.ins().ushr_imm_s(*key, i64::from(shift));
        Some(self.builder.ins().band_imm_s(shifted, (1 << bits) - 1))
    }

    /// Makes the position's slots readable. With a scheme, the packed ones are read from its key when needed.
    pub fn load_cell(&mut self, slots: usize, scheme: Option<Scheme>, call: Value) {
        let mut shift = 0;
        let place = |range: &Interval| {
            let bits = packed_bits(*range).filter(|_| scheme.is_some())?;
            shift += bits;
            Some((shift - bits, bits))
        };
        let places: Vec<_> = self.ranges[..slots].iter().map(place).collect();
        let (cell, key) = (self.load(call, offset_of!(Call, cell)), self.load(call, offset_of!(Call, key)));
        let bound = scheme.map_or(Interval::WORD, Scheme::bound);
        for slot in (0..slots).filter(|slot| places[*slot].is_none()) {
            let Interval { low, high } = self.ranges[slot];
            self.ranges[slot] = Interval::new(low.max(bound.low), high.min(bound.high));
            self.vars[slot] = Some(self.load(cell, 8 * slot));
        }
        (self.call, self.packed) = (Some(call), Some(Packed { key, places }));
    }
}

/// A position and its keying, in registers.
pub struct Keys<'r> {
    rules: &'r Rules,
    scheme: Scheme,
    words: Value,
    /// For each slot that is not packed: its least value, its number of values, and its stride if it has one.
    sides: Vec<[Value; 3]>,
    /// The values of those slots, and what each adds to the position's own key.
    pub cell: Vec<Option<Value>>,
    shares: Vec<Option<Value>>,
}

impl<'r> Keys<'r> {
    pub fn load(emitter: &mut Emitter, rules: &'r Rules, scheme: Scheme, call: Value) -> Self {
        let (words, cell) =
            (emitter.load(call, offset_of!(Call, keying)), emitter.vars[..rules.slots()].to_vec());
        let mut keys = Keys { rules, scheme, words, sides: Vec::new(), cell, shares: Vec::new() };
        let zero = emitter.constant(0);
        for slot in 0..rules.slots() {
            let mut side = match (scheme, keys.cell[slot]) {
                (_, None) => [zero; 3],
                (Scheme::Strides { .. }, _) => {
                    [0, 1, 2].map(|word| emitter.load(words, 8 * (3 * slot + word)))
                }
                (Scheme::Ranks { .. }, _) => [emitter.load(words, 0); 3],
            };
            if rules.heaps[slot] || matches!(scheme, Scheme::Ranks { .. }) {
                side[0] = zero;
            }
            if slot + 1 == rules.slots() && !keys.cell.contains(&None) {
                side[2] = emitter.constant(1);
            }
            keys.sides.push(side);
            keys.shares.push(keys.cell[slot].map(|value| keys.share(emitter, slot, value)));
        }
        keys
    }

    /// The key of `part`, which is the value of `terms` once sorted. It lacks the packed slots that stay as they are.
    /// The code leaves for `outside` if there is no key.
    pub fn key(
        &self,
        emitter: &mut Emitter,
        part: &[Option<Value>],
        terms: &[Term],
        outside: Block,
    ) -> Value {
        let (kept, changed): (Vec<_>, Vec<_>) =
            (0..part.len()).partition(|slot| part[*slot] == self.cell[*slot]);
        let Packed { key, places } = emitter.packed.as_ref().expect("the cell is loaded");
        let (own, places) = (*key, places.clone());
        match self.scheme {
            Scheme::Strides { .. } => changed
                .iter()
                .filter(|slot| places[**slot].is_none())
                .for_each(|slot| self.require_within(emitter, *slot, part, terms, outside)),
            Scheme::Ranks { order, .. } => self.require_sorted(emitter, order, part, terms, outside),
        }
        let kept_bits =
            kept.iter().filter_map(|slot| places[*slot]).map(|(shift, bits)| ((1 << bits) - 1) << shift);
        let mut key = match kept_bits.sum::<i64>() {
            0 => emitter.constant(0),
            mask => emitter.builder.ins().band_imm_s(own, mask),
        };
        for share in kept.into_iter().filter_map(|slot| self.shares[slot]) {
            key = emitter.builder.ins().iadd(key, share);
        }
        for (slot, value) in changed.into_iter().filter_map(|slot| Some((slot, part[slot]?))) {
            let share = match places[slot] {
                Some((shift, bits)) => {
                    if !terms[slot].range(&emitter.ranges).within(Interval::new(0, (1i64 << bits) - 1)) {
                        let excess = emitter.builder.ins().ushr_imm_s(value, i64::from(bits));
                        emitter.give_up_if(excess);
                    }
                    emitter.builder.ins().ishl_imm_s(value, i64::from(shift))
                }
                None => self.share(emitter, slot, value),
            };
            key = emitter.builder.ins().iadd(key, share);
        }
        if let (Some(misjudged), Some(call)) = (emitter.misjudged, emitter.call) {
            let cells = emitter.load(call, offset_of!(Call, cells));
            let is_outside = emitter.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, key, cells);
            emitter.leave_if(is_outside, misjudged);
        }
        key
    }

    /// Whether keys are linear in the slots that a move gives.
    pub fn are_linear(&self) -> bool {
        matches!(self.scheme, Scheme::Strides { .. })
            && self.rules.unordered.is_empty()
            && !self.cell.contains(&None)
    }

    /// What a linear key gains when the slots gain `slopes`.
    pub fn step(&self, emitter: &mut Emitter, slopes: &[i64]) -> Value {
        slopes.iter().zip(&self.sides).fold(emitter.constant(0), |step, (slope, [_, _, stride])| {
            let share = emitter.builder.ins().imul_imm_s(*stride, *slope);
            emitter.builder.ins().iadd(step, share)
        })
    }

    fn share(&self, emitter: &mut Emitter, slot: usize, value: Value) -> Value {
        match self.scheme {
            Scheme::Strides { .. } => {
                let [low, _, stride] = self.sides[slot];
                let index = emitter.builder.ins().isub(value, low);
                emitter.builder.ins().imul(index, stride)
            }
            Scheme::Ranks { pitch, .. } => {
                let place = emitter.element(self.words, value, 3);
                emitter.load(place, 8 * (1 + slot * pitch))
            }
        }
    }

    fn require_within(
        &self,
        emitter: &mut Emitter,
        slot: usize,
        part: &[Option<Value>],
        terms: &[Term],
        outside: Block,
    ) {
        let stays_within = self.cap(slot, terms).is_some()
            && self.rules.heaps[slot]
            && terms[slot].range(&emitter.ranges).low >= 0;
        if let Some(value) = part[slot].filter(|_| part[slot] != self.cell[slot] && !stays_within) {
            let [low, extent, _] = self.sides[slot];
            let index = emitter.builder.ins().isub(value, low);
            let is_outside = emitter.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, extent);
            emitter.leave_if(is_outside, outside);
        }
    }

    /// In a sorted cell, only the two ends can lie outside the cube.
    fn require_sorted(
        &self,
        emitter: &mut Emitter,
        order: Order,
        part: &[Option<Value>],
        terms: &[Term],
        outside: Block,
    ) {
        let slots: Vec<_> = (0..part.len()).map(|smaller| order.slot(smaller, part.len())).collect();
        for pair in slots.windows(2) {
            let (lower, upper) = (pair[0], pair[1]);
            let is_sorted_anyway = order == Order::Ascending
                && self.rules.unordered.iter().any(|group| group.contains(&lower) && group.contains(&upper))
                || pair.iter().all(|slot| part[*slot] == self.cell[*slot])
                || self.cap(lower, terms).is_some_and(|cap| {
                    terms[upper] == Term::Var(upper) || self.cap(upper, terms) == Some(cap)
                });
            if let (false, Some(lower), Some(upper)) = (is_sorted_anyway, part[lower], part[upper]) {
                let is_unsorted = emitter.builder.ins().icmp(IntCC::SignedGreaterThan, lower, upper);
                emitter.leave_if(is_unsorted, outside);
            }
        }
        for end in [0, part.len() - 1] {
            self.require_within(emitter, end, part, terms, outside);
        }
    }

    /// The c for which the move leaves `min(value, c)` in a slot.
    fn cap<'t>(&self, slot: usize, terms: &'t [Term]) -> Option<&'t Term> {
        match terms[slot].op().filter(|_| self.rules.unordered.is_empty())? {
            (Op::Min, own, cap) | (Op::Min, cap, own) if *own == Term::Var(slot) => Some(cap),
            _ => None,
        }
    }
}
