//! Which battle it is, and how it came out.

use serde::{Deserialize, Serialize};

use crate::effect::SideId;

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
