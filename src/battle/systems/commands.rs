//! Carries out a legal command.

use super::context::{Then, TurnContext};
use crate::battle::command::{Action, Command};
use crate::battle::event::{Event, Manner};
use crate::battle::refusal::Refusal;
use crate::battle::world::{AttackParams, EquippedWeapon, TurnState, count};
use crate::rules::{Energy, Stance, StatusKind, Tenths};
use crate::scenario::UnitId;

impl TurnContext<'_> {
    /// Far more than any real turn needs; it stops a policy that never ends one.
    const MAX_COMMANDS: u8 = 100;

    /// Checks a command of the unit whose turn it is, and carries it out if it is legal.
    #[inline(never)]
    pub(in crate::battle) fn apply_command(&mut self, unit: UnitId, command: Command) -> Result<(), Refusal> {
        // Spelled out, so that the compiler answers beforehand all that is asked about the commonest commands.
        match command {
            Command::Move(to) => self.check_and_execute(unit, Command::Move(to)),
            Command::Attack(target, style) => self.check_and_execute(unit, Command::Attack(target, style)),
            _ => self.apply_any(unit, command),
        }
    }

    #[inline(never)]
    fn apply_any(&mut self, unit: UnitId, command: Command) -> Result<(), Refusal> {
        self.check_and_execute(unit, command)
    }

    #[inline(always)]
    fn check_and_execute(&mut self, unit: UnitId, command: Command) -> Result<(), Refusal> {
        self.lift_unseen(unit);
        let checked = self.state.view().check(unit, command, &mut self.scratch.pathfinder);
        // A move goes on planning.
        if checked.is_err() || command.action() != Action::Move {
            self.restore_unseen();
        }
        checked?;
        self.emit(|_| Event::Chose { unit, command });
        let is_idle = (matches!(command, Command::Rest) && self.view().energy(unit) >= self.view().full_energy(unit))
            || (matches!(command, Command::EndTurn) && !self.view().turn_of(unit).acted);
        count(&mut self.stats[unit.index()].idle_turns, is_idle.into());
        self.count_action(unit, command.action());
        let is_last = self.round.turn.as_mut().is_none_or(|turn| {
            turn.acted |= !command.is_declaration();
            turn.commands = turn.commands.saturating_add(1);
            turn.commands >= Self::MAX_COMMANDS
        });
        self.scratch.effects = 0;
        self.round.is_basic &= command.is_basic();
        let then = self.execute(unit, command);
        self.restore_unseen();
        if then != Then::Wait && (then == Then::EndTurn || is_last || !self.can_act(unit)) {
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
        let index = unit.index();
        let mut then = if command.ends_turn() { Then::EndTurn } else { Then::GoOn };
        match command {
            Command::Move(to) => then = self.move_to(unit, to),
            Command::Attack(target, style) => self.attack(&self.view().attack_params(unit, target, Manner::of(style))),
            Command::Advance(target) => self.advance(unit, target),
            Command::Defend => self.take_stance(unit, Stance::Defend),
            Command::Dodge => self.take_stance(unit, Stance::Dodge),
            Command::PartialDodge => self.take_stance(unit, Stance::PartialDodge),
            Command::Rest => self.rest(unit),
            Command::EndTurn => {}
            Command::CalledShot(target, spot) => {
                self.attack(&AttackParams {
                    spot: Some(spot),
                    ..self.view().attack_params(unit, target, Manner::Normal)
                });
            }
            Command::Manoeuvre(target, manoeuvre) => {
                self.attack(&self.view().attack_params(unit, target, Manner::Manoeuvre(manoeuvre)))
            }
            Command::Bash(target) => self.attack(&self.view().attack_params(unit, target, Manner::Bash)),
            Command::Several(targets) => self.attack_several(unit, targets),
            Command::Blast(at) => self.board().cell(at).into_iter().for_each(|at| self.throw(unit, at)),
            Command::Parry(foe, points) => self.combat_states[index].parry = Some((foe, points)),
            Command::Order(order) => self.combat_states[index].order = Some(order),
            Command::Tactic(tactic) => {
                self.combat_states[index].next_tactic = tactic;
                self.change_turn(|turn| turn.chose_tactic = true);
            }
            Command::Face(direction) => {
                self.combat_states[index].facing = direction;
                self.change_turn(|turn| turn.turned = true);
            }
            Command::Mode(mode) => {
                self.equipped[index].mode = mode;
                self.change_turn(|turn| turn.chose_mode = true);
            }
            Command::Wield(weapon) => {
                self.pay_minor(unit);
                self.equipped[index] = EquippedWeapon::new(weapon);
            }
            Command::PickUp => {
                self.pay_minor(unit);
                self.pick_up(unit);
            }
            Command::StandUp => {
                self.pay_minor(unit);
                self.cure(unit, |status| status.status_kind == Some(StatusKind::Prone));
            }
            Command::LetGo => self.release(unit),
            Command::BreakFree => self.break_free(unit),
            Command::Cast(ability, mark) => then = self.cast(unit, ability, mark),
            Command::Use(item, mark) => then = self.use_item(unit, item, mark),
            Command::Unpack(item) => self.unpack(unit, item),
            Command::Operate(object) => then = self.operate(unit, object),
            Command::Search => self.search(unit),
            Command::Flee => self.flee(unit),
            Command::Overwatch => self.combat_states[index].is_watching = true,
            Command::Delay => then = self.delay_turn(unit),
        }
        then
    }

    /// Spends the speed and the energy of a minor action, such as standing up.
    fn pay_minor(&mut self, unit: UnitId) {
        let rules = self.rules();
        self.change_turn(|turn| turn.speed_spent += rules.minor_speed);
        self.pay(unit, rules.minor_energy);
    }

    #[inline]
    pub(super) fn change_turn(&mut self, change: impl FnOnce(&mut TurnState)) {
        if let Some(turn) = &mut self.round.turn {
            change(turn);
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
        let gained = self.rules().rest.min(self.view().full_energy(unit).less(self.view().energy(unit)));
        self.staminas[unit.index()].energy = self.view().energy(unit) + gained;
        self.combat_states[unit.index()].wear = Tenths::ZERO;
        self.emit(|_| Event::Rested { unit, gained });
    }

    #[inline]
    fn take_stance(&mut self, unit: UnitId, stance: Stance) {
        self.staminas[unit.index()].stance = Some(stance);
        self.pay(unit, stance.rule(self.rules()).energy);
    }
}
