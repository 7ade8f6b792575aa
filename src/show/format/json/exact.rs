//! The member `exact`: the digits of each integer that JavaScript would round, under its JSON Pointer.
//!
//! It follows the text of an object as that is written, so that no member with a number can be left out.

use serde::{Serialize, Serializer};

/// JavaScript's `Number.MAX_SAFE_INTEGER`, 2^53 - 1.
const SAFE: &str = "9007199254740991";

#[derive(Default)]
pub struct Exact {
    /// The way from the object to the place that is being written.
    path: Vec<Step>,
    /// Pointers and digits.
    members: Vec<(String, String)>,
}

enum Step {
    Member(String),
    Element(u64),
}

impl Exact {
    /// `json` is the next piece of compact JSON, and ends between two tokens.
    pub fn follow(&mut self, mut json: &str) {
        while let Some(first) = json.bytes().next() {
            let length = match first {
                b'"' => quoted_length(json),
                b'-' | b'0'..=b'9' => 1 + json[1..].bytes().take_while(u8::is_ascii_digit).count(),
                _ => 1,
            };
            let token;
            (token, json) = json.split_at(length);
            match (first, self.path.last_mut()) {
                (b'{', _) => self.path.push(Step::Member(String::new())),
                (b'[', _) => self.path.push(Step::Element(0)),
                (b'}' | b']', _) => drop(self.path.pop()),
                (b',', Some(Step::Element(index))) => *index += 1,
                (b'"', Some(Step::Member(name))) if json.starts_with(':') => {
                    token[1..length - 1].clone_into(name);
                }
                (b'-' | b'0'..=b'9', _) => self.take(token),
                _ => {}
            }
        }
    }

    fn take(&mut self, integer: &str) {
        let digits = integer.trim_start_matches('-');
        if (digits.len(), digits) <= (SAFE.len(), SAFE) {
            return;
        }
        // No name holds a `/` or a `~`, which a pointer would have to escape.
        let pointer = self.path.iter().map(|step| match step {
            Step::Member(name) => format!("/{name}"),
            Step::Element(index) => format!("/{index}"),
        });
        self.members.push((pointer.collect(), integer.into()));
    }
}

fn quoted_length(json: &str) -> usize {
    let mut is_escaped = false;
    let is_end = |byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    json.bytes().skip(1).position(is_end).map_or(json.len(), |inside| inside + 2)
}

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.members.is_empty() {
            return out.serialize_none();
        }
        out.collect_map(self.members.iter().map(|(pointer, digits)| (pointer, digits)))
    }
}
