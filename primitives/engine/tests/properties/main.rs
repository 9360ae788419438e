//! Every operation against arkworks, on every arithmetic that the CPU has, at one to three threads.
//! Inputs are seeded, and sizes lie on both sides of each threshold.

mod curves;
mod pairings;
mod scalars;

use std::sync::LazyLock;

use ark_serialize::CanonicalSerialize;
use ark_std::rand::{SeedableRng, rngs::StdRng};
use pairlane_engine::{
    Engine, Error, Operation,
    settings::{Arithmetic, Settings},
};

static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    let with = |arithmetic| (1..=3).map(move |threads| Settings { arithmetic, threads });
    Arithmetic::supported().flat_map(with).map(|settings| Engine::new(settings).unwrap()).collect()
});

fn rng(seed: usize) -> StdRng {
    StdRng::seed_from_u64(seed as u64)
}

fn encode<T: CanonicalSerialize>(items: &[T]) -> Vec<u8> {
    let mut bytes = Vec::new();
    items.iter().for_each(|item| item.serialize_uncompressed(&mut bytes).unwrap());
    bytes
}

/// Every engine gives `expected`, and leaves zeros on error.
#[track_caller]
fn check(operation: Operation, first: &[u8], second: &[u8], expected: Result<Vec<u8>, Error>) {
    let count = operation.count(first, second, None).unwrap();
    for engine in ENGINES.iter() {
        let mut out = vec![0xaa; operation.output_bytes(count)];
        let status = engine.run(operation, first, second, &mut out);
        assert!(status.is_ok() || out.iter().all(|&byte| byte == 0));
        let agrees = status.map(|()| out) == expected;
        assert!(agrees, "{operation:?} of {count} on {:?}: {status:?}", engine.settings());
    }
}
