//! What a place is worth for what lies there: traps, clouds, marked hexes and auras, and the way that it may block.

use super::assessment::Assessment;
use super::effects::hindrance;
use crate::ai::analysis::{Goal, is_passage};
use crate::battle::{EffectContext, EvalContext, Origin, Response};
use crate::effect::Hook;
use crate::map::{Cell, Movement};
use crate::scenario::{Features, UnitId, Weight};

/// What blocking an ally's way costs, as a share of that ally's turn.
const IN_THE_WAY: f32 = 1.5;

impl Assessment<'_, '_> {
    /// Whether any place differs from another by [`Self::ground_risk`].
    #[inline(always)]
    pub(super) fn minds_the_ground(&self) -> bool {
        !self.view.clouds.is_empty()
            || self.view.scenario.features.has(Features::AURAS) && !self.view.scenario.usage.aura_mask.is_empty()
            || !self.view.marks.is_empty()
            || self.blocked_ally > 0.0
            || self.variant.triggers.has(Hook::Out)
    }

    /// What it costs to end the turn at a place, whatever the foes do.
    #[inline(always)]
    pub(super) fn ground_risk(&self, cell: Cell) -> f32 {
        if self.minds_the_ground() { self.cost_of_ground(cell) } else { 0.0 }
    }

    #[inline(never)]
    fn cost_of_ground(&self, cell: Cell) -> f32 {
        let way = if self.blocked_ally > 0.0 && self.is_needed_by_others(cell) { self.blocked_ally } else { 0.0 };
        way - self.lasting_hazards(self.unit, cell, 2) - self.aura_value(cell) - self.last_act_value(cell)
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

    /// What the known traps at a place would gain, by what they do to `unit` as it comes from `from`.
    pub(super) fn trap_value(&self, unit: UnitId, from: Cell, cell: Cell, depth: u8) -> f32 {
        let view = self.view;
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

    /// What others' auras give this unit at a place, and what its own gives others from there.
    fn aura_value(&self, cell: Cell) -> f32 {
        let (view, body) = (self.view, self.body.moved_to(cell));
        if view.scenario.usage.aura_mask.is_empty() || self.foes.is_empty() {
            return 0.0;
        }
        let others = || self.allies.iter().map(|ally| ally.unit).chain(self.foes.iter().map(|foe| foe.unit));
        let given = |bearer: UnitId, unit: UnitId, other: UnitId| {
            let (gap, context) = (view.board().gap(body, view.body(other)), EvalContext::of(view, bearer, Some(unit)));
            let auras = view.auras_of(bearer).map(|(_, aura)| aura).filter(|aura| gap <= aura.radius);
            let felt = auras.filter(|aura| context.passes(&aura.affects, unit) && aura.when.holds(&context));
            felt.map(|aura| hindrance(&aura.modifiers)).sum::<f32>() * self.turn_value(unit)
        };
        // Auras of one name do not add up, so only the best and the worst count.
        let received = others().map(|bearer| given(bearer, self.unit, bearer));
        let (best, worst) =
            received.fold((0.0_f32, 0.0_f32), |(best, worst), value| (best.max(value), worst.min(value)));
        let lent: f32 = others().map(|unit| given(self.unit, unit, unit)).sum();
        self.weights.of(Weight::Aura) * (best + worst + lent)
    }

    /// What its `on_out` would gain at a place, by the chance that it falls there.
    fn last_act_value(&self, cell: Cell) -> f32 {
        let effects = self.variant.triggers.on(Hook::Out);
        let Some(nearest) = self.foes.first().filter(|_| !effects.is_empty()) else { return 0.0 };
        let threats = self
            .foes
            .iter()
            .filter_map(|foe| Some(foe.appeal * foe.attention(foe.appeal * self.threat(foe, cell)?.pull)));
        let context = EffectContext::new(self.unit, self.view.origin_at(self.unit, cell), "").on(nearest.unit);
        (threats.sum::<f32>() / self.rating.worth.max(1e-3)).min(1.0)
            * self.value(effects, &EffectContext { from: Some(cell), ..context })
    }

    /// What blocking a passage would cost: nothing, unless this unit can do its work elsewhere and an ally near it cannot.
    pub(super) fn find_blocked_ally(&self) -> f32 {
        let is_runner = |unit| {
            self.analysis.goals.iter().any(
                |(_, goal)| matches!(goal, Goal::Reach(_, units) | Goal::Escape(units) if units.has(unit, self.view)),
            )
        };
        let is_shooter = self.reach_of(self.unit, &self.rating) > 2;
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
        is_passage(self.view.board(), cell) || self.analysis.goals.iter().any(is_goal)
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
