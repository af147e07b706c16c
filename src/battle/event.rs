//! What a battle tells whoever listens.

use serde::{Deserialize, Serialize};

use super::command::Command;
use super::outcome::Outcome;
use super::refusal::Refusal;
use super::scene::{CloudCard, MarkCard, Progress, Scene, UnitCard, UnitState};
use crate::map::Coord;
use crate::rules::{AttackLedger, Blow, Check, Energy, Injury, Ledger, Manoeuvre, OpposedCheck, Tenths};
use crate::scenario::UnitId;

/// Something that happened. The first of a battle is [`Event::Began`], and [`Scene::apply`] keeps
/// that scene up to date through the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Event {
    /// Everyone is deployed.
    #[non_exhaustive]
    Began { scene: Box<Scene> },
    /// A round, with the order of its turns.
    #[non_exhaustive]
    RoundBegan { round: u32, order: Vec<UnitId> },
    /// A unit's turn.
    #[non_exhaustive]
    TurnBegan { unit: UnitId },
    /// It rests because it was exhausted, or else a status took the turn.
    #[non_exhaustive]
    TurnLost { unit: UnitId, exhausted: bool },
    /// What its policy thought of its options, best first.
    #[non_exhaustive]
    Weighed { unit: UnitId, options: Vec<Weighing> },
    /// A legal command, whose results follow.
    #[non_exhaustive]
    Chose { unit: UnitId, command: Command },
    /// A policy gave an illegal command, which ends the turn.
    #[non_exhaustive]
    Refused { unit: UnitId, command: Command, refusal: Refusal },
    /// It went by these hexes, and stands on the last.
    #[non_exhaustive]
    Moved { unit: UnitId, from: Coord, path: Vec<Coord> },
    /// It regained energy by resting.
    #[non_exhaustive]
    Rested { unit: UnitId, gained: Energy },
    /// It reached 0 energy, and will lose its next turn.
    #[non_exhaustive]
    Exhausted { unit: UnitId },
    /// An attack: one blow, or one for each member of a swarm. `spot` names what a called shot was aimed at.
    #[non_exhaustive]
    Attacked {
        unit: UnitId,
        target: UnitId,
        weapon: String,
        manner: Manner,
        spot: Option<String>,
        ledger: AttackLedger,
        blows: Vec<Struck>,
    },
    /// Damage with no attack roll, from a blast or an effect that is called `cause`.
    #[non_exhaustive]
    Harmed { unit: UnitId, source: UnitId, cause: String, ledger: AttackLedger, blows: Vec<Struck> },
    /// A blast went off.
    #[non_exhaustive]
    Blasted { source: UnitId, at: Coord, radius: u32 },
    /// A roll on the table of criticals.
    #[non_exhaustive]
    Critical { unit: UnitId, target: UnitId, total: i32, name: String },
    /// A check. `about` is whom or what it concerns.
    #[non_exhaustive]
    Checked { unit: UnitId, trial: Trial, about: Option<UnitId>, check: Check },
    /// An opposed check, and whether `unit` won it. The ledger's net is its lead. A record may lack the dice.
    #[non_exhaustive]
    Opposed {
        unit: UnitId,
        other: UnitId,
        contest: Contest,
        won: bool,
        #[serde(default)]
        check: Option<OpposedCheck>,
        #[serde(default)]
        ledger: Ledger,
    },
    /// Its Defence was worn down.
    #[non_exhaustive]
    Worn { unit: UnitId, by: Tenths },
    /// It was healed, and perhaps brought back.
    #[non_exhaustive]
    Healed { unit: UnitId, revived: bool },
    /// An effect gave it energy or mana, or took some.
    #[non_exhaustive]
    Gained { unit: UnitId, energy: i32, mana: i32 },
    /// It has a status.
    #[non_exhaustive]
    StatusBegan { unit: UnitId, status: String, rounds: Option<u16> },
    /// It has lost a status.
    #[non_exhaustive]
    StatusEnded { unit: UnitId, status: String },
    /// It has lost a weapon, a shield or an armour.
    #[non_exhaustive]
    Lost { unit: UnitId, thing: String, how: Loss },
    /// It was given an item.
    #[non_exhaustive]
    Received { unit: UnitId, item: String },
    /// A grapple is over.
    #[non_exhaustive]
    Released { unit: UnitId, other: UnitId },
    /// The clouds that there now are; `formed` names the one that is new, which is the last.
    #[non_exhaustive]
    Clouded { formed: Option<String>, clouds: Vec<CloudCard> },
    /// It joined the battle, and first acts in the next round.
    #[non_exhaustive]
    Joined { unit: UnitId, how: Joining },
    /// It is hidden no longer: from the alliance of whoever found it, or else from anyone.
    #[non_exhaustive]
    Revealed { unit: UnitId, by: Option<UnitId> },
    /// An object was set off, by a unit that entered it or by another object.
    #[non_exhaustive]
    Sprung { unit: UnitId, by: UnitId },
    /// An object turned into another kind.
    #[non_exhaustive]
    Became { unit: UnitId, kind: String },
    /// A formation has this many members left.
    #[non_exhaustive]
    Shrank { unit: UnitId, members: u32 },
    /// A formation broke into individuals, or an object was used up.
    #[non_exhaustive]
    Gone { unit: UnitId },
    /// It is out: dying if it is a hero.
    #[non_exhaustive]
    Fell { unit: UnitId, dying: bool },
    /// It left by the map's edge.
    #[non_exhaustive]
    Fled { unit: UnitId },
    /// How a unit is, after the events before this one.
    #[non_exhaustive]
    Updated { unit: UnitId, state: Box<UnitState> },
    /// How the objectives stand as a round ends.
    #[non_exhaustive]
    Judged { progress: Vec<Progress> },
    /// The battle is over.
    #[non_exhaustive]
    Ended { outcome: Outcome },
    /// A trigger of its trait or status `name` fires. `other` is the other party, which may be itself.
    #[non_exhaustive]
    Triggered { unit: UnitId, name: String, other: UnitId },
    /// An effect of `by` took it over these hexes, and it stands on the last.
    #[non_exhaustive]
    Displaced { unit: UnitId, by: UnitId, how: Displacement, from: Coord, path: Vec<Coord> },
    /// A push or a pull was stopped short, by `other` or else by the ground.
    #[non_exhaustive]
    Collided { unit: UnitId, other: Option<UnitId> },
    /// Its move ended in an enemy's zone of control.
    #[non_exhaustive]
    Halted { unit: UnitId },
    /// Its move stopped short at something that its side did not know of.
    #[non_exhaustive]
    Met { unit: UnitId, other: UnitId },
    /// It takes the attack that was meant for `ward`.
    #[non_exhaustive]
    Guarded { unit: UnitId, ward: UnitId },
    /// It has the values of another species.
    #[non_exhaustive]
    Transformed { unit: UnitId, card: Box<UnitCard> },
    /// It is hidden again.
    #[non_exhaustive]
    Hid { unit: UnitId },
    /// It has marked hexes for a delayed effect.
    #[non_exhaustive]
    Marked { unit: UnitId, mark: MarkCard },
    /// The effects of a mark happen, and it is gone.
    #[non_exhaustive]
    MarkStruck { mark: MarkCard },
    /// It has put its turn off to the end of the round.
    #[non_exhaustive]
    Delayed { unit: UnitId },
    /// It takes the turn that it put off.
    #[non_exhaustive]
    Resumed { unit: UnitId },
}

impl Event {
    pub(super) fn opposed([unit, other]: [UnitId; 2], contest: Contest, check: OpposedCheck, ledger: Ledger) -> Self {
        Self::Opposed { unit, other, contest, won: check.won(), check: Some(check), ledger }
    }

    /// The units that it is about.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + use<> {
        let units = match *self {
            Self::Began { .. }
            | Self::RoundBegan { .. }
            | Self::Clouded { .. }
            | Self::Judged { .. }
            | Self::MarkStruck { .. }
            | Self::Ended { .. } => [None; 2],
            Self::Attacked { unit, target: other, .. }
            | Self::Harmed { unit, source: other, .. }
            | Self::Critical { unit, target: other, .. }
            | Self::Opposed { unit, other, .. }
            | Self::Released { unit, other }
            | Self::Triggered { unit, other, .. }
            | Self::Displaced { unit, by: other, .. }
            | Self::Met { unit, other }
            | Self::Guarded { unit, ward: other }
            | Self::Sprung { unit, by: other } => [Some(unit), Some(other)],
            Self::Checked { unit, about: other, .. }
            | Self::Collided { unit, other }
            | Self::Revealed { unit, by: other } => [Some(unit), other],
            Self::Blasted { source: unit, .. }
            | Self::TurnBegan { unit }
            | Self::TurnLost { unit, .. }
            | Self::Weighed { unit, .. }
            | Self::Chose { unit, .. }
            | Self::Refused { unit, .. }
            | Self::Moved { unit, .. }
            | Self::Rested { unit, .. }
            | Self::Exhausted { unit }
            | Self::Worn { unit, .. }
            | Self::Healed { unit, .. }
            | Self::Gained { unit, .. }
            | Self::StatusBegan { unit, .. }
            | Self::StatusEnded { unit, .. }
            | Self::Lost { unit, .. }
            | Self::Received { unit, .. }
            | Self::Joined { unit, .. }
            | Self::Became { unit, .. }
            | Self::Shrank { unit, .. }
            | Self::Gone { unit }
            | Self::Fell { unit, .. }
            | Self::Fled { unit }
            | Self::Halted { unit }
            | Self::Transformed { unit, .. }
            | Self::Hid { unit }
            | Self::Marked { unit, .. }
            | Self::Delayed { unit }
            | Self::Resumed { unit }
            | Self::Updated { unit, .. } => [Some(unit), None],
        };
        units.into_iter().flatten()
    }
}

/// One option that a policy weighed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weighing {
    /// What it would do, in order.
    pub commands: Vec<Command>,
    /// What that is worth, in the policy's own measure.
    pub score: f32,
    /// What the score is made of.
    pub terms: Vec<(String, f32)>,
}

/// What sort of attack it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Manner {
    /// An ordinary attack.
    Normal,
    /// A strong attack.
    Strong,
    /// A counter.
    Counter,
    /// A shield bash.
    Bash,
    /// A burst, or both weapons, on one target.
    Burst,
    /// One of several attacks on as many targets.
    Spread,
    /// Scatter that reached someone beside its target.
    Stray,
    /// The attack roll of a manoeuvre.
    Manoeuvre(Manoeuvre),
    /// The `Strike` of a trigger, or of any effect outside its unit's own turn.
    Reaction,
    /// On an enemy that walks out of reach.
    Opportunity,
    /// On an enemy that moves in sight.
    Overwatch,
}

/// How an effect moved a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Displacement {
    /// Away from the source.
    Pushed,
    /// Toward the source.
    Pulled,
    /// Into the other's place.
    Swapped,
    /// It is the source itself.
    Leapt,
}

/// A blow, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Struck {
    /// The rolls.
    pub blow: Blow,
    /// What the target itself suffered. Harm without injury went to its gear.
    pub injury: Option<Injury>,
}

/// What a check was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trial {
    /// To place a blast.
    Aim,
    /// To dive from a blast.
    Dive,
    /// To find a hidden object.
    Find,
    /// To use an object.
    Operate,
    /// To make an ability or an item take hold.
    Power,
    /// To escape an effect.
    Resist,
}

/// What an opposed check was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Contest {
    /// A manoeuvre.
    Manoeuvre(Manoeuvre),
    /// To get out of a grapple.
    BreakFree,
    /// To get away from an adjacent enemy.
    Flee,
    /// To notice a hidden unit.
    Notice,
}

/// How gear was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Loss {
    /// It lies on the ground.
    Dropped,
    /// It is broken or worn out.
    Broken,
    /// It has no uses left.
    Spent,
}

/// How a unit came to join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Joining {
    /// As a reinforcement.
    Arrived,
    /// By a summons.
    Summoned,
    /// It saw an enemy, or was attacked.
    Roused,
    /// One of its kind called it.
    Called,
    /// Its formation broke.
    Scattered,
}

impl Scene {
    /// Brings the scene up to date with the next event.
    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Began { scene } => self.clone_from(scene),
            Event::RoundBegan { round, order } => (self.round, self.order, self.acting) = (*round, order.clone(), None),
            Event::TurnBegan { unit } | Event::Resumed { unit } => self.acting = Some(*unit),
            Event::Delayed { unit } => {
                self.order.retain(|other| other != unit);
                self.order.push(*unit);
            }
            Event::Marked { mark, .. } => self.marks.push(mark.clone()),
            Event::MarkStruck { mark } => {
                if let Some(index) = self.marks.iter().position(|known| known == mark) {
                    self.marks.remove(index);
                }
            }
            Event::Transformed { unit, card } => {
                if let Some(known) = self.units.get_mut(unit.index()) {
                    known.clone_from(card);
                }
            }
            Event::Clouded { clouds, .. } => self.clouds.clone_from(clouds),
            Event::Judged { progress } => self.progress.clone_from(progress),
            Event::Ended { outcome } => (self.outcome, self.acting) = (Some(*outcome), None),
            Event::Updated { unit, state } => {
                if let Some(card) = self.units.get_mut(unit.index()) {
                    card.state.clone_from(state);
                }
            }
            _ => {}
        }
    }
}
