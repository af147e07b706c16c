//! What a search found, measured on dice that had no part in finding it.

use super::result::{Contender, Mix, MixedArmy, SpeciesUse, Taken};
use super::search::{Effort, Equilibrium, Search};
use crate::scenario::Army;
use crate::stats::{Confidence, Estimate};
use crate::study::bout::{Bout, Lineup, Record};
use crate::study::matchup::Player;
use crate::study::tidy;

/// An army must be so far behind the mix, and clearly behind, before a species is called never or always taken.
const MARGIN: f64 = 0.05;
/// The search for the best army with or without a species gets one part in so many of a whole search's battles.
const TRIAL_PART: u64 = 5;

/// How much of an equilibrium to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::study) enum Depth {
    /// The mixes, and the best army against each.
    Answers,
    /// Also each army of the mixes, and the best army with or without each species.
    Species,
}

impl Depth {
    /// About how many battles [`Search::assess`] takes, for so many `species` of both players.
    pub(in crate::study) fn planned(self, effort: Effort, fresh: u64, species: usize) -> u128 {
        let trials = if self == Self::Species { species as u128 } else { 0 };
        4 * u128::from(fresh) + trials * (u128::from(fresh) + u128::from(effort.battles / TRIAL_PART))
    }
}

/// An army that tests what a species is worth to its player.
#[derive(Clone, Debug)]
enum Trial {
    /// The best with a species that the mix lacks.
    With(Army),
    /// The best without a species that every army of the mix has. None if there is no such army.
    Without(Option<Army>),
}

impl Search<'_> {
    /// Each player's mix, with each figure from so many `battles` of the study's own seed.
    pub(in crate::study) fn assess(&self, found: &mut Equilibrium, battles: u64, depth: Depth) -> [Mix; 2] {
        // Many figures are set against this one, so it gets more battles.
        let both = Bout { lineups: found.mixes.clone().map(Lineup::Mix), battles: 0..2 * battles };
        let record = self.runner.bouts(self.matchup, &[both], self.seed)[0].total();
        Player::BOTH.map(|player| self.assess_mix(found, player, record.of(player), battles, depth))
    }

    /// The record of each of a player's armies against a lineup, on the study's own seed.
    pub(in crate::study) fn measure(&self, player: Player, armies: &[Army], foe: &Lineup, battles: u64) -> Vec<Record> {
        let bout = |army| Bout { lineups: player.order(Lineup::only(army), foe.clone()), battles: 0..battles };
        let records = self.runner.bouts(self.matchup, &armies.iter().map(bout).collect::<Vec<_>>(), self.seed);
        records.iter().map(|records| records.total().of(player)).collect()
    }

    fn assess_mix(&self, found: &mut Equilibrium, player: Player, whole: Record, battles: u64, depth: Depth) -> Mix {
        let (candidates, is_deep) = (&self.candidates[player.index()], depth == Depth::Species);
        let offers: Vec<usize> = candidates.on_sale().collect();
        let trials: Vec<_> = offers.iter().map(|&own| is_deep.then(|| self.trial(found, player, own))?).collect();
        let (shares, foe) = (&found.mixes[player.index()], Lineup::Mix(found.mixes[player.other().index()].clone()));
        let best = found.best(player);

        let tried = trials.iter().flatten().filter_map(|trial| match trial {
            Trial::With(army) => Some(army),
            Trial::Without(army) => army.as_ref(),
        });
        let members = shares.iter().filter(|_| is_deep).map(|(army, _)| army);
        let mut armies: Vec<Army> = members.chain(best).chain(tried).cloned().collect();
        armies.sort();
        armies.dedup();
        // A mix of one army has been measured already.
        let only = shares.first().filter(|_| shares.len() == 1).map(|(army, _)| army);
        armies.retain(|army| Some(army) != only);
        let records = self.measure(player, &armies, &foe, battles);
        let record = |army: &Army| match armies.binary_search(army) {
            Ok(place) => records[place],
            Err(_) if Some(army) == only => whole,
            Err(_) => Record::default(),
        };
        let contender = |army: &Army| Contender { army: self.list(player, army), against_mix: record(army).measured() };

        let confidence = Confidence::joint(self.candidates.iter().map(|own| own.on_sale().count()).sum());
        let is_behind = |army: &Army| {
            let [mix, own] = [whole, record(army)].map(|record| record.estimate(confidence));
            record(army).measured().map(|_| mix.is_above(own) && mix.value - own.value > MARGIN)
        };
        let species = offers.iter().zip(&trials).map(|(&place, trial)| {
            let (offer, holders) =
                (&candidates.market.offers[place], || shares.iter().filter(|own| own.0.0[place] > 0));
            let mean =
                |amount: &dyn Fn(&Army) -> f64| holders().fold(0.0, |sum, (army, share)| sum + share * amount(army));
            let spent =
                |army: &Army| f64::from(offer.cost) * f64::from(army.0[place]) / candidates.market.cost(army) as f64;
            let held = holders().next().map(|(army, _)| army);
            let (taken, best_with, best_without) = match trial {
                _ if offer.least > 0 => (Some(Taken::Required), held, None),
                Some(Trial::With(army)) => {
                    let taken = is_behind(army).map(|is_it| if is_it { Taken::Never } else { Taken::NotClearlyBehind });
                    (taken, Some(army), None)
                }
                Some(Trial::Without(army)) => {
                    let is_needed = army.as_ref().is_none_or(|army| is_behind(army) == Some(true));
                    (Some(if is_needed { Taken::Always } else { Taken::InMix }), held, army.as_ref())
                }
                None => (held.map(|_| Taken::InMix), held, None),
            };
            SpeciesUse {
                name: offer.name.clone(),
                share: tidy(mean(&spent)),
                presence: tidy(mean(&|_| 1.0)),
                taken,
                best_with: best_with.map(contender),
                best_without: best_without.map(contender),
            }
        });
        let member = |(army, share): &(Army, f64)| MixedArmy { share: tidy(*share), army: contender(army) };
        Mix {
            side: self.matchup.names[player.index()].clone(),
            against: self.matchup.names[player.other().index()].clone(),
            possible: candidates.all.as_ref().map(|all| all.len() as u64),
            rounds: found.rounds,
            settled: found.is_settled,
            against_mix: whole.measured(),
            armies: shares.iter().map(member).collect(),
            best: best.map(contender),
            species: species.collect(),
        }
    }

    /// A player's best army with some of an offer, against the other's mix. None if it can buy none.
    pub(in crate::study) fn best_with(&self, found: &mut Equilibrium, player: Player, offer: usize) -> Option<Army> {
        let held = found.mixes[player.index()].iter().find(|(army, _)| army.0[offer] > 0).map(|own| own.0.clone());
        self.candidates[player.index()].on_sale().find(|&own| own == offer)?;
        held.or_else(|| match self.trial(found, player, offer)? {
            Trial::With(army) => Some(army),
            Trial::Without(_) => None,
        })
    }

    /// None for a species that the limits require, or that some armies of the mix have and some lack.
    fn trial(&self, found: &mut Equilibrium, player: Player, offer: usize) -> Option<Trial> {
        let (candidates, shares) = (&self.candidates[player.index()], &found.mixes[player.index()]);
        let oracle = found.oracles.get_mut(player.index()).filter(|_| !self.runner.monitor.is_stopped())?;
        let mut best_among = |narrower| oracle.best_among(self.runner, &narrower, self.effort.battles / TRIAL_PART);
        match shares.iter().filter(|(army, _)| army.0[offer] > 0).count() {
            _ if candidates.market.offers[offer].least > 0 => None,
            0 => best_among(candidates.with(offer)).map(Trial::With),
            holders if holders == shares.len() => Some(Trial::Without(best_among(candidates.without(offer)))),
            _ => None,
        }
    }
}

impl Mix {
    /// How much more than the mix its player's best army wins. It is about 0 if the other mix cannot be beaten.
    pub(crate) fn gain(&self) -> Option<Estimate> {
        Some(Estimate::weighted_sum([(1.0, self.best.as_ref()?.against_mix?), (-1.0, self.against_mix?)]))
    }
}
