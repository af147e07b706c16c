//! The one traversal of effects. It settles each effect's source, place, target and blow, and leaves the rest to a
//! visitor: the engine rolls and applies, and the AI weighs and scores.

use std::sync::Arc;

use super::area::{Area, AreaShape};
use super::attack::AttackParams;
use super::components::Presence;
use super::conditions::{BlowInfo, EvalContext};
use super::origin::Origin;
use super::view::BattleView;
use crate::battle::command::Mark;
use crate::battle::event::Trial;
use crate::effect::{Effect, NameId, PlaceEffect, Push, SpeciesId, Test, UnitEffect};

use crate::map::{Body, Cell};
use crate::rules::Percent;
use crate::scenario::{AbilityDef, Aim, Arrival, Extent, Status, UnitId};

/// Where effects come from, and whom they are for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EffectContext<'a> {
    /// `Me` in their conditions.
    pub source: UnitId,
    /// Who gets the credit, and whose side a summons joins: for an object, whoever set it off.
    pub agent: UnitId,
    pub at: Origin,
    /// The area that the effects of a place are a part of, if any.
    pub area: Option<Area>,
    /// Where the source would stand, if not where it does.
    pub from: Option<Cell>,
    pub target: Option<UnitId>,
    /// How many times damage hits the target: more than once for a swarm or a formation in an area.
    pub hits: u32,
    /// What the log calls their cause.
    pub name: &'a str,
    pub blow: Option<BlowInfo>,
    /// The points that the blow, or the last damage among the effects, dealt.
    pub dealt: f64,
    /// The chance that the effects happen at all. It is 1 in the engine, which has rolled for it.
    pub chance: f32,
}

impl<'a> EffectContext<'a> {
    pub(crate) fn new(source: UnitId, at: Origin, name: &'a str) -> Self {
        Self {
            source,
            agent: source,
            at,
            area: None,
            from: None,
            dealt: 0.0,
            target: None,
            hits: 1,
            name,
            blow: None,
            chance: 1.0,
        }
    }

    pub(crate) fn on(self, target: UnitId) -> Self {
        Self { target: Some(target), area: None, hits: 1, ..self }
    }

    pub(crate) fn by(self, agent: UnitId) -> Self {
        Self { agent, ..self }
    }

    /// None if the effects cannot happen.
    fn with_chance(self, chance: f32) -> Option<Self> {
        (chance > 0.0).then_some(Self { chance: self.chance * chance, ..self })
    }
}

/// What happens at the forks and the leaves of a tree of effects. A fork answers with a chance: the engine rolls, and
/// gives 0 or 1.
pub(crate) trait EffectVisitor<'a>: Sized {
    fn battle(&self) -> BattleView<'_>;
    /// Runs `work` one level deeper, unless the chain of effects has reached its bound.
    fn nested(&mut self, work: impl FnOnce(&mut Self));
    /// The chance that something with this percentage happens to `unit`.
    fn happens(&mut self, percent: Percent, unit: UnitId) -> f32;
    /// The chance that `unit` passes a check that concerns `about`.
    fn passes(&mut self, unit: UnitId, test: Test, trial: Trial, about: UnitId) -> f32;
    /// Calls `visit` with each unit of [`BattleView::units_in_area`].
    fn each_in_area(&mut self, source: UnitId, area: Area, with_dying: bool, visit: impl FnMut(&mut Self, UnitId));
    fn on_unit(&mut self, effect: &'a UnitEffect, unit: UnitId, context: &EffectContext<'a>);
    fn at_place(&mut self, effect: &'a PlaceEffect, context: &EffectContext<'a>);
    /// Pushes or pulls a creature. Returns the anchor that it had no room at, if it was stopped short.
    fn push(&mut self, push: &Push, unit: UnitId, context: &EffectContext<'a>) -> Option<Cell>;
    /// Heals a standing unit by so many points.
    fn drain(&mut self, unit: UnitId, points: f64, context: &EffectContext<'a>);
    /// Marks an area for effects that come so many rounds later.
    fn delay(&mut self, rounds: u16, effects: &'a Arc<[Effect]>, area: Area, context: &EffectContext<'a>);
    /// A running total of the points that a unit has dealt to others.
    fn dealt_by(&self, agent: UnitId) -> f64;
    /// Where the source stands by now, if the visitor has only imagined it moving.
    fn moved_to(&self) -> Option<Cell> {
        None
    }
    /// An ability or an item has been aimed at `unit`, whether or not it took hold.
    fn targeted(&mut self, _user: UnitId, _unit: UnitId) {}
}

/// Visits each of `effects` in turn.
pub(crate) fn visit_effects<'a>(
    visitor: &mut impl EffectVisitor<'a>,
    effects: &'a [Effect],
    context: &EffectContext<'a>,
) {
    visit_in_turn(visitor, effects.iter(), context);
}

fn visit_in_turn<'a>(
    visitor: &mut impl EffectVisitor<'a>,
    effects: impl Iterator<Item = &'a Effect>,
    context: &EffectContext<'a>,
) {
    let mut context = *context;
    for effect in effects {
        let before = visitor.dealt_by(context.agent);
        context.from = visitor.moved_to().or(context.from);
        visit(visitor, effect, &context);
        let dealt = visitor.dealt_by(context.agent) - before;
        if dealt > 0.0 || effect.deals_damage() {
            context.dealt = dealt;
        }
    }
}

/// Visits the effects of an ability or an item, on each unit that it takes hold of.
pub(crate) fn visit_ability<'a, V: EffectVisitor<'a>>(
    visitor: &mut V,
    ability: &'a AbilityDef,
    context: &EffectContext<'a>,
) {
    let user = context.source;
    let takes_hold = |visitor: &mut V, unit| {
        let test = visitor.battle().test_of(user, ability, unit);
        let chance = test.map_or(1.0, |test| visitor.passes(user, test, Trial::Power, unit));
        visitor.targeted(user, unit);
        chance
    };
    match context.target.filter(|_| ability.area == Extent::NONE) {
        Some(target) => {
            if let Some(context) = context.with_chance(takes_hold(visitor, target)) {
                visit_effects(visitor, &ability.effects, &context);
            }
        }
        None => {
            let area = visitor.battle().area_of(ability, context);
            visit_each_in_area(visitor, &ability.effects, context, area, takes_hold);
        }
    }
}

/// Visits effects on an area: those of a place once, and the others for each unit in it.
pub(crate) fn visit_area<'a, V: EffectVisitor<'a>>(
    visitor: &mut V,
    effects: &'a [Effect],
    context: &EffectContext<'a>,
    area: Area,
) {
    visit_each_in_area(visitor, effects, context, area, |_, _| 1.0);
}

fn visit_each_in_area<'a, V: EffectVisitor<'a>>(
    visitor: &mut V,
    effects: &'a [Effect],
    context: &EffectContext<'a>,
    area: Area,
    mut takes_hold: impl FnMut(&mut V, UnitId) -> f32,
) {
    if !effects.iter().all(Effect::is_placed) {
        visitor.each_in_area(context.source, area, Effect::heals(effects), |visitor, unit| {
            // An earlier unit's effects may have put this one out.
            if matches!(visitor.battle().presence(unit), Presence::Standing | Presence::Dying)
                && let Some(context) = context.with_chance(takes_hold(visitor, unit))
            {
                let context = EffectContext { hits: visitor.battle().hits_within(unit, area), ..context.on(unit) };
                visit_in_turn(visitor, effects.iter().filter(|effect| !effect.is_placed()), &context);
            }
        });
    }
    let context = EffectContext { target: None, area: Some(area), hits: 1, ..*context };
    visit_in_turn(visitor, effects.iter().filter(|effect| effect.is_placed()), &context);
}

fn visit<'a, V: EffectVisitor<'a>>(visitor: &mut V, effect: &'a Effect, context: &EffectContext<'a>) {
    let EffectContext { source, target, .. } = *context;
    let branch = |visitor: &mut V, chance: f32, effects| {
        if let Some(context) = context.with_chance(chance) {
            visit_effects(visitor, effects, &context);
        }
    };
    visitor.nested(|visitor| match effect {
        Effect::Unit(effect) => {
            if let Some(unit) = target.filter(|&unit| visitor.battle().can_receive(unit, effect)) {
                visitor.on_unit(effect, unit, context);
            }
        }
        Effect::Place(effect) => visitor.at_place(effect, context),
        Effect::OnSelf(effects) => {
            let context = EffectContext { at: visitor.battle().source_origin(context), ..context.on(source) };
            visit_effects(visitor, effects, &context);
        }
        Effect::Around(radius, effects) => visit_area(visitor, effects, context, Area::disc(context.at, *radius)),
        Effect::Push(push) => {
            let is_movable = |&unit: &UnitId| {
                unit != source && visitor.battle().is_standing(unit) && visitor.battle().variant(unit).object.is_none()
            };
            let Some(unit) = target.filter(is_movable) else { return };
            let Some(blocked) = visitor.push(push, unit, context) else { return };
            for struck in [unit].into_iter().chain(visitor.battle().in_the_way(unit, blocked)) {
                let context = EffectContext { at: visitor.battle().origin_of(struck), ..context.on(struck) };
                visit_effects(visitor, &push.collision, &context);
            }
        }
        Effect::Drain(share) => {
            if context.dealt > 0.0 && visitor.battle().is_standing(source) {
                visitor.drain(source, context.dealt * f64::from(share.0) / 100.0, context);
            }
        }
        Effect::Delayed(rounds, effects) => {
            let origin = target.map_or(context.at, |unit| visitor.battle().origin_of(unit));
            visitor.delay(*rounds, effects, context.area.unwrap_or(Area::disc(origin, 0)), context);
        }
        Effect::If(when, then, otherwise) => {
            let view = visitor.battle();
            let pose = context.from.map(|from| (view.equipped(source), from));
            let holds = when.holds(&EvalContext { blow: context.blow, pose, ..EvalContext::of(&view, source, target) });
            visit_effects(visitor, if holds { then } else { otherwise }, context);
        }
        Effect::Chance(percent, effects) => {
            let chance = visitor.happens(*percent, target.unwrap_or(source));
            branch(visitor, chance, effects);
        }
        Effect::Unless(test, effects) => {
            if let Some(unit) = target.filter(|&unit| visitor.battle().is_standing(unit)) {
                let chance = 1.0 - visitor.passes(unit, *test, Trial::Resist, source);
                branch(visitor, chance, effects);
            }
        }
    });
}

impl<'v> BattleView<'v> {
    /// The context of the effects of a hit.
    pub(crate) fn hit_context(&self, params: &AttackParams) -> EffectContext<'static> {
        let context = EffectContext::new(params.attacker, self.origin_of(params.target), "").on(params.target);
        EffectContext { blow: self.eval_contexts(params)[0].blow, ..context }
    }

    /// The context of an ability or an item. One that is aimed at a hex is measured from that hex, whoever is on it.
    pub(crate) fn ability_context<'a>(&self, user: UnitId, ability: &'a AbilityDef, mark: Mark) -> EffectContext<'a> {
        let at = |origin| EffectContext::new(user, origin, &ability.name);
        match mark {
            Mark::Unit(target) if ability.aim == Aim::Hex => at(Origin::hex(self.cell(target))).on(target),
            Mark::Unit(target) => at(self.origin_of(target)).on(target),
            Mark::Hex(hex) => at(Origin::hex(self.board().cell(hex).unwrap_or(self.cell(user)))),
        }
    }

    /// The hexes that an ability takes in.
    pub(crate) fn area_of(&self, ability: &AbilityDef, context: &EffectContext) -> Area {
        let from_user = |radius, shape| Area { origin: self.source_origin(context), radius, shape };
        match ability.area {
            Extent::Radius(radius) => Area::disc(context.at, radius),
            Extent::Line(length) => from_user(length, AreaShape::Line(context.at)),
            Extent::Cone(length) => from_user(length, AreaShape::Cone(context.at)),
        }
    }

    fn source_origin(&self, context: &EffectContext) -> Origin {
        self.origin_at(context.source, self.source_body(context).anchor)
    }

    /// The hexes of the source of effects, or where it last was.
    pub(crate) fn source_body(&self, context: &EffectContext) -> Body<'v> {
        self.body_at(context.source, context.from.unwrap_or(self.cell(context.source)))
    }

    /// Healing reaches the dying too; anything else needs a standing unit that can be hurt.
    fn can_receive(&self, unit: UnitId, effect: &UnitEffect) -> bool {
        if matches!(effect, UnitEffect::Heal(_)) {
            matches!(self.presence(unit), Presence::Standing | Presence::Dying)
        } else {
            self.is_standing(unit) && self.variant(unit).can_be_hurt()
        }
    }

    /// Only an individual with a body can be knocked down or stunned.
    pub(crate) fn can_suffer(&self, unit: UnitId, status: &Status) -> bool {
        let variant = self.variant(unit);
        status.status_kind.is_none()
            || (variant.object.is_none() && variant.formation.is_none() && !variant.is_swarm() && !variant.bodiless)
    }

    /// The units that `agent`'s side could still summon of a species.
    pub(crate) fn summonable(&self, agent: UnitId, species: SpeciesId) -> impl Iterator<Item = UnitId> + '_ {
        let side = self.scenario.entry(agent).side;
        self.scenario.unit_ids().filter(move |&unit| {
            let entry = self.scenario.entry(unit);
            entry.side == side && entry.arrival == Arrival::Summoned(species) && self.presence(unit) == Presence::Absent
        })
    }

    /// The standing objects that have this name.
    pub(crate) fn objects_named(&self, name: NameId) -> impl Iterator<Item = UnitId> + '_ {
        self.spatial.objects.iter().copied().filter(move |&object| self.scenario.entry(object).given_name == Some(name))
    }
}
