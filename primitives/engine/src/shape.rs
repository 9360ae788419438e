//! The checks that need no arithmetic: lengths, limits and the range of scalars.

use crate::{
    Error, Group, Operation,
    encoding::{GT_BYTES, SCALAR_BYTES, is_scalar},
};

/// The most points in a list.
pub const MAX_POINTS: usize = 1 << 17;
/// The most scalars in a list.
pub const MAX_SCALARS: usize = 1 << 19;
/// The most factors in a binomial product.
pub const MAX_BINOMIALS: usize = 1 << 16;
/// The most pairs in a product of pairings.
pub const MAX_PAIRS: usize = 1 << 12;
/// The most bytes in a message to hash.
pub const MAX_MESSAGE: usize = 1 << 20;
/// The most bytes in a domain separation tag.
pub const MAX_DST: usize = 255;

/// What a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// Any bytes.
    Byte,
    /// Scalars.
    Scalar,
    /// Compressed points.
    Compressed(Group),
    /// Uncompressed points.
    Point(Group),
}

impl Item {
    /// Bytes in one item.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Byte => 1,
            Self::Scalar => SCALAR_BYTES,
            Self::Compressed(group) => group.compressed_bytes(),
            Self::Point(group) => group.uncompressed_bytes(),
        }
    }
}

impl Operation {
    /// What the first list holds, and the second if there is one.
    pub const fn inputs(self) -> (Item, Option<Item>) {
        match self {
            Self::FrMul | Self::FrAdd | Self::FrInnerProduct => (Item::Scalar, Some(Item::Scalar)),
            Self::FrInverse | Self::FrBinomialProduct => (Item::Scalar, None),
            Self::HashToCurve(_) => (Item::Byte, Some(Item::Byte)),
            Self::Decompress(group) => (Item::Compressed(group), None),
            Self::Validate(group) | Self::Sum(group, _) => (Item::Point(group), None),
            Self::Msm(group, _) | Self::MulEach(group, _) => {
                (Item::Point(group), Some(Item::Scalar))
            }
            Self::Pairing(_) | Self::PairingCheck(_) => {
                (Item::Point(Group::G1), Some(Item::Point(Group::G2)))
            }
        }
    }

    /// The most items in each list.
    pub const fn limit(self) -> usize {
        match self {
            Self::FrMul | Self::FrAdd | Self::FrInverse | Self::FrInnerProduct => MAX_SCALARS,
            Self::FrBinomialProduct => MAX_BINOMIALS,
            Self::Pairing(_) | Self::PairingCheck(_) => MAX_PAIRS,
            Self::HashToCurve(_) => MAX_MESSAGE,
            _ => MAX_POINTS,
        }
    }

    /// Bytes in the result for lists of `count` items.
    pub const fn output_bytes(self, count: usize) -> usize {
        match self {
            Self::FrMul | Self::FrAdd | Self::FrInverse => count.saturating_mul(SCALAR_BYTES),
            Self::FrInnerProduct => SCALAR_BYTES,
            Self::FrBinomialProduct => count.saturating_add(1).saturating_mul(SCALAR_BYTES),
            Self::Decompress(group) | Self::Validate(group) | Self::MulEach(group, _) => {
                count.saturating_mul(group.uncompressed_bytes())
            }
            Self::Msm(group, _) | Self::Sum(group, _) | Self::HashToCurve(group) => {
                group.uncompressed_bytes()
            }
            Self::Pairing(_) => GT_BYTES,
            Self::PairingCheck(_) => 1,
        }
    }

    /// Checks lengths, then limits, and gives the number of items. The length of the output
    /// buffer is checked too if there is one. An operation on one list takes an empty `second`.
    pub fn count(self, first: &[u8], second: &[u8], out: Option<&[u8]>) -> Result<usize, Error> {
        let (first_item, second_item) = self.inputs();
        let whole = |list: &[u8], item: Item| {
            let ragged = !list.len().is_multiple_of(item.bytes());
            if ragged { Err(Error::RaggedList) } else { Ok(list.len() / item.bytes()) }
        };
        let count = whole(first, first_item)?;
        let second_count = match second_item {
            Some(item) => whole(second, item)?,
            None if second.is_empty() => count,
            None => return Err(Error::UnequalLists),
        };
        // A message may be empty, and its length has nothing to do with the DST's.
        let is_hash = matches!(self, Self::HashToCurve(_));
        if second_count == 0 || (count == 0 && !is_hash) {
            Err(Error::EmptyList)
        } else if count != second_count && !is_hash {
            Err(Error::UnequalLists)
        } else if out.is_some_and(|out| out.len() != self.output_bytes(count)) {
            Err(Error::OutputLength)
        } else if count > self.limit() || (is_hash && second_count > MAX_DST) {
            Err(Error::TooManyItems)
        } else {
            Ok(count)
        }
    }

    /// Runs `compute` once lengths, limits and scalars hold, and `zero` on any error.
    /// Every implementation of the operations goes through here, so all refuse alike.
    pub fn guard(
        self,
        first: &[u8],
        second: &[u8],
        out: &mut [u8],
        zero: impl FnOnce(&mut [u8]),
        compute: impl FnOnce(&mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.count(first, second, Some(out))
            .and_then(|_| self.check_scalars(first, second))
            .and_then(|()| compute(out))
            .inspect_err(|_| zero(out))
    }

    fn check_scalars(self, first: &[u8], second: &[u8]) -> Result<(), Error> {
        let (first_item, second_item) = self.inputs();
        for (list, item) in [(first, Some(first_item)), (second, second_item)] {
            if item == Some(Item::Scalar) && !list.as_chunks().0.iter().all(is_scalar) {
                return Err(Error::InvalidScalar);
            }
        }
        if self == Self::FrInverse && first.as_chunks().0.contains(&[0; SCALAR_BYTES]) {
            return Err(Error::ZeroInverse);
        }
        Ok(())
    }
}
