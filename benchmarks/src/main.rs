//! Pairlane's benchmarks. Each command prints Markdown tables, or JSON, and fails if the programs
//! that it compares give different results.

#[cfg(feature = "boundary")]
mod boundary;
#[cfg(feature = "boundary")]
mod chain;
mod chart;
mod inputs;
#[cfg(feature = "boundary")]
mod limits;
mod peers;
#[cfg(feature = "boundary")]
mod published;
mod race;
mod scaling;
#[cfg(feature = "boundary")]
mod schemes;
mod selection;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};

use crate::{selection::Selection, table::Report};

/// Times Pairlane's BLS12-381 arithmetic. Run it on an idle machine.
#[derive(Parser)]
#[command(version, after_help = "Example: pairlane-benchmarks peers --only g1_msm --sizes 7,1000")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON, in place of Markdown.
    #[arg(long, global = true)]
    json: bool,
    /// Draw the command's charts as SVG files in this folder.
    #[arg(long, global = true, value_name = "FOLDER")]
    charts: Option<PathBuf>,
    /// Fail if `limits`, `weights` or `blocks` misses a requirement.
    #[arg(long, global = true)]
    check: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Pairlane beside arkworks, blst and mcl, on one thread.
    Peers(Selection),
    /// Several threads against one.
    Threads {
        #[command(flatten)]
        selection: Selection,
        /// The number of threads to compare with one.
        #[arg(long, default_value_t = 2)]
        threads: usize,
    },
    /// Peak memory at the size limit, against the size of the input.
    Memory(Selection),
    /// The growth of time and memory for ten times the input.
    Growth(Selection),
    /// Crafted inputs against random ones.
    Crafted(Selection),
    /// Operations and proofs through the Wasm executor, on each backend.
    #[cfg(feature = "boundary")]
    Boundary(Selection),
    /// BLS signatures beside blst, and the accumulator's prover.
    #[cfg(feature = "boundary")]
    Schemes(Selection),
    /// Published tables, measured on this machine with Pairlane beside them.
    #[cfg(feature = "boundary")]
    Tables(Selection),
    /// Each host function at its limit, and one item past it.
    #[cfg(feature = "boundary")]
    Limits(Selection),
    /// Each call's time through the Wasm executor, against its weight.
    #[cfg(feature = "boundary")]
    Weights(chain::weights::Command),
    /// Full blocks, a flood and a crash, on two validators and a new node.
    #[cfg(feature = "boundary")]
    Blocks(chain::blocks::Command),
}

fn main() -> Result<()> {
    let Arguments { command, json, charts, check } = Arguments::parse();
    if let Some(folder) = &charts {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
    }
    // arkworks spreads its work over rayon's global pool. Pairlane has a pool of its own.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;

    let report: Report = match command {
        Command::Peers(selection) => peers::run(&selection)?,
        Command::Threads { selection, threads } => scaling::threads(&selection, threads)?,
        Command::Memory(selection) => scaling::memory(&selection)?,
        Command::Growth(selection) => scaling::growth(&selection)?,
        Command::Crafted(selection) => scaling::crafted(&selection)?,
        #[cfg(feature = "boundary")]
        Command::Boundary(selection) => boundary::run(&selection)?,
        #[cfg(feature = "boundary")]
        Command::Schemes(selection) => schemes::run(&selection)?,
        #[cfg(feature = "boundary")]
        Command::Tables(selection) => published::run(&selection)?,
        #[cfg(feature = "boundary")]
        Command::Limits(selection) => limits::run(&selection)?,
        #[cfg(feature = "boundary")]
        Command::Weights(command) => command.run()?,
        #[cfg(feature = "boundary")]
        Command::Blocks(command) => command.run()?,
    };
    report.print(json)?;
    if let Some(folder) = &charts {
        report.charts.iter().try_for_each(|chart| chart.draw(folder))?;
    }
    ensure!(!check || report.misses.is_empty(), "requirements missed: {}", report.misses.len());
    Ok(())
}
