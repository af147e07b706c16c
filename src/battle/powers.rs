//! Abilities, items, and objects that are used, found or set off.

use super::effects::Cause;
use super::execute::Then;
use super::field::Field;
use super::{Contest, Event, Joining, Mark, Trial, View, Witness};
use crate::logic::{AbilityId, Effect, ItemId, ObjectId, Stat, Test};
use crate::rules::{Ledger, Specialty, Tenths, opposed};
use crate::scenario::{Aim, Power, UnitId};

impl View<'_> {
    /// The check that a power must pass to take hold of `target`, if there is one.
    pub(crate) fn test_of(&self, user: UnitId, power: &Power, target: UnitId) -> Option<Test> {
        let ((specialty, stat), form, rules) = (power.check?, self.form(target), self.rules());
        let base = match stat {
            Stat::Will => form.skills.bonus(Specialty::Will) + rules.will_base,
            Stat::Toughness => form.skills.bonus(Specialty::Toughness) + rules.toughness_base,
            _ => {
                let stance = self.poise(target).stance.map(|stance| form.fighter.stance_bonus(stance, true, rules));
                let shield = self.shield(target).map_or(Tenths::ZERO, |shield| shield.bonus);
                form.fighter.evasion + stance.unwrap_or(Tenths::ZERO) + shield - self.burden(target)
            }
        };
        Some(Test { specialty, target: Witness::of(self, target, Some(user)).changed(stat, base) })
    }

    /// The objects that are hidden from a unit's alliance and near enough for it to find.
    fn findable(&self, unit: UnitId, objects: &mut Vec<UnitId>) {
        let is_near = |&object: &UnitId| {
            self.is_hidden_from(object, self.alliance(unit))
                && self.check_reach(unit, self.cell(unit), self.body(object), self.rules().bands.charge, false).is_ok()
        };
        objects.extend(self.ground.objects.iter().copied().filter(is_near));
    }
}

impl<'a> Field<'a> {
    pub(super) fn cast(&mut self, unit: UnitId, ability: AbilityId, mark: Mark) -> Then {
        let power = &self.lore().abilities[ability.index()];
        let (known, kit) = (&self.form(unit).abilities, &mut self.view.kits[unit.index()]);
        kit.mana -= power.mana;
        // Even with no cooldown, once a turn.
        kit.cooldowns
            .iter_mut()
            .zip(known)
            .filter(|(_, known)| **known == ability)
            .for_each(|(turns, _)| *turns = power.cooldown + 1);
        self.pay(unit, power.energy);
        self.unleash(unit, power, mark);
        if power.ends_turn { Then::EndTurn } else { Then::GoOn }
    }

    /// The first item of a turn is free; a second ends it.
    pub(super) fn use_item(&mut self, unit: UnitId, item: ItemId, mark: Mark) -> Then {
        let (power, belt) = (&self.lore().items[item.index()], &mut self.view.kits[unit.index()].belt);
        if let Some(place) = belt.iter().position(|&held| held == item) {
            belt.remove(place);
        }
        let is_second = self.clock.turn.as_mut().is_some_and(|turn| std::mem::replace(&mut turn.used_item, true));
        self.unleash(unit, power, mark);
        if power.ends_turn || is_second { Then::EndTurn } else { Then::GoOn }
    }

    pub(super) fn unpack(&mut self, unit: UnitId, item: ItemId) {
        let kit = &mut self.kits[unit.index()];
        if let Some(place) = kit.pack.iter().position(|&held| held == item).filter(|_| kit.belt.try_push(item).is_ok())
        {
            kit.pack.remove(place);
        }
    }

    fn unleash(&mut self, user: UnitId, power: &'a Power, mark: Mark) {
        let (target, at) = match mark {
            Mark::Unit(target) => (Some(target), self.cell(target)),
            Mark::Hex(at) => (None, self.board().cell(at).unwrap_or(self.cell(user))),
        };
        let cause = Cause { source: user, agent: user, at, name: &power.name, blow: None };
        let takes_hold = |field: &mut Self, unit| {
            let holds =
                field.test_of(user, power, unit).is_none_or(|test| field.passes(user, test, Trial::Power, unit));
            if field.is_hostile(user, unit) {
                field.wake(unit, Joining::Roused);
            }
            holds
        };
        match target.filter(|_| power.area == 0) {
            Some(target) if takes_hold(self, target) => self.befall(&power.effects, &cause, Some(target)),
            Some(_) => {}
            None => self.befall_area(&power.effects, &cause, power.area, takes_hold),
        }
        if matches!(power.aim, Aim::Enemy | Aim::Hex) {
            self.unhide(user);
        }
    }

    /// Using an object takes as much speed as a minor action, and ends the turn only if its check fails.
    pub(super) fn operate(&mut self, unit: UnitId, object: UnitId) -> Then {
        let Some(spec) = &self.form(object).object else { return Then::GoOn };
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
    pub(super) fn spring(&mut self, object: UnitId, by: UnitId, effects: &'a [Effect]) {
        self.tell(|_| Event::Sprung { unit: object, by });
        self.set_off(object, by, effects);
    }

    fn set_off(&mut self, object: UnitId, by: UnitId, effects: &'a [Effect]) {
        self.unhide(object);
        let cause =
            Cause { source: object, agent: by, at: self.cell(object), name: &self.form(object).kind, blow: None };
        self.befall(effects, &cause, Some(by));
    }

    /// Turns an object into another kind, unless that would close it on someone.
    pub(super) fn transform(&mut self, unit: UnitId, kind: ObjectId) {
        let forms = &self.stage.slot(unit).forms;
        let Some(place) = forms.iter().position(|form| form.object.as_ref().is_some_and(|object| object.id == kind))
        else {
            return;
        };
        let (form, was) = (&forms[place], self.presence(unit));
        if form.blocks() && !self.ground.obstacles.has_room(self.body(unit), unit.token()) {
            return;
        }
        // What is destroyed may leave something in its place, such as rubble.
        if was != super::Presence::Standing {
            self.stations[unit.index()].form = place as u8;
            let cell = self.cell(unit);
            self.stand(unit, cell);
        }
        let share = if was == super::Presence::Standing { self.health(unit).share_left() } else { 1.0 };
        self.reform(unit, place as u8);
        self.lives[unit.index()].0 = form.vitals;
        self.lives[unit.index()].0.health.cut_to(share);
        self.kits[unit.index()] = super::components::Kit::new(form, self.lore());
        self.tell(|_| Event::Became { unit, kind: form.kind.clone() });
    }

    pub(super) fn search(&mut self, unit: UnitId) {
        self.pay(unit, self.rules().minor_energy);
        self.find(unit, Specialty::Search);
    }

    /// What a unit notices as its turn starts: hidden enemies in sight, and objects hidden from Notice.
    pub(super) fn look_around(&mut self, unit: UnitId) {
        if !self.stage.has_hiding {
            return;
        }
        self.find(unit, Specialty::Notice);
        let alliance = self.alliance(unit);
        let lurking = |view: &View, units: &mut Vec<UnitId>| {
            let is_lurking = |&&other: &&UnitId| {
                view.is_hidden_from(other, alliance) && view.sees(unit, view.cell(unit), view.body(other))
            };
            units.extend(view.enemies(unit).iter().filter(is_lurking));
        };
        self.for_units(unit, lurking, |field, other| {
            let notice = field.form(unit).skills.bonus(Specialty::Notice);
            let hiding = field.form(other).skills.bonus(Specialty::Hiding);
            let check = opposed(notice - hiding, field.dice(unit));
            let ledger = || Ledger::opposing(("Notice", notice), ("Hiding", hiding));
            field.tell(|_| Event::opposed([unit, other], Contest::Notice, check, ledger()));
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
                let test = field.form(object).object.as_ref().and_then(|spec| spec.hidden);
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
        self.bearings[unit.index()].hidden_from &= !found;
        self.reshelter();
        self.tell(|_| Event::Revealed { unit, by: Some(finder) });
    }

    pub(super) fn unhide(&mut self, unit: UnitId) {
        if std::mem::take(&mut self.bearings[unit.index()].hidden_from) != 0 {
            self.reshelter();
            self.tell(|_| Event::Revealed { unit, by: None });
        }
    }
}
