//! Quantities in plain words, for showing how an objective stands.

use super::{Filter, Measure, Quantity, Selector, SymbolTable};

impl Quantity {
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
    fn in_words(&self, names: &SymbolTable) -> String {
        let words = self.0.iter().map(|filter| match filter {
            Filter::Side(side) => names.name(*side).to_owned(),
            Filter::Species(species) => names.name(*species).to_owned(),
            Filter::Named(name) => names.name(*name).to_owned(),
            Filter::In(zone) => format!("in {}", names.name(*zone)),
            Filter::Within(distance) => format!("within {distance}"),
            Filter::With(status) => names.name(*status).to_owned(),
            Filter::Wielding(kind) => format!("with {} weapons", names.name(*kind)),
            Filter::Not(units) => format!("not {}", units.in_words(names)),
            word => format!("{word:?}").to_lowercase(),
        });
        if self.0.is_empty() { "units".to_owned() } else { words.collect::<Vec<_>>().join(" ") }
    }
}
