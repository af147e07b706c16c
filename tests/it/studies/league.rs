//! `hexfray league`.

use hexfray::Blueprint;
use hexfray::study::{CancelToken, League};
use serde_json::{Value, json};

use super::{RING, list, number, prose, rows};
use crate::support::{assert_no_flag, assert_printed, assert_refused, assert_says, json, output, write};

fn matchup<'a>(result: &'a Value, faction: &str, against: &str) -> &'a Value {
    list(&result["matchups"]).iter().find(|own| own["faction"] == faction && own["against"] == against).unwrap()
}

#[test]
fn a_ring_is_named_as_a_cycle_and_a_faction_that_loses_to_all_as_weak() {
    let ring = json(&format!("league {RING} -n 20"));
    assert_eq!(ring["cycles"], json!([["Rocks", "Scissors", "Papers"]]));
    assert_eq!((&ring["strong"], &ring["weak"]), (&json!([]), &json!([])));
    let [won, lost] = [matchup(&ring, "Papers", "Rocks"), matchup(&ring, "Rocks", "Papers")];
    assert!(number(&won["win_rate"]) > 0.9 && won["battles"] == 20, "{won}");
    assert!((number(&won["win_rate"]) + number(&lost["win_rate"]) - 1.0).abs() < 1e-9);

    let text = prose(&format!("league {RING} -n 20 --set species.straw.faction=Straws --factions Rocks,Straws"));
    assert_says(&text, &["Strong: Rocks", "Weak: Straws"]);
}

#[test]
fn an_edge_of_one_side_favours_no_faction() {
    let helper = r#"--set 'sides.West.units=[(species: "paper")]' --set species.rock.faction=[A,B]"#;
    let result = json(&format!("league {RING} -n 20 --factions A,B {helper}"));
    assert!((number(&matchup(&result, "A", "B")["win_rate"]) - 0.5).abs() <= 0.1, "{result}");
    assert_eq!(result["first_side"][0]["judgement"], "high");
}

#[test]
fn a_set_up_that_turns_a_matchup_is_named() {
    let rain = r#""rain": (species: {"paper": (health: 1, weapon: "stalk")})"#;
    let command =
        format!(r#"league {RING} -n 20 --factions Rocks,Papers --set 'setups={{"sun": (), "fog": (), {rain}}}'"#);
    let result = json(&command);
    let [tilt] = list(&result["tilts"]) else { panic!("{}", result["tilts"]) };
    assert_eq!((&tilt["setup"], &tilt["faction"]), (&json!("rain"), &json!("Rocks")));
    // Each faction's row for all set-ups, and one for each.
    assert_eq!(rows(&output(&format!("{command} --format csv"))).len(), 2 * 4);
}

#[test]
fn the_best_armies_leave_out_what_random_ones_are_burdened_with() {
    let command = format!("league {RING} -n 40 --factions Papers,Rocks --set species.straw.faction=Papers");
    let random = number(&json(&command)["matchups"][0]["win_rate"]);
    let best = json(&format!("{command} --best --search-battles 30"));
    assert!((0.25..0.75).contains(&random) && number(&best["matchups"][0]["win_rate"]) > 0.9, "{random} {best}");
    assert_eq!(best["mixes"][0]["armies"][0]["units"], json!({"paper": 1}));
}

#[test]
fn the_library_gives_what_the_program_prints_on_any_threads() {
    let league = League::new(&Blueprint::load(RING).unwrap()).battles(6).seed(3);
    let report = league.clone().threads(1).run().unwrap();
    assert_printed(&format!("league {RING} -n 6 --seed 3 --threads 3"), &report, &report.to_text(), &report.to_csv());
    assert_no_flag(league.clone().battles(u64::MAX).run().unwrap_err(), "could take 3000000000000 battles");

    let cancel = CancelToken::new();
    cancel.cancel();
    for league in [league.clone(), league.best()] {
        let report = league.cancel_with(&cancel).run().unwrap();
        assert!(report.partial && report.strong.is_empty() && report.to_html().contains("Rocks"));
        assert!(report.matchups.iter().all(|own| own.rate.battles == 0));
    }
}

#[test]
fn a_report_has_a_battle_of_the_armies_that_were_found() {
    let folder = tempfile::tempdir().unwrap();
    let page = write(folder.path(), "page.html", "");
    output(&format!("league {RING} -n 4 --best --search-battles 5 --factions Rocks,Papers --report {page}"));
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert_says(&page, &["Rocks as West, Papers as East", "1 paper"]);
}

#[test]
fn what_is_no_league_is_refused() {
    assert_refused("league scenarios/draft.ron", &["no factions", "`faction` column"]);
    for (flags, words) in [
        ("--factions Rocks,Paper", "`Papers`"),
        ("--factions Rocks,Rocks", "no other faction"),
        ("--margin 5", "from 0 up to 0.5"),
        (r#"--set sides.East.draft=none --set 'sides.East.units=[(species: "rock")]'"#, "`East` does not draft"),
        ("--best --set sides.East.draft.budget=2", "same army in every battle"),
    ] {
        assert_refused(&format!("league {RING} {flags}"), &[words]);
    }
}
