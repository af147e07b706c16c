//! The `forge` section: tables of constants, from which a weapon's parts pick rows.

use std::ops::{Index, IndexMut};

use super::convert::Conversion;
use crate::document::{Fields, Item, Node, Value, suggestion};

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

/// How a weapon is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handling {
    OneHand,
    /// In two hands, unless a mode is for one.
    HandAndAHalf,
    TwoHands,
}

impl Handling {
    pub(super) const NAMES: [(&str, Self); 3] =
        [("OneHand", Self::OneHand), ("HandAndAHalf", Self::HandAndAHalf), ("TwoHands", Self::TwoHands)];

    /// Its name as a value in files.
    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Its name as a key under `one_handed_use`.
    pub(super) fn key(self) -> &'static str {
        ["one_hand", "hand_and_a_half", "two_hands"][self as usize]
    }
}

/// What one part brings to a weapon.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    figures: [i32; Column::ALL.len()],
    pub(super) grip: Option<Handling>,
    /// Names are kept as nodes: the scenario's reader checks them, and needs their spans.
    pub(super) damage_type: Option<Node>,
    /// The designer's own word for the damage, where that is finer than its type.
    pub(super) nature: Option<String>,
    pub(super) traits: Vec<Node>,
    pub(super) belt: bool,
    /// Whether a weapon that names no row of this table gets this one.
    is_default: bool,
    /// Its place in the table of weights; higher is heavier.
    pub(super) class: Option<i32>,
    /// The classes by which it makes the weapon heavier.
    pub(super) weight: i32,
    /// Whether the weight's Damage is left out of a mode with this row.
    pub(super) ignores_weight: bool,
}

impl Index<Column> for Row {
    type Output = i32;

    fn index(&self, column: Column) -> &i32 {
        &self.figures[column as usize]
    }
}

impl IndexMut<Column> for Row {
    fn index_mut(&mut self, column: Column) -> &mut i32 {
        &mut self.figures[column as usize]
    }
}

impl Row {
    /// What a hand-made mode has in common with a row of a table.
    pub(super) fn read(fields: &mut Fields) -> Self {
        Self {
            grip: fields.read("grip", |grip| grip.choice("grip", &Handling::NAMES)),
            damage_type: fields.read("type", read_name),
            nature: fields.read("nature", Item::name).map(str::to_owned),
            ..Self::read_sums(fields)
        }
    }

    /// Only what adds up: figures and traits.
    fn read_sums(fields: &mut Fields) -> Self {
        Self {
            figures: Column::ALL.map(|column| fields.whole(column.key(), -100..=100).unwrap_or(0)),
            traits: fields.each("traits", read_name),
            ..Self::default()
        }
    }

    fn read_in_table(fields: &mut Fields) -> Self {
        Self {
            belt: fields.flag("belt", false),
            is_default: fields.flag("default", false),
            class: fields.whole("class", -100..=100),
            weight: fields.whole("weight", -100..=100).unwrap_or(0),
            ignores_weight: !fields.flag("weight_counts", true),
            ..Self::read(fields)
        }
    }

    /// Whether it makes no difference to a weapon.
    pub(super) fn is_blank(&self) -> bool {
        (self.figures == [0; Column::ALL.len()] && self.weight == 0 && self.traits.is_empty())
            && (self.grip.is_none() && self.damage_type.is_none() && self.nature.is_none())
            && !(self.belt || self.ignores_weight)
    }
}

/// What it costs to hold in one hand a weapon that is made for more.
#[derive(Debug)]
pub(super) struct OneHandedUse {
    pub of: Handling,
    pub row: Row,
    pub penetration_limit: Option<i32>,
    pub strength_limit: Option<u8>,
}

impl OneHandedUse {
    fn read_all(item: Item) -> Vec<Self> {
        let mut grips = item.fields("list of grips");
        let read = |of: Handling| {
            let mut fields = grips.get(of.key())?.fields("row");
            Some(Self {
                of,
                row: Row::read_sums(&mut fields),
                penetration_limit: fields.whole("penetration_limit", 0..=100),
                strength_limit: fields.read("strength_limit", read_strength_limit),
            })
        };
        [Handling::HandAndAHalf, Handling::TwoHands].into_iter().filter_map(read).collect()
    }
}

pub(super) fn read_strength_limit(item: Item) -> Option<u8> {
    item.whole(0..=100)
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
    fn read((name, rows): (&str, Item)) -> Option<Self> {
        let rows = within(rows, Constants::MAX_ROWS, "rows")?.named();
        let rows = rows.map(|(key, row)| (key.to_owned(), Row::read_in_table(&mut row.fields("row"))));
        Some(Self { name: name.to_owned(), rows: rows.collect() })
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = (&str, &Row)> {
        self.rows.iter().map(|(key, row)| (key.as_str(), row))
    }

    pub(super) fn row(&self, key: &str) -> Option<(&str, &Row)> {
        self.rows().find(|(known, _)| *known == key)
    }

    /// The last row that is marked as the default.
    pub(super) fn default_row(&self) -> Option<(&str, &Row)> {
        self.rows().rfind(|(_, row)| row.is_default)
    }

    /// The row whose class is nearest to `class`, so that a shift stops at the lightest and the heaviest.
    pub(super) fn nearest(&self, class: i32) -> Option<(&str, &Row)> {
        self.rows().min_by_key(|(_, row)| row.class.map_or(u32::MAX, |own| own.abs_diff(class)))
    }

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
    /// The name of the table of weights.
    pub weight_table: String,
    /// Rows that a mode gets by its kind of damage.
    pub natures: Option<Table>,
    pub one_handed_uses: Vec<OneHandedUse>,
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
        let tables = fields.read("tables", |tables| within(tables, Self::MAX_TABLES, "tables"));
        let title = |(id, title): (&str, Item)| Some((id.to_owned(), title.name()?.to_owned()));
        let unused = fields.get("unused").map_or([].as_slice(), |notes| notes.node.entries());
        Self {
            tables: tables.into_iter().flat_map(Item::named).filter_map(Table::read).collect(),
            weight_table: fields.read("weight_table", Item::name).unwrap_or("weight").to_owned(),
            natures: fields.read("natures", |rows| Table::read(("natures", rows))),
            one_handed_uses: fields.get("one_handed_use").map(OneHandedUse::read_all).unwrap_or_default(),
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
