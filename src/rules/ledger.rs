//! The ledger: every bonus and penalty on a roll as a named line.

use std::fmt;

use derive_more::{Add, Sub};
use serde::{Deserialize, Serialize};

use super::Tenths;

macro_rules! reasons {
    ($($reason:ident $text:literal,)+) => {
        /// Why a line is in a ledger.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Reason { $(#[doc = $text] $reason),+ }

        impl Reason {
            pub(crate) const ALL: &[Self] = &[$(Self::$reason),+];

            /// The line's name, as a ledger shows it.
            pub fn text(self) -> &'static str {
                match self { $(Self::$reason => $text),+ }
            }
        }
    };
}

reasons! {
    Attack "Attack",
    Aim "Aim",
    Defence "Defence",
    Evasion "Evasion",
    Might "Might",
    Resistance "Resistance",
    Weapon "Weapon",
    TargetWeapon "Target's weapon",
    Fumble "Off balance",
    HigherGround "Higher ground",
    Cover "Cover",
    Defending "Target defending",
    Dodging "Target dodging",
    PartialDodge "Dodging while attacking",
    TargetSurprised "Target surprised",
    TargetStunned "Target stunned",
    Prone "Attacker prone",
    TargetProne "Target prone",
    Quarters "Restricted quarters",
    Engaged "Shooting with an enemy adjacent",
    TargetFlying "Target flying",
    OffHand "Off hand",
    TwoHanded "Two-handed",
    Haste "Haste",
    Parrying "Parrying",
    Parry "Target's parry",
    Flank "Target's flank",
    Rear "Target's rear",
    TowardFlank "Striking toward own flank",
    TowardRear "Striking toward own rear",
    Pace "Pace",
    Injury "Injury",
    Fatigue "Fatigue",
    Size "Size",
    Footwork "Footwork",
    ReverseStrike "Reverse strike",
    MultipleAttacks "Multiple attacks",
    AdrenalStrength "Adrenal strength",
    Range "Range",
    Lobbed "Lobbed",
    Spread "Spread over several targets",
    CalledShot "Called shot",
    Shield "Shield",
    Armour "Armour",
    DamageType "Resistance to the damage type",
    Burden "Target's burden",
    Mounted "Mounted",
    TargetMounted "Target mounted",
    Tactic "Tactic",
    TargetTactic "Target's tactic",
    Wear "Wear",
    Own "A status, trait or disadvantage of the attacker",
    Targets "A status, trait or disadvantage of the target",
    Custom "Custom",
    Overwatch "Overwatch",
}

impl Reason {
    /// Whether every roll of its kind has this line.
    pub fn is_basic(self) -> bool {
        self as u8 <= Self::Resistance as u8
    }
}

/// One bonus or penalty. What helps the roller is positive. It displays as its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// What the line is for.
    pub reason: Reason,
    /// The designer's name for it, if it is a status, a trait or a disadvantage; in an opposed check, the skill's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the line adds to the roll.
    pub tenths: Tenths,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.name, self.reason) {
            (Some(name), Reason::Targets) => f.pad(&format!("Target: {name}")),
            (Some(name), _) => f.pad(name),
            (None, reason) => f.pad(reason.text()),
        }
    }
}

/// All the lines of one roll, its target among them: the roll succeeds if dice and net reach 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger(Vec<Line>);

impl Ledger {
    /// That of an opposed check, in which the two parties have these values of the skills that are named.
    pub(crate) fn opposing((skill, own): (&str, Tenths), (against, other): (&str, Tenths)) -> Self {
        Self(vec![
            Line { reason: Reason::Attack, name: Some(skill.to_owned()), tenths: own },
            Line { reason: Reason::Defence, name: Some(format!("Target's {against}")), tenths: -other },
        ])
    }

    /// The lines, in the order that the rules apply them.
    pub fn lines(&self) -> &[Line] {
        &self.0
    }

    /// The sum of the lines.
    pub fn net(&self) -> Tenths {
        Tenths(self.0.iter().fold(0, |net, line| net.saturating_add(line.tenths.0)))
    }
}

/// Both ledgers of an attack, and the categories that it gains or loses without a roll.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AttackLedger {
    /// The attack roll.
    pub attack: Ledger,
    /// The damage roll; empty for an attack that deals none.
    pub damage: Ledger,
    /// The categories that distance and a vital part add.
    pub steps: i8,
    /// The categories that armour takes off.
    pub armour_steps: u8,
    /// Whether a burst adds a category to what is left.
    pub burst: bool,
}

/// Which roll a line is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum On {
    Attack,
    Damage,
}

/// A designer's name for a line, with its index among the scenario's labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub text: String,
    pub index: usize,
}

/// Takes the lines of an attack.
pub(crate) trait ModifierSink {
    fn write(&mut self, on: On, reason: Reason, label: Option<&Label>, tenths: Tenths);

    /// A line of 0 is left out, unless every roll has it.
    #[inline(always)]
    fn enter(&mut self, on: On, reason: Reason, tenths: Tenths) {
        if reason.is_basic() || tenths != Tenths::ZERO {
            self.write(on, reason, None, tenths);
        }
    }
}

/// The sum of each ledger of an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Add, Sub)]
pub(crate) struct RollTotals {
    pub attack: Tenths,
    pub damage: Tenths,
}

/// Keeps only the sums, so that a battle nobody watches builds no list. No lines can overflow them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ModifierSum([i64; 2]);

impl ModifierSum {
    #[inline(always)]
    pub(crate) fn totals(self) -> RollTotals {
        let net = |on: On| Tenths(self.0[on as usize].clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        RollTotals { attack: net(On::Attack), damage: net(On::Damage) }
    }
}

impl ModifierSink for ModifierSum {
    #[inline(always)]
    fn write(&mut self, on: On, reason: Reason, _: Option<&Label>, tenths: Tenths) {
        self.enter(on, reason, tenths);
    }

    #[inline(always)]
    fn enter(&mut self, on: On, _: Reason, tenths: Tenths) {
        self.0[on as usize] += i64::from(tenths.0);
    }
}

impl ModifierSink for AttackLedger {
    fn write(&mut self, on: On, reason: Reason, label: Option<&Label>, tenths: Tenths) {
        let ledger = if on == On::Attack { &mut self.attack } else { &mut self.damage };
        ledger.write(on, reason, label, tenths);
    }
}

impl ModifierSink for Ledger {
    fn write(&mut self, _: On, reason: Reason, label: Option<&Label>, tenths: Tenths) {
        self.0.push(Line { reason, name: label.map(|label| label.text.clone()), tenths });
    }
}

/// Both take every line.
impl<A: ModifierSink, B: ModifierSink> ModifierSink for (A, &mut B) {
    #[inline]
    fn write(&mut self, on: On, reason: Reason, label: Option<&Label>, tenths: Tenths) {
        self.0.write(on, reason, label, tenths);
        self.1.write(on, reason, label, tenths);
    }

    #[inline(always)]
    fn enter(&mut self, on: On, reason: Reason, tenths: Tenths) {
        self.0.enter(on, reason, tenths);
        self.1.enter(on, reason, tenths);
    }
}

/// Passes on the lines of one of the two rolls.
pub(crate) struct OneRoll<'a, A>(pub On, pub &'a mut A);

impl<A: ModifierSink> ModifierSink for OneRoll<'_, A> {
    fn write(&mut self, on: On, reason: Reason, label: Option<&Label>, tenths: Tenths) {
        if on == self.0 {
            self.1.write(on, reason, label, tenths);
        }
    }
}

/// Takes no notice.
impl ModifierSink for () {
    #[inline]
    fn write(&mut self, _: On, _: Reason, _: Option<&Label>, _: Tenths) {}
}
