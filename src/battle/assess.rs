//! Works out an attack: its ledger and the numbers that decide it.

use super::{BlowInfo, Hand, Manner, Spot, View, Witness};
use crate::board::{Cell, Direction};
use crate::logic::{Change, Damage, DamageTypeId, Stat};
use crate::rules::{
    Account, Energy, Fate, Hands, Manoeuvre, On, Percent, Reason, Situation, Specialty, Stance, Strike, Style, Sums,
    Tenths, Weapon,
};
use crate::scenario::{ArmourSpec, UnitId};

/// An attack that is being made, or only thought about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    pub attacker: UnitId,
    pub target: UnitId,
    /// Where the attacker stands.
    pub from: Cell,
    pub hand: Hand,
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

impl Attempt {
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

impl<'a> View<'a> {
    /// An attack with the weapon in hand, from where the attacker stands.
    #[inline(always)]
    pub(crate) fn attempt(&self, attacker: UnitId, target: UnitId, manner: Manner) -> Attempt {
        let turn = self.turn_of(attacker);
        let has_turned = manner == Manner::Counter || turn.turned;
        Attempt {
            attacker,
            target,
            from: self.cell(attacker),
            hand: if manner == Manner::Bash { Hand::new(self.lore().bash) } else { self.hand(attacker) },
            manner,
            spot: None,
            spread: 1,
            off_hand: false,
            moved: turn.moved,
            hexes: turn.hexes,
            energy: self.energy(attacker),
            facing: (has_turned && self.is_intricate()).then(|| self.bearing(attacker).facing),
        }
    }

    #[inline(always)]
    pub(crate) fn cost(&self, attempt: &Attempt) -> Energy {
        self.mode(attempt.hand).weapon.cost(attempt.style(), self.rules())
    }

    /// How many blows it is: one for each member of a swarm.
    #[inline(always)]
    pub(crate) fn blows(&self, attacker: UnitId) -> u32 {
        if self.form(attacker).is_swarm() { self.health(attacker).members() } else { 1 }
    }

    /// How many times each blow counts: more than once between formations.
    #[inline(always)]
    pub(crate) fn weight(&self, attacker: UnitId, target: UnitId) -> u32 {
        let both = self.form(attacker).formation.filter(|_| self.form(target).formation.is_some());
        both.map_or(1, |formation| formation.members.div_ceil(self.rules().formation.members_a_blow))
    }

    /// The attack, ready to be rolled or enumerated. Its lines go to `lines` too.
    #[inline]
    pub(crate) fn strike(&self, attempt: &Attempt, lines: &mut impl Account) -> Strike {
        // Apart, so that the compiler drops every line that a plain battle cannot have.
        if self.is_intricate() {
            self.intricate_strike(attempt, lines)
        } else {
            self.strike_in(attempt, &self.plain_state(attempt, self.plain_place(attempt)), lines)
        }
    }

    #[inline(never)]
    fn intricate_strike(&self, attempt: &Attempt, lines: &mut impl Account) -> Strike {
        self.strike_in(attempt, &self.situation(attempt), lines)
    }

    /// As [`Self::strike`], without the lines of [`Self::vantage`]: what it comes to wherever it is made from.
    #[inline]
    pub(crate) fn unplaced_strike(&self, attempt: &Attempt) -> Strike {
        if self.is_intricate() {
            self.intricate_unplaced_strike(attempt)
        } else {
            self.strike_in(attempt, &self.plain_state(attempt, Situation::default()), &mut ())
        }
    }

    #[inline(never)]
    fn intricate_unplaced_strike(&self, attempt: &Attempt) -> Strike {
        self.strike_in(attempt, &self.state(attempt, Situation::default()), &mut ())
    }

    /// As [`Self::strike`], in a situation that the caller may have changed.
    #[inline(always)]
    pub(crate) fn strike_in(&self, attempt: &Attempt, situation: &Situation, lines: &mut impl Account) -> Strike {
        let (rules, target, weapon) = (self.rules(), attempt.target, &self.mode(attempt.hand).weapon);
        let lines = &mut (Sums::default(), lines);
        let hands = if attempt.manoeuvre() == Some(Manoeuvre::Grapple) { Hands::Wrestling } else { weapon.hands };
        self.form(attempt.attacker).fighter.enter_offence(weapon, hands, lines);
        self.form(target).fighter.enter_defence(self.poise(target).stance, situation.ranged, rules, lines);
        situation.enter(&rules.lines, lines);

        let mut strike = Strike::new(lines.0.nets(), weapon, self.health(target).is_pooled(), rules);
        strike.strong = (attempt.manner == Manner::Strong).then_some(rules.strong);
        let mut penetration = weapon.penetration;
        if self.is_intricate() {
            penetration = self.complicate(attempt, situation, &mut strike, lines);
            strike.nets = lines.0.nets();
        }
        strike.armour_steps = steps_of(self.armour_against(attempt, penetration));
        strike
    }

    /// The armour that an attack lands on, unless it ignores it.
    #[inline(always)]
    fn armour_against(&self, attempt: &Attempt, penetration: u8) -> Option<&'a ArmourSpec> {
        let worn = self.armour(attempt.target, attempt.part()?)?;
        (worn.armour.stops(penetration) && attempt.manoeuvre() != Some(Manoeuvre::Precise)).then_some(worn)
    }

    /// How the attacker and the target each see an attack.
    #[inline(always)]
    pub(super) fn witnesses(&self, attempt: &Attempt) -> [Witness<'_, 'a>; 2] {
        let mode = self.mode(attempt.hand);
        let blow = BlowInfo {
            attacking: true,
            style: attempt.style(),
            manoeuvre: attempt.manoeuvre(),
            charging: attempt.hexes >= self.rules().charge,
            ranged: mode.weapon.is_ranged(),
            kind: mode.kind,
        };
        [
            Witness {
                blow: Some(blow),
                pose: Some((attempt.hand, attempt.from)),
                ..Witness::of(self, attempt.attacker, Some(attempt.target))
            },
            Witness {
                blow: Some(BlowInfo { attacking: false, ..blow }),
                ..Witness::of(self, attempt.target, Some(attempt.attacker))
            },
        ]
    }

    /// Adds all that only an intricate battle has, and gives the weapon's penetration.
    #[inline(always)]
    fn complicate(
        &self,
        attempt: &Attempt,
        situation: &Situation,
        strike: &mut Strike,
        lines: &mut impl Account,
    ) -> u8 {
        let Attempt { attacker, target, .. } = *attempt;
        let (mode, [own, other]) = (self.mode(attempt.hand), self.witnesses(attempt));
        self.enter_attacker(attempt, &own, lines);
        self.enter_target(attempt, situation, &other, lines);
        let penetration = own.changed(Stat::Penetration, Tenths::points(mode.weapon.penetration.into()));
        let penetration = (penetration.0 / 10).clamp(0, u8::MAX.into()) as u8;
        self.enter_resistance(target, self.armour_against(attempt, penetration), mode.kind, &other, lines);

        let is_vital = attempt.part().is_some_and(|part| self.form(target).parts[part].vital);
        let distance = || self.board().gap(self.body_at(attacker, attempt.from), self.body(target));
        let scatter = if mode.scatter { mode.bands.scatter_steps(distance()) } else { Some(0) };
        strike.steps = i8::from(is_vital) + scatter.unwrap_or(0);
        strike.burst = attempt.manner == Manner::Burst;
        strike.pooled |= attempt.part().is_none();
        if attempt.part().is_some() {
            strike.fate = if scatter.is_some() { self.fate(target, &other) } else { Fate::Unharmed };
            if self.poise(target).stance == Some(Stance::Defend) && situation.meets_shield() {
                strike.block = self.shield(target).map_or(Percent(0), |shield| shield.block);
            }
        }
        if self.bearing(target).unaware {
            let (notice, hiding) = (
                self.form(target).skills.bonus(Specialty::Notice),
                self.form(attacker).skills.bonus(Specialty::Hiding),
            );
            let line = if situation.target.surprised { Tenths::ZERO } else { self.rules().lines.target_surprised };
            strike.surprise = Some((notice - hiding - self.rules().notice, line));
        }
        penetration
    }

    #[inline(always)]
    pub(super) fn enter_attacker(&self, attempt: &Attempt, own: &Witness, lines: &mut impl Account) {
        let (form, bearing, weapon) =
            (self.form(attempt.attacker), self.bearing(attempt.attacker), &self.mode(attempt.hand).weapon);
        // A formation's means have its members' weapons and mounts in them already.
        if form.formation.is_none() {
            lines.enter(On::Attack, Reason::Weapon, weapon.attack);
            lines.enter(On::Attack, Reason::Mounted, form.mount.filter(|_| !weapon.is_ranged()).unwrap_or_default());
        }
        lines.enter(On::Damage, Reason::Weapon, weapon.might);
        lines.enter(On::Attack, Reason::Tactic, self.rules().formation.lines(bearing.order)[0]);
        if bearing.tactic.ranged == weapon.is_ranged() {
            lines.enter(On::Attack, Reason::Tactic, Tenths::points(bearing.tactic.attack.into()));
            lines.enter(On::Damage, Reason::Tactic, Tenths::points(bearing.tactic.might.into()));
        }
        let skill = if weapon.is_ranged() { Stat::Aim } else { Stat::Attack };
        enter_changes(own, skill, form.fighter.attack[weapon.hands as usize], (On::Attack, Reason::Own), lines);
        enter_changes(own, Stat::Might, form.fighter.might, (On::Damage, Reason::Own), lines);
    }

    #[inline(always)]
    fn enter_target(&self, attempt: &Attempt, situation: &Situation, other: &Witness, lines: &mut impl Account) {
        let (target, ranged) = (attempt.target, situation.ranged);
        let (form, bearing) = (self.form(target), self.bearing(target));
        let mut against = |reason, tenths: Tenths| lines.enter(On::Attack, reason, -tenths);
        let shield = self.shield(target).filter(|_| situation.meets_shield() && attempt.spot != Some(Spot::Shield));
        against(Reason::Shield, shield.map_or(Tenths::ZERO, |shield| shield.bonus));
        if bearing.tactic.ranged == ranged {
            against(Reason::TargetTactic, Tenths::points(bearing.tactic.defence.into()));
        }
        if ranged {
            against(Reason::Burden, -self.burden(target));
        } else {
            if form.formation.is_none() {
                // Of two weapons, the better parries.
                let main = self.held(target).weapon.defence;
                let other = form.off_hand.and_then(|_| self.off_hand(target));
                against(Reason::TargetWeapon, other.map_or(main, |hand| main.max(self.mode(hand).weapon.defence)));
                against(Reason::TargetMounted, form.mount.unwrap_or_default());
            }
            against(Reason::TargetTactic, self.rules().formation.lines(bearing.order)[1]);
            against(Reason::Wear, -bearing.wear);
        }
        let (stat, base) =
            if ranged { (Stat::Evasion, form.fighter.evasion) } else { (Stat::Defence, form.fighter.defence) };
        enter_changes(other, stat, base, (On::Attack, Reason::Targets), lines);
    }

    /// What all its armour takes off a unit's Evasion.
    #[inline]
    pub(super) fn burden(&self, unit: UnitId) -> Tenths {
        if !self.form(unit).is_burdened {
            return Tenths::ZERO;
        }
        (0..self.form(unit).parts.len()).filter_map(|part| Some(self.armour(unit, part)?.burden)).sum()
    }

    #[inline(always)]
    fn enter_resistance(
        &self,
        target: UnitId,
        armour: Option<&ArmourSpec>,
        kind: Option<DamageTypeId>,
        other: &Witness,
        lines: &mut impl Account,
    ) {
        let to_kind = |list: &[(DamageTypeId, Tenths)]| {
            list.iter().filter(|(known, _)| Some(*known) == kind).map(|(_, more)| *more).sum::<Tenths>()
        };
        let form = self.form(target);
        if kind.is_some() {
            lines.enter(On::Damage, Reason::DamageType, -to_kind(&form.resistance));
            lines.enter(On::Damage, Reason::Armour, -armour.map_or(Tenths::ZERO, |armour| to_kind(&armour.resistance)));
        }
        enter_changes(other, Stat::Resistance, form.fighter.resistance, (On::Damage, Reason::Targets), lines);
    }

    /// What a hit does to a unit. A bodiless creature ignores whatever its data does not list.
    #[inline(always)]
    fn fate(&self, unit: UnitId, victim: &Witness) -> Fate {
        let form = self.form(unit);
        if form.slain_by.iter().any(|condition| condition.holds(victim)) {
            Fate::Slain(self.health(unit).fatal())
        } else if !form.can_be_hurt()
            || (form.bodiless && !form.hurt_by.iter().any(|condition| condition.holds(victim)))
        {
            Fate::Unharmed
        } else {
            Fate::Hurt
        }
    }

    /// Damage that needs no attack roll, `steps` categories up or down.
    pub(crate) fn effect_strike(
        &self,
        source: UnitId,
        target: UnitId,
        damage: &Damage,
        steps: i8,
        lines: &mut impl Account,
    ) -> Strike {
        let (rules, lines) = (self.rules(), &mut (Sums::default(), lines));
        let blow = Some(BlowInfo { kind: damage.kind, ..BlowInfo::default() });
        let victim = Witness { blow, ..Witness::of(self, target, Some(source)) };
        lines.enter(On::Damage, Reason::Might, damage.might);
        lines.enter(On::Damage, Reason::Resistance, -self.form(target).fighter.resistance);
        let armour = self.armour(target, 0).filter(|worn| worn.armour.stops(damage.penetration));
        self.enter_resistance(target, armour, damage.kind, &victim, lines);
        let plain = Weapon::plain(damage.category, rules);
        let weapon = Weapon { points: damage.points.unwrap_or(plain.points), ..plain };
        Strike {
            steps,
            armour_steps: steps_of(armour),
            fate: self.fate(target, &victim),
            ..Strike::new(lines.0.nets(), &weapon, self.health(target).is_pooled(), rules)
        }
    }
}

#[inline]
fn steps_of(armour: Option<&ArmourSpec>) -> u8 {
    armour.map_or(0, |worn| worn.armour.steps)
}

/// Enters a line for each influence that moves a value from `base`. What helps a target counts against the roll.
#[inline(always)]
pub(super) fn enter_changes(witness: &Witness, stat: Stat, base: Tenths, line: (On, Reason), lines: &mut impl Account) {
    if witness.may_change(stat) {
        enter_each_change(&{ *witness }, stat, base, line, lines);
    }
}

#[inline(never)]
fn enter_each_change(
    witness: &Witness,
    stat: Stat,
    base: Tenths,
    (on, reason): (On, Reason),
    lines: &mut impl Account,
) {
    let mut value = base;
    witness.influences(|label, changes| {
        let changed = Change::apply(changes, stat, value, witness);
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
