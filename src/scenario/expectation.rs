//! What can be measured in a battle, and the range that a scenario expects of a measure.

use crate::document::Item;
use crate::effect::{Condition, Ending, Quantity, SideId, SymbolTable};

/// A metric with the names of one set-up resolved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MetricKind {
    /// 1 where the condition holds, and otherwise 0.
    Rate(Condition),
    /// Whether a side won, in battles that had a winner.
    Decided(SideId),
    Mean(Quantity),
}

impl MetricKind {
    pub(super) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let wins = |side| Self::Rate(Condition::Ended(Ending::Won(side)));
        if let Some(side) = item.node.as_text().and_then(|name| names.find(name)) {
            return Some(wins(side));
        }
        let sides = names.names::<SideId>().iter().map(String::as_str);
        if item.is_quoted()
            || item.node.as_text().is_some_and(|word| sides.clone().any(|side| strsim::jaro(word, side) > 0.8))
        {
            return names.read(item).map(wins);
        }
        let quantities = Quantity::tags();
        let variant =
            item.variant("metric", &[&["WinRate", "Decided"], quantities.as_slice(), Condition::TAGS].concat())?;
        match variant.tag {
            "WinRate" => names.read(variant.value("\"a side\"")?).map(wins),
            "Decided" => names.read(variant.value("\"a side\"")?).map(Self::Decided),
            tag if quantities.contains(&tag) => match Quantity::read(item, names)? {
                quantity if quantity.is_personal() => item.refuse(
                    "this needs a unit's point of view, and a metric has none",
                    "name a side, a species or a unit",
                ),
                quantity => Some(Self::Mean(quantity)),
            },
            _ => Condition::read_impersonal(item, names).map(Self::Rate),
        }
    }
}

/// What an expectation speaks of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// The scenario's own battles. The metric is RON text, for [`Scenario::metric`].
    Battles(String),
    League(LeagueMetric),
}

/// A family of win rates among the factions, or else between the two sides that draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeagueMetric {
    Matchups,
    MatchupsBySetup,
    BestArmy,
    EachSpecies,
}

impl LeagueMetric {
    const ALL: &[(&str, Self)] = &[
        ("Matchups", Self::Matchups),
        ("MatchupsBySetup", Self::MatchupsBySetup),
        ("BestArmy", Self::BestArmy),
        ("EachSpecies", Self::EachSpecies),
    ];
}

impl Subject {
    /// The subject, and whether its values are rates.
    fn read(item: Item, names: &SymbolTable) -> Option<(Self, bool)> {
        let word = item.node.as_text().filter(|word| !item.is_quoted() && names.find::<SideId>(word).is_none());
        if word.is_some_and(|word| LeagueMetric::ALL.iter().any(|(tag, _)| strsim::jaro(word, tag) > 0.9)) {
            return item.choice("metric", LeagueMetric::ALL).map(|metric| (Self::League(metric), true));
        }
        let is_rate = !matches!(MetricKind::read(item, names)?, MetricKind::Mean(_));
        Some((Self::Battles(item.node.to_string()), is_rate))
    }
}

/// A range that a scenario says a metric lies in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expectation {
    pub name: Option<String>,
    pub subject: Subject,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Expectation {
    pub(super) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let mut fields = item.fields("expectation");
        let name = fields.read("name", Item::name).map(str::to_owned);
        let metric = fields.require("metric").and_then(|metric| Subject::read(metric, names));
        let is_rate = matches!(metric, Some((_, true)));
        let bound = |item: Item| item.number(0.0..=if is_rate { 1.0 } else { 1e9 });
        let bounds = [fields.get("between"), fields.get("at_least"), fields.get("at_most")];
        let (low, high) = match bounds {
            [Some(both), None, None] => both.tuple("(0.45, 0.55)").map(|[low, high]| (bound(low), bound(high)))?,
            [None, low, high] if low.or(high).is_some() => (low.and_then(bound), high.and_then(bound)),
            _ => {
                return item.refuse(
                    "an expectation needs one range",
                    "give `between: (0.45, 0.55)`, or `at_least` or `at_most`",
                );
            }
        };
        if low.zip(high).is_some_and(|(low, high)| low > high) {
            return item.refuse("this range is empty", "put the lower end first");
        }
        Some(Self { name, subject: metric?.0, low, high })
    }
}
