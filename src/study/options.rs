//! What every study is told: its dice, battles and threads, who follows it, and who plays.
//!
//! A builder has a field `options: Options`, gets its setters from [`shared_setters`], and runs with `Options::run`.

use std::num::NonZero;
use std::sync::Arc;

use super::executor::{Dispatcher, Executor, SharedExecutor};
use super::monitor::{CancelToken, Monitor, Progress, ProgressCallback};
use super::practised::{PracticeLog, PracticeSettings};
use super::runner::{OwnPolicies, Runner};

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub seed: u64,
    /// For each result.
    pub battles: u64,
    /// If there is one, it decides the battles of each result.
    pub precision: Option<f64>,
    /// None for one for each core.
    pub threads: Option<NonZero<usize>>,
    pub cancel: CancelToken,
    pub own_policies: OwnPolicies,
    pub practice: PracticeSettings,
    /// What comes before a parameter's name where a fault gives it as its place: nothing, or the program's dashes.
    pub parameter_prefix: &'static str,
    progress: Option<ProgressCallback>,
    executor: Option<SharedExecutor>,
}

/// A builder, as the program sees it when it applies the flags that all studies share.
#[cfg(feature = "cli")]
pub(crate) trait HasOptions {
    fn options_mut(&mut self) -> &mut Options;
}

impl Options {
    pub(crate) const MAX_BATTLES: u64 = 1_000_000_000_000;

    /// The defaults, with a study's own number of battles.
    pub(crate) fn new(battles: u64) -> Self {
        let (threads, cancel, own_policies, practice, parameter_prefix, progress, executor) = Default::default();
        Self {
            seed: 1,
            battles,
            precision: None,
            threads,
            cancel,
            own_policies,
            practice,
            parameter_prefix,
            progress,
            executor,
        }
    }

    pub(crate) fn set_progress(&mut self, callback: impl Fn(Progress) + Send + Sync + 'static) {
        self.progress = Some(ProgressCallback(Arc::new(callback)));
    }

    pub(crate) fn set_executor(&mut self, executor: impl Executor + 'static) {
        self.executor = Some(SharedExecutor(Arc::new(executor)));
    }

    /// The place that a fault in a parameter names.
    pub(crate) fn origin(&self, parameter: &str) -> String {
        format!("{}{parameter}", self.parameter_prefix)
    }

    /// The threads for one run.
    pub(crate) fn runner(&self) -> Runner {
        let monitor = Monitor::new(self.cancel.clone(), self.progress.clone());
        let mut runner = Runner::new(self.threads, monitor, self.own_policies.clone());
        runner.practice = Arc::new(PracticeLog::new(self.practice));
        runner.dispatcher = self.executor.clone().map(|executor| Arc::new(Dispatcher::new(executor)));
        runner
    }
}

/// Gives a builder with a field `options` the setters that all studies share.
///
/// They are inherent methods, so that a user needs no trait in scope. With `without battles`, the builder has a
/// setter of its own for the number of battles.
macro_rules! shared_setters {
    ($builder:ty) => {
        $crate::study::shared_setters!($builder, without battles);

        impl $builder {
            /// Fights so many battles for each result, up to a million million.
            pub fn battles(mut self, battles: u64) -> Self {
                self.options.battles = battles.min($crate::study::Options::MAX_BATTLES);
                self
            }
        }
    };
    ($builder:ty, without battles) => {
#[cfg(feature = "cli")]
        impl $crate::study::HasOptions for $builder {
            fn options_mut(&mut self) -> &mut $crate::study::Options {
                &mut self.options
            }
        }

        impl $builder {
            /// Chooses the dice; 1 by default. Runs with different seeds share no battles.
            pub fn seed(mut self, seed: u64) -> Self {
                self.options.seed = seed;
                self
            }

            /// Uses so many threads; with 0, the default, one for each core. The result is the same.
            pub fn threads(mut self, threads: usize) -> Self {
                self.options.threads = std::num::NonZero::new(threads);
                self
            }

            /// Calls `callback` after the first trial, then about ten times a second, and whenever all the planned
            /// trials are done. Calls come from the threads that fight, one at a time.
            pub fn on_progress(mut self, callback: impl Fn($crate::study::Progress) + Send + Sync + 'static) -> Self {
                self.options.set_progress(callback);
                self
            }

            /// Stops early, with the result so far, once `token` is cancelled.
            pub fn cancel_with(mut self, token: &$crate::study::CancelToken) -> Self {
                self.options.cancel = token.clone();
                self
            }

            /// Has the battles fought elsewhere, those of practice too. The result is the same.
            ///
            /// If a job fails, or a side has a [policy of one's own](Self::policy), the study gives an error. A
            /// [`Batch`](crate::study::Batch), which cannot fail, then gives a partial report.
            pub fn executor(mut self, executor: impl $crate::study::Executor + 'static) -> Self {
                self.options.set_executor(executor);
                self
            }

            /// Has each side's Tacticians learn the scenario before they are measured on it. Each variant
            /// practises for itself, and the report's [`practice`](crate::study::Report::practice) has the gains.
            pub fn practice(mut self) -> Self {
                self.options.practice.is_on = true;
                self
            }

            /// Sets the battles that one run of practice spends, up to a thousand million. The default is 24,000, and
            /// fewer where battles are large.
            pub fn practice_battles(mut self, battles: u64) -> Self {
                self.options.practice.battles = Some(battles.clamp(1, $crate::study::PracticeSettings::MAX_BATTLES));
                self
            }

            /// Chooses the dice of practice; 1 by default. They are never dice that a study measures on.
            pub fn practice_seed(mut self, seed: u64) -> Self {
                self.options.practice.seed = seed;
                self
            }

            /// Sets how many seeds of practice are tried, to show how far the result moves with them: from 1 to 100,
            /// and 3 by default. What the first seed teaches is used.
            pub fn practice_runs(mut self, runs: u32) -> Self {
                self.options.practice.runs = runs.clamp(1, $crate::study::PracticeSettings::MAX_RUNS);
                self
            }

            /// Has a policy of one's own play a side, in place of the scenario's.
            ///
            /// `make` is called for each battle, so whatever a policy remembers cannot make the result depend on
            /// the threads. Share anything large through an `Arc`.
            pub fn policy<P: $crate::Policy + 'static>(
                mut self,
                side: $crate::SideId,
                make: impl Fn() -> P + Send + Sync + 'static,
            ) -> Self {
                self.options.own_policies.set(side, make);
                self
            }
        }
    };
}
pub(crate) use shared_setters;
