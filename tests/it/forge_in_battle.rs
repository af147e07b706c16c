//! Forged weapons in a battle, and the service's ledger beside a battle's.

use hexfray::rules::{AttackLedger, Ledger, Line, Manoeuvre, Style, Tenths};
use hexfray::{Battle, BattleKey, Command, Coord, Event, Scenario, UnitId};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::attack::attack;
use crate::scenarios::FILES;

const GEAR: &str = r#"armours: {"shell": ()}, shields: {"board": (size: Large)},
    weapons: {"pole": (grip: TwoHands), "sling": (range: 9)},"#;

/// Two units that are played by hand, West first. East stands at (3, 0).
struct Duel {
    battle: Battle,
    west: UnitId,
    east: UnitId,
}

impl Duel {
    fn new(fields: &str, west: &str, east: &str) -> Self {
        let files = ["fegyverek", "konstansok", "extrak"].map(|name| format!("{FILES}/{name}.yaml"));
        let text = format!(
            r#"(include: ["@forge", {files}], {fields} {GEAR} species: {{"a": (), "horse": ()}}, sides: [
                (name: "West", units: [(species: "a", initiative: 2, {west})]),
                (name: "East", units: [(species: "a", initiative: 1, at: (3, 0), {east})]),
            ])"#,
            files = format!("{files:?}").trim_matches(['[', ']'])
        );
        let scenario = Scenario::parse(&text).unwrap();
        let mut battle = Battle::new(&scenario, BattleKey { seed: 1, index: 0 });
        scenario.sides().for_each(|side| battle.set_manual(scenario.side(side).unwrap(), true));
        battle.set_explaining(true);
        let [west, east] = [0, 1].map(|id| serde_json::from_value(json!(id)).unwrap());
        assert_eq!(battle.acting(), Some(west));
        Self { battle, west, east }
    }

    /// Side by side on open ground.
    fn close(west: &str, east: &str) -> Self {
        Self::new("map: Rect(width: 4, height: 1), rules: (modules: [Wear]),", &format!("at: (2, 0), {west}"), east)
    }

    fn ledger(&self) -> AttackLedger {
        self.battle.forecast(Command::Attack(self.east, Style::Normal)).remove(0).ledger
    }

    /// The chance that West wins the opposed check, once its attack roll has hit.
    fn opposed(&self, manoeuvre: Manoeuvre) -> f64 {
        let chance = |command| self.battle.forecast(command)[0].odds.hit;
        chance(Command::Manoeuvre(self.east, manoeuvre)) / chance(Command::Attack(self.east, Style::Normal))
    }
}

/// The chance of the higher total on two dice, with ties rolled again.
fn wins_with(lead: i32) -> f64 {
    let totals = || (1..=10).flat_map(|first| (1..=10).map(move |second| first + second));
    let margins: Vec<i32> = totals().flat_map(|own| totals().map(move |other| own + lead - other)).collect();
    margins.iter().filter(|&&margin| margin > 0).count() as f64
        / margins.iter().filter(|&&margin| margin != 0).count() as f64
}

/// The worked example, from RON and from YAML.
const EXAMPLES: [&str; 2] = [r#"weapon: "side sword""#, r#"weapon: "Tőrkard""#];

#[test]
fn the_example_has_two_more_on_a_precise_attack_with_its_point_only() {
    for example in EXAMPLES {
        let mut duel = Duel::close(example, r#"weapon: "knife", armour: "shell""#);
        assert!((duel.opposed(Manoeuvre::Precise) - wins_with(2)).abs() < 1e-9);
        duel.battle.command(Command::Mode(1)).unwrap();
        assert!((duel.opposed(Manoeuvre::Precise) - wins_with(0)).abs() < 1e-9);
    }
}

#[test]
fn the_example_has_two_less_when_it_resists_being_disarmed_or_broken() {
    for example in EXAMPLES {
        for (manoeuvre, lead) in [(Manoeuvre::Disarm, 2), (Manoeuvre::Break, 2), (Manoeuvre::Trip, 0)] {
            assert!((Duel::close(example, example).opposed(manoeuvre) - wins_with(lead)).abs() < 1e-9);
        }
    }
}

#[test]
fn the_example_suffers_double_wear_from_a_crushing_weapon() {
    for example in EXAMPLES {
        // The two are equally long, and the same dice make them miss.
        let [crushing, piercing] = ["flanged mace", "war pick"].map(|weapon| {
            let mut duel = Duel::close(&format!("weapon: {weapon:?}"), &format!("skills: (melee: 10), {example}"));
            duel.battle.command(Command::Attack(duel.east, Style::Normal)).unwrap();
            let wear = |event| if let Event::Worn { by, .. } = event { Some(by) } else { None };
            duel.battle.take_events().into_iter().find_map(wear).unwrap()
        });
        assert_eq!(crushing, piercing + piercing);
    }
}

#[test]
fn a_trait_is_a_line_of_the_ledger() {
    let ledger = Duel::close(r#"weapon: "ball and chain""#, r#"shield: "board""#).ledger();
    let line = ledger.attack.lines().iter().find(|line| line.to_string() == "wraps round shields");
    assert_eq!(line.unwrap().tenths, Tenths(15));
}

#[test]
fn a_parrying_weapon_defends_and_cannot_attack() {
    let net = |east| Duel::close("", east).ledger().attack.net();
    assert_eq!(net(r#"off_hand: "parrying dagger""#), net("") - Tenths(15));
    let duel = Duel::close(r#"weapon: "parrying dagger""#, "");
    assert!(duel.battle.check(Command::Attack(duel.east, Style::Normal)).is_err());
}

#[test]
fn a_lance_strikes_only_in_a_mounted_charge() {
    let strikes = |mount: &str, column| {
        let mut duel = Duel::new(
            "map: Rect(width: 4, height: 1),",
            &format!(r#"at: (0, 0), weapon: "couched lance", {mount}"#),
            "",
        );
        duel.battle.command(Command::Move(Coord::new(column, 0))).unwrap();
        duel.battle.check(Command::Attack(duel.east, Style::Normal)).is_ok()
    };
    assert_eq!(
        [strikes(r#"mount: "horse""#, 2), strikes(r#"mount: "horse""#, 1), strikes("", 2)],
        [true, false, false]
    );
}

#[test]
fn a_garrotte_deals_more_for_each_round_that_it_has_held() {
    let mut duel = Duel::close(r#"weapon: "garrotte", skills: (melee: 10)"#, "");
    let unheld = duel.ledger().damage.net();
    duel.battle.command(Command::Manoeuvre(duel.east, Manoeuvre::Grapple)).unwrap();
    for rounds in 1..=2 {
        duel.battle.command(Command::Rest).unwrap();
        assert_eq!(
            (duel.battle.acting(), duel.ledger().damage.net()),
            (Some(duel.west), unheld + Tenths::points(3 * rounds))
        );
        duel.battle.command(Command::EndTurn).unwrap();
    }
}

#[test]
fn the_service_and_a_battle_give_the_same_ledger_for_the_same_situation() {
    let fields = r#"map: Rows([". . c T"]), terrain: {"crag": (glyph: "c", height: 1, quarters: Close)},"#;
    for (weapon, kind, bd) in [("pole", "melee", 20), ("sling", "ranged", 30)] {
        let west = format!(r#"at: (2, 0), weapon: "{weapon}", skills: (melee: 6, perception: 6, strength: 2)"#);
        let east = r#"skills: (melee: 2, agility: 3, endurance: 1), statuses: ["prone"], shield: "board""#;
        let ledger = Duel::new(fields, &west, east).ledger();
        let situations = json!({"higherGround": true, "restrictedQuarters": "close", "cover": "partial",
            "proneDefender": true, "twoHanded": true, "rangedAttackInMelee": true});
        let request = json!({
            "modifiers": {"attackType": kind, "rollModifiers": {"bo": 60, "bd": bd}, "situations": situations},
            "weapon": {"might": 20}, "target": {"resistance": 160, "shield": "large"},
        });
        let calculated = &attack(&request, "--draft")["calculated"];
        let sorted = |mut values: Vec<i64>| (values.sort(), values).1;
        let of_service = |key: &str| {
            sorted(calculated[key].as_array().unwrap().iter().map(|line| line["value"].as_i64().unwrap()).collect())
        };
        // A battle's Defence and Evasion hold the 10 that the service's dice must reach.
        let values = |ledger: &Ledger, base| {
            let value = |line: &Line| {
                if line.reason.is_basic() && line.tenths.0 < 0 { line.tenths.0 + base } else { line.tenths.0 }
            };
            sorted(ledger.lines().iter().map(|line| value(line).into()).collect())
        };
        assert_eq!(of_service("boModifiers"), values(&ledger.attack, 100), "{kind}");
        assert_eq!(of_service("damageModifiers"), values(&ledger.damage, 0), "{kind}");
    }
}

/// Any weapon that these of the catalogue's rows and traits can make.
fn any_weapon() -> impl Strategy<Value = String> {
    let surfaces = subsequence(vec!["needle point", "axe bit", "hook", "stick", "lash"], 1..=3);
    let traits =
        subsequence(vec!["precise", "slender", "braced", "finisher", "barbed", "strangling", "couched"], 0..=3);
    let parts = (select(vec![1, 3, 5, 7, 12]), surfaces, 0..=3, any::<bool>(), select(vec!["stone", "steel"]));
    (traits, parts).prop_map(|(traits, (length, surfaces, heads, chained, material))| {
        format!(
            "(traits: {traits:?}, parts: (length: {length}, surfaces: {surfaces:?},
            heads: {heads}, chained: {chained}, material: {material:?}))"
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_forged_weapons_fight_to_an_end_with_no_listed_command_refused(west in any_weapon(), east in any_weapon()) {
        let scenario = Scenario::parse(&format!(
            r#"(include: ["@forge"], rules: (round_limit: 20, modules: [Wear]), map: Rect(width: 4, height: 2),
            weapons: {{"w": {west}, "e": {east}}}, species: {{"a": ()}}, sides: [
                (name: "West", policy: Random, units: [(species: "a", at: (0, 0), weapon: "w", off_hand: "e")]),
                (name: "East", policy: Random, units: [(species: "a", at: (3, 0), weapon: "e", spare: ["w"])]),
            ])"#
        )).unwrap();
        let mut battle = Battle::new(&scenario, BattleKey::default());
        prop_assert!(battle.run().is_some());
        let refused = battle.take_events().into_iter().find(|event| matches!(event, Event::Refused { .. }));
        prop_assert_eq!(refused, None);
    }
}
