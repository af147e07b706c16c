//! Takes snapshots, restores them, and copies one battle into another.

use super::data::{Snapshot, UnitRecord};
use crate::battle::outcome::BattleKey;
use crate::battle::systems::TurnContext;
use crate::battle::world::{
    ActiveCloud, BattleState, BattleView, Hold, Placement, Presence, RoundStartPositions, RoundState, TurnOrder,
    UnitRng, UnitVitals,
};
use crate::scenario::UnitId;

impl TurnContext<'_> {
    pub(in crate::battle) fn snapshot(&self) -> Snapshot {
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
        Snapshot {
            round: *self.round,
            order: self.order.clone(),
            holds: self.holds.clone(),
            clouds: self.clouds.clone(),
            marks: self.marks.clone(),
            trigger_counts: self.trigger_counts.clone(),
            start_positions: self.start_positions.clone(),
            units: self.scenario.unit_ids().map(record).collect(),
        }
    }

    /// The snapshot must have been checked.
    pub(in crate::battle) fn restore(&mut self, snapshot: &Snapshot) {
        *self.round = snapshot.round;
        self.marks.clone_from(&snapshot.marks);
        self.trigger_counts.clone_from(&snapshot.trigger_counts);
        self.copy_lists(&snapshot.order, &snapshot.holds, &snapshot.clouds, &snapshot.start_positions);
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
        self.refresh();
    }

    /// Becomes a copy of a battle on the same scenario, with dice of its own.
    pub(in crate::battle) fn copy_from(&mut self, model: &BattleView, key: BattleKey) {
        *self.round = RoundState { key, ..*model.round };
        self.marks.clone_from(model.marks);
        self.trigger_counts.clone_from(model.trigger_counts);
        self.copy_lists(model.order, model.holds, model.clouds, model.start_positions);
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
        self.refresh();
    }

    /// Brings all that follows from the components up to date.
    fn refresh(&mut self) {
        self.rebuild_index();
        self.chronicle.clear(self.state.scenario);
        self.log.catch_up(&self.state.view());
    }
}

impl BattleState<'_> {
    /// Copies the resources that hold lists, into the buffers that they have.
    fn copy_lists(
        &mut self,
        order: &TurnOrder,
        holds: &[Hold],
        clouds: &[ActiveCloud],
        positions: &RoundStartPositions,
    ) {
        self.order.units.clone_from(&order.units);
        (self.order.next, self.order.is_stale) = (order.next, order.is_stale);
        holds.clone_into(self.holds);
        clouds.clone_into(self.clouds);
        self.start_positions.hexes.clone_from(&positions.hexes);
        self.start_positions.digest = positions.digest;
    }
}
