//! Where the arithmetic runs.

mod arkworks;
mod host;

#[cfg(feature = "rfc163")]
pub use arkworks::Rfc163;
pub use arkworks::{Arkworks, Wasm};
pub use host::Host;

use crate::{Error, Function};

/// An implementation of the functions of the byte API. Schemes and pallets are generic over it.
pub trait Backend: 'static {
    /// Fills `out` with the function's result, or zeroes it and names the cause.
    /// [`Function::call`] and the typed API are the convenient ways in.
    fn run(function: Function, first: &[u8], second: &[u8], out: &mut [u8]) -> Result<(), Error>;
}

/// For tests: runs each call on [`Host`], [`Rfc163`] and [`Wasm`], and panics unless they agree.
/// A test that passes on this passes on each of them.
#[cfg(all(feature = "rfc163", feature = "std"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EveryBackend;

#[cfg(all(feature = "rfc163", feature = "std"))]
impl Backend for EveryBackend {
    fn run(function: Function, first: &[u8], second: &[u8], out: &mut [u8]) -> Result<(), Error> {
        let status = Host::run(function, first, second, out);
        for (name, run) in
            [("Rfc163", Rfc163::run as fn(_, _, _, &mut _) -> _), ("Wasm", Wasm::run)]
        {
            let mut other = vec![0; out.len()];
            let agrees = run(function, first, second, &mut other) == status && other == out;
            assert!(agrees, "{name} and Host differ on {}", function.name());
        }
        status
    }
}
