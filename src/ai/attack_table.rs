//! The attacks that a policy has worked out. Most of a ledger is the same whenever the same kinds of unit meet in the same
//! states, so it is added up once, and later only its changing lines are.

use std::cell::Cell;
use std::num::NonZeroU64;

use super::attack_profile::AttackProfile;
use crate::battle::{AttackParams, BattleView, EquippedWeapon, Manner, Party, PartyState, Spot};
use crate::rules::RollTotals;
use crate::scenario::Mode;

/// An attacker or a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Combatant {
    /// As its rating has it.
    kind: usize,
    /// Its kind and its state, if both fit.
    key: Option<NonZeroU64>,
    party: Party,
}

impl Combatant {
    #[inline(always)]
    pub(super) fn new(kind: usize, party: Party) -> Self {
        let state = party.state.filter(|_| kind < 1 << (u64::BITS - PartyState::BITS));
        let key = state.and_then(|state| NonZeroU64::new(state.bits() | (kind as u64) << PartyState::BITS));
        Self { kind, key, party }
    }

    /// Whether the two fight so nearly the same that one can stand for both, health aside.
    #[inline(always)]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.party.is_like(&other.party)
    }
}

/// What is made of an attack, besides who makes it on whom.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttackKind<'a> {
    mode: &'a Mode,
    bits: u64,
}

impl<'a> AttackKind<'a> {
    /// On the torso of one target, with `hand`, whose mode is `mode`.
    #[inline(always)]
    pub(super) fn plain(hand: EquippedWeapon, mode: &'a Mode, manner: Manner) -> Self {
        let manner = match manner {
            Manner::Normal => 0,
            Manner::Strong => 1,
            Manner::Counter => 2,
            Manner::Bash => 3,
            Manner::Burst => 4,
            Manner::Spread => 5,
            Manner::Stray => 6,
            Manner::Reaction => 7,
            Manner::Opportunity => 8,
            Manner::Overwatch => 9,
            Manner::Manoeuvre(manoeuvre) => 10 + manoeuvre as u64,
        };
        Self { mode, bits: u64::from(hand.bits()) | manner << 24 | 1 << 48 }
    }

    #[inline(always)]
    pub(super) fn of(params: &AttackParams, mode: &'a Mode) -> Self {
        let spot = params.spot.map_or(0, |spot| match spot {
            Spot::Part(part) => 1 << 8 | u64::from(part),
            Spot::Armour(part) => 2 << 8 | u64::from(part),
            Spot::Shield => 3 << 8,
        });
        let plain = Self::plain(params.hand, mode, params.manner).bits % (1 << 32);
        Self { mode, bits: plain | spot << 32 | u64::from(params.off_hand) << 47 | u64::from(params.spread) << 48 }
    }
}

/// All that an attack depends on, besides its place and its changing lines: its two parties, and its kind.
type Key = (u64, u64, u64);

type Slot = Option<(Key, AttackProfile)>;

/// A new attack takes the slot of any other with the same hash, so the table never grows.
#[derive(Debug)]
pub(super) struct AttackTable(Vec<Slot>);

const SLOT_BITS: u32 = 10;
const SLOTS: usize = 1 << SLOT_BITS;

/// The highest bits of a product depend on every bit of its factors.
#[inline(always)]
fn slot_of((own, other, kind): Key) -> usize {
    let sum = (own.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32))
        .wrapping_add(other.wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(29))
        .wrapping_add(kind);
    (sum.wrapping_mul(0x94d0_49bb_1331_11eb) >> (u64::BITS - SLOT_BITS)) as usize
}

impl Default for AttackTable {
    fn default() -> Self {
        Self(vec![None; SLOTS])
    }
}

impl AttackTable {
    #[inline(always)]
    pub(super) fn open(&mut self) -> Attacks<'_> {
        Attacks(Cell::from_mut(self.0.as_mut_slice()).as_slice_of_cells())
    }
}

/// A table that can be added to while it is shared. It only saves work: every answer is the same without it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attacks<'t>(&'t [Cell<Slot>]);

impl Attacks<'_> {
    /// The profile of [`BattleView::unplaced_strike`]. `params` is the same attack in full, which is seldom needed.
    #[inline(always)]
    pub(super) fn unplaced(
        self,
        view: &BattleView,
        [own, other]: [&Combatant; 2],
        kind: AttackKind,
        params: impl Fn() -> AttackParams + Copy,
    ) -> AttackProfile {
        let Some(parties) = own.key.zip(other.key) else { return work_out(view, &params()) };
        let scatter = if kind.mode.scatter { view.scatter_steps(&params()).unwrap_or(i8::MAX) as u8 } else { 0 };
        let key = (parties.0.get(), parties.1.get(), kind.bits | u64::from(scatter) << 56);
        let slot = &self.0[slot_of(key)];
        let changing = view.changing_lines([&own.party, &other.party], kind.mode.weapon.is_ranged(), params);
        match slot.get() {
            Some((known, fixed)) if known == key => fixed.plus(changing),
            _ => {
                let profile = work_out(view, &params());
                slot.set(Some((key, profile.plus(RollTotals::default() - changing))));
                profile
            }
        }
    }
}

#[inline(never)]
fn work_out(view: &BattleView, params: &AttackParams) -> AttackProfile {
    AttackProfile::new(&view.unplaced_strike(params), view.health(params.target).is_pooled())
}
