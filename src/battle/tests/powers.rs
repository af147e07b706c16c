//! Items, techniques and spells.

use super::fight::*;
use crate::effect::{AbilityId, ItemId};

const POTIONS: &str = r#"items: {"health": (effects: [Heal(2)]), "vigour": (effects: [Energy(10)]), "ether": (effects: [Mana(5)])},
    abilities: {"spark": (mana: 6, ends_turn: false, effects: [])}"#;
const HEALTH: Command = Use(ItemId(0), Mark::Unit(A));
const VIGOUR: Command = Use(ItemId(1), Mark::Unit(A));
const ETHER: Command = Use(ItemId(2), Mark::Unit(A));

/// Red has the ability, and Blue stands three hexes off.
fn caster(ability: &str, red: &str, blue: &str) -> Fight {
    let setting =
        format!(r#"abilities: {{"spell": ({ability})}}, shields: {{"targe": ()}}, armours: {{"plate": (burden: 3)}}"#);
    Fight::new(&setting, &[&format!("at: (4, 4), abilities: [spell], {red}")], &[&format!("at: (7, 4), {blue}")])
}

#[test]
fn one_item_a_turn_from_the_belt_is_free_and_a_second_ends_the_turn() {
    let mut fight = Fight::pair(POTIONS, "belt: [health, health], wounds: [Light, Medium, Serious]", "");
    assert_eq!((fight.act(HEALTH).wounds(A), fight.turn(), fight.energy(A)), (LIGHT, (1, A), 30));
    assert_eq!((fight.act(HEALTH).wounds(A), fight.turn()), (UNHURT, (1, B)));
    assert_eq!(fight.pass(1).refusal(HEALTH), Refusal::NotOwned);
}

#[test]
fn taking_an_item_from_the_pack_ends_the_turn() {
    let mut fight = Fight::pair(POTIONS, "pack: [health], health: Points(20), wounds: 10", "");
    assert_eq!(fight.refusal(HEALTH), Refusal::NotOwned);
    assert_eq!((fight.act(Unpack(ItemId(0))).turn(), fight.energy(A)), ((1, B), 30));
    assert_eq!(fight.pass(1).act(HEALTH).points(A), 18, "a box is worth four points");
}

#[test]
fn potions_restore_energy_and_mana_up_to_full() {
    let mut fight = Fight::pair(POTIONS, "belt: [vigour, ether], mana: 8, abilities: [spark]", "");
    assert_eq!(fight.act(Move(at(1, 4))).act(VIGOUR).energy(A), 30);
    assert_eq!(fight.act(cast(A)).act(ETHER).unit(A).mana, 7);
}

#[test]
fn a_technique_costs_energy_and_a_spell_mana_of_which_there_is_none_by_default() {
    assert_eq!(caster("energy: 7, effects: []", "", "").act(cast(A)).energy(A), 23);
    assert_eq!(caster("mana: 1, effects: []", "", "").refusal(cast(A)), Refusal::Mana { needed: 1, has: 0 });
}

#[test]
fn an_ability_has_a_range_or_reaches_anywhere() {
    assert_eq!(caster("range: 2, effects: []", "", "").refusal(cast(B)), Refusal::OutOfReach { distance: 3, reach: 2 });
    assert_eq!(caster("range: 3, effects: []", "sight: 2", "").refusal(cast(B)), Refusal::OutOfSight);
    assert!(caster("range: Anywhere, effects: []", "sight: 2", "").allows(cast(B)));
}

#[test]
fn a_cooldown_is_the_turns_in_between_and_no_ability_is_used_twice_in_a_turn() {
    let mut fight = caster("cooldown: 2, effects: []", "", "");
    fight.act(cast(A)).pass(1);
    assert_eq!(
        [fight.allows(cast(A)), fight.pass(2).allows(cast(A)), fight.pass(2).allows(cast(A))],
        [false, false, true]
    );
    let mut fight = caster("ends_turn: false, effects: []", "", "");
    assert_eq!((fight.act(cast(A)).turn(), fight.allows(cast(A))), ((1, A), false));
}

#[test]
fn a_check_is_power_against_will_toughness_or_evasion() {
    for (against, blue, needed) in [
        ("Will", "skills: (mind: 3)", 11),
        ("Toughness", "skills: (endurance: 4)", 12),
        ("Evasion", "skills: (agility: 5)", 13),
        ("Evasion", "skills: (agility: 5), shield: targe, armour: plate", 13 + 2 - 3),
    ] {
        let spell = format!(r#"range: 5, against: {against}, effects: [Status("prone")]"#);
        let statuses =
            |roll: i32| caster(&spell, "skills: (mind: 2)", blue).roll(cast(B), &roll.to_string()).statuses(B);
        assert_eq!([statuses(needed - 1).len(), statuses(needed).len()], [0, 1], "{against} of {blue}");
    }
}

#[test]
fn an_area_takes_in_friend_and_foe() {
    let mut fight = caster("target: Hex, range: 5, area: 2, effects: [Damage(Light)]", "", "");
    fight.roll(Cast(AbilityId(0), Mark::Hex(at(6, 4))), "10 15");
    assert_eq!([fight.wounds(A), fight.wounds(B)], [LIGHT, MEDIUM]);
}

#[test]
fn an_ability_may_have_a_condition() {
    let spell = "range: 5, when: Is(Target, Armoured), effects: []";
    assert_eq!(caster(spell, "", "").refusal(cast(B)), Refusal::Condition);
    assert!(caster(spell, "", "armour: mail").allows(cast(B)));
}
