//! `blocks`: full blocks, a flood and a crash, on real nodes.

mod history;
mod loads;
mod network;
mod node;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use history::{Block, Round};
use loads::Load;
use network::{Network, reach};
use pairlane_runtime::Limits;

use super::{
    SetArgs,
    calibration::{self, Calibration},
    calls::Plan,
    sandbox::Sandbox,
};
use crate::table::{Report, Table};

/// The chain `local` starts with Ethereum's ceremony.
const GENESIS_SETUPS: u32 = 1;
/// How far a node's memory may grow in the last three quarters of a flood.
const MOST_GROWTH: f64 = 1.1;
/// Noise only ever adds time, so a block that seems too slow is imported by up to this many nodes.
const MOST_SYNCS: usize = 3;

#[derive(clap::Args)]
pub struct Command {
    #[command(flatten)]
    runtime: SetArgs,
    /// The fewest blocks to finalise, at 6 seconds each. A quarter of them must be full.
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    blocks: u32,
    /// The node's binary [default: pairlane, beside this program]
    #[arg(long, value_name = "FILE")]
    node: Option<PathBuf>,
}

/// Each requirement with what was found, and those that were missed.
struct Verdicts(Table, Vec<String>);

impl Verdicts {
    fn add(&mut self, requirement: &str, found: String, is_met: bool) {
        self.0.row().cell("requirement", requirement).cell("found", &*found);
        self.1.extend((!is_met).then(|| format!("{requirement}: {found}")));
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        let binary =
            self.node.clone().unwrap_or(std::env::current_exe()?.with_file_name("pairlane"));
        let limit = Duration::from_secs(1_200 + 12 * u64::from(self.blocks));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let report =
            runtime.block_on(async { tokio::time::timeout(limit, self.drive(binary)).await });
        report.with_context(|| format!("the run did not end within {limit:?}"))?
    }

    async fn drive(&self, binary: PathBuf) -> Result<Report> {
        let set = self.runtime.set;
        let sandbox = Sandbox::new(set)?;
        let mut calibration = Calibration::new(&sandbox)?;
        eprintln!("Starting two validators.");
        let mut network = Network::start(binary, set).await?;
        let genesis = network.validators[0].hash(0).await?;
        let plan = Plan::new(Limits::of(set), &[1], genesis, GENESIS_SETUPS)?;
        let (heaviest, flood) = (Load::heaviest(&plan)?, Load::flood(&plan)?);
        calibration::install(set)?;
        network.send(plan.preparation.into_iter()).await?;
        network.settle().await?;

        let mut rounds = Vec::new();
        let mut verdicts = Verdicts(Table::new("Requirements", "What the run showed."), Vec::new());
        for load in &heaviest {
            eprintln!("Filling blocks with {}.", load.name);
            calibration.take_turn(&sandbox)?;
            for _ in 0..self.blocks.div_ceil(50) {
                rounds.push((load, network.fill(load).await?));
                network.settle().await?;
            }
        }
        eprintln!("Flooding with false and malformed proofs.");
        self.flood(&mut network, &heaviest[0], &flood, &mut rounds, &mut verdicts).await?;

        eprintln!("Killing a validator as it authors a block.");
        let fast = &network.validators[1];
        let before = fast.stored(fast.hash(fast.header(None).await?.number).await?).await?;
        let crash = network.crash_in_a_block(&heaviest[1]).await?;
        let last = self.blocks.max(network.validators[1].header(None).await?.number + 2);
        eprintln!("Waiting for block {last} to be final.");
        for node in &network.validators {
            let finalised = async || node.finalised().await;
            reach("finality", last, finalised, || calibration.take_turn(&sandbox)).await?;
        }
        let mut blocks = history::read(&network.validators, last, &rounds).await?;
        let (head, scale) = (network.validators[1].hash(last).await?, calibration.scale());
        let full = blocks.iter().filter(|block| block.load.is_some()).count();
        let found = format!("{last} blocks, {full} of them full");
        verdicts.add(
            "both validators finalise the same blocks",
            found,
            full >= self.blocks as usize / 4,
        );
        let found = format!("killed after block {crash}; {} values compared", before.len());
        let is_intact = network.validators[0].stored(head).await? == before;
        verdicts.add("the killed node keeps every key, deposit and accumulator", found, is_intact);

        let is_slow = |block: &&Block| block.share(scale) > 1.0;
        let mut syncs = 0;
        while syncs < MOST_SYNCS && (syncs == 0 || blocks.iter().any(|block| is_slow(&block))) {
            eprintln!("Syncing a new node.");
            let node = network.newcomer().await?;
            let best = async || Ok(node.header(None).await?.number);
            reach("the new node", last + 1, best, || Ok(())).await?;
            ensure!(node.hash(last).await? == head, "the new node has another block {last}");
            ensure!(node.stored(head).await? == before, "the new node has another state");
            history::add_sync(&mut blocks, &node);
            syncs += 1;
        }
        verdicts.add(
            "a new node reaches the same head and state",
            format!("nodes synced: {syncs}"),
            true,
        );

        let slow: Vec<_> = blocks.iter().filter(is_slow).map(|block| block.number).collect();
        let live = |block: &Block| Some(block.imported[0]? / scale / block.weight);
        let live: Vec<_> = blocks.iter().filter_map(live).collect();
        let found = format!(
            "over at their best: {slow:?}; over on the live slower validator: {} of {}, at most \
             {:.0}% of the weight; calibration {scale:.2}",
            live.iter().filter(|&&share| share > 1.0).count(),
            live.len(),
            100.0 * live.iter().copied().fold(0.0, f64::max),
        );
        verdicts.add("no import takes longer than the block's weight", found, slow.is_empty());
        let loads: Vec<_> = heaviest.iter().chain(&flood).collect();
        let table = history::table(&blocks, &loads, &network.validators, scale);
        Ok(Report { tables: vec![table, verdicts.0], misses: verdicts.1, charts: Vec::new() })
    }

    /// Fills blocks with proofs that fail, each of which must cost what a `valid` one does.
    async fn flood<'a>(
        &self,
        network: &mut Network,
        valid: &Load,
        loads: &'a [Load],
        rounds: &mut Vec<Round<'a>>,
        verdicts: &mut Verdicts,
    ) -> Result<()> {
        let (fee, _) = network.quote(valid).await?;
        let (first, balance) = network.validators[0].sender(None).await?;
        let mut memory = Vec::new();
        for load in loads.iter().cycle().take((self.blocks as usize / 8).max(4)) {
            rounds.push((load, network.fill(load).await?));
            network.settle().await?;
            memory.push(network.validators[0].mebibytes().context("this system has no /proc")?);
        }
        let (last, rest) = network.validators[0].sender(None).await?;
        let paid = (balance - rest) as f64 / f64::from(last - first) / fee as f64;
        let found =
            format!("{} proofs paid {:.1}% of a valid one's fee", last - first, 100.0 * paid);
        verdicts.add(
            "a flood pays in full",
            found,
            balance - rest >= fee * u128::from(last - first),
        );
        let (early, late) = (memory[memory.len() / 4], memory[memory.len() - 1]);
        let found = format!("{early:.0} MiB after a quarter of it, and {late:.0} MiB at its end");
        verdicts.add("a flood leaves memory flat", found, late <= MOST_GROWTH * early);
        Ok(())
    }
}
