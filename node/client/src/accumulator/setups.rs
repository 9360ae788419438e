//! The commands that import, register and disable a setup.

use std::{fs::File, io::BufReader, path::PathBuf};

use anyhow::{Context, Result};
use pairlane_accumulator::{
    MAX_POWERS, Setup, SourceGroup,
    files::{Wanted, ensure_large_tau, read_setup},
};
use pairlane_host::{G1, G2};
use serde_json::json;

use super::{
    calls, inputs::SetupArgs, progress_bar, stored_setup::StoredSetup, witness_file::VERSION,
};
use crate::{
    Call, Outcome, Output, Sender,
    files::{self, to_hex},
    output::print_note,
    output_file::OutputFile,
};

#[derive(Debug, clap::Args)]
pub struct Import {
    /// Ethereum's trusted_setup.txt or transcript.json, or a snarkjs .ptau.
    #[arg(long, value_name = "FILE")]
    from: PathBuf,
    /// The most powers to keep in G1: one more than the largest set.
    #[arg(long, value_name = "N", default_value_t = MAX_POWERS)]
    g1_powers: usize,
    /// The most powers to keep in G2: one more than the largest subset.
    #[arg(long, value_name = "N", default_value_t = MAX_POWERS)]
    g2_powers: usize,
    /// The JSON file to write, for --setup.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    output: Output,
}

fn in_hex<P: SourceGroup>(setup: &Setup) -> Vec<String> {
    setup.powers::<P>().iter().map(|power| to_hex(power.compress())).collect()
}

impl Import {
    pub fn run(self) -> Result<Outcome> {
        Setup::check_counts(self.g1_powers, self.g2_powers)?;
        let out = OutputFile::prepare(&self.out, [Some(&*self.from)])?;
        let wanted = Wanted { g1: self.g1_powers, g2: self.g2_powers };
        let read = || anyhow::Ok(read_setup(BufReader::new(File::open(&self.from)?), wanted)?);
        let (setup, format) = files::about(&self.from, read)?;
        files::about(&self.from, || ensure_large_tau(&setup))?;
        let (g1, g2) = (in_hex::<G1>(&setup), in_hex::<G2>(&setup));
        let file = json!({ "version": VERSION, "g1_monomial": g1, "g2_monomial": g2 });
        out.write(&format!("{file:#}\n"))?;
        let (format, g1, g2) = (format.name(), g1.len(), g2.len());
        self.output.print(
            &json!({ "format": format, "g1_powers": g1, "g2_powers": g2 }),
            format!("checked {g1} powers in G1 and {g2} in G2 (format: {format})"),
        )?;
        Ok(Outcome::Done)
    }
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("setup", |setup| setup.required(true).help("The setup's file")))]
pub struct Register {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    sender: Sender,
    #[command(flatten)]
    output: Output,
}

impl Register {
    /// Continues a registration of the same setup if the chain has one, complete or not.
    pub async fn run(self) -> Result<Outcome> {
        let setup = self.setup.load()?;
        ensure_large_tau(&setup).context("--setup")?;
        let submitter = self.sender.connect().await?;
        submitter.wait_for_pending().await?;

        let counts = [setup.powers::<G1>().len() as u32, setup.powers::<G2>().len() as u32];
        let existing = StoredSetup::fetch_usable(&submitter.chain, &setup).await?.into_iter();
        let existing = existing.filter(|stored| stored.get_total_counts() == counts);
        let (id, stored_counts) = match existing.max_by_key(StoredSetup::get_stored_counts) {
            Some(stored) => {
                let (id, [g1, g2]) = (stored.id, stored.get_stored_counts());
                print_note(format!("setup {id} already has {g1} powers in G1 and {g2} in G2"));
                (id, [g1, g2])
            }
            None => {
                let receipt = submitter.submit_as_root(&calls::begin_setup(&setup)).await?;
                (receipt.event(calls::PALLET, "SetupBegun")?, [0, 0])
            }
        };
        let max_upload = submitter.chain.constant(calls::PALLET, "MaxUpload").await?;
        let uploads = calls::extend_setup(id, &setup, stored_counts, max_upload);
        for call in progress_bar("uploading", uploads.len()).wrap_iter(uploads.iter()) {
            submitter.submit_as_root(call).await.with_context(|| {
                format!("setup {id} is incomplete; run this command again to resume")
            })?;
        }
        self.output.print(&json!({ "setup": id }), format!("registered setup {id}"))?;
        Ok(Outcome::Done)
    }
}

#[derive(Debug, clap::Args)]
pub struct Disable {
    /// The setup's ID. Every other setup with the same tau is disabled too.
    #[arg(long, value_name = "ID")]
    setup_id: u32,
    #[command(flatten)]
    sender: Sender,
    #[command(flatten)]
    output: Output,
}

impl Disable {
    pub async fn run(self) -> Result<Outcome> {
        let submitter = self.sender.connect().await?;
        submitter.wait_for_pending().await?;
        let setup = StoredSetup::fetch(&submitter.chain, self.setup_id).await?;
        let setup = setup.with_context(|| format!("the chain has no setup {}", self.setup_id))?;
        let setups = StoredSetup::fetch_all(&submitter.chain, setup.get_tau()).await?;
        for setup in setups.iter().filter(|setup| !setup.is_disabled) {
            submitter.submit_as_root(&Call::new(calls::PALLET, "disable_setup", setup.id)).await?;
        }
        let ids: Vec<_> = setups.iter().map(|setup| setup.id).collect();
        self.output.print(&json!({ "disabled": ids }), format!("disabled setups: {ids:?}"))?;
        Ok(Outcome::Done)
    }
}
