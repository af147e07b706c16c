//! The state of a battle that belongs to no unit: whose turn it is, and how it came out.

use serde::{Deserialize, Serialize};

use super::Command;
use crate::effect::{CloudId, SideId};
use crate::map::Coord;
use crate::scenario::UnitId;

/// Which battle of which batch. With the scenario, it settles every roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BattleKey {
    /// The batch.
    pub seed: u64,
    /// The battle's place in it, from 0.
    pub index: u64,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won.
    pub verdict: Verdict,
    /// Why it ended.
    pub reason: EndReason,
    /// The rounds that it took.
    pub rounds: u32,
}

/// Who won a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Every side of the alliance that has this place in a scene's list.
    Won(u8),
    /// Nobody stands, or hostile sides met their objectives together.
    Draw,
    /// The rounds ran out.
    Timeout,
}

/// Why a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndReason {
    /// At most one alliance was left.
    Elimination,
    /// This side met its objective; the first listed, if its allies met theirs too.
    Objective(SideId),
    /// Hostile sides met their objectives together.
    Objectives,
    /// The rounds ran out.
    RoundLimit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    #[default]
    Opening,
    Turns,
    Closing,
    Over,
}

/// The turn that is being taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TurnState {
    pub unit: UnitId,
    /// Movement points, on moves and on minor actions.
    pub speed_spent: u32,
    /// Those of them that went on moves.
    pub moved: u32,
    pub hexes: u32,
    pub commands: u8,
    /// It has done more than declare something, and so cannot rest.
    pub acted: bool,
    pub turned: bool,
    pub used_item: bool,
    pub chose_tactic: bool,
    pub chose_mode: bool,
    /// What its policy has said that it will do next.
    pub intent: Option<Command>,
}

impl TurnState {
    pub(super) const FRESH: Self = Self {
        unit: UnitId(0),
        speed_spent: 0,
        moved: 0,
        hexes: 0,
        commands: 0,
        acted: false,
        turned: false,
        used_item: false,
        chose_tactic: false,
        chose_mode: false,
        intent: None,
    };
}

/// Where everyone stood as the round opened. It is kept only in a battle of crowds, whose policies steer by it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoundStartPositions {
    /// Each hex that a unit covered, with a bit for each hostile alliance that knew of it.
    #[serde(rename = "sightings")]
    pub positions: Vec<(Coord, u16)>,
    /// Tells one opening from another, so that what is worked out from it can be kept.
    pub digest: u64,
}

impl RoundStartPositions {
    fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }
}

/// A cloud on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ActiveCloud {
    pub cloud: CloudId,
    pub at: Coord,
    pub rounds: u16,
    pub source: UnitId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RoundState {
    pub key: BattleKey,
    /// From 1.
    pub round: u32,
    pub(super) phase: Phase,
    pub order: Vec<UnitId>,
    /// The place in `order` of whoever is next to begin a turn.
    pub next: usize,
    /// Someone has joined since `order` was made.
    pub(super) reorder: bool,
    pub turn: Option<TurnState>,
    /// The last round in which anyone was harmed.
    pub last_harm: u32,
    /// For each zone: the alliance that has had it to itself, and for how many rounds in a row.
    pub held: Vec<(u8, u32)>,
    pub clouds: Vec<ActiveCloud>,
    #[serde(skip_serializing_if = "RoundStartPositions::is_empty")]
    pub opening: RoundStartPositions,
    /// Whether any rule beyond moving and trading blows in melee may apply. While it is false, every
    /// kit, list of statuses and bearing is as it began, and is not looked at.
    pub intricate: bool,
    pub outcome: Option<Outcome>,
}

impl RoundState {
    /// Becomes `other`, in its own buffers.
    pub(super) fn copy(&mut self, other: &Self) {
        let (mut order, mut held, mut clouds) =
            (std::mem::take(&mut self.order), std::mem::take(&mut self.held), std::mem::take(&mut self.clouds));
        order.clone_from(&other.order);
        held.clone_from(&other.held);
        clouds.clone_from(&other.clouds);
        let mut positions = std::mem::take(&mut self.opening.positions);
        positions.clone_from(&other.opening.positions);
        *self = Self { order, held, clouds, opening: RoundStartPositions { positions, ..other.opening }, ..*other };
    }
}
