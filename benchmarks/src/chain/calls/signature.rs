//! The calls of the signature pallet.

use anyhow::Result;
use pairlane_host::{G1, G2, Host, Point, SourceGroup, shape::MAX_DST};
use pairlane_runtime::Runtime;
use pairlane_signature::{Suite, testing};
use pallet_signature::{Points, Signed};
use sp_core::Get;

use super::{BAD_POINT, FALSE, Plan, bad_last, negated, repeated};

type Call = pallet_signature::Call<Runtime>;

const DST: [u8; MAX_DST] = [b'd'; MAX_DST];

pub fn add(plan: &mut Plan) -> Result<()> {
    with_keys_in::<G1, 48, 96>(plan, Signed::KeysInG1, Points::G1)?;
    with_keys_in::<G2, 96, 48>(plan, Signed::KeysInG2, Points::G2)
}

/// The longest messages, which differ only at their ends.
fn messages(count: u32) -> Vec<Vec<u8>> {
    let bytes: u32 = <Runtime as pallet_signature::Config>::MaxMessageBytes::get();
    let start = vec![0; bytes as usize - 4];
    (0..count).map(|number| [&start[..], &number.to_be_bytes()].concat()).collect()
}

fn with_keys_in<K, const KEY: usize, const SIGNATURE: usize>(
    plan: &mut Plan,
    signed: fn(Vec<[u8; KEY]>, [u8; SIGNATURE]) -> Signed,
    points: fn(Vec<[u8; KEY]>) -> Points,
) -> Result<()>
where
    K: SourceGroup<Compressed = [u8; KEY], Other: Point<Compressed = [u8; SIGNATURE]>>,
{
    let group = format!("{:?}", K::GROUP);
    let keys: Vec<_> =
        testing::keys::<Host, K>(plan.limits.keys)?.iter().map(K::compress).collect();
    let add = |plan: &mut Plan, dst: &[u8], messages: &[Vec<u8>], call: &dyn Fn(Signed) -> Call| {
        let keys = &keys[..messages.len()];
        let signature = testing::sign::<Host, K::Other>(dst, messages)?.compress();
        plan.row(&group, keys.len() as u32, call(signed(keys.to_vec(), signature)))
            .failing(FALSE, call(signed(keys.to_vec(), negated(signature))))
            .failing(BAD_POINT, call(signed(keys.to_vec(), bad_last(&[signature])[0])));
        for (input, keys) in repeated(keys) {
            plan.failing(input, call(signed(keys, signature)));
        }
        anyhow::Ok(())
    };
    let (dst, message) = (|| DST.to_vec(), || messages(1).remove(0));

    add(plan, &DST, &messages(1), &|signed| Call::verify {
        signed,
        dst: dst(),
        message: message(),
    })?;
    let own_key = [keys[0].to_vec()];
    add(plan, Suite::Proof.dst::<K>(), &own_key, &|signed| Call::verify_possession { signed })?;
    for size in plan.sizes(1, plan.limits.messages) {
        let call = |signed| Call::verify_aggregate { signed, dst: dst(), messages: messages(size) };
        add(plan, &DST, &messages(size), &call)?;
    }
    for size in plan.sizes(1, plan.limits.keys) {
        let call = |signed| Call::verify_fast_aggregate { signed, dst: dst(), message: message() };
        add(plan, &DST, &vec![message(); size as usize], &call)?;
    }
    for size in plan.sizes(1, plan.limits.keys) {
        let (list, call) =
            (&keys[..size as usize], |list| Call::aggregate { signatures: points(list) });
        plan.row(&group, size, call(list.to_vec())).failing(BAD_POINT, call(bad_last(list)));
        for (input, list) in repeated(list) {
            plan.case(input, true, call(list));
        }
    }
    Ok(())
}
