//! Disarming, breaking, tripping, grappling and the precise attack.

use super::fight::*;
use crate::rules::Manoeuvre::{Break, Disarm, Grapple, Precise, Trip};

#[test]
fn a_manoeuvre_is_an_attack_roll_and_then_an_opposed_melee_check() {
    let weapon = |dice| {
        let mut fight = Fight::pair("", "skills: (melee: 4)", "weapon: sword, skills: (melee: 2)");
        assert_eq!(fight.roll(Manoeuvre(B, Disarm), dice).wounds(B), UNHURT);
        fight.unit(B).gear.weapon
    };
    assert_eq!(["7", "8  7 10", "8  8 10  9 10"].map(weapon), ["sword", "sword", "fists"]);
}

#[test]
fn a_broken_weapon_cannot_be_picked_up() {
    let can_pick_up = |kind| Fight::pair("", "", "weapon: sword").roll(Manoeuvre(B, kind), "10 11 10").allows(PickUp);
    assert_eq!([Disarm, Break].map(can_pick_up), [true, false]);
}

#[test]
fn a_part_of_the_body_cannot_be_disarmed() {
    let fight = Fight::pair(r#"weapons: {"fangs": (unarmed: true)}"#, "", "weapon: fangs");
    assert_eq!(fight.refusal(Manoeuvre(B, Disarm)), Refusal::WrongTarget);
}

#[test]
fn a_trip_knocks_the_target_prone() {
    assert_eq!(Fight::pair("", "", "").roll(Manoeuvre(B, Trip), "10 11 10").statuses(B), ["prone"]);
}

#[test]
fn a_precise_attack_ignores_armour_or_does_nothing() {
    let wounds = |dice| Fight::pair("", "weapon: sword", "armour: mail").roll(Manoeuvre(B, Precise), dice).wounds(B);
    assert_eq!(["10 11 10 10", "10 9 10"].map(wounds), [MEDIUM, UNHURT]);
}

#[test]
fn a_grapple_uses_wrestling() {
    let mut fight = Fight::pair("", "skills: (melee: 6), closed: [Wrestling]", "");
    assert_eq!(fight.needs(Manoeuvre(B, Grapple)), 7.0);
    assert_eq!(fight.roll(Manoeuvre(B, Grapple), "7  6 10").unit(B).grappling, None);
}

#[test]
fn neither_party_to_a_grapple_moves_until_the_holder_lets_go() {
    let mut fight = Fight::pair("", "", "");
    assert_eq!(fight.roll(Manoeuvre(B, Grapple), "10 11 10").refusal(Move(at(6, 4))), Refusal::Grappled);
    assert_eq!(fight.pass(1).refusal(Move(at(3, 4))), Refusal::Grappled);
    assert!(fight.act(LetGo).allows(Move(at(3, 4))));
}

#[test]
fn the_held_breaks_free_by_winning_the_check_as_its_action() {
    let mut fight = Fight::pair("", "", "");
    fight.roll(Manoeuvre(B, Grapple), "10 11 10");
    assert_eq!((fight.roll(BreakFree, "9 10").turn(), fight.unit(B).grappling), ((2, A), Some(A)));
    assert_eq!(fight.pass(1).roll(BreakFree, "11 10").unit(A).grappling, None);
}

#[test]
fn a_grapple_ends_when_either_falls() {
    let mut fight = Fight::new("", &["at: (4, 4)", "at: (0, 0)"], &["at: (5, 4), weapon: doom"]);
    assert_eq!(fight.roll(Manoeuvre(C, Grapple), "10 11 10").pass(1).roll(hit(A), "10 10").unit(C).grappling, None);
}
