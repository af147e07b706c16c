//! The rates at which the forge's figures become the values of a weapon in battle.

use crate::document::{Fields, Item};
use crate::effect::read_category;
use crate::rules::{Category, Tenths};

#[derive(Debug)]
pub(super) struct Conversion {
    /// What one of Attack, Defence or Damage is worth.
    pub point: Tenths,
    pub speed_per_energy: u8,
    /// Each length from which a weapon reaches one hex farther.
    pub reach: Vec<u8>,
    pub one_hand: Category,
    pub two_hands: Category,
}

impl Default for Conversion {
    fn default() -> Self {
        Self {
            point: Self::D20_POINT,
            speed_per_energy: 3,
            reach: vec![7, 12],
            one_hand: Category::Medium,
            two_hands: Category::Serious,
        }
    }
}

impl Conversion {
    pub(super) const D20_POINT: Tenths = Tenths(5);

    pub(super) fn read(fields: &mut Fields) -> Self {
        let default = Self::default();
        let lengths = |list: Item| list.each(|length| length.whole(0..=100));
        Self {
            point: fields.read("point", |point| point.tenths(0..=10)).map_or(default.point, Tenths),
            speed_per_energy: fields.whole("speed_per_energy", 1..=100).unwrap_or(default.speed_per_energy),
            reach: fields.get("reach").map_or(default.reach, lengths),
            one_hand: fields.read("one_hand", read_category).unwrap_or(default.one_hand),
            two_hands: fields.read("two_hands", read_category).unwrap_or(default.two_hands),
        }
    }
}
