//! Sets: as rows of bits where it is known what could be a member, and otherwise as ascending sequences.

use super::clauses::guards;
use super::sequences::fold;
use super::ways::Way;
use super::{Consumer, Made, Specialiser, Sym, Unrolling, ZERO, unsupported};
use crate::eval::Oracle;
use crate::lower::universe::MOST_BITS;
use crate::lower::{Collection, Form, Interval, Op, Routine, Step, Term, Total, Universe, WORD_BITS};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetOp {
    Union,
    Difference,
    Intersection,
}

/// Whether the bit at a known index is set.
pub fn has_bit(words: &[Term], index: usize) -> Term {
    words[index / WORD_BITS].apply(Op::BitAnd, &Term::Const(1 << (index % WORD_BITS))).not().not()
}

pub fn without(word: &Term, taken: &Term) -> Term {
    word.apply(Op::BitAnd, &Term::Const((1 << WORD_BITS) - 1).minus(taken))
}

/// The row of bits that `row_at` gives for `index`, which is below `count`.
pub fn looked_up<R: AsRef<[i64]>>(
    index: &Term,
    count: usize,
    words: usize,
    row_at: impl Fn(usize) -> R,
) -> Vec<Term> {
    if let Term::Const(index) = index {
        let row = usize::try_from(*index).ok().filter(|index| *index < count).map(row_at);
        return row
            .map_or(vec![Term::Fail; words], |row| row.as_ref().iter().copied().map(Term::Const).collect());
    }
    let rows: Vec<R> = (0..count).map(row_at).collect();
    (0..words)
        .map(|word| index.unary(Op::Element(rows.iter().map(|row| row.as_ref()[word]).collect())))
        .collect()
}

impl<O: Oracle> Specialiser<'_, O> {
    /// The ways through the members, ascending.
    pub(super) fn members(&mut self, universe: &Universe, words: &[Term], unrolls: bool) -> Made<Vec<Way>> {
        let words = words.iter().map(|word| self.shared(word.clone())).collect::<Made<Vec<_>>>()?;
        let may_unroll = self.unrolling != Unrolling::None;
        if may_unroll && (unrolls || matches!(universe, Universe::Listed(_))) {
            self.spend(universe.len())?;
            let tests = (0..universe.len()).map(|index| (has_bit(&words, index), universe.member(index)));
            let possible = tests.filter(|test| test.0 != ZERO);
            return Ok(possible
                .map(|(test, member)| (guards(&test).collect(), Some(Sym::Known(member))))
                .collect());
        }
        let mut ways = Vec::new();
        for (place, word) in words.iter().enumerate().filter(|word| *word.1 != ZERO) {
            let var = self.new_var(Interval::ALL);
            // The mask tells the bounds of the variable.
            let step = Step::Bits { var, word: word.apply(Op::BitAnd, &Term::Const(universe.full(place))) };
            step.bound(&mut self.ranges);
            let index = Term::Var(var).offset((place * WORD_BITS) as i64);
            let member = match universe {
                Universe::Below(_) => Sym::Integer(index),
                Universe::Listed(all) => {
                    self.stored(&Sym::Known(Value::list(all.iter().cloned())))?.at(&index)
                }
            };
            self.unrollable.extend(may_unroll.then_some(var));
            ways.push((vec![step], Some(member)));
        }
        Ok(ways)
    }

    /// Whether each member of `set` is sure to be in `universe`.
    pub(super) fn is_within(&self, set: &Sym, universe: &Universe) -> bool {
        self.universe_of(set).is_some_and(|own| match (&own, universe) {
            (Universe::Below(own), Universe::Below(bound)) => own <= bound,
            _ => own == *universe || (0..own.len()).all(|index| universe.index(&own.member(index)).is_some()),
        })
    }

    /// What could be a member of `set`, if that is known and little.
    pub(super) fn universe_of(&self, set: &Sym) -> Option<Universe> {
        match set {
            Sym::Bits(universe, _) => Some(universe.clone()),
            Sym::Known(Value::Set(items)) => {
                (items.len() <= MOST_BITS).then(|| Universe::Listed(items[..].into()))
            }
            Sym::Among(items) => self.universe_around(items.iter()),
            _ => None,
        }
    }

    fn universe_around<'s>(&self, members: impl Iterator<Item = &'s Sym>) -> Option<Universe> {
        let (mut bound, mut known) = (0, Vec::new());
        for member in members {
            match member {
                Sym::Known(value) if !matches!(value, Value::Range(_)) => known.push(value.clone()),
                Sym::Integer(term) if let Interval { low: 0.., high } = term.range(&self.ranges) => {
                    bound =
                        usize::try_from(high).ok().filter(|high| *high < MOST_BITS)?.max(bound.max(1) - 1) + 1
                }
                _ => return None,
            }
        }
        known.sort();
        known.dedup();
        let listed = Universe::Listed(known.into());
        if bound == 0 {
            Some(listed).filter(|listed| listed.len() <= MOST_BITS)
        } else {
            Universe::Below(bound).union(&listed)
        }
    }

    /// The index of `element` in `universe`, or else a number that is no index.
    fn index_in(&mut self, element: &Sym, universe: &Universe) -> Made<Term> {
        // The evaluator refuses to look for a value among those of another kind.
        let Some(form) = universe.element() else { return Ok(Term::Const(-1)) };
        let element =
            if form == Form::Integer { Sym::integer(self.as_index(element)?) } else { element.clone() };
        let both = form.join(&element.form()?);
        match (&element, universe) {
            _ if both.any(&|form| *form == Form::Boxed) => unsupported(),
            (Sym::Known(value), _) => Ok(Term::Const(universe.index(value).map_or(-1, |index| index as i64))),
            (Sym::Integer(number), Universe::Below(_)) => self.shared(number.clone()),
            (_, Universe::Listed(all)) if both.is_flat() => {
                self.unroll_for(element.all_terms())?;
                let all = self.sequence_of(&Sym::Known(Value::list(all.iter().cloned())), &both)?;
                let arguments = [all.words().into(), self.slots(&element, &both)?].concat();
                self.keep(
                    Term::Run(Routine::Find, arguments.into()),
                    Interval::new(-1, universe.len() as i64 - 1),
                )
            }
            _ => unsupported(),
        }
    }

    /// The row that `row_at` gives for `element`. One outside the universe fails, unless it `may_be_absent`.
    pub(super) fn row_for<R: AsRef<[i64]> + Default + FromIterator<i64>>(
        &mut self,
        element: &Sym,
        (universe, may_be_absent): (&Universe, bool),
        words: usize,
        row_at: impl Fn(usize) -> R,
    ) -> Made<Vec<Term>> {
        let (index, count) = (self.index_in(element, universe)?, universe.len());
        if index.range(&self.ranges).within(Interval::new(0, count as i64 - 1)) {
            return Ok(looked_up(&index, count, words, row_at));
        }
        if !may_be_absent {
            index.constant().map_or(Ok(()), |_| unsupported())?;
            self.require_inside(&index, &Term::Const(count as i64));
        }
        let place =
            index.apply(Op::Max, &Term::Const(-1)).apply(Op::Min, &Term::Const(count as i64)).offset(1);
        let padded = |place: usize| {
            if (1..=count).contains(&place) { row_at(place - 1) } else { (0..words).map(|_| 0).collect() }
        };
        Ok(looked_up(&place, count + 2, words, padded))
    }

    /// The union of the rows that `row` makes of the elements of `ways`.
    pub(super) fn union_of(
        &mut self,
        ways: Vec<Way>,
        words: usize,
        row: &mut dyn FnMut(&mut Self, &Sym) -> Made<Vec<Term>>,
    ) -> Made<Vec<Term>> {
        if ways.iter().all(|way| way.0.is_empty()) {
            let mut union = vec![ZERO; words];
            for element in ways.iter().flat_map(|way| &way.1) {
                union
                    .iter_mut()
                    .zip(row(self, element)?)
                    .for_each(|(all, more)| *all = all.apply(Op::BitOr, &more));
            }
            return Ok(union);
        }
        let word = |word: usize| {
            self.spend(ways.len())?;
            let mut lines =
                self.terms_of(ways.clone(), &mut |this, element| Ok(row(this, element)?.swap_remove(word)))?;
            // The first word's fold meets every error.
            lines.retain(|line| word == 0 || line.1 != Some(ZERO));
            self.keep(fold(&lines, Total::By(Op::BitOr, 0)), Interval::new(0, (1i64 << WORD_BITS) - 1))
        };
        (0..words).map(word).collect()
    }

    /// The ways through a set, for a use that minds neither their order nor repeats.
    pub(super) fn loosely(&mut self, set: &Sym) -> Made<Vec<Way>> {
        let unrollable = self.unrollable.len();
        let ways = self.consumed_by(Consumer::Moves, |this| this.ways_through(set, set.known().is_some()));
        self.unrollable.truncate(unrollable);
        ways
    }

    /// `set` as a row of bits. A member outside the universe fails, unless it `may_be_absent`.
    pub(super) fn row(&mut self, set: &Sym, universe: &Universe, may_be_absent: bool) -> Made<Vec<Term>> {
        match (set, universe) {
            (Sym::Bits(own, words), _) if own == universe => Ok(words.to_vec()),
            (Sym::Bits(..), _) if !may_be_absent && !self.is_within(set, universe) => unsupported(),
            (Sym::Bits(Universe::Below(own), words), Universe::Below(bound)) => {
                let cut = |place: usize| match words.get(place) {
                    Some(word) if own > bound => word.apply(Op::BitAnd, &Term::Const(universe.full(place))),
                    word => word.cloned().unwrap_or(ZERO),
                };
                Ok((0..universe.words()).map(cut).collect())
            }
            _ => {
                let ways = self.loosely(set)?;
                self.row_of_ways(ways, universe, may_be_absent)
            }
        }
    }

    fn row_of_ways(&mut self, ways: Vec<Way>, universe: &Universe, may_be_absent: bool) -> Made<Vec<Term>> {
        if universe.len() == 0 && !may_be_absent && !ways.is_empty() {
            return unsupported();
        }
        self.union_of(ways, universe.words(), &mut |this, element| {
            this.row_for(element, (universe, may_be_absent), universe.words(), |index| universe.bits([index]))
        })
    }

    /// The set of the elements of `ways`.
    pub(super) fn set_of(&mut self, ways: Vec<Way>) -> Made<Sym> {
        ways.iter().flat_map(|way| &way.0).for_each(|step| step.bound(&mut self.ranges));
        match self.universe_around(ways.iter().flat_map(|way| &way.1)).filter(|own| own.len() > 0) {
            Some(own) => {
                let universe = self.likely_universe(own)?;
                let words = self.row_of_ways(ways, &universe, false)?;
                Ok(Sym::Bits(universe, words.into()))
            }
            None => {
                let element = self.element_form(&ways)?;
                let list = self.collected(ways, Collection::List, &element)?;
                self.as_a_set(&list).map(Sym::from)
            }
        }
    }

    /// A set is most likely to meet a field's, and with one universe that costs least.
    fn likely_universe(&mut self, own: Universe) -> Made<Universe> {
        let (set, universes) = (Sym::Bits(own.clone(), [].into()), self.stock()?.universes.clone());
        let usual = universes.into_iter().find(|universe| self.is_within(&set, universe));
        Ok(usual.or_else(|| own.union(&Universe::Below(0))).unwrap_or(own))
    }

    pub(super) fn combine(&mut self, a: &Sym, op: SetOp, b: &Sym) -> Made<Sym> {
        self.stock()?;
        let listed =
            |set: &Sym| if let Sym::Among(items) = set { Some(items.to_vec()) } else { set.elements().ok() };
        let universe = match (op, self.universe_of(a), self.universe_of(b), a, b) {
            (SetOp::Union, ..) if let (Some(a), Some(b)) = (listed(a), listed(b)) => {
                return Ok(Sym::set([a, b].concat()));
            }
            (SetOp::Union, Some(one), Some(other), ..) => one.union(&other),
            // Its new members are not known to be small, but most often they are.
            (SetOp::Union, _, _, Sym::Bits(Universe::Below(bound), _), other)
            | (SetOp::Union, _, _, other, Sym::Bits(Universe::Below(bound), _))
                if other.form()?.as_collection() == Some((Collection::Set, Some(Form::Integer))) =>
            {
                Some(Universe::Below(bound.max(&1).next_multiple_of(WORD_BITS)))
            }
            (SetOp::Intersection, None, Some(other), ..) => Some(other),
            (SetOp::Difference | SetOp::Intersection, Some(own), ..) if matches!(a, Sym::Bits(..)) => {
                Some(own)
            }
            (SetOp::Difference | SetOp::Intersection, Some(own), ..) => Some(self.likely_universe(own)?),
            _ => None,
        };
        let Some(universe) = universe else { return self.combine_sequences(a, op, b) };
        let (a, b) =
            (self.row(a, &universe, op != SetOp::Union)?, self.row(b, &universe, op != SetOp::Union)?);
        let words = a.iter().zip(&b).map(|(a, b)| match op {
            SetOp::Union => a.apply(Op::BitOr, b),
            SetOp::Difference => without(a, b),
            SetOp::Intersection => a.apply(Op::BitAnd, b),
        });
        Ok(Sym::Bits(universe, words.collect()))
    }

    fn combine_sequences(&mut self, a: &Sym, op: SetOp, b: &Sym) -> Made<Sym> {
        let both = self.stored_alike(a, b)?;
        if op == SetOp::Union {
            let joined = self.joined(&both)?;
            let joined = self.stored(&joined)?;
            return self.as_a_set(&joined).map(Sym::from);
        }
        let [a, b] = both;
        let routine = Routine::Among(a.element.slots(), op == SetOp::Intersection);
        self.counted(routine, [a.words(), b.words()].concat(), Collection::Set, a.element)
    }

    pub(super) fn has_member(&mut self, universe: &Universe, words: &[Term], element: &Sym) -> Made<Term> {
        let own = self.row_for(element, (universe, true), words.len(), |index| universe.bits([index]))?;
        let common = words.iter().zip(&own).map(|(word, own)| word.apply(Op::BitAnd, own));
        Ok(common.fold(ZERO, |all, word| all.apply(Op::BitOr, &word)).not().not())
    }
}
