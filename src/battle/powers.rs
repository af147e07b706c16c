//! Abilities, items, and objects that are used, found or set off.

use super::effects::EffectContext;
use super::execute::Then;
use super::field::TurnContext;
use super::{BattleView, Contest, EvalContext, Event, Joining, Mark, Trial};
use crate::effect::{AbilityId, Effect, ItemId, ObjectId, Stat, Test};
use crate::rules::{Ledger, Specialty, Tenths, opposed};
use crate::scenario::{AbilityDef, Aim, UnitId};

impl BattleView<'_> {
    /// The check that a power must pass to take hold of `target`, if there is one.
    pub(crate) fn test_of(&self, user: UnitId, power: &AbilityDef, target: UnitId) -> Option<Test> {
        let ((specialty, stat), variant, rules) = (power.check?, self.variant(target), self.rules());
        let base = match stat {
            Stat::Will => variant.skills.bonus(Specialty::Will) + rules.will_base,
            Stat::Toughness => variant.skills.bonus(Specialty::Toughness) + rules.toughness_base,
            _ => {
                let stance =
                    self.stamina(target).stance.map(|stance| variant.fighter.stance_bonus(stance, true, rules));
                let shield = self.shield(target).map_or(Tenths::ZERO, |shield| shield.bonus);
                variant.fighter.evasion + stance.unwrap_or(Tenths::ZERO) + shield - self.burden(target)
            }
        };
        Some(Test { specialty, target: EvalContext::of(self, target, Some(user)).changed(stat, base) })
    }

    /// The objects that are hidden from a unit's alliance and near enough for it to find.
    fn findable(&self, unit: UnitId, objects: &mut Vec<UnitId>) {
        let is_near = |&object: &UnitId| {
            self.is_hidden_from(object, self.alliance(unit))
                && self.check_reach(unit, self.cell(unit), self.body(object), self.rules().bands.charge, false).is_ok()
        };
        objects.extend(self.spatial.objects.iter().copied().filter(is_near));
    }
}

impl<'a> TurnContext<'a> {
    pub(super) fn cast(&mut self, unit: UnitId, ability: AbilityId, mark: Mark) -> Then {
        let power = &self.defs().abilities[ability.index()];
        let (known, inventory) = (&self.variant(unit).abilities, &mut self.view.inventories[unit.index()]);
        inventory.mana -= power.mana;
        // Even with no cooldown, once a turn.
        inventory
            .cooldowns
            .iter_mut()
            .zip(known)
            .filter(|(_, known)| **known == ability)
            .for_each(|(turns, _)| *turns = power.cooldown + 1);
        self.pay(unit, power.energy);
        self.activate_ability(unit, power, mark);
        if power.ends_turn { Then::EndTurn } else { Then::GoOn }
    }

    /// The first item of a turn is free; a second ends it.
    pub(super) fn use_item(&mut self, unit: UnitId, item: ItemId, mark: Mark) -> Then {
        let (power, belt) = (&self.defs().items[item.index()], &mut self.view.inventories[unit.index()].belt);
        if let Some(place) = belt.iter().position(|&held| held == item) {
            belt.remove(place);
        }
        let is_second = self.clock.turn.as_mut().is_some_and(|turn| std::mem::replace(&mut turn.used_item, true));
        self.activate_ability(unit, power, mark);
        if power.ends_turn || is_second { Then::EndTurn } else { Then::GoOn }
    }

    pub(super) fn unpack(&mut self, unit: UnitId, item: ItemId) {
        let inventory = &mut self.inventories[unit.index()];
        if let Some(place) =
            inventory.pack.iter().position(|&held| held == item).filter(|_| inventory.belt.try_push(item).is_ok())
        {
            inventory.pack.remove(place);
        }
    }

    fn activate_ability(&mut self, user: UnitId, power: &'a AbilityDef, mark: Mark) {
        let (target, at) = match mark {
            Mark::Unit(target) => (Some(target), self.cell(target)),
            Mark::Hex(at) => (None, self.board().cell(at).unwrap_or(self.cell(user))),
        };
        let cause = EffectContext { source: user, agent: user, at, name: &power.name, blow: None };
        let takes_hold = |field: &mut Self, unit| {
            let holds =
                field.test_of(user, power, unit).is_none_or(|test| field.passes(user, test, Trial::Power, unit));
            if field.is_hostile(user, unit) {
                field.wake(unit, Joining::Roused);
            }
            holds
        };
        match target.filter(|_| power.area == 0) {
            Some(target) if takes_hold(self, target) => self.apply_effects(&power.effects, &cause, Some(target)),
            Some(_) => {}
            None => self.apply_to_area(&power.effects, &cause, power.area, takes_hold),
        }
        if matches!(power.aim, Aim::Enemy | Aim::Hex) {
            self.unhide(user);
        }
    }

    /// Using an object takes as much speed as a minor action, and ends the turn only if its check fails.
    pub(super) fn operate(&mut self, unit: UnitId, object: UnitId) -> Then {
        let Some(spec) = &self.variant(object).object else { return Then::GoOn };
        let speed = self.rules().minor_speed;
        self.clock.turn.iter_mut().for_each(|turn| turn.speed_spent += speed.max(1));
        self.pay(unit, self.rules().minor_energy);
        if spec.check.is_some_and(|test| !self.passes(unit, test, Trial::Operate, object)) {
            return Then::EndTurn;
        }
        self.set_off(object, unit, &spec.on_use);
        if self.is_standing(unit) && self.speed_left(unit) > 0 { Then::GoOn } else { Then::EndTurn }
    }

    /// Sets off an object that nobody meant to use.
    pub(super) fn trigger_object(&mut self, object: UnitId, by: UnitId, effects: &'a [Effect]) {
        self.emit(|_| Event::Sprung { unit: object, by });
        self.set_off(object, by, effects);
    }

    fn set_off(&mut self, object: UnitId, by: UnitId, effects: &'a [Effect]) {
        self.unhide(object);
        let cause = EffectContext {
            source: object,
            agent: by,
            at: self.cell(object),
            name: &self.variant(object).kind,
            blow: None,
        };
        self.apply_effects(effects, &cause, Some(by));
    }

    /// Turns an object into another kind, unless that would close it on someone.
    pub(super) fn transform(&mut self, unit: UnitId, kind: ObjectId) {
        let variants = &self.scenario.entry(unit).variants;
        let Some(place) =
            variants.iter().position(|variant| variant.object.as_ref().is_some_and(|object| object.id == kind))
        else {
            return;
        };
        let (variant, was) = (&variants[place], self.presence(unit));
        if variant.blocks() && !self.spatial.obstacles.has_room(self.body(unit), unit.occupant()) {
            return;
        }
        // What is destroyed may leave something in its place, such as rubble.
        if was != super::Presence::Standing {
            self.placements[unit.index()].variant = place as u8;
            let cell = self.cell(unit);
            self.stand(unit, cell);
        }
        let share = if was == super::Presence::Standing { self.health(unit).share_left() } else { 1.0 };
        self.change_variant(unit, place as u8);
        self.vitals[unit.index()].0 = variant.vitals;
        self.vitals[unit.index()].0.health.cut_to(share);
        self.inventories[unit.index()] = super::components::Inventory::new(variant, self.defs());
        self.emit(|_| Event::Became { unit, kind: variant.kind.clone() });
    }

    pub(super) fn search(&mut self, unit: UnitId) {
        self.pay(unit, self.rules().minor_energy);
        self.find(unit, Specialty::Search);
    }

    /// What a unit notices as its turn starts: hidden enemies in sight, and objects hidden from Notice.
    pub(super) fn look_around(&mut self, unit: UnitId) {
        if !self.scenario.has_hiding {
            return;
        }
        self.find(unit, Specialty::Notice);
        let alliance = self.alliance(unit);
        let lurking = |view: &BattleView, units: &mut Vec<UnitId>| {
            let is_lurking = |&&other: &&UnitId| {
                view.is_hidden_from(other, alliance) && view.sees(unit, view.cell(unit), view.body(other))
            };
            units.extend(view.enemies(unit).iter().filter(is_lurking));
        };
        self.for_units(unit, lurking, |field, other| {
            let notice = field.variant(unit).skills.bonus(Specialty::Notice);
            let hiding = field.variant(other).skills.bonus(Specialty::Hiding);
            let check = opposed(notice - hiding, field.dice(unit));
            let ledger = || Ledger::opposing(("Notice", notice), ("Hiding", hiding));
            field.emit(|_| Event::opposed([unit, other], Contest::Notice, check, ledger()));
            if check.won() {
                field.reveal(other, unit);
            }
        });
    }

    /// A search can find anything; Notice only what is hidden from Notice.
    fn find(&mut self, unit: UnitId, specialty: Specialty) {
        self.for_units(
            unit,
            |view, objects| view.findable(unit, objects),
            |field, object| {
                let test = field.variant(object).object.as_ref().and_then(|spec| spec.hidden);
                let test = test.filter(|test| specialty == Specialty::Search || test.specialty == specialty);
                let test = test
                    .map(|test| if test.specialty == Specialty::Notice { Test { specialty, ..test } } else { test });
                if test.is_some_and(|test| field.passes(unit, test, Trial::Find, object)) {
                    field.reveal(object, unit);
                }
            },
        );
    }

    fn reveal(&mut self, unit: UnitId, finder: UnitId) {
        let found = self.alliance(finder).bit();
        self.combat_states[unit.index()].hidden_from &= !found;
        self.rebuild_cover();
        self.emit(|_| Event::Revealed { unit, by: Some(finder) });
    }

    pub(super) fn unhide(&mut self, unit: UnitId) {
        if std::mem::take(&mut self.combat_states[unit.index()].hidden_from) != 0 {
            self.rebuild_cover();
            self.emit(|_| Event::Revealed { unit, by: None });
        }
    }
}
