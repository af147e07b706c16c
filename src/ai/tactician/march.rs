//! Turns without a blow: marching on the enemy or an objective, opening the way, and waiting.

use arrayvec::ArrayVec;

use super::assessment::Assessment;
use super::candidates::{Candidates, add};
use super::goal::{MoveGoal, Post};
use super::place::Place;
use super::plan::{Plan, Plans};
use crate::ai::navigator::{Navigator, TopK};
use crate::battle::{Approach, Command, RngStream};
use crate::effect::{Effect, Hook, PlaceEffect};
use crate::map::{Cell, Coord, Movement, Step, TieBreaker};

use crate::scenario::{UnitId, Weight};

/// Being outside a zone at all counts as this many movement points more.
const THRESHOLD: u32 = 2;
/// How many times its worth a unit gains by getting away, when that is its aim.
const ESCAPE: f32 = 10.0;
/// The rounds for which scouts make for one place.
const SCOUTING: u32 = 7;

impl<'a> Assessment<'_, 'a> {
    /// Weighs the steps toward the mission's post or quarry, if it has one that it can get to.
    #[inline(always)]
    pub(super) fn follow_mission(&mut self, candidates: &mut Candidates<'a>, plans: &mut Plans) -> Option<MoveGoal> {
        if self.mission.post.is_none() && self.mission.quarry.is_none() { None } else { self.pursue(candidates, plans) }
    }

    #[inline(never)]
    fn pursue(&mut self, candidates: &mut Candidates<'a>, plans: &mut Plans) -> Option<MoveGoal> {
        let (view, unit) = (self.view, self.unit);
        let mut goal = self.move_goal()?;
        let escape = self.mission.post.filter(|(post, _)| *post == Post::Edge).map(|_| ESCAPE * self.rating.worth);
        if let Some(gain) = escape.filter(|_| self.turn.check(Command::Flee).is_ok()) {
            plans.consider(Plan::just(Command::Flee, gain));
        }
        let bare = self.points_short(&goal, view.cell(unit));
        if bare > 0 {
            let approach = view.approach(
                unit,
                goal.hexes.iter().copied(),
                goal.reach,
                self.range,
                self.turn.pathfinder,
                self.turn.rng,
            )?;
            let beyond = if goal.zone.is_some() { THRESHOLD } else { 0 };
            goal.detour = (approach.cost + beyond).saturating_sub(bare);
            self.clear_the_way(&approach, goal.pull, candidates);
            let last = self.weigh_route(&approach, goal.pull, beyond, plans);
            let is_at_edge = |place: &Place| place.cost == approach.cost && place.cost < self.speed;
            if let Some((edge, gain)) = last.filter(is_at_edge).zip(escape) {
                let edge = edge.riskier(self.route_risk(edge.cost));
                self.offer(&edge, Command::Flee, gain, view.rules().minor_energy, plans);
            }
        }
        Some(goal)
    }

    fn move_goal(&mut self) -> Option<MoveGoal> {
        let (view, unit) = (self.view, self.unit);
        let quarry =
            self.mission.quarry.map(|quarry| (quarry, view.held(unit).weapon.reach, self.weights.of(Weight::Quarry)));
        let around = |(other, reach, pull): (UnitId, u32, f32)| (view.body(other).cells().collect(), reach, None, pull);
        let (goals, reach, zone, pull) = match self.mission.post {
            Some((Post::Zone(zone), pull)) => {
                (self.nearest_of(view.scenario.zones[zone.index()].cells.iter()), 0, Some(zone), pull)
            }
            Some((Post::Edge, pull)) => (
                self.nearest_of(self.analysis.edges.iter().copied()),
                u32::from(view.variant(unit).footprint.hexes().len() > 1),
                None,
                pull,
            ),
            // A guard fights whoever comes, and keeps close only while nobody does.
            Some((Post::Escort(ward), pull)) if self.foes.is_empty() && quarry.is_none() => around((ward, 1, pull)),
            Some((Post::Escort(_), _)) | None => around(quarry?),
        };
        Some(MoveGoal { hexes: goals, reach, zone, pull: pull * self.rating.turn.max(0.1), detour: 0 })
            .filter(|goal| !goal.hexes.is_empty())
    }

    /// Free hexes first, then the nearest.
    fn nearest_of(&mut self, cells: impl Iterator<Item = Cell>) -> ArrayVec<Cell, 13> {
        const KEPT: usize = 4;
        let (view, board, mut nearest) = (self.view, self.view.board(), TopK::<Cell, KEPT>::new());
        let (nav, here) = (&self.variant.nav, self.body.anchor);
        for cell in cells {
            if nav.grid.fits(cell) || (board.is_edge(cell) && board.tile(cell).walk_cost.is_some()) {
                let is_taken = view.holder(cell).is_some_and(|other| other != self.unit);
                let distance = nav.tables(0).estimate(here, cell, board) + 8 * u32::from(is_taken);
                nearest.offer((distance << 8 | self.turn.rng.pick(256)).into(), cell);
            }
        }
        nearest.0.into_iter().map(|(_, cell)| cell).collect()
    }

    fn points_short(&self, goal: &MoveGoal, cell: Cell) -> u32 {
        let (view, tables) = (self.view, self.view.variant(self.unit).nav.tables(goal.reach));
        let nearest =
            || goal.hexes.iter().map(|&hex| tables.estimate(cell, hex, view.board())).min().unwrap_or(0).min(1 << 16);
        match goal.zone {
            Some(zone) if view.is_in(self.unit, cell, zone) => 0,
            Some(_) => nearest() + THRESHOLD,
            None => nearest(),
        }
    }

    /// What being at a place, and not at the goal, costs.
    pub(super) fn shortfall(&self, goal: &MoveGoal, cell: Cell) -> f32 {
        match self.points_short(goal, cell) {
            0 => 0.0,
            points => goal.pull * (points + goal.detour) as f32,
        }
    }

    /// Weighs the steps toward the nearest foe, or toward where one might be. Gives what staying costs.
    #[inline(never)]
    pub(super) fn march(
        &mut self,
        candidates: &mut Candidates<'a>,
        navigator: &mut Navigator,
        plans: &mut Plans,
    ) -> f32 {
        let (view, unit) = (self.view, self.unit);
        if view.check_mobile(unit).is_err() {
            return 0.0;
        }
        let approach = navigator.approach(self.turn, view.held(unit).weapon.reach).or_else(|| self.scout());
        let Some(approach) = approach else { return self.take_shelter(plans) };
        let pull = self.posture.urgency;
        self.clear_the_way(&approach, pull, candidates);
        let last = self.weigh_route(&approach, pull, 0, plans);
        for candidate in candidates.iter() {
            let speed = self.speed;
            let is_beside =
                |place: &Place| (place.cost == 0 || place.cost < speed) && self.reaches(candidate, place.cell);
            if let Some(mut place) = [Place::new(self.body.anchor, 0)].into_iter().chain(last).find(is_beside) {
                place.risk = self.risk(place.cell).plus(self.route_risk(place.cost));
                self.weigh_candidate(candidate, &place.at_distance(pull * (approach.cost - place.cost) as f32), plans);
            }
        }
        pull * approach.cost as f32
    }

    /// One who has no way to the enemy gets out of its fire. Staying costs nothing more.
    #[cold]
    fn take_shelter(&mut self, plans: &mut Plans) -> f32 {
        if self.threatened_by(self.body.anchor).next().is_some() {
            (self.mission.is_patient, self.patience, self.caution) =
                (true, 1.0, self.caution.max(self.settings.caution));
            let mut places = Vec::new();
            self.survey(&Candidates::new(), &mut places);
            let here = self.risk(self.body.anchor).waiting;
            for place in places {
                if let Some(place) = self.confirm(Place { risk: self.risk(place.cell).plus(-here), ..place }) {
                    self.wait(&place, plans);
                }
            }
        }
        0.0
    }

    /// With no enemy known, an alliance goes first to where one started, and then from place to place.
    #[cold]
    fn scout(&mut self) -> Option<Approach> {
        let (view, unit, board) = (self.view, self.unit, self.view.board());
        if view.enemies(unit).is_empty() || view.foes(unit).next().is_some() {
            return None;
        }
        let leg = view.round.number / SCOUTING;
        let mut tie_break =
            RngStream::new(view.round.key.index << 20 ^ u64::from(leg) << 5 ^ u64::from(view.alliance(unit).0));
        let started = view
            .scenario
            .unit_ids()
            .filter(|&other| leg < 2 && view.is_hostile(unit, other))
            .filter_map(|other| view.scenario.spawn_of(other));
        let started = tie_break.least(started.map(|cell| (cell, ()))).map(|(cell, ())| cell);
        let anywhere = (0..20).filter_map(|_| {
            board.cell(Coord::new(
                tie_break.pick(board.width().into()) as u16,
                tie_break.pick(board.height().into()) as u16,
            ))
        });
        let mut goals =
            started.into_iter().chain(anywhere).filter(|&cell| board.tile(cell).walk_cost.is_some()).take(4);
        goals.find_map(|goal| {
            view.approach(unit, [goal].into_iter(), 1, self.range, self.turn.pathfinder, self.turn.rng)
        })
    }

    /// If an object is the first thing in the way of the pathfinder's route, considers opening or breaking it.
    fn clear_the_way(&mut self, approach: &Approach, pull: f32, candidates: &mut Candidates<'a>) {
        let (view, unit) = (self.view, self.unit);
        if approach.is_open {
            return;
        }
        let cells = self.turn.pathfinder.route().iter().flat_map(|step| view.body_at(unit, step.cell).cells());
        let Some(blocker) = cells.filter_map(|cell| view.holder(cell)).find(|&other| other != unit) else { return };
        let Some(object) = view.variant(blocker).object.as_ref().filter(|_| view.knows(view.alliance(unit), blocker))
        else {
            return;
        };
        let worth = pull * view.variant(unit).speed as f32 + self.rating.turn;
        if Effect::any(view.variant(blocker).triggers.on(Hook::Use), |effect| {
            matches!(effect, Effect::Place(PlaceEffect::Become(_)) | Effect::Place(PlaceEffect::Vanish))
        }) {
            add(candidates, self.operate_candidate(blocker, worth));
        }
        if object.breakable {
            add(candidates, self.attack_candidate(blocker, worth * self.breaks(blocker).sqrt()));
        }
    }

    /// Weighs stopping along the pathfinder's route, which ends `beyond` short of nothing. Gives the farthest stop.
    #[inline]
    fn weigh_route(&mut self, approach: &Approach, pull: f32, beyond: u32, plans: &mut Plans) -> Option<Place> {
        let (view, unit, last) = (self.view, self.unit, approach.leg.filter(|_| self.range > 0)?);
        let is_stop = |step: &Step| view.variant(unit).has_room(step.cell, unit, &view.spatial.obstacles);
        let mut stops = ArrayVec::<Step, 24>::new();
        stops.extend(Some(last).filter(|last| last.cost <= self.range));
        // A jump has no way to stop on.
        if self.variant.movement != Movement::Teleport {
            let earlier =
                self.turn.pathfinder.route().iter().rev().filter(|step| step.cost < last.cost.min(self.range + 1));
            stops.extend(earlier.copied().filter(is_stop).take(stops.remaining_capacity()));
        }
        let last = *stops.first()?;
        for step in stops {
            let short = match approach.cost - step.cost {
                0 => 0,
                points => points + beyond,
            };
            let mut place = Place::new(step.cell, step.cost).at_distance(pull * short as f32);
            // Every later stop is farther still, and could not be better with no risk at all.
            if -place.distance < plans.bar() && self.variant.riposte == 0 {
                break;
            }
            place.risk = self.risk(step.cell).plus(self.route_risk(step.cost));
            self.wait(&place, plans);
            if place.risk.waiting == 0.0 && !self.can_watch() {
                break;
            }
        }
        Some(Place::new(last.cell, last.cost))
    }
}
