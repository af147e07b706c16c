//! Following a study while it runs, and stopping it.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::error::Error;
use crate::battle::StopFlag;

/// How far a study has come, in trials. A trial is one battle, or the few that are fought on the same dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The trials that are done.
    pub done: u64,
    /// The trials that are planned so far. A search may plan more as it goes, or end with fewer.
    pub expected: u64,
}

/// Cancels the studies that were given it, from any thread. Clones share one state, which cannot be reset.
///
/// A cancelled study gives the battles that it has begun half a second to end, cuts off any that have not, and returns
/// what it has as a [partial](super::Report::partial) result. That is the first so many battles, up to the first that
/// was cut off, so short ones are not favoured.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(pub(super) StopFlag);

impl CancelToken {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the studies to stop.
    pub fn cancel(&self) {
        self.0.raise();
    }

    /// Whether [`Self::cancel`] has been called on this token or a clone.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.is_raised()
    }

    /// The flag that cuts battles off.
    #[cfg(feature = "serve")]
    pub(crate) fn stop(&self) -> &StopFlag {
        &self.0
    }
}

#[derive(Clone)]
pub(super) struct ProgressCallback(pub Arc<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for ProgressCallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ProgressCallback")
    }
}

/// The progress of one run of a study, and whether the run should go on.
#[derive(Debug)]
pub(crate) struct Monitor {
    done: AtomicU64,
    expected: AtomicU64,
    cancel: CancelToken,
    /// The first thing that went wrong with the executor.
    failure: OnceLock<Error>,
    callback: Option<ProgressCallback>,
    /// Locked during a call, so that calls never overlap and `done` never goes back.
    last_call: Mutex<Option<Instant>>,
}

impl Monitor {
    const CALL_PERIOD: Duration = Duration::from_millis(100);

    pub(super) fn new(cancel: CancelToken, callback: Option<ProgressCallback>) -> Self {
        let (done, expected, failure, last_call) = Default::default();
        Self { done, expected, cancel, failure, callback, last_call }
    }

    /// Announces more trials.
    pub(crate) fn expect(&self, trials: u64) {
        self.expected.fetch_add(trials, Relaxed);
    }

    /// Counts a finished trial.
    #[inline]
    pub(crate) fn advance(&self) {
        self.advance_by(1);
    }

    #[inline]
    pub(super) fn advance_by(&self, trials: u64) {
        let Some(ProgressCallback(callback)) = &self.callback else { return };
        let is_last = self.done.fetch_add(trials, Relaxed) + trials == self.expected.load(Relaxed);
        let last_call = if is_last { self.last_call.lock().ok() } else { self.last_call.try_lock().ok() };
        let Some(mut last_call) = last_call else { return };
        if is_last || last_call.is_none_or(|time| time.elapsed() >= Self::CALL_PERIOD) {
            callback(Progress { done: self.done.load(Relaxed), expected: self.expected.load(Relaxed) });
            *last_call = Some(Instant::now());
        }
    }

    /// Stops the run, which then gives this error in place of its result.
    pub(super) fn fail(&self, error: Error) {
        self.failure.get_or_init(|| error);
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.cancel.is_cancelled() || self.failure.get().is_some()
    }

    /// The flag that cuts the run's battles off.
    #[inline]
    pub(crate) fn stop(&self) -> &StopFlag {
        &self.cancel.0
    }
}
