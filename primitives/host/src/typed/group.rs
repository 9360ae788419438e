//! The symmetry between G1 and G2, which lets a scheme be written once.

use super::{G1, G2, Point, pairing_check};
use crate::{Backend, Error};

/// One of the pairing's two source groups, seen together with the other.
pub trait SourceGroup: Point {
    /// The group that this one is paired with.
    type Other: SourceGroup<Other = Self>;

    /// Of a list in each group, the one in this group.
    fn pick<'a>(g1: &'a [G1], g2: &'a [G2]) -> &'a [Self];

    /// Whether the pairings of `these[i]` with `others[i]` multiply to one.
    fn pairs_cancel<B: Backend>(these: &[Self], others: &[Self::Other]) -> Result<bool, Error>;
}

impl SourceGroup for G1 {
    type Other = G2;

    fn pick<'a>(g1: &'a [G1], _: &'a [G2]) -> &'a [Self] {
        g1
    }

    fn pairs_cancel<B: Backend>(these: &[G1], others: &[G2]) -> Result<bool, Error> {
        pairing_check::<B>(these, others)
    }
}

impl SourceGroup for G2 {
    type Other = G1;

    fn pick<'a>(_: &'a [G1], g2: &'a [G2]) -> &'a [Self] {
        g2
    }

    fn pairs_cancel<B: Backend>(these: &[G2], others: &[G1]) -> Result<bool, Error> {
        pairing_check::<B>(others, these)
    }
}
