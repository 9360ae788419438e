//! The commands that `pairlane` and `pairlane-cli` share.

use anyhow::Result;

use crate::{Outcome, accumulator, eval, groth16};

/// A client command.
#[allow(clippy::large_enum_variant, reason = "only one is ever made")]
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Run one function of the byte API.
    Eval(eval::Command),
    /// Verify, submit and encode Groth16 proofs.
    #[command(subcommand)]
    Groth16(groth16::Command),
    /// Commit to sets, prove what is in them, and keep them on chain.
    #[command(subcommand)]
    Accumulator(accumulator::Command),
}

impl Command {
    /// Runs the command to its end.
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Eval(command) => command.run(),
            Self::Groth16(command) => block_on(command.run()),
            Self::Accumulator(command) => block_on(command.run()),
        }
    }
}

/// Runs an asynchronous command on a new Tokio runtime.
pub fn block_on(command: impl Future<Output = Result<Outcome>>) -> Result<Outcome> {
    // One worker keeps a connection alive while the command computes.
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(1).enable_all().build()?.block_on(command)
}
