//! A weapon's parts, and the modes that they add up to.

use std::ops::RangeInclusive;

use super::constants::{Constants, Row, read_name, read_strength_limit};
use super::parts::Parts;
use super::sum::{Mode, Term};
use crate::document::{Fields, Item, Node, Span};

const MAX_MODES: usize = 8;
/// A cord or the like is -1: shorter than a fist. In a battle that is 0.
const LENGTHS: RangeInclusive<i8> = -1..=100;

/// A weapon in the forge's own figures.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program lists forged weapons"))]
pub(crate) struct Forged {
    pub name: String,
    pub group: Option<String>,
    pub note: Option<String>,
    /// Whether the weapon can be worn on a belt.
    pub belt: bool,
    pub length: i8,
    pub strength_limit: Option<u8>,
    /// The ways to strike. The first is primary.
    pub modes: Vec<Mode>,
    /// Its optional parts for which there is no table.
    pub(super) loose_parts: Vec<String>,
    pub(super) span: Span,
}

impl Forged {
    /// The traits of any of its modes, each once.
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
            belt: false,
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
        let mut terms = forged.modes.iter().flat_map(|mode| &mode.terms);
        forged.belt = field("belt").and_then(Item::flag).unwrap_or_else(|| terms.any(|term| term.row.belt));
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
        self.length = length.whole(LENGTHS)?;

        let parts = Parts::read(parts, constants);
        for (index, surface) in modes_of(surfaces)?.into_iter().enumerate() {
            let Some(row) = surface_table.pick(surface) else { continue };
            let mode = Mode::new(Some(row.0), index > 0, parts.terms_with(Term::new(Constants::SURFACES, row)), traits);
            self.modes.push(Mode { strength_limit: self.strength_limit, ..mode });
        }
        self.loose_parts = parts.loose;
        let in_one_hand = |mode: &Mode| {
            constants.one_handed_uses.iter().find(|cost| cost.of == mode.handling()).map(|cost| mode.in_one_hand(cost))
        };
        let more: Vec<_> = self.modes.iter().filter_map(in_one_hand).collect();
        self.modes.extend(more);
        if self.modes.len() > MAX_MODES {
            let message = format!("with those for one hand, this weapon would have {} modes", self.modes.len());
            return surfaces.refuse(message, format!("the limit is {MAX_MODES}; give it fewer surfaces"));
        }
        Some(())
    }

    fn copy_out(&mut self, fields: &mut Fields, traits: &[Node]) -> Option<()> {
        self.length = fields.whole("length", LENGTHS).unwrap_or(0);
        self.strength_limit = fields.read("strength_limit", read_strength_limit);
        for (index, mode) in modes_of(fields.require("modes")?)?.into_iter().enumerate() {
            let mut fields = mode.fields("mode");
            let term = Term { table: "handmade".to_owned(), key: String::new(), row: Row::read(&mut fields) };
            let (surface, secondary) = (fields.read("surface", Item::name), fields.flag("secondary", index > 0));
            self.modes.push(Mode {
                strikes: fields.flag("strikes", true),
                strength_limit: fields.read("strength_limit", read_strength_limit).or(self.strength_limit),
                one_handed: fields.flag("one_handed", false),
                timed: fields.flag("timed", true),
                ..Mode::new(surface, secondary, vec![term], traits)
            });
        }
        Some(())
    }
}

/// One value stands for a list of one, so that `sweep` can vary a surface.
fn modes_of(list: Item) -> Option<Vec<Item>> {
    let modes: Vec<_> = if list.is_list() { list.list().collect() } else { vec![list] };
    if !(1..=MAX_MODES).contains(&modes.len()) {
        return list.refuse(format!("this weapon would have {} modes", modes.len()), format!("give 1 to {MAX_MODES}"));
    }
    Some(modes)
}
