//! Splits work across the engine's own pool, and never touches rayon's global one.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder, prelude::*};

/// A pool, or none when everything runs on the caller's thread.
pub struct Threads(Option<ThreadPool>);

impl Threads {
    pub const ONE: Self = Self(None);

    pub fn new(count: usize) -> Result<Self, ThreadPoolBuildError> {
        if count == 1 {
            return Ok(Self::ONE);
        }
        let builder = ThreadPoolBuilder::new().thread_name(|index| format!("pairlane-{index}"));
        builder.num_threads(count).build().map(|pool| Self(Some(pool)))
    }

    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// How many of `items` each thread takes, if it needs `least` to repay its waking.
    /// A share is a multiple of eight, so that only the last has idle lanes.
    pub fn share(&self, items: usize, least: usize) -> usize {
        let tasks = (items / least).clamp(1, self.count());
        items.div_ceil(tasks).next_multiple_of(8)
    }

    /// The results of `work` on each task, in order.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: impl Iterator<Item = T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        let tasks: Vec<T> = tasks.collect();
        match &self.0 {
            Some(pool) if tasks.len() > 1 => {
                pool.install(|| tasks.into_par_iter().map(work).collect())
            }
            _ => tasks.into_iter().map(work).collect(),
        }
    }

    /// Fills `bytes` with zeros. One core would take over a millisecond for the longest result.
    pub fn zero(&self, bytes: &mut [u8]) {
        let share = self.share(bytes.len(), 2 << 20).max(1);
        self.map(bytes.chunks_mut(share), |part| part.fill(0));
    }

    /// Runs `work` on each task, and fails if any fails.
    pub fn try_each<T: Send, E: Send>(
        &self,
        tasks: impl Iterator<Item = T>,
        work: impl Fn(T) -> Result<(), E> + Send + Sync,
    ) -> Result<(), E> {
        self.map(tasks, work).into_iter().collect()
    }
}
