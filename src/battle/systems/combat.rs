//! An attack as an action: its targets, its cost, and the counter.

use arrayvec::ArrayVec;

use super::context::TurnContext;
use crate::battle::command::{Action, Targets};
use crate::battle::event::{Event, Joining, Manner};
use crate::battle::world::AttackParams;
use crate::effect::{Modifier, Occasion};
use crate::map::{Body, Direction};
use crate::rules::{Module, Tactic};
use crate::scenario::{Features, UnitId};

impl TurnContext<'_> {
    /// A legal attack, as the whole of an action.
    pub(super) fn attack(&mut self, params: &AttackParams) {
        let (AttackParams { attacker, target, .. }, mode) = (*params, self.mode(params.hand));
        if mode.blast.is_some() {
            return self.throw(attacker, self.view().nearest_hex(attacker, target));
        }
        let params = AttackParams { facing: self.prepare_to_attack(params, self.body(target)), ..*params };
        if mode.scatter || self.variant(attacker).formation.is_some() {
            return self.attack_with_others(&params);
        }
        let cues = self.scratch.cues.len();
        let target = self.attack_target(&params);
        self.finish_attack(&params);
        self.fire_queued(cues);
        self.react(target, attacker);
    }

    /// An attack that may reach more than its target.
    #[inline(never)]
    fn attack_with_others(&mut self, params: &AttackParams) {
        let (mut struck, cues) = (ArrayVec::new(), self.scratch.cues.len());
        self.choose_other_targets(params, &mut struck);
        let target = self.attack_target(params);
        let manner = if self.mode(params.hand).scatter { Manner::Stray } else { params.manner };
        for other in &mut struck {
            *other = self.attack_target(&AttackParams { target: *other, manner, ..*params });
        }
        self.finish_attack(params);
        self.fire_queued(cues);
        [target].into_iter().chain(struck).for_each(|unit| self.react(unit, params.attacker));
    }

    /// Lists them before any blow falls. The dice pick whom a formation with too few members leaves out.
    #[inline(never)]
    fn choose_other_targets(&mut self, params: &AttackParams, chosen: &mut ArrayVec<UnitId, 64>) {
        let scatters = self.mode(params.hand).scatter;
        let mut has_formation = self.variant(params.target).formation.is_some();
        let mut room = self.variant(params.attacker).formation.map_or(u32::MAX, |formation| formation.members)
            - u32::from(!has_formation);
        self.for_units(
            params.attacker,
            |view, others| view.other_targets(params, others),
            |this, other| {
                let is_formation = this.variant(other).formation.is_some() && !scatters;
                let is_taken = if is_formation { !std::mem::replace(&mut has_formation, true) } else { room > 0 };
                if is_taken && chosen.try_push(other).is_ok() {
                    room -= u32::from(!is_formation);
                }
            },
        );
    }

    pub(super) fn attack_several(&mut self, unit: UnitId, targets: Targets) {
        let first = self.view().attack_among(unit, targets, 0);
        let facing = self.prepare_to_attack(&first, self.body(first.target));
        let attacks: arrayvec::ArrayVec<_, { Targets::MOST }> = (0..targets.as_slice().len())
            .map(|index| AttackParams { facing, ..self.view().attack_among(unit, targets, index) })
            .collect();
        let cues = self.scratch.cues.len();
        let struck: ArrayVec<_, { Targets::MOST }> = attacks.iter().map(|params| self.attack_target(params)).collect();
        self.finish_attack(&first);
        self.fire_queued(cues);
        struck.into_iter().for_each(|target| self.react(target, unit));
    }

    /// Turns to the target unless it has turned already, and gives up a tactic for the other way of fighting.
    #[inline(always)]
    pub(super) fn prepare_to_attack(&mut self, params: &AttackParams, target: Body) -> Option<Direction> {
        let unit = params.attacker;
        if self.view().has(Module::Facing) && params.facing.is_none() {
            self.face(unit, target);
            self.round.turn.iter_mut().for_each(|turn| turn.turned |= turn.unit == unit);
        }
        if self.view().combat_state(unit).tactic.ranged != self.mode(params.hand).weapon.is_ranged() {
            self.combat_states[unit.index()].tactic = Tactic::default();
        }
        Some(self.view().combat_state(unit).facing)
    }

    /// One of the attacks of an action, if both parties still stand. Returns whom it fell on.
    #[inline(always)]
    fn attack_target(&mut self, params: &AttackParams) -> UnitId {
        if !self.is_standing(params.attacker) || !self.is_standing(params.target) {
            return params.target;
        }
        let redirected = self.call_guard(params);
        let params = redirected.as_ref().unwrap_or(params);
        let AttackParams { attacker, target, .. } = *params;
        if self.variant(attacker).formation.is_some() && !self.mode(params.hand).weapon.is_ranged() {
            self.wear(params, self.view().formation_wear(attacker, target));
        }
        match params.manoeuvre() {
            Some(manoeuvre) => self.manoeuvre(params, manoeuvre),
            None => self.exchange(params),
        }
        target
    }

    /// The attack on the target's guard, if one steps in.
    #[inline(always)]
    fn call_guard(&mut self, params: &AttackParams) -> Option<AttackParams> {
        let redirected = self.scenario.features.has(Features::GUARDS).then(|| self.view().redirected(params))??;
        self.emit(|_| Event::Guarded { unit: redirected.target, ward: params.target });
        // A guard that is for one attack has had it.
        let defs = self.defs();
        self.end_statuses(params.target, |held| {
            let status = &defs.statuses[held.status.index()];
            held.source == redirected.target
                && status.ends_on.contains(&Occasion::Attacked)
                && Modifier::has_giver(&status.modifiers)
        });
        self.wake(params.target, Joining::Roused);
        Some(redirected)
    }

    /// The `Strike` effect: a normal attack, if the unit can make one.
    pub(super) fn strike_if_able(&mut self, unit: UnitId, target: UnitId) {
        let is_own_action = !self.scratch.is_reacting && self.round.turn.is_some_and(|turn| turn.unit == unit);
        let params =
            self.view().attack_params(unit, target, if is_own_action { Manner::Normal } else { Manner::Reaction });
        if self.view().is_alert(unit) && self.view().check_attack(&params).is_ok() {
            self.strike(&params);
        }
    }

    /// A legal attack that no command asked for.
    pub(super) fn strike(&mut self, params: &AttackParams) {
        self.count_action(params.attacker, if params.manner.is_reaction() { Action::Reaction } else { Action::Attack });
        self.attack(params);
    }

    /// Pays, uses the weapon up, and comes out of hiding.
    #[inline(always)]
    pub(super) fn finish_attack(&mut self, params: &AttackParams) {
        self.pay(params.attacker, self.view().cost(params));
        if self.variant(params.attacker).features.has(Features::ARSENAL) {
            self.use_up(params.attacker, params.hand.weapon);
        }
        self.unhide(params.attacker);
    }

    /// What a unit does once it has been attacked.
    #[inline(always)]
    fn react(&mut self, unit: UnitId, attacker: UnitId) {
        self.wake(unit, Joining::Roused);
        self.counter(unit, attacker);
    }

    #[inline]
    fn counter(&mut self, unit: UnitId, attacker: UnitId) {
        if self.view().stamina(unit).stance.is_some_and(crate::rules::Stance::is_full) && self.variant(unit).riposte > 0
        {
            self.riposte(unit, attacker);
        }
    }

    #[inline(never)]
    fn riposte(&mut self, unit: UnitId, attacker: UnitId) {
        let params = self.view().attack_params(unit, attacker, Manner::Counter);
        let chance = self.rules().counter_chance_at(self.variant(unit).riposte);
        let is_able =
            !self.scratch.is_reacting && self.view().can_act(unit) && self.view().check_attack(&params).is_ok();
        if is_able && chance.happens(self.dice(unit)) {
            self.count_action(unit, Action::Counter);
            let falls = self.call_guard(&params).unwrap_or(params);
            self.as_reaction(|this| this.exchange(&falls));
            self.finish_attack(&params);
        }
    }
}
