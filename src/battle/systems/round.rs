//! The opening of a round, and what a listener is told between turns.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy_ecs::prelude::{Local, ParamSet, Query, Res, ResMut};

use crate::battle::event::Event;
use crate::battle::world::{
    CombatState, CurrentScenario, EventLog, Phase, ReadBattle, RoundStartPositions, RoundState, TurnOrder, column,
};
use crate::map::Coord;
use crate::rules::Tenths;
use crate::scenario::{AllianceId, CompiledScenario};

pub(super) fn begin_round(mut round: ResMut<RoundState>, mut order: ResMut<TurnOrder>) {
    round.number += 1;
    round.phase = Phase::Turns;
    order.next = 0;
}

/// Puts each unit's chosen tactic in force, and clears the wear on formations.
pub(super) fn apply_tactics(scenario: Res<CurrentScenario>, mut units: Query<&mut CombatState>) {
    let Some(states) = units.contiguous_iter_mut().ok().and_then(|mut tables| tables.next()) else { return };
    for (combat, entry) in column(states).iter_mut().zip(&scenario.0.roster) {
        combat.tactic = combat.next_tactic;
        if combat.wear != Tenths::ZERO && entry.variants[0].formation.is_some() {
            combat.wear = Tenths::ZERO;
        }
    }
}

pub(super) fn announce_round(round: Res<RoundState>, order: Res<TurnOrder>, mut log: ResMut<EventLog>) {
    log.emit(|| Event::RoundBegan { round: round.number, order: order.units.clone() });
}

/// Notes where everyone stands, for the policies of a large battle to steer by.
pub(super) fn record_positions(
    mut battle: ParamSet<(ReadBattle, ResMut<RoundStartPositions>)>,
    mut hexes: Local<Vec<(Coord, u16)>>,
) {
    let read = battle.p0();
    let Some(view) = read.view().filter(|view| view.scenario.roster.len() > CompiledScenario::CROWD) else { return };
    hexes.clear();
    let alliances = (0..view.scenario.alliances.len() as u8).map(AllianceId);
    for &unit in view.spatial.members.iter().flatten() {
        let knowing =
            alliances.clone().filter(|&alliance| alliance != view.alliance(unit) && view.knows(alliance, unit));
        let foe_of = knowing.fold(0, |bits, alliance| bits | alliance.bit());
        view.body(unit).each(|cell| hexes.push((view.board().coord(cell), foe_of)));
    }
    let mut positions = battle.p1();
    positions.hexes.clone_from(&hexes);
    positions.digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(&positions.hexes);
}

/// Tells the listener of every unit that has changed.
pub(super) fn publish_changes(battle: ReadBattle, mut log: ResMut<EventLog>) {
    if let Some(view) = battle.view() {
        log.emit_all_updates(&view);
    }
}
