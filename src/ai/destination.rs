//! The way through a crowd to a unit, a zone or the edge, at a cost that does not grow with the crowd.

use std::collections::VecDeque;

use crate::battle::{Approach, BattleView, Turn};
use crate::effect::ZoneId;
use crate::map::{Cell, FlowField, MovementGrid, PathQuery, Step};
use crate::scenario::UnitId;

/// How much farther than one move a unit in a crowd will go round others to reach its goal.
pub(super) const DETOUR: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Destination {
    Unit(UnitId),
    Zone(ZoneId),
    Edge,
}

impl Destination {
    /// The hexes of it that are within `radius` of `centre`, and perhaps others.
    fn cells_near(self, view: &BattleView, centre: Cell, radius: u32) -> Vec<Cell> {
        let near = view.board().disc(centre, radius);
        match self {
            Self::Unit(other) => view.body(other).cells().collect(),
            Self::Zone(zone) => near.filter(|&cell| view.scenario.zones[zone.index()].contains(cell)).collect(),
            Self::Edge => near.filter(|&cell| view.board().is_edge(cell)).collect(),
        }
    }
}

/// Flow fields toward zones and the edge, the newest first.
#[derive(Debug, Default)]
pub(super) struct PlaceFields(VecDeque<(PlaceKey, FlowField)>);

/// The addresses of a movement grid and of a zone's hexes, which the scenario keeps alive.
type PlaceKey = (usize, Option<usize>);

impl PlaceFields {
    const MAX_KEPT: usize = 32;

    /// The way to have a destination within `reach`. The turn's pathfinder keeps its route.
    pub(super) fn approach(&mut self, turn: &mut Turn, destination: Destination, reach: u32) -> Option<Approach> {
        let (view, unit) = (turn.view, turn.unit);
        let (query, range, speed) = (view.path_query(unit), view.range_left(unit), view.speed_left(unit));
        let goals =
            destination.cells_near(view, query.body.anchor, speed + DETOUR + reach.min(1) + query.body.extent());
        let tables = view.variant(unit).nav.tables(reach);
        let mut cost = turn.pathfinder.plan(&query, tables, goals.into_iter(), speed + DETOUR, turn.rng);
        if cost.is_none() {
            let mut follow = |zone| {
                let field = self.field(view, zone, query.grid);
                turn.pathfinder.follow(&query, |cell| field.cost(cell), range, DETOUR, turn.rng)
            };
            cost = match destination {
                Destination::Zone(zone) => follow(Some(zone)),
                Destination::Edge => follow(None),
                Destination::Unit(_) => {
                    let hopeful = PathQuery { hopeful: true, wary: 0, ..query };
                    let cost = turn.pathfinder.plan_again(&hopeful, tables, u32::MAX - 1, turn.rng)?;
                    let route = turn.pathfinder.route();
                    let ahead = *route.iter().find(|step| step.cost >= range).or(route.last())?;
                    let distance = |cell| view.board().distance(cell, ahead.cell);
                    let detour = DETOUR + ahead.cost - distance(query.body.anchor);
                    // The route over bare terrain is taken if it is free, and else the best way toward its end.
                    let is_free = |step: &Step| query.can_stop(step.cell);
                    if !route.iter().take_while(|step| step.cost <= range).all(is_free) {
                        turn.pathfinder.follow(&query, distance, range, detour, turn.rng);
                    }
                    Some(cost)
                }
            };
        }
        Some(Approach {
            cost: cost?,
            is_open: true,
            leg: turn.pathfinder.leg(&query, view.until_halted(unit, turn.pathfinder, range)),
        })
    }

    /// The field toward a zone, or else toward the edge.
    fn field(&mut self, view: &BattleView, zone: Option<ZoneId>, grid: &MovementGrid) -> &FlowField {
        let (board, zone) = (view.board(), zone.map(|zone| &view.scenario.zones[zone.index()].cells));
        let key = (std::ptr::from_ref(grid).addr(), zone.map(|cells| cells.address()));
        let index = self.0.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            let mut field = FlowField::default();
            let is_at_edge = |&cell: &Cell| grid.fits(cell) && !grid.shape().at(cell).all(|hex| !board.is_edge(hex));
            match zone {
                Some(cells) => field.fill(grid, board, cells.iter()),
                None => field.fill(grid, board, board.cells().filter(is_at_edge)),
            }
            self.0.truncate(Self::MAX_KEPT - 1);
            self.0.push_front((key, field));
            0
        });
        &self.0[index].1
    }
}
