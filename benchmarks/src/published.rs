//! Tables that others have published, measured here with Pairlane beside them.

use anyhow::Result;
use ark_bls12_381::Fr;
use ark_ff::PrimeField;
use num_bigint::BigUint;
use pairlane_engine::settings::Settings;

use crate::{
    boundary::{Bench, proposal},
    inputs::{Input, encode},
    peers::blst,
    race::{Contender, race},
    selection::{BINOMIALS, G1_MSM, Selection, Subject},
    table::{Report, Table},
};

const MSM_SIZES: &[usize] =
    &[15, 20, 25, 30, 35, 40, 45, 50, 100, 200, 300, 400, 1000, 2000, 3000, 4000];
const BINOMIAL_SIZES: &[usize] =
    &[10, 15, 20, 25, 30, 31, 32, 35, 40, 45, 50, 100, 200, 300, 400, 1000];

pub fn run(selection: &Selection) -> Result<Report> {
    selection.check_names(&["proposal", "accumulator", "msm", "binomials", "threads"])?;
    let mut tables = Vec::new();
    if selection.wants("proposal") || selection.wants("accumulator") {
        let bench = Bench::new(selection)?;
        if selection.wants("proposal") {
            tables.push(proposal::host_functions(&bench)?);
        }
        if selection.wants("accumulator") {
            tables.push(proposal::accumulator_parts(&bench)?);
        }
    }
    if selection.wants("msm") {
        let note = "G1, on one thread. Naive is a sum of blst's single products.";
        let table = Table::new("Naive against optimised MSM", note);
        let naive = |input: &Input| blst::naive_msm("naive", input);
        tables.push(compare(selection, table, (G1_MSM, MSM_SIZES), 1, "naive", naive)?);
    }
    if selection.wants("binomials") {
        let note = "One thread. num-bigint and blst both use the schoolbook method.";
        let table = Table::new("Big-integer against Montgomery binomial products", note);
        let plan = (BINOMIALS, BINOMIAL_SIZES);
        tables.push(compare(selection, table, plan, 1, "num-bigint", big_integer_binomials)?);
    }
    if selection.wants("threads") {
        let threads = Settings::default().threads;
        let note = format!(
            "G1. blst is built with no pool of its own, so its threaded column gives each of \
             {threads} threads some of the windows. Pairlane has {threads} threads too."
        );
        let table = Table::new("Threaded MSM", &note);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let threaded = |input: &Input| blst::threaded_msm("threaded blst", input, &pool);
        let plan = (G1_MSM, &[1 << 10, 1 << 11, 1 << 12, 1 << 13][..]);
        tables.push(compare(selection, table, plan, threads, "threaded blst", threaded)?);
    }
    Ok(Report { tables, ..Report::default() })
}

/// The contender of this `name`, blst on one thread, and Pairlane on `threads`.
fn compare<'a>(
    selection: &Selection,
    mut table: Table,
    ((function, operation), sizes): (Subject, &[usize]),
    threads: usize,
    name: &str,
    contender: impl Fn(&Input) -> Contender<'a>,
) -> Result<Table> {
    let engines = selection.engines(threads)?;
    for &size in selection.sizes(sizes) {
        let input = Input::random(operation, size);
        let mut contenders = vec![contender(&input)];
        contenders.extend(blst::contenders(operation, &input));
        for (name, engine) in &engines {
            contenders.push(Contender::engine(name, engine, operation, &input)?);
        }
        let times = race(&format!("{function} of {size}"), contenders, selection.budget())?;
        table.row().cell("n", size);
        for name in [name, blst::NAME].into_iter().chain(engines.iter().map(|engine| engine.0)) {
            table.cell(format!("{name} µs"), times.micros(name));
        }
    }
    Ok(table)
}

fn big_integer_binomials(input: &Input) -> Contender<'static> {
    let roots: Vec<_> = input.first.chunks(32).map(BigUint::from_bytes_le).collect();
    let modulus = BigUint::from(Fr::MODULUS);
    let work = move || {
        let mut coefficients = vec![BigUint::from(1u8)];
        for root in &roots {
            coefficients.insert(0, BigUint::ZERO);
            for i in 1..coefficients.len() {
                coefficients[i - 1] = (&coefficients[i - 1] + &coefficients[i] * root) % &modulus;
            }
        }
        coefficients
    };
    Contender::new("num-bigint", work, |list| {
        encode(&Vec::from_iter(list.into_iter().map(Fr::from)))
    })
}
