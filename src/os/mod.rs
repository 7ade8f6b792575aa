//! The operating system as a [`Host`].

mod file;
mod memory;

use crate::host::{Host, Memory};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

/// The operating system. A host that differs in one thing, such as an editor's unsaved files, can leave the rest to it.
#[derive(Debug, Clone, Copy, Default)]
pub struct System;

impl Host for System {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn size(&self, path: &Path) -> Option<u64> {
        path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        file::replace(path, bytes)
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        file::probe(path)
    }

    fn now(&self) -> Option<Duration> {
        static FIRST_LOOK: LazyLock<Instant> = LazyLock::new(Instant::now);
        Some(FIRST_LOOK.elapsed())
    }

    fn memory_in_use(&self) -> Memory {
        memory::in_use()
    }

    fn memory_allowance(&self) -> u64 {
        memory::default_allowance()
    }

    fn address_space(&self) -> Option<u64> {
        memory::address_space()
    }

    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    fn expect_random_access(&self, table: &[u8]) {
        const LARGE_PAGE: usize = 2 << 20;
        let aligned = table.get(table.as_ptr().align_offset(LARGE_PAGE)..).unwrap_or_default();
        let length = aligned.len() - aligned.len() % LARGE_PAGE;
        // SAFETY: the range lies in the table, and this advice changes none of its bytes. It may be refused.
        unsafe { libc::madvise(aligned.as_ptr().cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
    }

    fn cores(&self) -> Option<usize> {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        Some(*CORES)
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        thread::Builder::new().spawn(job).map(drop)
    }
}
