//! The parameters by which a system borrows the whole battle, to read or to write.

use bevy_ecs::change_detection::{ContiguousMut, DetectChangesMut};
use bevy_ecs::prelude::{Query, Res, ResMut};
use bevy_ecs::system::SystemParam;

use super::components::{
    CombatState, EquippedWeapon, Initiative, Inventory, Placement, Stamina, Statuses, UnitStats, UnitVitals,
};
use super::resources::{
    Clouds, CurrentScenario, MarkedHexes, RoundStartPositions, RoundState, TriggerCounts, TurnOrder, ZoneHolds,
};
use super::rng::UnitRng;
use super::spatial::SpatialIndex;
use super::state::BattleState;
use super::view::BattleView;

/// The components of every unit and object. All share one table, in the order of their ids.
pub(in crate::battle) type UnitBundle =
    (Placement, UnitVitals, Stamina, EquippedWeapon, Initiative, Inventory, Statuses, CombatState, UnitStats, UnitRng);

type Columns = (
    &'static Placement,
    &'static UnitVitals,
    &'static Stamina,
    &'static EquippedWeapon,
    &'static Initiative,
    &'static Inventory,
    &'static Statuses,
    &'static CombatState,
    &'static UnitStats,
);
type ColumnsMut = (
    &'static mut Placement,
    &'static mut UnitVitals,
    &'static mut Stamina,
    &'static mut EquippedWeapon,
    &'static mut Initiative,
    &'static mut Inventory,
    &'static mut Statuses,
    &'static mut CombatState,
    &'static mut UnitStats,
);

/// A column as a slice. Nothing reads change ticks, so none is written.
#[inline(always)]
pub(in crate::battle) fn column<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
    ContiguousMut::bypass_change_detection_split(column).0
}

/// Reads the whole battle but its dice, as any system must that evaluates a designer's conditions.
#[derive(SystemParam)]
pub(in crate::battle) struct ReadBattle<'w, 's> {
    order: Res<'w, TurnOrder>,
    rest: ReadUnordered<'w, 's>,
}

impl ReadBattle<'_, '_> {
    /// None only if the world has no units, which a checked scenario rules out.
    #[inline(always)]
    pub(in crate::battle) fn view(&self) -> Option<BattleView<'_>> {
        self.rest.view(&self.order)
    }
}

/// The same without the turn order, for the system that writes that.
#[derive(SystemParam)]
pub(in crate::battle) struct ReadUnordered<'w, 's> {
    scenario: Res<'w, CurrentScenario>,
    round: Res<'w, RoundState>,
    holds: Res<'w, ZoneHolds>,
    clouds: Res<'w, Clouds>,
    marks: Res<'w, MarkedHexes>,
    trigger_counts: Res<'w, TriggerCounts>,
    start_positions: Res<'w, RoundStartPositions>,
    spatial: Res<'w, SpatialIndex>,
    units: Query<'w, 's, Columns>,
}

impl ReadUnordered<'_, '_> {
    #[inline(always)]
    pub(in crate::battle) fn view<'a>(&'a self, order: &'a TurnOrder) -> Option<BattleView<'a>> {
        let (placements, vitals, staminas, equipped, initiatives, inventories, statuses, combat_states, stats) =
            self.units.contiguous_iter().ok()?.next()?;
        // Another set-up may need more entities than this one.
        let length = self.scenario.0.roster.len();
        Some(BattleView {
            scenario: &self.scenario.0,
            round: &self.round,
            order,
            holds: &self.holds.0,
            clouds: &self.clouds.0,
            marks: &self.marks.0,
            trigger_counts: &self.trigger_counts.0,
            start_positions: &self.start_positions,
            spatial: &self.spatial,
            placements: &placements[..length],
            vitals: &vitals[..length],
            staminas: &staminas[..length],
            equipped: &equipped[..length],
            initiatives: &initiatives[..length],
            inventories: &inventories[..length],
            statuses: &statuses[..length],
            combat_states: &combat_states[..length],
            stats: &stats[..length],
        })
    }
}

/// Writes the whole battle but its dice.
#[derive(SystemParam)]
pub(in crate::battle) struct WriteBattle<'w, 's> {
    scenario: Res<'w, CurrentScenario>,
    round: ResMut<'w, RoundState>,
    order: ResMut<'w, TurnOrder>,
    holds: ResMut<'w, ZoneHolds>,
    clouds: ResMut<'w, Clouds>,
    marks: ResMut<'w, MarkedHexes>,
    trigger_counts: ResMut<'w, TriggerCounts>,
    start_positions: ResMut<'w, RoundStartPositions>,
    spatial: ResMut<'w, SpatialIndex>,
    units: Query<'w, 's, ColumnsMut>,
}

impl WriteBattle<'_, '_> {
    /// None only if the world has no units, which a checked scenario rules out.
    #[inline(always)]
    pub(in crate::battle) fn state(&mut self) -> Option<BattleState<'_>> {
        let (placements, vitals, staminas, equipped, initiatives, inventories, statuses, combat_states, stats) =
            self.units.contiguous_iter_mut().ok()?.next()?;
        let length = self.scenario.0.roster.len();
        Some(BattleState {
            scenario: &self.scenario.0,
            round: self.round.bypass_change_detection(),
            order: self.order.bypass_change_detection(),
            holds: &mut self.holds.bypass_change_detection().0,
            clouds: &mut self.clouds.bypass_change_detection().0,
            marks: &mut self.marks.bypass_change_detection().0,
            trigger_counts: &mut self.trigger_counts.bypass_change_detection().0,
            start_positions: self.start_positions.bypass_change_detection(),
            spatial: self.spatial.bypass_change_detection(),
            placements: &mut column(placements)[..length],
            vitals: &mut column(vitals)[..length],
            staminas: &mut column(staminas)[..length],
            equipped: &mut column(equipped)[..length],
            initiatives: &mut column(initiatives)[..length],
            inventories: &mut column(inventories)[..length],
            statuses: &mut column(statuses)[..length],
            combat_states: &mut column(combat_states)[..length],
            stats: &mut column(stats)[..length],
        })
    }
}

/// Rolls the units' dice.
#[derive(SystemParam)]
pub(in crate::battle) struct RollDice<'w, 's>(Query<'w, 's, &'static mut UnitRng>);

impl RollDice<'_, '_> {
    /// By [`UnitId`].
    #[inline(always)]
    pub(in crate::battle) fn rngs(&mut self) -> Option<&mut [UnitRng]> {
        self.0.contiguous_iter_mut().ok()?.next().map(column)
    }
}
