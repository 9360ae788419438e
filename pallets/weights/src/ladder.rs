//! The sizes that are measured, and the bound on every other size.

use frame_support::weights::{RuntimeDbWeight, Weight};

/// The most items that a vector path handles side by side. A part-filled vector costs a full one.
const LANES: u64 = 8;

/// What is charged on top of a benchmark's best time. It covers crafted input, cold caches and a
/// busy machine.
pub const MARGIN_PERCENT: u64 = 20;

/// The time to charge for a measured one.
pub fn with_margin(picoseconds: u64) -> u64 {
    scale(picoseconds, 100 + MARGIN_PERCENT, 100)
}

/// Parts a benchmark's name from its size, as in `verify/64`.
pub(crate) const SEPARATOR: u8 = b'/';

/// The sizes at which a component that ranges from `low` to `high` is measured: both ends, a
/// dense run up to 16, and then the powers of two.
pub fn rungs(low: u32, high: u32) -> impl Iterator<Item = u32> {
    let steps = [1, 2, 3, 4, 6, 8, 12].into_iter().chain((4..u32::BITS).map(|bit| 1 << bit));
    let between = steps.filter(move |&size| low < size && size < high);
    [low].into_iter().chain(between).chain((low < high).then_some(high))
}

/// One benchmark, measured at one size.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    name: &'static [u8],
    size: u64,
    picoseconds: u64,
    proof_size: u64,
    reads: u64,
    writes: u64,
}

impl Row {
    /// A measurement labelled `name/size`, or only `name` if the benchmark has no component.
    pub const fn new(
        label: &'static str,
        picoseconds: u64,
        proof_size: u64,
        reads: u64,
        writes: u64,
    ) -> Self {
        let label = label.as_bytes();
        let mut end = 0;
        while end < label.len() && label[end] != SEPARATOR {
            end += 1;
        }
        let (mut size, mut digit) = (0, end + 1);
        while digit < label.len() {
            size = size * 10 + (label[digit] - b'0') as u64;
            digit += 1;
        }
        Self { name: label.split_at(end).0, size, picoseconds, proof_size, reads, writes }
    }

    const fn is_named(&self, name: &str) -> bool {
        let (name, mut same) = (name.as_bytes(), 0);
        while same < name.len() && same < self.name.len() && name[same] == self.name[same] {
            same += 1;
        }
        same == name.len() && same == self.name.len()
    }

    /// This row, raised wherever the smaller one measured more: a dip is noise, and a refund
    /// relies on weight never falling with size.
    fn at_least(self, smaller: Self) -> Self {
        Self {
            picoseconds: self.picoseconds.max(smaller.picoseconds),
            proof_size: self.proof_size.max(smaller.proof_size),
            reads: self.reads.max(smaller.reads),
            writes: self.writes.max(smaller.writes),
            ..self
        }
    }

    fn with_time(self, picoseconds: u64, db: RuntimeDbWeight) -> Weight {
        Weight::from_parts(with_margin(picoseconds), self.proof_size)
            .saturating_add(db.reads_writes(self.reads, self.writes))
    }
}

/// The measurements of one benchmark, smallest size first.
#[derive(Clone, Copy, Debug)]
pub struct Ladder(&'static [Row]);

impl Ladder {
    /// The rows of benchmark `name`, if any.
    pub const fn find(rows: &'static [Row], name: &str) -> Self {
        let mut start = 0;
        while start < rows.len() && !rows[start].is_named(name) {
            start += 1;
        }
        let mut end = start;
        while end < rows.len() && rows[end].is_named(name) {
            end += 1;
        }
        Self(rows.split_at(end).0.split_at(start).1)
    }

    /// The measured weight at a rung, and an upper bound at any other size, with the margin.
    ///
    /// Storage is charged as at the rung above. Past the top rung the whole weight grows in
    /// proportion. A benchmark that was never measured weighs [`Weight::MAX`], so its call compiles
    /// but fits no block.
    pub fn weight(self, size: u32, db: RuntimeDbWeight) -> Weight {
        let size = u64::from(size);
        let filled = size.next_multiple_of(LANES);
        let mut below = None;
        for &row in self.0 {
            let row = below.map_or(row, |below| row.at_least(below));
            if size <= row.size {
                let time = below.map_or(row.picoseconds, |below| time_between(below, row, filled));
                return row.with_time(time, db);
            }
            below = Some(row);
        }
        below.map_or(Weight::MAX, |top| {
            let weight = top.with_time(top.picoseconds, db);
            let grow = |part| scale(part, filled, top.size);
            Weight::from_parts(grow(weight.ref_time()), grow(weight.proof_size()))
        })
    }
}

/// A concave cost, such as an MSM's, lies above the chord between two rungs, but under both the
/// upper rung and the lower rung's price per item. A convex cost lies under the chord.
fn time_between(below: Row, above: Row, size: u64) -> u64 {
    let rise = above.picoseconds.saturating_sub(below.picoseconds);
    let climbed =
        scale(rise, size.saturating_sub(below.size), above.size.saturating_sub(below.size));
    let chord = below.picoseconds.saturating_add(climbed);
    chord.max(scale(below.picoseconds, size, below.size)).min(above.picoseconds)
}

/// `value · numerator / denominator`, rounded up and saturating.
fn scale(value: u64, numerator: u64, denominator: u64) -> u64 {
    if denominator == 0 {
        return u64::MAX;
    }
    let scaled = (u128::from(value) * u128::from(numerator)).div_ceil(denominator.into());
    scaled.try_into().unwrap_or(u64::MAX)
}
