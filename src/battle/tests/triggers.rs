//! Triggers, `Strike`, `Drain`, `Transform`, and statuses that stack or end early.

use super::fight::*;

/// The trait `t`, with these triggers.
fn with(triggers: &str) -> String {
    format!(r#"traits: {{"t": (triggers: [{triggers}])}}"#)
}

fn on(occasion: &str) -> String {
    with(&format!("(on: {occasion}, effects: [Energy(-1)])"))
}

const T: &str = "traits: [t]";
const TOUGH: &str = "health: Points(20)";

#[test]
fn the_occasions_of_time_fire_on_their_bearer() {
    // Its energy at the start, after its own turn, and as its second begins.
    for (occasion, expected) in [
        ("BattleBegins", [29, 29, 29]),
        ("TurnBegins", [29, 29, 28]),
        ("TurnEnds", [30, 29, 29]),
        ("RoundEnds", [30, 30, 29]),
    ] {
        let mut fight = Fight::pair(&on(occasion), T, "");
        assert_eq!([fight.energy(A), fight.pass(1).energy(A), fight.pass(1).energy(A)], expected, "{occasion}");
    }
}

#[test]
fn the_occasions_of_an_attack_tell_a_miss_from_a_hit_a_wound_and_a_kill() {
    let outcomes = [("", "5"), ("armour: mail", "10 10"), ("", "10 10"), ("health: Points(1)", "10 10")];
    for (occasion, expected) in [("Attacked", [1, 1, 1, 0]), ("Wounded", [0, 0, 1, 0])] {
        let fired = outcomes
            .map(|(blue, dice)| Fight::pair(&on(occasion), "", &format!("{T}, {blue}")).roll(hit(B), dice).triggers());
        assert_eq!(fired, expected.map(|times| vec![(B, A); times]), "{occasion}");
    }
    for (occasion, expected) in [("Hits", [0, 1, 1, 1]), ("Kills", [0, 0, 0, 1])] {
        let fired = outcomes.map(|(blue, dice)| Fight::pair(&on(occasion), T, blue).roll(hit(B), dice).triggers());
        assert_eq!(fired, expected.map(|times| vec![(A, B); times]), "{occasion}");
    }
}

#[test]
fn thorns_hurt_in_melee_and_not_at_range() {
    let thorns = with(&format!("(on: Attacked, when: Not(Ranged), effects: [{PRICK}])"));
    assert_eq!(Fight::pair(&thorns, "", T).roll(hit(B), "5").wounds(A), LIGHT);
    assert_eq!(Fight::pair(&thorns, "weapon: bow", T).roll(hit(B), "5").wounds(A), UNHURT);
}

#[test]
fn any_harm_is_a_wound_and_has_its_damage_type() {
    for (kind, expected) in [("fire", 1), ("cold", 0)] {
        let setting = format!(
            r#"{}, abilities: {{"spell": (range: 1, effects: [Damage(damage: Light, type: {kind}, roll: false)])}}"#,
            with(r#"(on: Wounded, when: DamageType("fire"), effects: [])"#)
        );
        assert_eq!(Fight::pair(&setting, "abilities: [spell]", T).act(cast(B)).triggers(), vec![(B, A); expected]);
    }
}

#[test]
fn a_swarms_attack_is_one_occasion_and_a_formations_is_one_for_each_foe() {
    let mut fight = Fight::pair(&on("Attacked"), "size: Swarm(3), health: Points(2)", T);
    assert_eq!(fight.roll(hit(B), "5 5 5").triggers(), [(B, A)]);
    let blue = ["at: (5, 4), traits: [t]", "at: (3, 4), traits: [t]"];
    let mut fight = Fight::new(&on("Attacked"), &[&format!("at: (4, 4), {FOUR_MEN}")], &blue);
    assert_eq!(fight.roll(hit(E), "no:30 5 no:30 5").triggers(), [(D, A), (E, A)]);
}

#[test]
fn several_fire_in_initiative_order_and_one_units_in_the_order_written() {
    let both = with("(on: Hits, effects: []), (on: Attacked, effects: [])");
    assert_eq!(Fight::pair(&both, T, T).roll(hit(B), "10 10").triggers(), [(A, B), (B, A)]);
    assert_eq!(Fight::pair(&both, T, T).pass(1).roll(hit(A), "10 10").triggers(), [(A, B), (B, A)]);
    // A gain comes to nothing at full energy, so the order shows.
    let written =
        with("(on: Wounded, effects: [OnSelf([Energy(5)])]), (on: Attacked, effects: [OnSelf([Energy(-5)])])");
    assert_eq!(Fight::pair(&written, "", T).roll(hit(B), "10 10").energy(B), 25);
}

#[test]
fn limits_count_by_the_round_and_by_the_battle() {
    let setting = with("(on: Attacked, per_round: 1, per_battle: 2, effects: [])");
    let mut fight = Fight::new(&setting, &["at: (4, 4)", "at: (6, 4)"], &["at: (5, 4), traits: [t]"]);
    let rounds = [(); 3].map(|()| {
        let fired = [(); 2].map(|()| fight.roll(hit(C), "5").triggers().len());
        fight.pass(1);
        fired
    });
    assert_eq!(rounds, [[1, 0], [1, 0], [0, 0]]);
}

#[test]
fn an_ally_that_falls_within_the_distance_of_any_hex_is_the_target() {
    let blue = [
        "at: (5, 4), health: Points(1)",
        "at: (8, 4), traits: [t]",
        "at: (9, 4), traits: [t]",
        "at: (1, 4), size: Huge, traits: [t]",
    ];
    assert_eq!(
        Fight::new(&on("AllyFalls(3)"), &["at: (4, 4), traits: [t]"], &blue).roll(hit(B), "10 10").triggers(),
        [(C, B), (E, B)]
    );
}

#[test]
fn a_condition_can_ask_who_has_fallen() {
    for (when, expected) in
        [("Is(Target, Armoured)", 0), ("Is(Target, Not(Armoured))", 1), ("Out([Target, Not(Armoured)])", 1)]
    {
        let setting =
            with(&format!("(on: Kills, when: {when}, effects: []), (on: AllyFalls(9), when: {when}, effects: [])"));
        let mut fight = Fight::new(
            &setting,
            &["at: (4, 4), traits: [t]"],
            &["at: (5, 4), health: Points(1)", "at: (8, 4), traits: [t]"],
        );
        assert_eq!(fight.roll(hit(B), "10 10").triggers().len(), 2 * expected, "{when}");
    }
}

#[test]
fn health_below_fires_once_when_it_is_under_and_not_at_the_percentage() {
    let mut fight = Fight::pair(&on("HealthBelow(50)"), "", "traits: [t], health: Points(10), wounds: 4");
    let fired = [(); 3].map(|()| {
        let fired = fight.roll(hit(B), "10 10").triggers();
        fight.pass(1);
        fired
    });
    assert_eq!(fired, [vec![], vec![(B, A)], vec![]]);
    assert_eq!(
        Fight::pair(&on("HealthBelow(50)"), "", "traits: [t], health: Points(1)").roll(hit(B), "10 10").triggers(),
        []
    );
}

#[test]
fn health_below_fires_for_one_who_starts_arrives_or_gains_it_under_the_percentage() {
    let hurt = "traits: [t], health: Points(10), wounds: 6";
    assert_eq!(Fight::pair(&on("HealthBelow(50)"), "", hurt).energy(B), 29);
    assert_eq!(Fight::pair(&on("HealthBelow(50)"), "", &format!("{hurt}, arrives: 2")).pass(1).energy(B), 29);
    let setting = r#"statuses: {"s": (triggers: [(on: HealthBelow(50), effects: [])])}, abilities: {"spell": (effects: [Status("s")])}"#;
    assert_eq!(
        Fight::pair(setting, "abilities: [spell], health: Points(10), wounds: 6", "").act(cast(A)).triggers(),
        [(A, A)]
    );
}

#[test]
fn what_a_trigger_does_fires_only_health_below_and_on_out() {
    let setting = with(&format!("(on: Wounded, effects: [{PRICK}]), (on: HealthBelow(100), effects: [])"));
    let mut fight = Fight::pair(&setting, T, T);
    assert_eq!(fight.roll(hit(B), "10 10").triggers(), [(B, A), (B, A), (A, B)]);
    assert_eq!([fight.wounds(A), fight.wounds(B)], [LIGHT, LIGHT]);
    let mut fight = Fight::pair(&setting, "health: Points(1), on_out: [Energy(-7)]", T);
    assert_eq!((fight.roll(hit(B), "10 10").presence(A), fight.energy(B)), (Presence::Dead, 23));
}

#[test]
fn a_counter_comes_after_the_triggers_and_fires_none() {
    let mut fight = Fight::pair(&on("Attacked"), "traits: [t], riposte: 5", T);
    fight.act(Defend).roll(hit(A), "5 5");
    assert_eq!(
        (fight.triggers(), fight.attacks()),
        (vec![(A, B)], vec![(B, A, Manner::Normal), (A, B, Manner::Counter)])
    );
    let mut fight = Fight::pair(&with("(on: Hits, effects: [Push(1)])"), "riposte: 5", T);
    assert_eq!(fight.act(Defend).roll(hit(A), "13 10").attacks().len(), 1, "it was pushed out of reach");
}

#[test]
fn a_strike_is_paid_for_and_draws_neither_a_trigger_nor_a_counter() {
    let mut fight = Fight::pair(&with("(on: Attacked, effects: [Strike])"), "traits: [t], riposte: 5", T);
    fight.act(PartialDodge).roll(hit(B), "5 15 10");
    assert_eq!(fight.attacks(), [(A, B, Manner::Normal), (B, A, Manner::Reaction)]);
    assert_eq!((fight.wounds(A), fight.energy(B)), (LIGHT, 28));
}

#[test]
fn no_strike_is_made_without_the_reach_the_energy_or_the_power_to_act() {
    let setting = with("(on: Attacked, effects: [Strike])");
    for blue in ["at: (6, 4)", "at: (5, 4), energy: 1", "at: (5, 4), statuses: [frozen]"] {
        let mut fight = Fight::new(&setting, &["at: (4, 4), weapon: bow"], &[&format!("{T}, {blue}")]);
        assert_eq!(fight.roll(hit(B), "3").attacks(), [(A, B, Manner::Normal)], "{blue}");
    }
}

#[test]
fn an_abilitys_strike_is_a_normal_attack() {
    let setting = format!(r#"{}, abilities: {{"spell": (range: 1, effects: [Strike, Strike])}}"#, on("Attacked"));
    let mut fight = Fight::pair(&setting, "abilities: [spell]", T);
    assert_eq!(fight.roll(cast(B), "5 5").attacks(), [(A, B, Manner::Normal); 2]);
    assert_eq!(fight.energy(A), 30 - 2 * (2 + 1));
}

#[test]
fn a_chain_of_strikes_ends_at_its_bound() {
    let setting = r#"weapons: {"flail": (energy: 0, on_hit: [Strike])}"#;
    let mut fight = Fight::pair(setting, "weapon: flail", "health: Points(99)");
    assert_eq!(fight.roll(hit(B), &"10 10 ".repeat(33)).points(B), 99 - 33);
}

#[test]
fn every_unit_of_an_army_has_its_triggers_however_many_effects_they_come_to() {
    let setting = with(&format!("(on: BattleBegins, effects: [{} Energy(-1)])", "Mana(0),".repeat(400)));
    let fight = Fight::new(&setting, &["at: (0, 0), count: 30, traits: [t]"], &["at: (25, 8)"]);
    assert_eq!(fight.battle.scene().units.iter().filter(|unit| unit.state.energy.0 == 29).count(), 30);
}

#[test]
fn drain_heals_a_share_of_the_blow_and_a_roll_settles_the_fraction() {
    let (setting, hurt) = (with("(on: Hits, effects: [Drain(50)])"), "traits: [t], health: Points(20), wounds: 10");
    assert_eq!(Fight::pair(&setting, &format!("{hurt}, weapon: doom"), TOUGH).roll(hit(B), "10 10").points(A), 14);
    assert_eq!(
        Fight::pair(&setting, &format!("{hurt}, weapon: doom"), "health: Points(2)").roll(hit(B), "10 10").points(A),
        11
    );
    for (dice, expected) in [("10 10 yes:50", 11), ("10 10 no:50", 10)] {
        assert_eq!(Fight::pair(&setting, hurt, TOUGH).roll(hit(B), dice).points(A), expected);
    }
    let mut fight = Fight::pair(&setting, "traits: [t], weapon: doom, wounds: [Light, Serious]", TOUGH);
    assert_eq!(fight.roll(hit(B), "10 10 ").wounds(A), LIGHT, "four points are a Serious wound");
}

#[test]
fn drain_takes_from_the_effect_before_it_whoever_suffered() {
    let setting =
        r#"abilities: {"spell": (target: Hex, range: 5, effects: [Damage(damage: Serious, roll: false), Drain(100)])}"#;
    let red = ["at: (4, 4), abilities: [spell], health: Points(20), wounds: 10", "at: (3, 4)"];
    for column in [3, 5] {
        assert_eq!(Fight::new(setting, &red, &["at: (5, 4)"]).act(cast_at(column, 4)).points(A), 14);
    }
}

#[test]
fn drain_brings_no_member_of_a_swarm_back() {
    let swarm = "traits: [t], size: Swarm(2), health: Points(3), wounds: 4, weapon: doom";
    assert_eq!(
        Fight::pair(&with("(on: Hits, effects: [Drain(100)])"), swarm, TOUGH).roll(hit(B), "10 10").points(A),
        3
    );
}

const FORMS: &str = r#"items: {"gem": (effects: [])},
    species: {"ogre": (health: Points(40), size: Large, weapon: sword, energy: 12), "newt": (health: Points(10))}"#;

fn transforming(red: &[&str], blue: &[&str]) -> Fight {
    Fight::new(&format!(r#"{FORMS}, abilities: {{"spell": (range: 9, effects: [Transform("ogre")])}}"#), red, blue)
}

#[test]
fn a_transformed_unit_keeps_its_name_place_share_of_health_statuses_and_items() {
    let blue = "at: (9, 4), name: Ulf, health: Points(20), wounds: 5, statuses: [prone], belt: [gem]";
    let mut fight = transforming(&["at: (4, 4), abilities: [spell]"], &[blue]);
    let ogre = fight.act(cast(B)).unit(B);
    assert_eq!((fight.battle.scene().units[1].name.as_str(), ogre.kind.as_str()), ("Ulf", "ogre"));
    assert_eq!((fight.place(B), ogre.hexes.len(), fight.points(B), fight.energy(B)), (at(9, 4), 3, 30, 12));
    assert_eq!(
        (fight.statuses(B), ogre.gear.weapon, ogre.gear.belt),
        (vec!["prone".into()], "sword".into(), vec!["gem".into()])
    );
}

#[test]
fn nothing_is_transformed_without_room_nor_is_a_formation() {
    let mut fight = transforming(&["at: (4, 4), abilities: [spell]"], &["at: (9, 4)", "at: (9, 5)"]);
    assert_eq!(fight.act(cast(B)).unit(B).kind, "man");
    let mut fight = transforming(&["at: (4, 4), abilities: [spell]"], &[&format!("at: (9, 4), {FOUR_MEN}")]);
    assert_eq!(fight.pass(1).act(cast(B)).unit(B).members, Some(4));
}

#[test]
fn one_blow_may_take_a_boss_through_two_phases() {
    let setting = r#"traits: {
        "first": (triggers: [(on: HealthBelow(75), effects: [OnSelf([Transform("ogre")])])]),
        "second": (triggers: [(on: HealthBelow(50), effects: [OnSelf([Transform("newt")])])]),
    }, species: {"ogre": (health: Points(40), traits: [second]), "newt": (health: Points(100))}"#;
    let mut fight = Fight::pair(setting, "weapon: doom", "health: Points(10), traits: [first]");
    assert_eq!((fight.roll(hit(B), "10 10").triggers(), fight.points(B)), (vec![(B, A); 2], 20));
}

#[test]
fn a_status_adds_up_to_its_stacks_in_modifiers_and_in_triggers() {
    let setting = r#"abilities: {"spell": (effects: [Status("s"), Status("s"), Status("s"), Status("s")])},
        statuses: {"s": (stacks: 3, effects: [Add(Attack, 1)], triggers: [(on: TurnEnds, effects: [Energy(-2)])])}"#;
    let mut fight = Fight::pair(setting, "abilities: [spell]", "");
    assert_eq!((fight.act(cast(A)).energy(A), fight.pass(1).lines(hit(B))), (24, "s +3".into()));
}

#[test]
fn a_status_ends_on_its_occasion_and_its_own_trigger_still_fires() {
    let setting = r#"statuses: {"s": (ends_on: [Attacked], effects: [Add(Defence, 4)], triggers: [(on: Attacked, effects: [])])}"#;
    let mut fight = Fight::pair(setting, "", "statuses: [s]");
    assert_eq!(
        (fight.roll(hit(B), "13").triggers(), fight.wounds(B), fight.statuses(B).len()),
        (vec![(B, A)], UNHURT, 0)
    );
    let mut fight = Fight::pair(setting, "riposte: 5", "statuses: [s]");
    assert_eq!(
        (fight.act(Defend).roll(hit(A), "5 5").triggers(), fight.statuses(B).len()),
        (vec![], 0),
        "a counter ends it"
    );
}
