//! What a place is worth for what lies there: traps, clouds, marked hexes and auras, and the way that it may block.

use super::assessment::Assessment;
use super::foe::{Foe, Four};
use crate::ai::analysis::{Goal, longest_push};
use crate::ai::lanes::Lane;
use crate::battle::{EffectContext, Origin, Response};
use crate::effect::Hook;
use crate::map::{Body, Cell, Movement};
use crate::rules::Module;
use crate::scenario::{Features, UnitId, Weight};

/// What blocking an ally's way costs, as a share of that ally's turn.
const IN_THE_WAY: f32 = 1.5;
/// How many times more an attack on an ally must cost, for a unit to step in its way.
const MUCH_FRAILER: f32 = 1.5;
/// The chance that a foe who could push a unit into a trap tries, and succeeds.
const PUSHED: f32 = 0.5;
/// How much a last act counts on those who would have to come to it.
const LURED: f32 = 0.8;

impl Assessment<'_, '_> {
    /// Notes what, besides the foes themselves, can make one place worse than another.
    #[inline(always)]
    pub(super) fn survey_ground(&mut self) {
        if self.analysis.has_passages {
            let others = self.allies.iter().map(|ally| ally.cell).chain(self.foes.iter().map(|foe| foe.body.anchor));
            self.plugs = others.filter(|&cell| self.analysis.is_passage(cell)).take(self.plugs.capacity()).collect();
        }
        self.has_obstacles = !self.plugs.is_empty()
            || self.view.has(Module::ZoneOfControl)
            || (self.analysis.has_cover && self.lanes().any(|lanes| lanes.is_ranged.any()));
        self.minds_the_ground = self.does_ground_differ();
    }

    #[inline(always)]
    fn does_ground_differ(&self) -> bool {
        !self.view.clouds.is_empty()
            || self.view.scenario.features.has(Features::AURAS) && !self.view.scenario.usage.aura_mask.is_empty()
            || !self.view.marks.is_empty()
            || self.blocked_ally > 0.0
            || self.variant.triggers.has(Hook::Out)
            || self.fears_a_push()
            || self.view.has(Module::ZoneOfControl) && self.foes.iter().any(|foe| self.is_worth_blocking(foe))
    }

    #[inline(always)]
    fn fears_a_push(&self) -> bool {
        self.analysis.longest_push > 0 && self.view.spatial.obstacles.has_hazards()
    }

    /// Whether the longest push in the scenario could take it from a place onto a known trap.
    fn is_near_a_trap(&self, cell: Cell) -> bool {
        let (board, body, known) = (self.view.board(), self.body.moved_to(cell), self.view.alliance(self.unit).bit());
        let is_hazard = |at| self.view.spatial.obstacles.is_hazard(body.moved_to(at), known);
        (0..6).any(|way| {
            let line = std::iter::successors(Some(cell), |&at| {
                Some(board.neighbour(at, way)).filter(|&next| self.variant.nav.grid.fits(next))
            });
            line.skip(1).take(self.analysis.longest_push as usize).any(is_hazard)
        })
    }

    /// What it costs to end the turn at a place, whatever the foes do.
    #[inline(always)]
    pub(super) fn ground_risk(&self, cell: Cell) -> f32 {
        if self.minds_the_ground { self.cost_of_ground(cell) } else { 0.0 }
    }

    #[inline(never)]
    fn cost_of_ground(&self, cell: Cell) -> f32 {
        let way = if self.blocked_ally > 0.0 && self.is_needed_by_others(cell) { self.blocked_ally } else { 0.0 };
        let fears_a_push = self.fears_a_push() && self.variant.nav.grid.fits(cell) && self.is_near_a_trap(cell);
        let pushed = self.foes.iter().filter(|_| fears_a_push).map(|foe| self.push_risk(foe, cell));
        way + pushed.fold(0.0, f32::max)
            - self.lasting_hazards(self.unit, cell, 2)
            - self.aura_value(cell)
            - self.last_act_value(cell)
            - self.zone_value(cell)
    }

    /// Whether a foe must walk to an ally whom it would hurt more than it would this unit.
    fn is_worth_blocking(&self, foe: &Foe) -> bool {
        foe.prey.1 > MUCH_FRAILER * foe.danger
            && !foe.is_ranged
            && self.view.variant(foe.unit).movement == Movement::Walk
            && self.view.board().distance(foe.body.anchor, foe.prey.0) > 1 + foe.tables.reach()
    }

    /// What its zone of control at a place spares allies, by closing the ways that foes have to them in a turn.
    fn zone_value(&self, cell: Cell) -> f32 {
        let (view, board, body) = (self.view, self.view.board(), self.body.moved_to(cell));
        let spared = |foe: &Foe| {
            let (from, prey, reach) = (foe.body.anchor, foe.prey.0, foe.tables.reach());
            // Every way crosses each ring round the foe, and one stopped on this ring is still short of its prey.
            let ring = board.distance(from, cell).min(board.distance(from, prey) - reach - 1).max(1);
            let onward = foe.tables.toward(prey, board);
            let is_way = |&hex: &Cell| {
                board.tile(hex).walk_cost.is_some()
                    && onward(hex).saturating_add(ring) <= foe.stride
                    && self.allies.iter().all(|ally| board.distance(ally.cell, hex) > 1 + ally.extent)
            };
            let is_closed = |&hex: &Cell| board.is_within(body, Body::point(hex), 1);
            let is_far = board.distance(from, cell) > ring + 1 + body.extent();
            let closed = if is_far { 0 } else { board.ring(from, ring).filter(is_closed).filter(is_way).count() };
            if closed == 0 {
                return 0.0;
            }
            // A part of a wall is worth something only if an ally builds the rest.
            let share = closed as f32 / board.ring(from, ring).filter(is_way).count() as f32;
            (foe.prey.1 - foe.danger) * share * share * share
        };
        let blocked = self.foes.iter().filter(|foe| view.has(Module::ZoneOfControl) && self.is_worth_blocking(foe));
        self.patience * blocked.map(spared).sum::<f32>()
    }

    /// What it risks at a place from a foe who could step up and push it into a known trap. It fades as caution does.
    fn push_risk(&self, foe: &Foe, cell: Cell) -> f32 {
        let (view, board, pusher) = (self.view, self.view.board(), self.view.variant(foe.unit));
        let resisted = (self.variant.size - pusher.size).max(0) as u32;
        let hexes = longest_push(pusher, view.scenario).saturating_sub(resisted);
        if hexes == 0 {
            return 0.0;
        }
        let can_push = |&way: &usize| {
            let side = board.neighbour(cell, (way + 3) % 6);
            board.tile(side).walk_cost.is_some()
                && view.holder(side).is_none_or(|other| other == foe.unit || other == self.unit)
                && board.distance(foe.body.anchor, side).saturating_sub(foe.body.extent()) <= foe.stride
        };
        let loss = |way| {
            let (mut at, mut value) = (cell, 0.0);
            for _ in 0..hexes {
                let next = board.neighbour(at, way);
                if !self.variant.has_room(next, self.unit, &view.spatial.obstacles) {
                    break;
                }
                let sprung = self.trap_value(self.unit, std::mem::replace(&mut at, next), next, 2);
                value = sprung + if self.variant.movement == Movement::Walk { value } else { 0.0 };
            }
            -value.max(self.kill_value(self.unit))
        };
        PUSHED * self.patience * (0..6).filter(can_push).map(loss).fold(0.0, f32::max)
    }

    /// What the clouds and the marks at a place would gain, by what they do to `unit`.
    pub(super) fn lasting_hazards(&self, unit: UnitId, cell: Cell, depth: u8) -> f32 {
        let (view, body) = (self.view, self.view.body_at(unit, cell));
        let on = |source| EffectContext::new(source, Origin::hex(cell), "").on(unit);
        let clouds = view.clouds.iter().filter(|active| active.covers(body, view.scenario));
        let mut value: f32 = clouds
            .map(|active| {
                self.value_within(depth, &view.defs().clouds[active.cloud.index()].effects, &on(active.source))
            })
            .sum();
        for hexes in view.marks.chunk_by(|a, b| a.1 == b.1) {
            let marking = hexes[0].1;
            if body.cells().any(|cell| hexes.iter().any(|(hex, _)| *hex == view.board().coord(cell))) {
                // One who has another turn first can still step off.
                let has_turn =
                    marking.round > view.round.number || (unit != self.unit && self.wait_of(unit) as i16 > 0);
                let effects = &view.defs().delayed[marking.effects as usize].effects;
                value += self.value_within(depth, effects, &on(marking.source)) * if has_turn { 0.3 } else { 1.0 };
            }
        }
        value
    }

    /// In a chain of effects, a place may be one that a big body could never have.
    pub(super) fn could_stand(&self, unit: UnitId, cell: Cell) -> bool {
        self.view.body(unit).is_point() || self.view.variant(unit).nav.grid.fits(cell)
    }

    /// What the known traps at a place would gain, by what they do to `unit` as it comes from `from`.
    pub(super) fn trap_value(&self, unit: UnitId, from: Cell, cell: Cell, depth: u8) -> f32 {
        let view = self.view;
        let (obstacles, known) = (&view.spatial.obstacles, view.alliance(self.unit).bit());
        let is_hazard = || obstacles.has_hazards() && obstacles.is_hazard(view.body_at(unit, cell), known);
        if !(self.could_stand(unit, from) && self.could_stand(unit, cell) && is_hazard()) {
            return 0.0;
        }
        let is_sprung = |&&trap: &&UnitId| {
            view.is_trap_under(trap, view.body_at(unit, cell))
                && !view.is_trap_under(trap, view.body_at(unit, from))
                && view.knows(view.alliance(self.unit), trap)
        };
        let value = |&trap: &UnitId| {
            self.value_within(depth, view.variant(trap).triggers.on(Hook::Enter), &self.context(trap, unit))
        };
        view.spatial.objects.iter().filter(is_sprung).map(value).sum()
    }

    /// What its `on_out` would gain at a place, by the chance that it falls there.
    fn last_act_value(&self, cell: Cell) -> f32 {
        let effects = self.variant.triggers.on(Hook::Out);
        let Some(nearest) = self.foes.first().filter(|_| !effects.is_empty()) else { return 0.0 };
        let threats = self.fours.iter().map(|four @ Four { lanes, .. }| {
            (lanes.appeal * lanes.attention(lanes.appeal * self.threats(four, cell).pull)).total()
        });
        // Its risk charges for every foe's blow, however many would fell it, so each of those counts here too.
        let falls = threats.sum::<f32>() / self.rating.worth.max(1e-3);
        if falls <= 0.0 {
            return 0.0;
        }
        let value = |cell| {
            let context = EffectContext::new(self.unit, self.view.origin_at(self.unit, cell), "").on(nearest.unit);
            self.value_once_fallen(effects, &EffectContext { from: Some(cell), ..context })
        };
        // Whoever fells it in melee must come beside it, which is much as if it stood beside that foe.
        let board = self.view.board();
        let beside = board.ring(nearest.body.anchor, 1 + nearest.body.extent() + self.body.extent());
        let beside =
            beside.filter(|&hex| !nearest.is_ranged && nearest.tables.reach() <= 1 && self.variant.nav.grid.fits(hex));
        let lured = beside.min_by_key(|&hex| board.distance(cell, hex)).map(|hex| LURED * self.patience * value(hex));
        falls * lured.into_iter().fold(value(cell), f32::max)
    }

    /// What blocking a passage would cost: nothing, unless this unit can do its work elsewhere and an ally near it cannot.
    pub(super) fn find_blocked_ally(&self) -> f32 {
        let is_runner = |unit| {
            self.analysis.goals.iter().any(
                |(_, goal)| matches!(goal, Goal::Reach(_, units) | Goal::Escape(units) if units.has(unit, self.view)),
            )
        };
        let is_shooter = self.reach > 2;
        if (!is_shooter && self.analysis.goals.is_empty()) || is_runner(self.unit) {
            return 0.0;
        }
        let near =
            self.allies.iter().filter(|ally| self.view.board().distance(ally.cell, self.body.anchor) <= 2 * ally.speed);
        let need = near.map(|ally| {
            if is_runner(ally.unit) {
                4.0 * self.rating.turn.max(ally.rating.turn)
            } else {
                f32::from(u8::from(is_shooter && ally.reach <= 2)) * ally.rating.turn
            }
        });
        let need = IN_THE_WAY * need.fold(0.0, f32::max);
        if need > 0.0 && (self.is_needed_by_others(self.body.anchor) || !self.analysis.goals.is_empty()) {
            need
        } else {
            0.0
        }
    }

    /// Whether a hex is a passage between walls, or in a zone that someone must reach.
    fn is_needed_by_others(&self, cell: Cell) -> bool {
        let is_goal = |(_, goal): &(_, Goal)| matches!(goal, Goal::Reach(zone, _) if self.view.scenario.zones[zone.index()].contains(cell));
        self.analysis.is_passage(cell) || self.analysis.goals.iter().any(is_goal)
    }

    /// What the pathfinder's route would cost, as far as so many movement points, in known traps and in reactions.
    #[inline(always)]
    pub(super) fn route_risk(&self, cost: u32) -> f32 {
        let is_eventful = self.view.spatial.obstacles.has_hazards() || self.view.scenario.reaction_radius > 0;
        if is_eventful { self.cost_of_route(cost) } else { 0.0 }
    }

    #[inline(never)]
    fn cost_of_route(&self, cost: u32) -> f32 {
        let (view, unit, route) = (self.view, self.unit, self.turn.pathfinder.route());
        let route = &route[..route.partition_point(|step| step.cost <= cost)];
        let skipped = if self.variant.movement == Movement::Walk { 0 } else { route.len().saturating_sub(1) };
        let (mut value, mut from) = (0.0, self.body.anchor);
        for step in route[skipped..].iter().filter(|_| view.spatial.obstacles.has_hazards()) {
            value += self.trap_value(unit, std::mem::replace(&mut from, step.cell), step.cell, 4);
        }
        view.each_provocation_on(unit, route, |provocation| {
            let by = provocation.by;
            value += match provocation.response {
                Response::Strike(manner) => self.attack_value(&view.attack_params(by, unit, manner)),
                Response::Trigger(_, trigger) => self.reaction_value(&trigger.effects, &self.context(by, unit)),
            } / self.weights.of(Weight::Loyalty);
        });
        // It fades as caution does, since the only way on may lead through.
        -self.patience * value
    }
}
