//! The calls of the two examples, and those of the SDK's pallets that any account can make.

use anyhow::Result;
use pairlane_accumulator::testing::elements;
use pairlane_groth16::{Proof, testing::Trapdoor};
use pairlane_host::{Fr, G1, Host};
use pairlane_runtime::{AccountId, Runtime, UNIT, Voting};
use pallet_accumulator::SetupId;

use super::{FALSE, Plan, accumulator, as_root, groth16, negated, remark};
use crate::chain::SENDER;

pub fn add(plan: &mut Plan, setup: SetupId) -> Result<()> {
    voting(plan)?;
    allowlist(plan, setup)?;

    // The longer one fills a block.
    for bytes in [0, 3_900_000] {
        plan.row("", bytes, remark(bytes as usize));
    }
    for bytes in [1_000, 1_000_000] {
        plan.row(
            "",
            bytes,
            frame_system::Call::remark_with_event { remark: vec![1; bytes as usize] },
        );
    }
    // The account is new, which costs the most.
    let (dest, value) = (|| AccountId::from([7; 32]).into(), UNIT);
    plan.row("", 1, pallet_balances::Call::transfer_allow_death { dest: dest(), value })
        .row("", 1, pallet_balances::Call::transfer_keep_alive { dest: dest(), value })
        .row("", 1, pallet_balances::Call::transfer_all { dest: dest(), keep_alive: true })
        .row("", 1, pallet_balances::Call::burn { value, keep_alive: true });
    Ok(())
}

fn voting(plan: &mut Plan) -> Result<()> {
    type Call = pallet_voting::Call<Runtime>;
    let trapdoor = Trapdoor::new(pallet_voting::SHAPE, 2);
    let key_hash = groth16::store(plan, trapdoor.key::<Host>()?);
    let [census, nullifier] = [b"census", b"secret"].map(|word| Fr::hash(word).to_bytes());
    plan.prepare(as_root(Call::open { key_hash, census }));
    // The poll alone keeps the key, so closing it removes the key.
    plan.prepare(pallet_groth16::Call::unregister_key { key_hash });

    let genesis = plan.genesis;
    let get_scope = |poll| {
        sp_io::TestExternalities::default().execute_with(|| {
            frame_system::BlockHash::<Runtime>::insert(0, genesis);
            Voting::scope(poll)
        })
    };
    let prove = |poll, nullifier| {
        let ballot = Voting::ballot(&SENDER.to_account_id(), true);
        trapdoor.prove::<Host>(&[census, nullifier, get_scope(poll), ballot], 0)
    };
    let proof = prove(0, nullifier)?;
    let vote = |proof| Call::vote { poll: 0, aye: true, nullifier, proof };
    plan.row("", 1, as_root(Call::open { key_hash, census }))
        .row("", 1, vote(proof.clone()))
        .failing(FALSE, vote(Proof { c: negated(proof.c), ..proof }))
        .row("", 1, as_root(Call::close { poll: 0 }));

    plan.prepare(as_root(Call::open { key_hash, census }));
    plan.prepare(Call::vote { poll: 1, aye: true, nullifier, proof: prove(1, nullifier)? });
    plan.prepare(as_root(Call::close { poll: 1 }));
    plan.row("", 1, Call::clear { poll: 1, limit: 1 });
    Ok(())
}

fn allowlist(plan: &mut Plan, setup: SetupId) -> Result<()> {
    type Call = pallet_allowlist::Call<Runtime>;
    let set = [vec![Fr::hash(SENDER.to_account_id().as_ref())], elements(0..3)].concat();
    let list = accumulator::store(plan, setup, accumulator::commit::<G1>(&set)?);
    let witness = accumulator::commit::<G1>(&set[1..])?.bytes().try_into()?;
    plan.prepare(Call::open { list, blocks: 1_000 });
    plan.row("", 1, Call::open { list, blocks: 2_000 })
        .row("", 1, Call::claim { list, witness })
        .failing(FALSE, Call::claim { list, witness: negated(witness) });

    let list = accumulator::store(plan, setup, accumulator::commit::<G1>(&set)?);
    plan.prepare(Call::open { list, blocks: 1_000 });
    plan.prepare(Call::claim { list, witness });
    plan.prepare(as_root(pallet_accumulator::Call::force_destroy { id: list }));
    plan.row("", 1, Call::clear { list, limit: 1 });
    Ok(())
}
