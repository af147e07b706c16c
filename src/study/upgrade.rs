//! Upgrades that a player is free not to use. One that lowers its side's win rate shows a fault of the AI.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::axis::{Choice, Setting};
use super::wins::WinShift;
use crate::Scenario;
use crate::document::{Path, Source};
use crate::scenario::{Arrival, RosterEntry, UnitDef};
use crate::stats::{Confidence, Estimate, Interval, Scale};

/// The fields of a species or a unit of which more only adds to its choices. [`compare`] must heed each.
const OPTIONAL: [&str; 8] = ["speed", "energy", "mana", "riposte", "sight", "abilities", "belt", "pack"];

/// An upgrade that a player is free not to use, and that clearly lowers its own side's win rate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HarmfulUpgrade {
    /// The side that has the upgrade.
    pub side: String,
    /// The path that was raised; the first, if several were.
    pub path: String,
    /// What it was raised to.
    #[serde(serialize_with = "as_json")]
    pub value: Choice,
    /// The changes, each as `PATH=VALUE`, that give the scenario without the upgrade.
    pub without: Vec<String>,
    /// The changes that give the scenario with it.
    pub with: Vec<String>,
    /// The side's win rate with the upgrade, less that without.
    pub difference: f64,
    /// The interval of the difference. The claim of harm also allows for the number of upgrades.
    pub interval: Interval,
    /// A battle that the side wins without the upgrade and loses with it, if the study pairs its battles.
    pub battle: Option<u64>,
    /// Whether each of the two had been practised.
    pub practised: bool,
}

fn as_json<S: Serializer>(value: &Choice, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_json().serialize(serializer)
}

/// Whether a path leads to something that a player is free not to use.
pub(super) fn is_optional(path: &str) -> bool {
    let Ok(path) = Path::parse(&Source::new("", path)) else { return false };
    let keys: Vec<_> = path.keys().map(|key| key.unwrap_or("*")).collect();
    match keys.get(if keys.first() == Some(&"setups") { 2 } else { 0 }..).unwrap_or_default() {
        ["species", _, field] | ["sides", _, "units", _, field] | ["sides", _, "units", _, "formation", _, field] => {
            OPTIONAL.contains(field)
        }
        _ => false,
    }
}

/// How a unit's optional fields differ from another's.
fn compare(after: &UnitDef, before: &UnitDef) -> [Option<Ordering>; OPTIONAL.len()] {
    fn lists<T: PartialEq>(after: &[T], before: &[T]) -> Option<Ordering> {
        let count = |list: &[T], item: &T| list.iter().filter(|other| *other == item).count();
        before.iter().all(|item| count(after, item) >= count(before, item)).then(|| after.len().cmp(&before.len()))
    }
    [
        after.speed.partial_cmp(&before.speed),
        after.energy.0.partial_cmp(&before.energy.0),
        after.mana.partial_cmp(&before.mana),
        after.riposte.partial_cmp(&before.riposte),
        after.sight.partial_cmp(&before.sight),
        lists(&after.abilities, &before.abilities),
        lists(&after.belt, &before.belt),
        lists(&after.pack, &before.pack),
    ]
}

/// The side that has more in `after`, if no unit has less and no enemy has more. The two scenarios must differ only at
/// paths that are [optional](is_optional).
pub(super) fn upgraded_side(before: &Scenario, after: &Scenario) -> Option<usize> {
    let is_unit = |entry: &&RosterEntry| entry.side.is_some() && !matches!(entry.arrival, Arrival::Summoned(_));
    let mut owner = None;
    for (before, after) in before.compiled_setups().iter().zip(after.compiled_setups()) {
        // A new ability may summon, and so add to the roster. Units are matched by the keys of their dice.
        let earlier: BTreeMap<_, _> =
            before.roster.iter().filter(is_unit).map(|entry| (entry.dice_key, entry)).collect();
        let units = after.roster.iter().filter(is_unit);
        for (old, new) in units.filter_map(|new| Some((earlier.get(&new.dice_key)?, new))) {
            for order in new.variants.iter().zip(old.variants.iter()).flat_map(|(new, old)| compare(new, old)) {
                if order.filter(|order| order.is_ge())?.is_gt() {
                    let (_, alliance) = *owner.get_or_insert((new.side?.index(), new.alliance));
                    (alliance == new.alliance).then_some(())?;
                }
            }
        }
    }
    owner.map(|(side, _)| side)
}

/// An upgrade, as two settings of one blueprint.
#[derive(Clone, Debug)]
pub(super) struct Upgrade {
    /// The name of the side that has it.
    pub side: String,
    pub without: Setting,
    pub with: Setting,
    pub practised: bool,
}

impl Upgrade {
    /// `change` is what the upgrade does to its side's win rate.
    fn harmful(&self, change: Estimate, battle: Option<u64>) -> Option<HarmfulUpgrade> {
        let (path, value) = self.with.iter().find(|(path, value)| self.without.get(path) != Some(value))?;
        Some(HarmfulUpgrade {
            side: self.side.clone(),
            path: path.to_owned(),
            value: value.clone(),
            without: self.without.changes(),
            with: self.with.changes(),
            difference: change.value,
            interval: change.interval,
            battle,
            practised: self.practised,
        })
    }
}

/// Those that clearly harm, the worst first, of upgrades that were each measured on paired battles. Their number is
/// allowed for.
pub(super) fn harmful_among(measured: &[(Upgrade, WinShift)]) -> Vec<HarmfulUpgrade> {
    let confidence = Confidence::joint(measured.len());
    let harms = measured.iter().filter(|(_, shift)| shift.wins.direction(Scale::Rate, confidence).is_lt());
    let harms =
        harms.filter_map(|(upgrade, shift)| upgrade.harmful(shift.change(), shift.first_lost.0.map(|lost| lost.1)));
    worst_first(harms.collect())
}

fn worst_first(mut harms: Vec<HarmfulUpgrade>) -> Vec<HarmfulUpgrade> {
    harms.sort_by(|a, b| a.difference.total_cmp(&b.difference));
    harms
}

/// Cells of a study that differ only in one optional number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct UpgradeLine {
    /// The side that has more as the number rises.
    pub side: usize,
    /// Their indices, by rising number.
    pub cells: Vec<usize>,
}

/// The worst clear fall along each line, the worst first. `cell` gives a cell's values and a side's name and win rate
/// there. Any two cells of a line could have been picked, and that is allowed for.
pub(super) fn harmful_along<'a>(
    lines: &[UpgradeLine],
    practised: bool,
    cell: impl Fn(usize, usize) -> Option<(&'a Setting, &'a str, Estimate)>,
) -> Vec<HarmfulUpgrade> {
    let pairs = lines.iter().map(|line| line.cells.len() * line.cells.len().saturating_sub(1) / 2).sum();
    let confidence = Confidence::joint(pairs);
    let worst = |line: &UpgradeLine| {
        let mut cells = line.cells.iter().filter_map(|&index| cell(index, line.side));
        let (mut best, mut worst) = (cells.next()?, None::<(Upgrade, Estimate)>);
        for (with, side, rate) in cells {
            let change = Estimate::weighted_sum([(1.0, rate), (-1.0, best.2)]);
            let is_clear = change.widened(Confidence::DEFAULT, confidence).sign().is_lt();
            if is_clear && worst.as_ref().is_none_or(|(_, known)| change.value < known.value) {
                let (without, with) = (best.0.clone(), with.clone());
                worst = Some((Upgrade { side: side.to_owned(), without, with, practised }, change));
            }
            if rate.value > best.2.value {
                best = (with, side, rate);
            }
        }
        worst.and_then(|(upgrade, change)| upgrade.harmful(change, None))
    };
    worst_first(lines.iter().filter_map(worst).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Blueprint;

    #[test]
    fn a_cost_of_energy_or_a_skill_is_not_optional() {
        let optional = ["species.*.speed", "sides.A.units.0.riposte", "setups.x.species.\"a.b\".sight"];
        assert!(optional.into_iter().all(is_optional));
        assert!(
            !["weapons.axe.energy", "species.elk.skills.melee", "rules.sight", "setups", ""]
                .into_iter()
                .any(is_optional)
        );
    }

    #[test]
    fn an_upgrade_gives_one_alliance_more_and_takes_nothing_away() {
        let text = r#"(map: Rect(width: 6, height: 3),
            species: {"ant": (speed: 3), "bee": (speed: 3), "elk": (speed: 3)},
            sides: [
                (name: "A", units: [(species: "ant", at: (0, 1)), (species: "elk", at: (0, 2))]),
                (name: "B", units: [(species: "bee", at: (5, 1)), (species: "elk", at: (5, 2))]),
            ])"#;
        let blueprint = Blueprint::parse(text).unwrap();
        let side = |changes: &str| {
            let changes: Vec<_> = changes.split(' ').map(str::to_owned).collect();
            upgraded_side(&blueprint.build().unwrap(), &Setting::of_changes(&changes).build(&blueprint, "").unwrap())
        };
        assert_eq!(
            [side("species.ant.speed=4 species.ant.riposte=1"), side("sides.B.units.1.speed=4")],
            [Some(0), Some(1)]
        );
        for changes in [
            "species.ant.speed=3",
            "species.ant.speed=2",
            "species.elk.speed=4",
            "species.ant.speed=4 species.ant.energy=1",
        ] {
            assert_eq!(side(changes), None, "{changes}");
        }
    }

    #[test]
    fn a_fall_along_a_line_is_measured_from_the_best_earlier_cell_and_noise_is_no_fall() {
        let settings: Vec<_> =
            (1..=4).map(|speed| Setting::default().with("species.ant.speed", &speed.into())).collect();
        let harms = |wins: [u64; 4]| {
            let lines = [UpgradeLine { side: 0, cells: vec![0, 1, 2, 3] }];
            harmful_along(&lines, false, |cell, _| Some((&settings[cell], "A", Estimate::rate(wins[cell], 1000))))
        };
        let [harm] = &harms([400, 700, 500, 600])[..] else { panic!("one fall") };
        assert_eq!((&*harm.without[0], &*harm.with[0]), ("species.ant.speed=2", "species.ant.speed=3"));
        assert!((harm.difference + 0.2).abs() < 1e-9);
        // Five points are 2.2 standard errors: clear for one pair, and not for one of six.
        assert_eq!(harms([500, 525, 475, 500]), []);
    }
}
