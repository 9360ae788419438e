//! The commands that need no node of the test's.

use pairlane_host::{Fr, G1, G2, Point, settings::Arithmetic};

use crate::support::{Desk, repository};

#[test]
fn the_demo_goes_through_every_step_on_the_fastest_arithmetic() {
    let demo =
        Desk::new(None).script("unset PAIRLANE_ARITHMETIC; pairlane demo --json").exits(0).json();
    assert_eq!(demo["arithmetic"], Arithmetic::fastest().name());
    let steps = demo["steps"].as_array().unwrap();
    assert_eq!(steps.len(), 6);
    for (index, step) in steps.iter().enumerate() {
        assert_eq!(step["receipt"]["failure"].is_null(), index != 2, "{step}");
        // A picosecond of weight costs one unit, and the length comes on top.
        let fee: u64 = step["receipt"]["fee"].as_str().unwrap().parse().unwrap();
        assert!((1..fee).contains(&step["receipt"]["weight"].as_u64().unwrap()), "{step}");
    }
}

#[test]
fn eval_prints_results_and_names_faults() {
    let desk = Desk::new(None);
    let scalar = |value| hex::encode(Fr::from(value));
    desk.write("b.hex", format!("\u{feff}0x{}\r\n\r\n", scalar(10).to_uppercase()));
    let product = desk.run(&format!("eval fr_mul 0x{} @b.hex", scalar(6))).exits(0);
    assert_eq!(product.stdout.trim(), scalar(60));

    let [p, minus_p] = [G1::GENERATOR, -G1::GENERATOR].map(hex::encode);
    let q = hex::encode(G2::GENERATOR);
    assert_eq!(
        desk.run(&format!("eval pairing_check {p}{minus_p} {q}{q}")).exits(0).stdout,
        "true\n"
    );
    assert_eq!(desk.run(&format!("eval pairing_check {p} {q}")).exits(1).stdout, "false\n");
    assert!(desk.run(&format!("eval pairing {p} {q}")).exits(0).stdout.starts_with("b68917ca"));

    let (off_curve, order_3) = ("00".repeat(96), format!("{}02", "00".repeat(95)));
    desk.run(&format!("eval g1_sum {p}{off_curve}")).refuses("points[1]: the point is not on the");
    desk.run(&format!("eval g1_sum {order_3}")).refuses("points[0]: the point is outside");
    desk.run(&format!("eval g1_sum_unchecked {order_3}")).exits(0);
    desk.run(&format!("eval fr_inverse {}", scalar(0))).refuses("a[0]: zero has no inverse");
    desk.run("eval g1_sum abcd").refuses("points has 2 bytes, and each item takes 96");
    desk.run("eval g1_msm abcd").refuses("g1_msm takes points and scalars");
    desk.run("eval fr_inverse @missing").refuses("missing: No such file");
    desk.run("eval fr_inverse 00 --threads 0").refuses("thread count");
}

#[test]
fn groth16_verify_has_three_exit_statuses() {
    let desk = Desk::new(None);
    let verify =
        |files: &str| desk.run(&format!("groth16 verify --vk verification_key.json {files}"));
    assert_eq!(
        verify("--proof proof.json --public public.json --json").exits(0).json()["format"],
        "snarkjs"
    );
    let batch = verify("--proof proof.json proof-2.json --public public.json public.json").exits(1);
    assert!(batch.stdout.starts_with("false: proof-2.json\n"));
    verify("--proof public.json --public proof.json").refuses("public.json: the file is a list");
    verify("--proof proof.json").refuses("each --proof needs its --public");
    verify("--proof proof.json --public public.json --format gnark")
        .refuses("not in the gnark format");
    desk.run("groth16 submit --vk verification_key.json --proof proof.json --public public.json")
        .refuses("no node answers at ws://127.0.0.1");
}

#[test]
fn witnesses_travel_in_files() {
    let desk = Desk::new(None);
    desk.write("set.txt", "red\ngreen\nblue\n");
    desk.write("other.txt", "black\n\nred\n");
    let run = |arguments: &str| desk.run(&format!("accumulator {arguments}"));
    for group in ["g1", "g2"] {
        run(&format!("prove --set set.txt --each --group {group} --out w.json")).exits(0);
        assert_eq!(
            run(&format!("verify --witness w.json --set set.txt --group {group} --json"))
                .exits(0)
                .json()["elements"],
            3
        );
    }
    let witnesses = desk.read("w.json");
    run("prove --set set.txt --members other.txt --out w.json")
        .refuses("line 1: \"black\" is not in");
    run("prove --set set.txt --non-members other.txt --out w.json")
        .refuses("line 3: \"red\" is in");
    run("prove --set set.txt --each --out set.txt").refuses("would overwrite");
    assert_eq!(desk.read("w.json"), witnesses);

    let other = run("commit --set other.txt --group g2").exits(0).stdout;
    run(&format!("verify --witness w.json --commitment {other}")).exits(1);
    desk.write("w.json", witnesses.replace("green", "grey"));
    let verify = "verify --witness w.json --set set.txt --group g2";
    run(verify).exits(1);
    run(&format!("{verify} --element red")).exits(0);
    desk.write("w.json", witnesses.replace("\"version\": 1", "\"version\": 2"));
    run(verify).refuses("format version is 2");

    desk.write("big.txt", (0..4096).map(|number| format!("{number}\n")).collect::<String>());
    run("commit --set big.txt").refuses("line 4096 is past the limit of 4095 elements");
}

#[test]
fn files_of_format_version_1_are_still_read_and_written() {
    let (desk, golden) = (Desk::new(None), repository("node/tests/golden"));
    let ceremony = repository("primitives/accumulator/fixtures/small.ptau");
    desk.script(&format!("sh '{}/make.sh' '{}'", golden.display(), ceremony.display())).exits(0);
    for name in ["setup.json", "members.json", "non-members.json"] {
        assert_eq!(desk.read(name), std::fs::read_to_string(golden.join(name)).unwrap());
    }
    desk.write("set.txt", "red\ngreen\n");
    for witness in ["members.json", "non-members.json --kind non-membership"] {
        let verify = "accumulator verify --setup setup.json --set set.txt";
        desk.run(&format!("{verify} --witness {witness}")).exits(0);
    }
}

#[test]
fn every_client_command_has_json_and_an_example() {
    let desk = Desk::new(None);
    let mut commands = vec!["demo".to_owned(), "eval".to_owned()];
    for group in ["groth16", "accumulator"] {
        let help = desk.run(&format!("{group} --help")).exits(0).stdout;
        let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names =
            list.map_while(|line| line.split_whitespace().next().filter(|name| *name != "help"));
        commands.extend(names.map(|name| format!("{group} {name}")));
    }
    assert_eq!(commands.len(), 20);
    for command in commands {
        let help = desk.run(&format!("{command} --help")).exits(0).stdout;
        assert!(help.contains("--json") && help.contains(&format!("Example: pairlane {command}")));
    }
}
