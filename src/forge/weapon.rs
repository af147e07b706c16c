//! A weapon's parts, and the modes that they add up to.

use super::constants::{Column, Constants, Row, choices, read_name};
use crate::document::{Entry, Fields, Item, Node, Span, Value};
use crate::rules::Grip;

const MAX_MODES: usize = 8;

/// A weapon in the forge's own figures.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program lists forged weapons"))]
pub(crate) struct Forged {
    pub name: String,
    pub group: Option<String>,
    pub note: Option<String>,
    /// Whether the weapon can be worn on a belt.
    pub belt: bool,
    pub length: u8,
    pub strength_limit: Option<u8>,
    /// The ways to strike. The first is primary.
    pub modes: Vec<Mode>,
    /// Its optional parts for which there is no table.
    pub(super) loose_parts: Vec<String>,
    pub(super) span: Span,
}

/// One way to strike: the sum of its terms.
#[derive(Clone, Debug)]
pub(crate) struct Mode {
    /// A hand-made mode may have none.
    pub surface: Option<String>,
    pub secondary: bool,
    pub strikes: bool,
    pub terms: Vec<Term>,
    /// The weapon's own, and those of its rows.
    pub(super) traits: Vec<Node>,
}

/// A row, and where it was found.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program lists forged weapons"))]
pub(crate) struct Term {
    pub table: String,
    pub key: String,
    pub row: Row,
}

impl Mode {
    fn new(surface: Option<&str>, secondary: bool, terms: Vec<Term>, own_traits: &[Node]) -> Self {
        let mut traits: Vec<Node> = Vec::new();
        for name in own_traits.iter().chain(terms.iter().flat_map(|term| &term.row.traits)) {
            if traits.iter().all(|known| known.as_text() != name.as_text()) {
                traits.push(name.clone());
            }
        }
        Self { surface: surface.map(str::to_owned), secondary, strikes: true, terms, traits }
    }

    pub(crate) fn total(&self, column: Column) -> i32 {
        self.terms.iter().map(|term| term.row[column]).sum()
    }

    /// The grip of the last row that gives one.
    pub(crate) fn grip(&self) -> Grip {
        self.terms.iter().rev().find_map(|term| term.row.grip).unwrap_or(Grip::OneHand)
    }

    /// The last row that gives a damage type.
    pub(super) fn typed_row(&self) -> Option<&Row> {
        self.terms.iter().map(|term| &term.row).rfind(|row| row.damage_type.is_some() || row.nature.is_some())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn damage_type(&self) -> Option<&str> {
        self.typed_row()?.damage_type.as_ref()?.as_text()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn traits(&self) -> impl Iterator<Item = &str> {
        self.traits.iter().filter_map(Node::as_text)
    }
}

impl Forged {
    /// The traits of any of its modes, each once.
    #[cfg(feature = "cli")]
    pub(crate) fn traits(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.modes.iter().flat_map(Mode::traits).filter(|name| seen.insert(*name)).collect()
    }

    /// Forges a weapon. None for an ordinary weapon, and for one with a fault.
    pub(super) fn read(name: &str, weapon: Item, constants: &Constants) -> Option<Self> {
        let field = |key| weapon.node.get(key).map(|node| Item::new(node, weapon.report));
        let text = |key| field(key).and_then(Item::text).filter(|text| !text.is_empty());
        let (parts, handmade) = (field("parts"), field("handmade"));
        let mut forged = Self {
            name: name.to_owned(),
            group: field("group").and_then(Item::name).map(str::to_owned),
            note: text("note").map(|note| note.trim().replace(char::is_control, " ")),
            belt: field("belt").and_then(Item::flag).unwrap_or(false),
            length: 0,
            strength_limit: None,
            modes: Vec::new(),
            loose_parts: Vec::new(),
            span: parts.or(handmade)?.span().clone(),
        };
        let traits = field("traits").map(|list| list.each(read_name)).unwrap_or_default();
        match (parts, handmade) {
            (Some(parts), None) => forged.add_up(parts, constants, &traits)?,
            (None, Some(handmade)) => forged.copy_out(&mut handmade.fields("hand-made weapon"), &traits)?,
            _ => return handmade?.refuse("a weapon has `parts` or is `handmade`, not both", "set one to `none`"),
        }
        Some(forged)
    }

    fn add_up(&mut self, parts: Item, constants: &Constants, traits: &[Node]) -> Option<()> {
        let (Some(_), Some(surface_table)) = (constants.table(Constants::LENGTH), constants.table(Constants::SURFACES))
        else {
            let hint = "include \"@forge\", or give `length` and `surfaces` tables under `forge: (tables: {...})`";
            return parts.refuse("there are no constants to forge this weapon from", hint);
        };
        let part = |key| parts.node.get(key).map(|node| Item::new(node, parts.report));
        let (Some(length), Some(surfaces)) = (part(Constants::LENGTH), part(Constants::SURFACES)) else {
            let hint = "write them like (length: 3, surfaces: [\"sword point\"])";
            return parts.refuse("a weapon's parts need a `length` and `surfaces`", hint);
        };
        self.strength_limit = part("strength_limit").and_then(read_strength_limit);
        self.length = length.whole(0..=100)?;

        let given = |entry: &&Entry| !matches!(entry.node.value, Value::None);
        let optional = part("optional").map_or([].as_slice(), |optional| optional.node.entries());
        let (optional, loose): (Vec<_>, Vec<_>) =
            optional.iter().filter(given).partition(|entry| constants.table(&entry.key).is_some());
        self.loose_parts = loose.into_iter().map(|entry| entry.key.clone()).collect();
        let picks_a_row = |entry: &&Entry| !["surfaces", "strength_limit", "optional"].contains(&entry.key.as_str());
        let picks = parts.node.entries().iter().filter(given).filter(picks_a_row).chain(optional);
        let mut common: Vec<_> = picks.filter_map(|entry| pick(entry, parts, constants)).collect();
        common.sort_by_key(|term| term.table != Constants::LENGTH);

        for (index, surface) in modes_of(surfaces)?.into_iter().enumerate() {
            let Some((key, row)) = surface_table.pick(surface) else { continue };
            let mut terms = common.clone();
            let term = Term { table: Constants::SURFACES.to_owned(), key: key.to_owned(), row: row.clone() };
            terms.insert(terms.len().min(1), term);
            self.modes.push(Mode::new(Some(key), index > 0, terms, traits));
        }
        Some(())
    }

    fn copy_out(&mut self, fields: &mut Fields, traits: &[Node]) -> Option<()> {
        self.length = fields.whole("length", 0..=100).unwrap_or(0);
        self.strength_limit = fields.read("strength_limit", read_strength_limit);
        for (index, mode) in modes_of(fields.require("modes")?)?.into_iter().enumerate() {
            let mut fields = mode.fields("mode");
            let term = Term { table: "handmade".to_owned(), key: String::new(), row: Row::read(&mut fields) };
            let (surface, secondary) = (fields.read("surface", Item::name), fields.flag("secondary", index > 0));
            let strikes = fields.flag("strikes", true);
            self.modes.push(Mode { strikes, ..Mode::new(surface, secondary, vec![term], traits) });
        }
        Some(())
    }
}

fn read_strength_limit(item: Item) -> Option<u8> {
    item.whole(0..=100)
}

fn pick(part: &Entry, parts: Item, constants: &Constants) -> Option<Term> {
    let Some(table) = constants.table(&part.key) else {
        let known: Vec<_> =
            constants.tables.iter().map(|table| table.name.as_str()).chain(["strength_limit"]).collect();
        let fault = part.key_span.fault(format!("unknown part `{}`", part.key));
        parts.report.add(fault.hint(choices(&part.key, &known)));
        return None;
    };
    let (key, row) = table.pick(Item::new(&part.node, parts.report))?;
    Some(Term { table: table.name.clone(), key: key.to_owned(), row: row.clone() })
}

/// One value stands for a list of one, so that `sweep` can vary a surface.
fn modes_of(list: Item) -> Option<Vec<Item>> {
    let modes: Vec<_> = if list.is_list() { list.list().collect() } else { vec![list] };
    if !(1..=MAX_MODES).contains(&modes.len()) {
        return list.refuse(format!("this weapon would have {} modes", modes.len()), format!("give 1 to {MAX_MODES}"));
    }
    Some(modes)
}
