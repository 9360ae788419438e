//! The setup and the set that a command works on.

use std::{
    borrow::Cow,
    fmt,
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use pairlane_accumulator::{
    Setup, SourceGroup,
    files::{
        Column, Entry, Notation, SetError, SetFile, SetFormat, Wanted, quote_excerpt, read_setup,
    },
    prover::{self, Prover},
    wire::Commitment,
};
use pairlane_host::{Fr, Group};
use serde::{Deserialize, Serialize};

use crate::{files, output::print_note};

/// How a line becomes an element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum As {
    /// The line's text, hashed.
    #[default]
    Text,
    /// Bytes in hex, hashed.
    Hex,
    /// An account's address, hashed as its 32 bytes.
    Ss58,
    /// An integer below r, as it is.
    Scalar,
}

impl As {
    pub fn notation(self) -> Notation {
        match self {
            Self::Text => Notation::Text,
            Self::Hex => Notation::Hex,
            Self::Ss58 => Notation::Ss58,
            Self::Scalar => Notation::Scalar,
        }
    }

    pub fn element(self, text: &str) -> Result<Fr> {
        self.notation()
            .element(text.trim())
            .map_err(|fault| anyhow!("{} {fault}", quote_excerpt(text)))
    }
}

impl fmt::Display for As {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The encoding of elements.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct EncodingArgs {
    /// How the set's elements are written [default: text, rejecting any that looks like CSV, an
    /// address or hex, or has invisible characters or decomposed accents]
    #[arg(long = "as", value_name = "ENCODING", ignore_case = true)]
    pub explicit: Option<As>,
}

impl EncodingArgs {
    pub fn get(self) -> As {
        self.explicit.unwrap_or_default()
    }
}

/// Where the elements are in a CSV file.
#[derive(Clone, Debug, clap::Args)]
pub struct ColumnArgs {
    /// Read the set as CSV, from the column with this name in the header row.
    #[arg(long, value_name = "NAME", requires = "set")]
    column: Option<String>,
    /// The CSV has no header row, and --column is a number from 1.
    #[arg(long, requires = "column")]
    no_header: bool,
    /// The CSV's separator: one character, or `tab` [default: the comma, semicolon or tab in the
    /// first row]
    #[arg(long, value_name = "CHARACTER", requires = "column", value_parser = parse_delimiter)]
    delimiter: Option<u8>,
}

fn parse_delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err("expected one ASCII character other than a quote, or `tab`"),
    }
}

/// Where an accumulator lives.
#[derive(Debug, clap::Args)]
pub struct GroupArgs {
    /// The accumulator's group. With the default setup, g2 holds sets of only 64.
    #[arg(long, default_value = "g1", value_parser = ["g1", "g2"], ignore_case = true)]
    group: String,
}

impl GroupArgs {
    pub fn get(&self) -> Group {
        if self.group.eq_ignore_ascii_case("g1") { Group::G1 } else { Group::G2 }
    }
}

/// A setup's file.
#[derive(Clone, Debug, clap::Args)]
pub struct SetupArgs {
    /// A file of Ethereum's ceremony, a .ptau, or what `import` wrote [default: Ethereum's KZG
    /// ceremony, for sets of 4,095 and subsets of 64]
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,
}

impl SetupArgs {
    pub fn path(&self) -> Option<&Path> {
        self.setup.as_deref()
    }

    pub fn load(&self) -> Result<Cow<'static, Setup>> {
        let Some(path) = &self.setup else { return Ok(Cow::Borrowed(Setup::ethereum())) };
        let read = || anyhow::Ok(read_setup(BufReader::new(File::open(path)?), Wanted::ALL)?.0);
        files::about(path, read).map(Cow::Owned)
    }
}

/// A set's file, how to read it, and its setup.
#[derive(Debug, clap::Args)]
pub struct SetArgs {
    /// The whole set: a text file with one element a line, or CSV with --column.
    #[arg(long, value_name = "FILE")]
    pub set: PathBuf,
    #[command(flatten)]
    pub encoding: EncodingArgs,
    #[command(flatten)]
    pub columns: ColumnArgs,
    #[command(flatten)]
    pub setup: SetupArgs,
}

/// The elements of one file.
pub struct List {
    path: PathBuf,
    pub file: SetFile,
    pub elements: Vec<Fr>,
}

impl SetArgs {
    /// The set, if `setup` holds it.
    pub fn read<A: SourceGroup>(&self, setup: &Setup) -> Result<List> {
        self.read_list(&self.set, |text, format| SetFile::read(text, format, setup.max_set::<A>()))
    }

    /// The set's commitment and size.
    pub fn commit<A: SourceGroup>(&self, setup: &Setup) -> Result<(Commitment, usize)> {
        let set = self.read::<A>(setup)?.elements;
        Ok((commit_to::<A>(setup, &set)?, set.len()))
    }

    /// From 1 to `limit` elements of another file.
    pub fn subset(&self, path: &Path, limit: usize) -> Result<List> {
        let list =
            self.read_list(path, |text, format| SetFile::read_subset(text, format, limit))?;
        list.ensure_not_empty()?;
        Ok(list)
    }

    pub fn get_format(&self) -> SetFormat {
        let ColumnArgs { column, no_header, delimiter } = self.columns.clone();
        SetFormat {
            notation: self.encoding.explicit.map(As::notation),
            column: column.map(|name| Column { name, has_header: !no_header, delimiter }),
        }
    }

    /// Reports the count and the encoding on standard error, which a script's `$(...)` does not take.
    fn read_list(
        &self,
        path: &Path,
        parse: impl FnOnce(String, &SetFormat) -> Result<SetFile, SetError>,
    ) -> Result<List> {
        let text = files::read_utf8(path)?;
        let file = files::about(path, || parse(text, &self.get_format()))?;
        let elements: Vec<_> = file.entries().iter().map(|entry| entry.element).collect();
        let (count, encoding) = (elements.len(), self.encoding.get());
        print_note(format!("read {} (elements: {count}, as: {encoding})", path.display()));
        Ok(List { path: path.into(), file, elements })
    }
}

pub fn commit_to<A: SourceGroup>(setup: &Setup, elements: &[Fr]) -> Result<Commitment> {
    Ok(Commitment::of(&Prover::<A>::new(setup, elements)?.commit()?))
}

impl List {
    pub fn ensure_not_empty(&self) -> Result<()> {
        ensure!(!self.elements.is_empty(), "{}: the file has no elements", self.path.display());
        Ok(())
    }

    /// The prover's error about this subset, with the line in place of an index.
    pub fn explain(&self, error: prover::Error) -> anyhow::Error {
        let (index, fault) = match error {
            prover::Error::Absent(index) => (index, "is not in the set"),
            prover::Error::Present(index) => (index, "is in the set"),
            _ => return error.into(),
        };
        let Entry { line, text, .. } = &self.file.entries()[index];
        anyhow!("{}: line {line}: {} {fault}", self.path.display(), quote_excerpt(text))
    }
}
