//! The benchmarks that `make weights` runs.

use alloc::{string::String, vec::Vec};

use frame_benchmarking::{BenchmarkBatch, BenchmarkConfig, BenchmarkList};
use frame_support::traits::{StorageInfo, StorageInfoTrait, WhitelistedStorageKeys};
use pairlane_weights::Ladders;

use crate::*;

/// How often the whole list is run. A machine can be slow for seconds on end, so the runs of one
/// benchmark must lie far apart for the best of them to be undisturbed.
const PASSES: usize = 5;

impl frame_system_benchmarking::Config for Runtime {}

frame_benchmarking::define_benchmarks!(
    [frame_system, frame_system_benchmarking::Pallet::<Runtime>]
    [pallet_timestamp, Timestamp]
    [pallet_balances, Balances]
    [pallet_sudo, Sudo]
    [pallet_bls12_381, Ladders<Bls12381>]
    [pallet_groth16, Ladders<Groth16>]
    [pallet_accumulator, Ladders<Accumulator>]
    [pallet_signature, Ladders<Signature>]
    [pallet_voting, Ladders<Voting>]
    [pallet_allowlist, Ladders<Allowlist>]
);

pub fn list(extra: bool) -> (Vec<BenchmarkList>, Vec<StorageInfo>) {
    let mut list = Vec::new();
    list_benchmarks!(list, extra);
    let mut again: Vec<BenchmarkList> = list.clone();
    // The command line refuses a second mention of a proof-size mode.
    again
        .iter_mut()
        .flat_map(|pallet| &mut pallet.benchmarks)
        .for_each(|one| one.pov_modes.clear());
    (1..PASSES).for_each(|_| list.extend(again.iter().cloned()));
    (list, AllPalletsWithSystem::storage_info())
}

pub fn run(config: BenchmarkConfig) -> Result<Vec<BenchmarkBatch>, String> {
    let whitelist = AllPalletsWithSystem::whitelisted_storage_keys();
    let (parameters, mut batches) = ((&config, &whitelist), Vec::new());
    add_benchmarks!(parameters, batches);
    Ok(batches)
}
