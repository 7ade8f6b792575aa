//! What the page is told.

use base64::prelude::{BASE64_STANDARD, Engine};
use lasker::{Answer, Completion, Content, Error, ErrorKind, FileType, Format, Place, Point};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A longer table is offered only as CSV.
const MOST_ROWS_IN_EVERY_FORMAT: usize = 100_000;

const FORMATS: [(&str, Format); 7] = [
    ("txt", Format::Text),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("tex", Format::Latex),
    ("md", Format::Markdown),
    ("b-file", Format::Bfile),
    ("oeis", Format::Oeis),
];

/// It has every download with it, since the worker may be gone when one is wanted.
pub fn answer(answer: &Answer) -> Value {
    let rows = answer.columns().map(|columns| columns.rows());
    let is_long = rows.is_some_and(|rows| rows > MOST_ROWS_IN_EVERY_FORMAT);
    let content = rows.is_none().then(|| answer.content());
    if content == Some(Content::Play) {
        return json!({ "is": "event", "json": answer.json(), "text": answer.to_string(), "statement": place(&answer.place()) });
    }
    let formats = FORMATS.iter().filter(|(_, format)| !is_long || *format == Format::Csv);
    let mut files =
        BTreeMap::from_iter(formats.filter_map(|(name, format)| Some((*name, answer.formatted(*format)?))));
    if let Some(Content::Plot(_)) = content {
        for (name, file_type) in [("svg", FileType::Svg), ("dot", FileType::Dot)] {
            let bytes = answer.picture(file_type).ok().flatten();
            files.extend(bytes.and_then(|bytes| String::from_utf8(bytes).ok()).map(|text| (name, text)));
        }
    }
    let statement = place(&answer.place());
    json!({ "is": "answer", "statement": statement, "html": answer.html(), "holds": answer.holds(), "files": files, "plan": answer.plan() })
}

pub fn file(name: &str, bytes: &[u8]) -> Value {
    json!({ "is": "file", "name": name, "base64": BASE64_STANDARD.encode(bytes) })
}

pub fn error(error: &Error) -> Value {
    json!({
        "message": error.to_string(),
        "help": error.advice(),
        "isMemory": error.kind() == ErrorKind::Memory,
        "place": error.place().as_ref().map(place),
        "statement": error.statement().as_ref().map(place),
        "fixes": error.fixes(),
    })
}

pub fn place(Place { source, start, end, text, .. }: &Place) -> Value {
    let [start, end] = [start, end].map(|Point { line, column }| json!({ "line": line, "column": column }));
    json!({ "source": source, "start": start, "end": end, "text": text })
}

pub fn completion(own: &Completion) -> Value {
    let kind = format!("{:?}", own.kind).to_lowercase();
    json!({ "word": own.word, "kind": kind, "usage": own.usage, "about": own.about })
}
