//! What a clever player would buy. See [`Armies`].

mod assess;
mod candidates;
mod oracle;
mod payoffs;
mod result;
mod search;
mod surrogate;

pub(super) use self::assess::Depth;
pub(super) use self::candidates::{Candidates, Lots};
pub use self::result::{
    Answer, ArmiesResult, ArmyList, Contender, Leader, Mix, MixedArmy, RankedArmy, SpeciesUse, Taken,
};
pub(super) use self::search::{Effort, Equilibrium, LeaderCallback, Search, check_size};
use super::bout::{Lineup, Record};
use super::builder::{Study, study_methods};
use super::matchup::{Matchup, Player};
use super::practice::Seeds;
use super::{Error, Options, Runner, SampleBattle, shared_setters};
use crate::scenario::Army;
use crate::stats::{Estimate, share};
use crate::{Blueprint, Fault, Faults};

/// How many of a side's best armies are measured.
const RANKED: usize = 4;
/// The search for those gets so many times the battles of the others, since it gives the first answer.
const FIRST_EFFORT: u64 = 2;

/// Finds the strongest armies that a budget buys, and what answers them. This is `hexfray armies`.
///
/// It looks for each side's best army against the other as the scenario has it. Then each side answers the other in
/// turn, until no new army gains. Every figure is from fresh dice: 600 battles by default.
///
/// ```
/// use hexfray::{Blueprint, study::Armies};
///
/// let mut blueprint = Blueprint::load("scenarios/draft.ron")?;
/// blueprint.set("sides.*.policy=Brute")?;
/// let report = Armies::new(&blueprint).side("West").search_battles(60).rounds(1).battles(20).run()?;
/// let best = &report.armies[0];
/// println!("{} should buy {}", best.side, best.army);
/// assert!(best.army.cost <= 40.0);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Armies {
    blueprint: Blueprint,
    options: Options,
    side: Option<String>,
    factions: Option<[String; 2]>,
    effort: Effort,
    on_best: Option<LeaderCallback>,
}

shared_setters!(Armies);
study_methods!(Armies => ArmiesResult);

/// Gives a builder with the fields `effort` and `on_best` their setters.
macro_rules! effort_setters {
    ($builder:ty, $battles:literal) => {
        impl $builder {
            #[doc = concat!("Sets the battles of each search for one best army; ", $battles, " by default.")]
            pub fn search_battles(mut self, battles: u64) -> Self {
                self.effort.battles = battles.max(1);
                self
            }

            /// Sets how often, at most, each player looks for an answer to the other: from 1 to 50, and 8 by default.
            pub fn rounds(mut self, rounds: u32) -> Self {
                self.effort.rounds = rounds.clamp(1, $crate::study::armies::Effort::MAX_ROUNDS);
                self
            }

            /// Calls `callback` with the winner of each search for one best army.
            pub fn on_best(
                mut self,
                callback: impl Fn(&$crate::study::armies::Leader) + Send + Sync + 'static,
            ) -> Self {
                self.on_best = Some($crate::study::armies::LeaderCallback(std::sync::Arc::new(callback)));
                self
            }
        }
    };
}
pub(super) use effort_setters;

effort_setters!(Armies, "2,400");

impl Armies {
    /// A search of a scenario that has two alliances, of which at least one drafts.
    pub fn new(blueprint: &Blueprint) -> Self {
        let (options, effort) = (Options::new(600), Effort { battles: 2_400, rounds: 8 });
        Self { blueprint: blueprint.clone(), options, side: None, factions: None, effort, on_best: None }
    }

    /// Ranks only the armies of this side, or of this one of the [factions](Self::factions). The other still answers.
    pub fn side(mut self, name: impl Into<String>) -> Self {
        self.side = Some(name.into());
        self
    }

    /// Has these two factions meet, each on each side in turn, in place of the sides' own drafts.
    pub fn factions(mut self, first: impl Into<String>, second: impl Into<String>) -> Self {
        self.factions = Some([first.into(), second.into()]);
        self
    }

    /// The matchup, and the players whose armies are ranked.
    fn players(&self, blueprint: &Blueprint) -> Result<(Matchup, Vec<Player>), Faults> {
        let matchup = match &self.factions {
            Some(factions) => Matchup::league(blueprint, factions)?.swap_remove(0),
            None => Matchup::of_sides(blueprint, self.side.as_deref())?,
        };
        let (markets, mut players) = (matchup.markets()?, Player::BOTH.to_vec());
        players.retain(|player| self.side.as_ref().is_none_or(|side| *side == matchup.names[player.index()]));
        if players.is_empty() {
            let fault = Fault::new(format!("the side must be one of the factions, {}", matchup.names.join(" or ")));
            return Err(fault.into());
        }
        players.retain(|player| !markets[player.index()].offers.is_empty());
        if players.is_empty() {
            let who = self.side.as_ref().map_or("no side drafts".to_owned(), |side| format!("`{side}` does not draft"));
            let hint = "give a side `draft: (from: [\"a\", \"b\"], budget: 30)`, and each species a `cost`";
            return Err(Fault::new(format!("{who}, so there are no armies to choose from")).hint(hint).into());
        }
        Ok((matchup, players))
    }
}

impl Search<'_> {
    /// A player's `count` best armies against the other as the scenario has it, in the order of their `fresh` battles.
    pub(super) fn rank(&self, player: Player, count: usize, battles: u64, fresh: u64) -> Vec<(Army, RankedArmy)> {
        let mut armies = self.best_as_written(player, battles);
        armies.truncate(count);
        let records = self.measure(player, &armies, &Lineup::AsWritten, fresh);
        let mut ranked: Vec<(Army, Record)> = armies.into_iter().zip(records).collect();
        // An army whose battles were cut short may not pass one that fought them all.
        let merit = |record: &Record| share(record.wins, fresh);
        ranked.sort_by(|a, b| merit(&b.1).total_cmp(&merit(&a.1)));
        let describe = |(army, record): (Army, Record)| {
            let rate = record.measured().map(|_| Estimate::rate(record.wins, record.battles()));
            let (side, list) = (self.matchup.names[player.index()].clone(), self.list(player, &army));
            let (win_rate, interval) = rate.map(|rate| (rate.value, rate.interval)).unzip();
            (army, RankedArmy { side, army: list, win_rate, interval })
        };
        ranked.into_iter().map(describe).collect()
    }

    /// None if the player has no choice, or the study was stopped.
    fn answer(&self, player: Player, army: &Army, against: &Army, battles: u64) -> Option<Answer> {
        let list = Some(self.list(player, army)).filter(|list| !list.units.is_empty())?;
        let rate = self.measure(player, std::slice::from_ref(army), &Lineup::only(against), battles)[0].measured()?;
        let (side, against) = (self.matchup.names[player.index()].clone(), self.list(player.other(), against));
        Some(Answer { side, army: list, against, win_rate: rate.value, interval: rate.interval })
    }
}

impl Study for Armies {
    type Result = ArmiesResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(ArmiesResult, Vec<SampleBattle>), Error> {
        let (&Options { seed, battles, .. }, effort) = (&self.options, self.effort);
        let (matchup, players) = self.players(blueprint)?;
        let species = matchup.markets()?.iter().map(|market| market.offers.len()).sum();
        let for_each_player =
            u128::from(FIRST_EFFORT - 1) * u128::from(effort.battles) + (RANKED as u128 + 1) * u128::from(battles);
        let planned = u128::from(effort.planned()) + Depth::Species.planned(effort, battles, species);
        runner.monitor.expect(check_size(planned + for_each_player * players.len() as u128)?);
        runner.practice.plan(matchup.seatings.len());
        let matchup = matchup.practised(runner, "", Seeds::Several);
        let search = Search::new(runner, &matchup, seed, effort)?.followed_by(self.on_best.clone());

        let (mut ranked, mut starts) = (Vec::new(), [Vec::new(), Vec::new()]);
        for &player in &players {
            let own = search.rank(player, RANKED, FIRST_EFFORT * effort.battles, battles);
            starts[player.index()].extend(own.first().map(|(army, _)| army.clone()));
            ranked.extend(own.into_iter().map(|(army, ranked)| (player, army, ranked)));
        }
        ranked.sort_by(|a, b| b.2.win_rate.unwrap_or(-1.0).total_cmp(&a.2.win_rate.unwrap_or(-1.0)));
        let mut found = search.equilibrium(starts.clone());
        let answer = |player: &Player| {
            let army = found.first_answers[player.other().index()].as_ref()?;
            search.answer(player.other(), army, starts[player.index()].first()?, battles)
        };
        let answers = players.iter().filter_map(answer).collect();
        let mixes = search.assess(&mut found, battles, Depth::Species).into_iter();
        let mixes = mixes.filter(|mix| !mix.species.is_empty() && !mix.armies.is_empty()).collect();

        let sample = ranked
            .first()
            .map(|(player, army, _)| matchup.sample(runner, &self.options, player.order(Some(army), None)));
        let samples = sample.into_iter().collect::<Result<_, _>>()?;
        let (scenario, sides) = (matchup.scenario().name().to_owned(), matchup.names.clone());
        let armies = ranked.into_iter().map(|(.., ranked)| ranked).collect();
        Ok((ArmiesResult { scenario, seed, battles, sides, armies, answers, mixes }, samples))
    }
}
