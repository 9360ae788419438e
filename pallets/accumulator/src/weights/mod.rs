//! The measured weights, and which one a call takes.

pub mod host_ifma;
pub mod host_portable;
#[cfg(feature = "rfc163")]
pub mod rfc163;
pub mod wasm;

use frame_support::{traits::Get, weights::Weight};
use pairlane_host::Group::{G1, G2};
use pairlane_weights::{at_most, get_read_weight};

use crate::{Commitment, Config, Pallet, Powers};

pairlane_weights::weight_info! {
    /// Creating an accumulator in G2, the slower group.
    fn create();
    /// Replacing a commitment in G2.
    fn replace();
    /// Handing an accumulator over.
    fn transfer();
    /// Destroying an accumulator.
    fn destroy();
    /// A call that finds its accumulator changed.
    fn stale();
    /// Verifying this many members of an accumulator in G1.
    fn membership_g1(elements);
    /// Verifying this many members of an accumulator in G2.
    fn membership_g2(elements);
    /// Verifying this many non-members of an accumulator in G1.
    fn non_membership_g1(elements);
    /// Verifying this many non-members of an accumulator in G2.
    fn non_membership_g2(elements);
    /// Adding this many elements to an accumulator in G1.
    fn add_g1(elements);
    /// Adding this many elements to an accumulator in G2.
    fn add_g2(elements);
    /// Verifying a KZG opening.
    fn verify_opening();
    /// Announcing a setup.
    fn begin_setup();
    /// Storing this many powers in G1.
    fn extend_setup_g1(powers);
    /// Storing this many powers in G2.
    fn extend_setup_g2(powers);
    /// Removing a setup of this many pages.
    fn remove_setup(pages);
}

/// The calls whose cost grows with their elements.
#[derive(Clone, Copy)]
pub(crate) enum Proof {
    Membership,
    NonMembership,
    Addition,
    Removal,
}

impl<T: Config> Pallet<T> {
    /// A call goes on only if `current` is the stored commitment, so its group is the real one.
    pub(crate) fn proof_weight(proof: Proof, current: &Commitment, elements: usize) -> Weight {
        let count = at_most(elements, T::MaxSubset::get());
        match (proof, current.group()) {
            (Proof::Membership, G1) => T::WeightInfo::membership_g1(count),
            (Proof::Membership, G2) => T::WeightInfo::membership_g2(count),
            (Proof::NonMembership, G1) => T::WeightInfo::non_membership_g1(count),
            (Proof::NonMembership, G2) => T::WeightInfo::non_membership_g2(count),
            (Proof::Addition, G1) => T::WeightInfo::add_g1(count),
            (Proof::Addition, G2) => T::WeightInfo::add_g2(count),
            // It verifies membership, then writes the record, as a transfer does.
            (Proof::Removal, _) => Self::proof_weight(Proof::Membership, current, elements)
                .saturating_add(T::WeightInfo::transfer()),
        }
    }

    /// The weight of reading `DisabledSetups`. `destroy` reads `Setups`, which has the same values.
    fn get_lookup_weight() -> Weight {
        get_read_weight::<T>(T::WeightInfo::destroy())
    }

    pub(crate) fn get_destroy_weight() -> Weight {
        T::WeightInfo::destroy().saturating_add(Self::get_lookup_weight())
    }

    pub(crate) fn get_remove_setup_weight(page_count: u32) -> Weight {
        T::WeightInfo::remove_setup(page_count).saturating_add(Self::get_lookup_weight())
    }

    /// It moves one record: a transfer's work, on a smaller value, with a second write.
    pub(crate) fn get_disable_setup_weight() -> Weight {
        T::WeightInfo::transfer().saturating_add(T::DbWeight::get().writes(1))
    }

    pub(crate) fn upload_weight(powers: &Powers) -> Weight {
        let most = T::MaxUpload::get();
        match powers {
            Powers::G1(list) => T::WeightInfo::extend_setup_g1(at_most(list.len(), most)),
            Powers::G2(list) => T::WeightInfo::extend_setup_g2(at_most(list.len(), most)),
        }
    }
}
