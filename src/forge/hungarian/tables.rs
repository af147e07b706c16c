//! `konstansok.yaml`: the tables of constants.

use super::record::Record;
use super::sections::Sections;
use super::words::{COLUMNS, look_up, read_grip, same};
use crate::document::{Entry, Item, Node, Report};
use crate::forge::Column;
use crate::forge::constants::Constants;

/// The tables and parts that have a name of ours. Any other keeps its own.
pub(super) const NAMES: [(&str, &str); 7] = [
    ("fegyverhossz", Constants::LENGTH),
    ("hossz", Constants::LENGTH),
    ("aktorok", Constants::SURFACES),
    ("aktor", Constants::SURFACES),
    ("fejdarab", "heads"),
    ("fejdarab_alap", "heads"),
    ("pengés", "bladed"),
];

/// Whether this is a table whose rows give something that adds up.
pub(super) fn fits(table: &Node) -> bool {
    let mut cells = table.entries().iter().flat_map(|row| row.node.entries());
    cells.any(|cell| COLUMNS.iter().chain(&["sebzésjelleg", "forgatás", "extrak"]).any(|key| same(&cell.key, key)))
}

impl Sections {
    pub(super) fn add_table(&mut self, table: &Entry, report: &Report) {
        if !fits(&table.node) {
            return self.set_aside(&format!("`{}`", table.key), &table.key_span);
        }
        let mut rows = Vec::new();
        for row in table.node.entries() {
            if row.node.entries().is_empty() && row.node.as_text().is_some() {
                self.set_aside(&format!("`{}` of `{}`", row.key, table.key), &row.key_span);
                continue;
            }
            let mut record = Record::new(Item::new(&row.node, report));
            let mut node = self.row(&mut record, "sebzésjelleg");
            record.copy("extrak").into_iter().for_each(|traits| node.put("traits", traits));
            self.set_aside_rest(&record, &format!("the rows of `{}`", table.key));
            rows.push(Entry { node, ..row.clone() });
        }
        let name = look_up(&table.key, &NAMES).unwrap_or(&table.key);
        self.tables.push(Entry { key: name.to_owned(), node: table.node.span.named(rows), ..table.clone() });
    }

    /// What a row of a table and a finished mode have in common.
    pub(super) fn row(&mut self, record: &mut Record, nature_key: &'static str) -> Node {
        let figures = Column::ALL.map(|column| (column.key(), record.copy(COLUMNS[column as usize])));
        let nature = record.get(nature_key);
        let words = [
            ("grip", record.get("forgatás").and_then(read_grip)),
            ("type", nature.and_then(|nature| self.damage_type(nature))),
            ("nature", nature.map(|nature| nature.node.clone())),
        ];
        record.item.span().fields(figures.into_iter().chain(words))
    }
}
