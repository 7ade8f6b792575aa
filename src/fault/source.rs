//! The texts that were read, and places in them.

use super::Point;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Line ends are counted once for each stretch of so many bytes, since every answer in JSON says its line.
const STRETCH: usize = 256;

/// A text that was read: a file, an argument or a REPL entry.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where the files that it names are looked for.
    pub folder: PathBuf,
    /// The number of line ends before each stretch.
    line_ends: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(name: String, text: String, folder: PathBuf) -> Arc<Source> {
        Arc::new(Source { name, text, folder, line_ends: OnceLock::new() })
    }

    /// A text that comes from no file.
    pub fn typed(name: &str, text: &str) -> Arc<Source> {
        Source::new(name.into(), text.replace("\r\n", "\n"), PathBuf::new())
    }

    /// A text that stands for the file at `path`, such as one that is being edited.
    pub fn in_place_of(path: &Path, text: &str) -> Arc<Source> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Source::new(path.display().to_string(), text, path.parent().unwrap_or(path).into())
    }

    /// The byte at a point. One beyond the end of its line is at that end.
    pub fn offset(&self, point: Point) -> usize {
        let start: usize =
            self.text.split_inclusive('\n').take(point.line.saturating_sub(1)).map(str::len).sum();
        let line = self.text[start..].chars().take_while(|character| *character != '\n');
        start + line.take(point.column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
    }

    /// The line ends before the stretch that holds `offset`, and the bytes from there that are left to count.
    fn counted_before(&self, offset: usize) -> (usize, &[u8]) {
        let (bytes, stretch) = (self.text.as_bytes(), offset / STRETCH);
        let counts = self.line_ends.get_or_init(|| {
            let totals = bytes.chunks(STRETCH).scan(0, |total, chunk| {
                *total += line_ends(chunk) as u32;
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        (counts[stretch] as usize, &bytes[stretch * STRETCH..offset])
    }

    pub fn beside(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }
}

fn line_ends(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

/// A part of a source, in bytes.
#[derive(Debug, Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: &Arc<Source>, start: usize, end: usize) -> Span {
        Span { source: source.clone(), start: start as u32, end: end as u32 }
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.start as usize..self.end as usize]
    }

    pub fn line(&self) -> usize {
        let (counted, rest) = self.source.counted_before(self.start as usize);
        counted + line_ends(rest) + 1
    }

    /// From 1, in characters.
    pub fn column(&self) -> usize {
        self.source.text[..self.start as usize]
            .chars()
            .rev()
            .take_while(|character| *character != '\n')
            .count()
            + 1
    }

    /// The lines of the comment just above the line on which this starts.
    pub fn comment_above(&self) -> Vec<&str> {
        let before = &self.source.text[..self.start as usize];
        let above = before.rsplit('\n').skip(1).map(str::trim);
        let mut lines: Vec<_> = above.take_while(|line| line.starts_with('#')).collect();
        lines.reverse();
        lines
    }

    /// Those lines without their `#`.
    pub fn comment_in_words(&self) -> Vec<&str> {
        self.comment_above().iter().map(|line| line.trim_start_matches('#').trim()).collect()
    }

    /// Its text, with round brackets about the stretch from `first` to `last`, which lie in it.
    pub fn bracketing(&self, first: &Span, last: &Span) -> String {
        let [start, end] = [first.start, last.end].map(|offset| (offset - self.start) as usize);
        format!("{}({}){}", &self.text()[..start], &self.text()[start..end], &self.text()[end..])
    }

    pub fn to(&self, last: &Span) -> Span {
        Span { end: last.end, ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finding_a_line_reads_a_bounded_part_of_the_text() {
        // Lines of 16 bytes end on the border of a stretch, and those of 13 do not.
        for line in ["claim 1 ≤ 1000\n", "claim 1 < 20\n", "claim 1 < 20000\n"] {
            let source = Source::typed("text", &line.repeat(3_072));
            for before in 0..=3_072 {
                let start = before * line.len();
                assert_eq!(Span::new(&source, start, start).line(), before + 1);
                assert!(source.counted_before(start).1.len() < STRETCH);
            }
        }
    }
}
