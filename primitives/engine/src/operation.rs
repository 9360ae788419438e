//! What the engine can be asked, and how it can refuse.

use crate::encoding::FQ_BYTES;

/// One of the two source groups of the pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Points over Fq.
    G1,
    /// Points over Fq2.
    G2,
}

impl Group {
    /// Bytes in a compressed point.
    pub const fn compressed_bytes(self) -> usize {
        match self {
            Self::G1 => FQ_BYTES,
            Self::G2 => 2 * FQ_BYTES,
        }
    }

    /// Bytes in an uncompressed point.
    pub const fn uncompressed_bytes(self) -> usize {
        2 * self.compressed_bytes()
    }
}

/// Whether input points are tested for the subgroup. The curve equation is checked either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subgroup {
    /// A point outside the subgroup is refused.
    Checked,
    /// The test is skipped, except for the G2 points of a pairing.
    Unchecked,
}

/// An operation on one or two lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// aᵢ·bᵢ for each i.
    FrMul,
    /// aᵢ + bᵢ for each i.
    FrAdd,
    /// 1/aᵢ for each i.
    FrInverse,
    /// Σ aᵢ·bᵢ.
    FrInnerProduct,
    /// The coefficients of ∏(x + aᵢ), lowest first.
    FrBinomialProduct,
    /// Compressed points to validated, uncompressed ones.
    Decompress(Group),
    /// Uncompressed points, unchanged once validated.
    Validate(Group),
    /// Σ sᵢ·Pᵢ.
    Msm(Group, Subgroup),
    /// sᵢ·Pᵢ for each i.
    MulEach(Group, Subgroup),
    /// Σ Pᵢ.
    Sum(Group, Subgroup),
    /// RFC 9380's hash of a message under a domain separation tag.
    HashToCurve(Group),
    /// ∏ e(Pᵢ, Qᵢ).
    Pairing(Subgroup),
    /// One byte: whether ∏ e(Pᵢ, Qᵢ) is one.
    PairingCheck(Subgroup),
}

/// Why an input was refused. The discriminant is the status that a host function returns.
///
/// When several causes apply, the first in this order is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A list's length is not a whole number of items.
    #[error("a list's length is not a whole number of items")]
    RaggedList = 1,
    /// A list has no items.
    #[error("a list, or the DST, is empty")]
    EmptyList = 2,
    /// Two lists that go item by item differ in their number of items.
    #[error("the two lists have different numbers of items")]
    UnequalLists = 3,
    /// The output buffer is not exactly as long as the result.
    #[error("the output buffer is not exactly as long as the result")]
    OutputLength = 4,
    /// A list is over its limit.
    #[error(
        "a list is over its limit: 2^17 points, 2^19 scalars, 2^16 binomials, 2^12 pairs, 2^20 \
         bytes of message or 255 of DST"
    )]
    TooManyItems = 5,
    /// A scalar is r or more.
    #[error("a scalar is not below the group order r")]
    InvalidScalar = 6,
    /// A scalar to invert is zero.
    #[error("zero has no inverse")]
    ZeroInverse = 7,
    /// A point is malformed, off the curve or outside the subgroup.
    #[error("a point is malformed, off the curve or outside the subgroup")]
    InvalidPoint = 8,
}
