//! Two gauntlets on the same dice.

use super::builder::Gauntlet;
use super::course::Course;
use super::result::GauntletComparison;
use super::run;
use crate::stats::{Confidence, Scale};
use crate::study::builder::{report, report_across};
use crate::study::{AcrossPolicies, Choice, Error, Report, Runner, SampleBattle};

/// The difference between two gauntlets, on the same dice. [`Gauntlet::against`] makes one.
///
/// ```
/// use hexfray::study::Gauntlet;
///
/// let base = Gauntlet::load_with("scenarios/gauntlets/barrow.ron", &["sides.*.policy=Brute"])?.runs(20);
/// let idle = base.with(&["sides.Party.policy=Idle"])?;
/// assert_eq!(base.against(idle).run()?.variant.completed, 0);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CompareGauntlets {
    base: Gauntlet,
    variant: Gauntlet,
}

impl Gauntlet {
    /// Sets another gauntlet beside this one, such as one from [`Self::with`]. The seed and the runs are this one's.
    pub fn against(self, variant: Self) -> CompareGauntlets {
        CompareGauntlets { base: self, variant }
    }
}

impl CompareGauntlets {
    /// Fights the battles.
    pub fn run(&self) -> Result<Report<GauntletComparison>, Error> {
        report(&self.base.options, |runner| self.run_on(runner, [&self.base.course, &self.variant.course]))
    }

    /// As [`Gauntlet::run_across`].
    pub fn run_across(
        &self,
        policies: impl IntoIterator<Item = impl Into<Choice>>,
    ) -> Result<Report<AcrossPolicies<GauntletComparison>>, Error> {
        let policies = policies.into_iter().map(Into::into).collect();
        let played =
            |place: &str, setting: &str| Ok([self.base.played(place, setting)?, self.variant.played(place, setting)?]);
        report_across(&self.base.options, policies, played, |runner, courses| self.run_on(runner, courses.each_ref()))
    }

    fn run_on(
        &self,
        runner: &Runner,
        [base, variant]: [&Course; 2],
    ) -> Result<(GauntletComparison, Vec<SampleBattle>), Error> {
        let courses = [base.practised(runner, "base, "), variant.practised(runner, "variant, ")];
        let ([base, variant], pairs) =
            run::run_all(&courses, self.base.options.battles, self.base.options.seed, runner)?;
        let (difference, sample) =
            (pairs.difference(Scale::Rate, Confidence::DEFAULT), self.base.fall(&courses[1], &variant));
        Ok((GauntletComparison { difference, base, variant, pairs }, sample))
    }
}

#[cfg(feature = "cli")]
impl crate::study::builder::Runnable for CompareGauntlets {
    type Result = GauntletComparison;

    fn once(&self) -> Result<Report<GauntletComparison>, Error> {
        self.run()
    }

    fn across(&self, policies: Vec<Choice>) -> Result<Report<AcrossPolicies<GauntletComparison>>, Error> {
        self.run_across(policies)
    }
}

#[cfg(feature = "cli")]
impl crate::study::HasOptions for CompareGauntlets {
    fn options_mut(&mut self) -> &mut crate::study::Options {
        &mut self.base.options
    }
}
