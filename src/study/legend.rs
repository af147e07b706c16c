//! What each place in a batch's tally counts. Set-ups share places by name, so that they can be pooled.

use serde::{Deserialize, Serialize};

use super::score::Billing;
use crate::battle::{Action, LineCounts};
use crate::logic::{Condition, Quantity};
use crate::rules::Reason;
use crate::scenario::{PolicySpec, Slot, Stage};
use crate::{Metric, Scenario};

/// The names that a tally is read with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Legend {
    pub scenario: String,
    pub billing: Billing,
    pub setups: Vec<String>,
    pub groups: Vec<Group>,
    pub actions: Vec<String>,
    pub lines: Vec<String>,
    pub readings: Vec<Reading>,
}

/// A side's units of one species, or of one given name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Group {
    pub side: String,
    pub species: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// A quantity that a side's objective depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub side: String,
    pub objective: String,
    pub quantity: String,
}

/// Where the counts of one set-up go.
#[derive(Debug)]
pub(super) struct Layout {
    /// By unit; none for an object.
    pub units: Vec<Option<Seat>>,
    /// By the battle's own place for a line.
    pub lines: Vec<usize>,
    pub readings: Vec<(usize, Quantity)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    pub side: usize,
    pub species: usize,
    pub named: Option<usize>,
    /// Its policy is to idle, so its idling is no sign of trouble.
    pub is_dummy: bool,
}

impl Legend {
    /// With a layout for each set-up.
    pub(super) fn of(scenario: &Scenario, metric: Option<&Metric>) -> (Self, Vec<Layout>) {
        let mut legend = Self {
            scenario: scenario.name().to_owned(),
            billing: Billing::of(scenario, metric),
            setups: scenario.setups().map(str::to_owned).collect(),
            groups: Vec::new(),
            actions: Action::ALL.iter().map(|action| action.key().to_owned()).collect(),
            lines: Vec::new(),
            readings: Vec::new(),
        };
        let layouts = scenario.stages().iter().map(|stage| legend.lay_out(stage)).collect();
        (legend, layouts)
    }

    fn lay_out(&mut self, stage: &Stage) -> Layout {
        let units = stage.slots.iter().map(|slot| self.seat(stage, slot)).collect();
        let lines = (0..Reason::ALL.len() + stage.labels.len())
            .map(|line| place_of(&mut self.lines, LineCounts::name(line, stage).to_owned()))
            .collect();
        let mut readings: Vec<(usize, Quantity)> = Vec::new();
        for side in &stage.sides {
            for quantity in side.objective.iter().flat_map(quantities) {
                let (objective, words) = (side.objective_text.clone(), quantity.in_words(&stage.names));
                let place =
                    place_of(&mut self.readings, Reading { side: side.name.clone(), objective, quantity: words });
                if readings.iter().all(|(known, _)| *known != place) {
                    readings.push((place, quantity.clone()));
                }
            }
        }
        Layout { units, lines, readings }
    }

    fn seat(&mut self, stage: &Stage, slot: &Slot) -> Option<Seat> {
        let (side, form) = (slot.side?.index(), &slot.forms[0]);
        let own = &stage.sides[side];
        let mut group =
            |name| place_of(&mut self.groups, Group { side: own.name.clone(), species: form.kind.clone(), name });
        Some(Seat {
            side,
            species: group(None),
            named: slot.given_name.map(|name| group(Some(stage.names.name(name).to_owned()))),
            is_dummy: *form.policy.as_ref().unwrap_or(&own.policy) == PolicySpec::Idle,
        })
    }
}

/// Adds the item if it is new.
fn place_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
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
