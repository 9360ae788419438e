//! `pairlane demo`: real proofs through a throwaway chain.

use std::path::Path;

use anyhow::{Result, ensure};
use pairlane_accumulator::{
    Setup,
    prover::Prover,
    wire::{Absence, Commitment},
};
use pairlane_groth16::{Claim, files::KeyFile};
use pairlane_host::{Fr, G1};
use serde_json::json;

use crate::{
    Call, Connection, DevNode, Outcome, Output, Receipt,
    accumulator::calls::{self as accumulator, At, Witness},
    dev,
    groth16::calls as groth16,
};

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../primitives/groth16/fixtures/circom/", $name))
    };
}

/// Arguments of `pairlane demo`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example: pairlane demo --arithmetic portable")]
pub struct Command {
    #[command(flatten)]
    output: Output,
}

struct Demo {
    chain: Connection,
    output: Output,
    steps: Vec<serde_json::Value>,
}

impl Command {
    /// Starts `binary` as a dev node, goes through the steps, and stops it.
    pub async fn run(self, binary: &Path) -> Result<Outcome> {
        let settings = pairlane_host::settings::current();
        let (arithmetic, threads) = (settings.arithmetic.name(), settings.threads.to_string());
        self.output
            .say(format!("Starting a dev node (arithmetic: {arithmetic}, threads: {threads})"))?;
        let arguments = ["--dev", "--arithmetic", arithmetic, "--threads", &threads];
        let node = DevNode::start_with(binary, &arguments).await?;

        let mut demo =
            Demo { chain: node.connect().await?, output: self.output, steps: Vec::new() };
        demo.groth16().await?;
        demo.accumulator().await?;
        drop(node);
        let value = json!({ "arithmetic": arithmetic, "steps": demo.steps });
        self.output.print(&value, "Done. The node has stopped, and its chain is deleted.")?;
        Ok(Outcome::Done)
    }
}

impl Demo {
    async fn groth16(&mut self) -> Result<()> {
        self.output.say("\nGroth16: a snarkjs proof that its author can factor 4294967297")?;
        let key = KeyFile::read(fixture!("verification_key.json"), None)?;
        let proof = key.read_proof(fixture!("proof.json"))?;
        let mut claims = [Claim { proof, inputs: key.read_inputs(fixture!("public.json"))? }];
        let hash = key.key.hash();
        self.step("registered the key", groth16::register(&key.key)).await?.success()?;
        self.step("verified the proof", groth16::verify(hash, &claims)).await?.success()?;

        claims[0].inputs[0] = Fr::from(65_537).to_bytes();
        let tampered = self.step("rejected it for 65537", groth16::verify(hash, &claims)).await?;
        ensure!(tampered.failed_with(groth16::FALSE_PROOF), "the tampered proof was not rejected");
        Ok(())
    }

    async fn accumulator(&mut self) -> Result<()> {
        self.output.say("\nAccumulator: a set of 1,000, on Ethereum's KZG ceremony")?;
        let element = |number: u32| Fr::hash(format!("member {number}").as_bytes());
        let set: Vec<Fr> = (0..1000).map(element).collect();
        let prover = Prover::<G1>::new(Setup::ethereum(), &set)?;
        let commitment = Commitment::of(&prover.commit()?);
        let receipt =
            self.step("created the accumulator", accumulator::create(0, commitment)).await?;
        let at = At(accumulator::created(&receipt.success()?)?, commitment);

        let members = &set[500..530];
        let witness = Witness::Membership(Commitment::of(&prover.prove_membership(members)?));
        self.step("verified 30 members", at.verify(members, witness)).await?.success()?;

        let stranger = [element(1000)];
        let witness = Witness::NonMembership(Absence::of(&prover.prove_non_membership(&stranger)?));
        self.step("verified one non-member", at.verify(&stranger, witness)).await?.success()?;
        self.output.say("")
    }

    /// Submits `call`, and prints `what` with the receipt.
    async fn step(&mut self, what: &str, call: Call) -> Result<Receipt> {
        let receipt = self.chain.submit(&call, &dev::alice()).await?;
        let failure = receipt.failure.as_ref().map(|failure| format!(" ({})", failure.name));
        self.output.say(format!("  {what:<24} {receipt}{}", failure.unwrap_or_default()))?;
        self.steps.push(json!({ "step": what, "receipt": receipt }));
        Ok(receipt)
    }
}
