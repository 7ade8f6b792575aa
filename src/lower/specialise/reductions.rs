//! Sums, counts and searches over a collection, and collections that are built from another.

use super::sequences::fold;
use super::ways::Way;
use super::{Consumer, Made, Specialiser, Sym, Unrolling, ZERO, unsupported};
use crate::compile::builtin::Reducer;
use crate::compile::ir::{Arithmetic, Expr, Node};
use crate::eval::Oracle;
use crate::lower::{Collection, Form, Function, Interval, Line, Op, Routine, Step, Term, Total};
use crate::value::Value;

/// With more cases than this, a reduction is a fold, and not one nested term.
const MOST_NESTED: usize = 100;

impl<O: Oracle> Specialiser<'_, O> {
    pub(super) fn reduce(&mut self, reducer: Reducer, source: &Expr) -> Made<Sym> {
        use Reducer::*;
        let consumer =
            if matches!(reducer, All | AnyOf | First) { Consumer::Search } else { Consumer::Whole };
        let outer = (self.unrolling, self.unrollable.len());
        if self.unrolling != Unrolling::None {
            let wants_elements = matches!(reducer, ToList | Join | Min | Max | NimSum | Gcd);
            self.unrolling = if wants_elements { Unrolling::All } else { Unrolling::WhereItPays };
        }
        let reduced = self.consumed_by(consumer, |this| {
            if reducer == Len && !matches!(source.node, Node::Each(_)) {
                let collection = this.sym(source)?;
                return if let Sym::Boxed(_) = collection {
                    unsupported()
                } else {
                    this.length(&collection).map(Sym::integer)
                };
            }
            let ways = this.ways(source, this.unrolling == Unrolling::All)?;
            this.unrollable.truncate(outer.1);
            this.reduce_ways(reducer, ways)
        });
        self.unrolling = outer.0;
        self.unrollable.truncate(outer.1);
        reduced
    }

    fn reduce_ways(&mut self, reducer: Reducer, ways: Vec<Way>) -> Made<Sym> {
        use Reducer::*;
        let is_plain = |way: &Way| way.1.is_some() && way.0.iter().all(|step| matches!(step, Step::Check(_)));
        let is_number = |way: &Way| matches!(way.1, None | Some(Sym::Integer(_) | Sym::Known(Value::Int(_))));
        let is_summed = reducer == Sum && !ways.iter().all(is_number);
        if (is_summed || !matches!(reducer, Len | Sum | Count | All | AnyOf | First | Mex))
            && ways.iter().all(is_plain)
        {
            ways.iter().flat_map(|way| &way.0).flat_map(Step::terms).for_each(|check| self.check(check));
            return self.reduce_elements(reducer, ways.into_iter().filter_map(|way| way.1).collect());
        }
        let (kind, term): (_, fn(&mut Self, &Sym) -> Made<Term>) = match reducer {
            Len => (Total::Sum, |_, _| Ok(Term::Const(1))),
            Sum => (Total::Sum, Self::whole),
            Count => (Total::Sum, Self::as_truth),
            AnyOf => (Total::Search, Self::as_truth),
            All => (Total::Search, |this, truth| Ok(this.as_truth(truth)?.not())),
            Min => (Total::By(Op::Min, i64::MAX), Self::whole),
            Max => (Total::By(Op::Max, i64::MIN), Self::whole),
            NimSum => (Total::By(Op::Xor, 0), Self::whole),
            Gcd => (Total::By(Op::Call(Function::Gcd), 0), Self::whole),
            First => return self.stock().map(drop).and_then(|()| self.first(ways)),
            ToSet => return self.set_of(ways),
            Lcm => return unsupported(),
            ToList | Join | Mex => return self.collect(reducer, ways),
        };
        let lines = self.terms_of(ways, &mut |this, element| term(this, element))?;
        let result = total(self, lines, kind.clone())?;
        Ok(match (reducer, kind) {
            (All, _) => Sym::truth(result.not()),
            (AnyOf, _) => Sym::truth(result),
            // With no element the start is left, and the evaluator has an error to report.
            (Min | Max, Total::By(_, start)) => {
                self.require(result.equals(&Term::Const(start)).not());
                Sym::integer(result)
            }
            _ => Sym::integer(result),
        })
    }

    fn collect(&mut self, reducer: Reducer, ways: Vec<Way>) -> Made<Sym> {
        let element = self.element_form(&ways)?;
        match (reducer, &element) {
            (Reducer::ToList, _) => self.collected(ways, Collection::List, &element).map(Sym::from),
            (Reducer::Join, Form::Text(1, _)) => {
                self.collected(ways, Collection::Text, &element).map(Sym::from)
            }
            (Reducer::Mex, Form::Integer) => {
                let list = self.collected(ways, Collection::List, &element)?;
                self.run(Routine::Mex, list.words()).map(Sym::integer)
            }
            _ => unsupported(),
        }
    }

    fn reduce_elements(&mut self, reducer: Reducer, elements: Vec<Sym>) -> Made<Sym> {
        let mut chained = |operator: Arithmetic, start: Sym, rest: &[Sym]| {
            rest.iter().try_fold(start, |so_far, more| self.operate(&so_far, operator, more))
        };
        let op = match (reducer, &elements[..]) {
            (Reducer::ToList, _) => return Ok(Sym::list(elements)),
            (Reducer::ToSet, _) => return Ok(Sym::set(elements)),
            (Reducer::Join, [first, rest @ ..]) if first.is_text() || first.is_list() => {
                return chained(Arithmetic::Join, first.clone(), rest);
            }
            (Reducer::Sum, [first, rest @ ..]) if first.is_list() => {
                return chained(Arithmetic::Add, first.clone(), rest);
            }
            // Values would cancel, where a sum in misère play refuses them.
            (Reducer::Sum, _)
                if !elements.iter().any(|element| matches!(element, Sym::Known(Value::Game(_)))) =>
            {
                return chained(Arithmetic::Add, Sym::Known(Value::Int(0)), &elements);
            }
            (Reducer::Min, _) => Op::Min,
            (Reducer::Max, _) => Op::Max,
            (Reducer::NimSum, _) => Op::Xor,
            (Reducer::Gcd, _) => Op::Call(Function::Gcd),
            _ => return unsupported(),
        };
        let mut terms =
            elements.iter().map(|element| self.whole(element)).collect::<Made<Vec<_>>>()?.into_iter();
        let first = if matches!(op, Op::Min | Op::Max) { terms.next() } else { Some(ZERO) };
        let first = first.filter(|_| terms.len() <= super::MOST_DEPTH).map_or_else(unsupported, Ok)?;
        Ok(Sym::integer(terms.fold(first, |so_far, term| self.apply(&so_far, op.clone(), &term))))
    }
}

/// What the lines amount to. Where it can, this is arithmetic that shows its shape.
pub(super) fn total<O: Oracle>(
    specialiser: &mut Specialiser<O>,
    lines: Vec<Line<Term>>,
    kind: Total,
) -> Made<Term> {
    let steps = || lines.iter().flat_map(|line| &line.0);
    let is_risky = matches!(kind, Total::By(..)) || steps().any(|step| matches!(step, Step::Check(_)));
    let is_arithmetic =
        steps().flat_map(Step::terms).chain(lines.iter().flat_map(|line| &line.1)).all(Term::is_arithmetic);
    let is_nested = is_arithmetic && lines.len() <= MOST_NESTED && !steps().any(Step::is_loop);
    let pieces = || lines.iter().map(|(steps, body)| piece(steps, body.clone().unwrap_or(ZERO)));
    let total = match kind {
        Total::Search if is_nested => pieces().rfold(ZERO, |rest, piece| piece.or(&rest)),
        Total::Sum if is_nested => {
            pieces().filter(|_| is_risky).for_each(|piece| specialiser.check(&piece));
            return Ok(pieces().fold(ZERO, |sum, piece| sum.plus(&piece)));
        }
        _ => fold(&lines, kind.clone()),
    };
    if !is_arithmetic {
        return specialiser
            .keep(total, if kind == Total::Search { Interval::new(0, 1) } else { Interval::ALL });
    }
    if is_risky {
        specialiser.check(&total);
    }
    Ok(total)
}

/// What one way without loops adds.
fn piece(steps: &[Step], body: Term) -> Term {
    steps.iter().rfold(body, |inner, step| match step {
        Step::Guard(condition) => Term::choose(condition.clone(), inner, ZERO),
        _ => step.terms().fold(inner, |inner, check| check.apply(Op::Then, &inner)),
    })
}
