//! Whether a battle is over, and how near each side is to its objective.

use std::cmp::Ordering;

use super::clock::Phase;
use super::field::TurnContext;
use super::{BattleView, EndReason, EvalContext, Event, Outcome, Presence, Progress, Reading, Verdict};
use crate::effect::{Condition, Quantity, ZoneId};
use crate::scenario::{AllianceId, Arrival, UnitId};

impl TurnContext<'_> {
    #[inline]
    pub(super) fn judge(&mut self) {
        if !self.scenario.zones.is_empty() {
            self.hold_zones();
        }
        let by_objective = self.met_objectives();
        if self.scenario.sides.iter().any(|side| side.objective.is_some()) {
            self.emit(|view| Event::Judged { progress: view.progress() });
        }
        let rounds = self.clock.round;
        let timeout = || (rounds >= self.rules().round_limit).then_some((Verdict::Timeout, EndReason::RoundLimit));
        let outcome = by_objective.or_else(|| self.elimination()).or_else(timeout).map(|(verdict, reason)| Outcome {
            verdict,
            reason,
            rounds,
        });
        (self.clock.outcome, self.clock.phase) =
            (outcome, if outcome.is_some() { Phase::Over } else { Phase::Opening });
        if let Some(outcome) = outcome {
            self.emit(|_| Event::Ended { outcome });
        }
    }

    /// An alliance holds a zone while it has a unit in it, and no other has.
    fn hold_zones(&mut self) {
        for zone in 0..self.scenario.zones.len() {
            let is_inside = |&unit: &UnitId| self.is_in(unit, self.cell(unit), ZoneId(zone as u16));
            let mut present = (0..).zip(&self.spatial.members).filter(|(_, members)| members.iter().any(is_inside));
            let (holder, rounds) = self.clock.held[zone];
            self.clock.held[zone] = match (present.next(), present.next()) {
                (Some((alliance, _)), None) => {
                    (alliance, if alliance == holder { rounds.saturating_add(1) } else { 1 })
                }
                _ => (AllianceId::NONE.0, 0),
            };
        }
    }
}

impl BattleView<'_> {
    #[inline]
    fn met_objectives(&self) -> Option<(Verdict, EndReason)> {
        let sides = self.scenario.side_ids().zip(&self.scenario.sides);
        let mut met = sides.filter(|(_, side)| {
            side.objective.as_ref().is_some_and(|objective| objective.holds(&EvalContext::impartial(self)))
        });
        let (first, side) = met.next()?;
        Some(match met.any(|(_, other)| other.alliance != side.alliance) {
            true => (Verdict::Draw, EndReason::Objectives),
            false => (Verdict::Won(side.alliance.0), EndReason::Objective(first)),
        })
    }

    #[inline]
    fn elimination(&self) -> Option<(Verdict, EndReason)> {
        let counts = |&unit: &UnitId| self.rules().unaware_count || !self.combat_state(unit).unaware;
        let is_due = |unit: UnitId| matches!(self.scenario.entry(unit).arrival, Arrival::InRound(round) if round > self.clock.round);
        let has_reinforcements = |alliance: u8| {
            self.scenario.last_arrival > self.clock.round
                && self.scenario.unit_ids().any(|unit| {
                    self.alliance(unit).0 == alliance && self.presence(unit) == Presence::Absent && is_due(unit)
                })
        };
        let mut left = (0..)
            .zip(&self.spatial.members)
            .filter(|(alliance, members)| members.iter().any(counts) || has_reinforcements(*alliance));
        match (left.next(), left.next()) {
            (None, _) => Some((Verdict::Draw, EndReason::Elimination)),
            (Some((alliance, _)), None) => Some((Verdict::Won(alliance), EndReason::Elimination)),
            _ => None,
        }
    }

    pub(super) fn progress(&self) -> Vec<Progress> {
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
}
