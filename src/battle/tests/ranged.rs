//! Shots, several attacks at once, tactics and disadvantages.

use super::fight::*;
use crate::rules::Tactic as Points;

const GUNS: &str = r#"weapons: {
    "carbine": (damage: Medium, range: 20, burst: 3),
    "airgun": (damage: Light, range: 20, burst: 3),
    "derringer": (damage: Medium, range: 20, bands: (charge: 2, shooting: 4)),
    "dart": (damage: Medium, range: 5, uses: 1),
    "mortar": (range: 20, lobbed: true),
}"#;

#[test]
fn a_shot_is_aim_against_evasion_in_any_direction_within_range() {
    let mut fight = Fight::new(
        "",
        &["at: (4, 4), weapon: bow, skills: (perception: 5, melee: 9)"],
        &["at: (9, 1), skills: (agility: 3, melee: 9)"],
    );
    assert_eq!(fight.needs(hit(B)), 8.0);
    assert_eq!(fight.roll(hit(B), "8 10").wounds(B), MEDIUM);
    let fight = Fight::new(GUNS, &["at: (4, 4), weapon: dart"], &["at: (10, 4)"]);
    assert_eq!(fight.refusal(hit(B)), Refusal::OutOfReach { distance: 6, reach: 5 });
}

#[test]
fn sniper_distance_begins_beyond_the_shooting_band_which_a_weapon_may_set() {
    let fight = Fight::new("", &["at: (0, 4), weapon: bow, sight: 30"], &["at: (20, 4)", "at: (21, 4)"]);
    assert_eq!([fight.lines(hit(B)), fight.lines(hit(C))], ["", "Range -2.5"]);
    assert_eq!(Fight::new(GUNS, &["at: (0, 4), weapon: derringer"], &["at: (5, 4)"]).lines(hit(B)), "Range -2.5");
}

#[test]
fn a_lobbed_shot_needs_only_an_ally_to_see_the_target() {
    let lane = format!("{GUNS}, map: Rows([\"..#....\"])");
    let lob = |spotter| Fight::new(&lane, &["at: (0, 0), weapon: mortar", spotter], &["at: (6, 0)"]);
    assert_eq!(lob("at: (3, 0)").lines(hit(C)), "Lobbed -3");
    assert_eq!(lob("at: (1, 0)").refusal(hit(C)), Refusal::OutOfSight);
}

#[test]
fn a_burst_over_three_targets_is_at_minus_three_on_each_and_is_paid_once() {
    let mut fight =
        Fight::new(GUNS, &["at: (0, 4), weapon: carbine"], &["at: (6, 2)", "at: (6, 4)", "at: (6, 6)", "at: (6, 8)"]);
    assert_eq!(fight.refusal(several(&[B, C, D, E])), Refusal::WrongWeapon);
    fight.roll(several(&[B, C, D]), "13 10  12  13 15");
    assert_eq!(([B, C, D].map(|unit| fight.wounds(unit)), fight.energy(A)), ([MEDIUM, UNHURT, SERIOUS], 28));
}

#[test]
fn a_burst_on_one_target_gains_a_category_unless_armour_has_stopped_it() {
    let wounds = |red, blue| Fight::new(GUNS, &[red], &[blue]).roll(several(&[B]), "10 10").wounds(B);
    assert_eq!(wounds("at: (0, 4), weapon: carbine", "at: (6, 4)"), SERIOUS);
    assert_eq!(wounds("at: (0, 4), weapon: carbine", "at: (6, 4), armour: mail"), MEDIUM);
    assert_eq!(wounds("at: (0, 4), weapon: airgun", "at: (6, 4), armour: mail"), UNHURT);
}

#[test]
fn two_weapons_strike_two_targets_and_the_off_hand_is_at_minus_two() {
    let fencer = || Fight::new("", &["at: (4, 4), weapon: sword, off_hand: fists"], &["at: (5, 4)", "at: (3, 4)"]);
    assert_eq!(fencer().roll(several(&[B]), "10 10").wounds(B), SERIOUS);
    assert_eq!(fencer().roll(several(&[B, C]), "12 10  13").wounds(B), MEDIUM);
    assert_eq!(fencer().roll(several(&[B, C]), "11  14 10").wounds(C), LIGHT);
}

#[test]
fn two_weapons_on_one_target_must_both_reach_it() {
    let fight = Fight::new("", &["at: (0, 4), weapon: bow, off_hand: sword"], &["at: (6, 4)"]);
    assert_eq!(fight.refusal(several(&[B])), Refusal::OutOfReach { distance: 6, reach: 1 });
}

#[test]
fn a_weapon_with_no_uses_left_makes_way_for_the_next() {
    let mut fight = Fight::new(GUNS, &["at: (0, 4), weapon: dart, spare: [sword]"], &["at: (4, 4)"]);
    assert_eq!(fight.roll(hit(B), "5").unit(A).gear.weapon, "sword");
}

#[test]
fn a_tactic_moves_up_to_melee_and_holds_from_the_next_round() {
    let mut fight = Fight::pair("", "skills: (melee: 3)", "");
    assert_eq!(fight.refusal(Tactic(Points { attack: 4, defence: -4, ..Points::default() })), Refusal::Points);
    fight.act(Tactic(Points { attack: 2, defence: -3, might: 1, ..Points::default() }));
    assert_eq!(fight.lines(hit(B)), "");
    assert_eq!([fight.pass(2).lines(hit(B)), fight.damage_lines(hit(B))], ["Tactic +2", "Tactic +1"]);
    assert_eq!(fight.pass(1).lines(hit(A)), "Target's tactic +3");
}

#[test]
fn a_ranged_tactic_moves_up_to_perception_between_aim_and_evasion() {
    let archer = "at: (0, 4), weapon: bow, skills: (perception: 2), tactic: (ranged: true, attack: -2, defence: 2)";
    let mut fight = Fight::new("", &[archer], &["at: (6, 4), weapon: bow"]);
    assert_eq!([fight.lines(hit(B)), fight.pass(1).lines(hit(A))], ["Tactic -2", "Target's tactic -2"]);
}

#[test]
fn points_on_initiative_reorder_only_the_rounds_that_they_are_on() {
    let mut fight = Fight::pair("", "", "skills: (melee: 2), tactic: (attack: -2, initiative: 2)");
    assert_eq!(fight.turn(), (1, B));
    assert_eq!(fight.act(Tactic(Points::default())).pass(2).turn(), (2, A));
}

#[test]
fn a_unit_that_fights_the_other_way_has_its_base_values() {
    let mut fight = Fight::pair("", "weapon: bow, skills: (melee: 3), tactic: (attack: -3, defence: 3)", "");
    assert_eq!(fight.needs(hit(B)), 12.0);
    assert_eq!(fight.roll(hit(B), "5").needs(hit(A)), 13.0);
}

#[test]
fn a_disadvantage_is_a_named_line_on_a_unit_or_on_whoever_is_in_a_zone() {
    let mud = r#"zones: {"bog": (hexes: [(5, 4)], disadvantages: {"Mud": (Defence, 2)})}"#;
    let mut fight = Fight::pair(mud, r#"disadvantages: {"Drunk": (Attack, 5)}"#, "");
    assert_eq!(fight.lines(hit(B)), "Drunk -5, Target: Mud +2");
    assert_eq!(fight.pass(1).act(Move(at(4, 3))).pass(1).lines(hit(B)), "Drunk -5");
}
