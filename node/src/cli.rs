//! The command line.

use std::num::NonZeroU64;

use pairlane_client::{EXIT_STATUS_HELP, EngineArgs, demo};

use crate::chain_spec;

const EXAMPLES: &str = "\
Examples:
  pairlane demo     verify real proofs on a throwaway chain
  pairlane --dev    run the dev node, which seals a block for each transaction";

/// A Substrate node with fast BLS12-381, and clients for its Groth16 and accumulator pallets.
#[derive(Debug, clap::Parser)]
#[command(name = "pairlane", version, about, long_about = None)]
#[command(after_help = format!("{EXAMPLES}\n\n{EXIT_STATUS_HELP}"))]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub engine: EngineArgs,

    /// Stop the node when its standard input closes, so that it cannot outlive its parent.
    #[arg(long)]
    pub exit_with_stdin: bool,

    /// On a dev chain, seal a block this often, in place of one for each transaction.
    #[arg(long, value_name = "MILLISECONDS")]
    pub dev_block_time: Option<NonZeroU64>,

    #[command(flatten)]
    pub run: sc_cli::RunCmd,
}

// Only one is ever made.
#[allow(clippy::large_enum_variant)]
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Verify real proofs on a throwaway chain.
    Demo(demo::Command),
    #[command(flatten)]
    Client(pairlane_client::Command),
    #[command(flatten)]
    Chain(ChainCommand),
}

/// Substrate's usual subcommands.
#[allow(clippy::large_enum_variant)]
#[derive(Debug, clap::Subcommand)]
pub enum ChainCommand {
    /// Measure weights, with Pairlane's host functions.
    #[command(subcommand)]
    Benchmark(BenchmarkCommand),
    /// Make and inspect keys.
    #[command(subcommand)]
    Key(sc_cli::KeySubcommand),
    /// Print a chain specification.
    #[command(alias = "build-spec")]
    ExportChainSpec(sc_cli::ExportChainSpecCmd),
    /// Execute a stored block again.
    CheckBlock(sc_cli::CheckBlockCmd),
    /// Write blocks to a file.
    ExportBlocks(sc_cli::ExportBlocksCmd),
    /// Print a block's state as a chain specification.
    ExportState(sc_cli::ExportStateCmd),
    /// Read blocks from a file.
    ImportBlocks(sc_cli::ImportBlocksCmd),
    /// Delete a chain's database.
    PurgeChain(sc_cli::PurgeChainCmd),
    /// Undo blocks that are not final.
    Revert(sc_cli::RevertCmd),
    /// Print a chain's best and finalised blocks.
    ChainInfo(sc_cli::ChainInfoCmd),
}

#[derive(Debug, clap::Subcommand)]
pub enum BenchmarkCommand {
    /// Measure the calls of a runtime that was built with its benchmarks.
    Pallet(Box<frame_benchmarking_cli::PalletCmd>),
    /// Measure an empty block and an empty extrinsic.
    Overhead(Box<frame_benchmarking_cli::OverheadCmd>),
    /// Compare the time that stored blocks take with their weight.
    Block(Box<frame_benchmarking_cli::BlockCmd>),
    /// Compare this machine with Substrate's reference hardware.
    Machine(Box<frame_benchmarking_cli::MachineCmd>),
}

/// What sc-cli asks about the node.
pub struct Node;

impl sc_cli::SubstrateCli for Node {
    fn impl_name() -> String {
        "Pairlane".into()
    }

    fn impl_version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }

    fn description() -> String {
        env!("CARGO_PKG_DESCRIPTION").into()
    }

    fn author() -> String {
        "the Pairlane project".into()
    }

    fn support_url() -> String {
        "Pairlane's issue tracker".into()
    }

    fn copyright_start_year() -> i32 {
        2027
    }

    fn load_spec(&self, id: &str) -> Result<Box<dyn sc_service::ChainSpec>, String> {
        Ok(Box::new(chain_spec::load(id)?))
    }
}
