//! A battle that stands for a study's result.

use super::heatmap::Heatmap;
use super::options::Options;
use crate::{Battle, BattleKey, Scenario};

/// A battle worth watching: the closest of a batch, say, or the first whose winner a change turned.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SampleBattle {
    /// Which variant of the scenario it is a battle of, if the study had several.
    pub label: Option<String>,
    /// The scenario, with the changes that the study made.
    pub scenario: Scenario,
    /// Which battle of the scenario it is.
    pub key: BattleKey,
    /// How many battles of the scenario the study fought.
    pub(super) battles: u64,
    pub(super) options: Options,
}

impl SampleBattle {
    /// The most battles that a heat map is drawn from.
    const MAX_MAPPED: u64 = 500;

    /// Battle `index` of a scenario that a study fought so many `battles` of.
    pub(super) fn new(options: &Options, scenario: Scenario, index: u64, battles: u64) -> Self {
        Self { label: None, scenario, key: BattleKey { seed: options.seed, index }, battles, options: options.clone() }
    }

    pub(super) fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// The battle at its start, with the policies that the study had.
    pub fn battle(&self) -> Battle {
        let mut battle = Battle::new(&self.scenario, self.key);
        self.options.own_policies.install(&mut battle);
        battle
    }

    /// Where units stood and fell in the study's first battles on the same set-up, which are fought again.
    pub(crate) fn heatmap(&self) -> Heatmap {
        let on_setup = self.battles.div_ceil(self.scenario.compiled_setups().len() as u64);
        Heatmap::sample(&self.options.runner(), &self.scenario, self.key, on_setup.clamp(1, Self::MAX_MAPPED))
    }
}
