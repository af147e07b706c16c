//! Blasts, diving and scatter.

use super::fight::*;

const ARMS: &str = r#"weapons: {
    "grenade": (damage: Medium, range: 12, blast: true),
    "squib": (damage: Medium, range: 12, blast: 1),
    "shotgun": (damage: Medium, range: 25, scatter: true),
}"#;
const THROWER: &str = "at: (0, 4), weapon: grenade";

#[test]
fn a_medium_grenade_deals_serious_beside_it_and_light_as_far_as_charge_distance() {
    let mut fight = Fight::new(ARMS, &[THROWER], &["at: (11, 4)", "at: (15, 4)", "at: (16, 4)"]);
    // The Aim roll, and then a dive and a damage roll for each who is caught.
    fight.roll(Blast(at(10, 4)), "10  19 10  19 10");
    assert_eq!([B, C, D].map(|unit| fight.wounds(unit)), [SERIOUS, LIGHT, UNHURT]);
}

#[test]
fn a_blast_spares_no_friend_and_may_have_a_smaller_radius() {
    let mut fight = Fight::new(ARMS, &["at: (0, 4), weapon: squib", "at: (9, 4)"], &["at: (12, 4)"]);
    fight.roll(Blast(at(10, 4)), "10  5 10");
    assert_eq!([B, C].map(|unit| fight.wounds(unit)), [SERIOUS, UNHURT]);
}

#[test]
fn a_blast_that_misses_lands_on_a_neighbour() {
    let mut fight = Fight::new(ARMS, &[THROWER], &["at: (25, 4)"]);
    fight.roll(Blast(at(10, 4)), "9");
    assert_eq!(
        fight.told(|event| matches!(event, Event::Blasted { at: hex, .. } if hex.distance_to(at(10, 4)) == 1)),
        1
    );
}

#[test]
fn agility_against_twenty_dives_one_band_outward() {
    let mut fight =
        Fight::new(ARMS, &[THROWER], &["at: (11, 4), skills: (agility: 5)", "at: (6, 4), skills: (agility: 5)"]);
    fight.roll(Blast(at(10, 4)), "10  15 10  15");
    assert_eq!([B, C].map(|unit| fight.place(unit).distance_to(at(10, 4))), [2, 6]);
    assert_eq!([B, C].map(|unit| fight.wounds(unit)), [LIGHT, UNHURT]);
}

#[test]
fn an_area_hits_a_big_unit_once_and_a_swarm_once_a_member() {
    let foes = [
        "at: (12, 4), size: Huge, health: Points(40), speed: 0",
        "at: (9, 4), size: Swarm(3), health: Points(3), speed: 0",
    ];
    let mut fight = Fight::new(ARMS, &[THROWER], &foes);
    fight.roll(Blast(at(10, 4)), "10  10  10 2 10");
    assert_eq!([fight.points(B), fight.points(C)], [36, 3], "a blow on one member does not carry over");
}

#[test]
fn an_area_hits_a_formation_once_a_covered_hex() {
    let mut fight =
        Fight::new(ARMS, &["at: (0, 4), weapon: squib"], &["at: (11, 4), formation: [(species: man, count: 10)]"]);
    // The hex itself, the centre, and the two of the ring that touch both.
    assert_eq!(fight.pass(1).roll(Blast(at(10, 4)), "10  10 10 10 10").points(B), 100 - 4 * 4);
}

#[test]
fn a_wall_shelters_from_a_blast() {
    let mut fight =
        Fight::new(&format!("{ARMS}, map: Rows([\"........#..\"])"), &["at: (0, 0), weapon: grenade"], &["at: (9, 0)"]);
    assert_eq!(fight.roll(Blast(at(7, 0)), "10").wounds(B), UNHURT);
}

#[test]
fn a_closed_door_shelters_from_a_blast_and_smoke_does_not() {
    let setting = format!(
        r#"{ARMS}, map: Rect(width: 12, height: 1), objects: {{"door": (blocks_sight: true, on_use: [Vanish])}},
        scenery: [(object: door, at: (8, 0))], clouds: {{"smoke": (radius: 0, blocks_sight: true)}},
        items: {{"bomb": (target: Hex, range: Anywhere, effects: [Cloud(smoke)])}}"#
    );
    let blue = ["at: (7, 0), speed: 0", "at: (9, 0), speed: 0"];
    let mut fight = Fight::new(&setting, &["at: (0, 0), weapon: grenade, belt: [bomb], speed: 0"], &blue);
    fight.act(Use(crate::effect::ItemId(0), Mark::Hex(at(6, 0)))).roll(Blast(at(5, 0)), "10  10  10");
    assert_eq!([B, C].map(|unit| fight.wounds(unit)), [LIGHT, UNHURT]);
}

#[test]
fn scatter_weakens_by_band_and_does_nothing_beyond_shooting_distance() {
    let wounds = |column, dice| {
        let target = format!("at: ({column}, 4)");
        Fight::new(ARMS, &["at: (0, 4), weapon: shotgun, sight: 25"], &[&target]).roll(hit(B), dice).wounds(B)
    };
    assert_eq!([wounds(1, "12 10"), wounds(5, "10 10"), wounds(6, "10 10")], [SERIOUS, MEDIUM, LIGHT]);
    assert_eq!(wounds(21, "no:50 15"), UNHURT);
}

#[test]
fn scatter_attacks_everyone_beside_the_target() {
    let mut fight =
        Fight::new(ARMS, &["at: (0, 4), weapon: shotgun", "at: (4, 3)"], &["at: (4, 4)", "at: (5, 4)", "at: (6, 4)"]);
    fight.roll(hit(C), "9  10 10  10 15");
    assert_eq!([B, C, D, E].map(|unit| fight.wounds(unit)), [MEDIUM, UNHURT, SERIOUS, UNHURT]);
}

#[test]
fn a_blast_judges_each_hex_of_a_formation_by_its_own_distance() {
    let points = |rules: &str| {
        let formation = "at: (11, 4), formation: [(species: man, count: 10)]";
        let mut fight = Fight::new(&format!("{ARMS}, {rules}"), &[THROWER], &[formation]);
        fight.pass(1).roll(Blast(at(10, 4)), "10  10 10 10 10 10 10 10").points(B)
    };
    // Four hexes are within Melee distance, and take Serious; the other three take Light.
    assert_eq!(points(""), 100 - 4 * 4 - 3);
    assert_eq!(points("rules: (edition: 1)"), 100 - 7 * 4);
}

#[test]
fn a_thrown_blast_takes_its_users_tactic_traits_and_disadvantages() {
    let setting = format!(
        r#"{ARMS}, traits: {{"mighty": (effects: [Add(Might, 3), Add(Penetration, 5)], on_hit: [Status(shaken)])}}"#
    );
    let thrower = format!(
        r#"{THROWER}, skills: (perception: 4), traits: [mighty], disadvantages: {{"Weak": (Might, 1)}},
        tactic: (ranged: true, defence: -4, might: 4)"#
    );
    let mut fight = Fight::new(&setting, &[&thrower], &["at: (10, 4), armour: mail, speed: 0"]);
    assert_eq!(fight.damage_lines(Blast(at(10, 4))), "Tactic +4, mighty +3, Weak -1");
    // 9 + 6 reaches 15, for Medium + 1 + 1; the mail is pierced, and takes nothing off.
    assert_eq!(fight.roll(Blast(at(10, 4)), "10  9").presence(B), Presence::Dead);
    let mut fight = Fight::new(&setting, &[&thrower], &["at: (10, 4), armour: mail, speed: 0"]);
    assert_eq!(fight.roll(Blast(at(10, 4)), "10  8").wounds(B), SERIOUS);
    assert_eq!(fight.statuses(B), ["shaken"]);
}

#[test]
fn an_area_round_a_big_unit_is_measured_from_its_nearest_hex() {
    let wounds = |effect: &str, rules: &str| {
        let setting = format!(
            r#"abilities: {{"stomp": ({effect})}}, {rules}
            clouds: {{"stench": (radius: 1, effects: [If(Is(Target, Enemies), [Damage(damage: Medium, roll: false)])])}}"#
        );
        let boss = "at: (3, 4), size: Huge, health: Points(99), abilities: [stomp], speed: 0";
        let mut fight = Fight::new(&setting, &[boss], &["at: (5, 4), speed: 0", "at: (6, 4), speed: 0"]);
        fight.act(Cast(crate::effect::AbilityId(0), Mark::Unit(A))).pass(2);
        [fight.wounds(B), fight.wounds(C)]
    };
    let around = "effects: [Around(1, [Damage(damage: Medium, roll: false)])]";
    let area = "area: 1, effects: [Damage(damage: Medium, roll: false)]";
    for effect in [around, area, "effects: [Cloud(stench)]", "effects: [Blast(damage: Light, radius: 1, roll: false)]"]
    {
        assert_eq!(wounds(effect, ""), [MEDIUM, UNHURT], "{effect}");
        assert_eq!(wounds(effect, "rules: (edition: 1),"), [UNHURT, UNHURT], "{effect}");
    }
}

#[test]
fn an_area_heals_the_dying_within_it_in_a_small_battle_and_in_a_crowd() {
    let salve = r#"items: {"salve": (target: Hex, range: 9, area: 1, effects: [Heal(1)])}"#;
    for onlookers in [1, 70] {
        for (aim, presence) in [(at(5, 5), Presence::Standing), (at(5, 6), Presence::Dying)] {
            let crowd = format!("at: (21, 4), count: {onlookers}");
            let blue = ["at: (6, 4), belt: [salve]", "at: (5, 4), hero_points: 1", &crowd];
            let mut fight = Fight::new(salve, &["at: (4, 4), weapon: doom"], &blue);
            fight.roll(hit(C), "10 10").pass(2 + onlookers).roll(hit(C), "10 10");
            fight.act(Use(crate::effect::ItemId(0), Mark::Hex(aim)));
            assert_eq!(fight.presence(C), presence, "{onlookers} onlookers");
        }
    }
}
