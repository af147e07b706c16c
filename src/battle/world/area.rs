//! Areas: whom they catch, and how often.

use arrayvec::ArrayVec;

use super::components::Presence;
use super::origin::Origin;
use super::view::BattleView;
use crate::effect::Effect;
use crate::map::{Body, Cell, Footprint};
use crate::rules::{Edition, Harm, Health};
use crate::scenario::{AllianceId, CompiledScenario, UnitId};

/// The hexes that an effect takes in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub origin: Origin,
    /// No hex of it is farther than this from its origin.
    pub radius: u32,
    pub shape: AreaShape,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum AreaShape {
    Disc,
    /// Toward this.
    Line(Origin),
    Cone(Origin),
    /// The hexes of the marking that has this serial.
    Marked(u32),
}

impl Area {
    pub(crate) fn disc(origin: Origin, radius: u32) -> Self {
        Self { origin, radius, shape: AreaShape::Disc }
    }
}

impl BattleView<'_> {
    /// A unit's hexes, as the place of an effect.
    pub(crate) fn origin_of(&self, unit: UnitId) -> Origin {
        self.origin_at(unit, self.cell(unit))
    }

    /// The first edition measured from the anchor alone.
    pub(crate) fn origin_at(&self, unit: UnitId, anchor: Cell) -> Origin {
        let is_wide = !self.body(unit).is_point() && self.rules().edition > Edition::First;
        Origin { anchor, shape: is_wide.then_some((unit, self.placements[unit.index()].variant)) }
    }

    /// How far from `centre` a body is, if it is within `radius` and nothing solid lies between.
    pub(crate) fn distance_within(&self, centre: Origin, body: Body, radius: u32) -> Option<u32> {
        let distance = self.board().gap(centre.body(self.scenario), body);
        (distance <= radius && self.board().spreads(centre.body(self.scenario), body, radius, &self.spatial.obstacles))
            .then_some(distance)
    }

    /// Whether an area takes in any hex of a body.
    pub(crate) fn catches(&self, area: Area, body: Body) -> bool {
        let (board, origin) = (self.board(), area.origin.body(self.scenario));
        let is_out_to =
            |cell| self.distance_within(area.origin, Body::point(cell), area.radius).is_some_and(|gap| gap > 0);
        let mut cells = body.cells();
        match area.shape {
            AreaShape::Disc => self.distance_within(area.origin, body, area.radius).is_some(),
            AreaShape::Line(aim) => {
                cells.any(|cell| board.is_on_line(origin, aim.body(self.scenario), cell) && is_out_to(cell))
            }
            AreaShape::Cone(aim) => {
                cells.any(|cell| board.is_in_cone(origin, aim.body(self.scenario), cell) && is_out_to(cell))
            }
            AreaShape::Marked(serial) => cells.any(|cell| {
                self.marks.iter().any(|(hex, marking)| marking.serial == serial && *hex == board.coord(cell))
            }),
        }
    }

    /// The hexes of an area that anything could stand on.
    pub(crate) fn cells_in_area(&self, area: Area) -> impl Iterator<Item = Cell> + '_ {
        let near = self.board().disc(area.origin.anchor, area.radius + area.origin.body(self.scenario).extent());
        near.filter(move |&cell| self.board().tile(cell).flyable && self.catches(area, Body::point(cell)))
    }

    /// Adds everything in an area that can be hurt, by alliance and then by id, and then the dying if they are wanted.
    pub(crate) fn units_in_area(&self, area: Area, with_dying: bool, units: &mut impl Extend<UnitId>) {
        let is_inside = |&unit: &UnitId| self.variant(unit).can_be_hurt() && self.catches(area, self.body(unit));
        self.creatures_in_area(area, units);
        units.extend(self.spatial.objects.iter().copied().filter(is_inside));
        if with_dying {
            self.dying_in_area(area, units);
        }
    }

    pub(crate) fn creatures_in_area(&self, area: Area, units: &mut impl Extend<UnitId>) {
        self.creatures_near(area.origin.body(self.scenario), area.radius, |unit| {
            units.extend(Some(unit).filter(|&unit| self.catches(area, self.body(unit))))
        });
    }

    pub(crate) fn dying_in_area(&self, area: Area, units: &mut impl Extend<UnitId>) {
        let is_caught = |&unit: &UnitId| self.presence(unit) == Presence::Dying && self.catches(area, self.body(unit));
        if self.scenario.roster.len() > CompiledScenario::CROWD {
            units.extend(self.fallen_near(area).into_iter().filter(is_caught));
        } else {
            units.extend(self.scenario.unit_ids().filter(is_caught));
        }
    }

    /// In a large battle, every unit that began dying near enough to be in an area, by id.
    fn fallen_near(&self, area: Area) -> Vec<UnitId> {
        let own_extent = if self.scenario.all_single { 0 } else { Footprint::MAX_HEXES as u32 };
        let radius = area.radius.saturating_add(area.origin.body(self.scenario).extent() + own_extent);
        let centre = self.board().coord(area.origin.anchor);
        let mut fallen: Vec<_> =
            self.spatial.fallen_around(centre, u16::try_from(radius).unwrap_or(u16::MAX)).collect();
        fallen.sort_unstable();
        fallen.dedup();
        fallen
    }

    /// Calls `visit` with each standing creature within `radius` of a body, by alliance and then by id.
    pub(crate) fn creatures_near(&self, body: Body, radius: u32, visit: impl FnMut(UnitId)) {
        self.some_creatures_near(body, radius, |_| true, visit);
    }

    /// As [`Self::creatures_near`], with only those that `is_wanted` accepts.
    pub(super) fn some_creatures_near(
        &self,
        body: Body,
        radius: u32,
        is_wanted: impl Fn(&UnitId) -> bool,
        mut visit: impl FnMut(UnitId),
    ) {
        let is_near = |&unit: &UnitId| self.board().is_within(body, self.body(unit), radius);
        // In a large battle the hexes around are fewer than the units, unless the radius is large too.
        let mut found = ArrayVec::<UnitId, 256>::new();
        let is_scanned = self.scenario.roster.len() > CompiledScenario::CROWD && {
            let area = (body.anchor, radius.saturating_add(body.extent()));
            let everyone = [UnitId(0), UnitId(UnitId::MAX as u16)].map(UnitId::occupant);
            radius <= Effect::WIDEST
                && self.spatial.obstacles.scan(self.board(), area, everyone, |_, other| {
                    !is_wanted(&UnitId(other.0)) || found.try_push(UnitId(other.0)).is_ok()
                })
        };
        if !is_scanned {
            for &unit in self.spatial.members.iter().flatten() {
                if is_wanted(&unit) && is_near(&unit) {
                    visit(unit);
                }
            }
            return;
        }
        found.retain(|unit| self.alliance(*unit) != AllianceId::NONE);
        found.sort_unstable_by_key(|&unit| (self.alliance(unit).0, unit));
        found.chunk_by(PartialEq::eq).map(|hexes| hexes[0]).filter(is_near).for_each(&mut visit);
    }

    /// How many times an area hits a unit: once a member of a swarm, once a covered hex of a formation.
    pub(crate) fn hits_within(&self, unit: UnitId, area: Area) -> u32 {
        let is_covered = |hex: &Body| match area.shape {
            AreaShape::Disc => self.board().is_within(area.origin.body(self.scenario), *hex, area.radius),
            AreaShape::Line(_) | AreaShape::Cone(_) | AreaShape::Marked(_) => self.catches(area, *hex),
        };
        if self.variant(unit).formation.is_some() {
            self.body(unit).cells().map(Body::point).filter(is_covered).count() as u32
        } else {
            self.health(unit).members()
        }
    }

    /// In an area each member of a swarm takes its own blow, which can do no more than kill it.
    pub(in crate::battle) fn most_of_each_hit(&self, unit: UnitId, hits: u32) -> Option<Harm> {
        match *self.health(unit) {
            Health::Points(pool) if hits > 1 && self.variant(unit).is_swarm() => {
                Some(crate::rules::Harm::Points(pool.each))
            }
            _ => None,
        }
    }
}
