//! `hexfray run`.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

use super::battle_log::LogFlags;
use super::exit::{Failure, Status};
use super::flags::PracticeFlags;
use super::options::ScenarioFile;
use super::{gauntlet, records, session};
use crate::record::Record;
use crate::study::HasOptions;
use crate::study::gauntlet::is_gauntlet;
use crate::{Battle, BattleKey, Event, Fault};

/// Show one battle: the map, each turn and each roll
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray run scenarios/ford.ron --battle 7 --explain")]
pub(super) struct Arguments {
    #[command(flatten)]
    scenario: ScenarioFile,
    #[command(flatten)]
    battle: BattleFlags,
    /// Which battle of a gauntlet's run, from 1; --battle then gives the run [default: the last that it reaches]
    #[arg(long, value_name = "K", conflicts_with = "record")]
    fight: Option<NonZero<usize>>,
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
        if self.fight.is_some() || is_gauntlet(&self.scenario.file) {
            return self.run_gauntlet();
        }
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

    fn run_gauntlet(self) -> Result<Status, Failure> {
        if self.record.is_some() {
            let fault = Fault::new("a record starts from a scenario, so it cannot hold a gauntlet's worn party");
            return Err(fault.hint("`hexfray gauntlet --report` gives a page with a replay").into());
        }
        let (BattleKey { seed, index: run }, file) = (self.battle.key(), &self.scenario.file);
        let mut gauntlet = gauntlet::load(file, &self.scenario)?.seed(seed);
        self.practice.apply(&mut gauntlet.options_mut().practice);
        let battles = gauntlet.battles_of(run)?;
        let Some(sample) = self.fight.map_or(battles.last(), |number| battles.get(number.get() - 1)) else {
            let fault = Fault::new(format!("run {run} ends with battle {}", battles.len()));
            return Err(fault.hint("take an earlier battle with --fight, or another run with --battle").into());
        };
        session::tell(&format!("Run {run}, battle {}", sample.label.as_deref().unwrap_or_default()));
        let mut battle = sample.battle();
        battle.set_explaining(self.log.explain);
        self.log.print(sample.key, events_of(&mut battle))?;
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
