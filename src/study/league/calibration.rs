//! What a league claims of made-up battles, whose true chances are known.

use super::judge::Table;
use super::result::{Judgement, LeagueResult};
use crate::study::bout::{Record, Records};
use crate::study::calibration::assert_rare;

/// A against B, A against C and B against C, on three set-ups. `wins` gives those of 200 for a pair and a set-up.
fn league(mut wins: impl FnMut(usize, usize) -> u64) -> LeagueResult {
    let mut seating = |pair| {
        (0..3).map(|setup| wins(pair, setup)).map(|wins| Record { wins, losses: 200 - wins, undecided: 0 }).collect()
    };
    let pairs = [["A", "B"], ["A", "C"], ["B", "C"]].into_iter().enumerate();
    let pairs = pairs.map(|(pair, names)| (names.map(str::to_owned), Records(vec![seating(pair), seating(pair)])));
    Table { setups: ["x", "y", "z"].map(|name| Some(name.to_owned())).into(), pairs: pairs.collect(), margin: 0.0 }
        .judged()
}

#[test]
fn a_league_of_equals_makes_no_claim() {
    assert_rare("a claim", |dice| {
        let result = league(|_, _| (0..200).filter(|_| dice.chance() < 0.5).count() as u64);
        let cells = result.matchups.iter().flat_map(|own| &own.setups).chain(&result.first_side).map(|own| own.rate);
        let rates = result.standings.iter().map(|own| own.rate).chain(result.matchups.iter().map(|own| own.rate));
        !result.tilts.is_empty() || rates.chain(cells).any(|rate| rate.judgement != Judgement::Unclear)
    });
}

#[test]
fn a_cycle_is_named_once_and_leaves_nobody_strong() {
    let result = league(|pair, _| [60, 140, 60][pair]);
    assert_eq!(result.cycles, [["A", "C", "B"]]);
    assert!(result.strong.is_empty() && result.weak.is_empty() && result.tilts.is_empty());
}

#[test]
fn only_the_odd_set_up_is_said_to_tilt() {
    let result = league(|pair, setup| if (pair, setup) == (1, 2) { 20 } else { 100 });
    let [tilt] = &result.tilts[..] else { panic!("{:?}", result.tilts) };
    assert_eq!([&tilt.setup, &tilt.faction, &tilt.against], ["z", "C", "A"]);
    assert!((tilt.difference.value - 0.4).abs() < 1e-9 && result.cycles.is_empty());
}
