//! What a unit can be told to do.

use serde::{Deserialize, Serialize};

use crate::effect::{AbilityId, ItemId, WeaponId};
use crate::map::{Coord, Direction};
use crate::rules::{ActionKind, Manoeuvre, Order, Style, Tactic};
use crate::scenario::UnitId;

/// One action of the unit whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Goes to this hex by a cheapest way. It ends the turn only if all its speed is spent.
    Move(Coord),
    /// Attacks with the weapon in hand. A formation attacks its other foes in reach too.
    Attack(UnitId, Style),
    /// Moves toward a unit and, if any speed is left, attacks it.
    Advance(UnitId),
    /// Raises Defence until its next turn.
    Defend,
    /// Raises Defence and Evasion until its next turn.
    Dodge,
    /// Regains energy, as the whole of a turn.
    Rest,
    /// Does nothing more.
    EndTurn,
    /// Attacks a part of a unit, or its gear.
    CalledShot(UnitId, Spot),
    /// Disarms, breaks, trips, grapples or strikes past armour.
    Manoeuvre(UnitId, Manoeuvre),
    /// Strikes with a small shield.
    Bash(UnitId),
    /// A burst, or both weapons: on one target for a category more, or spread over several.
    Several(Targets),
    /// Aims a blast at a hex.
    Blast(Coord),
    /// Moves so many points from Attack to Defence against one foe, until its next turn.
    Parry(UnitId, u8),
    /// Gains half the bonus of dodging, and may still attack, at a penalty.
    PartialDodge,
    /// Sets its tactic for the rounds after this one.
    Tactic(Tactic),
    /// Sets a formation's tactic until its next turn.
    Order(Order),
    /// Turns, once a turn and for free. A unit that does not faces whom it attacks.
    Face(Direction),
    /// Takes another of its weapons in hand.
    Wield(WeaponId),
    /// Uses the weapon in hand in another of its modes, once a turn and for free.
    Mode(u8),
    /// Takes up a weapon that it dropped.
    PickUp,
    /// Gets up from the ground.
    StandUp,
    /// Ends its hold in a grapple.
    LetGo,
    /// Tries to get out of a grapple.
    BreakFree,
    /// Uses a technique or a spell.
    Cast(AbilityId, Mark),
    /// Uses an item from its belt.
    Use(ItemId, Mark),
    /// Moves an item from its pack to its belt.
    Unpack(ItemId),
    /// Uses an adjacent object.
    Operate(UnitId),
    /// Looks for hidden objects nearby.
    Search,
    /// Leaves by the map's edge.
    Flee,
    /// Ends the turn, and until its next shoots the first enemy that moves within its range and sight.
    Overwatch,
    /// Puts its turn off to the end of the round.
    Delay,
}

/// What a called shot is aimed at. Parts are counted as a unit's card lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spot {
    /// A part of the body.
    Part(u8),
    /// The armour on a part.
    Armour(u8),
    /// The shield.
    Shield,
}

/// What an ability or an item is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// A unit, which may be the user.
    Unit(UnitId),
    /// A hex.
    Hex(Coord),
}

/// One to six different units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<UnitId>", into = "Vec<UnitId>")]
pub struct Targets {
    units: [UnitId; Self::MOST],
    count: u8,
}

impl Targets {
    /// The most that there can be.
    pub const MOST: usize = 6;

    /// None if there are none, too many, or one twice.
    pub fn new(targets: &[UnitId]) -> Option<Self> {
        let mut units = [UnitId::default(); Self::MOST];
        units.get_mut(..targets.len())?.copy_from_slice(targets);
        let repeats = (1..targets.len()).any(|place| targets[..place].contains(&targets[place]));
        (!targets.is_empty() && !repeats).then_some(Self { units, count: targets.len() as u8 })
    }

    /// The units, in the order that they are attacked.
    pub fn as_slice(&self) -> &[UnitId] {
        &self.units[..self.count.into()]
    }
}

impl TryFrom<Vec<UnitId>> for Targets {
    type Error = &'static str;

    fn try_from(targets: Vec<UnitId>) -> Result<Self, Self::Error> {
        Self::new(&targets).ok_or("expected one to six different targets")
    }
}

impl From<Targets> for Vec<UnitId> {
    fn from(targets: Targets) -> Self {
        targets.as_slice().to_vec()
    }
}

macro_rules! actions {
    ($($action:ident $key:literal,)+) => {
        /// The kinds of command, as statistics count them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Action { $(#[doc = $key] $action),+ }

        impl Action {
            /// Every kind.
            pub(crate) const ALL: &[Self] = &[$(Self::$action),+];

            /// Its name in results.
            pub(crate) fn key(self) -> &'static str {
                match self { $(Self::$action => $key),+ }
            }
        }
    };
}

actions! {
    Move "move",
    Attack "attack",
    Strong "strong",
    Defend "defend",
    Dodge "dodge",
    Rest "rest",
    EndTurn "end_turn",
    Counter "counter",
    CalledShot "called_shot",
    Manoeuvre "manoeuvre",
    Bash "bash",
    Several "several",
    Blast "blast",
    Parry "parry",
    Tactic "tactic",
    Face "face",
    Wield "wield",
    StandUp "stand_up",
    Ability "ability",
    Item "item",
    Operate "operate",
    Search "search",
    Flee "flee",
    Overwatch "overwatch",
    Delay "delay",
    Reaction "reaction",
}

impl Command {
    /// Its kind. An advance is a move here; the attack that it comes to is counted beside it.
    #[inline]
    pub(crate) fn action(self) -> Action {
        match self {
            Self::Move(_) | Self::Advance(_) => Action::Move,
            Self::Attack(_, Style::Normal) => Action::Attack,
            Self::Attack(_, Style::Strong) => Action::Strong,
            Self::Defend => Action::Defend,
            Self::Dodge | Self::PartialDodge => Action::Dodge,
            Self::Rest => Action::Rest,
            Self::EndTurn => Action::EndTurn,
            Self::CalledShot(..) => Action::CalledShot,
            Self::Manoeuvre(..) | Self::LetGo | Self::BreakFree => Action::Manoeuvre,
            Self::Bash(_) => Action::Bash,
            Self::Several(_) => Action::Several,
            Self::Blast(_) => Action::Blast,
            Self::Parry(..) => Action::Parry,
            Self::Tactic(_) | Self::Order(_) => Action::Tactic,
            Self::Face(_) => Action::Face,
            Self::Wield(_) | Self::Mode(_) | Self::PickUp => Action::Wield,
            Self::StandUp => Action::StandUp,
            Self::Cast(..) => Action::Ability,
            Self::Use(..) | Self::Unpack(_) => Action::Item,
            Self::Operate(_) => Action::Operate,
            Self::Search => Action::Search,
            Self::Flee => Action::Flee,
            Self::Overwatch => Action::Overwatch,
            Self::Delay => Action::Delay,
        }
    }

    /// Whether it only declares something, so that the unit may still rest.
    pub(super) fn is_declaration(self) -> bool {
        matches!(self, Self::Tactic(_) | Self::Order(_) | Self::Face(_) | Self::Mode(_) | Self::EndTurn)
    }

    /// The family that `rules.disable` may take it out with.
    pub(super) fn kind(self) -> Option<ActionKind> {
        match self.action() {
            Action::Tactic => Some(ActionKind::Tactics),
            Action::Manoeuvre => Some(ActionKind::Manoeuvres),
            Action::Parry => Some(ActionKind::Parries),
            Action::Strong => Some(ActionKind::StrongAttacks),
            Action::Defend | Action::Dodge => Some(ActionKind::Stances),
            _ => None,
        }
    }

    /// Whether it ends the turn whatever comes of it.
    #[inline]
    pub(super) fn ends_turn(self) -> bool {
        match self {
            Self::Attack(..)
            | Self::Advance(_)
            | Self::Defend
            | Self::Dodge
            | Self::Rest
            | Self::EndTurn
            | Self::CalledShot(..)
            | Self::Manoeuvre(..)
            | Self::Bash(_)
            | Self::Several(_)
            | Self::Blast(_)
            | Self::BreakFree
            | Self::Unpack(_)
            | Self::Search
            | Self::Flee
            | Self::Overwatch => true,
            Self::Move(_)
            | Self::Parry(..)
            | Self::PartialDodge
            | Self::Tactic(_)
            | Self::Order(_)
            | Self::Face(_)
            | Self::Wield(_)
            | Self::Mode(_)
            | Self::PickUp
            | Self::StandUp
            | Self::LetGo
            | Self::Cast(..)
            | Self::Use(..)
            | Self::Operate(_)
            | Self::Delay => false,
        }
    }

    /// Whether a battle is still basic after it; see `RoundState::is_basic`.
    #[inline]
    pub(super) fn is_basic(self) -> bool {
        matches!(
            self,
            Self::Move(_)
                | Self::Attack(..)
                | Self::Advance(_)
                | Self::Defend
                | Self::Dodge
                | Self::Rest
                | Self::EndTurn
        )
    }
}
