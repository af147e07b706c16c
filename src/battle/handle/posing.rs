//! Changes that pose an attack for its odds, within [`Battle::arrange`](super::Battle::arrange).

use crate::battle::world::{ActiveStatus, BattleState};
use crate::effect::StatusId;
use crate::scenario::UnitId;

impl BattleState<'_> {
    /// Gives a unit a status exactly so many times, with no events. False if it has no room for another.
    pub(crate) fn pose_status(&mut self, unit: UnitId, status: StatusId, stacks: u8) -> bool {
        let list = &mut self.statuses[unit.index()].0;
        match list.iter_mut().find(|held| held.status == status) {
            Some(held) => {
                held.stacks = stacks;
                true
            }
            None => list.try_push(ActiveStatus { status, rounds: None, source: unit, fresh: false, stacks }).is_ok(),
        }
    }
}
