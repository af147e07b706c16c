//! What a unit would like to do to whom, before it asks where from.

use arrayvec::ArrayVec;

use super::assessment::Assessment;
use super::foe::MAX_FOES;
use super::place::Place;
use crate::battle::{Command, Manner, Mark, Presence};
use crate::effect::{Effect, Hook, PlaceEffect, Restriction, Trigger, UnitEffect};
use crate::map::Body;
use crate::rules::{Energy, Style};
use crate::scenario::{AbilityDef, Aim, Extent, Features, UnitId};

/// What an item is worth kept, which using it must beat.
const RESERVE: f32 = 0.06;
const MANA: f32 = 0.002;
const MAX_OBJECTS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct CandidateAction<'a> {
    /// An attack stands for every way of attacking that target.
    pub command: Command,
    pub body: Body<'a>,
    pub reach: u32,
    pub gain: f32,
    pub energy: Energy,
    /// For an attack that has a roll to hit: its target's place among the foes.
    pub foe: Option<u8>,
    /// Whether its gain hangs on where it is done from, as a push's or a cone's does. `gain` is then the most.
    pub is_positional: bool,
}

/// Best first.
pub(super) type Candidates<'a> = ArrayVec<CandidateAction<'a>, 24>;

impl<'a> Assessment<'_, 'a> {
    /// Adds everything that it could do this turn that is worth anything.
    #[inline]
    pub(super) fn list_candidates(&self, candidates: &mut Candidates<'a>) {
        let (view, weapon) = (self.view, &self.mode.weapon);
        let farthest = weapon.reach + self.range.min(self.speed.saturating_sub(1));
        let has_side_effects = self.attacks_are_positional();
        for (place, foe) in (0..).zip(&self.foes).take_while(|(_, foe)| foe.gap <= farthest) {
            let gain = self.promise(view.equipped(self.unit), foe.unit, foe.gain) * foe.focus;
            let place = Some(place).filter(|_| self.mode.blast.is_none() && foe.gain > 0.0);
            let candidate = CandidateAction { foe: place, ..self.attack_candidate(foe.unit, gain) };
            add(candidates, if has_side_effects { self.at_its_best(candidate) } else { candidate });
        }
        if !view.spatial.objects.is_empty() {
            self.list_objects(candidates);
        }
        let inventory = view.inventory(self.unit);
        if !(self.variant.abilities.is_empty() && inventory.belt.is_empty() && inventory.pack.is_empty()) {
            self.abilities(false, &mut |candidate| add(candidates, candidate));
        }
        if let Some(quarry) = self.mission.quarry.filter(|&quarry| self.foes.iter().all(|foe| foe.unit != quarry))
            && view.gap(self.unit, quarry) <= weapon.reach + self.range
        {
            let gain = self.gain_of(&self.placed(&view.attack_params(self.unit, quarry, Manner::Normal)), quarry);
            add(candidates, self.attack_candidate(quarry, gain));
        }
        if view.taunter(self.unit).is_some() {
            candidates.retain(|candidate| view.check_limits(self.unit, self.body.anchor, candidate.command).is_ok());
        }
    }

    #[inline]
    pub(super) fn attack_candidate(&self, target: UnitId, gain: f32) -> CandidateAction<'a> {
        let weapon = &self.mode.weapon;
        CandidateAction {
            foe: None,
            is_positional: false,
            command: Command::Attack(target, Style::Normal),
            body: self.view.body(target),
            reach: weapon.reach,
            gain,
            energy: weapon.energy,
        }
    }

    /// Chests worth opening, levers worth pulling and kegs worth hitting.
    #[inline(never)]
    fn list_objects(&self, candidates: &mut Candidates<'a>) {
        let (view, unit) = (self.view, self.unit);
        let reach = self.range + view.held(unit).weapon.reach;
        let is_of_use = |&object: &UnitId| {
            let triggers = || &view.variant(object).triggers;
            view.gap(unit, object) <= reach
                && (triggers().has(Hook::Out) || triggers().has(Hook::Use))
                && view.knows(view.alliance(unit), object)
        };
        for object in view.spatial.objects.iter().copied().filter(is_of_use).take(2 * MAX_OBJECTS) {
            let (variant, context) = (view.variant(object), self.context(object, unit));
            let Some(spec) = &variant.object else { continue };
            if spec.breakable && variant.triggers.has(Hook::Out) && view.held(unit).blast.is_none() {
                let gain = self.value(variant.triggers.on(Hook::Out), &context);
                if gain > 0.0 {
                    add(candidates, self.attack_candidate(object, gain * self.breaks(object)));
                }
            }
            if variant.triggers.has(Hook::Use) {
                add(candidates, self.operate_candidate(object, self.value(variant.triggers.on(Hook::Use), &context)));
            }
        }
    }

    pub(super) fn operate_candidate(&self, object: UnitId, gain: f32) -> CandidateAction<'a> {
        let (view, check) = (self.view, self.view.variant(object).object.as_ref().and_then(|spec| spec.check));
        let chance = check.map_or(1.0, |test| self.chance_to_pass(self.unit, test));
        CandidateAction {
            command: Command::Operate(object),
            body: view.body(object),
            reach: 1,
            gain: gain * chance,
            energy: view.rules().minor_energy,
            foe: None,
            is_positional: false,
        }
    }

    /// Calls `offer` with each use of an ability or an item, or only with those that leave the turn open.
    #[inline(never)]
    pub(super) fn abilities(&self, only_free: bool, mut offer: &mut dyn FnMut(CandidateAction<'a>)) {
        let (view, unit) = (self.view, self.unit);
        let (defs, inventory) = (view.defs(), view.inventory(unit));
        let abilities = view
            .variant(unit)
            .abilities
            .iter()
            .zip(inventory.cooldowns)
            .filter(|&(_, turns)| turns == 0 && !view.is_restricted(unit, Restriction::Abilities));
        for (&id, _) in abilities {
            let ability = &defs.abilities[id.index()];
            if ability.mana <= inventory.mana
                && ability.energy <= view.energy(unit)
                && !(only_free && ability.ends_turn)
            {
                self.aim(ability, |mark| Command::Cast(id, mark), &mut offer);
            }
        }
        let items = inventory
            .belt
            .iter()
            .chain(&inventory.pack)
            .enumerate()
            .filter(|_| !view.is_restricted(unit, Restriction::Items));
        for (place, &item) in items.filter(|&(place, item)| {
            !inventory.belt.iter().chain(&inventory.pack).take(place).any(|known| known == item)
        }) {
            let (ability, is_ready) = (&defs.items[item.index()], place < inventory.belt.len());
            if !only_free || (is_ready && !ability.ends_turn && !view.turn_of(unit).used_item) {
                let unpack = |candidate: CandidateAction<'a>| CandidateAction {
                    command: Command::Unpack(item),
                    reach: u32::MAX,
                    gain: 0.6 * candidate.gain,
                    is_positional: false,
                    ..candidate
                };
                self.aim(
                    ability,
                    |mark| Command::Use(item, mark),
                    |candidate| offer(if is_ready { candidate } else { unpack(candidate) }),
                );
            }
        }
    }

    /// Offers an ability at each unit that it might do good on.
    fn aim(
        &self,
        ability: &'a AbilityDef,
        command: impl Fn(Mark) -> Command,
        mut offer: impl FnMut(CandidateAction<'a>),
    ) {
        let (view, unit) = (self.view, self.unit);
        let reach = if ability.aim == Aim::Me { u32::MAX } else { ability.range.unwrap_or(u32::MAX) };
        let farthest = reach.saturating_add(self.range);
        let mut targets = ArrayVec::<UnitId, { 2 * MAX_FOES }>::new();
        if matches!(ability.aim, Aim::Enemy | Aim::Hex) {
            targets.extend(self.foes.iter().filter(|foe| foe.gap <= farthest).map(|foe| foe.unit));
        }
        if ability.aim != Aim::Enemy {
            targets.push(unit);
        }
        if ability.aim == Aim::Ally {
            let is_there = |&ally: &UnitId| matches!(view.presence(ally), Presence::Standing | Presence::Dying);
            let allies = view
                .scenario
                .unit_ids()
                .filter(|&ally| ally != unit && view.alliance(ally) == view.alliance(unit))
                .filter(is_there);
            targets.extend(allies.filter(|&ally| view.gap(unit, ally) <= farthest).take(targets.remaining_capacity()));
        }
        let is_positional = is_positional(ability);
        if is_positional && ability.aim == Aim::Me {
            // It is cast on itself, and the question is beside whom.
            for foe in self.foes.iter().take(2).filter(|foe| foe.gap <= self.range + 1) {
                let candidate = CandidateAction {
                    command: command(Mark::Unit(unit)),
                    body: foe.body,
                    reach: foe.gap.max(1),
                    gain: 0.0,
                    energy: ability.energy,
                    foe: None,
                    is_positional,
                };
                offer(self.at_its_best(candidate));
            }
        }
        for target in targets {
            let (command, reach) = (command(Mark::Unit(target)), if target == unit { u32::MAX } else { reach });
            let candidate = CandidateAction {
                command,
                body: view.body(target),
                reach,
                gain: 0.0,
                energy: ability.energy,
                foe: None,
                is_positional,
            };
            let candidate = match is_positional && target != unit {
                true => self.at_its_best(candidate),
                false => CandidateAction {
                    gain: self.positional_gain(command, &Place::new(self.body.anchor, 0)),
                    ..candidate
                },
            };
            if candidate.gain > 0.0 {
                offer(candidate);
            }
        }
    }

    /// Whether the gain of its attacks hangs on more than the lines of their place.
    #[inline(always)]
    fn attacks_are_positional(&self) -> bool {
        let view = self.view;
        let moves = |trigger: &Trigger| Effect::any(&trigger.effects, |effect| matches!(effect, Effect::Push(_)));
        view.scenario.usage.features.has(Features::GUARDS | Features::REACTIONS)
            || (view.features(self.unit).has(Features::TRIGGERS)
                && view.traits_of(self.unit).flat_map(|known| &known.triggers.0).any(moves))
    }

    /// A candidate with the most that it gains from here, or from beside its target.
    #[inline(never)]
    fn at_its_best(&self, candidate: CandidateAction<'a>) -> CandidateAction<'a> {
        let (view, board, here) = (self.view, self.view.board(), self.body.anchor);
        let beside = board.ring(candidate.body.anchor, 1 + candidate.body.extent() + self.body.extent());
        let free =
            beside.filter(|&cell| cell != here && self.variant.has_room(cell, self.unit, &view.spatial.obstacles));
        let places =
            free.map(|cell| Place::new(cell, board.distance(here, cell))).filter(|place| place.cost <= self.range);
        let gains = places.chain([Place::new(here, 0)]).map(|place| self.positional_gain(candidate.command, &place));
        CandidateAction { gain: gains.fold(0.0, f32::max), is_positional: true, ..candidate }
    }

    /// What an attack, an ability or an item would gain from a place.
    #[inline(never)]
    pub(super) fn positional_gain(&self, command: Command, place: &Place) -> f32 {
        let defs = self.view.defs();
        if let Command::Cast(ability, Mark::Unit(target)) = command {
            let ability = &defs.abilities[ability.index()];
            self.ability_value(ability, target, place.cell) - MANA * f32::from(ability.mana)
        } else if let Command::Use(item, Mark::Unit(target)) = command {
            self.ability_value(&defs.items[item.index()], target, place.cell) - RESERVE
        } else if let Command::Attack(target, _) = command {
            self.plain_outcome(target, place)
        } else {
            0.0
        }
    }
}

/// Whether what an ability does hangs on where its user stands.
fn is_positional(ability: &AbilityDef) -> bool {
    let is_from_the_user = |effect: &Effect| match effect {
        Effect::Push(_) | Effect::Unit(UnitEffect::Swap | UnitEffect::Strike) => true,
        Effect::Around(..) | Effect::Place(PlaceEffect::Blast(..)) => ability.aim == Aim::Me,
        _ => false,
    };
    let is_round_its_user = ability.aim == Aim::Me && ability.area != Extent::NONE;
    is_round_its_user || !matches!(ability.area, Extent::Radius(_)) || Effect::any(&ability.effects, is_from_the_user)
}

/// Keeps the best, if there is no room for all.
#[inline(always)]
pub(super) fn add<'a>(candidates: &mut Candidates<'a>, candidate: CandidateAction<'a>) {
    if candidates.is_full() && candidates.last().is_some_and(|worst| worst.gain < candidate.gain) {
        candidates.pop();
    }
    if candidate.gain > 0.0 && candidates.try_push(candidate).is_ok() {
        let mut place = candidates.len() - 1;
        while place > 0 && candidates[place - 1].gain < candidate.gain {
            candidates.swap(place - 1, place);
            place -= 1;
        }
    }
}
