//! Readers for the files that users bring: sets, and the output of ceremonies.

mod ceremony;
mod json;
mod notation;
mod ptau;
mod set;
mod small_tau;
mod table;

pub use ceremony::{CeremonyError, Format, Wanted, read_setup};
pub use notation::{Notation, find_ambiguity};
pub use set::{Entry, SetError, SetFile, SetFormat, quote_excerpt};
pub use small_tau::ensure_large_tau;
pub use table::{Column, ColumnError};
