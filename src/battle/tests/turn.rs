//! The actions of a turn, energy, and the counter.

use super::fight::*;
use crate::effect::WeaponId;
use crate::rules::{Energy, Stance};

fn apart(red: &str, distance: u16) -> Fight {
    Fight::new("", &[&format!("at: (4, 4), {red}")], &[&format!("at: ({}, 4)", 4 + distance)])
}

#[test]
fn a_move_ends_the_turn_only_when_all_speed_is_spent() {
    let mut fight = apart("", 15);
    assert_eq!(fight.act(Move(at(7, 4))).turn(), (1, A));
    assert_eq!(fight.refusal(Move(at(10, 4))), Refusal::TooFar { has: 2 });
    assert_eq!((fight.act(Move(at(9, 4))).turn(), fight.energy(A)), ((1, B), 25));
}

#[test]
fn an_attack_costs_its_weapons_energy_and_a_strong_one_twice_that() {
    let axe = r#"weapons: {"axe": (energy: 3)}"#;
    assert_eq!(Fight::pair(axe, "", "").roll(hit(B), "5").energy(A), 28);
    assert_eq!(Fight::pair(axe, "weapon: axe", "").roll(hit(B), "5").energy(A), 27);
    assert_eq!(Fight::pair(axe, "weapon: axe", "").roll(smash(B), "yes:30").energy(A), 24);
}

#[test]
fn an_action_needs_its_whole_cost() {
    let fight = Fight::pair("", "energy: 3", "");
    assert_eq!(fight.refusal(smash(B)), Refusal::Energy { needed: Energy(4), has: Energy(3) });
    assert_eq!(fight.refusal(Move(at(0, 4))), Refusal::Energy { needed: Energy(4), has: Energy(3) });
}

#[test]
fn a_strong_attack_adds_a_category_to_wounds_and_three_fifths_to_points() {
    assert_eq!(Fight::pair("", "weapon: sword", "").roll(smash(B), "no:30 10 10 yes:60").wounds(B), SERIOUS);
    let mut fight = Fight::pair(r#"weapons: {"axe": (points: 5)}"#, "weapon: axe", "health: Points(20)");
    assert_eq!(fight.roll(smash(B), "no:30 10 10").points(B), 12);
}

#[test]
fn a_unit_that_reaches_zero_loses_its_next_turn_and_rests_in_it() {
    let mut fight = apart("energy: 14, speed: 15", 20);
    assert_eq!(fight.act(Move(at(18, 4))).pass(2).turn(), (2, B));
    assert_eq!(fight.energy(A), 10);
}

#[test]
fn an_advance_attacks_only_if_some_speed_is_left() {
    let mut near = apart("", 5);
    assert_eq!((near.roll(Advance(B), "10 10").wounds(B), near.energy(A)), (LIGHT, 30 - 4 - 2));
    assert_eq!(apart("", 6).act(Advance(B)).place(A).distance_to(at(10, 4)), 1);
    assert_eq!(apart("", 12).act(Advance(B)).place(A).distance_to(at(16, 4)), 7);
}

#[test]
fn defending_adds_three_tenths_of_defence_until_the_next_turn() {
    let mut fight = Fight::pair("", "skills: (melee: 4)", "");
    assert_eq!((fight.act(Defend).lines(hit(A)).as_str(), fight.energy(A)), ("Target defending -4.2", 29));
    assert_eq!(fight.roll(hit(A), "yes:80 18 10").wounds(A), LIGHT, "18.2 is 18 four times in five");
    assert_eq!(fight.pass(1).lines(hit(A)), "");
    assert_eq!(Fight::pair("", "", "weapon: bow").act(Defend).needs(hit(A)), 12.0, "only the enemy beside it counts");
}

#[test]
fn dodging_adds_a_fifth_of_evasion_to_both_defence_and_evasion() {
    assert_eq!(Fight::pair("", "skills: (agility: 5)", "").act(Dodge).needs(hit(A)), 10.0 + 3.0);
    let mut fight = Fight::new("", &["at: (4, 4), skills: (agility: 5)"], &["at: (9, 4), weapon: bow"]);
    assert_eq!(fight.act(Dodge).needs(hit(A)), 15.0 + 3.0);
}

#[test]
fn resting_regains_ten_up_to_full_and_takes_the_whole_turn() {
    let mut fight = apart("speed: 15", 20);
    assert_eq!(fight.act(Move(at(18, 4))).refusal(Rest), Refusal::AlreadyActed);
    assert_eq!(fight.pass(2).act(Rest).energy(A), 26);
    assert_eq!(fight.pass(1).act(Rest).energy(A), 30);
}

#[test]
fn standing_up_and_changing_a_weapon_each_take_one_energy_and_two_speed() {
    let mut fight = Fight::pair("", "statuses: [prone], spare: [sword]", "");
    assert_eq!(fight.refusal(Move(at(3, 4))), Refusal::Forbidden);
    fight.act(StandUp).act(Wield(WeaponId(2)));
    assert_eq!((fight.energy(A), fight.battle.speed_left()), (28, 1));
    assert_eq!(fight.roll(hit(B), "10 10").wounds(B), MEDIUM);
}

#[test]
fn a_counter_comes_one_time_in_five_a_level_after_a_hit_a_miss_or_a_wide_blow() {
    let guard = || {
        let mut fight = Fight::pair("", "riposte: 3", "");
        fight.act(Defend);
        fight
    };
    assert_eq!(guard().roll(hit(A), "5 no:60").wounds(B), UNHURT);
    assert_eq!(guard().roll(hit(A), "5 yes:60 10 10").wounds(B), LIGHT);
    assert_eq!(guard().roll(hit(A), "13 10 yes:60 10 10").wounds(B), LIGHT);
    assert_eq!(guard().roll(smash(A), "yes:30 yes:60 10 10").energy(A), 30 - 1 - 2);
}

#[test]
fn a_counter_needs_a_stance_reach_energy_and_life() {
    let spear = r#"weapons: {"spear": (reach: 2)}"#;
    // No dice are left for a counter in any of these.
    assert_eq!(Fight::pair("", "riposte: 5", "").pass(1).roll(hit(A), "5").energy(A), 30);
    assert_eq!(Fight::pair("", "riposte: 5, energy: 2", "").act(Defend).roll(hit(A), "5").energy(A), 1);
    assert_eq!(Fight::pair("", "riposte: 5", "weapon: doom").act(Defend).roll(hit(A), "13 10").wounds(B), UNHURT);
    let mut fight = Fight::new(spear, &["at: (4, 4), riposte: 5"], &["at: (6, 4), weapon: spear"]);
    assert_eq!(fight.act(Defend).roll(hit(A), "5").energy(A), 29);
}

#[test]
fn a_counter_that_spends_the_last_energy_loses_the_next_turn() {
    let mut fight = Fight::pair("", "riposte: 5, energy: 3", "");
    assert_eq!(fight.act(Defend).roll(hit(A), "5 5").turn(), (2, B));
}

#[test]
fn a_counter_never_draws_a_counter() {
    let mut fight = Fight::pair("", "riposte: 5", "riposte: 5");
    fight.act(Defend).battle.arrange(|view| view.staminas[B.index()].stance = Some(Stance::Dodge));
    fight.roll(hit(A), "5 5");
    assert_eq!(fight.told(|event| matches!(event, Event::Attacked { .. })), 2);
}

#[test]
fn a_natural_two_on_a_counter_lasts_through_the_next_turn_only() {
    let mut fight = Fight::pair("", "riposte: 5", "");
    assert_eq!(fight.act(Defend).roll(hit(A), "5 2").lines(hit(B)), "Off balance -1");
    assert_eq!(fight.pass(2).lines(hit(B)), "");
}
