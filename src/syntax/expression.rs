//! Builds expressions from the grammar's flat runs of operands and operators, by precedence climbing.

use super::ast::*;
use super::pairs::{Builder, Children, Pair, spelling, unquote};
use super::{Rule, misreading};
use crate::fault::{Fallible, Fault, Span};
use crate::limits::{CHAIN, INTEGER_SIZE, Stop};
use dashu_int::UBig;
use dashu_ratio::RBig;

/// From loosest to tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Start,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Xor,
    Sum,
    Product,
    Negation,
    Power,
}

enum Operator {
    Logic(Logic),
    Compare(Comparison),
    Range { inclusive: bool },
    Arithmetic(Arithmetic),
    Endless,
    Is,
}

impl Expr {
    pub(super) fn new(kind: ExprKind, span: Span) -> Fallible<Expr> {
        let tallest =
            |exprs: &mut dyn Iterator<Item = &Expr>| exprs.map(|expr| expr.height).max().unwrap_or(0);
        let below = match &kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Name(_) => 0,
            ExprKind::List(items) | ExprKind::Set(items) => tallest(&mut items.iter()),
            ExprKind::Comprehension { body, clauses, .. } => {
                2 * clauses.len() + tallest(&mut clauses.iter().map(Clause::expression)).max(body.height)
            }
            ExprKind::Negate(one) | ExprKind::Not(one) | ExprKind::Field(one, _) => one.height,
            ExprKind::Is { position, .. } => position.height,
            ExprKind::Arithmetic(_, a, b) | ExprKind::Logic(_, a, b) => a.height.max(b.height),
            ExprKind::Compare(first, rest) => tallest(&mut rest.iter().map(|link| &link.1)).max(first.height),
            ExprKind::Range { first, last, .. } => {
                first.height.max(last.as_ref().map_or(0, |last| last.height))
            }
            ExprKind::If(branches) => tallest(&mut branches.iter()),
            ExprKind::Call(callee, rest) => {
                tallest(&mut rest.iter().map(|named| &named.1)).max(callee.height)
            }
            ExprKind::Subscript(base, rest) => tallest(&mut rest.iter()).max(base.height),
        };
        CHAIN.admit(below).map_err(|stop| Fault::from(stop).at(&span))?;
        Ok(Expr { kind, span, bracketed: false, height: below + 1 })
    }
}

impl Builder<'_> {
    pub fn expressions(&self, children: &mut Children) -> Fallible<Vec<Expr>> {
        children.repeated(Rule::expression).map(|pair| self.expression(pair)).collect()
    }

    pub fn expression(&self, pair: Pair) -> Fallible<Expr> {
        self.tighter_than(Level::Start, &mut Children::of(pair), 0)
    }

    fn tighter_than(&self, floor: Level, run: &mut Children, depth: usize) -> Fallible<Expr> {
        let mut left = self.operand(run, depth)?;
        while let Some((operator, level)) = run.peek().map(operator).filter(|(_, level)| *level > floor) {
            let pair = run.required();
            let at_operator = self.span(&pair);
            let mut right = |floor| self.tighter_than(floor, run, depth + 1);
            let start = left.span.clone();
            let (end, kind) = match operator {
                Operator::Logic(logic) => {
                    // `implies` groups to the right.
                    let right = right(if logic == Logic::Implies { Level::Iff } else { level })?;
                    (right.span.clone(), ExprKind::Logic(logic, left.into(), right.into()))
                }
                Operator::Arithmetic(arithmetic) => {
                    let right = right(level)?;
                    (right.span.clone(), ExprKind::Arithmetic(arithmetic, left.into(), right.into()))
                }
                Operator::Compare(comparison) => {
                    let right = right(level)?;
                    (right.span.clone(), chain(left, comparison, right)?)
                }
                Operator::Range { inclusive } => {
                    let last = right(level)?;
                    (
                        last.span.clone(),
                        ExprKind::Range { first: left.into(), last: Some(last.into()), inclusive },
                    )
                }
                Operator::Endless => {
                    (at_operator, ExprKind::Range { first: left.into(), last: None, inclusive: true })
                }
                Operator::Is => {
                    let outcome = pair.as_str().trim_end().chars().next_back().unwrap_or('P');
                    let negated = Children::of(pair).optional(Rule::not).is_some();
                    (at_operator, ExprKind::Is { position: left.into(), outcome, negated })
                }
            };
            left = Expr::new(kind, start.to(&end))?;
            misreading::check(&left)?;
        }
        Ok(left)
    }

    fn operand(&self, run: &mut Children, depth: usize) -> Fallible<Expr> {
        let pair = run.required();
        let span = self.span(&pair);
        CHAIN.admit(depth).map_err(|stop| Fault::from(stop).at(&span))?;
        if let rule @ (Rule::negate | Rule::not) = pair.as_rule() {
            let level = if rule == Rule::not { Level::Not } else { Level::Negation };
            let inner = Box::new(self.tighter_than(level, run, depth + 1)?);
            let span = span.to(&inner.span);
            return Expr::new(
                if rule == Rule::not { ExprKind::Not(inner) } else { ExprKind::Negate(inner) },
                span,
            );
        }
        let mut operand = self.primary(pair)?;
        while run
            .peek()
            .is_some_and(|next| matches!(next.as_rule(), Rule::call | Rule::subscript | Rule::field))
        {
            let suffix = run.required();
            let (rule, span) = (suffix.as_rule(), operand.span.to(&self.span(&suffix)));
            let mut children = Children::of(suffix);
            let kind = match rule {
                Rule::call => ExprKind::Call(operand.into(), self.arguments(children)?),
                Rule::subscript => ExprKind::Subscript(operand.into(), self.expressions(&mut children)?),
                _ => ExprKind::Field(operand.into(), self.name(children.required())),
            };
            operand = Expr::new(kind, span)?;
        }
        Ok(operand)
    }

    fn primary(&self, pair: Pair) -> Fallible<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number => {
                ExprKind::Number(number(pair.as_str()).map_err(|stop| Fault::from(stop).at(&span))?)
            }
            Rule::text => ExprKind::Text(unquote(&pair)),
            Rule::conditional => {
                let mut children = Children::of(pair);
                let mut branch = || self.expression(children.required());
                ExprKind::If(Box::new([branch()?, branch()?, branch()?]))
            }
            Rule::round => return self.bracketed(pair, Brackets::Round),
            Rule::square => return self.bracketed(pair, Brackets::Square),
            Rule::curly => return self.bracketed(pair, Brackets::Curly),
            _ => ExprKind::Name(spelling(&pair)),
        };
        Expr::new(kind, span)
    }

    fn bracketed(&self, pair: Pair, brackets: Brackets) -> Fallible<Expr> {
        let span = self.span(&pair);
        let has_comma = pair.clone().into_inner().any(|child| child.as_rule() == Rule::comma);
        let mut children = Children::of(pair);
        let mut items = self.expressions(&mut children)?;
        let clauses = children.next().map_or(Ok(Vec::new()), |clauses| self.clauses(clauses))?;
        if !clauses.is_empty() {
            return comprehension(brackets, items, clauses, Some(span));
        }
        misreading::check_collection(brackets, &items)?;
        match brackets {
            Brackets::Round if items.len() == 1 && !has_comma => {
                Ok(Expr { bracketed: true, span, ..items.remove(0) })
            }
            Brackets::Curly => Expr::new(ExprKind::Set(items), span),
            _ => Expr::new(ExprKind::List(items), span),
        }
    }

    fn arguments(&self, mut children: Children) -> Fallible<Vec<(Option<Name>, Expr)>> {
        let mut arguments = Vec::new();
        for argument in children.repeated(Rule::argument) {
            let mut children = Children::of(argument);
            let name = children.optional(Rule::name).map(|name| self.name(name));
            arguments.push((name, self.expression(children.required())?));
        }
        let clauses = children.next().map_or(Ok(Vec::new()), |clauses| self.clauses(clauses))?;
        if clauses.is_empty() {
            return Ok(arguments);
        }
        if let [(Some(name), value)] = &arguments[..] {
            return Err(misreading::single_equals().at(&name.span.to(&value.span)));
        }
        let items = arguments.into_iter().map(|(_, value)| value).collect();
        Ok(vec![(None, comprehension(Brackets::Round, items, clauses, None)?)])
    }
}

fn comprehension(
    brackets: Brackets,
    mut items: Vec<Expr>,
    clauses: Vec<Clause>,
    span: Option<Span>,
) -> Fallible<Expr> {
    let body = items.remove(0);
    if let Some(last) = items.last() {
        return Err(Fault::new("clauses follow one expression, and here are several")
            .help("put a pair in brackets, `(x, y) for …`, and an argument's clauses too, `f(a, [x for …])`")
            .at(&body.span.to(&last.span)));
    }
    let span = span.unwrap_or_else(|| body.span.to(&clauses[clauses.len() - 1].expression().span));
    Expr::new(ExprKind::Comprehension { brackets, body: body.into(), clauses }, span)
}

/// `a < b < c` is one chain, and `(a < b) == c` is not.
fn chain(left: Expr, comparison: Comparison, right: Expr) -> Fallible<ExprKind> {
    Ok(match left.kind {
        ExprKind::Compare(first, mut links) if !left.bracketed => {
            CHAIN.admit(links.len()).map_err(|stop| Fault::from(stop).at(&right.span))?;
            links.push((comparison, right));
            ExprKind::Compare(first, links)
        }
        _ => ExprKind::Compare(left.into(), vec![(comparison, right)]),
    })
}

fn operator(pair: &Pair) -> (Operator, Level) {
    let logic = |logic, level| (Operator::Logic(logic), level);
    let compare = |comparison| (Operator::Compare(comparison), Level::Comparison);
    let arithmetic = |arithmetic, level| (Operator::Arithmetic(arithmetic), level);
    match pair.as_str() {
        _ if pair.as_rule() == Rule::endless => (Operator::Endless, Level::Range),
        _ if pair.as_rule() == Rule::is_test => (Operator::Is, Level::Comparison),
        "iff" => logic(Logic::Iff, Level::Iff),
        "implies" => logic(Logic::Implies, Level::Implies),
        "or" => logic(Logic::Or, Level::Or),
        "and" => logic(Logic::And, Level::And),
        "==" => compare(Comparison::Equal),
        "!=" | "≠" => compare(Comparison::NotEqual),
        "<" => compare(Comparison::Less),
        "<=" | "≤" => compare(Comparison::AtMost),
        ">" => compare(Comparison::Greater),
        ">=" | "≥" => compare(Comparison::AtLeast),
        "in" | "∈" => compare(Comparison::In),
        ".." => (Operator::Range { inclusive: true }, Level::Range),
        "..<" => (Operator::Range { inclusive: false }, Level::Range),
        "xor" | "⊕" => arithmetic(Arithmetic::Xor, Level::Xor),
        "+" => arithmetic(Arithmetic::Add, Level::Sum),
        "-" | "−" => arithmetic(Arithmetic::Subtract, Level::Sum),
        "++" => arithmetic(Arithmetic::Join, Level::Sum),
        "*" | "×" => arithmetic(Arithmetic::Multiply, Level::Product),
        "/" => arithmetic(Arithmetic::Divide, Level::Product),
        "//" => arithmetic(Arithmetic::FloorDivide, Level::Product),
        "mod" | "%" => arithmetic(Arithmetic::Mod, Level::Product),
        "^" => arithmetic(Arithmetic::Power, Level::Power),
        _ => compare(Comparison::NotIn),
    }
}

/// The exact value of `1_000`, `0.5` or `1e6`.
fn number(text: &str) -> Result<RBig, Stop> {
    let text = text.replace('_', "").to_lowercase();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent =
        exponent.parse::<i32>().map_err(|_| Stop::Limit(INTEGER_SIZE))? as i64 - fraction.len() as i64;
    INTEGER_SIZE.admit((mantissa.len() as u64 + exponent.unsigned_abs()) * 3322 / 1000)?;
    let digits: UBig = format!("{whole}{fraction}").parse().expect("the grammar admits only digits");
    let scale = UBig::from(10u8).pow(exponent.unsigned_abs() as usize);
    Ok(if exponent < 0 { RBig::from_parts(digits.into(), scale) } else { RBig::from(digits * scale) })
}
