//! Records of battles. A save is the record of a battle that has not ended, with a snapshot to go on from.
//!
//! A record needs no other file: it is watched from its events, and played again from its scenario.

mod read;
mod verify;

use serde::{Deserialize, Serialize};

pub(crate) use read::Unreadable;
pub(crate) use verify::{Difference, Instead};

use crate::battle::Snapshot;
use crate::{Battle, BattleKey, Command, Event, Scenario, Scene, SideId};

/// Tells a record from the program's other JSON.
const KIND: &str = "hexfray record";
/// The newest format, which is the one written.
const FORMAT: u32 = 1;

/// The file, key for key.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    kind: String,
    format: u32,
    /// Of the program that wrote it.
    pub version: String,
    seed: u64,
    battle: u64,
    /// RON that includes nothing.
    scenario: String,
    /// Whoever gave them.
    pub commands: Vec<Command>,
    /// The first is [`Event::Began`].
    pub events: Vec<Event>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save: Option<Save>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Save {
    /// Those that people were playing.
    pub sides: Vec<SideId>,
    pub snapshot: Snapshot,
}

impl Record {
    /// Of a battle and all its events so far. `sides` are played by hand.
    pub(crate) fn new(battle: &Battle, events: Vec<Event>, sides: &[SideId]) -> Self {
        let key = battle.key();
        let chosen = |event: &Event| if let Event::Chose { command, .. } = event { Some(*command) } else { None };
        Self {
            kind: KIND.to_owned(),
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            seed: key.seed,
            battle: key.index,
            scenario: battle.scenario().to_ron(key.index),
            commands: events.iter().filter_map(chosen).collect(),
            events,
            save: battle.outcome().is_none().then(|| Save { sides: sides.to_vec(), snapshot: battle.snapshot() }),
        }
    }

    pub(crate) fn key(&self) -> BattleKey {
        BattleKey { seed: self.seed, index: self.battle }
    }

    /// How things stand after so many events.
    pub(crate) fn scene_after(&self, events: usize) -> Scene {
        let mut scene = Scene::default();
        self.events.iter().take(events).for_each(|event| scene.apply(event));
        scene
    }

    /// Its battle, before the first command.
    fn begin(&self) -> Result<Battle, Unreadable> {
        Ok(Battle::new(&Scenario::parse(&self.scenario).map_err(Unreadable::Scenario)?, self.key()))
    }

    /// Its battle where it was saved, and the sides that were played by hand. No command is played
    /// again, so a rule that has since been corrected cannot break a save.
    pub(crate) fn resume(&self) -> Result<(Battle, &[SideId]), Unreadable> {
        let save = self.save.as_ref().ok_or(Unreadable::Finished)?;
        let (mut battle, began) = (self.begin()?, self.scene_after(1));
        let scene = battle.scene();
        if save.snapshot.key() != self.key()
            || (scene.units.len(), scene.sides.len()) != (began.units.len(), began.sides.len())
        {
            return Err(Unreadable::Damaged("its scenario, its events and its snapshot are not of one battle".into()));
        }
        battle.restore(&save.snapshot).map_err(|mismatch| Unreadable::Damaged(mismatch.to_string()))?;
        Ok((battle, &save.sides))
    }

    pub(crate) fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self).map(|json| json + "\n")
    }
}
