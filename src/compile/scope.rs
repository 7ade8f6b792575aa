//! The names in view while one definition or statement is compiled.

use super::ir::{self, Expr, Node, Type};
use super::module::ModuleId;
use super::{Compiler, builtin, bundled, previous};
use crate::fault::{Fallible, Fault, Span, closest};
use crate::syntax::ast::{self, Definition, Name};
use crate::theory::surd::Surd;
use crate::value::{Function, Kind, Signature, Value};
use std::sync::Arc;

pub struct Scope<'a> {
    pub compiler: &'a mut Compiler,
    module: ModuleId,
    pub game: Option<&'a mut GameScope>,
    /// A local's slot is its index here. A function's arguments come first.
    pub locals: Vec<(String, Type)>,
    pub arguments: usize,
    pub most_locals: usize,
    /// Names that a clause further on binds, which must not be read yet.
    pub unbound: Vec<Unbound>,
    /// Whether the code being compiled may run many times.
    pub repeats: bool,
    /// Only a question sees the values that a caller has given.
    pub is_question: bool,
}

pub struct Unbound {
    pub name: String,
    /// How many locals there were when its list of clauses began. Later ones hide it.
    pub since: usize,
    /// The clause being compiled binds it, as in `where rows = rows(b)`.
    pub is_next: bool,
}

pub struct GameScope {
    pub signature: Arc<Signature>,
    /// The parameters and the fields, by slot.
    pub context: Vec<(String, Type)>,
    /// How many of them can be read. A default sees only the fields before it.
    pub readable: usize,
    pub lets: Vec<GameLet>,
    pub reads_mover: bool,
}

pub struct GameLet {
    pub name: String,
    pub id: usize,
    pub arity: Option<usize>,
    pub slot: usize,
}

pub enum Meaning {
    Value(Node, Type),
    Function { id: usize, arity: usize, is_local: bool },
    Game(Arc<Signature>),
    Builtin(&'static builtin::Entry),
}

impl<'a> Scope<'a> {
    pub fn new(compiler: &'a mut Compiler, module: ModuleId, game: Option<&'a mut GameScope>) -> Self {
        let repeats = game.is_some();
        Scope {
            compiler,
            module,
            game,
            locals: Vec::new(),
            arguments: 0,
            most_locals: 0,
            unbound: Vec::new(),
            repeats,
            is_question: false,
        }
    }

    /// Compiles a `let` under its id.
    pub fn function(mut self, definition: &ast::Let, id: usize) -> Fallible<()> {
        let arguments = definition.arguments.as_deref().unwrap_or_default();
        require_distinct(arguments)?;
        self.locals.extend(arguments.iter().map(|name| (name.text.clone(), Type::ANY)));
        (self.arguments, self.most_locals) = (arguments.len(), arguments.len());
        self.repeats |= definition.arguments.is_some();
        if let Some(other) =
            definition.clauses.iter().find(|clause| !matches!(clause, ast::Clause::Where(..)))
        {
            return Err(Fault::new("only `where` clauses can follow a definition")
                .help("for a list write `[… for …]`, and for a condition `if C then A else B`")
                .at(&other.expression().span));
        }
        let body = self.with_where(&definition.body, &definition.clauses)?;
        if self.game.is_some() {
            previous::check_definition(&body)?;
        }
        let (name, arguments) =
            (definition.name.text.clone(), arguments.iter().map(|name| name.text.clone()).collect());
        let function = ir::Function {
            name,
            arguments,
            is_local: self.game.is_some(),
            is_hoisted: false,
            body,
            locals: self.most_locals,
            span: definition.span.clone(),
        };
        self.compiler.functions.insert(id, Arc::new(function));
        Ok(())
    }

    pub fn meaning(&mut self, name: &str, span: &Span, is_called: bool) -> Fallible<Meaning> {
        let slot = self.locals.iter().rposition(|local| local.0 == name);
        if let Some(unbound) = self.unbound.iter().rfind(|unbound| unbound.name == name)
            && slot.is_none_or(|slot| slot < unbound.since)
            && !(unbound.is_next && is_called)
        {
            return Err(Fault::new(format!("`{name}` is used before the clause that binds it"))
                .help("clauses bind from left to right: move that clause first, or rename one of the two")
                .at(span));
        }
        if let Some(slot) = slot {
            return Ok(Meaning::Value(Node::Local(slot), self.locals[slot].1));
        }
        if let Some(meaning) = self.in_game(name).map_err(|fault| fault.at(span))? {
            return Ok(meaning);
        }
        if let Some(value) = self.compiler.given.values.get(name).filter(|_| self.is_question) {
            return Ok(Meaning::Value(Node::Literal(value.clone()), Type::of(value.kind())));
        }
        let global = match self.is_question && self.compiler.given.hides_definitions {
            true => None,
            false => self.compiler.global(self.module, name).map_err(|fault| fault.at(span))?,
        };
        Ok(match global {
            Some((Definition::Game(_), id)) => Meaning::Game(self.compiler.signatures[id].clone()),
            Some((Definition::Let(definition), id)) => match &definition.arguments {
                Some(arguments) => Meaning::Function { id, arity: arguments.len(), is_local: false },
                None => Meaning::Value(Node::Constant(id), self.compiler.result_type(id)),
            },
            None => match (constant(name), builtin::find(name)) {
                (Some(value), _) => Meaning::Value(Node::Literal(value.clone()), Type::of(value.kind())),
                (_, Some(entry)) => Meaning::Builtin(entry),
                _ => return Err(self.unknown(name, is_called).at(span)),
            },
        })
    }

    fn in_game(&mut self, name: &str) -> Fallible<Option<Meaning>> {
        let Some(game) = &mut self.game else { return Ok(None) };
        let (mover, too_early) =
            (game.context.len(), || Fault::new(format!("`{name}` is not known yet here")));
        if let Some(slot) = game.context.iter().position(|entry| entry.0 == name) {
            if slot >= game.readable {
                return Err(
                    too_early().help("a default or a length can use the parameters and earlier fields")
                );
            }
            return Ok(Some(Meaning::Value(Node::Context(slot), game.context[slot].1)));
        }
        if let Some(offset) =
            [("mover", 0), ("opponent", 1), ("previous", -1)].iter().find(|word| word.0 == name)
        {
            if game.readable < mover {
                return Err(too_early().help("a position is the same whoever is to move"));
            }
            game.reads_mover = true;
            return Ok(Some(Meaning::Value(
                Node::Player { mover, offset: offset.1 },
                Type::of(Kind::Number),
            )));
        }
        Ok(game.lets.iter().find(|local| local.name == name).map(|&GameLet { id, arity, slot, .. }| {
            match arity {
                Some(arity) => Meaning::Function { id, arity, is_local: true },
                None => {
                    Meaning::Value(Node::GameConstant { slot, function: id }, self.compiler.result_type(id))
                }
            }
        }))
    }

    /// A name that is not called or subscripted.
    pub fn name(&mut self, name: &str, span: &Span) -> Fallible<Expr> {
        let function = |id| Node::Literal(Value::Function(Arc::new(Function { name: name.into(), id })));
        let (node, known) = match self.meaning(name, span, false)? {
            Meaning::Value(node, known) => (node, known),
            Meaning::Game(signature) => return self.bare_ruleset(&signature, span),
            Meaning::Function { is_local: true, .. } => {
                return Err(Fault::new(format!("`{name}` belongs to this game, and can only be called"))
                    .help("to pass it on, define it outside the game")
                    .at(span));
            }
            Meaning::Function { id, .. } => (function(Some(id)), Type::of(Kind::Function)),
            Meaning::Builtin(_) => (function(None), Type::of(Kind::Function)),
        };
        Ok(Expr { node, known, span: span.clone() })
    }

    fn unknown(&self, name: &str, is_called: bool) -> Fault {
        let fault = Fault::new(format!("`{name}` is not defined"));
        let globals = self.compiler.modules.visible(self.module);
        let game = self.game.iter().flat_map(|game| {
            game.context.iter().map(|entry| &entry.0).chain(game.lets.iter().map(|local| &local.name))
        });
        let near = self
            .locals
            .iter()
            .map(|local| &local.0)
            .chain(game)
            .chain(globals.iter().map(|global| &global.name().text));
        let far = bundled::games()
            .chain(builtin::all().map(|entry| entry.name))
            .chain(["phi", "true", "false", "left", "right"]);
        match (name, closest(name, near.map(String::as_str)).or_else(|| closest(name, far))) {
            ("P" | "N" | "L" | "R" | "D", _) => fault.help(format!("to test an outcome write `G is {name}`")),
            ("mover" | "opponent" | "previous", _) => fault.help("it has a meaning only inside a game"),
            ("range", _) => fault.help("a range is written `0..<n` or `1..n`"),
            ("moon" | "inf", _) => fault.help("write `value(\"moon\")` or `value(\"inf{0,1}\")`"),
            ("print", _) => fault.help("an expression by itself prints its value"),
            ("int" | "round", _) => fault.help("`floor` and `ceil` round"),
            ("is_even" | "is_odd" | "even" | "odd", _) => fault.help("n is even if `n mod 2 == 0`"),
            ("pow", _) => fault.help("a power is written `2^n`"),
            ("sg" | "nim_value" | "nimvalue", _) => fault.help("the Sprague-Grundy value is `grundy(G)`"),
            ("pi" | "log" | "ln" | "log2" | "exp" | "sin" | "cos", _) => {
                fault.help("arithmetic is exact, and its only irrationals come from `sqrt` and `phi`")
            }
            (_, Some(meant)) => fault.meaning(meant),
            _ if is_called => {
                fault.help(format!("define it with `game {name} {{ … }}` or `let {name}(…) = …`"))
            }
            _ => fault.help(format!(
                "bind it with `for {name} in …` or `where {name} = …`, or define it with `let`"
            )),
        }
    }
}

pub fn constant(name: &str) -> Option<Value> {
    Some(match name {
        "true" | "false" => Value::Bool(name == "true"),
        "left" => Value::Int(1),
        "right" => Value::Int(2),
        "draw" => Value::Draw,
        "phi" | "φ" | "ϕ" => Surd::phi().into(),
        _ => return None,
    })
}

pub fn require_distinct<'a>(names: impl IntoIterator<Item = &'a Name>) -> Fallible<()> {
    let mut seen = hashbrown::HashSet::new();
    match names.into_iter().find(|name| name.text != "_" && !seen.insert(&name.text)) {
        Some(Name { text, span }) => {
            Err(Fault::new(format!("`{text}` is declared twice")).help("rename one").at(span))
        }
        None => Ok(()),
    }
}
