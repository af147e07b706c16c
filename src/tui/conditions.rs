//! Conditions and choices of units in words, from the point of view of whoever has the ability or the trait.

use std::cmp::Ordering;

use crate::effect::{BlowFact, Condition, Filter, Measure, Quantity, Selector, SymbolTable};
use crate::narration::{counted, manoeuvre_name, order_name};

/// A clause that can follow "if".
pub(super) fn condition(names: &SymbolTable, when: &Condition) -> String {
    clause(names, when, true)
}

/// Says that a condition holds, or that it does not.
fn clause(names: &SymbolTable, when: &Condition, holds: bool) -> String {
    let not = if holds { "" } else { "not " };
    match when {
        Condition::Not(part) => clause(names, part, !holds),
        Condition::All(parts) | Condition::Any(parts) if !parts.is_empty() && when.is_personal() => {
            let words: Vec<_> = parts
                .iter()
                .map(|part| match part {
                    Condition::All(_) | Condition::Any(_) => format!("({})", clause(names, part, holds)),
                    _ => clause(names, part, holds),
                })
                .collect();
            words.join(if matches!(when, Condition::All(_)) == holds { " and " } else { " or " })
        }
        Condition::Blow(BlowFact::Attacking) => format!("it is {not}attacking"),
        Condition::Blow(BlowFact::Ranged) => format!("the attack is {not}a shot"),
        Condition::Blow(BlowFact::Charging) => format!("the attack is {not}a charge"),
        Condition::Blow(BlowFact::Style(_)) => format!("the attack is {not}strong"),
        Condition::Blow(BlowFact::Surface(surface)) => format!("it is {not}using its weapon's {surface}"),
        Condition::Blow(BlowFact::Grip(grip)) => format!("its grip is {not}{grip:?}"),
        Condition::Blow(BlowFact::Manoeuvre(kind)) => {
            format!("the attack is {not}a {} manoeuvre", manoeuvre_name(*kind))
        }
        Condition::Blow(BlowFact::Tactic(order)) => format!("its tactic is {not}{}", order_name(*order)),
        Condition::Blow(BlowFact::DamageType(kind)) => format!("the damage is {not}{}", names.name(*kind)),
        Condition::Compare(Quantity::Of(Measure::Standing, chosen), Ordering::Greater, Quantity::Number(0.0)) => {
            match chosen.0.split_first() {
                Some((Filter::Me, rest)) if !rest.is_empty() => format!("it is {not}{}", qualities(names, rest)),
                Some((Filter::Target, rest)) if !rest.is_empty() => {
                    format!("the other is {not}{}", qualities(names, rest))
                }
                _ => format!("there are {}{}", if holds { "" } else { "no " }, units(names, chosen)),
            }
        }
        _ if holds => when.in_words(names),
        _ => Condition::Not(Box::new(when.clone())).in_words(names),
    }
}

/// Such as "allies" or "enemies that are mounted".
pub(super) fn units(names: &SymbolTable, chosen: &Selector) -> String {
    let (noun, rest) = match chosen.0.split_first() {
        Some((Filter::Allies, rest)) => ("allies", rest),
        Some((Filter::Enemies, rest)) => ("enemies", rest),
        Some((Filter::Heroes, rest)) => ("heroes", rest),
        Some((Filter::Me, [])) => return "itself".to_owned(),
        Some((Filter::Target, [])) => return "the other".to_owned(),
        _ => ("units", &chosen.0[..]),
    };
    if rest.is_empty() { noun.to_owned() } else { format!("{noun} that are {}", qualities(names, rest)) }
}

/// Words that can follow "is".
fn qualities(names: &SymbolTable, filters: &[Filter]) -> String {
    let words = filters.iter().map(|filter| match filter {
        Filter::Side(side) => format!("of {}", names.name(*side)),
        Filter::Species(species) => format!("of the species {}", names.name(*species)),
        Filter::Named(name) => names.name(*name).to_owned(),
        Filter::Heroes => "a hero".to_owned(),
        Filter::Me => "itself".to_owned(),
        Filter::Target => "the other".to_owned(),
        Filter::Allies => "allied".to_owned(),
        Filter::Enemies => "hostile".to_owned(),
        Filter::In(zone) => format!("in {}", names.name(*zone)),
        Filter::Within(distance) => format!("within {}", counted(*distance, "hex")),
        Filter::Near(others, distance) => format!("within {} of {}", counted(*distance, "hex"), units(names, others)),
        Filter::On(terrain) => format!("on {}", names.name(*terrain)),
        Filter::With(status) => names.name(*status).to_owned(),
        Filter::Armoured => "armoured".to_owned(),
        Filter::Shielded => "shielded".to_owned(),
        Filter::Mounted => "mounted".to_owned(),
        Filter::Wielding(kind) => format!("armed with a {} weapon", names.name(*kind)),
        Filter::Not(others) if others.0.len() == 1 => format!("not {}", qualities(names, &others.0)),
        Filter::Not(others) => format!("not ({})", qualities(names, &others.0)),
    });
    words.collect::<Vec<_>>().join(" and ")
}
