//! The fifteen skills, their specialties, and what a closed specialty is worth.

use super::Tenths;

macro_rules! skills {
    ($($skill:ident $key:literal: $($specialty:ident),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Skill { $($skill),+ }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Specialty { $($($specialty),+),+ }

        impl Skill {
            /// Every skill, under its name in files.
            pub(crate) const ALL: &[(&str, Self)] = &[$(($key, Self::$skill)),+];
        }

        impl Specialty {
            /// Every specialty, under its name in files.
            pub(crate) const ALL: &[(&str, Self)] =
                &[$($((stringify!($specialty), Self::$specialty)),+),+];

            fn skill(self) -> Skill {
                match self { $($(Self::$specialty)|+ => Skill::$skill),+ }
            }
        }
    };
}

skills! {
    Endurance "endurance": Toughness, Vitality, Resistance;
    Strength "strength": Might, Exertion, Athletics;
    Agility "agility": Initiative, Evasion, Acrobatics;
    Melee "melee": Unarmed, Armed, Wrestling;
    Perception "perception": Notice, Aim, Search;
    Mind "mind": Will, Power, SixthSense;
    Intellect "intellect": Reason, Empathy, Learning;
    Social "social": Manipulation, Charisma, Intimidation;
    Dexterity "dexterity": Pickpocketing, Lockpicking, Escape;
    Stealth "stealth": Hiding, Disguise, Shadowing;
    Riding "riding": Water, Land, Air;
    Technology "technology": Machines, Electronics, Computers;
    Science "science": Medicine, Nature, Society;
    Resources "resources": Wealth, Contacts, Influence;
    Expertise "expertise": Vocation, Trade, Proficiency;
}

impl Skill {
    pub(crate) const HIGHEST: u8 = 10;

    fn is_trained_only(self) -> bool {
        self == Self::Science
    }
}

/// One creature's skills.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skills {
    levels: [Option<u8>; Skill::ALL.len()],
    closed: u64,
}

impl Skills {
    pub(crate) fn set(&mut self, skill: Skill, level: u8) {
        self.levels[skill as usize] = Some(level);
    }

    pub(crate) fn close(&mut self, specialty: Specialty) {
        self.closed |= 1 << specialty as u32;
    }

    pub(crate) fn level(&self, skill: Skill) -> u8 {
        self.levels[skill as usize].unwrap_or(0)
    }

    /// The level that a check on `specialty` adds, or `None` where there is no roll at all.
    pub(crate) fn specialty(&self, specialty: Specialty) -> Option<u8> {
        let skill = specialty.skill();
        let closed = self.closed & (1 << specialty as u32) != 0;
        if skill.is_trained_only() {
            return self.levels[skill as usize].filter(|_| !closed);
        }
        Some(self.level(skill) / if closed { 2 } else { 1 })
    }

    /// What `specialty` adds to a derived value.
    pub(crate) fn bonus(&self, specialty: Specialty) -> Tenths {
        Tenths::points(self.specialty(specialty).unwrap_or(0).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_fifteen_skills_of_three_specialties_each() {
        assert_eq!(Skill::ALL.len(), 15);
        for (_, skill) in Skill::ALL {
            assert_eq!(Specialty::ALL.iter().filter(|(_, s)| s.skill() == *skill).count(), 3);
        }
    }

    #[test]
    fn a_closed_specialty_uses_half_the_skill_rounded_down() {
        let mut skills = Skills::default();
        skills.set(Skill::Strength, 5);
        skills.close(Specialty::Might);
        assert_eq!(skills.specialty(Specialty::Might), Some(2));
        assert_eq!(skills.specialty(Specialty::Athletics), Some(5));
        assert_eq!(skills.specialty(Specialty::Hiding), Some(0));
    }

    #[test]
    fn science_gives_no_roll_when_absent_or_closed() {
        let mut skills = Skills::default();
        assert_eq!(skills.specialty(Specialty::Medicine), None);
        skills.set(Skill::Science, 0);
        assert_eq!(skills.specialty(Specialty::Medicine), Some(0));
        skills.set(Skill::Science, 6);
        skills.close(Specialty::Nature);
        assert_eq!(skills.specialty(Specialty::Nature), None);
        assert_eq!(skills.specialty(Specialty::Medicine), Some(6));
    }
}
