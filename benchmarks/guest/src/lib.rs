//! Work that runs alike in Wasm and natively, timed from the inside so that starting an instance
//! and passing the job are left out.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;
// The allocator and the panic handler of a runtime.
extern crate sp_io;

#[cfg(any(feature = "std", feature = "on-rfc163"))]
pub mod baseline;
#[cfg(any(feature = "std", feature = "on-rfc163"))]
pub mod curves;
pub mod stopwatch;

use alloc::{vec, vec::Vec};
use core::hint::black_box;

use codec::{Decode, Encode};
use pairlane_accumulator::{Bezout, Subset};
use pairlane_groth16::{Claim, PreparedKey};
use pairlane_host::{Backend, Fr, Function, G1, G2, Point};

use crate::stopwatch::{Part, Timed, probe};

/// The Wasm code for each backend, unless its build was skipped.
#[cfg(feature = "std")]
pub mod blobs {
    macro_rules! blob {
        ($name:ident, $file:literal) => {
            #[doc = concat!("What the build script wrote to `", $file, "`.")]
            pub const $name: Option<&[u8]> = {
                #[allow(dead_code)]
                mod generated {
                    include!(concat!(env!("OUT_DIR"), "/", $file));
                }
                generated::WASM_BINARY_BLOATY
            };
        };
    }
    blob!(HOST, "on_host.rs");
    blob!(RFC163, "on_rfc163.rs");
    blob!(WASM, "on_wasm.rs");
}

/// Something to run. A verification starts from what a pallet has: its stored bytes, which it
/// trusts, and a call's arguments, which it validates. It answers with one byte, 1 or 0.
#[derive(Clone, Encode, Decode)]
pub enum Job {
    /// A host function that takes nothing and does nothing.
    EmptyCall,
    /// The function at this index of [`Function::ALL`], on two lists.
    Call(u8, Vec<u8>, Vec<u8>),
    /// The same, straight on the backend and with this output buffer. It answers with the status,
    /// then the buffer.
    Raw(u8, Vec<u8>, Vec<u8>, Vec<u8>),
    /// A stored key, and a batch of proofs.
    Groth16(Vec<u8>, Vec<Claim>),
    /// A statement, and the witness that its elements are members.
    Membership(Statement, [u8; 48]),
    /// A statement, and the witness that none of its elements is a member.
    NonMembership(Statement, [u8; 96], [u8; 48]),
    /// Proofs for ark-groth16, with a key from [`baseline::store`]. In Wasm, only beside `Rfc163`.
    #[cfg(any(feature = "std", feature = "on-rfc163"))]
    ArkGroth16(curves::Place, Vec<u8>, Vec<Claim>),
    /// Work for the entry at this index of [`curves::SUBJECTS`]. In Wasm, only beside `Rfc163`.
    #[cfg(any(feature = "std", feature = "on-rfc163"))]
    Curve(u8, curves::Place, curves::Work, [Vec<u8>; 2]),
}

/// Some elements, and an accumulator in G1.
#[derive(Clone, Encode, Decode)]
pub struct Statement {
    /// The setup's first powers in G2, one more than there are elements.
    pub powers: Vec<[u8; 192]>,
    /// The stored accumulator.
    pub accumulator: [u8; 96],
    /// The elements.
    pub elements: Vec<[u8; 32]>,
}

impl Statement {
    fn open<B: Backend>(&self) -> Option<(Subset<G1>, G1)> {
        let powers: Vec<_> = self.powers.iter().copied().map(G2::from_trusted_bytes).collect();
        let elements = self.elements.iter().map(Fr::from_bytes).collect::<Result<Vec<_>, _>>();
        let subset = Subset::commit::<B>(&powers, &elements.ok()?).ok()?;
        Some((subset, G1::from_trusted_bytes(self.accumulator)))
    }
}

impl Job {
    /// Runs the job `repeats` times under the stopwatch. Gives its answer, or none if it is refused.
    pub fn run<B: Backend>(&self, repeats: u32) -> Option<Vec<u8>> {
        let mut answer = None;
        probe::switch(Part::Runtime as u32);
        for _ in 0..repeats {
            answer = black_box(self).once::<B>();
        }
        probe::switch(stopwatch::STOPPED);
        answer
    }

    fn once<B: Backend>(&self) -> Option<Vec<u8>> {
        let function = |index: &u8| Function::ALL.get(usize::from(*index)).copied();
        match self {
            Self::EmptyCall => {
                probe::nothing();
                Some(Vec::new())
            }
            Self::Call(index, first, second) => function(index)?.call::<B>(first, second).ok(),
            Self::Raw(index, first, second, buffer) => {
                let mut answer = [&[0], &buffer[..]].concat();
                if let Err(error) = B::run(function(index)?, first, second, &mut answer[1..]) {
                    answer[0] = error as u8;
                }
                Some(answer)
            }
            #[cfg(any(feature = "std", feature = "on-rfc163"))]
            Self::Curve(index, place, work, [first, second]) => {
                curves::SUBJECTS.get(usize::from(*index))?.run(*place, *work, first, second)
            }
            _ => self.verify::<Timed<B>>().map(|holds| vec![holds.into()]),
        }
    }

    fn verify<B: Backend>(&self) -> Option<bool> {
        match self {
            Self::Groth16(key, claims) => {
                PreparedKey::from_trusted_bytes(key).ok()?.verify_batch::<B>(claims).ok()
            }
            #[cfg(any(feature = "std", feature = "on-rfc163"))]
            Self::ArkGroth16(place, key, claims) => baseline::verify(*place, key, claims),
            Self::Membership(statement, witness) => {
                let (subset, accumulator) = statement.open::<B>()?;
                let witness = G1::decompress::<B>(&[*witness]).ok()?[0];
                subset.verify_membership::<B>(&accumulator, &witness).ok()
            }
            Self::NonMembership(statement, a, b) => {
                let (subset, accumulator) = statement.open::<B>()?;
                let (a, b) =
                    (G2::decompress::<B>(&[*a]).ok()?[0], G1::decompress::<B>(&[*b]).ok()?[0]);
                subset.verify_non_membership::<B>(&accumulator, &Bezout { a, b }).ok()
            }
            _ => None,
        }
    }
}

#[cfg(substrate_runtime)]
mod entry {
    #[cfg(not(any(feature = "on-rfc163", feature = "on-wasm")))]
    use pairlane_host::Host as Chosen;
    #[cfg(feature = "on-rfc163")]
    use pairlane_host::Rfc163 as Chosen;
    #[cfg(feature = "on-wasm")]
    use pairlane_host::Wasm as Chosen;

    use super::{Job, Vec};

    sp_core::wasm_export_functions! {
        fn run(job: Job, repeats: u32) -> Option<Vec<u8>> {
            job.run::<Chosen>(repeats)
        }
    }
}
