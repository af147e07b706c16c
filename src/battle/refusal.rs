//! Why a command cannot be carried out.

use serde::{Deserialize, Serialize};

use crate::rules::Energy;

/// Why a command is not legal. A refused command costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Refusal {
    #[error("the battle is over")]
    BattleOver,
    #[error("that takes {needed} energy, and it has {has}")]
    Energy { needed: Energy, has: Energy },
    #[error("that takes {needed} mana, and it has {has}")]
    Mana { needed: u16, has: u16 },
    #[error("that takes {needed} speed, and it has {has} left")]
    Speed { needed: u32, has: u32 },
    #[error("that hex is off the map")]
    OffMap,
    #[error("it is there already")]
    AlreadyThere,
    #[error("it cannot stand on that ground")]
    Impassable,
    #[error("something is in that place")]
    Occupied,
    #[error("it has no way there within the {has} speed that it has left")]
    TooFar { has: u32 },
    #[error("it has no way toward that target")]
    NoRoute,
    #[error("there is no such target")]
    NoTarget,
    #[error("that is not an enemy")]
    NotEnemy,
    #[error("that is not an ally")]
    NotAlly,
    #[error("that cannot be damaged")]
    Unbreakable,
    #[error("that is {distance} hexes away, and it reaches {reach}")]
    OutOfReach { distance: u32, reach: u32 },
    #[error("that is out of sight")]
    OutOfSight,
    #[error("resting takes a whole turn, and it has acted")]
    AlreadyActed,
    #[error("it has done that in this turn already")]
    OnceATurn,
    #[error("a status or a trait forbids that")]
    Forbidden,
    #[error("it is in a grapple")]
    Grappled,
    #[error("its weapon cannot do that")]
    WrongWeapon,
    #[error("that does not work on this target")]
    WrongTarget,
    #[error("it has no such thing")]
    NotOwned,
    #[error("that is ready again in {turns} of its turns")]
    Cooling { turns: u8 },
    #[error("the condition for that does not hold")]
    Condition,
    #[error("it has not that many points to move")]
    Points,
    #[error("its belt is full")]
    BeltFull,
    #[error("it is not at the edge of the map")]
    NotAtEdge,
    #[error("a charge needs a run of {hexes} hexes first")]
    NoRunUp { hexes: u32 },
    #[error("only a formation has those tactics")]
    NotFormation,
    #[error("a formation or a swarm cannot do that")]
    NotIndividual,
    #[error("this scenario does not have the Facing module")]
    NoFacing,
    #[error("that would change nothing")]
    Pointless,
    #[error("this scenario has taken that action out of the game")]
    Disabled,
    #[error("this scenario does not have the module for that")]
    NoModule,
    #[error("it is taunted, and may aim only at whoever taunted it")]
    Taunted,
    #[error("an enemy's zone of control has ended its move")]
    Halted,
    #[error("a turn can be put off once a round, and only before any other command")]
    TooLate,
}
