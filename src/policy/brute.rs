//! The fixed reference: walks toward the nearest enemy by path, and makes normal attacks.

use super::horizon::Horizon;
use super::rest;
use crate::battle::{Command, Manner, Turn, View};
use crate::board::{Cell, Ties};
use crate::rules::Style;
use crate::scenario::UnitId;

#[inline]
pub(super) fn decide(turn: &mut Turn, horizon: &mut Horizon) -> Command {
    let (view, unit) = (turn.view, turn.unit);
    let (weapon, energy) = (&view.held(unit).weapon, view.energy(unit));
    if let Some(target) = nearest_in_reach(view, unit, view.cell(unit), turn.choices) {
        let is_able = energy >= weapon.energy
            && (!view.is_intricate() || view.check_swing(&view.attempt(unit, target, Manner::Normal)).is_ok());
        return if is_able { Command::Attack(target, Style::Normal) } else { rest(turn) };
    }
    if view.check_mobile(unit).is_err() {
        // Getting up is a part of walking.
        return if turn.check(Command::StandUp).is_ok() { Command::StandUp } else { rest(turn) };
    }

    let (speed, Some(approach)) = (view.speed_left(unit), horizon.approach(turn, weapon.reach)) else {
        return rest(turn);
    };
    let attacks = approach.is_open && approach.cost < speed;
    let needed = view.rules().move_energy.times(approach.cost.min(speed))
        + if attacks { weapon.energy } else { Default::default() };
    // One who could never pay for a whole turn goes as far as it can.
    let Some(leg) = approach.leg.filter(|_| energy >= needed.min(view.full_energy(unit))) else { return rest(turn) };
    let target = if attacks { nearest_in_reach(view, unit, leg.cell, turn.choices) } else { None };
    turn.then = Some(target.map_or(Command::EndTurn, |target| Command::Attack(target, Style::Normal)));
    Command::Move(view.board().coord(leg.cell))
}

#[inline]
fn nearest_in_reach(view: &View, unit: UnitId, from: Cell, ties: &mut impl Ties) -> Option<UnitId> {
    let (mode, body) = (view.held(unit), view.body_at(unit, from));
    let gaps = view.foes(unit).map(|foe| (foe, view.board().gap(body, view.body(foe))));
    let is_reached = |&(foe, gap): &(UnitId, u32)| {
        gap <= mode.weapon.reach
            && (gap <= 1 || view.check_reach(unit, from, view.body(foe), mode.weapon.reach, mode.lobbed).is_ok())
    };
    ties.least(gaps.filter(is_reached)).map(|(foe, _)| foe)
}
