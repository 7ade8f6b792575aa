//! Positions with a negative heap. Rules may build one on the way to an option, but it cannot be played or asked
//! about, and a move that leads to one is no move. It may lack its last fields, since no default is computed for it.

use super::{Atom, FieldKind, Kind, Part, Position, Signature, Value};
use crate::fault::{Fallible, Fault};

impl Signature {
    /// The index of the first field that is a negative heap, or a list of heaps with one.
    #[inline]
    pub fn negative_heap(&self, fields: &[Value]) -> Option<usize> {
        let is_negative = |heap: &Value| match heap {
            Value::Int(small) => *small < 0,
            _ => heap.kind() == Kind::Number && *heap < Value::Int(0),
        };
        self.fields.iter().zip(fields).position(|(field, value)| match (field.kind, value) {
            (FieldKind::Heap, _) => is_negative(value),
            (FieldKind::Heaps { .. }, Value::List(heaps)) => heaps.iter().any(is_negative),
            _ => false,
        })
    }
}

impl Position {
    /// Whether a part has a negative heap of its own. The positions in its fields are not looked at.
    pub(super) fn has_negative_heap(&self) -> bool {
        self.parts
            .iter()
            .filter_map(Part::atom)
            .any(|atom| atom.ruleset.signature().negative_heap(&atom.fields).is_some())
    }
}

impl Value {
    /// Whether this is a position with a negative heap, or holds one at any depth.
    #[inline]
    pub fn is_below_zero(&self) -> bool {
        !matches!(self, Value::Int(_)) && self.bulk().below_zero
    }

    pub fn require_no_negative_heap(&self) -> Fallible<()> {
        match self {
            _ if !self.is_below_zero() => Ok(()),
            Value::List(items) | Value::Set(items) => {
                items.iter().try_for_each(Value::require_no_negative_heap)
            }
            Value::Ruleset(ruleset) => {
                ruleset.parameters().iter().try_for_each(Value::require_no_negative_heap)
            }
            Value::Position(position) => {
                position.parts.iter().filter_map(Part::atom).try_for_each(Atom::require_no_negative_heap)
            }
            _ => Ok(()),
        }
    }
}

impl Atom {
    pub fn require_no_negative_heap(&self) -> Fallible<()> {
        let signature = self.ruleset.signature();
        let Some(index) = signature.negative_heap(&self.fields) else {
            return self
                .fields
                .iter()
                .chain(self.ruleset.parameters())
                .try_for_each(Value::require_no_negative_heap);
        };
        let (name, heap) = (&signature.fields[index].name, self.fields[index].brief());
        let mut fault = Fault::new(format!("a heap is never below zero, but `{name}` is {heap}"));
        fault.0.below_zero = true;
        Err(fault)
    }
}
