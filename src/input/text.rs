//! Text from a file or from standard input, read into one form: UTF-8 with LF line ends.
//!
//! The bytes are UTF-8, or UTF-16 after its byte-order mark. One that is not valid becomes [`INVALID`], and the
//! reader of each format refuses that outside a comment.

use crate::fault::mistake::Mistake;
use crate::host::Host;
use crate::limits::{Limit, Stop};
use encoding_rs::{Decoder, UTF_8};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

pub const INVALID: char = char::REPLACEMENT_CHARACTER;
const CHUNK: usize = 1 << 13;

#[derive(Debug)]
pub enum FileError {
    Io(io::Error),
    Stopped(Stop),
    /// The reason, worded to follow "this is not a text file: ".
    NotText(String),
}

/// The mistake of an [`INVALID`] at this offset.
pub fn invalid_byte(at: usize) -> Mistake {
    Mistake::new(at..at + INVALID.len_utf8(), "this character is not valid UTF-8")
        .with_help("save the file as UTF-8")
}

pub fn read(host: &dyn Host, path: &Path, limit: Limit) -> Result<String, FileError> {
    let file = host.open(path).map_err(FileError::Io)?;
    limit.admit(host.size(path).unwrap_or(0)).map_err(FileError::Stopped)?;
    Reader::new(file).rest(limit)
}

/// Each of its methods stops soon after the limit, so an endless source is refused too.
pub struct Reader<R> {
    source: R,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    /// Decoded, and not yet handed out.
    text: String,
    lines_before: usize,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Reader { source, decoder: Some(UTF_8.new_decoder()), text: String::new(), lines_before: 0 }
    }

    pub fn rest(mut self, limit: Limit) -> Result<String, FileError> {
        let mut bytes = 0;
        while self.decoder.is_some() {
            bytes += self.decode_more()?;
            limit.admit(bytes).map_err(FileError::Stopped)?;
        }
        tidy(self.text, self.lines_before)
    }

    /// The text to the next LF, or `None` at the end. It waits for nothing beyond that.
    pub fn line(&mut self, limit: Limit) -> Result<Option<String>, FileError> {
        let mut searched = 0;
        let end = loop {
            match self.text[searched..].find('\n') {
                Some(end) => break searched + end + 1,
                None if self.decoder.is_none() => break self.text.len(),
                None => searched = self.text.len(),
            }
            limit.admit(searched).map_err(FileError::Stopped)?;
            self.decode_more()?;
        };
        self.lines_before += 1;
        (end > 0).then(|| tidy(self.text.drain(..end).collect(), self.lines_before - 1)).transpose()
    }

    /// Returns the number of bytes that it read.
    fn decode_more(&mut self) -> Result<usize, FileError> {
        let (Some(decoder), mut chunk) = (&mut self.decoder, [0; CHUNK]) else { return Ok(0) };
        let length = match self.source.read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(0),
            length => length.map_err(FileError::Io)?,
        };
        // A string of its own, since the decoder touches all the spare room of the one that it is given.
        let room = decoder.max_utf8_buffer_length(length).expect("a chunk is small");
        let mut decoded = String::with_capacity(room);
        let _ = decoder.decode_to_string(&chunk[..length], &mut decoded, length == 0);
        self.text += &decoded;
        if length == 0 {
            self.decoder = None;
        }
        Ok(length)
    }
}

fn tidy(mut text: String, lines_before: usize) -> Result<String, FileError> {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
    }
    if text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    // DOS marked the end of a file with Ctrl-Z.
    if let Some(body) = text.trim_end_matches('\n').strip_suffix('\x1A') {
        text.truncate(body.trim_end_matches('\x1A').len());
    }
    let Some(place) = text.bytes().position(|byte| matches!(byte, 0..=8 | 0x0E..=0x1B)) else {
        return Ok(text);
    };
    let line = lines_before + 1 + text[..place].matches('\n').count();
    Err(FileError::NotText(match text.as_bytes()[place] {
        _ if text.starts_with('\x1F') => "it is compressed with gzip, so unpack it first".into(),
        _ if text.starts_with("PK\x03") => "it is a zip archive or an office document".into(),
        0 => format!("line {line} holds a zero byte; if it is text, save it as UTF-8"),
        0x1B => format!("line {line} holds a terminal's colour codes"),
        byte => format!("line {line} holds the control character U+{byte:04X}"),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::FILE_SIZE;

    /// A pipe may deliver a character in pieces.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn text(bytes: &[u8]) -> String {
        let (whole, mut pipe) = (Reader::new(bytes).rest(FILE_SIZE).unwrap(), Reader::new(Trickle(bytes)));
        assert_eq!(std::iter::from_fn(|| pipe.line(FILE_SIZE).unwrap()).collect::<String>(), whole);
        whole
    }

    #[test]
    fn a_file_and_a_pipe_give_the_same_text() {
        let (saved, clean) = ("misère ≤ 𝔾\r\nnim(1)\rnim(2)\n\x1A", "misère ≤ 𝔾\nnim(1)\nnim(2)\n");
        let marked = format!("\u{FEFF}{saved}");
        assert_eq!([text(saved.as_bytes()), text(marked.as_bytes())], [clean; 2]);
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(text(&marked.encode_utf16().flat_map(unit).collect::<Vec<_>>()), clean);
        }
        assert_eq!(text(b"mis\xE8re\n\xE2\x89\xA4\xE2"), "mis\u{FFFD}re\n≤\u{FFFD}");
        assert_eq!(text(b""), "");
    }

    #[test]
    fn other_files_are_refused() {
        for bytes in [&b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"[..], b"a\0b\0", b"\xFF\xFE\0\0a\0\0\0", &[0; 8]] {
            assert!(matches!(Reader::new(bytes).rest(FILE_SIZE), Err(FileError::NotText(_))), "{bytes:?}");
        }
    }

    #[test]
    fn the_limit_is_exact_and_ends_an_endless_source() {
        let limit = Limit { most: 4, ..FILE_SIZE };
        assert_eq!(Reader::new(&b"abcd"[..]).rest(limit).unwrap(), "abcd");
        assert!(matches!(Reader::new(&b"abcde"[..]).rest(limit), Err(FileError::Stopped(_))));
        assert!(matches!(Reader::new(io::repeat(0)).rest(limit), Err(FileError::Stopped(_))));
        assert!(matches!(Reader::new(io::repeat(0)).line(limit), Err(FileError::Stopped(_))));
    }
}
