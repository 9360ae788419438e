//! `pairlane accumulator`: sets, their witnesses, and their life on chain.

/// Calls a function that is generic over the accumulator's group.
macro_rules! in_group {
    ($group:expr, $receiver:ident.$method:ident($($argument:expr),*)) => {
        match $group {
            pairlane_host::Group::G1 => $receiver.$method::<pairlane_host::G1>($($argument),*),
            pairlane_host::Group::G2 => $receiver.$method::<pairlane_host::G2>($($argument),*),
        }
    };
}

pub mod calls;
mod inputs;
mod offline;
mod online;
mod setups;
mod stored_setup;
mod updates;
mod verification;
mod witness_file;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::Outcome;

/// The subcommands of `pairlane accumulator`.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print the commitment to a set.
    #[command(after_help = "Example: pairlane accumulator commit --set accounts.txt --as ss58")]
    Commit(offline::Commit),
    /// Make witnesses that elements are in a set, or outside it.
    #[command(after_help = "Example: pairlane accumulator prove --set set.txt --members some.txt \
                            --out witness.json")]
    Prove(offline::Prove),
    /// Check witnesses against a commitment, a set or an accumulator on chain, for free.
    #[command(after_help = "Example: pairlane accumulator verify --witness witness.json --id 0")]
    Verify(verification::Verify),
    /// Put a set's commitment on chain, with a deposit.
    #[command(after_help = "Example: pairlane accumulator create --set set.txt --suri //Bob")]
    Create(online::Create),
    /// Check a witness on chain.
    #[command(after_help = "Example: pairlane accumulator submit --id 0 --witness witness.json")]
    Submit(verification::Submit),
    /// Add elements to your accumulator and its set file.
    #[command(after_help = "Example: pairlane accumulator add --id 0 --set set.txt \
                            --elements new.txt")]
    Add(updates::Update),
    /// Remove elements from your accumulator and its set file.
    #[command(after_help = "Example: pairlane accumulator remove --id 0 --set set.txt \
                            --elements old.txt")]
    Remove(updates::Update),
    /// Put another set in place of your accumulator's.
    #[command(after_help = "Example: pairlane accumulator replace --id 0 --set other.txt")]
    Replace(online::Replace),
    /// Hand your accumulator to another account.
    #[command(after_help = "Example: pairlane accumulator transfer --id 0 --to ADDRESS")]
    Transfer(online::Transfer),
    /// Remove your accumulator, which returns its deposit.
    #[command(after_help = "Example: pairlane accumulator destroy --id 0")]
    Destroy(online::Destroy),
    /// Print an accumulator's owner, setup and commitment.
    #[command(after_help = "Example: pairlane accumulator show --id 0")]
    Show(online::Show),
    /// Check a ceremony's file, and keep the powers that you need.
    #[command(after_help = "Example: pairlane accumulator import --from ceremony.ptau \
                            --g1-powers 32768 --g2-powers 257 --out setup.json")]
    Import(setups::Import),
    /// Put a setup on chain through sudo, or resume doing so.
    #[command(after_help = "Example: pairlane accumulator register-setup --setup setup.json")]
    RegisterSetup(setups::Register),
    /// Permanently disable a setup whose tau has leaked, through sudo.
    #[command(after_help = "Example: pairlane accumulator disable-setup --setup-id 1")]
    DisableSetup(setups::Disable),
}

impl Command {
    /// Runs the subcommand.
    pub async fn run(self) -> Result<Outcome> {
        match self {
            Self::Commit(command) => command.run(),
            Self::Prove(command) => command.run(),
            Self::Verify(command) => command.run().await,
            Self::Create(command) => command.run().await,
            Self::Submit(command) => command.run().await,
            Self::Add(command) => command.run(updates::Change::Add).await,
            Self::Remove(command) => command.run(updates::Change::Remove).await,
            Self::Replace(command) => command.run().await,
            Self::Transfer(command) => command.run().await,
            Self::Destroy(command) => command.run().await,
            Self::Show(command) => command.run().await,
            Self::Import(command) => command.run(),
            Self::RegisterSetup(command) => command.run().await,
            Self::DisableSetup(command) => command.run().await,
        }
    }
}

/// A bar on standard error, if that is a terminal. It goes when it is dropped.
fn progress_bar(task: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(task)
}
