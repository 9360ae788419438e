//! `pairlane-cli`: the client commands of `pairlane`, without the node.

use std::process::ExitCode;

use pairlane_client::{Command, EXIT_STATUS_HELP, EngineArgs, Outcome, parse_arguments};

/// Verifies BLS12-381 proofs offline, and submits them to a Substrate chain.
#[derive(clap::Parser)]
#[command(name = "pairlane-cli", version, after_help = EXIT_STATUS_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    engine: EngineArgs,
}

fn main() -> ExitCode {
    let Cli { command, engine } = parse_arguments();
    Outcome::exit_code(engine.install().and_then(|()| command.run()))
}
