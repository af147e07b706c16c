//! `hexfray sweep`.

use super::{DUEL, list, prose, rows};
use crate::support::{assert_refused, json, output};

const AXES: &str = "--vary species.first.skills.melee=3..5 --vary species.first.weapon=twig,maul";

#[test]
fn each_combination_is_the_batch_that_sim_fights_with_those_values() {
    let result = json(&format!("sweep {DUEL} -n 50 {AXES}"));
    let combinations = (3..=5).flat_map(|melee| [(melee, "twig"), (melee, "maul")]);
    assert_eq!(list(&result["cells"]).len(), 6);
    for (cell, (melee, weapon)) in list(&result["cells"]).iter().zip(combinations) {
        assert_eq!(
            cell["set"],
            serde_json::json!({"species.first.skills.melee": melee, "species.first.weapon": weapon})
        );
        let flags = format!("--set species.first.skills.melee={melee} --set species.first.weapon={weapon}");
        assert_eq!(cell["sides"], json(&format!("sim {DUEL} -n 50 {flags}"))["sides"]);
    }
}

#[test]
fn two_paths_give_a_heat_map_and_a_row_of_csv_for_each_cell_and_side() {
    let text = prose(&format!("sweep {DUEL} -n 20 {AXES}"));
    assert!(text.contains("species.first.skills.melee twig maul 3 "), "{text}");
    let sheet = rows(&output(&format!("sweep {DUEL} -n 20 {AXES} --format csv")));
    assert_eq!(sheet.len(), 12);
    assert_eq!(
        ["species.first.skills.melee", "species.first.weapon", "side"].map(|key| &sheet[11][key]),
        ["5", "maul", "Blue"]
    );
}

#[test]
fn the_verdict_names_the_most_even_cell_and_finds_no_change_where_there_is_none() {
    // Melee 5 meets Melee 5.
    let text = prose(&format!("sweep {DUEL} -n 100 --vary species.first.skills.melee=1..9:2"));
    assert!(text.contains("nearest to even at melee=5"), "{text}");
    assert!(prose(&format!("sweep {DUEL} -n 50 --vary species.first.speed=1..3")).contains("no clear change"));
}

#[test]
fn a_star_is_every_defined_name() {
    let result = json(&format!("sweep {DUEL} -n 1 --vary 'species.first.weapon=*'"));
    let names: Vec<_> = list(&result["cells"]).iter().map(|cell| &cell["set"]["species.first.weapon"]).collect();
    assert_eq!(names, ["sword", "twig", "maul"]);
}

#[test]
fn a_bad_study_is_refused_before_any_work() {
    for (flags, words) in [
        ("--vary species.first.skills.mele=1..3", "did you mean `melee`"),
        ("--vary species.first.speed=6..1", "empty"),
        ("--vary species.first.weapon=sword,mual", "`maul`"),
        ("--vary species.first.speed=59..61", "60"),
        (
            "--vary species.first.energy=1..200 --vary species.second.energy=1..101",
            "20200 cells, and the limit is 20000",
        ),
        ("--vary species.first.speed=1 --vary species.first.speed=2", "twice"),
    ] {
        assert_refused(&format!("sweep {DUEL} -n 1000000000 {flags}"), &[words]);
    }
}
