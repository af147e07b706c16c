//! Who is on the map and what is in the way. All of it follows from the components, and is kept so
//! that a turn need not work it out.

use super::clock::ActiveCloud;
use super::{BattleView, Presence};
use crate::map::{Body, Cell, Obstacles, SightBlocker};
use crate::scenario::{AllianceId, CompiledScenario, UnitId};

/// Every list is in the order of ids, so that a restored battle has it as the first one did.
#[derive(Debug, Default)]
pub(crate) struct SpatialIndex {
    pub obstacles: Obstacles,
    /// By alliance: its standing units.
    pub members: Vec<Vec<UnitId>>,
    /// By alliance: the standing units of all the others.
    pub enemies: Vec<Vec<UnitId>>,
    pub objects: Vec<UnitId>,
    /// The world has been changed by hand, so a unit may hold a weapon that its form knows nothing of.
    pub is_arranged: bool,
}

impl SpatialIndex {
    pub(super) fn clear(&mut self, scenario: &CompiledScenario) {
        self.obstacles.clear(&scenario.board);
        self.objects.clear();
        self.is_arranged = false;
        for lists in [&mut self.members, &mut self.enemies] {
            lists.resize_with(scenario.alliances.len(), Vec::new);
            lists.iter_mut().for_each(Vec::clear);
        }
    }

    /// Calls `change` with each list that a unit of this alliance belongs in.
    #[inline]
    fn lists_of(&mut self, alliance: AllianceId, mut change: impl FnMut(&mut Vec<UnitId>)) {
        let Some(members) = self.members.get_mut(alliance.index()) else { return change(&mut self.objects) };
        change(members);
        self.enemies
            .iter_mut()
            .enumerate()
            .filter(|(other, _)| *other != alliance.index())
            .for_each(|(_, list)| change(list));
    }
}

impl ActiveCloud {
    /// The hexes within its radius that its centre has a line to, over bare terrain.
    pub(crate) fn cells<'a>(&self, scenario: &'a CompiledScenario) -> impl Iterator<Item = Cell> + use<'a> {
        let (active, radius) = (*self, scenario.defs.clouds[self.cloud.index()].radius);
        let cells =
            scenario.board.cell(self.at).into_iter().flat_map(move |centre| scenario.board.disc(centre, radius));
        cells.filter(move |&cell| active.covers(Body::point(cell), scenario))
    }

    pub(crate) fn covers(&self, body: Body, scenario: &CompiledScenario) -> bool {
        let (board, radius) = (&scenario.board, scenario.defs.clouds[self.cloud.index()].radius);
        board.cell(self.at).is_some_and(|centre| board.sees(Body::point(centre), body, radius, &Obstacles::default()))
    }
}

impl BattleView<'_> {
    /// Puts a unit on the map, where there must be room.
    #[inline]
    pub(super) fn stand(&mut self, unit: UnitId, cell: Cell) {
        let placement = &mut self.placements[unit.index()];
        (placement.cell, placement.presence) = (cell, Presence::Standing);
        if self.variant(unit).blocks() {
            let body = self.body(unit);
            self.spatial.obstacles.hold(body, unit.occupant());
        }
        let alliance = self.alliance(unit);
        self.spatial.lists_of(alliance, |list| match list.last() {
            Some(&last) if last > unit => list.insert(list.partition_point(|&other| other < unit), unit),
            _ => list.push(unit),
        });
    }

    /// Takes a standing unit off the map.
    pub(super) fn remove(&mut self, unit: UnitId, presence: Presence) {
        self.placements[unit.index()].presence = presence;
        if self.variant(unit).blocks() {
            let body = self.body(unit);
            self.spatial.obstacles.release(body);
        }
        let alliance = self.alliance(unit);
        self.spatial.lists_of(alliance, |list| {
            if let Ok(place) = list.binary_search(&unit) {
                list.remove(place);
            }
        });
        if alliance == AllianceId::NONE {
            self.rebuild_cover();
        }
    }

    /// Moves a standing creature to where there is room.
    #[inline]
    pub(super) fn shift(&mut self, unit: UnitId, to: Cell) {
        let (from, there) = (self.body(unit), self.body_at(unit, to));
        self.spatial.obstacles.release(from);
        self.spatial.obstacles.hold(there, unit.occupant());
        self.placements[unit.index()].cell = to;
    }

    /// Gives a standing unit another of its forms, for which there must be room.
    pub(super) fn change_variant(&mut self, unit: UnitId, variant: u8) {
        self.remove(unit, Presence::Absent);
        self.placements[unit.index()].variant = variant;
        self.stand(unit, self.cell(unit));
        if self.variant(unit).object.is_some() {
            self.rebuild_cover();
        }
    }

    /// Works out again what blocks sight, gives cover or is a known hazard.
    pub(super) fn rebuild_cover(&mut self) {
        self.spatial.obstacles.clear_shelter();
        for place in 0..self.spatial.objects.len() {
            let unit = self.spatial.objects[place];
            let (Some(object), known_to) = (&self.variant(unit).object, !self.combat_state(unit).hidden_from) else {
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
                if !object.on_enter.is_empty() {
                    obstacles.mark_hazard(cell, known_to);
                }
            }
        }
        for active in
            self.clock.clouds.iter().filter(|active| self.scenario.defs.clouds[active.cloud.index()].blocks_sight)
        {
            active
                .cells(self.scenario)
                .for_each(|cell| self.spatial.obstacles.block_sight(cell, SightBlocker::Thin, &self.scenario.board));
        }
    }

    /// Makes the ground agree with the components.
    pub(super) fn rebuild_ground(&mut self) {
        self.spatial.clear(self.scenario);
        for unit in self.scenario.unit_ids() {
            if self.is_standing(unit) {
                self.stand(unit, self.cell(unit));
            }
        }
        self.rebuild_cover();
    }
}
