//! Subsets, partitions and tuples, produced one at a time.

use crate::compile::builtin::{Builtin, Reducer};
use crate::eval::{Elements, Machine, Oracle, Tally};
use crate::fault::Fallible;
use crate::limits::{COLLECTION_SIZE, INTEGER_SIZE, Stop};
use crate::theory::integers::binomial;
use crate::value::{Items, Kind, Value};
use dashu_int::UBig;
use std::iter::successors;

pub fn lazily<O: Oracle>(machine: &Machine<O>, builtin: Builtin, arguments: &[Value]) -> Fallible<Elements> {
    Ok(match builtin {
        Builtin::Subsets => {
            let (members, sizes) = members_and_sizes(machine, arguments)?;
            Box::new(sizes.into_iter().flat_map(move |size| subsets(members.clone(), size)))
        }
        Builtin::Partitions => {
            let (total, lengths) = total_and_lengths(machine, arguments)?;
            Box::new(lengths.into_iter().flat_map(move |length| partitions(total, length)))
        }
        _ => Box::new(tuples(factors(machine, &arguments[0])?)),
    })
}

/// How many there are, found without listing them.
pub fn count<O: Oracle>(machine: &Machine<O>, builtin: Builtin, arguments: &[Value]) -> Fallible<Value> {
    let mut count = UBig::ZERO;
    match builtin {
        Builtin::Subsets => {
            let (members, sizes) = members_and_sizes(machine, arguments)?;
            for size in sizes {
                count += binomial(&members.len().into(), &size.into(), &machine.budget)?;
            }
        }
        Builtin::Partitions => match total_and_lengths(machine, arguments)? {
            (total, lengths) if lengths == [None] => count = with_parts_up_to(total, total, machine)?,
            // By conjugation, those with k parts match those of n - k with no part above k.
            (total, lengths) => {
                for length in lengths.into_iter().flatten().filter(|length| *length <= total) {
                    count += with_parts_up_to(total - length, length, machine)?;
                }
            }
        },
        _ => {
            count = UBig::ONE;
            for factor in factors(machine, &arguments[0])? {
                count *= factor.len();
                INTEGER_SIZE.admit(dashu_base::BitTest::bit_len(&count))?;
            }
        }
    }
    Ok(count.into())
}

pub fn as_list<O: Oracle>(
    machine: &mut Machine<O>,
    builtin: Builtin,
    arguments: &[Value],
) -> Fallible<Value> {
    // Counting is itself slow for sizes that are plainly too large.
    let plainly_too_many = arguments.len() == 1
        && match builtin {
            Builtin::Subsets => members_and_sizes(machine, arguments)?.0.len() > 64,
            Builtin::Partitions => arguments[0].as_size()? > 100,
            _ => false,
        };
    if plainly_too_many {
        return Err(Stop::Limit(COLLECTION_SIZE).into());
    }
    COLLECTION_SIZE.admit(count(machine, builtin, arguments)?.as_size()?)?;
    let mut list = Tally::new(Reducer::ToList);
    for choice in lazily(machine, builtin, arguments)? {
        machine.budget.check().inspect_err(|_| list.abandon(&machine.budget))?;
        list.take(machine, choice)?;
    }
    list.result(machine)
}

fn with_parts_up_to<O: Oracle>(total: usize, largest: usize, machine: &Machine<O>) -> Fallible<UBig> {
    machine.make_room(total)?;
    let mut ways = vec![UBig::ZERO; total + 1];
    ways[0] = UBig::ONE;
    for part in 1..=largest.min(total) {
        for sum in part..=total {
            machine.budget.check()?;
            ways[sum] = &ways[sum] + &ways[sum - part];
        }
    }
    Ok(ways.swap_remove(total))
}

/// One size or several, ascending, as far as they are at most `most`.
fn sizes<O: Oracle>(machine: &Machine<O>, given: &Value, most: usize) -> Fallible<Vec<usize>> {
    if let Value::Range(range) = given {
        let end = |end: &dashu_int::IBig| Value::from(end.clone()).as_index();
        let last = range.last.as_ref().map_or(Ok(i64::MAX), end)?.min(most as i64);
        return Ok((end(&range.first)?.max(0)..=last).map(|size| size as usize).collect());
    }
    let listed = if given.kind() == Kind::Number {
        Items::new([given.clone()][..].into())
    } else {
        machine.items(given)?
    };
    let sizes =
        Items::ascending(listed[..].into()).iter().map(Value::as_index).collect::<Fallible<Vec<_>>>()?;
    Ok(sizes.into_iter().filter_map(|size| usize::try_from(size).ok()).filter(|size| *size <= most).collect())
}

fn members_and_sizes<O: Oracle>(machine: &Machine<O>, arguments: &[Value]) -> Fallible<(Items, Vec<usize>)> {
    let members = Items::ascending(machine.items(&arguments[0])?[..].into());
    let sizes = arguments
        .get(1)
        .map_or_else(|| Ok((0..=members.len()).collect()), |given| sizes(machine, given, members.len()))?;
    Ok((members, sizes))
}

/// `None` stands for any length.
fn total_and_lengths<O: Oracle>(
    machine: &Machine<O>,
    arguments: &[Value],
) -> Fallible<(usize, Vec<Option<usize>>)> {
    let total = arguments[0].as_index()?;
    if total < 0 {
        return Ok((0, Vec::new()));
    }
    let total =
        usize::try_from(total).ok().filter(|_| total < i64::MAX).ok_or(Stop::Limit(COLLECTION_SIZE))?;
    let Some(given) = arguments.get(1) else { return Ok((total, vec![None])) };
    let lengths = sizes(machine, given, total.min(COLLECTION_SIZE.most as usize + 1))?;
    machine.make_room(lengths.last().copied().unwrap_or(0))?;
    Ok((total, lengths.into_iter().map(Some).collect()))
}

fn factors<O: Oracle>(machine: &Machine<O>, choices: &Value) -> Fallible<Vec<Items>> {
    machine.items(choices)?.iter().map(|choice| machine.items(choice)).collect()
}

/// Steps `state` with `advance`, and shows each state with `show`.
fn walk<S>(
    mut state: Option<S>,
    advance: impl Fn(&mut S) -> Option<()>,
    show: impl Fn(&S) -> Value,
) -> impl Iterator<Item = Value> {
    std::iter::from_fn(move || {
        let current = state.as_mut()?;
        let shown = show(current);
        if advance(current).is_none() {
            state = None;
        }
        Some(shown)
    })
}

fn subsets(members: Items, size: usize) -> impl Iterator<Item = Value> {
    let slack = members.len() - size;
    let advance = move |chosen: &mut Vec<usize>| {
        let moved = (0..size).rfind(|place| chosen[*place] < place + slack)?;
        let from = chosen[moved] + 1;
        chosen[moved..].iter_mut().zip(from..).for_each(|(place, index)| *place = index);
        Some(())
    };
    walk(Some((0..size).collect()), advance, move |chosen| {
        Value::Set(Items::new(chosen.iter().map(|index| members[*index].clone()).collect()))
    })
}

fn tuples(factors: Vec<Items>) -> impl Iterator<Item = Value> {
    let lengths: Vec<usize> = factors.iter().map(|factor| factor.len()).collect();
    let first = (!lengths.contains(&0)).then(|| vec![0; lengths.len()]);
    let advance = move |indices: &mut Vec<usize>| {
        let moved = (0..indices.len()).rfind(|place| indices[*place] + 1 < lengths[*place])?;
        indices[moved] += 1;
        indices[moved + 1..].fill(0);
        Some(())
    };
    walk(first, advance, move |indices| {
        Value::list(factors.iter().zip(indices).map(|(factor, index)| factor[*index].clone()))
    })
}

/// In descending dictionary order.
fn partitions(total: usize, length: Option<usize>) -> impl Iterator<Item = Value> {
    // Appends the greatest parts, none above `most`, that add up to `rest` and leave room for the parts to come.
    let complete = move |parts: &mut Vec<usize>, rest: usize, most: usize| {
        let step = |&(rest, count): &(usize, usize)| {
            (rest > 0).then(|| most.min(rest - length.map_or(0, |length| length - count - 1)))
        };
        let states =
            successors(Some((rest, parts.len())), |state| Some((state.0 - step(state)?, state.1 + 1)));
        parts.extend(states.map_while(|state| step(&state)));
    };
    let first = length.is_none_or(|length| (length == 0) == (total == 0)).then(|| {
        let mut parts = Vec::new();
        complete(&mut parts, total, total);
        parts
    });
    let advance = move |parts: &mut Vec<usize>| {
        let mut rest = 0;
        loop {
            let part = parts.pop()?;
            rest += part;
            if part > 1 && length.is_none_or(|length| (part - 1).saturating_mul(length - parts.len()) >= rest)
            {
                complete(parts, rest, part - 1);
                return Some(());
            }
        }
    };
    walk(first, advance, |parts| Value::list(parts.iter().map(|part| Value::from(*part))))
}
