//! Every faction against every other. See [`League`].

#[cfg(test)]
mod calibration;
mod judge;
mod result;

use self::judge::Table;
pub use self::result::{FactionMatchup, Judgement, LeagueResult, Rate, SetupRate, Standing, Tilt};
use super::armies::{Depth, Effort, LeaderCallback, Mix, Search, check_size, effort_setters};
use super::bout::{Bout, Lineup, Records};
use super::builder::{Study, study_methods};
use super::matchup::Matchup;
use super::practice::Seeds;
use super::{Error, Options, Runner, SampleBattle, shared_setters};
use crate::stats::Merge;
use crate::{Blueprint, Fault};

/// Has every faction meet every other on every set-up, from both sides. This is `hexfray league`.
///
/// Each matchup gets 1,500 battles on each set-up by default. The factions take the places of the first side of each
/// alliance that drafts.
///
/// ```
/// use hexfray::{Blueprint, study::League};
///
/// let mut blueprint = Blueprint::load("scenarios/draft.ron")?;
/// blueprint.set("sides.*.policy=Brute")?;
/// blueprint.set(r#"factions={"Trolls": (from: ["troll"]), "Bones": (from: ["skeleton"], budget: 12)}"#)?;
/// let report = League::new(&blueprint).battles(10).run()?;
/// assert_eq!(report.strong, ["Trolls"]);
/// # Ok::<(), hexfray::study::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct League {
    blueprint: Blueprint,
    options: Options,
    /// Empty for all.
    factions: Vec<String>,
    margin: f64,
    is_best: bool,
    effort: Effort,
    on_best: Option<LeaderCallback>,
}

shared_setters!(League);
study_methods!(League => LeagueResult);
effort_setters!(League, "800");

impl League {
    /// A league of this blueprint's factions.
    pub fn new(blueprint: &Blueprint) -> Self {
        let (options, effort) = (Options::new(1_500), Effort { battles: 800, rounds: 8 });
        Self {
            blueprint: blueprint.clone(),
            options,
            factions: Vec::new(),
            margin: 0.0,
            is_best: false,
            effort,
            on_best: None,
        }
    }

    /// Has only these factions meet.
    pub fn factions(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.factions.extend(names.into_iter().map(Into::into));
        self
    }

    /// Names only what is clearly more than this far from even, such as 0.05. The default is 0.
    pub fn margin(mut self, margin: f64) -> Self {
        self.margin = margin;
        self
    }

    /// Has each faction bring its best armies against each other, as [`Armies`](super::Armies) finds them, in place of
    /// random ones.
    pub fn best(mut self) -> Self {
        self.is_best = true;
        self
    }

    /// The best armies of a matchup's factions: as lineups, and as they do in so many `fresh` battles.
    fn lineups(&self, runner: &Runner, matchup: &Matchup, fresh: u64) -> Result<([Lineup; 2], Vec<Mix>), Fault> {
        let search = Search::new(runner, matchup, self.options.seed, self.effort)?.followed_by(self.on_best.clone());
        let mut found = search.equilibrium(Default::default());
        let mixes = search.assess(&mut found, fresh, Depth::Answers).into_iter().filter(|mix| !mix.armies.is_empty());
        Ok((found.mixes.map(Lineup::Mix), mixes.collect()))
    }
}

/// Fights so many `battles` of each matchup. Each has the dice of its place in the league, which for the first is `first`.
fn play(runner: &Runner, fixtures: &[(&Matchup, [Lineup; 2])], seed: u64, first: u64, battles: u64) -> Vec<Records> {
    /// The matchups take turns, so that a league that is stopped has battles of them all.
    const TURNS: u64 = 8;
    let (mut all, places): (_, Vec<u64>) =
        (vec![Records::default(); fixtures.len()], (0..fixtures.len() as u64).collect());
    for turn in 0..TURNS {
        all.merge(&runner.each(&places, |runner, &place| {
            let (matchup, lineups) = &fixtures[place as usize];
            let [start, end] = [turn, turn + 1].map(|turn| (first + place) * battles + turn * battles / TURNS);
            runner.bouts(matchup, &[Bout { lineups: lineups.clone(), battles: start..end }], seed).swap_remove(0)
        }));
    }
    all
}

impl Study for League {
    type Result = LeagueResult;

    fn run_on(&self, runner: &Runner, blueprint: &Blueprint) -> Result<(LeagueResult, Vec<SampleBattle>), Error> {
        if !(0.0..0.5).contains(&self.margin) {
            return Err(Fault::new("a margin is from 0 up to 0.5").hint("0.05 is five percentage points").into());
        }
        let matchups = Matchup::league(blueprint, &self.factions)?;
        // Each faction has each side equally often.
        let (seed, battles) = (self.options.seed, self.options.battles.next_multiple_of(2));
        let (whole, fresh) = (battles * matchups[0].setups() as u64, battles.div_ceil(3));
        let search = u128::from(self.effort.planned()) + Depth::Answers.planned(self.effort, fresh, 0);
        let each = u128::from(whole) + if self.is_best { search } else { 0 };
        runner.monitor.expect(check_size(each * matchups.len() as u128)?);
        matchups.iter().filter(|_| self.is_best).try_for_each(|matchup| matchup.markets().map(drop))?;
        let count = matchups.len();
        runner.practice.plan(2 * count);
        let practised =
            |(place, matchup): (usize, Matchup)| matchup.practised(runner, "", Seeds::of_variant(place, count));
        let matchups: Vec<_> = matchups.into_iter().enumerate().map(practised).collect();

        let (records, lineups, mixes) = if self.is_best {
            // Each matchup is played as soon as its armies are known, so that a league that is stopped has some results.
            let places: Vec<_> = matchups.iter().zip(0..).collect();
            let played = runner.each(&places, |runner, &(matchup, place)| {
                let (lineups, mixes) = self.lineups(runner, matchup, fresh)?;
                let records = play(runner, &[(matchup, lineups.clone())], seed, place, whole).swap_remove(0);
                Ok((records, lineups, mixes))
            });
            played.into_iter().collect::<Result<(Vec<_>, Vec<_>, Vec<_>), Fault>>()?
        } else {
            let random = [Lineup::AsWritten, Lineup::AsWritten];
            let fixtures: Vec<_> = matchups.iter().map(|matchup| (matchup, random.clone())).collect();
            (play(runner, &fixtures, seed, 0, whole), vec![random; count], Vec::new())
        };

        let unevenness = |place: &usize| (records[*place].total().score() - 0.5).abs();
        let shown = (0..count).max_by(|a, b| unevenness(a).total_cmp(&unevenness(b))).unwrap_or(0);
        let sample = matchups[shown].sample(runner, &self.options, lineups[shown].each_ref().map(Lineup::most_used))?;
        let (scenario, sides) = (matchups[0].scenario(), matchups[0].sides);
        let table = Table {
            setups: scenario.compiled_setups().iter().map(|compiled| compiled.setup.clone()).collect(),
            pairs: matchups.iter().map(|matchup| matchup.names.clone()).zip(records).collect(),
            margin: self.margin,
        };
        let result = LeagueResult {
            scenario: scenario.name().to_owned(),
            seed,
            battles,
            best: self.is_best,
            sides: sides.map(|side| scenario.compiled(0).sides[side.index()].name.clone()),
            mixes: mixes.concat(),
            ..table.judged()
        };
        Ok((result, vec![sample]))
    }
}
