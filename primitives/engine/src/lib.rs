//! Vectorised, threaded BLS12-381 arithmetic on bytes.
//!
//! [`run`] performs one [`Operation`]. For any input it gives the same bytes and the same
//! [`Error`] on every CPU and thread count, and it does not panic. Nothing is constant-time.
//!
//! The algorithms in `curve`, `pairing` and `scalars` are written once, over traits for several
//! field elements side by side. `portable` and `ifma` implement those traits.

#![cfg_attr(not(feature = "native"), no_std)]

pub mod encoding;
pub mod hashing;
mod operation;
pub mod shape;

pub use operation::{Error, Group, Operation, Subgroup};

/// The absolute value of the curve's parameter. Scalars are split in base u² in G1, and u in G2.
pub const U: u64 = 0xd201_0000_0001_0000;

#[cfg(feature = "native")]
#[macro_use]
mod inlining;
#[cfg(feature = "native")]
#[macro_use]
mod field;
#[cfg(feature = "native")]
mod curve;
#[cfg(feature = "native")]
mod engine;
#[cfg(all(feature = "native", target_arch = "x86_64"))]
mod ifma;
#[cfg(feature = "native")]
mod pairing;
#[cfg(feature = "native")]
mod portable;
#[cfg(feature = "native")]
mod scalars;
#[cfg(feature = "native")]
pub mod settings;
#[cfg(feature = "native")]
mod threads;

#[cfg(feature = "native")]
pub use engine::{Engine, run};
