//! What comes before moving and does not end the turn: getting up, choosing a weapon, a potion, a tactic.

use super::assessment::Assessment;
use super::candidates::CandidateAction;
use super::plan::Plan;
use super::strikes::grows_in_a_grapple;
use crate::battle::{AttackParams, Command, EquippedWeapon, Refusal};
use crate::effect::{AbilityId, Restriction, WeaponId};
use crate::rules::{Tactic, Tenths};

/// How many times better another weapon, another mode or another tactic must be.
const WORTH_DRAWING: f32 = 1.25;
const WORTH_SHIFTING: f32 = 1.03;
const WORTH_RETHINKING: f32 = 1.1;
/// The rounds for which a tactic stands.
const RETHINKING: u32 = 3;

impl Assessment<'_, '_> {
    #[inline]
    pub(super) fn preparation(&mut self) -> Option<Plan> {
        self.recover().or_else(|| self.free_power()).or_else(|| self.rearm()).or_else(|| self.rethink())
    }

    fn legal(&mut self, command: Command, gain: f32) -> Option<Plan> {
        self.turn.check(command).is_ok().then(|| Plan::just(command, gain))
    }

    fn recover(&mut self) -> Option<Plan> {
        let (view, unit, turn) = (self.view, self.unit, self.rating.turn);
        if view.status_kinds(unit).prone {
            return self.legal(Command::StandUp, turn);
        }
        if !view.inventory(unit).dropped.is_empty() {
            return self.legal(Command::PickUp, turn);
        }
        // One who is held fights on, unless it has somewhere to be or a weapon that wants room.
        let grapple = view.combat_state(unit).grapple.filter(|grapple| !grapple.holds)?;
        let is_choked = grapple.rounds > 1 && grows_in_a_grapple(view.held(grapple.other));
        (is_choked || self.mission.post.is_some_and(|(_, pull)| pull >= 1.0))
            .then(|| self.legal(Command::BreakFree, turn))?
    }

    fn free_power(&mut self) -> Option<Plan> {
        let (view, unit) = (self.view, self.unit);
        let is_free = |ability: &AbilityId| !view.defs().abilities[ability.index()].ends_turn;
        if view.inventory(unit).belt.is_empty() && !view.variant(unit).abilities.iter().any(is_free) {
            return None;
        }
        let mut best: Option<CandidateAction> = None;
        self.powers(true, &mut |candidate| {
            let is_reached = candidate.reach == u32::MAX
                || view.check_reach(unit, view.cell(unit), candidate.body, candidate.reach, false).is_ok();
            if is_reached && best.is_none_or(|best| best.gain < candidate.gain) {
                best = Some(candidate);
            }
        });
        let candidate = best.filter(|candidate| candidate.gain > self.price(candidate.energy))?;
        self.legal(candidate.command, candidate.gain)
    }

    /// Takes up the weapon and the mode that suit the foes at hand.
    fn rearm(&mut self) -> Option<Plan> {
        let (view, unit) = (self.view, self.unit);
        let (held, weapons, turn) = (view.equipped(unit), &view.inventory(unit).weapons, view.turn_of(unit));
        let modes = |weapon: WeaponId| {
            (0..view.defs().weapons[weapon.index()].modes.len() as u8).map(move |mode| EquippedWeapon { weapon, mode })
        };
        let has_choice = weapons.iter().any(|carried| carried.weapon != held.weapon) || modes(held.weapon).len() > 1;
        if !has_choice || self.foes.is_empty() || turn.moved > 0 || view.is_restricted(unit, Restriction::Turn) {
            return None;
        }
        let now = self.usefulness(held, self.speed);
        let mut best = (now, None);
        for hand in weapons.iter().flat_map(|carried| modes(carried.weapon)).filter(|&hand| hand != held) {
            let (command, speed, bar) = match hand.weapon == held.weapon {
                true if !turn.chose_mode => (Command::Mode(hand.mode), self.speed, WORTH_SHIFTING),
                false if turn.speed_spent == 0 => {
                    (Command::Wield(hand.weapon), self.speed.saturating_sub(view.rules().minor_speed), WORTH_DRAWING)
                }
                _ => continue,
            };
            let usefulness = self.usefulness(hand, speed);
            if usefulness > best.0 && usefulness > bar * now + 1e-3 {
                best = (usefulness, Some(command));
            }
        }
        self.legal(best.1?, best.0 - now)
    }

    /// The most that a weapon could gain with so much speed left: less, if only in a later turn.
    fn usefulness(&self, hand: EquippedWeapon, speed: u32) -> f32 {
        let (view, unit, mode) = (self.view, self.unit, self.view.mode(hand));
        let (weapon, mut most) = (&mode.weapon, 0.0_f32);
        // Only a blast is worth much more on one foe than on the nearest.
        for foe in self.foes.iter().take(if mode.blast.is_some() { 2 } else { 1 }) {
            let hexes = foe.gap.saturating_sub(weapon.reach);
            let params = AttackParams { hexes, energy: view.full_energy(unit), ..self.usual_attack(hand, foe.unit) };
            if view.check_swing(&params) != Err(Refusal::Forbidden) {
                let plain = if mode.blast.is_some() || (hand == view.equipped(unit) && hexes < view.rules().charge) {
                    foe.gain
                } else {
                    self.gain_of(&view.unplaced_strike(&params), foe.unit)
                };
                let timeliness = if hexes == 0 || hexes < speed { 1.0 } else { 0.4 };
                // The lines of no place are in the odds at hand, and this one goes with the weapon.
                let hindered = if weapon.is_ranged() && foe.gap <= 1 { 0.75 } else { 1.0 };
                let parry =
                    if foe.is_ranged { 0.0 } else { 0.012 * weapon.defence.0 as f32 * foe.danger * self.caution };
                most = most.max(
                    self.promise(hand, foe.unit, plain) * hindered * timeliness + parry - self.price(weapon.energy),
                );
            }
        }
        most
    }

    /// Moves points between its values, if that clearly betters its exchange with its likeliest foe.
    #[inline]
    fn rethink(&mut self) -> Option<Plan> {
        let (view, unit) = (self.view, self.unit);
        let is_due = (view.round.number % RETHINKING == 1
            || !view.combat_state(unit).next_tactic.moves_points() && view.round.number % 2 == 1)
            && view.turn_of(unit).commands == 0
            && self.variant.formation.is_none();
        let foe = self.foes.first().filter(|_| is_due)?.unit;
        // Between equals, whatever one side gains by it the other gains too.
        let is_even = self.variant.fighter == view.variant(foe).fighter && view.equipped(unit) == view.equipped(foe);
        if is_even && !view.combat_state(unit).next_tactic.moves_points() {
            return None;
        }
        self.best_tactic(self.mode.weapon.is_ranged())
    }

    #[inline(never)]
    fn best_tactic(&mut self, ranged: bool) -> Option<Plan> {
        let (view, unit, foe) = (self.view, self.unit, &self.foes[0]);
        let most = Tactic::allowance(ranged, &view.variant(unit).skills) as i8;
        let (combat, none) = (view.combat_state(unit), Tactic { ranged, ..Tactic::default() });
        // The odds at hand have this round's tactic in them.
        let present = if combat.tactic.ranged == ranged { combat.tactic } else { none };
        let threat =
            self.foes.iter().filter(|foe| foe.is_ranged == ranged).max_by(|a, b| a.danger.total_cmp(&b.danger));
        let crowd = (self.foes.len() as f32 / view.allies(unit).len() as f32).clamp(0.7, 1.5);
        if most == 0 || foe.gain <= 0.0 {
            return None;
        }
        let exchange = |tactic: Tactic| {
            let shift = |new: i32, old: i32| Tenths::points(new - old);
            let attack = shift(tactic.attack.into(), present.attack.into());
            let gain = self.analysis.odds.shifted(&foe.mine, attack, shift(tactic.might.into(), present.might.into()));
            let loss =
                threat.map_or(0.0, |threat| self.loss_to(threat, shift(tactic.defence.into(), present.defence.into())));
            gain / (crowd * loss + 0.2 * foe.gain)
        };
        let standing = if combat.next_tactic.ranged == ranged { combat.next_tactic } else { none };
        let bar = exchange(standing) * WORTH_RETHINKING;
        let moves = |points: i8| {
            [
                Tactic { defence: -points, attack: points, ..none },
                Tactic { attack: -points, defence: points, ..none },
                Tactic { attack: -points, might: points as u8, ..none },
                Tactic { defence: -points, might: points as u8, ..none },
            ]
        };
        // The best way to move half its points is tried with all of them too.
        let (mut ratio, mut way) = (f32::MIN, 0);
        for (place, tactic) in moves((most + 1) / 2).into_iter().enumerate() {
            let other = exchange(tactic);
            (ratio, way) = if other > ratio { (other, place) } else { (ratio, way) };
        }
        let mut tactic = moves((most + 1) / 2)[way];
        for other in [moves(most)[way], none] {
            let better = exchange(other);
            (ratio, tactic) = if better > ratio { (better, other) } else { (ratio, tactic) };
        }
        let gain = foe.gain * (ratio / bar * WORTH_RETHINKING - 1.0);
        (ratio > bar).then(|| self.legal(Command::Tactic(tactic), gain))?
    }
}
