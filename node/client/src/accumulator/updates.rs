//! `add` and `remove`, which keep a set's file equal to its accumulator.
//!
//! An update takes the set from one state to another, first on the chain and then in the file. After
//! an interruption each of the two is in either state, so a second run finds which and does the
//! rest. It needs no journal.

use std::{collections::HashSet, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pairlane_accumulator::{
    Setup, SourceGroup,
    files::SetFile,
    prover::{self, Prover},
    wire::{Absence, Commitment},
};
use pairlane_host::Fr;
use serde_json::json;

use super::{
    calls::{self, At, PALLET},
    inputs::{List, SetArgs, commit_to},
    online::Target,
    stored_setup::fetch_record_under,
};
use crate::{
    Call, Outcome, Submitter,
    files::{self, to_hex},
    output_file::{OutputFile, is_same_path, lock_for_update},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Add,
    Remove,
}

#[derive(Debug, clap::Args)]
pub struct Update {
    #[command(flatten)]
    set: SetArgs,
    /// The elements to add or remove, as many as one witness covers.
    #[arg(long, value_name = "FILE")]
    elements: PathBuf,
    /// Where to write the changed set once the chain has it [default: the file of --set]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    target: Target,
}

struct Plan {
    /// Absent if the chain already has the new set.
    call: Option<Call>,
    commitment: Commitment,
    size: usize,
    old_text: String,
    new_text: String,
}

impl Update {
    pub async fn run(self, change: Change) -> Result<Outcome> {
        let path = self.out.as_ref().unwrap_or(&self.set.set);
        let is_in_place = self.out.is_none() || is_same_path(path, &self.set.set);
        let _lock = is_in_place.then(|| lock_for_update(path)).transpose()?;
        let out = OutputFile::prepare(path, [Some(&*self.elements), self.set.setup.path()])?;
        let (this, setup, id) = (&self, self.set.setup.load()?, self.target.id);

        let submitter =
            Submitter { waits_for_pending: true, ..self.target.sender.connect().await? };
        submitter.wait_for_pending().await?;
        let chain = &submitter.chain;
        let at = At(id, fetch_record_under(chain, id, &setup).await?.commitment);
        let limit = chain.constant::<u32>(PALLET, "MaxSubset").await? as usize;
        let plan = in_group!(at.1.group(), this.plan(change, &setup, at, limit))?;

        let mut receipt = None;
        if let Some(call) = &plan.call {
            let result = submitter.submit_allowing(call, calls::STALE).await;
            let is_applied;
            (is_applied, receipt) = result
                .context("the set file is unchanged, and this command is safe to run again")?;
            // An interrupted run's transaction can arrive late, through another node.
            if !is_applied {
                submitter.wait_for_pending().await?;
                let current = calls::record(chain, id).await?.commitment;
                ensure!(
                    current == plan.commitment,
                    "another transaction has changed accumulator {id}"
                );
            }
        }
        let write = || {
            let is_edited = is_in_place && files::read_utf8(path)? != plan.old_text;
            ensure!(!is_edited, "{} was edited while this command ran", path.display());
            out.write(&plan.new_text)
        };
        write()
            .context("the chain has the new set, but the file does not; run this command again")?;

        let (size, commitment) = (plan.size, to_hex(plan.commitment.bytes()));
        let value = json!({
            "commitment": commitment, "size": size, "as": self.set.encoding.get(), "receipt": receipt,
        });
        let receipt = receipt.map_or("the chain already had this set".into(), |r| r.to_string());
        let text = format!("the set's size is now {size}: {receipt}\ncommitment: {commitment}");
        self.target.output.print(&value, text)?;
        Ok(Outcome::Done)
    }

    fn plan<A: SourceGroup>(
        &self,
        change: Change,
        setup: &Setup,
        at: At,
        limit: usize,
    ) -> Result<Plan> {
        let set = self.set.read::<A>(setup)?;
        let subset = self.set.subset(&self.elements, limit.min(setup.max_subset::<A>()))?;
        let is_file_updated = check_overlap(change, &set, &subset)?;
        let changed: HashSet<_> = subset.elements.iter().collect();
        let smaller: Vec<Fr> =
            set.elements.iter().filter(|e| !changed.contains(e)).copied().collect();
        let larger = [&smaller[..], &subset.elements].concat();
        let (before, after) =
            if change == Change::Add { (&smaller, &larger) } else { (&larger, &smaller) };

        let commitment = commit_to::<A>(setup, after)?;
        let call = if at.1 == commitment {
            // Nothing to do may be a misspelt element, whose real spelling would stay a member.
            if is_file_updated && change == Change::Remove {
                let error = subset.explain(prover::Error::Absent(0));
                return Err(error
                    .context("the set file and the chain agree, and nothing is left to remove"));
            }
            None
        } else if commit_to::<A>(setup, before).ok() == Some(at.1) {
            let (prover, elements) = (Prover::<A>::new(setup, before)?, &subset.elements);
            Some(match change {
                Change::Add => {
                    at.add(elements, commitment, Absence::of(&prover.prove_addition(elements)?.1))
                }
                Change::Remove => at.remove(elements, commitment),
            })
        } else {
            bail!(
                "{} is not the set that accumulator {} holds now: the file is stale, or --as is \
                 wrong. If an earlier add or remove was interrupted, run that command again",
                self.set.set.display(),
                at.0
            );
        };

        let new_text = match change {
            _ if is_file_updated => set.file.text().into(),
            Change::Add => set.file.format_with(&subset.file),
            Change::Remove => set.file.format_without(&subset.file),
        };
        // An edit can change which separator the first row shows, and so the whole set.
        let reread = SetFile::read(new_text.clone(), &self.set.get_format(), after.len());
        let reread = reread.context("the changed set file would not be readable")?;
        let elements: HashSet<_> = reread.entries().iter().map(|entry| &entry.element).collect();
        ensure!(
            elements == after.iter().collect(),
            "the changed set file would be read as another set: give --delimiter"
        );
        Ok(Plan { call, commitment, size: after.len(), old_text: set.file.text().into(), new_text })
    }
}

/// Whether `set` already has the whole change. It is an error if it has only a part.
fn check_overlap(change: Change, set: &List, subset: &List) -> Result<bool> {
    let members: HashSet<_> = set.elements.iter().collect();
    let is_applied = |element| members.contains(element) == (change == Change::Add);
    match subset.elements.iter().position(is_applied) {
        None => Ok(false),
        Some(_) if subset.elements.iter().all(is_applied) => Ok(true),
        Some(index) if change == Change::Add => Err(subset.explain(prover::Error::Present(index))),
        Some(index) => Err(subset.explain(prover::Error::Absent(index))),
    }
}
