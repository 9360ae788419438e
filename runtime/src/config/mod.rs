//! How the pallets are configured.

mod backend;
mod pairlane;
mod system;

pub use backend::{Limits, WEIGHT_SET};
pub use system::bytes_weight;
