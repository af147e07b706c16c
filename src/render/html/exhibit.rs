//! Which battles stand for a result on its page.

use maud::Markup;

use super::chart;
use crate::study::Summary;
use crate::study::compare::{Comparison, variant};
use crate::study::matrix::MatrixResult;
use crate::study::policies::AcrossPolicies;
use crate::study::sweep::{Cell, SweepResult};
use crate::{BattleKey, Blueprint, Faults, Scenario};

/// A scenario to draw maps of, and a battle of it to step through.
pub(crate) struct Exhibit {
    pub label: Option<String>,
    pub scenario: Scenario,
    pub key: BattleKey,
    /// How many the study fought of it.
    pub battles: u64,
}

/// A result that can have a page.
pub(crate) trait Illustrated {
    fn exhibits(&self, blueprint: &Blueprint) -> Result<Vec<Exhibit>, Faults>;

    /// A chart to come before those of its tables.
    fn chart(&self) -> Markup {
        Markup::default()
    }
}

impl Illustrated for Summary {
    fn exhibits(&self, blueprint: &Blueprint) -> Result<Vec<Exhibit>, Faults> {
        let index = self.notable.iter().find(|pick| pick.kind == "closest").map_or(0, |pick| pick.battle);
        let key = BattleKey { seed: self.seed, index };
        Ok(vec![Exhibit { label: None, scenario: blueprint.build()?, key, battles: self.battles }])
    }
}

impl Illustrated for Comparison {
    fn exhibits(&self, blueprint: &Blueprint) -> Result<Vec<Exhibit>, Faults> {
        let key = BattleKey {
            seed: self.heading.seed,
            index: self.example.as_ref().map_or(0, |divergence| divergence.battle),
        };
        let arms = [("the base", blueprint.build()?), ("the variant", variant(blueprint, &self.with)?)];
        Ok(arms
            .map(|(label, scenario)| Exhibit {
                label: Some(label.to_owned()),
                scenario,
                key,
                battles: self.pooled.battles,
            })
            .into())
    }
}

impl Illustrated for SweepResult {
    fn exhibits(&self, blueprint: &Blueprint) -> Result<Vec<Exhibit>, Faults> {
        let exhibit = |cell: &Cell| {
            let (label, key) = (
                Some(format!("the most even cell, {}", cell.set.brief())),
                BattleKey { seed: self.heading.seed, index: 0 },
            );
            Ok(Exhibit { label, scenario: cell.set.build(blueprint, "--vary")?, key, battles: cell.win_rates.battles })
        };
        self.most_even().into_iter().map(exhibit).collect()
    }

    fn chart(&self) -> Markup {
        chart::curves(self)
    }
}

impl Illustrated for MatrixResult {
    fn exhibits(&self, _: &Blueprint) -> Result<Vec<Exhibit>, Faults> {
        let key = BattleKey { seed: self.heading.seed, index: 0 };
        let exhibit = |(label, scenario)| Exhibit { label: Some(label), scenario, key, battles: self.battles };
        Ok(self.sample.iter().cloned().map(exhibit).collect())
    }
}

/// The maps are of the first policy.
impl<T: Illustrated> Illustrated for AcrossPolicies<T> {
    fn exhibits(&self, blueprint: &Blueprint) -> Result<Vec<Exhibit>, Faults> {
        let Some(first) = self.policies.first() else { return Ok(Vec::new()) };
        let relabel = |exhibit: Exhibit| {
            let own = exhibit.label.map(|label| label + ", ").unwrap_or_default();
            Exhibit { label: Some(format!("{own}under {}", first.policy)), ..exhibit }
        };
        Ok(first.result.exhibits(blueprint)?.into_iter().map(relabel).collect())
    }
}
