//! Whether an attack is legal.

use super::require::{Checked, require};
use crate::battle::command::{Spot, Targets};
use crate::battle::event::Manner;
use crate::battle::refusal::Refusal;
use crate::battle::world::{AttackParams, BattleView};
use crate::effect::Restriction;
use crate::map::{Body, Cell, FirstWay, Pathfinder};
use crate::rules::{AttackSkill, Energy, Manoeuvre, Module};
use crate::scenario::{Features, Holds, UnitId};

impl BattleView<'_> {
    #[inline(always)]
    pub(crate) fn check_attack(&self, params: &AttackParams) -> Checked {
        let (AttackParams { attacker, target, from, .. }, mode) = (*params, self.mode(params.hand));
        self.check_foe(attacker, target)?;
        let reach = if params.manoeuvre() == Some(Manoeuvre::Grapple) { 1 } else { mode.weapon.reach };
        self.check_reach(attacker, from, self.body(target), reach, mode.lobbed)?;
        self.check_swing(params)
    }

    /// All that an attack needs but a target within reach.
    #[inline(always)]
    pub(crate) fn check_swing(&self, params: &AttackParams) -> Checked {
        if self.features(params.attacker).has(Features::WEAPON | Features::MODIFIERS | Features::STATUSES)
            || params.spot.is_some()
            || !matches!(params.manner, Manner::Normal | Manner::Strong | Manner::Counter)
        {
            self.check_manner(&{ *params })?;
        }
        let (needed, has) = (self.cost(params), params.energy);
        let in_haste = || self.has(Module::Haste) && has > Energy(0) && !params.manner.is_reaction();
        require(has >= needed || in_haste(), Refusal::Energy { needed, has })
    }

    #[inline(never)]
    fn check_manner(&self, params: &AttackParams) -> Checked {
        let (AttackParams { attacker, target, .. }, mode) = (*params, self.mode(params.hand));
        let is_forbidden = self.modifier_mask(attacker).may_forbid(Restriction::Attack)
            && self.eval_contexts(params)[0].forbids(Restriction::Attack);
        require(!is_forbidden, Refusal::Forbidden)?;
        let is_plain_shot = matches!(params.manner, Manner::Normal | Manner::Reaction) && params.spot.is_none();
        require(
            mode.strikes || params.manoeuvre().is_some_and(|kind| kind != Manoeuvre::Precise),
            Refusal::WrongWeapon,
        )?;
        require(mode.blast.is_none() || is_plain_shot, Refusal::WrongWeapon)?;
        if let Some(spot) = params.spot {
            require(!mode.scatter, Refusal::WrongWeapon)?;
            require(self.offers(target, spot), Refusal::WrongTarget)?;
        }
        if params.manner == Manner::Bash {
            require(self.shield(attacker).is_some_and(|shield| shield.bashes), Refusal::NotOwned)?;
        }
        let Some(manoeuvre) = params.manoeuvre() else { return Ok(()) };
        let (variant, other) = (self.variant(attacker), self.variant(target));
        require(variant.formation.is_none() && !variant.is_swarm(), Refusal::NotIndividual)?;
        require(!mode.weapon.is_ranged(), Refusal::WrongWeapon)?;
        let is_apt = match manoeuvre {
            Manoeuvre::Disarm | Manoeuvre::Break => self.held(target).weapon.skill != AttackSkill::Unarmed,
            Manoeuvre::Trip => !self.status_kinds(target).prone,
            Manoeuvre::Grapple => self.combat_state(attacker).grapple.or(self.combat_state(target).grapple).is_none(),
            Manoeuvre::Precise => self.armour(target, 0).is_some(),
        };
        require(
            is_apt && other.formation.is_none() && other.object.is_none() && !other.is_swarm() && !other.bodiless,
            Refusal::WrongTarget,
        )
    }

    /// Whether a called shot can be aimed there.
    pub(crate) fn offers(&self, target: UnitId, spot: Spot) -> bool {
        let (parts, is_shielded) = (&self.variant(target).parts, self.shield(target).is_some());
        let is_open = |part: u8| {
            parts.get(usize::from(part)).is_some_and(|part| !is_shielded || part.holds != Some(Holds::Shield))
        };
        match spot {
            Spot::Part(part) => part > 0 && is_open(part),
            Spot::Armour(part) => {
                is_open(part) && self.armour(target, part.into()).is_some_and(|armour| armour.points.is_some())
            }
            Spot::Shield => is_shielded,
        }
    }

    pub(super) fn check_several(&self, unit: UnitId, targets: Targets) -> Checked {
        require(self.burst(unit) >= targets.as_slice().len().max(2), Refusal::WrongWeapon)?;
        targets.as_slice().iter().try_for_each(|&target| self.check_id(target))?;
        (0..targets.as_slice().len())
            .try_for_each(|place| self.check_attack(&self.attack_among(unit, targets, place)))?;
        self.check_both_reach(unit, self.cell(unit), targets)
    }

    /// Two weapons on one target must both reach it.
    pub(crate) fn check_both_reach(&self, unit: UnitId, from: Cell, targets: Targets) -> Checked {
        match (targets.as_slice(), self.off_hand(unit).filter(|_| self.held(unit).burst == 1)) {
            (&[target], Some(hand)) => {
                let mode = self.mode(hand);
                self.check_reach(unit, from, self.body(target), mode.weapon.reach, mode.lobbed)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_blast(&self, unit: UnitId, from: Cell, at: Cell) -> Checked {
        let mode = self.held(unit);
        require(mode.blast.is_some(), Refusal::WrongWeapon)?;
        require(self.board().tile(at).flyable, Refusal::Impassable)?;
        self.check_reach(unit, from, Body::point(at), mode.weapon.reach, mode.lobbed)?;
        self.check_swing(&self.attack_params(unit, unit, Manner::Normal))
    }

    pub(super) fn check_advance(&self, params: &AttackParams, pathfinder: &mut Pathfinder) -> Checked {
        let unit = params.attacker;
        match self.check_attack(params) {
            Err(Refusal::OutOfReach { .. } | Refusal::OutOfSight) => self.check_mobile(unit)?,
            other => return other,
        }
        let (speed, goals) = (self.speed_left(unit), self.body(params.target).cells());
        let approach = self.approach(unit, goals, self.held(unit).weapon.reach, speed, pathfinder, &mut FirstWay);
        let approach = approach.filter(|approach| approach.leg.is_some()).ok_or(Refusal::NoRoute)?;
        let walk = self.rules().move_energy.times(approach.cost.min(speed));
        if approach.is_open && approach.cost < speed {
            self.check_energy(unit, if self.has(Module::Haste) { walk + Energy(1) } else { walk + self.cost(params) })
        } else {
            self.check_energy(unit, walk)
        }
    }
}
