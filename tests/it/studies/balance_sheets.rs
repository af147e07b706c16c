//! `hexfray balance --out`, as a copy of a sheet.

use std::io::{Cursor, Read};

use crate::support::{assert_refused, output, write};
use crate::workbooks::{cell, ods, sheet, texts, xlsx};

/// Idle units from a sheet. The guard must come to 40 energy and the wolf to 20.
fn scenario(sheet: &str) -> String {
    format!(
        r#"(include: ["{sheet}"], map: Rect(width: 4, height: 1), rules: (round_limit: 1),
        sides: [
            (name: "Town", policy: Idle, units: [(species: "guard", at: (0, 0))]),
            (name: "Pack", policy: Idle, units: [(species: "wolf", at: (3, 0))]),
        ],
        expect: [(metric: Energy("guard"), between: (37, 43)), (metric: Energy("wolf"), between: (17, 23))])"#
    )
}

/// The copy of a sheet, and its species as `export` writes them.
fn copied(ending: &str, bytes: &[u8], values: &str) -> (Vec<u8>, String) {
    let (folder, name) = (tempfile::tempdir().unwrap(), format!("units.{ending}"));
    write(folder.path(), &name, bytes);
    let (file, out) =
        (write(folder.path(), "war.ron", scenario(&name)), write(folder.path(), &format!("new.{ending}"), ""));
    output(&format!("balance {file} -n 200 --vary 'species.*.energy={values}' --out {out}"));
    (std::fs::read(folder.path().join(format!("new.{ending}"))).unwrap(), output(&format!("export species {out}")))
}

#[test]
fn a_csv_keeps_every_byte_but_those_of_the_changed_cells() {
    let text = |guard: &str, wolf: &str| {
        format!(
            "\u{feff}Units\r\n\r\nspecies,notes,energy\r\n#guard,old,9\r\nguard,\"é, \"\"x\"\"\r\ny\", {guard} \r\nrat,,7\r\nwolf{wolf}"
        )
    };
    let (before, after) = (text("10", ""), text("40", ",,20"));
    assert_eq!(String::from_utf8(copied("csv", before.as_bytes(), "20,40").0).unwrap(), after);
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(copied("csv", &utf16(&before), "20,40").0, utf16(&after));
}

#[test]
fn a_csv_with_semicolons_and_decimal_commas_keeps_them() {
    let (copy, _) = copied("csv", b"species;energy;cost\nguard;10;1,5\nwolf;20;2\n", "40");
    assert_eq!(String::from_utf8(copy).unwrap(), "species;energy;cost\nguard;40;1,5\nwolf;20;2\n");
}

fn part(workbook: &[u8], name: &str) -> String {
    let mut text = String::new();
    zip::ZipArchive::new(Cursor::new(workbook)).unwrap().by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_workbook_keeps_its_other_sheets_and_cells() {
    let book = xlsx(|book| {
        sheet(book, "Notes", &["nothing here"]);
        sheet(book, "A & B", &["species|energy|speed", "guard|10|4", "wolf||6"]);
    });
    let (copy, species) = copied("xlsx", &book, "20,40");
    assert_eq!(species, "species,energy,speed\nguard,40,4\nwolf,20,6\n");
    assert_eq!(part(&copy, "xl/worksheets/sheet1.xml"), part(&book, "xl/worksheets/sheet1.xml"));
}

#[test]
fn cells_that_a_workbook_stores_as_one_are_split() {
    let tens = cell(r#"office:value-type="float" office:value="10" table:number-columns-repeated="3""#, "10");
    let book = ods(&[texts("species|speed|energy|mana"), texts("guard") + &tens, texts("wolf")]);
    assert_eq!(copied("ods", &book, "20,40").1, "species,speed,energy,mana\nguard,10,40,10\nwolf,,20,\n");
}

#[test]
fn a_value_that_the_sheet_does_not_decide_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let units = write(folder.path(), "units.csv", "species,energy\nguard,10\nwolf,30\n");
    let (file, out) = (write(folder.path(), "war.ron", scenario("units.csv")), write(folder.path(), "new.csv", "kept"));
    let balance = format!("balance {file} -n 1000000000 --vary 'species.*.energy=20,40'");
    assert_refused(
        &format!("{balance} --vary species.wolf.speed=1..9 --out {out}"),
        &["no cell", "species.wolf.speed"],
    );
    assert_refused(&format!("{balance} --set species.wolf.energy=25 --out {out}"), &["B3", "overruled"]);
    assert_refused(&format!("{balance} --out {units}"), &["reads it"]);
    assert_eq!(std::fs::read(folder.path().join("new.csv")).unwrap(), b"kept");

    let book = xlsx(|book| {
        let formula = rust_xlsxwriter::Formula::new("=B2*3").set_result("30");
        sheet(book, "Units", &["species|energy", "guard|10", "wolf"]).write(2, 1, formula).unwrap();
    });
    write(folder.path(), "units.xlsx", book);
    write(folder.path(), "war.ron", scenario("units.xlsx"));
    assert_refused(&format!("{balance} --out {}", write(folder.path(), "new.xlsx", "")), &["B3", "formula"]);
}
