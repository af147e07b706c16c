//! Works out an attack: its ledger and the numbers that decide it.

use super::attack::AttackParams;
use super::blast::DirectDamage;
use super::conditions::EvalContext;
use super::modifiers::enter_changes;
use super::view::BattleView;
use crate::battle::command::Spot;
use crate::battle::event::Manner;
use crate::effect::{DamageTypeId, Stat};
use crate::rules::{
    AttackLedger, AttackSkill, Edition, Manoeuvre, ModifierSink, ModifierSum, On, OneRoll, Percent, Reason, Situation,
    Specialty, Stance, Strike, Tenths, Vulnerability, Weapon,
};
use crate::scenario::{ArmourSpec, Features, UnitId};

impl<'a> BattleView<'a> {
    /// The rules that an attack between two units may call on.
    #[inline(always)]
    pub(crate) fn attack_features(&self, params: &AttackParams) -> Features {
        self.scenario.features | self.features(params.attacker) | self.features(params.target)
    }

    /// The attack, ready to be rolled or enumerated. Its lines go to `lines` too.
    #[inline]
    pub(crate) fn strike(&self, params: &AttackParams, lines: &mut impl ModifierSink) -> Strike {
        self.attack_features(params).only(Features::LEDGER).specialise(
            #[inline(always)]
            |features| self.strike_in(params, &self.situation(params, features), features, lines),
        )
    }

    /// As [`Self::strike`], without the lines of [`Self::position_modifier`]: the same wherever it is made from.
    /// Whatever it reads of a unit belongs in that unit's [`Party`](super::Party).
    #[inline]
    pub(crate) fn unplaced_strike(&self, params: &AttackParams) -> Strike {
        self.attack_features(params).only(Features::LEDGER).specialise(
            #[inline(always)]
            |features| {
                self.strike_in(params, &self.state_lines(params, Situation::default(), features), features, &mut ())
            },
        )
    }

    /// As [`Self::strike`], in a situation that the caller may have changed.
    #[inline(always)]
    pub(crate) fn strike_in(
        &self,
        params: &AttackParams,
        situation: &Situation,
        features: Features,
        lines: &mut impl ModifierSink,
    ) -> Strike {
        let (AttackParams { attacker, target, .. }, rules, mode) = (*params, self.rules(), self.mode(params.hand));
        let (weapon, lines) = (&mode.weapon, &mut (ModifierSum::default(), lines));
        let skill = if params.manoeuvre() == Some(Manoeuvre::Grapple) { AttackSkill::Wrestling } else { weapon.skill };
        self.variant(attacker).fighter.enter_offence(weapon, skill, lines);
        self.variant(target).fighter.enter_defence(self.stamina(target).stance, situation.ranged, rules, lines);
        situation.enter(&rules.lines, lines);
        self.enter_attacker(params, features, lines);
        self.enter_target(params, situation, features, lines);

        let armour = self.armour_against(params, self.penetration(params, features));
        if features.has(Features::GEAR | Features::BODY | Features::MODIFIERS | Features::STATUSES) {
            self.enter_resistance(target, armour, mode.kind, &self.eval_contexts(params)[1], lines);
        }

        let mut strike = Strike::new(lines.0.totals(), weapon, self.health(target).is_pooled(), rules);
        strike.strong = (params.manner == Manner::Strong).then_some(rules.strong);
        strike.armour_steps = steps_of(armour);
        if features.has(Features::WEAPON | Features::GEAR | Features::BODY) {
            self.adjust_damage(params, situation, &mut strike);
        }
        if features.has(Features::UNAWARE) && self.combat_state(target).unaware {
            let notice = self.variant(target).skills.bonus(Specialty::Notice);
            let hiding = self.variant(attacker).skills.bonus(Specialty::Hiding);
            let line = if situation.target.surprised { Tenths::ZERO } else { rules.lines.target_surprised };
            strike.surprise = Some((notice - hiding - rules.notice, line));
        }
        strike
    }

    #[inline(always)]
    fn penetration(&self, params: &AttackParams, features: Features) -> u8 {
        let penetration = self.mode(params.hand).weapon.penetration;
        if !features.has(Features::MODIFIERS | Features::STATUSES) {
            return penetration;
        }
        let points = self.eval_contexts(params)[0].changed(Stat::Penetration, Tenths::points(penetration.into()));
        (points.0 / 10).clamp(0, u8::MAX.into()) as u8
    }

    /// The armour that an attack lands on, unless it ignores it.
    #[inline(always)]
    fn armour_against(&self, params: &AttackParams, penetration: u8) -> Option<&'a ArmourSpec> {
        let worn = self.armour(params.target, params.part()?)?;
        (worn.armour.stops(penetration) && params.manoeuvre() != Some(Manoeuvre::Precise)).then_some(worn)
    }

    /// Applies vital parts, scatter, bursts, a shield's block, and what the target is immune to or slain by.
    #[inline(always)]
    fn adjust_damage(&self, params: &AttackParams, situation: &Situation, strike: &mut Strike) {
        let (target, scatter) = (params.target, self.scatter_steps(params));
        let is_vital = params.part().is_some_and(|part| self.variant(target).parts[part].vital);
        strike.steps = i8::from(is_vital) + scatter.unwrap_or(0);
        strike.burst = params.manner == Manner::Burst;
        strike.pooled |= params.part().is_none();
        if params.part().is_some() {
            strike.vulnerability = match scatter {
                Some(_) => self.vulnerability(target, &self.eval_contexts(params)[1]),
                None => Vulnerability::Unharmed,
            };
            if self.stamina(target).stance == Some(Stance::Defend) && situation.meets_shield() {
                strike.block = self.shield(target).map_or(Percent(0), |shield| shield.block);
            }
        }
    }

    /// The categories that an attack gains for its distance; none beyond the range of scatter.
    #[inline(always)]
    pub(crate) fn scatter_steps(&self, params: &AttackParams) -> Option<i8> {
        let distance = || self.board().gap(self.body_at(params.attacker, params.from), self.body(params.target));
        let mode = self.mode(params.hand);
        if mode.scatter { mode.bands.scatter_steps(distance()) } else { Some(0) }
    }

    /// The lines of the attacker's weapon, mount, tactic and modifiers.
    #[inline(always)]
    pub(super) fn enter_attacker(&self, params: &AttackParams, features: Features, lines: &mut impl ModifierSink) {
        let (variant, combat) = (self.variant(params.attacker), self.combat_state(params.attacker));
        let weapon = &self.mode(params.hand).weapon;
        if features.has(Features::WEAPON | Features::GEAR | Features::BODY) {
            // A formation's means have its members' weapons and mounts in them already.
            if variant.formation.is_none() {
                lines.enter(On::Attack, Reason::Weapon, weapon.attack);
                lines.enter(
                    On::Attack,
                    Reason::Mounted,
                    variant.mount.filter(|_| !weapon.is_ranged()).unwrap_or_default(),
                );
            }
            lines.enter(On::Damage, Reason::Weapon, weapon.might);
            lines.enter(On::Attack, Reason::Tactic, self.rules().formation.lines(combat.order)[0]);
        }
        combat.tactic.enter_offence(weapon.is_ranged(), lines);
        if features.has(Features::MODIFIERS | Features::STATUSES) {
            self.enter_attackers_modifiers(params, lines);
        }
    }

    #[inline(always)]
    pub(super) fn enter_attackers_modifiers(&self, params: &AttackParams, lines: &mut impl ModifierSink) {
        let (fighter, weapon) = (&self.variant(params.attacker).fighter, &self.mode(params.hand).weapon);
        let (own, skill) = (&self.eval_contexts(params)[0], if weapon.is_ranged() { Stat::Aim } else { Stat::Attack });
        enter_changes(own, skill, fighter.attack[weapon.skill as usize], (On::Attack, Reason::Own), lines);
        enter_changes(own, Stat::Might, fighter.might, (On::Damage, Reason::Own), lines);
    }

    /// The lines of the target's shield, weapon, mount, tactic, wear and modifiers.
    #[inline(always)]
    fn enter_target(
        &self,
        params: &AttackParams,
        situation: &Situation,
        features: Features,
        lines: &mut impl ModifierSink,
    ) {
        let (target, ranged) = (params.target, situation.ranged);
        let (variant, combat) = (self.variant(target), self.combat_state(target));
        if features.has(Features::GEAR | Features::BODY)
            && situation.meets_shield()
            && params.spot != Some(Spot::Shield)
        {
            lines.enter(On::Attack, Reason::Shield, -self.shield_bonus(target));
        }
        combat.tactic.enter_defence(ranged, lines);
        let mut against = |reason, tenths: Tenths| lines.enter(On::Attack, reason, -tenths);
        if ranged {
            against(Reason::Burden, -self.burden(target));
        } else if features.has(Features::WEAPON | Features::GEAR | Features::BODY | Features::WEAR) {
            if variant.formation.is_none() {
                against(Reason::TargetWeapon, self.weapon_defence(target));
                against(Reason::TargetMounted, variant.mount.unwrap_or_default());
            }
            against(Reason::TargetTactic, self.rules().formation.lines(combat.order)[1]);
            against(Reason::Wear, -combat.wear);
        }
        if features.has(Features::MODIFIERS | Features::STATUSES) {
            self.enter_targets_modifiers(params, ranged, lines);
        }
    }

    #[inline(always)]
    pub(super) fn enter_targets_modifiers(&self, params: &AttackParams, ranged: bool, lines: &mut impl ModifierSink) {
        let fighter = &self.variant(params.target).fighter;
        let (stat, base) = if ranged { (Stat::Evasion, fighter.evasion) } else { (Stat::Defence, fighter.defence) };
        enter_changes(&self.eval_contexts(params)[1], stat, base, (On::Attack, Reason::Targets), lines);
    }

    /// What a unit's weapons add to its Defence: the better of two, or both if the second is only for parrying.
    #[inline(always)]
    fn weapon_defence(&self, unit: UnitId) -> Tenths {
        let main = self.held(unit).weapon.defence;
        match self.off_hand(unit).map(|hand| self.mode(hand)) {
            Some(other) if !other.strikes && self.rules().edition > Edition::First => main + other.weapon.defence,
            Some(other) => main.max(other.weapon.defence),
            None => main,
        }
    }

    /// What all its armour takes off a unit's Evasion.
    #[inline]
    pub(super) fn burden(&self, unit: UnitId) -> Tenths {
        if !self.variant(unit).is_burdened {
            return Tenths::ZERO;
        }
        (0..self.variant(unit).parts.len()).filter_map(|part| Some(self.armour(unit, part)?.burden)).sum()
    }

    #[inline(always)]
    fn enter_resistance(
        &self,
        target: UnitId,
        armour: Option<&ArmourSpec>,
        kind: Option<DamageTypeId>,
        other: &EvalContext,
        lines: &mut impl ModifierSink,
    ) {
        let to_kind = |list: &[(DamageTypeId, Tenths)]| {
            list.iter().filter(|(known, _)| Some(*known) == kind).map(|(_, more)| *more).sum::<Tenths>()
        };
        let variant = self.variant(target);
        if kind.is_some() {
            lines.enter(On::Damage, Reason::DamageType, -to_kind(&variant.resistance));
            lines.enter(On::Damage, Reason::Armour, -armour.map_or(Tenths::ZERO, |armour| to_kind(&armour.resistance)));
        }
        self.enter_resistance_modifiers(target, other, lines);
    }

    #[inline(always)]
    pub(super) fn enter_resistance_modifiers(&self, unit: UnitId, own: &EvalContext, lines: &mut impl ModifierSink) {
        enter_changes(
            own,
            Stat::Resistance,
            self.variant(unit).fighter.resistance,
            (On::Damage, Reason::Targets),
            lines,
        );
    }

    /// What a hit does to a unit. A bodiless creature ignores whatever its data does not list.
    #[inline(always)]
    fn vulnerability(&self, unit: UnitId, victim: &EvalContext) -> Vulnerability {
        let variant = self.variant(unit);
        if variant.slain_by.iter().any(|condition| condition.holds(victim)) {
            Vulnerability::Slain(self.health(unit).fatal())
        } else if !variant.can_be_hurt()
            || (variant.bodiless && !variant.hurt_by.iter().any(|condition| condition.holds(victim)))
        {
            Vulnerability::Unharmed
        } else {
            Vulnerability::Hurt
        }
    }

    pub(in crate::battle) fn ledger(&self, params: &AttackParams) -> AttackLedger {
        let mut ledger = AttackLedger::default();
        let strike = self.strike(params, &mut ledger);
        self.closed(params, ledger, &strike)
    }

    /// A ledger with its steps, or with nothing of damage if none is rolled.
    pub(in crate::battle) fn closed(
        &self,
        params: &AttackParams,
        ledger: AttackLedger,
        strike: &Strike,
    ) -> AttackLedger {
        if self.is_harmless(params) {
            AttackLedger { attack: ledger.attack, ..AttackLedger::default() }
        } else {
            ledger.with_steps(strike)
        }
    }

    /// One hit of damage that needs no attack roll.
    pub(crate) fn effect_strike(
        &self,
        source: UnitId,
        target: UnitId,
        direct: &DirectDamage,
        lines: &mut impl ModifierSink,
    ) -> Strike {
        let (rules, lines) = (self.rules(), &mut (ModifierSum::default(), lines));
        let (DirectDamage { damage, steps, thrown, .. }, blow) = (*direct, Some(direct.blow()));
        let victim = EvalContext { blow, ..EvalContext::of(self, target, Some(source)) };
        let thrown = thrown.map(|params| AttackParams { target, ..params });
        let weapon_might = thrown.map_or(Tenths::ZERO, |params| self.mode(params.hand).weapon.might);
        lines.enter(On::Damage, Reason::Might, damage.might - weapon_might);
        lines.enter(On::Damage, Reason::Resistance, -self.variant(target).fighter.resistance);
        if let Some(params) = &thrown {
            self.enter_attacker(params, Features::ALL, &mut OneRoll(On::Damage, lines));
        }
        let penetration = thrown.map_or(damage.penetration, |params| self.penetration(&params, Features::ALL));
        let armour = self.armour(target, 0).filter(|worn| worn.armour.stops(penetration));
        self.enter_resistance(target, armour, damage.kind, &victim, lines);
        let plain = Weapon::plain(damage.category, rules);
        let weapon = Weapon { points: damage.points.unwrap_or(plain.points), ..plain };
        Strike {
            steps,
            armour_steps: steps_of(armour),
            vulnerability: self.vulnerability(target, &victim),
            ..Strike::new(lines.0.totals(), &weapon, self.health(target).is_pooled(), rules)
        }
    }
}

#[inline]
fn steps_of(armour: Option<&ArmourSpec>) -> u8 {
    armour.map_or(0, |worn| worn.armour.steps)
}
