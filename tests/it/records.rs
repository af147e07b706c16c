//! Records and saves, and `hexfray replay`.

use hexfray::record::{Record, RecordError, Replayed};
use hexfray::{Battle, BattleKey};
use serde_json::{Value, json};

use crate::scenarios::{FORD, SPARRING};
use crate::support::{assert_no_flag, assert_refused, assert_says, files_in, hexfray, output, played, write};

const RECORD: &str = "tests/fixtures/records/record-1.json";
const SAVE: &str = "tests/fixtures/records/save-1.json";

fn read(path: impl AsRef<std::path::Path>) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_record_of_format_1_opens_whole() {
    let events = output(&format!("replay {RECORD} --format jsonl"));
    assert_eq!(events.lines().count(), read(RECORD)["events"].as_array().unwrap().len());
    assert_says(&output(&format!("replay {RECORD}")), &["The ford", "Round 1", " attacks ", "Victory for"]);
}

#[test]
fn a_save_of_format_1_resumes() {
    let text = played(SAVE, "auto\n");
    assert_says(&text, &["You play Guards", "Your turn", " after "]);
    assert!(!text.contains("Round 1\n"));
}

#[test]
fn a_record_replays_and_verifies_without_its_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let record = write(folder.path(), "out.json", "");
    let unnamed = write(folder.path(), "duel.ron", SPARRING.replace("name: \"Sparring\",", ""));
    let told = output(&format!("run {unnamed} --seed 9 --battle 2 --explain --record {record}"));
    std::fs::remove_file(folder.path().join("duel.ron")).unwrap();
    assert_eq!(output(&format!("replay {record} --explain")), told);
    assert_says(&output(&format!("replay {record} --verify")), &["Verified"]);
}

#[test]
fn a_record_of_every_shipped_scenario_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let record = write(folder.path(), "out.json", "");
    for file in files_in("scenarios", ".ron") {
        // Random gives every kind of command, but listing them all for two thousand units is slow.
        let (policy, rounds) = if file.ends_with("armies.ron") { ("Brute", 1) } else { ("Random", 5) };
        let short = format!("--set sides.*.policy={policy} --set rules.round_limit={rounds} --battle 1");
        output(&format!("run {} {short} --record {record}", file.display()));
        output(&format!("replay {record} --verify"));
    }
}

#[test]
fn verifying_stops_at_the_first_difference() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "out.json", "");
    output(&format!("run {FORD} --record {file}"));
    let mut record = read(folder.path().join("out.json"));
    let place = record["events"].as_array().unwrap().iter().position(|event| event["event"] == "attacked").unwrap();
    record["events"][place]["blows"][0]["blow"]["attack"]["needed"] = json!(99);
    write(folder.path(), "out.json", record.to_string());
    let report = hexfray(&format!("replay {file} --verify")).assert().code(1).get_output().stdout.clone();
    assert_says(&String::from_utf8(report).unwrap(), &[&format!("events[{place}]"), "attack.needed was 99"]);
}

#[test]
fn a_saved_game_goes_on_as_if_it_had_never_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, save, resumed] = ["whole", "save", "resumed"].map(|name| write(folder.path(), name, ""));
    let opening = "move 5,4\ndefend\nadvance nearest\n";
    played(&format!("{FORD} --record {whole}"), format!("{opening}auto\n"));
    played(FORD, format!("{opening}save {save}\nquit\n"));
    played(&format!("{save} --record {resumed}"), "auto\n");
    assert_eq!(read(folder.path().join("resumed"))["events"], read(folder.path().join("whole"))["events"]);
    output(&format!("replay {resumed} --verify"));
    assert_refused(&format!("play {resumed}"), &["finished battle"]);
}

#[test]
fn a_failed_save_leaves_every_file_whole_and_the_game_going() {
    let folder = tempfile::tempdir().unwrap();
    let (duel, nowhere) = (write(folder.path(), "duel.ron", SPARRING), folder.path().join("no/such.json"));
    let text = played(&duel, format!("save {duel}\nsave {}\ndefend\n", nowhere.display()));
    assert_says(&text, &["exists and is not a record", "Not saved: cannot write", "guard 1 defends"]);
    assert_refused(&format!("run {duel} --record {duel}"), &["is not a record"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("duel.ron")).unwrap(), SPARRING);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_record_takes_the_place_of_a_record_and_of_no_other_json() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = r#"{"species": {"orc": {}}}"#;
    let (species, cut) = (write(folder.path(), "species.json", theirs), r#"{"kind":"hexfray record","for"#);
    assert_refused(&format!("run {FORD} --record {species}"), &["exists and is not a record"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("species.json")).unwrap(), theirs);
    output(&format!("run {FORD} --record {}", write(folder.path(), "cut.json", cut)));
    assert_eq!(read(folder.path().join("cut.json"))["format"], 1);
}

#[test]
fn a_save_that_an_editor_has_saved_again_still_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("\u{feff}{:#}", read(SAVE)).replace('\n', "\r\n");
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), wide] {
        assert_eq!(played(&write(folder.path(), "save.json", bytes), "units\n"), played(SAVE, "units\n"));
    }
}

#[test]
fn a_record_is_not_taken_for_a_scenario() {
    for command in ["check", "run", "sim"] {
        assert_refused(&format!("{command} {RECORD}"), &["is a record, not a scenario", "hexfray replay"]);
    }
}

#[test]
fn a_cut_off_damaged_or_newer_record_is_refused_plainly() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |command: &str, contents: String, words: &[&str]| {
        assert_refused(&format!("{command} {}", write(folder.path(), "bad.json", contents)), words);
    };
    let changed = |pointer: &str, value: Value| {
        let mut save = read(SAVE);
        *save.pointer_mut(pointer).unwrap() = value;
        save.to_string()
    };
    for command in ["replay", "play"] {
        refused(command, read(SAVE).to_string()[..5_000].to_owned(), &["bad.json is cut off"]);
        refused(command, changed("/format", json!(2)), &["format 2", "newer hexfray"]);
        refused(command, r#"{"format": 1, "battles": 10}"#.to_owned(), &["is not a record"]);
        refused(command, changed("/events/1/order/0", json!(500)), &["damaged", "events[1]"]);
        refused(command, changed("/events/0/scene/units/0/state/hexes/0", json!([99, 0])), &["damaged", "events[0]"]);
        refused(command, changed("/seed", json!("one")), &["damaged", "seed"]);
        refused(command, changed("/save/sides/0", json!(7)), &["damaged", "save.sides"]);
    }
    refused("play", changed("/save/snapshot/units/0/form", json!(9)), &["damaged", "does not fit"]);
    refused("replay --verify", changed("/scenario", json!("(")), &["scenario that does not load"]);
}

fn to_bytes(record: &Record) -> Vec<u8> {
    let mut bytes = Vec::new();
    record.write(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_battle_saved_and_resumed_by_the_library_gives_the_record_of_run() {
    let mut battle = Battle::new(&crate::scenarios::brute_ford(), BattleKey { seed: 1, index: 0 });
    let pack = battle.scenario().side("Pack").unwrap();
    (0..20).for_each(|_| battle.step());
    let events = battle.take_events();
    let save = Record::read(&*to_bytes(&Record::new(&battle, events, &[pack]).unwrap())).unwrap();
    assert_eq!(save.manual_sides(), Some(&[pack][..]));

    let mut resumed = save.resume().unwrap();
    resumed.run();
    let events = [save.events(), &resumed.take_events()].concat();
    let whole = Record::new(&resumed, events, &[]).unwrap();
    let folder = tempfile::tempdir().unwrap();
    output(&format!("run {FORD} --record {}", write(folder.path(), "run.json", "")));
    let of_run = Record::load(folder.path().join("run.json")).unwrap();
    assert!(whole.events() == of_run.events() && whole.commands() == of_run.commands());
    assert_eq!(whole.verify().unwrap(), None);
    assert!(matches!(whole.resume(), Err(RecordError::Finished)));
}

#[test]
fn the_library_makes_no_record_that_it_could_not_read() {
    let mut battle = Battle::new(&crate::scenarios::brute_ford(), BattleKey::default());
    let events = battle.take_events();
    assert_no_flag(Record::new(&battle, events.clone(), &[]).unwrap_err(), "needs a side");
    battle.run();
    assert_no_flag(Record::new(&battle, events, &[]).unwrap_err(), "stop before the battle ends");
    let rest = battle.take_events();
    assert_no_flag(Record::new(&battle, rest, &[]).unwrap_err(), "not the beginning");
    assert_no_flag(Record::read(&b"(name: 1)"[..]).unwrap_err(), "is not a record");
}

#[test]
fn the_library_finds_where_a_record_runs_out_of_commands() {
    let mut file: serde_json::Value = serde_json::from_slice(&std::fs::read(RECORD).unwrap()).unwrap();
    file["commands"] = serde_json::json!([]);
    let record = Record::read(file.to_string().as_bytes()).unwrap();
    let difference = record.verify().unwrap().unwrap();
    assert_eq!(difference.replayed, Replayed::Nothing);
    assert!(matches!(record.events()[difference.index], hexfray::Event::Chose { .. }));
    assert!(hexfray::render::difference(&record, &difference).contains("the commands run out"));
}

#[test]
fn a_replay_tells_of_delays_stacks_marks_and_a_change_of_form() {
    let folder = tempfile::tempdir().unwrap();
    let record = write(folder.path(), "game.json", "");
    std::fs::remove_file(&record).unwrap();
    let commands =
        "delay\noverwatch\ncast lance at 3,2\ncast quake at 5,2\ncast lance at 3,2\ncast smite on ogre\nauto\n";
    played(&format!("tests/it/files/reactions.ron --record {record}"), commands);
    output(&format!("replay {record} --verify"));
    assert_says(
        &output(&format!("replay {record}")),
        &[
            "knight 1 puts its turn off to the end of the round",
            "knight 1 takes the turn that it put off",
            "knight 1 marks 7 hexes for quake, which strikes as round 2 ends:\n      4,1 5,1 4,2 5,2 6,2 4,3 5,3",
            "!. ! marked: quake strikes as round 2 ends",
            "(h1!",
            "on overwatch",
            "ogre 1  sundered x2",
            "ogre 1 triggers last stand",
            "ogre 1 turns into raging ogre, and now covers 3 hexes\n      ogre 1  80/200 points",
            "now raging ogre on 3 hexes, sundered x2",
            "The blow of quake falls on 7 marked hexes",
        ],
    );
}
