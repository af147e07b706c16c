//! A snapshot as saves store it. These names are the file's keys, and never change; the run-time types are free to.
//! A new key needs a default, so that older saves still open.

use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::data::{Snapshot, UnitRecord};
use crate::battle::command::{Action, Command};
use crate::battle::outcome::{BattleKey, Outcome};
use crate::battle::world::{self, Presence, RngStream};
use crate::effect::{CloudId, ItemId, StatusId, WeaponId};
use crate::map::{Coord, Direction};
use crate::rules::{Energy, Order, Stance, Tactic, Tenths, Vitals};
use crate::scenario::{AllianceId, UnitDef, UnitId};

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        File::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        File::deserialize(deserializer).map(Self::from)
    }
}

/// Defines the stored form of a run-time type whose fields are stored as they are, and the conversions between them.
/// `=> map` marks an option of a type that has a stored form of its own.
macro_rules! stored {
    ($(#[$attribute:meta])* $stored:ident for $live:ident { $($(#[$option:meta])* $key:ident: $kind:ty $(=> $each:ident)?,)+ }) => {
        #[derive(Serialize, Deserialize)]
        $(#[$attribute])*
        struct $stored { $($(#[$option])* $key: $kind),+ }

        impl From<world::$live> for $stored {
            fn from(live: world::$live) -> Self {
                Self { $($key: live.$key$(.$each(Into::into))?),+ }
            }
        }

        impl From<$stored> for world::$live {
            fn from(stored: $stored) -> Self {
                Self { $($key: stored.$key$(.$each(Into::into))?),+ }
            }
        }
    };
}

stored!(
    #[derive(Default)]
    #[serde(default)]
    Turn for TurnState {
        unit: UnitId,
        speed_spent: u32,
        moved: u32,
        hexes: u32,
        commands: u8,
        acted: bool,
        turned: bool,
        used_item: bool,
        chose_tactic: bool,
        chose_mode: bool,
        is_halted: bool,
        intent: Option<Command>,
        #[serde(skip_serializing_if = "Option::is_none")]
        later_intent: Option<Command>,
    }
);
stored!(Cloud for ActiveCloud { cloud: CloudId, at: Coord, shape: Option<(UnitId, u8)>, rounds: u16, source: UnitId, });
stored!(Poise for Stamina { energy: Energy, exhausted: bool, stance: Option<Stance>, off_balance: u8, });
stored!(Hand for EquippedWeapon { weapon: WeaponId, mode: u8, });
stored!(Initiative for Initiative { score: Option<i16>, coin: u32, });
stored!(Arm for CarriedWeapon { weapon: WeaponId, uses: Option<u16>, });
stored!(
    Status for ActiveStatus {
        status: StatusId,
        rounds: Option<u16>,
        source: UnitId,
        fresh: bool,
        #[serde(default = "once")]
        stacks: u8,
    }
);
stored!(Marking for Marking { serial: u32, effects: u32, source: UnitId, agent: UnitId, at: Coord, round: u32, });
stored!(Firings for TriggerCount { unit: UnitId, trigger: u32, round: u32, in_round: u16, in_battle: u16, });
stored!(Grapple for Grapple { other: UnitId, holds: bool, rounds: u16, });
stored!(
    #[derive(Default)]
    #[serde(default)]
    Deeds for UnitStats {
        turns: u32,
        idle_turns: u32,
        blows: u32,
        hits: u32,
        kills: u32,
        dealt: u32,
        taken: u32,
        #[serde(deserialize_with = "actions")]
        actions: [u32; Action::ALL.len()],
    }
);

fn once() -> u8 {
    1
}

/// An older save counts fewer kinds of action.
fn actions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u32; Action::ALL.len()], D::Error> {
    let counts = ArrayVec::<u32, { Action::ALL.len() }>::deserialize(deserializer)?;
    Ok(std::array::from_fn(|index| counts.get(index).copied().unwrap_or(0)))
}

#[derive(Serialize, Deserialize)]
struct File {
    clock: Clock,
    units: Vec<Unit>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Clock {
    key: BattleKey,
    round: u32,
    phase: Phase,
    order: Vec<UnitId>,
    next: usize,
    reorder: bool,
    turn: Option<Turn>,
    last_harm: u32,
    held: Vec<(u8, u32)>,
    clouds: Vec<Cloud>,
    marks: Vec<(Coord, Marking)>,
    firings: Vec<Firings>,
    #[serde(skip_serializing_if = "Opening::is_empty")]
    opening: Opening,
    intricate: bool,
    outcome: Option<Outcome>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    #[default]
    Opening,
    Turns,
    Closing,
    Over,
}

#[derive(Default, Serialize, Deserialize)]
struct Opening {
    sightings: Vec<(Coord, u16)>,
    digest: u64,
}

impl Opening {
    fn is_empty(&self) -> bool {
        self.sightings.is_empty()
    }
}

#[derive(Serialize, Deserialize)]
struct Unit {
    presence: Presence,
    at: Option<Coord>,
    form: u8,
    vitals: Vitals,
    poise: Poise,
    hand: Hand,
    initiative: Initiative,
    kit: Kit,
    statuses: ArrayVec<Status, { UnitDef::MAX_STATUSES }>,
    bearing: Bearing,
    deeds: Deeds,
    dice: Dice,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Kit {
    arms: ArrayVec<Arm, { UnitDef::MAX_ARMS }>,
    dropped: ArrayVec<(Arm, Coord), { UnitDef::MAX_ARMS }>,
    shield: u16,
    armour: [u16; UnitDef::MAX_PARTS],
    belt: ArrayVec<ItemId, { UnitDef::MAX_ITEMS }>,
    pack: ArrayVec<ItemId, { UnitDef::MAX_ITEMS }>,
    mana: u16,
    cooldowns: [u8; UnitDef::MAX_ABILITIES],
}

stored!(
    #[derive(Default)]
    #[serde(default)]
    Bearing for CombatState {
        facing: Direction,
        wear: Tenths,
        parry: Option<(UnitId, u8)>,
        tactic: Tactic,
        next_tactic: Tactic,
        order: Option<Order>,
        grapple: Option<Grapple> => map,
        unaware: bool,
        hidden_from: u16,
        is_watching: bool,
        delayed_in: u16,
        opportunity_in: u16,
    }
);

#[derive(Serialize, Deserialize)]
struct Dice {
    attack: RngStream,
    damage: RngStream,
    other: RngStream,
    lots: RngStream,
    choices: RngStream,
}

fn convert<A, B: From<A>, C: FromIterator<B>>(items: impl IntoIterator<Item = A>) -> C {
    items.into_iter().map(B::from).collect()
}

impl From<Snapshot> for File {
    fn from(Snapshot { round, order, holds, clouds, marks, trigger_counts, start_positions, units }: Snapshot) -> Self {
        let clock = Clock {
            key: round.key,
            round: round.number,
            phase: match round.phase {
                world::Phase::Opening => Phase::Opening,
                world::Phase::Turns => Phase::Turns,
                world::Phase::Closing => Phase::Closing,
                world::Phase::Over => Phase::Over,
            },
            order: order.units,
            next: order.next,
            reorder: order.is_stale,
            turn: round.turn.map(Turn::from),
            last_harm: round.last_harm,
            held: holds.iter().map(|hold| (hold.alliance.0, hold.rounds)).collect(),
            clouds: convert(clouds),
            marks: marks.into_iter().map(|(hex, marking)| (hex, marking.into())).collect(),
            firings: convert(trigger_counts),
            opening: Opening { sightings: start_positions.hexes, digest: start_positions.digest },
            intricate: !round.is_basic,
            outcome: round.outcome,
        };
        Self { clock, units: convert(units) }
    }
}

impl From<File> for Snapshot {
    fn from(File { clock, units }: File) -> Self {
        let round = world::RoundState {
            key: clock.key,
            number: clock.round,
            phase: match clock.phase {
                Phase::Opening => world::Phase::Opening,
                Phase::Turns => world::Phase::Turns,
                Phase::Closing => world::Phase::Closing,
                Phase::Over => world::Phase::Over,
            },
            turn: clock.turn.map(Into::into),
            last_harm: clock.last_harm,
            is_basic: !clock.intricate,
            outcome: clock.outcome,
        };
        Self {
            round,
            order: world::TurnOrder { units: clock.order, next: clock.next, is_stale: clock.reorder },
            holds: clock
                .held
                .iter()
                .map(|&(alliance, rounds)| world::Hold { alliance: AllianceId(alliance), rounds })
                .collect(),
            clouds: convert(clock.clouds),
            marks: clock.marks.into_iter().map(|(hex, marking)| (hex, marking.into())).collect(),
            trigger_counts: convert(clock.firings),
            start_positions: world::RoundStartPositions {
                hexes: clock.opening.sightings,
                digest: clock.opening.digest,
            },
            units: convert(units),
        }
    }
}

impl From<UnitRecord> for Unit {
    fn from(unit: UnitRecord) -> Self {
        let world::Inventory { weapons, dropped, shield, armour, belt, pack, mana, cooldowns } = unit.inventory;

        let world::UnitRng { attack, damage, other, tie_break, ai, .. } = unit.dice;
        let dropped = dropped.into_iter().map(|(weapon, at)| (weapon.into(), at)).collect();
        Self {
            presence: unit.presence,
            at: unit.at,
            form: unit.variant,
            vitals: unit.vitals,
            poise: unit.stamina.into(),
            hand: unit.hand.into(),
            initiative: unit.initiative.into(),
            kit: Kit { arms: convert(weapons), dropped, shield, armour, belt, pack, mana, cooldowns },
            statuses: convert(unit.statuses.0),
            bearing: unit.combat.into(),
            deeds: unit.stats.into(),
            dice: Dice { attack, damage, other, lots: tie_break, choices: ai },
        }
    }
}

impl From<Unit> for UnitRecord {
    fn from(unit: Unit) -> Self {
        let Kit { arms, dropped, shield, armour, belt, pack, mana, cooldowns } = unit.kit;

        let Dice { attack, damage, other, lots, choices } = unit.dice;
        let dropped = dropped.into_iter().map(|(weapon, at)| (weapon.into(), at)).collect();
        Self {
            presence: unit.presence,
            at: unit.at,
            variant: unit.form,
            vitals: unit.vitals,
            stamina: unit.poise.into(),
            hand: unit.hand.into(),
            initiative: unit.initiative.into(),
            inventory: world::Inventory {
                weapons: convert(arms),
                dropped,
                shield,
                armour,
                belt,
                pack,
                mana,
                cooldowns,
            },
            statuses: world::Statuses(convert(unit.statuses)),
            combat: unit.bearing.into(),
            stats: unit.deeds.into(),
            dice: world::UnitRng::from_streams([attack, damage, other, lots, choices]),
        }
    }
}
