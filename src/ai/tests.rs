//! Each policy's first choices, in positions where the right one is plain.

use crate::battle::{Battle, BattleKey, Command, Event, Mark};
use crate::map::Coord;
use crate::rules::Style;
use crate::scenario::{Scenario, UnitId};

/// `mine` and `theirs` list units; the first of `mine` acts first, and the enemy is idle.
fn scenario(policy: &str, rest: &str, mine: &str, theirs: &str) -> Scenario {
    let map = if rest.contains("map:") { "" } else { "map: Rect(width: 14, height: 9)," };
    let text = format!(
        r#"({map} {rest}
        weapons: {{"sword": (damage: Medium), "bow": (damage: Medium, range: 12), "grenade": (damage: Medium, range: 8, blast: 1)}},
        items: {{"potion": (effects: [Heal(2)])}},
        abilities: {{"frost": (range: 5, effects: [Status("frozen")]), "mend": (target: Ally, range: 3, effects: [Heal(2)])}},
        species: {{
            "me": (skills: (melee: 4, strength: 3, perception: 4), weapon: "sword", initiative: 30),
            "man": (like: "me", initiative: 10),
        }},
        sides: [(name: "A", policy: {policy}, units: [{mine}]), (name: "B", policy: Idle, units: [{theirs}])])"#
    );
    Scenario::parse(&text).unwrap()
}

/// The commands of unit 0 in its first `rounds` turns, without tactics.
fn choices(scenario: &Scenario, seed: u64, rounds: u32) -> Vec<Command> {
    let mut battle = Battle::new(scenario, BattleKey { seed, index: 0 });
    while battle.outcome().is_none() && battle.scene().round <= rounds {
        battle.step();
    }
    let own = |event| if let Event::Chose { unit: UnitId(0), command } = event { Some(command) } else { None };
    battle.take_events().into_iter().filter_map(own).filter(|command| !matches!(command, Command::Tactic(_))).collect()
}

/// Asserts something of the first turn, whatever the dice.
#[track_caller]
fn assert_turn(scenario: &Scenario, holds: impl Fn(&[Command]) -> bool) {
    for seed in 0..8 {
        let commands = choices(scenario, seed, 1);
        assert!(holds(&commands), "seed {seed}: {commands:?}");
    }
}

fn attacks(commands: &[Command], target: u16) -> bool {
    matches!(commands.last(), Some(Command::Attack(unit, _)) if unit.0 == target)
}

const ME: &str = r#"(species: "me", at: (4, 4))"#;

#[test]
fn a_brute_goes_for_the_nearest_enemy_by_path_and_not_by_distance() {
    let map = r#"map: Rows([". . . # . .", " . . . # . .", ". . . # . .", " . . . # . .", ". . . . . ."]),"#;
    let theirs = r#"(species: "man", at: (4, 0)), (species: "man", at: (0, 3))"#;
    assert_turn(&scenario("Brute", map, r#"(species: "me", at: (2, 0))"#, theirs), |commands| {
        commands.len() == 2 && commands[1] == Command::Attack(UnitId(2), Style::Normal)
    });
}

#[test]
fn a_brute_rests_when_it_cannot_pay_for_its_turn() {
    // 5 for the first move leaves 3, and the second turn would take 3 to walk and 2 to strike.
    let commands = choices(
        &scenario("Brute", "", r#"(species: "me", at: (0, 4), energy: 8)"#, r#"(species: "man", at: (9, 4))"#),
        1,
        2,
    );
    assert_eq!(commands, [Command::Move(Coord::new(5, 4)), Command::Rest]);
}

#[test]
fn a_tactician_finishes_the_wounded_first() {
    let theirs =
        r#"(species: "man", at: (5, 4)), (species: "man", at: (3, 4), wounds: [Medium, Medium, Serious, Serious])"#;
    assert_turn(&scenario("Tactician(caution: 0)", "", ME, theirs), |commands| {
        commands == [Command::Attack(UnitId(2), Style::Normal)]
    });
}

#[test]
fn a_tactician_strikes_from_high_ground_and_from_behind() {
    let hill = r#"map: Rows([". . . . .", " . . ^ . .", ". . . . ."]),"#;
    let on_hill = scenario("Tactician", hill, r#"(species: "me", at: (1, 1))"#, r#"(species: "man", at: (3, 2))"#);
    assert_turn(&on_hill, |commands| commands[0] == Command::Move(Coord::new(2, 1)));
    let behind =
        scenario("Tactician", "rules: (modules: [Facing]),", ME, r#"(species: "man", at: (5, 4), facing: West)"#);
    assert_turn(&behind, |commands| commands[0] == Command::Move(Coord::new(6, 4)) && attacks(commands, 1));
}

#[test]
fn a_tactician_with_riposte_takes_a_stance_against_a_crowd_and_a_nimble_one_dodges() {
    let crowd = r#"(species: "man", at: (5, 4)), (species: "man", at: (3, 4)), (species: "man", at: (4, 3))"#;
    let fencer = |more| {
        scenario("Tactician", "", &format!(r#"(species: "me", at: (4, 4), speed: 0, riposte: 5, {more})"#), crowd)
    };
    assert_turn(&fencer(""), |commands| commands == [Command::Defend]);
    assert_turn(&fencer("skills: (melee: 1, agility: 10)"), |commands| commands == [Command::Dodge]);
}

#[test]
fn a_tactician_spares_its_friends_a_grenade() {
    let mine =
        r#"(species: "me", at: (1, 4), weapon: "grenade"), (species: "man", at: (6, 1)), (species: "man", at: (8, 1))"#;
    let theirs = r#"(species: "man", at: (7, 1)), (species: "man", at: (7, 7))"#;
    assert_turn(&scenario("Tactician", "", mine, theirs), |commands| attacks(commands, 4));
}

#[test]
fn a_tactician_heals_the_badly_hurt_and_keeps_its_potion_otherwise() {
    let foe = r#"(species: "man", at: (5, 4))"#;
    let drinker = |wounds| {
        scenario("Tactician", "", &format!(r#"(species: "me", at: (4, 4), belt: ["potion"], wounds: [{wounds}])"#), foe)
    };
    assert_turn(&drinker("Medium, Medium, Serious, Serious"), |commands| matches!(commands[0], Command::Use(..)));
    assert_turn(&drinker(""), |commands| attacks(commands, 1) && commands.len() == 1);
    let healer = r#"(species: "me", at: (2, 4), abilities: ["mend"]), (species: "man", at: (1, 4), wounds: [Medium, Medium, Serious, Serious])"#;
    let mends = |commands: &[Command]| matches!(commands.last(), Some(Command::Cast(_, Mark::Unit(UnitId(1)))));
    assert_turn(&scenario("Tactician", "", healer, r#"(species: "man", at: (13, 4))"#), mends);
}

#[test]
fn a_tactician_freezes_a_slime_and_then_smashes_it() {
    let slime = r#"(species: "man", at: (5, 4), bodiless: true, slain_by: [All([Strong, Is(Me, With("frozen"))])])"#;
    let commands =
        choices(&scenario("Tactician", "", r#"(species: "me", at: (4, 4), abilities: ["frost"])"#, slime), 1, 2);
    assert!(commands.iter().any(|command| matches!(command, Command::Cast(..))), "{commands:?}");
    assert_eq!(commands.last(), Some(&Command::Attack(UnitId(1), Style::Strong)));
}

#[test]
fn a_tactician_flees_only_when_told_that_it_may() {
    let hurt = r#"(species: "me", at: (0, 4), wounds: [Medium, Medium, Serious, Serious])"#;
    let foe = r#"(species: "man", at: (9, 4))"#;
    assert_turn(&scenario("Tactician(flee_below: 50)", "", hurt, foe), |commands| commands == [Command::Flee]);
    assert_turn(&scenario("Tactician", "", hurt, foe), |commands| !commands.contains(&Command::Flee));
}

#[test]
fn a_tactician_that_must_escape_runs_to_the_edge_and_leaves_in_one_turn() {
    let rest =
        r#"map: Rect(width: 14, height: 7), setups: {"run": (sides: {"A": (objective: AtLeast(Fled("A"), 1))})},"#;
    let runner = scenario("Tactician", rest, r#"(species: "me", at: (3, 3))"#, r#"(species: "man", at: (13, 3))"#);
    assert_turn(&runner, |commands| commands.len() == 2 && commands[1] == Command::Flee);
}

#[test]
fn a_known_trap_is_gone_round_even_where_a_friend_blocks_the_way_beyond_it() {
    let corridor = r##"map: Rows(["# # # # . . # # # # # #", " . . . . . . . . . . . ."]),
        objects: {"pit": (blocks: false, on_enter: [Slay])}, scenery: [(object: "pit", at: (4, 1))],"##;
    let mine = r#"(species: "me", at: (0, 1), speed: 4), (species: "man", at: (6, 1), policy: Idle)"#;
    for policy in ["Brute", "Tactician"] {
        let going = scenario(policy, corridor, mine, r#"(species: "man", at: (11, 1))"#);
        assert_turn(&going, |commands| commands[0] == Command::Move(Coord::new(4, 0)));
    }
}

#[test]
fn a_tactician_does_not_strike_from_a_hex_with_a_known_trap() {
    let rest = r#"objects: {"pit": (blocks: false, on_enter: [Slay])}, scenery: [(object: "pit", at: (6, 4))],"#;
    assert_turn(&scenario("Tactician", rest, ME, r#"(species: "man", at: (7, 4))"#), |commands| {
        attacks(commands, 1) && commands[0] != Command::Move(Coord::new(6, 4))
    });
}

#[test]
fn a_frail_caster_keeps_its_distance_while_its_spell_cools() {
    let text = r#"(include: ["@bestiary"], map: Rect(width: 14, height: 7), sides: [
        (name: "A", units: [(species: "wisp", at: (0, 3), initiative: 30)]),
        (name: "B", policy: Idle, units: [(species: "soldier", at: (8, 3))])])"#;
    let commands = choices(&Scenario::parse(text).unwrap(), 1, 3);
    assert!(matches!(commands[0], Command::Cast(..)), "{commands:?}");
    assert!(
        !commands.iter().any(|command| matches!(command, Command::Attack(..) | Command::Manoeuvre(..))),
        "{commands:?}"
    );
}

#[test]
fn a_lone_tactician_defends_when_its_counter_is_sure() {
    let fencer = r#"(species: "me", at: (4, 4), riposte: 5)"#;
    assert_turn(&scenario("Tactician", "", fencer, r#"(species: "man", at: (5, 4))"#), |commands| {
        commands == [Command::Defend]
    });
}

#[test]
fn a_script_that_has_approached_may_still_act() {
    let script = r#"Script([(do: Approach), (do: Dodge)])"#;
    assert_turn(&scenario(script, "", ME, r#"(species: "man", at: (7, 4))"#), |commands| {
        commands == [Command::Move(Coord::new(6, 4)), Command::Dodge]
    });
}

#[test]
fn a_tactician_opens_the_door_in_its_way() {
    let room = r##"map: Rows(["# # # # # #", " . . . . . .", "# # # # # #"]),
        objects: {"door": (blocks_sight: true, on_use: [Become("doorway")]), "doorway": (blocks: false)},
        scenery: [(object: "door", at: (2, 1))],"##;
    let shut = scenario("Tactician", room, r#"(species: "me", at: (0, 1))"#, r#"(species: "man", at: (5, 1))"#);
    assert_turn(&shut, |commands| commands.contains(&Command::Operate(UnitId(2))));
}

#[test]
fn a_script_plays_the_first_rule_that_holds_and_can_be_carried_out() {
    let script = r#"Script([
        (when: Below(Health(Me), 50), do: Defend),
        (do: Cast("frost", Nearest)),
        (when: AtLeast(Round, 2), do: Dodge),
        (do: StrongAttack(Weakest)),
    ])"#;
    let theirs = r#"(species: "man", at: (5, 4)), (species: "man", at: (1, 4), wounds: [Light])"#;
    let commands = choices(&scenario(script, "", ME, theirs), 1, 2);
    assert_eq!(commands, [Command::Move(Coord::new(2, 4)), Command::Attack(UnitId(2), Style::Strong), Command::Dodge]);
    let hurt = r#"(species: "me", at: (4, 4), wounds: [Medium, Medium, Serious, Serious])"#;
    assert_turn(&scenario(script, "", hurt, theirs), |commands| commands == [Command::Defend]);
}

#[test]
fn a_script_can_move_to_a_zone() {
    let going = scenario(
        r#"Script([(do: MoveTo("camp"))])"#,
        r#"zones: {"camp": [(7, 4)]},"#,
        ME,
        r#"(species: "man", at: (0, 0))"#,
    );
    assert_eq!(choices(&going, 1, 2), [Command::Move(Coord::new(7, 4)), Command::EndTurn, Command::Rest]);
}

#[test]
fn search_is_blind_to_the_dice_that_the_battle_will_roll() {
    let searching =
        scenario("Search(playouts: 12)", "", ME, r#"(species: "man", at: (6, 4)), (species: "man", at: (2, 5))"#);
    for seed in 0..4 {
        let mut battle = Battle::new(&searching, BattleKey { seed, index: 0 });
        let chosen = battle.suggest();
        // An empty script fails at the first roll that is taken from it.
        battle.load_dice("");
        assert_eq!(battle.suggest(), chosen);
    }
}

#[test]
fn in_a_crowd_of_allies_or_of_enemies_a_unit_finds_its_way_round_a_wall() {
    let row = |row| if row < 11 { "..........#............" } else { "......................." };
    let map = format!("map: Rows({:?}),", (0..12).map(row).collect::<Vec<_>>());
    for policy in ["Brute", "Tactician"] {
        for (allies, enemies) in [(70, 1), (0, 70)] {
            let mine =
                format!(r#"(species: "me", at: (9, 0)), (species: "man", at: (0, 0), speed: 0, count: {allies})"#);
            let theirs = format!(r#"(species: "man", at: (22, 0), count: {enemies})"#);
            let commands = choices(&scenario(policy, &map, &mine, &theirs), 1, 15);
            assert!(commands.iter().any(|command| matches!(command, Command::Attack(..))), "{policy}: {commands:?}");
        }
    }
}

#[test]
fn a_tactician_sees_that_an_area_round_itself_holds_itself() {
    let rest = r#"setups: {"test": (abilities: {"nova": (range: 8, effects: [OnSelf([Around(0, [Slay])])])})},"#;
    let mine = r#"(species: "me", at: (1, 4), speed: 0, abilities: ["nova"])"#;
    let scenario = scenario("Tactician", rest, mine, r#"(species: "man", at: (7, 4))"#);
    assert_turn(&scenario, |commands| !commands.iter().any(|command| matches!(command, Command::Cast(..))));
}

#[test]
fn a_tactician_makes_the_kind_of_blow_that_its_trait_asks_for() {
    let rest = r#"traits: {"executioner": (when: Strong, on_hit: [Slay])},"#;
    let mine = r#"(species: "me", at: (4, 4), energy: 5, traits: ["executioner"])"#;
    let scenario = scenario("Tactician", rest, mine, r#"(species: "man", at: (5, 4), health: Points(60))"#);
    assert_turn(&scenario, |commands| commands.last() == Some(&Command::Attack(UnitId(1), Style::Strong)));
}
