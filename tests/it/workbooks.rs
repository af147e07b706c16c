//! Definitions in `.xlsx` and `.ods` workbooks.

use std::io::{Cursor, Write};

use hexfray::Files;
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use tempfile::tempdir;
use zip::write::SimpleFileOptions;

use crate::sheets::resolved;
use crate::support::{assert_refused, assert_says, json, output, write};

/// Adds a sheet of rows whose cells are split at `|`. What is a number is stored as one.
pub fn sheet<'a>(book: &'a mut Workbook, name: &str, rows: &[&str]) -> &'a mut Worksheet {
    let sheet = book.add_worksheet().set_name(name).unwrap();
    for (row, cells) in (0..).zip(rows) {
        for (column, text) in (0..).zip(cells.split('|')) {
            match text.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, text).unwrap(),
            };
        }
    }
    sheet
}

pub fn xlsx(fill: impl FnOnce(&mut Workbook)) -> Vec<u8> {
    let mut book = Workbook::new();
    fill(&mut book);
    book.save_to_buffer().unwrap()
}

fn archive(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook with one sheet, "Units", of these rows of XML.
pub fn ods(rows: &[String]) -> Vec<u8> {
    let row = |cells: &String| match cells.starts_with("<table:table-row") {
        true => cells.clone(),
        false => format!("<table:table-row>{cells}</table:table-row>"),
    };
    let content =
        format!(r#"<table:table table:name="Units">{}</table:table>"#, String::from_iter(rows.iter().map(row)));
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    archive(&[("mimetype", kind), ("META-INF/manifest.xml", b"<manifest/>"), ("content.xml", content.as_bytes())])
}

pub fn cell(attributes: &str, shown: &str) -> String {
    format!("<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>")
}

pub fn texts(cells: &str) -> String {
    cells.split('|').map(|text| cell(r#"office:value-type="string""#, text)).collect()
}

/// The species that a workbook gives, as `export` writes them, and what `check` names as not used.
fn read(name: &str, bytes: &[u8]) -> (String, String) {
    let folder = tempdir().unwrap();
    let file = write(folder.path(), name, bytes);
    (output(&format!("export species {file}")), json(&format!("check {file}"))["files"][0]["unused"].to_string())
}

#[track_caller]
fn assert_book_refused(name: &str, bytes: &[u8], words: &[&str]) {
    let folder = tempdir().unwrap();
    assert_refused(&format!("check {}", write(folder.path(), name, bytes)), words);
}

fn several_sheets() -> Vec<u8> {
    xlsx(|book| {
        sheet(book, "Credits", &["Name|Role", "Ada|Art"]);
        sheet(
            book,
            "Beasts",
            &["Beasts, second draft", "", "|Species|Melee|Weapon|Armour", "|ox|3|horn|hide", "|Total|3"],
        );
        sheet(book, "Costs", &["species|cost|melee", "ox|12.5|3", "1911|4"]);
        sheet(book, "Our weapons", &["Name|Energy", "horn|2"]);
        sheet(book, "Kit", &["Name|Hardness", "hide|1"]);
        sheet(book, "Old", &["species|melee", "ox|9"]).set_hidden(true);
        sheet(book, "#Results", &["species|win rate", "ox|0.5"]);
    })
}

#[test]
fn every_sheet_of_definitions_is_read_and_the_others_are_named() {
    let (species, unused) = read("units.xlsx", &several_sheets());
    assert_eq!(species, "species,melee,weapon,armour,cost\nox,3,horn,hide,12.5\n1911,,,,4\n");
    assert_says(&unused, &["`Credits`", "`Old`, which is hidden", "`#Results`", "Beasts: row 1", "row 5, `Total`"]);
}

#[test]
fn a_scenario_includes_a_workbook_or_some_of_its_sheets_from_memory_too() {
    let files = Files::from_iter([("data/units.xlsx", several_sheets())]);
    let whole = resolved(files.clone(), r#""data/units.xlsx""#);
    assert_says(&whole, &[r#""horn": (energy: 2)"#, r#""hide": (hardness: 1)"#]);
    let some = resolved(files, r#""data/units.xlsx#costs", "data/units.xlsx#Old""#);
    assert_says(&some, &[r#""ox": (cost: 12.5, skills: (melee: 9))"#]);
    let folder = tempdir().unwrap();
    let file = write(folder.path(), "units.xlsx", several_sheets());
    assert_refused(&format!("export species {file}#Beast"), &["no sheet `Beast`", "did you mean `Beasts`?"]);
}

#[test]
fn a_cell_is_read_as_the_spreadsheet_shows_it() {
    let book = xlsx(|book| {
        let sheet =
            sheet(book, "Units", &["species|cost|health|hidden|aggro.chance|description|speed", "ox||1000|||2024"]);
        sheet.write(1, 1, Formula::new("0.1+0.2").set_result((0.1 + 0.2).to_string())).unwrap();
        sheet.write(1, 3, true).unwrap();
        sheet.write_with_format(1, 4, 1, &Format::new().set_num_format_index(9)).unwrap();
        sheet.write(1, 6, 3.000_000_000_000_000_4).unwrap();
        // A formula filled down past the table, and a note far from it.
        sheet.write(2, 1, Formula::new("C3*2").set_result("0")).unwrap();
        sheet.write(1_000_000, 16_000, "to do").unwrap();
    });
    let (species, unused) = read("units.xlsx", &book);
    let header = "species,cost,health,hidden,aggro,description,speed";
    assert_eq!(species, format!("{header}\nox,0.3,1000,true,(chance: 100),\"\"\"2024\"\"\",3\n"));
    assert_says(&unused, &["row 3", "row 1000001, `to do`"]);
}

#[test]
fn a_merged_cell_counts_for_all_that_it_covers() {
    let book = xlsx(|book| {
        let sheet = sheet(book, "Units", &["", "|melee|strength", "", "ox|3|5", "yak"]);
        for ((top, left, bottom, right), text) in [
            ((0, 0, 1, 0), "Species"),
            ((0, 1, 0, 2), "Skills"),
            ((0, 3, 1, 3), "Size"),
            ((2, 0, 2, 3), "Cattle"),
            ((3, 3, 4, 3), "Large"),
            ((4, 1, 4, 2), "2"),
        ] {
            sheet.merge_range(top, left, bottom, right, text, &Format::new()).unwrap();
        }
    });
    let (species, unused) = read("units.xlsx", &book);
    assert_eq!(species, "species,melee,strength,size\nox,3,5,Large\nyak,2,2,Large\n");
    assert_says(&unused, &["`Cattle`"]);
}

#[test]
fn a_fault_names_its_sheet_and_cell() {
    let with = |fill: &dyn Fn(&mut Worksheet)| xlsx(|book| fill(sheet(book, "Beasts", &["", "species|melee", "ox"])));
    let date = ExcelDateTime::from_ymd(2025, 1, 2).unwrap();
    let as_date = Format::new().set_num_format("d-mmm");
    for (book, cause) in [
        (with(&|sheet| _ = sheet.write(2, 1, 11)), "11 is out of range"),
        (with(&|sheet| _ = sheet.write(2, 1, Formula::new("1/0").set_result("#DIV/0!"))), "the error `#DIV/0!`"),
        (with(&|sheet| _ = sheet.write(2, 1, Formula::new("1+2"))), "saved without its result"),
        (with(&|sheet| _ = sheet.write_with_format(2, 1, &date, &as_date)), "holds a date"),
        (with(&|sheet| _ = sheet.write_with_format(2, 1, 1, &Format::new().set_num_format("0.0%"))), "100%"),
    ] {
        assert_book_refused("units.xlsx", &book, &["units.xlsx, sheet Beasts, cell B3\n", cause]);
    }
    let clash = xlsx(|book| {
        _ = [("One", "ox|1"), ("Two", "ox|2")].map(|(name, row)| _ = sheet(book, name, &["species|melee", row]))
    });
    assert_book_refused("units.xlsx", &clash, &["`melee` is given twice", "sheet One, cell B2", "sheet Two, cell B2"]);
}

#[test]
fn an_ods_has_repeats_merges_formulas_and_percentages() {
    let number =
        |value: f64, more: &str| cell(&format!(r#"office:value-type="float" office:value="{value}" {more}"#), "");
    let rest_of_row = r#"<table:table-cell table:number-columns-repeated="16000"/>"#;
    let gap =
        |rows: u32| format!(r#"<table:table-row table:number-rows-repeated="{rows}">{rest_of_row}</table:table-row>"#);
    let book = ods(&[
        gap(3),
        texts("Species|Melee|Strength|Size|Cost|aggro.chance") + rest_of_row,
        texts("ox")
            + &number(3.0, r#"table:number-columns-repeated="2""#)
            + &cell(r#"office:value-type="string" table:number-rows-spanned="2""#, "Large")
            + &number(12.5, r#"table:formula="of:=25/2""#)
            + &cell(r#"office:value-type="percentage" office:value="0.5""#, "50%"),
        texts("yak|2|1") + "<table:covered-table-cell/>" + &cell(r#"table:formula="of:=&quot;&quot;""#, ""),
        gap(1_048_000),
    ]);
    let species = "species,melee,strength,size,cost,aggro\nox,3,3,Large,12.5,(chance: 50)\nyak,2,1,Large,,\n";
    assert_eq!(read("units.ODS", &book), (species.to_owned(), "[]".to_owned()));

    for (bad, cause) in [
        (cell(r#"office:value-type="date" office:date-value="2025-01-02""#, "2 Jan"), "holds a date"),
        (cell(r#"office:value-type="string" office:string-value="" calcext:value-type="error""#, "#N/A"), "`#N/A`"),
        (r#"<table:table-cell table:formula="of:=1+2"/>"#.to_owned(), "without its result"),
    ] {
        let book = ods(&[gap(2), texts("species|melee"), texts("ox") + &bad]);
        assert_book_refused("units.ods", &book, &["sheet Units, cell B4\n", cause]);
    }
}

#[test]
fn a_small_workbook_that_unpacks_past_a_limit_is_refused() {
    let huge = archive(&[("xl/sharedStrings.xml", &vec![b' '; (64 << 20) + 1])]);
    assert_book_refused("units.xlsx", &huge, &["units.xlsx", "limit of 64 MB"]);
    let repeated = |rows: u32, cells: &str| {
        format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>"#)
    };
    let wide = cell(r#"office:value-type="string" table:number-columns-repeated="1000""#, "x");
    let far = r#"<table:table-cell table:number-columns-repeated="1000"/>"#.to_owned() + &texts("x");
    for (rows, limit) in [
        (vec![repeated(100_000, &wide)], "500000 cells"),
        (vec![repeated(10_000, &texts(&"x".repeat(10_000)))], "16 MB of text"),
        (vec![texts("x"), repeated(90_000, ""), far], "4000000 cells from A1"),
    ] {
        assert_book_refused("units.ods", &ods(&rows), &[limit]);
    }
}

#[test]
fn a_file_that_is_no_workbook_of_definitions_says_what_to_do() {
    assert_book_refused("units.xlsx", b"species,melee\nox,3\n", &["cannot be read as a workbook", "save it again"]);
    assert_book_refused("units.ods", &several_sheets(), &["cannot be read as a workbook"]);
    assert_book_refused("units.xls", b"", &["save it as .xlsx"]);
    let list = xlsx(|book| _ = sheet(book, "Beasts", &["creature|melee", "ox|3"]));
    assert_book_refused("units.xlsx", &list, &["Beasts", "head one column `species`"]);
    assert_refused("check absent.xlsx", &["cannot read absent.xlsx"]);
}
