//! Finds the space of a position, makes one if there is none, and replaces one that play has outgrown.

use super::Store;
use super::column::NUMBERED;
use super::space::{Bench, Content, Positions, Setting, Space};
use crate::compile::ir::MoveKind;
use crate::eval::Machine;
use crate::fault::Fallible;
use crate::limits::Stop;
use crate::lower::keying::{Growth, Keying, Strides};
use crate::lower::specialise::{self, split_by_a_hint};
use crate::lower::{Arena, Cell, Form, Layout, Lowered};
use crate::native::Key;
use crate::search::Planner;
use crate::value::{Atom, Class, Kind, Part, Ruleset, Value};
use std::sync::Arc;

const MOST_RECENT: usize = 4;
/// A loopy search starts again whenever its keys change, so beyond this they are packed, and never do.
const LARGEST_LOOPY_BOX: u64 = 1 << 31;

pub fn key_of<P: Planner>(machine: &mut Machine<P>, part: &Part) -> Fallible<Key> {
    let (store, class) = (machine.oracle.store(), part.class());
    let atom = match part {
        Part::Atom(atom) => atom,
        Part::Game(value) => {
            let number = store.values.number(Value::Game(value.clone()), &store.budget)?;
            return Ok(Key {
                space: store.other_space(false, class),
                mover: 0,
                code: NUMBERED | u64::from(number),
            });
        }
    };
    let name = (atom.ruleset.clone(), atom.negated, class);
    let recent: smallvec::SmallVec<[u32; MOST_RECENT]> =
        store.homes.get(&name).map(|home| home.recent[..].into()).unwrap_or_default();
    for space in recent.into_iter().rev() {
        if let Some(key) = store.place(space, atom)? {
            return Ok(key);
        }
    }
    let space = space_for(machine, part, name)?;
    Ok(machine.oracle.store().place(space, atom)?.expect("a layout holds the position that it was made for"))
}

/// Tells the store that a sweep will ask about the positions of this ruleset up to `top`.
pub fn foresee(store: &mut Store, ruleset: &Ruleset, class: Class, top: &[i64]) {
    store.homes.entry((ruleset.clone(), false, class)).or_default().reach = Cell::from_slice(top);
}

fn space_for<P: Planner>(
    machine: &mut Machine<P>,
    part: &Part,
    name: (Ruleset, bool, Class),
) -> Fallible<u32> {
    let (atom, program) = (part.atom().expect("a value has its own space"), machine.program.clone());
    let (game, tiny) = (&program.games[atom.ruleset.signature().id], machine.budget.thresholds().tiny_graph);
    let is_long = |value: &Value| value.kind() == Kind::Number && !matches!(value, Value::Int(_));
    let is_structure = |value: &Value| match value {
        Value::List(items) => items.len() > 1,
        _ => !matches!(value.kind(), Kind::Number | Kind::Bool),
    };
    // Splitting into parts saves far more than lowering does.
    let has_hints_that_pay = atom.fields.iter().any(is_structure) && !game.hints.is_empty()
        || atom.fields.len() > 1 && game.hints.iter().any(|hint| !hint.same);
    let is_graph = matches!(atom.fields[..], [Value::Graph(_)]);
    let mut obstacle = match &atom.fields {
        fields
            if fields.iter().any(|field| matches!(field, Value::Graph(graph) if graph.order() <= tiny)) =>
        {
            Some("its graph is tiny")
        }
        fields if fields.iter().any(is_long) => Some("its numbers do not fit in machine words"),
        _ if has_hints_that_pay && !is_graph => Some("its hints are followed"),
        _ => None,
    };
    let layout = obstacle.is_none().then(|| Layout::narrowest(atom, &program));
    let splits = layout.as_ref().is_some_and(|layout| split_by_a_hint(game, layout).is_some());
    obstacle = obstacle.or((has_hints_that_pay && !splits).then_some("its hints are followed"));
    let home = machine.oracle.store().homes.entry(name.clone()).or_default();
    let Some(layout) = layout.filter(|_| obstacle.is_none()) else {
        return Ok(home.boxed.unwrap_or_else(|| {
            machine.oracle.store().boxed_space(atom, name, obstacle.unwrap_or_default().into())
        }));
    };
    if let Some(space) = home.by_layout.get(&layout) {
        return Ok(*space);
    }
    if splits {
        P::rely_on_hint(machine, part)?;
    }
    let (forerunner, start) = machine.oracle.store().extended_graph(&name, atom).unzip();
    let (space, last) = match specialise::lower(machine, &atom.ruleset, start.unwrap_or(layout.clone())) {
        Ok(lowered) => {
            let may_have_engine = lowered.layout.is_closed() && P::has_engine(machine, atom)?;
            let (store, last) = (machine.oracle.store(), lowered.layout.clone());
            let known = store.homes.entry(name.clone()).or_default().by_layout.get(&last).copied();
            let space = known.map_or_else(|| store.lowered_space(atom, name.2, lowered, forerunner), Ok)?;
            store.spaces[space as usize].may_have_engine = may_have_engine;
            (space, Some(last))
        }
        Err(obstacle) => {
            (machine.oracle.store().boxed_space(atom, name.clone(), obstacle.into_words()?), None)
        }
    };
    let home = machine.oracle.store().homes.entry(name).or_default();
    home.by_layout.insert(layout, space);
    // A layout that cannot be lowered is the last to be tried, or every position of the game would be in vain.
    home.recent.retain(|known| *known != space && Some(*known) != forerunner);
    home.recent.insert(if last.is_some() { home.recent.len() } else { 0 }, space);
    home.recent.drain(..home.recent.len().saturating_sub(MOST_RECENT));
    home.by_layout.extend(last.map(|last| (last, space)));
    Ok(space)
}

impl Store {
    /// `None` if the position does not have the layout of this space.
    fn place(&mut self, mut space: u32, atom: &Atom) -> Result<Option<Key>, Stop> {
        while let Some(successor) = self.spaces[space as usize].successor {
            space = successor;
        }
        let positions = self.spaces[space as usize].positions_mut().expect("a home has spaces of positions");
        let mut arena = Arena::default();
        let Some(cell) = positions.setting.layout.cell_in(&atom.fields, &mut arena) else { return Ok(None) };
        match positions.code(&cell, &arena, &mut self.values, &self.budget)? {
            Some(code) => Ok(Some(Key { space, mover: 0, code })),
            None => self.outgrow(space, &cell).and_then(|()| self.place(space, atom)),
        }
    }

    fn boxed_space(&mut self, atom: &Atom, name: (Ruleset, bool, Class), reason: String) -> u32 {
        if let Some(space) = self.homes.get(&name).and_then(|home| home.boxed) {
            return space;
        }
        let (ruleset, layout) = (atom.ruleset.clone(), Layout::boxed(atom));
        let space = self.add(
            Setting { ruleset, negated: atom.negated, layout, keying: None, lowered: Err(reason) },
            name.2,
            false,
        );
        self.spaces[space as usize].may_have_engine = true;
        self.homes.entry(name).or_default().boxed = Some(space);
        space
    }

    /// If this graph and the last one are parts of one graph, the space of the last and a layout for both.
    /// So the members of a growing family share all that they have in common.
    fn extended_graph(&self, name: &(Ruleset, bool, Class), atom: &Atom) -> Option<(u32, Layout)> {
        let mut last = *self.homes.get(name)?.recent.last()?;
        while let Some(successor) = self.spaces[last as usize].successor {
            last = successor;
        }
        let ([Form::Subgraph(whole)], [Value::Graph(graph)]) =
            (&self.spaces[last as usize].positions()?.setting.layout.0[..], &atom.fields[..])
        else {
            return None;
        };
        Some((last, Layout([Form::Subgraph(whole.joined_with(graph)?.into())].into_iter().collect())))
    }

    fn lowered_space(
        &mut self,
        atom: &Atom,
        class: Class,
        lowered: Lowered,
        forerunner: Option<u32>,
    ) -> Result<u32, Stop> {
        let (rules, layout) = (&lowered.sides[0].moves, lowered.layout.clone());
        // It holds next to nothing. The first position makes it grow.
        let boxed =
            layout.is_closed().then(|| Strides::default().covering(&[], &rules.ranges[..rules.slots()]));
        let (keying, ruleset) = (boxed.flatten().map(Keying::Strides), atom.ruleset.clone());
        let is_extension = matches!(layout.0[..], [Form::Subgraph(_)]);
        let setting = Setting { ruleset, negated: atom.negated, layout, keying, lowered: Ok(lowered.into()) };
        self.made += 1;
        let space = self.add(
            setting,
            class,
            self.made <= self.budget.thresholds().plans_compiled_at_once && forerunner.is_none(),
        );
        if let Some(old) = forerunner.filter(|_| is_extension) {
            self.hand_over(old, space)?;
        }
        Ok(space)
    }

    fn add(&mut self, setting: Setting, class: Class, compiles_at_once: bool) -> u32 {
        let (setting, lowered) = (Arc::new(setting.clone()), setting.lowered.ok());
        let rules =
            || lowered.iter().flat_map(|lowered| &lowered.sides).flat_map(|side| side.moves.fertile());
        let stays = lowered
            .as_ref()
            .is_some_and(|lowered| lowered.splits_in.is_none() && !lowered.layout.has_boxes());
        let growth = lowered.as_ref().map(|lowered| Growth::new(&lowered.sides[0].moves));
        let bench = Bench::new(&setting, compiles_at_once, &self.budget);
        self.spaces.push(Space {
            cells: setting.keying.as_ref().map_or(u64::MAX, Keying::cells),
            is_simple: stays && rules().all(|rule| rule.kind == MoveKind::Ordinary && rule.parts.len() == 1),
            has_sums: !stays || rules().any(|rule| rule.parts.len() > 1 || rule.boxed.is_some()),
            has_telling_codes: stays,
            ..Space::new(
                class,
                Content::Positions(Box::new(Positions { setting, growth, rows: Default::default(), bench })),
            )
        });
        self.spaces.len() as u32 - 1
    }

    /// Retires a space for one that also holds `cell`.
    pub(super) fn outgrow(&mut self, old: u32, cell: &[i64]) -> Result<(), Stop> {
        let Space { class, columns, content: Content::Positions(positions), successor: None, .. } =
            &mut self.spaces[old as usize]
        else {
            return Ok(());
        };
        let (setting, class) = (positions.setting.clone(), *class);
        let (Some(keying), Ok(lowered), Some(mut growth)) =
            (&setting.keying, &setting.lowered, positions.growth.clone())
        else {
            unreachable!("only a keying can be outgrown")
        };
        let codes =
            columns.iter().flat_map(|column| column.entries()).take_while(|_| self.budget.check().is_ok());
        let home = self.homes.get(&(setting.ruleset.clone(), setting.negated, class));
        let reach = home.map(|home| &home.reach[..]).filter(|reach| reach.len() == cell.len());
        let larger = growth.next(keying, codes.map(|entry| entry.0), cell, reach, &lowered.sides[0].moves);
        self.budget.check()?;
        let keying = larger.filter(|keying| !class.loopy || keying.cells() <= LARGEST_LOOPY_BOX);
        // The compiled code serves any keying of its scheme.
        let bench = positions.bench.take().filter(|_| keying.is_some());
        let new = self.add(Setting { keying, ..Setting::clone(&setting) }, class, false);
        self.spaces[new as usize].may_have_engine = self.spaces[old as usize].may_have_engine;
        if let Some(positions) = self.spaces[new as usize].positions_mut() {
            positions.growth = Some(growth);
            if let Some(bench) = bench {
                positions.bench = Some(Box::new(Bench { setting: positions.setting.clone(), ..*bench }));
            }
        }
        self.hand_over(old, new)
    }

    /// Moves the tables to a space in which every position of the old one has the same cell.
    fn hand_over(&mut self, old: u32, new: u32) -> Result<(), Stop> {
        self.part_moves.clear();
        let [old, new_space] =
            self.spaces.get_disjoint_mut([old as usize, new as usize]).expect("they are two spaces");
        let (mut columns, cells) = (std::mem::take(&mut old.columns), new_space.cells);
        old.successor = Some(new);
        let (Some(from), Some(to)) = (old.positions_mut(), new_space.positions_mut()) else { return Ok(()) };
        from.bench = None;
        match (&from.setting.keying, &to.setting.keying) {
            (Some(from), Some(to)) => {
                let mut cell = Cell::new();
                for column in columns.iter_mut() {
                    let rekey = |code: u64| {
                        from.cell(code, &mut cell);
                        to.key(&cell).expect("the new keying holds every cell in use")
                    };
                    *column = if column.is_empty() {
                        Default::default()
                    } else {
                        column.rekeyed(rekey, cells, 0, &self.budget)?
                    };
                }
            }
            // A search that is under way may still read the old codes.
            (None, None) if self.searches <= 1 => to.rows = from.rows.clone(),
            _ => columns.clear(),
        }
        new_space.columns = columns;
        Ok(())
    }
}
