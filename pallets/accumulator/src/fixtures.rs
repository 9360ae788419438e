//! Setups and accumulators with a known τ, for this pallet's benchmarks and for other pallets'.

use pairlane_accumulator::{testing::KnownTau, wire::PAGE};
use pairlane_host::{Fr, Group, Point};

use crate::{AccumulatorId, Commitment, Config, Pallet, SetupId};

pub const VALID: &str = "the benchmark's own values are valid";

pub fn tau() -> KnownTau {
    KnownTau::default()
}

pub fn commit<T: Config, P: Point>(set: &[Fr]) -> Commitment {
    Commitment::of(&tau().commit::<T::Backend, P>(set).expect(VALID))
}

/// A setup that takes `subset` elements for an accumulator in `A`.
pub fn setup<T: Config, A: Point>(subset: u32) -> SetupId {
    let powers = (subset + 1).next_multiple_of(PAGE) as usize;
    let (g1, g2) = if A::GROUP == Group::G1 { (2, powers) } else { (powers, 2) };
    Pallet::<T>::store_setup(&tau().setup::<T::Backend>(g1, g2).expect(VALID)).expect(VALID)
}

pub fn fund<T: Config>(who: &T::AccountId) {
    #[cfg(feature = "runtime-benchmarks")]
    <T::Consideration as frame_support::traits::Consideration<_, _>>::ensure_successful(
        who,
        Pallet::<T>::footprint(),
    );
    #[cfg(test)]
    crate::tests::mock::fund(who);
    let _ = who;
}

pub fn accumulator<T: Config, A: Point>(
    owner: T::AccountId,
    set: &[Fr],
    subset: u32,
) -> (AccumulatorId, Commitment) {
    fund::<T>(&owner);
    let commitment = commit::<T, A>(set);
    let id = Pallet::<T>::create_for(owner, setup::<T, A>(subset), commitment).expect(VALID);
    frame_system::Pallet::<T>::reset_events();
    (id, commitment)
}
