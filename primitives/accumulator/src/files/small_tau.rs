//! The search for a τ so small that anyone can find it, as in setups made for tests.

use std::collections::HashMap;

use pairlane_host::{Fr, G1, Host, Point};

use super::CeremonyError;
use crate::{Setup, SetupError};

/// The square root of the bound of the search, 2²⁰.
const STEP_COUNT: i64 = 1 << 10;

/// Searches for τ and −τ below 2²⁰, by baby steps and giant steps.
///
/// # Errors
///
/// [`CeremonyError::SmallTau`] if it finds one.
pub fn ensure_large_tau(setup: &Setup) -> Result<(), CeremonyError> {
    let tau = find_small_logarithm(setup.tau().point()).map_err(SetupError::from)?;
    tau.map_or(Ok(()), |tau| Err(CeremonyError::SmallTau(tau)))
}

fn find_small_logarithm(point: G1) -> Result<Option<i64>, pairlane_host::Error> {
    let scalars: Vec<_> = (0..=STEP_COUNT as u128).map(Fr::from).collect();
    let multiples = G1::mul_each::<Host>(&vec![G1::GENERATOR; scalars.len()], &scalars)?;
    let giant_step = -multiples[STEP_COUNT as usize];
    let baby_steps: HashMap<_, _> = multiples.iter().map(G1::to_bytes).zip(0..STEP_COUNT).collect();
    for (sign, mut remainder) in [(1, point), (-1, -point)] {
        for quotient in 0..STEP_COUNT {
            if let Some(baby_step) = baby_steps.get(&remainder.to_bytes()) {
                return Ok(Some(sign * (quotient * STEP_COUNT + baby_step)));
            }
            remainder = G1::sum::<Host>(&[remainder, giant_step])?;
        }
    }
    Ok(None)
}
