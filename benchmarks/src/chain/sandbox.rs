//! The runtime in the Wasm executor, inside block 1 of a chain whose state is in memory.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use codec::{Decode, Encode};
use frame_support::{
    storage::StoragePrefixedMap, traits::WhitelistedStorageKeys, weights::RuntimeDbWeight,
};
use pairlane_runtime::{
    AllPalletsWithSystem, Extrinsic, Header, Runtime, RuntimeCall, RuntimeGenesisConfig,
};
use pairlane_weights::WeightSet;
use sc_executor::WasmExecutor;
use sp_core::{
    Blake2Hasher, H256,
    traits::{CallContext, CodeExecutor, Externalities, RuntimeCode, WrappedRuntimeCode},
};
use sp_runtime::{ApplyExtrinsicResult, BuildStorage, StateVersion, traits::Header as _};
use sp_state_machine::{Backend, Ext, InMemoryBackend, OverlayedChanges, TrieBackendBuilder};

use super::{Events, Signer, blob, outcomes};

pub const GENESIS: H256 = H256::repeat_byte(1);

type Overlay = OverlayedChanges<Blake2Hasher>;
type Curves =
    (pairlane_host::HostFunctions, sp_crypto_ec_utils::bls12_381::host_calls::HostFunctions);
type Execute = dyn Fn(&mut dyn Externalities, &str, &[u8]) -> Result<Vec<u8>>;

/// What became of an extrinsic.
pub struct Outcome {
    pub succeeded: bool,
    /// Its whole weight after any refund, in microseconds.
    pub charged: f64,
    /// What the block is charged for the runtime's work on its bytes, in microseconds.
    pub bytes: f64,
    /// The runtime's price of the keys that it read and wrote, in microseconds.
    pub database: f64,
}

pub struct Sandbox {
    execute: Box<Execute>,
    state: InMemoryBackend<Blake2Hasher>,
    /// What starting the block wrote.
    block: Overlay,
    signer: Signer,
    nonce: u32,
}

fn header() -> Header {
    Header::new(1, H256::zero(), H256::zero(), GENESIS, Default::default())
}

/// Whether a key outlives the block. The system pallet's own are dropped or replaced.
fn is_lasting(key: &[u8]) -> bool {
    let accounts = frame_system::Account::<Runtime>::final_prefix();
    key.starts_with(&accounts) || !(key.starts_with(&accounts[..16]) || key.starts_with(b":"))
}

fn executor<H: sc_executor::HostFunctions>(blob: &'static [u8]) -> Box<Execute> {
    let executor = WasmExecutor::<H>::builder().with_allow_missing_host_functions(true).build();
    Box::new(move |state, method, arguments| {
        // The executor caches compiled code by its hash, and this one only ever sees one blob.
        let code_fetcher = &WrappedRuntimeCode(blob.into());
        let code = RuntimeCode { code_fetcher, heap_pages: None, hash: Vec::new() };
        let context = CallContext::Onchain { import: true };
        executor
            .call(state, &code, method, arguments, context)
            .0
            .map_err(|error| anyhow!("{error}"))
    })
}

impl Sandbox {
    pub fn new(set: WeightSet) -> Result<Self> {
        let mut genesis = serde_json::to_value(RuntimeGenesisConfig::default())?;
        for pallet in ["balances", "sudo"] {
            genesis[pallet] = pairlane_runtime::genesis::development()[pallet].take();
        }
        let genesis: RuntimeGenesisConfig = serde_json::from_value(genesis)?;
        let mut sandbox = Self {
            execute: executor::<(sp_io::SubstrateHostFunctions, Curves)>(blob(set)?),
            state: (genesis.build_storage().map_err(anyhow::Error::msg)?, StateVersion::V1).into(),
            block: Overlay::default(),
            signer: Signer::new(GENESIS),
            nonce: 0,
        };
        let mut block = Overlay::default();
        sandbox.call_in(&mut block, "Core_initialize_block", &header().encode())?;
        sandbox.block = block;
        Ok(sandbox)
    }

    /// From here on, a call of any curve function is an error.
    #[cfg(test)]
    pub fn forbid_curves(&mut self, set: WeightSet) -> Result<()> {
        self.execute = executor::<sp_io::SubstrateHostFunctions>(blob(set)?);
        Ok(())
    }

    /// Calls a runtime API, and keeps nothing.
    #[cfg(test)]
    pub fn api<T: Decode>(&self, method: &str, arguments: impl Encode) -> Result<T> {
        let answer = self.call_in(&mut self.block.clone(), method, &arguments.encode())?;
        Ok(T::decode(&mut &answer[..])?)
    }

    /// The call as the sender's next extrinsic.
    pub fn sign(&self, call: &RuntimeCall) -> Vec<u8> {
        self.signer.sign(call, self.nonce)
    }

    /// Makes a call that must succeed, and keeps what it stores.
    pub fn commit(&mut self, call: &RuntimeCall) -> Result<()> {
        let mut overlay = self.block.clone();
        let (succeeded, _) = self.apply(&mut overlay, &self.state, &self.sign(call))?;
        ensure!(succeeded, "this call failed: {:.200}", format!("{call:?}"));
        let changes = overlay.changes_mut().filter(|(key, _)| is_lasting(key));
        let changes = changes.map(|(key, value)| (key.clone(), value.value().cloned())).collect();
        self.state.insert([(None, changes)], StateVersion::V1);
        self.nonce += 1;
        Ok(())
    }

    /// Applies an extrinsic, and keeps nothing.
    pub fn outcome(&self, extrinsic: &[u8]) -> Result<Outcome> {
        let recorder = sp_trie::recorder::Recorder::<Blake2Hasher>::default();
        let state = TrieBackendBuilder::wrap(&self.state).with_recorder(recorder.clone()).build();
        let mut overlay = self.block.clone();
        let (succeeded, charged) = self.apply(&mut overlay, &state, extrinsic)?;

        let every_block = AllPalletsWithSystem::whitelisted_storage_keys();
        let every_block: BTreeSet<_> = every_block.into_iter().map(|key| key.key).collect();
        let counts = |key: &[u8]| is_lasting(key) && !every_block.contains(key);
        let read = recorder.recorded_keys().into_values().flatten();
        let reads = read.filter(|(key, _)| counts(key)).count();
        let is_new = |key| self.block.changes().all(|(old, _)| old != key);
        let writes = overlay.changes().filter(|(key, _)| counts(key) && is_new(*key)).count();
        let price: RuntimeDbWeight = <Runtime as frame_system::Config>::DbWeight::get();
        let database = price.reads_writes(reads as u64, writes as u64).ref_time();
        let bytes = pairlane_runtime::bytes_weight(extrinsic.len() as u32).ref_time();
        let [charged, bytes, database] = [charged, bytes, database].map(|time| time as f64 / 1e6);
        Ok(Outcome { succeeded, charged, bytes, database })
    }

    /// An encoded block with the timestamp and `count` copies of a call.
    pub fn block_of(&self, call: &RuntimeCall, count: u32) -> Result<Vec<u8>> {
        let timestamp = Extrinsic::new_bare(pallet_timestamp::Call::set { now: 0 }.into());
        let mut extrinsics = vec![timestamp.encode()];
        extrinsics.extend((0..count).map(|index| self.signer.sign(call, self.nonce + index)));
        let mut overlay = self.block.clone();
        for extrinsic in &extrinsics {
            self.call_in(&mut overlay, "BlockBuilder_apply_extrinsic", extrinsic)?;
        }
        let header = self.call_in(&mut overlay, "BlockBuilder_finalize_block", &[])?;
        Ok([header, codec::Compact(count + 1).encode(), extrinsics.concat()].concat())
    }

    /// How long it takes to execute such a block, in a new instance of the runtime.
    pub fn time(&self, block: &[u8]) -> Result<Duration> {
        let (mut overlay, start) = (Overlay::default(), Instant::now());
        self.call_in(&mut overlay, "Core_execute_block", block)?;
        Ok(start.elapsed())
    }

    fn call_in(&self, overlay: &mut Overlay, method: &str, arguments: &[u8]) -> Result<Vec<u8>> {
        (self.execute)(&mut Ext::new(overlay, &self.state, None), method, arguments)
    }

    fn apply(
        &self,
        overlay: &mut Overlay,
        state: &impl Backend<Blake2Hasher>,
        extrinsic: &[u8],
    ) -> Result<(bool, u64)> {
        let mut state = Ext::new(overlay, state, None);
        let answer = (self.execute)(&mut state, "BlockBuilder_apply_extrinsic", extrinsic)?;
        let included = ApplyExtrinsicResult::decode(&mut &answer[..])?;
        let _ = included.map_err(|error| anyhow!("an extrinsic enters no block: {error:?}"))?;
        let events = state.storage(&super::events_key()).context("there are no events")?;
        outcomes(&Events::decode(&mut &events[..])?).pop().context("the call left no outcome")
    }
}
