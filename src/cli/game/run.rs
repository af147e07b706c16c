//! `hexfray run`.

use clap::Args;

use super::show::Showing;
use crate::cli::options::ScenarioFile;
use crate::cli::{Failure, Status};
use crate::{Battle, BattleKey, Event};

/// Show one battle: the map, each turn and each roll
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray run scenarios/ford.ron --battle 7 --explain")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    scenario: ScenarioFile,
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    showing: Showing,
}

/// One battle of a batch.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Which {
    /// The seed of the batch
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Which battle of that batch, from 0
    #[arg(long, default_value_t = 0, value_name = "I")]
    battle: u64,
}

impl Which {
    pub(super) fn key(self) -> BattleKey {
        BattleKey { seed: self.seed, index: self.battle }
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let mut battle = Battle::new(&self.scenario.scenario()?, self.which.key());
        battle.set_explaining(self.showing.explain);
        self.showing.print(self.which.key(), events_of(&mut battle))?;
        Ok(Status::Done)
    }
}

/// Plays only as far as its events are asked for.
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
