//! `fegyverek.yaml`, whose weapons have parts, and the generator's JSON, whose weapons have finished modes.

use super::record::Record;
use super::sections::{Sections, define, keep_first};
use super::tables;
use super::words::{HANDMADE, choice, look_up, read_grip, same};
use crate::document::{Entry, Item, Node, Value};

/// The Speed that the generator gives a weapon whose attacks are not timed by it.
const NO_SPEED: f64 = 99.0;

impl Sections {
    pub(super) fn add_weapon(&mut self, record: &mut Record) -> Option<()> {
        let (name, at) = (record.require("név")?, record.item.span());
        if record.get("CÉ").is_some() && record.get("módok").is_none() && record.get("fegyver").is_none() {
            self.set_aside(&format!("the missile weapon {}", name.name()?), at);
            return None;
        }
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
        // The first mode's limit is the weapon's, and another mode has its own only where that differs.
        let mut first_limit: Option<Option<Node>> = None;
        let read_mode = |mode| {
            let mut record = Record::new(mode);
            let mut node = self.row(&mut record, "jelleg");
            let flag = |flag| mode.span().node(Value::Bool(flag));
            let ranks = [("elsődleges", false), ("másodlagos", true)];
            let surface = record.copy("aktor").filter(|name| !name.as_text().is_some_and(|name| same(name, HANDMADE)));
            let grip = record.get("forgatás").and_then(read_grip);
            let is_timed = node.get("speed").is_some_and(|speed| !matches!(speed.value, Value::Number(NO_SPEED)));
            let limit = record.copy("erőlimit");
            let first = first_limit.get_or_insert_with(|| limit.clone()).as_ref().map(Node::to_string);
            let more = [
                ("grip", grip.map(|(grip, _)| mode.span().word(grip.name()))),
                ("one_handed", grip.is_some_and(|(_, one_handed)| one_handed).then(|| flag(true))),
                ("timed", (!is_timed).then(|| flag(false))),
                ("strength_limit", limit.filter(|limit| Some(limit.to_string()) != first)),
                ("surface", surface),
                ("secondary", record.get("sebzéstípus").and_then(|rank| choice(rank, "rank", &ranks)).map(flag)),
                ("strikes", node.get("attack").is_none().then(|| flag(false))),
            ];
            node.merge(&mode.span().fields(more), mode.report);

            self.set_aside_rest(&record, "a mode");
            Some(node)
        };
        let (at, modes) = (modes.span(), modes.each(read_mode));
        let length = weapon.copy("fegyverhossz");
        at.fields([("length", length), ("strength_limit", first_limit.flatten()), ("modes", Some(at.list(modes)))])
    }
}

/// Whether a parameter of the designer's own has a table is not known until the constants are read too.
fn parts(record: &mut Record) -> Node {
    let at = record.item.span();
    let strength_limit = record.copy("erőbónusz_limit");
    let columns = [("sp", "Damage"), ("átütés", "Penetration")];
    let weight_adds = record.get("súly_delta_cél").and_then(|to| Some(to.span().word(choice(to, "figure", &columns)?)));
    let (mut parts, mut optional) = (Vec::new(), Vec::new());
    for entry in record.rest() {
        match look_up(&entry.key, &tables::NAMES) {
            // The table `idea` keeps its own name, so it is optional under either.
            Some(ours @ "idea") => optional.push(Entry { key: ours.to_owned(), ..entry.clone() }),
            Some(ours) => parts.push(Entry { key: ours.to_owned(), ..entry.clone() }),
            None => optional.push(entry.clone()),
        }
    }
    parts.extend(strength_limit.map(|limit| limit.under("strength_limit")));
    parts.extend(weight_adds.map(|column| column.under("weight_adds")));
    parts.extend((!optional.is_empty()).then(|| at.named(optional).under("optional")));
    Node::table(at, false, parts)
}
