//! How the cost moves with threads, with size and with inputs chosen to hurt.

use anyhow::{Result, ensure};
use pairlane_engine::{Engine, Operation, shape::*};
use peak_alloc::PeakAlloc;

use crate::{
    inputs::Input,
    race::{Contender, call, race, time},
    selection::*,
    table::{Report, Table},
};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

pub const MIB: f64 = (1 << 20) as f64;

pub fn threads(selection: &Selection, threads: usize) -> Result<Report> {
    let plan: &[(Subject, &[usize])] = &[
        (G1_MSM, &[255, 1024, 4096, 16385, 65536]),
        (G2_MSM, &[255, 1024, 4096, 16385, 65536]),
        (PAIRING_CHECK, &[4, 64, 1024]),
        (G1_DECOMPRESS, &[64, 4096]),
        (G2_DECOMPRESS, &[64, 4096]),
        (BINOMIALS, &[4096, 65536]),
    ];
    let (single, several) = (selection.engines(1)?, selection.engines(threads)?);
    let mut table = Table::new(&format!("{threads} threads against one"), "Bytes to bytes.");
    for row in selection.rows(plan)? {
        let input = Input::random(row.operation, row.size);
        table.row().cell("operation", row.name).cell("n", row.size);
        for ((name, single), (_, several)) in single.iter().zip(&several) {
            let contenders = vec![
                Contender::engine("one", single, row.operation, &input)?,
                Contender::engine("several", several, row.operation, &input)?,
            ];
            let times = race(&row.label(), contenders, selection.budget())?;
            table.cell(format!("{name}, one thread µs"), times.micros("one"));
            table.cell(format!("{name} speed-up"), times.speed_up("several", "one"));
        }
    }
    Ok(table.into())
}

/// The most bytes that one call holds on the heap, its output included.
pub fn peak_bytes(engine: &Engine, operation: Operation, input: &Input) -> Result<f64> {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    call(engine, operation, input)?;
    Ok(HEAP.peak_usage().saturating_sub(before) as f64)
}

pub fn memory(selection: &Selection) -> Result<Report> {
    let plan: &[(Subject, &[usize])] = &[
        (G1_MSM, &[MAX_POINTS]),
        (G2_MSM, &[MAX_POINTS]),
        (PAIRING_CHECK, &[MAX_PAIRS]),
        (G1_DECOMPRESS, &[MAX_POINTS]),
        (G2_DECOMPRESS, &[MAX_POINTS]),
        (G1_MUL_EACH, &[MAX_POINTS]),
        (G2_MUL_EACH, &[MAX_POINTS]),
        (G1_SUM, &[MAX_POINTS]),
        (G2_SUM, &[MAX_POINTS]),
        (FR_MUL, &[MAX_SCALARS]),
        (FR_INVERSE, &[MAX_SCALARS]),
        (BINOMIALS, &[MAX_BINOMIALS]),
    ];
    let threads = pairlane_engine::settings::Settings::default().threads;
    let engines = selection.engines(threads)?;
    let note = format!(
        "The most that one call holds on the heap, its output included, on {threads} threads."
    );
    let mut table = Table::new("Peak memory", &note);
    for row in selection.rows(plan)? {
        let input = Input::random(row.operation, row.size);
        let input_bytes = input.bytes() as f64;
        table.row().cell("operation", row.name).cell("n", row.size);
        table.cell("input MiB", input_bytes / MIB);
        for (name, engine) in &engines {
            let peak = peak_bytes(engine, row.operation, &input)?;
            table.cell(format!("{name} MiB"), peak / MIB);
            table.cell(format!("{name} × input"), peak / input_bytes);
        }
    }
    Ok(table.into())
}

pub fn growth(selection: &Selection) -> Result<Report> {
    let plan: &[(Subject, &[usize])] = &[
        (G1_MSM, &[1, 10, 100, 1000, 10000]),
        (G2_MSM, &[1, 10, 100, 1000, 10000]),
        (PAIRING_CHECK, &[1, 4, 40, 400]),
        (BINOMIALS, &[1000, 2049, 6500]),
    ];
    let engines = selection.engines(1)?;
    let note = "How many times the time and the peak memory grow from n items to 10n. One thread.";
    let mut table = Table::new("Ten times the input", note);
    for row in selection.rows(plan)? {
        let Row { name, operation, size } = row;
        ensure!(10 * size <= operation.limit(), "ten times {size} is past the limit of {name}");
        let (small, large) = (Input::random(operation, size), Input::random(operation, 10 * size));
        table.row().cell("operation", name).cell("n", size);
        for (name, engine) in &engines {
            let contenders = vec![
                Contender::engine("small", engine, operation, &small)?,
                Contender::engine("large", engine, operation, &large)?,
            ];
            let times = time(&row.label(), contenders, selection.budget())?;
            let peak = |input| peak_bytes(engine, operation, input);
            table.cell(format!("{name} time"), times.speed_up("small", "large"));
            table.cell(format!("{name} memory"), peak(&large)? / peak(&small)?);
        }
    }
    Ok(table.into())
}

pub fn crafted(selection: &Selection) -> Result<Report> {
    let plan: &[(Subject, &[usize])] = &[
        (G1_MSM, &[7, 64, 1000, 16384]),
        (G2_MSM, &[7, 64, 1000, 16384]),
        (G1_MUL_EACH, &[64]),
        (G1_SUM, &[4096]),
        (G2_SUM, &[4096]),
        (PAIRING_CHECK, &[64]),
    ];
    let engines = selection.engines(1)?;
    let note = "Time as a multiple of a random input's, on one thread. \"One P\" repeats one \
        point, \"±P\" alternates it with its negative, and \"one s\" repeats one scalar (in a \
        pairing, one G2 point).";
    let mut table = Table::new("Crafted inputs", note);
    for row in selection.rows(plan)? {
        let random = Input::random(row.operation, row.size);
        let crafted = random.crafted(row.operation);
        for (arithmetic, engine) in &engines {
            let mut contenders = vec![Contender::engine("random", engine, row.operation, &random)?];
            for (name, input) in &crafted {
                contenders.push(Contender::engine(name, engine, row.operation, input)?);
            }
            let times = time(&row.label(), contenders, selection.budget())?;
            table.row().cell("operation", row.name).cell("n", row.size);
            table.cell("arithmetic", *arithmetic).cell("random µs", times.micros("random"));
            for (name, _) in &crafted {
                table.cell(name, times.speed_up("random", name));
            }
        }
    }
    Ok(table.into())
}
