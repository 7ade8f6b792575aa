//! Native code that lists a position's options: as links where they have keys, and otherwise word by word.

#![allow(unsafe_code)]

use super::code::GAVE_UP;
use super::moves::{Kernel, Moves};
use super::steps::Emitter;
use super::{Link, Place};
use crate::limits::{Budget, OPTIONS};
use crate::lower::keying::Keying;
use crate::lower::{Interval, Rule, Rules, Runtime};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use std::sync::Arc;

const BUFFER_FULL: i64 = -2;

pub struct Options {
    kernel: Kernel,
    /// The bytes of each thing that it writes.
    size: usize,
}

/// What is made of words alone, so that any words are a value of it.
pub trait Words {}
impl Words for i64 {}
impl Words for Link {}

type Write<'w> = &'w mut dyn FnMut(&mut Emitter, &[Value]);

impl Options {
    pub fn of_links(rules: &Arc<Rules>, keying: &Keying, budget: &Budget) -> Option<Options> {
        Options::compile::<Link>(rules, Some(keying), budget, |emitter, tag, write| {
            Moves::emit(emitter, rules, keying, &mut |emitter, rule, keys| {
                let (points, kind) = (points(emitter, rule), Link::flag_of(rule.kind));
                let nothing = [emitter.constant(0)];
                for (index, key) in if keys.is_empty() { &nothing } else { keys }.iter().enumerate() {
                    let more = if index + 1 < keys.len() { Link::MORE } else { 0 };
                    let flags = kind | more | if keys.is_empty() { Link::EMPTY } else { 0 };
                    let tag = emitter.builder.ins().bor_imm_s(tag, flags as i64);
                    write(emitter, &[*key, tag, points]);
                }
            })
        })
    }

    pub fn of_cases(rules: &Arc<Rules>, keying: Option<&Keying>, budget: &Budget) -> Option<Options> {
        Options::compile::<i64>(rules, keying, budget, |emitter, _, write| {
            emitter.each_leaf(rules.tree(), &mut |emitter, index| {
                let mut words = vec![emitter.constant(*index as i64)];
                words.extend(rules.rules[*index].results().map(|term| emitter.term(term)));
                write(emitter, &words);
            })
        })
    }

    fn compile<T>(
        rules: &Arc<Rules>,
        keying: Option<&Keying>,
        budget: &Budget,
        emit: impl FnOnce(&mut Emitter, Value, Write),
    ) -> Option<Options> {
        let kernel = Kernel::compile(rules, keying, budget, |emitter, [start, end, tag, _]| {
            let (next, full) = (emitter.variable(start), emitter.builder.create_block());
            emit(emitter, tag, &mut |emitter, words| {
                let place = emitter.builder.use_var(next);
                let after = emitter.builder.ins().iadd_imm_s(place, 8 * words.len() as i64);
                let overflows = emitter.builder.ins().icmp(IntCC::UnsignedGreaterThan, after, end);
                emitter.leave_if(overflows, full);
                words.iter().enumerate().for_each(|(index, word)| emitter.store(*word, place, 8 * index));
                emitter.builder.def_var(next, after);
            });
            let after = emitter.builder.use_var(next);
            let bytes = emitter.builder.ins().isub(after, start);
            emitter.builder.ins().return_(&[bytes]);
            emitter.return_from(full, BUFFER_FULL);
        })?;
        Some(Options { kernel, size: size_of::<T>() })
    }

    #[inline]
    pub fn accepts(&self, at: Place) -> bool {
        self.kernel.accepts(at)
    }

    /// Appends to `list`. False if the code gave up, which it may past `most` things.
    #[inline]
    pub fn list<T: Words>(
        &self,
        at: Place,
        (tag, most): (u64, usize),
        list: &mut Vec<T>,
        runtime: &mut Runtime,
        budget: &Budget,
    ) -> bool {
        assert_eq!(size_of::<T>(), self.size);
        loop {
            let (room, spare) = (list.capacity() - list.len(), list.spare_capacity_mut().as_mut_ptr_range());
            // SAFETY: the code writes only between these two addresses. The lister's keyings are its rules' own.
            match unsafe {
                self.kernel.run(at, [spare.start as i64, spare.end as i64, tag as i64, 0], runtime, budget)
            } {
                GAVE_UP => return false,
                BUFFER_FULL if room > most => return false,
                BUFFER_FULL
                    if OPTIONS.admit(room / 2).and_then(|()| budget.grow(list, 2 * room + 256)).is_err() =>
                {
                    return false;
                }
                BUFFER_FULL => {}
                bytes if bytes as usize / size_of::<T>() > most => return false,
                bytes => {
                    // SAFETY: the code has written that many bytes, in whole things of this size.
                    unsafe { list.set_len(list.len() + bytes as usize / size_of::<T>()) };
                    return true;
                }
            }
        }
    }
}

/// The code gives up at points that a link cannot hold.
pub fn points(emitter: &mut Emitter, rule: &Rule) -> Value {
    let Some(term) = rule.points.as_ref().map(|points| points.term()) else { return emitter.constant(0) };
    let (points, most) = (emitter.term(term), Link::MOST_POINTS - 1);
    if !term.range(&emitter.ranges).within(Interval::new(-most, most)) {
        let raised = emitter.builder.ins().iadd_imm_s(points, most);
        let is_large = emitter.builder.ins().icmp_imm_s(IntCC::UnsignedGreaterThan, raised, 2 * most);
        emitter.give_up_if(is_large);
    }
    points
}
