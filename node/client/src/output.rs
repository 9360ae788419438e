//! What a command prints, and how it exits.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::submitter::UnknownOutcome;

/// The meaning of each exit status, for `--help`.
pub const EXIT_STATUS_HELP: &str = "\
Exit status: 0 valid or done, 1 a well-formed but invalid proof, 2 rejected, 3 submitted with an
unknown outcome.";

/// A longer line of a message loses its middle, which is where an echoed value is.
const MAX_LINE_CHARACTERS: usize = 600;

/// How a command ended, short of a refusal, which is an `Err`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Valid, or done.
    Done,
    /// A well-formed proof that is false.
    False,
}

impl Outcome {
    /// The outcome of checking a well-formed proof.
    pub fn of(valid: bool) -> Self {
        if valid { Self::Done } else { Self::False }
    }

    /// The exit status: see [`EXIT_STATUS_HELP`]. An error's cause goes to standard error.
    pub fn exit_code(result: Result<Self>) -> ExitCode {
        match result {
            Ok(Self::Done) => ExitCode::SUCCESS,
            Ok(Self::False) => ExitCode::from(1),
            Err(error) => {
                print_note(format!("error: {error:#}"));
                ExitCode::from(if error.is::<UnknownOutcome>() { 3 } else { 2 })
            }
        }
    }
}

/// Whether to print for people or for programs.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Output {
    /// Print the result as JSON.
    #[arg(long)]
    pub json: bool,
}

impl Output {
    /// Prints `value` as one line of JSON under `--json`, and otherwise `text`.
    pub fn print(self, value: &impl Serialize, text: impl Display) -> Result<()> {
        if self.json {
            write_line(escape_with(&serde_json::to_string(value)?, |c| {
                format!("\\u{:04x}", u32::from(c))
            }))
        } else {
            self.say(text)
        }
    }

    /// Prints `text`, but not under `--json`.
    pub fn say(self, text: impl Display) -> Result<()> {
        if self.json {
            return Ok(());
        }
        text.to_string().split('\n').map(escape_controls).try_for_each(write_line)
    }
}

/// Parses the process's arguments, or exits as clap does, with any echoed argument made printable.
pub fn parse_arguments<Arguments: clap::Parser>() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit()
        }
        error.to_string().lines().for_each(print_note);
        std::process::exit(error.exit_code())
    })
}

/// Prints one line to standard error. A closed stream is ignored: there is nowhere to report it.
pub(crate) fn print_note(line: impl Display) {
    let line: Vec<char> = escape_controls(&line.to_string()).chars().collect();
    let line = match line.len().checked_sub(MAX_LINE_CHARACTERS) {
        None | Some(0) => String::from_iter(line),
        Some(excess) => {
            let (head, rest) = line.split_at(MAX_LINE_CHARACTERS / 2);
            format!("{} ... {}", String::from_iter(head), String::from_iter(&rest[excess..]))
        }
    };
    let _ = writeln!(io::stderr(), "{line}");
}

/// Escapes what could move the cursor, restyle the terminal or reorder the text around it.
pub(crate) fn escape_controls(text: &str) -> String {
    escape_with(text, |character| character.escape_debug().to_string())
}

fn escape_with(text: &str, escape: fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let is_bidirectional =
            matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_bidirectional {
            escaped += &escape(character);
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn write_line(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        // A reader such as `head` has all it wants; the exit status still tells the verdict.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
