//! A record, and the file that holds it.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::error::{FORMAT, RecordError};
use super::validate::validate;
use crate::battle::Snapshot;
use crate::rules::Edition;
use crate::{Battle, BattleKey, Blueprint, Command, Event, Scene, SideId};

/// Tells a record from the program's other JSON.
pub(super) const KIND: &str = "hexfray record";

/// A battle's scenario, dice, commands and events; for an unfinished battle, also the state to resume from.
#[derive(Clone, Debug)]
pub struct Record(pub(super) RecordFile);

/// The file, key for key. It is private so that no record can be deserialised without being validated.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RecordFile {
    kind: String,
    format: u32,
    version: String,
    /// The edition of the rules that it was played by, which its scenario need not name.
    #[serde(default = "first_edition")]
    edition: u8,
    seed: u64,
    battle: u64,
    /// RON that includes nothing.
    scenario: String,
    commands: Vec<Command>,
    events: Vec<Event>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    save: Option<Save>,
}

fn first_edition() -> u8 {
    Edition::First as u8
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Save {
    /// The sides that people were playing.
    sides: Vec<SideId>,
    snapshot: Snapshot,
}

impl Record {
    /// The record of a battle so far. `events` is everything that [`Battle::take_events`] has given since the battle
    /// began; for a resumed battle, the save's events come first.
    ///
    /// An unfinished battle gives a save, for which `manual_sides` must name at least one side for people to play.
    pub fn new(battle: &Battle, events: Vec<Event>, manual_sides: &[SideId]) -> Result<Self, RecordError> {
        let (key, is_save) = (battle.key(), battle.outcome().is_none());
        if is_save && manual_sides.is_empty() {
            let reason = "the battle is unfinished, and a save needs a side for people to play";
            return Err(RecordError::Incomplete(reason.to_owned()));
        }
        validate(&events, is_save.then_some(manual_sides)).map_err(RecordError::Incomplete)?;
        let chosen = |event: &Event| if let Event::Chose { command, .. } = event { Some(*command) } else { None };
        Ok(Self(RecordFile {
            kind: KIND.to_owned(),
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            edition: battle.scenario().compiled(key.index).rules.edition as u8,
            seed: key.seed,
            battle: key.index,
            scenario: battle.scenario().to_ron(key.index),
            commands: events.iter().filter_map(chosen).collect(),
            events,
            save: is_save.then(|| Save { sides: manual_sides.to_vec(), snapshot: battle.snapshot() }),
        }))
    }

    /// Writes the record as one line of JSON, in one call of [`Write::write_all`].
    pub fn write(&self, mut writer: impl Write) -> io::Result<()> {
        writer.write_all((serde_json::to_string(&self.0)? + "\n").as_bytes())
    }

    /// The version of hexfray that made the record.
    pub fn version(&self) -> &str {
        &self.0.version
    }

    /// The battle's seed and index.
    pub fn key(&self) -> BattleKey {
        BattleKey { seed: self.0.seed, index: self.0.battle }
    }

    /// Every command, whether a person or a policy gave it.
    pub fn commands(&self) -> &[Command] {
        &self.0.commands
    }

    /// Every event. The first is [`Event::Began`].
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }

    /// The sides that people were playing in a save; `None` for a finished battle.
    pub fn manual_sides(&self) -> Option<&[SideId]> {
        self.0.save.as_ref().map(|save| save.sides.as_slice())
    }

    /// The scene after the first `count` events.
    pub fn scene_after(&self, count: usize) -> Scene {
        let mut scene = Scene::default();
        self.events().iter().take(count).for_each(|event| scene.apply(event));
        scene
    }

    /// The saved battle, where it stopped. No command is played again, so a corrected rule cannot break a save.
    ///
    /// Every side has its scenario's policy: call [`Battle::set_manual`] for each of [`Self::manual_sides`], and
    /// [`Battle::set_policy`] again for a policy of your own.
    pub fn resume(&self) -> Result<Battle, RecordError> {
        let save = self.0.save.as_ref().ok_or(RecordError::Finished)?;
        let (mut battle, began) = (self.new_battle()?, self.scene_after(1));
        let scene = battle.scene();
        if save.snapshot.key() != self.key()
            || (scene.units.len(), scene.sides.len()) != (began.units.len(), began.sides.len())
        {
            return Err(RecordError::Damaged("its scenario, its events and its snapshot are not of one battle".into()));
        }
        battle.restore(&save.snapshot).map_err(|mismatch| RecordError::Damaged(mismatch.to_string()))?;
        Ok(battle)
    }

    /// The recorded battle, before its first command.
    pub(super) fn new_battle(&self) -> Result<Battle, RecordError> {
        let scenario = Blueprint::parse(&self.0.scenario).and_then(|mut blueprint| {
            if self.0.edition != Edition::default() as u8 {
                blueprint.set_from("edition", &format!("rules.edition={}", self.0.edition))?;
            }
            blueprint.build()
        });
        Ok(Battle::new(&scenario.map_err(RecordError::Scenario)?, self.key()))
    }
}
