//! `hexfray play`.

use crate::scenarios::{FORD, SPARRING};
use crate::support::{assert_refused, assert_says, output, played, write};

fn duel(input: impl Into<Vec<u8>>) -> String {
    let folder = tempfile::tempdir().unwrap();
    played(&write(folder.path(), "duel.ron", SPARRING), input)
}

#[test]
fn a_whole_game_is_won_by_typed_commands() {
    assert_says(&duel("attack dummy 1\nrest\n".repeat(50)), &["guard 1 attacks dummy 1 with sword", "Victory for Red"]);
}

#[test]
fn two_people_play_both_sides_at_one_keyboard() {
    let text =
        played(&format!("{FORD} --side Guards --side Pack"), "attack nearest\nadvance nearest\nrest\n".repeat(900));
    assert_says(&text, &["Your turn: captain 1", "Your turn: troll 1", "Victory for"]);
}

#[test]
fn auto_plays_the_battle_that_run_shows() {
    let ending = |text: String| text.lines().last().unwrap().to_owned();
    assert_eq!(ending(played(&format!("{FORD} --seed 4"), "auto\n")), ending(output(&format!("run {FORD} --seed 4"))));
}

#[test]
fn the_odds_between_equals_are_the_worked_ones_with_their_ledger() {
    let text = duel("odds attack dummy\nodds\n");
    assert_says(&text, &["64% to hit; Medium 49.14%, Serious 12.6%, Lethal 1.62%", "Attack +0, Defence -10"]);
    assert_says(&text, &["Might +0, Resistance -15", "It costs 2 energy", "strong dummy 1: 44.8% to hit"]);
}

#[test]
fn a_refused_command_says_why_and_costs_nothing() {
    let text = duel("move 2,1\nmove 9,9\nattack ghost\nflee\ndance\nlook\n");
    assert_says(&text, &["something is in that place", "off the map", "no `ghost` is in view", "not at the edge"]);
    assert_says(&text, &["`dance` is no command", "energy 30/30, speed 5, initiative 20"]);
    assert!(!text.contains("Round 2"));
}

#[test]
fn undo_gives_back_the_place_and_the_energy() {
    let text = duel("move 0,1\nundo\nundo\n");
    let turns: Vec<_> = text.lines().filter(|line| line.starts_with("Your turn")).collect();
    assert_says(turns[1], &["at 0,1", "energy 29/30, speed 4"]);
    assert_eq!(turns[0], turns[2]);
    assert_says(&text, &["There is nothing to undo."]);
}

#[test]
fn any_input_and_its_end_leave_the_game_cleanly() {
    let input = [b"\xff\xfe\x1b[2J\r\n".to_vec(), vec![b'a'; 100_000], b"\nDEFEND\r\nmove".to_vec()].concat();
    let text = duel(input);
    assert_says(&text, &["too long", "guard 1 defends", "You leave the battle in round 2."]);
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn an_unknown_side_is_refused_with_a_hint() {
    assert_refused(&format!("play {FORD} --side pack"), &["did you mean `Pack`?"]);
}

#[test]
fn a_name_that_fits_several_means_the_one_that_the_command_can_reach() {
    let folder = tempfile::tempdir().unwrap();
    let doors = r#"include: ["@armoury"], scenery: [(object: "door", at: (5, 0)), (object: "door", at: (0, 1)),
        (object: "powder keg", at: (5, 2))], map:"#;
    let text =
        played(&write(folder.path(), "doors.ron", SPARRING.replace("map:", doors)), "look door\nopen door\nlook keg\n");
    assert_says(&text, &["say which: door 1, door 2", "guard 1 uses door 2", "powder keg 1 at 5,2"]);
}

#[test]
fn a_look_gives_a_creatures_skills_and_a_formations_values() {
    let folder = tempfile::tempdir().unwrap();
    let block = r#"(name: "block", at: (4, 0), formation: [(species: "dummy", count: 4, skills: (melee: 2))])"#;
    let file = write(folder.path(), "block.ron", SPARRING.replace(r#"(species: "dummy", at: (2, 1))"#, block));
    let text = played(&format!("{file} --set species.guard.skills.agility=3"), "look\nlook block\n");
    assert_says(&text, &["agility 3\n", "Attack 2, Defence 13.2\n"]);
}
