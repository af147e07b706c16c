//! What `sim` says of why a side wins, in battles whose course is known.

use serde_json::{Value, json};

use super::{RING, list, number, prose, rows};
use crate::support::{assert_near, assert_says, json, output, write};

/// The mage heals the 2 points that its page has lost in round 1, and slays the idle ogre with its only attack in round 2.
const SPELLS: &str = r#"(
    map: Rect(width: 5, height: 1), rules: (round_limit: 3),
    abilities: {
        "mend": (target: Ally, range: 4, effects: [Heal(2)]),
        "bolt": (range: 4, effects: [Damage(damage: Lethal, points: 50, roll: false)]),
    },
    species: {"mage": (abilities: ["mend", "bolt"]), "page": (health: Points(10), policy: Idle), "ogre": (health: Points(3))},
    sides: [
        (name: "Tower", policy: Script([(when: Below(Round, 2), do: Cast("mend", "page")), (do: Cast("bolt", Nearest))]),
            units: [(species: "mage", at: (1, 0)), (species: "page", at: (0, 0), wounds: 2)]),
        (name: "Cave", policy: Idle, units: [(species: "ogre", at: (4, 0))]),
    ],
)"#;

fn named<'a>(items: &'a Value, key: &str, name: &str) -> &'a Value {
    list(items).iter().find(|own| own[key] == name).unwrap_or_else(|| panic!("no {name} in {items}"))
}

#[test]
fn kills_healing_and_the_worth_of_each_ability_go_to_whom_they_belong() {
    let folder = tempfile::tempdir().unwrap();
    let (file, units) = (write(folder.path(), "spells.ron", SPELLS), write(folder.path(), "units.csv", ""));
    let why = json(&format!("sim {file} -n 30 --worth --units-csv {units}"))["why"].clone();
    let killer = &named(&why["falls"], "species", "ogre")["killers"][0];
    assert_eq!((&killer["species"], &killer["kills"]), (&json!("mage"), &json!(30)));
    assert_near(&named(&why["healing"], "species", "mage")["given"], 2.0);
    assert_near(&named(&why["healing"], "species", "page")["received"], 2.0);
    for (name, worth) in [("mend", 0.0), ("bolt", 1.0)] {
        assert_eq!(named(&why["abilities"], "name", name)["uses"], 30);
        assert_near(&named(&why["abilities"], "name", name)["worth"]["value"], worth);
    }
    assert_eq!([0, 1].map(|round| number(&why["by_round"][round]["has_won"][0]["value"])), [0.0, 1.0]);
    let table = rows(&std::fs::read_to_string(units).unwrap());
    assert_eq!(["species", "kills", "healing_given"].map(|column| table[0][column].as_str()), ["mage", "1", "2"]);
}

#[test]
fn the_rows_hold_the_drafted_armies_which_tell_the_winner() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = write(folder.path(), "battles.csv", "");
    let command =
        format!("sim {RING} -n 200 --set sides.West.draft.from=[paper,scissors] --set sides.East.draft.from=[rock]");
    output(&format!("{command} --set rules.round_limit=60 --battles-csv {sheet}"));
    for row in rows(&std::fs::read_to_string(sheet).unwrap()) {
        let army = ["drafted_West_paper", "drafted_West_scissors", "drafted_East_rock"].map(|own| row[own].as_str());
        assert_eq!(army, if row["winner"] == "West" { ["1", "0", "1"] } else { ["0", "1", "1"] });
    }
    assert_says(&prose(&command), &["when it drafts 1 or more of", "need not cause it"]);
}

#[test]
fn the_side_that_loses_its_only_unit_first_never_wins() {
    let why = json(&format!("sim {RING} -n 100"))["why"].clone();
    let losses = list(&why["first_loss"]);
    assert!(losses.iter().any(|own| own["battles"] != 0) && losses.iter().all(|own| own["wins"] == 0), "{losses:?}");
}
