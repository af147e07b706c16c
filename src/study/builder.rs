//! What the builders of studies on a [`Blueprint`] share: running once, or under each of several policies.

use super::axis::Choice;
use super::conclusion::HasConclusions;
use super::error::Error;
use super::options::Options;
use super::policies::{AcrossPolicies, PolicyResult};
use super::report::Report;
use super::runner::Runner;
use super::sample::SampleBattle;
use crate::Blueprint;

/// A builder with the fields `blueprint` and `options`. [`study_methods`] implements this.
pub(crate) trait Builder {
    fn blueprint(&self) -> &Blueprint;
    fn options(&self) -> &Options;
}

/// The part of a study that is its own.
pub(crate) trait Study: Builder {
    type Result: HasConclusions;

    /// Studies `blueprint`, which is the builder's own but for its policies.
    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(Self::Result, Vec<SampleBattle>), Error>;
}

/// Any study, as the program runs it.
#[cfg(feature = "cli")]
pub(crate) trait Runnable {
    type Result;

    fn once(&self) -> Result<Report<Self::Result>, Error>;
    fn across(&self, policies: Vec<Choice>) -> Result<Report<AcrossPolicies<Self::Result>>, Error>;
}

#[cfg(feature = "cli")]
impl<S: Study> Runnable for S {
    type Result = S::Result;

    fn once(&self) -> Result<Report<S::Result>, Error> {
        run_once(self)
    }

    fn across(&self, policies: Vec<Choice>) -> Result<Report<AcrossPolicies<S::Result>>, Error> {
        run_across(self, policies)
    }
}

pub(crate) fn run_once<S: Study>(study: &S) -> Result<Report<S::Result>, Error> {
    report(study.options(), |runner| study.run_on(runner, study.blueprint()))
}

pub(crate) fn run_across<S: Study>(
    study: &S,
    policies: Vec<Choice>,
) -> Result<Report<AcrossPolicies<S::Result>>, Error> {
    let played = |origin: &str, setting: &str| {
        let mut blueprint = study.blueprint().clone();
        blueprint.set_from(origin, setting)?.build()?;
        Ok(blueprint)
    };
    report_across(study.options(), policies, played, |runner, blueprint| study.run_on(runner, blueprint))
}

/// Runs `study` on what `played` makes of each policy, given the override that sets it and that override's origin.
pub(super) fn report_across<V, T: HasConclusions>(
    options: &Options,
    policies: Vec<Choice>,
    played: impl Fn(&str, &str) -> Result<V, Error>,
    study: impl Fn(&Runner, &V) -> Result<(T, Vec<SampleBattle>), Error>,
) -> Result<Report<AcrossPolicies<T>>, Error> {
    let (origin, mut variants) = (options.origin("policies"), Vec::new());
    for policy in policies {
        variants.push((policy.to_string(), played(&origin, &format!("sides.*.policy={}", policy.as_written()))?));
    }
    if variants.len() < 2 {
        return Err(Error::TooFewPolicies);
    }
    report(options, |runner| {
        let (mut results, mut samples) = (Vec::new(), Vec::new());
        for (policy, variant) in variants {
            let (result, own_samples) = study(runner, &variant)?;
            if results.is_empty() {
                samples.extend(own_samples.into_iter().map(|sample| {
                    let variant = sample.label.as_ref().map(|label| format!("{label}, ")).unwrap_or_default();
                    sample.labelled(format!("{variant}under {policy}"))
                }));
            }
            runner.practice.close(&policy);
            results.push(PolicyResult { policy, result });
            if runner.monitor.is_stopped() {
                break;
            }
        }
        Ok((AcrossPolicies::new(results), samples))
    })
}

pub(super) fn report<T>(
    options: &Options,
    study: impl FnOnce(&Runner) -> Result<(T, Vec<SampleBattle>), Error>,
) -> Result<Report<T>, Error> {
    let mut samples = Vec::new();
    let report = options.run(|runner| {
        let result;
        (result, samples) = study(runner)?;
        Ok(result)
    })?;
    Ok(Report { samples, ..report })
}

/// Gives a [`Study`] its public `run` and `run_across`.
macro_rules! study_methods {
    ($builder:ty => $result:ty $(, $remark:literal)?) => {
        impl $crate::study::builder::Builder for $builder {
            fn blueprint(&self) -> &$crate::Blueprint {
                &self.blueprint
            }

            fn options(&self) -> &$crate::study::Options {
                &self.options
            }
        }

        impl $builder {
            /// Checks the scenario and the parameters, and fights the battles.
            $(#[doc = $remark])?
            pub fn run(&self) -> Result<$crate::study::Report<$result>, $crate::study::Error> {
                $crate::study::builder::run_once(self)
            }

            /// Runs the study with every side played by each of two or more policies, such as
            /// `["Brute", "Tactician"]`, and lists the conclusions that flip. A side that was given a
            /// [policy of one's own](Self::policy) keeps it. The sample battles are those of the first policy.
            pub fn run_across(
                &self,
                policies: impl IntoIterator<Item = impl Into<$crate::study::Choice>>,
            ) -> Result<$crate::study::Report<$crate::study::AcrossPolicies<$result>>, $crate::study::Error> {
                $crate::study::builder::run_across(self, policies.into_iter().map(Into::into).collect())
            }
        }
    };
}
pub(super) use study_methods;
