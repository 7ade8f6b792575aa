//! What the test modules share.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A file or folder of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether stale pages are to be rewritten, and not reported.
pub fn is_blessing() -> bool {
    env::var_os("LASKER_BLESS").is_some()
}

/// The command, started in the project's folder.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lasker"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("COLUMNS").env_remove("LINES");
    command
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().expect("the command starts");
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    let status = output.status.code().expect("no signal ends the command");
    Run { status, out: text(output.stdout), err: text(output.stderr) }
}

pub fn lasker(arguments: &[&str]) -> Run {
    finish(command().args(arguments))
}

/// The command, with `input` on its standard input.
pub fn piped(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, input.as_ref()).unwrap();
    finish(command().args(arguments).stdin(file.reopen().unwrap()))
}

/// A value for `PATH`.
pub fn path_with_the_command() -> OsString {
    let folder = Path::new(env!("CARGO_BIN_EXE_lasker")).parent().unwrap().to_owned();
    let usual = env::var_os("PATH").unwrap_or_default();
    env::join_paths([folder].into_iter().chain(env::split_paths(&usual))).unwrap()
}
