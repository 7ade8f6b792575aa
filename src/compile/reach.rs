//! Which definitions an expression can come to use.

use super::ir::{Clause, Expr, Game, Node, Program, Question};
use crate::value::{Part, Ruleset, Value};
use hashbrown::HashSet;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Definition {
    Game(usize),
    Function(usize),
}

impl Definition {
    pub fn named_by(expr: &Expr) -> Vec<Definition> {
        match &expr.node {
            Node::Ruleset(id, _) => vec![Definition::Game(*id)],
            Node::Literal(value) => Definition::held_by(value),
            Node::Call(id, _) | Node::Constant(id) | Node::GameConstant { function: id, .. } => {
                vec![Definition::Function(*id)]
            }
            _ => Vec::new(),
        }
    }

    /// A value that a caller gives may hold games and functions at any depth.
    pub fn held_by(value: &Value) -> Vec<Definition> {
        let of_ruleset = |ruleset: &Ruleset| {
            let parameters = ruleset.parameters().iter().flat_map(Definition::held_by);
            parameters.chain([Definition::Game(ruleset.signature().id)]).collect::<Vec<_>>()
        };
        match value {
            Value::Ruleset(ruleset) => of_ruleset(ruleset),
            Value::Function(function) => function.id.map(Definition::Function).into_iter().collect(),
            Value::List(items) | Value::Set(items) => items.iter().flat_map(Definition::held_by).collect(),
            Value::Record(record) => {
                record.fields.iter().flat_map(|own| Definition::held_by(&own.1)).collect()
            }
            Value::Position(position) => (position.parts.iter().filter_map(Part::atom))
                .flat_map(|atom| {
                    atom.fields.iter().flat_map(Definition::held_by).chain(of_ruleset(&atom.ruleset))
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Program {
    /// The games that these expressions name, directly or through other definitions.
    pub fn games_within_reach(&self, exprs: &[&Expr]) -> BTreeSet<usize> {
        let named = self.within_reach(exprs.to_vec()).into_iter().flat_map(Definition::named_by);
        named.filter_map(|own| if let Definition::Game(id) = own { Some(id) } else { None }).collect()
    }

    /// The words of a definition and of all that it uses. Two with the same wording mean the same.
    pub fn wording(&self, definition: Definition) -> Vec<&str> {
        let used =
            self.within_reach(self.expressions_of(definition)).into_iter().flat_map(Definition::named_by);
        let words = |named| match named {
            Definition::Game(id) => self.games[id].span.text().trim_end(),
            Definition::Function(id) => self.functions[id].span.text().trim_end(),
        };
        used.chain([definition]).map(words).collect()
    }

    fn expressions_of(&self, definition: Definition) -> Vec<&Expr> {
        match definition {
            Definition::Function(id) => vec![&self.functions[id].body],
            Definition::Game(id) => self.games[id].expressions().collect(),
        }
    }

    /// Whether the rules of one of those games may read the numbers of a period.
    pub fn rules_read_a_period(&self, exprs: &[&Expr]) -> bool {
        let rules = self.games_within_reach(exprs).into_iter().flat_map(|id| self.games[id].expressions());
        let reads = |expr: &Expr| matches!(&expr.node, Node::Field(_, name) if ["start", "length", "saltus"].contains(&&name[..]));
        self.within_reach(rules.collect()).into_iter().any(reads)
    }

    fn within_reach<'a>(&'a self, mut pending: Vec<&'a Expr>) -> Vec<&'a Expr> {
        let (mut seen, mut all) = (HashSet::new(), Vec::new());
        while let Some(expr) = pending.pop() {
            all.push(expr);
            pending.extend(expr.children());
            for named in Definition::named_by(expr).into_iter().filter(|named| seen.insert(*named)) {
                pending.extend(self.expressions_of(named));
            }
        }
        all
    }
}

impl Question {
    pub fn expressions(&self) -> Vec<&Expr> {
        self.cases.clauses.iter().map(Clause::expression).chain([&self.cases.body]).collect()
    }
}

impl Game {
    fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let moves = self.moves.iter().flat_map(|rule| {
            rule.expressions().into_iter().chain(&rule.scores).chain(rule.label.iter().flatten())
        });
        let hints = self
            .hints
            .iter()
            .flat_map(|hint| hint.cases.clauses.iter().map(Clause::expression).chain([&hint.cases.body]));
        let fields = self.defaults.iter().chain(&self.lengths).flatten();
        let conditions =
            self.requirements.iter().map(|requirement| &requirement.condition).chain(&self.terminal);
        moves
            .chain(hints)
            .chain(fields)
            .chain(conditions)
            .chain(&self.verdict)
            .chain(&self.players)
            .chain(&self.blocking)
    }
}
