//! Whole schemes, natively: signatures beside blst, and the accumulator's prover beside one MSM.

use anyhow::{Result, ensure};
use blst::{BLST_ERROR::BLST_SUCCESS, min_pk};
use pairlane_accumulator::{Setup, prover::Prover, testing::elements};
use pairlane_host::{G1, G2, Host, Point, settings};
use pairlane_signature::{PublicKey, Suite, testing, verify_fast_aggregate};

use crate::{
    race::{Contender, race, time},
    selection::Selection,
    table::{Report, Table},
};

const DST: &[u8] = Suite::Possession.dst::<G1>();
const MESSAGE: &[u8] = &[7; 32];

pub fn run(selection: &Selection) -> Result<Report> {
    let note = "One message, keys in G1, one thread. Both sides start from compressed bytes, and \
        validate every key and the signature.";
    let mut signatures = Table::new("BLS signatures", note);
    let note = "A set of 4,095 on Ethereum's ceremony, once that is loaded. One thread, except for \
        the last column.";
    let mut proving = Table::new("The accumulator's prover", note);
    for (_, engine) in selection.engines(1)? {
        settings::install(engine.settings())?;
        for signers in [1, 496] {
            signature(selection, signers, &mut signatures)?;
        }
        prover(selection, &mut proving)?;
    }
    Ok(Report { tables: vec![signatures, proving], ..Report::default() })
}

fn signature(selection: &Selection, signers: u32, table: &mut Table) -> Result<()> {
    let keys: Vec<_> = testing::keys::<Host, G1>(signers)?.iter().map(G1::compress).collect();
    let signature = testing::sign::<Host, G2>(DST, &vec![MESSAGE; keys.len()])?.compress();
    let ours = || {
        let keys = PublicKey::<G1>::decompress::<Host>(&keys).ok()?;
        let keys: Vec<_> = keys.into_iter().map(PublicKey::assume_proven).collect();
        let signature = G2::decompress::<Host>(&[signature]).ok()?[0];
        verify_fast_aggregate::<Host, G1>(&keys, DST, MESSAGE, &signature).ok()
    };
    let theirs = || {
        let keys = keys.iter().map(|key| min_pk::PublicKey::key_validate(key).ok());
        let keys = keys.collect::<Option<Vec<_>>>()?;
        let (keys, signature) =
            (Vec::from_iter(&keys), min_pk::Signature::uncompress(&signature).ok()?);
        Some(signature.fast_aggregate_verify(true, MESSAGE, DST, &keys) == BLST_SUCCESS)
    };
    ensure!(ours() == Some(true), "a valid signature came out false");
    let verdict = |holds: Option<bool>| Vec::from_iter(holds.map(u8::from));
    let contenders =
        vec![Contender::new("ours", ours, verdict), Contender::new("blst", theirs, verdict)];
    let times = race("signatures", contenders, selection.budget())?;
    table.row().cell("arithmetic", settings::current().arithmetic.name()).cell("keys", keys.len());
    table.cell("blst µs", times.micros("blst")).cell("Pairlane µs", times.micros("ours"));
    table.cell("× blst", times.speed_up("ours", "blst"));
    Ok(())
}

fn prover(selection: &Selection, table: &mut Table) -> Result<()> {
    let (setup, set) = (Setup::ethereum(), elements(0..4095));
    let prover = || Prover::<G1>::new(setup, &set);
    let msm = || G1::msm::<Host>(&setup.powers()[..set.len()], &set);
    ensure!(msm().is_ok() && prover()?.prove_membership(&set[..64]).is_ok(), "the prover fails");
    let contenders = vec![
        Contender::new("msm", msm, |_| Vec::new()),
        Contender::new("commitment", || prover()?.commit(), |_| Vec::new()),
        Contender::new("64 members", || prover()?.prove_membership(&set[..64]), |_| Vec::new()),
        Contender::new(
            "64 non-members",
            || prover()?.prove_non_membership(&elements(5000..5064)),
            |_| Vec::new(),
        ),
    ];
    let times = time("the prover", contenders, selection.budget())?;
    let arithmetic = settings::current().arithmetic;
    table.row().cell("arithmetic", arithmetic.name()).cell("G1 MSM µs", times.micros("msm"));
    for name in ["commitment", "64 members", "64 non-members"] {
        table.cell(format!("{name}, in MSMs"), times.speed_up("msm", name));
    }
    settings::install(settings::Settings { arithmetic, ..Default::default() })?;
    let start = std::time::Instant::now();
    prover()?.prove_each_member(&set, &|_| ())?;
    table.cell("every member, all cores, s", start.elapsed().as_secs_f64());
    Ok(())
}
