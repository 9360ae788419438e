//! `weights`: each call's time against its weight.

use anyhow::{Result, ensure};
use indicatif::ProgressIterator;
use pairlane_runtime::Limits;

use super::{
    SetArgs,
    calibration::{self, Calibration, Timer},
    calls::{self, Plan},
    per_block,
    sandbox::{GENESIS, Outcome, Sandbox},
};
use crate::{
    chart::Chart,
    table::{Report, Table},
};

/// Between the benchmarked sizes, and just past the thresholds of lanes, buckets, pages and NTTs.
const SIZES: &[u32] =
    &[1, 2, 3, 4, 5, 9, 13, 17, 25, 33, 65, 100, 129, 257, 400, 513, 1025, 2049, 3000];
const LEAST_SHARE: f64 = 0.5;
const MOST_CRAFTED: f64 = 1.25;
/// A row that seems too slow gets up to this many more passes, since noise only ever adds time.
const MORE_PASSES: u32 = 30;

#[derive(clap::Args)]
pub struct Command {
    #[command(flatten)]
    runtime: SetArgs,
    /// Only the calls whose name contains one of these, such as groth16,g1_msm.
    #[arg(long, value_delimiter = ',', value_name = "TEXT")]
    only: Vec<String>,
    /// These sizes, in place of the usual ones. Each call's limit is always tried.
    #[arg(long, value_delimiter = ',', value_name = "N")]
    sizes: Vec<u32>,
    /// How often every call is timed. Its best time counts.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    /// Print every size of every call, in place of a summary of each call.
    #[arg(long)]
    every_size: bool,
}

/// One call at one size, with its inputs. The first is random.
struct Row {
    plan: calls::Row,
    inputs: Vec<(Timer, Outcome)>,
    /// The length of the first one's extrinsic.
    bytes: usize,
}

/// How one call at one size came out.
#[derive(Clone, Copy)]
struct Finding<'a> {
    row: &'a calls::Row,
    /// The input that uses the most of its weight, with both in microseconds.
    input: &'static str,
    charged: f64,
    measured: f64,
    /// The slowest input's time, as a multiple of the random one's.
    crafted: f64,
}

impl Finding<'_> {
    fn share(&self) -> f64 {
        self.measured / self.charged
    }

    fn is_slow(&self) -> bool {
        self.share() > 1.0 || self.crafted > MOST_CRAFTED
    }

    fn miss(&self) -> Option<String> {
        let (label, percent) = (self.row.label(), 100.0 * self.share());
        if !(LEAST_SHARE..=1.0).contains(&self.share()) {
            return Some(format!("{label} takes {percent:.0}% of its weight on {}", self.input));
        }
        let times = self.crafted;
        self.is_slow().then(|| format!("{label} takes {times:.2} times as long on crafted input"))
    }
}

impl Row {
    fn new(plan: calls::Row, sandbox: &Sandbox) -> Result<Self> {
        let mut inputs = Vec::new();
        for case in &plan.cases {
            let outcome = sandbox.outcome(&sandbox.sign(&case.call))?;
            let (label, input) = (plan.label(), case.input);
            ensure!(outcome.succeeded == case.succeeds, "{label} has the wrong outcome on {input}");
            inputs.push((Timer::new(sandbox, &case.call, 1)?, outcome));
        }
        Ok(Self { bytes: sandbox.sign(&plan.cases[0].call).len(), plan, inputs })
    }

    fn take_turn(&mut self, sandbox: &Sandbox) -> Result<()> {
        self.inputs.iter_mut().try_for_each(|(timer, _)| timer.take_turn(sandbox))
    }

    fn finding(&self, calibration: &Calibration) -> Finding<'_> {
        let time = |timer| calibration.micros(timer);
        let slowest = self.inputs.iter().map(|(timer, _)| time(timer)).fold(0.0, f64::max);
        let findings =
            self.plan.cases.iter().zip(&self.inputs).map(|(case, (timer, outcome))| Finding {
                row: &self.plan,
                input: case.input,
                charged: outcome.charged + outcome.bytes,
                measured: time(timer) + outcome.database,
                crafted: slowest / time(&self.inputs[0].0),
            });
        findings.max_by(|a, b| a.share().total_cmp(&b.share())).expect("a row has an input")
    }
}

impl Command {
    pub fn run(self) -> Result<Report> {
        let set = self.runtime.set;
        let sizes = if self.sizes.is_empty() { SIZES } else { &self.sizes };
        let plan = Plan::new(Limits::of(set), sizes, GENESIS, 0)?;
        let mut sandbox = Sandbox::new(set)?;
        plan.preparation.iter().try_for_each(|call| sandbox.commit(call))?;
        let is_wanted = |row: &calls::Row| {
            let name = row.name().to_lowercase();
            self.only.is_empty() || self.only.iter().any(|text| name.contains(&text.to_lowercase()))
        };
        let rows = plan.rows.into_iter().filter(is_wanted).map(|row| Row::new(row, &sandbox));
        let mut rows = rows.collect::<Result<Vec<_>>>()?;
        ensure!(!rows.is_empty(), "no call matches {}", self.only.join(" or "));

        calibration::install(set)?;
        let calibration = self.measure(&mut rows, &sandbox)?;
        let findings: Vec<_> = rows.iter().map(|row| row.finding(&calibration)).collect();
        let note = format!(
            "The calibration workload takes {:.2} times as long here as when the weights were \
             measured, and every time is divided by that. Inputs tried: {}.",
            calibration.scale(),
            rows.iter().map(|row| row.inputs.len()).sum::<usize>(),
        );
        let mut calls = Table::new(&format!("Time against the {} weights", set.name()), &note);
        if self.every_size {
            findings.iter().for_each(|finding| add_size(&mut calls, finding));
        } else {
            let same_call = |a: &Finding, b: &Finding| a.row.name() == b.row.name();
            findings.chunk_by(same_call).for_each(|sizes| add_summary(&mut calls, sizes));
        }
        Ok(Report {
            tables: vec![calls, proofs_per_block(&rows)],
            charts: vec![Chart::Weights { set: set.name(), pallets: by_pallet(&findings) }],
            misses: findings.iter().filter_map(Finding::miss).collect(),
        })
    }

    fn measure(&self, rows: &mut [Row], sandbox: &Sandbox) -> Result<Calibration> {
        let mut calibration = Calibration::new(sandbox)?;
        for pass in 0..self.passes + MORE_PASSES {
            let is_due = |row: &&mut Row| pass < self.passes || row.finding(&calibration).is_slow();
            let mut due: Vec<_> = rows.iter_mut().filter(is_due).collect();
            for rows in due.chunks_mut(20).progress() {
                rows.iter_mut().try_for_each(|row| row.take_turn(sandbox))?;
                calibration.take_turn(sandbox)?;
            }
        }
        Ok(calibration)
    }
}

fn add_size(table: &mut Table, finding: &Finding) {
    table.row().cell("call", &*finding.row.name()).cell("n", finding.row.size as usize);
    table.cell("worst input", finding.input).cell("charged µs", finding.charged);
    table.cell("measured µs", finding.measured).cell("% of weight", 100.0 * finding.share());
    table.cell("crafted ÷ random", finding.crafted);
}

fn add_summary(table: &mut Table, sizes: &[Finding]) {
    let percents = || sizes.iter().map(|finding| 100.0 * finding.share());
    table.row().cell("call", &*sizes[0].row.name()).cell("sizes", sizes.len());
    table.cell("least % of weight", percents().reduce(f64::min));
    table.cell("most %", percents().reduce(f64::max));
    table.cell("crafted ÷ random", sizes.iter().map(|finding| finding.crafted).reduce(f64::max));
}

fn proofs_per_block(rows: &[Row]) -> Table {
    let note = "Groth16 proofs with one input, in the normal weight of one block.";
    let mut table = Table::new("Proofs in a block", note);
    let single = rows.iter().find(|row| row.plan.name() == calls::SINGLE && row.plan.size == 1);
    let batch = rows.iter().rfind(|row| row.plan.name() == calls::BATCH);
    for Row { plan, inputs, bytes } in single.into_iter().chain(batch) {
        let (_, outcome) = &inputs[0];
        let calls = per_block((outcome.charged * 1e6) as u64, *bytes);
        table.row().cell("proofs in a call", plan.size as usize).cell("weight µs", outcome.charged);
        table.cell("proofs in a block", calls * plan.size as usize);
    }
    table
}

fn by_pallet(findings: &[Finding]) -> Vec<(&'static str, Vec<(f64, f64)>)> {
    let group = |finding: &Finding| match finding.row.pallet() {
        pallet @ ("Bls12381" | "Groth16" | "Accumulator" | "Signature") => pallet,
        _ => "others",
    };
    let points = |findings: &[Finding]| findings.iter().map(|f| (f.charged, f.measured)).collect();
    let groups = findings.chunk_by(|a, b| group(a) == group(b));
    groups.map(|findings| (group(&findings[0]), points(findings))).collect()
}
