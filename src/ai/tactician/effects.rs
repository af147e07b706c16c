//! What the designer's effects are worth to the unit that is choosing.

use super::assessment::Assessment;
use crate::ai::navigator::Bounded;
use crate::ai::odds_table::AttackEstimate;
use crate::battle::{
    Area, BattleView, DirectDamage, EffectContext, EffectVisitor, EvalContext, Explosion, Mark, Trial, visit_ability,
    visit_area, visit_effects,
};
use crate::effect::{
    Condition, Effect, Filter, Hook, Modifier, PlaceEffect, Push, Quantity, Restriction, Stat, StatusId, Test,
    UnitEffect,
};
use crate::map::{Body, Cell};
use crate::rules::{AttackSkill, Energy, Percent, StatusKind, check_chance};
use crate::scenario::{AbilityDef, UnitId};

/// What one point on a roll is worth, as a share of a turn.
const POINT: f32 = 0.12;
/// The most rounds of a lasting effect that are counted on.
const HORIZON: u16 = 3;
/// What being given an item is worth.
const GIFT: f32 = 0.12;
/// How many levels of nested effects are looked into.
const DEPTH: u8 = 5;

/// Adds up what effects are worth, each by its chance.
struct Scorer<'r, 's, 'a> {
    assessment: &'r Assessment<'s, 'a>,
    total: f32,
    depth_left: u8,
}

impl<'r, 's, 'a> Assessment<'s, 'a> {
    fn score(&'r self, depth_left: u8, visit: impl FnOnce(&mut Scorer<'r, 's, 'a>)) -> f32 {
        let mut scorer = Scorer { assessment: self, total: 0.0, depth_left };
        visit(&mut scorer);
        scorer.total
    }
}

impl<'a> Assessment<'_, 'a> {
    pub(super) fn chance_to_pass(&self, unit: UnitId, test: Test) -> f32 {
        self.view.net_of(unit, test).map_or(0.0, |net| check_chance(net) as f32)
    }

    pub(super) fn value(&self, effects: &'a [Effect], context: &EffectContext<'a>) -> f32 {
        self.score(DEPTH, |scorer| visit_effects(scorer, effects, context))
    }

    /// The context of effects that `source` has from where it stands, on `target`.
    pub(super) fn context(&self, source: UnitId, target: UnitId) -> EffectContext<'a> {
        EffectContext::new(source, self.view.origin_of(source), "").by(self.unit).on(target)
    }

    pub(super) fn ability_value(&self, ability: &'a AbilityDef, target: UnitId) -> f32 {
        if !ability.when.holds(&EvalContext::of(self.view, self.unit, Some(target))) {
            return 0.0;
        }
        let context = self.view.ability_context(self.unit, ability, Mark::Unit(target));
        self.score(DEPTH, |scorer| visit_ability(scorer, ability, &context))
    }

    pub(super) fn status_value(&self, status: StatusId, unit: UnitId) -> f32 {
        Scorer { assessment: self, total: 0.0, depth_left: DEPTH }.status_value(status, None, unit)
    }

    /// The creatures in an area that this unit's alliance knows of.
    fn known_in_area(&self, area: Area, with_dying: bool) -> impl Iterator<Item = UnitId> + use<'a> {
        let (view, alliance, mut units) = (self.view, self.view.alliance(self.unit), Bounded::<32>::default());
        view.units_in_area(area, with_dying, &mut units);
        units.0.into_iter().filter(move |&unit| view.variant(unit).object.is_none() && view.knows(alliance, unit))
    }

    pub(super) fn blast_value(&self, explosion: &Explosion, source: UnitId) -> f32 {
        // A miss carries a blast one hex, so those just outside it are at some risk.
        let (view, radius) = (self.view, explosion.reach() + 1);
        let value = |unit| match view.board().gap(explosion.at.body(view.scenario), view.body(unit)) {
            distance if distance < radius => {
                0.85 * view
                    .blast_hits(explosion, unit, distance)
                    .map(|hits| self.damage_value(&hits, source, unit))
                    .sum::<f32>()
            }
            _ => {
                0.15 * self.damage_value(
                    &explosion.hits(-1, view.hits_within(unit, Area::disc(explosion.at, radius))),
                    source,
                    unit,
                )
            }
        };
        self.known_in_area(Area::disc(explosion.at, radius), false).map(value).sum()
    }

    fn damage_value(&self, damage: &DirectDamage, source: UnitId, unit: UnitId) -> f32 {
        let strike = self.view.effect_strike(source, unit, damage, &mut ());
        let estimate = AttackEstimate::progress(&strike, self.view.vitals(unit), self.is_group(unit));
        self.analysis.odds.inflicted(&estimate.scaled(damage.hits as f32, self.kill_value(unit)), damage.damage.rolled)
    }

    /// What a turn of a unit is worth: positive for an enemy, as harm to it is good.
    fn turn_value(&self, unit: UnitId) -> f32 {
        self.analysis.ratings[unit.index()].turn * if self.view.is_hostile(self.unit, unit) { 1.0 } else { -1.0 }
    }

    /// What taking away a unit's weapon gains.
    pub(super) fn disarm_value(&self, unit: UnitId) -> f32 {
        if self.view.held(unit).weapon.skill == AttackSkill::Unarmed { 0.0 } else { 0.4 * self.turn_value(unit) }
    }
}

impl<'a> EffectVisitor<'a> for Scorer<'_, '_, 'a> {
    fn battle(&self) -> BattleView<'_> {
        *self.assessment.view
    }

    fn nested(&mut self, work: impl FnOnce(&mut Self)) {
        if self.depth_left > 0 {
            self.depth_left -= 1;
            work(self);
            self.depth_left += 1;
        }
    }

    fn happens(&mut self, percent: Percent, _: UnitId) -> f32 {
        percent.probability() as f32
    }

    fn passes(&mut self, unit: UnitId, test: Test, _: Trial, _: UnitId) -> f32 {
        self.assessment.chance_to_pass(unit, test)
    }

    fn each_in_area(&mut self, _: UnitId, area: Area, with_dying: bool, mut visit: impl FnMut(&mut Self, UnitId)) {
        self.assessment.known_in_area(area, with_dying).for_each(|unit| visit(self, unit));
    }

    fn on_unit(&mut self, effect: &'a UnitEffect, unit: UnitId, context: &EffectContext<'a>) {
        if self.assessment.view.variant(unit).object.is_none() {
            self.total += context.chance * self.unit_value(effect, unit, context);
        }
    }

    fn push(&mut self, _: &Push, _: UnitId, _: &EffectContext<'a>) -> Option<Cell> {
        None
    }

    fn drain(&mut self, _: UnitId, _: f64, _: &EffectContext<'a>) {}

    fn delay(&mut self, _: u16, effects: &'a std::sync::Arc<[Effect]>, area: Area, context: &EffectContext<'a>) {
        visit_area(self, effects, context, area);
    }

    fn dealt_by(&self, _: UnitId) -> f64 {
        0.0
    }

    fn at_place(&mut self, effect: &'a PlaceEffect, context: &EffectContext<'a>) {
        self.total += context.chance * self.place_value(effect, context);
    }
}

impl<'a> Scorer<'_, '_, 'a> {
    fn unit_value(&self, effect: &UnitEffect, unit: UnitId, context: &EffectContext) -> f32 {
        let (assessment, view) = (self.assessment, self.assessment.view);
        let (kill_value, turn) = (assessment.kill_value(unit), assessment.turn_value(unit));
        let has = |status| view.statuses(unit).iter().any(|held| held.status == status);
        match *effect {
            UnitEffect::Damage(damage) => {
                assessment.damage_value(&DirectDamage::of_effect(damage, context.hits), context.source, unit)
            }
            UnitEffect::Heal(boxes) => {
                let (mut healed, before) = (*view.health(unit), view.health(unit).share_left() as f32);
                healed.heal(boxes, view.rules().heal_points);
                // Healing is worth the more, the nearer a unit is to falling.
                let urgency = (1.3 - before) * if view.is_standing(unit) { 1.0 } else { 0.7 };
                -kill_value * (healed.share_left() as f32 - before) * urgency
            }
            UnitEffect::Energy(change) => {
                let (has, full) = (view.energy(unit), view.full_energy(unit));
                let moved = Energy(has.0.saturating_add_signed(change)).min(full).0 as f32 - has.0 as f32;
                -turn * moved * (1.0 - has.0 as f32 / full.0 as f32).max(0.3) / view.rules().rest.0.max(2) as f32
            }
            UnitEffect::Mana(change) => {
                let (has, full) = (f32::from(view.inventory(unit).mana), f32::from(view.variant(unit).mana));
                -turn * ((has + change as f32).clamp(0.0, full) - has) * 3.0 * (1.0 - has / full.max(1.0))
                    / full.max(1.0)
            }
            UnitEffect::Status(status, _) if has(status) => 0.0,
            UnitEffect::Status(status, rounds) => self.status_value(status, rounds, unit),
            UnitEffect::Cure(status) if has(status) => -self.status_value(status, None, unit),
            UnitEffect::Cure(_) => 0.0,
            UnitEffect::Slay => kill_value / f32::from(1 + view.vitals(unit).hero_points),
            UnitEffect::Disarm => assessment.disarm_value(unit),
            UnitEffect::Give(_) => -turn.signum() * GIFT,
            UnitEffect::Swap | UnitEffect::Strike | UnitEffect::Transform(_) | UnitEffect::Hide => 0.0,
        }
    }

    fn place_value(&self, effect: &PlaceEffect, context: &EffectContext<'a>) -> f32 {
        let (assessment, view, EffectContext { source, agent, at, .. }) =
            (self.assessment, self.assessment.view, *context);
        match *effect {
            PlaceEffect::Blast(radius, damage) => assessment.blast_value(&view.explosion(at, radius, damage), source),
            PlaceEffect::Cloud(cloud) => {
                let (spec, context) = (&view.defs().clouds[cloud.index()], EffectContext::new(agent, at, ""));
                let mut lasting = view.clouds.iter().filter(|active| active.cloud == cloud && active.rounds > 1);
                if lasting.any(|active| active.covers(Body::point(at.anchor), view.scenario)) {
                    return 0.0;
                }
                // Units may walk out before the first round ends, or be held there for more.
                let each_round = assessment.score(self.depth_left, |scorer| {
                    visit_area(scorer, &spec.effects, &context, Area::disc(at, spec.radius))
                });
                0.5 * f32::from(spec.rounds.min(HORIZON)) * each_round
            }
            PlaceEffect::Summon(species, count) => {
                let (count, worth) = (
                    view.summonable(agent, species).take(count.into()).count(),
                    assessment.analysis.species[species.index()].worth,
                );
                -0.7 * assessment.turn_value(agent).signum() * worth * count as f32
            }
            PlaceEffect::Trigger(name) => {
                let known =
                    view.objects_named(name).filter(|&object| view.knows(view.alliance(assessment.unit), object));
                let uses = known.map(|object| (object, view.variant(object).triggers.on(Hook::Use)));
                assessment.score(self.depth_left, |scorer| {
                    uses.for_each(|(object, effects)| {
                        visit_effects(scorer, effects, &assessment.context(object, agent).by(agent))
                    });
                })
            }
            PlaceEffect::Vanish if view.is_standing(source) => {
                assessment.kill_value(source) * view.health(source).share_left() as f32
            }
            // An opened door is worth the way that it clears, which a march weighs.
            PlaceEffect::Vanish | PlaceEffect::Become(_) | PlaceEffect::Leap => 0.0,
        }
    }

    fn status_value(&self, status: StatusId, rounds: Option<u16>, unit: UnitId) -> f32 {
        let (assessment, view) = (self.assessment, self.assessment.view);
        let (spec, variant) = (&view.defs().statuses[status.index()], view.variant(unit));
        if !view.can_suffer(unit, spec) {
            return 0.0;
        }
        let is_prone = spec.status_kind == Some(StatusKind::Prone);
        let rounds = if is_prone { 1 } else { rounds.or(spec.rounds).unwrap_or(HORIZON).min(HORIZON) };
        let hindrance = hindrance(&spec.modifiers) + spec.status_kind.map_or(0.0, |_| 3.0 * POINT);
        // Help or hindrance is wasted on a unit that is not about to fight.
        let hindered = if assessment.foes.is_empty() { 0.0 } else { hindrance * assessment.turn_value(unit) };
        let each_round = assessment.score(self.depth_left, |scorer| {
            visit_effects(scorer, spec.triggers.on(Hook::EachRound), &assessment.context(unit, unit))
        });
        let exposes = variant.slain_by.iter().chain(&variant.hurt_by).any(|condition| mentions(condition, status));
        f32::from(rounds) * (each_round + hindered) + if exposes { 0.5 * assessment.kill_value(unit) } else { 0.0 }
    }
}

/// The share of each turn that changes cost their bearer.
fn hindrance(modifiers: &[Modifier]) -> f32 {
    let cost = |change: &Modifier| match change {
        Modifier::Forbid(Restriction::Turn) => 1.0,
        Modifier::Forbid(Restriction::Attack) => 0.8,
        Modifier::Forbid(_) => 0.1,
        Modifier::Add(Stat::Attack | Stat::Defence | Stat::Aim, Quantity::Number(points)) => -POINT * *points as f32,
        Modifier::Add(_, Quantity::Number(points)) => -POINT * *points as f32 / 2.0,
        Modifier::Multiply(_, factor) => 0.3 * (1.0 - *factor as f32),
        Modifier::If(_, modifiers) => hindrance(modifiers) / 2.0,
        Modifier::Add(..) | Modifier::Set(..) | Modifier::Flag(_) => 0.0,
    };
    modifiers.iter().map(cost).sum::<f32>().clamp(-2.0, 2.0)
}

fn mentions(condition: &Condition, status: StatusId) -> bool {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| mentions(part, status)),
        Condition::Compare(Quantity::Of(_, units), ..) => units.0.contains(&Filter::With(status)),
        _ => false,
    }
}
