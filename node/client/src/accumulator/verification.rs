//! `verify` and `submit`. The user states what is checked, and a witness file only has to match it.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use pairlane_accumulator::{
    Setup, SourceGroup, Subset,
    files::{find_ambiguity, quote_excerpt},
    wire::Commitment,
};
use pairlane_host::Host;
use serde_json::{Value, json};

use super::{
    calls::{self, At, Witness},
    inputs::{As, ColumnArgs, EncodingArgs, GroupArgs, SetArgs, SetupArgs},
    online::Target,
    progress_bar,
    stored_setup::fetch_record_under,
    witness_file::{Kind, WitnessFile, parse_commitment},
};
use crate::{
    Connection, NodeArgs, Outcome, Output,
    files::{self, to_hex},
};

/// A file of witnesses, and what they must prove.
#[derive(Debug, clap::Args)]
pub struct StatementArgs {
    /// A file that `prove` wrote.
    #[arg(long, value_name = "FILE")]
    witness: PathBuf,
    /// What the witnesses must prove.
    #[arg(long, default_value = "membership", ignore_case = true)]
    kind: Kind,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Require a witness that covers this element, and check only that one.
    #[arg(long, value_name = "TEXT")]
    element: Option<String>,
}

impl StatementArgs {
    /// Reads the file, checks that it is for this statement, and keeps the selected witnesses.
    fn read(&self) -> Result<WitnessFile> {
        let (mut file, encoding) = (WitnessFile::read(&self.witness)?, self.encoding.get());
        files::about(&self.witness, || {
            ensure!(
                file.kind == self.kind,
                "the file proves {}, but --kind is {}",
                file.kind,
                self.kind
            );
            ensure!(
                file.notation == encoding,
                "the file encodes its elements as {}, but --as is {encoding}; --as must be the \
                 encoding that the set was committed with",
                file.notation
            );
            if let Some(text) = &self.element {
                self.ensure_unambiguous(text)?;
                let expected = encoding.element(text)?;
                let is_expected =
                    |text: &String| encoding.element(text).is_ok_and(|e| e == expected);
                file.claims.retain(|claim| claim.elements.iter().any(is_expected));
                ensure!(!file.claims.is_empty(), "it has no witness for {}", quote_excerpt(text));
            }
            let mut texts = file.claims.iter().flat_map(|claim| &claim.elements);
            texts.try_for_each(|text| self.ensure_unambiguous(text))
        })?;
        Ok(file)
    }

    /// As text, an element is absent from any set in another encoding, even if it is a member there.
    /// So the default encoding must not accept an element that could be in another.
    fn ensure_unambiguous(&self, text: &str) -> Result<()> {
        if self.encoding.explicit.is_some() {
            return Ok(());
        }
        if let Some(reason) = find_ambiguity(text.trim()) {
            bail!("the element {} {reason}", quote_excerpt(text));
        }
        let is_numeric = || [As::Hex, As::Scalar].iter().any(|other| other.element(text).is_ok());
        ensure!(
            self.kind == Kind::Membership || !is_numeric(),
            "the element {} could be text, hex or a scalar: give the set's encoding with --as",
            quote_excerpt(text)
        );
        Ok(())
    }

    /// What was checked, as a line of text and as JSON.
    fn describe(&self, file: &WitnessFile, commitment: Commitment, valid: bool) -> (String, Value) {
        let (kind, encoding, commitment) =
            (self.kind, self.encoding.get(), to_hex(commitment.bytes()));
        let count: usize = file.claims.iter().map(|claim| claim.elements.len()).sum();
        let value = json!({
            "valid": valid, "kind": kind, "as": encoding, "elements": count, "commitment": commitment,
        });
        (
            format!("kind: {kind}, as: {encoding}, elements: {count}\ncommitment: {commitment}"),
            value,
        )
    }
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("trusted").args(["commitment", "set", "id"]).required(true))]
pub struct Verify {
    #[command(flatten)]
    statement: StatementArgs,
    /// Verify against this commitment, which you trust.
    #[arg(long, value_name = "HEX", value_parser = parse_commitment)]
    commitment: Option<Commitment>,
    /// Verify against the commitment to this set, in --group.
    #[arg(long, value_name = "FILE")]
    set: Option<PathBuf>,
    /// Verify against this accumulator's commitment on the chain at --url.
    #[arg(long)]
    id: Option<u64>,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    group: GroupArgs,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    node: NodeArgs,
    #[command(flatten)]
    output: Output,
}

impl Verify {
    pub async fn run(self) -> Result<Outcome> {
        let (file, setup) = (&self.statement.read()?, self.setup.load()?);
        let commitment = self.get_commitment(&setup).await?;
        let (is_current, failed) = files::about(&self.statement.witness, || {
            file.check_setup(&setup)?;
            let claimed = file.commitment()?;
            let (expected, found) = (commitment.group(), claimed.group());
            let hint = if self.set.is_some() { "; see --group" } else { "" };
            ensure!(
                expected == found,
                "the trusted commitment is in {expected:?}, but the file's is in {found:?}{hint}"
            );
            Ok((claimed == commitment, in_group!(expected, file.false_claims(&setup, commitment))?))
        })?;
        let (description, mut value) = self.statement.describe(file, commitment, failed.is_empty());
        value["false_witnesses"] = json!(failed);
        let note = if is_current { "" } else { " (it was made for another commitment)" };
        let verdict = failed.first().map_or("valid".into(), |first| {
            format!("false: the witness that covers {}{note}", quote_excerpt(first))
        });
        self.output.print(&value, format!("{verdict}\n{description}"))?;
        Ok(Outcome::of(failed.is_empty()))
    }

    async fn get_commitment(&self, setup: &Setup) -> Result<Commitment> {
        match (self.commitment, self.set.clone(), self.id) {
            (Some(commitment), ..) => Ok(commitment),
            (_, Some(set), _) => {
                let (encoding, columns) = (self.statement.encoding, self.columns.clone());
                let set = SetArgs { set, encoding, columns, setup: self.setup.clone() };
                Ok(in_group!(self.group.get(), set.commit(setup))?.0)
            }
            (.., Some(id)) => {
                let chain = Connection::open(&self.node.url).await?;
                Ok(fetch_record_under(&chain, id, setup).await?.commitment)
            }
            (None, None, None) => bail!("expected --commitment, --set or --id"),
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct Submit {
    #[command(flatten)]
    statement: StatementArgs,
    #[command(flatten)]
    target: Target,
}

impl Submit {
    pub async fn run(self) -> Result<Outcome> {
        let file = self.statement.read()?;
        let (commitment, call) = files::about(&self.statement.witness, || {
            let [claim] = &file.claims[..] else {
                bail!("it has {} witnesses; choose one with --element", file.claims.len());
            };
            // The chain fails the call unless this is the accumulator's commitment.
            let (commitment, (elements, witness)) = (file.commitment()?, file.open(claim)?);
            Ok((commitment, At(self.target.id, commitment).verify(&elements, witness)))
        })?;
        let submitter = self.target.sender.connect().await?;
        let (valid, receipt) = submitter.submit_allowing(&call, calls::FALSE_PROOF).await?;
        let (description, mut value) = self.statement.describe(&file, commitment, valid);
        value["receipt"] = json!(receipt);
        let verdict = if valid { "valid" } else { "false" };
        let receipt =
            receipt.map_or("not submitted; --no-check submits it anyway".into(), |r| r.to_string());
        self.target.output.print(&value, format!("{verdict}: {receipt}\n{description}"))?;
        Ok(Outcome::of(valid))
    }
}

impl WitnessFile {
    /// The first element of each claim that is false.
    fn false_claims<A: SourceGroup>(&self, setup: &Setup, at: Commitment) -> Result<Vec<String>> {
        let (accumulator, mut failed) = (at.open::<Host, A>()?, Vec::new());
        let bar = progress_bar("verifying", self.claims.len());
        for claim in bar.wrap_iter(self.claims.iter()) {
            let (elements, witness) = self.open(claim)?;
            let subset = Subset::<A>::commit::<Host>(setup.powers(), &elements)?;
            let holds = match witness {
                Witness::Membership(witness) => {
                    subset.verify_membership::<Host>(&accumulator, &witness.open::<Host, A>()?)
                }
                Witness::NonMembership(witness) => {
                    subset.verify_non_membership::<Host>(&accumulator, &witness.open::<Host, A>()?)
                }
            };
            if !holds? {
                failed.extend(claim.elements.first().cloned());
            }
        }
        Ok(failed)
    }
}
