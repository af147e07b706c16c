//! Walking, advancing and fleeing.

use super::context::{Then, TurnContext};
use crate::battle::command::Action;
use crate::battle::event::{Contest, Event, Manner};
use crate::battle::world::Presence;
use crate::effect::Restriction;
use crate::map::{Coord, FirstWay};
use crate::rules::{Ledger, Skill, Tenths, opposed};
use crate::scenario::UnitId;

impl TurnContext<'_> {
    #[inline]
    pub(super) fn move_to(&mut self, unit: UnitId, to: Coord) -> Then {
        let Some(to) = self.board().cell(to) else { return Then::GoOn };
        // The check left some cheapest route. Which one matters only to traps and charges, and to a listener,
        // who must hear of the same one in a replay.
        let (view, pathfinder) = (self.state.view(), &mut self.scratch.pathfinder);
        if !view.round.is_basic {
            view.route_to(unit, to, view.speed_left(unit), pathfinder, &mut self.rngs[unit.index()].tie_break);
        } else if self.log.is_listening {
            view.route_to(unit, to, view.speed_left(unit), pathfinder, &mut FirstWay);
        }
        self.walk(unit, to);
        if self.is_standing(unit) && self.view().speed_left(unit) > 0 { Then::GoOn } else { Then::EndTurn }
    }

    pub(super) fn advance(&mut self, unit: UnitId, target: UnitId) {
        if self.view().check_attack(&self.view().attack_params(unit, target, Manner::Normal)).is_err() {
            let (goals, reach, limit) =
                (self.body(target).cells(), self.view().held(unit).weapon.reach, self.view().speed_left(unit));
            let approach = self.state.view().approach(
                unit,
                goals,
                reach,
                limit,
                &mut self.scratch.pathfinder,
                &mut self.rngs[unit.index()].tie_break,
            );
            let Some(leg) = approach.and_then(|approach| approach.leg) else { return };
            if self.view().plans_cautiously(unit) {
                let ties = &mut self.rngs[unit.index()].tie_break;
                self.state.view().route_to(unit, leg.cell, limit, &mut self.scratch.pathfinder, ties);
            }
            self.walk(unit, leg.cell);
            if !self.is_standing(unit)
                || self.view().speed_left(unit) == 0
                || self.view().is_restricted(unit, Restriction::Turn)
            {
                return;
            }
        }
        self.restore_unseen();
        let params = self.view().attack_params(unit, target, Manner::Normal);
        // It may have been taunted on the way.
        if self.view().check_attack(&params).is_ok() && self.view().may_aim_at(unit, target) {
            self.count_action(unit, Action::Attack);
            self.attack(&params);
        }
    }

    pub(super) fn flee(&mut self, unit: UnitId) {
        self.pay(unit, self.rules().minor_energy);
        let agility = |unit| Tenths::points(self.variant(unit).skills.level(Skill::Agility).into());
        let view = self.view();
        let hindering = view.engaged_by(unit, view.cell(unit)).filter(|&foe| view.can_act(foe));
        if let Some(other) = hindering.max_by_key(|&foe| agility(foe)) {
            let (own, against) = (agility(unit), agility(other));
            let check = opposed(own - against, self.dice(unit));
            let ledger = || Ledger::opposing(("Agility", own), ("Agility", against));
            self.emit(|_| Event::opposed([unit, other], Contest::Flee, check, ledger()));
            if !check.won() {
                return;
            }
        }
        self.remove(unit, Presence::Fled);
        self.emit(|_| Event::Fled { unit });
    }
}
