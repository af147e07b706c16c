//! `konstansok.yaml`: the tables of constants.

use super::record::Record;
use super::sections::Sections;
use super::words::{COLUMNS, GRIPS, look_up, read_grip, same};
use crate::document::{Entry, Item, Node, Report, Value};
use crate::forge::Column;
use crate::forge::constants::{Constants, Handling};

/// The tables and parts that have a name of ours. Any other keeps its own.
pub(super) const NAMES: [(&str, &str); 8] = [
    ("fegyverhossz", Constants::LENGTH),
    ("hossz", Constants::LENGTH),
    ("aktorok", Constants::SURFACES),
    ("aktor", Constants::SURFACES),
    ("fejdarab", "heads"),
    ("fejdarab_alap", "heads"),
    ("pengés", "bladed"),
    ("idea_default", "idea"),
];

const WEIGHTS: &str = "súly";
const NATURES: &str = "sebzésjelleg_alapérték";
const ONE_HANDED_USE: &str = "egykezes_forgatás";

/// The row that the generator takes from each table for a weapon that names none.
const DEFAULT_ROWS: [(&str, &str); 8] = [
    ("heads", "0"),
    ("bladed", "0"),
    ("láncos", "0"),
    ("hajlékony", "0"),
    ("idea", "0"),
    (WEIGHTS, "átlagos"),
    ("alapanyag", "acél"),
    ("szálfegyver_nyélanyag", "sima"),
];

/// Whether this is a table whose rows give something that adds up.
pub(super) fn fits(table: &Node) -> bool {
    let mut cells = table.entries().iter().flat_map(|row| row.node.entries());
    let others = ["sebzésjelleg", "forgatás", "extrak", WEIGHTS, "súly_számít", "mindig_emittált"];
    cells.any(|cell| COLUMNS.iter().chain(&others).any(|key| same(&cell.key, key)))
}

impl Sections {
    pub(super) fn add_table(&mut self, table: &Entry, report: &Report) {
        if !fits(&table.node) {
            return self.set_aside(&format!("`{}`", table.key), &table.key_span);
        }
        let (name, at) = (look_up(&table.key, &NAMES).unwrap_or(&table.key), &table.node.span);
        let mut rows = Vec::new();
        for row in table.node.entries() {
            if row.node.entries().is_empty() && row.node.as_text().is_some() {
                self.set_aside(&format!("`{}` of `{}`", row.key, table.key), &row.key_span);
                continue;
            }
            let mut record = Record::new(Item::new(&row.node, report));
            rows.extend(match same(name, ONE_HANDED_USE) {
                true => self.one_handed_use(row, &mut record),
                false => Some(Entry { node: self.table_row(name, &row.key, &mut record), ..row.clone() }),
            });
            self.set_aside_rest(&record, &format!("the rows of `{}`", table.key));
        }
        if same(name, ONE_HANDED_USE) {
            return self.settings.push(Node::table(at, false, rows).under("one_handed_use"));
        }
        if same(name, NATURES) {
            return self.settings.push(at.named(rows).under("natures"));
        }
        if same(name, WEIGHTS) {
            self.settings.push(table.key_span.quoted(name).under("weight_table"));
        }
        self.tables.push(Entry { key: name.to_owned(), node: at.named(rows), ..table.clone() });
    }

    fn table_row(&mut self, table: &str, key: &str, record: &mut Record) -> Node {
        let at = record.item.span();
        let is_default = look_up(table, &DEFAULT_ROWS).is_some_and(|default| same(default, key));
        let more = [
            (
                "grip",
                record
                    .get("forgatás")
                    .and_then(read_grip)
                    .map(|(grip, one_handed)| at.word(if one_handed { Handling::OneHand } else { grip }.name())),
            ),
            ("traits", record.copy("extrak")),
            ("belt", record.copy("övön_hordható")),
            ("default", is_default.then(|| at.node(Value::Bool(true)))),
            ("class", same(table, WEIGHTS).then(|| record.copy_number("id")).flatten()),
            ("weight", record.copy_number(WEIGHTS)),
            ("weight_counts", record.copy("súly_számít")),
        ];
        let mut node = self.row(record, "sebzésjelleg");
        node.merge(&at.fields(more), record.item.report);
        node
    }

    /// A row that the generator does not list as modes gives none here, and clears any of an earlier file.
    fn one_handed_use(&mut self, row: &Entry, record: &mut Record) -> Option<Entry> {
        let at = record.item.span();
        let limits = [
            ("penetration_limit", record.copy("átütés_max")),
            ("strength_limit", record.copy("erőbónusz_limit_max")),
            ("traits", record.copy("extrak")),
        ];
        let mut node = at.fields(figures(record).into_iter().chain(limits));
        let grip = look_up(&row.key, &GRIPS).filter(|grip| *grip != Handling::OneHand);
        if record.get("mindig_emittált").and_then(Item::flag) != Some(true) || grip.is_none() {
            self.set_aside(&format!("`{}` of `{ONE_HANDED_USE}`, which gives no modes", row.key), &row.key_span);
            node = at.node(Value::None);
        }
        Some(node.under(grip?.key()))
    }

    /// What a row of a table and a finished mode have in common.
    pub(super) fn row(&mut self, record: &mut Record, nature_key: &'static str) -> Node {
        let nature = record.get(nature_key);
        let words = [
            ("type", nature.and_then(|nature| self.damage_type(nature))),
            ("nature", nature.map(|nature| nature.node.clone())),
        ];
        record.item.span().fields(figures(record).into_iter().chain(words))
    }
}

fn figures(record: &mut Record) -> [(&'static str, Option<Node>); Column::ALL.len()] {
    Column::ALL.map(|column| (column.key(), record.copy(COLUMNS[column as usize])))
}
