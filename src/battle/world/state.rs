//! A battle that can be changed, and the changes that keep the spatial index in step with the components.

use super::components::{
    CombatState, EquippedWeapon, Initiative, Inventory, Placement, Presence, Stamina, Statuses, UnitStats, UnitVitals,
};
use super::resources::{ActiveCloud, Hold, Marking, RoundStartPositions, RoundState, TriggerCount, TurnOrder};
use super::spatial::SpatialIndex;
use super::view::BattleView;
use crate::effect::Hook;
use crate::map::{Board, Body, Cell, Coord, SightBlocker};
use crate::rules::Ruleset;
use crate::scenario::{AllianceId, CompiledScenario, Definitions, Mode, UnitId, UnitVariant};

/// The same resources and columns as a [`BattleView`], borrowed for writing.
#[derive(Debug)]
pub(crate) struct BattleState<'a> {
    pub scenario: &'a CompiledScenario,
    pub round: &'a mut RoundState,
    pub order: &'a mut TurnOrder,
    pub holds: &'a mut Vec<Hold>,
    pub clouds: &'a mut Vec<ActiveCloud>,
    pub marks: &'a mut Vec<(Coord, Marking)>,
    pub trigger_counts: &'a mut Vec<TriggerCount>,
    pub start_positions: &'a mut RoundStartPositions,
    pub spatial: &'a mut SpatialIndex,
    pub placements: &'a mut [Placement],
    pub vitals: &'a mut [UnitVitals],
    pub staminas: &'a mut [Stamina],
    pub equipped: &'a mut [EquippedWeapon],
    pub initiatives: &'a mut [Initiative],
    pub inventories: &'a mut [Inventory],
    pub statuses: &'a mut [Statuses],
    pub combat_states: &'a mut [CombatState],
    pub stats: &'a mut [UnitStats],
}

/// Queries go through [`Self::view`]. The few here give parts of the scenario, which outlive the borrow of the state.
impl<'a> BattleState<'a> {
    #[inline(always)]
    pub(crate) fn view(&self) -> BattleView<'_> {
        BattleView {
            scenario: self.scenario,
            round: self.round,
            order: self.order,
            holds: self.holds,
            clouds: self.clouds,
            marks: self.marks,
            trigger_counts: self.trigger_counts,
            start_positions: self.start_positions,
            spatial: self.spatial,
            placements: self.placements,
            vitals: self.vitals,
            staminas: self.staminas,
            equipped: self.equipped,
            initiatives: self.initiatives,
            inventories: self.inventories,
            statuses: self.statuses,
            combat_states: self.combat_states,
            stats: self.stats,
        }
    }

    #[inline]
    pub(in crate::battle) fn rules(&self) -> &'a Ruleset {
        &self.scenario.rules
    }

    #[inline]
    pub(in crate::battle) fn board(&self) -> &'a Board {
        &self.scenario.board
    }

    #[inline]
    pub(in crate::battle) fn defs(&self) -> &'a Definitions {
        &self.scenario.defs
    }

    #[inline(always)]
    pub(in crate::battle) fn variant(&self, unit: UnitId) -> &'a UnitVariant {
        self.scenario.variant(unit, self.placements[unit.index()].variant)
    }

    #[inline(always)]
    pub(in crate::battle) fn cell(&self, unit: UnitId) -> Cell {
        self.placements[unit.index()].cell
    }

    #[inline(always)]
    pub(in crate::battle) fn body(&self, unit: UnitId) -> Body<'a> {
        self.body_at(unit, self.cell(unit))
    }

    #[inline(always)]
    pub(in crate::battle) fn body_at(&self, unit: UnitId, anchor: Cell) -> Body<'a> {
        self.scenario.body(unit, || self.placements[unit.index()].variant, anchor)
    }

    #[inline(always)]
    pub(in crate::battle) fn mode(&self, hand: EquippedWeapon) -> &'a Mode {
        hand.mode_in(self.defs())
    }

    #[inline(always)]
    pub(in crate::battle) fn is_standing(&self, unit: UnitId) -> bool {
        self.placements[unit.index()].presence == Presence::Standing
    }

    /// As a view answers it. A view is laid out in memory only for a unit that something may hinder.
    #[inline(always)]
    pub(in crate::battle) fn can_act(&self, unit: UnitId) -> bool {
        self.is_standing(unit) && (self.view().is_unhindered(unit, self.variant(unit)) || self.is_free_to_act(unit))
    }

    #[inline(never)]
    fn is_free_to_act(&self, unit: UnitId) -> bool {
        self.view().can_act(unit)
    }
}

impl BattleState<'_> {
    /// Puts a unit on the map, where there must be room.
    #[inline]
    pub(in crate::battle) fn stand(&mut self, unit: UnitId, cell: Cell) {
        let placement = &mut self.placements[unit.index()];
        (placement.cell, placement.presence) = (cell, Presence::Standing);
        if self.variant(unit).blocks() {
            let body = self.body(unit);
            self.spatial.obstacles.hold(body, unit.occupant());
        }
        let alliance = self.view().alliance(unit);
        self.spatial.lists_of(alliance, |list| match list.last() {
            Some(&last) if last > unit => list.insert(list.partition_point(|&other| other < unit), unit),
            _ => list.push(unit),
        });
    }

    /// Takes a standing unit off the map.
    pub(in crate::battle) fn remove(&mut self, unit: UnitId, presence: Presence) {
        self.placements[unit.index()].presence = presence;
        self.index_if_dying(unit);
        if self.variant(unit).blocks() {
            let body = self.body(unit);
            self.spatial.obstacles.release(body);
        }
        let alliance = self.view().alliance(unit);
        self.spatial.lists_of(alliance, |list| {
            if let Ok(index) = list.binary_search(&unit) {
                list.remove(index);
            }
        });
        if alliance == AllianceId::NONE {
            self.rebuild_cover();
        }
    }

    /// Moves a standing creature to where there is room.
    #[inline]
    pub(in crate::battle) fn shift(&mut self, unit: UnitId, to: Cell) {
        let from = self.body(unit);
        self.spatial.obstacles.release(from);
        self.stand_again(unit, to);
    }

    /// The second half of [`Self::shift`], for a unit whose hexes have been released.
    #[inline]
    pub(in crate::battle) fn stand_again(&mut self, unit: UnitId, to: Cell) {
        let there = self.body_at(unit, to);
        self.spatial.obstacles.hold(there, unit.occupant());
        self.placements[unit.index()].cell = to;
    }

    /// Gives a standing unit another of its forms, for which there must be room.
    pub(in crate::battle) fn change_variant(&mut self, unit: UnitId, variant: u8) {
        self.remove(unit, Presence::Absent);
        self.placements[unit.index()].variant = variant;
        self.stand(unit, self.cell(unit));
        if self.variant(unit).object.is_some() {
            self.rebuild_cover();
        }
    }

    /// Works out again what blocks sight, gives cover or is a known hazard.
    pub(in crate::battle) fn rebuild_cover(&mut self) {
        self.spatial.obstacles.clear_shelter();
        for index in 0..self.spatial.objects.len() {
            let unit = self.spatial.objects[index];
            let (Some(object), known_to) = (&self.variant(unit).object, !self.view().combat_state(unit).hidden_from)
            else {
                continue;
            };
            for cell in self.body(unit).cells() {
                let obstacles = &mut self.spatial.obstacles;
                if object.blocks_sight {
                    obstacles.block_sight(
                        cell,
                        if object.blocks { SightBlocker::Solid } else { SightBlocker::Thin },
                        &self.scenario.board,
                    );
                }
                if let Some(cover) = object.cover {
                    obstacles.give_cover(cell, cover, &self.scenario.board);
                }
                if self.scenario.variant(unit, self.placements[unit.index()].variant).triggers.has(Hook::Enter) {
                    obstacles.mark_hazard(cell, known_to);
                }
            }
        }
        for active in self.clouds.iter().filter(|active| self.scenario.defs.clouds[active.cloud.index()].blocks_sight) {
            active
                .cells(self.scenario)
                .for_each(|cell| self.spatial.obstacles.block_sight(cell, SightBlocker::Thin, &self.scenario.board));
        }
        self.spatial.obstacles.keep_lines(&self.scenario.board);
    }

    /// Makes the spatial index agree with the components.
    pub(in crate::battle) fn rebuild_index(&mut self) {
        self.spatial.clear(self.scenario);
        for unit in self.scenario.unit_ids() {
            if self.is_standing(unit) {
                self.stand(unit, self.cell(unit));
            }
            self.index_if_dying(unit);
        }
        self.rebuild_cover();
    }

    #[inline]
    fn index_if_dying(&mut self, unit: UnitId) {
        if self.scenario.roster.len() > CompiledScenario::CROWD && self.view().presence(unit) == Presence::Dying {
            self.spatial.note_fallen(unit, self.board().coord(self.cell(unit)));
        }
    }
}
