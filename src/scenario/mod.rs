//! Scenarios: file formats, includes, overrides and validation. Nothing here knows of the ECS.
//!
//! A [`Blueprint`] is what the files say, and can still be changed. A [`Scenario`] is checked, has
//! its names turned into indices, and is shared by every thread that plays it.

mod arena;
mod blueprint;
mod compiled;
mod cycles;
mod defaults;
mod definitions;
mod deploy;
mod expectation;
mod features;
mod import;
mod include;
mod learned;
mod lessons;
mod links;
mod map_store;
mod market;
mod mechanics;
mod metric;
mod navigation;
mod overlay;
mod packed;
mod reach;
mod read;
mod rings;
mod roster;
mod roster_index;
#[cfg(test)]
mod tests;
mod unit_def;
mod usage;

use std::sync::Arc;

pub use blueprint::Blueprint;
pub use compiled::UnitId;
pub(crate) use compiled::{
    AllianceId, Arrival, CompiledScenario, Draft, RosterEntry, Side, SpawnPoint, UnitVariant, Zone,
};
pub(crate) use defaults::value_at;
pub(crate) use definitions::{
    AbilityDef, Aim, ArmourSpec, Cloud, Critical, Definitions, Extent, Mode, Shield, Status, Trait, WeaponSpec,
};
pub(crate) use expectation::{Expectation, LeagueMetric, MetricKind, Subject};
pub(crate) use features::Features;
pub(crate) use import::SheetCells;
pub(crate) use learned::{Learned, SpeciesWeight, Weight};
pub(crate) use lessons::Lessons;
pub(crate) use market::{Army, Faction, Limit, Market, Offer};
pub(crate) use mechanics::Mechanics;
pub use metric::Metric;
pub(crate) use navigation::NavData;
pub(crate) use packed::{PackedMetric, PackedScenario};
pub(crate) use unit_def::{
    Aggro, Formation, Holds, InitiativeRule, Object, Part, PolicySpec, TacticianParams, UnitDef,
};

use crate::document::{Entry, Node, Report, Value};

/// A checked scenario. It is cheap to clone and to share between threads.
///
/// ```
/// let scenario = hexfray::Scenario::parse(
///     r#"(
///         map: Rect(width: 6, height: 3),
///         species: {"brawler": (skills: (melee: 3))},
///         sides: [
///             (name: "Red", units: [(species: "brawler", at: (0, 1))]),
///             (name: "Blue", units: [(species: "brawler", at: (5, 1))]),
///         ],
///     )"#,
/// )?;
/// assert_eq!(scenario.sides().collect::<Vec<_>>(), ["Red", "Blue"]);
/// # Ok::<(), hexfray::Faults>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    /// A compiled scenario for each set-up, and at least one.
    compiled: Arc<[Arc<CompiledScenario>]>,
}

impl Scenario {
    /// The scenario's own name, or else its file's.
    pub fn name(&self) -> &str {
        &self.compiled[0].name
    }

    /// The names of its sides, in order.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = &str> {
        self.compiled[0].sides.iter().map(|side| side.name.as_str())
    }

    /// The side of this name.
    pub fn side(&self, name: &str) -> Option<crate::effect::SideId> {
        self.compiled[0].names.find(name)
    }

    /// The names of its set-ups, which battles take in turn. There may be none.
    pub fn setups(&self) -> impl Iterator<Item = &str> {
        self.compiled.iter().filter_map(|compiled| compiled.setup.as_deref())
    }

    /// The names of its factions. There may be none.
    pub fn factions(&self) -> impl ExactSizeIterator<Item = &str> {
        self.compiled[0].factions.iter().map(|faction| faction.name.as_str())
    }

    /// RON text that needs no other file and gives the same battle `index` for any seed: the
    /// defaults, includes, overrides and that battle's set-up are all written out.
    pub fn to_ron(&self, index: u64) -> String {
        let compiled = self.compiled(index);
        let (mut tree, span) = (compiled.tree.clone(), &compiled.tree.span);
        // Text has no file to take a name from.
        let node = Node { span: span.clone(), value: Value::Text(compiled.name.clone()) };
        let name = Entry { key: "name".to_owned(), key_span: span.clone(), node };
        tree.merge(&Node::table(span, false, vec![name]), &Report::default());
        format!("{tree:#}\n")
    }
    /// The same scenario with every shortcut of the engine turned off, for tests that its battles go the same.
    #[doc(hidden)]
    pub fn without_shortcuts(&self) -> Self {
        Self { compiled: self.compiled.iter().map(|setup| Arc::new(setup.unmasked())).collect() }
    }

    pub(crate) fn compiled_setups(&self) -> &[Arc<CompiledScenario>] {
        &self.compiled
    }

    /// The index in [`Self::compiled_setups`] of the set-up that battle `index` is fought on.
    pub(crate) fn setup_index(&self, index: u64) -> usize {
        (index % self.compiled.len() as u64) as usize
    }

    pub(crate) fn compiled(&self, index: u64) -> &Arc<CompiledScenario> {
        &self.compiled[self.setup_index(index)]
    }
}
