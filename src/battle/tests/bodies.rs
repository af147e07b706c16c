//! Armour, parts, shields, the bodiless and mounts.

use super::fight::*;
use crate::battle::Spot;
use crate::effect::{AbilityId, ItemId};

const GEAR: &str = r#"
    weapons: {"sword": (type: cutting), "pick": (type: cutting, penetration: 3), "maul": (grip: TwoHands)},
    armours: {
        "plate": (steps: 2, burden: 2, slows: 1),
        "silk": (steps: 0, resistance: {"cutting": 3}),
        "vest": (points: 3),
    },
    shields: {"small": (size: Small), "normal": (points: 4), "large": (size: Large), "wall": (size: Wall)},
    species: {"man": (parts: {"head": (vital: true), "right arm": (holds: Weapon), "left arm": (holds: Shield)})}"#;
const HEAD: Command = CalledShot(B, Spot::Part(1));
const RIGHT_ARM: Command = CalledShot(B, Spot::Part(2));
const LEFT_ARM: Command = CalledShot(B, Spot::Part(3));

fn against(blue: &str) -> Fight {
    Fight::pair(GEAR, "weapon: sword", blue)
}

#[test]
fn armour_may_take_off_two_steps_and_burden_evasion_and_speed() {
    let mut fight = against("armour: plate");
    assert_eq!((fight.roll(hit(B), "10 15").wounds(B), fight.battle.speed_left()), (LIGHT, 4));
    let fight = Fight::new(GEAR, &["at: (0, 4), weapon: bow"], &["at: (6, 4), armour: plate"]);
    assert_eq!(fight.lines(hit(B)), "Target's burden +2");
}

#[test]
fn armour_adds_to_resistance_by_type_unless_it_is_penetrated() {
    let lines =
        ["weapon: sword", "", "weapon: pick"].map(|red| Fight::pair(GEAR, red, "armour: silk").damage_lines(hit(B)));
    assert_eq!(lines, ["Armour -3", "", ""]);
}

#[test]
fn armour_loses_the_points_that_it_keeps_off_and_at_zero_is_gone() {
    let mut fight = against("armour: vest");
    // A Medium blow of 2 points is softened to 1, and a Serious one of 4 to 2.
    assert_eq!(fight.roll(hit(B), "10 10").unit(B).gear.armour[0].2, Some(2));
    assert!(fight.pass(1).allows(CalledShot(B, Spot::Armour(0))));
    assert_eq!(fight.roll(hit(B), "10 15").pass(1).refusal(CalledShot(B, Spot::Armour(0))), Refusal::WrongTarget);
    assert_eq!(fight.roll(hit(B), "10 10").wounds(B), [1, 2, 0, 0]);
}

#[test]
fn a_called_shot_on_armour_damages_only_the_armour() {
    let mut fight = against("armour: vest");
    fight.roll(CalledShot(B, Spot::Armour(0)), "no:50 13 10");
    assert_eq!((fight.unit(B).gear.armour[0].2, fight.wounds(B)), (Some(1), UNHURT));
}

#[test]
fn a_called_shot_meets_that_parts_armour_and_a_vital_part_takes_a_category_more() {
    assert_eq!(against("").lines(HEAD), "Called shot -2.5");
    assert_eq!(against("armour: mail").roll(HEAD, "no:50 13 10").wounds(B), SERIOUS);
    assert_eq!(against(r#"parts: {"head": (armour: mail)}"#).roll(HEAD, "no:50 13 10").wounds(B), MEDIUM);
}

#[test]
fn a_wound_to_the_bare_weapon_arm_drops_the_weapon_which_can_be_picked_up() {
    let mut fight = against("weapon: sword");
    assert_eq!(fight.roll(RIGHT_ARM, "no:50 13 10").unit(B).gear.weapon, "fists");
    assert_eq!((fight.act(PickUp).unit(B).gear.weapon.as_str(), fight.battle.speed_left()), ("sword", 3));
    let mut fight = against(r#"weapon: sword, parts: {"right arm": (armour: mail)}"#);
    assert_eq!(fight.roll(RIGHT_ARM, "no:50 13 10").unit(B).gear.weapon, "sword");
}

#[test]
fn a_shield_adds_to_defence_and_evasion_by_its_size() {
    for (shield, needs) in [("small", 11.5), ("normal", 12.0), ("large", 12.5), ("wall", 13.0)] {
        assert_eq!(against(&format!("shield: {shield}")).needs(hit(B)), needs);
        let fight = Fight::new(GEAR, &["at: (0, 4), weapon: bow"], &[&format!("at: (6, 4), shield: {shield}")]);
        assert_eq!(fight.needs(hit(B)), needs);
    }
}

#[test]
fn a_shield_needs_a_free_hand_and_leaves_none_for_a_second_weapon() {
    assert_eq!(against("shield: wall, weapon: maul").lines(hit(B)), "");
    assert_eq!(against("shield: wall, off_hand: sword").pass(1).refusal(several(&[A])), Refusal::WrongWeapon);
}

#[test]
fn a_shield_may_block_only_while_its_bearer_defends() {
    let guarded = |shield, dice| {
        let mut fight = against(shield);
        fight.pass(1).act(Defend).roll(hit(B), dice);
        (fight.wounds(B), fight.unit(B).gear.shield.map(|(_, points)| points))
    };
    assert_eq!(guarded("shield: small", "no:50 15 yes:30 10"), (UNHURT, Some(8 - 2)));
    assert_eq!(guarded("shield: normal", "15 no:45 10"), (MEDIUM, Some(4)));
    assert_eq!(guarded("shield: large", "no:50 16 yes:60 15"), (UNHURT, Some(16 - 4)));
    assert_eq!(guarded("shield: wall", "16 yes:75 10"), (UNHURT, Some(24 - 2)));
    assert_eq!(against("shield: normal").roll(hit(B), "12 10").wounds(B), MEDIUM);
}

#[test]
fn a_shield_is_offered_in_place_of_its_arm_until_it_breaks() {
    let mut fight = against("shield: normal");
    assert_eq!(fight.refusal(LEFT_ARM), Refusal::WrongTarget);
    fight.roll(CalledShot(B, Spot::Shield), "no:50 13 15").pass(1);
    assert!(fight.allows(LEFT_ARM) && !fight.allows(CalledShot(B, Spot::Shield)));
    assert_eq!(fight.lines(hit(B)), "");
}

#[test]
fn a_small_shield_bashes_a_target_of_no_greater_size_prone() {
    let mut fight = Fight::pair(GEAR, "weapon: sword, shield: small", "");
    assert_eq!((fight.roll(Bash(B), "10 10").wounds(B), fight.statuses(B)), (LIGHT, vec!["prone".to_owned()]));
    let mut fight = Fight::new(GEAR, &["at: (4, 4), shield: small"], &["at: (6, 4), size: Huge"]);
    assert!(fight.roll(Bash(B), "10 10").statuses(B).is_empty());
    assert_eq!(Fight::pair(GEAR, "shield: normal", "").refusal(Bash(B)), Refusal::NotOwned);
}

/// The bestiary's slime, with four points left and Defence 10, beside Red.
fn slime(red: &str) -> Fight {
    let slime = "species: slime, at: (5, 4), health: Points(4), skills: (melee: 0)";
    Fight::of(&Fight::scenario("\"@bestiary\"", "", &[&format!("at: (4, 4), {red}")], &[slime]), 0)
}

#[test]
fn a_slime_ignores_weapons() {
    assert_eq!(slime("weapon: doom").roll(smash(B), "no:30 20").points(B), 4);
}

#[test]
fn a_slime_dies_to_freezing_and_then_a_strong_attack() {
    let mut fight = slime("abilities: [frost], mana: 3");
    let frost = fight.battle.scene().abilities.iter().position(|name| name == "frost").unwrap();
    fight.roll(Cast(AbilityId(frost as u16), Mark::Unit(B)), "10");
    let frozen = fight.battle.snapshot();
    assert_eq!(fight.roll(hit(B), "10").points(B), 4);
    fight.battle.restore(&frozen).unwrap();
    assert_eq!(fight.roll(smash(B), "no:30 10").presence(B), Presence::Dead);
}

#[test]
fn a_slime_dies_to_an_acid_cloud_round_by_round() {
    let mut fight = slime(r#"belt: ["acid flask"]"#);
    let flask = fight.battle.scene().items.iter().position(|name| name == "acid flask").unwrap();
    assert_eq!(fight.act(Use(ItemId(flask as u16), Mark::Hex(at(6, 4)))).roll(EndTurn, "10").points(B), 2);
    assert_eq!(fight.pass(1).roll(EndTurn, "10").presence(B), Presence::Dead);
}

#[test]
fn a_slime_dies_to_fire() {
    let mut fight = slime("weapon: torch");
    // The torch deals 2 and sets it alight, and the flames deal 2 more as its turn begins.
    assert_eq!(fight.roll(hit(B), "10 15 yes:30  15").presence(B), Presence::Dead);
}

const HORSE: &str = r#"species: {"horse": (size: Shape([(1, 0), (0, 0)]), speed: 9)},
    traits: {"charge": (when: Charging, effects: [Add(Might, 3)])}"#;

#[test]
fn a_mount_gives_its_speed_and_footprint_and_half_of_riding() {
    let mut fight = Fight::pair(HORSE, "mount: horse, skills: (riding: 5)", "");
    assert_eq!((fight.unit(A).hexes, fight.battle.speed_left()), (vec![at(4, 4), at(3, 4)], 9));
    assert_eq!([fight.lines(hit(B)), fight.pass(1).lines(hit(A))], ["Mounted +2.5", "Target mounted -2.5"]);
}

#[test]
fn a_charge_is_an_attack_after_two_hexes() {
    let after = |from| Fight::new(HORSE, &[from], &["at: (5, 4)"]).act(Move(at(4, 4))).damage_lines(hit(B));
    assert_eq!(["at: (3, 4), traits: [charge]", "at: (2, 4), traits: [charge]"].map(after), ["", "charge +3"]);
}

#[test]
fn a_parrying_weapon_adds_its_defence_and_of_two_blades_the_better_counts() {
    let arms =
        r#"weapons: {"sword": (defence: 2), "knife": (defence: 1.5), "main gauche": (defence: 1.5, strikes: false)}"#;
    let lines = |other: &str| Fight::pair(arms, "", &format!("weapon: sword, off_hand: {other:?}")).lines(hit(B));
    assert_eq!([lines("knife"), lines("main gauche")], ["Target's weapon -2", "Target's weapon -3.5"]);
}
