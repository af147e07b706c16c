//! What a unit would like to do to whom, before it asks where from.

use arrayvec::ArrayVec;

use super::effects::Setting;
use super::survey::Survey;
use crate::battle::{Command, Manner, Mark, Presence};
use crate::board::Body;
use crate::logic::Ban;
use crate::rules::{Energy, Style};
use crate::scenario::{Aim, Power, UnitId};

/// What an item is worth kept, which using it must beat.
const RESERVE: f32 = 0.06;
const MANA: f32 = 0.002;
const MOST_OBJECTS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wish<'a> {
    /// An attack stands for every way of attacking that target.
    pub command: Command,
    pub body: Body<'a>,
    pub reach: u32,
    pub gain: f32,
    pub energy: Energy,
    /// For an attack that has a roll to hit: its target's place among the foes.
    pub foe: Option<u8>,
}

/// Best first.
pub(super) type Wishes<'a> = ArrayVec<Wish<'a>, 24>;

impl<'a> Survey<'_, 'a> {
    /// Adds everything that it could do this turn that is worth anything.
    #[inline]
    pub(super) fn wish(&self, wishes: &mut Wishes<'a>) {
        let (view, weapon) = (self.view, &self.mode.weapon);
        let farthest = weapon.reach + self.range.min(self.speed.saturating_sub(1));
        for (place, foe) in (0..).zip(&self.foes).take_while(|(_, foe)| foe.gap <= farthest) {
            let gain =
                if view.is_intricate() { self.promise(view.hand(self.unit), foe.unit, foe.gain) } else { foe.gain };
            let place = Some(place).filter(|_| self.mode.blast.is_none() && foe.gain > 0.0);
            add(wishes, Wish { foe: place, ..self.attack_wish(foe.unit, gain) });
        }
        if view.is_intricate() {
            if !view.ground.objects.is_empty() {
                self.wish_for_objects(wishes);
            }
            let kit = view.kit(self.unit);
            if !(self.form.abilities.is_empty() && kit.belt.is_empty() && kit.pack.is_empty()) {
                self.powers(false, &mut |wish| add(wishes, wish));
            }
        }
        if let Some(quarry) = self.mission.quarry.filter(|&quarry| self.foes.iter().all(|foe| foe.unit != quarry))
            && view.gap(self.unit, quarry) <= weapon.reach + self.range
        {
            let gain = self.gain_of(&view.strike(&view.attempt(self.unit, quarry, Manner::Normal), &mut ()), quarry);
            add(wishes, self.attack_wish(quarry, gain));
        }
    }

    #[inline]
    pub(super) fn attack_wish(&self, target: UnitId, gain: f32) -> Wish<'a> {
        let weapon = &self.mode.weapon;
        Wish {
            foe: None,
            command: Command::Attack(target, Style::Normal),
            body: self.view.body(target),
            reach: weapon.reach,
            gain,
            energy: weapon.energy,
        }
    }

    /// Chests worth opening, levers worth pulling and kegs worth hitting.
    #[inline(never)]
    fn wish_for_objects(&self, wishes: &mut Wishes<'a>) {
        let (view, unit) = (self.view, self.unit);
        let reach = self.range + view.held(unit).weapon.reach;
        let is_of_use = |&object: &UnitId| {
            let form = view.form(object);
            (!form.on_out.is_empty() || form.object.as_ref().is_some_and(|spec| !spec.on_use.is_empty()))
                && view.gap(unit, object) <= reach
                && view.knows(view.alliance(unit), object)
        };
        for object in view.ground.objects.iter().copied().filter(is_of_use).take(2 * MOST_OBJECTS) {
            let (form, setting) = (view.form(object), Setting::new(object, view.cell(object)));
            let Some(spec) = &form.object else { continue };
            if spec.breakable && !form.on_out.is_empty() && view.held(unit).blast.is_none() {
                let gain = self.value(&form.on_out, setting, Some(unit));
                if gain > 0.0 {
                    add(wishes, self.attack_wish(object, gain * self.breaks(object)));
                }
            }
            if !spec.on_use.is_empty() {
                add(wishes, self.operate_wish(object, self.value(&spec.on_use, setting, Some(unit))));
            }
        }
    }

    pub(super) fn operate_wish(&self, object: UnitId, gain: f32) -> Wish<'a> {
        let (view, check) = (self.view, self.view.form(object).object.as_ref().and_then(|spec| spec.check));
        let chance = check.map_or(1.0, |test| self.chance_to_pass(self.unit, test));
        Wish {
            command: Command::Operate(object),
            body: view.body(object),
            reach: 1,
            gain: gain * chance,
            energy: view.rules().minor_energy,
            foe: None,
        }
    }

    /// Calls `offer` with each use of an ability or an item, or only with those that leave the turn open.
    #[inline(never)]
    pub(super) fn powers(&self, only_free: bool, mut offer: &mut dyn FnMut(Wish<'a>)) {
        let (view, unit) = (self.view, self.unit);
        let (lore, kit) = (view.lore(), view.kit(unit));
        let abilities = view
            .form(unit)
            .abilities
            .iter()
            .zip(kit.cooldowns)
            .filter(|&(_, turns)| turns == 0 && !view.is_banned(unit, Ban::Abilities));
        for (&ability, _) in abilities {
            let power = &lore.abilities[ability.index()];
            if power.mana <= kit.mana && power.energy <= view.energy(unit) && !(only_free && power.ends_turn) {
                self.aim(power, MANA * f32::from(power.mana), |mark| Command::Cast(ability, mark), &mut offer);
            }
        }
        let items = kit.belt.iter().chain(&kit.pack).enumerate().filter(|_| !view.is_banned(unit, Ban::Items));
        for (place, &item) in
            items.filter(|&(place, item)| !kit.belt.iter().chain(&kit.pack).take(place).any(|known| known == item))
        {
            let (power, is_ready) = (&lore.items[item.index()], place < kit.belt.len());
            if !only_free || (is_ready && !power.ends_turn && !view.turn_of(unit).used_item) {
                let unpack = |wish: Wish<'a>| Wish {
                    command: Command::Unpack(item),
                    reach: u32::MAX,
                    gain: 0.6 * wish.gain,
                    ..wish
                };
                self.aim(
                    power,
                    RESERVE,
                    |mark| Command::Use(item, mark),
                    |wish| offer(if is_ready { wish } else { unpack(wish) }),
                );
            }
        }
    }

    /// Offers a power at each unit that it might do good on.
    fn aim(&self, power: &'a Power, price: f32, command: impl Fn(Mark) -> Command, mut offer: impl FnMut(Wish<'a>)) {
        let (view, unit) = (self.view, self.unit);
        let reach = if power.aim == Aim::Me { u32::MAX } else { power.range.unwrap_or(u32::MAX) };
        let farthest = reach.saturating_add(self.range);
        let mut targets = ArrayVec::<UnitId, { 2 * Survey::MOST_FOES }>::new();
        if matches!(power.aim, Aim::Enemy | Aim::Hex) {
            targets.extend(self.foes.iter().filter(|foe| foe.gap <= farthest).map(|foe| foe.unit));
        }
        if power.aim != Aim::Enemy {
            targets.push(unit);
        }
        if power.aim == Aim::Ally {
            let is_there = |&ally: &UnitId| matches!(view.presence(ally), Presence::Standing | Presence::Dying);
            let allies = view
                .stage
                .unit_ids()
                .filter(|&ally| ally != unit && view.alliance(ally) == view.alliance(unit))
                .filter(is_there);
            targets.extend(allies.filter(|&ally| view.gap(unit, ally) <= farthest).take(targets.remaining_capacity()));
        }
        for target in targets {
            let gain = self.power_value(power, target) - price;
            let reach = if target == unit { u32::MAX } else { reach };
            if gain > 0.0 {
                offer(Wish {
                    command: command(Mark::Unit(target)),
                    body: view.body(target),
                    reach,
                    gain,
                    energy: power.energy,
                    foe: None,
                });
            }
        }
    }
}

/// Keeps the best, if there is no room for all.
#[inline(always)]
pub(super) fn add<'a>(wishes: &mut Wishes<'a>, wish: Wish<'a>) {
    if wishes.is_full() && wishes.last().is_some_and(|worst| worst.gain < wish.gain) {
        wishes.pop();
    }
    if wish.gain > 0.0 && wishes.try_push(wish).is_ok() {
        let mut place = wishes.len() - 1;
        while place > 0 && wishes[place - 1].gain < wish.gain {
            wishes.swap(place - 1, place);
            place -= 1;
        }
    }
}
