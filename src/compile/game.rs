//! Compiles a game: its signature first, and its rules when they are needed.

use super::ir::{self, Change, Effect, Expr, Hint, Move, MoveKind, Node, Requirement, Type};
use super::module::ModuleId;
use super::scope::{GameLet, GameScope, Scope, require_distinct};
use super::{Compiler, apart, endless, infer, previous};
use crate::fault::{Fallible, Fault, Span, closest};
use crate::syntax::ast::{self, Line, Name};
use crate::value::complaint::Expected;
use crate::value::{Class, Ending, Field, FieldKind, Kind, Signature, Value};

pub fn signature(game: &ast::Game, id: usize) -> Fallible<Signature> {
    let (mut fields, mut groups, mut ending) = (Vec::new(), Vec::new(), None);
    let mut names: Vec<&Name> = game.parameters.iter().collect();
    for (line, span) in &game.lines {
        match line {
            Line::Heaps { unordered, heaps } => {
                if *unordered && heaps.len() > 1 {
                    if heaps.iter().any(|heap| heap.is_list) {
                        return Err(
                            Fault::new("a list of heaps needs an `unordered heaps` line of its own").at(span)
                        );
                    }
                    groups.push(fields.len()..fields.len() + heaps.len());
                }
                for heap in heaps {
                    let kind = if heap.is_list {
                        FieldKind::Heaps { unordered: *unordered }
                    } else {
                        FieldKind::Heap
                    };
                    fields.push(Field { name: heap.name.text.clone(), kind, has_default: false });
                    names.push(&heap.name);
                }
            }
            Line::State { name, kind, default } => {
                let kind = field_kind(kind.as_ref().map(|kind| kind.text.as_str()));
                fields.push(Field { name: name.text.clone(), kind, has_default: default.is_some() });
                names.push(name);
            }
            Line::Let(definition) => names.push(&definition.name),
            Line::Ending(_) if ending.is_some() => return Err(Fault::new("a game has one ending").at(span)),
            Line::Ending(ast::Ending::Normal) => ending = Some(Ending::Normal),
            Line::Ending(ast::Ending::Misere) => ending = Some(Ending::Misere),
            Line::Ending(ast::Ending::Winner(_)) => ending = Some(Ending::Winner),
            Line::Ending(ast::Ending::Score(..)) => ending = Some(Ending::Score),
            _ => {}
        }
    }
    require_distinct(names)?;
    // Points would be ignored under any other ending.
    let has_scores =
        game.lines.iter().any(|line| matches!(&line.0, Line::Move(rule) if rule.scores.is_some()));
    Ok(Signature {
        id,
        name: game.name.text.clone(),
        span: game.name.span.clone(),
        parameters: game.parameters.iter().map(|name| name.text.clone()).collect(),
        fields,
        unordered: groups,
        ending: ending.unwrap_or(if has_scores { Ending::Score } else { Ending::Normal }),
    })
}

fn field_kind(word: Option<&str>) -> FieldKind {
    FieldKind::Other(match word {
        Some("int") => return FieldKind::Integer,
        Some("bool") => Kind::Bool,
        Some("text") => Kind::Text,
        Some("list") => Kind::List,
        Some("set") => Kind::Set,
        Some("graph") => Kind::Graph,
        Some("grid") => Kind::Grid,
        Some("position") => Kind::Position,
        _ => Kind::Any,
    })
}

fn field_type(kind: FieldKind) -> Type {
    match kind {
        FieldKind::Heap | FieldKind::Integer => Type::of(Kind::Number),
        FieldKind::Heaps { .. } => Type { kind: Kind::List, element: Kind::Number },
        FieldKind::Other(kind) => Type::of(kind),
    }
}

fn game_scope(compiler: &mut Compiler, game: &ast::Game, id: usize) -> GameScope {
    let signature = compiler.signatures[id].clone();
    let parameters = signature.parameters.iter().map(|name| (name.clone(), Type::ANY));
    let context: Vec<_> = parameters
        .chain(signature.fields.iter().map(|field| (field.name.clone(), field_type(field.kind))))
        .collect();
    let mut lets = Vec::new();
    for (line, _) in &game.lines {
        if let Line::Let(definition) = line {
            let (name, arity) = (definition.name.text.clone(), definition.arguments.as_ref().map(Vec::len));
            lets.push(GameLet {
                name,
                id: compiler.new_function_id(),
                arity,
                slot: context.len() + 1 + lets.len(),
            });
        }
    }
    GameScope { signature, readable: context.len(), context, lets, reads_mover: false }
}

impl Compiler {
    pub(super) fn game(&mut self, module: ModuleId, source: &ast::Game, id: usize) -> Fallible<ir::Game> {
        let mut names = game_scope(self, source, id);
        let definitions = source
            .lines
            .iter()
            .filter_map(|line| if let Line::Let(definition) = &line.0 { Some(definition) } else { None });
        for (index, definition) in definitions.enumerate() {
            let id = names.lets[index].id;
            Scope::new(self, module, Some(&mut names)).function(definition, id)?;
        }
        let mut game = ir::Game {
            signature: names.signature.clone(),
            class: Class::default(),
            context: names.context.len() + 1 + names.lets.len(),
            locals: 0,
            defaults: Vec::new(),
            lengths: Vec::new(),
            requirements: Vec::new(),
            moves: Vec::new(),
            terminal: Vec::new(),
            verdict: None,
            players: None,
            blocking: None,
            endless_winner: None,
            hints: Vec::new(),
            span: source.span.clone(),
        };
        let mut scope = Scope::new(self, module, Some(&mut names));
        for (line, span) in &source.lines {
            scope.line(line, span, &mut game)?;
        }
        game.locals = scope.most_locals;
        game.class.partizan = names.reads_mover || game.moves.iter().any(|rule| rule.player.is_some());
        game.class.entailing = game.moves.iter().any(|rule| rule.kind != MoveKind::Ordinary);
        game.class.partizan |= game.endless_winner.is_some();
        game.class.apart = game.blocking.is_some() || game.endless_winner.is_some();
        apart::check(&game)?;
        endless::check(&game)?;
        Ok(game)
    }
}

impl Scope<'_> {
    fn names(&mut self) -> &mut GameScope {
        self.game.as_mut().expect("only a game has lines")
    }

    /// Compiles an expression that sees the parameters and only the first `fields` fields.
    fn early(&mut self, expr: Option<&ast::Expr>, fields: usize) -> Fallible<Option<Expr>> {
        self.names().readable = self.names().signature.parameters.len() + fields;
        let compiled = expr.map(|expr| self.expression(expr)).transpose();
        self.names().readable = self.names().context.len();
        compiled
    }

    fn line(&mut self, line: &Line, span: &Span, game: &mut ir::Game) -> Fallible<()> {
        match line {
            Line::Heaps { heaps, .. } => {
                for heap in heaps {
                    game.lengths.push(self.early(heap.length.as_ref(), game.defaults.len())?);
                    game.defaults.push(None);
                }
            }
            Line::State { default, .. } => {
                game.defaults.push(self.early(default.as_ref(), game.lengths.len())?);
                game.lengths.push(None);
            }
            Line::Require { condition, words } => {
                game.requirements.push(self.requirement(condition, words.as_deref())?)
            }
            Line::Move(rule) => {
                let rule = self.move_rule(rule, span)?;
                previous::check_move(&rule)?;
                check_ending_admits(&rule, game.signature.ending)?;
                game.moves.push(rule);
            }
            Line::Terminal(condition) => {
                let condition = self.condition(condition)?;
                previous::check_definition(&condition)?;
                game.terminal.push(condition);
            }
            Line::Ending(ast::Ending::Winner(verdict) | ast::Ending::Score(verdict, _)) => {
                let verdict = self.expression(verdict)?;
                let wanted = match game.signature.ending {
                    Ending::Winner => Expected::words("a player or `draw`"),
                    _ => Kind::Number.into(),
                };
                infer::require(
                    &verdict,
                    |kind| matches!(kind, Kind::Number | Kind::Game | Kind::Draw),
                    wanted,
                )?;
                game.verdict = Some(match line {
                    Line::Ending(ast::Ending::Score(_, Some(player))) => self.paid_to(*player, verdict)?,
                    _ => verdict,
                });
            }
            Line::Players(_) if game.players.is_some() => {
                return Err(Fault::new("`players` is given twice").at(span));
            }
            Line::Players(count) => game.players = self.early(Some(count), 0)?,
            Line::Blocking(_) if game.blocking.is_some() => {
                return Err(Fault::new("`blocking` is given twice").at(span));
            }
            Line::Blocking(count) => {
                game.blocking = Some(self.expression(count)?);
                game.blocking.iter().try_for_each(infer::require_number)?;
            }
            Line::Loopy(winner) if game.class.loopy && game.endless_winner != *winner => {
                return Err(Fault::new("endless play has one winner").at(span));
            }
            Line::Loopy(winner) => (game.class.loopy, game.endless_winner) = (true, *winner),
            Line::Hint { is_assumed, same, position, clauses } => {
                let (clauses, body) =
                    self.under(clauses, |scope| infer::require_position(scope.expression(position)?))?;
                game.hints.push(Hint {
                    is_assumed: *is_assumed,
                    same: *same,
                    cases: ir::Cases { clauses, body },
                    span: span.clone(),
                });
            }
            Line::Let(_) | Line::Ending(_) => {}
        }
        Ok(())
    }

    /// What the player who cannot move gains, if `player` gets these points.
    fn paid_to(&mut self, player: u32, points: Expr) -> Fallible<Expr> {
        let span = points.span.clone();
        let mover = self.expression(&ast::Expr {
            kind: ast::ExprKind::Name("mover".into()),
            span: span.clone(),
            bracketed: false,
            height: 1,
        })?;
        let player = self.finished(Node::Literal(Value::Int(player.into())), &span)?;
        let is_paid =
            self.finished(Node::Compare(mover.into(), vec![(ir::Comparison::Equal, player)]), &span)?;
        let loss = self.finished(Node::Negate(points.clone().into()), &span)?;
        self.finished(Node::If(Box::new([is_paid, points, loss])), &span)
    }

    fn requirement(&mut self, condition: &ast::Expr, words: Option<&[ast::Expr]>) -> Fallible<Requirement> {
        let (condition, words) =
            (self.condition(condition)?, words.map(|words| self.expressions(words)).transpose()?);
        let names_a_player = |expr: &&Expr| expr.any(&mut |inner| matches!(inner.node, Node::Player { .. }));
        if let Some(expr) = words.iter().flatten().chain([&condition]).find(names_a_player) {
            return Err(Fault::new("`require` cannot depend on who is to move")
                .help("a position is the same whoever is to move")
                .at(&expr.span));
        }
        Ok(Requirement { condition, words })
    }

    fn move_rule(&mut self, rule: &ast::Move, span: &Span) -> Fallible<Move> {
        let (clauses, (effect, scores, label)) = self.under(&rule.clauses, |scope| {
            let effect = match &rule.effect {
                ast::Effect::To(target) => Effect::To(scope.target(target)?),
                ast::Effect::Changes(changes) => Effect::Changes(
                    changes.iter().map(|change| scope.change(change)).collect::<Fallible<_>>()?,
                ),
            };
            let scores = rule.scores.as_ref().map(|points| scope.expression(points)).transpose()?;
            scores.iter().try_for_each(infer::require_number)?;
            // Naming the mover in a label does not make a game partizan.
            let reads_mover = scope.names().reads_mover;
            let label = rule.label.as_ref().map(|pieces| scope.expressions(pieces)).transpose()?;
            scope.names().reads_mover = reads_mover;
            Ok((effect, scores, label))
        })?;
        Ok(Move { player: rule.player, kind: rule.kind, clauses, effect, scores, label, span: span.clone() })
    }

    /// A number is a partizan game, so `move to n - 1` would quietly define something that nobody means.
    fn target(&mut self, target: &ast::Expr) -> Fallible<Expr> {
        let target = self.expression(target)?;
        if matches!(target.known.kind, Kind::List | Kind::Set) {
            return Err(self.several_targets(&target));
        }
        let target = infer::require_position(target)?;
        if !looks_like_a_number(&target) {
            return Ok(target);
        }
        let (game, number) = (&self.names().signature.name, target.span.quote());
        Err(Fault::new("`move to` needs a position, but this is a number")
            .help(format!("write `{game}({number})`; the number as a partizan game is `value({number})`"))
            .at(&target.span))
    }

    fn several_targets(&mut self, target: &Expr) -> Fault {
        let (game, written) = (&self.names().signature.name, target.span.quote());
        let help = match (target.known.element, &target.node) {
            (Kind::Position, _) => {
                "for their sum write `G + H` or `sum(…)`; for a choice among them, `move to G for G in …`"
                    .into()
            }
            (_, Node::List(_) | Node::Literal(_)) if written.starts_with('(') => {
                format!("write `{game}{written}`")
            }
            _ => format!("write `{game}({written})`, or for a choice `move to {game}(x) for x in …`"),
        };
        Fault::new(format!("`move to` needs a position, but this is {}", target.known.kind))
            .help(help)
            .at(&target.span)
    }

    fn change(&mut self, change: &ast::Change) -> Fallible<Change> {
        let signature = self.names().signature.clone();
        let Name { text: name, span } = &change.field;
        let field = signature.field(name).map_err(|fault| {
            let help = match closest(name, signature.fields.iter().map(|field| field.name.as_str())) {
                _ if signature.parameters.contains(name) => {
                    "a parameter never changes; declare it with `heaps` or `state`".into()
                }
                Some(meant) => return fault.meaning(meant).at(span),
                None => format!("declare it with `heaps {name}` or `state {name}: int`"),
            };
            fault.help(help).at(span)
        })?;
        let subscripts: Vec<_> =
            change.subscripts.iter().map(|indices| self.expressions(indices)).collect::<Fallible<_>>()?;
        let mut known = field_type(signature.fields[field].kind);
        for indices in &subscripts {
            infer::check_subscript(known.kind, indices).map_err(|fault| fault.at(&change.span))?;
            known = if indices[0].known.kind == Kind::Number { Type::of(known.element) } else { Type::ANY };
        }
        let value = self.expression(&change.value)?;
        if known.kind == Kind::Number && matches!(value.known.kind, Kind::List | Kind::Set) {
            return Err(Fault::new(format!("a change takes one number, but this is {}", value.known.kind))
                .help(format!("write `k` here, and add `for k in {}`", value.span.quote()))
                .at(&value.span));
        }
        match change.operator {
            Some(operator) => {
                let target = Expr { node: Node::Context(field), known, span: span.clone() };
                let combined = Node::Arithmetic(operator, target.into(), value.clone().into());
                infer::type_of(&combined).map_err(|fault| fault.at(&change.span))?;
            }
            None if known.kind == Kind::Position => {
                infer::require(&value, Kind::may_be_position, Kind::Position)?
            }
            None if known.kind == Kind::Number => infer::require_number(&value)?,
            None => infer::require(&value, |kind| known.kind == Kind::Any || kind == known.kind, known.kind)?,
        }
        Ok(Change { field, subscripts, operator: change.operator, value, span: change.span.clone() })
    }
}

/// Whether this is a computed number, or arithmetic on one in which no position or value is seen.
fn looks_like_a_number(expr: &Expr) -> bool {
    match (&expr.node, expr.known.kind) {
        (Node::Literal(_), _) => false,
        (Node::Arithmetic(_, a, b), Kind::Any) => looks_like_a_number(a) || looks_like_a_number(b),
        (_, kind) => kind == Kind::Number,
    }
}

fn check_ending_admits(rule: &Move, ending: Ending) -> Fallible<()> {
    match &rule.scores {
        Some(points) if ending != Ending::Score => {
            Err(Fault::new(format!("points have no effect under {}", ending.words()))
                .help("write `ending score 0`")
                .at(&points.span))
        }
        _ if rule.kind == MoveKind::Winning && ending == Ending::Score => {
            Err(Fault::new("in scoring play the points decide, so no move wins at once").at(&rule.span))
        }
        _ => Ok(()),
    }
}
