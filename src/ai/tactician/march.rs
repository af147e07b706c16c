//! Turns without a blow: marching on the enemy or an objective, opening the way, and waiting.

use arrayvec::ArrayVec;

use super::assessment::Assessment;
use super::candidates::{Candidates, add};
use super::goal::{MoveGoal, Post};
use super::places::Place;
use super::plan::{Plan, Plans};
use crate::ai::navigator::{Navigator, TopK};
use crate::battle::{Approach, Command, RngStream};
use crate::effect::{Effect, Hook, PlaceEffect, Restriction};
use crate::map::{Cell, Coord, Movement, Step, TieBreaker};
use crate::rules::{Energy, Stance};
use crate::scenario::{UnitId, Weight};

/// What each movement point between a unit and the fight costs, as a share of a turn.
const URGENCY: f32 = 0.16;
/// Being outside a zone at all counts as this many movement points more.
const THRESHOLD: u32 = 2;
/// How many times its worth a unit gains by getting away, when that is its aim.
const ESCAPE: f32 = 10.0;
/// The rounds for which scouts make for one place.
const SCOUTING: u32 = 7;

impl<'a> Assessment<'_, 'a> {
    #[inline]
    pub(super) fn urgency(&self) -> f32 {
        let haste = if self.mission.is_patient { 0.1 } else { 1.0 + self.view.quiet_rounds() as f32 / 4.0 };
        URGENCY * self.factor(Weight::Urgency) * haste * self.rating.turn * self.settings.aggression.max(0.3) * 5.0
            / self.view.variant(self.unit).speed.clamp(1, 5) as f32
    }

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
                let edge = edge.riskier(self.trap_risk(edge.cost));
                self.offer(&edge, Command::Flee, gain, view.rules().minor_energy, plans);
            }
        }
        Some(goal)
    }

    fn move_goal(&mut self) -> Option<MoveGoal> {
        let (view, unit) = (self.view, self.unit);
        let quarry = self.mission.quarry.map(|quarry| (quarry, view.held(unit).weapon.reach, URGENCY * 1.2));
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
        let Some(approach) = approach else { return 0.0 };
        let pull = self.urgency();
        self.clear_the_way(&approach, pull, candidates);
        let last = self.weigh_route(&approach, pull, 0, plans);
        for candidate in candidates.iter() {
            let speed = self.speed;
            let is_beside =
                |place: &Place| (place.cost == 0 || place.cost < speed) && self.reaches(candidate, place.cell);
            if let Some(mut place) = [Place::new(self.body.anchor, 0)].into_iter().chain(last).find(is_beside) {
                place.terms.risk = self.risk(place.cell) + self.trap_risk(place.cost);
                self.weigh_candidate(candidate, &place.at_distance(pull * (approach.cost - place.cost) as f32), plans);
            }
        }
        pull * approach.cost as f32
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
        let mut stops = ArrayVec::<Step, 8>::new();
        stops.push(last);
        // With nobody near there is no reason to stop short, and a jump has no way to stop on.
        let is_safe = self.foes.is_empty() && !view.spatial.obstacles.has_hazards();
        if !is_safe && self.variant.movement != Movement::Teleport {
            let earlier = self.turn.pathfinder.route().iter().rev().filter(|step| step.cost < last.cost);
            stops.extend(earlier.copied().filter(is_stop).take(stops.remaining_capacity()));
        }
        for step in stops {
            let short = match approach.cost - step.cost {
                0 => 0,
                points => points + beyond,
            };
            let mut place = Place::new(step.cell, step.cost).at_distance(pull * short as f32);
            // Every later stop is farther still, and could not be better with no risk at all.
            if place.terms.score() < plans.bar() && self.variant.riposte == 0 {
                break;
            }
            place.terms.risk = self.risk(step.cell) + self.trap_risk(step.cost);
            self.wait(&place, plans);
            if place.terms.risk == 0.0 {
                break;
            }
        }
        Some(Place::new(last.cell, last.cost))
    }

    /// Weighs ending the turn at a place: doing nothing, resting, or in a stance.
    #[inline]
    pub(super) fn wait(&mut self, place: &Place, plans: &mut Plans) {
        let (view, unit) = (self.view, self.unit);
        if place.cost == 0 && !view.turn_of(unit).acted {
            let regained = view.rules().rest.min(view.full_energy(unit).less(view.energy(unit)));
            let worn = place.terms.risk * 0.012 * view.combat_state(unit).wear.0 as f32;
            self.offer(
                place,
                Command::Rest,
                self.worth_of(view.energy(unit) + regained, regained) + worn,
                Energy(0),
                plans,
            );
        } else {
            self.offer(place, Command::EndTurn, 0.0, Energy(0), plans);
        }
        let most = self.most_from_a_stance(place);
        let can_act = place.cost == 0 || place.cost < self.speed;
        if can_act
            && !self.foes.is_empty()
            && most > 0.0
            && place.terms.score() + most > plans.bar()
            && !view.is_restricted(unit, Restriction::Stance)
        {
            let (variant, rules) = (view.variant(unit), view.rules());
            let bonus = |stance| variant.fighter.stance_bonus(stance, false, rules);
            self.weigh_stance(place, Stance::Defend, Command::Defend, plans);
            if bonus(Stance::Dodge) > bonus(Stance::Defend)
                || rules.dodge.energy < rules.defend.energy
                || self.foes.iter().any(|foe| foe.is_ranged)
            {
                self.weigh_stance(place, Stance::Dodge, Command::Dodge, plans);
            }
        }
    }

    /// Without counters, a stance can only take a part of the risk away.
    #[inline(always)]
    pub(super) fn most_from_a_stance(&self, place: &Place) -> f32 {
        if self.variant.riposte > 0 { f32::MAX } else { 0.75 * place.terms.risk * self.reprieve() }
    }

    #[inline(never)]
    fn weigh_stance(&mut self, place: &Place, stance: Stance, command: Command, plans: &mut Plans) {
        let (view, unit, rules) = (self.view, self.unit, self.view.rules());
        let (variant, cost) = (self.variant, stance.rule(rules).energy);
        let left = view.energy(unit).less(self.walk(place.cost));
        if left <= cost {
            return;
        }
        let bonus = [false, true].map(|ranged| variant.fighter.stance_bonus(stance, ranged, rules));
        let block = view
            .shield(unit)
            .filter(|_| stance == Stance::Defend)
            .map_or(0.0, |shield| shield.block.probability() as f32);
        let spared = 1.0 - self.risk_share(place.cell, |foe| bonus[usize::from(foe.is_ranged)]) * (1.0 - 0.7 * block);
        let weapon = &view.held(unit).weapon;
        let chance = rules.counter_chance_at(variant.riposte).probability() as f32;
        let answerable = self.foes.iter().filter(|foe| {
            chance * foe.danger > 0.0 && foe.tables.reach() <= weapon.reach && left >= cost + weapon.energy
        });
        let counters: f32 = answerable
            .map(|foe| chance * self.attention(foe, place.cell) * (foe.gain - self.price(weapon.energy)))
            .sum();
        // Nobody may come to be countered, and harm put off is saved only while allies or counters fight on.
        let reprieve = if counters > 0.0 { self.reprieve().max(chance) } else { self.reprieve() };
        self.offer(place, command, place.terms.risk * spared * reprieve + counters * self.patience, cost, plans);
    }
}
