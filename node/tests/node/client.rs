//! What every online command does: checks, nonces, mortality and the default sender.

use codec::Decode;
use pairlane_client::{Call, DevNode, dev};
use pairlane_runtime::Extrinsic;
use sp_runtime::generic::{Era, Preamble};

use crate::support::{BINARY, Desk, Run, count_transactions, dev_node};

const SUBMIT: &str = "groth16 submit --vk verification_key.json --proof proof.json --public";

#[tokio::test(flavor = "multi_thread")]
async fn a_call_that_would_fail_is_not_paid_for() {
    let (node, chain) = dev_node().await;
    let desk = Desk::new(Some(&node));
    desk.write("set.txt", "red\n");
    desk.run("accumulator create --set set.txt").exits(0);
    desk.run("accumulator prove --set set.txt --each --out w.json").exits(0);
    desk.write("false.json", desk.read("w.json").replace("red", "blue"));

    let failures = [
        (&*format!("{SUBMIT} public-2.json"), 1),
        ("accumulator submit --id 0 --witness false.json", 1),
        ("accumulator submit --id 7 --witness w.json", 2),
        ("accumulator destroy --id 0", 2),
    ];
    for (command, status) in failures {
        let run = desk.run(&format!("{command} --suri //Bob")).exits(status);
        assert_eq!(count_transactions(&chain, &dev::bob()).await, 0, "{command}");
        assert!((run.stdout + &run.stderr).contains("--no-check"));
    }
    for (command, status) in failures {
        desk.run(&format!("{command} --suri //Bob --no-check")).exits(status);
    }
    // The first also registers its key.
    assert_eq!(count_transactions(&chain, &dev::bob()).await, 5);

    desk.run("groth16 unregister --vk verification_key.json").refuses("NotHolder");
    desk.run("groth16 unregister --vk verification_key.json --force").exits(0);
    desk.run("groth16 unregister --vk verification_key.json --suri //Bob").refuses("NotHolder");
    desk.run("accumulator create --set set.txt --suri //Nobody").refuses("Inability to pay");
}

#[tokio::test(flavor = "multi_thread")]
async fn twenty_clients_share_one_account() {
    let (node, chain) = dev_node().await;
    let desk = Desk::new(Some(&node));
    let clients: Vec<_> = (0..20).map(|_| desk.spawn(&format!("{SUBMIT} public.json"))).collect();
    clients.into_iter().for_each(|client| drop(Run::wait_for(client).exits(0)));
    // One registration, and each proof once.
    assert_eq!(count_transactions(&chain, &dev::alice()).await, 21);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_transaction_lives_as_long_as_the_chain_remembers_block_hashes() {
    let (_node, chain) = dev_node().await;
    let remark = Call::new("System", "remark", Vec::<u8>::new());
    let receipt = chain.submit(&remark, &dev::alice()).await.unwrap();
    let at = chain.at().await.unwrap().online_client().at_block(receipt.block).await.unwrap();
    let extrinsics = at.extrinsics().fetch().await.unwrap();
    let signed = extrinsics.iter().last().unwrap().unwrap();
    let Preamble::Signed(_, _, extensions) =
        Extrinsic::decode(&mut signed.bytes()).unwrap().preamble
    else {
        panic!("the last extrinsic is not signed");
    };
    assert!(matches!(extensions.4.0, Era::Mortal(4096, _)), "{:?}", extensions.4.0);
}

#[tokio::test(flavor = "multi_thread")]
async fn alice_is_the_default_only_on_a_development_chain() {
    let node = DevNode::start_with(BINARY, &["--chain=local"]).await.unwrap();
    Desk::new(Some(&node)).run(&format!("{SUBMIT} public.json")).refuses("give --suri");
}
