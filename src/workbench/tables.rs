//! The tables of values to change: the sides, their units, and the species, weapons and armours that those use.

use std::collections::BTreeSet;

use serde::Serialize;

use super::change::{Keys, written};
use crate::document::{Node, Value};
use crate::scenario::{CompiledScenario, value_at};

/// Fields that name a row, or are no matter of balance.
const HIDDEN: [&str; 8] = ["name", "like", "description", "glyph", "units", "formation", "modes", "learned"];

#[derive(Debug, Serialize)]
pub(super) struct Table {
    title: &'static str,
    /// Each is a path within a row, such as `skills.melee`.
    columns: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Debug, Serialize)]
struct Row {
    name: String,
    path: String,
    side: Option<usize>,
    /// Why it cannot be changed here, if it cannot.
    fixed: Option<&'static str>,
    cells: Vec<Cell>,
}

/// Values are RON.
#[derive(Debug, Serialize)]
struct Cell {
    value: String,
    /// The saved value, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    was: Option<String>,
}

/// A row before its values are looked up.
struct Subject {
    name: String,
    keys: Keys,
    side: Option<usize>,
    /// Whether it is a mode that the forge has made, which is in no file.
    is_forged: bool,
}

impl Subject {
    fn new(name: &str, keys: Keys, side: Option<usize>) -> Self {
        Self { name: name.to_owned(), keys, side, is_forged: false }
    }
}

/// One set-up's trees.
pub(super) struct Sources<'a> {
    pub compiled: &'a CompiledScenario,
    pub draft: &'a Node,
    pub saved: &'a Node,
}

impl Sources<'_> {
    pub(super) fn tables(&self) -> Vec<Table> {
        let (units, root) = (self.units(), Keys(Vec::new()));
        let species = self.species(&units);
        let sides = self.compiled.sides.iter().enumerate();
        let sides = sides.map(|(index, side)| Subject::new(&side.name, root.and(&["sides", &side.name]), Some(index)));
        let tables = [
            self.table("Species", &["skills.melee", "weapon", "armour", "health", "speed", "energy"], &species),
            self.table("Weapons", &["damage", "attack", "energy"], &self.weapons()),
            self.table("Units", &["species", "count", "at"], &units),
            self.table(
                "Armours",
                &["hardness"],
                &self.named("armours", self.values_of("armour", species.iter().chain(&units))),
            ),
            self.table("Sides", &["policy"], &sides.collect::<Vec<_>>()),
        ];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }

    fn items(&self, keys: &Keys) -> &[Node] {
        match self.draft.at(&keys.steps()) {
            Some(Node { value: Value::List(items), .. }) => items,
            _ => &[],
        }
    }

    /// Each entry of each side, and after a formation its members.
    fn units(&self) -> Vec<Subject> {
        let mut subjects = Vec::new();
        for (index, side) in self.compiled.sides.iter().enumerate() {
            let list = Keys(Vec::new()).and(&["sides", &side.name, "units"]);
            for (number, entry) in self.items(&list).iter().enumerate() {
                let text = |node: &Node, key| node.get(key).and_then(Node::as_text).map(str::to_owned);
                let name =
                    text(entry, "name").or_else(|| text(entry, "species")).unwrap_or_else(|| "formation".to_owned());
                let keys = list.and(&[&number.to_string()]);
                let members = keys.and(&["formation"]);
                subjects.push(Subject::new(&name, keys, Some(index)));
                subjects.extend(self.items(&members).iter().enumerate().map(|(number, member)| {
                    let name = format!("{name}: {}", text(member, "species").unwrap_or_default());
                    Subject::new(&name, members.and(&[&number.to_string()]), Some(index))
                }));
            }
        }
        subjects
    }

    /// The names that some subjects have in one field.
    fn values_of<'a>(&self, field: &str, subjects: impl Iterator<Item = &'a Subject>) -> BTreeSet<String> {
        let value = |own: &Subject| Some(own.keys.and(&[field]).value_in(self.draft)?.as_text()?.to_owned());
        subjects.filter_map(value).collect()
    }

    /// The definitions of a section that have these names, in the order of the files.
    fn named(&self, section: &str, names: BTreeSet<String>) -> Vec<Subject> {
        let entries = self.draft.get(section).into_iter().flat_map(Node::entries);
        let used = entries.filter(|entry| names.contains(&entry.key));
        used.map(|entry| Subject::new(&entry.key, Keys(vec![section.to_owned(), entry.key.clone()]), None)).collect()
    }

    /// Those that are listed, and those that can be drafted, summoned or turned into.
    fn species(&self, units: &[Subject]) -> Vec<Subject> {
        let mut names = self.values_of("species", units.iter());
        let variants = self.compiled.roster.iter().flat_map(|entry| entry.variants.iter());
        let species: BTreeSet<_> = variants.filter_map(|variant| Some(variant.species?.index())).collect();
        names.extend(species.into_iter().map(|index| self.compiled.species[index].kind.clone()));
        self.named("species", names)
    }

    /// A weapon with modes has a row for each.
    fn weapons(&self) -> Vec<Subject> {
        let units = self.compiled.roster.iter().filter(|entry| entry.side.is_some());
        let arms =
            units.flat_map(|entry| entry.variants.iter()).flat_map(|own| own.weapons.iter().chain(&own.off_hand));
        let used: BTreeSet<_> = arms.map(|weapon| weapon.index()).collect();
        let names = used.into_iter().map(|index| self.compiled.defs.weapons[index].name.clone());
        let weapons = self.named("weapons", names.collect()).into_iter().flat_map(|weapon| {
            let list = weapon.keys.and(&["modes"]);
            let Some(Node { value: Value::List(modes), .. }) = self.compiled.tree.at(&list.steps()) else {
                return vec![weapon];
            };
            let is_forged = list.value_in(self.draft).is_none();
            let mode = |(number, mode): (usize, &Node)| {
                let surface =
                    mode.get("surface").and_then(Node::as_text).map_or_else(|| (number + 1).to_string(), str::to_owned);
                let name = format!("{}: {surface}", weapon.name);
                Subject { name, keys: list.and(&[&number.to_string()]), side: None, is_forged }
            };
            modes.iter().enumerate().map(mode).collect()
        });
        weapons.collect()
    }

    /// The columns are `usual`, and any other plain field that a row's definition spells out. Skills come first.
    fn table(&self, title: &'static str, usual: &[&str], subjects: &[Subject]) -> Table {
        let mut columns: Vec<String> = usual.iter().map(|&column| column.to_owned()).collect();
        // This tree has what each definition inherits.
        for node in subjects.iter().filter_map(|subject| self.compiled.tree.at(&subject.keys.steps())) {
            for column in plain_fields(node) {
                if !columns.contains(&column) {
                    columns.push(column);
                }
            }
        }
        if title == "Species" {
            columns.sort_by_key(|column| !column.starts_with("skills."));
        }
        let rows = subjects.iter().map(|subject| self.row(subject, &columns)).collect();
        Table { title, columns, rows }
    }

    fn row(&self, subject: &Subject, columns: &[String]) -> Row {
        let keys = subject.keys.steps();
        let values = |tree: &Node| -> Vec<String> {
            let whole = value_at(tree, &keys).or_else(|| tree.at(&keys).cloned());
            let value = |column: &String| {
                let steps: Vec<_> = column.split('.').collect();
                let spelled = whole.as_ref().and_then(|whole| whole.at(&steps)).cloned();
                written(spelled.or_else(|| value_at(tree, &[&keys[..], &steps].concat())).as_ref())
            };
            columns.iter().map(value).collect()
        };
        let [now, saved] =
            if subject.is_forged { [&self.compiled.tree; 2] } else { [self.draft, self.saved] }.map(values);
        let cells =
            now.into_iter().zip(saved).map(|(value, was)| Cell { was: Some(was).filter(|was| *was != value), value });
        Row {
            name: subject.name.clone(),
            path: subject.keys.to_string(),
            side: subject.side,
            fixed: subject.is_forged.then_some("The forge works this out from the weapon's parts."),
            cells: cells.collect(),
        }
    }
}

/// The paths of a definition's fields that fit in a cell, and of those within its skills and its draft.
fn plain_fields(node: &Node) -> Vec<String> {
    let is_plain = |node: &Node| match &node.value {
        Value::List(items) | Value::Tuple(_, items) => {
            items.iter().all(|item| matches!(item.value, Value::Number(_) | Value::Text(_) | Value::Word(_)))
        }
        Value::Table(_) | Value::None => false,
        Value::Bool(_) | Value::Number(_) | Value::Text(_) | Value::Word(_) => true,
    };
    let fields = node.entries().iter().filter(|entry| !HIDDEN.contains(&entry.key.as_str()));
    let paths = fields.flat_map(|entry| match entry.key.as_str() {
        "skills" | "draft" => plain_fields(&entry.node).iter().map(|key| format!("{}.{key}", entry.key)).collect(),
        _ => Vec::from_iter(is_plain(&entry.node).then(|| entry.key.clone())),
    });
    paths.collect()
}
