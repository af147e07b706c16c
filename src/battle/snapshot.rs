//! A battle's whole state as plain data, for undo, saves and carrying a party on.

use serde::{Deserialize, Serialize};

use super::clock::{Phase, RoundState};
use super::components::{CombatState, Initiative, Inventory, Placement, Stamina, Statuses, UnitVitals};
use super::dice::UnitRng;
use super::field::TurnContext;
use super::{BattleKey, BattleView, EquippedWeapon, Presence, UnitStats, Verdict};
use crate::map::{Coord, Obstacles};
use crate::rules::{Tenths, Vitals};
use crate::scenario::{CompiledScenario, RosterEntry, UnitId};

/// A battle at one moment, dice and all. Restored, it goes on exactly as the first did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) clock: RoundState,
    /// By [`UnitId`].
    pub(crate) units: Vec<UnitRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct UnitRecord {
    pub presence: Presence,
    /// None while it is absent.
    pub at: Option<Coord>,
    pub variant: u8,
    pub vitals: Vitals,
    #[serde(rename = "poise")]
    pub stamina: Stamina,
    pub hand: EquippedWeapon,
    pub initiative: Initiative,
    #[serde(rename = "kit")]
    pub inventory: Inventory,
    pub statuses: Statuses,
    #[serde(rename = "bearing")]
    pub combat: CombatState,
    #[serde(rename = "deeds")]
    pub stats: UnitStats,
    dice: UnitRng,
}

/// A snapshot that no battle of this scenario could have given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved battle does not fit its scenario: {0}")]
pub struct Mismatch(String);

impl Snapshot {
    /// Which battle it is of.
    pub fn key(&self) -> BattleKey {
        self.clock.key
    }

    /// Checks every index and bound that a battle relies on, since a snapshot may come from a file.
    pub(super) fn check(&self, scenario: &CompiledScenario) -> Result<(), Mismatch> {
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
            let is_mutual = |grapple: super::components::Grapple| {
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
        if self.clock_is_sound(scenario) {
            Ok(())
        } else {
            Err(Mismatch("its round or its turn order is impossible".to_owned()))
        }
    }

    fn clock_is_sound(&self, scenario: &CompiledScenario) -> bool {
        let clock = &self.clock;
        let record = |unit: UnitId| self.units.get(unit.index());
        let is_creature = |&unit: &UnitId| {
            record(unit).is_some_and(|record| record.at.is_some()) && scenario.entry(unit).side.is_some()
        };
        let mut order = clock.order.clone();
        order.sort_unstable();
        let is_turn = |turn: super::clock::TurnState| {
            is_creature(&turn.unit)
                && record(turn.unit).is_some_and(|record| record.presence == Presence::Standing)
                && [turn.speed_spent, turn.moved, turn.hexes].iter().all(|&points| points <= 10_000)
        };
        let is_cloud = |active: &super::clock::ActiveCloud| {
            active.cloud.index() < scenario.defs.clouds.len()
                && scenario.board.cell(active.at).is_some()
                && record(active.source).is_some_and(|source| source.at.is_some())
        };
        let is_verdict = |outcome: super::Outcome| match (outcome.verdict, outcome.reason) {
            (Verdict::Won(alliance), _) if usize::from(alliance) >= scenario.alliances.len() => false,
            (_, super::EndReason::Objective(side)) => side.index() < scenario.sides.len(),
            _ => true,
        };
        let is_paused = match clock.phase {
            Phase::Turns => clock.turn.is_some_and(is_turn) && clock.outcome.is_none(),
            Phase::Over => clock.turn.is_none() && clock.outcome.is_some_and(is_verdict),
            Phase::Opening | Phase::Closing => clock.turn.is_none() && clock.outcome.is_none(),
        };
        (is_paused && clock.round <= scenario.rules.round_limit && clock.next <= order.len())
            && (order.iter().all(is_creature) && order.is_sorted_by(|a, b| a < b))
            && (clock.held.len() == scenario.zones.len() && clock.clouds.iter().all(is_cloud))
            && (clock.intricate || !scenario.intricate)
    }
}

impl UnitRecord {
    fn is_sound(&self, entry: &RosterEntry, scenario: &CompiledScenario) -> bool {
        let (defs, inventory, combat) = (&scenario.defs, &self.inventory, &self.combat);
        let Some(variant) = entry.variants.get(usize::from(self.variant)) else { return false };
        let is_unit = |unit: UnitId| unit.index() < scenario.roster.len();
        let is_own = |weapon| weapon == defs.unarmed || variant.weapons.contains(&weapon);
        let mut weapons = inventory.weapons.iter().chain(inventory.dropped.iter().map(|(carried, _)| carried));
        (self.vitals.health.could_follow(&variant.vitals.health) && self.stamina.energy <= entry.variants[0].energy)
            && (self.presence != Presence::Standing || !self.vitals.health.is_out())
            && (is_own(self.hand.weapon)
                && usize::from(self.hand.mode) < defs.weapons[self.hand.weapon.index()].modes.len())
            && (weapons.all(|carried| is_own(carried.weapon))
                && inventory.belt.iter().chain(&inventory.pack).all(|item| item.index() < defs.items.len()))
            && self.statuses.0.iter().all(|held| held.status.index() < defs.statuses.len() && is_unit(held.source))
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

impl TurnContext<'_> {
    pub(super) fn snapshot(&self) -> Snapshot {
        let record = |unit: UnitId| {
            let (index, Placement { cell, presence, variant }) = (unit.index(), self.placements[unit.index()]);
            UnitRecord {
                presence,
                at: (presence != Presence::Absent).then(|| self.board().coord(cell)),
                variant,
                vitals: self.vitals[index].0,
                stamina: self.staminas[index],
                hand: self.equipped[index],
                initiative: self.initiatives[index],
                inventory: self.inventories[index].clone(),
                statuses: self.statuses[index].clone(),
                combat: self.combat_states[index],
                stats: self.stats[index],
                dice: self.rngs[index].clone(),
            }
        };
        Snapshot { clock: self.clock.clone(), units: self.scenario.unit_ids().map(record).collect() }
    }

    /// The snapshot must have been checked.
    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        self.clock.copy(&snapshot.clock);
        for (index, record) in snapshot.units.iter().enumerate() {
            let cell = record.at.and_then(|at| self.board().cell(at)).unwrap_or_default();
            self.placements[index] = Placement { cell, presence: record.presence, variant: record.variant };
            self.vitals[index] = UnitVitals(record.vitals);
            self.staminas[index] = record.stamina;
            self.equipped[index] = record.hand;
            self.initiatives[index] = record.initiative;
            self.inventories[index].clone_from(&record.inventory);
            self.statuses[index].clone_from(&record.statuses);
            self.combat_states[index] = record.combat;
            self.stats[index] = record.stats;
            self.rngs[index].clone_from(&record.dice);
        }
        self.rebuild_ground();
        self.desk.lines.clear(self.view.scenario);
        self.catch_up();
    }

    /// Becomes a copy of a battle on the same scenario, with dice of its own.
    pub(super) fn copy_from(&mut self, model: &BattleView, key: BattleKey) {
        self.clock.copy(model.clock);
        self.clock.key = key;
        self.placements.copy_from_slice(model.placements);
        self.vitals.copy_from_slice(model.vitals);
        self.staminas.copy_from_slice(model.staminas);
        self.equipped.copy_from_slice(model.equipped);
        self.initiatives.copy_from_slice(model.initiatives);
        self.stats.copy_from_slice(model.stats);
        self.inventories.clone_from_slice(model.inventories);
        self.statuses.clone_from_slice(model.statuses);
        self.combat_states.copy_from_slice(model.combat_states);
        for (rngs, entry) in self.rngs.iter_mut().zip(&model.scenario.roster) {
            *rngs = UnitRng::new(key.seed_for(entry.dice_key));
        }
        self.rebuild_ground();
        self.desk.lines.clear(self.view.scenario);
    }
}
