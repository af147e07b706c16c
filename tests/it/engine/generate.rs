//! Scenarios made at random from `kit.ron`. A failing one shrinks, and prints as RON that can be saved and run.

use std::fmt;
use std::sync::LazyLock;

use hexfray::{Blueprint, Scenario};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// Odd rows are a hex shorter, so that the map can mirror itself.
pub const WIDTH: usize = 14;
pub const HEIGHT: usize = 9;

pub const MODULES: &[&str] = &[
    "Facing",
    "Pace",
    "Haste",
    "Injury",
    "Fatigue",
    "Size",
    "Criticals",
    "Wear",
    "Fog",
    "ZoneOfControl",
    "Opportunity",
    "Overwatch",
    "Delay",
];
const DISABLED: &[&str] = &["Tactics", "Manoeuvres", "Parries", "StrongAttacks", "Stances"];
/// Those that do the most for the least time come up twice.
pub const POLICIES: &[&str] = &["Brute", "Random", "Tactician", "Idle", SCRIPT, SEARCH, "Random", "Tactician"];
const SEARCH: &str = "Search(playouts: 2)";
pub const SCRIPT: &str = r#"Script([
    (when: Below(Health(Me), 40), do: Flee), (when: Below(Health(Me), 70), do: Use("potion")), (do: Cast("raise", Me)),
    (do: Cast("frost", Weakest)), (do: Cast("mend", Weakest(Allies))), (when: Exactly(Round, 1), do: MoveTo("middle")),
    (do: Cast("taunt")), (do: Cast("rockfall")), (do: Cast("protect", Weakest(Allies))), (do: Cast("hook", Farthest)),
    (when: Exactly(Round, 2), do: Delay), (when: Above(Distance(Enemies), 4), do: Overwatch), (do: Cast("pounce")),
    (when: Exactly(Round, 2), do: Bash), (when: Exactly(Round, 3), do: Manoeuvre(Grapple)),
    (when: Exactly(Round, 4), do: Retreat), (when: Exactly(Round, 5), do: CalledShot("head")),
    (when: Exactly(Round, 6), do: Auto), (when: Above(Energy(Me), 20), do: StrongAttack(MostDangerous)), (do: Attack),
    (do: Defend)])"#;

pub const SIZES: &[&str] = &["Normal", "Large", "Huge", "Gigantic", "Shape([(0, 0), (1, 0), (2, 0), (2, 1)])"];
const WEAPONS: &[&str] = &[
    "sword",
    "fists",
    "lash",
    "ram",
    "brand",
    "bow",
    "rifle",
    "shotgun",
    "grenade",
    "halberd",
    "side sword",
    "garrotte",
    "parrying dagger",
    "couched lance",
];
/// No two set the same field.
const FEATURES: &[&str] = &[
    "hero_points: 1",
    "riposte: 5",
    "energy: 6",
    "sight: 3",
    r#"off_hand: "lash""#,
    r#"spare: ["bow", "brand"]"#,
    r#"parts: {"head": (vital: true, armour: "hide"), "arm": (holds: Weapon), "left arm": (holds: Shield)}"#,
    r#"belt: ["potion", "flask"], pack: ["potion"]"#,
    r#"statuses: ["mending", "prone"]"#,
    r#"unaware: true, aggro: (distance: 6, chance: 60, call: 4)"#,
    "hidden: true",
    r#"bodiless: true, hurt_by: [DamageType("acid")], slain_by: [DamageType("fire"), Strong]"#,
    r#"on_out: [Blast(damage: Medium, radius: 1), Summon("imp")]"#,
    "tactic: (defence: -2, initiative: 2)",
    "talents: (footwork: 3, reverse_strike: 2, multiple_attacks: 1, adrenal_defence: true, adrenal_strength: true)",
    r#"disadvantages: {"Lame": (Defence, 2)}"#,
];
const TRAITS: &[&str] = &[
    "fury",
    "leech",
    "thorns",
    "first strike",
    "retaliation",
    "lifesteal",
    "knock-back",
    "leadership",
    "bodyguard",
    "skirmisher",
    "flanker",
    "mire",
    "lure",
    "phases",
    "grief",
    "echo",
    "clinger",
    "lurker",
    "omen",
    "woodsman",
];
const ABILITIES: &[&str] = &[
    r#""frost", "curse", "fireball", "mend", "hasten", "raise", "stamp""#,
    r#""shove", "hook", "taunt", "protect", "pounce", "vanish", "change places""#,
    r#""rockfall", "gust", "beam", "polymorph", "vault", "whirl", "mark""#,
];
const OBJECTS: &[&str] = &["door", "trap", "keg", "chest", "boulder", "fence", "spring"];
/// `OWN` and `FOE` stand for the names of the two sides.
const OBJECTIVES: &[&str] = &[r#"AtLeast(Held("middle", OWN), 2)"#, "AtLeast(Lost(FOE), 2)", "AtLeast(Round, 6)"];

/// Reading the kit takes longer than a battle, so it is read once, and each case is laid over it.
static KIT: LazyLock<Blueprint> = LazyLock::new(|| Blueprint::load("tests/it/engine/kit.ron").unwrap());

#[derive(Clone, Debug)]
pub struct Army {
    pub policy: &'static str,
    entries: Vec<String>,
    drafts: bool,
    objective: Option<&'static str>,
}

#[derive(Clone)]
pub struct Case {
    pub rows: Vec<String>,
    pub modules: Vec<&'static str>,
    disabled: Vec<&'static str>,
    /// West and East, and perhaps one in the middle.
    pub armies: Vec<Army>,
    /// Whether the third is West's ally.
    allied: bool,
    objects: Vec<(&'static str, usize, usize)>,
    muddy: bool,
}

/// Rows in which each glyph is one of `glyphs`; the first is the simplest.
pub fn rows(glyphs: &'static str) -> impl Strategy<Value = Vec<String>> {
    let row = |row| prop::collection::vec(select(glyphs.chars().collect::<Vec<_>>()), WIDTH - row % 2);
    (0..HEIGHT).map(|number| row(number).prop_map(String::from_iter)).collect::<Vec<_>>()
}

fn rarely<S: Strategy>(strategy: S) -> impl Strategy<Value = Option<S::Value>> {
    prop::option::weighted(0.25, strategy)
}

/// A unit's entry. A plain one uses only moving and trading blows, and so has empty masks.
fn entry(is_plain: bool) -> BoxedStrategy<String> {
    let sizes = SIZES.iter().map(|size| format!("size: {size}"));
    let build = sizes.chain(["size: Swarm(4), health: 2", "health: 9", "vitality: 10"].map(str::to_owned));
    let pick = |all: &'static [&'static str], plain: usize| select(if is_plain { &all[..plain] } else { all });
    let options = (
        prop::option::of(select(build.collect::<Vec<_>>())),
        rarely(pick(&["movement: Teleport", "speed: 1", "speed: 0", "movement: Fly", r#"mount: "horse""#], 3)),
        rarely(pick(&[r#"armour: "mail""#, r#"armour: "plate""#, r#"armour: "hide""#], 1)),
        rarely(pick(&["initiative: Fixed(11)", "initiative: Range(10, 12)"], 2)),
        rarely(pick(&["count: 2", "arrives: 2"], 2)),
        rarely(pick(&["drill: 1", r#"shield: "buckler""#, r#"shield: "pavise""#], 1)),
    );
    let features = subsequence(if is_plain { &FEATURES[..4] } else { FEATURES }, 0..=4);
    let powers = (subsequence(TRAITS, 0..=3), prop::option::of(select(ABILITIES))).prop_map(move |(traits, known)| {
        let abilities = known.map_or(String::new(), |known| format!(", mana: 6, abilities: [{known}]"));
        (!is_plain).then(|| format!("traits: {traits:?}{abilities}"))
    });
    let unit =
        (pick(WEAPONS, 3), options, features, powers).prop_map(|(weapon, (build, a, b, c, d, e), features, powers)| {
            let fields = [build.as_deref(), a, b, c, d, e, powers.as_deref()].into_iter().flatten().chain(features);
            format!(r#"(species: "man", weapon: "{weapon}", {})"#, fields.collect::<Vec<_>>().join(", "))
        });
    let formation = (select(WEAPONS), 2..8, select(&["man", "rider"][..])).prop_map(|(weapon, count, last)| {
        format!(r#"(formation: [(species: "man", weapon: "{weapon}", count: {count}), (species: "{last}")])"#)
    });
    if is_plain { unit.boxed() } else { prop_oneof![7 => unit, 1 => formation].boxed() }
}

fn army(is_plain: bool, policies: &'static [&'static str]) -> impl Strategy<Value = Army> {
    let parts = (select(policies), prop::collection::vec(entry(is_plain), 1..=3), prop::bool::weighted(0.15));
    (parts, rarely(select(OBJECTIVES))).prop_map(|((policy, entries, drafts), objective)| Army {
        policy,
        entries,
        drafts,
        objective,
    })
}

/// Scenarios that load, played by some of these policies.
pub fn cases(policies: &'static [&'static str]) -> impl Strategy<Value = Case> {
    let of_kind = move |is_plain: bool| {
        let most = |most| if is_plain { 0..=0 } else { 0..=most };
        let objects = prop::collection::vec((select(OBJECTS), 5..8_usize, 0..HEIGHT - 1), most(3));
        let armies = (army(is_plain, policies), army(is_plain, policies), rarely(army(is_plain, policies)));
        let glyphs = if is_plain { ".........................,T^~#" } else { ".........................,T^~#n" };
        let rules = (subsequence(MODULES, most(MODULES.len())), rarely(subsequence(DISABLED, most(DISABLED.len()))));
        (rows(glyphs), rules, armies, objects, any::<[bool; 2]>()).prop_map(
            move |(rows, (modules, disabled), (west, east, third), objects, [allied, muddy])| {
                let armies: Vec<Army> = [west, east].into_iter().chain(third).collect();
                let has_tactic = armies.iter().flat_map(|army| &army.entries).any(|entry| entry.contains("tactic:"));
                let disabled =
                    disabled.into_iter().flatten().filter(|&kind| kind != "Tactics" || !has_tactic).collect();
                Case { rows, modules, disabled, armies, allied, objects, muddy: muddy && !is_plain }
            },
        )
    };
    prop_oneof![1 => of_kind(true), 5 => of_kind(false)]
}

impl Case {
    /// The same army on both halves of a map that mirrors itself.
    pub fn mirrored(self) -> Self {
        let mirror = |row: &String| {
            let half = &row[..row.len().div_ceil(2)];
            half.chars().chain(half.chars().rev().skip(row.len() % 2)).collect()
        };
        let objects = self.objects.iter().filter(|(kind, ..)| *kind != "boulder");
        Self {
            rows: self.rows.iter().map(mirror).collect(),
            armies: vec![self.armies[0].clone(); 2],
            objects: objects.flat_map(|&(kind, _, row)| [(kind, 5, row), (kind, WIDTH - 6 - row % 2, row)]).collect(),
            ..self
        }
    }

    /// Search plays dozens of rounds for each one that is fought.
    pub fn round_limit(&self) -> u32 {
        if self.armies.iter().any(|army| army.policy == SEARCH) { 2 } else { 10 }
    }

    fn fields(&self) -> [(&str, String); 5] {
        // A box, and what the longer or the shorter rows have beside it.
        let zone = |from: usize, to: usize, column: usize, parity: usize| {
            let edge: Vec<_> = (parity..HEIGHT).step_by(2).map(|row| (column, row)).collect();
            format!("from: ({from}, 0), to: ({to}, {}), hexes: {edge:?}", HEIGHT - 1)
        };
        // In thick fog, moves run into what they did not see.
        let sight = if self.muddy && self.modules.contains(&"Fog") { 2 } else { 20 };
        let mud = if self.muddy { r#"disadvantages: {"Mud": (Attack, 1)}"# } else { "" };
        let (west, east, middle) =
            (zone(0, 4, 0, 0), zone(WIDTH - 5, WIDTH - 1, WIDTH - 6, 1), zone(5, WIDTH - 7, WIDTH - 6, 0));
        let side = |(place, army): (usize, &Army)| {
            let (name, zone) = [("West", "west"), ("East", "east"), ("Third", "middle")][place];
            let alliance = if place == 2 && self.allied { "West" } else { name };
            let foe = if place == 1 { r#""West""# } else { r#""East""# };
            let objective = army
                .objective
                .map_or("none".into(), |text| text.replace("OWN", &format!("{name:?}")).replace("FOE", foe));
            let draft = if army.drafts { r#"(from: ["man", "imp"], budget: 3)"# } else { "none" };
            format!(
                "\n(name: {name:?}, alliance: {alliance:?}, zone: {zone:?}, policy: {}, objective: {objective}, \
                 draft: {draft}, units: [\n    {}])",
                army.policy,
                army.entries.join(",\n    "),
            )
        };
        let object = |(kind, column, row): &(&str, usize, usize)| format!("(object: {kind:?}, at: ({column}, {row}))");
        [
            (
                "rules",
                format!(
                    "(round_limit: {}, sight: {sight}, summons: 3, modules: [{}], disable: [{}])",
                    self.round_limit(),
                    self.modules.join(", "),
                    self.disabled.join(", ")
                ),
            ),
            ("map", format!("Rows({:?})", self.rows)),
            ("zones", format!(r#"{{"west": ({west}), "east": ({east}), "middle": ({middle}, {mud})}}"#)),
            ("scenery", format!("[{}]", self.objects.iter().map(object).collect::<Vec<_>>().join(", "))),
            ("sides", format!("[{}]", self.armies.iter().enumerate().map(side).collect::<Vec<_>>().join(","))),
        ]
    }

    /// Rejects the case if something in it has no room; any other fault is a failure.
    pub fn scenario(&self) -> Result<Scenario, TestCaseError> {
        let mut blueprint = KIT.clone();
        for (field, value) in self.fields() {
            blueprint.set(&format!("{field}={value}")).unwrap();
        }
        blueprint.build().map_err(|faults| {
            let is_crowded =
                |message: &str| ["no room", "overlaps", "would stand"].iter().any(|words| message.contains(words));
            match faults.all().iter().all(|fault| is_crowded(fault.message())) {
                true => TestCaseError::reject("no room"),
                false => TestCaseError::fail(faults.to_string()),
            }
        })
    }

    /// None if something in it has no room.
    pub fn roomy(&self) -> Option<Scenario> {
        self.scenario().inspect_err(|error| assert!(matches!(error, TestCaseError::Reject(_)), "{error}")).ok()
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n(include: [\"tests/it/engine/kit.ron\"],")?;
        self.fields().iter().try_for_each(|(field, value)| writeln!(f, "{field}: {value},"))?;
        write!(f, ")")
    }
}
