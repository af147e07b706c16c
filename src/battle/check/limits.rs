//! What a taunt, or the scenario's `disable`, keeps a unit from doing.

use super::require::{Checked, require};
use crate::battle::command::{Command, Mark};
use crate::battle::refusal::Refusal;
use crate::battle::world::{BattleView, EffectContext};
use crate::map::Cell;
use crate::scenario::{AbilityDef, Aim, UnitId};

impl BattleView<'_> {
    /// For a command that is legal in every other way.
    #[inline(never)]
    pub(crate) fn check_limits(&self, unit: UnitId, from: Cell, command: Command) -> Checked {
        self.check_enabled(command)?;
        require(self.taunter(unit).is_none_or(|taunter| self.heeds(unit, from, command, taunter)), Refusal::Taunted)
    }

    pub(super) fn check_enabled(&self, command: Command) -> Checked {
        require(command.kind().is_none_or(|kind| self.rules().allows(kind)), Refusal::Disabled)
    }

    /// Whether a command is aimed at the taunter, or at no creature among the enemy. An area must take the taunter in.
    fn heeds(&self, unit: UnitId, from: Cell, command: Command, taunter: UnitId) -> bool {
        let is_allowed = |target: UnitId| target == taunter || !self.is_hostile(unit, target);
        let is_aimed_well = |ability: &AbilityDef, mark: Mark| match (ability.aim, mark) {
            (Aim::Enemy, Mark::Unit(target)) => is_allowed(target),
            (Aim::Hex, _) => {
                let area = self
                    .area_of(ability, &EffectContext { from: Some(from), ..self.ability_context(unit, ability, mark) });
                let is_caught = |foe| self.catches(area, self.body(foe));
                is_caught(taunter) || !self.foes(unit).any(is_caught)
            }
            _ => true,
        };
        match command {
            Command::Attack(target, _)
            | Command::Advance(target)
            | Command::CalledShot(target, _)
            | Command::Manoeuvre(target, _)
            | Command::Bash(target) => is_allowed(target),
            Command::Several(targets) => targets.as_slice().iter().copied().all(is_allowed),
            Command::Blast(at) => {
                let explosion = self.board().cell(at).and_then(|at| self.explosion_of(unit, self.equipped(unit), at));
                explosion.is_some_and(|explosion| self.catches(explosion.area(), self.body(taunter)))
            }
            Command::Cast(ability, mark) => is_aimed_well(&self.defs().abilities[ability.index()], mark),
            Command::Use(item, mark) => is_aimed_well(&self.defs().items[item.index()], mark),
            // It would shoot whoever moved first.
            Command::Overwatch => false,
            Command::Move(_)
            | Command::Defend
            | Command::Dodge
            | Command::Rest
            | Command::EndTurn
            | Command::Parry(..)
            | Command::PartialDodge
            | Command::Tactic(_)
            | Command::Order(_)
            | Command::Face(_)
            | Command::Wield(_)
            | Command::Mode(_)
            | Command::PickUp
            | Command::StandUp
            | Command::LetGo
            | Command::BreakFree
            | Command::Unpack(_)
            | Command::Operate(_)
            | Command::Search
            | Command::Flee
            | Command::Delay => true,
        }
    }
}
