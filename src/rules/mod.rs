//! The 2K10 rules: dice, checks, skills, the attack with its ledger, health and exact odds.
//!
//! Nothing here knows of hexes, files or the ECS.

mod attack;
mod check;
mod dice;
mod fighter;
mod formation;
mod health;
mod ledger;
mod odds;
mod quantity;
mod ruleset;
#[cfg(test)]
pub(crate) mod scripted;
mod situation;
mod skills;
mod tactic;

pub use attack::Blow;
pub(crate) use attack::{DamageDealt, Strike, Vulnerability};
pub use check::{Check, OpposedCheck};
pub(crate) use check::{Degree, Difficulty, check_chance, opposed, opposed_chance};
pub use dice::Roll;
pub(crate) use dice::{Dice, Purpose};
pub(crate) use fighter::{Armour, AttackSkill, Fighter, Grip, Weapon};
pub use fighter::{Stance, Style};
pub use formation::Order;
pub(crate) use formation::{DrillModel, FormationRule};
pub use health::{Category, Harm, Health, Injury, Pool, Track, Vitals};
pub use ledger::{AttackLedger, Ledger, Line, Reason};
pub(crate) use ledger::{Label, ModifierSink, ModifierSum, On, OneRoll, RollTotals};
pub(crate) use odds::ExhaustiveDice;
#[cfg(test)]
pub(crate) use odds::probability;
pub use odds::{Odds, WoundOdds};
pub(crate) use quantity::Percent;
pub use quantity::{Energy, Tenths};
pub(crate) use ruleset::{ActionKind, Bands, Edition, Module, Ruleset, StanceRule};
pub use situation::Cover;
pub(crate) use situation::{FacingArc, LineRules, Quarters, Situation, StatusKind, StatusKinds, Talents};
pub(crate) use skills::{Skill, Skills, Specialty};
pub use tactic::{Manoeuvre, Tactic};
