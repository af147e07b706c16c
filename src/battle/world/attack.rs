//! An attack before any dice: who makes it on whom, from where and how, and whom else it reaches.

use super::components::EquippedWeapon;
use super::conditions::{BlowInfo, EvalContext};
use super::view::BattleView;
use crate::battle::command::{Spot, Targets};
use crate::battle::event::Manner;
use crate::effect::Flag;
use crate::map::{Body, Cell, Direction};
use crate::rules::{Energy, Manoeuvre, Order, Style, Tenths};
use crate::scenario::{Features, Mode, UnitId};

/// An attack that is being made, or only thought about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackParams {
    pub attacker: UnitId,
    pub target: UnitId,
    /// Where the attacker stands.
    pub from: Cell,
    pub hand: EquippedWeapon,
    pub manner: Manner,
    pub spot: Option<Spot>,
    /// How many targets there are.
    pub spread: u8,
    pub off_hand: bool,
    /// The movement points and the hexes that it has moved in this turn.
    pub moved: u32,
    pub hexes: u32,
    /// What it has before it pays.
    pub energy: Energy,
    /// None if it will have turned to its target.
    pub facing: Option<Direction>,
}

impl Manner {
    /// Whether it is made outside its unit's own turn, or by a trigger.
    #[inline(always)]
    pub(crate) fn is_reaction(self) -> bool {
        matches!(self, Self::Counter | Self::Reaction | Self::Opportunity | Self::Overwatch)
    }

    #[inline(always)]
    pub(in crate::battle) fn of(style: Style) -> Self {
        if style == Style::Strong { Self::Strong } else { Self::Normal }
    }
}

impl AttackParams {
    #[inline]
    pub(crate) fn style(&self) -> Style {
        if self.manner == Manner::Strong { Style::Strong } else { Style::Normal }
    }

    #[inline]
    pub(crate) fn manoeuvre(&self) -> Option<Manoeuvre> {
        if let Manner::Manoeuvre(manoeuvre) = self.manner { Some(manoeuvre) } else { None }
    }

    /// The part that it lands on, unless it is aimed at gear.
    #[inline]
    pub(crate) fn part(&self) -> Option<usize> {
        match self.spot {
            None => Some(0),
            Some(Spot::Part(part)) => Some(part.into()),
            Some(Spot::Armour(_) | Spot::Shield) => None,
        }
    }
}

impl<'a> BattleView<'a> {
    /// An attack with the weapon in hand, from where the attacker stands.
    #[inline(always)]
    pub(crate) fn attack_params(&self, attacker: UnitId, target: UnitId, manner: Manner) -> AttackParams {
        let turn = self.turn_of(attacker);
        let has_turned = manner.is_reaction() || turn.turned;
        AttackParams {
            attacker,
            target,
            from: self.cell(attacker),
            hand: if manner == Manner::Bash { EquippedWeapon::new(self.defs().bash) } else { self.equipped(attacker) },
            manner,
            spot: None,
            spread: 1,
            off_hand: false,
            moved: turn.moved,
            hexes: turn.hexes,
            energy: self.energy(attacker),
            facing: has_turned.then(|| self.combat_state(attacker).facing),
        }
    }

    #[inline(always)]
    pub(crate) fn cost(&self, params: &AttackParams) -> Energy {
        self.mode(params.hand).weapon.cost(params.style(), self.rules())
    }

    /// How many blows it is: one for each member of a swarm.
    #[inline(always)]
    pub(crate) fn blows(&self, attacker: UnitId) -> u32 {
        if self.variant(attacker).is_swarm() { self.health(attacker).members() } else { 1 }
    }

    /// How many times each blow counts: more than once between formations.
    #[inline(always)]
    pub(crate) fn weight(&self, attacker: UnitId, target: UnitId) -> u32 {
        let both = self.variant(attacker).formation.filter(|_| self.variant(target).formation.is_some());
        both.map_or(1, |formation| formation.members.div_ceil(self.rules().formation.members_a_blow))
    }

    /// How the attacker and the target each see an attack.
    #[inline(always)]
    pub(in crate::battle) fn eval_contexts(&self, params: &AttackParams) -> [EvalContext<'_, 'a>; 2] {
        let mode = self.mode(params.hand);
        let blow = BlowInfo {
            attacking: true,
            style: params.style(),
            manoeuvre: params.manoeuvre(),
            charging: params.hexes >= self.rules().charge,
            ranged: mode.weapon.is_ranged(),
            kind: mode.kind,
        };
        [
            EvalContext {
                blow: Some(blow),
                pose: Some((params.hand, params.from)),
                ..EvalContext::of(self, params.attacker, Some(params.target))
            },
            EvalContext {
                blow: Some(BlowInfo { attacking: false, ..blow }),
                ..EvalContext::of(self, params.target, Some(params.attacker))
            },
        ]
    }

    /// How many targets it can attack at once.
    pub(crate) fn burst(&self, unit: UnitId) -> usize {
        let (mode, other) = (self.held(unit), self.off_hand(unit).map(|hand| self.mode(hand)));
        let is_single = |mode: &Mode| mode.strikes && mode.blast.is_none() && !mode.scatter;
        if mode.burst == 1 && is_single(mode) && other.is_some_and(is_single) { 2 } else { mode.burst.into() }
    }

    /// The attack on the target at `index` among several.
    pub(crate) fn attack_among(&self, unit: UnitId, targets: Targets, index: usize) -> AttackParams {
        let targets = targets.as_slice();
        let params =
            self.attack_params(unit, targets[index], if targets.len() == 1 { Manner::Burst } else { Manner::Spread });
        let off_hand = self.off_hand(unit).filter(|_| index == 1 && self.held(unit).burst == 1);
        AttackParams {
            spread: targets.len() as u8,
            off_hand: off_hand.is_some(),
            hand: off_hand.unwrap_or(params.hand),
            ..params
        }
    }

    /// Whether an attack deals nothing even if it works.
    pub(in crate::battle) fn is_harmless(&self, params: &AttackParams) -> bool {
        params.manoeuvre().is_some_and(|kind| kind != Manoeuvre::Precise)
            || self.combat_state(params.attacker).order == Some(Order::Tiring)
    }

    /// What a formation wears a foe by when it attacks it.
    pub(crate) fn formation_wear(&self, attacker: UnitId, target: UnitId) -> Tenths {
        let members =
            |unit| self.variant(unit).formation.map_or(self.blows(unit), |formation| formation.members) as i32;
        let length = |unit| i32::from(self.held(unit).weapon.length);
        let (lead, longer_by) = (members(attacker) - members(target), length(attacker) - length(target));
        self.rules().formation.wear_on(
            self.variant(target).formation.is_some(),
            lead,
            longer_by,
            self.combat_state(attacker).order,
        )
    }

    /// Adds those whom an attack reaches besides its target: a formation's other foes, and whoever
    /// stands beside the target of scatter.
    pub(crate) fn other_targets(&self, params: &AttackParams, others: &mut impl Extend<UnitId>) {
        let AttackParams { attacker, target, from, .. } = *params;
        let mode = self.mode(params.hand);
        let is_reached =
            |other: UnitId| self.check_reach(attacker, from, self.body(other), mode.weapon.reach, mode.lobbed).is_ok();
        if mode.scatter {
            let is_beside = |&other: &UnitId| self.gap(other, target) <= 1 && self.variant(other).can_be_hurt();
            others.extend(self.everything().filter(|&other| other != attacker && other != target).filter(is_beside));
        } else if self.variant(attacker).formation.is_some() && !params.manner.is_reaction() {
            others.extend(self.foes(attacker).filter(|&other| other != target && is_reached(other)));
        }
    }

    /// The attack as it falls: on the target's guard, if it has one. What was meant for the target alone becomes a plain blow.
    #[inline(always)]
    pub(crate) fn redirected(&self, params: &AttackParams) -> Option<AttackParams> {
        if self.scenario.features.has(Features::GUARDS) { self.attack_on_guard(params) } else { None }
    }

    #[inline(never)]
    fn attack_on_guard(&self, params: &AttackParams) -> Option<AttackParams> {
        let ward = params.target;
        let is_ready = |guard| guard != params.attacker && self.is_alert(guard) && self.gap(guard, ward) <= 1;
        let guard = self.giver_of(ward, Flag::Guarded, is_ready)?;
        let manner = if params.manoeuvre().is_some() { Manner::Normal } else { params.manner };
        Some(AttackParams { target: guard, spot: None, manner, ..*params })
    }

    /// The hex of `target` that a blast is aimed at.
    pub(crate) fn nearest_hex(&self, unit: UnitId, target: UnitId) -> Cell {
        let (anchor, reach) = (self.cell(target), self.held(unit).weapon.reach);
        let is_reached = |&cell: &_| self.check_reach(unit, self.cell(unit), Body::point(cell), reach, true).is_ok();
        self.body(target).cells().find(is_reached).unwrap_or(anchor)
    }
}
