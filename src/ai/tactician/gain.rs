//! What this unit's blows would gain.

use super::assessment::Assessment;
use crate::ai::attack_profile::AttackProfile;
use crate::ai::attack_table::{AttackKind, Combatant};
use crate::ai::odds_table::AttackEstimate;
use crate::ai::ratings::Rating;
use crate::battle::{AttackParams, BattleView, EquippedWeapon, Manner};
use crate::rules::{Module, RollTotals, Tenths};
use crate::scenario::{Mode, SpeciesWeight, UnitId, UnitVariant, Weight};

impl Assessment<'_, '_> {
    /// The attack that a weapon is judged by.
    #[inline(always)]
    pub(super) fn usual_attack(&self, hand: EquippedWeapon, target: UnitId) -> AttackParams {
        AttackParams { hand, target, manner: usual_manner(self.view.mode(hand)), facing: None, ..self.attack }
    }

    /// Anyone's attack, from nowhere in particular.
    #[inline(never)]
    pub(super) fn unplaced(&self, params: &AttackParams) -> AttackProfile {
        let (view, mut strangers) = (self.view, [None; 2]);
        let [own, other] = &mut strangers;
        let combatant = |unit, stranger| match self.foes.iter().find(|foe| unit != self.unit && foe.unit == unit) {
            Some(foe) => &foe.combatant,
            None if unit == self.unit => &self.combatant,
            None => &*Option::insert(stranger, self.stranger(unit)),
        };
        let combatants = [combatant(params.attacker, own), combatant(params.target, other)];
        self.attacks.unplaced(view, combatants, AttackKind::of(params, view.mode(params.hand)), || *params)
    }

    #[inline(never)]
    fn stranger(&self, unit: UnitId) -> Combatant {
        Combatant::new(self.rating_of(unit).kind, self.view.party(unit, self.view.variant(unit)))
    }

    /// Anyone's attack, with the lines of its place.
    #[inline(never)]
    pub(super) fn placed(&self, params: &AttackParams) -> AttackProfile {
        self.placed_with(params, self.view.position_modifier(params))
    }

    /// As [`Self::placed`], for one who knows what the place adds.
    #[inline(always)]
    pub(super) fn placed_with(&self, params: &AttackParams, place: Tenths) -> AttackProfile {
        let view = self.view;
        let has_shield = |target: &UnitVariant| target.shield.is_some() || target.formation.is_some();
        // Only then does a place do more than add to the attack roll: it can get round the shield.
        if view.has(Module::Facing) && has_shield(view.variant(params.target)) {
            return in_full(view, params);
        }
        self.unplaced(params).plus(RollTotals { attack: place, damage: Tenths::ZERO })
    }

    /// What putting a unit out would gain: negative for one of its own.
    #[inline(always)]
    pub(super) fn kill_value(&self, unit: UnitId) -> f32 {
        let worth = self.worth(unit, self.rating_of(unit));
        if self.view.alliance(unit) == self.view.alliance(self.unit) {
            -self.weights.of(Weight::Loyalty) * worth
        } else {
            self.priority(self.view.variant(unit)) * worth
        }
    }

    /// What a unit counts for, given the objectives.
    #[inline(always)]
    pub(super) fn worth(&self, unit: UnitId, rating: &Rating) -> f32 {
        if self.analysis.goals.is_empty() { rating.worth } else { self.prize(unit, rating.worth) }
    }

    /// How many times its worth it is to put an enemy out.
    #[inline(always)]
    pub(super) fn priority(&self, enemy: &UnitVariant) -> f32 {
        self.settings.aggression * self.weights.of_species(enemy.species, SpeciesWeight::Priority)
    }

    #[inline(always)]
    pub(super) fn is_group(&self, unit: UnitId) -> bool {
        self.rating_of(unit).is_group
    }

    /// How many times a blow of `attacker` counts on `target`.
    #[inline(always)]
    pub(super) fn times(&self, (attacker, rating): (UnitId, &Rating), target: UnitId) -> f32 {
        if rating.is_group { (self.view.blows(attacker) * self.view.weight(attacker, target)) as f32 } else { 1.0 }
    }

    #[inline(never)]
    pub(super) fn gain_of(&self, profile: &AttackProfile, target: UnitId) -> f32 {
        self.analysis.odds.expect(&self.estimate(profile, target))
    }

    /// This unit's attack, measured by what it would gain.
    #[inline(always)]
    pub(super) fn estimate(&self, profile: &AttackProfile, target: UnitId) -> AttackEstimate {
        AttackEstimate::progress(profile, self.view.vitals(target), self.is_group(target))
            .scaled(self.times((self.unit, self.rating), target), self.kill_value(target))
    }

    /// The share of the way to breaking an object that a normal attack goes.
    pub(super) fn breaks(&self, object: UnitId) -> f32 {
        let profile = self.placed(&self.view.attack_params(self.unit, object, Manner::Normal));
        self.analysis.odds.expect(&AttackEstimate::progress(&profile, self.view.vitals(object), false))
    }
}

/// A weapon is judged by its burst, if it has one.
#[inline(always)]
pub(super) fn usual_manner(mode: &Mode) -> Manner {
    if mode.burst > 1 { Manner::Burst } else { Manner::Normal }
}

#[inline(never)]
fn in_full(view: &BattleView, params: &AttackParams) -> AttackProfile {
    AttackProfile::new(&view.strike(params, &mut ()), view.health(params.target).is_pooled())
}
