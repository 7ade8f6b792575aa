//! All that the library wants from outside: files, time, memory and threads.

use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// The world around a [`Session`](crate::Session): its files, clock, memory and threads.
///
/// Each method has a default, for a host that lacks the thing. With the `os` feature a session uses the operating
/// system, unless [`Settings::host`](crate::Settings::host) names another host.
pub trait Host: Send + Sync + 'static {
    /// Opens a file for `use`, a `read_` function or [`Session::run_file`](crate::Session::run_file).
    fn open(&self, _path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Err(lacks("there are no files here"))
    }

    /// The bytes in a file, so that one that is too large is refused unread.
    fn size(&self, _path: &Path) -> Option<u64> {
        None
    }

    /// The one name of a file to which several paths lead. The default resolves `.` and `..` in the text of the path.
    fn identity(&self, path: &Path) -> PathBuf {
        let mut resolved = PathBuf::new();
        for part in path.components().filter(|part| *part != Component::CurDir) {
            if part == Component::ParentDir && resolved.file_name().is_some() {
                resolved.pop();
            } else {
                resolved.push(part);
            }
        }
        resolved
    }

    /// Writes the whole file of a `plot`.
    fn write(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(lacks("no file can be written here"))
    }

    /// Fails if [`Host::write`] surely would. It is asked before long work, and changes nothing.
    fn check_writable(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// The time since any fixed moment. It never goes back. A time limit needs it.
    fn now(&self) -> Option<Duration> {
        None
    }

    /// The memory that the process holds. Where that is zero, the limit refuses only single large allocations.
    fn memory_in_use(&self) -> Memory {
        Memory::default()
    }

    /// The bytes that the process may hold, unless the settings say otherwise.
    fn memory_allowance(&self) -> u64 {
        4 << 30
    }

    /// The bytes that the process can map, if there is a limit.
    fn address_space(&self) -> Option<u64> {
        None
    }

    /// Says that a large table, not yet touched, will be read at random. Large pages make that faster.
    fn expect_random_access(&self, _table: &[u8]) {}

    /// How many threads of [`std::thread`] can run at once. With `None`, a sweep stays on the caller's thread whatever
    /// the settings say.
    fn cores(&self) -> Option<usize> {
        None
    }

    /// Runs `job` on another thread, to watch a session's limits or to free its tables after a stop.
    ///
    /// If this fails, the caller's thread does that between steps of its work. Native code has no such steps, so with
    /// the `native` feature a thread of [`std::thread`] watches instead.
    fn spawn(&self, _job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        Err(lacks("there are no threads here"))
    }
}

/// What a process holds, in bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Memory {
    /// Memory in use.
    pub resident: u64,
    /// Address space.
    pub mapped: u64,
}

/// A host that has nothing.
pub struct Bare;

impl Host for Bare {}

fn lacks(words: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, words)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
