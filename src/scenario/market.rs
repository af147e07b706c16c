//! What a side can buy: factions, the species on offer with their costs and limits, and armies of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::effect::SpeciesId;

/// A named list of species to draft from.
#[derive(Clone, Debug)]
pub(crate) struct Faction {
    pub name: String,
    pub members: Vec<(SpeciesId, Limit)>,
    /// In tenths. It wins over a draft's.
    pub budget: Option<u32>,
}

/// The least and the most of one species in an army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limit {
    pub least: u16,
    pub most: u16,
}

impl Limit {
    pub(crate) const NONE: Self = Self { least: 0, most: u16::MAX };
}

/// A species on sale.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Offer {
    pub name: String,
    /// In tenths.
    pub cost: u32,
    pub least: u16,
    /// What both its limit and the budget allow.
    pub most: u16,
}

/// A budget, and what it can be spent on. The budget pays for the least of every offer.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Market {
    /// In tenths.
    pub budget: u32,
    pub offers: Vec<Offer>,
}

/// How many units there are of each offer of a [`Market`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Army(pub Vec<u16>);

impl Market {
    /// Each species has a name, a cost above 0 and a limit. None if the budget does not pay for the least of each.
    pub(crate) fn new(budget: u32, species: impl Iterator<Item = (String, u32, Limit)> + Clone) -> Option<Self> {
        let required: u64 = species.clone().map(|(_, cost, limit)| u64::from(cost) * u64::from(limit.least)).sum();
        let spare = budget.checked_sub(required.try_into().ok()?)?;
        let offer = |(name, cost, Limit { least, most })| Offer {
            name,
            cost,
            least,
            most: (u32::from(least) + spare / cost).min(most.into()) as u16,
        };
        Some(Self { budget, offers: species.map(offer).collect() })
    }

    /// In tenths.
    pub(crate) fn cost(&self, army: &Army) -> u64 {
        self.offers.iter().zip(&army.0).map(|(offer, &count)| u64::from(offer.cost) * u64::from(count)).sum()
    }

    /// How many units an army has of each species that it has at all.
    pub(crate) fn units(&self, army: &Army) -> BTreeMap<String, u16> {
        let mut units = BTreeMap::new();
        for (offer, &count) in self.offers.iter().zip(&army.0).filter(|(_, count)| **count > 0) {
            *units.entry(offer.name.clone()).or_default() += count;
        }
        units
    }

    /// The offers of which the budget and the limits allow an army one more.
    pub(crate) fn affordable<'a>(&'a self, army: &'a Army) -> impl Iterator<Item = usize> + Clone + 'a {
        let left = u64::from(self.budget).saturating_sub(self.cost(army));
        let offers = self.offers.iter().zip(&army.0).enumerate();
        offers.filter(move |(_, (offer, count))| u64::from(offer.cost) <= left && **count < offer.most).map(|own| own.0)
    }

    /// Makes `army` a random one: the least of each offer, and then one affordable unit after another until there is
    /// none. `pick` gives a number below the one that it is given.
    pub(crate) fn buy(&self, army: &mut Army, mut pick: impl FnMut(u32) -> u32) {
        army.0.clear();
        army.0.extend(self.offers.iter().map(|offer| offer.least));
        loop {
            let mut affordable = self.affordable(army);
            let place = pick(affordable.clone().count() as u32);
            let Some(offer) = affordable.nth(place as usize) else { return };
            drop(affordable);
            army.0[offer] += 1;
        }
    }
}
