//! The search for one player's best army against a given lineup.
//!
//! Armies that are far apart fight a few battles each. A [`Surrogate`] then picks some generations of promising ones,
//! and the best of all race on common dice, with half of them dropped at each stage.

use std::collections::BTreeMap;

use super::candidates::{Candidates, Lots};
use super::surrogate::{Evidence, Surrogate};
use crate::scenario::Army;
use crate::study::bout::{Bout, Lineup};
use crate::study::matchup::{Matchup, Player};
use crate::study::runner::Runner;

/// How many generations follow the first.
const GENERATIONS: u64 = 4;
/// How many armies are left at each stage of the race.
const RACE: [usize; 3] = [8, 4, 2];
/// The same, for the best army with or without a species.
const SHORT_RACE: [usize; 2] = [8, 3];
/// How many of the best armies new ones are made from.
const LEADERS: usize = 6;
/// How many armies of an earlier search are kept. The surrogate's work grows as the cube of their number.
const MAX_REMEMBERED: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dice {
    /// For each army its own, so that the surrogate does not learn the luck of a few battles.
    Apart,
    Common,
}

#[derive(Clone, Debug)]
pub(super) struct Oracle<'a> {
    matchup: &'a Matchup,
    candidates: &'a Candidates,
    pub player: Player,
    foe: Lineup,
    seed: u64,
    lots: Lots,
    /// The first battle that no army has fought.
    next_battle: u64,
    evidence: BTreeMap<Army, Evidence>,
    /// The best armies so far, the very best first. It is empty only if the search was stopped at once.
    pub ranking: Vec<Army>,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(
        matchup: &'a Matchup,
        candidates: &'a Candidates,
        player: Player,
        foe: Lineup,
        seed: u64,
    ) -> Self {
        let (evidence, ranking) = Default::default();
        Self { matchup, candidates, player, foe, seed, lots: Lots::new(seed), next_battle: 0, evidence, ranking }
    }

    /// Starts from the battles of an earlier search, which count as far as its foe was the same.
    pub(super) fn knowing(mut self, earlier: Option<&Self>) -> Self {
        let Some((Self { foe: Lineup::Mix(then), evidence, .. }, Lineup::Mix(now))) = earlier.zip(Some(&self.foe))
        else {
            return self;
        };
        let common = |(army, share): &(Army, f64)| Some(then.iter().find(|own| own.0 == *army)?.1.min(*share));
        let likeness: f64 = now.iter().filter_map(common).sum();
        let weight = likeness * likeness;
        let mut kept: Vec<_> = evidence.iter().filter(|(_, own)| own.battles * weight >= 1.0).collect();
        kept.sort_by(|a, b| b.1.battles.total_cmp(&a.1.battles));
        let weighed = |(army, own): (&Army, &Evidence)| {
            (army.clone(), Evidence { wins: own.wins * weight, battles: own.battles * weight })
        };
        self.evidence = kept.into_iter().take(MAX_REMEMBERED).map(weighed).collect();
        self
    }

    /// Spends about so many `battles`, half on the generations and half on the race. `known` armies are tried first.
    pub(super) fn search(mut self, runner: &Runner, known: &[Army], battles: u64) -> Self {
        if let Some(only @ [_]) = self.candidates.all.as_deref() {
            return Self { ranking: only.to_vec(), ..self };
        }
        let (size, step) = ((battles / 100).clamp(6, 32) as usize, battles / (2 * (GENERATIONS + 2)));
        let mut first = self.candidates.spread(2 * size, &mut self.lots);
        first.extend(known.iter().cloned());
        self.fight(runner, &Vec::from_iter(first), 2 * step, Dice::Apart);
        for _ in (0..GENERATIONS).take_while(|_| !runner.monitor.is_stopped()) {
            let generation = self.promising(self.candidates, size, 1.0);
            self.fight(runner, &generation, step, Dice::Apart);
        }
        // A search that is stopped has only the armies that have fought to choose from.
        let field = match runner.monitor.is_stopped() {
            true => self.surrogate().best(self.evidence.keys().cloned(), RACE[0], 0.0),
            false => self.promising(self.candidates, RACE[0], 0.5),
        };
        self.ranking = self.race(runner, field, &RACE, battles / 2);
        self
    }

    /// After [`Self::search`]: the best army of a narrower market, for about so many `battles` more.
    pub(super) fn best_among(&mut self, runner: &Runner, narrower: &Candidates, battles: u64) -> Option<Army> {
        let mut field = self.promising(narrower, SHORT_RACE[0], 1.0);
        field.retain(|army| army.0.iter().any(|&count| count > 0));
        self.race(runner, field, &SHORT_RACE, battles).into_iter().next()
    }

    fn surrogate(&self) -> Surrogate<'a> {
        Surrogate::fit(&self.candidates.market, &self.evidence)
    }

    fn promising(&mut self, among: &Candidates, count: usize, hope: f64) -> Vec<Army> {
        let surrogate = self.surrogate();
        let leaders = surrogate.best(self.evidence.keys().cloned(), LEADERS, 0.0);
        surrogate.best(among.proposals(&leaders, &mut self.lots), count, hope)
    }

    /// The field in the order that it finished. Each stage has the same share of the `battles`.
    fn race(&mut self, runner: &Runner, mut field: Vec<Army>, stages: &[usize], battles: u64) -> Vec<Army> {
        for &size in stages {
            let size = size.min(field.len());
            if size < 2 || runner.monitor.is_stopped() {
                break;
            }
            self.fight(runner, &field[..size], battles / stages.len() as u64, Dice::Common);
            let ranked = self.surrogate().best(field[..size].to_vec(), size, 0.0);
            field.splice(..size, ranked);
        }
        field
    }

    /// Shares some `battles` among the armies, as one job.
    fn fight(&mut self, runner: &Runner, armies: &[Army], battles: u64, dice: Dice) {
        let each = (battles / armies.len().max(1) as u64).max(1);
        let bout = |(army, place): (&Army, u64)| {
            let start = self.next_battle + if dice == Dice::Apart { place * each } else { 0 };
            Bout { lineups: self.player.order(Lineup::only(army), self.foe.clone()), battles: start..start + each }
        };
        let bouts: Vec<_> = armies.iter().zip(0..).map(bout).collect();
        self.next_battle = bouts.last().map_or(self.next_battle, |bout| bout.battles.end);
        for (army, records) in armies.iter().zip(runner.bouts(self.matchup, &bouts, self.seed)) {
            let record = records.total().of(self.player);
            // Against the side as it is written, only wins are reported. A mix needs a game whose scores add up to 1.
            let halves = if self.foe == Lineup::AsWritten { 0 } else { record.undecided };
            if record.battles() > 0 {
                let evidence = self.evidence.entry(army.clone()).or_default();
                evidence.wins += record.wins as f64 + halves as f64 / 2.0;
                evidence.battles += record.battles() as f64;
            }
        }
    }
}
