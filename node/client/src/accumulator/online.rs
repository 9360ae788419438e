//! The commands that make one call, or read the chain.

use anyhow::{Context, Result, ensure};
use serde_json::json;
use subxt::utils::MultiAddress;

use super::{
    calls::{self, At, PALLET, Record},
    inputs::{GroupArgs, SetArgs},
    stored_setup::{fetch_record_under, find_largest_setup},
};
use crate::{
    AccountId32, Call, Connection, NodeArgs, Outcome, Output, Receipt, Sender, files::to_hex,
};

/// An accumulator on chain, and who calls.
#[derive(Debug, clap::Args)]
pub struct Target {
    /// The accumulator's number, which `create` printed.
    #[arg(long)]
    pub(super) id: u64,
    #[command(flatten)]
    pub(super) sender: Sender,
    #[command(flatten)]
    pub(super) output: Output,
}

impl Target {
    fn report(&self, action: &str, receipt: Receipt) -> Result<Outcome> {
        let receipt = receipt.success()?;
        self.output.print(&json!({ "receipt": receipt }), format!("{action}: {receipt}"))?;
        Ok(Outcome::Done)
    }
}

#[derive(Debug, clap::Args)]
pub struct Destroy {
    /// Remove anyone's accumulator through sudo, even a frozen one.
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    target: Target,
}

impl Destroy {
    pub async fn run(self) -> Result<Outcome> {
        let (submitter, id) = (self.target.sender.connect().await?, self.target.id);
        let receipt = if self.force {
            submitter.submit_as_root(&Call::new(PALLET, "force_destroy", id)).await?
        } else {
            submitter.submit(&Call::new(PALLET, "destroy", id)).await?
        };
        self.target.report("destroyed", receipt)
    }
}

#[derive(Debug, clap::Args)]
pub struct Create {
    #[command(flatten)]
    set: SetArgs,
    #[command(flatten)]
    group: GroupArgs,
    #[command(flatten)]
    sender: Sender,
    #[command(flatten)]
    output: Output,
}

impl Create {
    pub async fn run(self) -> Result<Outcome> {
        let (set, setup) = (&self.set, self.set.setup.load()?);
        let (commitment, size) = in_group!(self.group.get(), set.commit(&setup))?;
        let submitter = self.sender.connect().await?;
        let setup_id = find_largest_setup(&submitter.chain, &setup, commitment.group()).await?;
        let receipt = submitter.submit(&calls::create(setup_id, commitment)).await?.success()?;
        let (id, commitment) = (calls::created(&receipt)?, to_hex(commitment.bytes()));
        self.output.print(
            &json!({
                "id": id, "setup": setup_id, "commitment": commitment, "size": size,
                "as": set.encoding.get(), "receipt": receipt,
            }),
            format!("created accumulator {id}: {receipt}\ncommitment: {commitment}"),
        )?;
        Ok(Outcome::Done)
    }
}

#[derive(Debug, clap::Args)]
pub struct Replace {
    #[command(flatten)]
    set: SetArgs,
    /// Accept a set with no elements, which removes every member.
    #[arg(long)]
    allow_empty: bool,
    #[command(flatten)]
    target: Target,
}

impl Replace {
    pub async fn run(self) -> Result<Outcome> {
        let (set, setup, id) = (&self.set, self.set.setup.load()?, self.target.id);
        let submitter = self.target.sender.connect().await?;
        let current = fetch_record_under(&submitter.chain, id, &setup).await?.commitment;
        let (new, size) = in_group!(current.group(), set.commit(&setup))?;
        ensure!(
            size > 0 || self.allow_empty,
            "{} has no elements; give --allow-empty to remove every member of accumulator {id}",
            set.set.display()
        );
        let receipt = submitter.submit(&At(id, current).replace(new)).await?.success()?;
        let new = to_hex(new.bytes());
        self.target.output.print(
            &json!({ "commitment": new, "size": size, "as": set.encoding.get(), "receipt": receipt }),
            format!("replaced: {receipt}\ncommitment: {new}"),
        )?;
        Ok(Outcome::Done)
    }
}

#[derive(Debug, clap::Args)]
pub struct Transfer {
    /// The new owner's address.
    #[arg(long, value_name = "ADDRESS")]
    to: String,
    #[command(flatten)]
    target: Target,
}

impl Transfer {
    pub async fn run(self) -> Result<Outcome> {
        let owner: AccountId32 = self.to.trim().parse().context("--to is not an SS58 address")?;
        let arguments = (self.target.id, MultiAddress::<_, ()>::Id(owner));
        let (submitter, call) =
            (self.target.sender.connect().await?, Call::new(PALLET, "transfer", arguments));
        self.target.report("transferred", submitter.submit(&call).await?)
    }
}

#[derive(Debug, clap::Args)]
pub struct Show {
    /// The accumulator's number.
    #[arg(long)]
    id: u64,
    #[command(flatten)]
    node: NodeArgs,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub async fn run(self) -> Result<Outcome> {
        let chain = Connection::open(&self.node.url).await?;
        let Record { owner, setup, commitment, .. } = calls::record(&chain, self.id).await?;
        let commitment = to_hex(commitment.bytes());
        self.output.print(
            &json!({ "owner": owner, "setup": setup, "commitment": commitment }),
            format!("owner: {owner}\nsetup: {setup}\ncommitment: {commitment}"),
        )?;
        Ok(Outcome::Done)
    }
}
