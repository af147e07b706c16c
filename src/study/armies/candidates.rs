//! The armies that a search may try. All are full: the budget and the limits allow no unit more.

use std::collections::BTreeSet;

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::scenario::{Army, Market};

/// The full armies of a market.
#[derive(Clone, Debug)]
pub(in crate::study) struct Candidates {
    pub market: Market,
    /// None if there are too many to list.
    pub all: Option<Vec<Army>>,
}

/// A search's own dice, which choose the armies to try.
#[derive(Clone, Debug)]
pub(in crate::study) struct Lots(Pcg64Mcg);

impl Lots {
    pub(in crate::study) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::new(seed.into()))
    }

    /// 0 if `count` is.
    pub(in crate::study) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    fn pick(&mut self, among: impl Iterator<Item = usize> + Clone) -> Option<usize> {
        among.clone().nth(self.below(among.count()))
    }
}

impl Candidates {
    const MAX_LISTED: usize = 2_000;
    /// The most armies, full or not, that are looked at to make the list.
    const MAX_VISITED: usize = 200_000;
    /// How many armies are made up where there is no list.
    const PROPOSALS: usize = 800;

    pub(in crate::study) fn new(mut market: Market) -> Self {
        // A species that is listed twice is drafted more often, which is nothing to a player who chooses.
        let mut names = BTreeSet::new();
        market.offers.iter_mut().filter(|offer| !names.insert(offer.name.clone())).for_each(|offer| offer.most = 0);
        Self { all: list(&market), market }
    }

    /// The armies that have some of an offer.
    pub(super) fn with(&self, offer: usize) -> Self {
        let mut market = self.market.clone();
        market.offers[offer].least = market.offers[offer].least.max(1);
        Self::new(market)
    }

    /// The armies that have none of an offer, which must not be required.
    pub(super) fn without(&self, offer: usize) -> Self {
        let mut market = self.market.clone();
        market.offers[offer].most = 0;
        Self::new(market)
    }

    /// The offers of which an army can have any.
    pub(super) fn on_sale(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.market.offers.len()).filter(|&offer| self.market.offers[offer].most > 0)
    }

    /// Armies that are far apart: the most of each species, and about `count` more that favour two or three.
    pub(in crate::study) fn spread(&self, count: usize, lots: &mut Lots) -> BTreeSet<Army> {
        if let Some(all) = self.all.as_ref().filter(|all| all.len() <= count + self.on_sale().count()) {
            return all.iter().cloned().collect();
        }
        let mut armies: BTreeSet<_> =
            self.on_sale().map(|own| self.filled(least(&self.market), &[own], lots)).collect();
        armies.extend((0..count).map(|_| self.random(lots)));
        armies
    }

    /// Armies worth a guess: all if they are listed, and otherwise mostly those near the `leaders`.
    pub(in crate::study) fn proposals(&self, leaders: &[Army], lots: &mut Lots) -> BTreeSet<Army> {
        if let Some(all) = &self.all {
            return all.iter().cloned().collect();
        }
        let mut armies: BTreeSet<_> = leaders.iter().map(|army| self.repaired(army, lots)).collect();
        armies.extend((0..Self::PROPOSALS / 4).map(|_| self.random(lots)));
        armies.extend(leaders.iter().cycle().take(Self::PROPOSALS * 3 / 4).map(|army| self.near(army, lots)));
        armies
    }

    fn random(&self, lots: &mut Lots) -> Army {
        let favourites: Vec<_> = (0..2 + lots.below(3)).filter_map(|_| lots.pick(self.on_sale())).collect();
        self.filled(least(&self.market), &favourites, lots)
    }

    /// The army with some units of one or two species sold, and another species bought for the money.
    fn near(&self, army: &Army, lots: &mut Lots) -> Army {
        let mut army = self.repaired(army, lots);
        for _ in 0..=lots.below(2) {
            let Some(offer) = lots.pick(self.spare(&army)) else { break };
            let spare = usize::from(army.0[offer] - self.market.offers[offer].least);
            // The lesser of two lots, so that small steps are the most common.
            army.0[offer] -= 1 + lots.below(spare).min(lots.below(spare)) as u16;
        }
        self.filled(army, lots.pick(self.on_sale()).as_slice(), lots)
    }

    /// A full army of this market that is like one of a market with other limits.
    fn repaired(&self, army: &Army, lots: &mut Lots) -> Army {
        let offers = self.market.offers.iter().zip(&army.0);
        let mut army = Army(offers.map(|(offer, &count)| count.min(offer.most).max(offer.least)).collect());
        while self.market.cost(&army) > self.market.budget.into()
            && let Some(offer) = lots.pick(self.spare(&army))
        {
            army.0[offer] -= 1;
        }
        let held: Vec<_> = self.spare(&army).collect();
        self.filled(army, &held, lots)
    }

    /// The offers of which an army has more than it must.
    fn spare<'a>(&'a self, army: &'a Army) -> impl Iterator<Item = usize> + Clone + 'a {
        (0..army.0.len()).filter(|&offer| army.0[offer] > self.market.offers[offer].least)
    }

    /// Buys `favourites` at random while it can, and then anything.
    fn filled(&self, mut army: Army, favourites: &[usize], lots: &mut Lots) -> Army {
        loop {
            let affordable: Vec<_> = self.market.affordable(&army).collect();
            let favourite = lots.pick(favourites.iter().copied().filter(|offer| affordable.contains(offer)));
            let Some(offer) = favourite.or_else(|| lots.pick(affordable.iter().copied())) else { return army };
            army.0[offer] += 1;
        }
    }
}

fn least(market: &Market) -> Army {
    Army(market.offers.iter().map(|offer| offer.least).collect())
}

/// Counts through the armies that the budget pays for, as an odometer does, and keeps the full ones.
fn list(market: &Market) -> Option<Vec<Army>> {
    let (mut army, mut full) = (least(market), Vec::new());
    for _ in 0..Candidates::MAX_VISITED {
        if market.affordable(&army).next().is_none() {
            if full.len() == Candidates::MAX_LISTED {
                return None;
            }
            full.push(army.clone());
        }
        let turned = market.offers.iter().enumerate().any(|(place, offer)| {
            let has_room = market.affordable(&army).any(|affordable| affordable == place);
            army.0[place] = if has_room { army.0[place] + 1 } else { offer.least };
            has_room
        });
        if !turned {
            return Some(full);
        }
    }
    None
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::scenario::Offer;

    /// Each offer is a cost, a least and a most.
    pub(in crate::study::armies) fn market(budget: u32, offers: &[(u32, u16, u16)]) -> Market {
        let offer = |(&(cost, least, most), name): (_, u8)| Offer { name: name.to_string(), cost, least, most };
        Market { budget, offers: offers.iter().zip(0..).map(offer).collect() }
    }

    #[test]
    fn the_list_has_every_army_that_can_buy_no_more() {
        let all = |offers| Candidates::new(market(7, offers)).all.unwrap().into_iter().map(|army| army.0).collect();
        let [free, limited]: [Vec<_>; 2] = [&[(2, 0, 9), (3, 0, 9)], &[(2, 1, 2), (3, 0, 9)]].map(|own| all(own));
        assert_eq!(free, [[3, 0], [2, 1], [0, 2]]);
        assert_eq!(limited, [[2, 1]]);
    }

    #[test]
    fn made_up_armies_are_full_and_keep_the_limits_and_the_budget() {
        let offers = [(3, 2, 9), (4, 0, 3), (5, 0, 40), (7, 0, 30), (2, 0, 90), (9, 1, 20), (6, 0, 30)];
        let (wide, lots) = (Candidates::new(market(200, &offers)), &mut Lots::new(1));
        let leaders: Vec<_> = wide.spread(4, lots).into_iter().collect();
        for candidates in [wide.with(3), wide.without(4)] {
            let (market, armies) = (&candidates.market, candidates.proposals(&leaders, lots));
            assert!(candidates.all.is_none() && armies.len() > 100);
            for army in armies {
                assert!(market.cost(&army) <= 200 && market.affordable(&army).next().is_none(), "{army:?}");
                assert!(
                    market.offers.iter().zip(&army.0).all(|(offer, count)| (offer.least..=offer.most).contains(count))
                );
            }
        }
    }
}
