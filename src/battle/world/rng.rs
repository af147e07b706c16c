//! A battle's dice: several streams for each unit, so that a changed value disturbs few other rolls.

use bevy_ecs::prelude::Component;
use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::battle::outcome::BattleKey;
use crate::map::TieBreaker;
use crate::rules::{Dice, Percent, Purpose, Roll};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RngStream(Pcg32);

impl RngStream {
    #[inline]
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(scramble(seed), seed))
    }

    /// By one multiplication, so that every draw takes one number and paired battles stay in step.
    /// It is uneven by less than `count` parts in four billion.
    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    pub(crate) fn number(&mut self) -> u32 {
        self.0.next_u32()
    }

    #[inline]
    fn roll(&mut self) -> Roll {
        let both = self.below(100) as u8;
        Roll(both / 10 + 1, both % 10 + 1)
    }
}

impl TieBreaker for RngStream {
    #[inline]
    fn pick(&mut self, count: u32) -> u32 {
        if count > 1 { self.below(count) } else { 0 }
    }
}

/// The finaliser of SplitMix64: keys that differ by one bit come out unrelated.
#[inline]
fn scramble(mut key: u64) -> u64 {
    key = key.wrapping_add(0x9e37_79b9_7f4a_7c15);
    key = (key ^ (key >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ (key >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ (key >> 31)
}

impl BattleKey {
    /// The seed of the dice that belong to `owner`.
    #[inline]
    pub(in crate::battle) fn seed_for(self, owner: u64) -> u64 {
        scramble(scramble(scramble(self.seed) ^ self.index) ^ owner)
    }
}

#[derive(Clone, Debug, Component, PartialEq, Eq)]
pub(crate) struct UnitRng {
    pub attack: RngStream,
    pub damage: RngStream,
    /// Fractions, chances and every other check.
    pub other: RngStream,
    /// Ties that the engine settles: starting hex, initiative, equally short routes.
    pub tie_break: RngStream,
    /// Its policy's alone, so that a replay of its commands needs no policy.
    pub ai: RngStream,
    /// Dice that a test has loaded, which are used in place of the streams.
    #[cfg(test)]
    pub script: crate::rules::scripted::Shared,
}

impl UnitRng {
    #[inline]
    pub(in crate::battle) fn new(seed: u64) -> Self {
        Self::from_streams(std::array::from_fn(|number| RngStream::new(seed.wrapping_add(number as u64))))
    }

    #[inline]
    pub(in crate::battle) fn from_streams([attack, damage, other, tie_break, ai]: [RngStream; 5]) -> Self {
        Self {
            attack,
            damage,
            other,
            tie_break,
            ai,
            #[cfg(test)]
            script: Default::default(),
        }
    }

    /// Which of `count` units in a list to begin with.
    pub(in crate::battle) fn first_of(&mut self, count: usize) -> usize {
        let first = self.tie_break.pick(count as u32) as usize;
        #[cfg(test)]
        let first = self.script.with(|_| 0).unwrap_or(first);
        first
    }
}

impl Default for UnitRng {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Dice for UnitRng {
    #[inline]
    fn roll(&mut self, purpose: Purpose) -> Roll {
        #[cfg(test)]
        if let Some(roll) = self.script.with(|script| script.roll(purpose)) {
            return roll;
        }
        match purpose {
            Purpose::Attack => self.attack.roll(),
            Purpose::Damage => self.damage.roll(),
            Purpose::Other => self.other.roll(),
        }
    }

    #[inline]
    fn chance(&mut self, chance: Percent) -> bool {
        #[cfg(test)]
        if let Some(happens) = self.script.with(|script| script.chance(chance)) {
            return happens;
        }
        self.other.below(100) < chance.0.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both values are the algorithms' published ones, so a dependency that moved a draw would show here.
    #[test]
    fn the_draws_are_pinned() {
        assert_eq!(scramble(0), 0xe220_a839_7b1d_cdaf);
        let mut stream = RngStream(Pcg32::new(42, 54));
        assert_eq!(stream.number(), 0xa15c_02b7);
        // The next is 0x7b47f409, which is 48.2% of the range.
        assert_eq!(stream.roll(), Roll(5, 9));
    }
}
