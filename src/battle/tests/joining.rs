//! Aggro, reinforcements, hiding, fog and fleeing.

use super::fight::*;
use crate::battle::Verdict;

#[test]
fn the_unaware_take_no_turns_until_they_see_an_enemy_near_enough_and_their_chance_comes() {
    let mut fight = Fight::new("", &["at: (4, 4)"], &["at: (8, 4), unaware: true, aggro: (distance: 3, chance: 40)"]);
    assert_eq!(fight.pass(1).turn(), (2, A));
    assert_eq!(fight.act(Move(at(5, 4))).roll(EndTurn, "no:40").turn(), (3, A));
    assert_eq!(fight.roll(EndTurn, "yes:40").pass(1).turn(), (4, B));
}

#[test]
fn a_wall_keeps_the_unaware_asleep() {
    let mut fight = Fight::new("map: Rows([\".#.\"])", &["at: (0, 0)"], &["at: (2, 0), unaware: true"]);
    assert!(fight.pass(3).unit(B).unaware);
}

#[test]
fn an_attack_rouses_its_target_even_if_it_misses() {
    let mut fight = Fight::new("", &["at: (0, 4), weapon: bow"], &["at: (15, 4), unaware: true"]);
    assert_eq!(fight.roll(hit(B), "10 5").pass(1).turn(), (2, B));
}

#[test]
fn a_pack_is_called_bit_by_bit_and_some_never_come() {
    let wolves = r#"species: {"wolf": (unaware: true, aggro: (call: 2, calls: 1))}"#;
    let pack = [
        "species: wolf, at: (15, 4), unaware: false",
        "species: wolf, at: (16, 4)",
        "species: wolf, at: (13, 4)",
        "species: wolf, at: (25, 4)",
        "at: (15, 3), unaware: true",
    ];
    let mut fight = Fight::new(wolves, &["at: (0, 4)"], &pack);
    let awake = |fight: &Fight| fight.battle.scene().order.len() - 1;
    assert_eq!([awake(fight.pass(2)), awake(fight.pass(3)), awake(fight.pass(12))], [2, 3, 3]);
}

#[test]
fn the_unaware_count_for_victory_unless_the_rules_say_not() {
    let verdict = |rules| {
        let mut fight = Fight::new(rules, &["at: (4, 4), weapon: doom"], &["at: (5, 4)", "at: (25, 4), unaware: true"]);
        fight.roll(hit(B), "10 10").verdict()
    };
    assert_eq!(["", "rules: (unaware_count: false)"].map(verdict), [None, Some(Verdict::Won(0))]);
}

#[test]
fn reinforcements_keep_their_side_in_the_battle_and_act_in_the_round_after_they_come() {
    let mut fight = Fight::new("", &["at: (4, 4), weapon: doom"], &["at: (5, 4)", "at: (4, 4), arrives: 3"]);
    assert_eq!(fight.roll(hit(B), "10 10").presence(C), Presence::Absent);
    assert_eq!(fight.pass(1).place(C).distance_to(at(4, 4)), 1, "its own hex is taken");
    assert_eq!([fight.pass(1).turn(), fight.pass(1).turn()], [(4, A), (4, C)]);
}

#[test]
fn a_hidden_unit_is_no_target_until_notice_beats_its_hiding() {
    let mut fight = Fight::pair("", "hidden: true, skills: (stealth: 4)", "skills: (perception: 1)");
    assert_eq!(fight.roll(EndTurn, "12 10").refusal(hit(A)), Refusal::NoTarget);
    assert!(fight.pass(1).roll(EndTurn, "14 10").allows(hit(A)));
}

#[test]
fn an_attack_from_hiding_surprises_and_ends_the_hiding() {
    let mut fight = Fight::pair("", "hidden: true", "");
    assert_eq!(fight.lines(hit(B)), "Target surprised +2.5");
    assert!(fight.roll(hit(B), "no:50 5").allows(hit(A)));
    assert_eq!(fight.pass(1).lines(hit(B)), "");
}

#[test]
fn in_fog_a_side_knows_only_what_its_units_see() {
    let knows = |modules, scout| {
        let fight = Fight::new(modules, &["at: (0, 4), sight: 5", scout], &["at: (20, 4)"]);
        let scene = fight.battle.scene_for(crate::effect::SideId(0));
        (scene.units[2].state.presence == Presence::Standing, fight.allows(Advance(C)))
    };
    assert_eq!(knows("", "at: (1, 4), sight: 5"), (true, true));
    assert_eq!(knows("rules: (modules: [Fog])", "at: (1, 4), sight: 5"), (false, false));
    assert_eq!(knows("rules: (modules: [Fog])", "at: (15, 4), sight: 5"), (true, true));
}

#[test]
fn a_unit_flees_from_the_edge_and_is_not_among_the_dead() {
    let mut fight = Fight::new("", &["at: (1, 4)"], &["at: (9, 4)"]);
    assert_eq!(fight.refusal(Flee), Refusal::NotAtEdge);
    assert_eq!(fight.act(Move(at(0, 4))).act(Flee).presence(A), Presence::Fled);
    assert_eq!(fight.pass(1).verdict(), Some(Verdict::Won(1)));
}

#[test]
fn fleeing_past_an_enemy_is_an_opposed_agility_check() {
    let mut fight = Fight::new("", &["at: (0, 4), skills: (agility: 1)"], &["at: (1, 4), skills: (agility: 3)"]);
    assert_eq!(fight.roll(Flee, "12 10  11 10").turn(), (1, B));
    assert_eq!(fight.pass(1).roll(Flee, "13 10").presence(A), Presence::Fled);
}
