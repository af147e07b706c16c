//! Species and weapons in CSV.

use std::fs;

use hexfray::{Files, Scenario};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tempfile::tempdir;

use crate::scenarios::FILES;
use crate::support::{assert_refused, assert_says, hexfray, json, output, write};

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
        ("species,cost\nox,1 2\n", ["bad.csv:2", "plain digits"]),
        ("wolf,4\n", ["bad.csv:1", "no header"]),
        ("species,description\nox,\"big\nelk,shy\n", ["bad.csv:2:4", "quote is not closed"]),
        ("species;description\nox;\"big\nelk;shy\nyak;\"slow\"\n", ["bad.csv:2:4", "quote is not closed"]),
        ("\"Our beasts\nspecies,melee\nox,3\n", ["bad.csv:1:1", "quote is not closed"]),
        ("cost,species\n#N/A,ox\n", ["bad.csv:2:1", "the error `#N/A`"]),
        ("species,melee\nox,1\n#REF!,3\n", ["bad.csv:3:1", "the error `#REF!`"]),
        ("glyph;species\n#ÉRTÉK!;ox\n", ["bad.csv:2:1", "the error `#ÉRTÉK!`"]),
        ("species,melee,skills\nox,3,(melee: 4)\n", ["bad.csv:2", "`melee` is given twice"]),
        (&format!("species,melee\nox,3{}9\n", ",".repeat(400)), ["bad.csv:2", "under no heading"]),
    ] {
        assert_refused(&format!("export species {}", write(folder.path(), "bad.csv", sheet)), &words);
    }
}

/// The species that a sheet gives, as `export` writes them, and what `check` names as not used.
fn read(sheet: &str) -> (String, String) {
    let folder = tempdir().unwrap();
    let file = write(folder.path(), "units.csv", sheet);
    (output(&format!("export species {file}")), json(&format!("check {file}"))["files"][0]["unused"].to_string())
}

#[test]
fn every_command_that_reads_a_sheet_names_a_skipped_row_once() {
    let folder = tempdir().unwrap();
    let sheet = write(folder.path(), "units.csv", "species,melee\nox,3\nelk,1\nTotal,4\n");
    let sides =
        r#"(name: "A", units: [(species: "ox", at: (0, 0))]), (name: "B", units: [(species: "elk", at: (1, 0))])"#;
    let scenario = format!(r#"(include: ["units.csv"], map: Rect(width: 2, height: 1), sides: [{sides}])"#);
    let scenario = write(folder.path(), "duel.ron", scenario);
    let gauntlet = r#"Gauntlet(party: "A", steps: [Battle("duel.ron"), Battle("duel.ron")])"#;
    let gauntlet = write(folder.path(), "twice.ron", gauntlet);
    for command in [
        format!("export species {sheet}"),
        format!("forge @forge {sheet}"),
        format!("attack tests/it/files/request.json --rules {sheet}"),
        format!("run {scenario}"),
        format!("sim {scenario} -n 2"),
        format!("odds {scenario} --attacker ox --target elk"),
        format!("play {scenario} --plain --practice --practice-battles 8"),
        format!("gauntlet {gauntlet} -n 2"),
        format!("check {gauntlet}"),
    ] {
        let ended = hexfray(&command).assert().success();
        let notes = String::from_utf8_lossy(&ended.get_output().stderr);
        assert_eq!(notes.matches("`Total`").count(), 1, "{command}: {notes}");
    }
}

#[test]
fn a_hash_before_a_digit_numbers_a_row_or_starts_a_name() {
    let (both, none) = ("species,melee\nox,3\nelk,1\n".to_owned(), "[]".to_owned());
    assert_eq!(read("#,species,melee\n#1,ox,3\n#2,elk,1\n"), (both.clone(), none.clone()));
    assert_eq!(read("#,species,melee\n#REF!,ox,3\n#REF!,elk,1\n"), (both, none.clone()));
    assert_eq!(read("species,melee\n#1 ox,3\n"), ("species,melee\n'#1 ox,3\n".to_owned(), none));
}

#[test]
fn a_row_that_defines_nothing_is_skipped_and_named() {
    for (sheet, words) in [
        ("species,melee\nox,3\n#elk,1\n", ["row 3", "`#elk`"]),
        ("melee,species\n3,ox\n#1,elk\n", ["row 3", "`#1`"]),
        ("#,species,melee\n1,ox,3\n#2,elk,1\n", ["row 3", "`#2`"]),
        ("species,melee\nox,3\n\nTotal,3\n", ["row 4", "`Total`"]),
        (",species,melee\n1,ox,3\nAverage:,,3.0\n", ["row 3", "`Average:`"]),
        ("Name,Our beasts\nspecies,melee\nox,3\n", ["row 1", "above the header"]),
        ("Unit,Skills\nspecies,melee\nox,3\n", ["row 1", "above the header"]),
        ("species,melee\nox,3\n,\nSource: the third playtest,\n", ["row 4", "a note"]),
        ("species,melee,Notes\nox,3,strong\n", ["column", "`Notes`"]),
        (",species,melee\ncattle,ox,3\n", ["column A", "no heading"]),
    ] {
        let (species, unused) = read(sheet);
        assert_eq!(species, "species,melee\nox,3\n", "{sheet}");
        assert_says(&unused, &words);
    }
}

#[test]
fn a_species_may_still_be_called_total_or_have_no_fields() {
    assert_eq!(read("species,size\nox,Large\nTotal,Huge\n\nelk\n").0, "species,size\nox,Large\n'Total,Huge\nelk,\n");
}

#[test]
fn thousands_may_be_spaced() {
    assert_eq!(read("species;cost\nox;1 200\nelk;1\u{a0}200,5\n").0, "species,cost\nox,1200\nelk,1200.5\n");
}

#[test]
fn rows_between_two_stray_quotes_are_pointed_out() {
    assert_says(&read("species,melee,description\nox,3,\"big\nelk,1,6 ft 2\"\n").1, &["row 2", "look like rows"]);
}

#[test]
fn a_column_of_text_takes_any_text() {
    let mut files = Files::new();
    files.insert("arms.csv", "weapon,reach\n1911,1\nAxe(old),1\nyes,1\n");
    files.insert(
        "units.csv",
        "species,description,weapon,glyph\na,[WIP] big,1911,1\nb,(boss) small,Axe(old),(\nc,2024,yes,[\nd,1.000,,\n",
    );
    assert_says(
        &resolved(files, r#""arms.csv", "units.csv""#),
        &[
            r#""a": (description: "[WIP] big", weapon: "1911", glyph: "1")"#,
            r#""b": (description: "(boss) small", weapon: "Axe(old)", glyph: "(")"#,
            r#""c": (description: "2024", weapon: "yes", glyph: "[")"#,
            r#""d": (description: "1.000")"#,
        ],
    );
}

/// The whole text of a scenario that includes some of `files`.
pub fn resolved(mut files: Files, includes: &str) -> String {
    let side = |x| format!(r#"(name: "side {x}", units: [(species: "stand-in", at: ({x}, 0))])"#);
    let battle =
        format!(r#"map: Rect(width: 2, height: 1), species: {{"stand-in": ()}}, sides: [{}, {}]"#, side(0), side(1));
    files.insert("battle.ron", format!("(include: [{includes}], {battle})"));
    Scenario::load_from(&files, "battle.ron").unwrap().to_ron(0)
}

/// Text that a sheet could take for something else.
fn awkward(extra: &'static [&'static str]) -> impl Strategy<Value = String> {
    const PIECES: &str = "#|#1|#N/A|'|\"|=|+|-|@|,|;| |\u{a0}|\u{200b}|\u{feff}|[|]|(|)|{|\\|```|none|yes|TRUE|Total|mean|\
        species|weapon|name|;species;melee;cost;size;speed;health;energy;glyph;like;|1.000|1,5|2024|007|1e3|Points(3)|ox|ő|🐺|.|: |*|%";
    let pieces: Vec<_> = PIECES.split('|').chain(extra.iter().copied()).collect();
    prop::collection::vec(select(pieces), 1..4).prop_map(|pieces| pieces.concat().chars().take(80).collect())
}

#[test]
fn whatever_is_exported_reads_back_the_same() {
    let names = || prop::collection::btree_set(awkward(&[]).prop_filter("a name", |name| !name.trim().is_empty()), 30);
    let texts = prop::collection::vec(awkward(&["", "\n", "\r\n", "\t", "\u{1b}", "\u{2028}"]), 30);
    let config = Config { cases: 25, failure_persistence: None, max_shrink_iters: 50, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let (folder, quoted) = (tempdir().unwrap(), |text: &String| ron::to_string(text).unwrap());
    let reads_back = runner.run(&(names(), names(), texts), |(species, weapons, texts)| {
        let weapons: Vec<_> = weapons.iter().map(quoted).collect();
        let arms = weapons.iter().map(|name| format!("{name}: (might: -1.5, surface: {name}, unarmed: true)"));
        // The first has every field, so that the columns are in the order of the fields.
        let units = species.iter().zip(&weapons).zip(&texts).enumerate().map(|(index, ((name, weapon), text))| {
            let (name, text) = (quoted(name), quoted(text));
            let words =
                format!("description: {text}, weapon: {weapon}, spare: [{weapon}], health: Points(3), shield: none");
            match index % 3 {
                0 => format!("{name}: (skills: (melee: 3), cost: 12.5, {words}, parts: {{{name}: (vital: true)}})"),
                1 => format!("{name}: (skills: (melee: 4))"),
                _ => format!("{name}: ()"),
            }
        });
        let ron = format!(
            "(weapons: {{{}}}, species: {{{}}})",
            Vec::from_iter(arms).join(","),
            Vec::from_iter(units).join(",")
        );
        let (file, mut files) = (write(folder.path(), "written.ron", &ron), Files::new());
        files.insert("written.ron", &ron);
        for section in ["species", "weapons"] {
            files.insert(format!("{section}.csv"), output(&format!("export {section} {file}")));
        }
        prop_assert_eq!(
            resolved(files.clone(), r#""written.ron""#),
            resolved(files, r#""weapons.csv", "species.csv""#)
        );
        Ok(())
    });
    reads_back.unwrap();
}
