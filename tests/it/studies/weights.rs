//! `hexfray weights`.

use super::{DUEL, list, number};
use crate::support::{assert_refused, json};

#[test]
fn stats_are_ranked_and_each_step_is_the_comparison_of_it() {
    let result = json(&format!("weights {DUEL} -n 200 --species first"));
    let stats = list(&result["stats"]);
    let place = |field: &str| stats.iter().position(|stat| stat["path"] == format!("species.first.{field}")).unwrap();
    let [melee, speed, agility] = ["skills.melee", "speed", "skills.agility"].map(place);
    for (step, value) in [("more", 4), ("less", 2)] {
        let red = &json(&format!("compare {DUEL} -n 200 --with species.first.skills.melee={value}"))["sides"][0];
        assert!(stats[melee][step]["value"] == red["difference"] && stats[melee][step]["interval"] == red["interval"]);
    }
    // Neither fighter ever moves, and a skill cannot go below 0.
    assert!(melee < speed && stats[speed]["more"]["value"] == 0.0 && stats[agility]["less"].is_null());
    assert!(stats[melee]["clear"] == true && stats[speed]["clear"] == false);
}

#[test]
fn any_number_can_be_weighed_by_any_metric() {
    let idle = "--set 'sides.*.policy=Idle' --set rules.round_limit=7";
    let result = json(&format!("weights {DUEL} -n 3 {idle} --stat rules.round_limit --metric Rounds"));
    assert_eq!(["more", "less"].map(|step| number(&result["stats"][0][step]["value"])), [1.0, -1.0]);
}

#[test]
fn unknown_species_and_paths_are_refused() {
    assert_refused(&format!("weights {DUEL} --species frist"), &["`first`"]);
    assert_refused(&format!("weights {DUEL} --stat rules.round_limt"), &["`round_limit`"]);
}

#[test]
fn a_number_that_the_file_leaves_out_is_weighed_from_its_default() {
    let value = |flags: &str| json(&format!("weights {DUEL} -n 2 {flags}"))["stats"][0]["value"].clone();
    assert_eq!(value("--stat weapons.sword.energy"), 2);
    assert_eq!(value("--stat weapons.sword.energy --set rules.attack_energy=5"), 5);
    assert_eq!(value("--stat weapons.maul.points"), 8);
    assert_eq!(value("--stat rules.lines.cover.2"), -5);
    assert_eq!(value("--stat sides.Red.units.Ada.skills.melee"), 3);
}

#[test]
fn with_a_precision_each_step_stops_once_its_own_interval_is_narrow_enough() {
    let stats = "--stat species.first.skills.melee --stat species.first.skills.mind";
    let result = json(&format!("weights {DUEL} {stats} --precision 0.03"));
    let [melee, mind] = [0, 1].map(|rank| super::half_width(&result["stats"][rank]["more"]));
    assert!((0.025..=0.03).contains(&melee) && mind <= 0.03, "{result}");
    // Mind changes no battle, so it is settled early, with a wider interval than more battles would give.
    assert!(number(&result["battles"]) > 200.0 && mind > 0.015, "{result}");
}
