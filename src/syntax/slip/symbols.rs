//! Symbols from mathematics and other languages.

use super::{Scene, advise};
use crate::fault::Fault;
use crate::syntax::Rule;
use crate::syntax::token::{Kind, tokens};

const CONFUSED: &str = "for \"G is confused with H\" write `confused(G, H)`";

impl Scene<'_> {
    /// The language's own spelling of the symbol that was found, where it can stand in the same place.
    pub(super) fn respelt(&self) -> Option<String> {
        let word = match self.found.text {
            "**" => return Some("^".into()),
            "²" => return Some("^2".into()),
            "³" => return Some("^3".into()),
            "..." | "…" => return Some("..".into()),
            "–" | "—" => return Some("-".into()),
            "&&" => "and",
            "<=>" | "<==>" | "<->" | "⇔" | "⟺" | "↔" => "iff",
            "==>" | "⇒" | "⟹" if !self.is_in_changes() => "implies",
            _ => return None,
        };
        let gap = |is_touching| if is_touching { " " } else { "" };
        let touches_the_last = self.line.last().is_some_and(|last| last.end() == self.found.start);
        Some(format!("{}{word}{}", gap(touches_the_last), gap(!self.rest.starts_with(char::is_whitespace))))
    }

    pub(super) fn arrow(&self) -> Option<Fault> {
        let help = match self.found.text {
            "<=>" | "<==>" | "<->" | "⇔" | "⟺" | "↔" => "write `iff`",
            arrow if !["->", "=>", "==>", "→", "↦", "⇒", "⟹"].contains(&arrow) => return None,
            _ if self.is_in_changes() => {
                "a move gives a field its new value, as in `move n = n - 1`, or leads to a position, as in `move to G`"
            }
            "=>" => "write `implies`, or `>=` to compare",
            "->" | "→" | "↦" => "write `implies`; a function is written `let f(n) = …`",
            _ => "write `implies`",
        };
        advise(&format!("`{}` is no operator", self.found.text), help)
    }

    /// A symbol that the language lacks.
    pub(super) fn symbol(&self) -> Option<Fault> {
        let no_operator = |help: &str| advise(&format!("`{}` is no operator", self.found.text), help);
        match self.found.text {
            "*=" | "/=" => {
                advise("a change is written with `=`, `+=` or `-=`", "write it in full, as in `n = n // 2`")
            }
            "**" | "²" | "³" => no_operator("a power is written `2^n`"),
            "&&" | "&" => no_operator("write `and`; for bits `bit_and(a, b)`, for sets `intersect(a, b)`"),
            "|" | "||" | "∣" if self.is_in_braces_or_a_builder() => {
                no_operator("a set is written `{x for x in S if C}`, and a game `value(\"{0|1}\")`")
            }
            "||" => no_operator(&format!("{CONFUSED}, and for conditions `or`")),
            "∥" | "‖" => no_operator(CONFUSED),
            "|" | "∣" if self.wants_a_value() => no_operator("write `abs(x)`, or `len(S)` for a size"),
            "|" | "∣" => no_operator(
                "for \"k divides n\" write `n mod k == 0`; for conditions `or`, and for bits `bit_or(a, b)`",
            ),
            "∤" => no_operator("for \"k does not divide n\" write `n mod k != 0`"),
            "*" | "∗" | "^" | "↑" | "↓" | "±" if self.wants_a_value() => advise(
                &format!("a value cannot start with `{}`", self.found.text),
                &match self.next().filter(|next| self.found.text == "*" && self.rest.starts_with(next.text)) {
                    Some(size) if matches!(size.kind, Kind::Number | Kind::Word) => {
                        format!("the nimber is written `nimber({})`", size.text)
                    }
                    _ => "a game value is written `nimber(1)`, or as a text in `value(\"^*\")`".into(),
                },
            ),
            "!" => no_operator("write `not`, or `factorial(n)`"),
            "≡" => no_operator("a congruence is written `n mod 3 == 1`"),
            ">" if self.previous() == "<" => {
                advise("`<>` is no operator", &format!("{CONFUSED}, and for \"not equal\" `!=`"))
            }
            "..." | "…" => advise("a range has two dots", "write `1..n`"),
            "'" | "‘" | "’" => advise("text goes in double quotes", "write \"…\""),
            "–" | "—" => advise("this is a dash, and no minus sign", "type `-`"),
            "//" if !self.expects(Rule::infix) => advise("`//` divides", "a comment starts with `#`"),
            symbol if self.found.kind == Kind::Symbol && !"≤≥≠−×⊕∈∉".contains(symbol) => {
                let code = symbol.chars().find(|c| !c.is_ascii_graphic())? as u32;
                Some(Fault::new(format!("the character U+{code:04X} has no meaning here")))
            }
            _ => None,
        }
    }

    /// Whether a bar stands as in `{0|1}`, or as in `[x | x in S]`.
    fn is_in_braces_or_a_builder(&self) -> bool {
        let second = tokens(self.rest).filter(|token| !token.is_blank()).nth(1);
        self.has("{") && !self.has("}") && !self.has("for")
            || second.is_some_and(|token| matches!(token.text, "in" | "∈"))
    }
}
