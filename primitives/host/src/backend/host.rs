//! The backend that calls Pairlane's host functions.

use crate::{Backend, Error, Function, interface::pairlane as raw};

/// Pairlane's own host functions. Every node of the chain must register
/// [`HostFunctions`](crate::HostFunctions).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host;

macro_rules! dispatch {
    ($($(#[$doc:meta])* $variant:ident = $name:ident($($arg:ident),+) -> $output:ty, $operation:expr;)+) => {
        #[inline]
        fn status(function: Function, first: &[u8], second: &[u8], out: &mut [u8]) -> u32 {
            match function {
                $(Function::$variant => {
                    let [$($arg),+, ..] = [first, second];
                    raw::$name($($arg),+, out)
                })+
            }
        }
    };
}
for_each_function!(dispatch);

impl Backend for Host {
    #[inline]
    fn run(function: Function, first: &[u8], second: &[u8], out: &mut [u8]) -> Result<(), Error> {
        Err(match status(function, first, second, out) {
            0 => return Ok(()),
            1 => Error::RaggedList,
            2 => Error::EmptyList,
            3 => Error::UnequalLists,
            4 => Error::OutputLength,
            5 => Error::TooManyItems,
            6 => Error::InvalidScalar,
            7 => Error::ZeroInverse,
            _ => Error::InvalidPoint,
        })
    }
}
