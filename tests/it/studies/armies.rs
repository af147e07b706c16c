//! `hexfray armies`.

use std::sync::{Arc, Mutex};

use hexfray::Blueprint;
use hexfray::study::armies::Taken;
use hexfray::study::{Armies, CancelToken, Sim};

use super::RING;
use crate::price::MARKET;
use crate::support::{assert_no_flag, assert_printed, assert_refused, assert_says};

fn blueprint(path: &str, overrides: &[&str]) -> Blueprint {
    let mut blueprint = Blueprint::load(path).unwrap();
    for text in overrides {
        blueprint.set(text).unwrap();
    }
    blueprint
}

#[test]
fn the_best_army_is_that_of_an_exhaustive_search() {
    // For its cost the champion is the best, and the other twin the worst. Two champions would leave 1 of the 7 unspent.
    let costs = ["species.champion.cost=3", "sides.*.draft.budget=7", "species.twin.cost=1"];
    let market = blueprint(MARKET, &[&costs[..], &["sides.*.draft.limits={\"twin\": 2}"]].concat());
    let report = Armies::new(&market).side("West").search_battles(90).rounds(1).battles(12).run().unwrap();

    let counts = (0..=2).flat_map(|a| (0..=2).flat_map(move |b| (0..=2).map(move |c| [a, b, c])));
    let armies = counts.filter(|[twins, others, champions]| (4..=7).contains(&(twins + 3 * (others + champions))));
    let wins = |[twins, others, champions]: &[u16; 3]| {
        let army = format!(r#"{{"twin": {twins}, "other twin": {others}, "champion": {champions}}}"#);
        let mut market = market.clone();
        market.set(&format!("sides.West.draft.army={army}")).unwrap();
        Sim::new(&market).battles(50).seed(9).run().unwrap().sides[0].wins
    };
    let found =
        ["twin", "other twin", "champion"].map(|name| report.armies[0].army.units.get(name).copied().unwrap_or(0));
    assert_eq!(Some(found), armies.max_by_key(wins));
}

#[test]
fn the_mix_of_a_ring_is_a_third_of_each_and_has_no_straw() {
    let report = Armies::new(&blueprint(RING, &[])).search_battles(60).battles(50).run().unwrap();
    for mix in &report.mixes {
        assert!(mix.settled && mix.possible == Some(4) && mix.armies.len() == 3, "{mix:?}");
        assert!(mix.armies.iter().all(|own| (own.share - 1.0 / 3.0).abs() < 0.08), "{mix:?}");
        assert_eq!(mix.taken(Taken::Never).collect::<Vec<_>>(), ["straw"]);
    }
    let beaten = [("paper", "rock"), ("scissors", "paper"), ("rock", "scissors")];
    for answer in &report.answers {
        let is_it =
            |&(winner, loser)| answer.army.units.contains_key(winner) && answer.against.units.contains_key(loser);
        assert!(beaten.iter().any(|pair: &(&str, &str)| is_it(pair)) && answer.win_rate > 0.9, "{answer:?}");
    }
    assert_eq!((report.mixes.len(), report.answers.len()), (2, 2));
    assert_says(&report.to_text(), &["West never takes straw"]);
}

#[test]
fn against_a_side_that_does_not_draft_its_bane_is_always_taken() {
    let rock = blueprint(RING, &["sides.East.draft=none", r#"sides.East.units=[(species: "rock")]"#]);
    let report = Armies::new(&rock).search_battles(30).battles(30).run().unwrap();
    assert_eq!(report.armies[0].army.to_string(), "1 paper");
    let [mix] = &report.mixes[..] else { panic!("{:?}", report.mixes) };
    assert_eq!(mix.taken(Taken::Always).collect::<Vec<_>>(), ["paper"]);
    assert_no_flag(Armies::new(&rock).side("East").run().unwrap_err(), "`East` does not draft");
}

#[test]
fn the_library_gives_what_the_program_prints_on_any_threads() {
    let armies = Armies::new(&blueprint(RING, &[])).side("East").search_battles(6).rounds(1).battles(3);
    let report = armies.threads(1).run().unwrap();
    let command = format!("armies {RING} --side East --search-battles 6 --rounds 1 -n 3 --threads 3");
    assert_printed(&command, &report, &report.to_text(), &report.to_csv());
    assert!(report.armies.iter().all(|own| own.side == "East"));
}

#[test]
fn a_cancelled_search_gives_the_best_so_far_and_no_figure_from_its_own_dice() {
    let (cancel, leaders) = (CancelToken::new(), Arc::new(Mutex::new(Vec::new())));
    let (token, seen) = (cancel.clone(), Arc::clone(&leaders));
    let armies = Armies::new(&blueprint(RING, &[])).search_battles(12).cancel_with(&cancel).on_best(move |leader| {
        seen.lock().unwrap().push(leader.army.clone());
        token.cancel();
    });
    let report = armies.run().unwrap();
    assert!(report.partial && report.armies[0].win_rate.is_none());
    assert_eq!(report.armies[0].army, leaders.lock().unwrap()[0]);
    assert_says(&report.to_text(), &["The best army so far"]);
    // It was cancelled before it began.
    assert_says(&armies.run().unwrap().to_text(), &["No army has been tried"]);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    assert_refused("armies scenarios/ford.ron", &["no side drafts"]);
    for (flags, words) in [
        ("--side Wset", "`West`"),
        ("--factions Rocks", "two factions"),
        ("--factions Rocks,Papers --side West", "Rocks or Papers"),
        ("--search-battles 1000000000", "the limit is 1000000000"),
    ] {
        assert_refused(&format!("armies {RING} {flags}"), &[words]);
    }
}
