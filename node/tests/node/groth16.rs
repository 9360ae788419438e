//! Groth16 on a dev node.

use std::{fs, path::Path, slice};

use pairlane_client::{Call, dev, groth16::calls};
use pairlane_groth16::{Claim, Error, Shape, files::KeyFile, testing::Trapdoor};
use pairlane_host::{Fr, Function, Host};

use crate::support::{Desk, dev_node, pallet_storage, repository};

#[tokio::test(flavor = "multi_thread")]
async fn each_refusal_has_its_own_error_changes_nothing_and_is_paid_for() {
    let (node, chain) = dev_node().await;
    assert!(node.log().contains("BLS12-381 arithmetic: "));
    let (bob, trapdoor) = (dev::bob(), Trapdoor::new(Shape::plain(2), 0));
    let (key, claim) = (trapdoor.key::<Host>().unwrap(), trapdoor.claim::<Host>(0).unwrap());
    let registration = chain.submit(&calls::register(&key), &bob).await.unwrap();
    registration.success().unwrap();
    let valid =
        chain.submit(&calls::verify(key.hash(), slice::from_ref(&claim)), &bob).await.unwrap();
    let valid = valid.success().unwrap();

    let changed = |change: fn(&mut Claim)| {
        let mut claim = claim.clone();
        change(&mut claim);
        calls::verify(key.hash(), &[claim])
    };
    let mut forgeable = key.clone();
    forgeable.delta = forgeable.gamma;
    let storage = pallet_storage(&chain, "Groth16").await;
    let account = bob.public_key().to_account_id();
    for (call, error) in [
        (changed(|claim| claim.proof.a = [0xff; 48]), "Groth16::MalformedProof"),
        (changed(|claim| claim.inputs.truncate(1)), "Groth16::WrongInputCount"),
        (changed(|claim| claim.inputs[1] = [0xff; 32]), "Groth16::InputOutOfRange"),
        (changed(|claim| claim.inputs.reverse()), calls::FALSE_PROOF),
        (calls::register(&forgeable), "Groth16::ForgeableKeyNoContribution"),
        (Call::new("Bls12381", "g1_sum", vec![0u8; 96]), "Bls12381::InvalidPoint"),
    ] {
        let before = chain.free_balance(&account).await.unwrap();
        let receipt = chain.submit(&call, &bob).await.unwrap();
        assert!(receipt.failed_with(error) && receipt.fee > 0, "{error}: {:?}", receipt.failure);
        assert_eq!(chain.free_balance(&account).await.unwrap(), before - receipt.fee);
        assert_eq!(pallet_storage(&chain, "Groth16").await, storage);
        assert!(error != calls::FALSE_PROOF || receipt.fee == valid.fee);
    }

    // The verdict's variants are valid, false, unknown key, and refused with a cause.
    let check = |inputs: Vec<[u8; 32]>| (key.hash(), claim.proof.clone(), inputs);
    assert_eq!(
        chain.runtime_api::<u8>("Groth16Api_check", check(claim.inputs.clone())).await.unwrap(),
        0
    );
    assert_eq!(
        chain.runtime_api::<u8>("Groth16Api_check", check(vec![[1; 32]; 2])).await.unwrap(),
        1
    );
    let refusal = chain.runtime_api("Groth16Api_check", check(vec![[1; 32]; 5000])).await;
    assert_eq!(refusal.ok(), Some((3u8, Error::WrongInputCount { expected: 2, found: 5000 })));

    let factors = [6, 7].map(|factor| Fr::from(factor).to_bytes().to_vec());
    let product = chain.submit(&Call::new("Bls12381", "fr_mul", factors), &bob).await.unwrap();
    let (_, output, function, _): ([u8; 32], Vec<u8>, Function, [u8; 32]) =
        product.event("Bls12381", "Computed").unwrap();
    assert_eq!((function, output), (Function::FrMul, Fr::from(42).to_bytes().into()));

    let desk = Desk::new(Some(&node));
    let submit =
        "groth16 submit --vk verification_key.json --proof proof.json --public public.json";
    desk.run(&format!("{submit} --suri //Nobody")).refuses("has no funds for the fee");
    for folder in ["public-and-secret", "public-only", "two", "three-chained"] {
        let folder = repository("primitives/groth16/fixtures/gnark").join(folder);
        desk.run(&format!("groth16 submit {}", copy_files(&desk, &folder))).exits(0);
    }
}

/// Copies a folder's three files to the desk, and gives the arguments that name them.
fn copy_files(desk: &Desk, folder: &Path) -> &'static str {
    for name in ["vk", "proof", "public"] {
        let read = |ending| fs::read(folder.join(name).with_extension(ending));
        desk.write(name, read("json").or(read("bin")).unwrap());
    }
    "--vk vk --proof proof --public public"
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "reads ../shared/vectors"]
async fn every_outside_proof_gets_its_verdict_offline_and_on_chain() {
    let (node, chain) = dev_node().await;
    let desk = Desk::new(Some(&node));
    let folders = fs::read_dir(concat!(env!("PAIRLANE_VECTORS"), "/groth16")).unwrap();
    let folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(folders.len(), 60);
    for folder in folders {
        let valid = fs::read(folder.join("expect")).unwrap() == b"valid\n";
        let files = copy_files(&desk, &folder);
        desk.run(&format!("groth16 verify {files}")).exits(i32::from(!valid));
        desk.run(&format!("groth16 submit {files} --no-check")).exits(i32::from(!valid));

        let read = |name| fs::read(desk.path(name)).unwrap();
        let key = KeyFile::read(&read("vk"), None).unwrap();
        let mut inputs = key.read_inputs(&read("public")).unwrap();
        if let Some(input) = inputs.last_mut().filter(|_| valid) {
            input[0] ^= 1;
            let claim = Claim { proof: key.read_proof(&read("proof")).unwrap(), inputs };
            let receipt = chain.submit(&calls::verify(key.key.hash(), &[claim]), &dev::bob()).await;
            assert!(receipt.unwrap().failed_with(calls::FALSE_PROOF), "{folder:?}");
        }
    }
}
