//! What each result's page has besides its tables: sample battles, and a chart.

use maud::Markup;

use super::chart;
use crate::render::text::ToText;
use crate::study::Summary;
use crate::study::compare::{Comparison, variant};
use crate::study::expect::TestResult;
use crate::study::gauntlet::GauntletResult;
use crate::study::matrix::MatrixResult;
use crate::study::policies::AcrossPolicies;
use crate::study::price::PricingResult;
use crate::study::sweep::{Cell, SweepResult};
use crate::study::tune::Tuning;
use crate::study::weights::WeightsResult;
use crate::{BattleKey, Blueprint, Faults, Scenario};

/// A scenario to draw maps of, and a battle of it to step through.
pub(crate) struct SampleBattle {
    pub label: Option<String>,
    pub scenario: Scenario,
    pub key: BattleKey,
    /// The battles of this scenario that the study fought.
    pub battles: u64,
}

/// A result that can have a page.
pub(crate) trait ToHtml: ToText {
    /// The battles to draw maps of, given the blueprint that was studied.
    fn sample_battles(&self, _: &Blueprint) -> Result<Vec<SampleBattle>, Faults> {
        Ok(Vec::new())
    }

    /// Whether the figures are estimates with intervals.
    fn has_intervals(&self) -> bool {
        true
    }

    /// A chart to come before the result's tables.
    fn chart(&self) -> Markup {
        Markup::default()
    }
}

impl ToHtml for GauntletResult {}
impl ToHtml for PricingResult {}
impl ToHtml for TestResult {}
impl ToHtml for Tuning {}
impl ToHtml for WeightsResult {}

impl ToHtml for Summary {
    fn sample_battles(&self, blueprint: &Blueprint) -> Result<Vec<SampleBattle>, Faults> {
        let index = self.notable.iter().find(|pick| pick.kind == "closest").map_or(0, |pick| pick.battle);
        let key = BattleKey { seed: self.seed, index };
        Ok(vec![SampleBattle { label: None, scenario: blueprint.build()?, key, battles: self.battles }])
    }
}

impl ToHtml for Comparison {
    fn sample_battles(&self, blueprint: &Blueprint) -> Result<Vec<SampleBattle>, Faults> {
        let key = BattleKey {
            seed: self.heading.seed,
            index: self.example.as_ref().map_or(0, |divergence| divergence.battle),
        };
        let arms = [("the base", blueprint.build()?), ("the variant", variant(blueprint, &self.with)?)];
        Ok(arms
            .map(|(label, scenario)| SampleBattle {
                label: Some(label.to_owned()),
                scenario,
                key,
                battles: self.pooled.battles,
            })
            .into())
    }
}

impl ToHtml for SweepResult {
    fn sample_battles(&self, blueprint: &Blueprint) -> Result<Vec<SampleBattle>, Faults> {
        let sample = |cell: &Cell| {
            let (label, key) = (
                Some(format!("the most even cell, {}", cell.set.brief())),
                BattleKey { seed: self.heading.seed, index: 0 },
            );
            Ok(SampleBattle {
                label,
                scenario: cell.set.build(blueprint, "--vary")?,
                key,
                battles: cell.win_rates.battles,
            })
        };
        self.most_even().into_iter().map(sample).collect()
    }

    fn chart(&self) -> Markup {
        chart::curves(self)
    }
}

impl ToHtml for MatrixResult {
    fn sample_battles(&self, _: &Blueprint) -> Result<Vec<SampleBattle>, Faults> {
        let key = BattleKey { seed: self.heading.seed, index: 0 };
        let sample = |(label, scenario)| SampleBattle { label: Some(label), scenario, key, battles: self.battles };
        Ok(self.sample.iter().cloned().map(sample).collect())
    }
}

/// The maps are of the first policy.
impl<T: ToHtml> ToHtml for AcrossPolicies<T> {
    fn sample_battles(&self, blueprint: &Blueprint) -> Result<Vec<SampleBattle>, Faults> {
        let Some(first) = self.policies.first() else { return Ok(Vec::new()) };
        let relabel = |sample: SampleBattle| {
            let own = sample.label.map(|label| label + ", ").unwrap_or_default();
            SampleBattle { label: Some(format!("{own}under {}", first.policy)), ..sample }
        };
        Ok(first.result.sample_battles(blueprint)?.into_iter().map(relabel).collect())
    }
}
