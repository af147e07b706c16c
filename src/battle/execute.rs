//! Carries out a legal command.

use super::components::count;
use super::field::TurnContext;
use super::{Action, AttackParams, Command, Contest, Event, Manner, Presence, Refusal};
use crate::map::Coord;
use crate::rules::{Energy, Ledger, Skill, Stance, StatusKind, Tenths, opposed};
use crate::scenario::UnitId;

/// Whether a command leaves its unit the rest of its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Then {
    GoOn,
    EndTurn,
}

impl TurnContext<'_> {
    /// Far more than any real turn needs; it stops a policy that never ends one.
    const MAX_COMMANDS: u8 = 100;

    /// Checks a command of the unit whose turn it is, and carries it out if it is legal.
    #[inline]
    pub(super) fn apply_command(&mut self, unit: UnitId, command: Command) -> Result<(), Refusal> {
        self.view.check(unit, command, &mut self.desk.pathfinder)?;
        self.emit(|_| Event::Chose { unit, command });
        let is_idle = match command {
            Command::Rest => self.energy(unit) >= self.full_energy(unit),
            Command::EndTurn => !self.turn_of(unit).acted,
            _ => false,
        };
        count(&mut self.stats[unit.index()].idle_turns, is_idle.into());
        self.count_action(unit, command.action());
        let is_last = self.clock.turn.as_mut().is_none_or(|turn| {
            turn.acted |= !command.is_declaration();
            turn.commands = turn.commands.saturating_add(1);
            turn.commands >= Self::MAX_COMMANDS
        });
        self.desk.effects = 0;
        let then = self.execute(unit, command);
        if then == Then::EndTurn
            || is_last
            || !self.is_standing(unit)
            || self.is_restricted(unit, crate::effect::Restriction::Turn)
        {
            self.end_turn(unit);
        }
        self.emit_updates();
        Ok(())
    }

    #[inline]
    pub(super) fn count_action(&mut self, unit: UnitId, action: Action) {
        count(&mut self.stats[unit.index()].actions[action as usize], 1);
    }

    #[inline(always)]
    fn execute(&mut self, unit: UnitId, command: Command) -> Then {
        match command {
            Command::Move(to) => return self.move_to(unit, to),
            Command::Attack(target, style) => self.attack(&self.attack_params(unit, target, Manner::of(style))),
            Command::Defend => self.take_stance(unit, Stance::Defend),
            Command::Dodge => self.take_stance(unit, Stance::Dodge),
            Command::Rest => self.rest(unit),
            Command::EndTurn => {}
            Command::Advance(target) => self.advance(unit, target),
            _ => {
                self.clock.intricate = true;
                return self.execute_rare(unit, command);
            }
        }
        Then::EndTurn
    }

    #[inline(never)]
    fn execute_rare(&mut self, unit: UnitId, command: Command) -> Then {
        match command {
            Command::CalledShot(target, spot) => {
                self.attack(&AttackParams { spot: Some(spot), ..self.attack_params(unit, target, Manner::Normal) })
            }
            Command::Manoeuvre(target, manoeuvre) => {
                self.attack(&self.attack_params(unit, target, Manner::Manoeuvre(manoeuvre)))
            }
            Command::Bash(target) => self.attack(&self.attack_params(unit, target, Manner::Bash)),
            Command::Several(targets) => self.attack_several(unit, targets),
            Command::Blast(at) => self.board().cell(at).into_iter().for_each(|at| self.throw(unit, at)),
            Command::BreakFree => self.break_free(unit),
            Command::Cast(ability, mark) => return self.cast(unit, ability, mark),
            Command::Use(item, mark) => return self.use_item(unit, item, mark),
            Command::Unpack(item) => self.unpack(unit, item),
            Command::Operate(object) => return self.operate(unit, object),
            Command::Search => self.search(unit),
            Command::Flee => self.flee(unit),
            _ => {
                self.execute_minor(unit, command);
                return Then::GoOn;
            }
        }
        Then::EndTurn
    }

    /// The commands that never end a turn.
    fn execute_minor(&mut self, unit: UnitId, command: Command) {
        let (combat, Some(turn)) = (&mut self.view.combat_states[unit.index()], &mut self.view.clock.turn) else {
            return;
        };
        match command {
            Command::Parry(foe, points) => combat.parry = Some((foe, points)),
            Command::Tactic(tactic) => (combat.next_tactic, turn.chose_tactic) = (tactic, true),
            Command::Order(order) => combat.order = Some(order),
            Command::Face(direction) => (combat.facing, turn.turned) = (direction, true),
            Command::Mode(mode) => (self.view.equipped[unit.index()].mode, turn.chose_mode) = (mode, true),
            Command::PartialDodge => self.take_stance(unit, Stance::PartialDodge),
            Command::LetGo => self.release(unit),
            _ => {
                turn.speed_spent += self.view.scenario.rules.minor_speed;
                self.pay(unit, self.rules().minor_energy);
                match command {
                    Command::Wield(weapon) => self.equipped[unit.index()] = super::EquippedWeapon::new(weapon),
                    Command::PickUp => self.pick_up(unit),
                    _ => self.cure(unit, |status| status.status_kind == Some(StatusKind::Prone)),
                }
            }
        }
    }

    /// Takes energy, or all that there is. A unit that reaches 0 loses its next turn.
    #[inline(always)]
    pub(super) fn pay(&mut self, unit: UnitId, cost: Energy) {
        let stamina = &mut self.staminas[unit.index()];
        let had = std::mem::replace(&mut stamina.energy, Energy(0));
        stamina.energy = had.less(cost);
        if stamina.energy == Energy(0) && had > Energy(0) {
            stamina.exhausted = true;
            self.emit(|_| Event::Exhausted { unit });
        }
    }

    #[inline]
    pub(super) fn rest(&mut self, unit: UnitId) {
        let gained = self.rules().rest.min(self.full_energy(unit).less(self.energy(unit)));
        self.staminas[unit.index()].energy = self.energy(unit) + gained;
        if self.is_intricate() {
            self.combat_states[unit.index()].wear = Tenths::ZERO;
        }
        self.emit(|_| Event::Rested { unit, gained });
    }

    #[inline]
    fn take_stance(&mut self, unit: UnitId, stance: Stance) {
        self.staminas[unit.index()].stance = Some(stance);
        self.pay(unit, stance.rule(self.rules()).energy);
    }

    #[inline]
    fn move_to(&mut self, unit: UnitId, to: Coord) -> Then {
        let Some(to) = self.board().cell(to) else { return Then::GoOn };
        // The check left some cheapest route. Which one matters only to traps and charges, and to a listener,
        // who must hear of the same one in a replay.
        if self.is_intricate() {
            let limit = self.speed_left(unit);
            self.view.route_to(unit, to, limit, &mut self.desk.pathfinder, &mut self.rngs[unit.index()].tie_break);
        } else if self.desk.listening {
            self.view.route_to(
                unit,
                to,
                self.view.speed_left(unit),
                &mut self.desk.pathfinder,
                &mut crate::map::FirstWay,
            );
        }
        self.walk(unit, to);
        if self.is_standing(unit) && self.speed_left(unit) > 0 { Then::GoOn } else { Then::EndTurn }
    }

    fn advance(&mut self, unit: UnitId, target: UnitId) {
        if self.check_attack(&self.attack_params(unit, target, Manner::Normal)).is_err() {
            let (goals, reach, limit) =
                (self.body(target).cells(), self.held(unit).weapon.reach, self.speed_left(unit));
            let approach = self.view.approach(
                unit,
                goals,
                reach,
                limit,
                &mut self.desk.pathfinder,
                &mut self.rngs[unit.index()].tie_break,
            );
            let Some(leg) = approach.and_then(|approach| approach.leg) else { return };
            self.walk(unit, leg.cell);
            if !self.is_standing(unit)
                || self.speed_left(unit) == 0
                || self.is_restricted(unit, crate::effect::Restriction::Turn)
            {
                return;
            }
        }
        let params = self.attack_params(unit, target, Manner::Normal);
        if self.check_attack(&params).is_ok() {
            self.count_action(unit, Action::Attack);
            self.attack(&params);
        }
    }

    fn flee(&mut self, unit: UnitId) {
        self.pay(unit, self.rules().minor_energy);
        let agility = |unit| Tenths::points(self.variant(unit).skills.level(Skill::Agility).into());
        let hindering = self
            .engaged_by(unit, self.cell(unit))
            .filter(|&foe| !self.is_restricted(foe, crate::effect::Restriction::Turn));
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
