//! Empty until `make weights` first overwrites it.

use pairlane_weights::{Measured, Row, Table};

/// These weights, with the database costs of runtime `T`.
pub type Weights<T> = Measured<Measurements, T>;

/// No measurements yet.
pub struct Measurements;

impl Table for Measurements {
    type Backend = pairlane_host::Rfc163;
    const ROWS: &'static [Row] = &[];
}
