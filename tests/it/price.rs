//! Prices fitted on drafted armies.

use std::sync::{Arc, Mutex};

use hexfray::Blueprint;
use hexfray::study::Pricing;
use serde_json::Value;

use crate::support::{assert_no_flag, assert_printed, assert_refused, assert_says, json, output, write};

pub const MARKET: &str = "tests/it/files/market.ron";

fn ends(estimate: &Value) -> [f64; 2] {
    [0, 1].map(|end| estimate["interval"][end].as_f64().unwrap())
}

#[test]
fn identical_species_get_one_price_and_fitted_prices_make_fresh_armies_more_even() {
    let result = json(&format!("price {MARKET} -n 1500 --search-battles 0"));
    let [twin, other, champion] = [0, 1, 2].map(|place| &result["species"][place]);
    let prices = [twin, other, champion].map(|species| species["price"].as_f64().unwrap());
    assert!(ends(twin)[0] <= ends(other)[1] && ends(other)[0] <= ends(twin)[1], "{twin} {other}");
    assert!(ends(champion)[0] > ends(twin)[1].max(ends(other)[1]));
    assert!((prices.iter().sum::<f64>() - (2.0 + 3.0 + 2.5)).abs() < 1e-9);

    let [flat, fitted] = [0, 2].map(|place| &result["checks"][place]);
    assert_eq!((&flat["prices"], &fitted["prices"]), (&"flat".into(), &"fitted".into()));
    assert!(ends(&fitted["more_wins"][2])[1] < ends(&flat["more_wins"][2])[0], "{flat} {fitted}");
}

#[test]
fn a_unit_that_counters_another_is_named() {
    let flags = r#"--set 'weapons.bane=(damage: Medium, type: "fire")' --set species.champion.weapon=bane
        --set species.champion.skills.melee=0
        --set 'species."other twin".slain_by=[]' --set species.twin.health=9
        --set 'species.twin.slain_by=[DamageType("fire")]' --set species.champion.slain_by=[]"#;
    let result = json(&format!("price {MARKET} -n 900 --search-battles 0 {flags}"));
    let is_it =
        |found: &Value| found["relation"] == "counters" && found["species"] == serde_json::json!(["champion", "twin"]);
    assert!(result["interactions"].as_array().unwrap().iter().any(is_it), "{}", result["interactions"]);
}

#[test]
fn the_prices_can_be_included_and_are_the_same_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("price {MARKET} -n 200 --out {}", write(folder.path(), "prices.ron", ""));
    assert_eq!(output(&format!("{command} --threads 1")), output(&format!("{command} --threads 3")));
    let rounded = json(&command)["species"][2]["rounded"].clone();
    let market = std::path::absolute(MARKET).unwrap();
    let priced = write(folder.path(), "priced.ron", format!("(include: [{market:?}, \"prices.ron\"])"));
    assert_eq!(json(&format!("price {priced} -n 200"))["species"][2]["cost"], rounded);
}

#[test]
fn what_cannot_be_priced_is_refused() {
    assert_refused("price scenarios/ford.ron", &["draft"]);
    assert_refused(&format!("price {MARKET} --set species.champion.cost=11"), &["no budget buys", "11"]);
    assert_refused(
        &format!("price {MARKET} -n 200 --set sides.*.policy=Idle --set rules.round_limit=1"),
        &["larger army"],
    );
    let folder = tempfile::tempdir().unwrap();
    let copy = write(folder.path(), "market.ron", std::fs::read(MARKET).unwrap());
    assert_refused(&format!("price {copy} --out {copy}"), &["would be overwritten"]);
}

#[test]
fn the_library_gives_what_the_program_prints_and_reports_its_progress() {
    let (pricing, last) = (Pricing::new(&Blueprint::load(MARKET).unwrap()), Arc::new(Mutex::new(None)));
    let seen = Arc::clone(&last);
    let followed = pricing
        .clone()
        .battles(240)
        .search_battles(0)
        .on_progress(move |progress| *seen.lock().unwrap() = Some(progress));
    let report = followed.run().unwrap();
    assert_printed(&format!("price {MARKET} -n 240 --search-battles 0"), &report, &report.to_text(), &report.to_csv());
    // A pilot of a quarter, the fit, a sixth for each of three price lists, and one before and one after.
    assert_eq!(last.lock().unwrap().map(|progress| [progress.done, progress.expected]), Some([60 + 240 + 5 * 40; 2]));
    assert_no_flag(pricing.clone().battles(0).run().unwrap_err(), "fight more battles");
    assert_no_flag(pricing.battles(u64::MAX).run().unwrap_err(), "at most 1000000");
}

#[test]
fn sides_with_no_species_in_common_get_prices_that_owe_nothing_to_their_ground() {
    let lists = |west: &str, east: &str| {
        let flags = format!("--set 'sides.West.draft.from=[\"{west}\"]' --set 'sides.East.draft.from=[\"{east}\"]'");
        format!("price {MARKET} -n 600 --search-battles 0 --set species.*.cost=2 {flags}")
    };
    let result = json(&lists("champion", "twin"));
    assert!(ends(&result["species"][1])[0] > ends(&result["species"][0])[1], "{}", result["species"]);

    // West has a free helper, which must not make its twin seem the better one.
    let helped = json(&format!("{} --set 'sides.West.units=[(species: \"twin\")]'", lists("twin", "other twin")));
    let [low, high] = ends(&helped["species"][0]);
    assert!(low < 2.0 && 2.0 < high && high - low < 0.5, "{}", helped["species"]);
}

#[test]
fn factions_are_priced_together_and_their_matchups_come_nearer_to_even() {
    let factions = r#"--set 'factions={"Mob": (from: [twin], limits: {"twin": (1, 9)}), "Elite": (from: [champion], budget: 10),
        "Both": (from: ["other twin", champion])}' --set 'sides.West.draft=(faction: Mob, from: none)'
        --set 'sides.East.draft=(faction: Elite, from: none)' --set species.*.cost=2.5"#;
    let result = json(&format!("price {MARKET} -n 300 --search-battles 0 {factions}"));
    let matchups = result["matchups"].as_array().unwrap();
    let worst =
        |when: &str| matchups.iter().map(|own| (own[when]["value"].as_f64().unwrap() - 0.5).abs()).fold(0.0, f64::max);
    assert_eq!((matchups.len(), result["species"].as_array().unwrap().len()), (3, 3));
    assert!(worst("before") > 0.4 && worst("after") < worst("before") - 0.15, "{matchups:?}");
}

#[test]
fn an_army_that_dominates_at_the_fitted_prices_is_named_and_equals_have_none() {
    let equals = format!("price {MARKET} -n 300 --set sides.*.draft.budget=6 --set species.champion.skills.melee=0");
    assert_eq!(json(&equals)["best_armies"][0]["dominates"], false);

    // Champions are as good as twins, until there are three together.
    let phalanx = r#"--set 'traits.phalanx=(when: AtLeast(Standing(["champion", Allies]), 2), effects: [Add(Attack, 20), Add(Defence, 20), Add(Evasion, 20)])'
        --set species.champion.traits=[phalanx] --set species.*.cost=2 --set 'sides.*.draft.budget=7'
        --set 'sides.*.draft.from=[twin, twin, twin, "other twin", "other twin", "other twin", champion]'"#;
    let text = output(&format!("{equals} {phalanx}")).replace('\n', " ");
    assert_says(&text, &["a chosen army dominates", "3 champion"]);
}
