//! Modes and traits in battle, with the forge's worked example and its hand-made weapons.

use super::fight::*;
use crate::rules::Manoeuvre::{Break, Disarm, Grapple, Precise};
use crate::rules::Tenths;

fn forged(setting: &str, red: &str, blue: &str) -> Fight {
    Fight::of(&Fight::scenario("\"@forge\"", setting, &[red], &[&format!("at: (5, 4), {blue}")]), 0)
}

/// The example: Attack 4, Defence 4 and Damage 6 on the thrust, and 6, 6 and 5 on the cut.
const EXAMPLE: &str = r#"weapon: "side sword""#;

fn with_example(red: &str, blue: &str) -> Fight {
    forged("", &format!("at: (4, 4), {EXAMPLE}, {red}"), blue)
}

#[test]
fn a_forged_point_is_half_a_point_and_might_is_capped_at_the_strength_limit() {
    let mut fight = with_example("skills: (strength: 6)", "");
    assert_eq!([fight.lines(hit(B)), fight.damage_lines(hit(B))], ["Weapon +2", "Weapon +3"]);
    // The damage roll needs 15 - 3 - 1.
    assert_eq!((fight.roll(hit(B), "8 10").wounds(B), fight.energy(A)), (MEDIUM, 28));
    assert_eq!(fight.lines(hit(A)), "Target's weapon -2");
    assert_eq!(fight.pass(1).roll(hit(B), "8 11").wounds(B), [0, 1, 1, 0]);
}

#[test]
fn a_secondary_mode_rolls_damage_twice_and_keeps_the_worse() {
    let mut fight = with_example("", "");
    assert_eq!(fight.act(Mode(1)).lines(hit(B)), "Weapon +3");
    assert_eq!(fight.refusal(Mode(0)), Refusal::OnceATurn);
    assert_eq!(fight.roll(hit(B), "7 no:50 19 12").wounds(B), MEDIUM);
}

#[test]
fn the_examples_point_is_two_better_on_the_check_of_a_precise_attack() {
    assert_eq!(with_example("", "armour: mail").roll(Manoeuvre(B, Precise), "8  9 10  10").wounds(B), MEDIUM);
    assert_eq!(with_example("", "armour: mail").act(Mode(1)).roll(Manoeuvre(B, Precise), "8  9 10").wounds(B), UNHURT);
}

#[test]
fn the_example_is_two_worse_at_resisting_a_disarm_or_a_break() {
    for manoeuvre in [Disarm, Break] {
        let weapon =
            |blue| forged("", "at: (4, 4)", blue).roll(Manoeuvre(B, manoeuvre), "12  9 10").unit(B).gear.weapon;
        assert_eq!([EXAMPLE, "weapon: sword"].map(weapon), ["fists", "sword"]);
    }
}

#[test]
fn the_example_wears_double_against_crushing_weapons() {
    let setting = r#"rules: (modules: [Wear]), weapons: {"club": (type: crushing)}"#;
    let wear = |red| forged(setting, red, EXAMPLE).roll(hit(B), "2+6").unit(B).wear;
    assert_eq!(["at: (4, 4), weapon: club", "at: (4, 4), weapon: sword"].map(wear), [Tenths(12), Tenths(6)]);
}

#[test]
fn a_parrying_weapon_has_no_attack_and_defends_from_the_off_hand() {
    assert_eq!(forged("", r#"at: (4, 4), weapon: "parrying dagger""#, "").refusal(hit(B)), Refusal::WrongWeapon);
    assert_eq!(forged("", "at: (4, 4)", r#"off_hand: "parrying dagger""#).lines(hit(B)), "Target's weapon -1.5");
}

#[test]
fn a_lance_needs_a_mounted_charge() {
    let can_strike = |rider: &str| {
        let rider = format!(r#"weapon: "couched lance", {rider}"#);
        forged(r#"species: {"horse": ()}"#, &rider, "").act(Move(at(3, 4))).allows(hit(B))
    };
    assert_eq!(
        ["at: (1, 4), mount: horse", "at: (2, 4), mount: horse", "at: (1, 4)"].map(can_strike),
        [true, false, false]
    );
}

#[test]
fn a_garrotte_deals_more_with_each_round_that_it_has_held() {
    let mut fight = forged("", "at: (4, 4), weapon: garrotte", "");
    let net = |fight: &Fight| fight.battle.forecast(hit(B))[0].ledger.damage.net();
    let first = net(fight.roll(Manoeuvre(B, Grapple), "15 11 10").pass(1));
    assert_eq!(net(fight.pass(2)) - first, Tenths::points(3));
}
