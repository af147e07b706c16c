//! Ending a turn without a blow: resting, a stance, overwatch, or putting the turn off.

use super::assessment::Assessment;
use super::foe::Foe;
use super::place::Place;
use super::plan::{Plan, Plans};
use crate::ai::navigator::nearest_foes;
use crate::battle::{AttackParams, Command, Manner};
use crate::rules::{Energy, Module};
use crate::scenario::{UnitId, Weight};

/// About the most that a stance saves, as a share of the blows that a place risks.
const MOST_SAVED: f32 = 0.5;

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
        if can_act && !self.foes.is_empty() && place.terms(false).score() + self.most_from_waiting(place) > plans.bar()
        {
            self.weigh_stances(place, plans);
        }
    }

    /// Without counters or overwatch, waiting can only take a part of the risk away.
    #[inline(always)]
    pub(super) fn most_from_waiting(&self, place: &Place) -> f32 {
        if self.variant.riposte > 0 || self.can_watch() { 1e6 } else { MOST_SAVED * place.risk.blows }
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
            let gain = self.gain_of(&self.unplaced(&params), params.target) - self.price(view.cost(&params));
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
        self.foes.iter().any(is_coming) && !self.threatened_by(self.body.anchor).any(is_coming)
    }
}
