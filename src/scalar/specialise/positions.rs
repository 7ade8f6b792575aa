//! Positions whose fields are terms, and the questions that a sweep asks about them.

use super::sym::SymPart;
use super::{Made, Specialiser, Sym, unsupported};
use crate::compile::builtin::Query;
use crate::compile::ir::{Expr, Node};
use crate::eval::Oracle;
use crate::scalar::{Layout, Op, Term};
use crate::value::{Class, Ending, FieldKind, Part, Ruleset, Value};

/// What a `Term::Lookup` asks about its cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub ruleset: Ruleset,
    pub layout: Layout,
    pub ending: Ending,
    /// The answer is an index into `LETTERS`, and not the Grundy value.
    pub is_outcome: bool,
}

impl Question {
    pub const LETTERS: [char; 5] = ['P', 'N', 'L', 'R', 'D'];

    pub fn code(outcome: char) -> Option<u32> {
        Question::LETTERS.iter().position(|letter| *letter == outcome).map(|code| code as u32)
    }
}

impl<O: Oracle> Specialiser<'_, O> {
    pub(super) fn position(
        &mut self,
        ruleset: &Ruleset,
        arguments: &[Expr],
        named: &[(String, Expr)],
    ) -> Made<Sym> {
        let (signature, program) = (ruleset.signature(), self.machine.program.clone());
        let game = &program.games[signature.id];
        let arguments = self.syms(arguments)?;
        let mut fields = arguments
            .into_iter()
            .map(|argument| self.without_quotients(argument))
            .collect::<Made<Vec<_>>>()?;
        let heaps = fields
            .iter()
            .take_while(|field| matches!(field, Sym::Integer(_) | Sym::Known(Value::Int(_))))
            .count();
        if signature.starts_with_heap_list() && heaps > 0 {
            let list = Sym::list(fields.drain(..heaps).collect());
            fields.insert(0, list);
        }
        signature
            .check_arguments(fields.len(), &named.iter().map(|named| named.0.as_str()).collect::<Vec<_>>())?;
        let is_sorted = !signature.unordered.is_empty()
            || signature.fields.iter().any(|field| field.kind == FieldKind::Heaps { unordered: true });
        for (field, default) in signature.fields.iter().zip(&game.defaults).skip(fields.len()) {
            let value = match (named.iter().find(|named| named.0 == field.name), default) {
                (Some((_, value)), _) => self.sym(value)?,
                (None, Some(default)) if !is_sorted => {
                    self.in_rules(ruleset, &fields, 0, |this| this.sym(default))?
                }
                _ => return unsupported(),
            };
            fields.push(self.without_quotients(value)?);
        }
        let reads_field = &mut |inner: &Expr| matches!(inner.node, Node::Context(slot) if slot >= signature.parameters.len());
        if game.lengths.iter().flatten().any(|length| program.reaches(length, reads_field)) {
            return unsupported();
        }
        if !self.scope.frame.serves_rules() {
            for requirement in &game.requirements {
                // The condition may rely on an order that these fields are not in yet.
                if is_sorted {
                    return unsupported();
                }
                let holds =
                    self.in_rules(ruleset, &fields, 0, |this| this.condition(&requirement.condition))?;
                self.check(&Term::choose(holds, Term::Const(0), Term::Fail));
            }
        }
        Ok(Sym::Sum(vec![(ruleset.clone(), fields)], signature.ending))
    }

    /// The layout of a part, once the evaluator has accepted a position like it.
    fn layout_of(&mut self, ruleset: &Ruleset, fields: &[Sym]) -> Made<Layout> {
        fn sample(field: &Sym) -> Made<Value> {
            match field {
                Sym::Known(value) => Ok(value.clone()),
                Sym::Integer(_) => Ok(Value::Int(0)),
                Sym::List(items) => Ok(Value::list(items.iter().map(sample).collect::<Made<Vec<_>>>()?)),
                _ => unsupported(),
            }
        }
        let samples = fields.iter().map(sample).collect::<Made<_>>()?;
        let Part::Atom(atom) = self.machine.set_up(ruleset.clone(), samples, Vec::new())? else {
            return unsupported();
        };
        let layout = Layout::of(&atom, &self.machine.program);
        layout
            .filter(|layout| layout.fields(std::iter::repeat(Value::Int(0))).is_some())
            .map_or_else(unsupported, Ok)
    }

    pub(super) fn ask(&mut self, query: Query, position: &Expr) -> Made<Sym> {
        let Sym::Sum(parts, ending) = self.sym(position)? else { return unsupported() };
        let is_outcome = query == Query::Outcome;
        let is_impartial =
            |part: &(Ruleset, _)| part.0.bulk().class == Class::SHORT_IMPARTIAL && part.0.players() == 2;
        if let [(ruleset, fields)] = &parts[..] {
            let answer = self.lookup(ruleset, fields, ending, is_outcome)?;
            return Ok(if is_outcome {
                Sym::Letter(answer, Question::LETTERS.into())
            } else {
                Sym::Integer(answer)
            });
        }
        if ending != Ending::Normal || !parts.iter().all(is_impartial) {
            return unsupported();
        }
        // Only nimbers have a Grundy value, so xor is right wherever these do not fail.
        let mut sum = Term::Const(0);
        for (ruleset, fields) in &parts {
            sum = self.lookup(ruleset, fields, ending, false)?.apply(Op::Xor, &sum);
        }
        Ok(if is_outcome {
            Sym::Letter(sum.not().not(), Question::LETTERS.into())
        } else {
            Sym::Integer(sum)
        })
    }

    fn lookup(&mut self, ruleset: &Ruleset, fields: &[Sym], ending: Ending, is_outcome: bool) -> Made<Term> {
        let question = Question {
            ruleset: ruleset.clone(),
            layout: self.layout_of(ruleset, fields)?,
            ending,
            is_outcome,
        };
        let cell = cell(fields, &question.layout)?;
        let Some(questions) = &mut self.questions else { return unsupported() };
        questions.push(question);
        Ok(Term::Lookup(questions.len() - 1, cell.into()))
    }
}

pub(super) fn cell(fields: &[Sym], layout: &Layout) -> Made<Vec<Term>> {
    let mut cell = Vec::new();
    fields.iter().zip(&layout.0).try_for_each(|(field, form)| field.write(form, &mut cell))?;
    Ok(cell)
}

/// Any position as a `Sym::Sum`'s contents.
pub(super) fn parts(position: &Sym) -> Made<(Vec<SymPart>, Ending)> {
    match position {
        Sym::Sum(parts, ending) => Ok((parts.clone(), *ending)),
        Sym::Known(value) => {
            let position = value.as_sum()?;
            let part = |part: &Part| {
                part.atom()
                    .filter(|atom| !atom.negated)
                    .map(|atom| (atom.ruleset.clone(), atom.fields.iter().cloned().map(Sym::Known).collect()))
            };
            position
                .parts
                .iter()
                .map(part)
                .collect::<Option<_>>()
                .map_or_else(unsupported, |parts| Ok((parts, position.ending)))
        }
        _ => unsupported(),
    }
}

pub(super) fn add(a: &Sym, b: &Sym) -> Made<Sym> {
    match (parts(a)?, parts(b)?) {
        ((_, Ending::Open), (parts, ending)) | ((parts, ending), (_, Ending::Open)) => {
            Ok(Sym::Sum(parts, ending))
        }
        ((a, one), (b, other)) if one == other && matches!(one, Ending::Normal | Ending::Misere) => {
            Ok(Sym::Sum([a, b].concat(), one))
        }
        _ => unsupported(),
    }
}
