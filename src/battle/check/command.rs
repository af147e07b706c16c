//! Whether a command is legal.

use super::require::{Checked, require};
use crate::battle::command::{Command, Mark};
use crate::battle::event::Manner;
use crate::battle::refusal::Refusal;
use crate::battle::world::{AttackParams, BattleView, EvalContext, Presence};
use crate::effect::{Effect, Hook, Restriction};
use crate::map::{Body, Cell, Coord, FirstWay, Pathfinder};
use crate::rules::{Energy, Module, Order, Stance, Style, Tenths};
use crate::scenario::{AbilityDef, Aim, AllianceId, Extent, Features, UnitId};

impl BattleView<'_> {
    /// Whether `unit`, whose turn it is, may do this. After a move, the pathfinder holds its route.
    #[inline(always)]
    pub(crate) fn check(&self, unit: UnitId, command: Command, pathfinder: &mut Pathfinder) -> Checked {
        if self.scenario.features.has(Features::LIMITS) {
            return self.check_with_limits(unit, command, pathfinder);
        }
        self.check_by_the_rules(unit, command, pathfinder)
    }

    #[inline(never)]
    fn check_with_limits(&self, unit: UnitId, command: Command, pathfinder: &mut Pathfinder) -> Checked {
        // First, so that nobody walks up to do what is not in the game.
        self.check_enabled(command)?;
        self.check_by_the_rules(unit, command, pathfinder)?;
        self.check_limits(unit, self.cell(unit), command)
    }

    /// The commonest commands go round the long list, whose own cost would be as great as theirs.
    #[inline(always)]
    fn check_by_the_rules(&self, unit: UnitId, command: Command, pathfinder: &mut Pathfinder) -> Checked {
        match command {
            Command::Move(to) => self.check_move(unit, to, pathfinder),
            Command::Attack(target, style) => self.check_plain_attack(unit, target, style),
            _ => self.check_any(unit, command, pathfinder),
        }
    }

    #[inline(never)]
    fn check_plain_attack(&self, unit: UnitId, target: UnitId, style: Style) -> Checked {
        self.check_id(target)?;
        self.check_attack(&self.attack_params(unit, target, Manner::of(style)))
    }

    #[inline(never)]
    fn check_any(&self, unit: UnitId, command: Command, pathfinder: &mut Pathfinder) -> Checked {
        // Closures, so that a command looks up only what it needs.
        let (rules, variant, turn) = (self.rules(), || self.variant(unit), || self.turn_of(unit));
        let (inventory, combat) = (|| self.inventory(unit), || self.combat_state(unit));
        let params = |target, manner| self.check_id(target).map(|()| self.attack_params(unit, target, manner));
        let is_individual = || require(variant().formation.is_none() && !variant().is_swarm(), Refusal::NotIndividual);
        let minor = || self.check_energy(unit, rules.minor_energy);
        // A unit too slow for a minor action can still make it, with all the speed that it has.
        let slow = || match (rules.minor_speed.min(self.speed(unit)), self.speed_left(unit)) {
            (needed, has) if has < needed => Err(Refusal::Speed { needed, has }),
            _ => minor(),
        };
        match command {
            Command::Move(to) => self.check_move(unit, to, pathfinder),
            Command::Attack(target, style) => self.check_plain_attack(unit, target, style),
            Command::Rest => require(!turn().acted, Refusal::AlreadyActed),
            Command::EndTurn => Ok(()),
            Command::Defend => self.check_stance(unit, Stance::Defend),
            Command::Dodge => self.check_stance(unit, Stance::Dodge),
            Command::Advance(target) => self.check_advance(&params(target, Manner::Normal)?, pathfinder),
            Command::CalledShot(target, spot) => is_individual().and_then(|()| {
                self.check_attack(&AttackParams { spot: Some(spot), ..params(target, Manner::Normal)? })
            }),
            Command::Manoeuvre(target, manoeuvre) => self.check_attack(&params(target, Manner::Manoeuvre(manoeuvre))?),
            Command::Bash(target) => self.check_attack(&params(target, Manner::Bash)?),
            Command::Several(targets) => is_individual().and_then(|()| self.check_several(unit, targets)),
            Command::Blast(at) => {
                self.check_blast(unit, self.cell(unit), self.board().cell(at).ok_or(Refusal::OffMap)?)
            }
            Command::Parry(foe, points) => {
                is_individual().and(self.check_id(foe)).and_then(|()| self.check_foe(unit, foe))?;
                require(!self.is_restricted(unit, Restriction::Stance), Refusal::Forbidden)?;
                require(combat().parry.is_none(), Refusal::OnceATurn)?;
                require(!self.held(unit).weapon.is_ranged(), Refusal::WrongWeapon)?;
                require(self.variant(foe).object.is_none(), Refusal::WrongTarget)?;
                require((1..=self.parry_allowance(unit)).contains(&points), Refusal::Points)
            }
            Command::PartialDodge => {
                is_individual().and(require(self.stamina(unit).stance.is_none(), Refusal::OnceATurn))?;
                self.check_stance(unit, Stance::PartialDodge)
            }
            Command::Tactic(tactic) => {
                require(variant().formation.is_none(), Refusal::NotIndividual)?;
                require(!turn().chose_tactic, Refusal::OnceATurn)?;
                require(tactic.is_within(&variant().skills), Refusal::Points)?;
                require(tactic != combat().next_tactic, Refusal::Pointless)
            }
            Command::Order(order) => {
                require(variant().formation.is_some(), Refusal::NotFormation)?;
                require(combat().order.is_none(), Refusal::OnceATurn)?;
                require(
                    order != Order::Charge || turn().hexes >= rules.charge,
                    Refusal::NoRunUp { hexes: rules.charge },
                )
            }
            Command::Face(_) => {
                require(self.has(Module::Facing), Refusal::NoFacing).and(require(!turn().turned, Refusal::OnceATurn))
            }
            Command::Wield(weapon) => {
                require(inventory().weapons.iter().any(|carried| carried.weapon == weapon), Refusal::NotOwned)?;
                require(weapon != self.equipped(unit).weapon, Refusal::Pointless).and_then(|()| slow())
            }
            Command::Mode(mode) => {
                require(
                    usize::from(mode) < self.defs().weapons[self.equipped(unit).weapon.index()].modes.len(),
                    Refusal::NotOwned,
                )?;
                require(mode != self.equipped(unit).mode, Refusal::Pointless)
                    .and(require(!turn().chose_mode, Refusal::OnceATurn))
            }
            Command::PickUp => self.dropped_within_reach(unit).ok_or(Refusal::NotOwned).and_then(|_| slow()),
            Command::StandUp => require(self.status_kinds(unit).prone, Refusal::Pointless).and_then(|()| slow()),
            Command::LetGo => require(combat().grapple.is_some_and(|grapple| grapple.holds), Refusal::Pointless),
            Command::BreakFree => {
                require(combat().grapple.is_some_and(|grapple| !grapple.holds), Refusal::Pointless).and(minor())
            }
            Command::Cast(ability, mark) => {
                let index = variant().abilities.iter().position(|&known| known == ability).ok_or(Refusal::NotOwned)?;
                require(inventory().cooldowns[index] == 0, Refusal::Cooling { turns: inventory().cooldowns[index] })?;
                require(!self.is_restricted(unit, Restriction::Abilities), Refusal::Forbidden)?;
                self.check_ability(unit, self.cell(unit), &self.defs().abilities[ability.index()], mark)
            }
            Command::Use(item, mark) => {
                require(inventory().belt.contains(&item), Refusal::NotOwned)?;
                require(!self.is_restricted(unit, Restriction::Items), Refusal::Forbidden)?;
                self.check_ability(unit, self.cell(unit), &self.defs().items[item.index()], mark)
            }
            Command::Unpack(item) => {
                require(inventory().pack.contains(&item), Refusal::NotOwned)
                    .and(require(!inventory().belt.is_full(), Refusal::BeltFull))?;
                require(!self.is_restricted(unit, Restriction::Items), Refusal::Forbidden)
            }
            Command::Operate(object) => {
                self.check_id(object).and_then(|()| self.check_known(unit, object))?;
                require(self.variant(object).triggers.has(Hook::Use), Refusal::WrongTarget)?;
                let distance = self.gap(unit, object);
                require(distance <= 1, Refusal::OutOfReach { distance, reach: 1 }).and(minor())
            }
            Command::Search => minor(),
            Command::Overwatch => {
                require(self.has(Module::Overwatch), Refusal::NoModule)?;
                require(self.held(unit).weapon.is_ranged() && self.held(unit).blast.is_none(), Refusal::WrongWeapon)?;
                self.check_swing(&self.attack_params(unit, unit, Manner::Overwatch))
            }
            Command::Delay => {
                require(self.has(Module::Delay), Refusal::NoModule)?;
                require(turn().commands == 0 && u32::from(combat().delayed_in) != self.round.number, Refusal::TooLate)?;
                require(
                    self.order.units[self.order.next..].iter().any(|&other| self.is_standing(other)),
                    Refusal::Pointless,
                )
            }
            Command::Flee => {
                self.check_mobile(unit)?;
                require(!self.body(unit).all(|cell| !self.board().is_edge(cell)), Refusal::NotAtEdge).and(minor())
            }
        }
    }

    /// The most points that it can move to a parry.
    pub(crate) fn parry_allowance(&self, unit: UnitId) -> u8 {
        let attack = self.variant(unit).fighter.attack[self.held(unit).weapon.skill as usize];
        (attack.max(Tenths::ZERO).0 / 10) as u8
    }

    #[inline]
    pub(super) fn check_id(&self, unit: UnitId) -> Checked {
        require(unit.index() < self.placements.len(), Refusal::NoTarget)
    }

    #[inline(always)]
    pub(super) fn check_known(&self, unit: UnitId, other: UnitId) -> Checked {
        require(self.is_standing(other) && self.knows(self.alliance(unit), other), Refusal::NoTarget)
    }

    /// An enemy or an object that it knows of.
    #[inline(always)]
    pub(super) fn check_foe(&self, unit: UnitId, target: UnitId) -> Checked {
        self.check_known(unit, target)?;
        require(self.alliance(unit) != self.alliance(target), Refusal::NotEnemy)?;
        require(self.alliance(target) != AllianceId::NONE || self.variant(target).can_be_hurt(), Refusal::Unbreakable)
    }

    #[inline]
    pub(in crate::battle) fn check_energy(&self, unit: UnitId, needed: Energy) -> Checked {
        let has = self.energy(unit);
        require(has >= needed, Refusal::Energy { needed, has })
    }

    #[inline(always)]
    pub(crate) fn check_mobile(&self, unit: UnitId) -> Checked {
        require(self.combat_state(unit).grapple.is_none(), Refusal::Grappled)?;
        require(!(self.scenario.plans_cautiously && self.turn_of(unit).is_halted), Refusal::Halted)?;
        require(!self.is_restricted(unit, Restriction::Move), Refusal::Forbidden)
    }

    #[inline]
    fn check_stance(&self, unit: UnitId, stance: Stance) -> Checked {
        require(!self.is_restricted(unit, Restriction::Stance), Refusal::Forbidden)?;
        self.check_energy(unit, stance.rule(self.rules()).energy)
    }

    /// Whether `unit` at `from` has `what` within `reach` and in sight; an ally's sight will do for a lob.
    #[inline(always)]
    pub(crate) fn check_reach(&self, unit: UnitId, from: Cell, what: Body, reach: u32, lobbed: bool) -> Checked {
        let distance = self.board().gap(self.body_at(unit, from), what);
        require(distance <= reach, Refusal::OutOfReach { distance, reach })?;
        require(distance <= 1 || self.can_aim_at(unit, from, what, lobbed), Refusal::OutOfSight)
    }

    #[inline(never)]
    pub(crate) fn can_aim_at(&self, unit: UnitId, from: Cell, what: Body, lobbed: bool) -> bool {
        let is_spotted =
            || self.allies(unit).iter().any(|&ally| ally != unit && self.sees(ally, self.cell(ally), what));
        self.sees(unit, from, what) || (lobbed && is_spotted())
    }

    /// Whether `unit` at `from` can pay for an ability and aim it so.
    pub(crate) fn check_ability(&self, unit: UnitId, from: Cell, ability: &AbilityDef, mark: Mark) -> Checked {
        self.check_energy(unit, ability.energy)?;
        require(
            self.inventory(unit).mana >= ability.mana,
            Refusal::Mana { needed: ability.mana, has: self.inventory(unit).mana },
        )?;
        let (target, body) = match mark {
            Mark::Unit(target) => {
                self.check_id(target)?;
                let heals = Effect::heals(&ability.effects);
                let is_ally = self.alliance(target) == self.alliance(unit);
                if !(heals && is_ally && self.presence(target) == Presence::Dying) {
                    self.check_known(unit, target)?;
                }
                match ability.aim {
                    Aim::Me => require(target == unit, Refusal::WrongTarget)?,
                    Aim::Ally => require(is_ally, Refusal::NotAlly)?,
                    Aim::Enemy => self.check_foe(unit, target)?,
                    Aim::Hex => {}
                }
                (Some(target), self.body_at(target, if target == unit { from } else { self.cell(target) }))
            }
            Mark::Hex(at) => {
                let cell = self.board().cell(at).ok_or(Refusal::OffMap)?;
                require(ability.aim == Aim::Hex, Refusal::WrongTarget)
                    .and(require(self.board().tile(cell).flyable, Refusal::Impassable))?;
                (None, Body::point(cell))
            }
        };
        let is_pointed = || self.board().gap(self.body_at(unit, from), body) > 0;
        require(matches!(ability.area, Extent::Radius(_)) || is_pointed(), Refusal::WrongTarget)?;
        if let Some(range) = ability.range {
            self.check_reach(unit, from, body, range, false)?;
        }
        require(
            ability
                .when
                .holds(&EvalContext { pose: Some((self.equipped(unit), from)), ..EvalContext::of(self, unit, target) }),
            Refusal::Condition,
        )
    }

    #[inline(never)]
    fn check_move(&self, unit: UnitId, to: Coord, pathfinder: &mut Pathfinder) -> Checked {
        self.check_mobile(unit)?;
        let (to, variant) = (self.board().cell(to).ok_or(Refusal::OffMap)?, self.variant(unit));
        require(to != self.cell(unit), Refusal::AlreadyThere)?;
        require(variant.nav.grid.fits(to), Refusal::Impassable)?;
        require(variant.has_room(to, unit, &self.spatial.obstacles), Refusal::Occupied)?;
        let has = self.speed_left(unit);
        // A policy has mostly just found this very route.
        let known =
            if self.scenario.plans_cautiously { None } else { pathfinder.recall(&self.path_query(unit), to, has) };
        let cost =
            known.or_else(|| self.route_to(unit, to, has, pathfinder, &mut FirstWay)).ok_or(Refusal::TooFar { has })?;
        self.check_energy(unit, self.rules().move_energy.times(cost))
    }
}
