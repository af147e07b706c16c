//! What the designer's effects are worth to the unit that is choosing.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::assessment::Assessment;
use crate::ai::attack_profile::AttackProfile;
use crate::ai::navigator::Bounded;
use crate::ai::odds_table::AttackEstimate;
use crate::battle::{
    Area, AttackParams, BattleView, BlowInfo, Cue, DirectDamage, EffectContext, EffectVisitor, EvalContext, Explosion,
    Manner, Mark, Origin, PushStep, Trial, visit_ability, visit_area, visit_effects,
};
use crate::effect::{
    Condition, Effect, Filter, Flag, Hook, Modifier, Moment, PlaceEffect, Push, Quantity, Restriction, Stat, StatusId,
    Test, UnitEffect,
};
use crate::map::{Body, Cell, FirstWay, Movement};
use crate::rules::{AttackSkill, Energy, Health, Percent, StatusKind, check_chance};
use crate::scenario::{AbilityDef, Features, Trait, UnitId, Weight};

/// What one point on a roll is worth, as a share of a turn.
const POINT: f32 = 0.12;
/// The most rounds of a lasting effect that are counted on.
const HORIZON: u16 = 3;
/// What being given an item is worth.
const GIFT: f32 = 0.12;
/// What being hidden, having a reaction, and each hex that must be walked back are worth, as shares of a turn.
const HIDDEN: f32 = 1.1;
const REACTION: f32 = 0.3;
const STEP: f32 = 0.05;
/// The chance that a unit stays on a marked hex that it could leave, with what leaving costs it.
const STAYS: f32 = 0.45;
/// How many levels of nested effects are looked into.
const DEPTH: u8 = 5;

/// Adds up what effects are worth, each by its chance.
struct Scorer<'r, 's, 'a> {
    assessment: &'r Assessment<'s, 'a>,
    total: f32,
    depth_left: u8,
    /// The points that the effects so far are expected to deal.
    dealt: f64,
    /// Where the unit that is choosing would stand, if not where it does.
    from: Option<Cell>,
    /// Where a leap has taken the source.
    landed: Option<Cell>,
    /// The effects are a reaction, whose `Strike` is taken to be in reach.
    is_reaction: bool,
    /// The effects are those of an ability that is being chosen.
    is_choice: bool,
    /// A unit that will have fallen by then, and that later effects pass over.
    fallen: Option<UnitId>,
}

impl<'r, 's, 'a> Assessment<'s, 'a> {
    fn score(&'r self, depth_left: u8, visit: impl FnOnce(&mut Scorer<'r, 's, 'a>)) -> f32 {
        let mut scorer = Scorer {
            assessment: self,
            total: 0.0,
            depth_left,
            dealt: 0.0,
            from: None,
            landed: None,
            is_reaction: false,
            is_choice: false,
            fallen: None,
        };
        visit(&mut scorer);
        scorer.total
    }
}

impl<'a> Assessment<'_, 'a> {
    pub(super) fn chance_to_pass(&self, unit: UnitId, test: Test) -> f32 {
        self.view.net_of(unit, test).map_or(0.0, |net| check_chance(net) as f32)
    }

    pub(super) fn value(&self, effects: &'a [Effect], context: &EffectContext<'a>) -> f32 {
        self.value_within(DEPTH, effects, context)
    }

    /// Looks only so many levels into nested effects.
    pub(super) fn value_within(&self, depth: u8, effects: &'a [Effect], context: &EffectContext<'a>) -> f32 {
        self.score(depth, |scorer| visit_effects(scorer, effects, context))
    }

    /// What effects are worth that happen once their source has fallen.
    pub(super) fn value_once_fallen(&self, effects: &'a [Effect], context: &EffectContext<'a>) -> f32 {
        self.score(DEPTH, |scorer| {
            scorer.fallen = Some(context.source);
            visit_effects(scorer, effects, context);
        })
    }

    pub(super) fn reaction_value(&self, effects: &'a [Effect], context: &EffectContext<'a>) -> f32 {
        self.score(DEPTH, |scorer| {
            scorer.is_reaction = true;
            visit_effects(scorer, effects, context);
        })
    }

    /// What the damage of anyone's attack is worth.
    pub(super) fn attack_value(&self, params: &AttackParams) -> f32 {
        let (view, target) = (self.view, params.target);
        let estimate = AttackEstimate::progress(&self.unplaced(params), view.vitals(target), self.is_group(target));
        self.analysis.odds.expect(&estimate.scaled(view.blows(params.attacker) as f32, self.kill_value(target)))
    }

    /// What the triggers that an attack may set off are worth, the attacker's and the target's.
    pub(super) fn trigger_value(&self, params: &AttackParams, profile: &AttackProfile, hits: f32, harms: f32) -> f32 {
        let (view, AttackParams { attacker, target, from, hand, .. }) = (self.view, *params);
        let progress = self.analysis.odds.expect(&AttackEstimate::progress(profile, view.vitals(target), false));
        // A blow that mostly takes a small share seldom takes the whole.
        let kills = harms * (progress / harms.max(1e-3)).powi(3).min(1.0);
        let blow = view.hit_context(params).blow;
        let moments = [
            (attacker, Moment::Hook(Hook::Hit), harms),
            (attacker, Moment::Hit { is_kill: false }, hits - kills),
            (attacker, Moment::Hit { is_kill: true }, kills),
            (target, Moment::Attacked { is_wounded: false }, 1.0 - harms),
            (target, Moment::Attacked { is_wounded: true }, harms - kills),
            (target, Moment::Hook(Hook::Out), kills),
        ];
        let (may_react, mut value) = (|unit| view.features(unit).has(Features::TRIGGERS | Features::STATUSES), 0.0);
        for (bearer, moment, chance) in
            moments.into_iter().filter(|&(bearer, _, chance)| chance > 0.01 && may_react(bearer))
        {
            let (is_own, other) = (bearer == attacker, if bearer == attacker { target } else { attacker });
            let cue = view.cue(bearer, moment, other);
            let cue = Cue {
                blow: blow.map(|blow| BlowInfo { attacking: is_own, ..blow }),
                hand: if is_own { hand } else { cue.hand },
                ..cue
            };
            let at = if is_own || moment == Moment::Hook(Hook::Out) {
                view.origin_of(target)
            } else {
                view.origin_at(attacker, from)
            };
            let context = EffectContext {
                at,
                blow: cue.blow,
                dealt: profile.points.into(),
                from: is_own.then_some(from),
                ..self.context(bearer, other)
            };
            let triggers = cue.sources(view.scenario).flat_map(|source| &source.triggers.0);
            for trigger in triggers.filter(|trigger| view.answers(trigger, &cue)) {
                value += chance * self.reaction_value(&trigger.effects, &context)
                    / if is_own { 1.0 } else { self.weights.of(Weight::Loyalty) };
            }
        }
        value
    }

    /// The context of effects that `source` has from where it stands, on `target`.
    pub(super) fn context(&self, source: UnitId, target: UnitId) -> EffectContext<'a> {
        EffectContext::new(source, self.view.origin_of(source), "").by(self.unit).on(target)
    }

    /// What an ability or an item would gain, used from `from`.
    pub(super) fn ability_value(&self, ability: &'a AbilityDef, target: UnitId, from: Cell) -> f32 {
        let (view, unit) = (self.view, self.unit);
        if !ability.when.holds(&EvalContext {
            pose: Some((view.equipped(unit), from)),
            ..EvalContext::of(view, unit, Some(target))
        }) {
            return 0.0;
        }
        let context = EffectContext { from: Some(from), ..view.ability_context(unit, ability, Mark::Unit(target)) };
        let at = if target == unit { Origin { anchor: from, ..context.at } } else { context.at };
        self.score(DEPTH, |scorer| {
            (scorer.from, scorer.is_choice) = (Some(from), true);
            visit_ability(scorer, ability, &EffectContext { at, ..context });
        })
    }

    pub(super) fn status_value(&self, status: StatusId, unit: UnitId) -> f32 {
        self.score(DEPTH, |scorer| scorer.total = scorer.status_value(status, None, unit))
    }

    /// The creatures in an area that this unit's alliance knows of.
    fn known_in_area(&self, area: Area, with_dying: bool) -> impl Iterator<Item = UnitId> + use<'a> {
        let (view, alliance, mut units) = (self.view, self.view.alliance(self.unit), Bounded::<32>::default());
        view.creatures_in_area(area, &mut units);
        if with_dying {
            view.dying_in_area(area, &mut units);
        }
        units.0.into_iter().filter(move |&unit| view.knows(alliance, unit))
    }

    pub(super) fn blast_value(&self, explosion: &Explosion, source: UnitId) -> f32 {
        self.blast_value_without(explosion, source, None)
    }

    fn blast_value_without(&self, explosion: &Explosion, source: UnitId, fallen: Option<UnitId>) -> f32 {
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
        self.known_in_area(Area::disc(explosion.at, radius), false)
            .filter(|&unit| Some(unit) != fallen)
            .map(value)
            .sum()
    }

    fn damage_value(&self, damage: &DirectDamage, source: UnitId, unit: UnitId) -> f32 {
        let strike = self.view.effect_strike(source, unit, damage, &mut ());
        let estimate = AttackEstimate::of_strike(&strike, self.view.vitals(unit), self.is_group(unit));
        self.analysis.odds.inflicted(&estimate.scaled(damage.hits as f32, self.kill_value(unit)), damage.damage.rolled)
    }

    /// What a turn of a unit is worth: positive for an enemy, as harm to it is good.
    pub(super) fn turn_value(&self, unit: UnitId) -> f32 {
        self.rating_of(unit).turn * if self.view.is_hostile(self.unit, unit) { 1.0 } else { -1.0 }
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
        let (assessment, view) = (self.assessment, self.assessment.view);
        // The chooser may be judging the area from a place that it has yet to go to.
        let own = assessment.unit;
        let is_inside =
            |&unit: &UnitId| unit != own || self.from.is_none_or(|from| view.catches(area, view.body_at(own, from)));
        let others: ArrayVec<UnitId, 33> = assessment
            .known_in_area(area, with_dying)
            .filter(|&unit| unit != own || self.from.is_none())
            .chain(self.from.map(|_| own))
            .filter(is_inside)
            .collect();
        others.into_iter().for_each(|unit| visit(self, unit));
    }

    fn on_unit(&mut self, effect: &'a UnitEffect, unit: UnitId, context: &EffectContext<'a>) {
        if self.assessment.view.variant(unit).object.is_none() && self.fallen != Some(unit) {
            self.total += context.chance * self.unit_value(effect, unit, context);
            self.dealt += f64::from(context.chance) * self.points_of(effect, context.source);
        }
    }

    fn push(&mut self, push: &Push, unit: UnitId, context: &EffectContext<'a>) -> Option<Cell> {
        let (assessment, view, depth) = (self.assessment, self.assessment.view, self.depth_left);
        let (source, start) = (view.source_body(context), view.cell(unit));
        let (mut at, mut value, mut blocked) = (start, 0.0, None);
        for _ in 0..view.push_length(push, context.source, unit) {
            match view.push_step(push, source, unit, at, &mut FirstWay) {
                PushStep::Free(next) => {
                    // A flyer enters only the hex where it stops.
                    value = match view.variant(unit).movement {
                        Movement::Walk => value + assessment.trap_value(unit, at, next, depth),
                        _ => assessment.trap_value(unit, start, next, depth),
                    };
                    at = next;
                }
                PushStep::Blocked(next) => {
                    blocked = Some(next);
                    break;
                }
                PushStep::Arrived => break,
            }
        }
        // It must walk back.
        let lost = if push.is_pull {
            0.0
        } else {
            STEP * view.board().distance(start, at) as f32 * assessment.turn_value(unit)
        };
        let most = assessment.kill_value(unit).abs();
        self.total += context.chance * (value.min(most).max(-most) + lost + self.change_of_ground(unit, start, at));
        blocked
    }

    fn drain(&mut self, unit: UnitId, points: f64, context: &EffectContext<'a>) {
        let (view, mut healed) = (self.assessment.view, *self.assessment.view.health(unit));
        let rest = healed.heal_points(points, view.rules().points) as f32;
        let whole = self.healing_value(unit, &healed);
        healed.heal_least(view.rules().points);
        self.total += context.chance * (whole + rest * (self.healing_value(unit, &healed) - whole));
    }

    /// Whoever has a turn before it happens will mostly step off, which costs it something too.
    fn delay(&mut self, rounds: u16, effects: &'a Arc<[Effect]>, area: Area, context: &EffectContext<'a>) {
        let (assessment, view) = (self.assessment, self.assessment.view);
        self.each_in_area(context.source, area, false, |scorer, unit| {
            let has_turn = rounds > 0 || (unit != assessment.unit && assessment.wait_of(unit) as i16 > 0);
            let is_free = has_turn && view.check_mobile(unit).is_ok() && view.speed(unit) > area.radius;
            let context =
                EffectContext { chance: context.chance * if is_free { STAYS } else { 1.0 }, ..context.on(unit) };
            effects
                .chunks(1)
                .filter(|effect| !effect[0].is_placed())
                .for_each(|effect| visit_effects(scorer, effect, &context));
        });
        let context = EffectContext { chance: context.chance * STAYS, target: None, ..*context };
        effects
            .chunks(1)
            .filter(|effect| effect[0].is_placed())
            .for_each(|effect| visit_effects(self, effect, &context));
    }

    fn dealt_by(&self, _: UnitId) -> f64 {
        self.dealt
    }

    fn moved_to(&self) -> Option<Cell> {
        self.landed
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
        let is_full = |status: StatusId| {
            view.statuses(unit)
                .iter()
                .any(|held| held.status == status && held.stacks >= view.defs().statuses[status.index()].stacks)
        };
        match *effect {
            UnitEffect::Damage(damage) => {
                assessment.damage_value(&DirectDamage::of_effect(damage, context.hits), context.source, unit)
            }
            UnitEffect::Heal(boxes) => {
                let mut healed = *view.health(unit);
                healed.heal(boxes, view.rules().heal_points);
                self.healing_value(unit, &healed)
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
            UnitEffect::Status(status, _) if is_full(status) => 0.0,
            UnitEffect::Status(status, rounds) => self.status_value(status, rounds, unit),
            UnitEffect::Cure(status) if has(status) => -self.status_value(status, None, unit),
            UnitEffect::Cure(_) => 0.0,
            UnitEffect::Slay => kill_value / f32::from(1 + view.vitals(unit).hero_points),
            UnitEffect::Disarm => assessment.disarm_value(unit),
            UnitEffect::Give(_) => -turn.signum() * GIFT,
            UnitEffect::Swap if view.can_swap(context.source, unit) => {
                let (here, there) = (view.source_body(context).anchor, view.cell(unit));
                let moved = |unit, from, to| {
                    assessment.trap_value(unit, from, to, self.depth_left) + self.change_of_ground(unit, from, to)
                };
                moved(context.source, here, there) + moved(unit, there, here)
            }
            UnitEffect::Strike => {
                let (source, from) = (context.source, view.source_body(context).anchor);
                let params = AttackParams { from, ..view.attack_params(source, unit, Manner::Normal) };
                let is_able = if self.is_reaction && source != assessment.unit {
                    view.check_swing(&params)
                } else {
                    view.check_attack(&params)
                };
                if is_able.is_ok() && view.is_alert(source) { assessment.attack_value(&params) } else { 0.0 }
            }
            UnitEffect::Transform(species) => {
                let variants = view
                    .scenario
                    .entry(unit)
                    .variants
                    .iter()
                    .zip(0..)
                    .filter(|(form, _)| form.species == Some(species));
                let mut fitting =
                    variants.filter(|(form, _)| form.has_room(view.cell(unit), unit, &view.spatial.obstacles));
                let worth = assessment.rating_of(unit).worth.max(1e-3);
                let becomes = fitting
                    .next()
                    .map_or(worth, |(_, variant)| assessment.analysis.ratings.of_variant(unit, variant).worth);
                kill_value * (1.0 - becomes / worth) * view.health(unit).share_left() as f32
            }
            UnitEffect::Hide if view.combat_state(unit).hidden_from == 0 && !assessment.foes.is_empty() => {
                let at = if unit == context.source { view.source_body(context).anchor } else { view.cell(unit) };
                if view.can_hide(unit, at) { -HIDDEN * turn } else { 0.0 }
            }
            UnitEffect::Swap | UnitEffect::Hide => 0.0,
        }
    }

    fn place_value(&mut self, effect: &PlaceEffect, context: &EffectContext<'a>) -> f32 {
        let (assessment, view, EffectContext { source, agent, at, .. }) =
            (self.assessment, self.assessment.view, *context);
        match *effect {
            PlaceEffect::Blast(radius, damage) => {
                assessment.blast_value_without(&view.explosion(at, radius, damage), source, self.fallen)
            }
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
                let worth: f32 = view
                    .summonable(agent, species)
                    .take(count.into())
                    .map(|unit| assessment.rating_of(unit).worth)
                    .sum();
                -assessment.weights.of(Weight::Summons) * assessment.turn_value(agent).signum() * worth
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
            PlaceEffect::Vanish | PlaceEffect::Become(_) => 0.0,
            PlaceEffect::Leap => {
                let (from, aim) = (
                    view.source_body(context).anchor,
                    context.target.map_or(at.body(view.scenario), |unit| view.body(unit)),
                );
                let Some(to) =
                    view.landing(source, from, aim, &mut FirstWay).filter(|_| context.target != Some(source))
                else {
                    return 0.0;
                };
                self.landed = Some(to);
                let traps = assessment.trap_value(source, from, to, self.depth_left);
                if source == assessment.unit {
                    self.from = Some(to);
                }
                // The risk of a place is scored from effects too, so a leap among those must not ask for it again.
                if !self.is_choice || source != assessment.unit || !assessment.could_stand(source, from) {
                    return traps + self.change_of_ground(source, from, to);
                }
                let closer = if assessment.mode.weapon.is_ranged() { 0 } else { view.board().distance(from, to) };
                traps + assessment.posture.urgency * closer as f32
                    - (assessment.risk(to).acting - assessment.risk(from).acting)
            }
        }
    }

    /// Healing is worth the more, the nearer a unit is to falling.
    fn healing_value(&self, unit: UnitId, healed: &Health) -> f32 {
        let (view, before) = (self.assessment.view, self.assessment.view.health(unit).share_left() as f32);
        let urgency = (1.3 - before) * if view.is_standing(unit) { 1.0 } else { 0.7 };
        -self.assessment.kill_value(unit) * (healed.share_left() as f32 - before) * urgency
    }

    /// What clouds and marks make of a unit's being moved.
    fn change_of_ground(&self, unit: UnitId, from: Cell, to: Cell) -> f32 {
        let value = |cell| self.assessment.lasting_hazards(unit, cell, self.depth_left);
        let fits = |cell| self.assessment.could_stand(unit, cell);
        if from == to || self.depth_left == 0 || !fits(from) || !fits(to) { 0.0 } else { value(to) - value(from) }
    }

    /// About the points that an effect deals, for a `Drain` after it.
    fn points_of(&self, effect: &UnitEffect, source: UnitId) -> f64 {
        let view = self.assessment.view;
        match effect {
            UnitEffect::Damage(damage) => damage.points.unwrap_or(view.rules().points[damage.category as usize]).into(),
            UnitEffect::Strike => 0.6 * f64::from(view.held(source).weapon.points),
            _ => 0.0,
        }
    }

    /// What it gains each round that a foe must attack this unit, or that this unit takes the blows meant for an ally.
    fn diversion_value(&self, status: &Trait, unit: UnitId) -> f32 {
        let (assessment, ratings) = (self.assessment, &self.assessment.analysis.ratings);
        let has = |flag| Modifier::any(&status.modifiers, &|modifier| *modifier == Modifier::Flag(flag));
        let taunted = assessment.foe(unit).filter(|_| has(Flag::Taunted)).map_or(0.0, |foe| {
            let can_come = assessment.threatened_by(assessment.body.anchor).any(|other| other.unit == unit);
            foe.prey.1.max(foe.danger) - if can_come { foe.danger } else { 0.0 }
        });
        let ward = assessment.allies.iter().find(|ally| ally.unit == unit && has(Flag::Guarded));
        let guarded = ward.map_or(0.0, |ally| {
            let near = assessment.foes.iter().filter(|foe| foe.prey.0 == ally.cell);
            near.map(|foe| {
                (ratings.rate(assessment.rating_of(foe.unit), ally.rating) * ally.frailty).min(1.0) * ally.worth
                    - foe.danger
            })
            .sum()
        });
        taunted + guarded
    }

    fn status_value(&self, status: StatusId, rounds: Option<u16>, unit: UnitId) -> f32 {
        let (assessment, view) = (self.assessment, self.assessment.view);
        let (spec, variant) = (&view.defs().statuses[status.index()], view.variant(unit));
        if !view.can_suffer(unit, spec) {
            return 0.0;
        }
        let is_prone = spec.status_kind == Some(StatusKind::Prone);
        let rounds = if is_prone { 1 } else { rounds.or(spec.rounds).unwrap_or(HORIZON).min(HORIZON) };
        let of_aura = spec.aura.as_ref().map_or(0.0, |aura| -2.0 * hindrance(&aura.modifiers).abs());
        let of_reactions =
            -REACTION * spec.triggers.0.iter().filter(|trigger| trigger.is_reaction()).count().min(2) as f32;
        // What a status that is given to an enemy reacts with is taken to be against that enemy.
        let sign = if view.is_hostile(assessment.unit, unit) { -1.0 } else { 1.0 };
        let hindrance = hindrance(&spec.modifiers)
            + spec.status_kind.map_or(0.0, |_| 3.0 * POINT)
            + sign * (of_aura + of_reactions);
        let hindrance = assessment.weights.of(Weight::Status) * hindrance;
        let rounds = if spec.ends_on.is_empty() { rounds } else { 1 };
        // Help or hindrance is wasted on a unit that is not about to fight.
        let hindered = if assessment.foes.is_empty() { 0.0 } else { hindrance * assessment.turn_value(unit) };
        let each_round = assessment.score(self.depth_left, |scorer| {
            visit_effects(scorer, spec.triggers.on(Hook::EachRound), &assessment.context(unit, unit))
        });
        let exposes = variant.slain_by.iter().chain(&variant.hurt_by).any(|condition| mentions(condition, status));
        f32::from(rounds) * (each_round + hindered + self.diversion_value(spec, unit))
            + if exposes { 0.5 * assessment.kill_value(unit) } else { 0.0 }
    }
}

/// The share of each turn that changes cost their bearer.
pub(super) fn hindrance(modifiers: &[Modifier]) -> f32 {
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
