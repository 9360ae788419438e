//! A stopwatch on the host, which the guest switches from one part of its work to another.

use core::marker::PhantomData;

use pairlane_host::{Backend, Error, Function, Operation::*};
use sp_runtime_interface::runtime_interface;

/// What time is spent on.
#[derive(Clone, Copy)]
pub enum Part {
    /// Turning bytes into points of the subgroup.
    Validation,
    /// Arithmetic on lists of scalars.
    Scalars,
    /// Sums and products of points.
    Msm,
    /// Pairings.
    Pairing,
    /// Everything outside the backend.
    Runtime,
}

/// The names of the parts, in their order.
pub const PARTS: [&str; 5] = ["validation", "scalars", "MSM", "pairing", "other"];
/// No part: time does not count.
pub const STOPPED: u32 = PARTS.len() as u32;

/// The host functions that only the benchmark has.
#[runtime_interface]
pub trait Probe {
    /// Counts the time from now on towards `part`.
    fn switch(part: u32) {
        host::switch(part as usize);
    }

    /// Does nothing.
    fn nothing() {}
}

/// Backend `B`, with the time of each call counted towards its part.
pub struct Timed<B>(PhantomData<B>);

impl<B: Backend> Backend for Timed<B> {
    fn run(function: Function, first: &[u8], second: &[u8], out: &mut [u8]) -> Result<(), Error> {
        probe::switch(match function.operation() {
            FrMul | FrAdd | FrInverse | FrInnerProduct | FrBinomialProduct => Part::Scalars,
            Decompress(_) | Validate(_) | HashToCurve(_) => Part::Validation,
            Msm(..) | MulEach(..) | Sum(..) => Part::Msm,
            Pairing(_) | PairingCheck(_) => Part::Pairing,
        } as u32);
        let status = B::run(function, first, second, out);
        probe::switch(Part::Runtime as u32);
        status
    }
}

#[cfg(not(substrate_runtime))]
pub use host::{Split, take};

#[cfg(not(substrate_runtime))]
mod host {
    use std::{
        cell::Cell,
        time::{Duration, Instant},
    };

    /// The time of each part.
    pub type Split = [Duration; super::PARTS.len()];

    thread_local! {
        static RUNNING: Cell<Option<(usize, Instant)>> = const { Cell::new(None) };
        static SPLIT: Cell<Split> = Cell::default();
    }

    pub fn switch(part: usize) {
        let now = Instant::now();
        let mut split = SPLIT.get();
        if let Some((ended, start)) = RUNNING.replace((part < split.len()).then_some((part, now))) {
            split[ended] += now - start;
            SPLIT.set(split);
        }
    }

    /// What this thread has counted since the last call.
    pub fn take() -> Split {
        SPLIT.take()
    }
}
