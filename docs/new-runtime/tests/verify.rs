//! A snarkjs proof, verified by the runtime's Wasm in Substrate's executor.

use std::fs::read;

use codec::{Decode, Encode};
use new_runtime::{RuntimeGenesisConfig, WASM_BINARY};
use pairlane_groth16::files::KeyFile;
use pallet_groth16::{Input, Verdict};
use sp_core::traits::{CallContext, CodeExecutor, RuntimeCode, WrappedRuntimeCode};
use sp_runtime::BuildStorage;

// The executor offers only what the backend needs, and refuses a runtime that imports more.
#[cfg(not(any(feature = "rfc163", feature = "wasm")))]
type Curves = pairlane_host::HostFunctions;
#[cfg(feature = "rfc163")]
type Curves = sp_crypto_ec_utils::bls12_381::host_calls::HostFunctions;
#[cfg(feature = "wasm")]
type Curves = ();

type Executor = sc_executor::WasmExecutor<(sp_io::SubstrateHostFunctions, Curves)>;

#[test]
fn the_proof_holds_only_for_its_own_inputs() {
    let file = KeyFile::read(&read("verification_key.json").unwrap(), None).unwrap();
    let proof = file.read_proof(&read("proof.json").unwrap()).unwrap();
    let mut inputs = file.read_inputs(&read("public.json").unwrap()).unwrap();

    let mut genesis = RuntimeGenesisConfig::default();
    genesis.groth_16.keys = vec![file.key.encode().into()];
    let mut state = sp_io::TestExternalities::new(genesis.build_storage().unwrap());

    let executor = Executor::builder().build();
    let code_fetcher = &WrappedRuntimeCode(WASM_BINARY.unwrap().into());
    let code = RuntimeCode { code_fetcher, heap_pages: None, hash: Vec::new() };
    let mut check = |inputs: &[Input]| {
        let (arguments, context) =
            ((file.key.hash(), &proof, inputs).encode(), CallContext::Offchain);
        let answer =
            executor.call(&mut state.ext(), &code, "Groth16Api_check", &arguments, context);
        Verdict::decode(&mut &answer.0.unwrap()[..]).unwrap()
    };
    assert_eq!(check(&inputs), Verdict::Valid);
    inputs[0][0] ^= 1;
    assert_eq!(check(&inputs), Verdict::False);
}
