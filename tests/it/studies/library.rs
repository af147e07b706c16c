//! The studies as a program that embeds the library calls them.

use std::sync::{Arc, Mutex};

use hexfray::study::{
    Batch, CancelToken, Compare, Error, Matrix, Merged, Shard, Share, Sim, Sweep, Test, TestStatus, Tune, Weights,
};
use hexfray::{Blueprint, Command, Policy, SideId, Turn, Verdict};
use serde::Serialize;
use serde_json::Value;

use super::DUEL;
use crate::support::{json, output};

const MELEE: &str = "species.first.skills.melee";
const EXPECT: &str = r#"expect=[(metric: "Red", at_most: 0.2)]"#;

fn duel() -> Blueprint {
    let mut blueprint = Blueprint::load(DUEL).unwrap();
    blueprint.set(EXPECT).unwrap();
    blueprint
}

fn red() -> SideId {
    duel().build().unwrap().side("Red").unwrap()
}

fn value(report: impl Serialize) -> Value {
    serde_json::to_value(report).unwrap()
}

#[test]
fn each_builder_serialises_to_the_json_of_its_command() {
    let duel = &duel();
    let command = |name: &str, flags: &str| json(&format!("{name} {DUEL} --set '{EXPECT}' -n 30 --seed 5 {flags}"));
    let sim = Sim::new(duel).battles(30).seed(5).metric("Rounds").swap(true);
    assert_eq!(value(sim.run().unwrap()), command("sim", "--metric Rounds --swap"));
    assert_eq!(value(Batch::new(&duel.build().unwrap()).battles(30).seed(5).report()), command("sim", ""));

    let compare = Compare::new(duel).battles(30).seed(5).with(MELEE, 0);
    assert_eq!(value(compare.run().unwrap()), command("compare", &format!("--with {MELEE}=0")));

    let sweep = Sweep::new(duel).battles(30).seed(5).vary(MELEE, 1..=3).side("Blue");
    let flags = format!("--vary {MELEE}=1..3 --side Blue");
    assert_eq!(value(sweep.run().unwrap()), command("sweep", &flags));
    let across = sweep.run_across(["Brute", "Random"]).unwrap();
    assert_eq!(value(across), command("sweep", &format!("{flags} --policies Brute,Random")));

    let tune = Tune::new(duel).battles(30).seed(5).vary(MELEE, 0..=4).target(0.4);
    assert_eq!(value(tune.run().unwrap()), command("tune", &format!("--vary {MELEE}=0..4 --target 0.4")));

    let weights = Weights::new(duel).battles(30).seed(5).species(["first"]);
    assert_eq!(value(weights.run().unwrap()), command("weights", "--species first"));

    let matrix = Matrix::new(duel).battles(30).seed(5).counts([[1, 2]]).baseline(["first"]).gap(2);
    assert_eq!(value(matrix.run().unwrap()), command("matrix", "--count 1v2 --baseline first --gap 2"));

    let test = Test::new(Blueprint::clone(duel).set("sides.Red.policy=Idle").unwrap()).battles(30).seed(5);
    assert_eq!(value(test.run().unwrap()), command("test", "--set sides.Red.policy=Idle"));
}

#[test]
fn a_report_gives_the_text_and_the_csv_of_its_command() {
    let report = Sweep::new(&duel()).vary(MELEE, [1, 2]).battles(20).run().unwrap();
    let command = format!("sweep {DUEL} --vary {MELEE}=1,2 -n 20");
    assert_eq!(report.to_text(), output(&command));
    assert_eq!(report.to_csv(), output(&format!("{command} --format csv")));
}

/// Attacks when it can, but sits out every third decision that it has ever made.
#[derive(Default)]
struct Forgetful(u32);

impl Policy for Forgetful {
    fn decide(&mut self, turn: &mut Turn<'_>) -> Command {
        self.0 += 1;
        let attack = turn.legal_commands().into_iter().find(|command| matches!(command, Command::Attack(..)));
        attack.filter(|_| !self.0.is_multiple_of(3)).unwrap_or(Command::EndTurn)
    }
}

#[test]
fn a_policy_with_a_memory_gives_the_same_results_on_any_number_of_threads() {
    let batch = Batch::new(&duel().build().unwrap()).battles(120);
    let own = batch.clone().policy(red(), Forgetful::default);
    let alone = own.clone().threads(1).run();
    assert!(alone.sides[0].wins > 0 && alone != batch.run());
    assert_eq!(alone, own.clone().threads(3).run());

    // So many cells that each gets a thread of its own.
    let sweep = Sweep::new(&duel()).vary("rules.round_limit", 1..=40).battles(4).policy(red(), Forgetful::default);
    assert_eq!(value(sweep.clone().threads(1).run().unwrap()), value(sweep.threads(2).run().unwrap()));
}

struct Pacifist;

impl Policy for Pacifist {
    fn decide(&mut self, _: &mut Turn<'_>) -> Command {
        Command::EndTurn
    }
}

#[test]
fn every_study_lets_an_own_policy_play_its_side() {
    // Red would otherwise win most of these battles.
    let (mut duel, red) = (duel(), red());
    let duel = &*duel.set(&format!("{MELEE}=9")).unwrap();
    let sim = Sim::new(duel).battles(30).policy(red, || Pacifist).run().unwrap();
    assert_eq!(sim.sides[0].wins, 0);
    assert_ne!(sim.sample_battles()[0].battle().run().unwrap().verdict, Verdict::Won(0));

    let compare = Compare::new(duel).with(MELEE, 10).battles(30).policy(red, || Pacifist).run().unwrap();
    assert_eq!((compare.pooled.sides[0].base.value, compare.pooled.sides[0].variant.value), (0.0, 0.0));
    let sweep = Sweep::new(duel).vary(MELEE, [9]).battles(30).policy(red, || Pacifist).run().unwrap();
    assert_eq!(sweep.cells[0].win_rates.sides[0].wins, 0);
    let tune = Tune::new(duel).vary(MELEE, 8..=9).battles(30).policy(red, || Pacifist).run().unwrap();
    assert_eq!(tune.best.as_ref().unwrap().win_rate, 0.0);
    let weights = Weights::new(duel).stat(MELEE).battles(30).policy(red, || Pacifist).run().unwrap();
    assert_eq!(weights.base.unwrap().value, 0.0);
    let matrix = Matrix::new(duel).species(["first"]).battles(30).policy(red, || Pacifist).run().unwrap();
    assert_eq!(matrix.tables[0].cells[0][0].unwrap().value, 0.0);
    assert_eq!(Test::new(duel).battles(30).policy(red, || Pacifist).run().unwrap().status, TestStatus::Pass);
}

#[test]
fn progress_never_goes_back_and_ends_at_the_whole() {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&calls);
    let sweep = Sweep::new(&duel()).vary(MELEE, 1..=3).battles(50).threads(2);
    let report = sweep.on_progress(move |now| seen.lock().unwrap().push((now.done, now.expected))).run().unwrap();
    let calls = calls.lock().unwrap();
    assert!(!report.partial && calls.len() >= 2 && calls.is_sorted(), "{calls:?}");
    assert_eq!(calls.last(), Some(&(150, 150)));
}

#[test]
fn a_cancelled_study_gives_its_first_battles_marked_as_partial() {
    let (token, sim) = (CancelToken::new(), Sim::new(&duel()).threads(2));
    let cancel = token.clone();
    let endless = sim.clone().battles(u64::MAX).cancel_with(&token).on_progress(move |_| cancel.cancel());
    let report = endless.run().unwrap();
    assert!(report.partial && report.battles > 0);
    assert_eq!(report.result, sim.battles(report.battles).run().unwrap().result);
    assert!(matches!(endless.run_shard(Share::new(1, 2).unwrap()), Err(Error::Cancelled)));
}

#[test]
fn a_study_without_battles_still_gives_a_report() {
    let (duel, token) = (&duel(), CancelToken::new());
    token.cancel();
    for (battles, token, partial) in [(100, &token, true), (0, &CancelToken::new(), false)] {
        let texts = [
            Sim::new(duel).battles(battles).cancel_with(token).run().unwrap().to_text(),
            Compare::new(duel).with(MELEE, 1).battles(battles).cancel_with(token).run().unwrap().to_text(),
            Sweep::new(duel).vary(MELEE, 1..=2).battles(battles).cancel_with(token).run().unwrap().to_text(),
            Tune::new(duel).vary(MELEE, 1..=2).battles(battles).cancel_with(token).run().unwrap().to_text(),
            Weights::new(duel).stat(MELEE).battles(battles).cancel_with(token).run().unwrap().to_text(),
            Matrix::new(duel).battles(battles).cancel_with(token).run().unwrap().to_text(),
            Test::new(duel).battles(battles).cancel_with(token).run().unwrap().to_text(),
        ];
        assert!(texts.iter().all(|text| text.starts_with("PARTIAL") == partial), "{texts:?}");
    }
}

#[test]
fn shards_merge_in_memory_and_rows_come_in_order() {
    let sweep = Sweep::new(&duel()).vary(MELEE, 1..=2).battles(31);
    let shards = [3, 1, 2].map(|index| sweep.run_shard(Share::new(index, 3).unwrap()).unwrap());
    let merged @ Merged::Sweep(_) = Shard::merge(shards.clone()).unwrap() else { panic!("not a sweep") };
    assert_eq!(value(merged), value(sweep.run().unwrap()));
    let own = sweep.policy(red(), || Pacifist).run_shard(Share::new(2, 3).unwrap()).unwrap();
    assert!(matches!(Shard::merge([shards[0].clone(), own]), Err(Error::ForeignShard { .. })));

    let mut rows = Vec::new();
    let batch = Sim::new(&duel()).battles(40).threads(2).batch().unwrap();
    let report = batch.report_with_rows(|row| {
        rows.push(*row);
        Ok::<(), Error>(())
    });
    assert!(rows.iter().map(|row| row.index).eq(0..40));
    let red_wins = rows.iter().filter(|row| row.outcome.verdict == Verdict::Won(0));
    assert!(red_wins.clone().all(|row| row.lost(red()) == 0));
    assert_eq!(red_wins.count() as u64, report.unwrap().sides[0].wins);
}

#[test]
fn a_mistake_is_refused_in_words_that_name_no_flag() {
    let duel = &duel();
    let mistakes = [
        (Sim::new(duel).precision(0.6).run().err(), "known to within"),
        (Sim::new(duel).precision(f64::NAN).run().err(), "above 0"),
        (Sim::new(duel).precision(0.1).run_shard(Share::new(1, 1).unwrap()).err(), "number of battles"),
        (Sim::new(duel).run_across(["Brute"]).err(), "two or more"),
        (Sim::new(duel).run_across(["Brute", "Brutte"]).err(), "Brutte"),
        (Sim::new(duel).metric("Roundz").run().err(), "Roundz"),
        (Compare::new(duel).run().err(), "needs a change"),
        (Compare::new(duel).with("species.frist.speed", 1).run().err(), "frist"),
        (Sweep::new(duel).run().err(), "needs a path"),
        (Sweep::new(duel).vary(MELEE, [0; 0]).run().err(), "no values"),
        (Sweep::new(duel).vary(MELEE, 1..).run().err(), "too many values"),
        (Sweep::new(duel).vary(MELEE, [1]).vary(MELEE, [2]).run().err(), "varied twice"),
        (Sweep::new(duel).vary_text("a=6..1").run().err(), "empty"),
        (Tune::new(duel).run().err(), "needs a path"),
        (Tune::new(duel).vary(MELEE, 1..=2).target(60.0).run().err(), "from 0 to 1"),
        (Tune::new(duel).vary(MELEE, 1..=2).metric("Rounds").run().err(), "target"),
        (Weights::new(duel).stat("species.first.sped").run().err(), "sped"),
        (Matrix::new(duel).side("Red").run().err(), "own win rates"),
        (Matrix::new(duel).counts([[0, 1]]).run().err(), "1 to 500"),
        (Matrix::new(duel).gap(0).run().err(), "hexes apart"),
        (Matrix::new(duel).margin(-1.0).run().err(), "margin"),
        (Matrix::new(duel).vary(MELEE, [1]).gap(2).run().err(), "no axes"),
        (Matrix::new(duel).vary(MELEE, [1]).baseline([1, 2]).run().err(), "more values"),
        (Shard::from_json("note", "{}").err(), "not a shard"),
        (Shard::merge([]).err(), "no shards"),
    ];
    for (error, words) in mistakes {
        let message = error.unwrap_or_else(|| panic!("no error about {words}")).to_string();
        let names_flag = message.split("--").skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        assert!(message.contains(words) && !names_flag, "{message}");
    }
}
