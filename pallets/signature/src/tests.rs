use frame_support::{assert_noop, assert_ok, derive_impl, traits::ConstU32};
use pairlane_host::{EveryBackend, G1, G2, Host, Point};
use pairlane_signature::{Suite, testing};
use sp_runtime::BuildStorage;

use crate::{
    Event, Points, Signed,
    benchmarking::{DST, in_g1, in_g2, keys, messages},
};

type Error = crate::Error<Test>;

frame_support::construct_runtime!(
    pub enum Test {
        System: frame_system,
        Signature: crate,
    }
);

#[derive_impl(frame_system::config_preludes::TestDefaultConfig)]
impl frame_system::Config for Test {
    type Block = frame_system::mocking::MockBlock<Test>;
}

frame_support::parameter_types! {
    pub static MaxMessageBytes: u32 = 32;
}

impl crate::Config for Test {
    type Backend = EveryBackend;
    type MaxKeys = ConstU32<4>;
    type MaxMessages = ConstU32<3>;
    type MaxMessageBytes = MaxMessageBytes;
    type WeightInfo = pairlane_weights::TestWeights<EveryBackend>;
}

pub fn externalities() -> sp_io::TestExternalities {
    let storage = RuntimeGenesisConfig::default().build_storage().unwrap();
    let mut externalities = sp_io::TestExternalities::new(storage);
    externalities.execute_with(|| System::set_block_number(1));
    externalities
}

fn caller() -> RuntimeOrigin {
    RuntimeOrigin::signed(1)
}

#[test]
fn signatures_verify_or_fail_by_name_in_both_orders() {
    externalities().execute_with(|| {
        for sign in [in_g1::<Test>, in_g2::<Test>] {
            let all = messages::<Test>(4);
            let verify = |dst: &[u8], message: &[u8]| {
                Signature::verify(caller(), sign(&all[..1]), dst.to_vec(), message.to_vec())
            };
            assert_ok!(verify(&DST, &all[0]));
            let statement = sign(&all[..1]).statement(&DST, &all[..1]);
            System::assert_last_event(Event::Verified { who: 1, statement }.into());
            assert_noop!(verify(&DST, &all[1]), Error::FalseSignature);
            assert_noop!(verify(b"another tag", &all[0]), Error::FalseSignature);
            assert_noop!(verify(b"", &all[0]), Error::BadDst);
            assert_noop!(verify(&DST, &[0; 33]), Error::TooLarge);

            let same = vec![all[0].clone(); 5];
            let each = |signed, messages: &[Vec<u8>]| {
                Signature::verify_aggregate(caller(), signed, DST.to_vec(), messages.to_vec())
            };
            assert_noop!(each(sign(&all), &all), Error::TooLarge);
            assert_noop!(each(sign(&all[..2]), &all[..1]), Error::WrongKeyCount);
            assert_noop!(each(sign(&same[..2]), &same[..2]), Error::RepeatedMessage);

            let shared = |signed| {
                Signature::verify_fast_aggregate(caller(), signed, DST.to_vec(), all[0].clone())
            };
            assert_noop!(shared(sign(&all[..2])), Error::FalseSignature);
            assert_noop!(shared(sign(&same)), Error::TooLarge);
        }
    });
}

#[test]
fn possession_needs_one_real_key_and_its_proof() {
    externalities().execute_with(|| {
        let keys = keys::<Test, G1>(2);
        let proof = testing::sign::<Host, G2>(Suite::Proof.dst::<G1>(), &keys[..1]).unwrap();
        let prove = |keys: &[[u8; 48]]| {
            Signature::verify_possession(
                caller(),
                Signed::KeysInG1(keys.to_vec(), proof.compress()),
            )
        };
        assert_ok!(prove(&keys[..1]));
        assert_noop!(prove(&keys[1..]), Error::FalseSignature);
        assert_noop!(prove(&[]), Error::WrongKeyCount);
        assert_noop!(prove(&[G1::INFINITY.compress()]), Error::KeyAtInfinity);
        assert_noop!(prove(&[[0; 48]]), Error::MalformedPoint);
    });
}

#[test]
fn aggregation_emits_the_sum() {
    externalities().execute_with(|| {
        let points = [G2::GENERATOR, -G2::GENERATOR].map(|point| point.compress());
        assert_ok!(Signature::aggregate(caller(), Points::G2(points.to_vec())));
        let signature = G2::INFINITY.compress().to_vec();
        System::assert_last_event(Event::Aggregated { who: 1, signature }.into());
        assert_noop!(Signature::aggregate(caller(), Points::G1(vec![])), Error::WrongKeyCount);
    });
}

#[test]
fn messages_longer_than_the_benchmarked_ones_are_charged_by_length() {
    use frame_support::dispatch::GetDispatchInfo;

    MaxMessageBytes::set(16_384);
    let get_weights = |length| {
        let (signed, dst) = (|| Signed::KeysInG1(Vec::new(), [0; 96]), || DST.to_vec());
        let message = || vec![0; length];
        let calls: [crate::Call<Test>; 3] = [
            crate::Call::verify { signed: signed(), dst: dst(), message: message() },
            crate::Call::verify_fast_aggregate { signed: signed(), dst: dst(), message: message() },
            crate::Call::verify_aggregate {
                signed: signed(),
                dst: dst(),
                messages: vec![message(); 3],
            },
        ];
        calls.map(|call| call.get_dispatch_info().call_weight.ref_time())
    };
    assert_eq!(get_weights(0), get_weights(1024));
    assert_eq!(get_weights(16_384), get_weights(20_000));
    for (shorter, longer) in [(1024, 1025), (1025, 16_384)] {
        assert!(get_weights(shorter).into_iter().zip(get_weights(longer)).all(|(a, b)| a < b));
    }
}
