//! Every number of the rules, with the defaults of scenario format 1.

use super::{Category, Difficulty, Energy, FormationRule, LineRules, Percent, Tenths};

/// A rule that applies only where a scenario asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Module {
    Facing,
    Pace,
    Haste,
    Injury,
    Fatigue,
    Size,
    Criticals,
    Wear,
    Fog,
    ZoneOfControl,
    Opportunity,
    Overwatch,
    Delay,
}

impl Module {
    pub(crate) const NAMES: [(&str, Self); 13] = [
        ("Facing", Self::Facing),
        ("Pace", Self::Pace),
        ("Haste", Self::Haste),
        ("Injury", Self::Injury),
        ("Fatigue", Self::Fatigue),
        ("Size", Self::Size),
        ("Criticals", Self::Criticals),
        ("Wear", Self::Wear),
        ("Fog", Self::Fog),
        ("ZoneOfControl", Self::ZoneOfControl),
        ("Opportunity", Self::Opportunity),
        ("Overwatch", Self::Overwatch),
        ("Delay", Self::Delay),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modules(u16);

impl Modules {
    #[inline]
    pub(crate) fn has(self, module: Module) -> bool {
        self.0 & (1 << module as u16) != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<Module> for Modules {
    fn from_iter<I: IntoIterator<Item = Module>>(modules: I) -> Self {
        Self(modules.into_iter().fold(0, |bits, module| bits | 1 << module as u16))
    }
}

/// A family of actions that a scenario can take out of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActionKind {
    Tactics,
    Manoeuvres,
    Parries,
    StrongAttacks,
    Stances,
}

impl ActionKind {
    pub(crate) const NAMES: [(&str, Self); 5] = [
        ("Tactics", Self::Tactics),
        ("Manoeuvres", Self::Manoeuvres),
        ("Parries", Self::Parries),
        ("StrongAttacks", Self::StrongAttacks),
        ("Stances", Self::Stances),
    ];
}

/// Which corrections of the rules apply. A record keeps its edition, so that it still plays as it did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    /// As release 0.1.0 played.
    First = 1,
    #[default]
    Second,
}

impl Edition {
    pub(crate) fn numbered(number: u8) -> Option<Self> {
        [Self::First, Self::Second].into_iter().find(|&edition| edition as u8 == number)
    }
}

/// The numbers that a scenario may override under `rules`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ruleset {
    pub edition: Edition,
    pub round_limit: u32,
    /// The margin at which a hit gains a category.
    pub exceptional_margin: i32,
    pub modules: Modules,
    pub disabled: Vec<ActionKind>,
    pub defence_base: Tenths,
    pub evasion_base: Tenths,
    pub resistance_base: Tenths,
    /// Wound boxes by category, before Vitality.
    pub boxes: [u8; 4],
    /// The Vitality at which each further box is gained.
    pub vitality_boxes: Vec<(u8, Category)>,
    /// What a weapon of each category deals to points.
    pub points: [u32; 4],
    pub armour_steps: u8,
    pub hardness: u8,
    pub energy: Energy,
    pub rest: Energy,
    /// The energy for each movement point.
    pub move_energy: Energy,
    pub attack_energy: Energy,
    pub reach: u32,
    pub sight: u32,
    pub walk_speed: u32,
    pub fly_speed: u32,
    pub teleport_speed: u32,
    pub strong: StrongRule,
    pub defend: StanceRule,
    pub dodge: StanceRule,
    /// The chance to counter, for each level of Riposte.
    pub counter_chance: Percent,
    pub object_defence: Tenths,
    pub will_base: Tenths,
    pub toughness_base: Tenths,
    pub lines: LineRules,
    pub formation: FormationRule,
    pub bands: Bands,
    /// A weapon's length unless it has its own.
    pub length: u8,
    /// What Aim must reach to place a blast.
    pub blast_aim: Tenths,
    /// What Agility must reach to dive from one.
    pub dive: Tenths,
    /// What Notice must reach, on top of the attacker's Hiding, for the unaware not to be surprised.
    pub notice: Tenths,
    /// The energy for standing up, changing a weapon, using an object, searching and the like.
    pub minor_energy: Energy,
    /// The speed that standing up or changing a weapon takes.
    pub minor_speed: u32,
    /// The hexes moved that make an attack a charge.
    pub charge: u32,
    /// What small, normal, large and wall shields add.
    pub shield_bonus: [Tenths; 4],
    pub shield_block: [Percent; 4],
    pub shield_points: [u32; 4],
    /// What healing one box is worth to a unit with points.
    pub heal_points: u32,
    /// How many of one species a side may summon in a battle.
    pub summons: u8,
    /// Whether units that have not joined keep their side in the battle.
    pub unaware_count: bool,
}

/// Where the distance bands end, in hexes. Beyond the last is Sniper distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bands {
    pub melee: u32,
    pub charge: u32,
    pub shooting: u32,
}

impl Bands {
    /// The categories that scatter gains at a distance; none where it does nothing.
    pub(crate) fn scatter_steps(self, distance: u32) -> Option<i8> {
        let bands = [(self.melee, 1), (self.charge, 0), (self.shooting, -1)];
        bands.into_iter().find(|(end, _)| distance <= *end).map(|(_, steps)| steps)
    }

    /// The categories that a blast gains at a distance from its centre; none outside it.
    pub(crate) fn blast_steps(self, radius: u32, distance: u32) -> Option<i8> {
        (distance <= radius.min(self.charge)).then_some(if distance <= self.melee { 1 } else { -1 })
    }
}

/// What sets a strong attack apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StrongRule {
    pub energy_factor: u32,
    pub wide: Percent,
    pub points: Percent,
    /// The chance of one category more against wounds.
    pub wound: Percent,
}

/// What a stance costs, and the share of a base value that it adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StanceRule {
    pub energy: Energy,
    pub bonus: Percent,
}

impl Default for Ruleset {
    fn default() -> Self {
        use Category::{Lethal, Light, Medium, Serious};
        let gained = [Light, Light, Medium, Serious, Lethal, Light, Medium, Medium, Serious, Lethal];
        Self {
            edition: Edition::default(),
            round_limit: 100,
            exceptional_margin: 10,
            modules: Modules::default(),
            disabled: Vec::new(),
            defence_base: Tenths::points(10),
            evasion_base: Tenths::points(10),
            resistance_base: Tenths::points(15),
            boxes: [2, 2, 2, 1],
            vitality_boxes: (2..=20).step_by(2).zip(gained).collect(),
            points: [1, 2, 4, 8],
            armour_steps: 1,
            hardness: 3,
            energy: Energy(30),
            rest: Energy(10),
            move_energy: Energy(1),
            attack_energy: Energy(2),
            reach: 1,
            sight: 20,
            walk_speed: 5,
            fly_speed: 7,
            teleport_speed: 8,
            strong: StrongRule { energy_factor: 2, wide: Percent(30), points: Percent(160), wound: Percent(60) },
            defend: StanceRule { energy: Energy(1), bonus: Percent(30) },
            dodge: StanceRule { energy: Energy(1), bonus: Percent(20) },
            counter_chance: Percent(20),
            object_defence: Difficulty::VeryEasy.target(),
            will_base: Tenths::points(10),
            toughness_base: Tenths::points(10),
            lines: LineRules::default(),
            formation: FormationRule::default(),
            bands: Bands { melee: 1, charge: 5, shooting: 20 },
            length: 3,
            blast_aim: Difficulty::Average.target(),
            dive: Difficulty::Epic.target(),
            notice: Difficulty::Average.target(),
            minor_energy: Energy(1),
            minor_speed: 2,
            charge: 2,
            shield_bonus: [15, 20, 25, 30].map(Tenths),
            shield_block: [30, 45, 60, 75].map(Percent),
            shield_points: [8, 12, 16, 24],
            heal_points: 4,
            summons: 8,
            unaware_count: true,
        }
    }
}

impl Ruleset {
    #[inline]
    pub(crate) fn allows(&self, kind: ActionKind) -> bool {
        !self.disabled.contains(&kind)
    }

    /// The wound boxes of a creature with this Vitality, by category.
    pub(crate) fn boxes_at(&self, vitality: u8) -> [u8; 4] {
        let mut boxes = self.boxes;
        for &(_, row) in self.vitality_boxes.iter().filter(|(from, _)| vitality >= *from) {
            boxes[row as usize] = boxes[row as usize].saturating_add(1);
        }
        boxes
    }

    /// How often a unit in a stance strikes back, with this level of Riposte.
    #[inline]
    pub(crate) fn counter_chance_at(&self, riposte: u8) -> Percent {
        Percent(self.counter_chance.0 * u16::from(riposte))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vitality_adds_a_box_at_every_even_level() {
        let rules = Ruleset::default();
        let expected = [
            [2, 2, 2, 1],
            [3, 2, 2, 1],
            [4, 2, 2, 1],
            [4, 3, 2, 1],
            [4, 3, 3, 1],
            [4, 3, 3, 2],
            [5, 3, 3, 2],
            [5, 4, 3, 2],
            [5, 5, 3, 2],
            [5, 5, 4, 2],
            [5, 5, 4, 3],
        ];
        for vitality in 0..=20 {
            assert_eq!(rules.boxes_at(vitality), expected[usize::from(vitality / 2)]);
        }
    }
}
