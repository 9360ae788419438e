//! The built-in chains.

use pairlane_accumulator::{Setup, SourceGroup};
use pairlane_host::{G1, G2};
use pairlane_runtime::{DECIMALS, SS58_PREFIX, genesis, wasm::WASM_BINARY};
use sc_service::{ChainType, GenericChainSpec};
use serde_json::json;
use sp_core::Bytes;

use crate::HostFunctions;

type ChainSpec = GenericChainSpec<Option<()>, HostFunctions>;

/// The chain `dev` or `local`, or the one in the file of this name.
pub fn load(id: &str) -> Result<ChainSpec, String> {
    let (name, chain_type, mut genesis) = match id {
        "dev" => ("Pairlane Development", ChainType::Development, genesis::development()),
        "local" => ("Pairlane Local", ChainType::Local, genesis::local()),
        "" => return Err("name a chain: --dev, --chain local or --chain FILE".into()),
        path => return ChainSpec::from_json_file(path.into()),
    };
    genesis["accumulator"] = json!({ "setups": [[ceremony::<G1>(), ceremony::<G2>()]] });
    let properties = [
        ("tokenSymbol".into(), json!("UNIT")),
        ("tokenDecimals".into(), json!(DECIMALS)),
        ("ss58Format".into(), json!(SS58_PREFIX)),
    ];
    Ok(ChainSpec::builder(WASM_BINARY.ok_or("this node was built without its runtime")?, None)
        .with_name(name)
        .with_id(id)
        .with_chain_type(chain_type)
        .with_properties(properties.into_iter().collect())
        .with_genesis_config_patch(genesis)
        .build())
}

fn ceremony<P: SourceGroup>() -> Bytes {
    Setup::ethereum().powers::<P>().iter().flat_map(P::as_ref).copied().collect::<Vec<_>>().into()
}
