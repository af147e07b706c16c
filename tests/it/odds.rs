//! The odds of one attack. Two dice reach 8 in 79% of rolls, 9 in 72, 10 in 64, 11 in 55, 12 in 45 and 13 in 36.

use hexfray::rules::{Energy, Stance, Tenths};
use hexfray::study::odds::{Action, AttackQuery, Circumstance};
use hexfray::{Coord, Scenario};
use serde_json::{Value, json};

use crate::support::{assert_near, assert_no_flag, assert_printed, assert_refused, json, output};

const ODDS: &str = "odds tests/it/files/range.ron";

fn odds(attacker: &str, target: &str, flags: &str) -> Value {
    json(&format!("{ODDS} --attacker {attacker} --target {target} {flags}"))
}

#[track_caller]
fn assert_hits(flags: &str, chance: f64) {
    assert_near(&odds("man", "man", flags)["hit"], chance);
}

#[test]
fn a_medium_weapon_between_equals_has_the_worked_odds() {
    let odds = odds("man", "man", "");
    assert_eq!(odds["hit"], 0.64);
    assert_eq!(
        odds["wounds"],
        json!({"none": 0.3664, "light": 0.0, "medium": 0.4914, "serious": 0.126, "lethal": 0.0162})
    );
    assert_eq!(odds["out"], 0.0162);
    let text = output(&format!("{ODDS} --attacker man --target man"));
    assert!(["Defence", "-10", "64.00%", "49.14%"].iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn actions_and_stances_move_the_chance_to_hit() {
    assert_hits("--action strong", 0.7 * 0.64);
    assert_hits("--stance defend", 0.36);
    assert_hits("--stance dodge", 0.45);
    assert_hits("--action trip", 0.64 / 2.0);
}

#[test]
fn declared_situations_apply_without_their_modules() {
    assert_hits("--situation higher-ground", 0.72);
    assert_hits("--situation flank", (0.72 + 0.79) / 2.0);
    assert_hits("--situation target-stunned,half-cover --parry 1", 0.55);
    assert_hits("--wear 2", 0.79);
}

#[test]
fn moving_and_tiredness_count_only_with_their_modules() {
    assert_hits("--moved 2 --energy 5", 0.64);
    assert_hits("--moved 2 --set rules.modules=[Pace]", (0.45 + 0.36) / 2.0);
    assert_hits("--energy 5 --set rules.modules=[Fatigue]", 0.55);
}

#[test]
fn a_shot_is_harder_beside_an_enemy_beyond_twenty_hexes_and_spread() {
    assert_hits("--weapon rifle", 0.64);
    assert_hits("--weapon rifle --distance 1", 0.45);
    assert_hits("--weapon rifle --distance 20", 0.64);
    assert_hits("--weapon rifle --distance 21 --set rules.sight=30", (0.45 + 0.36) / 2.0);
    assert_hits("--weapon rifle --spread 3", 0.36);
}

#[test]
fn a_burst_gains_a_category_and_scatter_loses_one_far_off() {
    assert_near(&odds("man", "man", "--weapon rifle --action burst")["wounds"]["serious"], 0.4914);
    assert_near(&odds("man", "man", "--weapon shotgun --distance 6")["wounds"]["light"], 0.4914);
}

#[test]
fn a_grenade_deals_serious_beside_it_wherever_it_lands() {
    // It lands on the target or beside it. One dive in 100 works; then the damage roll fails on 3 to 14.
    let odds = odds("man", "man", "--weapon grenade --distance 8");
    assert_near(&odds["wounds"]["serious"], 0.99 * 0.78 + 0.01 * 0.01);
}

#[test]
fn a_mode_is_chosen_by_its_surface_or_number() {
    assert_hits("--weapon halberd --mode axe", 0.79);
    assert_hits("--weapon halberd --mode 1", 0.64);
}

#[test]
fn a_called_shot_at_a_vital_part_is_harder_and_gains_a_category() {
    // 10, and 1.5 for the shield, and 2.5 for the called shot.
    let odds = odds("man", "knight", "--aim head");
    assert_near(&odds["hit"], 0.28);
    assert_eq!(odds["wounds"]["medium"], 0.0);
}

#[test]
fn a_swarm_gives_one_members_blow_and_points_give_a_mean() {
    let odds = odds("rats", "ox", "");
    assert_eq!((&odds["members"], &odds["points"]["1"], odds.get("wounds")), (&json!(7), &json!(0.4914), None));
    // A hit is plain 63 times in 100 and gains two steps once; damage gains none 78 times, one 20 and two once.
    assert_near(&odds["mean_points"], (0.63 + 4.0 * 0.01) * (0.78 + 2.0 * 0.2 + 4.0 * 0.01));
}

#[test]
fn units_on_the_map_take_their_situations_from_it() {
    let names = |odds: Value| -> Vec<String> {
        odds["ledger"]["attack"].as_array().unwrap().iter().map(|line| line["name"].as_str().unwrap().into()).collect()
    };
    assert_eq!(names(odds("Ann", "1,1", "")), ["Attack", "Defence", "Higher ground", "Cover"]);
    assert_near(&odds("Ann", "Bob", "--from 1,0")["hit"], 0.55);
    assert!(odds("Ann", "Cid", "")["obstacle"].as_str().unwrap().contains("2 hexes away"));
    assert_eq!(odds("Ann", "Cid", "--weapon shotgun")["others"][0]["target"], "Bob");
}

#[test]
fn a_formation_counts_its_blow_once_for_three_members() {
    // Three members defend at 10.9; six wear them by 0.5 and 0.3; Offensive adds 1: the dice need 9.1.
    let odds = odds("Wall", "Wedge", "--tactic offensive");
    assert_near(&odds["hit"], 0.9 * 0.72 + 0.1 * 0.64);
    assert_eq!(odds["weight"], 2);
}

#[test]
fn names_stay_text_in_csv() {
    let sheet = output(&format!("{ODDS} --attacker =1+1 --target man --format csv"));
    assert!(sheet.contains("\n'=1+1,man,odds,hit,0.64\n"), "{sheet}");
}

#[test]
fn an_attack_that_cannot_be_made_is_refused_with_its_reason() {
    for (flags, words) in [
        ("man --target knigth", "knight"),
        ("man --target man --distance 2", "reaches 1"),
        ("man --target man --action burst", "weapon cannot"),
        ("man --target man --weapon swrod", "sword"),
        ("man --target knight --aim haed", "head"),
        ("rats --target man --action trip", "swarm"),
        ("man --target man --tactic charge", "not a formation"),
        ("Ann --target Ann", "same unit"),
        ("Ann --target 9,0", "nobody stands"),
        ("Ann --target Bob --from 2,1", "no room"),
        ("Ann --target Bob --at 99,1", "no room"),
        ("man --target man --duel --stance dodge", "cannot be used with"),
    ] {
        assert_refused(&format!("{ODDS} --attacker {flags}"), &[words]);
    }
}

#[test]
fn a_weapon_that_is_named_brings_its_traits() {
    // A couched lance strikes only in a mounted charge.
    let odds = "odds scenarios/proving_ground.ron --attacker fighter --target fighter";
    assert_refused(&format!("{odds} --weapon 'couched lance'"), &["forbids"]);
}

#[test]
fn a_manoeuvre_has_the_ledger_of_its_opposed_check_and_none_of_damage() {
    let deft = "--action trip --set 'traits.deft=(effects: [Add(Opposed, 2)])' --set 'species.knight.traits=[deft]'";
    let ledger = &odds("man", "knight", deft)["ledger"];
    assert_eq!(ledger["opposed"][2], json!({"reason": "targets", "name": "Target: deft", "points": -2.0}));
    assert_eq!(ledger["damage"], json!([]));
    let text = output(&format!("{ODDS} --attacker knight --target man {deft}"));
    assert!(text.contains("Opposed check") && text.contains("deft") && !text.contains("Damage"), "{text}");
}

#[test]
fn a_blast_deals_a_member_of_a_swarm_no_more_than_its_points() {
    // Beside the centre a Medium grenade deals 4 points, or 8 or 16 by its damage roll, and a rat has 5.
    let points = &odds("man", "rats", "--weapon grenade --distance 8")["points"];
    let most = points.as_object().unwrap().keys().map(|points| points.parse::<u32>().unwrap()).max();
    assert_eq!(most, Some(5));
}

#[test]
fn only_a_plain_attack_can_be_aimed_or_spread() {
    assert_near(&odds("man", "knight", "--action attack --aim head")["hit"], 0.28);
    assert_hits("--action attack --weapon rifle --spread 3", 0.36);
    assert_refused(&format!("{ODDS} --attacker man --target knight --action strong --aim head"), &["--action attack"]);
}

#[test]
fn the_library_gives_what_the_program_prints() {
    let ford = Scenario::load("scenarios/ford.ron").unwrap();
    let query = AttackQuery::new(&ford, "guard", "troll").action(Action::Strong).stance(Stance::Defend);
    let odds = query.situation(Circumstance::Flank).parry(2).wear(Tenths(15)).run().unwrap();
    let flags =
        "--attacker guard --target troll --action strong --stance defend --situation flank --parry 2 --wear 1.5";
    assert_printed(&format!("odds scenarios/ford.ron {flags}"), &odds, &odds.to_text(), &odds.to_csv());
}

#[test]
fn the_library_refuses_a_query_in_its_own_words() {
    let ford = Scenario::load("scenarios/ford.ron").unwrap();
    let query = || AttackQuery::new(&ford, "wolf", "guard");
    for (query, words) in [
        (query().distance(9), "smaller distance"),
        (query().distance(2).target_at(Coord::new(0, 0)), "on open ground"),
        (query().distance(0), "from 1 to 500"),
        (query().action(Action::Spread(0)), "from 2 to 6"),
        (query().parry(u32::MAX), "from 1 to 100"),
        (query().wear(Tenths(i32::MIN)), "from 0 to 1000"),
        (query().moved(u32::MAX), "from 0 to 1000"),
        (query().energy(Energy(u32::MAX)), "from 0 to 10000"),
    ] {
        assert_no_flag(query.run().unwrap_err(), words);
    }
    assert_refused("odds scenarios/ford.ron --attacker wolf --target guard --distance 9", &["smaller --distance"]);
}

const REACTIONS: &str = "odds tests/it/files/reactions.ron";

#[test]
fn an_aura_counts_on_the_map_and_is_said_to_be_missing_on_open_ground() {
    let near = json(&format!("{REACTIONS} --attacker 2,2 --target ogre"));
    assert_near(&near["hit"], 0.45);
    assert_eq!(near["notes"], json!(["herald 1 has the aura banner."]));
    let alone = json(&format!("{REACTIONS} --attacker knight --target ogre"));
    assert_near(&alone["hit"], 0.64);
    assert!(alone["notes"][0].as_str().unwrap().contains("no other unit's aura or guard"));
}

#[test]
fn a_status_counts_once_for_each_stack() {
    let attack = format!("{REACTIONS} --attacker knight --target ogre --target-status");
    assert_near(&json(&format!("{attack} sundered"))["hit"], 0.72);
    assert_near(&json(&format!("{attack} sundered=2"))["hit"], 0.79);
    assert_refused(&format!("{attack} sundered=4"), &["cannot be held 4 times", "which is 3"]);
    assert_refused(&format!("{attack} sunderd"), &["did you mean `sundered`?"]);
}

#[test]
fn a_guard_takes_the_blow_and_a_manoeuvre_becomes_a_plain_one() {
    let attack = format!("{REACTIONS} --attacker knight --from 8,6 --target mage --action trip --stance defend");
    let odds = json(&attack);
    assert_eq!([&odds["target"], &odds["ward"], &odds["action"]], ["pikeman 1", "mage 1", "attack"]);
    assert_near(&odds["hit"], 0.36);
    assert!(output(&attack).contains("It is meant for mage 1, and pikeman 1 takes it as a guard."));
}

#[test]
fn a_shot_from_overwatch_is_at_minus_two() {
    assert_near(&json(&format!("{REACTIONS} --attacker archer --target mage"))["hit"], 0.64);
    assert_near(&json(&format!("{REACTIONS} --attacker archer --target mage --action overwatch"))["hit"], 0.45);
    assert_refused(&format!("{REACTIONS} --attacker knight --target mage --action overwatch"), &["weapon cannot"]);
}

#[test]
fn the_triggers_that_the_odds_leave_out_are_named() {
    let omitted = |flags: &str| {
        let odds = json(&format!("{REACTIONS} {flags}"));
        let triggers = odds["omitted_triggers"].as_array().into_iter().flatten();
        triggers.map(|trigger| trigger["name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(omitted("--attacker knight --target ogre"), ["thorns", "last stand"]);
    assert_eq!(omitted("--attacker archer --target ogre"), ["last stand"]);
    assert_eq!(omitted("--attacker knight --target pikeman"), ["first strike"]);
    assert!(omitted("--attacker ogre --target knight").is_empty());
    for format in ["text", "csv"] {
        let text = output(&format!("{REACTIONS} --attacker knight --target ogre --format {format}"));
        assert!(text.contains("leave out triggers that may change the result: thorns of ogre"), "{text}");
    }
}

#[test]
fn an_action_that_is_out_of_the_game_has_no_odds() {
    let asked = [
        ("StrongAttacks", "--action strong"),
        ("Manoeuvres", "--action trip"),
        ("Parries", "--parry 1"),
        ("Stances", "--stance dodge"),
        ("Tactics", "--tactic offensive"),
    ];
    for (kind, flags) in asked {
        let attack = format!("{ODDS} --attacker man --target man --set rules.disable=[{kind}]");
        assert_refused(&format!("{attack} {flags}"), &[&format!("taken {kind} out of the game")]);
        assert_near(&json(&attack)["hit"], 0.64);
    }
}
