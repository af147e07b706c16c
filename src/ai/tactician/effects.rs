//! What the designer's effects are worth to the unit that would set them off.

use super::assessment::Assessment;
use crate::ai::odds_table::AttackEstimate;
use crate::battle::{EvalContext, Explosion, Presence};
use crate::effect::{Condition, Damage, Effect, Filter, Modifier, Quantity, Restriction, Stat, StatusId, Test};
use crate::map::Cell;
use crate::rules::{AttackSkill, Energy, StatusKind, check_chance};
use crate::scenario::{AbilityDef, Arrival, UnitId};

/// What one point on a roll is worth, as a share of a turn.
const POINT: f32 = 0.12;
/// The most rounds of a lasting effect that are counted on.
const HORIZON: u16 = 3;
const GIFT: f32 = 0.12;

/// Where effects would come from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    source: UnitId,
    at: Cell,
    hits: f32,
    /// How many more levels of nested effects are looked into.
    depth: u8,
}

impl Setting {
    pub(super) fn new(source: UnitId, at: Cell) -> Self {
        Self { source, at, hits: 1.0, depth: 5 }
    }
}

impl Assessment<'_, '_> {
    pub(super) fn chance_to_pass(&self, unit: UnitId, test: Test) -> f32 {
        self.view.net_of(unit, test).map_or(0.0, |net| check_chance(net) as f32)
    }

    pub(super) fn power_value(&self, ability_def: &AbilityDef, target: UnitId) -> f32 {
        let (view, unit) = (self.view, self.unit);
        let setting = Setting::new(unit, view.cell(target));
        let takes_hold = |assessment: &Self, target| {
            view.test_of(unit, ability_def, target).map_or(1.0, |test| assessment.chance_to_pass(unit, test))
        };
        if !ability_def.when.holds(&EvalContext::of(view, unit, Some(target))) {
            0.0
        } else if ability_def.area == 0 {
            takes_hold(self, target) * self.value(&ability_def.effects, setting, Some(target))
        } else {
            self.area_value(&ability_def.effects, setting, ability_def.area, takes_hold)
        }
    }

    /// The known creatures within a radius, each with its distance.
    fn caught(&self, at: Cell, radius: u32) -> arrayvec::ArrayVec<(UnitId, u32), 32> {
        let (view, mut caught) = (self.view, arrayvec::ArrayVec::<_, 32>::new());
        crate::ai::navigator::creatures_around(view, at, radius, |unit| {
            let distance = view
                .distance_within(at, view.body(unit), radius)
                .filter(|_| view.knows(view.alliance(self.unit), unit));
            caught.extend(distance.filter(|_| !caught.is_full()).map(|distance| (unit, distance)));
        });
        caught
    }

    fn area_value(
        &self,
        effects: &[Effect],
        setting: Setting,
        radius: u32,
        takes_hold: impl Fn(&Self, UnitId) -> f32,
    ) -> f32 {
        let mut sum: f32 = effects
            .iter()
            .filter(|effect| effect.is_placed())
            .map(|effect| self.effect_value(effect, setting, None))
            .sum();
        for (unit, _) in self.caught(setting.at, radius) {
            let setting = Setting { hits: self.view.hits_within(unit, setting.at, radius) as f32, ..setting };
            let value: f32 = effects
                .iter()
                .filter(|effect| !effect.is_placed())
                .map(|effect| self.effect_value(effect, setting, Some(unit)))
                .sum();
            sum += value * takes_hold(self, unit);
        }
        sum
    }

    pub(super) fn blast_value(&self, burst: &Explosion, source: UnitId) -> f32 {
        // A miss carries a blast one hex, so those just outside it are at some risk.
        let caught = self.caught(burst.at, burst.reach() + 1).into_iter().map(|(unit, distance)| {
            let (steps, chance) =
                burst.bands.blast_steps(burst.radius, distance).map_or((-1, 0.15), |steps| (steps, 0.85));
            let hits = self.view.hits_within(unit, burst.at, burst.reach() + 1) as f32;
            chance * self.damage_value(&burst.damage, steps, Setting { hits, ..Setting::new(source, burst.at) }, unit)
        });
        caught.sum()
    }

    fn damage_value(&self, damage: &Damage, steps: i8, setting: Setting, unit: UnitId) -> f32 {
        let (strike, is_group) =
            (self.view.effect_strike(setting.source, unit, damage, steps, &mut ()), self.is_group(unit));
        let estimate = AttackEstimate::progress(&strike, self.view.vitals(unit), is_group)
            .scaled(setting.hits, self.kill_value(unit));
        self.analysis.odds.inflicted(&estimate, damage.rolled)
    }

    pub(super) fn value(&self, effects: &[Effect], setting: Setting, target: Option<UnitId>) -> f32 {
        effects.iter().map(|effect| self.effect_value(effect, setting, target)).sum()
    }

    fn effect_value(&self, effect: &Effect, setting: Setting, target: Option<UnitId>) -> f32 {
        let Some(depth) = setting.depth.checked_sub(1) else { return 0.0 };
        let (view, inner) = (self.view, Setting { depth, ..setting });
        match effect {
            Effect::Blast(radius, damage) => self.blast_value(
                &Explosion { at: setting.at, radius: *radius, bands: view.rules().bands, damage: *damage },
                setting.source,
            ),
            Effect::Cloud(cloud) => {
                let spec = &view.defs().clouds[cloud.index()];
                let is_there = view.clock.clouds.iter().any(|active| {
                    active.cloud == *cloud
                        && active.rounds > 1
                        && active.covers(crate::map::Body::point(setting.at), view.scenario)
                });
                // Those in it may walk out before the first round ends, or be held there for more.
                if is_there {
                    0.0
                } else {
                    0.5 * f32::from(spec.rounds.min(HORIZON))
                        * self.area_value(&spec.effects, inner, spec.radius, |_, _| 1.0)
                }
            }
            Effect::Summon(species, count) => {
                let is_spare = |&unit: &UnitId| {
                    view.scenario.entry(unit).arrival == Arrival::Summoned(*species)
                        && view.scenario.entry(unit).side == view.scenario.entry(self.unit).side
                        && view.presence(unit) == Presence::Absent
                };
                0.7 * self.analysis.species[species.index()].worth
                    * view.scenario.unit_ids().filter(is_spare).take((*count).into()).count() as f32
            }
            Effect::OnSelf(effects) => self.value(effects, inner, Some(setting.source)),
            Effect::Around(radius, effects) => self.area_value(effects, inner, *radius, |_, _| 1.0),
            Effect::If(when, then, otherwise) => self.value(
                if when.holds(&EvalContext::of(view, setting.source, target)) { then } else { otherwise },
                inner,
                target,
            ),
            Effect::Chance(chance, then) => chance.probability() as f32 * self.value(then, inner, target),
            Effect::Unless(test, then) => {
                target.map_or(0.0, |unit| (1.0 - self.chance_to_pass(unit, *test)) * self.value(then, inner, target))
            }
            Effect::Become(_) | Effect::Trigger(_) | Effect::Vanish => 0.0,
            _ => target
                .filter(|&unit| view.variant(unit).object.is_none())
                .map_or(0.0, |unit| self.personal_value(effect, inner, unit)),
        }
    }

    fn personal_value(&self, effect: &Effect, setting: Setting, unit: UnitId) -> f32 {
        let view = self.view;
        // Both are positive for an enemy, as harm to it is good.
        let (kill_value, sign) = (self.kill_value(unit), if view.is_hostile(self.unit, unit) { 1.0 } else { -1.0 });
        let turn = sign * self.analysis.ratings[unit.index()].turn;
        let has = |status| view.statuses(unit).iter().any(|held| held.status == status);
        match *effect {
            Effect::Heal(boxes) => {
                let (mut healed, before) = (*view.health(unit), view.health(unit).share_left() as f32);
                healed.heal(boxes, view.rules().heal_points);
                // Healing is worth the more, the nearer a unit is to falling.
                -kill_value
                    * (healed.share_left() as f32 - before)
                    * (1.3 - before)
                    * if view.is_standing(unit) { 1.0 } else { 0.7 }
            }
            _ if !view.is_standing(unit) => 0.0,
            Effect::Damage(damage) => self.damage_value(&damage, 0, setting, unit),
            Effect::Slay => kill_value / f32::from(1 + view.vitals(unit).hero_points),
            Effect::Energy(change) => {
                let (has, full) = (view.energy(unit), view.full_energy(unit));
                let moved = Energy(has.0.saturating_add_signed(change)).min(full).0 as f32 - has.0 as f32;
                -turn * moved * (1.0 - has.0 as f32 / full.0 as f32).max(0.3) / view.rules().rest.0.max(2) as f32
            }
            Effect::Mana(change) => {
                let (has, full) = (f32::from(view.inventory(unit).mana), f32::from(view.variant(unit).mana));
                -turn * ((has + change as f32).clamp(0.0, full) - has) * 3.0 * (1.0 - has / full.max(1.0))
                    / full.max(1.0)
            }
            Effect::Status(status, rounds) if !has(status) => self.status_value(status, rounds, setting, unit),
            Effect::Cure(status) if has(status) => -self.status_value(status, None, setting, unit),
            Effect::Disarm if view.held(unit).weapon.skill != AttackSkill::Unarmed => 0.4 * turn,
            Effect::Give(_) => -sign * GIFT,
            _ => 0.0,
        }
    }

    pub(super) fn status_value(&self, status: StatusId, rounds: Option<u16>, setting: Setting, unit: UnitId) -> f32 {
        let (view, spec) = (self.view, &self.view.defs().statuses[status.index()]);
        if !view.can_suffer(unit, spec) {
            return 0.0;
        }
        let sign = if view.is_hostile(self.unit, unit) { 1.0 } else { -1.0 };
        let rounds = if spec.status_kind == Some(StatusKind::Prone) {
            1
        } else {
            rounds.or(spec.rounds).unwrap_or(HORIZON).min(HORIZON)
        };
        // Help or hindrance is wasted on one who is not about to fight.
        let is_fighting = !self.foes.is_empty();
        let hindrance = hindrance(&spec.modifiers) + spec.status_kind.map_or(0.0, |_| 3.0 * POINT);
        let each_round = self.value(&spec.each_round, Setting { source: unit, ..setting }, Some(unit));
        let variant = view.variant(unit);
        let exposes = variant.slain_by.iter().chain(&variant.hurt_by).any(|condition| mentions(condition, status));
        f32::from(rounds)
            * (each_round + if is_fighting { sign * hindrance * self.analysis.ratings[unit.index()].turn } else { 0.0 })
            + if exposes { 0.5 * self.kill_value(unit) } else { 0.0 }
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
        Modifier::Add(..) | Modifier::Set(..) => 0.0,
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
