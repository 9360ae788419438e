//! One column of a CSV file.

use std::iter;

use csv::{Reader, ReaderBuilder, StringRecord, WriterBuilder};

use super::set::{Row, extend_over_crlf, quote_excerpt, trim_element};

/// The separators that spreadsheets write.
pub(super) const DELIMITERS: [u8; 3] = *b",;\t";

/// The column of a CSV file that holds the elements.
#[derive(Clone, Debug)]
pub struct Column {
    /// Its name in the header row, in any case. With no header row, its number, counted from 1.
    pub name: String,
    /// Whether the first row holds the columns' names.
    pub has_header: bool,
    /// With none, the comma, semicolon or tab that splits the first row.
    pub delimiter: Option<u8>,
}

/// Why a column cannot be located.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ColumnError {
    /// The first row has no such column.
    #[error(
        "there is no column {}: the first row is {}. --column takes a name from the header row, \
         or with --no-header a number from 1",
        quote_excerpt(name),
        quote_excerpt(&first_row.join(", "))
    )]
    Missing {
        /// The name or number that was given.
        name: String,
        /// The cells of the first row.
        first_row: Vec<String>,
    },
    /// Several columns have this name.
    #[error("the header row has more than one column named {}", quote_excerpt(.0))]
    Repeated(String),
    /// The column exists under more than one separator.
    #[error("the first row contains more than one kind of separator: choose with --delimiter")]
    AmbiguousDelimiter,
}

/// The layout of a CSV file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    delimiter: u8,
    header: Option<Vec<String>>,
    column_count: usize,
    column_index: usize,
}

impl Table {
    /// Locates `column` by the first row that is not blank.
    pub fn new(text: &str, column: &Column) -> Result<Self, ColumnError> {
        let delimiters = column.delimiter.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
        let read_first_row = |&delimiter: &u8| {
            let records = create_reader(text, delimiter).into_records().map_while(Result::ok);
            let mut records = records.skip_while(is_blank);
            let first_row = records.next().unwrap_or_default();
            (delimiter, first_row.iter().map(|cell| trim_element(cell).to_owned()).collect())
        };
        let mut candidates: Vec<(u8, Vec<String>)> =
            delimiters.iter().map(read_first_row).collect();
        if candidates.iter().any(|(_, first_row)| first_row.len() > 1) {
            candidates.retain(|(_, first_row)| first_row.len() > 1);
        } else {
            candidates.truncate(1);
        }
        let mut tables: Vec<_> = candidates
            .into_iter()
            .map(|(delimiter, row)| Self::locate(delimiter, row, column))
            .collect();
        if tables.iter().filter(|table| table.is_ok()).count() > 1 {
            return Err(ColumnError::AmbiguousDelimiter);
        }
        tables.swap_remove(tables.iter().position(Result::is_ok).unwrap_or(0))
    }

    fn locate(delimiter: u8, first_row: Vec<String>, column: &Column) -> Result<Self, ColumnError> {
        let name = column.name.trim().to_lowercase();
        let is_selected = |&index: &usize| match column.has_header {
            true => first_row[index].to_lowercase() == name,
            false => name.parse() == Ok(index + 1),
        };
        // An empty file with no header row is the empty set, whichever column is selected.
        let column_count = match first_row.len() {
            0 if !column.has_header => name.parse::<u16>().map_or(0, usize::from),
            count => count,
        };
        match (0..column_count).filter(is_selected).collect::<Vec<_>>()[..] {
            [] => Err(ColumnError::Missing { name: column.name.clone(), first_row }),
            [column_index] => {
                let header = column.has_header.then_some(first_row);
                Ok(Self { delimiter, header, column_count, column_index })
            }
            _ => Err(ColumnError::Repeated(column.name.clone())),
        }
    }

    /// The rows of `text` from byte `start` on, without the header and blank rows.
    pub fn read_rows(&self, text: &str, start: usize) -> impl Iterator<Item = Row> {
        let (mut reader, mut end) = (create_reader(&text[start..], self.delimiter), start);
        let records = iter::from_fn(move || {
            let mut record = StringRecord::new();
            // A flexible reader of UTF-8 in memory, with an ASCII delimiter, cannot fail.
            reader.read_record(&mut record).ok().filter(|&has_record| has_record)?;
            let row_start = text.len() - text[end..].trim_start_matches(['\r', '\n']).len();
            end = extend_over_crlf(text, start + reader.position().byte() as usize);
            Some((row_start..end, record))
        });
        let records = records.filter(|(_, record)| !is_blank(record));
        records.skip(usize::from(self.header.is_some())).map(move |(span, record)| Row {
            value: self.get_cell(&text[span.clone()], &record),
            span,
        })
    }

    fn get_cell(&self, row: &str, record: &StringRecord) -> Result<String, String> {
        let has_line_break = |cell: &str| cell.contains(['\r', '\n']);
        // The parser lets a stray quote consume the following rows.
        let is_quoted = |cell: &str| row.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if record.iter().any(|cell| has_line_break(cell) && !is_quoted(cell)) {
            return Err("has an unclosed quote".into());
        }
        if record.len() != self.column_count {
            let (found, expected) = (record.len(), self.column_count);
            return Err(format!("has {found} cells, but the first row has {expected}"));
        }
        match trim_element(&record[self.column_index]) {
            cell if has_line_break(cell) => Err("has a line break inside the element".into()),
            cell => Ok(cell.into()),
        }
    }

    /// A row that has `element` in the column and is otherwise empty, with no line ending.
    pub fn format_row(&self, element: &str) -> String {
        let cells =
            (0..self.column_count).map(|i| if i == self.column_index { element } else { "" });
        let mut row = Vec::new();
        let mut writer = WriterBuilder::new().delimiter(self.delimiter).from_writer(&mut row);
        writer.write_record(cells).expect("writing to a Vec cannot fail");
        drop(writer);
        String::from_utf8_lossy(&row).trim_end_matches('\n').into()
    }
}

fn create_reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn is_blank(record: &StringRecord) -> bool {
    record.iter().all(|cell| trim_element(cell).bytes().all(|byte| DELIMITERS.contains(&byte)))
}
