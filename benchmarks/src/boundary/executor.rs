//! The guest in Substrate's Wasm executor.

use anyhow::{Context, Result, anyhow};
use codec::{Decode, Encode};
use pairlane_benchmarks_guest::{Job, blobs, stopwatch::probe};
use sc_executor::{HostFunctions, WasmExecutor};
use sp_core::traits::{CallContext, CodeExecutor, RuntimeCode, WrappedRuntimeCode};
use sp_crypto_ec_utils as curves;

/// The host functions that are no curve arithmetic.
pub type Common = (sp_io::SubstrateHostFunctions, probe::HostFunctions);
pub type Ours = (Common, pairlane_host::HostFunctions);
pub type Upstream = (
    Common,
    curves::bls12_381::host_calls::HostFunctions,
    curves::bls12_377::host_calls::HostFunctions,
    curves::bw6_761::host_calls::HostFunctions,
    curves::ed_on_bls12_381_bandersnatch::host_calls::HostFunctions,
    curves::ed_on_bls12_377::host_calls::HostFunctions,
);

type Call = dyn Fn(&[u8]) -> Result<Vec<u8>, sc_executor::error::Error>;

/// A blob and an executor for it.
pub struct Guest(Box<Call>);

impl Guest {
    /// The guest on `Host`, `Rfc163` and `Wasm`. Each executor offers only the curve functions of
    /// its backend, so a guest that imports others does not start.
    pub fn on_each_backend() -> Result<[Self; 3]> {
        Ok([
            Self::new::<Ours>(blobs::HOST)?,
            Self::new::<Upstream>(blobs::RFC163)?,
            Self::new::<Common>(blobs::WASM)?,
        ])
    }

    pub fn new<H: HostFunctions>(blob: Option<&'static [u8]>) -> Result<Self> {
        let blob = blob.context("the Wasm guest is missing: build without SKIP_WASM_BUILD")?;
        let executor = WasmExecutor::<H>::builder().build();
        Ok(Self(Box::new(move |arguments| {
            // The executor caches compiled code by its hash, and this one only ever sees one blob.
            let code_fetcher = &WrappedRuntimeCode(blob.into());
            let code = RuntimeCode { code_fetcher, heap_pages: None, hash: Vec::new() };
            let mut state = sp_io::TestExternalities::default();
            let context = CallContext::Onchain { import: false };
            executor.call(&mut state.ext(), &code, "run", arguments, context).0
        })))
    }

    /// See [`Job::run`].
    pub fn run(&self, job: &Job, repeats: u32) -> Result<Option<Vec<u8>>> {
        let answer = (self.0)(&(job, repeats).encode()).map_err(|error| anyhow!("{error}"))?;
        Ok(Decode::decode(&mut &answer[..])?)
    }
}
