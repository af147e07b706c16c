//! `hexfray audit`, and the warnings of other studies about upgrades that harm.

use hexfray::Blueprint;
use hexfray::study::{Audit, CancelToken, Error};
use serde_json::Value;

use super::{DOUBLE, DUEL, covers, list, number, prose, rows};
use crate::support::{json, output, write};

const DEN: &str = "tests/it/studies/files/den.ron";
const BRIEFLY: &str = "-n 40 --practice-battles 40";

/// The path and value of each harmful upgrade.
fn harms(result: &Value) -> Vec<String> {
    let harm = |harm: &Value| format!("{}={}", harm["path"].as_str().unwrap(), harm["value"]);
    let mut harms: Vec<_> = list(&result["harmful_upgrades"]).iter().map(harm).collect();
    harms.sort();
    harms
}

#[test]
fn an_audit_finds_better_play_the_range_that_it_makes_and_upgrades_that_harm() {
    let audit = json(&format!("audit {DEN} {BRIEFLY} --seed 5"));
    let [scouts, bears] = list(&audit["sides"]) else { panic!("{audit}") };
    assert!(scouts["win_rate"] == 1.0 && scouts["gain"]["value"] == 0.0 && scouts["better_play"].is_null(), "{scouts}");
    let gain = number(&bears["gain"]["value"]);
    assert!(gain > 0.8 && covers(&bears["gain"], gain), "{bears}");
    assert!((number(&scouts["range"][0]) - (1.0 - gain)).abs() < 1e-9 && scouts["range"][1] == 1.0, "{scouts}");
    assert!(bears["range"][0] == 0.0 && number(&bears["range"][1]) == gain, "{bears}");

    assert_eq!(harms(&audit), ["species.scout.speed=5", "species.scout.speed=8"]);
    let harm = &audit["harmful_upgrades"][0];
    assert!(harm["side"] == "Scouts" && number(&harm["interval"][1]) < -0.5, "{harm}");
    let run = format!("run {DEN} --seed 5 --battle {}", harm["battle"]);
    let ending = |flags: &str| {
        output(&format!("{run} {flags}")).lines().rfind(|line| line.starts_with("Victory")).unwrap().to_owned()
    };
    assert!(ending("").contains("Scouts") && ending(&format!("--set {}", harm["with"][0])).contains("Bears"));
}

#[test]
fn an_audit_finds_what_only_practice_teaches_and_what_it_names_gives_that_gain() {
    // With no time to spare, and an objective that a Tactician cannot read.
    let blind = "--set 'sides.Guild.objective=Below(Standing(Species(\"king\")), 1)' --set sides.Guild.learned.species.double.priority=2";
    let audit = json(&format!("audit {DOUBLE} -n 60 --practice-battles 800 {blind}"));
    let (guild, play) = (&audit["sides"][0], &audit["sides"][0]["better_play"]);
    assert!(guild["win_rate"] == 0.0 && number(&guild["gain"]["value"]) > 0.8, "{guild}");
    let flag = |field: &str| play[field].as_str().map(|value| format!("--set 'sides.Guild.{field}={value}'"));
    let flags = [flag("policy"), flag("learned")].map(Option::unwrap_or_default).join(" ");
    assert_eq!(json(&format!("sim {DOUBLE} -n 60 {blind} {flags}"))["sides"][0]["win_rate"], guild["gain"]["value"]);
}

#[test]
fn a_species_that_both_sides_field_is_upgraded_on_one_side_at_a_time() {
    let audit = json(&format!("audit {DUEL} -n 4 --practice-battles 8 --set sides.Blue.units.0.species=first"));
    // Two speeds, energy and Riposte, for each side.
    assert_eq!(audit["upgrades"], 8);
}

#[test]
fn an_audit_reads_alike_on_any_threads_and_in_each_format() {
    let audit = format!("audit {DEN} {BRIEFLY}");
    let text = output(&format!("{audit} --threads 1"));
    assert_eq!(text, output(&format!("{audit} --threads 3")));
    assert!(
        ["The win rate of Scouts is 100.0%, but runs from", "It is a lower", "--battle 0"]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
    let sheet = rows(&output(&format!("{audit} --format csv")));
    assert_eq!(sheet.iter().filter(|row| row["measure"] == "harmful_upgrade").count(), 2);

    let token = CancelToken::new();
    token.cancel();
    assert!(matches!(Audit::new(&Blueprint::load(DEN).unwrap()).cancel_with(&token).run(), Err(Error::Cancelled)));
}

#[test]
fn four_studies_warn_of_an_upgrade_that_harms_whatever_they_measure() {
    for (study, harm) in [
        (format!("compare {DEN} --with species.scout.speed=5 --side Bears"), "species.scout.speed=5"),
        (format!("weights {DEN} --stat species.scout.speed --metric Rounds"), "species.scout.speed=3"),
        (format!("weights {DEN} --stat species.scout.speed --set species.scout.speed=3"), "species.scout.speed=3"),
        (
            format!("sweep {DEN} --vary sides.Scouts.units.Pip.speed=5,1 --vary rules.round_limit=9"),
            "sides.Scouts.units.Pip.speed=5",
        ),
        (format!("tune {DEN} --vary species.scout.speed=1..3"), "species.scout.speed=3"),
    ] {
        let study = format!("{study} -n 40");
        assert_eq!(harms(&json(&study)), [harm], "{study}");
        let text = prose(&study);
        assert!(text.contains(&format!("Warning: {harm}")) && text.contains("With --practice"), "{text}");
    }
    let folder = tempfile::tempdir().unwrap();
    let sweep = format!("sweep {DEN} -n 40 --vary species.scout.speed=1..3");
    let shards = ["1", "2"].map(|share| write(folder.path(), share, output(&format!("{sweep} --shard {share}/2"))));
    assert_eq!(output(&format!("merge {}", shards.join(" "))), output(&sweep));
}

#[test]
fn a_fall_is_no_fault_of_the_ai_if_the_change_is_not_a_plain_upgrade() {
    for change in [
        "species.scout.speed=5 rules.round_limit=9",
        "species.scout.speed=5 species.scout.energy=29",
        "species.scout.speed=5 species.bear.riposte=1",
    ] {
        let comparison = json(&format!("compare {DEN} -n 40 --with {change}"));
        assert!(number(&comparison["sides"][0]["difference"]) < -0.5 && harms(&comparison).is_empty(), "{change}");
    }
}
