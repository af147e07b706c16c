//! `weapons`, `armours` and `shields`.

use std::sync::Arc;

use super::context::{Context, bounded};
use super::pass::Pass;
use super::ruleset::{read_distance, read_energy, read_speed, visit_bands};
use super::to_node::ToNode;
use crate::document::{Fields, Item, Node, Report};
use crate::effect::{DamageTypeId, Effect, Hook, Triggers, read_category, read_percent, read_points};
use crate::rules::{Armour, AttackSkill, Category, Grip, Ruleset, Tenths, Weapon};
use crate::scenario::{ArmourSpec, Mode, Shield, Trait, WeaponSpec};

const MAX_MODES: usize = 8;
/// The most targets that one attack can be spread over.
const WIDEST_BURST: u8 = 6;
const DEFAULT_BURST: u8 = 1;
const DEFAULT_DAMAGE: Category = Category::Light;

/// The defaults of a weapon's fields, as a file would spell them. `bands` is the ruleset's.
pub(in crate::scenario) fn weapon_defaults(weapon: &Node, bands: Option<&Node>, rules: &Ruleset) -> Node {
    let damage = weapon.get("damage").and_then(|damage| read_category(Item::new(damage, &Report::default())));
    let (plain, at) = (Weapon::plain(damage.unwrap_or(DEFAULT_DAMAGE), rules), &weapon.span);
    let spell = |value: &dyn ToNode| Some(value.to_node(at));
    at.fields([
        ("energy", spell(&plain.energy)),
        ("reach", spell(&plain.reach).filter(|_| weapon.get("range").is_none())),
        ("length", spell(&plain.length)),
        ("bands", bands.cloned()),
        ("points", spell(&plain.points)),
        ("damage", spell(&plain.damage)),
        ("attack", spell(&plain.attack)),
        ("defence", spell(&plain.defence)),
        ("might", spell(&plain.might)),
        ("penetration", spell(&plain.penetration)),
        ("slaying", spell(&plain.slaying)),
        ("burst", spell(&DEFAULT_BURST)),
    ])
}

pub(super) fn read_weapon(name: &str, item: Item, context: &Context) -> WeaponSpec {
    let mut fields = item.fields("weapon");
    // `parts` and `like` are already resolved. Asking for them lets a misspelling suggest them.
    let (_, _, uses) = (fields.get("parts"), fields.get("like"), fields.whole("uses", 1..=10_000));
    let common = read_mode(name, &mut fields, context);
    let mut modes = bounded(&mut fields, "modes", MAX_MODES, |mode| {
        // A mode lists only where it differs from its weapon.
        let mut node = item.node.clone();
        ["modes", "uses"].into_iter().for_each(|key| drop(node.remove(key)));
        node.merge(mode.node, item.report);
        Some(read_mode(name, &mut Item::new(&node, item.report).fields("weapon"), context))
    });
    if modes.is_empty() {
        modes.push(common);
    }
    WeaponSpec { name: name.to_owned(), modes, uses }
}

fn read_mode(name: &str, fields: &mut Fields, context: &Context) -> Mode {
    let rules = &context.rules;
    let plain = Weapon::plain(fields.read("damage", read_category).unwrap_or(DEFAULT_DAMAGE), rules);
    let (reach, range) = (fields.read("reach", read_distance), fields.read("range", read_distance));
    if reach.is_some() && range.is_some() {
        fields
            .item
            .refuse::<()>("a weapon has a `reach` or a `range`, not both", "give it two `modes` if it can do either");
    }
    let unarmed = if fields.flag("unarmed", false) { AttackSkill::Unarmed } else { AttackSkill::Armed };
    let weapon = Weapon {
        points: fields.whole("points", 1..=100_000).unwrap_or(plain.points),
        reach: range.or(reach).unwrap_or(plain.reach),
        energy: fields.read("energy", read_energy).unwrap_or(plain.energy),
        penetration: fields.whole("penetration", 0..=100).unwrap_or(plain.penetration),
        skill: if range.is_some() { AttackSkill::Aim } else { unarmed },
        grip: fields.read("grip", |grip| grip.choice("grip", &Grip::NAMES)).unwrap_or(plain.grip),
        attack: fields.read("attack", read_points).unwrap_or(plain.attack),
        defence: fields.read("defence", read_points).unwrap_or(plain.defence),
        might: fields.read("might", read_points).unwrap_or(plain.might),
        might_limit: fields.read("might_limit", read_points),
        secondary: fields.flag("secondary", plain.secondary),
        length: fields.whole("length", 0..=100).unwrap_or(plain.length),
        slaying: fields.whole("slaying", 0..=100).unwrap_or(plain.slaying),
        damage: plain.damage,
    };
    let mut bands = rules.bands;
    visit_bands(&mut Pass::Read(fields), &mut bands);
    let radius = |item: Item| match item.is_number() {
        true => match item.whole(0..=Effect::WIDEST)? {
            radius if radius > bands.charge => item.refuse(
                format!("a blast ends at Charge distance, which is {}", bands.charge),
                format!("give the weapon `bands: (charge: {radius})`, or a smaller radius"),
            ),
            radius => Some(radius),
        },
        false => item.flag()?.then_some(bands.charge.min(Effect::WIDEST)),
    };
    let mut traits = fields.each("traits", |item| context.traits.read("trait", item));
    let on_hit = fields.each("on_hit", |effect| Effect::read(effect, &context.names));
    if !on_hit.is_empty() {
        traits.push(Arc::new(Trait {
            triggers: Triggers::default().with(Hook::Hit, on_hit),
            ..Trait::empty(context.label(name))
        }));
    }
    let mode = Mode {
        surface: fields.read("surface", Item::name).unwrap_or_default().to_owned(),
        kind: fields.read("type", |kind| context.names.read(kind)),
        strikes: fields.flag("strikes", true),
        lobbed: fields.flag("lobbed", false),
        burst: fields.whole("burst", 1..=WIDEST_BURST).unwrap_or(DEFAULT_BURST),
        blast: fields.read("blast", radius),
        scatter: fields.flag("scatter", false),
        weapon,
        bands,
        traits,
    };
    let areas = [mode.burst > 1, mode.blast.is_some(), mode.scatter];
    if areas.into_iter().filter(|&has| has).count() > 1 {
        fields.item.refuse::<()>(
            "a weapon has at most one of `burst`, `blast` and `scatter`",
            "give it `modes` to choose from",
        );
    }
    if range.is_none() && (mode.lobbed || mode.blast.is_some() || mode.scatter) {
        fields.item.refuse::<()>("only a weapon with a `range` is lobbed, blasts or scatters", "add `range: 5`");
    }
    mode
}

/// An armour whose definition is empty.
fn plain_armour(rules: &Ruleset) -> ArmourSpec {
    let armour = Armour { hardness: rules.hardness, steps: rules.armour_steps };
    ArmourSpec { name: String::new(), armour, resistance: Vec::new(), burden: Tenths::ZERO, slows: 0, points: None }
}

/// The defaults of an armour's fields, as a file would spell them.
pub(in crate::scenario) fn armour_defaults(armour: &Node, rules: &Ruleset) -> Node {
    let (plain, at) = (plain_armour(rules), &armour.span);
    let spell = |value: &dyn ToNode| Some(value.to_node(at));
    at.fields([
        ("hardness", spell(&plain.armour.hardness)),
        ("steps", spell(&plain.armour.steps)),
        ("burden", spell(&plain.burden)),
        ("slows", spell(&plain.slows)),
    ])
}

pub(super) fn read_armour(name: &str, item: Item, context: &Context) -> ArmourSpec {
    let (mut fields, plain) = (item.fields("armour"), plain_armour(&context.rules));
    fields.get("like");
    ArmourSpec {
        name: name.to_owned(),
        armour: Armour {
            hardness: fields.whole("hardness", 0..=100).unwrap_or(plain.armour.hardness),
            steps: fields.whole("steps", 0..=8).unwrap_or(plain.armour.steps),
        },
        resistance: read_resistance(&mut fields, context),
        burden: fields.read("burden", |item| item.tenths(0..=100)).map_or(plain.burden, Tenths),
        slows: fields.read("slows", read_speed).unwrap_or(plain.slows),
        points: fields.whole("points", 1..=10_000),
    }
}

/// `resistance: {"fire": 3}`.
pub(super) fn read_resistance(fields: &mut Fields, context: &Context) -> Vec<(DamageTypeId, Tenths)> {
    let read = |(kind, points): (&str, Item)| {
        let known = || context.names.names::<DamageTypeId>().iter().map(String::as_str);
        let unknown =
            || points.refuse(format!("unknown damage type `{kind}`"), points.report.suggestion(kind, known()));
        context.names.find(kind).or_else(unknown).zip(read_points(points))
    };
    fields.named("resistance").filter_map(read).collect()
}

pub(super) fn read_shield(name: &str, item: Item, context: &Context) -> Shield {
    let (mut fields, rules) = (item.fields("shield"), &context.rules);
    fields.get("like");
    let sizes = [("Small", 0), ("Normal", 1), ("Large", 2), ("Wall", 3)];
    let size: usize = fields.read("size", |size| size.choice("size of shield", &sizes)).unwrap_or(1);
    Shield {
        name: name.to_owned(),
        bonus: fields.read("bonus", read_points).unwrap_or(rules.shield_bonus[size]),
        block: fields.read("block", read_percent).unwrap_or(rules.shield_block[size]),
        points: fields.whole("points", 1..=10_000).unwrap_or(rules.shield_points[size] as u16),
        bashes: fields.flag("bashes", size == 0),
    }
}
