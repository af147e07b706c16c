//! `fegyverek.yaml`, whose weapons have parts, and the generator's JSON, whose weapons have finished modes.

use super::record::Record;
use super::sections::{Sections, define, keep_first};
use super::tables;
use super::words::{HANDMADE, choice, look_up, same};
use crate::document::{Entry, Item, Node, Value};

impl Sections {
    pub(super) fn add_weapon(&mut self, record: &mut Record) -> Option<()> {
        let (name, at) = (record.require("név")?, record.item.span());
        let description = match record.get("módok") {
            Some(modes) => ("handmade", Some(self.handmade(modes, record))),
            None => ("parts", Some(parts(&mut Record::new(record.require("fegyver")?)))),
        };
        let traits = record.get("extrak").map(|list| at.list(list.each(|item| self.trait_id(item))));
        let weapon = at.fields([
            ("group", record.copy("kategória").filter(|group| group.as_text() != Some(""))),
            ("note", record.copy("megjegyzés")),
            ("belt", record.copy("övön_hordható")),
            ("traits", traits),
            description,
        ]);
        self.set_aside_rest(record, "a weapon");
        define(&mut self.weapons, name, weapon)
    }

    /// `pontos`, or `{"id": "pontos", "név": "Pontos"}`.
    fn trait_id(&mut self, item: Item) -> Option<Node> {
        if item.node.entries().is_empty() {
            return Some(item.node.clone());
        }
        let mut record = Record::new(item);
        let id = record.require("id")?;
        if let Some(title) = record.copy("név") {
            keep_first(&mut self.titles, title.under(id.name()?));
        }
        Some(id.node.clone())
    }

    fn handmade(&mut self, modes: Item, weapon: &mut Record) -> Node {
        let mut strength_limit = None;
        let read_mode = |mode| {
            let mut record = Record::new(mode);
            let mut node = self.row(&mut record, "jelleg");
            let flag = |flag| mode.span().node(Value::Bool(flag));
            let ranks = [("elsődleges", false), ("másodlagos", true)];
            let surface = record.copy("aktor").filter(|name| !name.as_text().is_some_and(|name| same(name, HANDMADE)));
            let more = [
                ("surface", surface),
                ("secondary", record.get("sebzéstípus").and_then(|rank| choice(rank, "rank", &ranks)).map(flag)),
                ("strikes", node.get("attack").is_none().then(|| flag(false))),
            ];
            node.merge(&mode.span().fields(more), mode.report);
            let limit = record.copy("erőlimit");
            strength_limit = strength_limit.take().or(limit);
            self.set_aside_rest(&record, "a mode");
            Some(node)
        };
        let (at, modes) = (modes.span(), modes.each(read_mode));
        let length = weapon.copy("fegyverhossz");
        at.fields([("length", length), ("strength_limit", strength_limit), ("modes", Some(at.list(modes)))])
    }
}

/// Whether a parameter of the designer's own has a table is not known until the constants are read too.
fn parts(record: &mut Record) -> Node {
    let at = record.item.span();
    let strength_limit = record.copy("erőbónusz_limit");
    let (mut parts, mut optional) = (Vec::new(), Vec::new());
    for entry in record.rest() {
        match look_up(&entry.key, &tables::NAMES) {
            Some(ours) => parts.push(Entry { key: ours.to_owned(), ..entry.clone() }),
            None => optional.push(entry.clone()),
        }
    }
    parts.extend(strength_limit.map(|limit| limit.under("strength_limit")));
    parts.extend((!optional.is_empty()).then(|| at.named(optional).under("optional")));
    Node::table(at, false, parts)
}
