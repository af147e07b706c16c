//! The state of a battle that belongs to no unit. Each part is a resource of its own, so that a system names what it touches.

use std::sync::Arc;

use bevy_ecs::prelude::Resource;

use super::cue::Cue;
use super::origin::Origin;
use crate::battle::command::Command;
use crate::battle::outcome::{BattleKey, Outcome};
use crate::effect::CloudId;
use crate::map::{Body, Cell, Coord, Obstacles, Pathfinder};
use crate::scenario::{AllianceId, Army, CompiledScenario, UnitId};

/// The set-up that the battle is fought on.
#[derive(Debug, Resource)]
pub(in crate::battle) struct CurrentScenario(pub Arc<CompiledScenario>);

/// How far the battle has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Resource)]
pub(crate) struct RoundState {
    pub key: BattleKey,
    /// From 1.
    pub number: u32,
    pub phase: Phase,
    pub turn: Option<TurnState>,
    /// The last round in which anyone was harmed.
    pub last_harm: u32,
    /// Nothing so far has gone beyond moving and trading blows in melee. While that holds, equally short routes are
    /// not drawn by lot, and the turn order keeps its fallen. Records show both, so this is a rule and not a mask.
    pub is_basic: bool,
    pub outcome: Option<Outcome>,
}

impl RoundState {
    /// Sets what the unit whose turn it is will do next, and after that.
    #[inline]
    pub(in crate::battle) fn intend(&mut self, commands: [Option<Command>; 2]) {
        if let Some(turn) = &mut self.turn {
            [turn.intent, turn.later_intent] = commands;
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Opening,
    Turns,
    Closing,
    Over,
}

/// The turn that is being taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// A zone of control has ended its move.
    pub is_halted: bool,
    /// What its policy has said that it will do next, and after that.
    pub intent: Option<Command>,
    pub later_intent: Option<Command>,
}

impl TurnState {
    pub(crate) const FRESH: Self = Self {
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
        is_halted: false,
        intent: None,
        later_intent: None,
    };
}

/// A cloud on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ActiveCloud {
    pub cloud: CloudId,
    pub at: Coord,
    /// As an [`Origin`] has it.
    pub shape: Option<(UnitId, u8)>,
    pub rounds: u16,
    pub source: UnitId,
}

impl ActiveCloud {
    pub(crate) fn origin(&self, scenario: &CompiledScenario) -> Option<Origin> {
        scenario.board.cell(self.at).map(|anchor| Origin { anchor, shape: self.shape })
    }

    /// The hexes within its radius that its centre has a line to, over bare terrain.
    pub(crate) fn cells<'a>(&self, scenario: &'a CompiledScenario) -> impl Iterator<Item = Cell> + use<'a> {
        let (active, radius) = (*self, scenario.defs.clouds[self.cloud.index()].radius);
        let around = move |centre: Origin| scenario.board.disc(centre.anchor, radius + centre.body(scenario).extent());
        self.origin(scenario)
            .into_iter()
            .flat_map(around)
            .filter(move |&cell| active.covers(Body::point(cell), scenario))
    }

    pub(crate) fn covers(&self, body: Body, scenario: &CompiledScenario) -> bool {
        let (board, radius) = (&scenario.board, scenario.defs.clouds[self.cloud.index()].radius);
        self.origin(scenario)
            .is_some_and(|centre| board.sees(centre.body(scenario), body, radius, &Obstacles::default()))
    }
}

/// Who acts in this round, and in what order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Resource)]
pub(crate) struct TurnOrder {
    pub units: Vec<UnitId>,
    /// The index in `units` of whoever is next to begin a turn.
    pub next: usize,
    /// Someone has joined since the order was made.
    pub is_stale: bool,
}

/// An alliance's unbroken hold on a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hold {
    pub alliance: AllianceId,
    pub rounds: u32,
}

impl Hold {
    pub(crate) const NOBODY: Self = Self { alliance: AllianceId::NONE, rounds: 0 };
}

/// Who holds each zone, by [`ZoneId`].
#[derive(Debug, Default, Resource)]
pub(in crate::battle) struct ZoneHolds(pub Vec<Hold>);

/// The clouds on the map, oldest first.
#[derive(Debug, Default, Resource)]
pub(in crate::battle) struct Clouds(pub Vec<ActiveCloud>);

/// A delayed effect that has yet to happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marking {
    /// Rises from each to the next.
    pub serial: u32,
    /// Its index in the scenario's table of delayed effects.
    pub effects: u32,
    pub source: UnitId,
    pub agent: UnitId,
    /// The place of its effects.
    pub at: Coord,
    /// The round at whose end it happens.
    pub round: u32,
}

/// Each marked hex, oldest marking first. One list, so that a new mark allocates nothing.
#[derive(Debug, Default, Resource)]
pub(in crate::battle) struct MarkedHexes(pub Vec<(Coord, Marking)>);

/// How often a trigger with a limit has fired for one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TriggerCount {
    pub unit: UnitId,
    pub trigger: u32,
    /// The last round in which it did, and how often in that.
    pub round: u32,
    pub in_round: u16,
    pub in_battle: u16,
}

/// Sorted by unit and then by trigger.
#[derive(Debug, Default, Resource)]
pub(in crate::battle) struct TriggerCounts(pub Vec<TriggerCount>);

/// Where everyone stood as the round began. It is kept only in a large battle, whose policies steer by it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Resource)]
pub(crate) struct RoundStartPositions {
    /// Each hex that a unit covered, with a bit for each hostile alliance that knew of the unit.
    pub hexes: Vec<(Coord, u16)>,
    /// A hash of `hexes`, which tells a cache whether it is still good.
    pub digest: u64,
}

/// Buffers that are reused so that a turn allocates nothing. They hold nothing between commands.
#[derive(Debug, Default, Resource)]
pub(in crate::battle) struct Scratch {
    pub pathfinder: Pathfinder,
    /// A stack of the lists of units that nested work is going through.
    pub units: Vec<UnitId>,
    /// For each spawn area, how many of its rings are full.
    pub full_rings: Vec<usize>,
    /// The Fixed initiatives that a Range leaves out.
    pub fixed_scores: Vec<i32>,
    /// Units waiting to be placed, each with its sort key.
    pub ranks: Vec<(u64, UnitId)>,
    /// The army that is being drafted.
    pub army: Army,
    /// How many effects the present command has set off.
    pub effects: u32,
    /// How deeply the present effect is nested.
    pub depth: u32,
    /// A stack of the moments whose triggers have yet to fire.
    pub cues: Vec<Cue>,
    /// Whether a trigger, a counter or another reaction is being carried out.
    pub is_reacting: bool,
    /// The units whose hexes count as free while a route is planned in fog.
    pub unseen: Vec<UnitId>,
    /// The hexes that are about to be marked.
    pub hexes: Vec<Coord>,
    /// By unit, a running total of the harm that it did to allies and objects. `Drain` reads only how much it grows.
    pub other_harm: Vec<f64>,
}
