//! What the rules ask of dice, whoever rolls them.

use serde::{Deserialize, Serialize};

use super::{Percent, Tenths};

/// Two ten-sided dice as they fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll(pub u8, pub u8);

impl Roll {
    /// The natural total, from 2 to 20.
    pub fn total(self) -> i32 {
        i32::from(self.0) + i32::from(self.1)
    }

    /// A natural 2, which always fails.
    pub fn is_lowest(self) -> bool {
        self.total() == 2
    }

    /// A natural 20, which always succeeds.
    pub fn is_highest(self) -> bool {
        self.total() == 20
    }
}

/// What a roll is for. Each purpose may have its own stream of dice, so that a miss that becomes a
/// hit does not shift every later attack roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// An attack roll.
    Attack,
    /// A damage roll.
    Damage,
    /// Any other roll.
    Other,
}

/// A source of chance: a battle's seeded streams, a test's script, or every outcome in turn.
pub(crate) trait Dice {
    /// Rolls two ten-sided dice.
    fn roll(&mut self, purpose: Purpose) -> Roll;

    /// Decides something that happens `chance` of the time.
    fn chance(&mut self, chance: Percent) -> bool;
}

impl<D: Dice + ?Sized> Dice for &mut D {
    #[inline]
    fn roll(&mut self, purpose: Purpose) -> Roll {
        (**self).roll(purpose)
    }

    #[inline]
    fn chance(&mut self, chance: Percent) -> bool {
        (**self).chance(chance)
    }
}

impl Tenths {
    /// Turns the value into whole points: 4.2 is 5 one time in five, and otherwise 4.
    /// A whole number rolls nothing.
    #[inline]
    pub(crate) fn settle(self, dice: &mut impl Dice) -> i32 {
        let fraction = Percent(self.0.rem_euclid(10) as u16 * 10);
        self.0.div_euclid(10) + i32::from(fraction.happens(dice))
    }
}

impl Percent {
    /// Rolls for this chance. What is certain either way rolls nothing.
    #[inline]
    pub(crate) fn happens(self, dice: &mut impl Dice) -> bool {
        self.0 > 0 && (self.0 >= 100 || dice.chance(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{probability, scripted::Scripted};

    #[test]
    fn four_point_two_is_five_one_time_in_five() {
        let five = probability(|mut dice| Tenths(42).settle(&mut dice) == 5);
        let four = probability(|mut dice| Tenths(42).settle(&mut dice) == 4);
        assert!((five - 0.2).abs() < 1e-12 && (four - 0.8).abs() < 1e-12);
    }

    #[test]
    fn a_negative_fraction_keeps_its_mean() {
        let five = probability(|mut dice| Tenths(-42).settle(&mut dice) == -5);
        let four = probability(|mut dice| Tenths(-42).settle(&mut dice) == -4);
        assert!((five - 0.2).abs() < 1e-12 && (four - 0.8).abs() < 1e-12);
    }

    #[test]
    fn a_whole_number_rolls_nothing() {
        assert_eq!(Tenths(-30).settle(&mut Scripted::new("")), -3);
    }
}
