//! Spreads battles over threads.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::executor::Dispatcher;
use super::monitor::{CancelToken, Monitor};
use super::practised::PracticeLog;
use crate::stats::Merge;
use crate::{Battle, Policy, Scenario, SideId};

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

    pub(super) fn plays(&self, side: usize) -> bool {
        self.0.contains_key(&side)
    }

    /// All but that of one side.
    pub(super) fn without(&self, side: usize) -> Self {
        let mut others = self.clone();
        others.0.remove(&side);
        others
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
    /// Where jobs go, if they are not fought here.
    pub(super) dispatcher: Option<Arc<Dispatcher>>,
    pub monitor: Arc<Monitor>,
    pub own_policies: OwnPolicies,
    pub practice: Arc<PracticeLog>,
}

impl Runner {
    /// With a thread for each core, unless told otherwise. If threads cannot be had, it does without.
    pub(super) fn new(threads: Option<NonZero<usize>>, monitor: Monitor, own_policies: OwnPolicies) -> Self {
        let threads = threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
        Self { pool, dispatcher: None, monitor: Arc::new(monitor), own_policies, practice: Arc::default() }
    }

    /// On the caller's own thread, with nobody to follow or stop it.
    pub(super) fn alone() -> Self {
        Self::new(Some(NonZero::<usize>::MIN), Monitor::new(CancelToken::new(), None), OwnPolicies::default())
    }

    /// A world that keeps no events, and whose battles are cut off if the run is stopped.
    pub(crate) fn battle(&self, scenario: &Scenario) -> Battle {
        Battle::quiet_until(scenario, self.monitor.stop())
    }

    /// Runs `trial` for each index. A study uses `fight`, which calls this unless it has an executor.
    /// Each thread has its own `worlds`. A trial that was cut off counts nothing, and gives `None`.
    ///
    /// A run that is stopped has tallied the first so many trials and no others, and so does not favour short battles.
    pub(crate) fn tally<W, T: Merge + Clone + Send + Sync>(
        &self,
        indices: Range<u64>,
        empty: &T,
        worlds: impl Fn() -> W + Sync,
        trial: impl Fn(&mut W, &mut T, u64) -> Option<()> + Sync,
    ) -> T {
        let run = |own: &mut Option<W>, block: Range<u64>, goes_on: &dyn Fn() -> bool| {
            let mut part = Part { end: block.start, tally: empty.clone() };
            while part.end < block.end
                && goes_on()
                && trial(own.get_or_insert_with(&worlds), &mut part.tally, part.end).is_some()
            {
                part.end += 1;
                self.monitor.advance();
            }
            part
        };
        let Some(pool) = &self.pool else { return run(&mut None, indices, &|| !self.monitor.is_stopped()).tally };
        let (next, parts) = (AtomicU64::new(indices.start), Mutex::new(Parts(BTreeMap::new())));
        pool.broadcast(|thread| {
            let (mut own, mut size) = (None, 1);
            while !self.monitor.is_stopped()
                && let start = next.fetch_add(size, Relaxed)
                && start < indices.end
            {
                let (began, block) = (Instant::now(), start..indices.end.min(start.saturating_add(size)));
                let part = run(&mut own, block, &|| !self.monitor.stop().is_due());
                let share = indices.end.saturating_sub(next.load(Relaxed)) / thread.num_threads() as u64;
                size = next_block_size(size, began.elapsed(), share);
                parts.lock().unwrap_or_else(PoisonError::into_inner).add(start, part);
            }
        });
        let first = parts.into_inner().unwrap_or_else(PoisonError::into_inner).0.remove(&indices.start);
        first.map_or_else(|| empty.clone(), |part| part.tally)
    }

    /// Maps jobs, in order. Many jobs get a thread each; a few take turns with all the threads. With an
    /// executor, all are under way together, as far as it has room.
    pub(crate) fn each<J: Sync, T: Send>(&self, jobs: &[J], work: impl Fn(&Self, &J) -> T + Sync) -> Vec<T> {
        const JOBS_A_THREAD: usize = 16;
        let senders = self.dispatcher.as_deref().filter(|_| jobs.len() > 1).and_then(Dispatcher::senders);
        match senders.or(self.pool.as_ref().filter(|pool| jobs.len() >= JOBS_A_THREAD * pool.current_num_threads())) {
            Some(pool) => {
                let alone = Self {
                    pool: None,
                    dispatcher: self.dispatcher.clone(),
                    monitor: Arc::clone(&self.monitor),
                    own_policies: self.own_policies.clone(),
                    practice: Arc::clone(&self.practice),
                };
                pool.install(|| jobs.par_iter().with_max_len(1).map(|job| work(&alone, job)).collect())
            }
            None => jobs.iter().map(|job| work(self, job)).collect(),
        }
    }
}

/// The tally of the trials from some index up to `end`.
struct Part<T> {
    end: u64,
    tally: T,
}

/// By their first indices. Parts that meet are joined, so a gap is a trial that is not done.
struct Parts<T>(BTreeMap<u64, Part<T>>);

impl<T: Merge> Parts<T> {
    fn add(&mut self, start: u64, mut part: Part<T>) {
        let join = |earlier: &mut Part<T>, later: Part<T>| {
            earlier.tally.merge(&later.tally);
            earlier.end = later.end;
        };
        if let Some(later) = self.0.remove(&part.end) {
            join(&mut part, later);
        }
        match self.0.range_mut(..start).next_back() {
            Some((_, earlier)) if earlier.end == start => join(earlier, part),
            _ => drop(self.0.insert(start, part)),
        }
    }
}

/// How many trials a thread takes next, after `size` of them `took` so long, with `share` left for each thread. Blocks
/// are long enough to pay for a tally of their own, and shrink toward the end, so that all threads finish together.
fn next_block_size(size: u64, took: Duration, share: u64) -> u64 {
    const SHORTEST: Duration = Duration::from_micros(200);
    const LONGEST: Duration = Duration::from_millis(10);
    const MAX_GROWTH: u64 = 8;
    let lasting = |time: Duration| (size as f64 * time.div_duration_f64(took)) as u64;
    (share / 2).max(lasting(SHORTEST)).min(lasting(LONGEST)).clamp(1, size * MAX_GROWTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often each trial is in the tally, if trial 50 cancels the run and `is_cut` says which do not end.
    fn counted(threads: usize, is_cut: fn(u64) -> bool) -> Vec<u64> {
        let cancel = CancelToken::new();
        let runner = Runner::new(NonZero::new(threads), Monitor::new(cancel.clone(), None), OwnPolicies::default());
        let trial = |(): &mut (), seen: &mut Vec<u64>, index| {
            if index == 50 {
                cancel.cancel();
            }
            std::thread::sleep(Duration::from_micros(100));
            (!is_cut(index)).then(|| {
                seen.resize(index as usize + 1, 0);
                seen[index as usize] += 1;
            })
        };
        runner.tally(0..100_000, &Vec::new(), || (), trial)
    }

    #[test]
    fn a_stopped_run_has_done_the_first_trials_and_no_others() {
        assert_eq!(counted(1, |_| false), [1; 51]);
        let seen = counted(3, |_| false);
        assert!((51..100_000).contains(&seen.len()) && seen.iter().all(|&times| times == 1), "{seen:?}");
    }

    #[test]
    fn no_trial_after_one_that_was_cut_off_is_counted() {
        for threads in [1, 3] {
            assert_eq!(counted(threads, |index| index == 50), [1; 50]);
        }
    }
}
