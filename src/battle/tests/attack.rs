//! The attack, the two kinds of health, and heroes.

use super::fight::*;
use crate::battle::Verdict;
use crate::rules::{Category, Harm, Health};

#[test]
fn attack_is_rolled_against_defence_and_might_against_resistance() {
    let duel = || Fight::pair("", "weapon: sword, skills: (melee: 4, strength: 3)", "skills: (melee: 6, endurance: 1)");
    assert_eq!(duel().roll(hit(B), "11").wounds(B), UNHURT);
    assert_eq!(duel().roll(hit(B), "12 12").wounds(B), MEDIUM);
    assert_eq!(duel().roll(hit(B), "12 13").wounds(B), SERIOUS);
}

#[test]
fn fists_are_light_and_use_the_unarmed_specialty() {
    let mut fight = Fight::pair("", "skills: (melee: 5), closed: [Unarmed]", "");
    assert_eq!(fight.needs(hit(B)), 8.0);
    assert_eq!(fight.roll(hit(B), "8 10").wounds(B), LIGHT);
}

#[test]
fn defence_is_never_halved_and_might_is() {
    let mut fight = Fight::pair(
        "",
        "skills: (strength: 5), closed: [Might]",
        "skills: (melee: 6), closed: [Armed, Unarmed, Wrestling]",
    );
    assert_eq!(fight.needs(hit(B)), 16.0);
    assert_eq!(fight.roll(hit(B), "16 12").wounds(B), LIGHT);
    assert_eq!(fight.pass(1).roll(hit(B), "16 13").wounds(B), [1, 1, 0, 0]);
}

#[test]
fn between_equals_a_medium_weapon_has_the_odds_in_the_manual() {
    let fight = Fight::pair("", "weapon: sword", "");
    let odds = &fight.battle.forecast(hit(B))[0].odds;
    let chances = Category::ALL.map(|category| (odds.chance_of(Harm::Wound(category)) * 1e4).round());
    assert_eq!(chances, [0.0, 4914.0, 1260.0, 162.0]);
    assert_eq!((odds.nothing * 1e4).round(), 3664.0);
}

#[test]
fn a_natural_two_costs_one_point_until_the_end_of_the_next_turn() {
    let mut fight = Fight::pair("", "skills: (melee: 10)", "");
    assert_eq!(fight.roll(hit(B), "2").pass(1).lines(hit(B)), "Off balance -1");
    assert_eq!(fight.roll(hit(B), "2").pass(1).lines(hit(B)), "Off balance -1", "never more than one");
    assert_eq!(fight.pass(2).lines(hit(B)), "");
}

#[test]
fn a_lost_turn_ends_the_penalty_of_a_natural_two() {
    let mut fight = Fight::pair("", "energy: 2", "");
    fight.roll(hit(B), "2").pass(2);
    assert_eq!((fight.turn(), fight.lines(hit(B)).as_str()), ((3, A), ""));
}

#[test]
fn a_margin_of_ten_and_a_natural_twenty_each_add_a_category() {
    let duel = || Fight::pair("", "skills: (melee: 5)", "");
    assert_eq!(duel().roll(hit(B), "14 10").wounds(B), LIGHT);
    assert_eq!(duel().roll(hit(B), "15 10").wounds(B), MEDIUM);
    assert_eq!(duel().roll(hit(B), "20 10").wounds(B), SERIOUS);
}

#[test]
fn armour_takes_off_a_category_unless_penetration_reaches_its_hardness() {
    let weapons = r#"weapons: {"pick": (damage: Medium, penetration: 3), "point": (damage: Medium, penetration: 2)}"#;
    let wounds = |weapon| Fight::pair(weapons, weapon, "armour: mail").roll(hit(B), "10 10").wounds(B);
    assert_eq!([wounds(""), wounds("weapon: point"), wounds("weapon: pick")], [UNHURT, LIGHT, MEDIUM]);
}

#[test]
fn a_full_row_passes_a_wound_upward_and_the_last_lethal_box_kills() {
    let mut fight = Fight::pair("", "weapon: sword", "wounds: [Medium, Medium, Serious]");
    assert_eq!(fight.roll(hit(B), "10 10").wounds(B), [0, 2, 2, 0]);
    assert_eq!(fight.pass(1).roll(hit(B), "10 10").presence(B), Presence::Dead);
}

#[test]
fn vitality_follows_endurance_unless_it_is_set() {
    let boxes = |fields| match Fight::pair("", "", fields).unit(B).vitals.unwrap().health {
        Health::Wounds(track) => track.boxes,
        Health::Points(_) => UNHURT,
    };
    assert_eq!(boxes("skills: (endurance: 10)"), [4, 3, 3, 2]);
    assert_eq!(boxes("skills: (endurance: 10), closed: [Vitality]"), [4, 2, 2, 1]);
    assert_eq!(boxes("vitality: 20"), [5, 5, 4, 3]);
}

#[test]
fn points_double_with_each_step_up() {
    let left = |weapon, dice| Fight::pair("", weapon, "health: Points(200)").roll(hit(B), dice).points(B);
    assert_eq!([left("", "10 10"), left("weapon: sword", "10 10"), left("weapon: doom", "10 10")], [199, 198, 192]);
    assert_eq!(left("weapon: doom", "20 20"), 200 - 8 * 16);
}

#[test]
fn twenty_eight_against_seven_rats_of_five_leaves_two_who_both_bite() {
    let mut fight =
        Fight::pair(r#"weapons: {"maul": (points: 28)}"#, "weapon: maul", "size: Swarm(7), health: Points(5)");
    assert_eq!(fight.roll(hit(B), "10 10").points(B), 5 + 2);
    assert_eq!(fight.roll(hit(A), "10 10  10 10").wounds(A), [2, 0, 0, 0]);
    assert_eq!(fight.energy(B), 28, "one action, paid once");
}

#[test]
fn a_swarm_draws_one_counter() {
    let mut fight = Fight::pair("", "riposte: 5", "size: Swarm(3), health: Points(5)");
    assert_eq!(fight.act(Dodge).roll(hit(A), "5 5 5  10 10").points(B), 14);
}

#[test]
fn a_hero_point_cancels_the_last_blow_and_then_the_hero_is_dying() {
    let mut fight = Fight::pair("", "weapon: doom", "hero_points: 1");
    assert_eq!(fight.roll(hit(B), "10 10").wounds(B), UNHURT);
    assert_eq!(fight.pass(1).roll(hit(B), "10 10").presence(B), Presence::Dying);
    assert_eq!(fight.verdict(), Some(Verdict::Won(0)));
}

#[test]
fn wounds_are_virtual_only_while_a_hero_point_is_unspent() {
    let mut fight = Fight::pair("", "weapon: sword", "hero_points: 1");
    fight.roll(hit(B), "10 10").pass(1).roll(hit(B), "10 20").pass(1).roll(hit(B), "10 10");
    let Health::Wounds(track) = fight.unit(B).vitals.unwrap().health else { panic!() };
    assert_eq!((track.marked, track.virtual_marks), ([0, 2, 0, 0], MEDIUM));
}

#[test]
fn hero_points_do_not_save_the_unaware_who_fail_to_notice() {
    let ambush = || Fight::pair("", "weapon: doom, skills: (stealth: 2)", "hero_points: 1, unaware: true");
    // Notice needs 10 + 2; the surprise is worth +2.5.
    assert_eq!(ambush().roll(hit(B), "11 no:50 8 10").presence(B), Presence::Dying);
    assert_eq!(ambush().roll(hit(B), "12 10 10").presence(B), Presence::Standing);
}

#[test]
fn a_dying_hero_blocks_nothing_and_healing_brings_it_back() {
    let salve = r#"items: {"salve": (target: Ally, effects: [Heal(1)])}"#;
    let mut fight =
        Fight::new(salve, &["at: (4, 4), weapon: doom"], &["at: (6, 4), belt: [salve]", "at: (5, 4), hero_points: 1"]);
    fight.roll(hit(C), "10 10").pass(2).roll(hit(C), "10 10");
    assert!(fight.allows(Move(at(5, 4))));
    fight.act(Use(crate::effect::ItemId(0), Mark::Unit(C))).pass(1);
    assert_eq!((fight.turn(), fight.place(C), fight.wounds(C)), ((2, C), at(5, 4), UNHURT));
}
