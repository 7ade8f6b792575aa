//! LaTeX that any engine compiles, with only the packages that its first line names.

use super::mathematics::{self, Typeface};
use super::table::{GAP, PAGE_WIDTH};
use super::{Column, Layout, Markup, letters};
use crate::show::table::cell;
use crate::theory::grid::Grid;
use crate::value::Value;

/// A longer integer may be broken between lines.
const MOST_DIGITS: usize = 30;

#[derive(Default)]
pub struct Latex;

impl Markup for Latex {
    const OPENING: &str = "% Needs \\usepackage{amsmath, array, booktabs, longtable}\n";

    fn words(text: &str) -> String {
        letters::escaped(text, false)
    }

    fn code(text: &str) -> String {
        format!(r"\texttt{{{}}}", letters::escaped(text, true))
    }

    fn formula(text: &str) -> String {
        format!("${text}$")
    }

    fn value(value: &Value) -> String {
        match value {
            _ if let Some(formula) = mathematics::of::<Latex>(value) => format!("${formula}$"),
            Value::Graph(_) | Value::Grid(_) | Value::Position(_) | Value::Ruleset(_) => {
                Self::code(&cell(value))
            }
            _ => Self::words(&cell(value)),
        }
    }

    fn strong(marked: &str) -> String {
        format!(r"\textbf{{{marked}}}")
    }

    fn paragraph(marked: &str) -> String {
        format!("{marked}\n")
    }

    fn list(items: &[String]) -> String {
        let items: String = items.iter().map(|item| format!("\\item {item}\n")).collect();
        format!("\\begin{{itemize}}\n{items}\\end{{itemize}}\n")
    }

    fn board(board: &Grid) -> String {
        let columns = board.columns();
        let rule = format!(" \\\\ \\cline{{2-{}}}\n", columns + 1);
        let numbers =
            (0..columns).map(|column| format!(r" & \multicolumn{{1}}{{c}}{{\scriptsize {column}}}"));
        let mut text = format!("\\begin{{tabular}}{{r|*{{{columns}}}{{c|}}}}\n\\multicolumn{{1}}{{r}}{{}}");
        text.extend(numbers.chain([rule.clone()]));
        for row in 0..board.rows() {
            let square = |column: usize| match board.get(row as i64, column as i64) {
                '.' => " & ".to_owned(),
                '#' => r" & \rule{1.2ex}{1.2ex}".to_owned(),
                piece => format!(" & {}", Self::code(&piece.to_string())),
            };
            text += &format!(r"{{\scriptsize {row}}}{}{rule}", String::from_iter((0..columns).map(square)));
        }
        text + "\\end{tabular}\n"
    }

    fn corner(down: &str, across: &str) -> String {
        format!(r"{down}\,$\backslash$\,{across}")
    }

    fn table_head(layout: &Layout, headings: &[String]) -> String {
        let (name, columns) = (environment(layout), columns(layout));
        // Without the stretch, the fractions of two rows would touch.
        let mut text = "\\begin{center}\\renewcommand{\\arraystretch}{1.2}\n".to_owned();
        text.extend(layout.title.iter().map(|title| format!("{title}\\par\\nopagebreak\\smallskip\n")));
        text += &format!("\\begin{{{name}}}{{{columns}}}\n\\toprule\n{}", Self::table_row(layout, headings));
        text + if layout.is_long { "\\midrule\n\\endhead\n" } else { "\\midrule\n" }
    }

    fn table_row(_: &Layout, cells: &[String]) -> String {
        format!("{} \\\\\n", cells.join(" & "))
    }

    fn table_foot(layout: &Layout) -> String {
        format!("\\bottomrule\n\\end{{{}}}\n\\end{{center}}\n", environment(layout))
    }
}

impl Typeface for Latex {
    const SUBSCRIPT: [&str; 2] = ["_{", "}"];
    const SUPERSCRIPT: [&str; 2] = ["^{", "}"];
    const TINY_AND_MINY: [&str; 2] = [r"{\boldsymbol{+}}", r"{\boldsymbol{-}}"];

    fn collection(items: &[Value]) -> String {
        let item = |item: &Value| match item.characters() {
            Some(_) => Latex::code(&crate::value::Typed(item).to_string()),
            None => {
                mathematics::of::<Latex>(item).unwrap_or_else(|| format!(r"\text{{{}}}", Latex::value(item)))
            }
        };
        // TeX reads no line of more than some thousands of items.
        let line = |items: &[Value]| Vec::from_iter(items.iter().map(item)).join(r",\allowbreak ");
        Vec::from_iter(items.chunks(100).map(line)).join(",\\allowbreak\n")
    }

    fn digits(digits: &str) -> String {
        let stretch = if digits.len() <= MOST_DIGITS { MOST_DIGITS } else { 10 };
        Vec::from_iter(digits.as_bytes().chunks(stretch).map(String::from_utf8_lossy)).join("\\allowbreak\n")
    }

    fn fraction(top: &str, bottom: &str) -> String {
        format!(r"\frac{{{top}}}{{{bottom}}}")
    }

    fn irrational(before: &str, radicand: &str, bottom: Option<&str>) -> String {
        let top = format!(r"{before}\sqrt{{{radicand}}}");
        bottom.map_or_else(|| top.clone(), |bottom| Self::fraction(&top, bottom))
    }

    fn name(name: &str) -> String {
        format!(r"\mathrm{{{name}}}")
    }

    fn bars(count: usize) -> String {
        if count == 1 { r"\mid ".into() } else { format!(r"\mathrel{{{}}}", r"\vert".repeat(count)) }
    }

    /// Braces round a sign keep it from being spaced as an operator.
    fn sign(sign: char) -> String {
        match sign {
            '{' => r"\{",
            '}' => r"\}",
            '*' => "{*}",
            '-' => "{-}",
            '±' => r"{\pm}",
            '↑' => r"{\uparrow}",
            '↓' => r"{\downarrow}",
            '⇑' => r"{\Uparrow}",
            '⇓' => r"{\Downarrow}",
            '∞' => r"\infty",
            '&' => r"\mathbin{\&}",
            '#' => r"\#",
            '<' => r"\langle ",
            '>' => r"\rangle ",
            ':' => "{:}",
            _ => return sign.into(),
        }
        .into()
    }
}

/// `None` for a value that is no mathematics.
pub fn latex_formula(value: &Value) -> Option<String> {
    mathematics::of::<Latex>(value)
}

fn environment(layout: &Layout) -> &'static str {
    if layout.is_long { "longtable" } else { "tabular" }
}

/// Where a table is wider than the page, its long columns share what the others leave, and break their lines.
fn columns(Layout { columns, is_grid, .. }: &Layout) -> String {
    let fair = PAGE_WIDTH / columns.len();
    let is_too_wide = !is_grid && columns.iter().map(|column| column.width + GAP).sum::<usize>() > PAGE_WIDTH;
    let breaks = |column: &&Column| is_too_wide && column.width + GAP > fair.max(12);
    let taken: usize = columns.iter().filter(|column| !breaks(column)).map(|column| column.width + GAP).sum();
    let share = PAGE_WIDTH.saturating_sub(taken) / columns.iter().filter(breaks).count().max(1);
    let share = (share.max(10) - GAP - 1) as f64 / PAGE_WIDTH as f64;
    let letters = columns.iter().map(|column| match column.is_flush_right {
        _ if breaks(&column) => format!(r">{{\raggedright\arraybackslash}}p{{{share:.2}\linewidth}}"),
        true => "r".into(),
        false => "l".into(),
    });
    letters.collect()
}
