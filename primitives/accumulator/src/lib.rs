//! Pairing-based accumulators and KZG openings on BLS12-381.
//!
//! A set S is committed to as the one point A = [∏(τ + s)], over the powers of a secret τ in a
//! [`Setup`]. A witness of constant size shows that a [`Subset`] lies wholly inside S, or wholly
//! outside. A may be in G1 or in G2. Verification is `no_std` and runs on any backend; the
//! `prover` and the readers of `files` need `std`.
//!
//! Whoever knows τ can forge any witness, and whoever knows the set can compute any true one.
//!
//! ```
//! use pairlane_accumulator::{Setup, Subset, prover::Prover};
//! use pairlane_host::{Fr, G1, Host};
//!
//! let setup = Setup::ethereum();
//! let set = ["red", "green", "blue"].map(|colour| Fr::hash(colour.as_bytes()));
//! let prover = Prover::<G1>::new(setup, &set)?;
//! let (accumulator, witness) = (prover.commit()?, prover.prove_membership(&set[..2])?);
//!
//! let subset = Subset::<G1>::commit::<Host>(setup.powers(), &set[..2])?;
//! assert!(subset.verify_membership::<Host>(&accumulator, &witness)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod ethereum;
#[cfg(feature = "std")]
pub mod files;
pub mod kzg;
#[cfg(feature = "std")]
pub mod prover;
mod setup;
mod subset;
pub mod testing;
pub mod wire;

pub use pairlane_host::SourceGroup;
pub use setup::{MAX_POWERS, Setup, SetupError, Tau};
pub use subset::{Bezout, Error, Subset};
