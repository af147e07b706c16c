//! Conditions and quantities in plain words, for showing an objective and how it stands.

use std::cmp::Ordering;

use super::{Condition, Ending, Filter, Measure, Quantity, Selector, SymbolTable};

impl Condition {
    /// A clause that can follow "when", such as "Gorrak is out".
    pub(crate) fn in_words(&self, names: &SymbolTable) -> String {
        self.clause(true, names)
    }

    /// Says that the condition holds, or that it does not.
    fn clause(&self, holds: bool, names: &SymbolTable) -> String {
        let not = if holds { "" } else { "not " };
        if let Some([Quantity::Of(_, units), _]) = self.as_out() {
            return match units.0[..] {
                [Filter::Named(_) | Filter::Side(_)] => format!("{} is {not}out", units.in_words(names)),
                _ => format!("{not}every one of {} is out", units.group(names)),
            };
        }
        match self {
            Self::Not(part) => part.clause(!holds, names),
            Self::All(parts) | Self::Any(parts) => {
                let needs_all = matches!(self, Self::All(_)) == holds;
                let words = parts.iter().map(|part| match part.clause(holds, names) {
                    words if parts.len() > 1 && part.is_compound() => format!("({words})"),
                    words => words,
                });
                match (parts.is_empty(), needs_all) {
                    (true, true) => "anything happens".to_owned(),
                    (true, false) => "the impossible happens".to_owned(),
                    (false, _) => words.collect::<Vec<_>>().join(if needs_all { " and " } else { " or " }),
                }
            }
            Self::Compare(left @ Quantity::Number(_), order, right) => {
                right.compared(order.reverse(), holds, left, names)
            }
            Self::Compare(left, order, right) => left.compared(*order, holds, right, names),
            Self::Ended(Ending::Won(side)) => format!("{} has {not}won", names.name(*side)),
            Self::Ended(Ending::Draw) => format!("the battle is {not}a draw"),
            Self::Ended(Ending::Timeout) => format!("the rounds have {not}run out"),
            Self::Blow(fact) => format!("the attack is {not}{}", format!("{fact:?}").to_lowercase()),
        }
    }

    /// Whether its words have an "and" or an "or".
    fn is_compound(&self) -> bool {
        match self {
            Self::Not(part) => part.is_compound(),
            Self::All(parts) | Self::Any(parts) if self.as_out().is_none() => {
                parts.len() > 1 || parts.iter().any(Self::is_compound)
            }
            _ => false,
        }
    }
}

impl Quantity {
    /// Says that it stands to `goal` in this order, or that it does not.
    fn compared(&self, order: Ordering, holds: bool, goal: &Self, names: &SymbolTable) -> String {
        let (relation, in_time) = match (order, holds) {
            (Ordering::Greater, true) => ("more than", "it is after round #"),
            (Ordering::Greater, false) => ("at most", "it is round # or earlier"),
            (Ordering::Less, true) => ("less than", "it is before round #"),
            (Ordering::Less, false) => ("at least", "round # is reached"),
            (Ordering::Equal, true) => ("exactly", "it is round #"),
            (Ordering::Equal, false) => ("other than", "it is not round #"),
        };
        let number = goal.in_words(names);
        match (self, goal) {
            (Self::Round, Self::Number(_)) => in_time.replace('#', &number),
            (Self::Held(zone, side), Self::Number(rounds)) => {
                let rounds = if *rounds == 1.0 { "round" } else { "rounds in a row" };
                format!("{} has held {} for {relation} {number} {rounds}", names.name(*side), names.name(*zone))
            }
            (Self::Of(measure @ (Measure::Standing | Measure::Lost | Measure::Fled), units), Self::Number(count)) => {
                let count = match (order, holds) {
                    (Ordering::Greater, true) if *count == 0.0 => "any".to_owned(),
                    (Ordering::Greater, false) | (Ordering::Equal, true) if *count == 0.0 => "none".to_owned(),
                    _ => format!("{relation} {number}"),
                };
                let verb = if count.ends_with(" 1") || count == "any" || count == "none" { 0 } else { 1 };
                let state = match measure {
                    Measure::Standing => ["is standing", "are standing"],
                    Measure::Lost => ["is lost", "are lost"],
                    _ => ["has fled", "have fled"],
                };
                format!("{count} of {} {}", units.group(names), state[verb])
            }
            (Self::Of(Measure::Health, _), Self::Number(_)) => format!("{} is {relation} {number}%", self.noun(names)),
            _ => format!("{} is {relation} {}", self.noun(names), goal.noun(names)),
        }
    }

    /// As [`Self::in_words`], to stand in a sentence.
    fn noun(&self, names: &SymbolTable) -> String {
        let start = match self {
            Self::Number(_) | Self::Round => "",
            Self::Held(..) | Self::Grappled | Self::Of(Measure::Standing | Measure::Lost | Measure::Fled, _) => {
                "the number of "
            }
            Self::Of(..) => "the ",
        };
        format!("{start}{}", self.in_words(names))
    }

    pub(crate) fn in_words(&self, names: &SymbolTable) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Round => "the round".to_owned(),
            Self::Grappled => "rounds in a grapple".to_owned(),
            Self::Held(zone, side) => format!("rounds that {} has held {}", names.name(*side), names.name(*zone)),
            Self::Of(measure, units) => {
                let units = units.in_words(names);
                match measure {
                    Measure::Standing => format!("{units} standing"),
                    Measure::Lost => format!("{units} lost"),
                    Measure::Fled => format!("{units} fled"),
                    Measure::Health => format!("health of {units}"),
                    Measure::Energy => format!("energy of {units}"),
                    Measure::Mana => format!("mana of {units}"),
                    Measure::Distance => format!("distance to {units}"),
                    Measure::Dealt => format!("damage dealt by {units}"),
                    Measure::Taken => format!("damage taken by {units}"),
                }
            }
        }
    }
}

impl Selector {
    /// Such as "the wolf units" or "the units in camp".
    fn group(&self, names: &SymbolTable) -> String {
        let is_name = |filter: &Filter| matches!(filter, Filter::Side(_) | Filter::Species(_) | Filter::Named(_));
        let (named, others): (Vec<_>, Vec<_>) = self.0.iter().cloned().partition(is_name);
        let words = |filters: Vec<Filter>| (!filters.is_empty()).then(|| Self(filters).in_words(names));
        let noun = if others.contains(&Filter::Heroes) { "heroes" } else { "units" };
        let others = others.into_iter().filter(|filter| *filter != Filter::Heroes).collect();
        let words = [Some("the".to_owned()), words(named), Some(noun.to_owned()), words(others)];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn in_words(&self, names: &SymbolTable) -> String {
        let words = self.0.iter().map(|filter| match filter {
            Filter::Side(side) => names.name(*side).to_owned(),
            Filter::Species(species) => names.name(*species).to_owned(),
            Filter::Named(name) => names.name(*name).to_owned(),
            Filter::In(zone) => format!("in {}", names.name(*zone)),
            Filter::Within(distance) => format!("within {distance}"),
            Filter::Near(units, distance) => format!("within {distance} of {}", units.in_words(names)),
            Filter::On(terrain) => format!("on {}", names.name(*terrain)),
            Filter::With(status) => names.name(*status).to_owned(),
            Filter::Wielding(kind) => format!("with {} weapons", names.name(*kind)),
            Filter::Not(units) => format!("not {}", units.in_words(names)),
            word => format!("{word:?}").to_lowercase(),
        });
        if self.0.is_empty() { "units".to_owned() } else { words.collect::<Vec<_>>().join(" ") }
    }
}
