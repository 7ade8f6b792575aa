//! Native code that looks a position's options up in a dense table as it makes them. An entry of 0 is not solved.

#![allow(unsafe_code)]

use super::code::GAVE_UP;
use super::marks::{MOST_UNSOLVED, Marks};
use super::moves::{Kernel, Moves};
use super::options::points;
use super::steps::Emitter;
use super::{Glance, Place};
use crate::limits::Budget;
use crate::lower::keying::Keying;
use crate::lower::{Rules, Runtime};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use std::sync::Arc;

/// Larger than any entry, and than any margin is small. It is added to each result, so that none looks like a status.
const FAR: i64 = 1 << 40;

pub struct Valuer {
    kernel: Kernel,
    glance: Glance,
}

impl Valuer {
    /// Only for `Glance::Mex` may an option have more or fewer parts than one.
    pub fn compile(rules: &Arc<Rules>, keying: &Keying, glance: Glance, budget: &Budget) -> Option<Valuer> {
        let kernel =
            Kernel::compile(rules, Some(keying), budget, |emitter, [table, seen, look, unsolved]| {
                let (far, wins) = (emitter.constant(FAR), emitter.builder.create_block());
                let (least, look) = (emitter.variable(far), emitter.builder.ins().ireduce(I32, look));
                Moves::emit(emitter, rules, keying, &mut |emitter, rule, keys| {
                    let mut entry = entry(emitter, keys, table);
                    match glance {
                        Glance::Mex => {
                            if let [key] = keys {
                                note_if_unsolved(emitter, entry, *key, unsolved);
                            }
                            let mark = emitter.element(seen, entry, 2);
                            emitter.builder.ins().store(MemFlagsData::trusted(), look, mark, 0);
                            return;
                        }
                        Glance::Least => {
                            let is_lost = emitter.builder.ins().icmp_imm_s(IntCC::Equal, entry, 1);
                            emitter.leave_if(is_lost, wins);
                        }
                        Glance::Margin => {
                            emitter.leave_unless(entry, emitter.give_up);
                            let points = points(emitter, rule);
                            entry = emitter.builder.ins().isub(entry, points);
                        }
                    }
                    let so_far = emitter.builder.use_var(least);
                    let so_far = emitter.builder.ins().smin(so_far, entry);
                    emitter.builder.def_var(least, so_far);
                });
                let least = emitter.builder.use_var(least);
                let status = emitter.builder.ins().iadd(least, far);
                emitter.builder.ins().return_(&[status]);
                emitter.return_from(wins, FAR + 1);
            })?;
        Some(Valuer { kernel, glance })
    }

    #[inline]
    pub fn accepts(&self, glance: Glance, at: Place) -> bool {
        self.glance == glance && self.kernel.accepts(at)
    }

    #[inline]
    pub fn look(
        &self,
        at: Place,
        table: &[u16],
        marks: &mut Marks,
        runtime: &mut Runtime,
        budget: &Budget,
    ) -> Option<i64> {
        assert!(at.keyed.is_some_and(|(keying, _)| keying.cells() <= table.len() as u64));
        // The xor of two 16-bit values has 16 bits, and one entry past those is never marked.
        if self.glance == Glance::Mex && (marks.seen.is_empty() || marks.looks == u32::MAX) {
            (marks.seen, marks.looks) = (vec![0; (1 << 16) + 2], 0);
        }
        (marks.looks, marks.unsolved[0]) = (marks.looks.saturating_add(1), 0);
        let (seen, unsolved) = (marks.seen.as_mut_ptr() as i64, marks.unsolved.as_mut_ptr() as i64);
        let own = [table.as_ptr() as i64, seen, marks.looks.into(), unsolved];
        // SAFETY: the table has an entry for each key, and the code gives up at a cell without one. It marks only
        // entries that `seen` has, and gives up before `unsolved` overflows.
        let status = unsafe { self.kernel.run(at, own, runtime, budget) };
        match (self.glance, status - FAR) {
            _ if status == GAVE_UP => None,
            (Glance::Mex, _) => Some(0),
            (Glance::Least, 0) | (_, FAR) => None,
            (Glance::Least, least) => Some(least),
            (Glance::Margin, least) => Some(-least),
        }
    }
}

fn note_if_unsolved(emitter: &mut Emitter, entry: Value, key: Value, unsolved: Value) {
    let [note, on] = [(); 2].map(|()| emitter.builder.create_block());
    emitter.builder.ins().brif(entry, on, &[], note, &[]);
    emitter.builder.switch_to_block(note);
    emitter.builder.set_cold_block(note);
    let count = emitter.load(unsolved, 0);
    let count = emitter.builder.ins().iadd_imm_s(count, 1);
    let place = emitter.element(unsolved, count, 3);
    emitter.store(count, unsolved, 0);
    emitter.store(key, place, 0);
    let has_room = emitter.builder.ins().icmp_imm_s(IntCC::SignedLessThan, count, MOST_UNSOLVED as i64);
    emitter.builder.ins().brif(has_room, on, &[], emitter.give_up, &[]);
    emitter.builder.switch_to_block(on);
}

/// The table entry that a sum of these keys would have.
fn entry(emitter: &mut Emitter, keys: &[Value], table: Value) -> Value {
    let load = |emitter: &mut Emitter, key: Value| {
        let address = emitter.element(table, key, 1);
        emitter.builder.ins().uload16(I64, MemFlagsData::trusted(), address, 0)
    };
    if let [key] = keys {
        return load(emitter, *key);
    }
    let mut sum = emitter.constant(0);
    for key in keys {
        let entry = load(emitter, *key);
        emitter.leave_unless(entry, emitter.give_up);
        let value = emitter.builder.ins().iadd_imm_s(entry, -1);
        sum = emitter.builder.ins().bxor(sum, value);
    }
    emitter.builder.ins().iadd_imm_s(sum, 1)
}
