//! What a snapshot holds.

use crate::battle::outcome::BattleKey;
use crate::battle::world::{
    ActiveCloud, CombatState, EquippedWeapon, Hold, Initiative, Inventory, Marking, Presence, RoundStartPositions,
    RoundState, Stamina, Statuses, TriggerCount, TurnOrder, UnitRng, UnitStats,
};
use crate::map::Coord;
use crate::rules::Vitals;

/// A battle at one moment, dice and all. Restored, it goes on exactly as the first did.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(super) round: RoundState,
    pub(super) order: TurnOrder,
    pub(super) holds: Vec<Hold>,
    pub(super) clouds: Vec<ActiveCloud>,
    pub(super) marks: Vec<(Coord, Marking)>,
    pub(super) trigger_counts: Vec<TriggerCount>,
    pub(super) start_positions: RoundStartPositions,
    /// By [`UnitId`](crate::UnitId).
    pub(crate) units: Vec<UnitRecord>,
}

impl Snapshot {
    /// Which battle it is of.
    pub fn key(&self) -> BattleKey {
        self.round.key
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnitRecord {
    pub presence: Presence,
    /// None while it is absent.
    pub at: Option<Coord>,
    pub variant: u8,
    pub vitals: Vitals,
    pub stamina: Stamina,
    pub hand: EquippedWeapon,
    pub initiative: Initiative,
    pub inventory: Inventory,
    pub statuses: Statuses,
    pub combat: CombatState,
    pub stats: UnitStats,
    pub(super) dice: UnitRng,
}
