//! Results, as Markdown or JSON.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use crate::chart::Chart;

/// All that a command found.
#[derive(Default)]
pub struct Report {
    pub tables: Vec<Table>,
    pub charts: Vec<Chart>,
    /// Each requirement that was not met.
    pub misses: Vec<String>,
}

impl From<Table> for Report {
    fn from(table: Table) -> Self {
        Self { tables: vec![table], ..Self::default() }
    }
}

impl Report {
    pub fn print(&self, json: bool) -> Result<()> {
        let tables = self.tables.iter().filter(|table| !table.rows.is_empty());
        let text = if json {
            let tables: Vec<_> = tables.map(Table::json).collect();
            serde_json::to_string_pretty(
                &json!({ "machine": machine(), "tables": tables, "misses": self.misses }),
            )?
        } else {
            let misses = self.misses.iter().map(|miss| format!("Missed: {miss}."));
            let parts = tables.map(Table::markdown).chain(misses);
            parts.fold(format!("Measured on {}.", machine()), |text, part| text + "\n\n" + &part)
        };
        Ok(writeln!(std::io::stdout(), "{text}")?)
    }
}

fn machine() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{}, {cores} cores", model.map_or(std::env::consts::ARCH, |(_, name)| name.trim()))
}

/// One value of a table.
pub enum Cell {
    Text(String),
    Count(usize),
    /// A measurement, or none where a library lacks the operation.
    Number(Option<f64>),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<Option<usize>> for Cell {
    fn from(count: Option<usize>) -> Self {
        count.map_or(Self::Number(None), Self::Count)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(Some(number))
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Self {
        Self::Number(number)
    }
}

impl Cell {
    fn text(&self) -> String {
        match *self {
            Self::Text(ref text) => text.clone(),
            Self::Count(count) => with_commas(count),
            Self::Number(None) => String::new(),
            Self::Number(Some(number)) if number < 10.0 => format!("{number:.2}"),
            Self::Number(Some(number)) if number < 100.0 => format!("{number:.1}"),
            Self::Number(Some(number)) => with_commas(number.round() as usize),
        }
    }

    fn json(&self) -> Value {
        match self {
            Self::Text(text) => json!(text),
            Self::Count(count) => json!(count),
            Self::Number(number) => json!(number),
        }
    }
}

pub fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

/// Rows of named cells. The first row's names head the columns.
pub struct Table {
    title: String,
    note: String,
    rows: Vec<Vec<(String, Cell)>>,
}

impl Table {
    pub fn new(title: &str, note: &str) -> Self {
        Self { title: title.into(), note: note.into(), rows: Vec::new() }
    }

    /// Starts a row.
    pub fn row(&mut self) -> &mut Self {
        self.rows.push(Vec::new());
        self
    }

    /// Adds a cell to the last row.
    pub fn cell(&mut self, column: impl ToString, value: impl Into<Cell>) -> &mut Self {
        self.rows.last_mut().expect("a row was started").push((column.to_string(), value.into()));
        self
    }

    fn json(&self) -> Value {
        let object = |row: &Vec<(String, Cell)>| {
            row.iter().map(|(column, cell)| (column.clone(), cell.json())).collect::<Value>()
        };
        let rows: Vec<_> = self.rows.iter().map(object).collect();
        json!({ "title": self.title, "note": self.note, "rows": rows })
    }

    /// Padded, so that it reads as well in a terminal.
    fn markdown(&self) -> String {
        let mut lines = vec![String::from("|"); self.rows.len() + 2];
        for (index, (heading, first)) in self.rows[0].iter().enumerate() {
            let mut texts = vec![heading.clone()];
            texts.extend(self.rows.iter().map(|row| row[index].1.text()));
            let width = texts.iter().map(|text| text.chars().count()).fold(3, usize::max);
            let left = matches!(first, Cell::Text(_));
            texts.insert(1, "-".repeat(width - 1) + if left { "-" } else { ":" });
            for (line, text) in lines.iter_mut().zip(texts) {
                *line +=
                    &if left { format!(" {text:<width$} |") } else { format!(" {text:>width$} |") };
            }
        }
        format!("### {}\n\n{}\n\n{}", self.title, self.note, lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Table {
        let mut table = Table::new("Title", "Note.");
        table.row().cell("name", "a").cell("n", 1_002_003).cell("µs", 1.5);
        table.row().cell("name", "longer").cell("n", 7).cell("µs", None::<f64>);
        table
    }

    #[test]
    fn markdown_aligns_text_left_and_numbers_right() {
        let expected = "### Title\n\nNote.\n\n\
            | name   |         n |   µs |\n\
            | ------ | --------: | ---: |\n\
            | a      | 1,002,003 | 1.50 |\n\
            | longer |         7 |      |";
        assert_eq!(table().markdown(), expected);
    }

    #[test]
    fn json_keeps_numbers_as_numbers() {
        let rows = json!([{"name": "a", "n": 1_002_003, "µs": 1.5}, {"name": "longer", "n": 7, "µs": null}]);
        assert_eq!(table().json()["rows"], rows);
    }
}
