//! Ending a turn without a blow: resting, a stance, overwatch, or putting the turn off.

use super::assessment::{Assessment, Foe};
use super::place::Place;
use super::plan::{Plan, Plans};
use crate::ai::navigator::nearest_foes;
use crate::battle::{AttackParams, Command, Manner};
use crate::effect::Restriction;
use crate::rules::{ActionKind, Energy, Module, Stance};
use crate::scenario::{UnitId, Weight};

impl Assessment<'_, '_> {
    /// Weighs ending the turn at a place.
    #[inline]
    pub(super) fn wait(&mut self, place: &Place, plans: &mut Plans) {
        let (view, unit) = (self.view, self.unit);
        if place.cost == 0 && !view.turn_of(unit).acted {
            let regained = view.rules().rest.min(view.full_energy(unit).less(view.energy(unit)));
            let worn = place.risk.blows * 0.012 * view.combat_state(unit).wear.0 as f32;
            self.offer(
                place,
                Command::Rest,
                self.worth_of(view.energy(unit) + regained, regained) + worn,
                Energy(0),
                plans,
            );
        } else {
            self.offer(place, Command::EndTurn, 0.0, Energy(0), plans);
        }
        let can_act = place.cost == 0 || place.cost < self.speed;
        // A foe may be too far to matter otherwise, and still walk into range.
        if can_act && self.can_watch() {
            self.weigh_overwatch(place, plans);
        }
        if !can_act || self.foes.is_empty() || place.terms(false).score() + self.most_from_waiting(place) <= plans.bar()
        {
            return;
        }
        if !view.is_restricted(unit, Restriction::Stance) && view.rules().allows(ActionKind::Stances) {
            let rules = view.rules();
            let bonus = |stance| self.variant.fighter.stance_bonus(stance, false, rules);
            let is_nimble = bonus(Stance::Dodge) > bonus(Stance::Defend) || rules.dodge.energy < rules.defend.energy;
            self.weigh_stance(place, Stance::Defend, Command::Defend, plans);
            if is_nimble || self.foes.iter().any(|foe| foe.is_ranged) {
                self.weigh_stance(place, Stance::Dodge, Command::Dodge, plans);
            }
        }
    }

    /// Without counters or overwatch, waiting can only take a part of the risk away.
    #[inline(always)]
    pub(super) fn most_from_waiting(&self, place: &Place) -> f32 {
        if self.variant.riposte > 0 || self.can_watch() { 1e6 } else { 0.8 * place.risk.blows }
    }

    /// A foe answers a stance by attacking someone else if that is now better, or by waiting if it can afford to.
    #[inline(never)]
    fn weigh_stance(&mut self, place: &Place, stance: Stance, command: Command, plans: &mut Plans) {
        let (view, unit, rules, weights) = (self.view, self.unit, self.view.rules(), self.weights);
        let (weapon, cost) = (&self.mode.weapon, stance.rule(rules).energy);
        let left = view.energy(unit).less(self.walk(place.cost));
        if left <= cost {
            return;
        }
        let block = view
            .shield(unit)
            .filter(|_| stance == Stance::Defend)
            .map_or(0.0, |shield| shield.block.probability() as f32);
        let chance = if left >= cost + weapon.energy {
            rules.counter_chance_at(self.variant.riposte).probability() as f32
        } else {
            0.0
        };
        // A foe with nobody else to fight must attack sooner or later.
        let boldness = if view.allies(unit).len() == 1 { 1.0 } else { weights.of(Weight::Boldness) };
        let boldness = (boldness / self.posture.rush / self.posture.rush).min(1.0);
        let (mut before, mut after, mut counters) = (0.0, 0.0, 0.0);
        for foe in &self.foes {
            let Some(threat) = self.threat(foe, place.cell) else { continue };
            let bonus = self.variant.fighter.stance_bonus(stance, foe.is_ranged, rules);
            let share = self.share_left_by(foe, bonus) * (1.0 - 0.7 * block);
            let share = if foe.is_ranged { (1.0 - weights.of(Weight::Dodge) * (1.0 - share)).max(0.0) } else { share };
            let counter = if foe.tables.reach() <= weapon.reach { chance * foe.gain } else { 0.0 };
            let appeal = foe.appeal * threat.pull * share;
            let deterred = (appeal - weights.of(Weight::Deterrence) * counter).max(0.0);
            let attention = match foe.rivalry > 0.0 {
                true => foe.attention(deterred),
                false => boldness + (1.0 - boldness) * deterred / (appeal + 1e-6),
            };
            before += foe.attention(foe.appeal * threat.pull) * (foe.danger * threat.force - foe.spared);
            after += attention * (foe.danger * threat.force * share - foe.spared);
            counters += attention * (counter - chance * self.price(weapon.energy)).max(0.0);
        }
        // It cannot save more than the place was charged.
        let saved =
            self.worth_of_saving(before - after).min(place.risk.blows * (1.0 - after / (before + 1e-6)).min(1.0));
        // In a duel a counter is as good as an attack. Among more, foes find ways round it.
        let is_duel = view.allies(unit).len() == 1 && view.enemies(unit).len() == 1;
        let worth = self.foes.first().filter(|_| is_duel).map_or(weights.of(Weight::Counter), |foe| foe.focus);
        self.offer(place, command, saved + worth * counters * self.patience, cost, plans);
    }

    #[inline(always)]
    pub(super) fn can_watch(&self) -> bool {
        self.view.has(Module::Overwatch) && self.mode.weapon.is_ranged() && self.mode.blast.is_none()
    }

    /// A shot at whichever foe could walk into its sight.
    #[inline(never)]
    fn weigh_overwatch(&mut self, place: &Place, plans: &mut Plans) {
        let (view, reach) = (self.view, self.mode.weapon.reach);
        let could_come = |foe: UnitId, _| {
            let walk = view.variant(foe).nav.tables(0).estimate(view.cell(foe), place.cell, view.board());
            walk <= reach + view.speed(foe) && view.speed(foe) > 0 && view.check_mobile(foe).is_ok()
        };
        let near = nearest_foes::<1>(self.turn, place.cost + reach + self.analysis.longest_threat, could_come);
        let shot = |foe| AttackParams { from: place.cell, ..view.attack_params(self.unit, foe, Manner::Overwatch) };
        let Some(params) = near.0.first().map(|&(_, foe)| shot(foe)) else { return };
        if view.check_swing(&AttackParams { energy: self.energy.less(self.walk(place.cost)), ..params }).is_ok() {
            let gain = self.gain_of(&view.unplaced_strike(&params), params.target) - self.price(view.cost(&params));
            self.offer(
                place,
                Command::Overwatch,
                self.weights.of(Weight::Overwatch).min(1.0) * gain * self.patience,
                Energy(0),
                plans,
            );
        }
    }

    /// With nothing to strike now, it lets the foes who have yet to move come first.
    #[inline(never)]
    pub(super) fn weigh_delay(&mut self, plans: &mut Plans) {
        let Some(best) = plans.list.first().copied() else { return };
        let is_waiting = |command| {
            matches!(command, Command::Move(_) | Command::Rest | Command::EndTurn | Command::Defend | Command::Dodge)
        };
        if best.commands().all(is_waiting) && self.should_let_foes_come() && self.turn.check(Command::Delay).is_ok() {
            plans.consider(Plan::just(Command::Delay, best.score + 0.1 * self.rating.turn));
        }
    }

    /// Whether foes who must close have yet to move in this round, and none of them can get at it.
    pub(super) fn should_let_foes_come(&self) -> bool {
        let later = &self.view.order.units[self.view.order.next..];
        let is_coming = |foe: &Foe| later.contains(&foe.unit) && !foe.is_ranged;
        let is_exposed = |foe: &Foe| is_coming(foe) && self.threat(foe, self.body.anchor).is_some();
        self.foes.iter().any(is_coming) && !self.foes.iter().any(is_exposed)
    }
}
