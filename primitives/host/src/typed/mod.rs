//! Values that are known to be valid, so that arithmetic on them skips the subgroup test.
//!
//! None of these types can be decoded from a call's arguments. A value comes from validation,
//! from arithmetic, or through a `from_trusted_bytes` door for what a pallet stored itself.

mod fr;
mod group;
mod gt;
mod point;

use alloc::vec::Vec;

pub use fr::Fr;
pub use group::SourceGroup;
pub use gt::{Gt, pairing, pairing_check};
pub use point::{G1, G2, Point};

/// The items of a list, end to end.
fn join<T: AsRef<[u8]>>(items: &[T]) -> Vec<u8> {
    let mut list = Vec::with_capacity(size_of_val(items));
    items.iter().for_each(|item| list.extend_from_slice(item.as_ref()));
    list
}

/// The one item that a function returned.
fn single<const N: usize>(output: &[u8]) -> Result<[u8; N], crate::Error> {
    output.try_into().map_err(|_| crate::Error::OutputLength)
}
