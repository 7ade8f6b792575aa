//! What a position is made of. These members stand beside its text.

use super::value::Json;
use crate::value::{Ending, FieldKind, Part, Position, Value};
use serde::{Serialize, Serializer};

/// A position of one game has the first four, and a sum has `parts`.
#[derive(Serialize, Default)]
pub struct Makeup<'a> {
    game: Option<String>,
    fields: Option<Fields<'a>>,
    heaps: Option<Vec<&'a str>>,
    unordered: Option<Vec<&'a str>>,
    parts: Option<Vec<Summand<'a>>>,
    ending: Option<&'static str>,
}

#[derive(Serialize)]
struct Summand<'a> {
    text: String,
    #[serde(flatten)]
    makeup: Makeup<'a>,
}

struct Fields<'a>(Vec<(&'a str, &'a Value)>);

impl<'a> Makeup<'a> {
    pub fn of(position: &'a Position) -> Makeup<'a> {
        let ending = match position.ending {
            Ending::Open | Ending::Normal => Some("normal"),
            Ending::Misere => Some("misere"),
            Ending::Winner => Some("winner"),
            Ending::Score => Some("score"),
            Ending::Mixed => None,
        };
        let of_part = |part| Makeup { ending, ..Makeup::of_part(part) };
        if let [part @ Part::Atom(_)] = &position.parts[..] {
            return of_part(part);
        }
        let summand = |part: &'a Part| Summand { text: part.to_string(), makeup: of_part(part) };
        Makeup { parts: Some(position.parts.iter().map(summand).collect()), ending, ..Makeup::default() }
    }

    fn of_part(part: &'a Part) -> Makeup<'a> {
        let Some(atom) = part.atom() else { return Makeup::default() };
        let declared = &atom.ruleset.signature().fields;
        let heaps =
            declared.iter().filter(|own| matches!(own.kind, FieldKind::Heap | FieldKind::Heaps { .. }));
        let unordered = declared.iter().enumerate().filter(|(index, own)| {
            own.kind == FieldKind::Heaps { unordered: true }
                || atom.ruleset.signature().unordered.iter().any(|run| run.contains(index))
        });
        Makeup {
            unordered: Some(unordered.map(|(_, field)| &field.name[..]).collect()),
            game: Some(format!("{}{}", if atom.negated { "-" } else { "" }, atom.ruleset)),
            fields: Some(Fields(declared.iter().map(|field| &field.name[..]).zip(&atom.fields).collect())),
            heaps: Some(heaps.map(|field| &field.name[..]).collect()),
            ..Makeup::default()
        }
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, Json(value))))
    }
}
