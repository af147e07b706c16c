//! `hexfray sim`.

use serde_json::Value;

use super::{DUEL, MISSION, covers, half_width, list, number, prose, rows, total};
use crate::support::{assert_refused, json, output, write};

/// The summary of a batch, and the rows of its `--battles-csv`.
fn with_rows(arguments: &str) -> (Value, Vec<std::collections::HashMap<String, String>>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battles.csv");
    let summary = json(&format!("sim {arguments} --battles-csv '{}'", path.display()));
    (summary, rows(&std::fs::read_to_string(path).unwrap()))
}

#[test]
fn every_battle_lands_in_one_bucket_has_one_reason_and_belongs_to_one_setup() {
    let summary = json(&format!("sim {MISSION} -n 201 --set rules.round_limit=4"));
    assert!(summary["format"] == 1 && summary["version"] == env!("CARGO_PKG_VERSION") && summary["battles"] == 201);
    assert!(number(&summary["timeouts"]) > 0.0);
    assert_eq!(total(&summary["sides"], "wins") + number(&summary["draws"]) + number(&summary["timeouts"]), 201.0);
    assert_eq!(total(&summary["endings"], "battles"), 201.0);
    assert_eq!(list(&summary["rounds"]["histogram"]).iter().map(number).sum::<f64>(), 201.0);
    let setups = list(&summary["setups"]);
    assert!(setups[0]["battles"] == 101 && setups[1]["battles"] == 100);
    let apart: f64 = setups.iter().map(|setup| number(&setup["sides"][1]["wins"])).sum();
    assert_eq!(apart, number(&summary["sides"][1]["wins"]));
}

#[test]
fn every_study_prints_the_same_on_1_2_and_7_threads() {
    let melee = "species.first.skills.melee";
    for study in [
        "sim scenarios/ford.ron -n 8".to_owned(),
        format!("sim {MISSION} -n 60 --swap --metric Rounds"),
        format!("sim {DUEL} --precision 0.05"),
        format!("compare {DUEL} -n 100 --with {melee}=4"),
        format!("sweep {DUEL} -n 3 --vary {melee}=0..10 --vary species.first.energy=1..11"),
        format!("tune {DUEL} -n 30 --vary {melee}=2..6"),
        format!("weights {DUEL} -n 10"),
        format!("matrix {DUEL} -n 20"),
    ] {
        let [one, two, seven] = [1, 2, 7].map(|threads| output(&format!("{study} --threads {threads} --format json")));
        assert!(one == two && one == seven, "{study}");
    }
}

#[test]
fn run_shows_the_battle_that_the_batch_fought() {
    let (_, battles) = with_rows("scenarios/ford.ron -n 6 --seed 9 --threads 1");
    for (index, row) in battles.iter().enumerate() {
        let events = output(&format!("run scenarios/ford.ron --seed 9 --battle {index} --format jsonl"));
        let events: Vec<Value> = events.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let count = |kind: &str| events.iter().filter(|event| event["event"] == kind).count().to_string();
        assert_eq!([&row["battle"], &row["rounds"]], [&index.to_string(), &count("round_began")]);
        assert_eq!(row["unit_turns"], count("turn_began"));
        let story = output(&format!("run scenarios/ford.ron --seed 9 --battle {index}"));
        assert!(story.contains(&format!("Victory for {} ", row["winner"])), "{story}");
    }
}

#[test]
fn the_rows_of_the_battles_add_up_to_the_summary() {
    let (summary, battles) = with_rows(&format!("{DUEL} -n 300 --metric 'All([Won(\"Red\"), AtMost(Rounds, 3)])'"));
    let sum = |column: &str| battles.iter().map(|row| row[column].parse::<f64>().unwrap()).sum::<f64>();
    let red: Vec<_> = battles.iter().filter(|row| row["winner"] == "Red").collect();
    let quick = red.iter().filter(|row| row["rounds"].parse::<u32>().unwrap() <= 3).count() as f64;
    assert_eq!(summary["sides"][0]["wins"], red.len());
    assert_eq!([sum("unit_turns"), sum("metric")], [number(&summary["unit_turns"]), quick]);
    for (reported, total) in [
        (&summary["metric"]["value"], quick),
        (&summary["rounds"]["mean"], sum("rounds")),
        (&summary["losses"][1]["mean"], sum("lost_Blue")),
        (&summary["units"][0]["survival"], 300.0 - sum("lost_Red")),
    ] {
        assert!((number(reported) - total / 300.0).abs() < 1e-9);
    }
    assert_eq!(summary["species"][0]["damage_dealt"], summary["species"][1]["damage_taken"]);
    for (kind, end) in [("shortest", "min"), ("longest", "max")] {
        let pick = list(&summary["notable"]).iter().find(|pick| pick["kind"] == kind).unwrap();
        assert_eq!(battles[number(&pick["battle"]) as usize]["rounds"], summary["rounds"][end].to_string());
    }
    let upset = list(&summary["notable"]).iter().find(|pick| pick["kind"] == "upset").unwrap();
    assert_eq!(battles[number(&upset["battle"]) as usize]["winner"], "Red");
}

#[test]
fn a_share_of_decided_battles_leaves_out_the_timeouts() {
    let summary = json(&format!("sim {DUEL} -n 200 --set rules.round_limit=3 --metric 'Decided(\"Red\")'"));
    let share = number(&summary["sides"][0]["wins"]) / total(&summary["sides"], "wins");
    assert!(number(&summary["timeouts"]) > 0.0 && (number(&summary["metric"]["value"]) - share).abs() < 1e-9);
}

#[test]
fn precision_stops_at_the_first_look_that_is_narrow_enough() {
    // Near 12%, 500 battles reach 2.9 points to each side and 1,000 reach 2.0.
    let summary = json(&format!("sim {DUEL} --precision 0.025"));
    assert!(half_width(&summary["sides"][0]) <= 0.025);
    assert_eq!(summary, json(&format!("sim {DUEL} -n 1000")));
}

#[test]
fn swapping_places_tells_a_hill_from_an_army() {
    let twins = "--set 'sides.*.units.0.species=first' --set 'map=Rows([\"^ .\"])'";
    let summary = json(&format!("sim {DUEL} {twins} -n 1500 --swap"));
    let red = &summary["swap"][0];
    assert!(covers(&red["army"], 0.5) && number(&red["position"]["interval"][0]) > 0.0, "{red}");
    // Only Red stands higher, and so only its attacks have the line.
    let line = list(&summary["ledger"]).iter().find(|line| line["line"] == "Higher ground").unwrap();
    assert_eq!(line["attacks"], summary["units"][0]["actions"]["attack"]);
}

#[test]
fn it_says_why_battles_ended() {
    let arguments = format!("sim {MISSION} -n 20 --set 'sides.*.policy=Idle'");
    assert_eq!(
        json(&arguments)["endings"],
        serde_json::json!([{"reason": "objective", "side": "@Keep", "battles": 20}])
    );
    assert!(prose(&arguments).contains("The objective of @Keep was met 20 100.0%"));
}

#[test]
fn the_verdict_says_when_it_hangs_on_the_setup() {
    let asleep = |side| format!("(sides: {{\"{side}\": (policy: Idle)}})");
    let setups = format!("--set 'setups={{\"dawn\": {}, \"dusk\": {}}}'", asleep("Blue"), asleep("Red"));
    let text = prose(&format!("sim {DUEL} -n 20 {setups}"));
    assert!(
        text.contains("No side is clearly ahead") && text.contains("dawn favours Red, and dusk favours Blue"),
        "{text}"
    );
}

#[test]
fn it_warns_of_stuck_units_and_not_of_dummies() {
    let walled = format!("sim {DUEL} -n 5 --set 'map=Rows([\". # .\"])' --set 'sides.Blue.units.0.at=(2, 0)'");
    let summary = json(&walled);
    assert!(summary["timeouts"] == 5 && summary["idle_turns"] == summary["unit_turns"]);
    let text = prose(&walled);
    assert!(text.contains("100.0% of battles ran out of rounds") && text.contains("100.0% of turns were idle"));
    assert!(list(&json(&format!("sim {DUEL} -n 50 --set sides.Blue.policy=Idle"))["warnings"]).is_empty());
}

#[test]
fn names_stay_text_in_every_sheet() {
    for study in ["sim", "compare --with rules.round_limit=3", "sweep --vary rules.round_limit=3,4", "matrix"] {
        let (command, flags) = study.split_once(' ').unwrap_or((study, ""));
        let sheet = rows(&output(&format!("{command} {MISSION} {flags} -n 4 --format csv")));
        let cells: Vec<_> = sheet.iter().flat_map(|row| row.values()).collect();
        assert!(cells.iter().any(|cell| cell.starts_with("'=")), "{study}");
        assert!(!cells.iter().any(|cell| cell.starts_with(['=', '@'])), "{study}");
    }
    let (_, battles) = with_rows(&format!("{MISSION} -n 20"));
    assert!(battles.iter().all(|row| ["'@Keep", "'=Raid"].contains(&row["winner"].as_str())));
}

#[test]
fn a_refused_run_leaves_earlier_files_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let [sheet, page] = ["battles.csv", "page.html"].map(|name| write(folder.path(), name, "earlier"));
    assert_refused(&format!("sim {DUEL} --battles-csv {sheet} --report {page} --metric Roundz"), &["Round"]);
    let files = std::fs::read_dir(folder.path()).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    assert_eq!(files.collect::<Vec<_>>(), [b"earlier"; 2]);
}

#[test]
fn no_output_replaces_a_file_of_the_scenario_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let duel = std::fs::read_to_string(DUEL).unwrap();
    let included = write(folder.path(), "duel.ron", &duel);
    let scenario = write(folder.path(), "mine.ron", r#"Scenario(include: ["duel.ron"])"#);
    assert_refused(&format!("matrix {scenario} --report {scenario}"), &["would be overwritten"]);
    assert_refused(&format!("sim {scenario} --battles-csv {included}"), &["would be overwritten"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("duel.ron")).unwrap(), duel);
    let other = write(folder.path(), "other", "");
    assert_refused(&format!("sim {scenario} --battles-csv {other} --report {other}"), &["a file each"]);
}

#[test]
fn sides_that_do_not_fit_each_others_places_cannot_be_swapped() {
    let cell =
        r#"--set 'map=Rows([". # . . ."])' --set 'sides.Blue.units=[(species: "second", at: (3, 0), count: 3)]'"#;
    assert_refused(&format!("sim {DUEL} {cell} --swap"), &["--swap needs", "no room"]);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    for (flags, words) in [
        ("--set species.first.skils.melee=1", "did you mean `skills`"),
        ("--metric Bleu", "`Blue`"),
        ("--policies Brute", "two policies"),
        ("--metric 'Health(Me)'", "point of view"),
        ("--policies Brute,Tactican", "`Tactician`"),
        ("--report no/such/folder.html", "cannot write"),
        ("--battles-csv no/such/folder.csv", "cannot write"),
        ("--shard 3/2", "I from 1 to N"),
        ("--precision 0.01", "cannot be used with"),
    ] {
        assert_refused(&format!("sim {DUEL} -n 1000000000 {flags}"), &[words]);
    }
    assert_refused(&format!("sim {DUEL} -n 0"), &["at least 1"]);
    assert_refused(&format!("sim {DUEL} --precision 5"), &["0.01 is one percentage point"]);
}

#[test]
fn a_formation_that_breaks_up_has_not_survived() {
    // Any wound takes one of the three, and the block never strikes back.
    let scenario = r#"(
        map: Rect(width: 9, height: 7),
        rules: (round_limit: 200, points: (1, 1, 1, 1)),
        species: {"recruit": (health: Points(1)), "giant": (skills: (melee: 9))},
        sides: [
            (name: "Block", policy: Idle, units: [(at: (2, 3), formation: [(species: "recruit", count: 3)])]),
            (name: "Giant", policy: Brute, units: [(species: "giant", at: (7, 3))]),
        ],
    )"#;
    let folder = tempfile::tempdir().unwrap();
    let command = format!("sim {} -n 5", write(folder.path(), "block.ron", scenario));
    let summary = json(&command);
    let block = &summary["species"][0];
    assert_eq!(summary["sides"][1]["wins"], 5);
    assert!(number(&block["survival"]) == 0.0 && number(&block["broke_up"]) > 0.0, "{block}");
    assert!(output(&command).contains("Broke up"));
}
