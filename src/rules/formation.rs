//! The arithmetic of formations: drill, numbers, wear and tactics.

use serde::{Deserialize, Serialize};

use super::Tenths;

/// A formation's tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Gains Attack and loses Defence.
    Offensive,
    /// Gains Defence and loses Attack.
    Defensive,
    /// More Attack for much Defence, after a run-up.
    Charge,
    /// Wear in place of damage.
    Tiring,
}

impl Order {
    pub(crate) const NAMES: [(&str, Self); 4] = [
        ("Offensive", Self::Offensive),
        ("Defensive", Self::Defensive),
        ("Charge", Self::Charge),
        ("Tiring", Self::Tiring),
    ];
}

/// How a formation's Drill follows from its members'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DrillModel {
    Lowest,
    Mean,
    Highest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FormationRule {
    pub drill: DrillModel,
    /// A species' Drill unless it has its own, and the level that gives no bonus.
    pub default_drill: u8,
    /// The bonus for each level of Drill above the default.
    pub drill_bonus: Tenths,
    /// The penalty for each level of Drill below the default.
    pub drill_penalty: Tenths,
    pub member_defence: Tenths,
    pub member_defence_cap: Tenths,
    pub member_points: u32,
    /// A blow on another formation counts once for this many members.
    pub members_a_blow: u32,
    pub wear: Tenths,
    pub wear_on_formation: Tenths,
    pub outnumber_wear: Tenths,
    pub outnumber_cap: Tenths,
    /// The wear for each step, of at most two, by which a formation's weapon is longer than its foe's.
    pub length_wear: Tenths,
    pub length_step: u8,
    /// What each order adds to Attack and to Defence.
    pub offensive: [Tenths; 2],
    pub defensive: [Tenths; 2],
    pub charge: [Tenths; 2],
    pub tiring_wear: Tenths,
    pub tiring_hit: Tenths,
}

impl Default for FormationRule {
    fn default() -> Self {
        Self {
            drill: DrillModel::Lowest,
            default_drill: 3,
            drill_bonus: Tenths(3),
            drill_penalty: Tenths(-10),
            member_defence: Tenths(3),
            member_defence_cap: Tenths(30),
            member_points: 10,
            members_a_blow: 3,
            wear: Tenths(10),
            wear_on_formation: Tenths(5),
            outnumber_wear: Tenths(1),
            outnumber_cap: Tenths(5),
            length_wear: Tenths(5),
            length_step: 3,
            offensive: [10, -20].map(Tenths),
            defensive: [-20, 10].map(Tenths),
            charge: [20, -40].map(Tenths),
            tiring_wear: Tenths(5),
            tiring_hit: Tenths(10),
        }
    }
}

impl FormationRule {
    pub(crate) const FEWEST: usize = 3;
    pub(crate) const MAX: usize = 25;

    /// The bonus of a formation whose members have these levels.
    pub(crate) fn drill_bonus_of(&self, levels: &[u8]) -> Tenths {
        let levels = levels.iter().map(|&level| Tenths::points(level.into()));
        let level = match self.drill {
            DrillModel::Lowest => levels.min().unwrap_or_default(),
            DrillModel::Highest => levels.max().unwrap_or_default(),
            DrillModel::Mean => Tenths::mean(levels),
        };
        let above = level - Tenths::points(self.default_drill.into());
        let rate = if above > Tenths::ZERO { self.drill_bonus } else { self.drill_penalty };
        rate.share(super::Percent(above.0.unsigned_abs() as u16 * 10))
    }

    pub(crate) fn numbers_bonus(&self, members: u32) -> Tenths {
        self.member_defence.times(members as i32).min(self.member_defence_cap)
    }

    /// What a formation wears a foe by in a round. `lead` is its members less the foe's.
    pub(crate) fn wear_on(&self, foe_is_formation: bool, lead: i32, longer_by: i32, order: Option<Order>) -> Tenths {
        let base = if foe_is_formation { self.wear_on_formation } else { self.wear };
        let numbers = self.outnumber_wear.times(lead.max(0)).min(self.outnumber_cap);
        let length = self.length_wear.times((longer_by / i32::from(self.length_step)).clamp(0, 2));
        base + numbers + length + if order == Some(Order::Tiring) { self.tiring_wear } else { Tenths::ZERO }
    }

    /// What a tactic adds to Attack and to Defence.
    pub(crate) fn lines(&self, order: Option<Order>) -> [Tenths; 2] {
        match order {
            Some(Order::Offensive) => self.offensive,
            Some(Order::Defensive) => self.defensive,
            Some(Order::Charge) => self.charge,
            Some(Order::Tiring) | None => [Tenths::ZERO; 2],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drill_gives_three_tenths_a_level_above_three_and_takes_a_point_a_level_below() {
        let rule = FormationRule::default();
        assert_eq!([0, 1, 2, 3, 4, 14].map(|level| rule.drill_bonus_of(&[level, 14]).0), [-30, -20, -10, 0, 3, 33]);
        let with = |drill| FormationRule { drill, ..FormationRule::default() }.drill_bonus_of(&[2, 5, 8]).0;
        assert_eq!([DrillModel::Lowest, DrillModel::Mean, DrillModel::Highest].map(with), [-10, 6, 15]);
    }

    #[test]
    fn numbers_add_to_defence_up_to_three() {
        assert_eq!([3, 10, 25].map(|members| FormationRule::default().numbers_bonus(members).0), [9, 30, 30]);
    }

    #[test]
    fn an_individual_is_worn_by_at_most_one_and_a_half_at_equal_length() {
        let rule = FormationRule::default();
        assert_eq!([2, 5, 24].map(|lead| rule.wear_on(false, lead, 0, None).0), [12, 15, 15]);
        assert_eq!([-3, 2, 3, 6, 12].map(|longer| rule.wear_on(true, -4, longer, None).0), [5, 5, 10, 15, 15]);
        assert_eq!(rule.wear_on(true, 0, 0, Some(Order::Tiring)).0, 10);
    }
}
