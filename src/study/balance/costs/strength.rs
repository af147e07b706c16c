//! A model of one matchup: the first player's log odds, from what the two armies hold.
//!
//! Costs decide which armies can be bought, and never how they fight. So one model serves every list of costs.

use crate::scenario::{Army, Market};
use crate::stats::logistic::{self, Trials};
use crate::stats::matrix::{add_scaled, dot};
use crate::study::bout::Records;
use crate::study::matchup::Player;

// The variances of the weights before any battle. An army's amount of a species is the share of the budget that it took
// at the first costs.
/// The level, and each amount.
const PLAIN: f64 = 100.0;
/// Having a species at all.
const PRESENCE: f64 = 0.3;
/// Two amounts in one army, or one in each.
const PRODUCT: f64 = 6.0;
/// What a set-up adds to the level and to each amount.
const SETUP: f64 = 4.0;

/// What is left of a battle's weight after each generation, so that the model fits best where the search now is.
const MEMORY: f64 = 0.8;

#[derive(Debug)]
pub(super) struct Strength {
    /// By player and offer: the amount that one unit is.
    scales: [Vec<f64>; 2],
    setups: usize,
    /// The terms, the mean score, and the weight.
    observations: Vec<(Vec<f64>, f64, f64)>,
    /// The level; each player's own terms; the amounts crossed; and for each set-up a level and both players' amounts.
    weights: Vec<f64>,
}

/// An army as the model sees it. The mean of several is a mix of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Rating {
    amounts: Vec<f64>,
    /// What it adds to the log odds by itself.
    own: f64,
}

impl Rating {
    pub(super) fn mean<'a>(shares: impl Iterator<Item = (&'a Self, f64)>) -> Self {
        shares.fold(Self::default(), |mut mean, (rating, share)| {
            mean.amounts.resize(rating.amounts.len(), 0.0);
            add_scaled(&mut mean.amounts, &rating.amounts, share);
            Self { own: mean.own + share * rating.own, ..mean }
        })
    }

    /// What it adds by itself, to sort by.
    pub(super) fn own(&self) -> f64 {
        self.own
    }
}

/// What one player's armies face: the log odds of a win are a sum over what they hold.
pub(super) struct Opposition {
    level: f64,
    slopes: Vec<f64>,
    sign: f64,
}

impl Opposition {
    pub(super) fn log_odds(&self, rating: &Rating) -> f64 {
        self.sign * (self.level + rating.own + dot(&self.slopes, &rating.amounts))
    }

    pub(super) fn chance(&self, rating: &Rating) -> f64 {
        logistic::chance(self.log_odds(rating))
    }
}

impl Strength {
    pub(super) fn new(markets: &[Market; 2], setups: usize) -> Self {
        let scales =
            |market: &Market| market.offers.iter().map(|own| f64::from(own.cost) / f64::from(market.budget)).collect();
        let mut model =
            Self { scales: markets.each_ref().map(scales), setups, observations: Vec::new(), weights: Vec::new() };
        model.weights = vec![0.0; model.ridges().len()];
        model
    }

    pub(super) fn has_learned(&self) -> bool {
        !self.observations.is_empty()
    }

    /// Takes in a generation of battles.
    pub(super) fn learn<'a>(&mut self, bouts: impl Iterator<Item = (&'a [Army; 2], &'a Records)>) {
        self.observations.iter_mut().for_each(|(.., weight)| *weight *= MEMORY);
        for (armies, records) in bouts {
            for (setup, record) in (0..self.setups).map(|setup| (setup, records.on_setup(setup))) {
                let observation = (self.terms(armies, setup), record.score(), record.battles() as f64);
                self.observations.extend(Some(observation).filter(|_| record.battles() > 0));
            }
        }
        let trials =
            self.observations.iter().map(|(terms, result, count)| Trials { terms, result: *result, count: *count });
        self.weights = logistic::fit(trials, &self.ridges()).0;
    }

    pub(super) fn rate(&self, player: Player, army: &Army) -> Rating {
        let amounts = self.amounts(player, army);
        let weights = &self.weights[1 + player.index() * own_terms(self.scales[0].len())..];
        Rating { own: own(&amounts).zip(weights).map(|(term, weight)| term * weight).sum(), amounts }
    }

    /// What a player faces in the other's army or mix: on one set-up, or on the mean of all.
    pub(super) fn opposition(&self, player: Player, foe: &Rating, setup: Option<usize>) -> Opposition {
        let [first, second] = self.scales.each_ref().map(Vec::len);
        let (crossed, by_setup) = self.weights[1 + own_terms(first) + own_terms(second)..].split_at(first * second);
        let mut ground = vec![0.0; 1 + first + second];
        let setups = setup.map_or(0..self.setups, |setup| setup..setup + 1);
        for own in by_setup.chunks_exact(1 + first + second).skip(setups.start).take(setups.len()) {
            add_scaled(&mut ground, own, 1.0 / setups.len() as f64);
        }
        let [own_ground, foe_ground] = player.order(&ground[1..=first], &ground[1 + first..]);
        let slope = |(offer, ground): (usize, &f64)| {
            let place = |other: usize| player.order(offer, other);
            let weights = (0..foe.amounts.len()).map(place).map(|[row, column]| crossed[row * second + column]);
            ground + weights.zip(&foe.amounts).map(|(weight, amount)| weight * amount).sum::<f64>()
        };
        Opposition {
            level: self.weights[0] + ground[0] + foe.own + dot(foe_ground, &foe.amounts),
            slopes: own_ground.iter().enumerate().map(slope).collect(),
            sign: if player == Player::First { 1.0 } else { -1.0 },
        }
    }

    fn amounts(&self, player: Player, army: &Army) -> Vec<f64> {
        self.scales[player.index()].iter().zip(&army.0).map(|(scale, &count)| scale * f64::from(count)).collect()
    }

    fn terms(&self, armies: &[Army; 2], setup: usize) -> Vec<f64> {
        let [first, second] = Player::BOTH.map(|player| self.amounts(player, &armies[player.index()]));
        let mut terms: Vec<_> = [1.0].into_iter().chain(own(&first)).chain(own(&second)).collect();
        terms.extend(first.iter().flat_map(|a| second.iter().map(move |b| a * b)));
        for is_here in (0..self.setups).map(|own| f64::from(own == setup)) {
            terms.extend([1.0].iter().chain(&first).chain(&second).map(|term| term * is_here));
        }
        terms
    }

    fn ridges(&self) -> Vec<f64> {
        let [first, second] = self.scales.each_ref().map(Vec::len);
        let own = |offers| [(PLAIN, offers), (PRESENCE, offers), (PRODUCT, own_terms(offers) - 2 * offers)];
        let shared = [(PRODUCT, first * second), (SETUP, self.setups * (1 + first + second))];
        let runs = [(PLAIN, 1)].into_iter().chain(own(first)).chain(own(second)).chain(shared);
        runs.flat_map(|(variance, count)| std::iter::repeat_n(variance.recip(), count)).collect()
    }
}

/// Each amount, whether it is above 0, and each product of two.
fn own(amounts: &[f64]) -> impl Iterator<Item = f64> {
    let products = amounts.iter().enumerate().flat_map(|(place, a)| amounts[place..].iter().map(move |b| a * b));
    amounts.iter().copied().chain(amounts.iter().map(|&amount| f64::from(amount > 0.0))).chain(products)
}

fn own_terms(offers: usize) -> usize {
    2 * offers + offers * (offers + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Limit;
    use crate::study::bout::Record;

    #[test]
    fn the_model_learns_who_counters_whom_and_on_which_ground() {
        let market = Market::new(40, ["a", "b"].into_iter().map(|name| (name.to_owned(), 10, Limit::NONE))).unwrap();
        let truth = |[first, second]: &[Army; 2], setup: usize| {
            let [a, b, c] = [first.0[0], first.0[1], second.0[1]].map(f64::from);
            logistic::chance(0.3 * a - 0.2 * c + 0.1 * b * c - 0.2 * setup as f64 * b)
        };
        let armies = || (0..=4).map(|count| Army(vec![count, 4 - count]));
        let pairs: Vec<_> = armies().flat_map(|a| armies().map(move |b| [a.clone(), b])).collect();
        let record =
            |chance: f64| Record { wins: (chance * 1e4) as u64, losses: (1e4 - chance * 1e4) as u64, undecided: 0 };
        let records: Vec<_> =
            pairs.iter().map(|pair| Records(vec![[0, 1].map(|own| record(truth(pair, own))).into()])).collect();
        let mut model = Strength::new(&[market.clone(), market], 2);
        model.learn(pairs.iter().zip(&records));
        for (pair, setup) in pairs.iter().zip([0, 1].into_iter().cycle()) {
            let [first, second] = Player::BOTH.map(|player| model.rate(player, &pair[player.index()]));
            let won = model.opposition(Player::First, &second, Some(setup)).chance(&first);
            let lost = model.opposition(Player::Second, &first, Some(setup)).chance(&second);
            assert!(
                (won - truth(pair, setup)).abs() < 0.005 && (won + lost - 1.0).abs() < 1e-9,
                "{pair:?}: {won}, {lost}"
            );
        }
    }
}
