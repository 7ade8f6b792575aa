//! What lowered code calls for work on the arena. The interpreter and native code share these.
//!
//! A sequence is passed as its start and its number of words. A routine that makes one returns its start. Where the
//! caller cannot know how many elements it has, that number lies just before them.

use super::graph::has;
use super::{Arena, Cell, Escape, Evaluator, Form, Surroundings};
use crate::limits::Budget;
use crate::theory::integers::{each_prime_factor, factors_u64};
use crate::theory::nimber::mex;
use crate::value::Value;
use std::cell::RefCell;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Routine {
    /// Stores its arguments.
    Store,
    /// Adds its arguments to the sequence that is being collected, and returns 1.
    Push,
    /// Stores the last words that were pushed, given their number.
    Seal,
    /// Any number of sequences, one after another.
    Join,
    Equal,
    Mex,
    /// These have the number of words in an element.
    Reverse(usize),
    Sort(usize),
    ToSet(usize),
    /// The elements of one set that are in another (or with false, that are not).
    Among(usize, bool),
    /// The index in a set of the element whose words follow, or -1.
    Find,
    /// Ascending, or with false in any order.
    Divisors(bool),
    Factors,
    /// The elements of a boxed collection, each in a box.
    Elements,
    Digits,
    /// These have the number of a form in the pool. `Reachable` takes a vertex before the subgraph.
    Components(usize),
    Reachable(usize),
    Box(usize),
    Unbox(usize),
    /// This has the number of an escape in the pool.
    Escape(usize),
}

/// What the code of one ruleset refers to by number.
#[derive(Default)]
pub struct Pool {
    pub constants: Arena,
    pub forms: Vec<Form>,
    pub escapes: Vec<Escape>,
}

/// All that lowered code works with while it lists the moves of one position.
pub struct Runtime<'a> {
    pub arena: &'a mut Arena,
    pub pool: &'a Pool,
    pub evaluator: Option<&'a mut dyn Evaluator>,
    /// The evaluator has failed.
    pub has_erred: bool,
}

impl Runtime<'_> {
    /// For rules of arithmetic alone.
    pub fn without_arena<T>(work: impl FnOnce(&mut Runtime) -> T) -> T {
        work(&mut Runtime {
            arena: &mut Arena::default(),
            pool: &Pool::default(),
            evaluator: None,
            has_erred: false,
        })
    }

    #[inline]
    pub fn run(&mut self, routine: Routine, arguments: &[i64]) -> Option<i64> {
        let arena = &mut *self.arena;
        match (routine, arguments) {
            (Routine::Store, _) => arena.store(arguments),
            (Routine::Push, _) => {
                arena.has_room(arguments.len()).map(|()| arena.pile.extend(arguments)).map(|()| 1)
            }
            (Routine::Seal, &[count]) => {
                let (start, from) = (arena.words.len(), arena.pile.len().checked_sub(count as usize)?);
                arena.words.extend(arena.pile.drain(from..));
                Some(start as i64)
            }
            (Routine::Join, _) => {
                let start = arena.words.len();
                for &[from, count] in arguments.as_chunks().0 {
                    arena.has_room(arena.slice(from, count)?.len())?;
                    arena.words.extend_from_within(from as usize..(from + count) as usize);
                }
                Some(start as i64)
            }
            (Routine::Equal, &[a, in_a, b, in_b]) => {
                Some((arena.slice(a, in_a)? == arena.slice(b, in_b)?).into())
            }
            (Routine::Divisors(false), &[n]) => match arena.divisors {
                Some((last, start)) if last == n => Some(start),
                _ => divisors(n, false, arena).inspect(|start| arena.divisors = Some((n, *start))),
            },
            _ => self.run_rarer(routine, arguments),
        }
    }

    #[inline(never)]
    fn run_rarer(&mut self, routine: Routine, arguments: &[i64]) -> Option<i64> {
        let arena = &mut *self.arena;
        let whole =
            |form: usize| if let Form::Subgraph(whole) = &self.pool.forms[form] { Some(whole) } else { None };
        match (routine, arguments) {
            (Routine::Mex, &[start, count]) => {
                let values = arena.slice(start, count)?;
                values
                    .iter()
                    .all(|value| *value >= 0)
                    .then(|| mex(values.iter().map(|value| *value as u64)) as i64)
            }
            (Routine::Reverse(width) | Routine::Sort(width) | Routine::ToSet(width), &[start, count]) => {
                let own = Cell::from_slice(arena.slice(start, count)?);
                let mut elements: smallvec::SmallVec<[&[i64]; 16]> = own.chunks(width).rev().collect();
                if routine != Routine::Reverse(width) {
                    elements.sort_unstable();
                }
                if routine == Routine::ToSet(width) {
                    elements.dedup();
                }
                arena.counted(width, |words| words.extend(elements.into_iter().flatten()))
            }
            (Routine::Among(width, is_wanted), &[start, count, other, in_other]) => {
                let (own, other) = (arena.slice(start, count)?, arena.slice(other, in_other)?);
                let kept = own.chunks(width).filter(|element| find(other, element).is_some() == is_wanted);
                let kept: Cell = kept.flatten().copied().collect();
                arena.counted(width, |words| words.extend(kept))
            }
            (Routine::Find, [start, count, element @ ..]) => {
                Some(find(arena.slice(*start, *count)?, element).map_or(-1, |index| index as i64))
            }
            (Routine::Divisors(_), &[n]) => divisors(n, true, arena),
            (Routine::Factors, &[n @ (1..)]) => arena
                .counted(1, |words| words.extend(factors_u64(n as u64).iter().map(|prime| *prime as i64))),
            (Routine::Digits, &[n @ (0..), base @ (2..)]) => {
                let rests = std::iter::successors(Some(n), |rest| (*rest >= base).then_some(rest / base));
                let digits: Cell = rests.map(|rest| rest % base).collect();
                arena.counted(1, |words| words.extend(digits.iter().rev()))
            }
            (Routine::Components(form), _) => {
                let whole = whole(form)?;
                arena.counted(arguments.len(), |rows| whole.components(arguments, rows))
            }
            (Routine::Reachable(form), [vertex, subgraph @ ..]) => {
                let (whole, start) = (whole(form)?, arena.words.len());
                whole.components(subgraph, &mut arena.words);
                let vertex = (0..whole.vertices.len() as i64).contains(vertex).then_some(*vertex)?;
                let index = arena.words[start..].chunks(subgraph.len()).position(|row| has(row, vertex))?;
                arena.has_room(0).map(|()| (start + index * subgraph.len()) as i64)
            }
            (Routine::Elements, &[number]) => {
                let (first, collection) =
                    (arena.boxes.len() as i64, arena.boxes.get(number as usize)?.clone());
                match &collection {
                    Value::List(items) | Value::Set(items) => arena.boxes.extend_from_slice(items),
                    text => arena.boxes.extend(text.characters()?.iter().copied().map(Value::Char)),
                }
                let end = arena.boxes.len() as i64;
                arena.counted(1, |words| words.extend(first..end))
            }
            (Routine::Box(form), _) => arena.boxed(self.pool.forms[form].read(arguments, arena)),
            (Routine::Unbox(form), &[number]) => {
                let (value, mut words) = (arena.boxes.get(number as usize)?.clone(), Cell::new());
                self.pool.forms[form].write(&value, arena, &mut words)?;
                arena.store(&words)
            }
            (Routine::Escape(escape), _) => {
                let Escape { forms, work, .. } = &self.pool.escapes[escape];
                match self
                    .evaluator
                    .as_mut()?
                    .escape(work, Form::read_each(forms, arguments, arena).collect())
                {
                    Ok(value) => arena.boxed(value),
                    Err(_) => {
                        self.has_erred = true;
                        None
                    }
                }
            }
            _ => None,
        }
    }
}

impl Surroundings for (&Budget, RefCell<&mut Runtime<'_>>) {
    fn budget(&self) -> &Budget {
        self.0
    }

    fn word(&self, place: i64) -> Option<i64> {
        self.1.borrow().arena.words.get(usize::try_from(place).ok()?).copied()
    }

    fn run(&self, routine: Routine, arguments: &[i64]) -> Option<i64> {
        self.1.borrow_mut().run(routine, arguments)
    }
}

fn find(set: &[i64], element: &[i64]) -> Option<usize> {
    let (mut low, mut high) = (0, set.len() / element.len());
    while low < high {
        let middle = (low + high) / 2;
        match set[middle * element.len()..][..element.len()].cmp(element) {
            std::cmp::Ordering::Less => low = middle + 1,
            std::cmp::Ordering::Equal => return Some(middle),
            std::cmp::Ordering::Greater => high = middle,
        }
    }
    None
}

fn divisors(n: i64, ascending: bool, arena: &mut Arena) -> Option<i64> {
    let n = u64::try_from(n).ok()?;
    arena.counted(1, |words| {
        let (start, mut block, mut previous) = (words.len(), 0, 0);
        if n > 0 {
            words.push(1);
            each_prime_factor(n, |prime| {
                // The divisors with one more of this prime are the last block times it.
                let end = words.len();
                block = if prime == previous { block } else { end - start };
                words.reserve(block);
                (end - block..end).for_each(|index| words.push(words[index] * prime as i64));
                previous = prime;
            });
        }
        if ascending {
            words[start..].sort_unstable();
        }
    })
}
