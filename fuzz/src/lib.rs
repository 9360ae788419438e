//! What the fuzz targets check. Each function takes any bytes, and panics on a finding.

pub mod files;
pub mod host;
mod recipe;
