//! How fast this machine is, beside the one that measured the weights.

use anyhow::Result;
use pairlane_host::{
    Function,
    settings::{self, Settings},
};
use pairlane_runtime::RuntimeCall;
use pairlane_weights::{MARGIN_PERCENT, WeightSet};

use super::{
    calls::{function_call, remark},
    sandbox::Sandbox,
};
use crate::inputs::Input;

/// Each size is a rung, so the weight files hold the time that this very work took.
const WORKLOAD: [(Function, usize); 3] =
    [(Function::PairingCheck, 16), (Function::G1Msm, 64), (Function::G2Decompress, 32)];
/// Enough empty extrinsics to show what each adds to a block.
const MORE_EMPTIES: u32 = 100;

/// Puts the process on the arithmetic and the one thread that a set is measured on.
pub fn install(set: WeightSet) -> Result<()> {
    Ok(settings::install(Settings { arithmetic: set.arithmetic(), threads: 1 })?)
}

/// A block of one call, and its best time so far.
pub struct Timer {
    block: Vec<u8>,
    micros: f64,
}

impl Timer {
    pub fn new(sandbox: &Sandbox, call: &RuntimeCall, copies: u32) -> Result<Self> {
        Ok(Self { block: sandbox.block_of(call, copies)?, micros: f64::MAX })
    }

    /// Runs it once, or several times if that takes under a few milliseconds.
    pub fn take_turn(&mut self, sandbox: &Sandbox) -> Result<()> {
        let mut spent = 0.0;
        while spent < 3e3 {
            let micros = sandbox.time(&self.block)?.as_secs_f64() * 1e6;
            (self.micros, spent) = (self.micros.min(micros), spent + micros);
        }
        Ok(())
    }
}

pub struct Calibration {
    /// Blocks of one empty extrinsic, and of [`MORE_EMPTIES`] more.
    empty: [Timer; 2],
    /// With the microseconds that their weights stand for.
    calls: Vec<(Timer, f64)>,
}

impl Calibration {
    pub fn new(sandbox: &Sandbox) -> Result<Self> {
        let charged = |call: &RuntimeCall| {
            sandbox.outcome(&sandbox.sign(call)).map(|outcome| outcome.charged + outcome.bytes)
        };
        let mut calls = Vec::new();
        for (function, size) in WORKLOAD {
            let call = function_call(function, &Input::random(function.operation(), size))?;
            let then = (charged(&call)? - charged(&remark(0))?) * 100.0;
            calls.push((Timer::new(sandbox, &call, 1)?, then / (100 + MARGIN_PERCENT) as f64));
        }
        let empty = |copies| Timer::new(sandbox, &remark(0), copies);
        Ok(Self { empty: [empty(1)?, empty(1 + MORE_EMPTIES)?], calls })
    }

    pub fn take_turn(&mut self, sandbox: &Sandbox) -> Result<()> {
        let calls = self.calls.iter_mut().map(|(timer, _)| timer);
        self.empty.iter_mut().chain(calls).try_for_each(|timer| timer.take_turn(sandbox))
    }

    /// How many times as long the workload takes here.
    pub fn scale(&self) -> f64 {
        let ratio = |(timer, then): &(Timer, f64)| self.over_empty(timer) / then;
        self.calls.iter().map(ratio).sum::<f64>() / self.calls.len() as f64
    }

    /// What a timer's one extrinsic adds to a block, on the machine that measured the weights.
    pub fn micros(&self, timer: &Timer) -> f64 {
        let empty = self.over_empty(&self.empty[1]) / f64::from(MORE_EMPTIES);
        (self.over_empty(timer) + empty) / self.scale()
    }

    /// A block's first extrinsic also pays for starting the runtime, so that is taken off too.
    fn over_empty(&self, timer: &Timer) -> f64 {
        (timer.micros - self.empty[0].micros).max(0.0)
    }
}
