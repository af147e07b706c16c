//! From a league's counts to its claims: the strong, the weak, cycles, and set-ups that tilt a matchup.

use std::cmp::Ordering;

use pathfinding::directed::bfs::bfs_loop;

use super::result::{FactionMatchup, Judgement, LeagueResult, Rate, SetupRate, Standing, Tilt};
use crate::stats::{Confidence, Estimate, Interval, pooled};
use crate::study::bout::{Record, Records};
use crate::study::matchup::Player;

/// A league's counts.
#[derive(Debug)]
pub(super) struct Table {
    pub setups: Vec<Option<String>>,
    /// Each pair of factions once.
    pub pairs: Vec<([String; 2], Records)>,
    pub margin: f64,
}

impl Table {
    /// The parts of a result that the counts give.
    pub(super) fn judged(&self) -> LeagueResult {
        let (factions, confidence) = (self.factions(), Confidence::joint(self.comparisons()));
        let rate = |record: Record| self.rate(record, confidence);
        let by_setup = |record: &dyn Fn(usize) -> Record| {
            let setups = self.setups.iter().cloned().enumerate();
            setups.map(|(place, setup)| SetupRate { setup, rate: rate(record(place)) }).collect()
        };
        let (mut matchups, mut standings) = (Vec::new(), Vec::new());
        for &faction in &factions {
            let mut totals = Vec::new();
            for (names, records) in &self.pairs {
                let Some(player) = Player::BOTH.into_iter().find(|own| names[own.index()] == faction) else { continue };
                totals.push(records.total().of(player));
                matchups.push(FactionMatchup {
                    faction: faction.to_owned(),
                    against: names[player.other().index()].clone(),
                    rate: rate(records.total().of(player)),
                    setups: by_setup(&|setup| records.on_setup(setup).of(player)),
                });
            }
            standings.push(Standing { faction: faction.to_owned(), rate: rate(pooled(&totals)) });
        }
        standings.sort_by(|a, b| b.rate.win_rate.total_cmp(&a.rate.win_rate));
        let judged = |judgement| {
            standings.iter().filter(move |own| own.rate.judgement == judgement).map(|own| own.faction.clone())
        };
        let mut tilts: Vec<_> = self.pairs.iter().flat_map(|(names, own)| self.tilts(names, own, confidence)).collect();
        tilts.sort_by(|a, b| b.difference.value.total_cmp(&a.difference.value));
        let first_side = |setup| pooled(&self.pairs.iter().map(|own| own.1.of_first_side(setup)).collect::<Vec<_>>());
        LeagueResult {
            margin: self.margin,
            comparisons: self.comparisons(),
            strong: judged(Judgement::High).collect(),
            weak: judged(Judgement::Low).rev().collect(),
            cycles: cycles(&factions, &matchups),
            first_side: by_setup(&first_side),
            standings,
            matchups,
            tilts,
            ..LeagueResult::default()
        }
    }

    fn factions(&self) -> Vec<&str> {
        let mut factions = Vec::new();
        for name in self.pairs.iter().flat_map(|(names, _)| names) {
            factions.extend(Some(name.as_str()).filter(|name| !factions.contains(name)));
        }
        factions
    }

    /// Each standing, each side's edge and each matchup; with several set-ups, also each cell and its tilt.
    fn comparisons(&self) -> usize {
        let cells = if self.setups.len() > 1 { 2 * self.setups.len() } else { 0 };
        self.factions().len() + self.setups.len() + self.pairs.len() * (1 + cells)
    }

    fn rate(&self, record: Record, confidence: Confidence) -> Rate {
        let [own, joint] = [Confidence::DEFAULT, confidence].map(|confidence| record.estimate(confidence));
        let is_fought = record.battles() > 0;
        let [interval, joint_interval] =
            [own, joint].map(|own| if is_fought { own.interval } else { [0.0, 1.0].into() });
        let judgement = match joint_interval.against(Interval::around(0.5, self.margin)) {
            Ordering::Greater => Judgement::High,
            Ordering::Less => Judgement::Low,
            Ordering::Equal => Judgement::Unclear,
        };
        let Record { wins, undecided, .. } = record;
        Rate { battles: record.battles(), wins, undecided, win_rate: own.value, interval, joint_interval, judgement }
    }

    /// One odd set-up makes every other differ from the rest too. So the oddest is named and set aside, and so on.
    fn tilts(&self, names: &[String; 2], records: &Records, confidence: Confidence) -> Vec<Tilt> {
        let mut left: Vec<usize> = (0..self.setups.len()).filter(|&own| records.on_setup(own).battles() > 0).collect();
        let mut tilts = Vec::new();
        while left.len() > 1 {
            let difference = |setup: usize| {
                let others: Vec<_> =
                    left.iter().filter(|&&own| own != setup).map(|&own| records.on_setup(own)).collect();
                let [own, rest] = [records.on_setup(setup), pooled(&others)].map(|record| record.estimate(confidence));
                Estimate::weighted_sum([(1.0, own), (-1.0, rest)])
            };
            // Two differ from each other alike, and then the less even is the odd one.
            let oddness = |&setup: &usize| match left.len() {
                2 => (records.on_setup(setup).score() - 0.5).abs(),
                _ => difference(setup).value.abs(),
            };
            let Some(setup) = left.iter().copied().max_by(|a, b| oddness(a).total_cmp(&oddness(b))) else { break };
            let (player, sign) = match difference(setup).interval.against(Interval::around(0.0, self.margin)) {
                Ordering::Greater => (Player::First, 1.0),
                Ordering::Less => (Player::Second, -1.0),
                Ordering::Equal => break,
            };
            tilts.push(Tilt {
                setup: self.setups[setup].clone().unwrap_or_default(),
                faction: names[player.index()].clone(),
                against: names[player.other().index()].clone(),
                difference: Estimate::weighted_sum([(sign, difference(setup))]),
            });
            left.retain(|&own| own != setup);
        }
        tilts
    }
}

/// The shortest ring of clear wins through each faction, each ring once.
fn cycles(factions: &[&str], matchups: &[FactionMatchup]) -> Vec<Vec<String>> {
    let beaten = |&winner: &usize| -> Vec<usize> {
        let wins =
            matchups.iter().filter(|own| own.faction == factions[winner] && own.rate.judgement == Judgement::High);
        wins.filter_map(|own| factions.iter().position(|faction| *faction == own.against)).collect()
    };
    let ring = |start: usize| {
        let mut ring = bfs_loop(&start, beaten)?.split_off(1);
        let first = (0..ring.len()).min_by_key(|&place| ring[place])?;
        ring.rotate_left(first);
        Some(ring)
    };
    let rings: std::collections::BTreeSet<_> = (0..factions.len()).filter_map(ring).collect();
    rings.iter().map(|ring| ring.iter().map(|&faction| factions[faction].to_owned()).collect()).collect()
}
