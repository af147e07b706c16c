//! Spreads battles over threads.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZero;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::monitor::Monitor;
use crate::stats::Merge;
use crate::{Battle, Policy, SideId};

/// Gives a battle a new policy for one side.
type Installer = Arc<dyn Fn(&mut Battle) + Send + Sync>;

/// The user's own policies, by the index of their sides.
#[derive(Clone, Default)]
pub(crate) struct OwnPolicies(BTreeMap<usize, Installer>);

impl OwnPolicies {
    pub(crate) fn set<P: Policy + 'static>(&mut self, side: SideId, make: impl Fn() -> P + Send + Sync + 'static) {
        self.0.insert(side.index(), Arc::new(move |battle: &mut Battle| battle.set_policy(side, make())));
    }

    /// The indices of the sides that have one.
    pub(super) fn sides(&self) -> impl Iterator<Item = usize> {
        self.0.keys().copied()
    }

    /// Gives a battle fresh policies. Call it before each fight, so that none remembers the last.
    #[inline]
    pub(crate) fn install(&self, battle: &mut Battle) {
        self.0.values().for_each(|install| install(battle));
    }
}

impl fmt::Debug for OwnPolicies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// The threads of one run of a study.
#[derive(Debug)]
pub(crate) struct Runner {
    /// None to work on the caller's own thread.
    pool: Option<ThreadPool>,
    pub monitor: Arc<Monitor>,
    pub own_policies: OwnPolicies,
}

impl Runner {
    /// With a thread for each core, unless told otherwise. If threads cannot be had, it does without.
    pub(super) fn new(threads: Option<NonZero<usize>>, monitor: Monitor, own_policies: OwnPolicies) -> Self {
        let threads = threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
        Self { pool, monitor: Arc::new(monitor), own_policies }
    }

    /// Runs `trial` for each index. A study whose battles start as their scenarios say uses `fight`, which calls this.
    /// Each thread has its own `worlds` and its own copy of `empty`.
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
                self.monitor.advance();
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
                let alone =
                    Self { pool: None, monitor: Arc::clone(&self.monitor), own_policies: self.own_policies.clone() };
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
        let cancel = crate::study::CancelToken::new();
        let runner = Runner::new(NonZero::new(3), Monitor::new(cancel.clone(), None), OwnPolicies::default());
        let seen = runner.tally(
            0..100_000,
            &Vec::<u64>::new(),
            || (),
            |(), seen, index| {
                seen.resize(index as usize + 1, 0);
                seen[index as usize] = 1;
                if index >= 50 {
                    cancel.cancel();
                }
            },
        );
        assert!((51..=53).contains(&seen.len()) && seen.iter().all(|&times| times == 1), "{seen:?}");
    }
}
