//! The `forge` section: tables of constants, from which a weapon's parts pick rows.

use std::ops::Index;

use super::convert::Conversion;
use crate::document::{Fields, Item, Node, Value, suggestion};
use crate::rules::Grip;

/// A number that the rows add up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Attack,
    Defence,
    Damage,
    Penetration,
    Speed,
}

impl Column {
    pub(crate) const ALL: [Self; 5] = [Self::Attack, Self::Defence, Self::Damage, Self::Penetration, Self::Speed];

    /// Its name in files.
    pub(crate) fn key(self) -> &'static str {
        ["attack", "defence", "damage", "penetration", "speed"][self as usize]
    }
}

/// What one part brings to a weapon.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    figures: [i32; Column::ALL.len()],
    pub(super) grip: Option<Grip>,
    /// Names are kept as nodes: the scenario's reader checks them, and needs their spans.
    pub(super) damage_type: Option<Node>,
    /// The designer's own word for the damage, where that is finer than its type.
    pub(super) nature: Option<String>,
    pub(super) traits: Vec<Node>,
}

impl Index<Column> for Row {
    type Output = i32;

    fn index(&self, column: Column) -> &i32 {
        &self.figures[column as usize]
    }
}

impl Row {
    pub(super) fn read(fields: &mut Fields) -> Self {
        Self {
            figures: Column::ALL.map(|column| fields.whole(column.key(), -100..=100).unwrap_or(0)),
            grip: fields.read("grip", |grip| grip.choice("grip", &Grip::NAMES)),
            damage_type: fields.read("type", read_name),
            nature: fields.read("nature", Item::name).map(str::to_owned),
            traits: fields.each("traits", read_name),
        }
    }
}

pub(super) fn read_name(item: Item) -> Option<Node> {
    item.name().map(|_| item.node.clone())
}

#[derive(Debug)]
pub(super) struct Table {
    pub name: String,
    rows: Vec<(String, Row)>,
}

impl Table {
    /// The row that a part names. `false` and `0` need no row: without one, they add nothing.
    pub(super) fn pick(&self, part: Item) -> Option<(&str, &Row)> {
        let keys = match &part.node.value {
            Value::Bool(flag) => vec![flag.to_string(), u8::from(*flag).to_string()],
            Value::Number(number) if *number == 0.0 => vec!["0".to_owned(), false.to_string()],
            Value::Number(number) if *number == 1.0 => vec!["1".to_owned(), true.to_string()],
            Value::Number(number) => vec![number.to_string()],
            _ => vec![part.name()?.to_owned()],
        };
        if let Some((key, row)) = self.rows.iter().find(|(key, _)| keys.contains(key)) {
            return Some((key, row));
        }
        if keys.contains(&false.to_string()) && self.name != Constants::LENGTH {
            return None;
        }
        let known: Vec<_> = self.rows.iter().map(|(key, _)| key.as_str()).collect();
        part.refuse(format!("the table `{}` has no row `{}`", self.name, keys[0]), choices(&keys[0], &known))
    }
}

/// A hint that lists every `known` name, after the one nearest to a misspelt `name`.
pub(super) fn choices(name: &str, known: &[&str]) -> String {
    let nearest = suggestion(name, known.iter().copied());
    let all = format!("the choices are: {}", known.join(", "));
    match nearest.ends_with('?') {
        _ if known.is_empty() => nearest,
        true if name.parse::<f64>().is_err() => format!("{nearest} {all}"),
        _ => all,
    }
}

#[derive(Debug, Default)]
pub(super) struct Constants {
    pub tables: Vec<Table>,
    pub conversion: Conversion,
    pub titles: Vec<(String, String)>,
    /// What was set aside when another format was translated.
    pub set_aside: Vec<String>,
}

impl Constants {
    pub(super) const LENGTH: &str = "length";
    pub(super) const SURFACES: &str = "surfaces";
    const MAX_TABLES: usize = 100;
    const MAX_ROWS: usize = 1_000;

    pub(super) fn read(section: Option<Item>) -> Self {
        let Some(mut fields) = section.map(|section| section.fields("forge")) else { return Self::default() };
        let read_table = |(name, rows): (&str, Item)| {
            let rows = within(rows, Self::MAX_ROWS, "rows")?.named();
            let rows = rows.map(|(key, row)| (key.to_owned(), Row::read(&mut row.fields("row"))));
            Some(Table { name: name.to_owned(), rows: rows.collect() })
        };
        let tables = fields.read("tables", |tables| within(tables, Self::MAX_TABLES, "tables"));
        let title = |(id, title): (&str, Item)| Some((id.to_owned(), title.name()?.to_owned()));
        let unused = fields.get("unused").map_or([].as_slice(), |notes| notes.node.entries());
        Self {
            tables: tables.into_iter().flat_map(Item::named).filter_map(read_table).collect(),
            conversion: Conversion::read(&mut fields),
            titles: fields.named("titles").filter_map(title).collect(),
            set_aside: unused.iter().map(|note| note.key.clone()).collect(),
        }
    }

    pub(super) fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name == name)
    }
}

fn within<'a>(table: Item<'a>, most: usize, what: &str) -> Option<Item<'a>> {
    if table.node.entries().len() > most {
        return table.refuse(format!("there are too many {what}"), format!("the limit is {most}"));
    }
    Some(table)
}
