//! `species`, and a unit's own values for the same fields.

use super::arms::read_resistance;
use super::body::{Build, HealthKind, Size, read_build};
use super::context::{Context, bounded, read_glyph};
use super::policy;
use super::powers::{read_disadvantages, read_effects};
use super::ruleset::read_distance;
use super::to_node::ToNode;
use crate::document::{Fields, Item, Node};
use crate::effect::{Condition, Hook, Id, SpeciesId, Triggers, read_category, read_percent};
use crate::map::Direction;
use crate::rules::{
    ActionKind, Energy, Fighter, Harm, Health, Percent, Ruleset, Skill, Skills, Specialty, Tactic, Talents, Tenths,
    Vitals,
};
use crate::scenario::{Aggro, Definitions, Holds, InitiativeRule, Part, UnitDef};

const DEFAULT_INITIATIVE: InitiativeRule = InitiativeRule::Rolled;
const DEFAULT_MANA: u16 = 0;
const DEFAULT_RIPOSTE: u8 = 0;
const DEFAULT_HERO_POINTS: u8 = 0;
/// So many values of a species take no more room than any unit does.
const PLAIN_SPECIES_VALUES: usize = 100;

/// The defaults of a species' or a unit's fields, as a file would spell them.
pub(in crate::scenario) fn species_defaults(species: &Node, rules: &Ruleset) -> Node {
    let at = &species.span;
    let spell = |value: &dyn ToNode| Some(value.to_node(at));
    let is_swarm = species.get("size").is_some_and(Size::is_swarm);
    let health = HealthKind::default_for(is_swarm, rules);
    let skills = Skill::ALL.iter().map(|&(key, skill)| (key, spell(&Skills::default().level(skill))));
    // `*` writes the fields in this order, which records keep: a swarm's health comes earlier.
    at.fields([
        ("energy", spell(&rules.energy)),
        ("sight", spell(&rules.sight)),
        ("health", spell(&health).filter(|_| is_swarm)),
        ("skills", Some(at.fields(skills))),
        ("size", Some(Size::default_node(at))),
        ("health", spell(&health).filter(|_| !is_swarm)),
        ("initiative", spell(&DEFAULT_INITIATIVE)),
        ("mana", spell(&DEFAULT_MANA)),
        ("riposte", spell(&DEFAULT_RIPOSTE)),
        ("hero_points", spell(&DEFAULT_HERO_POINTS)),
    ])
}

/// Every species, as written and as read.
pub(super) struct Bestiary<'a> {
    written: Vec<(&'a str, Item<'a>)>,
    unit_defs: Vec<UnitDef>,
}

impl<'a> Bestiary<'a> {
    pub(super) fn read(written: Vec<(&'a str, Item<'a>)>, context: &Context, defs: &Definitions) -> Self {
        let mut bestiary = Self { written, unit_defs: Vec::new() };
        let read = |(index, (_, item)): (usize, &(&str, Item))| {
            let mut fields = item.fields("species or unit");
            fields.get("like");
            bestiary.read_def(SpeciesId::new(index), &mut fields, context, defs)
        };
        bestiary.unit_defs = bestiary.written.iter().enumerate().map(read).collect();
        bestiary
    }

    pub(super) fn def(&self, species: SpeciesId) -> &UnitDef {
        &self.unit_defs[species.index()]
    }

    /// What each species has written under `key`.
    pub(super) fn field(&self, key: &str) -> impl Iterator<Item = Option<Item<'a>>> {
        self.written.iter().map(move |(_, item)| Some(Item::new(item.node.get(key)?, item.report)))
    }

    pub(super) fn into_defs(self) -> Vec<UnitDef> {
        self.unit_defs
    }

    /// The definition of one unit: its species, under any fields of its entry other than `own_keys`.
    pub(super) fn read_unit(
        &self,
        entry: Item,
        own_keys: &[&'static str],
        context: &Context,
        defs: &Definitions,
    ) -> Option<UnitDef> {
        let species = entry.node.get("species").map(|name| Item::new(name, entry.report));
        let species = species
            .or_else(|| entry.refuse("this unit has no `species`", "write it like (species: \"wolf\", at: (2, 3))"));
        let species: SpeciesId = context.names.read(species?)?;
        entry.count_copies(self.written[species.index()].1.node.size().saturating_sub(PLAIN_SPECIES_VALUES))?;
        if entry.node.entries().iter().all(|field| own_keys.contains(&field.key.as_str())) {
            return Some(self.def(species).clone());
        }
        let mut node = Node { span: entry.span().clone(), ..self.written[species.index()].1.node.clone() };
        node.merge(entry.node, entry.report);
        let mut fields = Item::new(&node, entry.report).fields("species or unit");
        own_keys.iter().for_each(|key| _ = fields.get(key));
        Some(self.read_def(species, &mut fields, context, defs))
    }

    fn read_def(&self, species: SpeciesId, fields: &mut Fields, context: &Context, defs: &Definitions) -> UnitDef {
        let (rules, names) = (&context.rules, &context.names);
        fields.read("description", Item::text);
        // These are read with the factions.
        fields.get("faction");
        fields.get("limit");
        let skills = read_skills(fields);
        let mut build = read_build(fields, context);
        let vitals = read_vitals(fields, &skills, build.members, context);
        let mount = fields.read("mount", |name| names.read::<SpeciesId>(name)).map(|mount| {
            // The mount's other fields are checked where it is read as a species.
            let (node, quiet) = (self.written[mount.index()].1.node, crate::document::Report::default());
            build =
                Build { members: build.members, ..read_build(&mut Item::new(node, &quiet).fields("mount"), context) };
            Tenths::points(skills.level(Skill::Riding).into()).share(Percent(50))
        });

        let mut weapons = vec![fields.read("weapon", |name| names.read(name)).unwrap_or(defs.unarmed)];
        weapons.extend(bounded(fields, "spare", UnitDef::MAX_ARMS - 1, |name| {
            names.read::<crate::effect::WeaponId>(name)
        }));
        let drill = fields.whole("drill", 0..=10).unwrap_or(rules.formation.default_drill);
        let condition = |when| Condition::read(when, names);
        let mut traits = fields.each("traits", |name| context.traits.read("trait", name));
        traits.extend(read_disadvantages(fields, context));
        UnitDef {
            glyph: fields.read("glyph", read_glyph),
            energy: fields.whole("energy", 1..=10_000).map_or(rules.energy, Energy),
            mana: fields.whole("mana", 0..=10_000).unwrap_or(DEFAULT_MANA),
            initiative: fields.read("initiative", read_initiative).unwrap_or(DEFAULT_INITIATIVE),
            riposte: fields.whole("riposte", 0..=5).unwrap_or(DEFAULT_RIPOSTE),
            talents: fields.get("talents").map(read_talents).unwrap_or_default(),
            sight: fields.read("sight", read_distance).unwrap_or(rules.sight),
            off_hand: fields.read("off_hand", |name| names.read(name)),
            shield: fields.read("shield", |name| context.shields.read("shield", name)),
            parts: read_parts(fields, context),
            resistance: read_resistance(fields, context),
            bodiless: fields.flag("bodiless", false),
            hurt_by: fields.each("hurt_by", condition),
            slain_by: fields.each("slain_by", condition),
            abilities: bounded(fields, "abilities", UnitDef::MAX_ABILITIES, |name| names.read(name)),
            belt: bounded(fields, "belt", UnitDef::MAX_ITEMS, |name| names.read(name)),
            pack: bounded(fields, "pack", UnitDef::MAX_ITEMS, |name| names.read(name)),
            triggers: Triggers::default().with(Hook::Out, read_effects(fields, "on_out", context)),
            statuses: bounded(fields, "statuses", UnitDef::MAX_STATUSES, |name| names.read(name)),
            facing: fields.read("facing", |facing| facing.choice("direction", &Direction::NAMES)),
            tactic: fields.read("tactic", |tactic| read_tactic(tactic, &skills, rules)).unwrap_or_default(),
            unaware: fields.flag("unaware", false),
            hidden: fields.flag("hidden", false),
            aggro: read_aggro(fields.get("aggro"), context),
            policy: fields.read("policy", |item| policy::read(item, names)),
            cost: fields.read("cost", read_cost),
            drill: ["offensive_perk", "defensive_perk"].map(|perk| drill + 2 * fields.whole(perk, 0..=2).unwrap_or(0)),
            formation_points: fields.whole("formation_points", 1..=10_000).unwrap_or(rules.formation.member_points),
            species: Some(species),
            vitals,
            mount,
            weapons,
            traits,
            ..UnitDef::bare(self.written[species.index()].0, skills, build, context, defs)
        }
    }
}

impl UnitDef {
    /// A definition with only skills and a build, and every other field at its default.
    pub(super) fn bare(kind: &str, skills: Skills, build: Build, context: &Context, defs: &Definitions) -> Self {
        let rules = &context.rules;
        Self {
            kind: kind.to_owned(),
            species: None,
            glyph: None,
            fighter: Fighter::new(&skills, rules),
            skills,
            vitals: Vitals { health: Health::wounds(rules.boxes), hero_points: DEFAULT_HERO_POINTS },
            energy: rules.energy,
            mana: DEFAULT_MANA,
            initiative: DEFAULT_INITIATIVE,
            riposte: DEFAULT_RIPOSTE,
            talents: Talents::default(),
            footprint: build.footprint,
            size: build.size,
            movement: build.movement,
            speed: build.speed,
            sight: rules.sight,
            mount: None,
            weapons: vec![defs.unarmed],
            off_hand: None,
            shield: None,
            parts: vec![torso(None)],
            resistance: Vec::new(),
            bodiless: false,
            hurt_by: Vec::new(),
            slain_by: Vec::new(),
            traits: Vec::new(),
            abilities: Vec::new(),
            belt: Vec::new(),
            pack: Vec::new(),
            triggers: Triggers::default(),
            statuses: Vec::new(),
            facing: None,
            tactic: Tactic::default(),
            unaware: false,
            hidden: false,
            aggro: read_aggro(None, context),
            policy: None,
            cost: None,
            drill: [rules.formation.default_drill; 2],
            formation_points: rules.formation.member_points,
            formation: None,
            object: None,
        }
    }
}

pub(super) fn torso(armour: Option<crate::scenario::ArmourSpec>) -> Part {
    Part { name: "torso".to_owned(), armour, vital: false, holds: None }
}

/// A cost, in tenths of a point.
pub(super) fn read_cost(item: Item) -> Option<u32> {
    let tenths = item.tenths(0..=1_000_000)?.unsigned_abs();
    if tenths == 0 { item.refuse("nothing is free", "give at least 0.1") } else { Some(tenths) }
}

fn read_skills(fields: &mut Fields) -> Skills {
    let mut skills = Skills::default();
    if let Some(mut levels) = fields.get("skills").map(|item| item.fields("set of skills")) {
        for &(key, skill) in Skill::ALL {
            levels.whole(key, 0..=Skill::HIGHEST).inspect(|&level| skills.set(skill, level));
        }
    }
    fields
        .each("closed", |item| item.choice("specialty", Specialty::ALL))
        .into_iter()
        .for_each(|closed| skills.close(closed));
    skills
}

fn read_vitals(fields: &mut Fields, skills: &Skills, members: Option<u32>, context: &Context) -> Vitals {
    let vitality = fields.whole("vitality", 0..=20).or(skills.specialty(Specialty::Vitality)).unwrap_or(0);
    let given = fields.read("health", |item| match HealthKind::read(item)? {
        HealthKind::Wounds if members.is_some() => {
            item.refuse("a swarm has points, not wounds", "write `health: Points(5)`")
        }
        kind => Some(kind),
    });
    let mut health = match given.unwrap_or(HealthKind::default_for(members.is_some(), &context.rules)) {
        HealthKind::Points(each) => Health::points(each, members.unwrap_or(1)),
        HealthKind::Wounds => Health::wounds(context.rules.boxes_at(vitality)),
    };
    if let Some(wounds) = fields.get("wounds") {
        let harms = match health {
            Health::Points(_) => wounds.whole(0..=u32::MAX).map(Harm::Points).into_iter().collect(),
            Health::Wounds(_) => wounds.each(|wound| read_category(wound).map(Harm::Wound)),
        };
        harms.into_iter().for_each(|harm| _ = health.take(harm, false));
        if health.is_out() {
            wounds.refuse::<()>("these wounds would put it out before the battle", "give it fewer, or `count: 0`");
        }
    }
    Vitals { health, hero_points: fields.whole("hero_points", 0..=100).unwrap_or(DEFAULT_HERO_POINTS) }
}

fn read_initiative(item: Item) -> Option<InitiativeRule> {
    let score = |item: Item| item.whole(-1_000..=1_000);
    if item.is_number() {
        return score(item).map(InitiativeRule::Fixed);
    }
    let variant = item.variant("initiative", &["Rolled", "Fixed", "Range"])?;
    match variant.tag {
        "Rolled" => variant.bare(InitiativeRule::Rolled),
        "Fixed" => score(variant.value("20")?).map(InitiativeRule::Fixed),
        _ => match variant.values("15, 25")?.map(score) {
            [Some(low), Some(high)] if low > high => item.refuse("this range is empty", "put the lower end first"),
            [low, high] => Some(InitiativeRule::Range(low?, high?)),
        },
    }
}

fn read_talents(item: Item) -> Talents {
    let mut fields = item.fields("set of talents");
    let mut offset = |key| fields.read(key, |item| item.tenths(0..=100)).map(Tenths).unwrap_or_default();
    Talents {
        footwork: offset("footwork"),
        reverse_strike: offset("reverse_strike"),
        multiple_attacks: offset("multiple_attacks"),
        adrenal_defence: fields.flag("adrenal_defence", false),
        adrenal_strength: fields.flag("adrenal_strength", false),
    }
}

fn read_parts(fields: &mut Fields, context: &Context) -> Vec<Part> {
    let armour = |fields: &mut Fields| fields.read("armour", |name| context.armours.read("armour", name));
    let mut parts = vec![torso(armour(fields))];
    for (name, item) in fields.named("parts") {
        let mut fields = item.fields("part");
        let holdings = [("Weapon", Holds::Weapon), ("Shield", Holds::Shield)];
        let part = Part {
            name: name.to_owned(),
            armour: armour(&mut fields),
            vital: fields.flag("vital", false),
            holds: fields.read("holds", |holds| holds.choice("thing to hold", &holdings)),
        };
        if name == parts[0].name {
            parts[0] = Part { armour: part.armour.or(parts[0].armour.take()), ..part };
        } else if parts.len() < UnitDef::MAX_PARTS {
            parts.push(part);
        } else {
            item.refuse::<()>(
                "there are too many parts",
                format!("the limit is {}, with the torso", UnitDef::MAX_PARTS),
            );
        }
    }
    parts
}

fn read_tactic(item: Item, skills: &Skills, rules: &Ruleset) -> Option<Tactic> {
    let mut fields = item.fields("tactic");
    let tactic = Tactic {
        ranged: fields.flag("ranged", false),
        attack: fields.whole("attack", -10..=10).unwrap_or(0),
        defence: fields.whole("defence", -10..=10).unwrap_or(0),
        might: fields.whole("might", 0..=10).unwrap_or(0),
        initiative: fields.whole("initiative", 0..=10).unwrap_or(0),
    };
    let hint = || {
        format!("the four numbers add up to 0, and it may take at most {}", Tactic::allowance(tactic.ranged, skills))
    };
    if tactic.moves_points() && !rules.allows(ActionKind::Tactics) {
        item.refuse("`rules.disable` has taken tactics out of the game", "take this tactic out too")
    } else if tactic.is_within(skills) {
        Some(tactic)
    } else {
        item.refuse("this tactic moves points that it does not have", hint())
    }
}

fn read_aggro(item: Option<Item>, context: &Context) -> Aggro {
    let default = Aggro { distance: context.rules.bands.charge, chance: Percent(100), call: 0, calls: 1 };
    let Some(mut fields) = item.map(|item| item.fields("aggro")) else { return default };
    Aggro {
        distance: fields.whole("distance", 0..=1_000).unwrap_or(default.distance),
        chance: fields.read("chance", read_percent).unwrap_or(default.chance),
        call: fields.whole("call", 0..=1_000).unwrap_or(default.call),
        calls: fields.whole("calls", 0..=100).unwrap_or(default.calls),
    }
}
