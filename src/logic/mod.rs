//! The one language of conditions and effects that designers write, as data.
//!
//! Expectations, metrics, objectives, scripts, abilities and traits all use it. It does not know
//! where its facts come from.

mod change;
mod condition;
mod effect;
mod glossary;
mod phrases;
mod script;
#[cfg(test)]
mod tests;
mod units;
mod words;

pub(crate) use change::{Ban, Change, Stat, Sway};
pub(crate) use condition::{BlowFact, Condition, Ending, Facts, Measure, Quantity};
pub(crate) use effect::{Damage, Effect, Test};
pub use glossary::{AbilityId, ItemId, SideId, WeaponId};
pub(crate) use glossary::{CloudId, DamageTypeId, Glossary, Id, NameId, ObjectId, SpeciesId, StatusId, ZoneId};
pub(crate) use script::{Deed, Pick, Ranking, Rule};
pub(crate) use units::{Filter, Units};
pub(crate) use words::{read_category, read_difficulty, read_percent, read_points};
