//! Splits an attack's ledger in two, so that a policy need not add all of it up for every plan: the lines that stay the
//! same while both parties' states do, and the few that change too often to be worth keeping.

use std::num::NonZeroU64;

use super::attack::AttackParams;
use super::view::BattleView;
use crate::effect::Stat;
use crate::rules::{ModifierSink, ModifierSum, Module, On, Reason, RollTotals, Tactic, Tenths};
use crate::scenario::{Features, UnitDef, UnitId, UnitVariant};

/// One unit, as the attacker or the target of an attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Party {
    /// None if an attack by it or on it may depend on more than a state can hold.
    pub state: Option<PartyState>,
    /// The part of that which any unit may have: its weapon, its stance, its balance and its awareness.
    basics: u32,
    tactic: Tactic,
    wear: Tenths,
    /// It has no status, and does not parry.
    is_untouched: bool,
    has_modifiers: bool,
}

impl Party {
    /// Whether two units of one kind fight so nearly the same that one can stand for both. No mask bears on it.
    #[inline(always)]
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.basics, self.tactic, self.wear) == (other.basics, other.tactic, other.wear)
            && self.is_untouched
            && other.is_untouched
    }
}

/// All that [`BattleView::unplaced_strike`] reads of a unit, besides its definition and the changing lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PartyState(NonZeroU64);

impl PartyState {
    /// How many of its lowest bits a state can use: one that is always set, the basics, an order, four flags, and armour.
    pub(crate) const BITS: u32 = 1 + 28 + 3 + 4 + UnitDef::MAX_PARTS as u32;

    #[inline(always)]
    fn new(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits << 1 | 1).map(Self)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        self.0.get()
    }
}

impl BattleView<'_> {
    #[inline(always)]
    pub(crate) fn party(&self, unit: UnitId, variant: &UnitVariant) -> Party {
        const ROLLS: [Stat; 6] = [Stat::Attack, Stat::Aim, Stat::Might, Stat::Defence, Stat::Evasion, Stat::Resistance];
        let (hand, stamina, combat) = (self.equipped(unit), self.stamina(unit), self.combat_state(unit));
        let stance = stamina.stance.map_or(3, |stance| stance as u32);
        let basics =
            hand.bits() | stance << 24 | u32::from(stamina.off_balance > 0) << 26 | u32::from(combat.unaware) << 27;
        let (mut rare, mut has_modifiers, has_statuses) = (Some(0), false, !self.statuses(unit).is_empty());
        if (self.scenario.features | variant.features).has(Features::LEDGER) || has_statuses {
            let mask = self.modifier_mask(unit);
            has_modifiers = ROLLS.into_iter().any(|stat| mask.may_change(stat));
            rare = self.rare_state(unit, variant).filter(|_| !mask.may_change(Stat::Penetration));
        }
        let state =
            rare.filter(|_| combat.parry.is_none()).and_then(|rare| PartyState::new(rare << 28 | u64::from(basics)));
        let is_untouched = !has_statuses && combat.parry.is_none();
        Party { state, basics, tactic: combat.tactic, wear: combat.wear, is_untouched, has_modifiers }
    }

    /// What only a unit with features has.
    #[inline(always)]
    fn rare_state(&self, unit: UnitId, variant: &UnitVariant) -> Option<u64> {
        let (combat, kinds) = (self.combat_state(unit), self.status_kinds(unit));
        let is_injured =
            self.has(Module::Injury) && self.rules().lines.injury_at(self.health(unit).share_left()) != Tenths::ZERO;
        if is_injured || combat.hidden_from != 0 || !variant.slain_by.is_empty() || !variant.hurt_by.is_empty() {
            return None;
        }
        let (inventory, order) = (self.inventory(unit), combat.order.map_or(0, |order| 1 + order as u64));
        let flags = [kinds.prone, kinds.stunned, kinds.surprised, inventory.shield > 0];
        let add = |bits: u64, flag: bool| bits << 1 | u64::from(flag);
        let armours = inventory.armour.iter().take(variant.parts.len()).map(|&points| points > 0);
        Some(armours.fold(flags.into_iter().fold(order, add), add))
    }

    /// The sum of the lines that the parties' states leave out: tactics, wear and modifiers.
    #[inline(always)]
    pub(crate) fn changing_lines(
        &self,
        [attacker, target]: [&Party; 2],
        ranged: bool,
        params: impl FnOnce() -> AttackParams,
    ) -> RollTotals {
        let mut sum = ModifierSum::default();
        attacker.tactic.enter_offence(ranged, &mut sum);
        target.tactic.enter_defence(ranged, &mut sum);
        sum.enter(On::Attack, Reason::Wear, if ranged { Tenths::ZERO } else { target.wear });
        if attacker.has_modifiers || target.has_modifiers {
            return sum.totals() + self.modifier_lines(&params(), ranged, [attacker, target]);
        }
        sum.totals()
    }

    #[inline(never)]
    fn modifier_lines(&self, params: &AttackParams, ranged: bool, [attacker, target]: [&Party; 2]) -> RollTotals {
        let mut sum = ModifierSum::default();
        if attacker.has_modifiers {
            self.enter_attackers_modifiers(params, &mut sum);
        }
        if target.has_modifiers {
            self.enter_targets_modifiers(params, ranged, &mut sum);
            self.enter_resistance_modifiers(params.target, &self.eval_contexts(params)[1], &mut sum);
        }
        sum.totals()
    }
}
