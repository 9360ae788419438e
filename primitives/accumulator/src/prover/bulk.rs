//! A witness for each of many members, down a product tree.
//!
//! A node of d members with polynomial P holds the d points [τᵏ·S/P]. These are a small setup in
//! which the node's members are the whole set. Sliding one half's polynomial along them gives the
//! points of the other half.

use pairlane_host::Fr;
use rayon::prelude::*;

use super::{
    Error, Progress, ProverGroup,
    polynomial::{self, divide, from_ark, to_ark},
    spectrum::Spectrum,
};

/// Up to this many points, one MSM for each costs less than the transforms do.
const DIRECT: usize = 64;

/// The witnesses of `members`, given the polynomial of the `rest` of the set.
pub fn witnesses<A: ProverGroup>(
    powers: &[A],
    rest: &[Fr],
    members: &[Fr],
    progress: Progress,
) -> Result<Vec<A>, Error> {
    let powers = &powers[..rest.len() + members.len() - 1];
    let narrowing = if rest.len() == 1 { 0 } else { split_cost(powers.len()) };
    let total = narrowing + tree_cost(members.len());
    let done = |cost: usize| progress(cost as f64 / total as f64);

    let root = if rest.len() == 1 {
        powers.to_vec()
    } else if members.len() <= DIRECT {
        let slide = |k| polynomial::commit(&powers[k..], rest);
        (0..members.len()).into_par_iter().map(slide).collect::<Result<_, _>>()?
    } else {
        Spectrum::new(powers)?.slide(rest, members.len())?
    };
    done(narrowing);
    descend(&root, members, &done)
}

fn descend<A: ProverGroup>(
    points: &[A],
    members: &[Fr],
    done: &(impl Fn(usize) + Sync),
) -> Result<Vec<A>, Error> {
    if members.len() <= DIRECT {
        let product = to_ark(&polynomial::of(members)?);
        let witness = |member: &Fr| {
            polynomial::commit(points, &from_ark(&divide(&product, member.to_ark()).0))
        };
        let witnesses = members.par_iter().map(witness).collect();
        done(tree_cost(members.len()));
        return witnesses;
    }
    let (left, right) = members.split_at(left_size(members.len()));
    let (spectrum, third) = (Spectrum::new(points)?, split_cost(members.len()) / 3);
    done(third);
    let half = |own: &[Fr], sibling: &[Fr]| {
        let points = spectrum.slide(&polynomial::of(sibling)?, own.len())?;
        done(third);
        descend(&points, own, done)
    };
    let (left, right) = rayon::join(|| half(left, right), || half(right, left));
    Ok([left?, right?].concat())
}

/// A power of two, so that no transform on the left is padded.
fn left_size(size: usize) -> usize {
    size.next_power_of_two() / 2
}

/// Roughly the scalar multiplications in a node's three transforms. Only progress relies on it.
fn split_cost(size: usize) -> usize {
    3 * left_size(size) * size.next_power_of_two().ilog2() as usize
}

fn tree_cost(size: usize) -> usize {
    if size <= DIRECT {
        // In a small MSM a point costs about a third of a multiplication.
        return (size * size).div_ceil(3);
    }
    split_cost(size) + tree_cost(left_size(size)) + tree_cost(size - left_size(size))
}
