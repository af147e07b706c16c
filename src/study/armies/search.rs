//! Both players' best armies: each answers the other's mix in turn, until no new army gains (double oracle).

use std::fmt;
use std::sync::Arc;

use super::candidates::Candidates;
use super::oracle::Oracle;
use super::payoffs::{Payoffs, Shares};
use super::result::{ArmyList, Leader};
use crate::document::Fault;
use crate::scenario::Army;
use crate::stats::evolution::mixed;
use crate::study::bout::Lineup;
use crate::study::matchup::{Matchup, Player};
use crate::study::runner::Runner;

/// An army that wins no more than this beyond its player's mix is no reason to go on.
const LEAST_GAIN: f64 = 0.03;
/// One round can miss a better army by bad luck, so the search ends only after so many in a row have found none.
const QUIET_ROUNDS: u32 = 2;
const MAX_SPECIES: usize = 64;
/// The most battles that a study of armies or factions may plan.
const MAX_PLANNED: u64 = 1_000_000_000;

/// How hard to search.
#[derive(Clone, Copy, Debug)]
pub(in crate::study) struct Effort {
    /// For the best army against one lineup.
    pub battles: u64,
    /// How often, at most, each player looks for an answer.
    pub rounds: u32,
}

impl Effort {
    pub(in crate::study) const MAX_ROUNDS: u32 = 50;

    /// The most battles of the oracles of [`Search::equilibrium`], which its caller announces. Those among the armies
    /// that it keeps come on top, and announce themselves.
    pub(in crate::study) fn planned(self) -> u64 {
        self.battles.saturating_mul(2 * (u64::from(self.rounds) + 1))
    }
}

/// Refuses a study that plans too many battles.
pub(in crate::study) fn check_size(planned: u128) -> Result<u64, Fault> {
    u64::try_from(planned).ok().filter(|planned| *planned <= MAX_PLANNED).ok_or_else(|| {
        Fault::new(format!("this study could take {planned} battles, and the limit is {MAX_PLANNED}"))
            .hint("take fewer battles for each result or for each search, or fewer factions")
    })
}

/// Who is told of each army that takes the lead.
#[derive(Clone)]
pub(in crate::study) struct LeaderCallback(pub Arc<dyn Fn(&Leader) + Send + Sync>);

impl fmt::Debug for LeaderCallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LeaderCallback")
    }
}

/// A search of one matchup. Its dice come from `seed`, but are never that seed's own, which stay fresh.
#[derive(Debug)]
pub(in crate::study) struct Search<'a> {
    pub(super) runner: &'a Runner,
    pub matchup: &'a Matchup,
    pub(super) candidates: [Candidates; 2],
    pub(super) seed: u64,
    pub effort: Effort,
    on_best: Option<LeaderCallback>,
}

/// Where a search ended.
#[derive(Debug)]
pub(in crate::study) struct Equilibrium<'a> {
    /// By player. They are empty if the search was stopped before each player had an army.
    pub mixes: [Shares; 2],
    pub rounds: u32,
    /// Whether the last round found no army that gains.
    pub is_settled: bool,
    /// Each player's best answer to the other's first army.
    pub(super) first_answers: [Option<Army>; 2],
    /// Each player's search against the other's final mix, unless the search was stopped.
    pub(super) oracles: Vec<Oracle<'a>>,
}

impl Equilibrium<'_> {
    /// A player's best army against the other's mix, unless the search was stopped.
    pub(in crate::study) fn best(&self, player: Player) -> Option<&Army> {
        self.oracles.get(player.index())?.ranking.first()
    }
}

impl<'a> Search<'a> {
    pub(in crate::study) fn new(
        runner: &'a Runner,
        matchup: &'a Matchup,
        seed: u64,
        effort: Effort,
    ) -> Result<Self, Fault> {
        let markets = matchup.markets()?;
        if let Some((market, name)) = markets.iter().zip(&matchup.names).find(|own| own.0.offers.len() > MAX_SPECIES) {
            let message =
                format!("`{name}` has {} species to buy, and the limit is {MAX_SPECIES}", market.offers.len());
            return Err(Fault::new(message).hint("offer fewer"));
        }
        Ok(Self { runner, matchup, candidates: markets.map(Candidates::new), seed, effort, on_best: None })
    }

    pub(in crate::study) fn followed_by(self, on_best: Option<LeaderCallback>) -> Self {
        Self { on_best, ..self }
    }

    pub(in crate::study) fn list(&self, player: Player, army: &Army) -> ArmyList {
        let market = &self.candidates[player.index()].market;
        ArmyList { units: market.units(army), cost: market.cost(army) as f64 / 10.0 }
    }

    /// A player's best armies against the other as the scenario has it, the very best first.
    pub(in crate::study) fn best_as_written(&self, player: Player, battles: u64) -> Vec<Army> {
        self.searched(self.runner, self.oracle(player, Lineup::AsWritten, 0), &[], battles).ranking
    }

    /// Starts from these armies of each player, or else from its best against the other as the scenario has it.
    pub(in crate::study) fn equilibrium(&self, starts: [Vec<Army>; 2]) -> Equilibrium<'_> {
        let (runner, battles) = (self.runner, self.effort.battles);
        let mut payoffs = Payoffs::new(self.matchup, mixed(self.seed, u64::MAX));
        for (player, mut armies) in Player::BOTH.into_iter().zip(starts) {
            if armies.is_empty() {
                armies.extend(self.best_as_written(player, battles).into_iter().next());
            }
            armies.iter().for_each(|army| payoffs.keep(player, army));
        }
        let (mixes, first_answers, oracles) = Default::default();
        let mut found = Equilibrium { mixes, rounds: 0, is_settled: false, first_answers, oracles };
        let (mut known, mut quiet_rounds) = (payoffs.armies.clone(), 0);
        while found.rounds < self.effort.rounds && quiet_rounds < QUIET_ROUNDS && !runner.monitor.is_stopped() {
            let mixes = payoffs.solve(runner, battles.div_ceil(5));
            if runner.monitor.is_stopped() {
                break;
            }
            (found.mixes, found.rounds) = (mixes, found.rounds + 1);
            found.oracles = runner.each(&Player::BOTH, |runner, &player| {
                let foe = Lineup::Mix(found.mixes[player.other().index()].clone());
                let oracle = self.oracle(player, foe, found.rounds).knowing(found.oracles.get(player.index()));
                self.searched(runner, oracle, &known[player.index()], battles)
            });
            quiet_rounds += 1;
            for (player, oracle) in Player::BOTH.into_iter().zip(&found.oracles) {
                let Some(answer) = oracle.ranking.first() else { continue };
                found.first_answers[player.index()].get_or_insert_with(|| answer.clone());
                if payoffs.gain(runner, player, answer, &found.mixes, battles.div_ceil(4)) > LEAST_GAIN {
                    quiet_rounds = 0;
                }
                payoffs.keep(player, answer);
                known[player.index()] = [&payoffs.armies[player.index()][..], &oracle.ranking].concat();
            }
        }
        found.is_settled = quiet_rounds > 0;
        if runner.monitor.is_stopped() {
            (found.is_settled, found.oracles) = (false, Vec::new());
        }
        found
    }

    /// A player's search for its best army against a lineup, on the dice of one round.
    fn oracle(&self, player: Player, foe: Lineup, round: u32) -> Oracle<'_> {
        let seed = mixed(self.seed, 2 * u64::from(round) + player.index() as u64);
        Oracle::new(self.matchup, &self.candidates[player.index()], player, foe, seed)
    }

    /// Runs a search, and tells of its winner.
    fn searched<'o>(&self, runner: &Runner, oracle: Oracle<'o>, known: &[Army], battles: u64) -> Oracle<'o> {
        let player = oracle.player;
        let oracle = oracle.search(runner, known, battles);
        let best = oracle.ranking.first().map(|army| self.list(player, army)).filter(|army| !army.units.is_empty());
        if let Some((LeaderCallback(callback), army)) = self.on_best.as_ref().zip(best) {
            let [side, against] = [player, player.other()].map(|own| self.matchup.names[own.index()].clone());
            callback(&Leader { side, against, army });
        }
        oracle
    }
}
