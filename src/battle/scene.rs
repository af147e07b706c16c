//! A battle as plain data to look at. It needs no scenario, so a record can be shown from it alone.

use serde::{Deserialize, Serialize};

use super::outcome::Outcome;
use super::world::Presence;
use crate::effect::SideId;
use crate::map::{Coord, Direction, Terrain};
use crate::rules::{Cover, Energy, Order, Stance, Tactic, Tenths, Vitals};
use crate::scenario::UnitId;

/// How a battle stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scene {
    /// The scenario's name.
    pub name: String,
    /// The set-up that the battle is fought on.
    pub setup: Option<String>,
    /// The ground.
    pub map: MapCard,
    /// By [`SideId`].
    pub sides: Vec<SideCard>,
    /// The names of the alliances. A side without allies is its own.
    pub alliances: Vec<String>,
    /// By [`UnitId`]: units and objects, those that are absent too.
    pub units: Vec<UnitCard>,
    /// The names of the weapons, by their ids.
    pub weapons: Vec<String>,
    /// The names of the items, by their ids.
    pub items: Vec<String>,
    /// The names of the abilities, by their ids.
    pub abilities: Vec<String>,
    /// Whether a side knows only what its units see.
    pub fog: bool,
    /// From 1; 0 before the first.
    pub round: u32,
    /// The order of this round's turns.
    pub order: Vec<UnitId>,
    /// Whose turn it is, or last was in this round.
    pub acting: Option<UnitId>,
    /// The clouds on the map.
    pub clouds: Vec<CloudCard>,
    /// The hexes that delayed effects will strike, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<MarkCard>,
    /// How the objectives stand.
    pub progress: Vec<Progress>,
    /// How it ended, if it has.
    pub outcome: Option<Outcome>,
}

impl Scene {
    /// The unit or object with this id.
    pub fn unit(&self, unit: UnitId) -> Option<&UnitCard> {
        self.units.get(unit.index())
    }
}

/// The ground of a battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MapCard {
    /// One glyph for each hex. Rows may differ in length.
    pub rows: Vec<String>,
    /// The terrains that it has.
    pub legend: Vec<TerrainCard>,
    /// Its zones.
    pub zones: Vec<ZoneCard>,
}

/// A kind of ground.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TerrainCard {
    /// Its symbol.
    pub glyph: char,
    /// Its name.
    pub name: String,
    /// What walking into it costs; none if walkers cannot.
    pub cost: Option<u8>,
    /// Whether it blocks sight.
    pub blocks_sight: bool,
    /// The cover that it gives.
    pub cover: Option<Cover>,
    /// Its height.
    pub height: i8,
}

impl TerrainCard {
    pub(crate) fn of(terrain: &Terrain) -> Self {
        let Terrain { glyph, cost, blocks_sight, cover, height, .. } = *terrain;
        Self { glyph, name: terrain.name.clone(), cost, blocks_sight, cover, height }
    }
}

/// A named set of hexes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ZoneCard {
    /// Its name.
    pub name: String,
    /// Its hexes.
    pub hexes: Vec<Coord>,
}

/// A cloud on the map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CloudCard {
    /// Its kind.
    pub name: String,
    /// The hexes that it covers.
    pub hexes: Vec<Coord>,
    /// The ends of rounds that it will last through.
    pub rounds: u16,
}

/// Hexes that are marked for a delayed effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MarkCard {
    /// The name of the ability, or whatever else, that marked them.
    pub name: String,
    /// The hexes.
    pub hexes: Vec<Coord>,
    /// The round at whose end they are struck.
    pub round: u32,
}

/// A side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SideCard {
    /// Its name.
    pub name: String,
    /// Its alliance's place in the scene's list.
    pub alliance: u8,
    /// The condition on which it wins, as the scenario gives it.
    pub objective: Option<String>,
    /// The same as a clause, such as "round 8 is reached". Older records lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective_in_words: Option<String>,
}

/// How near a side is to its objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// Whose it is.
    pub side: SideId,
    /// Whether it holds.
    pub met: bool,
    /// Each quantity that it depends on.
    pub readings: Vec<Reading>,
}

/// One quantity of an objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// What is counted, in words.
    pub what: String,
    /// What it comes to.
    pub value: f64,
    /// What it must come to, in words, such as "at least 8".
    pub goal: String,
}

/// A unit or an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnitCard {
    /// Its id.
    pub id: UnitId,
    /// Its own name, such as "wolf 2".
    pub name: String,
    /// None for an object.
    pub side: Option<SideId>,
    /// Whether it began with hero points.
    pub hero: bool,
    /// Whether it is a swarm, whose members its health counts.
    pub swarm: bool,
    /// The energy that it has when rested.
    pub full_energy: Energy,
    /// The mana that it began with.
    pub full_mana: u16,
    /// The names of its parts, the torso first.
    pub parts: Vec<String>,
    /// The names of its abilities.
    pub abilities: Vec<String>,
    /// All about it that can change.
    pub state: UnitState,
}

/// All about a unit that can change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnitState {
    /// Its species, or its kind of object.
    pub kind: String,
    /// The symbol that its scenario gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub glyph: Option<char>,
    /// Whether it is in the battle.
    pub presence: Presence,
    /// Its hexes, the anchor first; where it last was, if it has left. None while it is absent.
    pub hexes: Vec<Coord>,
    /// Whether others must keep out of those hexes.
    pub blocks: bool,
    /// None for an object that cannot be damaged.
    pub vitals: Option<Vitals>,
    /// Its energy.
    pub energy: Energy,
    /// The movement points that a turn gives it.
    pub speed: u32,
    /// None until it joins.
    pub initiative: Option<i16>,
    /// How it waits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stance: Option<Stance>,
    /// Whether it will lose its next turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exhausted: bool,
    /// Whether a natural 2 is still against it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub off_balance: bool,
    /// What it carries.
    pub gear: Gear,
    /// Its mana.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mana: u16,
    /// The names of its statuses, each with the turns that it has left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub statuses: Vec<(String, Option<u16>)>,
    /// Where it faces, in a scenario with the Facing module.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Direction>,
    /// What has been worn off its Defence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: Tenths,
    /// Its tactic in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tactic: Tactic,
    /// A formation's tactic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
    /// A formation's members.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub members: Option<u32>,
    /// Whom it parries, and with how many points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parry: Option<(UnitId, u8)>,
    /// Whom it is in a grapple with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grappling: Option<UnitId>,
    /// Whether it is the one that is held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: bool,
    /// Whether it has yet to join.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unaware: bool,
    /// Whether some alliance has yet to find it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Whether it is on overwatch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overwatch: bool,
    /// The statuses that it has more than once, and how many times.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stacks: Vec<(String, u8)>,
    /// The statuses by which another unit taunts or guards it, each with that unit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub givers: Vec<(String, UnitId)>,
}

/// What a unit carries, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Gear {
    /// The weapon in hand.
    pub weapon: String,
    /// Its reach or range.
    pub reach: u32,
    /// The attacks left in it, if they are counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<u16>,
    /// The surfaces of its modes, if it has several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<String>,
    /// The place among them of the one in use.
    #[serde(skip_serializing_if = "is_default")]
    pub mode: u8,
    /// The weapon in its other hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub off_hand: Option<String>,
    /// Its other weapons.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spare: Vec<String>,
    /// Those that it has dropped, and where.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<(String, Coord)>,
    /// Its shield and the points left in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<(String, u16)>,
    /// Each armour that it still has: the part, the armour, and any points left in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub armour: Vec<(String, String, Option<u16>)>,
    /// The items that are ready.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub belt: Vec<String>,
    /// The items that are not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pack: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
