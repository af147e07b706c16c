//! How often each study's claims are false, on made-up counts whose truth is known.
//!
//! Each case is one where the claim is just false, and so most likely to be made by luck. `CALIBRATION_TRIALS=2000`,
//! with `--nocapture`, measures the rates closely and prints them.

use rand::Rng;
use rand_pcg::Pcg32;

use super::axis::{Axis, Choice};
use super::conclusion::HasConclusions;
use super::expect::judge_all;
use super::score::{Score, ScoreLabels};
use super::summary::opposed_setups;
use super::sweep::SweepCounts;
use super::tune::slopes;
use super::{
    AcrossPolicies, ExpectationResult, Heading, Measure, PolicyResult, SetupResult, SweepResult, TestStatus, Weight,
    WeightsResult,
};
use crate::scenario::Expectation;
use crate::stats::{Confidence, Limits, Paired, Sample, Scale, leader};

pub(super) struct Dice(Pcg32);

/// A made-up metric.
#[derive(Clone, Copy, Debug)]
pub(super) enum Law {
    Rate(f64),
    /// Like a number of rounds: lopsided, with a mean of 5.
    Length,
    /// Like the losses of ten units: none, but with this chance one, or in one such case of five, all.
    Rare(f64),
}

impl Dice {
    pub(super) fn chance(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 4_294_967_296.0
    }
}

impl Law {
    /// Each with a number of battles: very few, a rare event, and ordinary values.
    pub(super) const CASES: [(Self, u64); 5] = [
        (Self::Rate(0.5), 4),
        (Self::Rate(0.5), 60),
        (Self::Rate(0.02), 100),
        (Self::Length, 40),
        (Self::Rare(0.03), 100),
    ];

    pub(super) fn heading(self) -> Heading {
        Heading {
            scenario: String::new(),
            seed: 1,
            precision: None,
            measure: Measure { name: String::new(), scale: self.scale() },
        }
    }

    fn scale(self) -> Scale {
        if matches!(self, Self::Rate(_)) { Scale::Rate } else { Scale::Mean }
    }

    fn mean(self) -> f64 {
        match self {
            Self::Rate(chance) => chance,
            Self::Length => 5.0,
            Self::Rare(chance) => chance * 2.8,
        }
    }

    fn limits(self) -> Limits {
        match self {
            Self::Rate(_) => Limits::closed(0.0, 1.0),
            Self::Length => Limits::closed(1.0, 200.0),
            Self::Rare(_) => Limits::closed(0.0, 10.0),
        }
    }

    fn draw(self, dice: &mut Dice) -> f64 {
        match (self, dice.chance()) {
            (Self::Length, roll) => 1.0 - 2.0 * libm::log(roll * dice.chance()),
            (Self::Rare(chance), roll) if roll < chance / 5.0 => 10.0,
            (Self::Rate(chance) | Self::Rare(chance), roll) => u8::from(roll < chance).into(),
        }
    }

    pub(super) fn sample(self, battles: u64, dice: &mut Dice) -> Sample {
        let mut sample = Sample::within(self.limits());
        (0..battles).for_each(|_| sample.add(self.draw(dice)));
        sample
    }

    /// A change that does nothing on average, and disturbs half of the battles.
    pub(super) fn pairs(self, battles: u64, dice: &mut Dice) -> Paired {
        let mut pairs = Paired::within(self.limits(), self.limits());
        for _ in 0..battles {
            let base = self.draw(dice);
            pairs.add(Some(base), Some(if dice.chance() < 0.5 { base } else { self.draw(dice) }));
        }
        pairs
    }
}

/// Asserts that `is_false` holds in at most 5% of trials, give or take their own luck.
#[track_caller]
pub(super) fn assert_rare(case: impl std::fmt::Debug, mut is_false: impl FnMut(&mut Dice) -> bool) {
    let trials = std::env::var("CALIBRATION_TRIALS").map_or(100, |trials| trials.parse().unwrap());
    let mut dice = Dice(Pcg32::new(1, 1));
    let rate = (0..trials).filter(|_| is_false(&mut dice)).count() as f64 / f64::from(trials);
    println!("{:5.2}% {case:?}", 100.0 * rate);
    assert!(rate <= 0.05 + 2.5 * (0.05 * 0.95 / f64::from(trials)).sqrt(), "{case:?}: {rate}");
}

fn labels(measure: Measure) -> ScoreLabels {
    ScoreLabels { sides: Vec::new(), alliances: vec!["A".to_owned(), "B".to_owned()], metric: Some(measure) }
}

/// Battles that A wins with this chance, and B otherwise.
fn duel(chance: f64, battles: u64, dice: &mut Dice) -> Score {
    let metric = Law::Rate(chance).sample(battles, dice);
    let wins = (metric.mean() * battles as f64).round() as u64;
    Score { battles, wins: vec![wins, battles - wins], metric, ..Score::default() }
}

fn sweep(law: Law, scores: Vec<Score>) -> SweepResult {
    let values = (0..scores.len()).map(|value| Choice::from(value as f64)).collect();
    let (heading, axes) = (law.heading(), vec![Axis { path: "x".to_owned(), values }]);
    SweepCounts {
        labels: vec![labels(heading.measure.clone()); scores.len()],
        heading,
        axes,
        scores,
        upgrades: Vec::new(),
        practised: false,
    }
    .results()
}

fn flips<T: HasConclusions>(results: [T; 2]) -> bool {
    !AcrossPolicies::new(results.map(|result| PolicyResult { policy: String::new(), result }).into()).flips.is_empty()
}

#[test]
fn the_interval_of_a_mean_holds_it_however_rarely_it_varies() {
    let rare = [0.002, 0.01, 0.03, 0.07, 0.3].map(|chance| (Law::Rare(chance), 200));
    for (law, battles) in rare.into_iter().chain([5, 20, 400].map(|battles| (Law::Length, battles))) {
        assert_rare(("a mean", law, battles), |dice| {
            !law.sample(battles, dice).estimate(Scale::Mean).unwrap().interval.contains(law.mean())
        });
        assert_rare(("a paired mean", law, battles), |dice| {
            // One way the value never varies, so the differences are as lopsided as they can be.
            let mut pairs = Paired::within(law.limits(), law.limits());
            (0..battles).for_each(|_| pairs.add(Some(1.0), Some(law.draw(dice))));
            !pairs.difference(Scale::Mean, Confidence::DEFAULT).unwrap().interval.contains(law.mean() - 1.0)
        });
    }
}

#[test]
fn it_depends_on_the_setup_only_if_it_does() {
    let depends = |chances: &[f64], battles: u64, dice: &mut Dice| {
        let labels = labels(Law::Rate(0.5).heading().measure);
        let setup = |&chance: &f64| SetupResult {
            name: String::new(),
            win_rates: duel(chance, battles, dice).win_rates(&labels),
        };
        opposed_setups(&chances.iter().map(setup).collect::<Vec<_>>()).is_some()
    };
    for (setups, battles) in [(2, 50), (20, 100), (64, 30)] {
        let mut chances = vec![0.5; setups];
        assert_rare(("even set-ups", setups), |dice| depends(&chances, battles, dice));
        chances[0] = 1.0;
        assert_rare(("one set-up that is not even", setups), |dice| depends(&chances, battles, dice));
    }
    assert!(depends(&[0.5, 0.3, 0.7], 300, &mut Dice(Pcg32::new(1, 1))));
}

#[test]
fn no_side_and_no_battle_of_a_gauntlet_leads_among_equals() {
    for (outcomes, trials) in [(2, 4), (2, 100), (3, 100), (8, 200)] {
        assert_rare(("a leader", outcomes, trials), |dice| {
            let mut counts = vec![0; outcomes];
            (0..trials).for_each(|_| counts[(dice.chance() * outcomes as f64) as usize] += 1);
            leader(&counts, Confidence::DEFAULT).is_some()
        });
    }
}

#[test]
fn a_flat_curve_does_not_vary() {
    for ((law, battles), cells) in Law::CASES.into_iter().flat_map(|case| [(case, 2), (case, 11)]) {
        let curve = |dice: &mut Dice| (0..cells).map(|_| law.sample(battles, dice)).collect::<Vec<_>>();
        assert_rare(("a sweep varies", law, battles, cells), |dice| {
            sweep(law, curve(dice).into_iter().map(|metric| Score { metric, ..Score::default() }).collect())
                .clearly_varies()
        });
        assert_rare(("a tuning slopes", law, battles, cells), |dice| slopes(&curve(dice), law.scale()) != [false; 2]);
    }
}

#[test]
fn stats_that_do_nothing_get_no_star_and_no_flip() {
    for (law, battles) in Law::CASES {
        let weights = |dice: &mut Dice| {
            let weigh = |stat: i32| {
                let steps = [(); 2].map(|()| Some(law.pairs(battles, dice)));
                Weight::new(stat.to_string(), 1.0, steps, law.scale(), Confidence::joint(12))
            };
            WeightsResult {
                heading: law.heading(),
                battles,
                base: None,
                stats: (0..6).map(weigh).collect(),
                harmful_upgrades: Vec::new(),
            }
        };
        assert_rare(("a star", law, battles), |dice| weights(dice).stats.iter().any(|stat| stat.clear));
        assert_rare(("a flip of weights", law, battles), |dice| flips([weights(dice), weights(dice)]));
    }
}

#[test]
fn an_even_fight_does_not_flip_against_a_lopsided_one() {
    assert_rare("a flip of a sweep", |dice| {
        flips([0.5, 1.0].map(|chance| sweep(Law::Rate(chance), (0..30).map(|_| duel(chance, 40, dice)).collect())))
    });
}

#[test]
fn an_expectation_at_the_very_end_of_its_range_neither_passes_nor_fails() {
    for ((law, battles), count) in
        Law::CASES.into_iter().chain([(Law::Rate(0.0015), 100)]).flat_map(|case| [(case, 1), (case, 10)])
    {
        assert_rare(("a status", law, battles, count), |dice| {
            let expectation = Expectation {
                name: None,
                subject: crate::scenario::Subject::Battles(String::new()),
                low: None,
                high: Some(law.mean()),
            };
            let results = (0..count)
                .map(|_| ExpectationResult::new(&expectation, law.heading().measure, law.sample(battles, dice)));
            judge_all(results.collect()).iter().any(|result| result.status != TestStatus::Undecided)
        });
    }
}
