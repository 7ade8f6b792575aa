//! Slips inside clauses and expressions.

use super::{Scene, advise};
use crate::fault::{FIRST_TERMS, Fault};
use crate::syntax::token::{Kind, RESERVED};
use crate::syntax::{Rule, misreading};

impl Scene<'_> {
    pub(super) fn in_clauses(&self) -> Option<Fault> {
        let follows_value = self.expects(Rule::infix);
        match (self.previous(), self.found.text) {
            (",", _)
                if self.has("first")
                    && self.has("for")
                    && self.next().is_some_and(|next| next.text == ")") =>
            {
                let help = if self.has("if") {
                    FIRST_TERMS
                } else {
                    "give the range an end, as in `[n^2 for n in 0..<5]`"
                };
                advise("`first` gives one element, and takes no count", help)
            }
            (_, "step" | "by") if self.has("..") || self.has("..<") => advise(
                "a range has no step",
                "write `for n in 0..20 if n mod 2 == 0`, or `for k in 0..10 where n = 2 * k`",
            ),
            ("all" | "each" | "every", _) if self.expects(Rule::IN) => {
                advise("`for` is followed by a name", "write `for n in 1..10`")
            }
            (name, ",") if self.expects(Rule::IN) => advise(
                &format!("`{name}` needs its own `in`"),
                "write `for a in S, b in S`, or `for (a, b) in pairs`",
            ),
            (_, "<" | "<=" | ">" | ">=" | "==" | "!=") if self.expects(Rule::IN) => {
                advise("a condition starts with `if`", "write `for n in 1..10 if n > 2`")
            }
            (_, "=" | "from") if self.expects(Rule::IN) => {
                advise("a loop needs `in`", "write `for n in 1..10`")
            }
            ("for", _) if self.found.kind == Kind::Number => {
                advise("a loop names its variable first", "write `for n in 1..10`")
            }
            (_, "to") if follows_value && self.has("for") => advise("a range has two dots", "write `1..n`"),
            (_, "in") if self.expects(Rule::equals) => {
                advise("`where` names one value", "a loop starts with `for`")
            }
            (_, "when" | "unless" | "provided" | "such") if follows_value => {
                advise("a condition starts with `if`", "write `if n > 2`")
            }
            _ => None,
        }
    }

    pub(super) fn after_is(&self) -> Option<Fault> {
        if !self.expects(Rule::outcome) {
            return None;
        }
        let word = if matches!(self.found.text, "a" | "an") { self.next()? } else { self.found };
        let help = match word.text {
            "even" | "odd" => "n is even if `n mod 2 == 0`, and odd if `n mod 2 == 1`",
            "prime" | "composite" => "write `is_prime(n)` or `not is_prime(n)`",
            "square" | "perfect" => "for a square write `is_square(n)`",
            "number" => "write `is_number(G)`",
            "divisible" | "multiple" | "divisor" => "k divides n if `n mod k == 0`",
            "in" => "write `x in S` or `x not in S`",
            "p" | "n" | "l" | "r" | "d" | "P" | "N" | "win" | "winning" | "won" | "loss" | "losing"
            | "lost" => "write `G is N` if the player to move wins, and `G is P` if that player loses",
            _ => "to compare values, write `==`, `!=` or `<`",
        };
        advise("`is` tests only for the outcomes P, N, L, R and D", help)
    }

    pub(super) fn in_a_value(&self) -> Option<Fault> {
        let follows_value = self.expects(Rule::infix);
        let wants_only_a_name =
            [Rule::name, Rule::pattern, Rule::heap].iter().any(|rule| self.expects(*rule))
                && !self.expects(Rule::number);
        let previous = self.line.last()?;
        match self.found.text {
            "=" if follows_value && self.line.len() == 1 && previous.kind == Kind::Word => advise(
                "a definition starts with `let`",
                &format!("write `let {} = …`, or `==` to compare", previous.text),
            ),
            "=" if follows_value => Some(misreading::single_equals().fix("==")),
            "==" if self.expects(Rule::equals) || self.expects(Rule::assign) => advise(
                "`==` compares, and gives nothing a value",
                "write `=` here; a condition goes after `if`",
            ),
            "else" if follows_value => {
                advise("this `else` has no `then`", "a conditional is written `if C then A else B`")
            }
            "divides" if follows_value => advise("`divides` is no operator", "k divides n if `n mod k == 0`"),
            ".." | "..<" if self.wants_a_value() => advise(
                "a range needs its start",
                "the first i elements are `xs[0..<i]`, and `0..i` includes i",
            ),
            ":" if self.expects(Rule::close_square) || previous.text == "[" => {
                advise("a slice is written with a range", "write `xs[a..<b]`")
            }
            ":" if self.expects(Rule::close_curly) && !self.expects(Rule::semicolon) => {
                advise("braces make a set, and hold no `:`", "write `{x for x in S if C}`")
            }
            word if RESERVED.contains(&word) && wants_only_a_name => {
                advise(&format!("`{word}` is a reserved word"), "choose another name")
            }
            word if follows_value && self.found.kind == Kind::Word && previous.end() == self.found.start => {
                (previous.kind == Kind::Number).then(|| {
                    let help = format!("write `{} * {word}`", previous.text);
                    Fault::new("a product needs `*`").help(help).fix(format!(" * {word}"))
                })
            }
            _ => None,
        }
    }
}
