//! The end of a round: who holds each zone, and whether the battle is over.

use bevy_ecs::prelude::{ParamSet, Query, Res, ResMut};

use crate::battle::event::Event;
use crate::battle::outcome::{EndReason, Outcome, Verdict};
use crate::battle::world::{
    CombatState, CurrentScenario, EvalContext, EventLog, Hold, Phase, Placement, Presence, ReadBattle, RoundState,
    SpatialIndex, ZoneHolds,
};
use crate::scenario::{AllianceId, Arrival, UnitId};

/// An alliance holds a zone while it has a unit in it, and no other has.
pub(super) fn hold_zones(
    scenario: Res<CurrentScenario>,
    spatial: Res<SpatialIndex>,
    units: Query<&Placement>,
    mut holds: ResMut<ZoneHolds>,
) {
    let Some(placements) = units.contiguous_iter().ok().and_then(|mut tables| tables.next()) else { return };
    for (zone, hold) in scenario.0.zones.iter().zip(&mut holds.0) {
        let is_inside = |&unit: &UnitId| {
            let Placement { cell, variant, .. } = placements[unit.index()];
            zone.touches(scenario.0.body(unit, || variant, cell))
        };
        let mut present =
            (0..).map(AllianceId).zip(&spatial.members).filter(|(_, members)| members.iter().any(is_inside));
        *hold = match (present.next(), present.next()) {
            (Some((alliance, _)), None) if alliance == hold.alliance => {
                Hold { alliance, rounds: hold.rounds.saturating_add(1) }
            }
            (Some((alliance, _)), None) => Hold { alliance, rounds: 1 },
            _ => Hold::NOBODY,
        };
    }
}

/// A side that meets its objective wins; hostile sides that meet theirs together draw.
pub(super) fn check_objectives(mut battle: ParamSet<(ReadBattle, ResMut<RoundState>)>, mut log: ResMut<EventLog>) {
    let read = battle.p0();
    let Some(view) = read.view() else { return };
    let objectives = view
        .scenario
        .side_ids()
        .zip(&view.scenario.sides)
        .filter_map(|(id, side)| Some((id, side.alliance, side.objective.as_ref()?)));
    if objectives.clone().next().is_some() {
        log.emit(|| Event::Judged { progress: view.progress() });
    }
    let mut met = objectives.filter(|(.., objective)| objective.holds(&EvalContext::impartial(&view)));
    let Some((side, alliance, _)) = met.next() else { return };
    let (verdict, reason) = match met.any(|(_, other, _)| other != alliance) {
        true => (Verdict::Draw, EndReason::Objectives),
        false => (Verdict::Won(alliance.0), EndReason::Objective(side)),
    };
    let outcome = Outcome { verdict, reason, rounds: view.round.number };
    battle.p1().outcome = Some(outcome);
}

/// Ends the battle if an objective was met, if at most one alliance is left, or if the rounds have run out.
pub(super) fn check_victory(
    scenario: Res<CurrentScenario>,
    spatial: Res<SpatialIndex>,
    units: Query<(&Placement, &CombatState)>,
    mut round: ResMut<RoundState>,
    mut log: ResMut<EventLog>,
) {
    let Some((placements, states)) = units.contiguous_iter().ok().and_then(|mut tables| tables.next()) else { return };
    let (scenario, rounds) = (&*scenario.0, round.number);
    let counts = |unit: &UnitId| scenario.rules.unaware_count || !states[unit.index()].unaware;
    let has_reinforcements = |alliance: u8| {
        scenario.last_arrival > rounds
            && scenario.roster.iter().zip(placements).any(|(entry, placement)| {
                let is_due = matches!(entry.arrival, Arrival::InRound(round) if round > rounds);
                is_due && entry.alliance.0 == alliance && placement.presence == Presence::Absent
            })
    };
    let mut left = (0..)
        .zip(&spatial.members)
        .filter(|(alliance, members)| members.iter().any(counts) || has_reinforcements(*alliance));
    let ending = match (left.next(), left.next()) {
        (None, _) => Some((Verdict::Draw, EndReason::Elimination)),
        (Some((alliance, _)), None) => Some((Verdict::Won(alliance), EndReason::Elimination)),
        _ => (rounds >= scenario.rules.round_limit).then_some((Verdict::Timeout, EndReason::RoundLimit)),
    };
    round.outcome = round.outcome.or(ending.map(|(verdict, reason)| Outcome { verdict, reason, rounds }));
    round.phase = if round.outcome.is_some() { Phase::Over } else { Phase::Opening };
    if let Some(outcome) = round.outcome {
        log.emit(|| Event::Ended { outcome });
    }
}
