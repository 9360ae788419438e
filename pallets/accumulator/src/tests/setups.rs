use pairlane_host::{G1, G2, Point};
use sp_runtime::DispatchError::BadOrigin;

use super::mock::*;
use crate::{Call, Commitment, Event, Powers};

const ROOT: Option<u64> = None;

fn begin(g1: G1, g2: G2, g1_powers: u32) -> Call<Test> {
    Call::begin_setup { tau_g1: g1.compress(), tau_g2: g2.compress(), g1_powers, g2_powers: 3 }
}

fn begin_good() -> Call<Test> {
    begin(SETUP.tau().point(), SETUP.tau().point(), 100)
}

fn extend(powers: &[G1]) -> Call<Test> {
    Call::extend_setup { setup: 1, powers: Powers::G1(powers.iter().map(G1::compress).collect()) }
}

#[test]
fn a_setup_is_usable_once_whole_and_stays_while_used() {
    run(|| {
        let g1 = SETUP.powers::<G1>();
        let create = || Call::create { setup: 1, commitment: Commitment::of(&G1::GENERATOR) };
        fails(OWNER, begin_good(), BadOrigin);
        succeeds(ROOT, begin_good());
        fails(OWNER, extend(&g1[..64]), BadOrigin);
        succeeds(ROOT, extend(&g1[..64]));
        succeeds(ROOT, extend(&g1[64..]));
        fails(OWNER, create(), Refusal::SetupIncomplete);

        let g2 = SETUP.powers::<G2>()[..3].iter().map(G2::compress).collect();
        succeeds(ROOT, Call::extend_setup { setup: 1, powers: Powers::G2(g2) });
        System::assert_last_event(Event::SetupReady { setup: 1 }.into());
        assert_eq!(Accumulator::powers::<G1>(1, 0..100).unwrap(), g1);
        fails(ROOT, extend(&g1[..64]), Refusal::WrongPowerCount);

        succeeds(OWNER, create());
        fails(ROOT, Call::remove_setup { setup: 1 }, Refusal::SetupInUse);
        succeeds(OWNER, Call::destroy { id: 0 });
        fails(OWNER, Call::remove_setup { setup: 1 }, BadOrigin);
        succeeds(ROOT, Call::remove_setup { setup: 1 });
        fails(OWNER, create(), Refusal::UnknownSetup);
    });
}

#[test]
fn a_known_or_mismatched_tau_is_refused() {
    run(|| {
        let (g1, g2) = (SETUP.powers::<G1>(), SETUP.powers::<G2>());
        fails(ROOT, begin(G1::GENERATOR, G2::GENERATOR, 100), Refusal::SetupTauKnown);
        fails(ROOT, begin(G1::INFINITY, G2::INFINITY, 100), Refusal::SetupTauKnown);
        fails(ROOT, begin(g1[1], g2[2], 100), Refusal::SetupWrongPower);
        fails(ROOT, begin(g1[1], g2[1], 1), Refusal::WrongPowerCount);
        fails(ROOT, begin(g1[1], g2[1], u32::MAX), Refusal::WrongPowerCount);
    });
}

#[test]
fn one_wrong_power_is_refused_wherever_it_is() {
    run(|| {
        let g1 = SETUP.powers::<G1>();
        let with = |index: usize, point| [&g1[..index], &[point], &g1[index + 1..]].concat();
        succeeds(ROOT, begin_good());
        fails(ROOT, extend(&g1[..10]), Refusal::WrongPowerCount);
        fails(ROOT, extend(&g1[1..65]), Refusal::SetupNotGenerator);
        fails(ROOT, extend(&with(5, G1::INFINITY)), Refusal::SetupTauKnown);
        for index in [1, 63, 64, 99] {
            fails(ROOT, extend(&with(index, -g1[index])), Refusal::SetupWrongPower);
        }
        succeeds(ROOT, extend(&g1[..64]));
        fails(ROOT, extend(&g1[63..99]), Refusal::SetupWrongPower);
        succeeds(ROOT, Call::remove_setup { setup: 1 });
    });
}
