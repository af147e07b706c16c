//! The smallest change to several values that meets a scenario's expectations. See [`Balance`].

mod conflict;
mod costs;
mod dial;
mod evidence;
mod goal;
mod paths;
mod result;
mod search;
mod solve;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use self::dial::{Dial, Dials};
pub use self::result::{BalanceResult, BestSoFar, Change, Conflict};
use self::search::Task;
use super::axis::{AxisSpec, Choice};
use super::builder::{Study, study_methods};
use super::error::Error;
use super::expect::{ExpectationResult, stated, worst};
use super::options::{Options, shared_setters};
use super::runner::Runner;
use super::sample::SampleBattle;
use crate::Blueprint;
use crate::scenario::SheetCells;

/// A search for the smallest change to some values that meets the scenario's `expect`. This is `hexfray balance`.
///
/// The change is confirmed as a [`Test`](super::Test) would do it, on 10,000 fresh battles by default. The search
/// spends a few times that.
///
/// ```
/// use hexfray::{Blueprint, study::Balance};
///
/// let mut blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// blueprint.set("sides.*.policy=Brute")?.set(r#"expect=[(metric: "West", at_least: 0.6)]"#)?;
/// let report = Balance::new(&blueprint).vary("sides.West.units.0.count", 1..=4).battles(100).run()?;
/// for change in &report.changes {
///     println!("{}: from {} to {}", change.path, change.from, change.to);
/// }
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Balance {
    blueprint: Blueprint,
    options: Options,
    axes: Vec<AxisSpec>,
    on_best: Option<BestCallback>,
}

#[derive(Clone)]
struct BestCallback(Arc<dyn Fn(&BestSoFar) + Send + Sync>);

impl fmt::Debug for BestCallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("BestCallback")
    }
}

shared_setters!(Balance);
study_methods!(Balance => BalanceResult);

impl Balance {
    /// A search in which no value may move yet.
    pub fn new(blueprint: &Blueprint) -> Self {
        Self { blueprint: blueprint.clone(), options: Options::new(10_000), axes: Vec::new(), on_best: None }
    }

    /// Lets the value at a path stay as it is, or take any of these. Each entry that a `*` stands for moves on its own.
    pub fn vary(mut self, path: &str, values: impl IntoIterator<Item = impl Into<Choice>>) -> Self {
        self.axes.push(AxisSpec::new(path, values));
        self
    }

    /// As [`Self::vary`], from text: `PATH=1..6`, `PATH=5..30:0.5`, `PATH=spear,club`, or `PATH=*` for every name that
    /// the scenario defines.
    pub fn vary_text(mut self, axis: impl Into<String>) -> Self {
        self.axes.push(AxisSpec::Text(axis.into()));
        self
    }

    /// Calls `callback` with the best change so far, after each batch of battles.
    pub fn on_best(mut self, callback: impl Fn(&BestSoFar) + Send + Sync + 'static) -> Self {
        self.on_best = Some(BestCallback(Arc::new(callback)));
        self
    }

    /// Finds out, with no battle, whether [`BalanceResult::to_sheet`] can write every value that may move.
    pub fn check_sheet(&self, name: impl AsRef<Path>) -> Result<(), Error> {
        let dials = Dials::read(&self.axes, &self.blueprint, &self.blueprint.build()?, &self.options.origin("vary"))?;
        let varied: Vec<_> = dials.0.iter().map(|dial| dial.keys.as_slice()).collect();
        SheetCells::find(&self.blueprint, name.as_ref(), &varied)?;
        Ok(())
    }
}

impl Study for Balance {
    type Result = BalanceResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(BalanceResult, Vec<SampleBattle>), Error> {
        let (base, options, origin) = (blueprint.build()?, &self.options, self.options.origin("vary"));
        stated(&base)?;
        let dials = &Dials::read(&self.axes, blueprint, &base, &origin)?;
        let on_best = &|point: &[usize], [met, expectations]: [usize; 2]| {
            self.on_best.iter().for_each(|own| own.0(&BestSoFar { set: dials.setting(point), met, expectations }));
        };
        let outcome = Task { runner, options, blueprint, dials, on_best }.search(&base)?;

        let (set, confirmation) = (dials.setting(&outcome.best), outcome.confirmation.as_ref());
        let unconfirmed = || outcome.before.iter().map(ExpectationResult::unmeasured).collect();
        let expectations = confirmation.map_or_else(unconfirmed, |own| own.results.clone());
        let change = |(dial, to): (&Dial, &Choice)| Change {
            path: dial.path.clone(),
            from: dial.values[dial.start].clone(),
            to: to.clone(),
            at_limit: to.number().is_some() && [dial.values.first(), dial.values.last()].contains(&Some(to)),
            keys: dial.keys.clone(),
        };
        let sample = confirmation.map(|own| {
            let mut sample = SampleBattle::new(options, own.scenario.clone(), 0, options.battles);
            sample.key.seed = own.seed;
            sample
        });
        let result = BalanceResult {
            scenario: base.name().to_owned(),
            seed: options.seed,
            battles: outcome.battles,
            status: worst(&expectations),
            changes: dials.changed(&outcome.best).map(change).collect(),
            expectations,
            conflicts: outcome.conflicts.into_iter().map(|expectations| Conflict { expectations }).collect(),
            values_varied: dials.0.len(),
            settings_tried: outcome.points_tried,
            confirmations: outcome.confirmations,
            confirmation_seed: confirmation.map(|own| own.seed),
            before: outcome.before,
            forecasts: outcome.forecasts,
            varied: dials.0.iter().map(|dial| dial.keys.clone()).collect(),
            original: blueprint.clone(),
            changed: set.laid_on(blueprint, &origin)?,
            set,
        };
        Ok((result, sample.into_iter().collect()))
    }
}
