//! Exact duels, against hand-worked figures and against the battles that they describe.

use hexfray::Blueprint;
use hexfray::study::Duel;
use hexfray::{Battle, BattleKey, Scenario, Verdict};
use serde_json::Value;

use crate::support::{assert_near, assert_no_flag, assert_printed, assert_refused, json, write};

fn scenario(a: &str, b: &str, rules: &str) -> String {
    format!(
        r#"(rules: ({rules}), map: Rect(width: 2, height: 1), armours: {{"mail": (), "hide": (points: 5)}},
        weapons: {{"sword": (damage: Medium), "maul": (damage: Serious, energy: 5), "bow": (damage: Medium, range: 9)}},
        species: {{"a": ({a}), "b": ({b})}},
        sides: [(name: "A", policy: Brute, units: [(species: "a", at: (0, 0))]),
                (name: "B", policy: Brute, units: [(species: "b", at: (1, 0))])])"#
    )
}

fn with_command<T>(scenario: &str, run: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    run(&format!("odds {} --attacker a --target b --duel", write(folder.path(), "duel.ron", scenario)))
}

fn duel(a: &str, b: &str, rules: &str) -> Value {
    with_command(&scenario(a, b, rules), json)
}

#[test]
fn in_one_round_only_a_lethal_blow_wins() {
    let duel = duel(r#"weapon: "sword", initiative: 2"#, r#"weapon: "sword", initiative: 1"#, "round_limit: 1");
    assert_near(&duel["sides"][0]["win_rate"], 0.0162);
    assert_near(&duel["sides"][1]["win_rate"], (1.0 - 0.0162) * 0.0162);
    assert_near(&duel["timeout_rate"], (1.0 - 0.0162) * (1.0 - 0.0162));
    assert_near(&duel["rounds"]["mean"], 1.0);
}

#[test]
fn a_fumble_costs_one_in_the_next_turn_and_exhaustion_costs_the_turn() {
    // Any blow that deals something wins, and `b` can never pay for its own.
    let wins = |energy: u32| {
        let a = format!(r#"weapon: "sword", energy: {energy}"#);
        duel(&a, r#"health: 1, weapon: "maul", energy: 1"#, "round_limit: 2")["sides"][0]["win_rate"].clone()
    };
    let (steady, off_balance) = (0.64 * 0.99, 0.55 * 0.99);
    assert_near(&wins(30), steady + (1.0 - steady - 0.01) * steady + 0.01 * off_balance);
    assert_near(&wins(2), steady);
}

#[test]
fn initiative_follows_its_three_rules() {
    let first = |a, b| duel(a, b, "round_limit: 1")["sides"][0]["first"].clone();
    assert_near(&first("", ""), 0.5);
    assert_near(&first("initiative: Range(1, 4)", "initiative: Fixed(2)"), 2.0 / 3.0);
    // A roll of 10 ties, and the higher Initiative takes it.
    assert_near(&first("skills: (agility: 1)", "initiative: Fixed(11)"), 0.64);
}

#[test]
fn simulated_duels_agree_with_the_exact_ones() {
    const BATTLES: u64 = 800;
    let duels = [
        (r#"weapon: "sword", skills: (melee: 3, strength: 3)"#, r#"weapon: "maul", energy: 10, armour: "mail""#, ""),
        (r#"weapon: "sword", hero_points: 1, initiative: Range(5, 15)"#, "size: Swarm(5), health: 3", ""),
        (
            r#"weapon: "bow", skills: (perception: 3)"#,
            r#"weapon: "maul", health: 9"#,
            "modules: [Injury, Fatigue], round_limit: 7",
        ),
    ];
    for (a, b, rules) in duels {
        let exact = duel(a, b, rules);
        let mut battle = Battle::new(&Scenario::parse(&scenario(a, b, rules)).unwrap(), BattleKey::default());
        battle.set_listening(false);
        let mut counts = [0.0; 3];
        for index in 0..BATTLES {
            battle.restart(BattleKey { seed: 1, index });
            counts[if let Verdict::Won(side) = battle.run().unwrap().verdict { side.into() } else { 2 }] += 1.0;
        }
        let chances = [&exact["sides"][0]["win_rate"], &exact["sides"][1]["win_rate"], &exact["timeout_rate"]];
        let chances = chances.map(|chance| chance.as_f64().unwrap());
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        for (count, chance) in counts.into_iter().zip(chances) {
            let error = (chance * (1.0 - chance) / BATTLES as f64).sqrt();
            assert!((count / BATTLES as f64 - chance).abs() <= 3.5 * error, "{a} against {b}: {counts:?}, {exact}");
        }
    }
}

#[test]
fn what_cannot_be_exact_is_refused() {
    for (a, rules, words) in
        [(r#"armour: "hide""#, "", "armour that wears out"), ("", "modules: [Criticals]", "Criticals")]
    {
        with_command(&scenario(a, "", rules), |command| assert_refused(command, &[words, "hexfray sim"]));
    }
}

#[test]
fn triggers_and_auras_are_refused_and_the_modules_of_movement_change_nothing() {
    for name in ["thorns", "lifesteal", "leadership"] {
        let text = scenario(&format!("traits: [{name}]"), "", "").replacen('(', r#"(include: ["@tactics"], "#, 1);
        assert_no_flag(Duel::new(&Scenario::parse(&text).unwrap(), "b", "a").run().unwrap_err(), "a has traits");
    }
    let rules = "modules: [ZoneOfControl, Opportunity, Overwatch, Delay], disable: [Stances]";
    assert_eq!(duel(r#"weapon: "sword""#, "", rules)["sides"], duel(r#"weapon: "sword""#, "", "")["sides"]);
}

#[test]
fn the_library_gives_what_the_program_prints_and_refuses_in_its_own_words() {
    let mut ford = Blueprint::load("scenarios/ford.ron").unwrap();
    let duel = Duel::new(&ford.build().unwrap(), "guard", "wolf").run().unwrap();
    assert_printed(
        "odds scenarios/ford.ron --duel --attacker guard --target wolf",
        &duel,
        &duel.to_text(),
        &duel.to_csv(),
    );
    let worn = ford.set("rules.modules=[Wear]").unwrap().build().unwrap();
    assert_no_flag(Duel::new(&worn, "guard", "wolf").run().unwrap_err(), "the module Wear is on");
}
