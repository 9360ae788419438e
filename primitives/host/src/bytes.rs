//! The host functions on plain bytes, the same natively and in Wasm.
//!
//! A list is its items end to end. Scalars are 32 little-endian bytes below r, and points are in
//! the uncompressed Zcash encoding, except the input of `g1_decompress` and `g2_decompress`.
//!
//! ```
//! use pairlane_host::{Error, Fr, bytes};
//!
//! let (six, seven) = (Fr::from(6).to_bytes(), Fr::from(7).to_bytes());
//! assert_eq!(bytes::fr_mul(&six, &seven)?, Fr::from(42).to_bytes());
//! assert_eq!(bytes::fr_mul(&six, &[0xff; 32]), Err(Error::InvalidScalar));
//! # Ok::<(), Error>(())
//! ```

use alloc::vec::Vec;

use crate::{Error, Function, Host};

trait Output {
    fn from_buffer(buffer: Vec<u8>) -> Self;
}

impl Output for Vec<u8> {
    fn from_buffer(buffer: Vec<u8>) -> Self {
        buffer
    }
}

impl Output for bool {
    fn from_buffer(buffer: Vec<u8>) -> Self {
        buffer == [1]
    }
}

macro_rules! wrap {
    ($($(#[$doc:meta])* $variant:ident = $name:ident($($arg:ident),+) -> $output:ty, $operation:expr;)+) => {$(
        $(#[$doc])*
        pub fn $name($($arg: &[u8]),+) -> Result<$output, Error> {
            let (first, second) = lists!($($arg),+);
            Function::$variant.call::<Host>(first, second).map(Output::from_buffer)
        }
    )+};
}
for_each_function!(wrap);
