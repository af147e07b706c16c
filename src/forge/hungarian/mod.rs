//! The files of the Szilánk weapon generator, whose keys are Hungarian: translated into a scenario's
//! own sections on the way in, and written as that generator's JSON on the way out.

#[cfg(feature = "cli")]
mod export;
mod tables;
mod traits;
mod weapons;

#[cfg(feature = "cli")]
pub(crate) use export::export;

use super::Column;
use crate::document::{Entry, Faults, Item, Node, Report, Span, Value};

/// The keys of each [`Column`], as the generator's JSON spells them.
const COLUMNS: [&str; Column::ALL.len()] = ["TÉ", "VÉ", "SP", "Átütés", "Sebesség"];
/// A word for a kind of damage (it may go on, as in `vágó-íves`), its letter, and our type.
const DAMAGE_TYPES: [(&str, &str, &str); 3] =
    [("szúró", "S", "piercing"), ("vágó", "V", "cutting"), ("zúzó", "Z", "crushing")];
/// The surface of a mode that no table gave.
const HANDMADE: &str = "kivétel";

/// Whether a file is the generator's, and not a part of a scenario.
pub(crate) fn recognises(file: &Node) -> bool {
    let is_theirs = |entry: &Entry| {
        ["fegyverek", "extrak", "név"].iter().any(|key| same(&entry.key, key)) || tables::fits(&entry.node)
    };
    matches!(file.value, Value::List(_)) || file.entries().iter().any(is_theirs)
}

/// A file of weapons, constants or traits as the sections of a scenario.
pub(crate) fn translate(file: &Node) -> Result<Node, Faults> {
    let report = Report::default();
    let mut sections = Sections::default();
    let item = Item::new(file, &report);
    if item.is_list() {
        item.list().for_each(|record| sections.add_record(record));
    } else if file.entries().iter().any(|entry| same(&entry.key, "név")) {
        sections.add_record(item);
    } else {
        for entry in file.entries() {
            let item = Item::new(&entry.node, &report);
            if item.is_list() && (same(&entry.key, "fegyverek") || same(&entry.key, "extrak")) {
                item.list().for_each(|record| sections.add_record(record));
            } else {
                sections.add_table(entry, &report);
            }
        }
    }
    report.finish(Some(sections.into_node(&file.span)))
}

#[derive(Default)]
struct Sections {
    weapons: Vec<Entry>,
    traits: Vec<Entry>,
    titles: Vec<Entry>,
    tables: Vec<Entry>,
    statuses: Vec<Entry>,
    damage_types: Vec<Entry>,
    unused: Vec<Entry>,
}

impl Sections {
    fn add_record(&mut self, item: Item) {
        let mut record = Record::new(item);
        if !matches!(item.node.value, Value::Table(_)) {
            item.expected::<()>("a weapon or a trait", "write it like {név: ..., fegyver: {...}}");
        } else if let Some(id) = record.get("id") {
            self.add_trait(id, &mut record);
        } else {
            self.add_weapon(&mut record);
        }
    }

    fn set_aside(&mut self, what: &str, at: &Span) {
        keep_first(&mut self.unused, at.node(Value::Bool(true)).under(format!("{}: {what}", at.source.name)));
    }

    /// Notes each key of a record that nobody asked for, once for all records of its kind.
    fn set_aside_rest(&mut self, record: &Record, of: &str) {
        record.rest().for_each(|entry| self.set_aside(&format!("`{}` of {of}", entry.key), &entry.key_span));
    }

    /// A kind of damage that we have no type for becomes a type of its own.
    fn damage_type(&mut self, item: Item) -> Option<Node> {
        let word = item.name().filter(|word| !same(word, "nincs"))?;
        let family = word.split('-').next().unwrap_or(word);
        let known = DAMAGE_TYPES.iter().find(|(theirs, letter, _)| same(family, theirs) || same(word, letter));
        if known.is_none() {
            keep_first(&mut self.damage_types, item.node.clone().under(word));
        }
        Some(item.span().quoted(known.map_or(word, |(.., ours)| ours)))
    }

    fn into_node(self, at: &Span) -> Node {
        let section = |entries: Vec<Entry>| (!entries.is_empty()).then(|| at.named(entries));
        let forge = [("tables", self.tables), ("titles", self.titles), ("unused", self.unused)];
        at.fields([
            ("forge", Some(at.fields(forge.map(|(key, entries)| (key, section(entries)))))),
            ("weapons", section(self.weapons)),
            ("traits", section(self.traits)),
            ("statuses", section(self.statuses)),
            ("damage_types", section(self.damage_types)),
        ])
    }
}

/// Says whether the entry was new.
fn keep_first(entries: &mut Vec<Entry>, entry: Entry) -> bool {
    let is_new = entries.iter().all(|known| known.key != entry.key);
    entries.extend(is_new.then_some(entry));
    is_new
}

/// Adds a definition, whose name must be new.
fn define(entries: &mut Vec<Entry>, name: Item, node: Node) -> Option<()> {
    let key = name.name()?;
    if entries.len() >= crate::effect::SymbolTable::MAX {
        return name.refuse("there are too many of these", format!("the limit is {}", entries.len()));
    }
    let entry = Entry { key: key.to_owned(), key_span: name.span().clone(), node };
    keep_first(entries, entry).then_some(()).or_else(|| name.refuse(format!("`{key}` is given twice"), "rename one"))
}

/// A mapping that remembers which keys were asked for.
struct Record<'a> {
    item: Item<'a>,
    asked: Vec<&'static str>,
}

impl<'a> Record<'a> {
    fn new(item: Item<'a>) -> Self {
        Self { item, asked: Vec::new() }
    }

    fn get(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.asked.push(key);
        let entry = self.item.node.entries().iter().find(|entry| same(&entry.key, key))?;
        (!matches!(entry.node.value, Value::None)).then(|| Item::new(&entry.node, self.item.report))
    }

    fn copy(&mut self, key: &'static str) -> Option<Node> {
        self.get(key).map(|item| item.node.clone())
    }

    fn require(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.get(key).or_else(|| self.item.refuse(format!("this has no `{key}`"), format!("add `{key}: ...`")))
    }

    fn rest(&self) -> impl Iterator<Item = &'a Entry> {
        self.item.node.entries().iter().filter(|entry| !self.asked.iter().any(|key| same(&entry.key, key)))
    }
}

/// The generator's own files spell a word with and without its accents and capitals.
fn same(a: &str, b: &str) -> bool {
    fn plain(word: &str) -> impl Iterator<Item = char> {
        let letters = word.trim().chars().flat_map(char::to_lowercase);
        letters.filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)).map(|letter| match letter {
            'á' => 'a',
            'é' => 'e',
            'í' => 'i',
            'ó' | 'ö' | 'ő' => 'o',
            'ú' | 'ü' | 'ű' => 'u',
            ' ' => '_',
            other => other,
        })
    }
    plain(a).eq(plain(b))
}

fn look_up<T: Copy>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(known, _)| same(known, word)).map(|(_, choice)| *choice)
}

fn choice<T: Copy>(item: Item, what: &str, choices: &[(&str, T)]) -> Option<T> {
    let word = item.text()?;
    look_up(word, choices).or_else(|| {
        let known: Vec<_> = choices.iter().map(|(known, _)| *known).collect();
        item.refuse(format!("unknown {what} `{word}`"), super::constants::choices(word, &known))
    })
}

/// A weapon for a hand and a half is held in both, as the generator's figures for it assume.
fn read_grip(item: Item) -> Option<Node> {
    let grips = [("egykezes", "OneHand"), ("másfélkezes", "TwoHands"), ("kétkezes", "TwoHands")];
    choice(item, "grip", &grips).map(|grip| item.span().word(grip))
}
