//! One mode of a weapon, as a sum of rows.

use super::constants::{Column, Handling, OneHandedUse, Row};
use crate::document::Node;
use crate::rules::Grip;

/// One way to strike: the sum of its terms.
#[derive(Clone, Debug)]
pub(crate) struct Mode {
    /// A hand-made mode may have none.
    pub surface: Option<String>,
    pub secondary: bool,
    pub strikes: bool,
    pub strength_limit: Option<u8>,
    pub terms: Vec<Term>,
    /// Whether a weapon that is made for two hands is held in one.
    pub(super) one_handed: bool,
    /// Whether its Speed says what an attack costs.
    pub(super) timed: bool,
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

impl Term {
    pub(super) fn new(table: &str, (key, row): (&str, &Row)) -> Self {
        Self { table: table.to_owned(), key: key.to_owned(), row: row.clone() }
    }
}

/// The last row that gives a damage type.
pub(super) fn typed_row(terms: &[Term]) -> Option<&Row> {
    terms.iter().map(|term| &term.row).rfind(|row| row.damage_type.is_some() || row.nature.is_some())
}

impl Mode {
    pub(super) fn new(surface: Option<&str>, secondary: bool, terms: Vec<Term>, own_traits: &[Node]) -> Self {
        let mut traits: Vec<Node> = Vec::new();
        for name in own_traits.iter().chain(terms.iter().flat_map(|term| &term.row.traits)) {
            if traits.iter().all(|known| known.as_text() != name.as_text()) {
                traits.push(name.clone());
            }
        }
        let surface = surface.map(str::to_owned);
        Self { surface, secondary, strikes: true, strength_limit: None, terms, one_handed: false, timed: true, traits }
    }

    /// The same mode in one hand. What a limit takes off Penetration is part of the added term.
    pub(super) fn in_one_hand(&self, cost: &OneHandedUse) -> Self {
        let mut term = Term::new("one_handed_use", (cost.of.key(), &cost.row));
        let penetration = self.total(Column::Penetration) + term.row[Column::Penetration];
        term.row[Column::Penetration] -= cost.penetration_limit.map_or(0, |limit| (penetration - limit).max(0));
        let terms = self.terms.iter().cloned().chain([term]).collect();
        Self {
            strength_limit: self.strength_limit.into_iter().chain(cost.strength_limit).min(),
            one_handed: true,
            ..Self::new(self.surface.as_deref(), self.secondary, terms, &self.traits)
        }
    }

    pub(crate) fn total(&self, column: Column) -> i32 {
        self.terms.iter().map(|term| term.row[column]).sum()
    }

    /// The grip of the last row that gives one.
    pub(super) fn handling(&self) -> Handling {
        self.terms.iter().rev().find_map(|term| term.row.grip).unwrap_or(Handling::OneHand)
    }

    /// The hands that it takes in a battle.
    pub(crate) fn grip(&self) -> Grip {
        if self.one_handed || self.handling() == Handling::OneHand { Grip::OneHand } else { Grip::TwoHands }
    }

    pub(super) fn typed_row(&self) -> Option<&Row> {
        typed_row(&self.terms)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn damage_type(&self) -> Option<&str> {
        self.typed_row()?.damage_type.as_ref()?.as_text()
    }

    pub(crate) fn traits(&self) -> impl Iterator<Item = &str> {
        self.traits.iter().filter_map(Node::as_text)
    }
}
