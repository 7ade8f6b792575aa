//! The move generator: from one part and a mover to the options.

use super::expression::Arguments;
use super::position::{Unplaceable, in_field};
use super::{Flow, Frame, Machine, Need, Oracle, Visit};
use crate::compile::bundled;
use crate::compile::ir::{Change, Clause, Effect, Expr, Game, Move, MoveKind};
use crate::fault::{Fallible, Fault};
use crate::limits::OPTIONS;
use crate::value::{Atom, Ending, Kind, Part, Parts, Ruleset, Value, brief};
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

/// One move from one part.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Choice {
    /// What takes the part's place.
    pub to: Parts,
    pub kind: MoveKind,
    pub points: Option<Value>,
}

/// The rule that is making a move, with its variables bound. A move in a value has none.
pub type Site<'a> = Option<(&'a Move, Frame)>;

type RuleVisit<'v, O> = &'v mut dyn FnMut(&mut Machine<O>, (&Move, Frame)) -> Fallible<Flow>;
type MoveVisit<'v, O> = &'v mut dyn FnMut(&mut Machine<O>, Choice, Site) -> Fallible<Flow>;

impl<O: Oracle> Machine<O> {
    /// The moves of `mover`, in a sum that is played under `ending`. One option may come several times.
    pub fn choices(&mut self, part: &Part, mover: u32, ending: Ending) -> Fallible<Vec<Choice>> {
        let mut choices = Vec::new();
        self.moves(part, mover, ending, Need::AllMoves, &mut |machine, choice, _| {
            OPTIONS.admit(choices.len() + 1)?;
            machine.budget.grow(&mut choices, 1)?;
            choices.push(choice);
            Ok(Flow::Next)
        })?;
        Ok(choices)
    }

    pub fn each_move(
        &mut self,
        part: &Part,
        mover: u32,
        ending: Ending,
        visit: MoveVisit<O>,
    ) -> Fallible<Flow> {
        self.moves(part, mover, ending, Need::All, visit)
    }

    fn moves(
        &mut self,
        part: &Part,
        mover: u32,
        ending: Ending,
        need: Need,
        visit: MoveVisit<O>,
    ) -> Fallible<Flow> {
        let atom = match part {
            Part::Atom(atom) => atom,
            Part::Game(value) => {
                return self
                    .each_move_in_value(value, mover, &mut |machine, choice| visit(machine, choice, None));
            }
        };
        self.each_rule(atom, mover, &mut |machine, (rule, frame)| {
            machine.each_case(&rule.clauses, frame, need, &mut |machine, ()| match machine
                .make_move(atom, rule, frame, ending)?
            {
                Some(choice) => visit(machine, choice, Some((rule, frame))),
                None => Ok(Flow::Next),
            })
        })
    }

    /// Visits the rules that `mover` may use, unless the position is terminal.
    pub fn each_rule(&mut self, atom: &Atom, mover: u32, visit: RuleVisit<O>) -> Fallible<Flow> {
        self.in_rules(atom, mover, |machine, game, frame| {
            for condition in &game.terminal {
                if machine.test(condition, frame)? {
                    return Ok(Flow::Next);
                }
            }
            let mover = atom.role_of(mover);
            for rule in game.moves.iter().filter(|rule| rule.player.is_none_or(|player| player == mover)) {
                if visit(machine, (rule, frame))? == Flow::Done {
                    return Ok(Flow::Done);
                }
            }
            Ok(Flow::Next)
        })
    }

    /// Runs `work` in the context of a position. A fault gets a note of that position.
    pub fn in_rules<T>(
        &mut self,
        atom: &Atom,
        mover: u32,
        work: impl FnOnce(&mut Self, &Game, Frame) -> Fallible<T>,
    ) -> Fallible<T> {
        let program = self.program.clone();
        let game = &program.games[atom.ruleset.signature().id];
        let result = self.in_context(&atom.ruleset, &atom.fields, atom.role_of(mover), |machine, frame| {
            work(machine, game, frame)
        });
        result.map_err(|fault| {
            bundled::with_usage(fault, &game.signature).note(|| format!("in the position {}", brief(atom)))
        })
    }

    /// The move that `rule` makes with its variables as they are bound. `None` if a heap would be negative.
    pub fn make_move(
        &mut self,
        atom: &Atom,
        rule: &Move,
        frame: Frame,
        ending: Ending,
    ) -> Fallible<Option<Choice>> {
        let to = match &rule.effect {
            Effect::Changes(changes) => self.changed(atom, changes, frame)?,
            Effect::To(target) => {
                let option = self.eval(target, frame);
                option
                    .and_then(|option| self.option(&atom.ruleset, atom.negated, option, ending))
                    .map_err(|fault| fault.at(&target.span))?
            }
        };
        let Some(to) = to else { return Ok(None) };
        let points = rule.scores.as_ref().map(|points| self.number(points, frame)).transpose()?;
        Ok(Some(Choice { to, kind: rule.kind, points }))
    }

    fn number(&mut self, expr: &Expr, frame: Frame) -> Fallible<Value> {
        let value = self.eval(expr, frame)?;
        if value.kind() == Kind::Number {
            Ok(value)
        } else {
            Err(value.is_not("a number of points").at(&expr.span))
        }
    }

    fn changed(&mut self, atom: &Atom, changes: &[Change], frame: Frame) -> Fallible<Option<Parts>> {
        let mut fields = atom.fields.clone();
        for change in changes {
            let mut path: SmallVec<[Arguments; 1]> = SmallVec::new();
            for indices in &change.subscripts {
                path.push(self.arguments(indices, frame)?);
            }
            let value = self.eval(&change.value, frame)?;
            self.assign(&mut fields[change.field], &path, change.operator, value)
                .map_err(|fault| fault.at(&change.span))?;
        }
        match self.settle(&atom.ruleset, &mut fields) {
            Ok(()) => Ok(Some(smallvec![Part::Atom(Arc::new(Atom {
                ruleset: atom.ruleset.clone(),
                fields,
                negated: atom.negated
            }))])),
            Err(Unplaceable::BelowZero) => Ok(None),
            Err(Unplaceable::Fault(field, fault)) => {
                let change = changes.iter().rfind(|change| change.field == field).unwrap_or(&changes[0]);
                Err(in_field(fault, atom.ruleset.signature(), field).at(&change.span))
            }
        }
    }

    /// What a position of `ruleset` leaves when it moves to `option`. `None` if a heap would be negative.
    pub fn option(
        &mut self,
        ruleset: &Ruleset,
        negated: bool,
        option: Value,
        ending: Ending,
    ) -> Fallible<Option<Parts>> {
        let position = match option {
            option if option.kind() == Kind::Position && option.is_below_zero() => return Ok(None),
            option => option.as_sum()?,
        };
        if ending == Ending::Misere {
            position.require_no_values()?;
        }
        let own = ruleset.signature().ending;
        // Where `normal(…)` or `misere(…)` has set another ending, that one holds for every option.
        if own == ending && position.ending != Ending::Open && position.ending != own {
            return Err(Fault::new(format!(
                "a game with {} cannot move to one with {}",
                own.words(),
                position.ending.words()
            ))
            .help("give both one ending, or wrap the option in `normal(…)` or `misere(…)`"));
        }
        if position
            .parts
            .iter()
            .any(|part| part.atom().map_or(2, |atom| atom.ruleset.players()) != ruleset.players())
        {
            return Err(Fault::new("a move cannot change the number of players"));
        }
        if negated {
            return position
                .parts
                .iter()
                .map(|part| self.negate_part(part))
                .collect::<Fallible<_>>()
                .map(Some);
        }
        Ok(Some(
            Arc::try_unwrap(position).map_or_else(|shared| shared.parts.clone(), |position| position.parts),
        ))
    }

    /// The winner under `ending winner`, or `None` for a draw.
    pub fn winner(&mut self, atom: &Atom, mover: u32) -> Fallible<Option<u32>> {
        self.in_rules(atom, mover, |machine, game, frame| {
            let verdict = game.verdict.as_ref().expect("`ending winner` has an expression");
            match machine.eval(verdict, frame)? {
                Value::Draw if game.endless_winner.is_some() => {
                    Err(Fault::new("with `loopy winner`, every game has a winner")
                        .help("name one here too")
                        .at(&verdict.span))
                }
                Value::Draw => Ok(None),
                Value::Int(player @ 1..) if player <= atom.ruleset.players().into() => {
                    Ok(Some(atom.role_of(player as u32)))
                }
                other => Err(other.is_not("a player or `draw`").at(&verdict.span)),
            }
        })
    }

    /// How many options of `mover` the other player may forbid.
    pub fn blocks(&mut self, atom: &Atom, mover: u32) -> Fallible<usize> {
        self.in_rules(atom, mover, |machine, game, frame| match &game.blocking {
            Some(count) => machine.eval(count, frame)?.as_count().map_err(|fault| fault.at(&count.span)),
            None => Ok(0),
        })
    }

    /// What the player who cannot move receives under `ending score`.
    pub fn last_points(&mut self, atom: &Atom, mover: u32) -> Fallible<Value> {
        self.in_rules(atom, mover, |machine, game, frame| {
            game.verdict.as_ref().map_or(Ok(Value::Int(0)), |points| machine.number(points, frame))
        })
    }

    /// Whether any player has a move. It lists none, since they may be far too many.
    pub fn has_move(&mut self, part: &Part, players: u32, ending: Ending) -> Fallible<bool> {
        for mover in 1..=if part.class().partizan { players } else { 1 } {
            if self.each_move(part, mover, ending, &mut |_, _, _| Ok(Flow::Done))? == Flow::Done {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the clauses before a hint's first loop admit this position.
    pub fn hint_applies(&mut self, atom: &Atom, hint: usize) -> Fallible<bool> {
        self.in_rules(atom, 1, |machine, game, frame| {
            let clauses = &game.hints[hint].cases.clauses;
            let guards = clauses.iter().take_while(|clause| !matches!(clause, Clause::For(..))).count();
            Ok(machine.each_case(&clauses[..guards], frame, Need::All, &mut |_, ()| Ok(Flow::Done))?
                == Flow::Done)
        })
    }

    /// Visits the positions that one hint names.
    pub fn each_hinted(&mut self, atom: &Atom, hint: usize, visit: Visit<O, Parts>) -> Fallible<()> {
        self.in_rules(atom, 1, |machine, game, frame| {
            let cases = &game.hints[hint].cases;
            machine.each_case(&cases.clauses, frame, Need::All, &mut |machine, ()| {
                let hinted = machine.eval(&cases.body, frame)?;
                let position = hinted.require_no_negative_heap().and_then(|()| hinted.as_sum());
                let position = position.map_err(|fault| fault.at(&cases.body.span))?;
                let mut parts = position.parts.clone();
                if atom.negated {
                    parts = parts.iter().map(|part| machine.negate_part(part)).collect::<Fallible<_>>()?;
                }
                visit(machine, parts)
            })
        })?;
        Ok(())
    }
}

impl Atom {
    /// Who `player` is in the rules: in a negated position the two have swapped.
    pub fn role_of(&self, player: u32) -> u32 {
        if self.negated { 3 - player } else { player }
    }
}
