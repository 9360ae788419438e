//! BLS12-381 host functions for Substrate, and two ways to call them.
//!
//! [`bytes`] is the functions as they cross the boundary. The typed API ([`Fr`], [`G1`], [`G2`],
//! [`Gt`]) validates a point once and then uses the fast twins, on any [`Backend`]. A node makes
//! the functions available by adding [`HostFunctions`] to its executor.
//!
//! Nothing here is constant-time: use it on public data only.
//!
//! ```
//! use pairlane_host::{Fr, G1, G2, Host, Point, pairing_check};
//!
//! let p = G1::msm::<Host>(&[G1::GENERATOR], &[Fr::from(6)])?;
//! let q = G2::msm::<Host>(&[G2::GENERATOR], &[Fr::from(6)])?;
//! assert!(pairing_check::<Host>(&[p, -G1::GENERATOR], &[G2::GENERATOR, q])?);
//! # Ok::<(), pairlane_host::Error>(())
//! ```

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[macro_use]
mod table;

mod backend;
pub mod bytes;
mod function;
mod interface;
mod typed;

#[cfg(all(feature = "rfc163", feature = "std"))]
pub use backend::EveryBackend;
#[cfg(feature = "rfc163")]
pub use backend::Rfc163;
pub use backend::{Arkworks, Backend, Host, Wasm};
pub use function::Function;
pub use interface::pairlane as raw;
#[cfg(not(substrate_runtime))]
pub use interface::pairlane::HostFunctions;
#[cfg(not(substrate_runtime))]
pub use pairlane_engine::settings;
pub use pairlane_engine::{Error, Group, Operation, Subgroup, U, encoding, hashing, shape};
pub use typed::{Fr, G1, G2, Gt, Point, SourceGroup, pairing, pairing_check};
