//! `hexfray run`.

use crate::scenarios::{FORD, SPARRING};
use crate::support::{assert_says, json, output, played, write};

#[test]
fn the_map_shows_sides_big_units_and_swarms_without_colour() {
    let text = output(&format!("run {FORD}"));
    let row = |number: &str| text.lines().find(|line| line.starts_with(number)).unwrap();
    // Four columns to a hex, after four for the row's number and two more on an odd row.
    assert_eq!(row("  4 ").find("[c1]"), Some(4 + 4 * 4));
    assert_eq!(row("  1 ").find("(*1)"), Some(6 + 10 * 4));
    assert_eq!((row("  3 ").find("(T1)"), row("  4 ").find("(T1==T1)")), (Some(6 + 14 * 4), Some(4 + 14 * 4)));
    assert_says(&text, &["[  ] Guards", "T forest (costs 2, partial cover)", "35/35 points, 7 members"]);
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn a_hero_marks_virtual_boxes_and_anyone_else_real_ones() {
    let folder = tempfile::tempdir().unwrap();
    let duel = write(folder.path(), "duel.ron", SPARRING);
    let plain = output(&format!("run {duel}"));
    assert!(plain.contains("Le[X]") && !plain.contains("[O") && plain.contains("dummy 1 is slain"));
    let hero = output(&format!("run {duel} --set species.dummy.hero_points=1"));
    assert_says(&hero, &["[O", "(virtual)", "a hero point cancels it", "dummy 1 falls, dying"]);
}

#[test]
fn explaining_adds_ledgers_and_what_was_weighed_and_changes_no_roll() {
    let folder = tempfile::tempdir().unwrap();
    let run = format!("run {} --set sides.Red.policy=Tactician", write(folder.path(), "duel.ron", SPARRING));
    let (plain, explained) = (output(&run), output(&format!("{run} --explain")));
    assert_says(&explained, &["attack roll needs 10: Attack +0, Defence -10", "guard 1 weighs its options"]);
    assert_says(&plain, &["Round 1", "Victory for Red"]);
    let mut explained = explained.lines();
    assert!(plain.lines().all(|line| explained.any(|other| other == line)));
}

#[test]
fn an_objective_shows_its_progress_and_ends_the_battle() {
    let folder = tempfile::tempdir().unwrap();
    let duel = write(folder.path(), "duel.ron", SPARRING);
    let text =
        output(&format!("run {duel} --set sides.Red.policy=Idle --set 'sides.Blue.objective=AtLeast(Round, 3)'"));
    assert_says(&text, &["Objective of Blue, not met", "= 2 (needs at least 3)", "Victory for Blue after 3 rounds"]);
}

#[test]
fn every_format_tells_of_the_battle_that_the_library_plays() {
    let arguments = format!("run {FORD} --seed 5 --battle 3");
    let mut blueprint = hexfray::Blueprint::load("scenarios/ford.ron").unwrap();
    let scenario = blueprint.set("sides.*.policy=Brute").unwrap().build().unwrap();
    let mut battle = hexfray::Battle::new(&scenario, hexfray::BattleKey { seed: 5, index: 3 });
    let rounds = battle.run().unwrap().rounds;
    let events = battle.take_events();

    let lines = output(&format!("{arguments} --format jsonl"));
    assert!(lines.lines().map(|line| serde_json::from_str::<hexfray::Event>(line).unwrap()).eq(events.clone()));
    let whole = json(&arguments);
    assert_eq!((&whole["events"], &whole["rounds"]), (&serde_json::to_value(&events).unwrap(), &rounds.into()));
    let ending = whole["ending"].as_str().unwrap();
    assert!(output(&arguments).trim_end().ends_with(ending));
    assert!(output(&format!("{arguments} --format csv")).trim_end().ends_with(&format!("{rounds},ended,,,{ending}")));
}

#[test]
fn a_huge_battle_fits_a_few_screens() {
    let folder = tempfile::tempdir().unwrap();
    let sides = SPARRING.replace("(1, 1))", "(10, 10), count: 150)").replace("(2, 1))", "(190, 140), count: 150)");
    let file = write(folder.path(), "host.ron", sides.replace("width: 6, height: 3", "width: 200, height: 150"));
    let run = format!("run {file} --set rules.round_limit=2 --set sides.Red.policy=Idle");
    let text = output(&run);
    assert!(text.lines().count() < 120 && text.lines().all(|line| line.chars().count() <= 110), "{text}");
    assert_says(&text, &["The map is 200 by 150", "Red   guard  150", "--log full", "A timeout after 2 rounds"]);
    assert_says(&output(&format!("{run} --around 10,10")), &["[g1]"]);
}

#[test]
fn an_objective_to_put_a_unit_out_counts_it_once() {
    let folder = tempfile::tempdir().unwrap();
    let duel = write(folder.path(), "duel.ron", SPARRING);
    let text = output(&format!("run {duel} --set sides.Blue.units.0.name=Bo --set 'sides.Red.objective=Out(\"Bo\")'"));
    assert_says(&text, &["not met: Bo standing = 1 (needs 0)\n"]);
}

#[test]
fn an_opposed_check_shows_its_dice_and_names_its_traits() {
    let folder = tempfile::tempdir().unwrap();
    let duel = write(folder.path(), "duel.ron", SPARRING);
    let sure = "--set 'traits.sure=(effects: [Add(Opposed, 30), Add(Attack, 30)])' --set 'species.guard.traits=[sure]'";
    let text = played(&format!("{duel} --plain --explain {sure}"), "grapple dummy\nunits\n");
    assert_says(&text, &["gets a hold on dummy 1: ", " (lead +30) against ", "holds dummy 1", "held by guard 1"]);
    assert_says(&text, &["opposed check, lead +30: Wrestling +0, Target's Wrestling +0, sure +30"]);
    assert!(!text.contains("damage roll"), "{text}");
}

#[test]
fn a_broken_formation_has_no_members_on_the_roster() {
    let folder = tempfile::tempdir().unwrap();
    let duel = write(folder.path(), "duel.ron", SPARRING);
    let wall = r#"--set 'sides.Blue.units=[(name: "Wall", formation: [(species: "dummy", count: 3)], at: (3, 1))]'"#;
    let text = output(&format!("run {duel} {wall} --set species.guard.skills.melee=9"));
    let row = text.lines().find(|line| line.ends_with("gone")).unwrap();
    assert!(row.contains("Wall") && !row.contains("member"), "{row}");
}

#[test]
fn an_objective_is_in_words_for_a_reader_and_as_written_in_json() {
    let battle = format!("{FORD} --set sides.*.policy=Idle --set 'sides.Guards.objective=AtLeast(Round, 2)'");
    let (aim, ending) = ("Guards wins when round 2 is reached.", "Guards met its objective, since round 2 is reached.");
    assert_says(&output(&format!("run {battle}")), &[aim, ending]);
    assert_says(&output(&format!("sim {battle} -n 1")), &[aim]);
    let ending = json(&format!("run {battle}"))["ending"].to_string();
    assert_says(&ending, &["Guards met its objective, AtLeast(Round, 2)."]);
    assert_eq!(json(&format!("sim {battle} -n 1"))["objectives"][0]["objective"], "AtLeast(Round, 2)");
}

#[test]
fn a_guard_and_a_taunter_are_named_beside_their_statuses() {
    const REACTIONS: &str = "tests/it/files/reactions.ron";
    assert_says(&output(&format!("run {REACTIONS}")), &["mage 1  shielded by pikeman 1"]);
    let text = played(REACTIONS, "cast goad on ogre\nunits\n");
    assert_says(&text, &["ogre 1  goaded by knight 1", "goaded (2) by knight 1"]);
}
