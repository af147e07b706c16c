//! Formations. Each has two roster entries after its own, for the members that it breaks into.

use super::fight::*;
use crate::rules::Order::{Charge, Defensive, Offensive, Tiring};
use crate::rules::Tenths;
use crate::scenario::UnitId;

const ARMS: &str = r#"
    weapons: {"maul": (points: 10), "pole": (length: 6), "fine": (attack: 2, defence: 1), "two": (grip: TwoHands)},
    shields: {"targe": ()},
    armours: {"vest": (points: 5)},
    species: {"horse": (speed: 9)}"#;

/// A formation of seven hexes at (4, 4), if it has seven to twelve members; Blue's first unit is `D`.
fn block(setting: &str, members: &str, blue: &[&str]) -> Fight {
    Fight::new(&format!("{ARMS}, {setting}"), &[&format!("at: (4, 4), formation: [{members}]")], blue)
}

/// The Attack and the Defence of a formation of up to six.
fn values(setting: &str, members: &str) -> (f64, f64) {
    let mut fight = block(setting, members, &["at: (5, 4)"]);
    let attack = fight.battle.forecast(hit(D))[0].ledger.attack.lines()[0].tenths;
    (f64::from(attack.0) / 10.0, fight.pass(1).needs(hit(A)))
}

#[test]
fn attack_and_defence_are_means_and_defence_gains_three_tenths_a_member() {
    let members = "(species: man, skills: (melee: 6)), (species: man, count: 2, skills: (melee: 1))";
    assert_eq!(values("", members), (2.7, 13.6));
}

#[test]
fn weapons_shields_and_mounts_count_in_the_means() {
    assert_eq!(
        values("", "(species: man, count: 2, weapon: fine), (species: man, count: 2, shield: targe)"),
        (1.0, 12.7)
    );
    assert_eq!(values("", "(species: man, count: 4, weapon: two, shield: targe)"), (1.0, 11.2));
    assert_eq!(
        values("", "(species: man, count: 2, mount: horse, skills: (riding: 4)), (species: man, count: 2)"),
        (1.0, 12.2)
    );
}

#[test]
fn a_formation_moves_as_its_slowest_member() {
    let speed = |members| block("", members, &["at: (20, 4)"]).battle.speed_left();
    assert_eq!(
        ["(species: man, count: 3, mount: horse)", "(species: man, count: 3, mount: horse), (species: man)"].map(speed),
        [9, 5]
    );
}

#[test]
fn drill_is_the_lowest_level_or_by_the_ruleset_the_mean_or_the_highest() {
    let members = "(species: man, drill: 1), (species: man, drill: 6), (species: man, drill: 8)";
    let attack = |model| values(&format!("rules: (formation: (drill: {model}))"), members).0;
    assert_eq!(["Lowest", "Mean", "Highest"].map(attack), [-2.0, 0.6, 1.5]);
}

#[test]
fn each_rank_of_a_perk_is_two_levels_for_its_own_value() {
    assert_eq!(values("", "(species: man, count: 3, offensive_perk: 2, defensive_perk: 1)"), (1.2, 11.5));
}

#[test]
fn the_bonus_for_numbers_stops_at_three() {
    assert_eq!(block("", "(species: man, count: 12)", &["at: (6, 4)"]).pass(1).needs(hit(A)), 13.0);
}

#[test]
fn it_covers_three_seven_or_thirteen_hexes() {
    let hexes = |count| block("", &format!("(species: man, count: {count})"), &["at: (20, 4)"]).unit(A).hexes.len();
    assert_eq!([3, 6, 7, 12, 13, 25].map(hexes), [3, 3, 7, 7, 13, 13]);
}

#[test]
fn health_is_one_pool_of_ten_a_member_unless_a_species_differs() {
    assert_eq!(
        block("", "(species: man, count: 3), (species: man, formation_points: 15)", &["at: (20, 4)"]).points(A),
        45
    );
}

#[test]
fn the_last_listed_falls_first_and_every_value_follows() {
    let mut fight =
        block("", "(species: man, count: 6), (species: man, drill: 0)", &["at: (6, 4), weapon: maul, speed: 9"]);
    assert_eq!(fight.pass(1).needs(hit(A)), 9.1);
    fight.roll(hit(A), "no:90 10 10");
    assert_eq!((fight.unit(A).members, fight.unit(A).hexes.len()), (Some(6), 3));
    assert_eq!(fight.pass(1).act(Move(at(5, 4))).needs(hit(A)), 11.8);
}

#[test]
fn its_main_weapon_is_what_most_of_those_who_are_left_have() {
    let members = "(species: man, count: 2, weapon: sword), (species: man, count: 3, weapon: pole)";
    let mut fight = block("", members, &["at: (5, 4), weapon: maul"]);
    assert_eq!(fight.unit(A).gear.weapon, "pole");
    assert_eq!(fight.pass(1).roll(hit(A), "no:50 12 10").unit(A).gear.weapon, "sword");
    assert_eq!(fight.battle.restore(&fight.battle.snapshot()), Ok(()));
}

#[test]
fn below_three_it_breaks_into_individuals_who_share_its_health_and_act_next_round() {
    let members = "(species: man, count: 3, health: Points(8), initiative: Fixed(1))";
    let mut fight = block(r#"rules: (points: (15, 1, 1, 1))"#, members, &["at: (5, 4)"]);
    fight.pass(1).roll(hit(A), "no:10 11 10");
    assert_eq!((fight.presence(A), fight.points(B), fight.points(C)), (Presence::Gone, 6, 6), "15 of 20 is left");
    assert_eq!((fight.turn(), fight.battle.scene().order.len()), ((2, D), 3));
}

#[test]
fn it_acts_before_all_individuals() {
    let fight = Fight::new(
        "",
        &["at: (0, 0), initiative: Fixed(1000)"],
        &["at: (9, 4), formation: [(species: man, count: 3)]"],
    );
    assert_eq!(fight.turn(), (1, B));
}

#[test]
fn it_attacks_each_individual_in_reach_but_at_most_one_a_member() {
    let foes = ["at: (5, 4)", "at: (3, 4)", "at: (4, 3)", "at: (3, 3)", "at: (9, 4)"];
    for (count, attacks) in [(3, 3), (6, 4)] {
        let mut fight =
            block("rules: (formation: (outnumber_wear: 0))", &format!("(species: man, count: {count})"), &foes);
        fight.roll(hit(D), &"5 ".repeat(attacks));
        assert_eq!((fight.told(|event| matches!(event, Event::Attacked { .. })), fight.energy(A)), (attacks, 28));
    }
}

/// Two formations in contact, once it is Red's turn. Blue's is `D`.
fn clash(red: &str, blue: &str) -> Fight {
    let scenario = Fight::scenario(
        "",
        ARMS,
        &[&format!("at: (4, 4), formation: [{red}]")],
        &[&format!("at: (7, 4), formation: [{blue}]")],
    );
    (0..).map(|index| Fight::of(&scenario, index)).find(|fight| fight.turn().1 == A).unwrap()
}

#[test]
fn a_blow_on_a_formation_counts_once_for_every_three_members_rounded_up() {
    // Defence 13, less 0.5 of wear; a Light blow of 1 point, four times.
    assert_eq!(
        clash("(species: man, count: 10)", "(species: man, count: 10)").roll(hit(D), "no:50 13 10").points(D),
        96
    );
}

#[test]
fn it_attacks_only_one_other_formation_in_a_round() {
    let ten = |place| format!("at: {place}, formation: [(species: man, count: 10)]");
    let scenario = Fight::scenario("", "", &[&ten("(4, 4)")], &[&ten("(7, 4)"), &ten("(1, 4)")]);
    let mut fight = (0..).map(|index| Fight::of(&scenario, index)).find(|fight| fight.turn().1 == A).unwrap();
    assert!(fight.allows(hit(UnitId(6))));
    assert_eq!(fight.roll(hit(D), "no:50 5").told(|event| matches!(event, Event::Attacked { .. })), 1);
}

#[test]
fn an_individuals_worst_wear_at_equal_length_is_one_and_a_half_a_round() {
    let mut fight = block("", "(species: man, count: 12)", &["at: (6, 4)"]);
    assert_eq!(fight.roll(hit(D), "no:50 5").unit(D).wear, Tenths(15));
    assert_eq!(fight.pass(1).roll(hit(D), "5").unit(D).wear, Tenths(30));
    assert_eq!(fight.act(Rest).unit(D).wear, Tenths::ZERO);
}

#[test]
fn a_longer_weapon_wears_half_a_point_more_a_step() {
    let wear =
        |blue, dice| block("", "(species: man, count: 3, weapon: pole)", &[blue]).roll(hit(D), dice).unit(D).wear;
    assert_eq!(wear("at: (5, 4), weapon: pole", "no:20 3"), Tenths(12));
    assert_eq!(wear("at: (5, 4), weapon: sword", "no:70 3"), Tenths(17));
    assert_eq!(wear("at: (5, 4)", "no:20 3"), Tenths(22));
}

#[test]
fn a_formation_is_worn_by_half_a_point_and_by_numbers_until_the_round_ends() {
    let mut fight = clash("(species: man, count: 12)", "(species: man, count: 10)");
    assert_eq!(fight.roll(hit(D), "no:70 5").unit(D).wear, Tenths(7));
    assert_eq!(fight.pass(1).unit(D).wear, Tenths::ZERO);
}

#[test]
fn a_miss_wears_a_formation_without_the_module() {
    let mut fight = block("", "(species: man, count: 10)", &["at: (6, 4)", "at: (2, 4)"]);
    assert_eq!(fight.pass(1).roll(hit(A), "1+6").lines(hit(A)), "Wear +0.6");
}

#[test]
fn offensive_and_defensive_trade_attack_and_defence_until_its_next_turn() {
    for (order, lines) in
        [(Offensive, ["Tactic +1", "Target's tactic +2"]), (Defensive, ["Tactic -2", "Target's tactic -1"])]
    {
        let mut fight = block("", "(species: man, count: 3)", &["at: (5, 4)"]);
        assert!(fight.act(Order(order)).lines(hit(D)).starts_with(lines[0]));
        assert_eq!(fight.pass(1).lines(hit(A)), lines[1]);
        assert_eq!(fight.pass(2).lines(hit(A)), "");
    }
}

#[test]
fn a_charge_needs_two_hexes_and_is_plus_two_and_minus_four() {
    let mut fight = block("", "(species: man, count: 3)", &["at: (7, 4)"]);
    assert_eq!(fight.act(Move(at(5, 4))).refusal(Order(Charge)), Refusal::NoRunUp { hexes: 2 });
    assert!(fight.act(Move(at(6, 4))).act(Order(Charge)).lines(hit(D)).starts_with("Tactic +2"));
    assert_eq!(fight.pass(1).lines(hit(A)), "Target's tactic +4");
}

#[test]
fn tiring_wears_half_a_point_more_and_a_hit_deals_one_wear_and_nothing_else() {
    let mut fight = block("rules: (modules: [Criticals])", "(species: man, count: 10)", &["at: (6, 4), armour: vest"]);
    let foe = fight.act(Order(Tiring)).roll(hit(D), "19").unit(D);
    assert_eq!((foe.wear, fight.wounds(D), foe.gear.armour[0].2), (Tenths(15 + 5 + 10), UNHURT, Some(5)));
}

#[test]
fn it_has_no_manoeuvres_and_no_other_tactics() {
    let mut fight = block("", "(species: man, count: 3, skills: (melee: 3))", &["at: (5, 4)"]);
    let tactic = Tactic(crate::rules::Tactic { attack: 1, defence: -1, ..Default::default() });
    let query = |target| Manoeuvre(target, crate::rules::Manoeuvre::Trip);
    assert_eq!([query(D), tactic, Parry(D, 1)].map(|command| fight.refusal(command)), [Refusal::NotIndividual; 3]);
    assert_eq!(
        [fight.pass(1).refusal(query(A)), fight.refusal(Order(Tiring))],
        [Refusal::WrongTarget, Refusal::NotFormation]
    );
}

#[test]
fn a_formation_defends_by_its_base_and_has_no_shields_at_its_back() {
    let lines = |column: u16| {
        let formation = "at: (4, 4), facing: East, formation: [(species: man, shield: round, count: 10)]";
        let setting = r#"rules: (modules: [Facing]), shields: {"round": ()}"#;
        let mut fight = Fight::new(setting, &[formation], &[&format!("at: ({column}, 4)")]);
        let away = if column < 4 { crate::Direction::East } else { crate::Direction::NorthEast };
        fight.act(Face(away)).act(Defend).lines(hit(A))
    };
    // 30% of Melee + 10, whatever drill and numbers add.
    assert_eq!(lines(6), "Target defending -3, Shield -2");
    assert_eq!(lines(2), "Target defending -3, Target's rear +3.5");
}
