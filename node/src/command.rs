//! Runs what the command line asks for.

// sc-cli chooses the error type.
#![allow(clippy::result_large_err)]

use std::{env, io, thread, time::Duration};

use anyhow::{Result, anyhow};
use frame_benchmarking_cli::SUBSTRATE_REFERENCE_HARDWARE;
use futures::FutureExt;
use pairlane_client::{Outcome, block_on};
use pairlane_runtime::OpaqueBlock as Block;
use sc_cli::{CliConfiguration, LoggerBuilder, SubstrateCli};
use sc_service::Configuration;
use sp_runtime::traits::HashingFor;

use crate::{
    HostFunctions,
    cli::{BenchmarkCommand, ChainCommand, Cli, Command, Node},
    service::{self, Parts},
};

pub fn run(cli: Cli) -> Result<Outcome> {
    cli.engine.install()?;
    match cli.command {
        Some(Command::Demo(command)) => block_on(command.run(&env::current_exe()?)),
        Some(Command::Client(command)) => command.run(),
        Some(Command::Chain(command)) => done(run_chain_command(&command)),
        None => done(run_node(&cli)),
    }
}

/// sc-cli's errors repeat their causes in their own text, so only the text is kept.
fn done(result: sc_cli::Result<()>) -> Result<Outcome> {
    result.map(|()| Outcome::Done).map_err(|error| anyhow!("{error}"))
}

fn run_node(cli: &Cli) -> sc_cli::Result<()> {
    Node.create_runner(&cli.run)?.run_node_until_exit(|config| async {
        let tasks = service::start(
            config,
            cli.dev_block_time.map(|time| Duration::from_millis(time.get())),
        )?;
        if cli.exit_with_stdin {
            let (closed, wait) = futures::channel::oneshot::channel::<()>();
            thread::spawn(|| {
                let _ = io::copy(&mut io::stdin(), &mut io::sink());
                drop(closed);
            });
            // The end of an essential task stops the node in good order.
            tasks.spawn_essential_handle().spawn("standard-input", None, wait.map(drop));
        }
        Ok(tasks)
    })
}

fn run_chain_command(command: &ChainCommand) -> sc_cli::Result<()> {
    match command {
        ChainCommand::Benchmark(command) => run_benchmark(command),
        ChainCommand::Key(command) => command.run(&Node),
        ChainCommand::ExportChainSpec(command) => command.run(Node.load_spec(&command.chain)?),
        ChainCommand::CheckBlock(command) => with_chain(command, |_, parts| {
            (command.run(parts.client, parts.import_queue), parts.tasks)
        }),
        ChainCommand::ExportBlocks(command) => with_chain(command, |config, parts| {
            (command.run(parts.client, config.database), parts.tasks)
        }),
        ChainCommand::ExportState(command) => with_chain(command, |config, parts| {
            (command.run(parts.client, config.chain_spec), parts.tasks)
        }),
        ChainCommand::ImportBlocks(command) => with_chain(command, |_, parts| {
            (command.run(parts.client, parts.import_queue), parts.tasks)
        }),
        ChainCommand::Revert(command) => with_chain(command, |_, parts| {
            let grandpa =
                Box::new(|client, _, blocks| Ok(sc_consensus_grandpa::revert(client, blocks)?));
            (command.run(parts.client, parts.backend, Some(grandpa)), parts.tasks)
        }),
        ChainCommand::PurgeChain(command) => {
            Node.create_runner(command)?.sync_run(|config| command.run(config.database))
        }
        ChainCommand::ChainInfo(command) => {
            Node.create_runner(command)?.sync_run(|config| command.run::<Block>(&config))
        }
    }
}

/// Opens the database and runs a command on it.
fn with_chain<F: Future<Output = sc_cli::Result<()>>>(
    command: &impl CliConfiguration,
    run: impl FnOnce(Configuration, Parts) -> (F, sc_service::TaskManager),
) -> sc_cli::Result<()> {
    Node.create_runner(command)?.async_run(|config| {
        let parts = Parts::new(&config)?;
        Ok(run(config, parts))
    })
}

fn run_benchmark(command: &BenchmarkCommand) -> sc_cli::Result<()> {
    match command {
        BenchmarkCommand::Pallet(command) => {
            LoggerBuilder::new(command.log_filters()?).init()?;
            command.run_with_spec::<HashingFor<Block>, HostFunctions>(None)
        }
        BenchmarkCommand::Overhead(command) => {
            LoggerBuilder::new(command.log_filters()?).init()?;
            let spec = command.is_dev()?.then(|| Node.load_spec("dev")).transpose()?;
            command.run_with_default_builder_and_spec::<Block, HostFunctions>(spec)
        }
        BenchmarkCommand::Block(command) => Node.create_runner(&**command)?.sync_run(|config| {
            let parts = Parts::new(&config)?;
            command.run(parts.client)
        }),
        BenchmarkCommand::Machine(command) => Node
            .create_runner(&**command)?
            .sync_run(|config| command.run(&config, SUBSTRATE_REFERENCE_HARDWARE.clone())),
    }
}
