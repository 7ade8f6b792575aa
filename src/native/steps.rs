//! Emits loops and guards.

use super::keys::Packed;
use crate::lower::{Interval, Op, Step, Term, Tree};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value, types};
use cranelift_frontend::{FunctionBuilder, Variable};
use hashbrown::HashMap;
use types::I64;

/// An innermost loop of at most this length does not poll the budget.
const LONGEST_UNPOLLED: u128 = 1 << 25;

pub struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    pub ranges: Vec<Interval>,
    pub vars: Vec<Option<Value>>,
    /// The variables that a `Let` gives their values.
    pub kept: HashMap<usize, Variable>,
    pub give_up: Block,
    /// Where checked code goes when an interval turns out wrong.
    pub misjudged: Option<Block>,
    flag: Value,
    /// The terms whose values are at hand here, and the order in which they came.
    pub at_hand: HashMap<Term, Value>,
    pub arrivals: Vec<Term>,
    pub loops: Vec<Looping>,
    /// In a sweep: the address of its state.
    pub state: Option<Value>,
    /// In rules: the address of the `Call`, and the slots that are bits of the key.
    pub call: Option<Value>,
    pub packed: Option<Packed>,
    /// A loop may have more in it than its own steps show.
    pub always_polls: bool,
}

#[derive(Clone, Copy)]
pub struct Looping {
    /// It takes the variable's next value, and tests it.
    pub head: Block,
    pub exit: Block,
}

pub type Body<'b, 'a> = &'b mut dyn FnMut(&mut Emitter<'a>, Block);

impl<'a> Emitter<'a> {
    pub fn new(builder: FunctionBuilder<'a>, ranges: Vec<Interval>, flag: Value, give_up: Block) -> Self {
        let vars = vec![None; ranges.len()];
        Emitter {
            builder,
            ranges,
            vars,
            kept: HashMap::new(),
            give_up,
            misjudged: None,
            flag,
            at_hand: HashMap::new(),
            arrivals: Vec::new(),
            loops: Vec::new(),
            state: None,
            call: None,
            packed: None,
            always_polls: false,
        }
    }

    /// Emits `body` in each case of `steps`. The body gets the block that skips to the next case.
    pub fn each_case(&mut self, steps: &[Step], body: Body<'_, 'a>) {
        let done = self.builder.create_block();
        self.scoped(|this| this.steps(steps, done, body));
        self.continue_at(done);
    }

    /// Emits `leaf` in each case of a tree.
    pub fn each_leaf<T>(&mut self, tree: &Tree<T>, leaf: &mut dyn FnMut(&mut Self, &T)) {
        self.each_case(&tree.steps, &mut |this, _| {
            tree.leaf.iter().for_each(|own| leaf(this, own));
            tree.branches.iter().for_each(|branch| this.each_leaf(branch, leaf));
        });
    }

    fn steps(&mut self, steps: &[Step], skip: Block, body: Body<'_, 'a>) {
        let mut tested = 0;
        for (index, step) in steps.iter().enumerate() {
            let rest = &steps[index + 1..];
            match step {
                _ if index < tested => {}
                Step::Guard(_) if let Some((count, holds)) = self.masked_guards(&steps[index..]) => {
                    self.leave_unless(holds, skip);
                    tested = index + count;
                }
                Step::Guard(condition) => self.require(condition, skip),
                Step::Bits { var, word } => {
                    step.bound(&mut self.ranges);
                    return self.over_bits(*var, word, &mut |this, next| this.steps(rest, next, body));
                }
                // Outside any loop it ends a sweep's own, which is the evaluator's business.
                Step::While(condition) => {
                    self.require(condition, self.loops.last().map_or(self.give_up, |nearest| nearest.exit))
                }
                Step::Check(term) => _ = self.term(term),
                Step::Loop { var, first, last } => {
                    step.bound(&mut self.ranges);
                    let first = self.term(first);
                    let last = last.as_ref().map(|last| self.term(last));
                    let polls = self.ranges[*var].len() > LONGEST_UNPOLLED
                        || rest.iter().any(Step::is_loop)
                        || rest.iter().flat_map(Step::terms).any(is_slow)
                        || self.always_polls;
                    return self
                        .looping(*var, first, last, polls, &mut |this, next| this.steps(rest, next, body));
                }
            }
        }
        body(self, skip);
    }

    pub fn looping(
        &mut self,
        var: usize,
        first: Value,
        last: Option<Value>,
        polls: bool,
        body: Body<'_, 'a>,
    ) {
        let [head, inside, next, exit] = [(); 4].map(|()| self.builder.create_block());
        let (tested, value) =
            (self.builder.append_block_param(head, I64), self.builder.append_block_param(inside, I64));
        let last = last.unwrap_or_else(|| self.constant(i64::MAX - 1));
        if self.ranges[var].high >= i64::MAX.into() {
            let is_unreachable = self.builder.ins().icmp_imm_s(IntCC::Equal, last, i64::MAX);
            self.give_up_if(is_unreachable);
        }
        self.builder.ins().jump(head, &[first.into()]);
        self.builder.switch_to_block(head);
        let goes_on = self.builder.ins().icmp(IntCC::SignedLessThanOrEqual, tested, last);
        self.builder.ins().brif(goes_on, inside, &[tested.into()], exit, &[]);
        self.builder.switch_to_block(inside);
        self.vars[var] = Some(value);
        self.loops.push(Looping { head, exit });
        self.scoped(|this| body(this, next));
        self.loops.pop();
        self.continue_at(next);
        if polls {
            self.poll();
        }
        let following = self.builder.ins().iadd_imm_s(value, 1);
        let goes_on = self.builder.ins().icmp(IntCC::SignedLessThanOrEqual, following, last);
        self.builder.ins().brif(goes_on, inside, &[following.into()], exit, &[]);
        self.builder.switch_to_block(exit);
    }

    fn over_bits(&mut self, var: usize, word: &Term, body: Body<'_, 'a>) {
        let [inside, next, exit] = [(); 3].map(|()| self.builder.create_block());
        let (word, left) = (self.term(word), self.builder.append_block_param(inside, I64));
        self.builder.ins().brif(word, inside, &[word.into()], exit, &[]);
        self.builder.switch_to_block(inside);
        self.vars[var] = Some(self.builder.ins().ctz(left));
        self.loops.push(Looping { head: exit, exit });
        self.scoped(|this| body(this, next));
        self.loops.pop();
        self.continue_at(next);
        self.poll();
        let below = self.builder.ins().iadd_imm_s(left, -1);
        let rest = self.builder.ins().band(left, below);
        self.builder.ins().brif(rest, inside, &[rest.into()], exit, &[]);
        self.builder.switch_to_block(exit);
    }

    fn poll(&mut self) {
        // An atomic load cannot be hoisted out of the loop.
        let flag = self.builder.ins().atomic_load(types::I8, MemFlagsData::trusted(), self.flag);
        self.give_up_if(flag);
    }

    pub fn return_from(&mut self, block: Block, status: i64) {
        self.builder.switch_to_block(block);
        let status = self.constant(status);
        self.builder.ins().return_(&[status]);
    }

    /// Runs `emit` for code that later code does not always pass through.
    pub fn scoped<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.arrivals.len();
        let result = emit(self);
        for term in self.arrivals.split_off(before) {
            self.at_hand.remove(&term);
        }
        result
    }

    pub fn leave_unless(&mut self, condition: Value, otherwise: Block) {
        let on = self.builder.create_block();
        self.builder.ins().brif(condition, on, &[], otherwise, &[]);
        self.builder.switch_to_block(on);
    }

    pub fn leave_if(&mut self, condition: Value, target: Block) {
        let on = self.builder.create_block();
        self.builder.ins().brif(condition, target, &[], on, &[]);
        self.builder.switch_to_block(on);
    }

    pub fn give_up_if(&mut self, condition: Value) {
        self.leave_if(condition, self.give_up);
    }

    pub fn continue_at(&mut self, block: Block) {
        self.builder.ins().jump(block, &[]);
        self.builder.switch_to_block(block);
    }

    pub fn constant(&mut self, constant: i64) -> Value {
        self.builder.ins().iconst(I64, constant)
    }

    pub fn variable(&mut self, start: Value) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.builder.def_var(variable, start);
        variable
    }

    pub fn load(&mut self, address: Value, offset: usize) -> Value {
        self.builder.ins().load(I64, MemFlagsData::trusted(), address, offset as i32)
    }

    pub fn store(&mut self, value: Value, address: Value, offset: usize) {
        self.builder.ins().store(MemFlagsData::trusted(), value, address, offset as i32);
    }

    /// The address of an element whose size is `1 << shift` bytes.
    pub fn element(&mut self, array: Value, index: Value, shift: i64) -> Value {
        let offset = self.builder.ins().ishl_imm_s(index, shift);
        self.builder.ins().iadd(array, offset)
    }

    /// Calls an `extern "C"` function of words.
    pub fn call(&mut self, function: *const (), arguments: &[Value]) -> Value {
        let mut signature = Signature::new(self.builder.func.signature.call_conv);
        (signature.params, signature.returns) =
            (vec![AbiParam::new(I64); arguments.len()], vec![AbiParam::new(I64)]);
        let (signature, address) = (self.builder.import_signature(signature), self.constant(function as i64));
        let call = self.builder.ins().call_indirect(signature, address, arguments);
        self.builder.inst_results(call)[0]
    }
}

fn is_slow(term: &Term) -> bool {
    term.any(&mut |inner| {
        matches!(inner, Term::Fold(_) | Term::Run(..)) || matches!(inner.op(), Some((Op::Call(_), ..)))
    })
}
