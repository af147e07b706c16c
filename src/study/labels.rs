//! What each index in a batch's tally counts. Set-ups share indices by name, so that they can be pooled.

use serde::{Deserialize, Serialize};

use super::score::ScoreLabels;
use crate::battle::{Action, LineCounts};
use crate::effect::{Condition, Quantity};
use crate::rules::Reason;
use crate::scenario::{CompiledScenario, PolicySpec, RosterEntry};
use crate::{Metric, Scenario};

/// The names that a tally is read with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TallyLabels {
    pub scenario: String,
    #[serde(rename = "billing")]
    pub score: ScoreLabels,
    pub setups: Vec<String>,
    pub groups: Vec<Group>,
    pub actions: Vec<String>,
    pub lines: Vec<String>,
    pub readings: Vec<Reading>,
}

/// A side's units of one species, or of one given name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// The side's name.
    pub side: String,
    /// The species' name.
    pub species: String,
    /// The name that the scenario gave the units, in a group of named units.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// A quantity that a side's objective depends on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub side: String,
    /// As the scenario writes it.
    pub objective: String,
    /// Older shards lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective_in_words: Option<String>,
    pub quantity: String,
}

// Shards of one study merge whether or not they have the words.
impl PartialEq for Reading {
    fn eq(&self, other: &Self) -> bool {
        (&self.side, &self.objective, &self.quantity) == (&other.side, &other.objective, &other.quantity)
    }
}

/// Where the counts of one set-up go.
#[derive(Debug)]
pub(super) struct Layout {
    /// By unit; none for an object.
    pub units: Vec<Option<UnitSlots>>,
    /// By the battle's own index of a ledger line.
    pub lines: Vec<usize>,
    pub readings: Vec<(usize, Quantity)>,
}

/// Where one unit is counted: the indices of its side and its groups.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnitSlots {
    pub side: usize,
    pub species: usize,
    pub named: Option<usize>,
    /// The unit's policy is Idle, so its idling is no sign of trouble.
    pub is_dummy: bool,
}

impl UnitSlots {
    /// Its species' group, and its name's if it has one.
    #[inline]
    pub(super) fn groups(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(self.species).chain(self.named)
    }
}

impl TallyLabels {
    /// With a layout for each set-up.
    pub(super) fn of(scenario: &Scenario, metric: Option<&Metric>) -> (Self, Vec<Layout>) {
        let mut labels = Self {
            scenario: scenario.name().to_owned(),
            score: ScoreLabels::of(scenario, metric),
            setups: scenario.setups().map(str::to_owned).collect(),
            groups: Vec::new(),
            actions: Action::ALL.iter().map(|action| action.key().to_owned()).collect(),
            lines: Vec::new(),
            readings: Vec::new(),
        };
        let layouts = scenario.compiled_setups().iter().map(|compiled| labels.lay_out(compiled)).collect();
        (labels, layouts)
    }

    fn lay_out(&mut self, compiled: &CompiledScenario) -> Layout {
        let units = compiled.roster.iter().map(|entry| self.slots(compiled, entry)).collect();
        let lines = (0..Reason::ALL.len() + compiled.labels.len())
            .map(|line| index_of(&mut self.lines, LineCounts::name(line, compiled).to_owned()))
            .collect();
        let mut readings: Vec<(usize, Quantity)> = Vec::new();
        for side in &compiled.sides {
            for quantity in side.objective.iter().flat_map(quantities) {
                let reading = Reading {
                    side: side.name.clone(),
                    objective: side.objective_text.clone(),
                    objective_in_words: side.objective.as_ref().map(|objective| objective.in_words(&compiled.names)),
                    quantity: quantity.in_words(&compiled.names),
                };
                let index = index_of(&mut self.readings, reading);
                if readings.iter().all(|(known, _)| *known != index) {
                    readings.push((index, quantity.clone()));
                }
            }
        }
        Layout { units, lines, readings }
    }

    fn slots(&mut self, compiled: &CompiledScenario, entry: &RosterEntry) -> Option<UnitSlots> {
        let (side, variant) = (entry.side?.index(), &entry.variants[0]);
        let own = &compiled.sides[side];
        let mut group =
            |name| index_of(&mut self.groups, Group { side: own.name.clone(), species: variant.kind.clone(), name });
        Some(UnitSlots {
            side,
            species: group(None),
            named: entry.given_name.map(|name| group(Some(compiled.names.name(name).to_owned()))),
            is_dummy: *variant.policy.as_ref().unwrap_or(&own.policy) == PolicySpec::Idle,
        })
    }
}

/// The index of an item, which is added if it is new.
pub(super) fn index_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().rposition(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

fn quantities(condition: &Condition) -> Vec<&Quantity> {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(quantities).collect(),
        Condition::Not(part) => quantities(part),
        Condition::Compare(left, _, right) => {
            [left, right].into_iter().filter(|quantity| !matches!(quantity, Quantity::Number(_))).collect()
        }
        _ => Vec::new(),
    }
}
