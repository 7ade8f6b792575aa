//! The intermediate representation: expressions with every name resolved to a slot or an id.
//! Loops, guards and updates stay visible, so that later stages can find the shape of a move.

use super::builtin::{Builtin, Query, Reducer};
use crate::fault::Span;
pub use crate::syntax::ast::{Arithmetic, Comparison, Logic, MoveKind, Plotting, Verb};
use crate::value::{Class, Kind, Signature, Value};
use std::sync::Arc;

/// All definitions that are in use, by id.
#[derive(Debug, Clone, Default)]
pub struct Program {
    pub games: Vec<Arc<Game>>,
    pub functions: Vec<Arc<Function>>,
}

/// A function, or a constant.
#[derive(Debug)]
pub struct Function {
    pub name: String,
    /// A constant has none.
    pub arguments: Vec<String>,
    /// Defined inside a game, whose context it reads.
    pub is_local: bool,
    /// A constant with no name, which was taken out of code that runs many times.
    pub is_hoisted: bool,
    pub body: Expr,
    pub locals: usize,
    /// The whole definition.
    pub span: Span,
}

/// A game's expressions read a context of slots: the parameters, the fields, the mover, and then one
/// slot for each constant of the game, which is filled when it is first needed.
#[derive(Debug)]
pub struct Game {
    pub signature: Arc<Signature>,
    pub class: Class,
    pub context: usize,
    /// The most local slots that any of its expressions needs.
    pub locals: usize,
    /// For each field: its default, or the required length of a list of heaps.
    pub defaults: Vec<Option<Expr>>,
    pub lengths: Vec<Option<Expr>>,
    pub requirements: Vec<Requirement>,
    pub moves: Vec<Move>,
    pub terminal: Vec<Expr>,
    /// The expression of `ending winner` or `ending score`.
    pub verdict: Option<Expr>,
    pub players: Option<Expr>,
    /// How many options the other player may forbid.
    pub blocking: Option<Expr>,
    pub endless_winner: Option<u32>,
    pub hints: Vec<Hint>,
    /// The whole definition.
    pub span: Span,
}

impl Game {
    pub fn mover_slot(&self) -> usize {
        self.signature.parameters.len() + self.signature.fields.len()
    }
}

/// What a position must satisfy where a question writes it. It never reads the mover.
#[derive(Debug)]
pub struct Requirement {
    pub condition: Expr,
    pub words: Option<Vec<Expr>>,
}

#[derive(Debug)]
pub struct Move {
    pub player: Option<u32>,
    pub kind: MoveKind,
    pub clauses: Vec<Clause>,
    pub effect: Effect,
    pub scores: Option<Expr>,
    pub label: Option<Vec<Expr>>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Effect {
    Changes(Vec<Change>),
    To(Expr),
}

#[derive(Debug)]
pub struct Change {
    pub field: usize,
    pub subscripts: Vec<Vec<Expr>>,
    pub operator: Option<Arithmetic>,
    pub value: Expr,
    pub span: Span,
}

#[derive(Debug)]
pub struct Hint {
    /// It begins with `assume`, and not with `hint`.
    pub is_assumed: bool,
    /// `same`, and not `parts`.
    pub same: bool,
    pub cases: Cases,
    pub span: Span,
}

/// A statement that has an answer.
#[derive(Debug, Clone)]
pub struct Question {
    pub verb: Verb,
    /// For `table`, the body is the list of its columns. For `plot` it lists the series and then the curves,
    /// which stand outside the clauses and read one variable, in slot 0.
    pub cases: Cases,
    pub locals: usize,
    /// For `guess`, the names that the user has defined.
    pub defined: Vec<String>,
    pub span: Span,
}

/// An expression, once for each case of some clauses.
#[derive(Debug, Clone)]
pub struct Cases {
    pub clauses: Vec<Clause>,
    pub body: Expr,
}

#[derive(Debug, Clone)]
pub enum Clause {
    For(Pattern, Expr),
    Where(Pattern, Expr),
    If(Expr),
    While(Expr),
}

#[derive(Debug, Clone)]
pub enum Pattern {
    Variable(Variable),
    List(Vec<Pattern>, Span),
}

#[derive(Debug, Clone)]
pub struct Variable {
    pub name: String,
    pub slot: usize,
}

/// What is certain about an expression's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    pub element: Kind,
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub node: Node,
    pub known: Type,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Node {
    Literal(Value),
    Local(usize),
    Context(usize),
    /// A constant of the game: its slot in the context, and the function that fills it.
    GameConstant {
        slot: usize,
        function: usize,
    },
    Constant(usize),
    /// The player `offset` turns after the mover, whose slot in the context is given.
    Player {
        mover: usize,
        offset: i64,
    },
    /// The ruleset whose rules are being read, with the same parameters.
    OwnRuleset,
    Ruleset(usize, Vec<Expr>),
    Call(usize, Vec<Expr>),
    /// Calls a value: a ruleset, to make a position, or a function that was passed around.
    Apply {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
        named: Vec<(String, Expr)>,
    },
    Builtin(Builtin, Vec<Expr>),
    Reduce(Reducer, Box<Expr>),
    Query(Query, Vec<Expr>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    /// The list of the body's values.
    Each(Box<Cases>),
    /// The body's one value, where every clause is a `where`.
    Let(Box<Cases>),
    Range {
        first: Box<Expr>,
        last: Option<Box<Expr>>,
        inclusive: bool,
    },
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    Logic(Logic, Box<Expr>, Box<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Is(Box<Expr>, char),
    If(Box<[Expr; 3]>),
    Subscript(Box<Expr>, Vec<Expr>),
    Field(Box<Expr>, String),
}

impl Type {
    pub const ANY: Type = Type::of(Kind::Any);

    pub const fn of(kind: Kind) -> Type {
        Type { kind, element: if matches!(kind, Kind::Text) { Kind::Text } else { Kind::Any } }
    }
}

impl Clause {
    pub fn expression(&self) -> &Expr {
        let (Clause::For(_, expr) | Clause::Where(_, expr) | Clause::If(expr) | Clause::While(expr)) = self;
        expr
    }

    /// Whether a `while` among the clauses after a `for` ends that loop.
    pub fn has_while(after: &[Clause]) -> bool {
        after
            .iter()
            .take_while(|clause| !matches!(clause, Clause::For(..)))
            .any(|clause| matches!(clause, Clause::While(_)))
    }

    pub fn variables(&self) -> Vec<&Variable> {
        match self {
            Clause::For(pattern, _) | Clause::Where(pattern, _) => pattern.variables(),
            _ => Vec::new(),
        }
    }
}

impl Pattern {
    pub fn variables(&self) -> Vec<&Variable> {
        match self {
            Pattern::Variable(variable) => vec![variable],
            Pattern::List(patterns, _) => patterns.iter().flat_map(Pattern::variables).collect(),
        }
    }
}
