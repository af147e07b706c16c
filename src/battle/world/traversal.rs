//! The one traversal of effects. It settles each effect's source, place, target and blow, and leaves the rest to a
//! visitor: the engine rolls and applies, and the AI weighs and scores.

use super::attack::AttackParams;
use super::components::Presence;
use super::conditions::{BlowInfo, EvalContext};
use super::origin::Origin;
use super::view::BattleView;
use crate::battle::command::Mark;
use crate::battle::event::Trial;
use crate::effect::{Effect, NameId, PlaceEffect, SpeciesId, Test, UnitEffect};

use crate::rules::Percent;
use crate::scenario::{AbilityDef, Aim, Arrival, Status, UnitId};

/// Where effects come from, and whom they are for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EffectContext<'a> {
    /// `Me` in their conditions.
    pub source: UnitId,
    /// Who gets the credit, and whose side a summons joins: for an object, whoever set it off.
    pub agent: UnitId,
    pub at: Origin,
    pub target: Option<UnitId>,
    /// How many times damage hits the target: more than once for a swarm or a formation in an area.
    pub hits: u32,
    /// What the log calls their cause.
    pub name: &'a str,
    pub blow: Option<BlowInfo>,
    /// The chance that the effects happen at all. It is 1 in the engine, which has rolled for it.
    pub chance: f32,
}

impl<'a> EffectContext<'a> {
    pub(crate) fn new(source: UnitId, at: Origin, name: &'a str) -> Self {
        Self { source, agent: source, at, target: None, hits: 1, name, blow: None, chance: 1.0 }
    }

    pub(crate) fn on(self, target: UnitId) -> Self {
        Self { target: Some(target), hits: 1, ..self }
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
    fn each_in_area(
        &mut self,
        context: &EffectContext,
        radius: u32,
        with_dying: bool,
        visit: impl FnMut(&mut Self, UnitId),
    );
    fn on_unit(&mut self, effect: &'a UnitEffect, unit: UnitId, context: &EffectContext<'a>);
    fn at_place(&mut self, effect: &'a PlaceEffect, context: &EffectContext<'a>);
    /// An ability or an item has been aimed at `unit`, whether or not it took hold.
    fn targeted(&mut self, _user: UnitId, _unit: UnitId) {}
}

/// Visits each of `effects` in turn.
pub(crate) fn visit_effects<'a>(
    visitor: &mut impl EffectVisitor<'a>,
    effects: &'a [Effect],
    context: &EffectContext<'a>,
) {
    effects.iter().for_each(|effect| visit(visitor, effect, context));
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
    match context.target.filter(|_| ability.area == 0) {
        Some(target) => {
            if let Some(context) = context.with_chance(takes_hold(visitor, target)) {
                visit_effects(visitor, &ability.effects, &context);
            }
        }
        None => visit_each_in_area(visitor, &ability.effects, context, ability.area, takes_hold),
    }
}

/// Visits effects on an area: those of a place once, and the others for each unit in it.
pub(crate) fn visit_area<'a, V: EffectVisitor<'a>>(
    visitor: &mut V,
    effects: &'a [Effect],
    context: &EffectContext<'a>,
    radius: u32,
) {
    visit_each_in_area(visitor, effects, context, radius, |_, _| 1.0);
}

fn visit_each_in_area<'a, V: EffectVisitor<'a>>(
    visitor: &mut V,
    effects: &'a [Effect],
    context: &EffectContext<'a>,
    radius: u32,
    mut takes_hold: impl FnMut(&mut V, UnitId) -> f32,
) {
    if !effects.iter().all(Effect::is_placed) {
        visitor.each_in_area(context, radius, Effect::heals(effects), |visitor, unit| {
            // An earlier unit's effects may have put this one out.
            if matches!(visitor.battle().presence(unit), Presence::Standing | Presence::Dying)
                && let Some(context) = context.with_chance(takes_hold(visitor, unit))
            {
                let context =
                    EffectContext { hits: visitor.battle().hits_within(unit, context.at, radius), ..context.on(unit) };
                effects.iter().filter(|effect| !effect.is_placed()).for_each(|effect| visit(visitor, effect, &context));
            }
        });
    }
    let context = EffectContext { target: None, hits: 1, ..*context };
    effects.iter().filter(|effect| effect.is_placed()).for_each(|effect| visit(visitor, effect, &context));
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
            let context = EffectContext { at: visitor.battle().origin_of(source), ..context.on(source) };
            visit_effects(visitor, effects, &context);
        }
        Effect::Around(radius, effects) => visit_area(visitor, effects, context, *radius),
        Effect::If(when, then, otherwise) => {
            let holds =
                when.holds(&EvalContext { blow: context.blow, ..EvalContext::of(&visitor.battle(), source, target) });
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

impl BattleView<'_> {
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
