//! Whether a snapshot fits a scenario.

use super::data::{Snapshot, UnitRecord};
use crate::battle::outcome::{EndReason, Outcome, Verdict};
use crate::battle::world::{ActiveCloud, Grapple, Marking, Origin, Phase, Presence, TurnState};
use crate::map::{Coord, Obstacles};
use crate::rules::Tenths;
use crate::scenario::{CompiledScenario, RosterEntry, UnitId};

/// A snapshot that no battle of this scenario could have given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved battle does not fit its scenario: {0}")]
pub struct Mismatch(String);

impl Snapshot {
    /// Checks every index and bound that a battle relies on, since a snapshot may come from a file.
    pub(in crate::battle) fn check(&self, scenario: &CompiledScenario) -> Result<(), Mismatch> {
        if self.units.len() != scenario.roster.len() {
            return Err(Mismatch(format!(
                "it has {} units, and the scenario {}",
                self.units.len(),
                scenario.roster.len()
            )));
        }
        let mut obstacles = Obstacles::default();
        obstacles.clear(&scenario.board);
        for (unit, record) in scenario.unit_ids().zip(&self.units) {
            let entry = scenario.entry(unit);
            let is_mutual = |grapple: Grapple| {
                self.units
                    .get(grapple.other.index())
                    .is_some_and(|other| other.combat.grapple.is_some_and(|back| back.other == unit))
            };
            if !(record.is_sound(entry, scenario)
                && record.takes_its_place(unit, scenario, &mut obstacles)
                && record.combat.grapple.is_none_or(is_mutual))
            {
                return Err(Mismatch(format!("{} could not be as it says", entry.name)));
            }
        }
        if self.round_is_sound(scenario) {
            Ok(())
        } else {
            Err(Mismatch("its round or its turn order is impossible".to_owned()))
        }
    }

    fn round_is_sound(&self, scenario: &CompiledScenario) -> bool {
        let record = |unit: UnitId| self.units.get(unit.index());
        let is_creature = |&unit: &UnitId| {
            record(unit).is_some_and(|record| record.at.is_some()) && scenario.entry(unit).side.is_some()
        };
        let mut order = self.order.units.clone();
        order.sort_unstable();
        let is_turn = |turn: TurnState| {
            is_creature(&turn.unit)
                && record(turn.unit).is_some_and(|record| record.presence == Presence::Standing)
                && [turn.speed_spent, turn.moved, turn.hexes].iter().all(|&points| points <= 10_000)
        };
        let is_cloud = |active: &ActiveCloud| {
            active.cloud.index() < scenario.defs.clouds.len()
                && active.origin(scenario).is_some_and(|origin| is_on_map(origin, scenario))
                && record(active.source).is_some_and(|source| source.at.is_some())
        };
        let is_mark = |(hex, marking): &(Coord, Marking)| {
            [*hex, marking.at].iter().all(|&at| scenario.board.cell(at).is_some())
                && (marking.effects as usize) < scenario.defs.delayed.len()
                && [marking.source, marking.agent]
                    .iter()
                    .all(|&unit| record(unit).is_some_and(|record| record.at.is_some()))
        };
        let has_sound_lists = self.marks.iter().all(is_mark)
            && self.marks.is_sorted_by(|(_, a), (_, b)| a == b || a.serial < b.serial)
            && self.trigger_counts.is_sorted_by_key(|count| (count.unit, count.trigger));
        let is_verdict = |outcome: Outcome| match (outcome.verdict, outcome.reason) {
            (Verdict::Won(alliance), _) if usize::from(alliance) >= scenario.alliances.len() => false,
            (_, EndReason::Objective(side)) => side.index() < scenario.sides.len(),
            _ => true,
        };
        let is_paused = match self.round.phase {
            Phase::Turns => self.round.turn.is_some_and(is_turn) && self.round.outcome.is_none(),
            Phase::Over => self.round.turn.is_none() && self.round.outcome.is_some_and(is_verdict),
            Phase::Opening | Phase::Closing => self.round.turn.is_none() && self.round.outcome.is_none(),
        };
        (is_paused && self.round.number <= scenario.rules.round_limit && self.order.next <= order.len())
            && (order.iter().all(is_creature) && order.is_sorted_by(|a, b| a < b))
            && (self.holds.len() == scenario.zones.len() && self.clouds.iter().all(is_cloud) && has_sound_lists)
    }
}

fn is_on_map(origin: Origin, scenario: &CompiledScenario) -> bool {
    origin.shape.is_none_or(|(unit, variant)| {
        let variant = scenario.roster.get(unit.index()).and_then(|entry| entry.variants.get(usize::from(variant)));
        variant.is_some_and(|variant| variant.nav.grid.shape().is_on_map(origin.anchor, &scenario.board))
    })
}

impl UnitRecord {
    fn is_sound(&self, entry: &RosterEntry, scenario: &CompiledScenario) -> bool {
        let (defs, inventory, combat) = (&scenario.defs, &self.inventory, &self.combat);
        let Some(variant) = entry.variants.get(usize::from(self.variant)) else { return false };
        let is_unit = |unit: UnitId| unit.index() < scenario.roster.len();
        let is_own = |weapon| weapon == defs.unarmed || variant.weapons.contains(&weapon);
        let mut weapons = inventory.weapons.iter().chain(inventory.dropped.iter().map(|(carried, _)| carried));
        (self.vitals.health.could_follow(&variant.vitals.health)
            && self.stamina.energy <= entry.variants[0].energy.max(variant.energy))
            && (self.presence != Presence::Standing || !self.vitals.health.is_out())
            && (is_own(self.hand.weapon)
                && usize::from(self.hand.mode) < defs.weapons[self.hand.weapon.index()].modes.len())
            && (weapons.all(|carried| is_own(carried.weapon))
                && inventory.belt.iter().chain(&inventory.pack).all(|item| item.index() < defs.items.len()))
            && self.statuses.0.iter().all(|held| {
                defs.statuses.get(held.status.index()).is_some_and(|status| (1..=status.stacks).contains(&held.stacks))
                    && is_unit(held.source)
            })
            && (combat.parry.is_none_or(|(foe, _)| is_unit(foe))
                && (Tenths::ZERO..=Tenths::points(100)).contains(&combat.wear))
            && (entry.side.is_some() || (self.initiative.score.is_none() && !combat.unaware))
    }

    fn takes_its_place(&self, unit: UnitId, scenario: &CompiledScenario, obstacles: &mut Obstacles) -> bool {
        let variant = &scenario.entry(unit).variants[usize::from(self.variant)];
        let Some(at) = self.at else { return self.presence == Presence::Absent };
        let shape = variant.nav.grid.shape();
        let Some(cell) = scenario.board.cell(at).filter(|&cell| shape.is_on_map(cell, &scenario.board)) else {
            return false;
        };
        if self.presence != Presence::Standing || !variant.blocks() {
            return true;
        }
        let has_room = obstacles.has_room(shape.at(cell), unit.occupant())
            && (variant.object.is_some() || variant.nav.grid.fits(cell));
        obstacles.hold(shape.at(cell), unit.occupant());
        has_room
    }
}
