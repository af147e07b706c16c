//! What a move would draw from the enemy, before it is made.

use crate::battle::command::Command;
use crate::battle::event::Manner;
use crate::battle::world::{BattleView, Response};
use crate::map::{Coord, FirstWay, Pathfinder};
use crate::scenario::UnitId;

/// Something that a known enemy would do about a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reaction {
    /// The enemy.
    pub by: UnitId,
    /// Where the mover would then be.
    pub at: Coord,
    /// [`Manner::Opportunity`] or [`Manner::Overwatch`] for an attack; [`Manner::Reaction`] for a trigger.
    pub manner: Manner,
    /// The trait or the status that has the trigger.
    pub name: Option<String>,
}

impl BattleView<'_> {
    /// Empty for a command that is not legal, or is no move. Among equally good routes, the dice may pick another.
    pub(crate) fn reactions(&self, unit: UnitId, command: Command, pathfinder: &mut Pathfinder) -> Vec<Reaction> {
        let (limit, mut reactions) = (self.speed_left(unit), Vec::new());
        let end = self.check(unit, command, pathfinder).ok().and_then(|()| match command {
            Command::Move(to) => self.board().cell(to),
            Command::Advance(target)
                if self.check_attack(&self.attack_params(unit, target, Manner::Normal)).is_err() =>
            {
                let (goals, reach) = (self.body(target).cells(), self.held(unit).weapon.reach);
                Some(self.approach(unit, goals, reach, limit, pathfinder, &mut FirstWay)?.leg?.cell)
            }
            _ => None,
        });
        if end.and_then(|end| self.route_to(unit, end, limit, pathfinder, &mut FirstWay)).is_some() {
            self.each_provocation_on(unit, pathfinder.route(), |provocation| {
                let (manner, name) = match provocation.response {
                    Response::Strike(manner) => (manner, None),
                    Response::Trigger(name, _) => (Manner::Reaction, Some(name.to_owned())),
                };
                reactions.push(Reaction { by: provocation.by, at: self.board().coord(provocation.at), manner, name });
            });
        }
        reactions
    }
}
