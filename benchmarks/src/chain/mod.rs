//! The dev runtime under its heaviest calls: one at a time, and in blocks on real nodes.

pub mod blocks;
mod calibration;
mod calls;
mod sandbox;
#[cfg(test)]
mod tests;
pub mod weights;

use anyhow::{Context, Result};
use codec::Encode;
use frame_support::dispatch::DispatchClass;
use pairlane_runtime::{Extensions, Extrinsic, Runtime, RuntimeCall, RuntimeEvent, VERSION};
use pairlane_runtime_variants as variants;
use pairlane_weights::WeightSet;
use sp_core::{H256, Pair, sr25519};
use sp_keyring::Sr25519Keyring;
use sp_runtime::generic::{Era, SignedPayload};

/// Signs every call. She is sudo too.
const SENDER: Sr25519Keyring = Sr25519Keyring::Alice;

type Events = Vec<frame_system::EventRecord<RuntimeEvent, H256>>;

/// The flag that chooses a runtime.
#[derive(clap::Args)]
struct SetArgs {
    /// The weight set: host_portable, host_ifma, rfc163 or wasm.
    #[arg(long, default_value = "host_portable", value_parser = weight_set)]
    set: WeightSet,
}

fn weight_set(name: &str) -> Result<WeightSet> {
    let set = WeightSet::ALL.into_iter().find(|set| set.name().eq_ignore_ascii_case(name));
    set.with_context(|| format!("the sets are {}", WeightSet::ALL.map(WeightSet::name).join(", ")))
}

fn blob(set: WeightSet) -> Result<&'static [u8]> {
    match set {
        WeightSet::HostPortable => variants::host::WASM_BINARY,
        WeightSet::HostIfma => variants::ifma::WASM_BINARY,
        WeightSet::Rfc163 => variants::rfc163::WASM_BINARY,
        WeightSet::Wasm => variants::wasm::WASM_BINARY,
    }
    .context("the runtime is missing: build without SKIP_WASM_BUILD")
}

/// What a block allows ordinary calls.
fn normal_class() -> frame_system::limits::WeightsPerClass {
    let weights: frame_system::limits::BlockWeights =
        <Runtime as frame_system::Config>::BlockWeights::get();
    weights.get(DispatchClass::Normal).clone()
}

/// How many extrinsics of this whole weight and length fill a block.
fn per_block(picoseconds: u64, bytes: usize) -> usize {
    let length: frame_system::limits::BlockLength =
        <Runtime as frame_system::Config>::BlockLength::get();
    let by_weight = normal_class().max_total.map_or(u64::MAX, |most| most.ref_time() / picoseconds);
    // The timestamp and the header take a little of the length.
    (by_weight as usize).min((*length.max.get(DispatchClass::Normal) as usize - 1024) / bytes)
}

/// Signs for [`SENDER`] on one chain.
struct Signer {
    pair: sr25519::Pair,
    genesis: H256,
}

impl Signer {
    fn new(genesis: H256) -> Self {
        Self { pair: SENDER.pair(), genesis }
    }

    fn sign(&self, call: &RuntimeCall, nonce: u32) -> Vec<u8> {
        let extensions: Extensions = (
            frame_system::CheckNonZeroSender::new(),
            frame_system::CheckSpecVersion::new(),
            frame_system::CheckTxVersion::new(),
            frame_system::CheckGenesis::new(),
            frame_system::CheckMortality::from(Era::Immortal),
            frame_system::CheckNonce::from(nonce),
            frame_system::CheckWeight::new(),
            pallet_transaction_payment::ChargeTransactionPayment::from(0),
        );
        let (spec, transaction) = (VERSION.spec_version, VERSION.transaction_version);
        let implicit = ((), spec, transaction, self.genesis, self.genesis, (), (), ());
        let payload = SignedPayload::from_raw(call.clone(), extensions, implicit);
        let signature = payload.using_encoded(|bytes| self.pair.sign(bytes));
        let (call, extensions, _) = payload.deconstruct();
        Extrinsic::new_signed(call, SENDER.to_account_id().into(), signature.into(), extensions)
            .encode()
    }
}

fn events_key() -> [u8; 32] {
    frame_support::storage::storage_prefix(b"System", b"Events")
}

/// For each signed extrinsic, whether its call succeeded and the picoseconds charged for it.
fn outcomes(events: &Events) -> Vec<(bool, u64)> {
    use frame_system::Event::{ExtrinsicFailed, ExtrinsicSuccess};
    let (mut outcomes, mut sudo_failed) = (Vec::new(), false);
    for record in events {
        let (succeeded, info) = match &record.event {
            RuntimeEvent::System(ExtrinsicSuccess { dispatch_info }) => (true, dispatch_info),
            RuntimeEvent::System(ExtrinsicFailed { dispatch_info, .. }) => (false, dispatch_info),
            event => {
                use pallet_sudo::Event::Sudid;
                sudo_failed |= matches!(event, RuntimeEvent::Sudo(Sudid { sudo_result: Err(_) }));
                continue;
            }
        };
        if info.class != DispatchClass::Mandatory {
            outcomes.push((succeeded && !std::mem::take(&mut sudo_failed), info.weight.ref_time()));
        }
    }
    outcomes
}
