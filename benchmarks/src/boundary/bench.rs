//! Times a job in each of the places where it can run.

use std::{cell::RefCell, collections::HashMap, time::Duration};

use anyhow::{Context, Result};
use pairlane_benchmarks_guest::{
    Job,
    stopwatch::{self, Split},
};
use pairlane_host::{
    Host,
    settings::{self, Arithmetic, Settings},
};

use super::executor::Guest;
use crate::{
    race::{Contender, Times, race},
    selection::Selection,
};

pub const WASM: &str = "Wasm";
pub const RFC163: &str = "Rfc163";

pub fn on_host(arithmetic: Arithmetic) -> String {
    format!("Host {arithmetic}")
}

pub fn natively(arithmetic: Arithmetic) -> String {
    format!("native {arithmetic}")
}

/// The guest on each backend, and the arithmetics to try.
pub struct Bench<'a> {
    pub selection: &'a Selection,
    pub arithmetics: Vec<Arithmetic>,
    host: Guest,
    rfc163: Guest,
    wasm: Guest,
}

/// A job, and where it runs: in a guest, or else natively.
pub struct Way<'a> {
    name: String,
    guest: Option<&'a Guest>,
    arithmetic: Option<Arithmetic>,
    job: Job,
}

/// The best times of one job, the parts of those runs, and the answer that all gave.
pub struct Measured {
    pub times: Times,
    pub splits: HashMap<String, Split>,
    pub answer: Vec<u8>,
}

impl<'a> Way<'a> {
    pub fn new(name: impl ToString, guest: Option<&'a Guest>, job: &Job) -> Self {
        Self { name: name.to_string(), guest, arithmetic: None, job: job.clone() }
    }

    fn on(self, arithmetic: Arithmetic) -> Self {
        Self { arithmetic: Some(arithmetic), ..self }
    }

    fn run(&self, repeats: u32) -> Result<Option<Vec<u8>>> {
        if let Some(arithmetic) = self.arithmetic {
            settings::install(Settings { arithmetic, threads: 1 })?;
        }
        match self.guest {
            Some(guest) => guest.run(&self.job, repeats),
            None => Ok(self.job.run::<Host>(repeats)),
        }
    }
}

impl<'a> Bench<'a> {
    pub fn new(selection: &'a Selection) -> Result<Self> {
        let engines = selection.engines(1)?;
        let arithmetics = engines.iter().map(|(_, engine)| engine.settings().arithmetic).collect();
        let [host, rfc163, wasm] = Guest::on_each_backend()?;
        Ok(Self { selection, arithmetics, host, rfc163, wasm })
    }

    pub fn beside_rfc163(&self, name: &str, job: &Job) -> Way<'_> {
        Way::new(name, Some(&self.rfc163), job)
    }

    /// Through our host functions, on each arithmetic.
    pub fn on_each_arithmetic(&self, job: &Job) -> Vec<Way<'_>> {
        let way = |&arithmetic| Way::new(on_host(arithmetic), Some(&self.host), job).on(arithmetic);
        self.arithmetics.iter().map(way).collect()
    }

    /// On each backend, and natively.
    pub fn everywhere(&self, job: &Job) -> Vec<Way<'_>> {
        let mut ways = vec![Way::new(WASM, Some(&self.wasm), job), self.beside_rfc163(RFC163, job)];
        ways.extend(self.on_each_arithmetic(job));
        let native = |&arithmetic| Way::new(natively(arithmetic), None, job).on(arithmetic);
        ways.extend(self.arithmetics.iter().map(native));
        ways
    }
}

/// Fails unless all the ways give one answer.
pub fn measure(label: &str, ways: Vec<Way>, budget: Duration) -> Result<Measured> {
    let splits = RefCell::new(HashMap::<String, Split>::new());
    let total = |split: &Split| split.iter().sum::<Duration>();
    let contenders = ways.iter().map(|way| {
        let (splits, name) = (&splits, &way.name);
        Contender::self_timed(name.clone(), move |repeats| {
            let answer = way.run(repeats)?.with_context(|| format!("{label}: {name} refused"))?;
            let split = stopwatch::take().map(|time| time / repeats);
            let mut splits = splits.borrow_mut();
            let best = splits.entry(name.clone()).or_insert(split);
            *best = std::cmp::min_by_key(*best, split, total);
            Ok((total(&split), answer))
        })
    });
    let contenders = contenders.collect::<Result<Vec<_>>>()?;
    let answer = contenders[0].answer().to_vec();
    let times = race(label, contenders, budget)?;
    Ok(Measured { times, splits: splits.into_inner(), answer })
}
