//! What a study measures in each battle, and what a scenario expects of it.

use std::sync::Arc;

use super::{CompiledScenario, Scenario};
use crate::document::{Faults, Item, Node, Report, Source};
use crate::effect::{Condition, Ending, Quantity, SideId, SymbolTable};

/// Something to measure at the end of each battle of one scenario.
#[derive(Clone, Debug)]
pub struct Metric {
    text: String,
    /// For each set-up, since each has its own names.
    gauges: Vec<(Arc<CompiledScenario>, MetricKind)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MetricKind {
    /// 1 where it holds, and otherwise 0.
    Rate(Condition),
    /// Whether a side won, in battles that someone did.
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
        let form =
            item.variant("metric", &[&["WinRate", "Decided"], quantities.as_slice(), Condition::TAGS].concat())?;
        match form.tag {
            "WinRate" => names.read(form.value("\"a side\"")?).map(wins),
            "Decided" => names.read(form.value("\"a side\"")?).map(Self::Decided),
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

impl Metric {
    /// The metric as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether each battle gives 0 or 1, so that the mean is a rate.
    pub fn is_rate(&self) -> bool {
        !matches!(self.gauges[0].1, MetricKind::Mean(_))
    }

    /// Such as "win rate of West".
    pub(crate) fn in_words(&self) -> String {
        let (compiled, gauge) = &self.gauges[0];
        match gauge {
            MetricKind::Rate(Condition::Ended(Ending::Won(side))) => {
                format!("win rate of {}", compiled.names.name(*side))
            }
            MetricKind::Decided(side) => format!("share of decided battles for {}", compiled.names.name(*side)),
            MetricKind::Mean(Quantity::Round) => "mean number of rounds".to_owned(),
            MetricKind::Rate(_) => format!("rate of {}", self.text.replace(char::is_control, " ")),
            MetricKind::Mean(_) => format!("mean of {}", self.text.replace(char::is_control, " ")),
        }
    }

    pub(crate) fn kind_in(&self, compiled: &CompiledScenario) -> Option<&MetricKind> {
        self.gauges.iter().find(|(own, _)| std::ptr::eq(&**own, compiled)).map(|(_, gauge)| gauge)
    }
}

impl Scenario {
    /// Reads a metric: a side's name for its win rate, `Decided("West")` for its share of the decided
    /// battles, a quantity such as `Rounds` for its mean, or a condition for its rate.
    pub fn metric(&self, text: &str) -> Result<Metric, Faults> {
        self.metric_on(text, |_| true)
    }

    /// A metric that has no value on the set-ups that are not wanted. At least one must be.
    pub(crate) fn metric_on(
        &self,
        text: &str,
        is_wanted: impl Fn(&CompiledScenario) -> bool,
    ) -> Result<Metric, Faults> {
        let quoted = self.side(text).and_then(|_| ron::to_string(text).ok());
        let (node, report) =
            (Node::parse(&Source::new("--metric", quoted.as_deref().unwrap_or(text)))?, Report::default());
        let gauges: Option<_> = self
            .compiled
            .iter()
            .filter(|compiled| is_wanted(compiled))
            .map(|compiled| Some((Arc::clone(compiled), MetricKind::read(Item::new(&node, &report), &compiled.names)?)))
            .collect();
        report.finish(gauges.map(|gauges| Metric { text: text.to_owned(), gauges }))
    }
}

/// A range that a scenario says a metric lies in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expectation {
    pub name: Option<String>,
    /// As RON text, for [`Scenario::metric`].
    pub metric: String,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Expectation {
    pub(super) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let mut fields = item.fields("expectation");
        let name = fields.read("name", Item::name).map(str::to_owned);
        let metric = fields
            .require("metric")
            .and_then(|metric| Some((metric.node.to_string(), MetricKind::read(metric, names)?)));
        let is_rate = !matches!(metric, None | Some((_, MetricKind::Mean(_))));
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
        Some(Self { name, metric: metric?.0, low, high })
    }
}
