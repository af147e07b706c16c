//! What a study measures in each battle.

use super::expectation::Expectation;
use std::sync::Arc;

use super::{CompiledScenario, MetricKind, Scenario};
use crate::document::{Faults, Item, Node, Report, Source};
use crate::effect::{Condition, Ending, Quantity};

/// Something to measure at the end of each battle of one scenario.
#[derive(Clone, Debug)]
pub struct Metric {
    text: String,
    /// The metric in each set-up, since each has its own names.
    kinds: Vec<(Arc<CompiledScenario>, MetricKind)>,
}

impl Metric {
    /// The metric as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether each battle gives 0 or 1, so that the mean is a rate.
    pub fn is_rate(&self) -> bool {
        !matches!(self.kinds[0].1, MetricKind::Mean(_))
    }

    /// The metric as each set-up reads it.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (&CompiledScenario, &MetricKind)> {
        self.kinds.iter().map(|(compiled, kind)| (&**compiled, kind))
    }

    /// Such as "win rate of West".
    pub(crate) fn in_words(&self) -> String {
        let (compiled, kind) = &self.kinds[0];
        match kind {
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
        self.kinds.iter().find(|(own, _)| std::ptr::eq(&**own, compiled)).map(|(_, kind)| kind)
    }
}

impl Scenario {
    /// Each expectation that any set-up states, once.
    pub(crate) fn expectations(&self) -> Vec<&Expectation> {
        let mut distinct = Vec::new();
        for own in self.compiled_setups().iter().flat_map(|compiled| &compiled.expectations) {
            distinct.extend(Some(own).filter(|own| !distinct.contains(own)));
        }
        distinct
    }

    /// Reads a metric: a side's name for its win rate, `Decided("West")` for its share of the decided
    /// battles, a quantity such as `Rounds` for its mean, or a condition for its rate.
    pub fn metric(&self, text: &str) -> Result<Metric, Faults> {
        self.metric_from("metric", text)
    }

    /// As [`Self::metric`]; a fault names `origin` as its place.
    pub(crate) fn metric_from(&self, origin: &str, text: &str) -> Result<Metric, Faults> {
        self.metric_on(origin, text, |_| true)
    }

    /// A metric that has no value on the set-ups that are not wanted. At least one must be.
    pub(crate) fn metric_on(
        &self,
        origin: &str,
        text: &str,
        is_wanted: impl Fn(&CompiledScenario) -> bool,
    ) -> Result<Metric, Faults> {
        let quoted = self.side(text).and_then(|_| ron::to_string(text).ok());
        let (node, report) = (Node::parse(&Source::new(origin, quoted.as_deref().unwrap_or(text)))?, Report::default());
        let kinds: Option<_> = self
            .compiled
            .iter()
            .filter(|compiled| is_wanted(compiled))
            .map(|compiled| Some((Arc::clone(compiled), MetricKind::read(Item::new(&node, &report), &compiled.names)?)))
            .collect();
        report.finish(kinds.map(|kinds| Metric { text: text.to_owned(), kinds }))
    }
}
