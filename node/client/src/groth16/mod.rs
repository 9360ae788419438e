//! `pairlane groth16`: from a prover's files to a verdict, offline or on chain.

pub mod calls;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use codec::Encode;
use pairlane_groth16::{
    Claim, MAX_BATCH, Shape,
    files::{Format, KeyFile},
};
use pairlane_host::Host;
use serde_json::{Value, json};

use crate::{
    Connection, Outcome, Output, Sender, Submitter,
    files::{self, to_hex},
    output::print_note,
};

/// How many deposits `unregister --force` returns. Running it again returns the next ones.
const FORCED_HOLDER_COUNT: u32 = 256;

/// The subcommands of `pairlane groth16`.
#[derive(Debug, clap::Subcommand)]
#[allow(missing_docs, reason = "flattened arguments document themselves")]
pub enum Command {
    /// Check proofs offline.
    #[command(after_help = "Example: pairlane groth16 verify --vk vk.json --proof proof.json \
                            --public public.json")]
    Verify(Statement),
    /// Check proofs on chain, several as one batch. Registers the key if the chain lacks it.
    #[command(after_help = "Example: pairlane groth16 submit --vk vk.json --proof proof.json \
                            --public public.json --suri //Bob")]
    Submit {
        #[command(flatten)]
        statement: Statement,
        #[command(flatten)]
        sender: Sender,
    },
    /// Print the arguments of the calls, for any other client or for a genesis.
    #[command(after_help = "Example: pairlane groth16 encode --vk vk.json --proof proof.json \
                            --public public.json --json")]
    #[command(mut_arg("proof", |proof| proof.required(false)))]
    Encode(Statement),
    /// Take back the deposit on a key.
    #[command(after_help = "Example: pairlane groth16 unregister --vk vk.json --suri //Bob")]
    Unregister {
        #[command(flatten)]
        key: KeyArgs,
        /// Remove the key through sudo, even if it is pinned, and return up to 256 deposits.
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        sender: Sender,
    },
}

/// A key's file.
#[derive(Debug, clap::Args)]
pub struct KeyArgs {
    /// The verifying key, as snarkjs, arkworks, bellman or gnark wrote it.
    #[arg(long, value_name = "FILE")]
    vk: PathBuf,
    /// snarkjs, arkworks, bellman, gnark or gnark-bellman [default: told from the key]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    output: Output,
}

/// A key, and proofs with their inputs.
#[derive(Debug, clap::Args)]
pub struct Statement {
    #[command(flatten)]
    key: KeyArgs,
    /// One proof, or several under the same key.
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    proof: Vec<PathBuf>,
    /// The public inputs of each proof, in the same order. Not needed if the key takes none.
    #[arg(long, value_name = "FILE", num_args = 1..)]
    public: Vec<PathBuf>,
}

impl KeyArgs {
    fn read(&self) -> Result<KeyFile> {
        let bytes = files::read(&self.vk)?;
        files::about(&self.vk, || KeyFile::read(&bytes, self.format))
    }
}

impl Statement {
    fn read(&self) -> Result<(KeyFile, Vec<Claim>)> {
        let (proofs, lists) = (self.proof.len(), self.public.len());
        ensure!(proofs <= MAX_BATCH as usize, "a batch takes {MAX_BATCH} proofs, not {proofs}");
        let key = self.key.read()?;
        ensure!(
            lists == proofs || (lists == 0 && key.key.shape().inputs == 0),
            "each --proof needs its --public: there are {proofs} and {lists}"
        );
        let claim = |(index, path): (usize, &PathBuf)| {
            let bytes = files::read(path)?;
            let proof = files::about(path, || key.read_proof(&bytes))?;
            let Some(path) = self.public.get(index) else {
                return Ok(Claim { proof, inputs: Vec::new() });
            };
            let bytes = files::read(path)?;
            Ok(Claim { proof, inputs: files::about(path, || key.read_inputs(&bytes))? })
        };
        let claims = self.proof.iter().enumerate().map(claim).collect::<Result<_>>()?;
        Ok((key, claims))
    }

    /// Prints the verdict, what the key was found to be, and `extra`.
    fn report(
        &self,
        key: &KeyFile,
        claims: &[Claim],
        valid: bool,
        extra: Value,
    ) -> Result<Outcome> {
        let holds = |claim: &Claim| key.prepared.verify::<Host>(&claim.proof, &claim.inputs);
        let culprits = self.proof.iter().zip(claims);
        let culprits: Vec<_> = culprits
            .filter(|(_, claim)| !valid && holds(claim) == Ok(false))
            .map(|(path, _)| files::format_path(path))
            .collect();
        let Shape { inputs, commitments } = key.key.shape();
        let (format, key_hash) = (key.format.name(), to_hex(key.key.hash()));
        let verdict =
            if valid { "valid".into() } else { format!("false: {}", culprits.join(", ")) };
        let value = json!({
            "valid": valid, "false_proofs": culprits, "format": format, "inputs": inputs,
            "commitments": commitments, "key_hash": key_hash, "receipts": extra,
        });
        let text = format!(
            "{verdict}\nkey: {key_hash} (format: {format}, inputs: {inputs}, commitments: {commitments})"
        );
        self.key.output.print(&value, text)?;
        Ok(Outcome::of(valid))
    }
}

impl Command {
    /// Runs the subcommand.
    pub async fn run(self) -> Result<Outcome> {
        match self {
            Self::Verify(statement) => {
                let (key, claims) = statement.read()?;
                let valid = key.prepared.verify_batch::<Host>(&claims)?;
                statement.report(&key, &claims, valid, Value::Null)
            }
            Self::Submit { statement, sender } => submit(&statement, &sender).await,
            Self::Encode(statement) => encode(&statement),
            Self::Unregister { key, force, sender } => {
                let hash = key.read()?.key.hash();
                let submitter = sender.connect().await?;
                let receipt = if force {
                    submitter
                        .submit_as_root(&calls::force_remove(hash, FORCED_HOLDER_COUNT))
                        .await?
                } else {
                    submitter.submit(&calls::unregister(hash)).await?.success()?
                };
                key.output.print(&receipt, format!("unregistered: {receipt}"))?;
                let returned =
                    receipt.events.iter().filter(|event| event.name == "KeyUnregistered");
                if returned.count() == FORCED_HOLDER_COUNT as usize {
                    print_note("more deposits may remain; run this command again to return them");
                }
                Ok(Outcome::Done)
            }
        }
    }
}

async fn submit(statement: &Statement, sender: &Sender) -> Result<Outcome> {
    let ((key, claims), output) = (statement.read()?, statement.key.output);
    if !sender.no_check && !key.prepared.verify_batch::<Host>(&claims)? {
        output.say("not submitted; --no-check submits it anyway")?;
        return statement.report(&key, &claims, false, Value::Null);
    }
    let submitter = sender.connect().await?;
    if !sender.no_check {
        check_limits(&submitter.chain, key.key.shape(), claims.len()).await?;
    }
    let hash = key.key.hash();
    let mut registration = None;
    if submitter.chain.storage::<[u32; 4]>(calls::PALLET, "Keys", (hash,)).await?.is_none() {
        // Another client of this account may be registering the key too.
        let submitter = Submitter { waits_for_pending: true, ..submitter.clone() };
        let call = calls::register(&key.key);
        if let (true, Some(receipt)) =
            submitter.submit_allowing(&call, calls::ALREADY_REGISTERED).await?
        {
            output.say(format!("registered the key, with a deposit: {receipt}"))?;
            registration = Some(receipt);
        }
    }
    let call = calls::verify(hash, &claims);
    let (valid, receipt) = submitter.submit_allowing(&call, calls::FALSE_PROOF).await?;
    if let Some(receipt) = &receipt {
        output.say(format!("submitted: {receipt}"))?;
    }
    statement.report(&key, &claims, valid, json!({ "register": registration, "verify": receipt }))
}

/// Spares the sender the fee of a call that the chain is sure to refuse.
async fn check_limits(chain: &Connection, shape: Shape, proofs: usize) -> Result<()> {
    for (constant, what, count) in [
        ("MaxInputs", "public inputs", shape.inputs),
        ("MaxCommitments", "commitments", shape.commitments),
        ("MaxBatch", "proofs in a batch", proofs as u32),
        ("MaxBatchInputs", "public inputs in a batch", shape.inputs * proofs as u32),
    ] {
        let limit: u32 = chain.constant(calls::PALLET, constant).await?;
        ensure!(count <= limit, "this chain takes {limit} {what} ({constant}), not {count}");
    }
    Ok(())
}

fn encode(statement: &Statement) -> Result<Outcome> {
    let (key, claims) = statement.read()?;
    let (key_hash, encoded_key) = (to_hex(key.key.hash()), to_hex(key.key.encode()));
    let mut text = format!("key: {encoded_key}\nkey_hash: {key_hash}");
    let mut values = Vec::new();
    for Claim { proof, inputs } in &claims {
        let (proof, inputs) =
            (to_hex(proof.encode()), inputs.iter().map(to_hex).collect::<Vec<_>>());
        text += &format!("\nproof: {proof}\ninputs: {}", inputs.join(" "));
        values.push(json!({ "proof": proof, "inputs": inputs }));
    }
    let value = json!({
        "format": key.format.name(), "key": encoded_key, "key_hash": key_hash, "claims": values,
    });
    statement.key.output.print(&value, text)?;
    Ok(Outcome::Done)
}
