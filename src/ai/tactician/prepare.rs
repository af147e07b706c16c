//! What comes before moving and does not end the turn: getting up, choosing a weapon, a potion.

use super::assessment::Assessment;
use super::candidates::{CandidateAction, Candidates};
use super::place::Place;
use super::plan::Plan;
use super::strikes::grows_in_a_grapple;
use crate::battle::{AttackParams, Command, EquippedWeapon, Refusal};
use crate::effect::{AbilityId, Restriction, WeaponId};
use crate::rules::Module;

/// How many times better another weapon or another mode must be.
const WORTH_DRAWING: f32 = 1.25;
const WORTH_SHIFTING: f32 = 1.03;

impl Assessment<'_, '_> {
    #[inline]
    pub(super) fn preparation(&mut self) -> Option<Plan> {
        if self.view.has(Module::Delay)
            && let Some(plan) = self.delay()
        {
            return Some(plan);
        }
        self.recover().or_else(|| self.free_ability()).or_else(|| self.rearm())
    }

    pub(super) fn legal(&mut self, command: Command, gain: f32) -> Option<Plan> {
        self.turn.check(command).is_ok().then(|| Plan::just(command, gain))
    }

    /// A turn can be put off only before any other command, so one with nothing in reach does that first.
    #[inline(never)]
    fn delay(&mut self) -> Option<Plan> {
        let plan = self.should_let_foes_come().then(|| self.legal(Command::Delay, 0.1 * self.rating.turn))??;
        let mut candidates = Candidates::new();
        self.list_candidates(&mut candidates);
        (candidates.is_empty() && self.mission.post.is_none()).then_some(plan)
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

    fn free_ability(&mut self) -> Option<Plan> {
        let (view, unit) = (self.view, self.unit);
        let is_free = |ability: &AbilityId| !view.defs().abilities[ability.index()].ends_turn;
        if view.inventory(unit).belt.is_empty() && !view.variant(unit).abilities.iter().any(is_free) {
            return None;
        }
        let mut best: Option<CandidateAction> = None;
        self.abilities(true, &mut |candidate| {
            let is_reached = candidate.reach == u32::MAX
                || view.check_reach(unit, view.cell(unit), candidate.body, candidate.reach, false).is_ok();
            let gain = if candidate.is_positional {
                self.positional_gain(candidate.command, &Place::new(self.body.anchor, 0))
            } else {
                candidate.gain
            };
            if is_reached && best.is_none_or(|best| best.gain < gain) {
                best = Some(CandidateAction { gain, ..candidate });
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
            let hexes = self.variant.nav.tables(weapon.reach).estimate(self.body.anchor, foe.body.anchor, view.board());
            let hexes = if foe.gap <= 1 { 0 } else { hexes.saturating_sub(foe.body.extent()) };
            let params = AttackParams { hexes, energy: view.full_energy(unit), ..self.usual_attack(hand, foe.unit) };
            if view.check_swing(&params) != Err(Refusal::Forbidden) {
                let plain = if mode.blast.is_some() || (hand == view.equipped(unit) && hexes < view.rules().charge) {
                    foe.gain
                } else {
                    self.gain_of(&self.unplaced(&params), foe.unit)
                };
                let timeliness =
                    if hexes == 0 || hexes < speed { 1.0 } else { 0.8 / (1.0 + (hexes / speed.max(1)) as f32) };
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
}
