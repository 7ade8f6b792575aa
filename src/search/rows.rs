//! Answers a sweep for a whole stretch of a row of positions, as far as that needs no search.

use super::measures::{Measure, Measuring, Remoteness, Scores, Verdicts};
use super::store::{Store, foresee, key_of};
use super::theories::Nimbers;
use super::walk::{Search, at_a_glance};
use super::{Planner, Solved, Turn, afresh};
use crate::eval::Machine;
use crate::lower::Cell;
use crate::lower::specialise::{Asked, Question};
use crate::native::{Key, Link};
use crate::theory::verdict::Verdict;
use crate::value::{Class, Ending, Part};

/// The answers for `turn`, which is one part of `class`, and for the cells after it, which have a greater last slot.
/// `top` is the greatest cell that the sweep can ask about. Returns how many answers it has written.
pub fn row<P: Planner>(
    machine: &mut Machine<P>,
    (turn, class): (&Turn, Class),
    question: &Question,
    top: Option<&[i64]>,
    answers: &mut [u32],
) -> Solved<usize> {
    let part = &turn.position.parts[0];
    if let (Some(top), Some(atom)) = (top, part.atom()) {
        foresee(machine.oracle.store(), &atom.ruleset, class, top);
    }
    let last = top.and_then(|top| top.last().copied());
    afresh(machine, |machine| match question.asked {
        _ if !has_layout(machine, part, question)? => Ok(0),
        Asked::Grundy => {
            let first = key_of(machine, part)?;
            fill::<P, _>(machine.oracle.store(), Nimbers::new(None), (first, last), answers, |value| {
                value.try_into().ok()
            })
        }
        Asked::Outcome
            if turn.position.ending == Ending::Normal
                && let Ok(count @ 1..) = row_of_nimbers(machine, turn, last, answers) =>
        {
            Ok(count)
        }
        Asked::Outcome => measured::<P, Verdicts>(machine, (turn, class), last, answers, |verdict| {
            Question::code(['P', 'D', 'N'][verdict as usize])
        }),
        Asked::Result(_) => match measured::<P, Verdicts>(machine, (turn, class), last, answers, |verdict| {
            Some(verdict as u32)
        })? {
            0 => measured::<P, Remoteness>(machine, (turn, class), last, answers, |decided| {
                Some(decided.verdict as u32)
            }),
            count => Ok(count),
        },
        Asked::Remoteness(_) => measured::<P, Remoteness>(machine, (turn, class), last, answers, |decided| {
            (decided.verdict != Verdict::Draw).then_some(decided.length as u32)
        }),
        Asked::Score(_) => measured::<P, Scores>(machine, (turn, class), last, answers, |margin| {
            (margin < Link::MOST_POINTS).then_some((margin + Question::NO_MARGIN) as u32)
        }),
    })
}

/// Whether the store has the cells of the sweep, so that its rows are the same.
fn has_layout<P: Planner>(machine: &mut Machine<P>, part: &Part, question: &Question) -> Solved<bool> {
    let key = key_of(machine, part)?;
    Ok(machine
        .oracle
        .store()
        .space(key)
        .positions()
        .is_some_and(|positions| positions.setting.layout == question.layout))
}

/// The outcomes that follow from Grundy values that are known already.
fn row_of_nimbers<P: Planner>(
    machine: &mut Machine<P>,
    turn: &Turn,
    last: Option<i64>,
    answers: &mut [u32],
) -> Solved<usize> {
    let (first, search) = (key_of(machine, &turn.position.parts[0])?, Nimbers::new(None));
    let store = machine.oracle.store();
    match store.get(Search::<P>::column(&search), first) {
        0 => Ok(0),
        _ => fill::<P, _>(store, search, (first, last), answers, |value| Some((value != 0).into())),
    }
}

fn measured<P: Planner, M: Measure>(
    machine: &mut Machine<P>,
    (turn, class): (&Turn, Class),
    last: Option<i64>,
    answers: &mut [u32],
    answer: impl Fn(M::Value) -> Option<u32>,
) -> Solved<usize> {
    let (search, first) = Measuring::<M>::of(machine, turn, class)?;
    fill::<P, _>(machine.oracle.store(), search, (first, last), answers, answer)
}

fn fill<P: Planner, S: Search<P>>(
    store: &mut Store,
    mut search: S,
    (first, last): (Key, Option<i64>),
    answers: &mut [u32],
    answer: impl Fn(S::Value) -> Option<u32>,
) -> Solved<usize> {
    let Some(setting) = store.space(first).positions().map(|positions| positions.setting.clone()) else {
        return Ok(0);
    };
    let (mut cell, mut links, mut count) = (Cell::new(), Vec::new(), 0);
    setting.keying.iter().for_each(|keying| keying.cell(first.code, &mut cell));
    let mut at = Some(first);
    while let Some(key) = at.filter(|_| count < answers.len()) {
        let Some(found) = at_a_glance::<P, S>(store, &mut search, key, &mut links)?.and_then(&answer) else {
            break;
        };
        (answers[count], count) = (found, count + 1);
        at = setting.next_in_row(&mut cell, last).map(|code| Key { code, ..key });
    }
    if count > 0 {
        store.note(first, S::ALGORITHM);
        store.budget.advance(count as u64);
    }
    Ok(count)
}
