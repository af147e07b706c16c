//! Who is on the map and what is in the way. All of it follows from the components, and is kept so
//! that a turn need not work it out.

use super::clock::Drift;
use super::{Presence, View};
use crate::board::{Body, Cell, Obstacles, Screen};
use crate::scenario::{AllianceId, Stage, UnitId};

/// Every list is in the order of ids, so that a restored battle has it as the first one did.
#[derive(Debug, Default)]
pub(crate) struct Ground {
    pub obstacles: Obstacles,
    /// By alliance: its standing units.
    pub members: Vec<Vec<UnitId>>,
    /// By alliance: the standing units of all the others.
    pub enemies: Vec<Vec<UnitId>>,
    pub objects: Vec<UnitId>,
    /// The world has been changed by hand, so a unit may hold a weapon that its form knows nothing of.
    pub is_arranged: bool,
}

impl Ground {
    pub(super) fn clear(&mut self, stage: &Stage) {
        self.obstacles.clear(&stage.board);
        self.objects.clear();
        self.is_arranged = false;
        for lists in [&mut self.members, &mut self.enemies] {
            lists.resize_with(stage.alliances.len(), Vec::new);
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

impl Drift {
    /// The hexes within its radius that its centre has a line to, over bare terrain.
    pub(crate) fn cells<'a>(&self, stage: &'a Stage) -> impl Iterator<Item = Cell> + use<'a> {
        let (drift, radius) = (*self, stage.lore.clouds[self.cloud.index()].radius);
        let cells = stage.board.cell(self.at).into_iter().flat_map(move |centre| stage.board.disc(centre, radius));
        cells.filter(move |&cell| drift.covers(Body::point(cell), stage))
    }

    pub(crate) fn covers(&self, body: Body, stage: &Stage) -> bool {
        let (board, radius) = (&stage.board, stage.lore.clouds[self.cloud.index()].radius);
        board.cell(self.at).is_some_and(|centre| board.sees(Body::point(centre), body, radius, &Obstacles::default()))
    }
}

impl View<'_> {
    /// Puts a unit on the map, where there must be room.
    #[inline]
    pub(super) fn stand(&mut self, unit: UnitId, cell: Cell) {
        let station = &mut self.stations[unit.index()];
        (station.cell, station.presence) = (cell, Presence::Standing);
        if self.form(unit).blocks() {
            let body = self.body(unit);
            self.ground.obstacles.hold(body, unit.token());
        }
        let alliance = self.alliance(unit);
        self.ground.lists_of(alliance, |list| match list.last() {
            Some(&last) if last > unit => list.insert(list.partition_point(|&other| other < unit), unit),
            _ => list.push(unit),
        });
    }

    /// Takes a standing unit off the map.
    pub(super) fn remove(&mut self, unit: UnitId, presence: Presence) {
        self.stations[unit.index()].presence = presence;
        if self.form(unit).blocks() {
            let body = self.body(unit);
            self.ground.obstacles.release(body);
        }
        let alliance = self.alliance(unit);
        self.ground.lists_of(alliance, |list| {
            if let Ok(place) = list.binary_search(&unit) {
                list.remove(place);
            }
        });
        if alliance == AllianceId::NONE {
            self.reshelter();
        }
    }

    /// Moves a standing creature to where there is room.
    #[inline]
    pub(super) fn shift(&mut self, unit: UnitId, to: Cell) {
        let (from, there) = (self.body(unit), self.body_at(unit, to));
        self.ground.obstacles.release(from);
        self.ground.obstacles.hold(there, unit.token());
        self.stations[unit.index()].cell = to;
    }

    /// Gives a standing unit another of its forms, for which there must be room.
    pub(super) fn reform(&mut self, unit: UnitId, form: u8) {
        self.remove(unit, Presence::Absent);
        self.stations[unit.index()].form = form;
        self.stand(unit, self.cell(unit));
        if self.form(unit).object.is_some() {
            self.reshelter();
        }
    }

    /// Works out again what blocks sight, gives cover or is a known hazard.
    pub(super) fn reshelter(&mut self) {
        self.ground.obstacles.clear_shelter();
        for place in 0..self.ground.objects.len() {
            let unit = self.ground.objects[place];
            let (Some(object), known_to) = (&self.form(unit).object, !self.bearing(unit).hidden_from) else { continue };
            for cell in self.body(unit).cells() {
                let obstacles = &mut self.ground.obstacles;
                if object.blocks_sight {
                    obstacles.screen(cell, if object.blocks { Screen::Solid } else { Screen::Thin }, &self.stage.board);
                }
                if let Some(cover) = object.cover {
                    obstacles.give_cover(cell, cover, &self.stage.board);
                }
                if !object.on_enter.is_empty() {
                    obstacles.mark_hazard(cell, known_to);
                }
            }
        }
        for drift in self.clock.clouds.iter().filter(|drift| self.stage.lore.clouds[drift.cloud.index()].blocks_sight) {
            drift
                .cells(self.stage)
                .for_each(|cell| self.ground.obstacles.screen(cell, Screen::Thin, &self.stage.board));
        }
    }

    /// Makes the ground agree with the components.
    pub(super) fn rebuild_ground(&mut self) {
        self.ground.clear(self.stage);
        for unit in self.stage.unit_ids() {
            if self.is_standing(unit) {
                self.stand(unit, self.cell(unit));
            }
        }
        self.reshelter();
    }
}
