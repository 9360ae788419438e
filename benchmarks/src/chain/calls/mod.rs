//! Every call of the dev runtime, at many sizes, with the inputs that cost the most.

mod accumulator;
mod functions;
mod groth16;
mod others;
mod signature;

use anyhow::Result;
use frame_support::traits::GetCallMetadata;
pub use functions::function_call;
pub use groth16::{BATCH, SINGLE};
use pairlane_host::encoding::LARGER_Y;
use pairlane_runtime::{Limits, RuntimeCall};
use sp_core::H256;

pub const RANDOM: &str = "random input";
pub const FALSE: &str = "a false proof";
pub const BAD_POINT: &str = "a bad point in last place";

/// A call, with the name of its input.
#[derive(Clone)]
pub struct Case {
    pub input: &'static str,
    pub call: RuntimeCall,
    pub succeeds: bool,
}

/// One call at one size. Its first case is valid and random.
pub struct Row {
    /// What sets it apart from other forms of the call, if anything.
    form: String,
    pub size: u32,
    pub cases: Vec<Case>,
}

impl Row {
    /// The call, or the one that it makes as root.
    fn call(&self) -> &RuntimeCall {
        match &self.cases[0].call {
            RuntimeCall::Sudo(pallet_sudo::Call::sudo { call }) => call,
            call => call,
        }
    }

    pub fn pallet(&self) -> &'static str {
        self.call().get_call_metadata().pallet_name
    }

    pub fn name(&self) -> String {
        let name = format!("{}.{}", self.pallet(), self.call().get_call_metadata().function_name);
        if self.form.is_empty() { name } else { format!("{name} ({})", self.form) }
    }

    pub fn label(&self) -> String {
        format!("{} of {}", self.name(), self.size)
    }
}

/// Calls that store things, and then calls that each can follow them.
pub struct Plan {
    pub preparation: Vec<RuntimeCall>,
    pub rows: Vec<Row>,
    limits: Limits,
    sizes: Vec<u32>,
    genesis: H256,
    next_setup: u32,
    next_accumulator: u64,
}

impl Plan {
    /// For a chain with this genesis hash, which has so many setups and no accumulator or poll.
    pub fn new(limits: Limits, sizes: &[u32], genesis: H256, setups: u32) -> Result<Self> {
        let mut plan = Self {
            preparation: Vec::new(),
            rows: Vec::new(),
            limits,
            sizes: sizes.to_vec(),
            genesis,
            next_setup: setups,
            next_accumulator: 0,
        };
        functions::add(&mut plan)?;
        groth16::add(&mut plan)?;
        let setup = accumulator::add(&mut plan)?;
        signature::add(&mut plan)?;
        others::add(&mut plan, setup)?;
        Ok(plan)
    }

    /// The sizes from `least` that are under `limit`, and the limit.
    fn sizes(&self, least: u32, limit: u32) -> Vec<u32> {
        let under = self.sizes.iter().copied().filter(|size| (least..limit).contains(size));
        under.chain([limit]).collect()
    }

    fn prepare(&mut self, call: impl Into<RuntimeCall>) {
        self.preparation.push(call.into());
    }

    fn row(&mut self, form: impl ToString, size: u32, call: impl Into<RuntimeCall>) -> &mut Self {
        self.rows.push(Row { form: form.to_string(), size, cases: Vec::new() });
        self.case(RANDOM, true, call)
    }

    /// Adds a case to the last row, unless it has that call already.
    fn case(
        &mut self,
        input: &'static str,
        succeeds: bool,
        call: impl Into<RuntimeCall>,
    ) -> &mut Self {
        let (call, cases) =
            (call.into(), &mut self.rows.last_mut().expect("a row was added").cases);
        if cases.iter().all(|case| case.call != call) {
            cases.push(Case { input, call, succeeds });
        }
        self
    }

    fn failing(&mut self, input: &'static str, call: impl Into<RuntimeCall>) -> &mut Self {
        self.case(input, false, call)
    }
}

pub fn remark(bytes: usize) -> RuntimeCall {
    frame_system::Call::remark { remark: vec![1; bytes] }.into()
}

fn as_root(call: impl Into<RuntimeCall>) -> RuntimeCall {
    pallet_sudo::Call::sudo { call: Box::new(call.into()) }.into()
}

/// Turns a point into bytes that only arithmetic can refuse.
fn spoil(point: &mut [u8]) {
    point.last_mut().into_iter().for_each(|byte| *byte ^= 1);
}

/// Compressed points with the last one spoilt.
fn bad_last<const N: usize>(points: &[[u8; N]]) -> Vec<[u8; N]> {
    let mut points = points.to_vec();
    spoil(points.as_flattened_mut());
    points
}

fn negated<const N: usize>(mut point: [u8; N]) -> [u8; N] {
    point[0] ^= LARGER_Y;
    point
}

/// As many compressed points, all the first, and all that or its negative.
fn repeated<const N: usize>(points: &[[u8; N]]) -> [(&'static str, Vec<[u8; N]>); 2] {
    let opposites = [points[0], negated(points[0])].into_iter().cycle().take(points.len());
    [("one P", vec![points[0]; points.len()]), ("±P", opposites.collect())]
}
