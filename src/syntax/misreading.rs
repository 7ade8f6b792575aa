//! Spellings that parse, but that a reader would take to mean something else. A slip in a rule defines
//! another game whose answers look just as good, so each of these is refused with its fix.

use super::ast::{Arithmetic, Brackets, Comparison, Expr, ExprKind, Logic};
use crate::fault::{Fallible, Fault, Span};

pub fn single_equals() -> Fault {
    Fault::new("`=` gives something a value, and does not compare").help("to compare, write `==`")
}

/// Looks at one operator whose operands were checked already.
pub fn check(expr: &Expr) -> Fallible<()> {
    let refuse = |message: &str, help: String, fixes: &[String]| {
        Err(fixes.iter().fold(Fault::new(message).help(help).at(&expr.span), Fault::fix))
    };
    match &expr.kind {
        ExprKind::Arithmetic(sign @ (Arithmetic::Add | Arithmetic::Subtract), left, right) => {
            let Some((value, modulus)) = leading_mod(right) else { return Ok(()) };
            let fixes = [
                expr.span.bracketing(&left.span, &value.span),
                expr.span.bracketing(&value.span, &modulus.span),
            ];
            let (left, sign, value, modulus) =
                (left.span.quote(), sign.symbol(), value.span.quote(), modulus.span.quote());
            refuse(
                "this `mod` can be read in two ways",
                format!(
                    "write `({left} {sign} {value}) mod {modulus}` or `{left} {sign} ({value} mod {modulus})`"
                ),
                &fixes,
            )
        }
        ExprKind::Arithmetic(Arithmetic::Power, left, right) => {
            let Some((a, b)) = bare(left, Arithmetic::Power) else { return Ok(()) };
            let fixes = [expr.span.bracketing(&b.span, &right.span)];
            let (a, b, c) = (a.span.quote(), b.span.quote(), right.span.quote());
            refuse(
                "`^` is a power, and a tower of powers needs brackets",
                format!("for the nim-sum write `{a} xor {b} xor {c}`, and for a tower `{a}^({b}^{c})`"),
                &fixes,
            )
        }
        ExprKind::Logic(Logic::Iff, left, _)
            if !left.bracketed && matches!(left.kind, ExprKind::Logic(Logic::Iff, ..)) =>
        {
            refuse("a chain of `iff` can be read in two ways", "write `(a iff b) and (b iff c)`".into(), &[])
        }
        ExprKind::Compare(first, links) => check_last_link(first, links, &expr.span),
        _ => Ok(()),
    }
}

/// Many people write `{1..5}` or `[1..5]` for five numbers, but here they would hold one list.
pub fn check_collection(brackets: Brackets, items: &[Expr]) -> Fallible<()> {
    let is_range = |item: &&Expr| !item.bracketed && matches!(item.kind, ExprKind::Range { .. });
    let Some(Expr { span, .. }) = items.iter().find(is_range) else { return Ok(()) };
    let range = span.quote();
    let help = match brackets {
        Brackets::Curly => format!("for its numbers write `set({range})`, and for one element `({range})`"),
        Brackets::Square if items.len() == 1 => {
            format!("`{range}` is a list already; a list that holds it is `[({range})]`")
        }
        _ => return Ok(()),
    };
    Err(Fault::new("a range in these brackets can be read in two ways").help(help).at(span))
}

fn check_last_link(first: &Expr, links: &[(Comparison, Expr)], span: &Span) -> Fallible<()> {
    let (left, (comparison, right)) = match links {
        [.., (_, left), last] => (left, last),
        _ => (first, &links[0]),
    };
    if links.len() > 1
        && let Some((a, b)) = bare(left, Arithmetic::Xor)
    {
        let (before, after) = (span.to(&a.span).quote(), b.span.to(span).quote());
        return Err(Fault::new("`xor` is for integers, and binds more tightly than a comparison")
            .help(format!("for exactly one of two conditions write `({before}) != ({after})`; to compare a nim-sum, put it in brackets"))
            .at(span));
    }
    match leading_mod(right) {
        Some((residue, modulus)) if is_literal(residue) => {
            let sign = if *comparison == Comparison::NotEqual { "!=" } else { "==" };
            let is_simple = left.bracketed || !matches!(left.kind, ExprKind::Arithmetic(..));
            let value = if is_simple { left.span.quote() } else { format!("({})", left.span.quote()) };
            let (modulus, residue) = (modulus.span.quote(), residue.span.quote());
            let residue = if residue.starts_with(['-', '−']) {
                format!("({residue} mod {modulus})")
            } else {
                residue
            };
            let meant = format!("{value} mod {modulus} {sign} {residue}");
            let fault = Fault::new("`mod` is an operator here, and does not state a congruence");
            let fault = fault.help(format!("write `{meant}`")).at(span);
            let is_all = links.len() == 1
                && matches!(comparison, Comparison::Equal | Comparison::NotEqual)
                && bare(right, Arithmetic::Mod).is_some_and(|(before, _)| is_literal(before));
            Err(if is_all { fault.fix(meant) } else { fault })
        }
        _ => Ok(()),
    }
}

fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Negate(inner) => is_literal(inner),
        kind => matches!(kind, ExprKind::Number(_)),
    }
}

/// The operands of `expr`, if it is `operator` outside brackets.
fn bare(expr: &Expr, operator: Arithmetic) -> Option<(&Expr, &Expr)> {
    match &expr.kind {
        ExprKind::Arithmetic(found, left, right) if *found == operator && !expr.bracketed => {
            Some((left, right))
        }
        _ => None,
    }
}

/// The operands of the word `mod` in a product that is outside brackets. `%` has Python's reading.
fn leading_mod(expr: &Expr) -> Option<(&Expr, &Expr)> {
    use Arithmetic::{Divide, FloorDivide, Mod, Multiply};
    let (left, right) =
        [Mod, Multiply, Divide, FloorDivide].into_iter().find_map(|operator| bare(expr, operator))?;
    let between = Span { start: left.span.end, end: right.span.start, ..expr.span.clone() };
    if between.quote() == "mod" { Some((left, right)) } else { leading_mod(left) }
}
