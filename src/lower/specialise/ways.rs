//! The ways through a collection: a real loop, or one way for each element.

use super::clauses::only;
use super::{Consumer, Made, Specialiser, Sym, Unrolling, ZERO, unsupported};
use crate::compile::builtin::{Builtin, Reducer};
use crate::compile::ir::{Arithmetic, Expr, Node};
use crate::eval::Oracle;
use crate::lower::{Collection, Form, Interval, Line, Op, Routine, Step, Term};
use crate::theory::octal::Code;
use crate::value::{Kind, Value};

/// A known range or set of integers is unrolled only up to this size, unless the loop is slow without.
const SHORT: usize = 12;

/// One way to go through a collection: some steps, and the element in each of their cases.
pub type Way = Line<Sym>;

impl<O: Oracle> Specialiser<'_, O> {
    /// Unless it `unrolls`, a loop that could have been unrolled is added to `self.unrollable`.
    pub(super) fn ways(&mut self, source: &Expr, unrolls: bool) -> Made<Vec<Way>> {
        if !self.is_known(source)
            && let Some(ways) = self.attempt(|this| this.ways_unstored(source, unrolls))?
        {
            return Ok(ways);
        }
        let collection = self.sym(source)?;
        self.ways_through(&collection, unrolls)
    }

    /// The ways through a collection that need not be built first.
    fn ways_unstored(&mut self, source: &Expr, unrolls: bool) -> Made<Vec<Way>> {
        let inside = |this: &mut Self, inner: &Expr| this.ways(inner, unrolls);
        let consumer = self.consumer;
        match &source.node {
            Node::Each(cases) => self.lines(&cases.clauses, &mut |this| this.sym(&cases.body).map(only)),
            Node::Builtin(builtin @ (Builtin::Tuples | Builtin::Partitions), arguments) => {
                match (builtin, &self.syms(arguments)?[..]) {
                    (Builtin::Tuples, [choices]) => self.tuples(&choices.elements()?),
                    (_, [total, Sym::Known(Value::Int(length @ 0..=8))]) => {
                        Ok(vec![self.partitions(total, *length)?])
                    }
                    _ => unsupported(),
                }
            }
            // The evaluator builds all of the rest before it takes the first element, and may meet an error there.
            _ if consumer == Consumer::Search => unsupported(),
            Node::Builtin(builtin, arguments) => match (builtin, &self.syms(arguments)?[..]) {
                (Builtin::OctalMoves, [Sym::Known(code), heap]) => self.octal_moves(code, heap),
                (Builtin::Edges, [graph]) => self.edges_between_vertices(graph),
                (Builtin::Divisors, [number]) if consumer == Consumer::Moves => {
                    let number = self.as_index(number)?;
                    let divisors =
                        self.counted(Routine::Divisors(false), [number], Collection::List, Form::Integer)?;
                    self.ways_through(&divisors, unrolls)
                }
                _ => unsupported(),
            },
            Node::Call(function, arguments) => {
                let arguments = self.syms(arguments)?;
                self.inlined(*function, arguments, inside)
            }
            Node::GameConstant { function, .. } => self.inlined(*function, Vec::new(), inside),
            Node::Let(cases) => self.with_wheres(cases, inside),
            Node::Reduce(Reducer::ToList, inner) => inside(self, inner),
            Node::Reduce(Reducer::ToSet, inner) if consumer == Consumer::Moves => inside(self, inner),
            Node::Arithmetic(Arithmetic::Join, a, b) if self.is_a_list(a) && self.is_a_list(b) => {
                Ok([inside(self, a)?, inside(self, b)?].concat())
            }
            _ => unsupported(),
        }
    }

    fn is_a_list(&self, expr: &Expr) -> bool {
        match &expr.node {
            Node::Call(function, _) | Node::GameConstant { function, .. } => {
                self.machine.program.functions[*function].body.known.kind == Kind::List
            }
            _ => expr.known.kind == Kind::List,
        }
    }

    pub(super) fn ways_through(&mut self, collection: &Sym, unrolls: bool) -> Made<Vec<Way>> {
        let one_each = |elements: Vec<Sym>| Ok(elements.into_iter().flat_map(only).collect());
        let may_unroll = self.unrolling != Unrolling::None;
        match (collection, collection.elements()) {
            (Sym::Bits(universe, words), _) => self.members(universe, words, unrolls),
            (Sym::Among(items), _) if self.consumer == Consumer::Moves => one_each(items.to_vec()),
            (_, Ok(elements))
                if elements.len() <= 1 || may_unroll && (unrolls || elements.len() <= SHORT) =>
            {
                one_each(elements)
            }
            (_, Ok(elements))
                if may_unroll && !elements.iter().all(|one| matches!(one, Sym::Known(Value::Int(_)))) =>
            {
                one_each(elements)
            }
            (_, elements) => {
                let way = self.one_loop(collection)?;
                if let (true, Some(Step::Loop { var, .. })) = (may_unroll && elements.is_ok(), way.0.first())
                {
                    self.unrollable.push(*var);
                }
                Ok(vec![way])
            }
        }
    }

    /// One real loop, as a `while` needs.
    pub(super) fn one_loop(&mut self, collection: &Sym) -> Made<Way> {
        let (var, may_be_endless) = (self.new_var(Interval::ALL), self.consumer == Consumer::Search);
        let word = |value: &Value| if let Value::Int(word) = value { Some(*word) } else { None };
        let (first, last, element) = match collection {
            Sym::Range(..) | Sym::Known(Value::Range(_)) => match self.ends(collection)? {
                (_, None) if !may_be_endless => return unsupported(),
                (first, last) => (first, last, Sym::Integer(Term::Var(var))),
            },
            Sym::Known(Value::List(items) | Value::Set(items))
                if let Some(table) = items.iter().map(word).collect() =>
            {
                let element = Sym::Integer(Term::Var(var).unary(Op::Element(table)));
                (ZERO, Some(Term::Const(items.len() as i64 - 1)), element)
            }
            _ => {
                let sequence = self.stored_elements(collection)?;
                (ZERO, Some(sequence.length.offset(-1)), sequence.at(&Term::Var(var)))
            }
        };
        let step = Step::Loop { var, first, last };
        step.bound(&mut self.ranges);
        Ok((vec![step], Some(element)))
    }

    /// The first and last integers of a range.
    pub(super) fn ends(&mut self, range: &Sym) -> Made<(Term, Option<Term>)> {
        match range {
            Sym::Range(first, last) => Ok((first.clone(), last.clone())),
            Sym::Known(Value::Range(range)) => {
                let mut end = |end: &dashu_int::IBig| self.whole(&Sym::Known(end.clone().into()));
                Ok((end(&range.first)?, range.last.as_ref().map(&mut end).transpose()?))
            }
            _ => unsupported(),
        }
    }

    fn tuples(&mut self, choices: &[Sym]) -> Made<Vec<Way>> {
        let mut tuples = vec![(Vec::new(), Vec::new())];
        let unrollable = self.unrollable.len();
        for choice in choices {
            let mut longer = Vec::new();
            // Each tuple so far gets loops of its own, so that only truly shared loops look alike.
            for (steps, items) in &tuples {
                for (more, item) in
                    self.consumed_by(Consumer::Whole, |this| this.ways_through(choice, false))?
                {
                    self.spend(1)?;
                    longer.push(([&steps[..], &more].concat(), [&items[..], item.as_slice()].concat()));
                }
            }
            tuples = longer;
        }
        self.unrollable.truncate(unrollable);
        Ok(tuples.into_iter().map(|(steps, items)| (steps, Some(Sym::list(items)))).collect())
    }

    /// In the evaluator's order: each part descends from the most that it can be.
    fn partitions(&mut self, total: &Sym, length: i64) -> Made<Way> {
        let mut rest = self.whole(total)?;
        let (mut steps, mut parts, mut previous) = (Vec::new(), Vec::new(), None::<Term>);
        match length {
            0 => return Ok((vec![Step::Guard(rest.not())], Some(Sym::list(Vec::new())))),
            1 => steps.push(Step::Guard(rest.offset(-1).at_least_zero())),
            _ => {}
        }
        for later in (1..length).rev() {
            // The variable is what the part leaves for the later ones.
            let (var, least) = (self.new_var(Interval::ALL), Term::Const(later));
            let first =
                previous.map_or(least.clone(), |previous| least.apply(Op::Max, &rest.minus(&previous)));
            let last = rest.scaled(later).apply(Op::FloorDivide, &Term::Const(later + 1));
            steps.push(Step::Loop { var, first, last: Some(last) });
            let part = rest.minus(&Term::Var(var));
            parts.push(Sym::integer(part.clone()));
            (previous, rest) = (Some(part), Term::Var(var));
        }
        Ok((steps, Some(Sym::list(parts.into_iter().chain([Sym::integer(rest)]).collect()))))
    }

    /// One way for each digit and each number of heaps that it allows. A repeating digit is a loop.
    fn octal_moves(&mut self, code: &Value, heap: &Sym) -> Made<Vec<Way>> {
        let heap = self.whole(heap)?;
        let Some(code) = Code::parse(&code.as_string()?).ok().filter(|_| heap.range(&self.ranges).low >= 0)
        else {
            return unsupported();
        };
        let (leading, period) = code.lengths();
        // The loops for repeating digits do not keep the order.
        if period > 0 && self.consumer != Consumer::Moves {
            return unsupported();
        }
        self.spend(leading + period)?;
        let mut ways = Vec::new();
        for (digit, heaps) in (0..leading + period).flat_map(|digit| (0..4).map(move |heaps| (digit, heaps)))
        {
            if code.digit(digit as u64) >> heaps & 1 == 0 {
                continue;
            }
            let first = Term::Const(digit as i64);
            let (step, take) = if digit < leading {
                (Step::Guard(heap.at_least(&first)), first)
            } else {
                let var = self.new_var(Interval::ALL);
                let rounds = heap.minus(&first).apply(Op::FloorDivide, &Term::Const(period as i64));
                let step = Step::Loop { var, first: Term::Const(0), last: Some(rounds) };
                (step, first.plus(&Term::Var(var).scaled(period as i64)))
            };
            ways.push((vec![step], Some(Sym::list(vec![Sym::integer(take), Sym::Known(Value::Int(heaps))]))));
        }
        Ok(ways)
    }
}
