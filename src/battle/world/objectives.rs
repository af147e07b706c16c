//! How objectives and metrics stand.

use std::cmp::Ordering;

use super::conditions::EvalContext;
use super::view::BattleView;
use crate::battle::outcome::Verdict;
use crate::battle::scene::{Progress, Reading};
use crate::effect::{Condition, ConditionSource, Ending, Quantity};
use crate::scenario::{Metric, MetricKind};

impl BattleView<'_> {
    pub(in crate::battle) fn progress(&self) -> Vec<Progress> {
        let objectives = self
            .scenario
            .side_ids()
            .zip(&self.scenario.sides)
            .filter_map(|(id, side)| Some((id, side.objective.as_ref()?)));
        let progress = objectives.map(|(side, objective)| {
            let mut readings = Vec::new();
            self.read(objective, true, &mut readings);
            Progress { side, met: objective.holds(&EvalContext::impartial(self)), readings }
        });
        progress.collect()
    }

    /// Adds a reading for each comparison in a condition that is wanted to hold, or not to.
    fn read(&self, condition: &Condition, is_wanted: bool, readings: &mut Vec<Reading>) {
        if let Some([lost, standing]) = condition.as_out() {
            // Those who stand tell it all, unless nobody has come yet or all have fled.
            let value = |count: &Quantity| count.value(&EvalContext::impartial(self));
            let is_away = value(lost) + value(standing) == 0.0;
            let (count, wants_some) = if is_away { (lost, is_wanted) } else { (standing, !is_wanted) };
            let goal = if wants_some { "at least 1" } else { "0" }.to_owned();
            return readings.push(Reading { what: count.in_words(&self.scenario.names), value: value(count), goal });
        }
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| self.read(part, is_wanted, readings))
            }
            Condition::Not(part) => self.read(part, !is_wanted, readings),
            Condition::Compare(left, order, right) => {
                let (what, order, goal) =
                    if let Quantity::Number(_) = left { (right, order.reverse(), left) } else { (left, *order, right) };
                let relation = match (order, is_wanted) {
                    (Ordering::Greater, true) => "more than",
                    (Ordering::Greater, false) => "at most",
                    (Ordering::Less, true) => "less than",
                    (Ordering::Less, false) => "at least",
                    (Ordering::Equal, true) => "exactly",
                    (Ordering::Equal, false) => "not",
                };
                let (value, names) = (what.value(&EvalContext::impartial(self)), &self.scenario.names);
                readings.push(Reading {
                    what: what.in_words(names),
                    value,
                    goal: format!("{relation} {}", goal.in_words(names)),
                });
            }
            Condition::Ended(_) | Condition::Blow(_) => {}
        }
    }

    /// See [`Battle::measure`](crate::Battle::measure).
    pub(crate) fn measure(&self, metric: &Metric) -> Option<f64> {
        let context = EvalContext::impartial(self);
        match metric.kind_in(self.scenario)? {
            MetricKind::Rate(condition) => Some(f64::from(u8::from(condition.holds(&context)))),
            MetricKind::Mean(quantity) => Some(quantity.value(&context)),
            MetricKind::Decided(side) => {
                let is_decided = matches!(self.round.outcome?.verdict, Verdict::Won(_));
                is_decided.then(|| f64::from(u8::from(ConditionSource::ended(&context, Ending::Won(*side)))))
            }
        }
    }
}
