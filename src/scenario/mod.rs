//! Scenarios: file formats, includes, overrides and validation. Nothing here knows of the ECS.
//!
//! A [`Blueprint`] is what the files say, and can still be changed. A [`Scenario`] is checked, has
//! its names turned into indices, and is shared by every thread that plays it.

mod arena;
mod blueprint;
mod circles;
mod deploy;
#[cfg(feature = "cli")]
mod files;
mod implied;
mod import;
mod include;
mod lore;
mod metric;
mod muster;
mod profile;
mod read;
mod stage;
#[cfg(test)]
mod tests;
mod ways;

use std::path::Path;
use std::sync::Arc;

pub use blueprint::Blueprint;
pub(crate) use implied::value_at;
pub(crate) use lore::{Aim, ArmourSpec, Cloud, Critical, Lore, Mode, Power, Shield, Status, Trait, WeaponSpec};
pub use metric::Metric;
pub(crate) use metric::{Expectation, Gauge};
pub(crate) use profile::{Aggro, Dials, Formation, Holds, InitiativeRule, Object, Part, PolicySpec, Profile};
pub use stage::UnitId;
pub(crate) use stage::{AllianceId, Arrival, Draft, Form, Post, Side, Slot, Stage, Zone};
pub(crate) use ways::Ways;

use crate::document::{Entry, Faults, Node, Report, Value};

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
    /// One for each set-up, and at least one.
    stages: Arc<[Arc<Stage>]>,
}

impl Scenario {
    /// Reads and checks a scenario file and all that it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Faults> {
        Blueprint::load(path)?.build()
    }

    /// Reads and checks a scenario's text. Its includes are relative to the working directory.
    pub fn parse(text: &str) -> Result<Self, Faults> {
        Blueprint::parse(text)?.build()
    }

    /// The name that it gives itself, or else its file's.
    pub fn name(&self) -> &str {
        &self.stages[0].name
    }

    /// The names of its sides, in order.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = &str> {
        self.stages[0].sides.iter().map(|side| side.name.as_str())
    }

    /// The side of this name.
    pub fn side(&self, name: &str) -> Option<crate::logic::SideId> {
        self.stages[0].names.find(name)
    }

    /// The names of its set-ups, which battles take in turn. There may be none.
    pub fn setups(&self) -> impl Iterator<Item = &str> {
        self.stages.iter().filter_map(|stage| stage.setup.as_deref())
    }

    /// RON text that needs no other file and gives the same battle `index` for any seed: the
    /// defaults, includes, overrides and that battle's set-up are all written out.
    pub fn to_ron(&self, index: u64) -> String {
        let stage = self.stage(index);
        let (mut tree, span) = (stage.tree.clone(), &stage.tree.span);
        // Text has no file to take a name from.
        let node = Node { span: span.clone(), value: Value::Text(stage.name.clone()) };
        let name = Entry { key: "name".to_owned(), key_span: span.clone(), node };
        tree.merge(&Node::table(span, false, vec![name]), &Report::default());
        format!("{tree:#}\n")
    }

    pub(crate) fn stages(&self) -> &[Arc<Stage>] {
        &self.stages
    }

    /// The place among [`Self::stages`] of the one that battle `index` is fought on.
    pub(crate) fn stage_index(&self, index: u64) -> usize {
        (index % self.stages.len() as u64) as usize
    }

    pub(crate) fn stage(&self, index: u64) -> &Arc<Stage> {
        &self.stages[self.stage_index(index)]
    }
}
