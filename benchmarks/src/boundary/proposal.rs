//! The published tables that need the Wasm executor.

use anyhow::{Context, Result, ensure};
use pairlane_benchmarks_guest::{
    Job,
    curves::{Place, SUBJECTS, Work},
    stopwatch::Part,
};
use pairlane_host::{
    Group::{G1, G2},
    Operation::{self, Msm, Pairing},
    Subgroup::Unchecked,
};

use super::{
    bench::{Bench, Measured, RFC163, WASM, Way, measure, on_host},
    jobs,
};
use crate::table::Table;

const HOST_CALL: &str = "host call";
const NATIVE: &str = "native";
const EMPTY: &str = "empty call";

/// What Pairlane has for the first entries of `SUBJECTS`.
const OURS: [Operation; 3] = [Pairing(Unchecked), Msm(G1, Unchecked), Msm(G2, Unchecked)];

const GROUP_ROWS: &[(&str, Work, usize)] = &[
    (" MSM of 10", Work::Whole, 10),
    (" MSM of 1,000", Work::Whole, 1000),
    (" product, projective", Work::MulProjective, 1),
    (" product, affine", Work::MulAffine, 1),
];

/// One row's work, as each column does it.
pub struct Row {
    pub name: String,
    pub on_host: Job,
    pub here: Job,
    empty: Option<Job>,
    pub ours: Option<Job>,
}

/// The proposal's rows, with no list longer than `longest`.
pub fn rows(longest: usize) -> Result<Vec<Row>> {
    let jobs::Verification { job, baselines, .. } = jobs::groth16(1, 1)?;
    let [on_host, here] = baselines.context("Groth16 has baselines")?;
    let name = "BLS12-381 Groth16".into();
    let mut rows = vec![Row { name, on_host, here, empty: None, ours: Some(job) }];
    for (index, subject) in SUBJECTS.iter().enumerate() {
        let is_pairing = subject.name.ends_with("pairing");
        for &(name, work, size) in if is_pairing { &[("", Work::Whole, 1)] } else { GROUP_ROWS } {
            let input = (subject.input)(size.min(longest));
            let job = |place, work| Job::Curve(index as u8, place, work, input.clone());
            rows.push(Row {
                name: format!("{}{name}", subject.name),
                on_host: job(Place::OnHost, work),
                here: job(Place::Here, work),
                empty: Some(job(Place::Here, Work::Empty)),
                ours: OURS
                    .get(index)
                    .map(|&ours| jobs::call_on(ours, input.clone()))
                    .transpose()?,
            });
        }
    }
    Ok(rows)
}

pub fn host_functions(bench: &Bench) -> Result<Table> {
    let note = "One thread, bytes to bytes. The first four times are arkworks: in Wasm, from Wasm \
        through `sp-crypto-ec-utils`, in Wasm with only the decoding, and natively. Pairlane is \
        called from Wasm, and its ratio is over the host call.";
    let mut table = Table::new("Substrate's host-function proposal", note);
    let budget = bench.selection.budget();
    for Row { name, on_host: upstream, here, empty, ours } in rows(usize::MAX)? {
        let mut ways = vec![
            bench.beside_rfc163(WASM, &here),
            bench.beside_rfc163(HOST_CALL, &upstream),
            Way::new(NATIVE, None, &here),
        ];
        ways.extend(ours.iter().flat_map(|job| bench.on_each_arithmetic(job)));
        let times = measure(&name, ways, budget)?.times;
        let empty =
            empty.map(|job| measure(&name, vec![bench.beside_rfc163(EMPTY, &job)], budget / 10));
        let empty = empty.transpose()?.and_then(|measured| measured.times.micros(EMPTY));
        table.row().cell("operation", name.as_str()).cell("Wasm µs", times.micros(WASM));
        table.cell("host call µs", times.micros(HOST_CALL)).cell("empty call µs", empty);
        table.cell("native µs", times.micros(NATIVE));
        for &arithmetic in &bench.arithmetics {
            let name = on_host(arithmetic);
            table.cell(format!("{arithmetic} µs"), times.micros(&name));
            table.cell(format!("{arithmetic} ×"), times.speed_up(&name, HOST_CALL));
        }
    }
    Ok(table)
}

pub fn accumulator_parts(bench: &Bench) -> Result<Table> {
    let note = "Membership of 30 elements through the Wasm executor, on one thread.";
    let mut table = Table::new("An accumulator check by part", note);
    let jobs::Verification { name, job, .. } = jobs::accumulator(30, true)?;
    let Measured { splits, answer, .. } =
        measure(&name, bench.everywhere(&job), bench.selection.budget())?;
    ensure!(answer == [1], "{name}: a valid proof came out false");
    let ours = bench.arithmetics.iter().copied().map(on_host);
    for backend in [WASM.into(), RFC163.into()].into_iter().chain(ours) {
        let split = splits[&backend].map(|time| time.as_secs_f64() * 1e6);
        table.row().cell("backend", backend.as_str());
        table.cell("coefficients µs", split[Part::Scalars as usize]);
        table.cell("commitment µs", split[Part::Msm as usize]);
        table.cell("pairing µs", split[Part::Pairing as usize]);
        table.cell("whole check µs", split.iter().sum::<f64>());
    }
    Ok(table)
}
