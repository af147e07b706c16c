//! Doors, levers, chests, traps and powder kegs.

use super::fight::*;

const OBJECTS: &str = r#"items: {"gem": (effects: [])}, objects: {
    "door": (blocks_sight: true, points: 3, on_use: [Become("doorway")]),
    "doorway": (blocks: false, on_use: [Become("door")]),
    "lever": (),
    "chest": (check: (Lockpicking, Hard), on_use: [Give("gem"), Vanish]),
    "statue": (),
    "bush": (blocks: false, cover: Half),
    "trap": (hidden: (Search, Average), on_enter: [Damage(Medium)]),
    "snare": (hidden: (Search, Average), on_enter: [Status("prone")]),
    "keg": (points: 1, on_destroyed: [Blast(damage: Medium, radius: 1)]),
}"#;

/// A corridor with Red at one end and Blue at the other.
fn corridor(red: &str, scenery: &str) -> Fight {
    let setting = format!("{OBJECTS}, map: Rect(width: 50, height: 1), scenery: [{scenery}]");
    Fight::new(&setting, &[&format!("at: (0, 0), {red}")], &["at: (9, 0), speed: 0"])
}

#[test]
fn an_object_blocks_its_hex_or_shares_it_and_may_give_cover() {
    let fight = corridor("", "(object: statue, at: (1, 0))");
    assert!(!fight.allows(Move(at(2, 0))) && fight.refusal(hit(C)) == Refusal::Unbreakable);
    let mut fight = corridor("weapon: bow", "(object: bush, at: (1, 0)), (object: bush, at: (9, 0))");
    assert_eq!(fight.act(Move(at(1, 0))).lines(hit(B)), "Cover -4");
}

#[test]
fn a_door_blocks_way_and_sight_until_it_is_opened() {
    let mut fight = corridor("weapon: bow", "(object: door, at: (1, 0))");
    assert!(!fight.allows(Move(at(2, 0))) && !fight.allows(hit(B)));
    fight.act(Operate(C));
    assert!(fight.allows(Move(at(2, 0))) && fight.allows(hit(B)));
    assert_eq!((fight.energy(A), fight.battle.speed_left()), (29, 3));
}

#[test]
fn a_door_does_not_close_on_whoever_stands_in_it() {
    let mut fight = corridor("", "(object: doorway, at: (1, 0))");
    assert_eq!(fight.act(Move(at(1, 0))).act(Operate(C)).unit(C).kind, "doorway");
}

#[test]
fn an_object_with_points_is_hit_on_five_and_can_be_destroyed() {
    let mut fight = corridor("weapon: sword", "(object: door, at: (1, 0))");
    assert_eq!(fight.roll(hit(C), "5 15").presence(C), Presence::Dead);
    assert!(fight.pass(1).allows(Move(at(2, 0))));
}

#[test]
fn a_lever_works_every_object_of_a_name_and_must_be_adjacent() {
    let gates = r#"(object: door, name: "gate", at: (5, 0)), (object: door, name: "gate", at: (7, 0))"#;
    let mut fight = corridor("", &format!("(object: lever, at: (2, 0), on_use: [Trigger(gate)]), {gates}"));
    assert_eq!(fight.refusal(Operate(C)), Refusal::OutOfReach { distance: 2, reach: 1 });
    fight.act(Move(at(1, 0))).act(Operate(C));
    assert_eq!([D, E].map(|gate| fight.unit(gate).kind), ["doorway"; 2]);
}

#[test]
fn a_failed_check_on_an_object_ends_the_turn() {
    let mut fight = corridor("skills: (dexterity: 4)", "(object: chest, at: (1, 0))");
    assert_eq!(fight.roll(Operate(C), "10").turn(), (1, B));
    assert_eq!(fight.pass(1).roll(Operate(C), "11").unit(A).gear.belt, ["gem"]);
    assert_eq!(fight.presence(C), Presence::Gone);
}

#[test]
fn without_science_there_is_no_roll() {
    let chest = "(object: chest, at: (1, 0), check: (Nature, 2))";
    assert_eq!(corridor("", chest).act(Operate(C)).presence(C), Presence::Standing);
    assert_eq!(corridor("skills: (science: 0)", chest).roll(Operate(C), "3").presence(C), Presence::Gone);
}

#[test]
fn a_trap_springs_on_a_walker_who_passes_and_not_on_a_flyer() {
    let mut fight = corridor("", "(object: trap, at: (2, 0))");
    assert_eq!((fight.roll(Move(at(4, 0)), "10").wounds(A), fight.place(A)), (MEDIUM, at(4, 0)));
    assert_eq!(corridor("movement: Fly", "(object: trap, at: (2, 0))").act(Move(at(4, 0))).wounds(A), UNHURT);
}

#[test]
fn a_trap_that_forbids_moving_ends_the_move_there() {
    let mut fight = corridor("", "(object: snare, at: (2, 0))");
    assert_eq!((fight.act(Move(at(4, 0))).place(A), fight.energy(A)), (at(2, 0), 28));
}

#[test]
fn a_search_finds_a_trap_and_a_walker_then_goes_round_it() {
    let setting = format!("{OBJECTS}, scenery: [(object: trap, at: (2, 4))]");
    let mut fight = Fight::new(&setting, &["at: (0, 4), skills: (perception: 2)"], &["at: (20, 4)"]);
    assert!(fight.roll(Search, "7").unit(C).hidden);
    fight.pass(1).roll(Search, "8").pass(1).act(Move(at(3, 4)));
    assert_eq!((fight.wounds(A), fight.energy(A)), (UNHURT, 30 - 2 - 4));
}

#[test]
fn notice_is_rolled_unasked_as_a_turn_begins() {
    let mut fight = corridor("", "(object: trap, at: (12, 0), hidden: (Notice, Hard))");
    fight.roll(EndTurn, "15");
    assert_eq!(fight.told(|event| matches!(event, Event::Revealed { unit: C, by: Some(B) })), 1);
}

#[test]
fn one_keg_sets_off_the_next() {
    let mut fight = corridor("weapon: bow", "(object: keg, at: (7, 0)), (object: keg, at: (8, 0))");
    assert_eq!(fight.roll(hit(C), "5 10  10  10").wounds(B), SERIOUS);
}

#[test]
fn a_chain_of_explosions_stops_thirty_two_deep() {
    let kegs: String = (11..50).map(|column| format!("(object: keg, at: ({column}, 0)),")).collect();
    let mut fight = corridor("weapon: bow", &kegs);
    fight.roll(hit(C), &format!("5 10 {}", "10 ".repeat(32)));
    assert_eq!(fight.told(|event| matches!(event, Event::Blasted { .. })), 32);
}

#[test]
fn whoever_is_put_on_a_hex_enters_it() {
    let setting = r#"objects: {"fire": (on_enter: [Damage(damage: Medium, roll: false)])},
        scenery: [(object: fire, at: (3, 4)), (object: fire, at: (6, 4))],
        abilities: {"call": (target: Hex, range: 9, effects: [Summon(man)])}, species: {"man": (initiative: Fixed(0))}"#;
    let mut fight = Fight::new(setting, &["at: (0, 4), abilities: [call]", "at: (3, 4), arrives: 2"], &["at: (20, 4)"]);
    fight.act(Cast(crate::effect::AbilityId(0), Mark::Hex(at(6, 4)))).pass(1);
    let standing =
        fight.battle.scene().units.into_iter().filter(|card| card.side.is_some() && !card.state.hexes.is_empty());
    let burnt: Vec<_> =
        standing.filter(|card| fight.wounds(card.id) == MEDIUM).map(|card| card.state.hexes[0]).collect();
    assert_eq!(burnt, [at(3, 4), at(6, 4)]);
}
