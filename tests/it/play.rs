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

const REACTIONS: &str = "tests/it/files/reactions.ron";

#[test]
fn a_move_that_draws_a_strike_waits_for_a_yes() {
    let warning = "Warning: ogre 1 would make an opportunity attack as it leaves 2,2.";
    for answer in ["no\n", "look\n", ""] {
        let text = played(REACTIONS, format!("move 0,2\n{answer}"));
        assert_says(&text, &[warning, "Not done: `move 0,2`."]);
        assert_eq!((text.contains("moves from"), text.contains("abilities: lance")), (false, answer == "look\n"));
    }
    for input in ["move 0,2\nyes\n", "move 0,2\nmove 0,2\n", "move 0,2!\n"] {
        let text = played(REACTIONS, input);
        assert_says(&text, &["ogre 1 makes an opportunity attack on knight 1", "moves from 2,2 to 0,2"]);
        assert_eq!(text.contains(warning), !input.contains('!'));
    }
}

#[test]
fn an_advance_or_a_leap_into_a_trigger_is_warned_of() {
    let apart = format!("{REACTIONS} --set sides.Red.units.0.at=(2,6)");
    for command in ["advance pikeman", "cast vault at 5,6"] {
        let text = played(&apart, format!("{command}\nno\n"));
        assert_says(&text, &["Warning: pikeman 1 would trigger first strike at 5,6", "once a round", "Not done"]);
    }
}

#[test]
fn overwatch_is_shown_warned_of_and_fires() {
    let text = played(&format!("{REACTIONS} --side Red --side Blue"), "end\noverwatch\nunits\nmove 3,3\nyes\n");
    assert_says(
        &text,
        &["archer 1 goes on overwatch", "30/30   on overwatch", "archer 1 would shoot from overwatch at 3,3"],
    );
    assert_says(&text, &["archer 1 shoots ogre 1 from overwatch with bow"]);
}

#[test]
fn a_delayed_turn_comes_last_once_and_can_be_undone() {
    let text = played(REACTIONS, "delay\nundo\ndelay\nend\ndelay\n");
    let turns: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("Your turn: ")?.split(' ').next()).collect();
    assert_eq!(turns, ["knight", "archer", "knight", "archer", "knight"]);
    assert_says(&text, &["mage 1 rests\n  knight 1 takes the turn that it put off", "once a round"]);
}

#[test]
fn a_line_a_cone_and_a_leap_show_where_they_fall() {
    let text = played(REACTIONS, "odds cast lance at 3,2\nodds cast breath at 1,2\nodds cast vault at 0,0\n");
    assert_says(&text, &["In its area: ogre 1, herald 1", "4 hexes: 3,2 4,2 5,2 6,2", "[k1](o1++.o+(h1++.o+"]);
    assert_says(&text, &["In its area: nobody in view", "It lands at 0,0."]);
}

#[test]
fn zones_of_control_and_marks_are_on_the_map_and_in_a_look() {
    let text = played(REACTIONS, "moves\nlook 4,2\ncast quake at 0,4\nlook 1,4\n");
    assert_says(
        &text,
        &[
            ".o zone of control",
            "trigger: all but 2,1  2,3\n",
            "In a zone of control: 2,1  3,1",
            "4,2: open, zone of control",
        ],
    );
    assert_says(&text, &["[a1!!. !", "on a hex marked for quake (round 2)"]);
    assert_says(&text, &["1,4: open, marked: quake strikes as round 2 ends (Light damage)"]);
}

#[test]
fn a_look_tells_of_triggers_auras_guards_and_taunts() {
    let text = played(REACTIONS, "look ogre\nlook herald\nlook mage\nodds attack ogre\ncast goad on ogre\nlook ogre\n");
    assert_says(
        &text,
        &[
            "thorns: when it is attacked, if the attack is not a shot: on the attacker (Light damage)",
            "last stand: when its health first drops below 50%: on itself (turns into raging ogre)",
            "banner: an aura on allies within 2 hexes: Defence +2",
            "attacks on it go to pikeman 1",
            "Not in the odds: thorns of ogre 1, when it is attacked",
            "may aim only at knight 1",
        ],
    );
}

#[test]
fn only_the_actions_of_the_scenario_are_offered() {
    let offers = |arguments: &str, word: &str| played(arguments, "help all\noptions\nodds\n").contains(word);
    let bare = format!("{REACTIONS} --set rules.disable=[Tactics,Manoeuvres,Parries,StrongAttacks,Stances]");
    for word in ["strong", "dodge", "trip", "parry", "tactic attack"] {
        assert!(offers(REACTIONS, word) && !offers(&bare, word), "{word}");
    }
    for word in ["overwatch", "delay", "4,5!"] {
        assert!(offers(REACTIONS, word) && !offers(FORD, word), "{word}");
    }
    assert_says(&played(&bare, "defend\n"), &["taken that action out of the game"]);
}

/// Under fog, the knight sees the ogre beside it and nobody else.
fn foggy(settings: &str, input: &str) -> String {
    let fog = "--set rules.modules=[Fog,ZoneOfControl,Opportunity,Overwatch] --set species.*.sight=1";
    played(&format!("{REACTIONS} {fog} {settings}"), input)
}

#[test]
fn under_fog_no_answer_depends_on_where_an_unseen_unit_is() {
    let questions = "moves\noptions\nodds\nodds attack ogre\nlook ogre\nlook 0,0\nodds move 0,0\nodds move 0,1\n\
        odds cast lance at 3,2\nodds advance ogre\nmap\nunits\nmove 0,0\nno\n";
    // A status of a unit in view is no secret, whoever gave it.
    let foggy = |settings: &str, input: &str| {
        foggy(settings, input)
            .lines()
            .filter(|line| *line != "shielded" && !line.contains("is now shielded"))
            .map(|line| line.trim_end_matches("shielded").trim_end())
            .collect::<Vec<_>>()
            .join("\n")
    };
    let far = foggy("", questions);
    assert!(!far.contains("herald") && !far.contains("banner") && !far.contains("pikeman"), "{far}");
    // A guard beside the ogre, the herald in the way, and a first strike on the route.
    for moved in ["2.at=(4,2)", "1.at=(0,0)", "2.at=(0,1)"] {
        assert_eq!(foggy(&format!("--set sides.Blue.units.{moved}"), questions), far, "{moved}");
    }
}

#[test]
fn under_fog_a_move_runs_into_an_unseen_unit_and_a_leap_out_of_sight_names_no_place() {
    let text = foggy("--set sides.Blue.units.1.at=(0,2) --set rules.modules=[Fog]", "move 0,2\n");
    assert_says(&text, &["knight 1 moves from 2,2 to 1,2", "knight 1 runs into herald 1"]);

    let both = "--side Red --side Blue --set species.knight.sight=6";
    let text = foggy(both, "cast vault at 0,0\nend\nlog\n");
    let blue = text.split_once("Pass the keyboard").unwrap().1;
    assert_says(blue, &["knight 1 uses vault\n", "knight 1 is lost from sight"]);
    assert!(!blue.contains("0,0"), "{blue}");
}
