//! The rows that a weapon's parts pick.

use super::constants::{Column, Constants, choices};
use super::sum::{Term, typed_row};
use crate::document::{Entry, Item, Value};

/// The parts that pick no row.
const SETTINGS: [&str; 2] = ["strength_limit", "weight_adds"];

/// What all the modes of one weapon share.
pub(super) struct Parts<'a> {
    item: Item<'a>,
    constants: &'a Constants,
    /// The length comes first.
    common: Vec<Term>,
    /// The column that takes the Damage of the weapon's weight.
    weight_adds: Column,
    /// The optional parts for which there is no table.
    pub loose: Vec<String>,
}

impl<'a> Parts<'a> {
    pub(super) fn read(item: Item<'a>, constants: &'a Constants) -> Self {
        let given = |entry: &&Entry| !matches!(entry.node.value, Value::None);
        let optional = item.node.get("optional").map_or([].as_slice(), |optional| optional.entries());
        let (optional, loose): (Vec<_>, Vec<_>) =
            optional.iter().filter(given).partition(|entry| constants.table(&entry.key).is_some());
        let picks_a_row =
            |entry: &&Entry| ![Constants::SURFACES, "optional"].iter().chain(&SETTINGS).any(|key| entry.key == *key);
        let picks: Vec<_> = item.node.entries().iter().filter(given).filter(picks_a_row).chain(optional).collect();
        let unnamed = constants
            .tables
            .iter()
            .filter(|table| table.name != Constants::SURFACES && picks.iter().all(|entry| entry.key != table.name));
        let defaults = unnamed.filter_map(|table| Some(Term::new(&table.name, table.default_row()?)));
        // A blank default only lengthens the explanation, unless its class is needed.
        let defaults = defaults.filter(|term| !term.row.is_blank() || term.row.class.is_some());
        let mut common: Vec<_> =
            picks.iter().filter_map(|entry| pick(entry, item, constants)).chain(defaults).collect();
        common.sort_by_key(|term| term.table != Constants::LENGTH);
        let columns = [("Damage", Column::Damage), ("Penetration", Column::Penetration)];
        let weight_adds =
            item.node.get("weight_adds").and_then(|to| Item::new(to, item.report).choice("figure", &columns));
        let loose = loose.into_iter().map(|entry| entry.key.clone()).collect();
        Self { item, constants, common, weight_adds: weight_adds.unwrap_or(Column::Damage), loose }
    }

    /// The terms of the mode that strikes with `surface`.
    pub(super) fn terms_with(&self, surface: Term) -> Vec<Term> {
        let mut terms = self.common.clone();
        terms.insert(terms.len().min(1), surface);
        terms.extend(self.nature(&terms));
        self.weigh(&mut terms);
        terms
    }

    /// The row for the mode's `nature`, or else for its damage type.
    fn nature(&self, terms: &[Term]) -> Option<Term> {
        let (natures, typed) = (self.constants.natures.as_ref()?, typed_row(terms)?);
        let words = [typed.nature.as_deref(), typed.damage_type.as_ref().and_then(|name| name.as_text())];
        let row = words.into_iter().flatten().find_map(|word| natures.row(word))?;
        (!row.1.is_blank()).then(|| Term::new(&natures.name, row))
    }

    /// Moves the weight by the classes that other rows add, and puts its Damage where it counts.
    fn weigh(&self, terms: &mut [Term]) -> Option<()> {
        let table = self.constants.table(&self.constants.weight_table)?;
        let shift: i32 = terms.iter().map(|term| term.row.weight).sum();
        let counts = !terms.iter().any(|term| term.row.ignores_weight);
        let mut weight = terms.iter_mut().find(|term| term.table == table.name);
        if shift != 0 {
            let Some((class, term)) = weight.as_deref_mut().and_then(|term| Some((term.row.class?, term))) else {
                let hint = format!("give each row of the table `{}` a `class`, and the weapon one of them", table.name);
                return self.item.refuse("a part changes this weapon's class of weight, and it has none", hint);
            };
            *term = Term::new(&table.name, table.nearest(class + shift)?);
        }
        let row = &mut weight?.row;
        let damage = std::mem::take(&mut row[Column::Damage]);
        row[self.weight_adds] += match self.weight_adds {
            _ if !counts => 0,
            // Lightness costs no Penetration.
            Column::Penetration => damage.max(0),
            _ => damage,
        };
        Some(())
    }
}

fn pick(part: &Entry, parts: Item, constants: &Constants) -> Option<Term> {
    let Some(table) = constants.table(&part.key) else {
        let known: Vec<_> = constants.tables.iter().map(|table| table.name.as_str()).chain(SETTINGS).collect();
        let fault = part.key_span.fault(format!("unknown part `{}`", part.key));
        parts.report.add(fault.hint(choices(&part.key, &known)));
        return None;
    };
    Some(Term::new(&table.name, table.pick(Item::new(&part.node, parts.report))?))
}
