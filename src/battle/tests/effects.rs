//! The vocabulary of effects: damage, statuses, clouds and summons, and their bounds.

use super::fight::*;
use crate::effect::AbilityId;

const CAST: Command = Cast(AbilityId(0), Mark::Unit(B));

/// Red has a spell of these effects, and Blue stands three hexes off.
fn spell(effects: &str, setting: &str, blue: &str) -> Fight {
    let setting = format!(r#"abilities: {{"spell": (range: 5, effects: [{effects}])}}, {setting}"#);
    Fight::new(&setting, &["at: (4, 4), abilities: [spell]"], &[&format!("at: (7, 4), {blue}")])
}

#[test]
fn typed_damage_meets_resistance_to_its_type() {
    let wounds =
        |kind| spell(&format!("Damage(Light, {kind})"), "", r#"resistance: {"fire": 3}"#).roll(CAST, "17").wounds(B);
    assert_eq!([wounds("fire"), wounds("cold")], [LIGHT, MEDIUM]);
}

#[test]
fn draining_the_last_energy_costs_a_turn() {
    assert_eq!(spell("Energy(-99)", "", "").act(CAST).turn(), (2, A));
}

#[test]
fn the_stunned_lose_one_turn_and_do_not_rest_in_it() {
    let mut fight = spell("Energy(-20), Status(stunned)", "", "");
    assert_eq!((fight.act(CAST).turn(), fight.energy(B)), ((2, A), 10));
    assert_eq!(fight.pass(1).turn(), (2, B));
}

#[test]
fn the_frozen_lose_two_turns() {
    let mut fight = spell("Status(frozen)", "", "");
    assert_eq!([fight.act(CAST).turn(), fight.pass(1).turn(), fight.pass(1).turn()], [(2, A), (3, A), (3, B)]);
}

#[test]
fn burning_deals_damage_as_each_of_two_turns_begins() {
    let mut fight = spell("Status(burning)", "", "");
    fight.roll(CAST, "10").pass(1).roll(EndTurn, "10").pass(3);
    assert_eq!((fight.wounds(B), fight.statuses(B).len()), ([2, 0, 0, 0], 0));
}

#[test]
fn bleeding_needs_no_roll_and_ignores_armour() {
    assert_eq!(spell("Status(bleeding)", "", "armour: mail").act(CAST).pass(10).wounds(B), [2, 1, 0, 0]);
}

#[test]
fn a_status_is_a_named_line_and_does_not_stack() {
    let mut fight = spell("Status(shaken, 3), Status(shaken, 1)", "", "weapon: bow");
    assert_eq!(fight.act(CAST).lines(hit(A)), "shaken -1");
    assert_eq!([fight.pass(4).lines(hit(A)), fight.pass(2).lines(hit(A))], ["shaken -1", ""]);
}

#[test]
fn a_status_may_forbid_each_kind_of_action() {
    let status = r#"statuses: {"bound": (effects: [Forbid(Move), Forbid(Attack), Forbid(Stance), Forbid(Abilities)])}"#;
    let mut fight = spell("Status(bound)", status, "weapon: bow, abilities: [spell]");
    fight.act(CAST);
    let commands = [Move(at(8, 4)), hit(A), Dodge, Cast(AbilityId(0), Mark::Unit(A))];
    assert_eq!(commands.map(|command| fight.refusal(command)), [Refusal::Forbidden; 4]);
}

#[test]
fn a_status_may_add_to_multiply_or_set_a_value() {
    let speed = |change| {
        let status = format!(r#"statuses: {{"odd": (effects: [{change}])}}"#);
        spell("Status(odd)", &status, "").act(CAST).battle.speed_left()
    };
    assert_eq!(["Add(Speed, -9)", "Multiply(Speed, 0.5)", "Set(Speed, 9)"].map(speed), [0, 2, 9]);
}

#[test]
fn cure_ends_a_status_and_disarm_drops_a_weapon() {
    let mut fight = spell("Cure(prone), Disarm", "", "statuses: [prone], weapon: sword");
    assert_eq!((fight.act(CAST).statuses(B).len(), fight.unit(B).gear.weapon.as_str()), (0, "fists"));
}

#[test]
fn effects_may_hang_on_a_condition_a_chance_or_a_check() {
    let either = "If(Is(Target, Armoured), [Energy(-1)], [Energy(-2)])";
    assert_eq!(["armour: mail", ""].map(|blue| spell(either, "", blue).act(CAST).energy(B)), [29, 28]);
    assert_eq!(
        ["yes:25", "no:25"].map(|dice| spell("Chance(25, [Energy(-1)])", "", "").roll(CAST, dice).energy(B)),
        [29, 30]
    );
    let unless = "Unless((Acrobatics, Hard), [Energy(-1)])";
    assert_eq!(["12", "13"].map(|dice| spell(unless, "", "skills: (agility: 2)").roll(CAST, dice).energy(B)), [29, 30]);
}

#[test]
fn on_self_turns_an_effect_on_its_source() {
    assert_eq!(spell("OnSelf([Energy(-4)])", "", "").act(CAST).energy(A), 26);
}

#[test]
fn a_weapons_effects_follow_only_a_wound() {
    let fang = r#"weapons: {"fang": (on_hit: [Status(shaken)])}"#;
    assert_eq!(Fight::pair(fang, "weapon: fang", "").roll(hit(B), "10 10").statuses(B), ["shaken"]);
    assert!(Fight::pair(fang, "weapon: fang", "armour: mail").roll(hit(B), "10 10").statuses(B).is_empty());
}

#[test]
fn a_cloud_acts_as_each_of_its_rounds_ends_on_whoever_is_in_it() {
    let mut fight = spell("Cloud(gas)", r#"clouds: {"gas": (radius: 1, rounds: 2, effects: [Energy(-5)])}"#, "");
    assert_eq!(fight.act(CAST).energy(B), 30);
    assert_eq!([fight.pass(1).energy(B), fight.pass(2).energy(B), fight.pass(2).energy(B)], [25, 20, 20]);
    assert_eq!(fight.energy(A), 30);
}

#[test]
fn smoke_blocks_sight_until_it_clears() {
    let mut fight = spell("Cloud(smoke)", r#"clouds: {"smoke": (rounds: 1, blocks_sight: true)}"#, "weapon: bow");
    assert_eq!(fight.act(CAST).refusal(hit(A)), Refusal::OutOfSight);
    assert!(fight.pass(2).allows(hit(A)));
}

const IMP: &str = r#"species: {"imp": (initiative: Fixed(0))}"#;

#[test]
fn the_summoned_fight_for_their_summoner_from_the_next_round() {
    let mut fight = spell("Summon(imp)", IMP, "");
    assert_eq!(fight.act(CAST).pass(1).turn(), (2, A));
    assert_eq!((fight.pass(2).turn(), fight.allows(hit(B))), ((2, C), true));
}

#[test]
fn a_side_summons_at_most_eight_of_a_species_in_a_battle() {
    let mut fight = spell("Summon(imp, 20)", IMP, "");
    assert_eq!(fight.act(CAST).told(|event| matches!(event, Event::Joined { .. })), 8);
}

#[test]
fn one_command_sets_off_at_most_ten_thousand_effects() {
    // There are two units, so each level doubles the work.
    let nested = (0..14).fold("Energy(1)".to_owned(), |inner, _| format!("Around(5, [If(Always, [{inner}])])"));
    let gains = spell(&nested, "", "").act(CAST).told(|event| matches!(event, Event::Gained { .. }));
    assert!((1..10_000).contains(&gains), "{gains} of the 16,384 that it asks for");
}
