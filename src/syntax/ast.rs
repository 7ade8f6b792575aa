//! The syntax tree: what was written, with names unresolved.

use crate::fault::Span;
use dashu_ratio::RBig;
use std::sync::Arc;

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Define(Definition),
    Use(Name),
    /// Everything that has an answer. Only `table` and `plot` have more than one subject.
    Ask {
        verb: Verb,
        subjects: Vec<Expr>,
        clauses: Vec<Clause>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verb {
    Print,
    Claim { title: Option<String> },
    Prove { title: Option<String> },
    Table { names: Vec<Option<String>> },
    Plot(Box<Plotting>),
    Explain { starter: Option<u32> },
    Play { starter: Option<u32> },
    Guess,
}

/// All of a `plot` but its expressions. Its subjects are its series, and then its curves.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Plotting {
    /// For each, the name that `as` gives it.
    pub series: Vec<Option<String>>,
    pub curves: Vec<Option<String>>,
    pub title: Option<String>,
    pub x_name: Option<String>,
    pub y_name: Option<String>,
    pub file: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Definition {
    Game(Arc<Game>),
    Let(Arc<Let>),
}

impl Definition {
    pub fn name(&self) -> &Name {
        match self {
            Definition::Game(game) => &game.name,
            Definition::Let(definition) => &definition.name,
        }
    }

    pub fn span(&self) -> &Span {
        match self {
            Definition::Game(game) => &game.span,
            Definition::Let(definition) => &definition.span,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Let {
    pub name: Name,
    /// `None` for a constant.
    pub arguments: Option<Vec<Name>>,
    pub body: Expr,
    pub clauses: Vec<Clause>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Game {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub lines: Vec<(Line, Span)>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Line {
    Heaps {
        unordered: bool,
        heaps: Vec<Heap>,
    },
    State {
        name: Name,
        kind: Option<Name>,
        default: Option<Expr>,
    },
    Let(Let),
    Require {
        condition: Expr,
        words: Option<Vec<Expr>>,
    },
    Move(Move),
    Terminal(Expr),
    Ending(Ending),
    Players(Expr),
    Blocking(Expr),
    /// With the player who wins endless play.
    Loopy(Option<u32>),
    Hint {
        is_assumed: bool,
        same: bool,
        position: Expr,
        clauses: Vec<Clause>,
    },
}

#[derive(Debug)]
pub struct Heap {
    pub name: Name,
    pub is_list: bool,
    pub length: Option<Expr>,
}

#[derive(Debug)]
pub enum Ending {
    Normal,
    Misere,
    Winner(Expr),
    /// With the player who is paid, if that is not the one who cannot move.
    Score(Expr, Option<u32>),
}

#[derive(Debug)]
pub struct Move {
    /// 1 for `left move`, 2 for `right move`.
    pub player: Option<u32>,
    pub kind: MoveKind,
    pub effect: Effect,
    pub clauses: Vec<Clause>,
    pub scores: Option<Expr>,
    pub label: Option<Vec<Expr>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MoveKind {
    Ordinary,
    Entailing,
    CarryOn,
    Winning,
}

#[derive(Debug)]
pub enum Effect {
    Changes(Vec<Change>),
    To(Expr),
}

#[derive(Debug)]
pub struct Change {
    pub field: Name,
    pub subscripts: Vec<Vec<Expr>>,
    /// `+` for `+=`, `-` for `-=`.
    pub operator: Option<Arithmetic>,
    pub value: Expr,
    pub span: Span,
}

#[derive(Debug)]
pub enum Clause {
    For(Pattern, Expr),
    Where(Pattern, Expr),
    If(Expr),
    While(Expr),
}

impl Clause {
    pub fn expression(&self) -> &Expr {
        let (Clause::For(_, expr) | Clause::Where(_, expr) | Clause::If(expr) | Clause::While(expr)) = self;
        expr
    }
}

#[derive(Debug)]
pub enum Pattern {
    Name(Name),
    List(Vec<Pattern>, Span),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// Written in round brackets, which settles how it is read.
    pub bracketed: bool,
    /// The height of this tree, which bounds the recursion of every later stage.
    pub height: usize,
}

#[derive(Debug)]
pub enum ExprKind {
    Number(RBig),
    Text(String),
    /// A name, or one of the reserved constants such as `true` and `mover`.
    Name(String),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    Comprehension {
        brackets: Brackets,
        body: Box<Expr>,
        clauses: Vec<Clause>,
    },
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    Logic(Logic, Box<Expr>, Box<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    Is {
        position: Box<Expr>,
        outcome: char,
        negated: bool,
    },
    Range {
        first: Box<Expr>,
        last: Option<Box<Expr>>,
        inclusive: bool,
    },
    If(Box<[Expr; 3]>),
    Call(Box<Expr>, Vec<(Option<Name>, Expr)>),
    Subscript(Box<Expr>, Vec<Expr>),
    Field(Box<Expr>, Name),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Brackets {
    Round,
    Square,
    Curly,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Join,
    Multiply,
    Divide,
    FloorDivide,
    Mod,
    Power,
    Xor,
}

impl Arithmetic {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "++", "*", "/", "//", "mod", "^", "xor"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Implies,
    Iff,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl MoveKind {
    pub fn word(self) -> &'static str {
        match self {
            MoveKind::Ordinary => "ordinary",
            MoveKind::Entailing => "entailing",
            MoveKind::CarryOn => "carry_on",
            MoveKind::Winning => "winning",
        }
    }
}
