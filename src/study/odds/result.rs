//! The odds of an attack, and the shape of their JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::query::Action;
use crate::battle::{Forecast, Refusal};
use crate::rules::{Energy, Harm, Ledger, Reason};
use crate::study::stamp::Stamp;

/// The exact odds of one attack. It serialises to the JSON of `hexfray odds`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AttackOdds {
    /// The attacker's name.
    pub attacker: String,
    /// The weapon's name.
    pub weapon: String,
    /// The weapon's mode, if it has several.
    pub mode: Option<String>,
    /// The kind of attack.
    pub action: Action,
    /// The hexes between the attacker and the target.
    pub distance: u32,
    /// Whether the weapon blasts, and so is aimed at the target's hex.
    pub is_blast: bool,
    /// Why the attack cannot be made from where the two stand on the map. The odds are then those if it could.
    pub obstacle: Option<Refusal>,
    /// The odds on the target.
    pub target: TargetOdds,
    /// The odds on every other unit that the attack reaches.
    pub others: Vec<TargetOdds>,
    /// Whom the attack was meant for, if [`Self::target`] is a guard who takes it instead.
    pub ward: Option<String>,
    /// The triggers that may change the result of the exchange, which the odds leave out.
    pub omitted_triggers: Vec<OmittedTrigger>,
    /// Whatever else a reader should know, as sentences.
    pub notes: Vec<String>,
}

/// A trigger that may fire before or after an attack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OmittedTrigger {
    /// Its bearer's name.
    pub unit: String,
    /// The trait or the status that has it.
    pub name: String,
    /// Its occasion in words, such as "when it is attacked".
    pub when: String,
}

/// An attack's odds on one unit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TargetOdds {
    /// The unit's name.
    pub name: String,
    /// The hit chance, the chance of each harm, and the modifiers.
    pub forecast: Forecast,
    /// The chance that one blow puts the unit out of the battle.
    pub out: f64,
}

impl TargetOdds {
    /// Each wound, or each number of points, that a blow may deal, with its chance. The chances add up to 1.
    pub(crate) fn damage_chances(&self) -> Vec<(String, f64)> {
        let (odds, wounds) = (&self.forecast.odds, self.forecast.odds.wounds());
        if self.forecast.against_points {
            let points = odds.harms.iter().filter_map(|&(harm, chance)| match harm {
                Harm::Points(points) => Some((points.to_string(), chance)),
                Harm::Wound(_) | Harm::Fatal => None,
            });
            return [("0".to_owned(), odds.nothing)].into_iter().chain(points).collect();
        }
        let chances = [wounds.none, wounds.light, wounds.medium, wounds.serious, wounds.lethal];
        ["none", "light", "medium", "serious", "lethal"].map(str::to_owned).into_iter().zip(chances).collect()
    }

    /// What [`Self::damage_chances`] are chances of.
    pub(crate) fn damage_unit(&self) -> &'static str {
        if self.forecast.against_points { "points" } else { "wounds" }
    }
}

#[derive(Serialize)]
struct AttackJson<'a> {
    #[serde(flatten)]
    stamp: Stamp,
    attacker: &'a str,
    weapon: &'a str,
    mode: Option<&'a str>,
    action: &'a str,
    aim: Option<&'a str>,
    distance: u32,
    energy: Energy,
    obstacle: Option<String>,
    #[serde(flatten)]
    target: &'a TargetOdds,
    others: &'a [TargetOdds],
    #[serde(skip_serializing_if = "Option::is_none")]
    ward: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    omitted_triggers: &'a [OmittedTrigger],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

#[derive(Serialize)]
struct LedgerJson {
    attack: Vec<LineJson>,
    damage: Vec<LineJson>,
    opposed: Option<Vec<LineJson>>,
    steps: i32,
    armour_steps: i32,
    burst: bool,
}

#[derive(Serialize)]
struct LineJson {
    reason: Reason,
    name: String,
    points: f64,
}

/// Pairs as an object, in their order.
struct Object(Vec<(String, f64)>);

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for AttackOdds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = AttackJson {
            stamp: Stamp::default(),
            attacker: &self.attacker,
            weapon: &self.weapon,
            mode: self.mode.as_deref(),
            action: self.action.name(),
            aim: self.action.aim(),
            distance: self.distance,
            energy: self.target.forecast.energy,
            obstacle: self.obstacle.map(|obstacle| obstacle.to_string()),
            target: &self.target,
            others: &self.others,
            ward: self.ward.as_deref(),
            omitted_triggers: &self.omitted_triggers,
            notes: &self.notes,
        };
        json.serialize(serializer)
    }
}

impl Serialize for TargetOdds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (forecast, mut map) = (&self.forecast, serializer.serialize_map(None)?);
        map.serialize_entry("target", &self.name)?;
        map.serialize_entry("hit", &forecast.odds.hit)?;
        if forecast.against_points {
            map.serialize_entry("mean_points", &forecast.odds.mean_points())?;
        }
        map.serialize_entry(self.damage_unit(), &Object(self.damage_chances()))?;
        map.serialize_entry("out", &self.out)?;
        map.serialize_entry("members", &forecast.blows)?;
        map.serialize_entry("weight", &forecast.weight)?;
        let ledger = LedgerJson {
            attack: lines(&forecast.ledger.attack),
            damage: lines(&forecast.ledger.damage),
            opposed: forecast.opposed.as_ref().map(lines),
            steps: forecast.ledger.steps.into(),
            armour_steps: forecast.ledger.armour_steps.into(),
            burst: forecast.ledger.burst,
        };
        map.serialize_entry("ledger", &ledger)?;
        map.end()
    }
}

fn lines(ledger: &Ledger) -> Vec<LineJson> {
    let lines = ledger.lines().iter();
    lines
        .map(|line| LineJson { reason: line.reason, name: line.to_string(), points: f64::from(line.tenths.0) / 10.0 })
        .collect()
}
