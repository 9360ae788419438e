//! BLS signatures on a dev node.

use base64::prelude::*;
use pairlane_client::{Call, dev};
use pairlane_host::G1;
use pairlane_signature::Suite;
use serde_json::Value;

use crate::support::dev_node;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "reads ../shared/vectors"]
async fn a_sync_committee_s_aggregate_verifies_on_chain() {
    let file = std::fs::read(concat!(env!("PAIRLANE_VECTORS"), "/bls-eth/sync_committee.json"));
    let file: Value = serde_json::from_slice(&file.unwrap()).unwrap();
    let decode = |value: &Value| BASE64_STANDARD.decode(value.as_str().unwrap()).unwrap();
    let keys =
        file["public_keys"].as_array().unwrap().iter().map(|key| decode(key).try_into().unwrap());
    let keys: Vec<[u8; 48]> = keys.collect();
    let signature: [u8; 96] = decode(&file["signature"]).try_into().unwrap();
    assert_eq!(keys.len(), 496);

    let (_node, chain) = dev_node().await;
    let submit = async |keys: &[[u8; 48]]| {
        let keys_in_g1 = (0u8, keys, signature);
        let arguments = (keys_in_g1, Suite::Possession.dst::<G1>(), decode(&file["message"]));
        let call = Call::new("Signature", "verify_fast_aggregate", arguments);
        chain.submit(&call, &dev::alice()).await.unwrap()
    };
    submit(&keys).await.success().unwrap();
    assert!(submit(&keys[1..]).await.failed_with("Signature::FalseSignature"));
}
