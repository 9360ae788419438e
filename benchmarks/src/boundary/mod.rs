//! Operations and proofs through the Wasm executor, on each backend and beside native code.

mod bench;
mod executor;
mod jobs;
pub mod proposal;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use pairlane_benchmarks_guest::{Job, stopwatch::PARTS};
use pairlane_host::{Function, Operation, Operation::*};

pub use self::bench::Bench;
use self::bench::{Measured, RFC163, WASM, measure, natively, on_host};
use crate::{
    chart::{Bar, Chart},
    race::Times,
    selection::{Selection, Subject},
    table::{Report, Table},
};

const BASELINE: &str = "ark-groth16";

/// What `--only` can choose, beside the functions.
const GROTH16: &str = "groth16";
const ACCUMULATOR: &str = "accumulator";
const CROSSING: &str = "crossing";

pub fn run(selection: &Selection) -> Result<Report> {
    let functions = Function::ALL.iter().map(|function| function.name());
    selection
        .check_names(&functions.chain([GROTH16, ACCUMULATOR, CROSSING]).collect::<Vec<_>>())?;
    let bench = Bench::new(selection)?;
    let mut report = bench.verifications()?;
    report.tables.push(bench.operations()?);
    if selection.wants(CROSSING) {
        report.tables.push(bench.crossing()?);
    }
    Ok(report)
}

fn usual_sizes(operation: Operation) -> &'static [usize] {
    match operation {
        FrMul | FrAdd | FrInverse | FrInnerProduct | FrBinomialProduct => &[10, 1000],
        Msm(..) => &[1, 10, 1000],
        Sum(..) | HashToCurve(_) => &[100],
        Pairing(_) | PairingCheck(_) => &[1, 3, 16],
        Decompress(_) | Validate(_) | MulEach(..) => &[1, 16],
    }
}

impl Bench<'_> {
    /// Adds each arithmetic's times, divided by `share`, and its speed-up over `baseline`.
    fn arithmetic_cells(&self, table: &mut Table, times: &Times, share: f64, baseline: &str) {
        for &arithmetic in &self.arithmetics {
            for name in [on_host(arithmetic), natively(arithmetic)] {
                table.cell(format!("{name} µs"), times.micros(&name).map(|time| time / share));
            }
            let speed_up = times.speed_up(&on_host(arithmetic), baseline);
            table.cell(format!("{arithmetic} × {baseline}"), speed_up);
        }
    }

    fn operations(&self) -> Result<Table> {
        let note = "One call from bytes to bytes, on one thread: inside the Wasm executor on each \
            backend, and natively. The ratio is how many times faster `Host` is than `Rfc163`.";
        let mut table = Table::new("Operations through the Wasm executor", note);
        let entry = |function: &Function| -> (Subject, _) {
            ((function.name(), function.operation()), usual_sizes(function.operation()))
        };
        for row in
            self.selection.matching_rows(&Function::ALL.iter().map(entry).collect::<Vec<_>>())?
        {
            let job = jobs::call(row.operation, row.size)?;
            let Measured { times, .. } =
                measure(&row.label(), self.everywhere(&job), self.selection.budget())?;
            table.row().cell("operation", row.name).cell("n", row.size);
            for backend in [WASM, RFC163] {
                table.cell(format!("{backend} µs"), times.micros(backend));
            }
            self.arithmetic_cells(&mut table, &times, 1.0, RFC163);
        }
        Ok(table)
    }

    fn verifications(&self) -> Result<Report> {
        let mut cases = Vec::new();
        if self.selection.wants(GROTH16) {
            cases.extend(
                [(1, 1), (64, 1), (1, 64)].map(|(inputs, proofs)| jobs::groth16(inputs, proofs)),
            );
        }
        if self.selection.wants(ACCUMULATOR) {
            let subsets = [(1, true), (30, true), (64, true), (1, false), (64, false)];
            cases.extend(subsets.map(|(size, members)| jobs::accumulator(size, members)));
        }
        let note = "One proof on one thread, from a stored key or setup and a compressed proof, \
            whose points are validated. \"One of 64\" is a batch's time divided by 64. ark-groth16 \
            runs on `sp-crypto-ec-utils` with a stored prepared key, and has no batches.";
        let mut totals = Table::new("Verification through the Wasm executor", note);
        let mut parts = Table::new("Verification by part", "Through the Wasm executor, on `Host`.");
        let mut bars = Vec::new();
        for case in cases {
            let jobs::Verification { name, proofs, job, baselines } = case?;
            // These are the headline figures, and the slow backends take long turns.
            let budget = 5 * self.selection.budget();
            let mut ways = self.everywhere(&job);
            ways.extend(baselines.map(|[on_host, _]| self.beside_rfc163(BASELINE, &on_host)));
            let Measured { times, splits, answer } = measure(&name, ways, budget)?;
            ensure!(answer == [1], "{name}: a valid proof came out false");
            let share = f64::from(proofs);
            totals.row().cell("proof", name.as_str());
            for other in [WASM, RFC163, BASELINE] {
                totals.cell(format!("{other} µs"), times.micros(other).map(|time| time / share));
            }
            self.arithmetic_cells(&mut totals, &times, share, BASELINE);

            for &arithmetic in &self.arithmetics {
                let split =
                    splits[&on_host(arithmetic)].map(|time| time.as_secs_f64() * 1e6 / share);
                parts.row().cell("proof", name.as_str()).cell("arithmetic", arithmetic.name());
                for (part, time) in PARTS.iter().zip(split) {
                    parts.cell(format!("{part} µs"), time);
                }
                bars.push(Bar { label: format!("{name} ({arithmetic})"), parts: split.to_vec() });
            }
        }
        let chart = (!bars.is_empty()).then(|| Chart::Parts { names: PARTS.to_vec(), bars });
        Ok(Report {
            tables: vec![totals, parts],
            charts: Vec::from_iter(chart),
            ..Report::default()
        })
    }

    /// What crossing the boundary costs, and from which length that pays for the cheapest product.
    fn crossing(&self) -> Result<Table> {
        const LENGTHS: [usize; 12] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64, 256];
        let budget = self.selection.budget() / 2;
        let empty = measure("an empty call", self.everywhere(&Job::EmptyCall), budget)?.times;
        let mut products = Vec::new();
        for length in LENGTHS {
            let ways = self.everywhere(&jobs::call(FrMul, length)?);
            products.push(measure("fr_mul", ways, budget)?.times);
        }
        let note = "An empty host call has no arguments and does nothing. The last column is the \
            list length from which `fr_mul` is faster on `Host` than on `Wasm`, bytes to bytes.";
        let mut table = Table::new("Crossing the boundary", note);
        for &arithmetic in &self.arithmetics {
            let name = on_host(arithmetic);
            let wins = |(_, times): &(_, &Times)| times.speed_up(&name, WASM) > Some(1.0);
            let shortest = LENGTHS.into_iter().zip(&products).rev().take_while(wins).last();
            table.row().cell("arithmetic", arithmetic.name());
            table.cell("empty call ns", empty.micros(&name).map(|time| time * 1e3));
            table.cell("fr_mul of 1 ns", products[0].micros(&name).map(|time| time * 1e3));
            table.cell("the same on Wasm ns", products[0].micros(WASM).map(|time| time * 1e3));
            table.cell("Host wins from", shortest.map(|(length, _)| length));
        }
        Ok(table)
    }
}
