//! Emits terms. An operation is checked for overflow only where the ranges of its operands allow one.

use super::code::guarded;
use super::steps::Emitter;
use crate::lower::{Fold, Function, Interval, Linear, Op, Term, Total};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;

/// What `call` returns when the function fails. A true result of this value only makes the code give up.
pub const FAILED: i64 = i64::MIN;

extern "C" fn call(function: &Function, a: i64, b: i64) -> i64 {
    guarded(FAILED, || function.apply(a, b).unwrap_or(FAILED))
}

impl Emitter<'_> {
    pub fn term(&mut self, term: &Term) -> Value {
        if let Some(value) = self.at_hand.get(term) {
            return *value;
        }
        let value = match term {
            Term::Const(constant) => return self.constant(*constant),
            Term::Var(var) => {
                let value = self.var(*var);
                return self.checked(term, value);
            }
            Term::Let(var, own) => {
                let (value, variable) = (self.term(own), self.kept(*var));
                self.builder.def_var(variable, value);
                return self.constant(0);
            }
            Term::Run(routine, arguments) => return self.routine(routine, arguments),
            Term::Word(place) => self.word(place),
            Term::Sum(linear) => self.linear(linear),
            Term::Op(node) if matches!(node.0, Op::AtLeastZero | Op::IsZero) => {
                let truth = self.test(term);
                self.builder.ins().uextend(I64, truth)
            }
            Term::Op(node) => self.operation(&node.0, &node.1, &node.2),
            Term::If(branches) => self.choice(branches),
            Term::Fold(fold) => self.fold(fold),
            Term::Lookup(question, cell) => self.lookup(*question, cell, None),
            Term::Fail => {
                let always = self.constant(1);
                self.give_up_if(always);
                always
            }
        };
        self.checked(term, value);
        // What changes the arena or a variable must run each time.
        if matches!(term, Term::Fold(_) | Term::If(_) | Term::Op(_)) && has_effects(term) {
            return value;
        }
        self.remember(term, value)
    }

    fn var(&mut self, var: usize) -> Value {
        self.vars[var].or_else(|| self.packed_slot(var)).unwrap_or_else(|| {
            let variable = self.kept(var);
            self.builder.use_var(variable)
        })
    }

    fn kept(&mut self, var: usize) -> Variable {
        *self.kept.entry(var).or_insert_with(|| self.builder.declare_var(I64))
    }

    /// Other code leaves out checks on the word of the intervals, so tests have those checked.
    fn checked(&mut self, term: &Term, value: Value) -> Value {
        if let Some(misjudged) = self.misjudged {
            let Interval { low, high } = self.range_in_a_word(term);
            for (relation, bound) in [(IntCC::SignedLessThan, low), (IntCC::SignedGreaterThan, high)] {
                let is_outside = self.builder.ins().icmp_imm_s(relation, value, bound as i64);
                self.leave_if(is_outside, misjudged);
            }
        }
        value
    }

    pub fn remember(&mut self, term: &Term, value: Value) -> Value {
        self.at_hand.insert(term.clone(), value);
        self.arrivals.push(term.clone());
        value
    }

    /// A byte that is 1 if `condition` is not 0.
    pub fn test(&mut self, condition: &Term) -> Value {
        if let Some(holds) = self.masked(condition) {
            return holds;
        }
        let (relation, operand) = match condition.op() {
            Some((Op::AtLeastZero, operand, _)) => (IntCC::SignedGreaterThanOrEqual, operand),
            Some((Op::IsZero, inner, _)) if let Some((Op::IsZero, operand, _)) = inner.op() => {
                (IntCC::NotEqual, operand)
            }
            Some((Op::IsZero, operand, _)) => (IntCC::Equal, operand),
            _ => (IntCC::NotEqual, condition),
        };
        let operand = self.term(operand);
        self.builder.ins().icmp_imm_s(relation, operand, 0)
    }

    fn linear(&mut self, linear: &Linear) -> Value {
        let (mut sum, mut range) =
            (self.constant(linear.constant), Interval::new(linear.constant, linear.constant));
        for (term, factor) in &linear.multiples {
            let (value, times) = (self.term(term), self.constant(*factor));
            let multiple_range = self.range_in_a_word(term).times(Interval::new(*factor, *factor));
            let multiple = if *factor == 1 { value } else { self.multiply(value, times, multiple_range) };
            range = range.plus(multiple_range);
            sum = if range.within(Interval::WORD) {
                self.builder.ins().iadd(sum, multiple)
            } else {
                self.add(sum, multiple)
            };
        }
        sum
    }

    /// A term that has been computed fits in a word, whatever its range says.
    pub fn range_in_a_word(&self, term: &Term) -> Interval {
        let (range, word) = (term.range(&self.ranges), Interval::WORD);
        Interval::new(range.low.clamp(word.low, word.high), range.high.clamp(word.low, word.high))
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        let (sum, overflows) = self.builder.ins().sadd_overflow(a, b);
        self.give_up_if(overflows);
        sum
    }

    fn multiply(&mut self, a: Value, b: Value, range: Interval) -> Value {
        if range.within(Interval::WORD) {
            return self.builder.ins().imul(a, b);
        }
        let (product, overflows) = self.builder.ins().smul_overflow(a, b);
        self.give_up_if(overflows);
        product
    }

    fn operation(&mut self, op: &Op, first: &Term, second: &Term) -> Value {
        let (a, b) = (self.term(first), self.term(second));
        self.on_values(op, (a, self.range_in_a_word(first)), (b, self.range_in_a_word(second)))
    }

    /// The operation must outlive the code, which may point to it.
    pub fn on_values(
        &mut self,
        op: &Op,
        (a, a_range): (Value, Interval),
        (b, b_range): (Value, Interval),
    ) -> Value {
        if matches!(op, Op::Xor | Op::BitAnd | Op::BitOr | Op::Popcount) {
            self.require_at_least(a, a_range, 0);
            self.require_at_least(b, b_range, 0);
        }
        match op {
            Op::Multiply => self.multiply(a, b, a_range.times(b_range)),
            Op::FloorDivide | Op::Mod => self.divide(*op == Op::Mod, (a, a_range), (b, b_range)),
            Op::Min => self.builder.ins().smin(a, b),
            Op::Max => self.builder.ins().smax(a, b),
            Op::Xor => self.builder.ins().bxor(a, b),
            Op::BitAnd => self.builder.ins().band(a, b),
            Op::BitOr => self.builder.ins().bor(a, b),
            Op::Popcount => self.builder.ins().popcnt(a),
            Op::Then => b,
            Op::Element(table) => {
                let is_outside =
                    self.builder.ins().icmp_imm_s(IntCC::UnsignedGreaterThanOrEqual, a, table.len() as i64);
                self.give_up_if(is_outside);
                let table = self.constant(table.as_ptr() as i64);
                let address = self.element(table, a, 3);
                self.load(address, 0)
            }
            Op::Call(function) => {
                let function = self.constant(std::ptr::from_ref(function) as i64);
                let result = self.call(call as *const (), &[function, a, b]);
                let failed = self.builder.ins().icmp_imm_s(IntCC::Equal, result, FAILED);
                self.give_up_if(failed);
                result
            }
            Op::AtLeastZero | Op::IsZero => unreachable!("`test` emits these"),
        }
    }

    fn require_at_least(&mut self, value: Value, range: Interval, least: i64) {
        if range.low < least.into() {
            let is_less = self.builder.ins().icmp_imm_s(IntCC::SignedLessThan, value, least);
            self.give_up_if(is_less);
        }
    }

    fn divide(
        &mut self,
        remainder: bool,
        (a, a_range): (Value, Interval),
        (b, b_range): (Value, Interval),
    ) -> Value {
        self.require_at_least(b, b_range, 1);
        let unsigned = |this: &mut Self, a, b| {
            if remainder { this.builder.ins().urem(a, b) } else { this.builder.ins().udiv(a, b) }
        };
        if a_range.within(Interval::new(0, u32::MAX)) && b_range.high <= u32::MAX.into() {
            let (a, b) = (self.builder.ins().ireduce(I32, a), self.builder.ins().ireduce(I32, b));
            let narrow = unsigned(self, a, b);
            return self.builder.ins().uextend(I64, narrow);
        }
        if a_range.low >= 0 {
            return unsigned(self, a, b);
        }
        // For negative a, floor(a / b) is the complement of (the complement of a) / b.
        let sign = self.builder.ins().sshr_imm_s(a, 63);
        let folded = self.builder.ins().bxor(a, sign);
        let quotient = self.builder.ins().udiv(folded, b);
        let quotient = self.builder.ins().bxor(quotient, sign);
        if !remainder {
            return quotient;
        }
        let multiple = self.builder.ins().imul(quotient, b);
        self.builder.ins().isub(a, multiple)
    }

    fn choice(&mut self, [condition, then, otherwise]: &[Term; 3]) -> Value {
        let is_at_hand =
            |term: &Term| matches!(term, Term::Const(_) | Term::Var(_)) || self.at_hand.contains_key(term);
        if is_at_hand(then) && is_at_hand(otherwise) && self.misjudged.is_none() {
            let (holds, then, otherwise) = (self.test(condition), self.term(then), self.term(otherwise));
            return self.builder.ins().select(holds, then, otherwise);
        }
        let [yes, no, joined] = [(); 3].map(|()| self.builder.create_block());
        let result = self.builder.append_block_param(joined, I64);
        self.branch(condition, yes, no);
        for (block, branch) in [(yes, then), (no, otherwise)] {
            self.builder.switch_to_block(block);
            let value = self.scoped(|this| this.term(branch));
            self.builder.ins().jump(joined, &[value.into()]);
        }
        self.builder.switch_to_block(joined);
        result
    }

    fn fold(&mut self, fold: &Fold) -> Value {
        let start = self.constant(if let Total::By(_, start) = fold.total { start } else { 0 });
        let (total, found) = (self.variable(start), self.builder.create_block());
        let outer = std::mem::replace(&mut self.always_polls, true);
        self.each_leaf(&fold.cases, &mut |this, body| {
            let (more, so_far) = (this.term(body), this.builder.use_var(total));
            let next = match &fold.total {
                Total::By(op, _) => {
                    this.on_values(op, (so_far, Interval::WORD), (more, this.range_in_a_word(body)))
                }
                Total::Sum => this.add(so_far, more),
                Total::Search => more,
            };
            this.builder.def_var(total, next);
            if fold.total == Total::Search {
                this.leave_if(next, found);
            }
        });
        self.always_polls = outer;
        self.continue_at(found);
        self.builder.use_var(total)
    }
}

fn has_effects(term: &Term) -> bool {
    term.any(&mut |inner| matches!(inner, Term::Let(..) | Term::Run(..)))
}
