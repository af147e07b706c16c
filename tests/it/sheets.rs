//! Species and weapons in CSV.

use std::fs;

use tempfile::tempdir;

use crate::scenarios::FILES;
use crate::support::{assert_refused, output, write};

#[test]
fn a_sheet_gives_the_same_species_as_ron() {
    let folder = tempdir().unwrap();
    let ron = r#"(species: {
        "ogre": (skills: (melee: 3, strength: 7), weapon: "maul", size: Large, health: Points(40), cost: 12.5,
            spare: ["knife", "sickle"]),
        "lány": (skills: (melee: 5, strength: 1), weapon: "knife", cost: 4),
        "волк": (skills: (melee: 6, strength: 2), cost: 1200),
    })"#;
    let species = |file: &str| output(&format!("export species @forge {file}"));
    assert_eq!(species(&format!("{FILES}/species.csv")), species(&write(folder.path(), "same.ron", ron)));
}

#[test]
fn a_sheet_may_be_saved_as_spreadsheets_save_them() {
    let folder = tempdir().unwrap();
    for sheet in [
        "\u{feff}Our weapons;;\r\n;;\r\nName;DAMAGE;Might Limit\r\n\r\naxe;Serious;1,5\r\n;;\r\n",
        "weapon\tdamage\tmight_limit\t# remarks\naxe \t Serious\t1.50\theavy, slow\n# to do: bows\n",
        "sep=,\n,Weapon,Damage,Might-limit,\n0,axe,Serious,\"1,5\",\n",
    ] {
        let file = write(folder.path(), "arms.CSV", sheet);
        assert_eq!(
            output(&format!("export weapons {file}")),
            "weapon,damage,might_limit\naxe,Serious,1.5\n",
            "{sheet}"
        );
    }
}

#[test]
fn what_is_exported_reads_back_the_same() {
    let folder = tempdir().unwrap();
    let tricky = r#"(weapons: {"=yes": (), "no": (), "axe (old)": ()}, species: {
        "-a, b": (weapon: "=yes", spare: ["no", "axe (old)"], parts: {"Head": (vital: true)}), "12": (weapon: "no"),
    })"#;
    let tricky = write(folder.path(), "tricky.ron", tricky);
    let cases = [("scenarios/ford.ron", "--set 'armours.mail=()'"), (&tricky, ""), ("@forge", "@forge")];
    for (file, base) in cases {
        let sheets = ["species", "weapons"].map(|section| {
            let path = write(folder.path(), &format!("{section}.csv"), "");
            output(&format!("export {section} {file} --output {path}"));
            path
        });
        for section in ["species", "weapons"] {
            let written = fs::read_to_string(folder.path().join(format!("{section}.csv"))).unwrap();
            assert_eq!(
                format!("\u{feff}{}", output(&format!("export {section} {base} {}", sheets.join(" ")))),
                written
            );
        }
    }
}

#[test]
fn a_fault_in_a_sheet_names_its_line_and_cause() {
    let folder = tempdir().unwrap();
    for (sheet, words) in [
        ("species,melee\nwolf,4\nrat,11\n", ["bad.csv:3:5", "out of range"]),
        ("species,meele\nwolf,4\n", ["bad.csv:1:9", "`meele`"]),
        ("species,cost\nwolf,1,5\n", ["bad.csv:2", "needs quotes"]),
        ("species;health\nwolf;1.000\n", ["bad.csv:2", "thousands"]),
        ("species,melee\nwolf,4\nwolf,5\n", ["bad.csv:3", "twice"]),
        ("species,melee,Melee\nwolf,4,5\n", ["bad.csv:1", "two columns"]),
        ("species,melee\n,4\n", ["bad.csv:2", "no name"]),
        ("wolf,4\n", ["bad.csv:1", "no header"]),
    ] {
        assert_refused(&format!("export species {}", write(folder.path(), "bad.csv", sheet)), &words);
    }
}
