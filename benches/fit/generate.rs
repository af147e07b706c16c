//! Random scenarios of the kinds that designers write: maps, mixed armies, speeds, abilities, missions and modules.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const MELEE: [&str; 9] = ["sword", "sword", "axe", "mace", "spear", "greatsword", "greataxe", "fangs", "claws"];
const RANGED: [&str; 10] =
    ["bow", "bow", "crossbow", "sling", "javelin", "pistol", "pistol", "carbine", "shotgun", "grenade"];
const ABILITIES: [&str; 9] =
    ["fire bolt", "fireball", "frost", "mend", "bless", "curse", "entangle", "drain life", "raise dead"];
const STOCK: [&str; 18] = [
    "soldier",
    "guard",
    "hoplite",
    "archer",
    "rider",
    "knight",
    "barbarian",
    "duellist",
    "thief",
    "priest",
    "mage",
    "goblin",
    "orc",
    "skeleton",
    "zombie",
    "wolf",
    "spider",
    "bats",
];
const MODULES: [&str; 9] =
    ["Facing", "Pace", "Injury", "Fatigue", "Size", "Criticals", "Wear", "ZoneOfControl", "Opportunity"];

/// A scenario in which the second side's numbers are still open.
pub struct Draft {
    head: String,
    sides: [Side; 2],
}

struct Side {
    objective: String,
    /// The fields of each entry, and its share of the side's numbers.
    units: Vec<(String, f64)>,
}

struct Dice(Pcg32);

impl Dice {
    fn between(&mut self, least: u32, most: u32) -> u32 {
        self.0.random_range(least..=most)
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.between(1, 100) <= percent
    }

    fn pick<'a>(&mut self, names: &[&'a str]) -> &'a str {
        names[self.0.random_range(0..names.len() as u32) as usize]
    }

    /// `text`, so often; or else nothing.
    fn maybe(&mut self, percent: u32, text: impl FnOnce(&mut Self) -> String) -> String {
        if self.chance(percent) { text(self) } else { String::new() }
    }
}

impl Draft {
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice(Pcg32::seed_from_u64(seed));
        let (width, height) = (dice.between(11, 20), dice.between(6, 11));
        let modules: Vec<_> = MODULES.into_iter().filter(|_| dice.chance(if seed % 4 == 0 { 40 } else { 2 })).collect();
        let (mut species, has_guns) = (String::new(), dice.chance(20));
        let mut sides = [0, 1].map(|side| {
            let is_lone = side == 0 && dice.chance(12);
            let units = (0..if is_lone { 1 } else { dice.between(1, 3) }).map(|index| {
                let (fields, share) = if is_lone { (monster(dice, 3), 1.0) } else { creature(dice, has_guns) };
                let _ = write!(species, "\"s{side}{index}\": ({fields}),\n");
                let (depth, row) = (dice.between(1, 2), (dice.between(2, height - 3) + 2 * index) % (height - 3) + 1);
                let column = if side == 0 { depth + 1 } else { width - 2 - depth };
                (format!("species: \"s{side}{index}\", at: ({column}, {row})"), share)
            });
            Side { objective: String::new(), units: units.collect() }
        });
        let (middle, limit) = (height / 2, dice.between(8, 14));
        let zones = format!("\"goal\": (at: ({}, {middle}), radius: 1)", dice.between(3, width / 2));
        let crates = (0..dice.between(0, 6) * u32::from(has_guns)).map(|index| {
            format!("(object: \"crate\", at: ({}, {})),", if index % 2 == 0 { 5 } else { width - 5 }, index)
        });
        let crates: String = crates.collect();
        match dice.between(0, 8) {
            0 => {
                sides[0].objective =
                    format!(r#"objective: All([AtLeast(Round, {limit}), Below(Held("goal", "B"), 2)]),"#);
                sides[1].objective = r#"objective: AtLeast(Held("goal", "B"), 2),"#.to_owned();
            }
            1 => {
                sides[0].units.push((format!("species: \"knight\", name: \"chief\", at: (0, {middle})"), 0.0));
                sides[0].objective = format!(r#"objective: All([AtLeast(Round, {limit}), Not(Out("chief"))]),"#);
                sides[1].objective = r#"objective: Out("chief"),"#.to_owned();
            }
            _ => {}
        }
        let head = format!(
            "include: [\"@bestiary\"], rules: (modules: [{}]), map: Rows({:#?}), zones: {{{zones}}}, scenery: [{crates}],\nspecies: {{\n{species}}},",
            modules.join(", "),
            ground(dice, width, height),
        );
        Self { head, sides }
    }

    /// The scenario, with the second side's numbers multiplied by `scale`.
    pub fn text(&self, scale: f64) -> String {
        let side = |name: &str, side: &Side, scale: f64| {
            // Rounding is carried over, so that one unit at a time is added.
            let mut owed = 0.0;
            let units = side.units.iter().map(|(fields, share)| {
                let count = (share * scale + owed).round().max(1.0);
                owed += share * scale - if *share > 0.0 { count } else { 0.0 };
                format!("({fields}, count: {count}),\n")
            });
            format!("(name: \"{name}\", {} units: [\n{}])", side.objective, units.collect::<String>())
        };
        format!("({}\nsides: [{}, {}])\n", self.head, side("A", &self.sides[0], 1.0), side("B", &self.sides[1], scale))
    }
}

/// Open ground with patches on it, and perhaps a river or a wall with gaps. The sides start on clear ground.
fn ground(dice: &mut Dice, width: u32, height: u32) -> Vec<String> {
    let (clutter, barrier) = (dice.between(0, 22), dice.chance(30).then(|| dice.pick(&["~", "#"])));
    let (gap, breadth) = (dice.between(1, height - 3), dice.between(0, 2));
    let hex = |dice: &mut Dice, column: u32, row: u32| match barrier {
        Some(_) if column.abs_diff(width / 2) <= 1 && (gap..=gap + breadth).contains(&row) => ".",
        Some(barrier) if column == width / 2 => barrier,
        _ if (6..width - 5).contains(&column) && dice.chance(clutter) => dice.pick(&["T", "T", ",", "^", "#"]),
        _ if dice.chance(clutter / 2) => dice.pick(&["T", ",", "^"]),
        _ => ".",
    };
    (0..height).map(|row| (0..width).map(|column| hex(dice, column, row)).collect()).collect()
}

/// A species' fields, and about how many of it a side has.
fn creature(dice: &mut Dice, has_guns: bool) -> (String, f64) {
    let extras = [
        dice.maybe(45, |dice| format!("speed: {},", dice.between(3, 12))),
        dice.maybe(20, |dice| format!("riposte: {},", dice.between(1, 5))),
        dice.maybe(15, |dice| format!("energy: {},", dice.between(18, 60))),
        dice.maybe(6, |_| "movement: Fly,".to_owned()),
    ]
    .concat();
    let mut skills = |melee: (u32, u32), aim: (u32, u32)| {
        let [melee, aim, strength, agility, endurance] =
            [melee, aim, (1, 6), (1, 6), (0, 6)].map(|(least, most)| dice.between(least, most));
        format!(
            "skills: (melee: {melee}, perception: {aim}, strength: {strength}, agility: {agility}, endurance: {endurance}, mind: 6),"
        )
    };
    let [fighter, shooter] = [skills((2, 9), (0, 3)), skills((1, 3), (3, 6))];
    let armour = dice.maybe(45, |dice| format!("armour: \"{}\",", dice.pick(&["leather", "leather", "mail"])));
    let count = f64::from(dice.between(1, 4));
    match if has_guns { dice.between(9, 13) } else { dice.between(0, 25) } {
        0..=9 => {
            let gear = [
                dice.maybe(20, |dice| format!("shield: \"{}\",", dice.pick(&["buckler", "round shield"]))),
                dice.maybe(12, |_| "hero_points: 1,".to_owned()),
                dice.maybe(15, |dice| format!("health: Points({}),", dice.between(6, 16))),
                dice.maybe(8, |_| "abilities: [\"rage\"],".to_owned()),
                dice.maybe(8, |_| "belt: [\"healing potion\"],".to_owned()),
            ];
            (format!("{fighter} weapon: \"{}\", {armour} {} {extras}", dice.pick(&MELEE), gear.concat()), count)
        }
        10..=13 => {
            let weapon = dice.pick(if has_guns { &RANGED[5..] } else { &RANGED[..5] });
            (
                format!(
                    "{shooter} weapon: \"{weapon}\", spare: [\"{}\"], {extras}",
                    dice.pick(if has_guns { &["dirk", "pistol"] } else { &["dirk", "sword"] })
                ),
                count.min(3.0),
            )
        }
        14 | 15 => {
            let (first, second, mana) = (dice.pick(&ABILITIES[..4]), dice.pick(&ABILITIES[4..]), dice.between(8, 18));
            (
                format!("{shooter} weapon: \"staff\", mana: {mana}, abilities: [\"{first}\", \"{second}\"], {extras}"),
                1.0,
            )
        }
        16 | 17 => {
            let (members, points) = (dice.between(5, 9), dice.between(1, 5));
            (
                format!("{fighter} weapon: \"teeth\", size: Swarm({members}), health: Points({points}), {extras}"),
                count.min(2.0),
            )
        }
        18 | 19 => (monster(dice, 1), 1.0),
        _ => (format!("like: \"{}\", {extras}", dice.pick(&STOCK)), count),
    }
}

fn monster(dice: &mut Dice, strength: u32) -> String {
    format!(
        "skills: (melee: {}, strength: {}, endurance: 5, perception: 4), weapon: \"{}\", size: {}, health: Points({}), speed: {}, {} {} {}",
        dice.between(3, 6) + strength,
        dice.between(6, 9),
        dice.pick(&["club", "boughs", "great jaws"]),
        dice.pick(if strength > 1 { &["Large", "Huge"] } else { &["Large"] }),
        dice.between(16, 30) * strength,
        dice.between(3, 8),
        dice.maybe(60, |_| "armour: \"hide\",".to_owned()),
        dice.maybe(30, |dice| format!("riposte: {},", dice.between(1, 5))),
        dice.maybe(15 * strength, |_| "abilities: [\"fire breath\"],".to_owned()),
    )
}
