//! Battles of a [`Matchup`] between given armies, many pairings to a job.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use super::job::{Assignment, Job, Trial};
use super::matchup::{Matchup, Player};
use super::runner::Runner;
use crate::scenario::Army;
use crate::stats::evolution::mixed;
use crate::stats::{Confidence, Estimate, Merge, Sample, merge_fields, pooled};
use crate::{BattleKey, Faults, Scenario, SideId, Verdict};

/// What a player fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Lineup {
    /// What the scenario says: as a rule, a random draft.
    AsWritten,
    /// One of these for each battle, by lot. The shares add up to 1.
    Mix(Vec<(Army, f64)>),
}

impl Lineup {
    pub(super) fn only(army: &Army) -> Self {
        Self::Mix(vec![(army.clone(), 1.0)])
    }

    pub(super) fn most_used(&self) -> Option<&Army> {
        let Self::Mix(armies) = self else { return None };
        armies.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(army, _)| army)
    }

    /// The army for one battle. Each side has a lot of its own.
    fn draw(&self, key: BattleKey, side: SideId) -> Option<&Army> {
        let Self::Mix(armies) = self else { return None };
        let mut lot = mixed(mixed(key.seed, key.index), side.0.into()) as f64 / u64::MAX as f64;
        let drawn = armies.iter().find(|(_, share)| {
            lot -= share;
            lot < 0.0
        });
        drawn.or(armies.last()).map(|(army, _)| army)
    }
}

/// Some battles between two lineups. Bouts that have the same `battles` are fought on the same dice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Bout {
    /// By player.
    pub lineups: [Lineup; 2],
    pub battles: Range<u64>,
}

/// How some battles went for one player: the first, unless it was [turned](Self::of).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Record {
    pub wins: u64,
    pub losses: u64,
    /// Draws and timeouts.
    pub undecided: u64,
}

merge_fields!(Record: wins, losses, undecided);

impl Record {
    pub(super) fn battles(self) -> u64 {
        self.wins + self.losses + self.undecided
    }

    /// The first player's record, as it is for `player`.
    pub(super) fn of(self, player: Player) -> Self {
        let [wins, losses] = player.order(self.wins, self.losses);
        Self { wins, losses, ..self }
    }

    /// The win rate, where a battle that nobody won is half a win. It is a half if there were no battles.
    pub(super) fn score(self) -> f64 {
        match self.battles() {
            0 => 0.5,
            battles => (self.wins as f64 + self.undecided as f64 / 2.0) / battles as f64,
        }
    }

    /// Half wins vary less than wins and losses do, so Wilson's interval is on the safe side for them.
    pub(super) fn estimate(self, confidence: Confidence) -> Estimate {
        Estimate::wilson(self.score(), self.battles() as f64, confidence)
    }

    /// The battles as scores.
    pub(super) fn sample(self) -> Sample {
        let mut sample = Sample::default();
        for (score, battles) in [(1.0, self.wins), (0.5, self.undecided), (0.0, self.losses)] {
            (0..battles).for_each(|_| sample.add(score));
        }
        sample
    }

    /// None if there were no battles.
    pub(super) fn measured(self) -> Option<Estimate> {
        (self.battles() > 0).then(|| self.estimate(Confidence::DEFAULT))
    }
}

/// A bout's records, by seating and then by set-up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Records(pub Vec<Vec<Record>>);

impl Merge for Records {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }
}

impl Records {
    pub(super) fn total(&self) -> Record {
        pooled(self.0.iter().flatten())
    }

    pub(super) fn on_setup(&self, setup: usize) -> Record {
        pooled(self.0.iter().filter_map(|seating| seating.get(setup)))
    }

    /// For whoever had the first side.
    pub(super) fn of_first_side(&self, setup: usize) -> Record {
        let seated = self.0.iter().zip(Player::BOTH);
        pooled(&seated.filter_map(|(seating, player)| Some(seating.get(setup)?.of(player))).collect::<Vec<_>>())
    }
}

impl Runner {
    /// Fights the bouts as one job. A run that is stopped has fought the first of them.
    pub(super) fn bouts(&self, matchup: &Matchup, bouts: &[Bout], seed: u64) -> Vec<Records> {
        let scenarios = matchup.seatings.iter().map(|seating| &seating.scenario).collect();
        let job = BoutJob::new(scenarios, matchup.sides, bouts);
        let mut records = self.fight(&job, seed, 0..job.ends.last().copied().unwrap_or(0));
        records.resize(bouts.len(), Records::default());
        matchup.fought.fetch_add(records.iter().map(|own| own.total().battles()).sum(), Relaxed);
        records
    }

    /// The first player's record in so many `battles`, with the armies that the scenario drafts.
    pub(super) fn random_armies(&self, matchup: &Matchup, battles: u64, seed: u64) -> Record {
        self.bouts(matchup, &[Bout { lineups: [Lineup::AsWritten, Lineup::AsWritten], battles: 0..battles }], seed)[0]
            .total()
    }
}

/// Its trials are the battles of the first bout, then those of the second, and so on.
pub(super) struct BoutJob<'a> {
    /// By seating.
    scenarios: Vec<&'a Scenario>,
    sides: [SideId; 2],
    bouts: &'a [Bout],
    /// The trial after each bout's last.
    ends: Vec<u64>,
}

impl<'a> BoutJob<'a> {
    fn new(scenarios: Vec<&'a Scenario>, sides: [SideId; 2], bouts: &'a [Bout]) -> Self {
        let ends = bouts.iter().scan(0, |end, bout| {
            *end += bout.battles.end.saturating_sub(bout.battles.start);
            Some(*end)
        });
        Self { scenarios, sides, bouts, ends: ends.collect() }
    }
}

impl Job for BoutJob<'_> {
    const NAME: &'static str = "bouts";
    type Counts = Vec<Records>;
    type Details = ([u16; 2], Vec<Bout>);

    fn scenarios(&self) -> Vec<&Scenario> {
        self.scenarios.clone()
    }

    fn empty(&self) -> Vec<Records> {
        Vec::new()
    }

    fn play(&self, counts: &mut Vec<Records>, trial: &mut Trial) -> Option<()> {
        let place = self.ends.partition_point(|&end| end <= trial.index);
        let Bout { lineups, battles } = self.bouts.get(place)?;
        let key = BattleKey { seed: trial.seed, index: battles.end - (self.ends[place] - trial.index) };
        let (setups, seatings) = (self.scenarios[0].compiled_setups().len(), self.scenarios.len());
        let seating = (key.index / setups as u64 % seatings as u64) as usize;
        let (scenario, sides) = (self.scenarios[seating], [0, 1].map(|player| self.sides[(player + seating) % 2]));
        let armies = sides.iter().zip(lineups).filter_map(|(&side, lineup)| Some((side, lineup.draw(key, side)?)));

        let battle = &mut trial.battles[seating];
        trial.runner.own_policies.install(battle);
        battle.deploy_with(key, &armies.collect::<Vec<_>>());
        let verdict = battle.run()?.verdict;

        counts.resize(counts.len().max(place + 1), Records::default());
        let Records(records) = &mut counts[place];
        records.resize_with(seatings, || vec![Record::default(); setups]);
        let record = &mut records[seating][scenario.setup_index(key.index)];
        match verdict {
            Verdict::Won(alliance) if alliance == scenario.compiled(0).sides[sides[0].index()].alliance.0 => {
                record.wins += 1;
            }
            Verdict::Won(_) => record.losses += 1,
            Verdict::Draw | Verdict::Timeout => record.undecided += 1,
        }
        Some(())
    }

    fn details(&self) -> Self::Details {
        (self.sides.map(|side| side.0), self.bouts.to_vec())
    }

    fn resume(scenarios: &[Scenario], (sides, bouts): Self::Details, work: Assignment) -> Result<Vec<u8>, Faults> {
        Ok(work.fight(&BoutJob::new(scenarios.iter().collect(), sides.map(SideId), &bouts)))
    }
}
