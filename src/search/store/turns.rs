//! The moves from one whole position to the next, under any convention. A sum that is searched whole has one key.

use super::column::NUMBERED;
use super::listing::{Order, ending, moves};
use super::{Store, Topic, key_of};
use crate::compile::ir::MoveKind;
use crate::eval::{Flow, Machine};
use crate::native::{Key, Link};
use crate::search::theories::{form_of, known_form, nimber_if_short};
use crate::search::turn::{after, verdict_of};
use crate::search::{Planner, Solved, Turn};
use crate::theory::form::Form;
use crate::theory::verdict::Verdict;
use crate::value::{Class, Ending, Kind, Part, Parts, Value};
use smallvec::SmallVec;
use std::sync::Arc;

type Keys = SmallVec<[Key; 8]>;

/// How the turns of one search are played.
#[derive(Clone, Copy)]
pub struct Rulebook {
    pub ending: Ending,
    pub players: u32,
    pub hero: u32,
    /// The widest class that the search allows.
    pub class: Class,
    /// Parts of a sum may be replaced by their values, which changes the length of play.
    pub collapses: bool,
}

impl Rulebook {
    pub fn of(turn: &Turn, class: Class, collapses: bool) -> Rulebook {
        let (ending, hero) = (turn.position.ending, turn.hero);
        let collapses = collapses && ending == Ending::Normal && hero == 0;
        Rulebook { ending, players: turn.position.players(), hero, class, collapses }
    }

    /// The mover of a key: 0 if no position can tell who it is.
    pub fn mover(&self, mover: u32) -> u32 {
        if self.class.partizan || self.hero != 0 || self.ending == Ending::Winner { mover.max(1) } else { 0 }
    }

    pub fn key<P: Planner>(&self, machine: &mut Machine<P>, turn: &Turn) -> Solved<Key> {
        let (parts, bound) = (&turn.position.parts, turn.entailed.clone().unwrap_or(0..0));
        let mut keys = |mut parts: Parts| -> Solved<Keys> {
            P::follow_hints(machine, &mut parts)?;
            parts.iter().map(|part| Ok(key_of(machine, part)?)).collect()
        };
        let mut all = keys(parts[bound.clone()].into())?;
        let entailed = turn.entailed.as_ref().map(|_| all.len());
        all.extend(keys(parts[..bound.start].iter().chain(&parts[bound.end..]).cloned().collect())?);
        Ok(Key { mover: self.mover(turn.mover), ..self.sum(machine, all, entailed)? })
    }

    /// The key of a sum, of which the first so many parts are entailed, if any are.
    fn sum<P: Planner>(
        &self,
        machine: &mut Machine<P>,
        mut parts: Keys,
        entailed: Option<usize>,
    ) -> Solved<Key> {
        let mut index = entailed.unwrap_or(0);
        while index < parts.len() && parts.len() > 1 {
            if self.has_move(machine, parts[index])? { index += 1 } else { _ = parts.swap_remove(index) }
        }
        if self.collapses && entailed.is_none() && parts.len() > 1 {
            parts = self.collapsed(machine, &parts)?;
        }
        if let ([part], None | Some(1)) = (&parts[..], entailed) {
            return Ok(*part);
        }
        let store = machine.oracle.store();
        let (bound, free) = parts.split_at_mut(entailed.unwrap_or(0));
        [bound, free].into_iter().for_each(<[Key]>::sort_unstable);
        let class = parts
            .iter()
            .fold(Class { entailing: entailed.is_some(), ..Class::SHORT_IMPARTIAL }, |class, part| {
                class.join(store.space(*part).class)
            });
        let head = entailed.map_or(0, |count| count as u64 + 1);
        let row: SmallVec<[u64; 17]> =
            [head].into_iter().chain(parts.iter().flat_map(|part| [part.space.into(), part.code])).collect();
        let code = NUMBERED | u64::from(store.sums.number(&row, &store.budget)?);
        Ok(Key { space: store.other_space(true, class), mover: 0, code })
    }

    fn has_move<P: Planner>(&self, machine: &mut Machine<P>, part: Key) -> Solved<bool> {
        if let state @ 1.. = machine.oracle.store().get(Topic::HasMove as usize, part) {
            return Ok(state == 2);
        }
        let (position, mut has_move) = (machine.oracle.store().part(part), false);
        for mover in 1..=if position.class().partizan { self.players } else { 1 } {
            // Its moves may be far too many to list, and only its value may be needed.
            has_move = has_move
                || machine.each_move(&position, mover, self.ending, &mut |_, _, _| Ok(Flow::Done))?
                    == Flow::Done;
        }
        machine.oracle.store().set(Topic::HasMove as usize, part, 1 + u32::from(has_move))?;
        Ok(has_move)
    }

    /// Puts one value in place of the parts whose values are cheap.
    fn collapsed<P: Planner>(&self, machine: &mut Machine<P>, parts: &[Key]) -> Solved<Keys> {
        let store = machine.oracle.store();
        // A game of a few whole numbers has few positions, so even its largest part is worth a value.
        let is_numeric = |part: Key| {
            store
                .part(part)
                .atom()
                .is_none_or(|atom| atom.fields.iter().all(|field| field.kind() == Kind::Number))
        };
        let is_short_partizan = self.class == Class::SHORT_PARTIZAN;
        let largest = (0..parts.len())
            .filter(|index| is_short_partizan && !is_numeric(parts[*index]))
            .max_by_key(|index| store.size(parts[*index]));
        let (mut sum, mut kept) = (Form::zero(), Keys::new());
        for (index, part) in parts.iter().enumerate() {
            let form = match is_short_partizan {
                true if Some(index) == largest => known_form(machine.oracle.store(), *part),
                true => Some(form_of(machine, *part)?),
                false => nimber_if_short(machine, *part)?.map(Form::nimber),
            };
            match form {
                Some(form) => sum = machine.forms.add(&sum, &form)?,
                None => kept.push(*part),
            }
        }
        if sum != Form::zero() {
            kept.push(key_of(machine, &Part::form(sum))?);
        }
        Ok(kept)
    }

    /// Appends one link for each move. False if there were more than `most`, and only some are listed.
    #[inline]
    pub fn moves<P: Planner>(
        &self,
        machine: &mut Machine<P>,
        at: Key,
        most: usize,
        links: &mut Vec<Link>,
    ) -> Solved<bool> {
        let (first, (next, same_side)) =
            (links.len(), after(MoveKind::Ordinary, at.mover, self.players, self.hero));
        if machine.oracle.store().space(at).is_simple {
            let is_whole =
                moves(machine, at, Order { mover: at.mover, next, ending: self.ending, most }, links)?;
            // The evaluator may have listed them, with hints.
            if !same_side && links[first..].iter().all(|link| !link.has(Link::MORE | Link::EMPTY)) {
                return Ok(is_whole);
            }
            links.truncate(first);
        }
        self.moves_in_a_sum(machine, at, most, links)
    }

    fn moves_in_a_sum<P: Planner>(
        &self,
        machine: &mut Machine<P>,
        at: Key,
        most: usize,
        links: &mut Vec<Link>,
    ) -> Solved<bool> {
        let ((parts, entailed), mut is_whole) = (machine.oracle.store().parts(at), true);
        let order = Order { mover: at.mover, next: 0, ending: self.ending, most };
        for index in (0..entailed.unwrap_or(parts.len()))
            .filter(|index| *index == 0 || parts[index - 1] != parts[*index])
        {
            let name = (Key { mover: at.mover, ..parts[index] }, self.ending);
            let own: Arc<[Link]> = match machine.oracle.store().part_moves.get(&name) {
                Some(known) => known.clone(),
                None => {
                    let mut own = Vec::new();
                    let is_all = moves(machine, parts[index], order, &mut own)?;
                    let (own, store) = (Arc::from(own), machine.oracle.store());
                    // A space may have been outgrown while they were listed.
                    let is_current = |part: Key| store.space(part).successor.is_none();
                    if is_all && parts.len() > 1 && Link::parts(&own).all(is_current) {
                        store.budget.remember(&mut store.part_moves, name, Arc::clone(&own))?;
                    }
                    is_whole &= is_all;
                    own
                }
            };
            for option in Link::options(&own) {
                machine.budget.check()?;
                let (kind, mut sum) = (option[0].kind(), Link::parts(option).collect::<Keys>());
                let (next, same_side) = after(kind, at.mover, self.players, self.hero);
                let entailed = (kind == MoveKind::Entailing).then_some(sum.len());
                sum.extend(parts[..index].iter().chain(&parts[index + 1..]).copied());
                let to = if kind == MoveKind::Winning { at } else { self.sum(machine, sum, entailed)? };
                let link = Link::to(Key { mover: next, ..to });
                let flags = Link::flag_of(kind) | if same_side { Link::SAME_SIDE } else { 0 };
                machine.budget.grow(links, 1)?;
                links.push(Link { tag: link.tag | flags, points: option[0].points, ..link });
            }
        }
        Ok(is_whole)
    }

    /// The verdict of a turn that has no move.
    #[inline]
    pub fn stuck<P: Planner>(&self, machine: &mut Machine<P>, at: Key) -> Solved<Verdict> {
        if self.ending != Ending::Winner {
            return Ok(Verdict::from_win(self.ending == Ending::Misere));
        }
        let winner = match ending(machine, at)? {
            Some(Value::Draw) => None,
            Some(Value::Int(player @ 1..)) if player <= self.players.into() => {
                Some(if is_negated(machine.oracle.store(), at) { 3 - player } else { player } as u32)
            }
            _ => return Ok(machine.oracle.store().turn(at, self).stuck(machine)?),
        };
        Ok(verdict_of(winner, at.mover, self.hero))
    }

    /// What the mover receives who has no move.
    pub fn last_points<P: Planner>(&self, machine: &mut Machine<P>, at: Key) -> Solved<Value> {
        match ending(machine, at)? {
            Some(points) if points.kind() == Kind::Number => Ok(points),
            _ => Ok(machine.oracle.store().turn(at, self).last_points(machine)?),
        }
    }
}

fn is_negated(store: &Store, at: Key) -> bool {
    store.space(at).positions().is_some_and(|positions| positions.setting.negated)
}
