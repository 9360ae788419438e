//! The `pairlane-cli` binary. Its commands are tested through `pairlane`.

use std::process::Command;

#[test]
fn the_client_binary_verifies_a_proof() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../../primitives/groth16/fixtures/circom");
    for (inputs, status) in [("public.json", 0), ("public-2.json", 1), ("missing.json", 2)] {
        let arguments =
            "groth16 verify --threads 1 --vk verification_key.json --proof proof.json --public";
        let mut command = Command::new(env!("CARGO_BIN_EXE_pairlane-cli"));
        command.current_dir(fixtures).args(arguments.split(' ')).arg(inputs);
        assert_eq!(command.output().unwrap().status.code(), Some(status));
    }
}
