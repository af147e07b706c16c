//! Has battles fought elsewhere: cuts a range of trials into requests, and merges the answers in order.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::de::DeserializeOwned;

use super::error::Error;
use super::message::{Answer, Body, Request, damaged};
use super::monitor::Monitor;
use crate::stats::Merge;

/// Carries a study's battles to other processes or machines, where a [`Worker`](super::Worker) fights them.
///
/// A job is bytes that hold its scenarios whole, so a worker needs no files. Scheduling and retries are the executor's.
/// The result is the same, to the byte, as without an executor.
///
/// ```
/// use std::sync::Arc;
/// use hexfray::Blueprint;
/// use hexfray::study::{Executor, Reply, Sim, Worker};
///
/// struct Threads(Arc<Worker>);
///
/// impl Executor for Threads {
///     fn capacity(&self) -> usize {
///         2
///     }
///
///     fn submit(&self, job: Vec<u8>, reply: Reply) {
///         let worker = Arc::clone(&self.0);
///         std::thread::spawn(move || reply.send(worker.run(&job)));
///     }
/// }
///
/// let sim = Sim::new(&Blueprint::load("scenarios/duel.ron")?).battles(20);
/// assert_eq!(sim.run()?.sides, sim.executor(Threads(Arc::default())).run()?.sides);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
pub trait Executor: Send + Sync {
    /// How many jobs it can work on at once. About twice as many are kept submitted.
    fn capacity(&self) -> usize;

    /// Starts a job, and need not wait for it. `reply` must get what [`Worker::run`](super::Worker::run) gives for it.
    fn submit(&self, job: Vec<u8>, reply: Reply);
}

/// Where the answer to one job goes. To drop it unsent fails the study.
#[derive(Debug)]
pub struct Reply {
    trials: Range<u64>,
    sender: Option<Sender<Delivery>>,
}

/// The trials that were asked for, and the answer or why there is none.
type Delivery = (Range<u64>, Result<Vec<u8>, String>);

impl Reply {
    /// Hands over a worker's answer, or why there will be none, which fails the study.
    pub fn send<E: fmt::Display>(mut self, answer: Result<Vec<u8>, E>) {
        self.deliver(answer.map_err(|error| error.to_string()));
    }

    fn deliver(&mut self, answer: Result<Vec<u8>, String>) {
        // A study that has stopped no longer listens.
        _ = self.sender.take().map(|sender| sender.send((self.trials.clone(), answer)));
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        self.deliver(Err("the executor dropped a job".to_owned()));
    }
}

#[derive(Clone)]
pub(super) struct SharedExecutor(pub Arc<dyn Executor>);

impl fmt::Debug for SharedExecutor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Executor")
    }
}

/// A job, ready to be sent.
pub(super) struct Parcel {
    pub name: &'static str,
    pub seed: u64,
    pub body: Body<Vec<u8>>,
}

/// The executor of one run of a study, and what the run has learned of it.
#[derive(Debug)]
pub(super) struct Dispatcher {
    executor: SharedExecutor,
    /// The jobs that are being sent at once, and so share the workers.
    active: AtomicUsize,
    /// By kind of job.
    paces: Mutex<BTreeMap<&'static str, Pace>>,
    senders: OnceLock<Option<ThreadPool>>,
}

impl Dispatcher {
    /// How often a study that waits for answers looks whether it was cancelled.
    const POLL: Duration = Duration::from_millis(50);
    /// Each holds its job's scenarios in memory.
    const MAX_SENDERS: usize = 128;

    pub(super) fn new(executor: SharedExecutor) -> Self {
        Self { executor, active: AtomicUsize::new(0), paces: Mutex::default(), senders: OnceLock::new() }
    }

    /// Threads that mostly wait for answers, so that many small jobs can be out at once.
    pub(super) fn senders(&self) -> Option<&ThreadPool> {
        let threads = || self.executor.0.capacity().saturating_mul(2).clamp(2, Self::MAX_SENDERS);
        self.senders.get_or_init(|| ThreadPoolBuilder::new().num_threads(threads()).build().ok()).as_ref()
    }

    /// The counts of these trials. If the run is stopped or fails, they are those of the first so many.
    pub(super) fn tally<T: Merge + DeserializeOwned>(
        &self,
        parcel: &Parcel,
        trials: Range<u64>,
        mut counts: T,
        monitor: &Monitor,
    ) -> T {
        self.active.fetch_add(1, Relaxed);
        if let Err(error) = self.exchange(parcel, trials, &mut counts, monitor) {
            monitor.fail(error);
        }
        self.active.fetch_sub(1, Relaxed);
        counts
    }

    fn exchange<T: Merge + DeserializeOwned>(
        &self,
        parcel: &Parcel,
        mut unsent: Range<u64>,
        counts: &mut T,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let (sender, answers) = channel();
        let (mut pending, mut merged_to, mut early) = (0, unsent.start, BTreeMap::new());
        while merged_to < unsent.end && !monitor.is_stopped() {
            // Two for each worker, so that none waits while an answer travels.
            let slots = self.executor.0.capacity().div_ceil(self.active.load(Relaxed)).max(1).saturating_mul(2);
            while pending < slots && !unsent.is_empty() && !monitor.is_stopped() {
                let pace = self.paces().get(parcel.name).copied();
                let trials = unsent.start..unsent.start + request_size(pace, unsent.end - unsent.start, slots);
                (unsent.start, pending) = (trials.end, pending + 1);
                let request = Request { job: parcel.name.to_owned(), seed: parcel.seed, trials: trials.clone() };
                self.executor.0.submit(parcel.body.with_head(request), Reply { trials, sender: Some(sender.clone()) });
            }
            let Ok((asked, answer)) = answers.recv_timeout(Self::POLL) else { continue };
            let answer = answer.map_err(Error::Executor)?;
            let (Answer { trials, seconds }, body) = Body::split(&answer)?;
            if trials != asked {
                return Err(damaged("it is the answer to another job"));
            }
            pending -= 1;
            early.insert(trials.start, (trials.end, body.read::<T>()?));
            while let Some((end, part)) = early.remove(&merged_to) {
                counts.merge(&part);
                merged_to = end;
            }
            self.paces().entry(parcel.name).or_default().add(trials.end - trials.start, seconds);
            monitor.advance_by(trials.end - trials.start);
        }
        Ok(())
    }

    fn paces(&self) -> MutexGuard<'_, BTreeMap<&'static str, Pace>> {
        self.paces.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How long trials have taken of late.
#[derive(Clone, Copy, Debug, Default)]
struct Pace {
    trials: f64,
    seconds: f64,
}

impl Pace {
    fn add(&mut self, trials: u64, seconds: f64) {
        *self = Self { trials: self.trials / 2.0 + trials as f64, seconds: self.seconds / 2.0 + seconds };
    }
}

/// How many of the `left` trials go into the next request. Requests are long enough to pay for their journey, short
/// enough that a lost one costs little, and shrink toward the end, so that all workers finish together.
fn request_size(pace: Option<Pace>, left: u64, slots: usize) -> u64 {
    const FIRST: u64 = 16;
    const SHORTEST_SECONDS: f64 = 0.05;
    const LONGEST_SECONDS: f64 = 2.0;
    /// A few trials say little of the pace, so a request is at most so many times as large as what has been timed.
    const MAX_GROWTH: f64 = 32.0;
    let share = left.div_ceil(slots as u64);
    let size = pace.map_or(share.min(FIRST), |Pace { trials, seconds }| {
        let lasting = |time: f64| (trials * (time / seconds).min(MAX_GROWTH)) as u64;
        share.max(lasting(SHORTEST_SECONDS)).min(lasting(LONGEST_SECONDS))
    });
    size.clamp(1, left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_lasts_from_a_twentieth_of_a_second_to_two_seconds() {
        let a_thousand_a_second = Some(Pace { trials: 1000.0, seconds: 1.0 });
        let sizes = [1_000_000, 4_000, 100, 7].map(|left| request_size(a_thousand_a_second, left, 8));
        assert_eq!(sizes, [2_000, 500, 50, 7]);
    }

    #[test]
    fn requests_are_small_until_enough_trials_have_been_timed() {
        assert_eq!([1_000_000, 3].map(|left| request_size(None, left, 8)), [16, 1]);
        assert_eq!(request_size(Some(Pace { trials: 16.0, seconds: 0.0 }), 1_000_000, 8), 16 * 32);
    }
}
