use alloc::{format, vec::Vec};

use frame_support::weights::RuntimeDbWeight;
use pairlane_host::settings::Arithmetic;

use crate::{Ladder, Row, Weight, WeightSet, rungs, with_margin};

const DB: RuntimeDbWeight = RuntimeDbWeight { read: 1_000, write: 10_000 };

fn measure(cost: impl Fn(u32) -> u64, high: u32) -> Ladder {
    let row = |size| Row::new(format!("f/{size}").leak(), cost(size), 0, 0, 0);
    Ladder::find(rungs(1, high).map(row).collect::<Vec<_>>().leak(), "f")
}

/// Pippenger's method with its best window, on `lanes` points at a time.
fn msm(size: u32, lanes: u32) -> u64 {
    let points = u64::from(size.next_multiple_of(lanes));
    let with_window = |bits: u64| 255u64.div_ceil(bits) * (points + (1 << bits)) + 255;
    1_000 * (1..16).map(with_window).min().unwrap()
}

#[test]
fn rungs_cover_both_ends_once() {
    let list = |low, high| rungs(low, high).collect::<Vec<_>>();
    assert_eq!(list(0, 100), [0, 1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 100]);
    assert_eq!(list(8, 32), [8, 12, 16, 32]);
    assert_eq!(list(5, 5), [5]);
}

#[test]
fn no_size_is_under_charged_or_charged_double() {
    let costs: [&dyn Fn(u32) -> u64; 5] = [
        &|size| msm(size, 1),
        &|size| msm(size, 4),
        &|size| msm(size, 8),
        &|size| msm(size + 1, 8),
        &|size| 500_000 + 100 * u64::from(size).pow(2),
    ];
    for (index, cost) in costs.into_iter().enumerate() {
        let ladder = measure(cost, 3_000);
        for size in 1..=3_000 {
            let charged = ladder.weight(size, DB).ref_time();
            let due = with_margin(cost(size));
            assert!((due..2 * due).contains(&charged), "cost {index} at {size}");
        }
    }
}

#[test]
fn a_rung_is_charged_what_it_measured_and_the_margin() {
    let ladder = measure(|size| msm(size, 1), 1_000);
    for size in rungs(1, 1_000) {
        assert_eq!(ladder.weight(size, DB).ref_time(), with_margin(msm(size, 1)));
    }
}

#[test]
fn a_concave_cost_is_covered_past_the_top() {
    let ladder = measure(|size| msm(size, 8), 256);
    for size in [257, 1_000, 1 << 17] {
        assert!(ladder.weight(size, DB).ref_time() >= msm(size, 8));
    }
}

#[test]
fn weight_never_falls_with_size() {
    let ladder = measure(|size| if size == 32 { 1 } else { msm(size, 1) }, 100);
    for size in (0..300).chain([u32::MAX - 1]) {
        assert!(ladder.weight(size + 1, DB).all_gte(ladder.weight(size, DB)), "at {size}");
    }
}

const ROWS: &[Row] = &[
    Row::new("get_all", 7, 70, 1, 1),
    Row::new("get/0", 100, 10, 1, 0),
    Row::new("get/64", 100, 50, 3, 0),
];

#[test]
fn storage_is_charged_as_at_the_rung_above() {
    let get = Ladder::find(ROWS, "get");
    assert_eq!(get.weight(0, DB), Weight::from_parts(1_000 + with_margin(100), 10));
    assert_eq!(get.weight(1, DB), Weight::from_parts(3_000 + with_margin(100), 50));
    assert_eq!(
        Ladder::find(ROWS, "get_all").weight(0, DB),
        Weight::from_parts(11_000 + with_margin(7), 70)
    );
}

#[test]
fn what_was_never_measured_fits_no_block() {
    assert_eq!(Ladder::find(ROWS, "ge").weight(1, DB), Weight::MAX);
}

#[test]
fn only_the_ifma_set_turns_a_validator_away() {
    for set in WeightSet::ALL {
        assert_eq!(set.check_validator(Arithmetic::Ifma), Ok(()));
        assert_eq!(set.check_validator(Arithmetic::Portable).is_err(), set == WeightSet::HostIfma);
    }
}
