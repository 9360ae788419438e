//! Benchmarks. Tags are the longest allowed, and messages as long as the base weight covers.
//! Distinct messages differ only at their ends, where comparing them takes longest.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use codec::{Decode, Encode};
use frame_benchmarking::v2::*;
use frame_support::traits::Get;
use frame_system::RawOrigin;
use pairlane_host::{G1, G2, Point, SourceGroup, shape::MAX_DST};
use pairlane_signature::testing;

use crate::*;

pub(crate) const DST: [u8; MAX_DST] = [b'd'; MAX_DST];
const VALID: &str = "the benchmark's own values are valid";

pub(crate) fn messages<T: Config>(count: u32) -> Vec<Vec<u8>> {
    make_messages(count, T::MaxMessageBytes::get().min(weights::BASE_MESSAGE_BYTES))
}

fn make_messages(count: u32, length: u32) -> Vec<Vec<u8>> {
    let start = vec![0; (length as usize).saturating_sub(4)];
    (0..count).map(|number| [&start[..], &number.to_be_bytes()].concat()).collect()
}

pub(crate) fn keys<T: Config, K: SourceGroup>(count: u32) -> Vec<K::Compressed> {
    testing::keys::<T::Backend, K>(count).expect(VALID).iter().map(K::compress).collect()
}

fn sign<T: Config, S: Point>(messages: &[Vec<u8>]) -> S::Compressed {
    testing::sign::<T::Backend, S>(&DST, messages).expect(VALID).compress()
}

/// One key for each message.
pub(crate) fn in_g1<T: Config>(messages: &[Vec<u8>]) -> Signed {
    Signed::KeysInG1(keys::<T, G1>(messages.len() as u32), sign::<T, G2>(messages))
}

pub(crate) fn in_g2<T: Config>(messages: &[Vec<u8>]) -> Signed {
    Signed::KeysInG2(keys::<T, G2>(messages.len() as u32), sign::<T, G1>(messages))
}

fn caller<T: Config>() -> RawOrigin<T::AccountId> {
    RawOrigin::Signed(whitelisted_caller())
}

fn assert_one_event<T: Config>() {
    assert_eq!(frame_system::Pallet::<T>::event_count(), 1);
}

#[benchmarks]
mod benchmarks {
    use super::*;

    #[benchmark]
    fn distinct_g1(n: Linear<1, { T::MaxMessages::get() }>) {
        let messages = messages::<T>(n);
        let signed = in_g1::<T>(&messages);

        #[extrinsic_call]
        verify_aggregate(caller::<T>(), signed, DST.to_vec(), messages);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn distinct_g2(n: Linear<1, { T::MaxMessages::get() }>) {
        let messages = messages::<T>(n);
        let signed = in_g2::<T>(&messages);

        #[extrinsic_call]
        verify_aggregate(caller::<T>(), signed, DST.to_vec(), messages);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn shared_g1(n: Linear<1, { T::MaxKeys::get() }>) {
        let message = messages::<T>(1).remove(0);
        let signed = in_g1::<T>(&vec![message.clone(); n as usize]);

        #[extrinsic_call]
        verify_fast_aggregate(caller::<T>(), signed, DST.to_vec(), message);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn shared_g2(n: Linear<1, { T::MaxKeys::get() }>) {
        let message = messages::<T>(1).remove(0);
        let signed = in_g2::<T>(&vec![message.clone(); n as usize]);

        #[extrinsic_call]
        verify_fast_aggregate(caller::<T>(), signed, DST.to_vec(), message);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn aggregate_g1(n: Linear<1, { T::MaxKeys::get() }>) {
        let signatures = Points::G1(keys::<T, G1>(n));

        #[extrinsic_call]
        aggregate(caller::<T>(), signatures);

        assert_one_event::<T>();
    }

    #[benchmark]
    fn aggregate_g2(n: Linear<1, { T::MaxKeys::get() }>) {
        let signatures = Points::G2(keys::<T, G2>(n));

        #[extrinsic_call]
        aggregate(caller::<T>(), signatures);

        assert_one_event::<T>();
    }

    // The steps of a verification that grow with its messages, with one map to the curve.
    #[benchmark]
    fn message_kibibytes(n: Linear<1, 256>) {
        let count = n.min(64);
        let mut messages = make_messages(count, (n * 1024).div_ceil(count));
        // Sorted input would take the fewest comparisons.
        messages.sort_by_cached_key(|message| pairlane_host::Fr::hash(message).to_bytes());
        let (encoded, signed) = (messages.encode(), Signed::KeysInG2(Vec::new(), [0; 48]));
        let distinct_count;

        #[block]
        {
            let messages = Vec::<Vec<u8>>::decode(&mut &encoded[..]).expect(VALID);
            distinct_count = messages.iter().collect::<BTreeSet<_>>().len();
            G1::hash_to_curve::<T::Backend>(&encoded, &DST).expect(VALID);
            core::hint::black_box(signed.statement(&DST, &messages));
        }

        assert_eq!(distinct_count, count as usize);
    }

    impl_benchmark_test_suite!(Pallet, crate::tests::externalities(), crate::tests::Test);
}
