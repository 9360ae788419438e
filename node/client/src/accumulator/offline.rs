//! `commit` and `prove`, which need no node.

use std::path::PathBuf;

use anyhow::Result;
use pairlane_accumulator::{
    MAX_POWERS, Setup,
    prover::{Prover, ProverGroup},
    wire::{Absence, Commitment},
};
use serde_json::json;

use super::{
    calls::Witness,
    inputs::{GroupArgs, SetArgs},
    progress_bar,
    witness_file::{Claim, Kind, VERSION, WitnessFile, setup_name},
};
use crate::{
    Outcome, Output,
    files::{format_path, to_hex},
    output_file::OutputFile,
};

#[derive(Debug, clap::Args)]
pub struct Commit {
    #[command(flatten)]
    set: SetArgs,
    #[command(flatten)]
    group: GroupArgs,
    /// Also write the result to this JSON file.
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Commit {
    pub fn run(self) -> Result<Outcome> {
        let (set, setup) = (&self.set, self.set.setup.load()?);
        let prepare = |path| OutputFile::prepare(path, [Some(&*set.set), set.setup.path()]);
        let out = self.out.as_deref().map(prepare).transpose()?;
        let (commitment, size) = in_group!(self.group.get(), set.commit(&setup))?;
        let commitment = to_hex(commitment.bytes());
        let mut value = json!({
            "version": VERSION, "setup": setup_name(&setup), "commitment": commitment, "size": size,
        });
        if let Some(out) = out {
            out.write(&format!("{value:#}\n"))?;
        }
        value["as"] = json!(set.encoding.get());
        self.output.print(&value, &commitment)?;
        Ok(Outcome::Done)
    }
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["members", "non_members", "each"]).required(true).multiple(true))]
pub struct Prove {
    #[command(flatten)]
    set: SetArgs,
    #[command(flatten)]
    group: GroupArgs,
    /// Prove that the elements of this file are in the set.
    #[arg(long, value_name = "FILE", conflicts_with = "non_members")]
    members: Option<PathBuf>,
    /// Prove that none of the elements of this file is in the set.
    #[arg(long, value_name = "FILE")]
    non_members: Option<PathBuf>,
    /// Make one witness for each element, on every core. Alone, it covers the whole set.
    #[arg(long)]
    each: bool,
    /// The JSON file to write.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Prove {
    pub fn run(self) -> Result<Outcome> {
        let subset = self.members.as_deref().or(self.non_members.as_deref());
        let out =
            OutputFile::prepare(&self.out, [Some(&*self.set.set), subset, self.set.setup.path()])?;
        let (this, setup) = (&self, self.set.setup.load()?);
        let (file, size) = in_group!(self.group.get(), this.prove(&setup))?;
        out.write(&(serde_json::to_string_pretty(&file)? + "\n"))?;
        let (count, commitment) = (file.claims.len(), to_hex(file.commitment()?.bytes()));
        self.output.print(
            &json!({
                "kind": file.kind, "witnesses": count, "commitment": commitment, "size": size,
                "as": file.notation,
            }),
            format!(
                "witnesses written to {}: {count}\ncommitment: {commitment}",
                format_path(&self.out)
            ),
        )?;
        Ok(Outcome::Done)
    }

    /// Returns the witnesses and the set's size.
    fn prove<A: ProverGroup>(&self, setup: &Setup) -> Result<(WitnessFile, usize)> {
        const STEPS: usize = 1 << 30;
        let set = self.set.read::<A>(setup)?;
        let prover = Prover::<A>::new(setup, &set.elements)?;
        let path = self.members.as_ref().or(self.non_members.as_ref());
        let limit = if self.each { MAX_POWERS } else { setup.max_subset::<A>() };
        let subset = path.map(|path| self.set.subset(path, limit)).transpose()?;
        let subset = subset.as_ref().unwrap_or(&set);
        subset.ensure_not_empty()?;

        let bar = progress_bar("proving", STEPS);
        let progress = |share: f64| bar.inc((share * STEPS as f64) as u64);
        let present = |point: A| Witness::Membership(Commitment::of(&point));
        let absent = |points| Witness::NonMembership(Absence::of::<A>(&points));
        let kind = if self.non_members.is_some() { Kind::NonMembership } else { Kind::Membership };
        let elements = &subset.elements;
        let witnesses = match (kind, self.each) {
            (Kind::Membership, false) => {
                prover.prove_membership(elements).map(|w| vec![present(w)])
            }
            (Kind::NonMembership, false) => {
                prover.prove_non_membership(elements).map(|witness| vec![absent(witness)])
            }
            (Kind::Membership, true) => prover
                .prove_each_member(elements, &progress)
                .map(|list| list.into_iter().map(present).collect()),
            (Kind::NonMembership, true) => prover
                .prove_each_non_member(elements, &progress)
                .map(|list| list.into_iter().map(absent).collect()),
        };
        let witnesses = witnesses.map_err(|error| subset.explain(error))?;
        let groups = subset.file.entries().chunks(elements.len() / witnesses.len());
        let claims = groups.zip(witnesses).map(|(entries, w)| Claim::new(entries, w)).collect();
        let commitment = Commitment::of(&prover.commit()?);
        Ok((
            WitnessFile::new(kind, setup, commitment, self.set.encoding.get(), claims),
            set.elements.len(),
        ))
    }
}
