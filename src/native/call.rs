//! What compiled rules share with Rust while they run, and their way into the arena.

#![allow(unsafe_code)]

use super::code::guarded;
use super::steps::Emitter;
use super::terms::FAILED;
use crate::lower::{Routine, Runtime, Term};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, StackSlotData, StackSlotKind, Value};
use std::mem::offset_of;

#[repr(C)]
pub struct Call<'a, 'r> {
    pub cell: *const i64,
    pub key: u64,
    /// The words of the keying, and its number of cells.
    pub keying: *const i64,
    pub cells: u64,
    /// Each kind of code has its own use for these.
    pub own: [i64; 4],
    /// The arena's words as they lie now.
    words: *const i64,
    count: usize,
    runtime: &'a mut Runtime<'r>,
}

impl<'a, 'r> Call<'a, 'r> {
    #[inline]
    pub fn new(
        cell: &[i64],
        (key, keying, cells): (u64, &[i64], u64),
        own: [i64; 4],
        runtime: &'a mut Runtime<'r>,
    ) -> Self {
        let (words, count) = (runtime.arena.words.as_ptr(), runtime.arena.words.len());
        Call { cell: cell.as_ptr(), key, keying: keying.as_ptr(), cells, own, words, count, runtime }
    }
}

extern "C" fn run(call: &mut Call, routine: &Routine, arguments: *const i64, count: usize) -> i64 {
    // SAFETY: the code has just written that many words to its own stack.
    let arguments = unsafe { std::slice::from_raw_parts(arguments, count) };
    let result = guarded(FAILED, || call.runtime.run(*routine, arguments).unwrap_or(FAILED));
    (call.words, call.count) = (call.runtime.arena.words.as_ptr(), call.runtime.arena.words.len());
    result
}

impl Emitter<'_> {
    /// The routine must outlive the code, which points to it.
    pub fn routine(&mut self, routine: &Routine, arguments: &[Term]) -> Value {
        let values: Vec<Value> = arguments.iter().map(|argument| self.term(argument)).collect();
        let size = 8 * values.len().max(1) as u32;
        let slot =
            self.builder.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size, 3));
        let words = self.builder.ins().stack_addr(I64, slot, 0);
        values.iter().enumerate().for_each(|(index, value)| self.store(*value, words, 8 * index));
        let (routine, count) =
            (self.constant(std::ptr::from_ref(routine) as i64), self.constant(values.len() as i64));
        let result = self
            .call(run as *const (), &[self.call.expect("only rules have an arena"), routine, words, count]);
        let has_failed = self.builder.ins().icmp_imm_s(IntCC::Equal, result, FAILED);
        self.give_up_if(has_failed);
        result
    }

    pub fn word(&mut self, place: &Term) -> Value {
        let (place, call) = (self.term(place), self.call.expect("only rules have an arena"));
        let (words, count) =
            (self.load(call, offset_of!(Call, words)), self.load(call, offset_of!(Call, count)));
        let is_outside = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, place, count);
        self.give_up_if(is_outside);
        let address = self.element(words, place, 3);
        self.load(address, 0)
    }
}
