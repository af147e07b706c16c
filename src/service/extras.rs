//! A request's skills and features.

use serde_json::Value;

use super::Refusal;
use super::request::{self, Amount, Named, Rank};
use crate::rules::{AttackLedger, Label, ModifierSink, On, Reason, Talents, Tenths};

/// What a request's skills and features come to.
#[derive(Default)]
pub(super) struct Extras {
    pub talents: Talents,
    pub slaying: i32,
    pub ignored: Vec<String>,
    /// These four skills are the service's own: no unit in a battle has them.
    restricted_quarters: Tenths,
    called_shot: Tenths,
    ambidexterity: Tenths,
    higher_ground: Tenths,
}

impl Extras {
    pub(super) fn read(skills: &[Named], features: &[Named]) -> Result<Self, Refusal> {
        fn value<T: TryFrom<Value, Error = String>>(list: &str, index: usize, named: &Named) -> Result<T, Refusal> {
            let field = Some(format!("modifiers.{list}[{index}].value"));
            T::try_from(named.value.clone().unwrap_or(1.into())).map_err(|message| Refusal::Invalid { field, message })
        }
        let name = |named: &Named| request::camel_case(named.name.trim()).to_lowercase().replace(' ', "");
        let mut extras = Self::default();
        for (index, skill) in skills.iter().enumerate() {
            let (talents, amount) = (&mut extras.talents, || value::<Amount>("skills", index, skill));
            match name(skill).as_str() {
                "footwork" => talents.footwork = amount()?.tenths(),
                "reversestrike" => talents.reverse_strike = amount()?.tenths(),
                "multipleattacks" => talents.multiple_attacks = amount()?.tenths(),
                "adrenalstrength" => talents.adrenal_strength = amount()?.0 > 0,
                "adrenaldefence" | "adrenaldefense" | "addrenaldefense" => talents.adrenal_defence = amount()?.0 > 0,
                "restrictedquarters" => extras.restricted_quarters = amount()?.tenths(),
                "calledshot" => extras.called_shot = amount()?.tenths(),
                "higherground" => extras.higher_ground = amount()?.tenths(),
                "ambidexterity" | "ambidextrous" => {
                    // Most callers have it as a yes or no, and 1 is their yes.
                    let amount = amount()?;
                    extras.ambidexterity = if amount.0 == 1 { Tenths(i32::MAX) } else { amount.tenths() };
                }
                _ => extras.ignored.push(skill.name.clone()),
            }
        }
        for (index, feature) in features.iter().enumerate() {
            match name(feature).as_str() {
                "slayingattack" => extras.slaying = value::<Rank>("features", index, feature)?.0,
                _ => extras.ignored.push(feature.name.clone()),
            }
        }
        Ok(extras)
    }

    /// Adds a line for each skill whose situation is in `lines`. A skill is worth at most as much as that situation.
    pub(super) fn enter_skills(&self, lines: &mut AttackLedger) {
        let worth = |reason: Reason| {
            lines.attack.lines().iter().find(|line| line.reason == reason).map_or(Tenths::ZERO, |line| line.tenths)
        };
        let skills = [
            ("restricted_quarters_skill", self.restricted_quarters, -worth(Reason::Quarters)),
            ("called_shot_skill", self.called_shot, -worth(Reason::CalledShot)),
            ("ambidexterity", self.ambidexterity, -worth(Reason::OffHand)),
            ("higher_ground_skill", self.higher_ground, worth(Reason::HigherGround)),
        ];
        for (name, skill, most) in skills {
            let label = Label { text: name.to_owned(), index: 0 };
            lines.write(On::Attack, Reason::Own, Some(&label), skill.min(most).max(Tenths::ZERO));
        }
    }
}
