//! How a session works.

use crate::host::Host;
use crate::limits::Regime;
use crate::solve::Shard;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[cfg(not(feature = "os"))]
use crate::host::Bare as Usual;
#[cfg(feature = "os")]
use crate::os::System as Usual;

/// How a [`Session`](crate::Session) works. Each method but `host` matches the command's flag of the same name.
#[derive(Clone)]
pub struct Settings {
    pub(crate) plain: bool,
    pub(crate) threads: Option<usize>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_memory: Option<u64>,
    pub(crate) shard: Shard,
    pub(crate) exceptions: bool,
    pub(crate) certificates: Option<PathBuf>,
    pub(crate) host: Arc<dyn Host>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            plain: false,
            threads: None,
            timeout: None,
            max_memory: None,
            shard: Shard::WHOLE,
            exceptions: false,
            certificates: None,
            host: Arc::new(Usual),
        }
    }
}

impl Settings {
    /// Takes the simple reference path: every option is visited, with no native code, derived parts, assumptions or engines.
    pub fn plain(self, plain: bool) -> Self {
        Settings { plain, ..self }
    }

    /// The most threads for a sweep. The answers are the same for any number.
    pub fn threads(self, threads: usize) -> Self {
        Settings { threads: Some(threads.max(1)), ..self }
    }

    /// The longest that one statement may take.
    pub fn timeout(self, timeout: Duration) -> Self {
        Settings { timeout: Some(timeout), ..self }
    }

    /// The most bytes that the whole process may hold.
    pub fn max_memory(self, bytes: u64) -> Self {
        Settings { max_memory: Some(bytes), ..self }
    }

    /// Puts a claim that fails to all its cases. The answer's text and JSON say in which it fails.
    pub fn exceptions(self, exceptions: bool) -> Self {
        Settings { exceptions, ..self }
    }

    /// Where files, time, memory and threads come from. The default is the operating system, or without the `os`
    /// feature a host that has none of them.
    pub fn host(self, host: impl Host) -> Self {
        Settings { host: Arc::new(host), ..self }
    }

    pub(super) fn most_threads(&self) -> usize {
        self.host.cores().map_or(1, |cores| self.threads.unwrap_or(cores).max(1))
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Settings")
            .field("plain", &self.plain)
            .field("threads", &self.threads)
            .field("timeout", &self.timeout)
            .field("max_memory", &self.max_memory)
            .finish_non_exhaustive()
    }
}

impl super::Session {
    /// For tests: the paths for large cases take small ones too.
    #[doc(hidden)]
    pub fn without_thresholds(self) -> Self {
        self.budget().set_thresholds(Regime::None);
        self
    }

    /// For tests: proofs answer for small positions and ranges too.
    #[doc(hidden)]
    pub fn with_proofs_first(self) -> Self {
        self.budget().set_thresholds(Regime::ProofsFirst);
        self
    }
}
