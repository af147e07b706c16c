//! The dice of one attack: the caller's where it gave them, and otherwise seeded ones.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Rolls;
use crate::rules::{Dice, Percent, Purpose, Roll};

pub(super) struct CallersDice {
    given: Rolls,
    ours: Pcg32,
}

impl CallersDice {
    pub(super) fn new(given: Rolls, seed: u64) -> Self {
        Self { ours: Pcg32::seed_from_u64(given.seed.unwrap_or(seed)), given }
    }
}

impl Dice for CallersDice {
    fn roll(&mut self, purpose: Purpose) -> Roll {
        let given = match purpose {
            Purpose::Attack => self.given.roll.take(),
            Purpose::Damage => self.given.damage_roll.take(),
            Purpose::Other => self.given.critical_roll.take(),
        };
        match given.map(|total| total.0 as u8) {
            Some(total) => Roll(total / 2, total - total / 2),
            None => Roll(self.ours.random_range(1..=10), self.ours.random_range(1..=10)),
        }
    }

    fn chance(&mut self, chance: Percent) -> bool {
        self.ours.random_range(0..100) < chance.0
    }
}
