//! Applies the designer's effects.

use std::sync::Arc;

use super::context::TurnContext;
use crate::battle::event::{Event, Joining, Loss, Struck, Trial};
use crate::battle::world::{Area, BattleView, DirectDamage, EffectContext, EffectVisitor, Presence};
use crate::effect::{Effect, Hook, ItemId, PlaceEffect, Push, Test, UnitEffect};
use crate::map::Cell;
use crate::rules::{AttackLedger, Blow, Energy, Injury, Percent};
use crate::scenario::UnitId;

/// How deep a chain of effects may go.
const MAX_DEPTH: u32 = 32;
/// How many effects one command or one system may set off.
const MAX_EFFECTS: u32 = 10_000;

impl<'a> EffectVisitor<'a> for TurnContext<'a> {
    #[inline]
    fn battle(&self) -> BattleView<'_> {
        self.view()
    }

    fn nested(&mut self, work: impl FnOnce(&mut Self)) {
        if self.scratch.depth < MAX_DEPTH && self.scratch.effects < MAX_EFFECTS {
            self.scratch.depth += 1;
            self.scratch.effects += 1;
            work(self);
            self.scratch.depth -= 1;
        }
    }

    fn happens(&mut self, percent: Percent, unit: UnitId) -> f32 {
        percent.happens(self.dice(unit)).into()
    }

    fn passes(&mut self, unit: UnitId, test: Test, trial: Trial, about: UnitId) -> f32 {
        self.passes_test(unit, test, trial, about).into()
    }

    fn each_in_area(&mut self, source: UnitId, area: Area, with_dying: bool, visit: impl FnMut(&mut Self, UnitId)) {
        self.for_units(source, |view, units| view.units_in_area(area, with_dying, units), visit);
    }

    fn on_unit(&mut self, effect: &'a UnitEffect, unit: UnitId, context: &EffectContext<'a>) {
        match *effect {
            UnitEffect::Damage(damage) => {
                _ = self.inflict(&DirectDamage::of_effect(damage, context.hits), context, unit)
            }
            UnitEffect::Heal(boxes) => self.heal(context.agent, unit, boxes),
            UnitEffect::Energy(change) => self.change_energy(unit, change),
            UnitEffect::Mana(change) => self.change_mana(unit, change),
            UnitEffect::Status(status, rounds) => self.add_status(context.agent, unit, status, rounds),
            UnitEffect::Cure(status) => self.end_statuses(unit, |held| held.status == status),
            UnitEffect::Slay => self.slay(unit, context),
            UnitEffect::Disarm => self.disarm(unit, Loss::Dropped),
            UnitEffect::Give(item) => self.give(unit, item),
            UnitEffect::Swap => self.swap(context.source, unit),
            UnitEffect::Strike => self.strike_if_able(context.source, unit),
            UnitEffect::Transform(species) => self.transform(unit, species, context.agent),
            UnitEffect::Hide => self.hide(unit),
        }
    }

    fn at_place(&mut self, effect: &'a PlaceEffect, context: &EffectContext<'a>) {
        let EffectContext { source, agent, at, .. } = *context;
        match *effect {
            PlaceEffect::Cloud(cloud) => self.form_cloud(cloud, context),
            PlaceEffect::Summon(species, count) => {
                for _ in 0..count {
                    let Some(unit) = self.view().summonable(agent, species).next() else { return };
                    self.arrive_near(unit, at.anchor, Joining::Summoned);
                }
            }
            PlaceEffect::Blast(radius, damage) => self.blast(&self.view().explosion(at, radius, damage), context, None),
            PlaceEffect::Become(kind) => self.transform_object(source, kind),
            PlaceEffect::Trigger(name) => self.for_units(
                source,
                |view, objects| objects.extend(view.objects_named(name)),
                |this, object| {
                    if this.is_standing(object) {
                        this.trigger_object(object, agent, Hook::Use);
                    }
                },
            ),
            PlaceEffect::Vanish => self.vanish(source),
            PlaceEffect::Leap => self.leap(context),
        }
    }

    fn push(&mut self, push: &Push, unit: UnitId, context: &EffectContext<'a>) -> Option<Cell> {
        self.shove(push, unit, context.source)
    }

    fn drain(&mut self, unit: UnitId, points: f64, context: &EffectContext<'a>) {
        self.heal_points(context.agent, unit, points);
    }

    fn delay(&mut self, rounds: u16, effects: &'a Arc<[Effect]>, area: Area, context: &EffectContext<'a>) {
        self.mark(rounds, effects, area, context);
    }

    fn dealt_by(&self, agent: UnitId) -> f64 {
        f64::from(self.stats[agent.index()].dealt) + self.scratch.other_harm.get(agent.index()).unwrap_or(&0.0)
    }

    fn targeted(&mut self, user: UnitId, unit: UnitId) {
        if self.view().is_hostile(user, unit) {
            self.wake(unit, Joining::Roused);
        }
    }
}

impl TurnContext<'_> {
    fn slay(&mut self, unit: UnitId, context: &EffectContext) {
        let injury = self.hurt(context.agent, unit, self.view().health(unit).fatal(), false);
        let blow = Blow { hit: true, harm: injury.and_then(Injury::loss), ..Blow::default() };
        self.emit(|_| Event::Harmed {
            unit,
            source: context.source,
            cause: context.name.to_owned(),
            ledger: AttackLedger::default(),
            blows: vec![Struck { blow, injury }],
        });
        self.resolve_casualty(context.agent, unit);
    }

    fn change_energy(&mut self, unit: UnitId, change: i32) {
        let had = self.view().energy(unit);
        let has = Energy(had.0.saturating_add_signed(change)).min(self.view().full_energy(unit));
        self.emit(|_| Event::Gained { unit, energy: has.0 as i32 - had.0 as i32, mana: 0 });
        self.staminas[unit.index()].energy = has.max(had);
        self.pay(unit, had.less(has));
    }

    fn change_mana(&mut self, unit: UnitId, change: i32) {
        let had = i32::from(self.view().inventory(unit).mana);
        let has = (had + change).clamp(0, self.variant(unit).mana.into());
        self.inventories[unit.index()].mana = has as u16;
        self.emit(|_| Event::Gained { unit, energy: 0, mana: has - had });
    }

    fn give(&mut self, unit: UnitId, item: ItemId) {
        let inventory = &mut self.inventories[unit.index()];
        if inventory.belt.try_push(item).or_else(|_| inventory.pack.try_push(item)).is_ok() {
            self.emit(|view| Event::Received { unit, item: view.defs().items[item.index()].name.clone() });
        }
    }

    fn vanish(&mut self, unit: UnitId) {
        if self.is_standing(unit) {
            self.release(unit);
            self.remove(unit, Presence::Gone);
            self.emit(|_| Event::Gone { unit });
        }
    }
}
