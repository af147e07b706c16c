//! Works out an attack: its ledger and the numbers that decide it.

use super::{BattleView, BlowInfo, EquippedWeapon, EvalContext, Manner, Spot};
use crate::effect::{Damage, DamageTypeId, Modifier, Stat};
use crate::map::{Cell, Direction};
use crate::rules::{
    AttackSkill, Energy, Manoeuvre, ModifierSink, ModifierSum, On, Percent, Reason, Situation, Specialty, Stance,
    Strike, Style, Tenths, Vulnerability, Weapon,
};
use crate::scenario::{ArmourSpec, UnitId};

/// An attack that is being made, or only thought about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackParams {
    pub attacker: UnitId,
    pub target: UnitId,
    /// Where the attacker stands.
    pub from: Cell,
    pub hand: EquippedWeapon,
    pub manner: Manner,
    pub spot: Option<Spot>,
    /// How many targets there are.
    pub spread: u8,
    pub off_hand: bool,
    /// The movement points and the hexes that it has moved in this turn.
    pub moved: u32,
    pub hexes: u32,
    /// What it has before it pays.
    pub energy: Energy,
    /// None if it will have turned to its target.
    pub facing: Option<Direction>,
}

impl Manner {
    #[inline(always)]
    pub(super) fn of(style: Style) -> Self {
        if style == Style::Strong { Self::Strong } else { Self::Normal }
    }
}

impl AttackParams {
    #[inline]
    pub(crate) fn style(&self) -> Style {
        if self.manner == Manner::Strong { Style::Strong } else { Style::Normal }
    }

    #[inline]
    pub(crate) fn manoeuvre(&self) -> Option<Manoeuvre> {
        if let Manner::Manoeuvre(manoeuvre) = self.manner { Some(manoeuvre) } else { None }
    }

    /// The part that it lands on, unless it is aimed at gear.
    #[inline]
    pub(crate) fn part(&self) -> Option<usize> {
        match self.spot {
            None => Some(0),
            Some(Spot::Part(part)) => Some(part.into()),
            Some(Spot::Armour(_) | Spot::Shield) => None,
        }
    }
}

impl<'a> BattleView<'a> {
    /// An attack with the weapon in hand, from where the attacker stands.
    #[inline(always)]
    pub(crate) fn attack_params(&self, attacker: UnitId, target: UnitId, manner: Manner) -> AttackParams {
        let turn = self.turn_of(attacker);
        let has_turned = manner == Manner::Counter || turn.turned;
        AttackParams {
            attacker,
            target,
            from: self.cell(attacker),
            hand: if manner == Manner::Bash { EquippedWeapon::new(self.defs().bash) } else { self.equipped(attacker) },
            manner,
            spot: None,
            spread: 1,
            off_hand: false,
            moved: turn.moved,
            hexes: turn.hexes,
            energy: self.energy(attacker),
            facing: (has_turned && self.is_intricate()).then(|| self.combat_state(attacker).facing),
        }
    }

    #[inline(always)]
    pub(crate) fn cost(&self, params: &AttackParams) -> Energy {
        self.mode(params.hand).weapon.cost(params.style(), self.rules())
    }

    /// How many blows it is: one for each member of a swarm.
    #[inline(always)]
    pub(crate) fn blows(&self, attacker: UnitId) -> u32 {
        if self.variant(attacker).is_swarm() { self.health(attacker).members() } else { 1 }
    }

    /// How many times each blow counts: more than once between formations.
    #[inline(always)]
    pub(crate) fn weight(&self, attacker: UnitId, target: UnitId) -> u32 {
        let both = self.variant(attacker).formation.filter(|_| self.variant(target).formation.is_some());
        both.map_or(1, |formation| formation.members.div_ceil(self.rules().formation.members_a_blow))
    }

    /// The attack, ready to be rolled or enumerated. Its lines go to `lines` too.
    #[inline]
    pub(crate) fn strike(&self, params: &AttackParams, lines: &mut impl ModifierSink) -> Strike {
        // Apart, so that the compiler drops every line that a plain battle cannot have.
        if self.is_intricate() {
            self.intricate_strike(params, lines)
        } else {
            self.strike_in(params, &self.plain_state(params, self.plain_place(params)), lines)
        }
    }

    #[inline(never)]
    fn intricate_strike(&self, params: &AttackParams, lines: &mut impl ModifierSink) -> Strike {
        self.strike_in(params, &self.situation(params), lines)
    }

    /// As [`Self::strike`], without the lines of [`Self::position_modifier`]: what it comes to wherever it is made from.
    #[inline]
    pub(crate) fn unplaced_strike(&self, params: &AttackParams) -> Strike {
        if self.is_intricate() {
            self.intricate_unplaced_strike(params)
        } else {
            self.strike_in(params, &self.plain_state(params, Situation::default()), &mut ())
        }
    }

    #[inline(never)]
    fn intricate_unplaced_strike(&self, params: &AttackParams) -> Strike {
        self.strike_in(params, &self.state(params, Situation::default()), &mut ())
    }

    /// As [`Self::strike`], in a situation that the caller may have changed.
    #[inline(always)]
    pub(crate) fn strike_in(
        &self,
        params: &AttackParams,
        situation: &Situation,
        lines: &mut impl ModifierSink,
    ) -> Strike {
        let (rules, target, weapon) = (self.rules(), params.target, &self.mode(params.hand).weapon);
        let lines = &mut (ModifierSum::default(), lines);
        let skill = if params.manoeuvre() == Some(Manoeuvre::Grapple) { AttackSkill::Wrestling } else { weapon.skill };
        self.variant(params.attacker).fighter.enter_offence(weapon, skill, lines);
        self.variant(target).fighter.enter_defence(self.stamina(target).stance, situation.ranged, rules, lines);
        situation.enter(&rules.lines, lines);

        let mut strike = Strike::new(lines.0.totals(), weapon, self.health(target).is_pooled(), rules);
        strike.strong = (params.manner == Manner::Strong).then_some(rules.strong);
        let mut penetration = weapon.penetration;
        if self.is_intricate() {
            penetration = self.add_modifiers(params, situation, &mut strike, lines);
            strike.totals = lines.0.totals();
        }
        strike.armour_steps = steps_of(self.armour_against(params, penetration));
        strike
    }

    /// The armour that an attack lands on, unless it ignores it.
    #[inline(always)]
    fn armour_against(&self, params: &AttackParams, penetration: u8) -> Option<&'a ArmourSpec> {
        let worn = self.armour(params.target, params.part()?)?;
        (worn.armour.stops(penetration) && params.manoeuvre() != Some(Manoeuvre::Precise)).then_some(worn)
    }

    /// How the attacker and the target each see an attack.
    #[inline(always)]
    pub(super) fn eval_contexts(&self, params: &AttackParams) -> [EvalContext<'_, 'a>; 2] {
        let mode = self.mode(params.hand);
        let blow = BlowInfo {
            attacking: true,
            style: params.style(),
            manoeuvre: params.manoeuvre(),
            charging: params.hexes >= self.rules().charge,
            ranged: mode.weapon.is_ranged(),
            kind: mode.kind,
        };
        [
            EvalContext {
                blow: Some(blow),
                pose: Some((params.hand, params.from)),
                ..EvalContext::of(self, params.attacker, Some(params.target))
            },
            EvalContext {
                blow: Some(BlowInfo { attacking: false, ..blow }),
                ..EvalContext::of(self, params.target, Some(params.attacker))
            },
        ]
    }

    /// Adds all that only an intricate battle has, and gives the weapon's penetration.
    #[inline(always)]
    fn add_modifiers(
        &self,
        params: &AttackParams,
        situation: &Situation,
        strike: &mut Strike,
        lines: &mut impl ModifierSink,
    ) -> u8 {
        let AttackParams { attacker, target, .. } = *params;
        let (mode, [own, other]) = (self.mode(params.hand), self.eval_contexts(params));
        self.enter_attacker(params, &own, lines);
        self.enter_target(params, situation, &other, lines);
        let penetration = own.changed(Stat::Penetration, Tenths::points(mode.weapon.penetration.into()));
        let penetration = (penetration.0 / 10).clamp(0, u8::MAX.into()) as u8;
        self.enter_resistance(target, self.armour_against(params, penetration), mode.kind, &other, lines);

        let is_vital = params.part().is_some_and(|part| self.variant(target).parts[part].vital);
        let distance = || self.board().gap(self.body_at(attacker, params.from), self.body(target));
        let scatter = if mode.scatter { mode.bands.scatter_steps(distance()) } else { Some(0) };
        strike.steps = i8::from(is_vital) + scatter.unwrap_or(0);
        strike.burst = params.manner == Manner::Burst;
        strike.pooled |= params.part().is_none();
        if params.part().is_some() {
            strike.vulnerability =
                if scatter.is_some() { self.vulnerability(target, &other) } else { Vulnerability::Unharmed };
            if self.stamina(target).stance == Some(Stance::Defend) && situation.meets_shield() {
                strike.block = self.shield(target).map_or(Percent(0), |shield| shield.block);
            }
        }
        if self.combat_state(target).unaware {
            let (notice, hiding) = (
                self.variant(target).skills.bonus(Specialty::Notice),
                self.variant(attacker).skills.bonus(Specialty::Hiding),
            );
            let line = if situation.target.surprised { Tenths::ZERO } else { self.rules().lines.target_surprised };
            strike.surprise = Some((notice - hiding - self.rules().notice, line));
        }
        penetration
    }

    #[inline(always)]
    pub(super) fn enter_attacker(&self, params: &AttackParams, own: &EvalContext, lines: &mut impl ModifierSink) {
        let (variant, combat, weapon) =
            (self.variant(params.attacker), self.combat_state(params.attacker), &self.mode(params.hand).weapon);
        // A formation's means have its members' weapons and mounts in them already.
        if variant.formation.is_none() {
            lines.enter(On::Attack, Reason::Weapon, weapon.attack);
            lines.enter(On::Attack, Reason::Mounted, variant.mount.filter(|_| !weapon.is_ranged()).unwrap_or_default());
        }
        lines.enter(On::Damage, Reason::Weapon, weapon.might);
        lines.enter(On::Attack, Reason::Tactic, self.rules().formation.lines(combat.order)[0]);
        if combat.tactic.ranged == weapon.is_ranged() {
            lines.enter(On::Attack, Reason::Tactic, Tenths::points(combat.tactic.attack.into()));
            lines.enter(On::Damage, Reason::Tactic, Tenths::points(combat.tactic.might.into()));
        }
        let skill = if weapon.is_ranged() { Stat::Aim } else { Stat::Attack };
        enter_changes(own, skill, variant.fighter.attack[weapon.skill as usize], (On::Attack, Reason::Own), lines);
        enter_changes(own, Stat::Might, variant.fighter.might, (On::Damage, Reason::Own), lines);
    }

    #[inline(always)]
    fn enter_target(
        &self,
        params: &AttackParams,
        situation: &Situation,
        other: &EvalContext,
        lines: &mut impl ModifierSink,
    ) {
        let (target, ranged) = (params.target, situation.ranged);
        let (variant, combat) = (self.variant(target), self.combat_state(target));
        let mut against = |reason, tenths: Tenths| lines.enter(On::Attack, reason, -tenths);
        let shield = self.shield(target).filter(|_| situation.meets_shield() && params.spot != Some(Spot::Shield));
        against(Reason::Shield, shield.map_or(Tenths::ZERO, |shield| shield.bonus));
        if combat.tactic.ranged == ranged {
            against(Reason::TargetTactic, Tenths::points(combat.tactic.defence.into()));
        }
        if ranged {
            against(Reason::Burden, -self.burden(target));
        } else {
            if variant.formation.is_none() {
                // Of two weapons, the better parries.
                let main = self.held(target).weapon.defence;
                let other = variant.off_hand.and_then(|_| self.off_hand(target));
                against(Reason::TargetWeapon, other.map_or(main, |hand| main.max(self.mode(hand).weapon.defence)));
                against(Reason::TargetMounted, variant.mount.unwrap_or_default());
            }
            against(Reason::TargetTactic, self.rules().formation.lines(combat.order)[1]);
            against(Reason::Wear, -combat.wear);
        }
        let (stat, base) =
            if ranged { (Stat::Evasion, variant.fighter.evasion) } else { (Stat::Defence, variant.fighter.defence) };
        enter_changes(other, stat, base, (On::Attack, Reason::Targets), lines);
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
        enter_changes(other, Stat::Resistance, variant.fighter.resistance, (On::Damage, Reason::Targets), lines);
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

    /// Damage that needs no attack roll, `steps` categories up or down.
    pub(crate) fn effect_strike(
        &self,
        source: UnitId,
        target: UnitId,
        damage: &Damage,
        steps: i8,
        lines: &mut impl ModifierSink,
    ) -> Strike {
        let (rules, lines) = (self.rules(), &mut (ModifierSum::default(), lines));
        let blow = Some(BlowInfo { kind: damage.kind, ..BlowInfo::default() });
        let victim = EvalContext { blow, ..EvalContext::of(self, target, Some(source)) };
        lines.enter(On::Damage, Reason::Might, damage.might);
        lines.enter(On::Damage, Reason::Resistance, -self.variant(target).fighter.resistance);
        let armour = self.armour(target, 0).filter(|worn| worn.armour.stops(damage.penetration));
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

/// Enters a line for each influence that moves a value from `base`. What helps a target counts against the roll.
#[inline(always)]
pub(super) fn enter_changes(
    context: &EvalContext,
    stat: Stat,
    base: Tenths,
    line: (On, Reason),
    lines: &mut impl ModifierSink,
) {
    if context.may_change(stat) {
        enter_each_change(&{ *context }, stat, base, line, lines);
    }
}

#[inline(never)]
fn enter_each_change(
    context: &EvalContext,
    stat: Stat,
    base: Tenths,
    (on, reason): (On, Reason),
    lines: &mut impl ModifierSink,
) {
    let mut value = base;
    context.influences(|label, modifiers| {
        let changed = Modifier::apply(modifiers, stat, value, context);
        if changed != value {
            lines.write(
                on,
                reason,
                Some(label),
                if reason == Reason::Targets { value - changed } else { changed - value },
            );
        }
        value = changed;
    });
}
