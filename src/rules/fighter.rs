//! What a fighter and its arms bring to an attack.

use serde::{Deserialize, Serialize};

use super::{Category, Energy, ModifierSink, On, Reason, Ruleset, Skill, Skills, Specialty, StanceRule, Tenths};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grip {
    OneHand,
    TwoHands,
}

impl Grip {
    pub(crate) const NAMES: [(&str, Self); 2] = [("OneHand", Self::OneHand), ("TwoHands", Self::TwoHands)];
}

/// Which skill makes the attack roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AttackSkill {
    Unarmed,
    Armed,
    Wrestling,
    /// A shot or a throw, against Evasion.
    Aim,
}

/// How hard an attack is swung.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// An ordinary attack.
    #[default]
    Normal,
    /// Costs more energy and may go wide, but deals more.
    Strong,
}

/// The numbers of one way to strike with a weapon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weapon {
    pub damage: Category,
    /// The damage to a target with points, before any step.
    pub points: u32,
    /// The reach in melee, or the range.
    pub reach: u32,
    pub energy: Energy,
    pub penetration: u8,
    pub skill: AttackSkill,
    pub grip: Grip,
    pub attack: Tenths,
    pub defence: Tenths,
    /// On the damage roll.
    pub might: Tenths,
    /// The most of its wielder's Might that counts.
    pub might_limit: Option<Tenths>,
    /// Rolls damage twice and keeps the worse.
    pub secondary: bool,
    pub length: u8,
    /// Added to the roll on the table of criticals.
    pub slaying: u8,
}

impl Weapon {
    /// A one-handed melee weapon with nothing special about it.
    pub(crate) fn plain(damage: Category, rules: &Ruleset) -> Self {
        Self {
            damage,
            points: rules.points[damage as usize],
            reach: rules.reach,
            energy: rules.attack_energy,
            penetration: 0,
            skill: AttackSkill::Armed,
            grip: Grip::OneHand,
            attack: Tenths::ZERO,
            defence: Tenths::ZERO,
            might: Tenths::ZERO,
            might_limit: None,
            secondary: false,
            length: rules.length,
            slaying: 0,
        }
    }

    #[inline]
    pub(crate) fn is_ranged(&self) -> bool {
        self.skill == AttackSkill::Aim
    }

    #[inline]
    pub(crate) fn cost(&self, style: Style, rules: &Ruleset) -> Energy {
        match style {
            Style::Normal => self.energy,
            Style::Strong => self.energy.times(rules.strong.energy_factor),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Armour {
    pub hardness: u8,
    /// The categories taken off a blow.
    pub steps: u8,
}

impl Armour {
    /// A weapon whose penetration reaches its hardness ignores it.
    #[inline]
    pub(crate) fn stops(self, penetration: u8) -> bool {
        penetration < self.hardness
    }
}

/// How a unit waits for its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stance {
    /// Defence gains a share of its base.
    Defend,
    /// Defence and Evasion gain a share of base Evasion.
    Dodge,
    /// Half of what dodging gives, in a turn that may still end with an attack.
    PartialDodge,
}

impl Stance {
    pub(crate) fn rule(self, rules: &Ruleset) -> StanceRule {
        match self {
            Self::Defend => rules.defend,
            Self::Dodge => rules.dodge,
            Self::PartialDodge => StanceRule { energy: Energy(0), bonus: super::Percent(rules.dodge.bonus.0 / 2) },
        }
    }

    /// Whether a unit in this stance may counter.
    pub(crate) fn is_full(self) -> bool {
        self != Self::PartialDodge
    }
}

/// The values that a creature or an object brings to a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fighter {
    /// By [`AttackSkill`].
    pub attack: [Tenths; 4],
    pub defence: Tenths,
    /// The part of a formation's Defence that is weapons, mounts, drill and numbers, of which Defend adds no share.
    pub defence_bonus: Tenths,
    pub evasion: Tenths,
    pub might: Tenths,
    pub resistance: Tenths,
}

impl Fighter {
    pub(crate) fn new(skills: &Skills, rules: &Ruleset) -> Self {
        let attacks = [Specialty::Unarmed, Specialty::Armed, Specialty::Wrestling, Specialty::Aim];
        Self {
            attack: attacks.map(|specialty| skills.bonus(specialty)),
            defence: Tenths::points(skills.level(Skill::Melee).into()) + rules.defence_base,
            defence_bonus: Tenths::ZERO,
            evasion: skills.bonus(Specialty::Evasion) + rules.evasion_base,
            might: skills.bonus(Specialty::Might),
            resistance: skills.bonus(Specialty::Resistance) + rules.resistance_base,
        }
    }

    /// What a stance adds to Defence, or at range to Evasion.
    #[inline]
    pub(crate) fn stance_bonus(&self, stance: Stance, ranged: bool, rules: &Ruleset) -> Tenths {
        let base = match stance {
            Stance::Defend if ranged => Tenths::ZERO,
            Stance::Defend => self.defence - self.defence_bonus,
            Stance::Dodge | Stance::PartialDodge => self.evasion,
        };
        base.share(stance.rule(rules).bonus)
    }

    /// The attacker's own lines.
    #[inline(always)]
    pub(crate) fn enter_offence(&self, weapon: &Weapon, skill: AttackSkill, lines: &mut impl ModifierSink) {
        let reason = if skill == AttackSkill::Aim { Reason::Aim } else { Reason::Attack };
        lines.enter(On::Attack, reason, self.attack[skill as usize]);
        lines.enter(On::Damage, Reason::Might, weapon.might_limit.map_or(self.might, |limit| self.might.min(limit)));
    }

    /// The target's own lines.
    #[inline(always)]
    pub(crate) fn enter_defence(
        &self,
        stance: Option<Stance>,
        ranged: bool,
        rules: &Ruleset,
        lines: &mut impl ModifierSink,
    ) {
        if ranged {
            lines.enter(On::Attack, Reason::Evasion, -self.evasion);
        } else {
            lines.enter(On::Attack, Reason::Defence, -self.defence);
        }
        lines.enter(On::Damage, Reason::Resistance, -self.resistance);
        if let Some(stance) = stance {
            let reason = if stance == Stance::Defend { Reason::Defending } else { Reason::Dodging };
            lines.enter(On::Attack, reason, -self.stance_bonus(stance, ranged, rules));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn derived_values_and_stances_follow_the_skills() {
        let (rules, mut skills) = (Ruleset::default(), Skills::default());
        skills.set(Skill::Melee, 4);
        skills.set(Skill::Agility, 3);
        skills.close(Specialty::Unarmed);
        let fighter = Fighter::new(&skills, &rules);
        assert_eq!(fighter.attack, [2, 4, 4, 0].map(Tenths::points));
        assert_eq!((fighter.defence, fighter.evasion, fighter.resistance), (Tenths(140), Tenths(130), Tenths(150)));
        let bonus = |stance, ranged| fighter.stance_bonus(stance, ranged, &rules).0;
        assert_eq!([bonus(Stance::Defend, false), bonus(Stance::Defend, true)], [42, 0]);
        assert_eq!(
            [bonus(Stance::Dodge, false), bonus(Stance::Dodge, true), bonus(Stance::PartialDodge, true)],
            [26, 26, 13]
        );
    }

    #[test]
    fn scatter_and_blasts_weaken_by_band() {
        let bands = Ruleset::default().bands;
        assert_eq!(
            [1, 2, 5, 6, 20, 21].map(|at| bands.scatter_steps(at)),
            [Some(1), Some(0), Some(0), Some(-1), Some(-1), None]
        );
        assert_eq!([0, 1, 2, 5, 6].map(|at| bands.blast_steps(9, at)), [Some(1), Some(1), Some(-1), Some(-1), None]);
        assert_eq!(bands.blast_steps(2, 3), None);
    }
}
