//! The genesis presets.
//!
//! Ethereum's ceremony is left out, as it would add 400 kB to the runtime. The node adds it to its
//! chain specifications.

use alloc::{string::ToString, vec, vec::Vec};

use frame_support::build_struct_json_patch;
use serde_json::Value;
use sp_genesis_builder::{DEV_RUNTIME_PRESET, LOCAL_TESTNET_RUNTIME_PRESET, PresetId};
use sp_keyring::{Ed25519Keyring, Sr25519Keyring};

use crate::*;

const ENDOWMENT: Balance = 1_000_000 * UNIT;

const ALICE: (Sr25519Keyring, Ed25519Keyring) = (Sr25519Keyring::Alice, Ed25519Keyring::Alice);
const BOB: (Sr25519Keyring, Ed25519Keyring) = (Sr25519Keyring::Bob, Ed25519Keyring::Bob);

/// Alice alone validates.
pub fn development() -> Value {
    with_validators(&[ALICE])
}

/// Alice and Bob validate.
pub fn local() -> Value {
    with_validators(&[ALICE, BOB])
}

/// The well-known dev accounts have funds, and Alice is sudo.
fn with_validators(validators: &[(Sr25519Keyring, Ed25519Keyring)]) -> Value {
    let funded = Sr25519Keyring::well_known().map(|key| (key.to_account_id(), ENDOWMENT));
    let authors = validators.iter().map(|(key, _)| key.public().into());
    let voters = validators.iter().map(|(_, key)| (key.public().into(), 1));
    build_struct_json_patch!(RuntimeGenesisConfig {
        balances: BalancesConfig { balances: funded.collect() },
        aura: AuraConfig { authorities: authors.collect() },
        grandpa: GrandpaConfig { authorities: voters.collect() },
        sudo: SudoConfig { key: Some(Sr25519Keyring::Alice.to_account_id()) },
    })
}

pub(crate) fn preset(id: &PresetId) -> Option<Vec<u8>> {
    let patch = match id.as_ref() {
        DEV_RUNTIME_PRESET => development(),
        LOCAL_TESTNET_RUNTIME_PRESET => local(),
        _ => return None,
    };
    Some(patch.to_string().into_bytes())
}

pub(crate) fn preset_names() -> Vec<PresetId> {
    vec![DEV_RUNTIME_PRESET.into(), LOCAL_TESTNET_RUNTIME_PRESET.into()]
}
