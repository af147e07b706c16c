//! `hexfray matrix`.

use serde_json::Value;

use super::{DUEL, half_width, list, number, prose};
use crate::support::{assert_refused, json};

fn names(candidates: &Value) -> Vec<&str> {
    list(candidates).iter().map(|candidate| candidate["name"].as_str().unwrap()).collect()
}

#[test]
fn a_giant_is_too_strong_a_child_too_weak_and_a_twin_neither() {
    let others = "--set 'species.giant=(like: \"first\", skills: (melee: 10, strength: 8))' --set 'species.child=()' \
                  --set 'species.twin=(like: \"first\")' --species giant,child,twin";
    let result = json(&format!("matrix {DUEL} -n 100 {others} --baseline first"));
    assert!(names(&result["too_strong"]) == ["giant"] && names(&result["too_weak"]) == ["child"], "{result}");
}

#[test]
fn being_outnumbered_is_a_table_of_its_own() {
    let tables = &json(&format!("matrix {DUEL} -n 60 --species first --count 1v1,1v3"))["tables"];
    let [even, outnumbered] = [0, 1].map(|table| &tables[table]["cells"][0][0]);
    assert!(number(&outnumbered["interval"][1]) < number(&even["interval"][0]));
}

#[test]
fn a_cell_is_paired_with_the_baseline_and_its_interval_allows_for_the_others() {
    let axes = "--vary 'species.first.weapon=*' --vary species.second.skills.melee=5,9";
    let alone = |flags: &str| json(&format!("compare {DUEL} -n 150 {flags} --with species.first.weapon=maul"));
    let harder = "species.second.skills.melee=9";
    for (baseline, comparison) in [("sword", format!("--set {harder}")), ("sword,5", format!("--with {harder}"))] {
        let result = json(&format!("matrix {DUEL} -n 150 {axes} --baseline {baseline}"));
        let (joint, alone) = (&result["candidates"][5]["difference"], &alone(&comparison)["sides"][0]);
        assert_eq!(joint["value"], alone["difference"]);
        assert_eq!(result["tables"][0]["baselines"][1], alone["base"]["value"]);
        // Six comparisons take 2.64 deviations in place of 1.96.
        assert!((half_width(joint) / half_width(alone) - 2.64 / 1.96).abs() < 0.03);
        assert!(names(&result["too_strong"]).contains(&"maul / 5") && names(&result["too_weak"]).contains(&"twig / 5"));
    }
}

#[test]
fn it_says_whether_one_row_is_best_in_every_column() {
    let weapons = format!("matrix {DUEL} -n 150 --vary species.first.weapon=twig,maul");
    assert!(prose(&format!("{weapons} --vary species.second.skills.melee=5,6")).contains("Only maul"));
    let text = prose(&format!("{weapons} --baseline sword"));
    assert!(text.contains("twig ▼") && text.contains("maul ▲"), "{text}");
    // Armour that turns a maul lets the twig's piercing through.
    let armour = "--set 'armours.plate=(hardness: 9, steps: 2)' --set weapons.twig.penetration=10 --set weapons.twig.damage=Medium \
                  --set weapons.maul.damage=Serious --vary species.second.armour=none,plate";
    let table = &json(&format!("{weapons} {armour}"))["tables"][0];
    assert!(table["best"] == serde_json::json!(["maul", "twig"]) && list(&table["unbeaten"]).is_empty(), "{table}");
}

#[test]
fn a_level_names_what_a_lopsided_baseline_hides() {
    let lopsided = "--set species.first.skills.melee=9";
    let exact = super::exact_win_rate(lopsided);
    let command = format!("matrix {DUEL} -n 100 {lopsided} --vary species.first.speed=5,6");
    let text = prose(&command);
    assert!(text.contains("Nothing is clearly too strong") && text.contains("--level 0.5"), "{text}");

    let result = json(&format!("{command} --level 0.5"));
    assert_eq!(list(&result["too_strong"]).len(), 2);
    assert!(super::covers(&result["too_strong"][0]["difference"], exact - 0.5), "{exact} {result}");

    let species = json(&format!("matrix {DUEL} -n 30 --species first,second --level 1"));
    assert_eq!(list(&species["too_weak"]).len(), 2);
}

#[test]
fn a_bad_baseline_or_count_is_refused() {
    for (flags, words) in [
        ("--baseline frist", "`first`"),
        ("--vary species.first.weapon=twig --baseline swrod", "`sword`"),
        ("--vary species.first.weapon=twig --baseline sword,mail", "more values"),
        ("--level 50", "from 0 to 1"),
        ("--count 1x2", "1v2"),
        ("--side Blue", "needs --vary"),
    ] {
        assert_refused(&format!("matrix {DUEL} {flags}"), &[words]);
    }
}

#[test]
fn each_leader_of_the_forges_catalogue_is_clearly_beaten_against_some_armour() {
    let weapons = r#"--vary "species.challenger.weapon=\"war sabre\",\"long axe\",estoc,\"crow's beak\"""#;
    let result = json(&format!(
        "matrix scenarios/proving_ground.ron -n 200 {weapons} --vary species.fighter.armour=none,hide,plate"
    ));
    assert!(list(&result["tables"][0]["unbeaten"]).is_empty(), "{}", result["tables"]);
}

#[test]
fn with_a_precision_a_lopsided_cell_takes_fewer_battles_and_no_cell_is_wider() {
    let result = json(&format!("matrix {} --species rock,straw --precision 0.06", super::RING));
    let cells = super::list(&result["tables"][0]["cells"]).iter().flat_map(super::list);
    assert!(cells.clone().all(|cell| (0.01..=0.06).contains(&super::half_width(cell))), "{result}");
    // Wilson's interval around a half needs about (1.96 * 0.5 / 0.06)² battles.
    assert_eq!((cells.count(), &result["battles"]), (4, &serde_json::json!(300)));
}
