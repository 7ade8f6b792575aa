//! The command's flags.

use crate::Settings;
use crate::show::format::Format;
use crate::solve::Shard;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  lasker                                      open the REPL
  lasker -e 'wythoff(25, 35)'                 who wins, and by which move
  lasker mine.game -e 'grundy(mine(100))'     ask about your own rules
  lasker check papers/                        check every claim in a folder

Exit status: 0 done; 1 a claim failed; 2 a mistake in the input; 3 a limit was reached; 130 interrupted.";

/// A small language for the rules of combinatorial games, with an exact solver.
#[derive(Parser)]
#[command(name = "lasker", bin_name = "lasker", version, after_help = EXAMPLES, disable_help_subcommand = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Option<Task>,

    /// Files to run, in order; `-` is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Statements to run after the files
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    pub texts: Vec<String>,

    /// Open the REPL after the files and statements
    #[arg(short)]
    pub interactive: bool,

    /// Take the simple reference path: every option is visited, with no native code, derived parts, assumptions or engines
    #[arg(long, global = true)]
    plain: bool,

    /// How answers are written
    #[arg(long, global = true, value_enum, default_value = "text")]
    pub format: Format,

    /// With `--format json`, end each entry, file and `-e` with an object of the kind "done"
    #[arg(long)]
    pub mark_done: bool,

    /// Say which method is used, and why
    #[arg(long, global = true)]
    pub plan: bool,

    /// The most threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The longest that one statement may take, such as 500ms, 30s, 5m or 2h
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,

    /// The most memory to use, such as 500M or 2G [default: half of the machine's or container's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<u64>,

    /// Take the Ith of N equal shares of the cases of each table and claim; I counts from 1
    #[arg(long, global = true, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,

    /// Put a claim that fails to all its cases, and say in which it fails
    #[arg(long, global = true)]
    exceptions: bool,

    /// Write each proof to this folder, as files that Walnut or MONA can check
    #[arg(long, global = true, value_name = "FOLDER", conflicts_with = "plain")]
    pub certificate: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Task {
    /// Check the claims of files and folders, and print a summary
    Check {
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp {
        /// Some editors pass this, and it changes nothing
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that completes this command's flags in a shell
    Completions { shell: Shell },
}

impl Arguments {
    pub fn read(words: impl IntoIterator<Item = OsString>) -> Result<Arguments, clap::Error> {
        let arguments = Arguments::try_parse_from(words)?;
        if arguments.mark_done && (arguments.format != Format::Json || arguments.task.is_some()) {
            let message = "`--mark-done` needs `--format json`, and no subcommand";
            return Err(Arguments::command().error(ErrorKind::ArgumentConflict, message));
        }
        Ok(arguments)
    }

    pub fn opens_the_repl(&self) -> bool {
        self.interactive || self.files.is_empty() && self.texts.is_empty()
    }

    pub fn settings(&self) -> Settings {
        Settings {
            plain: self.plain,
            threads: self.threads.map(usize::from),
            timeout: self.timeout,
            max_memory: self.max_memory,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            exceptions: self.exceptions,
            certificates: self.certificate.clone(),
            ..Settings::default()
        }
    }
}

/// A positive number, times the factor of its unit.
fn quantity(text: &str, factor: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some(number.trim().parse::<f64>().ok().filter(|number| *number > 0.0)? * factor(&unit.to_lowercase())?)
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let units =
        [("ms", 0.001), ("", 1.0), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0), ("d", 86_400.0)];
    let seconds = quantity(text, |unit| units.iter().find(|known| known.0 == unit).map(|known| known.1));
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a time such as 500ms, 30s, 5m or 2h")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let power = |unit: &str| {
        ["", "k", "m", "g", "t"]
            .iter()
            .position(|known| *known == unit.trim_end_matches('b').trim_end_matches('i'))
    };
    quantity(text, |unit| Some(1024f64.powi(power(unit)? as i32)))
        .map(|bytes| bytes as u64)
        .ok_or("write a size such as 500M or 2G")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| index.trim().parse::<u64>().ok().zip(count.trim().parse().ok()));
    match numbers {
        Some((index @ 1.., count)) if index <= count => Ok(Shard { index: index - 1, count }),
        _ => Err("write I/N, with I from 1 to N, such as 3/8"),
    }
}
