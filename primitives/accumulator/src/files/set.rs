//! Set files: text with one element a line, or one column of a CSV file.

use std::{
    collections::{HashMap, HashSet},
    iter,
    ops::Range,
};

use pairlane_host::Fr;

use super::{
    Column, ColumnError, Notation, find_ambiguity,
    table::{DELIMITERS, Table},
};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// How to read a set file.
#[derive(Clone, Debug, Default)]
pub struct SetFormat {
    /// With none, elements are text, and one that [looks like anything else](find_ambiguity) is
    /// rejected.
    pub notation: Option<Notation>,
    /// With none, each line is an element.
    pub column: Option<Column>,
}

/// One element of a set file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its line, counted from 1.
    pub line: usize,
    /// The line or cell, without the white space around it.
    pub text: String,
    /// The scalar that it stands for.
    pub element: Fr,
    /// The bytes of its whole line or row in the file, with the line ending.
    span: Range<usize>,
}

/// Why text is not a set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetError {
    /// An element is not in the notation, or is ambiguous with no notation.
    #[error("line {line}: {} {reason}", quote_excerpt(text))]
    Unreadable {
        /// The line.
        line: usize,
        /// The element's text.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// Two lines stand for the same element.
    #[error("line {line} repeats the element of line {first}")]
    Repeated {
        /// The later line.
        line: usize,
        /// The earlier line.
        first: usize,
    },
    /// There are more elements than the limit.
    #[error("line {line} is past the limit of {limit} elements")]
    TooLarge {
        /// The line of the first element too many.
        line: usize,
        /// The limit.
        limit: usize,
    },
    /// The column cannot be located.
    #[error(transparent)]
    Column(#[from] ColumnError),
}

/// A set with the text that it was read from, so that an edit preserves the rest of the file.
#[derive(Clone, Debug)]
pub struct SetFile {
    text: String,
    table: Option<Table>,
    entries: Vec<Entry>,
}

/// A line or a CSV row: its byte range in the file, and its element's text or what is wrong with it.
pub(super) struct Row {
    pub span: Range<usize>,
    pub value: Result<String, String>,
}

impl SetFile {
    /// Reads up to `limit` distinct elements. Blank lines and cells, white space around an element
    /// and a byte-order mark are no part of the set.
    ///
    /// # Errors
    ///
    /// A [`SetError`] for the first line that cannot be read.
    pub fn read(text: String, format: &SetFormat, limit: usize) -> Result<Self, SetError> {
        let start = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
        let table = format.column.as_ref().map(|column| Table::new(&text[start..], column));
        let table = table.transpose()?;
        let entries = match &table {
            Some(table) => read_entries(&text, table.read_rows(&text, start), format, limit),
            None => read_entries(&text, read_lines(&text, start), format, limit),
        }?;
        Ok(Self { text, table, entries })
    }

    /// Reads a file that accompanies a set. Beside a CSV set it may be a plain list.
    ///
    /// # Errors
    ///
    /// As [`Self::read`].
    pub fn read_subset(text: String, format: &SetFormat, limit: usize) -> Result<Self, SetError> {
        match Self::read(text.clone(), format, limit) {
            Err(SetError::Column(ColumnError::Missing { first_row, .. }))
                if first_row.len() <= 1 =>
            {
                Self::read(text, &SetFormat { column: None, ..format.clone() }, limit)
            }
            result => result,
        }
    }

    /// The elements, in the file's order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The file's text, as it was read.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file's text without the lines or rows of the elements of `subset`.
    pub fn format_without(&self, subset: &Self) -> String {
        let removed: HashSet<_> = subset.entries.iter().map(|entry| entry.element).collect();
        let (mut text, mut position) = (String::new(), 0);
        for Entry { span, .. } in self.entries.iter().filter(|e| removed.contains(&e.element)) {
            text += &self.text[position..span.start];
            position = span.end;
        }
        text + &self.text[position..]
    }

    /// The file's text with a line or row for each element of `subset`, in the file's line ending.
    /// A row of a CSV file with the same columns is copied whole.
    pub fn format_with(&self, subset: &Self) -> String {
        let line_ending = ["\r\n", "\n", "\r"].into_iter().find(|end| self.text.contains(end));
        let (mut text, line_ending) = (self.text.clone(), line_ending.unwrap_or("\n"));
        if text.ends_with(|last| !['\r', '\n', BYTE_ORDER_MARK].contains(&last)) {
            text += line_ending;
        }
        for entry in &subset.entries {
            match &self.table {
                None => text += &entry.text,
                Some(_) if self.table == subset.table => {
                    text += subset.text[entry.span.clone()].trim_end_matches(['\r', '\n']);
                }
                Some(table) => text += &table.format_row(&entry.text),
            }
            text += line_ending;
        }
        text
    }
}

/// The start of `text` in quotes, with control and invisible characters escaped, for a message.
pub fn quote_excerpt(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

pub(super) fn trim_element(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK)
}

/// The byte range of each line from `start` on. A line ends with CRLF, LF or CR.
fn split_lines(text: &str, mut start: usize) -> impl Iterator<Item = Range<usize>> {
    iter::from_fn(move || {
        let line = text[start..].split_inclusive(['\r', '\n']).next()?;
        let end = extend_over_crlf(text, start + line.len());
        Some(std::mem::replace(&mut start, end)..end)
    })
}

/// Moves an offset that lies inside a CRLF to its end.
pub(super) fn extend_over_crlf(text: &str, offset: usize) -> usize {
    offset + usize::from(text[..offset].ends_with('\r') && text[offset..].starts_with('\n'))
}

fn read_lines(text: &str, start: usize) -> impl Iterator<Item = Row> {
    split_lines(text, start)
        .map(|span| Row { value: Ok(trim_element(&text[span.clone()]).into()), span })
}

fn read_entries(
    file: &str,
    rows: impl Iterator<Item = Row>,
    format: &SetFormat,
    limit: usize,
) -> Result<Vec<Entry>, SetError> {
    let (mut entries, mut seen) = (Vec::new(), HashMap::new());
    let (mut line, mut position) = (1, 0);
    for Row { span, value } in rows.filter(|row| row.value.as_deref() != Ok("")) {
        line += file[position..span.start].matches(['\r', '\n']).count()
            - file[position..span.start].matches("\r\n").count();
        position = span.start;
        let reject = |text: &str, reason| SetError::Unreadable { line, text: text.into(), reason };
        let text = value.map_err(|reason| reject(trim_element(&file[span.clone()]), reason))?;
        if entries.len() == limit {
            return Err(SetError::TooLarge { line, limit });
        }
        let element = read_element(&text, format).map_err(|reason| reject(&text, reason))?;
        if let Some(first) = seen.insert(element, line) {
            return Err(SetError::Repeated { line, first });
        }
        entries.push(Entry { line, text, element, span });
    }
    Ok(entries)
}

fn read_element(text: &str, format: &SetFormat) -> Result<Fr, String> {
    let element = format.notation.unwrap_or(Notation::Text).element(text);
    if format.column.is_none() && text.bytes().any(|byte| DELIMITERS.contains(&byte)) {
        let reason = "has more than one column: choose one with --column";
        match format.notation {
            None => return Err(format!("{reason}, or use --as text to hash the whole line")),
            Some(_) if element.is_err() => return Err(reason.into()),
            Some(_) => {}
        }
    }
    let element = element?;
    format.notation.is_none().then(|| find_ambiguity(text)).flatten().map_or(Ok(element), Err)
}
