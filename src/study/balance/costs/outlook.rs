//! What a [`Strength`] makes of one matchup at one list of costs. No battle is fought here.

use std::collections::BTreeMap;

use super::strength::{Rating, Strength};
use crate::scenario::{Army, Market};
use crate::stats::game;
use crate::study::armies::{Candidates, Lots};
use crate::study::matchup::Player;

/// How many random drafts stand for all. The lots are the same for every market, so that a forecast moves smoothly.
const DRAFTS: usize = 1024;
/// How many groups of like strength they are put in, each of which stands in for its members.
const GROUPS: usize = 32;
const MAX_ROUNDS: usize = 12;
/// In log odds: an answer that gains no more than this is no reason to go on.
const LEAST_GAIN: f64 = 0.02;

/// What one market can buy.
#[derive(Debug)]
pub(super) struct Stock {
    /// Full armies: all of them, or a wide choice where there are too many.
    pub full: Vec<Army>,
    /// Random drafts, each with how often it came up.
    drafts: Vec<(Army, usize)>,
}

impl Stock {
    pub(super) fn new(market: &Market) -> Self {
        let (mut drafts, mut army) = (BTreeMap::new(), Army::default());
        for draft in 0..DRAFTS {
            let mut lots = Lots::new(crate::stats::evolution::mixed(0, draft as u64));
            market.buy(&mut army, |count| lots.below(count as usize) as u32);
            *drafts.entry(army.clone()).or_default() += 1;
        }
        let (candidates, lots) = (Candidates::new(market.clone()), &mut Lots::new(0));
        let extremes = if candidates.all.is_some() { Vec::new() } else { Vec::from_iter(candidates.spread(24, lots)) };
        Self { full: Vec::from_iter(candidates.proposals(&extremes, lots)), drafts: Vec::from_iter(drafts) }
    }
}

pub(super) struct Outlook {
    /// By set-up: the first player's win rate with drafted armies.
    pub drafted: Vec<f64>,
    /// By player and by full army: its win rate against the other's mix.
    pub against_mix: [Vec<f64>; 2],
    /// By player: indices of full armies, each with its share.
    pub mixes: [Vec<(usize, f64)>; 2],
}

impl Outlook {
    pub(super) fn new(model: &Strength, stocks: [&Stock; 2], setups: usize) -> Self {
        let [first, second] = Player::BOTH.map(|player| groups(model, player, stocks[player.index()]));
        let on_setup = |setup: usize| {
            let against = |(foe, share): &(Rating, f64)| {
                let opposition = model.opposition(Player::First, foe, Some(setup));
                share * first.iter().map(|(own, share)| share * opposition.chance(own)).sum::<f64>()
            };
            second.iter().map(against).sum()
        };
        let ratings = Player::BOTH
            .map(|player| stocks[player.index()].full.iter().map(|army| model.rate(player, army)).collect::<Vec<_>>());
        let mixes = equilibrium(model, &ratings);
        let against_mix = Player::BOTH.map(|player| {
            let other = player.other().index();
            let opposition = model.opposition(player, &mixed(&ratings[other], &mixes[other]), None);
            ratings[player.index()].iter().map(|rating| opposition.chance(rating)).collect()
        });
        Self { drafted: (0..setups).map(on_setup).collect(), against_mix, mixes }
    }
}

/// A player's drafts, from the weakest to the strongest, each group with its share.
fn groups(model: &Strength, player: Player, stock: &Stock) -> Vec<(Rating, f64)> {
    let mut drafts: Vec<_> = stock.drafts.iter().map(|(army, times)| (model.rate(player, army), *times)).collect();
    drafts.sort_by(|a, b| a.0.own().total_cmp(&b.0.own()));
    let all: Vec<_> = drafts.iter().flat_map(|(rating, times)| std::iter::repeat_n(rating, *times)).collect();
    let group = |members: &[&Rating]| Rating::mean(members.iter().map(|&own| (own, 1.0 / members.len() as f64)));
    all.chunks(DRAFTS / GROUPS).map(|members| (group(members), 1.0 / GROUPS as f64)).collect()
}

fn mixed(ratings: &[Rating], mix: &[(usize, f64)]) -> Rating {
    Rating::mean(mix.iter().map(|&(army, share)| (&ratings[army], share)))
}

/// Double oracle, as a search of armies does it, but on the model.
fn equilibrium(model: &Strength, ratings: &[Vec<Rating>; 2]) -> [Vec<(usize, f64)>; 2] {
    let mut mixes = [vec![(0, 1.0)], vec![(0, 1.0)]];
    for _ in 0..MAX_ROUNDS {
        let [first, second] = Player::BOTH.map(|player| {
            let (own, other) = (player.index(), player.other().index());
            let opposition = model.opposition(player, &mixed(&ratings[other], &mixes[other]), None);
            let scores = ratings[own].iter().map(|rating| opposition.log_odds(rating)).enumerate();
            let (best, log_odds) = scores.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let is_new = mixes[own].iter().all(|(army, _)| *army != best);
            (is_new && log_odds > opposition.log_odds(&mixed(&ratings[own], &mixes[own])) + LEAST_GAIN).then_some(best)
        });
        if first.or(second).is_none() {
            break;
        }
        mixes.iter_mut().zip([first, second]).for_each(|(mix, answer)| mix.extend(answer.map(|army| (army, 0.0))));
        let foes: Vec<_> =
            mixes[1].iter().map(|own| model.opposition(Player::First, &ratings[1][own.0], None)).collect();
        let row = |own: &(usize, f64)| foes.iter().map(|foe| foe.chance(&ratings[0][own.0])).collect();
        let shares = game::solve(&mixes[0].iter().map(row).collect::<Vec<_>>());
        for (mix, shares) in mixes.iter_mut().zip(shares) {
            mix.iter_mut().zip(shares).for_each(|(own, share)| own.1 = share);
        }
    }
    mixes
}
