//! Spreads battles over threads, and lets someone watch and stop them.

use std::num::NonZero;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::stats::Merge;

/// How far the work has come, and whether it should go on.
#[derive(Debug, Default)]
pub(crate) struct Monitor {
    done: AtomicU64,
    expected: AtomicU64,
    is_stopped: AtomicBool,
}

impl Monitor {
    /// The trials that are done, and those that have been announced.
    pub(crate) fn progress(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.expected.load(Relaxed))
    }

    /// Announces more trials.
    pub(crate) fn expect(&self, trials: u64) {
        self.expected.fetch_add(trials, Relaxed);
    }

    pub(crate) fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Runner {
    /// None to work on the caller's own thread.
    pool: Option<ThreadPool>,
    pub monitor: Arc<Monitor>,
}

impl Runner {
    /// With a thread for each core, unless told otherwise. If threads cannot be had, it does without.
    pub(crate) fn new(threads: Option<NonZero<usize>>, monitor: Arc<Monitor>) -> Self {
        let threads = threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
        Self { pool, monitor }
    }

    /// Runs `trial` for each index. Each thread has its own `worlds` and its own copy of `empty`.
    ///
    /// Indices are handed out in order and each one is finished, so a run that is stopped has tallied
    /// the first so many, and does not favour short battles.
    pub(crate) fn tally<W, T: Merge + Clone + Send + Sync>(
        &self,
        indices: Range<u64>,
        empty: &T,
        worlds: impl Fn() -> W + Sync,
        trial: impl Fn(&mut W, &mut T, u64) + Sync,
    ) -> T {
        let next = AtomicU64::new(indices.start);
        let take =
            || (!self.monitor.is_stopped()).then(|| next.fetch_add(1, Relaxed)).filter(|index| *index < indices.end);
        let work = || {
            let (mut own, mut tally) = (None, empty.clone());
            while let Some(index) = take() {
                trial(own.get_or_insert_with(&worlds), &mut tally, index);
                self.monitor.done.fetch_add(1, Relaxed);
            }
            tally
        };
        let Some(pool) = &self.pool else { return work() };
        let mut whole = empty.clone();
        pool.broadcast(|_| work()).iter().for_each(|part| whole.merge(part));
        whole
    }

    /// Maps jobs, in order. Many jobs get a thread each; a few take turns with all the threads.
    pub(crate) fn each<J: Sync, T: Send>(&self, jobs: &[J], work: impl Fn(&Self, &J) -> T + Sync) -> Vec<T> {
        const JOBS_A_THREAD: usize = 16;
        match self.pool.as_ref().filter(|pool| jobs.len() >= JOBS_A_THREAD * pool.current_num_threads()) {
            Some(pool) => {
                let alone = Self { pool: None, monitor: Arc::clone(&self.monitor) };
                pool.install(|| jobs.par_iter().with_max_len(1).map(|job| work(&alone, job)).collect())
            }
            None => jobs.iter().map(|job| work(self, job)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_run_has_done_the_first_trials_and_no_others() {
        let runner = Runner::new(NonZero::new(3), Arc::default());
        let seen = runner.tally(
            0..100_000,
            &Vec::<u64>::new(),
            || (),
            |(), seen, index| {
                seen.resize(index as usize + 1, 0);
                seen[index as usize] = 1;
                if index >= 50 {
                    runner.monitor.stop();
                }
            },
        );
        assert!((51..=53).contains(&seen.len()) && seen.iter().all(|&times| times == 1), "{seen:?}");
    }
}
