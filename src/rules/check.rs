//! Checks: two dice and a modifier, against a target or against another's roll.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Dice, Purpose, Roll, Tenths};

/// The named targets of a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    /// 5
    VeryEasy = 5,
    /// 8
    Easy = 8,
    /// 10
    Average = 10,
    /// 13
    Complex = 13,
    /// 15
    Hard = 15,
    /// 17
    VeryHard = 17,
    /// 20
    Epic = 20,
}

impl Difficulty {
    /// The total to reach.
    pub(crate) const fn target(self) -> Tenths {
        Tenths::points(self as i32)
    }
}

/// How well a check went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Degree {
    /// The roll fell short, or was a natural 2.
    Failure,
    /// The roll reached the target, or was a natural 20.
    Success,
    /// The roll beat the target by a wide margin.
    Exceptional,
}

/// A check as it was rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Check {
    /// The dice.
    pub roll: Roll,
    /// What the dice had to show, once any fraction was settled.
    pub needed: i32,
}

impl Check {
    /// Rolls a check. `net` is the modifier less the target.
    #[inline]
    pub(crate) fn roll(net: Tenths, purpose: Purpose, dice: &mut impl Dice) -> Self {
        let needed = net.settle(dice).saturating_neg();
        Self { roll: dice.roll(purpose), needed }
    }

    /// By how much the dice beat what they needed; negative if they fell short.
    pub fn margin(self) -> i32 {
        self.roll.total().saturating_sub(self.needed)
    }

    /// Whether the check succeeded, counting natural rolls.
    pub fn succeeded(self) -> bool {
        !self.roll.is_lowest() && (self.margin() >= 0 || self.roll.is_highest())
    }

    /// A natural 20 that would have succeeded anyway.
    pub fn is_perfect(self) -> bool {
        self.roll.is_highest() && self.margin() >= 0
    }

    /// How well the check went, where a margin of `exceptional` or more is exceptional.
    pub(crate) fn degree(self, exceptional: i32) -> Degree {
        match (self.succeeded(), self.margin() >= exceptional) {
            (false, _) => Degree::Failure,
            (true, false) => Degree::Success,
            (true, true) => Degree::Exceptional,
        }
    }
}

/// An opposed check as it was rolled, after any ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpposedCheck {
    /// The dice of the one who tries.
    pub roll: Roll,
    /// Its modifier less the other's, once any fraction was settled.
    pub lead: i32,
    /// The other's dice.
    pub against: Roll,
}

impl OpposedCheck {
    fn margin(self) -> i32 {
        (self.roll.total() - self.against.total()).saturating_add(self.lead)
    }

    /// Whether the one who tries has the higher total.
    pub fn won(self) -> bool {
        self.margin() > 0
    }
}

/// An opposed check: the higher total wins, and a tie is rolled again.
/// `lead` is the first party's modifier less the second's.
pub(crate) fn opposed(lead: Tenths, dice: &mut impl Dice) -> OpposedCheck {
    let lead = lead.settle(dice);
    loop {
        let check = OpposedCheck { roll: dice.roll(Purpose::Other), lead, against: dice.roll(Purpose::Other) };
        if check.margin() != 0 {
            return check;
        }
    }
}

/// How many of the hundred falls of two dice show this total.
fn falls(total: i32) -> f64 {
    f64::from(10 - (total - 11).abs())
}

/// The mean of `at` over the two whole numbers that a value may be settled as.
fn settled(value: Tenths, at: impl Fn(i32) -> f64) -> f64 {
    let (whole, fraction) = (value.0.div_euclid(10), f64::from(value.0.rem_euclid(10)) / 10.0);
    at(whole) * (1.0 - fraction) + if fraction > 0.0 { at(whole + 1) * fraction } else { 0.0 }
}

/// The exact chance that the first party wins an opposed check.
pub(crate) fn opposed_chance(lead: Tenths) -> f64 {
    settled(lead, |lead| {
        let pairs = (2..=20)
            .flat_map(|first| (2..=20).map(move |second| (first + lead - second, falls(first) * falls(second))));
        let (won, lost) = pairs.fold((0.0, 0.0), |(won, lost), (margin, weight)| match margin.cmp(&0) {
            Ordering::Greater => (won + weight, lost),
            Ordering::Less => (won, lost + weight),
            Ordering::Equal => (won, lost),
        });
        won / (won + lost)
    })
}

/// The exact chance that a check succeeds. `net` is the modifier less the target.
pub(crate) fn check_chance(net: Tenths) -> f64 {
    settled(net, |net| {
        let succeeds = |total: &i32| Check { roll: Roll(1, *total as u8 - 1), needed: -net }.succeeded();
        (2..=20).filter(succeeds).map(falls).sum::<f64>() / 100.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{probability, scripted::Scripted};

    fn degree(modifier: i32, target: i32, script: &str) -> Degree {
        let net = Tenths::points(modifier - target);
        Check::roll(net, Purpose::Other, &mut Scripted::new(script)).degree(10)
    }

    fn percent(target: Tenths) -> f64 {
        let odds = probability(|mut dice| Check::roll(-target, Purpose::Other, &mut dice).succeeded());
        (odds * 1e6).round() / 1e4
    }

    #[test]
    fn reaching_the_target_succeeds_and_beating_it_by_ten_is_exceptional() {
        assert_eq!(degree(3, 10, "6"), Degree::Failure);
        assert_eq!(degree(3, 10, "7"), Degree::Success);
        assert_eq!(degree(3, 10, "16"), Degree::Success);
        assert_eq!(degree(3, 10, "17"), Degree::Exceptional);
    }

    #[test]
    fn a_natural_two_always_fails_and_a_natural_twenty_always_succeeds() {
        assert_eq!(degree(30, 5, "2"), Degree::Failure);
        assert_eq!(degree(0, 30, "20"), Degree::Success);
    }

    #[test]
    fn named_targets_have_the_odds_of_two_dice() {
        use Difficulty::*;
        let odds = [VeryEasy, Easy, Average, Complex, Hard, VeryHard, Epic].map(|d| percent(d.target()));
        assert_eq!(odds, [94.0, 79.0, 64.0, 36.0, 21.0, 10.0, 1.0]);
        assert_eq!(percent(Tenths::points(18)), 6.0);
    }

    #[test]
    fn the_higher_total_wins_an_opposed_check_and_a_tie_is_rolled_again() {
        assert!(opposed(Tenths::points(2), &mut Scripted::new("9 10")).won());
        assert!(!opposed(Tenths::points(2), &mut Scripted::new("8 10 5 8")).won());
    }
}
