//! Situations: the lines that follow from where two fighters stand and what state they are in.

use serde::{Deserialize, Serialize};

use super::{ModifierSink, On, Reason, Tenths};

/// How much of a target is sheltered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cover {
    /// Such as a forest gives.
    Partial,
    /// About half of the body.
    Half,
    /// Nearly all of the body.
    Full,
}

impl Cover {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("Partial", Self::Partial), ("Half", Self::Half), ("Full", Self::Full)];
}

/// How little room the attacker has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quarters {
    Close,
    Cramped,
    Tight,
    Confined,
}

impl Quarters {
    pub(crate) const NAMES: [(&str, Self); 4] =
        [("Close", Self::Close), ("Cramped", Self::Cramped), ("Tight", Self::Tight), ("Confined", Self::Confined)];
}

/// Which of a unit's sides something lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FacingArc {
    #[default]
    Front,
    Flank,
    Rear,
}

/// A state that the rules have lines for. A status may count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StatusKind {
    Prone,
    Stunned,
    Surprised,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StatusKinds {
    pub prone: bool,
    pub stunned: bool,
    pub surprised: bool,
}

impl StatusKinds {
    pub(crate) fn add(&mut self, status_kind: StatusKind) {
        match status_kind {
            StatusKind::Prone => self.prone = true,
            StatusKind::Stunned => self.stunned = true,
            StatusKind::Surprised => self.surprised = true,
        }
    }
}

/// The first three each offset a penalty by so much.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Talents {
    pub footwork: Tenths,
    pub reverse_strike: Tenths,
    pub multiple_attacks: Tenths,
    pub adrenal_defence: bool,
    pub adrenal_strength: bool,
}

/// What each situation is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LineRules {
    pub fumble: Tenths,
    pub higher_ground: Tenths,
    pub target_surprised: Tenths,
    pub target_stunned: Tenths,
    pub attacker_prone: Tenths,
    /// In melee, and at range.
    pub target_prone: [Tenths; 2],
    pub quarters: [Tenths; 4],
    pub cover: [Tenths; 3],
    pub ranged_cover: [Tenths; 3],
    pub engaged: Tenths,
    pub target_flying: Tenths,
    pub off_hand: Tenths,
    pub two_handed: Tenths,
    /// For each missing point of energy.
    pub haste: Tenths,
    pub partial_dodge: Tenths,
    /// Flank, and rear.
    pub striking: [Tenths; 2],
    pub striking_toward: [Tenths; 2],
    /// The lines for moving over a quarter, a half and three quarters of one's speed.
    pub pace: [Tenths; 3],
    /// Under 75, 50 and 25%.
    pub injury: [Tenths; 3],
    /// Under 50 and 25%.
    pub fatigue: [Tenths; 2],
    /// For each step that the target is smaller.
    pub size: Tenths,
    pub size_damage: Tenths,
    pub sniper: Tenths,
    pub lobbed: Tenths,
    /// For each target of a spread.
    pub spread: Tenths,
    pub called_shot: Tenths,
    pub overwatch: Tenths,
}

impl Default for LineRules {
    fn default() -> Self {
        Self {
            fumble: Tenths(-10),
            higher_ground: Tenths(10),
            target_surprised: Tenths(25),
            target_stunned: Tenths(20),
            attacker_prone: Tenths(-50),
            target_prone: [30, -30].map(Tenths),
            quarters: [-25, -50, -75, -100].map(Tenths),
            cover: [-10, -20, -50].map(Tenths),
            ranged_cover: [-20, -40, -100].map(Tenths),
            engaged: Tenths(-20),
            target_flying: Tenths(-10),
            off_hand: Tenths(-20),
            two_handed: Tenths(10),
            haste: Tenths(-25),
            partial_dodge: Tenths(-20),
            striking: [15, 35].map(Tenths),
            striking_toward: [-30, -70].map(Tenths),
            pace: [-25, -50, -75].map(Tenths),
            injury: [-10, -20, -30].map(Tenths),
            fatigue: [-5, -10].map(Tenths),
            size: Tenths(-5),
            size_damage: Tenths(20),
            sniper: Tenths(-25),
            lobbed: Tenths(-30),
            spread: Tenths(-10),
            called_shot: Tenths(-25),
            overwatch: Tenths(-20),
        }
    }
}

impl LineRules {
    pub(crate) fn pace_at(&self, moved: u32, speed: u32) -> Tenths {
        last_reached(&self.pace, [1, 2, 3].map(|quarters| moved * 4 > speed * quarters))
    }

    pub(crate) fn injury_at(&self, health: f64) -> Tenths {
        last_reached(&self.injury, [0.75, 0.5, 0.25].map(|share| health < share))
    }

    pub(crate) fn fatigue_at(&self, energy: u32, full: u32) -> Tenths {
        last_reached(&self.fatigue, [2, 4].map(|parts| energy.saturating_mul(parts) < full))
    }
}

fn last_reached<const N: usize>(lines: &[Tenths; N], reached: [bool; N]) -> Tenths {
    reached.iter().rposition(|&reached| reached).map_or(Tenths::ZERO, |index| lines[index])
}

/// Everything about one attack that is not the two fighters' own values. A battle works it out from
/// the board; a caller of the attack service declares it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Situation {
    pub ranged: bool,
    pub off_balance: bool,
    pub higher_ground: bool,
    pub cover: Option<super::Cover>,
    pub quarters: Option<Quarters>,
    pub prone: bool,
    pub target: StatusKinds,
    pub target_flying: bool,
    /// An enemy is adjacent.
    pub engaged: bool,
    pub off_hand: bool,
    pub two_handed: bool,
    pub partial_dodge: bool,
    /// The side of the target that is struck.
    pub striking: FacingArc,
    /// The attacker's own side that it strikes toward.
    pub striking_toward: FacingArc,
    pub sniper: bool,
    pub lobbed: bool,
    /// How many targets the attack is spread over, if more than one.
    pub spread: u8,
    pub called_shot: bool,
    pub overwatch: bool,
    /// The attacker's size less the target's, where size counts.
    pub size_lead: i8,
    /// These four are worked out by [`LineRules`], or declared.
    pub haste: Tenths,
    pub pace: Tenths,
    pub injury: Tenths,
    pub fatigue: Tenths,
    /// What the attacker has moved from Attack to a parry.
    pub parrying: Tenths,
    /// What the target parries this attacker with.
    pub parry: Tenths,
    pub talents: Talents,
}

impl Situation {
    /// Whether the target's shield counts.
    pub(crate) fn meets_shield(&self) -> bool {
        self.ranged || self.striking == FacingArc::Front
    }

    /// The size steps by which the blow is heavier.
    #[cfg(feature = "cli")]
    pub(crate) fn heft(&self) -> i32 {
        i32::from(self.size_lead) + i32::from(self.talents.adrenal_strength)
    }

    #[inline(always)]
    pub(crate) fn enter(&self, rules: &LineRules, lines: &mut impl ModifierSink) {
        let (ranged, talents) = (self.ranged, &self.talents);
        let when = |applies: bool, tenths: Tenths| if applies { tenths } else { Tenths::ZERO };
        let facing_arc = |facing_arc: FacingArc, lines: &[Tenths; 2]| match facing_arc {
            FacingArc::Flank | FacingArc::Rear if !ranged => lines[facing_arc as usize - 1],
            _ => Tenths::ZERO,
        };
        let offset = |talent: Tenths, penalty: Tenths| talent.min(-penalty).max(Tenths::ZERO);
        let mut enter = |reason, tenths| lines.enter(On::Attack, reason, tenths);

        enter(Reason::Fumble, when(self.off_balance, rules.fumble));
        enter(Reason::HigherGround, when(self.higher_ground, rules.higher_ground));
        let covers = if ranged { &rules.ranged_cover } else { &rules.cover };
        enter(Reason::Cover, self.cover.map_or(Tenths::ZERO, |cover| covers[cover as usize]));
        enter(Reason::Quarters, self.quarters.map_or(Tenths::ZERO, |quarters| rules.quarters[quarters as usize]));
        enter(Reason::TargetSurprised, when(self.target.surprised, rules.target_surprised));
        enter(Reason::TargetStunned, when(self.target.stunned, rules.target_stunned));
        enter(Reason::Prone, when(self.prone, rules.attacker_prone));
        enter(Reason::TargetProne, when(self.target.prone, rules.target_prone[usize::from(ranged)]));
        enter(Reason::TargetFlying, when(self.target_flying, rules.target_flying));
        enter(Reason::Engaged, when(self.engaged && ranged, rules.engaged));
        enter(Reason::Range, when(self.sniper && ranged, rules.sniper));
        enter(Reason::Lobbed, when(self.lobbed, rules.lobbed));
        enter(Reason::OffHand, when(self.off_hand, rules.off_hand));
        enter(Reason::TwoHanded, when(self.two_handed && !ranged, rules.two_handed));
        enter(Reason::CalledShot, when(self.called_shot, rules.called_shot));
        enter(Reason::Overwatch, when(self.overwatch, rules.overwatch));
        enter(Reason::PartialDodge, when(self.partial_dodge && !talents.adrenal_defence, rules.partial_dodge));
        enter(Reason::Parrying, -self.parrying);
        enter(Reason::Parry, -self.parry);

        let spread = when(self.spread > 1, rules.spread.times(self.spread.into()));
        enter(Reason::Spread, spread);
        enter(Reason::MultipleAttacks, offset(talents.multiple_attacks, spread));
        enter(
            if self.striking == FacingArc::Rear { Reason::Rear } else { Reason::Flank },
            facing_arc(self.striking, &rules.striking),
        );
        let toward = facing_arc(self.striking_toward, &rules.striking_toward);
        enter(if self.striking_toward == FacingArc::Rear { Reason::TowardRear } else { Reason::TowardFlank }, toward);
        enter(Reason::ReverseStrike, offset(talents.reverse_strike, toward));
        enter(Reason::Pace, self.pace);
        enter(Reason::Footwork, offset(talents.footwork, self.pace));
        enter(Reason::Haste, self.haste);
        enter(Reason::Injury, self.injury);
        enter(Reason::Fatigue, self.fatigue);
        enter(Reason::Size, rules.size.times(self.size_lead.max(0).into()));

        lines.enter(On::Damage, Reason::Size, rules.size_damage.times(self.size_lead.into()));
        lines.enter(On::Damage, Reason::AdrenalStrength, when(talents.adrenal_strength, rules.size_damage));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::ModifierSum;

    fn totals(situation: Situation) -> (i32, i32) {
        let mut totals = ModifierSum::default();
        situation.enter(&LineRules::default(), &mut totals);
        (totals.totals().attack.0, totals.totals().damage.0)
    }

    #[test]
    fn thresholds_are_strict() {
        let rules = LineRules::default();
        assert_eq!([0, 1, 2, 3, 4].map(|moved| rules.pace_at(moved, 4).0), [0, 0, -25, -50, -75]);
        assert_eq!([0.75, 0.74, 0.5, 0.49, 0.24].map(|health| rules.injury_at(health).0), [0, -10, -10, -20, -30]);
        assert_eq!([15, 14, 8, 7].map(|energy| rules.fatigue_at(energy, 30).0), [0, -5, -5, -10]);
    }

    #[test]
    fn a_talent_never_offsets_past_zero() {
        let talents = Talents { footwork: Tenths(40), ..Talents::default() };
        assert_eq!(totals(Situation { pace: Tenths(-25), talents, ..Situation::default() }), (0, 0));
        assert_eq!(totals(Situation { pace: Tenths(-75), talents, ..Situation::default() }), (-35, 0));
    }

    #[test]
    fn only_a_smaller_target_is_harder_to_hit_but_size_moves_damage_both_ways() {
        assert_eq!(totals(Situation { size_lead: 2, ..Situation::default() }), (-10, 40));
        assert_eq!(totals(Situation { size_lead: -1, ..Situation::default() }), (0, -20));
    }
}
