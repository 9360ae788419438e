//! `pairlane`: a Substrate node with BLS12-381 host functions, and its client commands.

mod chain_spec;
mod cli;
mod command;
mod rpc;
mod service;

use std::process::ExitCode;

use pairlane_client::{Outcome, parse_arguments};
use sp_crypto_ec_utils as curves;

/// The host functions that this node adds to Substrate's own. The executor, the chain
/// specification, `benchmark pallet` and `benchmark overhead` all take them from here.
///
/// Those of `sp-crypto-ec-utils` serve the `Rfc163` backend, and runtimes that need other curves.
type HostFunctions = (
    pairlane_host::HostFunctions,
    curves::bls12_381::host_calls::HostFunctions,
    curves::bls12_377::host_calls::HostFunctions,
    curves::bw6_761::host_calls::HostFunctions,
    curves::ed_on_bls12_381_bandersnatch::host_calls::HostFunctions,
    curves::ed_on_bls12_377::host_calls::HostFunctions,
);

fn main() -> ExitCode {
    Outcome::exit_code(command::run(parse_arguments()))
}
