//! The forecast for a search in which only costs move, and only a league is expected of.
//!
//! To measure one list of costs takes a search for the best armies of every matchup. A model of what beats what is
//! learned far sooner, and foretells any list. It only chooses the change, which real battles then confirm.

mod outlook;
mod strength;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::outlook::{Outlook, Stock};
use self::strength::Strength;
use super::dial::Dials;
use super::goal::to_search;
use crate::scenario::{Army, Market};
use crate::stats::Scale;
use crate::stats::gaussian_process::Normal;
use crate::study::armies::Lots;
use crate::study::bout::{Bout, Lineup};
use crate::study::expect::{ExpectationResult, Figure, LeagueFigures, Stall};
use crate::study::matchup::{Matchup, Player};
use crate::study::runner::Runner;

/// The model has a term for each pair of species.
const MAX_OFFERS: usize = 12;
/// The most pairs of armies that one generation tries in a matchup.
const MAX_BOUTS: u64 = 1_000;
/// How far a forecast is taken to be off.
const DEVIATION: f64 = 0.01;
/// A mix that real battles found is a little off, so its best answer wins this much more than in the model.
const EXPLOITATION: f64 = 0.02;

pub(super) struct CostModel<'a> {
    dials: &'a Dials,
    /// As the scenario has it.
    league: LeagueFigures,
    /// By matchup.
    strengths: Vec<Strength>,
    /// By figure: what a measurement is expected to give beyond the model.
    offsets: Vec<f64>,
}

/// The model with what it has worked out lately. A step of the solver changes few markets.
pub(super) struct Forecaster<'a> {
    model: &'a CostModel<'a>,
    stocks: BTreeMap<Market, Rc<Stock>>,
    outlooks: BTreeMap<(usize, [Market; 2]), Rc<Prospect>>,
}

/// A matchup at one point.
struct Prospect {
    stocks: [Rc<Stock>; 2],
    outlook: Outlook,
}

impl Prospect {
    /// A player's armies that have some of an offer, or all, each with its win rate against the other's mix.
    fn armies(&self, player: Player, with: Option<usize>) -> impl Iterator<Item = (&Army, f64)> {
        let all = self.stocks[player.index()].full.iter().zip(self.outlook.against_mix[player.index()].iter().copied());
        all.filter(move |(army, _)| with.is_none_or(|offer| army.0[offer] > 0))
    }

    fn best(&self, player: Player, with: Option<usize>) -> f64 {
        self.armies(player, with).map(|(_, chance)| chance).fold(0.0, f64::max)
    }

    /// One of a player's best few armies, often of those with a given species.
    fn contender(&self, player: Player, lots: &mut Lots) -> Option<Army> {
        const LEADERS: usize = 12;
        let offers = self.stocks[player.index()].full.first()?.0.len();
        let with = Some(lots.below(2 * offers)).filter(|&offer| offer < offers);
        let mut armies: Vec<_> = self.armies(player, with).collect();
        armies.sort_by(|a, b| b.1.total_cmp(&a.1));
        let few = if with.is_some() { LEADERS / 3 } else { LEADERS };
        armies.get(lots.below(few).min(lots.below(few))).map(|(army, _)| (*army).clone())
    }

    /// An army of a player's mix, by lot.
    fn member(&self, player: Player, lots: &mut Lots) -> Option<Army> {
        let mut lot = lots.below(1_000) as f64 / 1_000.0;
        let (army, _) = self.outlook.mixes[player.index()].iter().find(|(_, share)| {
            lot -= share;
            lot < 0.0
        })?;
        self.stocks[player.index()].full.get(*army).cloned()
    }
}

impl<'a> CostModel<'a> {
    /// None unless each dial is a cost, each of the `goals` is a figure of the league, and every player drafts.
    pub(super) fn new(dials: &'a Dials, league: LeagueFigures, goals: usize) -> Option<Self> {
        let is_modelled = |matchup: &Matchup, player| {
            matchup.draft(player).is_some_and(|draft| draft.army.is_none() && draft.limits.len() <= MAX_OFFERS)
        };
        let strength = |matchup: &Matchup| {
            let markets =
                matchup.markets().ok().filter(|_| Player::BOTH.iter().all(|&own| is_modelled(matchup, own)))?;
            Some(Strength::new(&markets, matchup.setups()))
        };
        let strengths = league.matchups.iter().map(strength).collect::<Option<_>>()?;
        let offset =
            |(figure, ..): &(Figure, _, _)| if let Figure::BestArmy { .. } = figure { EXPLOITATION } else { 0.0 };
        let offsets: Vec<_> = league.figures.iter().map(offset).collect();
        let is_fit = offsets.len() == goals && dials.0.iter().all(|dial| dial.priced_species().is_some());
        is_fit.then_some(Self { dials, league, strengths, offsets })
    }

    pub(super) fn forecaster(&self) -> Forecaster<'_> {
        Forecaster { model: self, stocks: BTreeMap::new(), outlooks: BTreeMap::new() }
    }

    /// Fights about so many `battles` of each of the `matchups` at a point, and learns from them. Drafted armies show
    /// the whole market, and the model's favourites show whether it is right about them.
    pub(super) fn learn(&mut self, runner: &Runner, point: &[usize], matchups: &[Matchup], seed: u64, battles: u64) {
        let lots = &mut Lots::new(seed);
        for (place, matchup) in matchups.iter().enumerate() {
            let Some((markets, prospect)) = matchup.markets().ok().zip(self.forecaster().prospect(place, point)) else {
                continue;
            };
            let round = (matchup.setups() * matchup.seatings.len()) as u64;
            let each = battles.div_ceil(MAX_BOUTS).next_multiple_of(round);
            let contenders = if self.league.has_armies() && self.strengths[place].has_learned() { 2 } else { 0 };
            let pair = |bout: u64| {
                let mut army = |player: Player| {
                    let favourite = match bout % 3 {
                        turn if turn >= contenders => None,
                        turn if turn == player.index() as u64 => prospect.contender(player, lots),
                        _ => prospect.member(player, lots),
                    };
                    favourite.unwrap_or_else(|| drafted(&markets[player.index()], lots))
                };
                [army(Player::First), army(Player::Second)]
            };
            let pairs: Vec<_> = (0..battles.div_ceil(each)).map(pair).collect();
            let bout = |(pair, bout): (&[Army; 2], u64)| Bout {
                lineups: pair.each_ref().map(Lineup::only),
                battles: bout * each..(bout + 1) * each,
            };
            runner.monitor.expect(pairs.len() as u64 * each);
            let records = runner.bouts(matchup, &pairs.iter().zip(0..).map(bout).collect::<Vec<_>>(), seed);
            self.strengths[place].learn(pairs.iter().zip(&records));
        }
    }

    /// Moves the forecasts toward what was measured at a point.
    pub(super) fn correct(&mut self, point: &[usize], results: &[ExpectationResult]) {
        /// A measurement has noise of its own, and may not hold at other points.
        const TRUST: f64 = 0.7;
        let forecasts = self.forecaster().at(point).unwrap_or_default();
        for ((offset, forecast), result) in self.offsets.iter_mut().zip(forecasts).zip(results) {
            *offset += result.metric.map_or(0.0, |own| TRUST * (to_search(own.value, Scale::Rate) - forecast.mean));
        }
    }

    fn market(&self, matchup: &Matchup, player: Player, point: &[usize]) -> Option<Market> {
        let draft = matchup.draft(player)?;
        let cost = |offer: &crate::scenario::Offer| {
            let dial = self.dials.changed(point).find(|(dial, _)| dial.priced_species() == Some(&offer.name));
            let cost = dial.and_then(|(_, value)| value.number());
            cost.map_or(offer.cost, |cost| ((cost * 10.0).round() as u32).max(1))
        };
        draft.repriced(&draft.market.offers.iter().map(cost).collect::<Vec<_>>())
    }
}

/// A random draft, now and then with a unit less, so that the model learns what a change of costs would do.
fn drafted(market: &Market, lots: &mut Lots) -> Army {
    let mut army = Army::default();
    market.buy(&mut army, |count| lots.below(count as usize) as u32);
    let (offer, size) = (lots.below(3 * army.0.len()), army.0.iter().map(|&count| u32::from(count)).sum::<u32>());
    army.0.get_mut(offer).filter(|_| size > 1).into_iter().for_each(|count| *count = count.saturating_sub(1));
    army
}

impl Forecaster<'_> {
    const MAX_KEPT: usize = 200;

    /// By figure; none if some player could buy no army.
    pub(super) fn at(&mut self, point: &[usize]) -> Option<Vec<Normal>> {
        let CostModel { league, offsets, .. } = self.model;
        let prospects: Vec<_> =
            (0..league.matchups.len()).map(|own| self.prospect(own, point)).collect::<Option<_>>()?;
        let forecast = |((figure, ..), offset): (&(Figure, _, _), &f64)| {
            let rate = match *figure {
                Figure::Matchup { matchup, setup } => {
                    let rates = &prospects[matchup].outlook.drafted;
                    setup.map_or_else(|| rates.iter().sum::<f64>() / rates.len() as f64, |setup| rates[setup])
                }
                Figure::BestArmy { matchup, player } => prospects[matchup].best(player, None),
                Figure::Species(ref stalls) => {
                    let best = |&Stall { matchup, player, offer }| prospects[matchup].best(player, Some(offer));
                    stalls.iter().map(best).fold(0.0, f64::max)
                }
            };
            Normal { mean: to_search(rate, Scale::Rate) + offset, deviation: DEVIATION }
        };
        Some(league.figures.iter().zip(offsets).map(forecast).collect())
    }

    fn prospect(&mut self, place: usize, point: &[usize]) -> Option<Rc<Prospect>> {
        let (model, matchup) = (self.model, &self.model.league.matchups[place]);
        let markets = [model.market(matchup, Player::First, point)?, model.market(matchup, Player::Second, point)?];
        if self.outlooks.len() > Self::MAX_KEPT {
            (self.outlooks, self.stocks) = Default::default();
        }
        let known = self.outlooks.entry((place, markets)).or_insert_with_key(|(_, markets)| {
            let stocks = markets
                .clone()
                .map(|own| self.stocks.entry(own).or_insert_with_key(|own| Stock::new(own).into()).clone());
            let outlook = Outlook::new(&model.strengths[place], stocks.each_ref().map(|own| &**own), matchup.setups());
            Prospect { stocks, outlook }.into()
        });
        Some(known.clone())
    }
}
