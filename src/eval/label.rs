//! Words for a move: the rule's own, or else what changed.

use super::{Choice, Frame, Machine, Oracle, Site};
use crate::compile::ir::Expr;
use crate::fault::Fallible;
use crate::value::{Part, Value, brief};

impl<O: Oracle> Machine<O> {
    pub fn label(&mut self, from: &Part, choice: &Choice, site: Site) -> Fallible<String> {
        let Some((pieces, frame)) = site.and_then(|(rule, frame)| Some((rule.label.as_ref()?, frame))) else {
            return Ok(what_changed(from, &choice.to));
        };
        self.words(pieces, frame)
    }

    /// The text after an `as`, with its values filled in.
    pub(super) fn words(&mut self, pieces: &[Expr], frame: Frame) -> Fallible<String> {
        let mut label = String::new();
        for piece in pieces {
            let value = self.eval(piece, frame)?;
            self.budget.write(&mut label, self.written_out(value)?)?;
        }
        Ok(label)
    }
}

fn what_changed(from: &Part, to: &[Part]) -> String {
    let (Part::Atom(before), [Part::Atom(after)]) = (from, to) else {
        return format!("move in {}", brief(from));
    };
    if before.ruleset != after.ruleset {
        return format!("move in {}", brief(from));
    }
    let fields = before.ruleset.signature().fields.iter().zip(before.fields.iter().zip(&after.fields));
    let changes: Vec<String> =
        fields.flat_map(|(field, (old, new))| differences(&field.name, old, new)).collect();
    if changes.is_empty() { "pass".into() } else { changes.join(", ") }
}

fn differences(name: &str, old: &Value, new: &Value) -> Vec<String> {
    const MOST_LISTED: usize = 4;
    let in_detail: Vec<String> = match (old, new) {
        _ if old == new => return Vec::new(),
        (Value::Int(_) | Value::Big(_), _) => {
            return vec![format!("{name} from {} to {}", old.brief(), new.brief())];
        }
        (Value::List(old), Value::List(new)) if old.len() == new.len() => {
            let pairs = old.iter().zip(new.iter()).enumerate();
            pairs
                .flat_map(|(index, (old, new))| differences(&format!("{name}[{index}]"), old, new))
                .take(MOST_LISTED + 1)
                .collect()
        }
        (Value::Grid(old), Value::Grid(new))
            if (old.rows(), old.columns()) == (new.rows(), new.columns()) =>
        {
            let cells = (0..old.rows() as i64)
                .flat_map(|row| (0..old.columns() as i64).map(move |column| (row, column)));
            let changed = cells.filter(|&(row, column)| old.get(row, column) != new.get(row, column));
            changed
                .map(|(row, column)| {
                    format!("{name}[{row}, {column}] = {}", Value::Char(new.get(row, column)).brief())
                })
                .take(MOST_LISTED + 1)
                .collect()
        }
        (Value::Set(old), Value::Set(new)) => {
            let only_in = |a: &[Value], b: &[Value]| {
                Value::set(a.iter().filter(|item| b.binary_search(item).is_err()).cloned())
            };
            let changes = [("-=", only_in(old, new)), ("+=", only_in(new, old))]
                .into_iter()
                .filter(|change| change.1 != Value::set([]));
            changes.map(|(operator, items)| format!("{name} {operator} {}", items.brief())).collect()
        }
        _ => Vec::new(),
    };
    if (1..=MOST_LISTED).contains(&in_detail.len()) {
        in_detail
    } else {
        vec![format!("{name} = {}", new.brief())]
    }
}
