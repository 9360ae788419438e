//! Turns each benchmark with a component into one benchmark for each rung.

use alloc::{format, string::String, vec, vec::Vec};
use core::marker::PhantomData;

use frame_benchmarking::{
    BenchmarkError, BenchmarkMetadata, BenchmarkParameter, BenchmarkResult, Benchmarking,
};
use frame_support::traits::TrackedStorageKey;

use crate::{ladder::SEPARATOR, rungs};

/// The benchmarks of pallet `P` at fixed sizes, named as in `verify/64`. List it in the runtime's
/// `define_benchmarks!` in place of `P`.
pub struct Ladders<P>(PhantomData<P>);

/// A benchmark at one size.
struct Rung {
    label: Vec<u8>,
    benchmark: BenchmarkMetadata,
    size: Option<(BenchmarkParameter, u32)>,
}

fn ladder(benchmark: BenchmarkMetadata) -> Vec<Rung> {
    let Some(&(parameter, low, high)) = benchmark.components.first() else {
        return vec![Rung { label: benchmark.name.clone(), benchmark, size: None }];
    };
    let name = String::from_utf8_lossy(&benchmark.name);
    let rung = |size| Rung {
        label: format!("{name}{}{size}", char::from(SEPARATOR)).into_bytes(),
        benchmark: benchmark.clone(),
        size: Some((parameter, size)),
    };
    rungs(low, high).map(rung).collect()
}

impl<P: Benchmarking> Benchmarking for Ladders<P> {
    fn benchmarks(extra: bool) -> Vec<BenchmarkMetadata> {
        let fixed = |Rung { label, benchmark, .. }| BenchmarkMetadata {
            name: label,
            components: Vec::new(),
            ..benchmark
        };
        P::benchmarks(extra).into_iter().flat_map(ladder).map(fixed).collect()
    }

    fn run_benchmark(
        label: &[u8],
        _: &[(BenchmarkParameter, u32)],
        whitelist: &[TrackedStorageKey],
        verify: bool,
        repeats: u32,
    ) -> Result<Vec<BenchmarkResult>, BenchmarkError> {
        let mut rungs = P::benchmarks(true).into_iter().flat_map(ladder);
        let Rung { benchmark, size, .. } =
            rungs.find(|rung| rung.label == label).ok_or("no benchmark has this name and size")?;
        if benchmark.components.len() > 1 {
            return Err("a ladder has one component: add up two benchmarks instead".into());
        }
        let mut results =
            P::run_benchmark(&benchmark.name, size.as_slice(), whitelist, verify, repeats)?;
        // With no component left, the analysis takes the median and fits no line.
        results.iter_mut().for_each(|result| result.components.clear());
        Ok(results)
    }
}
