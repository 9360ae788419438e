//! The calls of the accumulator pallet.

use anyhow::Result;
use codec::Encode;
use pairlane_accumulator::{
    MAX_POWERS,
    kzg::Opening,
    testing::{KnownTau, elements},
    wire::{Absence, Commitment, OpeningClaim, PAGE, Powers},
};
use pairlane_host::{Fr, G1, G2, Host, Point, SourceGroup};
use pairlane_runtime::Runtime;
use pallet_accumulator::{AccumulatorId, Progress, SetupId, SetupInfo, Setups};
use sp_keyring::Sr25519Keyring;

use super::{BAD_POINT, FALSE, Plan, as_root, bad_last, negated, spoil};

type Call = pallet_accumulator::Call<Runtime>;

const STALE: &str = "a stale commitment";

/// Gives a stored setup of the default [`KnownTau`].
pub fn add(plan: &mut Plan) -> Result<SetupId> {
    let count = plan.limits.subset + 1;
    let (g1, g2) = (powers::<G1>(count)?, powers::<G2>(count)?);
    let begin = |g1_powers, g2_powers| {
        as_root(Call::begin_setup { tau_g1: g1[1], tau_g2: g2[1], g1_powers, g2_powers })
    };
    let announce = |plan: &mut Plan, count| {
        plan.prepare(begin(count, count));
        plan.next_setup += 1;
        plan.next_setup - 1
    };
    let extend = |setup, powers| as_root(Call::extend_setup { setup, powers });

    let setup = announce(plan, count);
    let most = plan.limits.upload as usize;
    for (g1, g2) in g1.chunks(most).zip(g2.chunks(most)) {
        plan.prepare(extend(setup, Powers::G1(g1.to_vec())));
        plan.prepare(extend(setup, Powers::G2(g2.to_vec())));
    }
    let accumulators = (proofs::<G1>(plan, setup)?, proofs::<G2>(plan, setup)?);
    upkeep(plan, setup, accumulators.1)?;
    opening(plan, setup)?;

    plan.row("", 1, begin(PAGE, PAGE));
    // Only a setup's last upload can be of any size.
    let sizes = plan.sizes(2, plan.limits.upload);
    let uploads: Vec<_> = sizes.into_iter().map(|size| (size, announce(plan, size))).collect();
    for &(size, setup) in &uploads {
        let list = &g1[..size as usize];
        plan.row("G1", size, extend(setup, Powers::G1(list.to_vec())));
        plan.failing(BAD_POINT, extend(setup, Powers::G1(bad_last(list))));
    }
    for &(size, setup) in &uploads {
        let list = &g2[..size as usize];
        plan.row("G2", size, extend(setup, Powers::G2(list.to_vec())));
        plan.failing(BAD_POINT, extend(setup, Powers::G2(bad_last(list))));
    }

    // Removal reads no page, so a record that claims them all stands in for the largest setup.
    let (largest, total) = (announce(plan, 2), MAX_POWERS as u32);
    let record = SetupInfo {
        tau_g1: G1::GENERATOR.to_bytes(),
        tau_g2: G2::GENERATOR.to_bytes(),
        powers: [Progress { stored: total, total }; 2],
        users: 0,
    };
    let items = vec![(Setups::<Runtime>::hashed_key_for(largest), record.encode())];
    plan.prepare(as_root(frame_system::Call::set_storage { items }));
    plan.row("", total, as_root(Call::remove_setup { setup: largest }));
    Ok(setup)
}

fn powers<P: Point>(count: u32) -> Result<Vec<P::Compressed>> {
    Ok(KnownTau::default().powers::<Host, P>(count as usize)?.iter().map(P::compress).collect())
}

pub fn commit<P: Point>(set: &[Fr]) -> Result<Commitment> {
    Ok(Commitment::of(&KnownTau::default().commit::<Host, P>(set)?))
}

pub fn store(plan: &mut Plan, setup: SetupId, commitment: Commitment) -> AccumulatorId {
    plan.prepare(Call::create { setup, commitment });
    plan.next_accumulator += 1;
    plan.next_accumulator - 1
}

fn spoilt(mut commitment: Commitment) -> Commitment {
    match &mut commitment {
        Commitment::G1(point) => spoil(point),
        Commitment::G2(point) => spoil(point),
    }
    commitment
}

/// The calls that prove something of an accumulator in `A`, which it gives.
fn proofs<A: SourceGroup>(plan: &mut Plan, setup: SetupId) -> Result<(AccumulatorId, Commitment)> {
    let most = plan.limits.subset;
    let (set, strangers) = (elements(0..most + 1), elements(most + 1..2 * most + 1));
    let (at, other) = (commit::<A>(&set)?, commit::<A>(&[])?);
    let id = store(plan, setup, at);
    for kind in 0..4 {
        for size in plan.sizes(1, most) {
            let (members, rest) = set.split_at(size as usize);
            let subset = if kind < 2 { members } else { &strangers[..members.len()] };
            let point =
                if kind < 2 { commit::<A>(rest)? } else { commit::<A>(&[&set, subset].concat())? };
            let absence = Absence::of(&KnownTau::default().absence::<Host, A>(&set, subset)?);
            let call = |current, subset: &[Fr], point, absence| {
                let elements = subset.iter().map(Fr::to_bytes).collect();
                match kind {
                    0 => Call::verify_membership { id, current, elements, witness: point },
                    1 => Call::remove { id, current, elements, witness: point },
                    2 => Call::verify_non_membership { id, current, elements, witness: absence },
                    _ => Call::add { id, current, elements, new: point, absence },
                }
            };
            // An addition checks absence first, so its last equation is the one to fail.
            let untrue =
                if kind == 2 { Absence { g1: negated(absence.g1), ..absence } } else { absence };
            let malformed = Absence { g2: bad_last(&[absence.g2])[0], ..absence };
            let small: Vec<_> = (0..size).map(|number| Fr::from(u128::from(number))).collect();
            plan.row(format!("{:?}", A::GROUP), size, call(at, subset, point, absence))
                .failing(FALSE, call(at, subset, other, untrue))
                .failing(BAD_POINT, call(at, subset, spoilt(point), malformed))
                .failing("the smallest elements", call(at, &small, point, absence))
                .failing(STALE, call(other, subset, point, absence));
        }
    }
    Ok((id, at))
}

fn upkeep(
    plan: &mut Plan,
    setup: SetupId,
    (id, current): (AccumulatorId, Commitment),
) -> Result<()> {
    let (new, owner) = (commit::<G2>(&elements(0..1))?, Sr25519Keyring::Bob.to_account_id().into());
    plan.row("", 1, Call::create { setup, commitment: new })
        .failing(BAD_POINT, Call::create { setup, commitment: spoilt(new) })
        .row("", 1, Call::replace { id, current, new })
        .failing(BAD_POINT, Call::replace { id, current, new: spoilt(new) })
        .failing(STALE, Call::replace { id, current: new, new })
        .row("", 1, Call::transfer { id, owner })
        .row("", 1, Call::destroy { id })
        .row("", 1, as_root(Call::force_destroy { id }))
        .row("", 1, as_root(Call::disable_setup { setup }));
    Ok(())
}

/// With τ known, any value opens: the commitment is the value plus (τ − point) times the proof.
fn opening(plan: &mut Plan, setup: SetupId) -> Result<()> {
    let scalars = elements(0..3);
    let (point, value, quotient) = (scalars[0], scalars[1], scalars[2]);
    let logs = [value + (KnownTau::default().0 - point) * quotient, quotient];
    let points = G1::mul_each::<Host>(&[G1::GENERATOR; 2], &logs)?;
    let claim =
        OpeningClaim::of(&Opening { commitment: points[0], point, value, proof: points[1] });
    let with = |proof| Call::verify_opening { setup, claim: OpeningClaim { proof, ..claim } };
    plan.row("", 1, with(claim.proof))
        .failing(FALSE, with(negated(claim.proof)))
        .failing(BAD_POINT, with(bad_last(&[claim.proof])[0]));
    Ok(())
}
