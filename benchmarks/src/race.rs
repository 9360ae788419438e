//! Timing several programs in turns, so that a drift in the machine's speed touches all alike.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use pairlane_engine::{Engine, Error, Operation};

use crate::inputs::Input;

/// Short work is repeated for this long in each turn, to drown the clock's own cost.
const SHORTEST_TURN: Duration = Duration::from_millis(1);

/// One way to do a piece of work. Of those that share a name, the fastest counts.
pub struct Contender<'a> {
    name: String,
    answer: Vec<u8>,
    /// Repeats the work so many times, and gives the time of one.
    work: Box<dyn FnMut(u32) -> Result<Duration> + 'a>,
    best: Duration,
}

impl<'a> Contender<'a> {
    /// Does the work once. `encode` turns its result into comparable bytes, and is not timed.
    pub fn new<T>(
        name: impl ToString,
        mut work: impl FnMut() -> T + 'a,
        encode: impl FnOnce(T) -> Vec<u8>,
    ) -> Self {
        let start = Instant::now();
        let result = work();
        let best = start.elapsed();
        let work = Box::new(move |repeats| {
            let start = Instant::now();
            (0..repeats).for_each(|_| drop(black_box(work())));
            Ok(start.elapsed() / repeats)
        });
        Self { name: name.to_string(), answer: encode(result), work, best }
    }

    /// Work that repeats and times itself, and gives the time of one run and its answer.
    #[cfg(feature = "boundary")]
    pub fn self_timed(
        name: String,
        mut work: impl FnMut(u32) -> Result<(Duration, Vec<u8>)> + 'a,
    ) -> Result<Self> {
        let (best, answer) = work(1)?;
        Ok(Self { name, answer, work: Box::new(move |repeats| Ok(work(repeats)?.0)), best })
    }

    #[cfg(feature = "boundary")]
    pub fn answer(&self) -> &[u8] {
        &self.answer
    }

    /// Pairlane, from bytes to bytes.
    pub fn engine(
        name: impl ToString,
        engine: &'a Engine,
        operation: Operation,
        input: &'a Input,
    ) -> Result<Self> {
        let mut refusal = None;
        let contender = Self::new(
            name,
            move || call(engine, operation, input),
            |result| result.inspect_err(|&error| refusal = Some(error)).unwrap_or_default(),
        );
        match refusal {
            Some(error) => bail!("{operation:?} refused the benchmark's input: {error}"),
            None => Ok(contender),
        }
    }

    fn take_turn(&mut self) -> Result<()> {
        let repeats = (SHORTEST_TURN.as_nanos() / self.best.as_nanos().max(1)) as u32 + 1;
        self.best = self.best.min((self.work)(repeats)?);
        Ok(())
    }
}

/// What a function of the byte API does, on a chosen engine: check, allocate, run.
pub fn call(engine: &Engine, operation: Operation, input: &Input) -> Result<Vec<u8>, Error> {
    let (first, second) = black_box((&input.first, &input.second));
    let mut out = vec![0; operation.output_bytes(operation.count(first, second, None)?)];
    engine.run(operation, first, second, &mut out)?;
    Ok(out)
}

/// The best time of each contender.
pub struct Times(Vec<(String, Duration)>);

impl Times {
    /// The best time under this name in microseconds, if anything ran under it.
    pub fn micros(&self, name: &str) -> Option<f64> {
        let times = self.0.iter().filter(|(other, _)| other == name).map(|&(_, time)| time);
        times.min().map(|time| time.as_secs_f64() * 1e6)
    }

    /// How many times faster `name` ran than `baseline`.
    pub fn speed_up(&self, name: &str, baseline: &str) -> Option<f64> {
        Some(self.micros(baseline)? / self.micros(name)?)
    }
}

/// Checks that the contenders agree, then times them.
pub fn race(label: &str, contenders: Vec<Contender>, budget: Duration) -> Result<Times> {
    if let Some([a, b]) = contenders.windows(2).find(|pair| pair[0].answer != pair[1].answer) {
        bail!("{label}: {} and {} give different results", a.name, b.name);
    }
    time(label, contenders, budget)
}

/// Gives the contenders turns until the budget is spent, and one turn at least.
pub fn time(label: &str, mut contenders: Vec<Contender>, budget: Duration) -> Result<Times> {
    let progress = indicatif::ProgressBar::new_spinner().with_message(label.to_owned());
    let start = Instant::now();
    loop {
        progress.tick();
        contenders.iter_mut().try_for_each(Contender::take_turn)?;
        if start.elapsed() >= budget {
            break;
        }
    }
    progress.finish_and_clear();
    Ok(Times(contenders.into_iter().map(|contender| (contender.name, contender.best)).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answering(name: &str, answer: u8) -> Contender<'static> {
        Contender::new(name, move || answer, |answer| vec![answer])
    }

    #[test]
    fn different_results_fail_the_race() {
        let contenders = vec![answering("a", 1), answering("b", 1), answering("c", 2)];
        let error = race("row", contenders, Duration::ZERO).err().unwrap();
        assert_eq!(error.to_string(), "row: b and c give different results");
    }

    #[test]
    fn the_fastest_routine_of_a_name_counts() {
        let entry = |name: &str, seconds| (name.to_owned(), Duration::from_secs(seconds));
        let times = Times(vec![entry("peer", 9), entry("ours", 2), entry("peer", 6)]);
        assert_eq!(times.speed_up("ours", "peer"), Some(3.0));
        assert_eq!(times.speed_up("ours", "absent"), None);
    }
}
