//! A battle that stands for a study's result.

use super::axis::expand;
use super::heatmap::Heatmap;
use super::options::Options;
use crate::battle::{Snapshot, StopFlag};
use crate::document::{Node, Override, Source};
use crate::scenario::value_at;
use crate::{Battle, BattleKey, Event, Scenario};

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
    /// Its start, if that is not as the scenario has it: a gauntlet's party comes worn.
    pub(super) start: Option<Snapshot>,
}

impl SampleBattle {
    /// The most battles that a heat map is drawn from.
    const MAX_MAPPED: u64 = 500;

    /// Battle `index` of a scenario that a study fought so many `battles` of.
    pub(super) fn new(options: &Options, scenario: Scenario, index: u64, battles: u64) -> Self {
        Self {
            label: None,
            scenario,
            key: BattleKey { seed: options.seed, index },
            battles,
            options: options.clone(),
            start: None,
        }
    }

    pub(super) fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// The battle at its start, with the policies that the study had.
    pub fn battle(&self) -> Battle {
        self.battle_until(&StopFlag::default())
    }

    fn battle_until(&self, stop: &StopFlag) -> Battle {
        let mut battle = Battle::new_until(&self.scenario, self.key, stop);
        self.options.own_policies.install(&mut battle);
        // The study restored the same snapshot, so it fits.
        self.start.iter().for_each(|start| _ = battle.begin_from(start));
        battle
    }

    /// All that happens in the battle; or, if the study is cancelled, as much as takes a moment.
    pub(crate) fn events(&self) -> Vec<Event> {
        let mut battle = self.battle_until(&self.options.cancel.0.renewed());
        battle.run();
        battle.take_events()
    }

    /// The path of a `PATH=VALUE`, and each value that the scenario has there, written or not. There are several if
    /// the set-ups differ, or the entries that a `*` stands for.
    pub(crate) fn values_set_by(&self, change: &str) -> Option<(String, Vec<String>)> {
        let path = Override::parse(&Source::new("", change)).ok()?.path;
        let keys: Vec<_> = path.keys().collect();
        let mut values = Vec::new();
        for setup in self.scenario.compiled_setups() {
            let own = match &keys[..] {
                [Some("setups"), name, rest @ ..] if name.is_none() || *name == setup.setup.as_deref() => rest,
                [Some("setups"), ..] => continue,
                all => all,
            };
            for keys in expand(&setup.tree, own) {
                let value = value_at(&setup.tree, &keys.iter().map(String::as_str).collect::<Vec<_>>());
                let text = |node: Node| node.as_text().map_or_else(|| node.to_string(), str::to_owned);
                let value = value.map_or_else(|| "its default".to_owned(), text);
                if !values.contains(&value) {
                    values.push(value);
                }
            }
        }
        let words: Vec<_> = keys.iter().map(|key| key.unwrap_or("*")).collect();
        (!values.is_empty()).then(|| (words.join("."), values))
    }

    /// Where units stood and fell in the study's first battles on the same set-up, which are fought again.
    pub(crate) fn heatmap(&self) -> Heatmap {
        let on_setup = self.battles.div_ceil(self.scenario.compiled_setups().len() as u64);
        // The scenario's own battles would not show where a worn party stands and falls.
        let battles = if self.start.is_some() { 0 } else { on_setup.clamp(1, Self::MAX_MAPPED) };
        Heatmap::sample(&self.options.runner(), &self.scenario, self.key, battles)
    }
}
