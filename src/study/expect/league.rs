//! The expectations that speak of matchups, of the best armies, and of each species' place in them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::result::ExpectationResult;
use crate::scenario::{Army, Expectation, LeagueMetric, Subject};
use crate::stats::Scale;
use crate::study::armies::{ArmyList, Effort, Equilibrium, Search, check_size};
use crate::study::bout::{Bout, Lineup, Record, Records};
use crate::study::matchup::{Matchup, Player};
use crate::study::practice::Seeds;
use crate::study::{Measure, Runner};
use crate::{Blueprint, Fault, Faults, Scenario};

// An army takes a search to find, and there are many species. So these get one part in so many of a matchup's battles.
const SEARCH_PART: u64 = 4;
const BEST_ARMY_PART: u64 = 4;
const SPECIES_PART: u64 = 5;
/// For choosing the army that a figure is of.
const CHOICE_PART: u64 = 20;

/// One win rate. A matchup is an index of [`LeagueFigures::matchups`].
#[derive(Clone, Debug)]
pub(in crate::study) enum Figure {
    /// The first player's, with drafted armies, on one set-up or on all.
    Matchup { matchup: usize, setup: Option<usize> },
    /// That of a player's best army against the other's mix.
    BestArmy { matchup: usize, player: Player },
    /// That of the best army with a species against the other's mix, in the matchup where it does best.
    Species(Vec<Stall>),
}

/// Where a species is on offer.
#[derive(Clone, Copy, Debug)]
pub(in crate::study) struct Stall {
    pub matchup: usize,
    pub player: Player,
    pub offer: usize,
}

/// The figures that a scenario's expectations of its league come to. Which they are does not depend on the costs.
#[derive(Debug, Default)]
pub(in crate::study) struct LeagueFigures {
    pub matchups: Vec<Matchup>,
    /// Each with its expectation, and with what it is in words.
    pub figures: Vec<(Figure, Expectation, String)>,
}

impl LeagueFigures {
    /// `scenario` is what `blueprint` builds.
    pub(in crate::study) fn new(blueprint: &Blueprint, scenario: &Scenario) -> Result<Self, Faults> {
        let mut league = Self::default();
        for expectation in scenario.expectations() {
            let Subject::League(metric) = expectation.subject else { continue };
            if league.matchups.is_empty() {
                league.matchups = match scenario.factions().len() {
                    0 | 1 => vec![Matchup::of_sides(blueprint, None)?],
                    _ => Matchup::league(blueprint, &[])?,
                };
            }
            let figures = league.figures_of(metric);
            if figures.is_empty() {
                let hint = "give a side `draft: (from: [\"a\", \"b\"], budget: 30)`, or take the expectation out";
                return Err(Fault::new("an expectation speaks of armies, and no side drafts").hint(hint).into());
            }
            league.figures.extend(figures.into_iter().map(|(figure, words)| (figure, expectation.clone(), words)));
        }
        Ok(league)
    }

    fn figures_of(&self, metric: LeagueMetric) -> Vec<(Figure, String)> {
        let mut figures = Vec::new();
        for (matchup, own) in self.matchups.iter().enumerate() {
            let pair = |player: Player| [player, player.other()].map(|player| &own.names[player.index()]);
            let drafts = Player::BOTH.into_iter().filter_map(|player| Some((player, own.draft(player)?)));
            let meeting = own.names.join(" against ");
            match metric {
                LeagueMetric::Matchups => figures.push((Figure::Matchup { matchup, setup: None }, meeting)),
                LeagueMetric::MatchupsBySetup => {
                    figures.extend(own.scenario().compiled_setups().iter().enumerate().map(|(setup, compiled)| {
                        let place = compiled.setup.as_ref().map(|name| format!(" on {name}")).unwrap_or_default();
                        (Figure::Matchup { matchup, setup: Some(setup) }, format!("{meeting}{place}"))
                    }));
                }
                LeagueMetric::BestArmy => figures.extend(drafts.map(|(player, _)| {
                    let [name, other] = pair(player);
                    (Figure::BestArmy { matchup, player }, format!("best of {name} against {other}"))
                })),
                LeagueMetric::EachSpecies => {
                    for (player, draft) in drafts {
                        let offers = &draft.market.offers;
                        let is_first = |offer: usize| offers[..offer].iter().all(|own| own.name != offers[offer].name);
                        for offer in (0..offers.len()).filter(|&offer| draft.limits[offer].most > 0 && is_first(offer))
                        {
                            let words = format!("best of {} with {}", pair(player)[0], offers[offer].name);
                            let stall = Stall { matchup, player, offer };
                            match figures.iter_mut().find(|(_, known)| *known == words) {
                                Some((Figure::Species(stalls), _)) => stalls.push(stall),
                                _ => figures.push((Figure::Species(vec![stall]), words)),
                            }
                        }
                    }
                }
            }
        }
        figures
    }

    /// Once the factions have had any practice, as part of a study's `variant`.
    pub(in crate::study) fn practised(self, runner: &Runner, variant: &str) -> Self {
        let matchups = self.matchups.into_iter().map(|matchup| matchup.practised(runner, variant, Seeds::One));
        Self { matchups: matchups.collect(), ..self }
    }

    /// Whether any figure needs the best armies.
    pub(in crate::study) fn has_armies(&self) -> bool {
        self.figures.iter().any(|(figure, ..)| !matches!(figure, Figure::Matchup { .. }))
    }

    /// How many have been fought.
    pub(in crate::study) fn battles(&self) -> u64 {
        self.matchups.iter().map(|matchup| matchup.fought.load(Relaxed)).sum()
    }

    /// Each figure, from so many `battles` of each matchup. An army is measured on dice that did not choose it.
    pub(super) fn measure(
        &self,
        runner: &Runner,
        seed: u64,
        battles: u64,
    ) -> Result<Vec<(Expectation, ExpectationResult)>, Fault> {
        let effort = Effort { battles: battles.div_ceil(SEARCH_PART), rounds: 8 };
        let searched = if self.has_armies() { &self.matchups[..] } else { &[] };
        let planned = u128::from(effort.planned()) * searched.len() as u128;
        check_size(planned + u128::from(battles) * self.figures.len() as u128)?;
        runner.monitor.expect(planned as u64);
        let searches = searched.iter().map(|matchup| Search::new(runner, matchup, seed, effort));
        let searches = searches.collect::<Result<Vec<_>, _>>()?;
        let found = searches.iter().map(|search| search.equilibrium(Default::default())).collect();
        let (matchups, drafted) = (&self.matchups, vec![None; self.matchups.len()]);
        let mut trials = Trials {
            runner,
            matchups,
            searches: &searches,
            found,
            drafted,
            contenders: BTreeMap::new(),
            seed,
            battles,
        };
        let judged = self.figures.iter().map(|(figure, expectation, words)| {
            let (record, army) = trials.measure(figure);
            let measure = Measure { name: words.clone(), scale: Scale::Rate };
            let name = expectation.name.as_ref().map(|name| format!("{name}: {words}"));
            let result = ExpectationResult::new(expectation, measure, record.sample());
            (expectation.clone(), ExpectationResult { name, army, ..result })
        });
        Ok(judged.collect())
    }
}

/// An army that a figure may be of.
#[derive(Clone)]
struct Contender {
    matchup: usize,
    player: Player,
    army: Army,
    /// Against the other's mix, on other dice than those that it would be measured on.
    score: f64,
}

/// The battles of one measurement. All that is listed goes by matchup.
struct Trials<'a> {
    runner: &'a Runner,
    matchups: &'a [Matchup],
    searches: &'a [Search<'a>],
    found: Vec<Equilibrium<'a>>,
    /// The battles of drafted armies, once a figure has asked for them.
    drafted: Vec<Option<Records>>,
    /// By matchup and player, once a figure has asked for them.
    contenders: BTreeMap<(usize, usize), Vec<Contender>>,
    seed: u64,
    battles: u64,
}

impl Trials<'_> {
    fn measure(&mut self, figure: &Figure) -> (Record, Option<ArmyList>) {
        let (field, part) = match *figure {
            Figure::Matchup { matchup, setup } => {
                let records = self.drafted(matchup);
                return (setup.map_or_else(|| records.total(), |setup| records.on_setup(setup)), None);
            }
            Figure::BestArmy { matchup, player } => (self.contenders(matchup, player), BEST_ARMY_PART),
            Figure::Species(ref stalls) => {
                let holders = stalls.iter().flat_map(|&Stall { matchup, player, offer }| {
                    self.contenders(matchup, player).into_iter().filter(move |own| own.army.0[offer] > 0)
                });
                (holders.collect(), SPECIES_PART)
            }
        };
        let best = field.into_iter().max_by(|a, b| a.score.total_cmp(&b.score));
        let Some(Contender { matchup, player, army, .. }) = best else { return (Record::default(), None) };
        let record = self.against_mix(matchup, player, &army, 0..self.battles.div_ceil(part));
        (record, Some(self.searches[matchup].list(player, &army)))
    }

    fn drafted(&mut self, matchup: usize) -> Records {
        let records = self.drafted[matchup].take();
        let records =
            records.unwrap_or_else(|| self.fight(matchup, [Lineup::AsWritten, Lineup::AsWritten], 0..self.battles));
        self.drafted[matchup].insert(records).clone()
    }

    /// The search's best army, and its best with each species. Any of them may prove the very best.
    fn contenders(&mut self, matchup: usize, player: Player) -> Vec<Contender> {
        if let Some(known) = self.contenders.get(&(matchup, player.index())) {
            return known.clone();
        }
        let (search, found) = (&self.searches[matchup], &mut self.found[matchup]);
        let mut armies: BTreeSet<_> = found.best(player).into_iter().cloned().collect();
        let offers = self.matchups[matchup].draft(player).map_or(0, |draft| draft.limits.len());
        armies.extend((0..offers).filter_map(|offer| search.best_with(found, player, offer)));
        let battles = self.battles..self.battles + self.battles.div_ceil(CHOICE_PART);
        let contender = |army: Army| {
            let score = self.against_mix(matchup, player, &army, battles.clone()).score();
            Contender { matchup, player, army, score }
        };
        let contenders: Vec<_> = armies.into_iter().map(contender).collect();
        self.contenders.entry((matchup, player.index())).or_insert(contenders).clone()
    }

    fn against_mix(&self, matchup: usize, player: Player, army: &Army, battles: Range<u64>) -> Record {
        let foe = Lineup::Mix(self.found[matchup].mixes[player.other().index()].clone());
        self.fight(matchup, player.order(Lineup::only(army), foe), battles).total().of(player)
    }

    fn fight(&self, matchup: usize, lineups: [Lineup; 2], battles: Range<u64>) -> Records {
        self.runner.monitor.expect(battles.end - battles.start);
        self.runner.bouts(&self.matchups[matchup], &[Bout { lineups, battles }], self.seed).swap_remove(0)
    }
}
