//! How far a scenario's result depends on the AI. See [`Audit`].

mod rivals;
mod upgrades;

use serde::Serialize;

use self::rivals::{Race, Rival};
use super::axis::Setting;
use super::builder::{Study, study_methods};
use super::conclusion::{Conclusion, HasConclusions};
use super::error::Error;
use super::options::{Options, shared_setters};
use super::practice::Seeds;
use super::runner::Runner;
use super::sample::SampleBattle;
use super::upgrade::{HarmfulUpgrade, Upgrade, harmful_among, upgraded_side};
use super::wins::WinShift;
use crate::stats::evolution::mixed;
use crate::stats::{Confidence, Estimate, Interval, Scale};
use crate::{Blueprint, Scenario};

/// Finds how far a scenario's win rates depend on the AI; on 2,000 battles for each figure by default. This is
/// `hexfray audit`.
///
/// Each side in turn tries simple other policies, and practises, while the others play as before. Each species is
/// given upgrades that a player is free not to use. After [`Self::practice`], the practised scenario is audited.
///
/// ```
/// use hexfray::{Blueprint, study::Audit};
///
/// let mut blueprint = Blueprint::load("scenarios/duel.ron")?;
/// blueprint.set("sides.0.policy=Idle")?;
/// let report = Audit::new(&blueprint).battles(20).practice_battles(20).run()?;
/// // Almost anything is better than standing still.
/// assert!(report.sides[0].gain.value > 0.0);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Audit {
    blueprint: Blueprint,
    options: Options,
}

shared_setters!(Audit);
study_methods!(Audit => AuditResult, " Half an audit would seem to clear a scenario, so cancelling gives [`Error::Cancelled`].");

/// What an [`Audit`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AuditResult {
    /// The scenario's name.
    pub scenario: String,
    /// The dice of every figure. Other dice chose the better ways to play.
    pub seed: u64,
    /// The battles behind each figure.
    pub battles: u64,
    /// In the scenario's order.
    pub sides: Vec<AuditedSide>,
    /// How many upgrades were tried.
    pub upgrades: usize,
    /// Those that clearly lower their own side's win rate, the worst first.
    pub harmful_upgrades: Vec<HarmfulUpgrade>,
}

/// How far one side's win rate can be trusted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AuditedSide {
    /// Its name.
    pub name: String,
    /// Its win rate as the scenario is played now.
    pub win_rate: f64,
    /// The interval of that win rate, which covers only the dice.
    pub interval: Interval,
    /// What it adds to that by the best other way to play that was found. This is a lower bound, and never below 0.
    pub gain: Estimate,
    /// That way, if there is one.
    pub better_play: Option<BetterPlay>,
    /// The least and the most that it wins, as one side or another plays better. The true range may be wider.
    pub range: Interval,
}

/// A way to play a side that won more than its own.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BetterPlay {
    /// In words, such as "ignoring risk".
    pub description: String,
    /// RON for the `policy` of the side and its units; none if they keep their own.
    pub policy: Option<String>,
    /// RON for the side's `learned` in the first set-up; none if practice added nothing.
    pub learned: Option<String>,
}

impl Audit {
    /// An audit of this blueprint.
    pub fn new(blueprint: &Blueprint) -> Self {
        Self { blueprint: blueprint.clone(), options: Options::new(2_000) }
    }

    fn audit(&self, runner: &Runner) -> Result<(AuditResult, Vec<SampleBattle>), Error> {
        let written = self.blueprint.build()?;
        let &Options { seed, battles, .. } = &self.options;
        let upgrades = self.upgrades(runner, &written);
        runner.practice.plan(upgrades.len() + 1);
        let lessons = runner.lessons(&written, "", Seeds::Several);
        let base = &written.with_lessons(&lessons);
        let better = (0..base.sides().len()).map(|side| {
            let (blueprint, own_policies) = (&self.blueprint, runner.own_policies.without(side));
            let race = Race {
                runner,
                blueprint,
                base,
                lessons: &lessons,
                side,
                own_policies,
                seed: mixed(seed, u64::MAX - 1),
                battles,
            };
            let rival = race.best();
            runner.monitor.expect(battles);
            let (scenario, own) = match &rival {
                Some(rival) => (rival.scenario.clone(), &race.own_policies),
                None => (base.clone(), &runner.own_policies),
            };
            (rival, runner.win_shifts(base, &[scenario], own, seed, 0..battles).concat())
        });
        let sides = audited_sides(base, &better.collect::<Vec<_>>());
        let harmful_upgrades = harmful_among(&self.measured(runner, base, &upgrades)?);
        if runner.monitor.is_stopped() {
            return Err(Error::Cancelled);
        }
        let (scenario, samples) =
            (base.name().to_owned(), self.samples(runner, base, &upgrades, harmful_upgrades.first())?);
        Ok((AuditResult { scenario, seed, battles, sides, upgrades: upgrades.len(), harmful_upgrades }, samples))
    }

    /// A battle that the worst upgrade turns into a loss, without the upgrade and with it.
    fn samples(
        &self,
        runner: &Runner,
        base: &Scenario,
        upgrades: &[(Setting, usize)],
        worst: Option<&HarmfulUpgrade>,
    ) -> Result<Vec<SampleBattle>, Error> {
        let found = worst.and_then(|worst| {
            let (setting, _) = upgrades.iter().find(|(setting, _)| setting.get(&worst.path) == Some(&worst.value))?;
            Some((setting, worst.battle?))
        });
        let Some((setting, index)) = found else { return Ok(Vec::new()) };
        let variants = [
            ("without the upgrade".to_owned(), base.clone()),
            (format!("with {setting}"), self.upgraded(runner, setting)?),
        ];
        let sample = |(label, variant): (String, _)| {
            SampleBattle::new(&self.options, variant, index, self.options.battles).labelled(label)
        };
        Ok(variants.map(sample).into())
    }

    fn upgraded(&self, runner: &Runner, setting: &Setting) -> Result<Scenario, Error> {
        Ok(runner.practised(&setting.build(&self.blueprint, "audit")?, &setting.to_string(), Seeds::One))
    }

    /// Each upgrade that the scenario allows, with its side.
    fn upgrades(&self, runner: &Runner, written: &Scenario) -> Vec<(Setting, usize)> {
        let checked = runner.each(&upgrades::candidates(written), |runner, setting| {
            let scenario = (!runner.monitor.is_stopped()).then(|| setting.build(&self.blueprint, "audit"))?.ok()?;
            Some((setting.clone(), upgraded_side(written, &scenario)?))
        });
        checked.into_iter().flatten().collect()
    }

    fn measured(
        &self,
        runner: &Runner,
        base: &Scenario,
        upgrades: &[(Setting, usize)],
    ) -> Result<Vec<(Upgrade, WinShift)>, Error> {
        /// So many upgrades share each battle of the base, and are in memory at once on a thread.
        const GROUP: usize = 16;
        let (&Options { seed, battles, practice, .. }, mut measured) = (&self.options, Vec::new());
        runner.monitor.expect(battles.saturating_mul(upgrades.len().div_ceil(GROUP) as u64));
        for group in upgrades.chunks(GROUP).take_while(|_| !runner.monitor.is_stopped()) {
            let variants =
                group.iter().map(|(setting, _)| self.upgraded(runner, setting)).collect::<Result<Vec<_>, _>>()?;
            let shifts = runner.win_shifts(base, &variants, &runner.own_policies, seed, 0..battles);
            measured.extend(group.iter().zip(shifts).map(|((with, side), shifts)| {
                let (name, without) = (base.compiled(0).sides[*side].name.clone(), Setting::default());
                (Upgrade { side: name, without, with: with.clone(), practised: practice.is_on }, shifts[*side])
            }));
        }
        Ok(measured)
    }
}

impl Study for Audit {
    type Result = AuditResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(AuditResult, Vec<SampleBattle>), Error> {
        Self { blueprint: blueprint.clone(), options: self.options.clone() }.audit(runner)
    }
}

impl HasConclusions for AuditResult {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        let conclusion = |side: &AuditedSide| {
            let question = format!("what other play does to the win rate of {}", side.name);
            // A gain's interval is cut off at 0, so its upper half gives the width.
            let Estimate { value, interval } = side.gain;
            let gain = Estimate {
                value,
                interval: Interval::around(value, (interval.high - value).max(value - interval.low)),
            };
            Conclusion::direction(question, gain.widened(Confidence::DEFAULT, confidence).sign())
        };
        self.sides.iter().map(conclusion).collect()
    }
}

/// `better` has, for each side, its best rival and what that does to every side's wins.
fn audited_sides(base: &Scenario, better: &[(Option<Rival>, Vec<WinShift>)]) -> Vec<AuditedSide> {
    let has_gained = |side: usize| better[side].1[side].change().value > 0.0;
    let audit = |(side, name): (usize, &str)| {
        let (rival, shift) = (&better[side].0, better[side].1[side]);
        let Estimate { value: win_rate, interval } =
            shift.wins.base.estimate(Scale::Rate).unwrap_or(Estimate::rate(0, 0));
        // A side can always play as it did, so it gains no less than nothing.
        let Estimate { value, interval: Interval { low, high } } = shift.change();
        let high = if rival.is_some() { high.max(0.0) } else { 0.0 };
        let others = (0..better.len()).filter(|&other| has_gained(other));
        let rates = others.map(|other| Interval::point(better[other].1[side].wins.variant.mean()));
        AuditedSide {
            name: name.to_owned(),
            win_rate,
            interval,
            gain: Estimate { value: value.max(0.0), interval: Interval { low: low.max(0.0), high } },
            better_play: rival.as_ref().filter(|_| has_gained(side)).map(|rival| BetterPlay {
                description: rival.description.clone(),
                policy: rival.policy.map(str::to_owned),
                learned: rival.learned.clone(),
            }),
            range: rates.fold(Interval::point(win_rate), Interval::hull),
        }
    };
    base.sides().enumerate().map(audit).collect()
}
