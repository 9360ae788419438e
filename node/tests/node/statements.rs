//! The verifier states the statement, and a witness file cannot change it.

use crate::support::Desk;

const ALICE: &str = "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY";

#[test]
fn verification_needs_a_trusted_commitment_and_the_right_kind() {
    let desk = Desk::new(None);
    let run = |arguments: &str| desk.run(&format!("accumulator {arguments}"));
    desk.write("set.txt", "red\n");
    desk.write("other.txt", "blue\n");
    run("prove --set set.txt --non-members other.txt --out out.json").exits(0);

    run("verify --witness out.json --kind non-membership").refuses("--commitment");
    let commitment = run("commit --set set.txt").exits(0).stdout;
    for command in [&format!("verify --commitment {commitment}"), "submit --id 0"] {
        run(&format!("{command} --witness out.json --element blue"))
            .refuses("the file proves non-membership, but --kind is membership");
    }
    let valid = run("verify --witness out.json --set set.txt --kind non-membership").exits(0);
    assert!(valid.stdout.starts_with("valid\nkind: non-membership, as: text, elements: 1\n"));
    run("verify --witness out.json --set other.txt --kind non-membership").exits(1);

    desk.write("number.txt", "5\n");
    run("prove --set set.txt --non-members number.txt --out out.json").exits(0);
    run(&format!("verify --witness out.json --commitment {commitment} --kind non-membership"))
        .refuses("could be text, hex or a scalar");
}

#[test]
fn a_member_cannot_prove_absence_under_another_encoding() {
    let desk = Desk::new(None);
    let run = |arguments: &str| desk.run(&format!("accumulator {arguments}"));
    desk.write("banned.txt", ALICE);
    let commitment = run("commit --set banned.txt --as ss58").exits(0).stdout;

    // As scalars, the set holds Alice's account and not the text of her address.
    let write_scalar = |name, bytes: &[u8]| {
        let mut scalar = pairlane_host::Fr::hash(bytes).to_bytes();
        scalar.reverse();
        let text = format!("0x{}", hex::encode(scalar));
        desk.write(name, &text);
        text
    };
    write_scalar("set.txt", &pairlane_client::dev::alice().public_key().0);
    let scalar = write_scalar("absent.txt", ALICE.as_bytes());
    run("prove --set set.txt --as scalar --non-members absent.txt --out w.json").exits(0);
    desk.write("w.json", desk.read("w.json").replace(&scalar, ALICE).replace("scalar", "text"));

    let verify = format!("verify --witness w.json --commitment {commitment} --element {ALICE}");
    let verify = |flag: &str| run(&format!("{verify} --kind non-membership {flag}"));
    verify("--as ss58").refuses("the file encodes its elements as text, but --as is ss58");
    verify("").refuses("is an SS58 address: use --as ss58");
    verify("--as text").exits(0);
}

#[test]
fn reading_a_set_reports_its_size_and_encoding() {
    let desk = Desk::new(None);
    desk.write("set.txt", format!("red\n{ALICE}\n"));
    desk.run("accumulator commit --set set.txt").refuses("line 2: ");
    let run = desk.run("accumulator commit --set set.txt --as text").exits(0);
    assert_eq!(run.stderr, "read set.txt (elements: 2, as: text)\n");
    assert_eq!(run.stdout.lines().count(), 1);
}
