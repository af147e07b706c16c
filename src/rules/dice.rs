//! What the rules ask of dice, whoever rolls them.

use serde::{Deserialize, Serialize};

use super::Percent;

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
