//! The two-validator chain.

use pairlane_client::{DevNode, dev, groth16::calls};
use pairlane_groth16::{Shape, testing::Trapdoor};
use pairlane_host::Host;
use subxt::rpcs::rpc_params;

use crate::support::{BINARY, Desk};

#[tokio::test(flavor = "multi_thread")]
async fn a_validator_too_slow_for_the_weights_refuses_to_start() {
    let desk = Desk::new(None);
    let mut chain = desk.run("export-chain-spec --chain local").exits(0).json();
    let code = pairlane_runtime_variants::ifma::WASM_BINARY.unwrap();
    chain["genesis"]["runtimeGenesis"]["code"] = format!("0x{}", hex::encode(code)).into();
    chain["genesis"]["runtimeGenesis"]["patch"]["accumulator"]["setups"] = serde_json::json!([]);
    desk.write("chain.json", chain.to_string());
    let chain = format!("--chain={}", desk.path("chain.json").display());

    let start = async |role| {
        let key = "--unsafe-force-node-key-generation";
        DevNode::start_with(BINARY, &[&chain, key, "--arithmetic=portable", role]).await
    };
    let refusal = start("--alice").await.err().unwrap().to_string();
    assert!(refusal.contains("too slow to validate: the runtime has the host_ifma"), "{refusal}");
    assert!(start("--name=follower").await.unwrap().log().contains("may fall behind"));
}

/// GRANDPA needs both votes, so a final block is one that both nodes executed alike.
#[tokio::test(flavor = "multi_thread")]
async fn validators_on_different_arithmetics_finalise_a_batch() {
    let common = ["--chain=local", "--unsafe-force-node-key-generation"];
    let alice = [&common[..], &["--alice", "--arithmetic=portable", "--threads=1"]].concat();
    let alice = DevNode::start_with(BINARY, &alice).await.unwrap();
    let chain = alice.connect().await.unwrap();
    let addresses: Vec<String> =
        chain.rpc().request("system_localListenAddresses", rpc_params![]).await.unwrap();
    let bob = [&common[..], &["--bob", "--threads=2", "--bootnodes", &addresses[0]]].concat();
    let bob = DevNode::start_with(BINARY, &bob).await.unwrap();

    let trapdoor = Trapdoor::new(Shape::plain(3), 0);
    let key = trapdoor.key::<Host>().unwrap();
    let claims: Vec<_> = (0..40).map(|seed| trapdoor.claim::<Host>(seed).unwrap()).collect();
    chain.submit(&calls::register(&key), &dev::alice()).await.unwrap().success().unwrap();
    let receipt = chain.submit(&calls::verify(key.hash(), &claims), &dev::alice()).await.unwrap();
    let receipt = receipt.success().unwrap();

    let other = bob.connect().await.unwrap();
    let hash = other.rpc().request("chain_getBlockHash", rpc_params![receipt.block]).await;
    assert_eq!(hash.ok(), Some(receipt.block_hash));
}
