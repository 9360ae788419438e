//! Benchmarks. Elements are full-width, and each setup has full pages wherever a call reads it.
//! A false witness takes no more steps than a valid one.

use alloc::vec::Vec;

use frame_benchmarking::v2::*;
use frame_support::traits::Get;
use frame_system::RawOrigin;
use pairlane_accumulator::{SourceGroup, testing::elements, wire::PAGE};
use pairlane_host::{Fr, G1, G2, Group, Point};
use sp_runtime::traits::StaticLookup;

use crate::{fixtures::*, setups::MAX_PAGES, *};

fn bytes(elements: &[Fr]) -> Vec<Element> {
    elements.iter().map(Fr::to_bytes).collect()
}

/// An account that is not whitelisted, so that its balance is weighed too.
fn owner<T: Config>() -> T::AccountId {
    account("owner", 0, 0)
}

fn signed<T: Config>() -> RawOrigin<T::AccountId> {
    RawOrigin::Signed(owner::<T>())
}

fn any_accumulator<T: Config>() -> (AccumulatorId, Commitment) {
    accumulator::<T, G2>(owner::<T>(), &elements(0..1), 1)
}

fn members<T: Config, A: Point>(n: u32) -> (AccumulatorId, Commitment, Vec<Element>, Commitment) {
    let set = elements(0..n + 1);
    let (id, current) = accumulator::<T, A>(owner::<T>(), &set, n);
    (id, current, bytes(&set[1..]), commit::<T, A>(&set[..1]))
}

fn strangers<T: Config, A: SourceGroup>(
    n: u32,
) -> (AccumulatorId, Commitment, Vec<Element>, Absence) {
    let (set, strangers) = (elements(0..1), elements(1..n + 1));
    let (id, current) = accumulator::<T, A>(owner::<T>(), &set, n);
    let absence = tau().absence::<T::Backend, A>(&set, &strangers).expect(VALID);
    (id, current, bytes(&strangers), Absence::of(&absence))
}

fn tau_in<T: Config, P: Point>() -> P::Compressed {
    tau().powers::<T::Backend, P>(2).expect(VALID)[1].compress()
}

/// A setup that lacks only its last `n` powers in `P`, and those powers.
fn unfinished<T: Config, P: Point>(n: u32) -> (SetupId, Vec<P::Compressed>) {
    let setup = tau().setup::<T::Backend>(PAGE as usize, PAGE as usize).expect(VALID);
    let id = Pallet::<T>::store_setup(&setup).expect(VALID);
    Setups::<T>::mutate_extant(id, |info| info.progress(P::GROUP).total += n);
    let powers = tau().powers::<T::Backend, P>((PAGE + n) as usize).expect(VALID);
    (id, powers[PAGE as usize..].iter().map(P::compress).collect())
}

fn privileged<T: Config>() -> T::RuntimeOrigin {
    pairlane_weights::privileged::<T, T::SetupOrigin>().expect("someone can register setups")
}

fn assert_one_event<T: Config>() {
    assert_eq!(frame_system::Pallet::<T>::event_count(), 1);
}

#[benchmarks]
mod benchmarks {
    use super::*;

    #[benchmark]
    fn create() {
        fund::<T>(&owner::<T>());
        let (setup, commitment) = (setup::<T, G2>(1), commit::<T, G2>(&elements(0..1)));
        let (id, origin) = (NextAccumulator::<T>::get(), signed::<T>());

        #[extrinsic_call]
        _(origin, setup, commitment);

        assert!(Accumulators::<T>::contains_key(id));
    }

    #[benchmark]
    fn replace() {
        let ((id, current), new) = (any_accumulator::<T>(), commit::<T, G2>(&elements(0..2)));

        #[extrinsic_call]
        _(signed::<T>(), id, current, new);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn transfer() {
        let ((id, _), heir) = (any_accumulator::<T>(), T::Lookup::unlookup(account("heir", 0, 0)));

        #[extrinsic_call]
        _(signed::<T>(), id, heir);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn destroy() {
        let (id, _) = any_accumulator::<T>();

        #[extrinsic_call]
        _(signed::<T>(), id);

        assert!(!Accumulators::<T>::contains_key(id));
    }

    // The call's elements are decoded before it can fail.
    #[benchmark]
    fn stale() {
        let ((id, _), old) = (any_accumulator::<T>(), commit::<T, G2>(&[]));
        let encoded = codec::Encode::encode(&bytes(&elements(0..T::MaxSubset::get())));
        let (origin, result) = (signed::<T>().into(), &mut Ok(().into()));

        #[block]
        {
            let elements = codec::Decode::decode(&mut &encoded[..]).expect(VALID);
            *result = Pallet::<T>::remove(origin, id, old, elements, old);
        }

        assert_eq!(result.map_err(|failure| failure.error), Err(Error::<T>::Stale.into()));
    }

    #[benchmark]
    fn membership_g1(n: Linear<1, { T::MaxSubset::get() }>) {
        let (id, current, elements, witness) = members::<T, G1>(n);

        #[extrinsic_call]
        verify_membership(signed::<T>(), id, current, elements, witness);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn membership_g2(n: Linear<1, { T::MaxSubset::get() }>) {
        let (id, current, elements, witness) = members::<T, G2>(n);

        #[extrinsic_call]
        verify_membership(signed::<T>(), id, current, elements, witness);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn non_membership_g1(n: Linear<1, { T::MaxSubset::get() }>) {
        let (id, current, elements, witness) = strangers::<T, G1>(n);

        #[extrinsic_call]
        verify_non_membership(signed::<T>(), id, current, elements, witness);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn non_membership_g2(n: Linear<1, { T::MaxSubset::get() }>) {
        let (id, current, elements, witness) = strangers::<T, G2>(n);

        #[extrinsic_call]
        verify_non_membership(signed::<T>(), id, current, elements, witness);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn add_g1(n: Linear<1, { T::MaxSubset::get() }>) {
        let new = commit::<T, G1>(&elements(0..n + 1));
        let (id, current, elements, absence) = strangers::<T, G1>(n);

        #[extrinsic_call]
        add(signed::<T>(), id, current, elements, new, absence);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn add_g2(n: Linear<1, { T::MaxSubset::get() }>) {
        let new = commit::<T, G2>(&elements(0..n + 1));
        let (id, current, elements, absence) = strangers::<T, G2>(n);

        #[extrinsic_call]
        add(signed::<T>(), id, current, elements, new, absence);

        assert_one_event::<T>();
    }

    // The polynomial is (x + e₀)(x + e₁), which at e₂ has the quotient x + e₀ + e₁ + e₂.
    #[benchmark]
    fn verify_opening() {
        let (setup, e) = (setup::<T, G1>(1), elements(0..3));
        let point = |set: &[Fr]| tau().commit::<T::Backend, G1>(set).expect(VALID).compress();
        let claim = OpeningClaim {
            commitment: point(&e[..2]),
            point: e[2].to_bytes(),
            value: ((e[2] + e[0]) * (e[2] + e[1])).to_bytes(),
            proof: point(&[e[0] + e[1] + e[2]]),
        };

        #[extrinsic_call]
        _(signed::<T>(), setup, claim);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn begin_setup() {
        let (origin, g1, g2) = (privileged::<T>(), tau_in::<T, G1>(), tau_in::<T, G2>());

        #[extrinsic_call]
        _(origin as T::RuntimeOrigin, g1, g2, PAGE, PAGE);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn extend_setup_g1(n: Linear<1, { T::MaxUpload::get() }>) {
        let (origin, (id, powers)) = (privileged::<T>(), unfinished::<T, G1>(n));

        #[extrinsic_call]
        extend_setup(origin as T::RuntimeOrigin, id, Powers::G1(powers));

        assert_one_event::<T>();
    }

    #[benchmark]
    fn extend_setup_g2(n: Linear<1, { T::MaxUpload::get() }>) {
        let (origin, (id, powers)) = (privileged::<T>(), unfinished::<T, G2>(n));

        #[extrinsic_call]
        extend_setup(origin as T::RuntimeOrigin, id, Powers::G2(powers));

        assert_one_event::<T>();
    }

    // Removing a page does not read it, so what it holds makes no difference.
    #[benchmark]
    fn remove_setup(n: Linear<16, MAX_PAGES>) {
        let (origin, id) = (privileged::<T>(), setup::<T, G1>(1));
        Setups::<T>::mutate_extant(id, |info| {
            info.progress(Group::G1).stored = (n - 1) * PAGE;
            let page = setups::Page::truncate_from(alloc::vec![1; 96]);
            info.pages(id).for_each(|key| Pages::<T>::insert(key, &page));
        });

        #[extrinsic_call]
        _(origin as T::RuntimeOrigin, id);

        assert!(!Setups::<T>::contains_key(id));
    }

    impl_benchmark_test_suite!(
        Pallet,
        crate::tests::mock::externalities(),
        crate::tests::mock::Test
    );
}
