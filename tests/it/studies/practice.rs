//! `hexfray practice`, and `--practice`.

use hexfray::study::{Batch, CancelToken, Error, Practice};
use hexfray::{Blueprint, Scenario};
use serde_json::Value;

use super::{DOUBLE, DUEL, list, number, prose, rows};
use crate::support::{assert_refused, hexfray, json, output, write};

const BRIEFLY: &str = "--practice --practice-battles 400";

fn guild(result: &Value) -> f64 {
    number(&result["sides"][0]["win_rate"])
}

#[test]
fn a_side_learns_what_wins_and_the_output_says_by_how_much() {
    assert_eq!(guild(&json(&format!("sim {DOUBLE} -n 100"))), 0.0);
    let study = format!("sim {DOUBLE} -n 100 --metric Guild {BRIEFLY}");
    let result = json(&study);
    assert!(guild(&result) > 0.8 && number(&result["metric"]["value"]) == guild(&result), "{result}");

    let [guild, court] = list(&result["practice"][0]["sides"]) else { panic!("{result}") };
    assert!(number(&guild["gain"]["interval"][0]) > 0.5 && guild["unpractised"] == 0.0, "{guild}");
    assert!(list(&guild["win_rates"]).len() == 3 && number(&guild["spread"]) < 0.2, "{guild}");
    assert!(court["practised"] == false && court["learned"].is_null(), "{court}");
    assert!(prose(&study).contains("Between practice seeds 1, 2 and 3 a win rate moves by up to"));
}

#[test]
fn nothing_is_kept_where_there_is_nothing_to_gain() {
    // The king is the assassin's choice already.
    let flags = "--set sides.Guild.learned.species.double.priority=0.01 --practice-battles 400";
    let result = json(&format!("practice {DOUBLE} -n 20 {flags}"));
    assert!(result["sides"][0]["learned"].is_null() && result["sides"][0]["gain"]["value"] == 0.0, "{result}");
    assert!(prose(&format!("sim {DUEL} -n 10 --practice")).contains("Warning: no practice. Only a Tactician"));
    assert_eq!(json(&format!("sim {DUEL} -n 10 --practice"))["sides"], json(&format!("sim {DUEL} -n 10"))["sides"]);
}

#[test]
fn practice_gives_the_same_bytes_on_any_threads_and_other_lessons_with_another_seed() {
    let practice = |flags: &str| {
        output(&format!("practice {DOUBLE} -n 20 --practice-battles 400 --practice-runs 1 --format json {flags}"))
    };
    assert_eq!(practice("--threads 1"), practice("--threads 3"));
    let learned = |flags| serde_json::from_str::<Value>(&practice(flags)).unwrap()["sides"][0]["learned"].clone();
    assert_eq!(learned("--seed 1"), learned("--seed 2"));
    assert_ne!(learned("--practice-seed 1"), learned("--practice-seed 2"));

    let both = |threads| practice(&format!("--set sides.Court.policy=Tactician --threads {threads}"));
    assert!(both(1) == both(3) && !both(1).contains(r#""practised": false"#));
}

#[test]
fn a_saved_file_plays_as_the_practice_did_from_any_folder_and_on_every_set_up() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("saved")).unwrap();
    // The second set-up has sides of its own, and a species that the first lacks.
    let setups = r#"setups: {"left": (), "right": (species: {"aide": (like: "king")}, sides: [
        (name: "Guild", policy: Tactician(objectives: false), objective: Out("Rex"), units: [(species: "assassin", at: (1, 0))]),
        (name: "Court", policy: Idle, units: [(species: "aide", at: (0, 0)), (species: "king", name: "Rex", at: (2, 0))]),
    ])}, expect:"#;
    let plain = std::fs::read_to_string(DOUBLE).unwrap();
    for (name, text) in [("@plain.ron", plain.clone()), ("set ups.ron", plain.replace("expect:", setups))] {
        let (file, out) = (write(folder.path(), name, text), write(folder.path(), "saved/out.ron", ""));
        output(&format!("practice {file} -n 10 --practice-battles 400 --practice-runs 1 --out {out}"));
        let mut practised = json(&format!("sim {file} -n 60 {BRIEFLY} --practice-runs 1"));
        practised.as_object_mut().unwrap().remove("practice").unwrap();
        assert!(guild(&practised) > 0.8, "{practised}");
        assert_eq!(json(&format!("sim {out} -n 60")), practised);
        assert_eq!(output(&format!("run {out} --battle 3")), output(&format!("run {file} --battle 3 {BRIEFLY}")));
        assert_refused(&format!("practice {file} --out {file}"), &["this command reads it"]);
    }
}

#[test]
fn a_record_and_a_game_hold_what_was_learned() {
    let folder = tempfile::tempdir().unwrap();
    let record = write(folder.path(), "record.json", "");
    output(&format!("run {DOUBLE} {BRIEFLY} --record {record}"));
    output(&format!("replay {record} --verify"));
    let stored: Value = serde_json::from_slice(&std::fs::read(folder.path().join("record.json")).unwrap()).unwrap();
    let scenario = Scenario::parse(stored["scenario"].as_str().unwrap()).unwrap();
    assert!(Batch::new(&scenario).battles(50).run().sides[0].win_rate > 0.8);

    let game = hexfray(&format!("play {DOUBLE} --side Court --plain {BRIEFLY}")).write_stdin("").assert().success();
    assert!(String::from_utf8_lossy(&game.get_output().stderr).contains("Practice gains Guild"));
    assert_refused(&format!("play {record} --practice"), &["leave out --practice"]);
}

#[test]
fn each_variant_of_each_study_practises_for_itself() {
    // Practice of the base would teach the opposite of what this variant needs.
    let exchanged = "sides.Court.units.0.species=double sides.Court.units.1.species=king";
    let comparison = json(&format!("compare {DOUBLE} -n 50 {BRIEFLY} --practice-runs 1 --with {exchanged}"));
    assert!(["base", "variant"].iter().all(|which| number(&comparison["sides"][0][which]["value"]) > 0.8));

    let gauntlet = tempfile::tempdir().unwrap();
    std::fs::copy(DOUBLE, gauntlet.path().join("double.ron")).unwrap();
    let course = write(gauntlet.path(), "course.ron", r#"Gauntlet(party: "Guild", steps: [Battle("double.ron")])"#);
    let vary = "--vary species.king.skills.melee=1..2";
    for (study, practices, rate) in [
        (format!("sweep {DOUBLE} {vary}"), 2, "/cells/1/sides/0/win_rate"),
        (format!("tune {DOUBLE} {vary}"), 2, "/win_rate"),
        (format!("weights {DOUBLE} --stat species.assassin.skills.strength"), 3, "/base/value"),
        (format!("matrix {DOUBLE} {vary}"), 3, "/tables/0/cells/1/0/value"),
        (format!("test {DOUBLE}"), 1, "/expectations/0/metric/value"),
        (format!("sim {DOUBLE} --policies 'Brute,Tactician(objectives: false)'"), 2, "/policies/1/sides/0/win_rate"),
        (format!("gauntlet {course}"), 1, "/completion_rate"),
    ] {
        let result = json(&format!("{study} -n 50 {BRIEFLY} --practice-runs 1"));
        assert_eq!(list(&result["practice"]).len(), practices, "{study}");
        assert!(result.pointer(rate).is_some_and(|rate| number(rate) > 0.8), "{study}: {result}");
    }
    let meetings = json(&format!("matrix {DOUBLE} --species assassin,king -n 2 --practice --practice-battles 16"));
    assert_eq!(meetings["practice"][1]["variant"], "1 assassin against 1 king");
}

#[test]
fn many_variants_are_announced_and_their_shards_merge() {
    let study = format!("sweep {DOUBLE} -n 20 --vary species.king.skills.melee=1..5 --practice --practice-battles 40");
    let whole = hexfray(&study).assert().success().get_output().clone();
    assert!(String::from_utf8_lossy(&whole.stderr).contains("Each of 5 variants practises for itself, on up to 200"));

    let folder = tempfile::tempdir().unwrap();
    let shard = |name, flags| write(folder.path(), name, output(&format!("{study} {flags}")));
    let (first, second) = (shard("1.json", "--shard 1/2"), shard("2.json", "--shard 2/2"));
    assert_eq!(output(&format!("merge {first} {second}")).as_bytes(), whole.stdout);
    let other = shard("3.json", "--shard 2/2 --practice-seed 9");
    assert_refused(&format!("merge {first} {other}"), &["its practice is not that of"]);
}

#[test]
fn flags_are_checked_and_the_sheet_has_a_row_for_each_side_and_seed() {
    assert_refused(&format!("sim {DOUBLE} --practice-seed 2"), &["--practice"]);
    assert_refused(&format!("practice {DOUBLE} --practice-battles 0"), &["--practice-battles"]);
    assert_refused(&format!("practice {DOUBLE} --side Gild"), &["unknown side `Gild`", "Guild"]);
    assert_eq!(rows(&output(&format!("practice {DOUBLE} -n 1 --practice-battles 1 --format csv"))).len(), 6);
}

#[test]
fn the_library_practises_a_batch_and_keeps_nothing_of_a_cancelled_practice() {
    let blueprint = Blueprint::load(DOUBLE).unwrap();
    let batch = Batch::new(&blueprint.build().unwrap()).battles(50).practice().practice_battles(400).practice_runs(1);
    let practice = Practice::new(&blueprint).practice_battles(400).practice_runs(1).battles(1);
    assert_eq!(batch.run(), Batch::new(&practice.run().unwrap().practised_scenario()).battles(50).run());
    assert!(batch.run().sides[0].win_rate > 0.8);

    let token = CancelToken::new();
    token.cancel();
    assert!(matches!(practice.cancel_with(&token).run(), Err(Error::Cancelled)));
    let report = batch.cancel_with(&token).report();
    assert!(report.partial && report.practice.is_empty());
}
