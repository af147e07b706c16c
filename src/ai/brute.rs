//! The fixed reference: walks toward the nearest enemy by path, and makes normal attacks.

use super::navigator::{Navigator, foes_within};
use crate::battle::{BattleView, Command, Manner, Turn};
use crate::map::{Cell, TieBreaker};
use crate::rules::Style;
use crate::scenario::{Features, UnitId};

#[inline]
pub(super) fn decide(turn: &mut Turn, navigator: &mut Navigator) -> Command {
    let (view, unit) = (turn.view, turn.unit);
    let (weapon, energy) = (&view.held(unit).weapon, view.energy(unit));
    let taunter = view.taunter(unit);
    if let Some(target) = nearest_in_reach(view, unit, view.cell(unit), taunter, turn.rng) {
        let is_able = energy >= weapon.energy
            && (!view.features(unit).has(Features::WEAPON | Features::MODIFIERS | Features::STATUSES)
                || view.check_swing(&view.attack_params(unit, target, Manner::Normal)).is_ok());
        return if is_able { Command::Attack(target, Style::Normal) } else { turn.rest_or_end() };
    }
    if view.check_mobile(unit).is_err() {
        // Getting up is a part of walking.
        return if turn.check(Command::StandUp).is_ok() { Command::StandUp } else { turn.rest_or_end() };
    }

    let (speed, Some(approach)) = (view.speed_left(unit), navigator.approach(turn, weapon.reach)) else {
        return turn.rest_or_end();
    };
    let attacks = approach.is_open && approach.cost < speed;
    let needed = view.rules().move_energy.times(approach.cost.min(speed))
        + if attacks { weapon.energy } else { Default::default() };
    // One who could never pay for a whole turn goes as far as it can.
    let Some(leg) = approach.leg.filter(|_| energy >= needed.min(view.full_energy(unit))) else {
        return turn.rest_or_end();
    };
    let target = if attacks { nearest_in_reach(view, unit, leg.cell, taunter, turn.rng) } else { None };
    turn.then[0] = Some(target.map_or(Command::EndTurn, |target| Command::Attack(target, Style::Normal)));
    Command::Move(view.board().coord(leg.cell))
}

#[inline]
fn nearest_in_reach(
    view: &BattleView,
    unit: UnitId,
    from: Cell,
    taunter: Option<UnitId>,
    ties: &mut impl TieBreaker,
) -> Option<UnitId> {
    let reach = view.held(unit).weapon.reach;
    let (mut nearest, mut least, mut tied) = (None, reach, 0);
    foes_within(
        view,
        unit,
        from,
        reach,
        #[inline(always)]
        |foe, gap| {
            if gap <= least
                && taunter.is_none_or(|taunter| taunter == foe)
                && (gap <= 1 || view.can_aim_at(unit, from, view.body(foe), view.held(unit).lobbed))
            {
                tied = if gap < least { 1 } else { tied + 1 };
                least = gap;
                nearest = if ties.pick(tied) == 0 { Some(foe) } else { nearest };
            }
        },
    );
    nearest
}
