//! Unaware units, and what alerts them as a round ends.

use bevy_ecs::prelude::{Local, ParamSet, Query, ResMut};

use super::initiative::{list_fixed_scores, roll_initiative};
use crate::battle::event::{Event, Joining};
use crate::battle::world::{BattleView, CombatState, EventLog, Initiative, ReadBattle, RollDice, TurnOrder, UnitRng};
use crate::map::TieBreaker;
use crate::scenario::UnitId;

type Awareness = (&'static mut CombatState, &'static mut Initiative);

#[derive(Default)]
pub(super) struct Buffers {
    callers: Vec<UnitId>,
    /// By unit: its initiative, if it has been alerted in this round.
    alerted: Vec<Option<Initiative>>,
    fixed_scores: Vec<i32>,
}

pub(super) fn any_unaware(units: Query<&CombatState>) -> bool {
    units.iter().any(|combat| combat.unaware)
}

/// Alerted units wake nearby units of their species. Then each unaware unit that sees an enemy may join.
pub(super) fn update_aggro(
    mut battle: ParamSet<(ReadBattle, Query<Awareness>, ResMut<TurnOrder>)>,
    mut dice: RollDice,
    mut log: ResMut<EventLog>,
    mut buffers: Local<Buffers>,
) {
    let read = battle.p0();
    let (Some(view), Some(rngs)) = (read.view(), dice.rngs()) else { return };
    if !alert(&view, rngs, &mut log, &mut buffers) {
        return;
    }
    for ((mut combat, mut initiative), rolled) in battle.p1().iter_mut().zip(&buffers.alerted) {
        if let Some(rolled) = rolled {
            (combat.unaware, *initiative) = (false, *rolled);
        }
    }
    battle.p2().is_stale = true;
}

/// Fills `buffers.alerted`, and says whether anyone is.
fn alert(view: &BattleView, rngs: &mut [UnitRng], log: &mut EventLog, buffers: &mut Buffers) -> bool {
    let is_unaware = |unit| view.combat_state(unit).unaware;
    let Some(anyone) = view.everything().find(|&unit| is_unaware(unit)) else { return false };
    let Buffers { callers, alerted, fixed_scores } = buffers;
    alerted.clear();
    alerted.resize(view.scenario.roster.len(), None);
    list_fixed_scores(view, fixed_scores);
    let mut join = |unit: UnitId, how, rngs: &mut [UnitRng]| {
        log.emit(|| Event::Joined { unit, how });
        Some(roll_initiative(view.variant(unit), fixed_scores, &mut rngs[unit.index()]))
    };

    callers.clear();
    callers.extend(view.everything().filter(|&unit| view.variant(unit).aggro.call > 0 && !is_unaware(unit)));
    let first = rngs[anyone.index()].first_of(callers.len());
    callers.rotate_left(first);
    for &caller in callers.iter() {
        let def = view.variant(caller);
        for _ in 0..def.aggro.calls {
            let is_kin = |&&unit: &&UnitId| {
                is_unaware(unit) && alerted[unit.index()].is_none() && view.variant(unit).species == def.species
            };
            let kin = view.allies(caller).iter().filter(is_kin).map(|&unit| (unit, view.gap(caller, unit)));
            let nearest = rngs[caller.index()].tie_break.least(kin.filter(|(_, gap)| *gap <= def.aggro.call));
            let Some((unit, _)) = nearest else { break };
            alerted[unit.index()] = join(unit, Joining::Called, rngs);
        }
    }
    for unit in view.scenario.unit_ids().filter(|&unit| is_unaware(unit) && view.is_standing(unit)) {
        let aggro = view.variant(unit).aggro;
        let is_seen = |foe| view.check_reach(unit, view.cell(unit), view.body(foe), aggro.distance, false).is_ok();
        if alerted[unit.index()].is_none()
            && view.foes(unit).any(is_seen)
            && aggro.chance.happens(&mut rngs[unit.index()])
        {
            alerted[unit.index()] = join(unit, Joining::Roused, rngs);
        }
    }
    alerted.iter().any(Option::is_some)
}
