//! Situations that can be declared for an attack.

use serde::Deserialize;

use crate::rules::{Cover, FacingArc, Quarters, Situation};

/// A situation that applies to an attack, whatever the map and the scenario's modules say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Circumstance {
    /// The attacker stands higher than the target.
    HigherGround,
    /// The target has partial cover.
    PartialCover,
    /// The target has half cover.
    HalfCover,
    /// The target has full cover.
    FullCover,
    /// The attacker is short of room, in the first of four degrees.
    CloseQuarters,
    /// The attacker is short of room, in the second degree.
    CrampedQuarters,
    /// The attacker is short of room, in the third degree.
    TightQuarters,
    /// The attacker is short of room, in the worst degree.
    ConfinedQuarters,
    /// The target is surprised.
    TargetSurprised,
    /// The target is stunned.
    TargetStunned,
    /// The target is prone.
    TargetProne,
    /// The target is flying.
    TargetFlying,
    /// The attacker is prone.
    Prone,
    /// The attacker is off balance.
    OffBalance,
    /// The weapon is in the off hand.
    OffHand,
    /// The attacker is making a partial dodge.
    PartialDodge,
    /// The attacker shoots with an enemy next to it.
    Engaged,
    /// The shot is lobbed.
    Lobbed,
    /// The attack lands on the target's flank.
    Flank,
    /// The attack lands on the target's rear.
    Rear,
    /// The target is on the attacker's flank.
    TowardFlank,
    /// The target is behind the attacker.
    TowardRear,
}

impl Circumstance {
    pub(super) fn declare(self, situation: &mut Situation) {
        match self {
            Self::HigherGround => situation.higher_ground = true,
            Self::PartialCover => situation.cover = Some(Cover::Partial),
            Self::HalfCover => situation.cover = Some(Cover::Half),
            Self::FullCover => situation.cover = Some(Cover::Full),
            Self::CloseQuarters => situation.quarters = Some(Quarters::Close),
            Self::CrampedQuarters => situation.quarters = Some(Quarters::Cramped),
            Self::TightQuarters => situation.quarters = Some(Quarters::Tight),
            Self::ConfinedQuarters => situation.quarters = Some(Quarters::Confined),
            Self::TargetSurprised => situation.target.surprised = true,
            Self::TargetStunned => situation.target.stunned = true,
            Self::TargetProne => situation.target.prone = true,
            Self::TargetFlying => situation.target_flying = true,
            Self::Prone => situation.prone = true,
            Self::OffBalance => situation.off_balance = true,
            Self::OffHand => situation.off_hand = true,
            Self::PartialDodge => situation.partial_dodge = true,
            Self::Engaged => situation.engaged = true,
            Self::Lobbed => situation.lobbed = true,
            Self::Flank => situation.striking = FacingArc::Flank,
            Self::Rear => situation.striking = FacingArc::Rear,
            Self::TowardFlank => situation.striking_toward = FacingArc::Flank,
            Self::TowardRear => situation.striking_toward = FacingArc::Rear,
        }
    }
}
