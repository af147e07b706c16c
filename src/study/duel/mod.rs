//! The exact result of a duel between two species. See [`Duel`].

mod solve;

use serde::{Serialize, Serializer};

use self::solve::Solution;
use super::Error;
use super::stamp::Stamp;
use crate::{Battle, BattleKey, Scenario};

/// A duel between two adjacent Brutes, solved without sampling. This is `hexfray odds --duel`.
///
/// Only health, energy and balance may change in it: a species with traits or statuses, for example, is refused with
/// [`Error::DuelNotExact`].
///
/// ```
/// let ford = hexfray::Scenario::load("scenarios/ford.ron")?;
/// let duel = hexfray::study::Duel::new(&ford, "guard", "guard").run()?;
/// assert!((duel.sides[0].win_rate - duel.sides[1].win_rate).abs() < 1e-9);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Duel {
    scenario: Scenario,
    species: [String; 2],
}

/// How a duel comes out. The win rates and the timeout rate add up to 1. It serialises to the program's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DuelOdds {
    #[serde(flatten)]
    stamp: Stamp,
    /// The two species, in the order that they were given.
    pub sides: [DuellistOdds; 2],
    /// The chance that both still stand at the round limit.
    pub timeout_rate: f64,
    /// The mean length of the duel.
    #[serde(rename = "rounds", serialize_with = "as_mean")]
    pub mean_rounds: f64,
}

/// One species' chances in a duel.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DuellistOdds {
    /// The species.
    pub name: String,
    /// The chance that it wins.
    pub win_rate: f64,
    /// The chance that it has the first turn.
    pub first: f64,
}

/// Writes `{"mean": ...}`, as a batch does for its rounds.
fn as_mean<S: Serializer>(mean: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("mean", mean)])
}

impl Duel {
    /// A duel between two of the scenario's species, which may be the same.
    pub fn new(scenario: &Scenario, first: &str, second: &str) -> Self {
        Self { scenario: scenario.clone(), species: [first, second].map(str::to_owned) }
    }

    /// Solves the duel.
    pub fn run(&self) -> Result<DuelOdds, Error> {
        let mut battle =
            Battle::quiet(&self.scenario.arena(self.species.each_ref().map(|name| (name.as_str(), 1)), 1)?);
        battle.deploy(BattleKey::default());
        let Solution { wins, first, timeout, mean_rounds } =
            battle.arrange(|battle| Solution::default().solve(battle)).map_err(Error::DuelNotExact)?;
        let side =
            |side: usize| DuellistOdds { name: self.species[side].clone(), win_rate: wins[side], first: first[side] };
        Ok(DuelOdds { stamp: Stamp::default(), sides: [0, 1].map(side), timeout_rate: timeout, mean_rounds })
    }
}
