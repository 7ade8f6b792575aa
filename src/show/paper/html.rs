//! HTML with no script or style of its own, and MathML for what text cannot set.

use super::mathematics::{self, Typeface};
use super::{Layout, Markup};
use crate::show::table::{cell, visible};
use crate::theory::grid::Grid;
use crate::value::{Kind, Value};
use html_escape::encode_quoted_attribute as escaped;

/// A browser is slow to lay out a longer value.
const LONGEST_VALUE: usize = 100_000;

#[derive(Default)]
pub struct Html;

impl Html {
    /// Lines that keep their spaces.
    pub fn preformatted(text: &str) -> String {
        let lines = text.lines().map(Html::words);
        format!("<pre>{}</pre>\n", Vec::from_iter(lines).join("\n"))
    }
}

impl Markup for Html {
    const OPENING: &str = "";
    const CAN_SCROLL: bool = true;

    fn words(text: &str) -> String {
        escaped(&visible(text.into())).into()
    }

    fn code(text: &str) -> String {
        format!("<code>{}</code>", Self::words(text))
    }

    fn formula(text: &str) -> String {
        format!("<var>{}</var>", Self::words(text))
    }

    fn value(value: &Value) -> String {
        match value {
            Value::Int(small) => small.to_string(),
            _ if let text = cell(value)
                && text.len() > LONGEST_VALUE =>
            {
                Self::words(&text[..text.floor_char_boundary(LONGEST_VALUE)]) + "… (too long to show whole)"
            }
            _ if let Some(formula) = mathematics::of::<Html>(value) => {
                format!(r#"<span class="mathematics">{formula}</span>"#)
            }
            _ if value.kind() == Kind::Text || value.kind() == Kind::Bool => Self::words(&cell(value)),
            _ => Self::code(&cell(value)),
        }
    }

    fn strong(marked: &str) -> String {
        format!("<strong>{marked}</strong>")
    }

    fn paragraph(marked: &str) -> String {
        format!("<p>{marked}</p>\n")
    }

    fn list(items: &[String]) -> String {
        format!("<ul>{}</ul>\n", String::from_iter(items.iter().map(|item| format!("<li>{item}</li>"))))
    }

    /// A notebook has no style sheet of ours, so the squares bring their own.
    fn board(board: &Grid) -> String {
        let square = |symbol: char| {
            let (shade, piece) = match symbol {
                '.' => ("", String::new()),
                '#' => (";background:gray", String::new()),
                _ => ("", Self::words(&symbol.to_string())),
            };
            let style = "border:1px solid gray;width:1.8em;height:1.8em;padding:0;text-align:center";
            format!(r#"<td style="{style}{shade}">{piece}</td>"#)
        };
        let numbers = String::from_iter((0..board.columns()).map(|column| format!("<th>{column}</th>")));
        let mut text =
            format!(r#"<table class="board" style="border-collapse:collapse"><tr><th></th>{numbers}</tr>"#);
        for (row, line) in board.lines().iter().enumerate() {
            text += &format!("<tr><th>{row}</th>{}</tr>", String::from_iter(line.chars().map(square)));
        }
        text + "</table>\n"
    }

    fn corner(down: &str, across: &str) -> String {
        format!("{down}&nbsp;\\&nbsp;{across}")
    }

    fn table_head(layout: &Layout, headings: &[String]) -> String {
        let title =
            layout.title.as_ref().map_or(String::new(), |title| format!("<caption>{title}</caption>"));
        let headings = String::from_iter(headings.iter().map(|heading| format!("<th>{heading}</th>")));
        format!("<table>{title}<thead><tr>{headings}</tr></thead><tbody>\n")
    }

    fn table_row(layout: &Layout, cells: &[String]) -> String {
        let cells =
            cells.iter().zip(&layout.columns).enumerate().map(|(index, (cell, column))| match index {
                0 if layout.is_grid => format!("<th>{cell}</th>"),
                _ if column.is_flush_right => format!("<td>{cell}</td>"),
                _ => format!(r#"<td style="text-align:left">{cell}</td>"#),
            });
        format!("<tr>{}</tr>\n", String::from_iter(cells))
    }

    fn table_foot(_: &Layout) -> String {
        "</tbody></table>\n".into()
    }
}

impl Typeface for Html {
    const SUBSCRIPT: [&str; 2] = ["<sub>", "</sub>"];
    const SUPERSCRIPT: [&str; 2] = ["<sup>", "</sup>"];
    /// On a screen the sign of a miny is hard to tell from a minus.
    const TINY_AND_MINY: [&str; 2] = ["Tiny", "Miny"];

    fn collection(items: &[Value]) -> String {
        let item = |item: &Value| match item.characters() {
            Some(_) => Self::code(&crate::value::Typed(item).to_string()),
            None => mathematics::of::<Html>(item).unwrap_or_else(|| Self::value(item)),
        };
        Vec::from_iter(items.iter().map(item)).join(", ")
    }

    fn digits(digits: &str) -> String {
        digits.into()
    }

    fn fraction(top: &str, bottom: &str) -> String {
        format!("<math><mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac></math>")
    }

    fn irrational(before: &str, radicand: &str, bottom: Option<&str>) -> String {
        let top =
            format!("<mrow><mn>{}</mn><msqrt><mn>{radicand}</mn></msqrt></mrow>", before.replace('-', "−"));
        let whole =
            bottom.map_or_else(|| top.clone(), |bottom| format!("<mfrac>{top}<mn>{bottom}</mn></mfrac>"));
        format!("<math>{whole}</math>")
    }

    fn name(name: &str) -> String {
        name.into()
    }

    fn bars(count: usize) -> String {
        format!("&thinsp;{}&thinsp;", "|".repeat(count))
    }

    fn sign(sign: char) -> String {
        match sign {
            '-' => "−".into(),
            '*' => "∗".into(),
            _ => Self::words(&sign.to_string()),
        }
    }
}
