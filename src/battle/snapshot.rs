//! A battle's whole state as plain data, for undo, saves and carrying a party on.

use serde::{Deserialize, Serialize};

use super::clock::{Clock, Phase};
use super::components::{Bearing, Initiative, Kit, Life, Poise, Station, Statuses};
use super::dice::Streams;
use super::field::Field;
use super::{BattleKey, Deeds, Hand, Presence, Verdict, View};
use crate::board::{Coord, Obstacles};
use crate::rules::{Tenths, Vitals};
use crate::scenario::{Slot, Stage, UnitId};

/// A battle at one moment, dice and all. Restored, it goes on exactly as the first did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) clock: Clock,
    /// By [`UnitId`].
    pub(crate) units: Vec<UnitRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct UnitRecord {
    pub presence: Presence,
    /// None while it is absent.
    pub at: Option<Coord>,
    pub form: u8,
    pub vitals: Vitals,
    pub poise: Poise,
    pub hand: Hand,
    pub initiative: Initiative,
    pub kit: Kit,
    pub statuses: Statuses,
    pub bearing: Bearing,
    pub deeds: Deeds,
    dice: Streams,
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
    pub(super) fn check(&self, stage: &Stage) -> Result<(), Mismatch> {
        if self.units.len() != stage.slots.len() {
            return Err(Mismatch(format!("it has {} units, and the scenario {}", self.units.len(), stage.slots.len())));
        }
        let mut obstacles = Obstacles::default();
        obstacles.clear(&stage.board);
        for (unit, record) in stage.unit_ids().zip(&self.units) {
            let slot = stage.slot(unit);
            let is_mutual = |grapple: super::components::Grapple| {
                self.units
                    .get(grapple.other.index())
                    .is_some_and(|other| other.bearing.grapple.is_some_and(|back| back.other == unit))
            };
            if !(record.is_sound(slot, stage)
                && record.takes_its_place(unit, stage, &mut obstacles)
                && record.bearing.grapple.is_none_or(is_mutual))
            {
                return Err(Mismatch(format!("{} could not be as it says", slot.name)));
            }
        }
        if self.clock_is_sound(stage) {
            Ok(())
        } else {
            Err(Mismatch("its round or its turn order is impossible".to_owned()))
        }
    }

    fn clock_is_sound(&self, stage: &Stage) -> bool {
        let clock = &self.clock;
        let record = |unit: UnitId| self.units.get(unit.index());
        let is_creature =
            |&unit: &UnitId| record(unit).is_some_and(|record| record.at.is_some()) && stage.slot(unit).side.is_some();
        let mut order = clock.order.clone();
        order.sort_unstable();
        let is_turn = |turn: super::clock::TurnState| {
            is_creature(&turn.unit)
                && record(turn.unit).is_some_and(|record| record.presence == Presence::Standing)
                && [turn.speed_spent, turn.moved, turn.hexes].iter().all(|&points| points <= 10_000)
        };
        let is_cloud = |drift: &super::clock::Drift| {
            drift.cloud.index() < stage.lore.clouds.len()
                && stage.board.cell(drift.at).is_some()
                && record(drift.source).is_some_and(|source| source.at.is_some())
        };
        let is_verdict = |outcome: super::Outcome| match (outcome.verdict, outcome.reason) {
            (Verdict::Won(alliance), _) if usize::from(alliance) >= stage.alliances.len() => false,
            (_, super::EndReason::Objective(side)) => side.index() < stage.sides.len(),
            _ => true,
        };
        let is_paused = match clock.phase {
            Phase::Turns => clock.turn.is_some_and(is_turn) && clock.outcome.is_none(),
            Phase::Over => clock.turn.is_none() && clock.outcome.is_some_and(is_verdict),
            Phase::Opening | Phase::Closing => clock.turn.is_none() && clock.outcome.is_none(),
        };
        (is_paused && clock.round <= stage.rules.round_limit && clock.next <= order.len())
            && (order.iter().all(is_creature) && order.is_sorted_by(|a, b| a < b))
            && (clock.held.len() == stage.zones.len() && clock.clouds.iter().all(is_cloud))
            && (clock.intricate || !stage.intricate)
    }
}

impl UnitRecord {
    fn is_sound(&self, slot: &Slot, stage: &Stage) -> bool {
        let (lore, kit, bearing) = (&stage.lore, &self.kit, &self.bearing);
        let Some(form) = slot.forms.get(usize::from(self.form)) else { return false };
        let is_unit = |unit: UnitId| unit.index() < stage.slots.len();
        let is_own = |weapon| weapon == lore.unarmed || form.arms.contains(&weapon);
        let mut arms = kit.arms.iter().chain(kit.dropped.iter().map(|(arm, _)| arm));
        (self.vitals.health.could_follow(&form.vitals.health) && self.poise.energy <= slot.forms[0].energy)
            && (self.presence != Presence::Standing || !self.vitals.health.is_out())
            && (is_own(self.hand.weapon)
                && usize::from(self.hand.mode) < lore.weapons[self.hand.weapon.index()].modes.len())
            && (arms.all(|arm| is_own(arm.weapon))
                && kit.belt.iter().chain(&kit.pack).all(|item| item.index() < lore.items.len()))
            && self.statuses.0.iter().all(|held| held.status.index() < lore.statuses.len() && is_unit(held.source))
            && (bearing.parry.is_none_or(|(foe, _)| is_unit(foe))
                && (Tenths::ZERO..=Tenths::points(100)).contains(&bearing.wear))
            && (slot.side.is_some() || (self.initiative.score.is_none() && !bearing.unaware))
    }

    fn takes_its_place(&self, unit: UnitId, stage: &Stage, obstacles: &mut Obstacles) -> bool {
        let form = &stage.slot(unit).forms[usize::from(self.form)];
        let Some(at) = self.at else { return self.presence == Presence::Absent };
        let shape = form.ways.mover.shape();
        let Some(cell) = stage.board.cell(at).filter(|&cell| shape.is_on_map(cell, &stage.board)) else { return false };
        if self.presence != Presence::Standing || !form.blocks() {
            return true;
        }
        let has_room =
            obstacles.has_room(shape.at(cell), unit.token()) && (form.object.is_some() || form.ways.mover.fits(cell));
        obstacles.hold(shape.at(cell), unit.token());
        has_room
    }
}

impl Field<'_> {
    pub(super) fn snapshot(&self) -> Snapshot {
        let record = |unit: UnitId| {
            let (index, Station { cell, presence, form }) = (unit.index(), self.stations[unit.index()]);
            UnitRecord {
                presence,
                at: (presence != Presence::Absent).then(|| self.board().coord(cell)),
                form,
                vitals: self.lives[index].0,
                poise: self.poises[index],
                hand: self.hands[index],
                initiative: self.initiatives[index],
                kit: self.kits[index].clone(),
                statuses: self.statuses[index].clone(),
                bearing: self.bearings[index],
                deeds: self.deeds[index],
                dice: self.streams[index].clone(),
            }
        };
        Snapshot { clock: self.clock.clone(), units: self.stage.unit_ids().map(record).collect() }
    }

    /// The snapshot must have been checked.
    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        self.clock.copy(&snapshot.clock);
        for (index, record) in snapshot.units.iter().enumerate() {
            let cell = record.at.and_then(|at| self.board().cell(at)).unwrap_or_default();
            self.stations[index] = Station { cell, presence: record.presence, form: record.form };
            self.lives[index] = Life(record.vitals);
            self.poises[index] = record.poise;
            self.hands[index] = record.hand;
            self.initiatives[index] = record.initiative;
            self.kits[index].clone_from(&record.kit);
            self.statuses[index].clone_from(&record.statuses);
            self.bearings[index] = record.bearing;
            self.deeds[index] = record.deeds;
            self.streams[index].clone_from(&record.dice);
        }
        self.rebuild_ground();
        self.desk.lines.clear(self.view.stage);
        self.catch_up();
    }

    /// Becomes a copy of a battle on the same stage, with dice of its own.
    pub(super) fn imitate(&mut self, model: &View, key: BattleKey) {
        self.clock.copy(model.clock);
        self.clock.key = key;
        self.stations.copy_from_slice(model.stations);
        self.lives.copy_from_slice(model.lives);
        self.poises.copy_from_slice(model.poises);
        self.hands.copy_from_slice(model.hands);
        self.initiatives.copy_from_slice(model.initiatives);
        self.deeds.copy_from_slice(model.deeds);
        self.kits.clone_from_slice(model.kits);
        self.statuses.clone_from_slice(model.statuses);
        self.bearings.copy_from_slice(model.bearings);
        for (streams, slot) in self.streams.iter_mut().zip(&model.stage.slots) {
            *streams = Streams::new(key.seed_for(slot.dice_key));
        }
        self.rebuild_ground();
        self.desk.lines.clear(self.view.stage);
    }
}
