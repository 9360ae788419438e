//! The example pallets on a dev node.

use codec::Encode;
use futures::future::try_join_all;
use pairlane_accumulator::{Setup, prover::Prover, wire::Commitment};
use pairlane_client::{Call, DevNode, H256, Keypair, accumulator, dev, groth16};
use pairlane_groth16::{Shape, testing::Trapdoor};
use pairlane_host::{Fr, G1, Host, Point};
use serde_json::json;
use subxt::rpcs::rpc_params;

use crate::support::{BINARY, Desk, dev_node};

/// A proof is bound to the genesis hash, which each build changes, so a key with known secrets
/// stands in for the circuit. The pallet's own test uses the real one.
#[tokio::test(flavor = "multi_thread")]
async fn a_vote_counts_once_and_only_for_its_sender() {
    let (_node, chain) = dev_node().await;
    let (alice, bob, trapdoor) = (dev::alice(), dev::bob(), Trapdoor::new(Shape::plain(4), 0));
    let (key, census, nullifier) = (trapdoor.key::<Host>().unwrap(), [1u8; 32], [2u8; 32]);
    let open =
        Call::new("Voting", "open", (key.hash(), census)).through_sudo(&chain).await.unwrap();
    for call in [groth16::calls::register(&key), open] {
        chain.submit(&call, &alice).await.unwrap().success().unwrap();
    }

    let genesis: H256 = chain.rpc().request("chain_getBlockHash", rpc_params![0]).await.unwrap();
    let scope = (b"pairlane/voting", genesis.0, 0u32).using_encoded(Fr::hash).to_bytes();
    let vote = |voter: &Keypair, aye: bool| {
        let ballot = (voter.public_key().0, aye).using_encoded(Fr::hash).to_bytes();
        let proof = trapdoor.prove::<Host>(&[census, nullifier, scope, ballot], 0).unwrap();
        Call::new("Voting", "vote", (0u32, aye, nullifier, proof))
    };
    let replayed = chain.submit(&vote(&alice, true), &bob).await.unwrap();
    assert!(replayed.failed_with(groth16::calls::FALSE_PROOF));
    chain.submit(&vote(&alice, true), &alice).await.unwrap().success().unwrap();
    assert!(
        chain.submit(&vote(&bob, false), &bob).await.unwrap().failed_with("Voting::AlreadyVoted")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_members_claim_in_one_block() {
    let members: Vec<_> =
        (1..=100).map(|seed| Keypair::from_secret_key([seed; 32]).unwrap()).collect();
    let desk = Desk::new(None);
    let mut spec = desk.run("export-chain-spec --chain dev").exits(0).json();
    let balances = &mut spec["genesis"]["runtimeGenesis"]["patch"]["balances"]["balances"];
    let funded = members.iter().map(|key| json!([key.public_key().to_account_id(), 10u64.pow(12)]));
    balances.as_array_mut().unwrap().extend(funded);
    desk.write("spec.json", spec.to_string());
    let spec = format!("--chain={}", desk.path("spec.json").display());
    let arguments =
        [&spec, "--alice", "--unsafe-force-node-key-generation", "--dev-block-time=10000"];
    let node = DevNode::start_with(BINARY, &arguments).await.unwrap();
    let chain = node.connect().await.unwrap();

    let set: Vec<_> = members.iter().map(|key| Fr::hash(&key.public_key().0)).collect();
    let prover = Prover::<G1>::new(Setup::ethereum(), &set).unwrap();
    let witnesses = prover.prove_each_member(&set, &|_| ()).unwrap();
    let claim = |witness: &G1| Call::new("Allowlist", "claim", (0u64, witness.compress()));
    let claims: Vec<_> = witnesses.iter().map(claim).collect();
    let create = accumulator::calls::create(0, Commitment::of(&prover.commit().unwrap()));
    for call in [create, Call::new("Allowlist", "open", (0u64, 100u32))] {
        chain.submit(&call, &dev::alice()).await.unwrap().success().unwrap();
    }

    let submissions = claims.iter().zip(&members).map(|(call, member)| chain.submit(call, member));
    let receipts = try_join_all(submissions).await.unwrap();
    assert!(receipts.iter().all(|receipt| receipt.failure.is_none()));
    assert!(receipts.iter().all(|receipt| receipt.block == receipts[0].block));
}
