//! Tactics, which move points between a fighter's values, and manoeuvres.

use serde::{Deserialize, Serialize};

use super::{ModifierSink, On, Reason, Skill, Skills, Tenths};

/// Points moved between values for a round. The default moves none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tactic {
    /// Whether the tactic is for shooting, and so moves Aim and Evasion in place of Attack and Defence.
    pub ranged: bool,
    /// On Attack or Aim; negative where points are taken.
    pub attack: i8,
    /// On Defence or Evasion; negative where points are taken.
    pub defence: i8,
    /// On the damage roll.
    pub might: u8,
    /// On Initiative.
    pub initiative: u8,
}

impl Tactic {
    /// Whether the tactic moves any points.
    pub fn moves_points(self) -> bool {
        self != Self { ranged: self.ranged, ..Self::default() }
    }

    /// Its lines on its own unit's attack, if that is made the way that the tactic is for.
    #[inline(always)]
    pub(crate) fn enter_offence(self, ranged: bool, lines: &mut impl ModifierSink) {
        let applies = i32::from(self.ranged == ranged);
        lines.enter(On::Attack, Reason::Tactic, Tenths::points(applies * i32::from(self.attack)));
        lines.enter(On::Damage, Reason::Tactic, Tenths::points(applies * i32::from(self.might)));
    }

    /// Its line on an attack on its unit.
    #[inline(always)]
    pub(crate) fn enter_defence(self, ranged: bool, lines: &mut impl ModifierSink) {
        let applies = i32::from(self.ranged == ranged);
        lines.enter(On::Attack, Reason::TargetTactic, -Tenths::points(applies * i32::from(self.defence)));
    }

    /// The most points that may be taken.
    pub(crate) fn allowance(ranged: bool, skills: &Skills) -> u8 {
        skills.level(if ranged { Skill::Perception } else { Skill::Melee })
    }

    /// Whether the points add up to 0, and no more are moved than the skill allows.
    pub(crate) fn is_within(self, skills: &Skills) -> bool {
        let (attack, defence) = (i32::from(self.attack), i32::from(self.defence));
        let taken = -attack.min(0) - defence.min(0);
        attack + defence + i32::from(self.might) + i32::from(self.initiative) == 0
            && taken <= Self::allowance(self.ranged, skills).into()
    }
}

/// An attack roll and then an opposed Melee check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Manoeuvre {
    /// The target drops its weapon.
    Disarm,
    /// The target's weapon is gone.
    Break,
    /// The target is prone.
    Trip,
    /// Neither can move.
    Grapple,
    /// A blow that ignores armour.
    Precise,
}

impl Manoeuvre {
    pub(crate) const NAMES: [(&str, Self); 5] = [
        ("Disarm", Self::Disarm),
        ("Break", Self::Break),
        ("Trip", Self::Trip),
        ("Grapple", Self::Grapple),
        ("Precise", Self::Precise),
    ];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tactic_takes_at_most_the_skill_and_puts_down_what_it_takes() {
        let mut skills = Skills::default();
        skills.set(Skill::Melee, 3);
        let tactic = |attack, defence, might| Tactic { attack, defence, might, ..Tactic::default() };
        assert!(tactic(-1, -2, 3).is_within(&skills) && tactic(3, -3, 0).is_within(&skills));
        assert!(!tactic(-2, -2, 4).is_within(&skills) && !tactic(2, -1, 0).is_within(&skills));
        assert!(!Tactic { ranged: true, ..tactic(1, -1, 0) }.is_within(&skills));
    }
}
