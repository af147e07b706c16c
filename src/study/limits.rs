//! What a metric can come to at all, so that an interval can allow for a value that no battle has given yet.

use crate::effect::{Filter, Measure, Quantity, Selector};
use crate::rules::Health;
use crate::scenario::{CompiledScenario, MetricKind, RosterEntry};
use crate::stats::Limits;
use crate::{Metric, Scenario};

pub(super) fn of_metric(metric: &Metric) -> Limits {
    over_setups(metric.kinds().map(|(compiled, kind)| match kind {
        MetricKind::Mean(quantity) => of_quantity(quantity, compiled),
        MetricKind::Rate(_) | MetricKind::Decided(_) => Limits::closed(0.0, 1.0),
    }))
}

pub(super) fn of_rounds(scenario: &Scenario) -> Limits {
    over_setups(scenario.compiled_setups().iter().map(|compiled| of_quantity(&Quantity::Round, compiled)))
}

fn over_setups(limits: impl Iterator<Item = Limits>) -> Limits {
    limits.reduce(Limits::hull).unwrap_or(Limits::closed(0.0, 1.0))
}

fn of_quantity(quantity: &Quantity, compiled: &CompiledScenario) -> Limits {
    let rounds = f64::from(compiled.rules.round_limit);
    let (measure, units) = match quantity {
        Quantity::Number(number) => return Limits::closed(*number, *number),
        Quantity::Round => return Limits::closed(1.0, rounds),
        Quantity::Held(..) | Quantity::Grappled => return Limits::closed(0.0, rounds),
        Quantity::Of(measure, units) => (measure, units),
    };
    let chosen = || compiled.roster.iter().filter(|entry| may_select(units, entry));
    let most = |of: fn(&RosterEntry) -> f64| chosen().map(of).fold(1.0, f64::max);
    let points = |entry: &RosterEntry| match entry.variants[0].full_health() {
        Health::Points(pool) => f64::from(pool.full),
        Health::Wounds(track) => {
            track.boxes.iter().zip(compiled.rules.points).map(|(&boxes, each)| f64::from(boxes) * f64::from(each)).sum()
        }
    };
    // Healing and effects can take these past any number, so they are given only a scale.
    let open = |high| Limits { low: 0.0, high, is_open: true };
    match measure {
        Measure::Standing | Measure::Lost | Measure::Fled => Limits::closed(0.0, chosen().count() as f64),
        Measure::Health => Limits::closed(0.0, 100.0),
        Measure::Energy => open(most(|entry| entry.variants[0].energy.0.into())),
        Measure::Mana => open(most(|entry| entry.variants[0].mana.into())),
        Measure::Taken => open(chosen().map(points).sum()),
        Measure::Dealt => open(compiled.roster.iter().filter(|entry| entry.side.is_some()).map(points).sum()),
        Measure::Distance => open(compiled.board.cells().count() as f64),
    }
}

/// False only if the unit cannot be among these in any battle.
fn may_select(units: &Selector, entry: &RosterEntry) -> bool {
    let is_named = units.0.iter().any(|filter| matches!(filter, Filter::Named(_)));
    let may_pass = |filter: &Filter| match filter {
        Filter::Side(side) => entry.side == Some(*side),
        Filter::Named(name) => entry.given_name == Some(*name),
        Filter::Species(species) => entry.variants.iter().any(|variant| variant.species == Some(*species)),
        Filter::Heroes => entry.variants.iter().any(|variant| variant.is_hero()),
        _ => true,
    };
    (is_named || entry.side.is_some()) && units.0.iter().all(may_pass)
}
