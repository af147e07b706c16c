//! The one language of conditions and effects that designers write, as data.
//!
//! Expectations, metrics, objectives, scripts, abilities and traits all use it. It does not know
//! where its facts come from.

mod condition;
mod instant;
mod modifier;
mod phrases;
mod script;
mod selector;
mod symbols;
#[cfg(test)]
mod tests;
mod trigger;
mod words;

pub(crate) use condition::{BlowFact, Condition, ConditionSource, Ending, Measure, Quantity};
pub(crate) use instant::{Damage, Effect, PlaceEffect, Push, Test, UnitEffect};
pub(crate) use modifier::{Aura, Flag, Modifier, ModifierMask, Restriction, Stat};
pub(crate) use script::{Pick, Ranking, Rule, ScriptAction};
pub(crate) use selector::{Filter, Selector};
pub use symbols::{AbilityId, ItemId, SideId, WeaponId};
pub(crate) use symbols::{
    CloudId, DamageTypeId, Id, NameId, ObjectId, SpeciesId, StatusId, SymbolTable, TerrainName, ZoneId,
};
pub(crate) use trigger::{Hook, Limit, Moment, Occasion, Trigger, Triggers};
pub(crate) use words::{read_category, read_difficulty, read_percent, read_points};
