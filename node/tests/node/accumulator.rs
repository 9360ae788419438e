//! An accumulator's life on a dev node, from the command line.

use pairlane_accumulator::{
    Setup, prover,
    testing::{KnownTau, elements},
    wire::{OpeningClaim, Powers},
};
use pairlane_client::{AccountId32, Call, accumulator::calls::PALLET, dev};
use pairlane_host::{Fr, G1, G2, Host, Point};

use crate::support::{Desk, Run, dev_node};

fn accounts(numbers: std::ops::Range<u32>) -> String {
    elements(numbers).iter().map(|bytes| format!("{}\n", AccountId32(bytes.to_bytes()))).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn accounts_are_proved_removed_proved_absent_and_added_again() {
    let (node, _) = dev_node().await;
    let desk = Desk::new(Some(&node));
    let run = |arguments: &str| desk.run(&format!("accumulator {arguments}"));
    desk.write("set.txt", accounts(0..3000));
    desk.write("some.txt", accounts(100..164));
    let set = "--set set.txt --as ss58";
    let created = run(&format!("create {set} --json")).exits(0).json();
    assert_eq!((&created["id"], &created["size"]), (&0.into(), &3000.into()));

    run(&format!("prove {set} --members some.txt --out in.json")).exits(0);
    let full = run("submit --id 0 --witness in.json --as ss58 --suri //Bob --json").exits(0).json();
    let update = format!("--id 0 {set} --elements some.txt");
    run(&format!("remove {update} --suri //Bob")).refuses("NotOwner");
    assert_eq!(desk.read("set.txt"), accounts(0..3000));
    desk.write("old.txt", accounts(0..3000));
    assert_eq!(run(&format!("remove {update} --json")).exits(0).json()["size"], 2936);

    let stale = run("submit --id 0 --witness in.json --as ss58 --no-check");
    let weight = stale.stderr.split("weight ").nth(1).and_then(|rest| rest.split(' ').next());
    let refunded = weight.unwrap().parse::<f64>().unwrap() * 1e9;
    assert!(refunded < full["receipt"]["weight"].as_f64().unwrap() / 2.0, "{stale:?}");
    stale.refuses("Accumulator::Stale");
    desk.write("new.txt", accounts(3000..3001));
    run("add --id 0 --set old.txt --as ss58 --elements new.txt").refuses("the file is stale");

    run(&format!("prove {set} --non-members some.txt --out out.json")).exits(0);
    run("submit --id 0 --witness out.json --as ss58 --kind non-membership").exits(0);
    desk.write(
        "out.json",
        desk.read("out.json").replace(accounts(100..101).trim(), accounts(0..1).trim()),
    );
    run("submit --id 0 --witness out.json --as ss58 --kind non-membership --no-check").exits(1);
    assert_eq!(
        run(&format!("add {update} --json")).exits(0).json()["commitment"],
        created["commitment"]
    );
    run("submit --id 0 --witness in.json --as ss58").exits(0);
    run("verify --id 0 --witness in.json --as ss58").exits(0);
}

#[tokio::test(flavor = "multi_thread")]
async fn bad_setups_are_refused_and_openings_verify() {
    let (node, chain) = dev_node().await;
    let desk = Desk::new(Some(&node));
    let good = KnownTau::default().setup::<Host>(1100, 3).unwrap();
    let (g1, g2) = (good.powers::<G1>(), good.powers::<G2>());
    let register = |g1: &[G1], g2: &[G2], sender: &str| {
        desk.write_powers("setup.json", g1, g2);
        desk.run(&format!("accumulator register-setup --setup setup.json --suri {sender}"))
    };
    let (wrong, infinite) = ([g1[0], g1[1], g1[3]], [g1[0], g1[1], G1::INFINITY]);
    register(&wrong, g2, "//Alice").refuses("not all powers of the same tau");
    register(&infinite, g2, "//Alice").refuses("point at infinity");
    register(&[G1::GENERATOR; 3], &[G2::GENERATOR; 3], "//Alice").refuses("tau = 1");
    let small = KnownTau(Fr::from(1337)).setup::<Host>(3, 3).unwrap();
    register(small.powers(), small.powers(), "//Alice").refuses("its tau is 1337");
    desk.run("accumulator import --from setup.json --out imported.json").refuses("its tau is 1337");
    register(g1, g2, "//Bob").refuses("RequireSudo");
    assert_eq!(register(g1, g2, "//Alice").exits(0).stdout, "registered setup 1\n");

    // The chain makes the same checks, whatever the client.
    let as_root = async |call: Call| {
        chain.submit(&call.through_sudo(&chain).await.unwrap(), &dev::alice()).await.unwrap()
    };
    let begin = |i: usize| {
        Call::new(PALLET, "begin_setup", (g1[i].compress(), g2[i].compress(), 3u32, 3u32))
    };
    assert!(as_root(begin(0)).await.failed_with("Accumulator::SetupTauKnown"));
    as_root(begin(1)).await.success().unwrap();
    for (powers, error) in [(wrong, "SetupWrongPower"), (infinite, "SetupTauKnown")] {
        let powers = Powers::G1(powers.iter().map(G1::compress).collect());
        let receipt = as_root(Call::new(PALLET, "extend_setup", (2u32, powers))).await;
        assert!(receipt.failed_with(&format!("{PALLET}::{error}")), "{:?}", receipt.failure);
    }

    let opening = prover::open(Setup::ethereum(), &elements(0..100), Fr::from(5)).unwrap();
    let claim = OpeningClaim::of(&opening);
    let receipt =
        chain.submit(&Call::new(PALLET, "verify_opening", (0u32, claim)), &dev::bob()).await;
    receipt.unwrap().success().unwrap();
    for (setup, verdict) in [(0u32, 0u8), (1, 1)] {
        let answer = chain.runtime_api("AccumulatorApi_check_opening", (setup, claim)).await;
        assert_eq!(answer.ok(), Some(verdict));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn create_uses_the_largest_setup_and_root_can_disable_its_tau() {
    let (node, _) = dev_node().await;
    let desk = Desk::new(Some(&node));
    let run = |arguments: &str| desk.run(&format!("accumulator {arguments}"));
    for (name, g2_count) in [("large.json", 9), ("small.json", 2)] {
        desk.write_setup(name, 9, g2_count);
        run(&format!("register-setup --setup {name}")).exits(0);
    }
    desk.write("set.txt", "red\ngreen\n");
    let set = "--set set.txt --setup large.json";
    run(&format!("create {set} --suri //Bob")).exits(0);
    assert_eq!(run("show --id 0 --json").exits(0).json()["setup"], 1);

    run(&format!("prove {set} --members set.txt --out in.json")).exits(0);
    run("submit --id 0 --witness in.json").exits(0);
    assert_eq!(run("disable-setup --setup-id 2").exits(0).stdout, "disabled setups: [1, 2]\n");
    run("submit --id 0 --witness in.json").refuses("SetupDisabled");
    run("verify --id 0 --witness in.json --setup large.json").refuses("setup 1 is disabled");
    run("register-setup --setup large.json").refuses("setup 1 is disabled");
    run("destroy --id 0 --force").exits(0);
    run("show --id 0").refuses("no accumulator 0");
}

#[tokio::test(flavor = "multi_thread")]
async fn updates_edit_the_set_file_in_place() {
    let (node, _) = dev_node().await;
    let desk = Desk::new(Some(&node));
    let run = |arguments: &str| desk.run(&format!("accumulator {arguments}"));
    desk.write("set.csv", "\u{feff}name;age\r\nAnn;31\r\nBob;45\r\n");
    let set = "--set set.csv --column name";
    run("create --set set.csv").refuses("line 1: \"name;age\" has more than one column");
    run(&format!("create {set}")).exits(0);

    let clients = ["Cy", "Di", "Ed"].map(|name| {
        desk.write(name, name);
        desk.spawn(&format!("accumulator add --id 0 {set} --elements {name}"))
    });
    clients.into_iter().for_each(|client| drop(Run::wait_for(client).exits(0)));
    desk.write("gone.txt", "Ann\nCy\nEd\n");
    let remove = format!("remove --id 0 {set} --elements gone.txt");
    run(&remove).exits(0);
    run(&remove).refuses("line 1: \"Ann\" is not in the set");
    assert_eq!(desk.read("set.csv"), "\u{feff}name;age\r\nBob;45\r\nDi;\r\n");
    let commitment = run(&format!("commit {set}")).exits(0).stdout;
    assert!(run("show --id 0").stdout.ends_with(&commitment));

    desk.write("empty.txt", "\n");
    run("replace --id 0 --set empty.txt").refuses("--allow-empty");
    assert_eq!(
        run("replace --id 0 --set empty.txt --allow-empty --json").exits(0).json()["size"],
        0
    );
}
