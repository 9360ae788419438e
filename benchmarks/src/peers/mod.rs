//! Pairlane beside arkworks, blst and mcl.
//!
//! Pairlane goes from bytes to bytes. A peer starts from its own types, decoded beforehand, and
//! stops at its own types, so it pays for no conversion and no final inversion.

mod arkworks;
pub mod blst;
mod mcl;

use std::ops::{AddAssign, MulAssign};

use anyhow::{Result, ensure};
use pairlane_engine::Operation;

use crate::{
    chart::{Chart, Panel},
    inputs::Input,
    race::{Contender, race},
    selection::*,
    table::{Report, Table},
};

const MSM_SIZES: &[usize] =
    &[1, 2, 3, 5, 7, 8, 15, 33, 64, 127, 128, 255, 1000, 4097, 16384, 65536];
const LIST_SIZES: &[usize] = &[1, 3, 16, 17, 255, 1024];

const PLAN: &[(Subject, &[usize])] = &[
    (G1_MSM, MSM_SIZES),
    (G2_MSM, MSM_SIZES),
    (PAIRING_CHECK, &[1, 2, 3, 4, 7, 15, 16, 17, 64, 255, 1024]),
    (G1_VALIDATE, LIST_SIZES),
    (G2_VALIDATE, LIST_SIZES),
    (G1_DECOMPRESS, LIST_SIZES),
    (G2_DECOMPRESS, LIST_SIZES),
    (BINOMIALS, &[16, 31, 63, 64, 255, 1000, 4095]),
    (G1_MUL_EACH, &[1, 17, 256]),
    (G2_MUL_EACH, &[1, 17, 256]),
    (G1_SUM, &[17, 4096]),
    (G2_SUM, &[17, 4096]),
    (HASH_TO_G1, &[32]),
    (HASH_TO_G2, &[32]),
    (FR_MUL, &[17, 4096]),
];

const NOTE: &str = "One thread, best of the turns. Pairlane goes from bytes to bytes; the peers \
    start from decoded values and leave their results unencoded. \"× blst\" is how many times \
    faster than blst, and \"× best\" than the fastest peer. The peers multiply binomials by the \
    schoolbook method, and their pairings test no subgroup. mcl's Rust binding has no joint Miller \
    loop, so mcl runs one for each pair.";

pub fn run(selection: &Selection) -> Result<Report> {
    ensure!(mcl_rust::init(mcl_rust::CurveType::BLS12_381), "mcl does not start");
    let engines = selection.engines(1)?;
    let mut table = Table::new("Beside arkworks, blst and mcl", NOTE);
    let mut panels = Vec::new();
    for row in selection.rows(PLAN)? {
        let input = Input::random(row.operation, row.size);
        let mut contenders = Vec::new();
        if let Operation::HashToCurve(group) = row.operation {
            contenders.push(blst::hash(group, &input));
        } else {
            for peer in [arkworks::contenders, blst::contenders, mcl::contenders] {
                contenders.extend(peer(row.operation, &input));
            }
        }
        for (name, engine) in &engines {
            contenders.push(Contender::engine(name, engine, row.operation, &input)?);
        }
        let times = race(&row.label(), contenders, selection.budget())?;

        let peers = [arkworks::NAME, blst::NAME, mcl::NAME];
        let best = peers.iter().filter_map(|peer| times.micros(peer)).reduce(f64::min);
        table.row().cell("operation", row.name).cell("n", row.size);
        for peer in peers {
            table.cell(format!("{peer} µs"), times.micros(peer));
        }
        for (name, _) in &engines {
            let speed_up = best.zip(times.micros(name)).map(|(best, ours)| best / ours);
            table.cell(format!("{name} µs"), times.micros(name));
            table.cell(format!("{name} × blst"), times.speed_up(name, blst::NAME));
            table.cell(format!("{name} × best"), speed_up);
            Panel::plot(&mut panels, row.name, name, row.size, speed_up);
        }
    }
    Ok(Report { charts: vec![Chart::SpeedUp(panels)], ..table.into() })
}

/// The coefficients of ∏(x + aᵢ), in place and with no product to spare.
fn schoolbook<F>(roots: &[F], one: F) -> Vec<F>
where
    F: Clone + for<'a> AddAssign<&'a F> + for<'a> MulAssign<&'a F>,
{
    // Highest first and without the leading one, until the end.
    let mut coefficients = Vec::<F>::with_capacity(roots.len() + 1);
    for root in roots {
        let mut carry = root.clone();
        for coefficient in &mut coefficients {
            let mut product = coefficient.clone();
            product *= root;
            *coefficient += &carry;
            carry = product;
        }
        coefficients.push(carry);
    }
    coefficients.reverse();
    coefficients.push(one);
    coefficients
}

/// `combine` of the two lists, item by item.
fn each<A, B, T>(a: &[A], b: &[B], combine: impl Fn(&A, &B) -> T) -> Vec<T> {
    a.iter().zip(b).map(|(a, b)| combine(a, b)).collect()
}

/// What `validate` answers: its input if every point passed.
fn validated(input: &Input) -> impl FnOnce(bool) -> Vec<u8> {
    |valid| if valid { input.first.clone() } else { Vec::new() }
}

fn verdict(holds: bool) -> Vec<u8> {
    vec![holds.into()]
}
