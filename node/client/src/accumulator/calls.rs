//! The calls and storage of the accumulator pallet.

use anyhow::{Context, Result};
use codec::Decode;
use pairlane_accumulator::{
    Setup,
    wire::{Absence, Commitment, Element, Powers},
};
use pairlane_host::{Fr, G1, G2, Point};

use crate::{AccountId32, Call, Connection};

/// The pallet's name in the runtime.
pub const PALLET: &str = "Accumulator";
/// The failure of a well-formed witness that is false.
pub const FALSE_PROOF: &str = "Accumulator::FalseProof";
/// The failure of a call that names an earlier commitment.
pub const STALE: &str = "Accumulator::Stale";

/// What shows that elements are in a set, or outside it.
#[derive(Clone, Copy, Debug)]
pub enum Witness {
    /// All are members.
    Membership(Commitment),
    /// None is.
    NonMembership(Absence),
}

/// An accumulator, at the commitment that a call is made against.
#[derive(Clone, Copy, Debug)]
pub struct At(pub u64, pub Commitment);

/// An accumulator as the chain stores it.
#[derive(Debug, Decode)]
pub struct Record {
    /// Who can change it.
    pub owner: AccountId32,
    /// Its setup's number.
    pub setup: u32,
    /// Its value.
    pub commitment: Commitment,
    _uncompressed: Vec<u8>,
}

/// Reads an accumulator.
pub async fn record(chain: &Connection, id: u64) -> Result<Record> {
    let record = chain.storage(PALLET, "Accumulators", (id,)).await?;
    record.with_context(|| format!("the chain has no accumulator {id}"))
}

/// `create`.
pub fn create(setup: u32, commitment: Commitment) -> Call {
    Call::new(PALLET, "create", (setup, commitment))
}

/// The number of the accumulator that a successful `create` made.
pub fn created(receipt: &crate::Receipt) -> Result<u64> {
    Ok(receipt.event::<(u64, AccountId32, u32, Commitment)>(PALLET, "Created")?.0)
}

/// `begin_setup`, for root.
pub fn begin_setup(setup: &Setup) -> Call {
    let (g1, g2) = (setup.powers::<G1>(), setup.powers::<G2>());
    let arguments = (g1[1].compress(), g2[1].compress(), g1.len() as u32, g2.len() as u32);
    Call::new(PALLET, "begin_setup", arguments)
}

/// Each `extend_setup` that setup `id` needs beyond its `stored` powers in G1 and G2, for root.
pub fn extend_setup(id: u32, setup: &Setup, stored: [u32; 2], max_upload: u32) -> Vec<Call> {
    let g1 = setup.powers::<G1>()[stored[0] as usize..].chunks(max_upload as usize);
    let g1 = g1.map(|powers| Powers::G1(powers.iter().map(G1::compress).collect()));
    let g2 = setup.powers::<G2>()[stored[1] as usize..].chunks(max_upload as usize);
    let g2 = g2.map(|powers| Powers::G2(powers.iter().map(G2::compress).collect()));
    g1.chain(g2).map(|powers| Call::new(PALLET, "extend_setup", (id, powers))).collect()
}

impl At {
    /// `verify_membership` or `verify_non_membership`.
    pub fn verify(self, elements: &[Fr], witness: Witness) -> Call {
        let start = self.with(elements);
        match witness {
            Witness::Membership(witness) => {
                Call::new(PALLET, "verify_membership", (start, witness))
            }
            Witness::NonMembership(witness) => {
                Call::new(PALLET, "verify_non_membership", (start, witness))
            }
        }
    }

    /// `add`.
    pub fn add(self, elements: &[Fr], new: Commitment, absence: Absence) -> Call {
        Call::new(PALLET, "add", (self.with(elements), new, absence))
    }

    /// `remove`.
    pub fn remove(self, elements: &[Fr], witness: Commitment) -> Call {
        Call::new(PALLET, "remove", (self.with(elements), witness))
    }

    /// `replace`.
    pub fn replace(self, new: Commitment) -> Call {
        Call::new(PALLET, "replace", (self.0, self.1, new))
    }

    fn with(self, elements: &[Fr]) -> (u64, Commitment, Vec<Element>) {
        (self.0, self.1, elements.iter().map(Fr::to_bytes).collect())
    }
}
