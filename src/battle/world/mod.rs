//! What a battle is made of, and the questions that can be asked of it. Nothing here rolls a die or plays a rule.

mod area;
mod attack;
mod blast;
mod cards;
mod chronicle;
mod components;
mod conditions;
mod cue;
mod forced;
mod ledger;
mod line_counts;
mod log;
mod modifiers;
mod objectives;
mod origin;
mod params;
mod party;
mod reactions;
mod resources;
mod rng;
mod rolls;
mod routes;
mod selection;
mod situation;
mod spatial;
mod state;
mod traversal;
mod view;

pub(crate) use area::{Area, AreaShape};
pub(crate) use attack::AttackParams;
pub(crate) use blast::{DirectDamage, Explosion};
pub(crate) use chronicle::{Chronicle, Usable};
pub(super) use chronicle::{Fall, Healing, Output};
pub use components::Presence;
pub(super) use components::count;
pub(crate) use components::{
    ActiveStatus, CarriedWeapon, CombatState, EquippedWeapon, Grapple, Initiative, Inventory, Placement, Stamina,
    Statuses, UnitStats, UnitVitals,
};
pub(crate) use conditions::{BlowInfo, EvalContext};
pub(crate) use cue::Cue;
pub(crate) use forced::PushStep;
pub(crate) use line_counts::LineCounts;
pub(super) use log::EventLog;
pub(crate) use origin::Origin;
pub(super) use params::{ReadBattle, ReadUnordered, RollDice, UnitBundle, WriteBattle, column};
pub(crate) use party::{Party, PartyState};
pub(crate) use reactions::{Response, Stride};
pub(crate) use resources::{
    ActiveCloud, Hold, Marking, Phase, RoundStartPositions, RoundState, TriggerCount, TurnOrder, TurnState,
};
pub(super) use resources::{Clouds, CurrentScenario, MarkedHexes, Scratch, TriggerCounts, ZoneHolds};
pub(crate) use rng::{RngStream, UnitRng};
pub(crate) use routes::Approach;
pub(crate) use selection::Among;
pub(crate) use spatial::SpatialIndex;
pub(crate) use state::BattleState;
pub(crate) use traversal::{EffectContext, EffectVisitor, visit_ability, visit_area, visit_effects};
pub(crate) use view::BattleView;
