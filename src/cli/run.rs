//! `hexfray run`.

use std::path::PathBuf;

use clap::Args;

use super::battle_log::LogFlags;
use super::exit::{Failure, Status};
use super::flags::PracticeFlags;
use super::options::ScenarioFile;
use super::records;
use crate::record::Record;
use crate::{Battle, BattleKey, Event};

/// Show one battle: the map, each turn and each roll
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray run scenarios/ford.ron --battle 7 --explain")]
pub(super) struct Arguments {
    #[command(flatten)]
    scenario: ScenarioFile,
    #[command(flatten)]
    battle: BattleFlags,
    #[command(flatten)]
    log: LogFlags,
    /// Write a record of the battle, for `replay`
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    #[command(flatten)]
    practice: PracticeFlags,
}

/// One battle of a batch.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct BattleFlags {
    /// The seed of the batch
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Which battle of that batch, from 0
    #[arg(long, default_value_t = 0, value_name = "I")]
    battle: u64,
}

impl BattleFlags {
    pub(super) fn key(self) -> BattleKey {
        BattleKey { seed: self.seed, index: self.battle }
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let blueprint = self.scenario.blueprint()?;
        let scenario = blueprint.build()?;
        self.record.as_deref().map(records::check_writable).transpose()?;
        let mut battle = Battle::new(&self.practice.practised(&blueprint)?.unwrap_or(scenario), self.battle.key());
        battle.set_explaining(self.log.explain);
        let Some(file) = &self.record else {
            self.log.print(self.battle.key(), events_of(&mut battle))?;
            return Ok(Status::Done);
        };
        // The record comes first, so that a closed pipe cannot lose it.

        let events = events_of(&mut battle).collect();
        let record = Record::new(&battle, events, &[]).map_err(|why| records::unreadable(file, &why))?;
        records::store(file, &record)?;
        self.log.print(self.battle.key(), record.events())?;
        Ok(Status::Done)
    }
}

/// A battle's events. The battle is played only as far as they are read.
fn events_of(battle: &mut Battle) -> impl Iterator<Item = Event> {
    let opening = battle.take_events();
    let steps = std::iter::from_fn(|| {
        battle.outcome().is_none().then(|| {
            battle.step();
            battle.take_events()
        })
    });
    opening.into_iter().chain(steps.flatten())
}
