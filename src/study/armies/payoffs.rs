//! The armies that a search has kept, how each does against each, and the mixes that solve that game.

use std::collections::BTreeMap;

use crate::scenario::Army;
use crate::stats::{Merge, game};
use crate::study::bout::{Bout, Lineup, Record};
use crate::study::matchup::{Matchup, Player};
use crate::study::runner::Runner;

/// Armies, each with the share of battles in which it is fielded; the largest share first.
pub(in crate::study) type Shares = Vec<(Army, f64)>;

/// An army of each player.
type Pairing = [Army; 2];

#[derive(Debug)]
pub(super) struct Payoffs<'a> {
    matchup: &'a Matchup,
    seed: u64,
    /// By player.
    pub armies: [Vec<Army>; 2],
    records: BTreeMap<Pairing, Record>,
}

impl<'a> Payoffs<'a> {
    /// A smaller share than this is taken to be noise.
    const LEAST_SHARE: f64 = 0.04;

    pub(super) fn new(matchup: &'a Matchup, seed: u64) -> Self {
        Self { matchup, seed, armies: Default::default(), records: BTreeMap::new() }
    }

    pub(super) fn keep(&mut self, player: Player, army: &Army) {
        let armies = &mut self.armies[player.index()];
        armies.extend(Some(army.clone()).filter(|army| !armies.contains(army)));
    }

    /// Each player's mix; each must have an army. Every pairing gets a few battles, and those of the mixes get `deep`.
    pub(super) fn solve(&mut self, runner: &Runner, deep: u64) -> [Shares; 2] {
        /// More battles can change the mixes, whose new pairings then need more. This bounds that.
        const MAX_PASSES: usize = 4;
        let (mut armies, mut wanted) = (self.armies.clone(), deep.div_ceil(5));
        for _ in 0..=MAX_PASSES {
            let pairings = armies[0].iter().flat_map(|a| armies[1].iter().map(|b| [a.clone(), b.clone()]));
            let lacking = pairings.map(|pairing| (wanted.saturating_sub(self.record(&pairing).battles()), pairing));
            self.fight(runner, lacking.collect());
            (armies, wanted) = (self.mixes().map(|mix| mix.into_iter().map(|(army, _)| army).collect()), deep);
        }
        self.mixes()
    }

    /// How much more than its player's mix an army wins against the other mix, after so many `battles` more against it.
    pub(super) fn gain(
        &mut self,
        runner: &Runner,
        player: Player,
        army: &Army,
        mixes: &[Shares; 2],
        battles: u64,
    ) -> f64 {
        let (own, foes) = (&mixes[player.index()], &mixes[player.other().index()]);
        let pairing = |army: &Army, foe: &Army| player.order(army.clone(), foe.clone());
        if own.iter().all(|(held, _)| held != army) {
            let more = foes.iter().map(|(foe, share)| ((share * battles as f64).ceil() as u64, pairing(army, foe)));
            self.fight(runner, more.collect());
        }
        let score = |army: &Army| -> f64 {
            foes.iter().map(|(foe, share)| share * self.record(&pairing(army, foe)).of(player).score()).sum()
        };
        score(army) - own.iter().map(|(held, share)| share * score(held)).sum::<f64>()
    }

    fn record(&self, pairing: &Pairing) -> Record {
        self.records.get(pairing).copied().unwrap_or_default()
    }

    fn mixes(&self) -> [Shares; 2] {
        let row = |a: &Army| self.armies[1].iter().map(|b| self.record(&[a.clone(), b.clone()]).score()).collect();
        let weights = game::solve(&self.armies[0].iter().map(row).collect::<Vec<_>>());
        [0, 1].map(|player| {
            let mut mix: Shares = self.armies[player].iter().cloned().zip(weights[player].iter().copied()).collect();
            mix.sort_by(|a, b| b.1.total_cmp(&a.1));
            mix.truncate(mix.partition_point(|(_, share)| *share >= Self::LEAST_SHARE).max(1));
            let total: f64 = mix.iter().map(|(_, share)| share).sum();
            mix.into_iter().map(|(army, share)| (army, share / total)).collect()
        })
    }

    /// Gives each pairing so many battles more. All pairings have the same dice.
    fn fight(&mut self, runner: &Runner, mut more: Vec<(u64, Pairing)>) {
        more.retain(|(battles, _)| *battles > 0);
        let bout = |(battles, pairing): &(u64, Pairing)| {
            let done = self.record(pairing).battles();
            Bout { lineups: pairing.each_ref().map(Lineup::only), battles: done..done + battles }
        };
        let bouts: Vec<_> = more.iter().map(bout).collect();
        runner.monitor.expect(more.iter().map(|(battles, _)| battles).sum());
        for ((_, pairing), records) in more.into_iter().zip(runner.bouts(self.matchup, &bouts, self.seed)) {
            self.records.entry(pairing).or_default().merge(&records.total());
        }
    }
}
