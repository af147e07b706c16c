//! `traits`, `statuses`, `abilities`, `items`, `clouds`, `criticals` and disadvantages.

use std::sync::Arc;

use super::context::{Context, bounded};
use super::ruleset::read_energy;
use crate::document::{Fields, Item};
use crate::effect::{
    Aura, Condition, Effect, Hook, Modifier, ModifierMask, Occasion, Quantity, Stat, Trigger, Triggers,
};
use crate::rules::{Energy, Specialty, StatusKind};
use crate::scenario::{AbilityDef, Aim, Cloud, Critical, Extent, Status, Trait};

pub(super) fn read_effects(fields: &mut Fields, key: &'static str, context: &Context) -> Vec<Effect> {
    fields.each(key, |effect| Effect::read(effect, &context.names))
}

/// The fields that traits and statuses share.
fn read_lasting(name: &str, fields: &mut Fields, context: &Context) -> Trait {
    const MAX_TRIGGERS: usize = 32;
    let (names, next_id) = (&context.names, || context.limits.replace(context.limits.get() + 1));
    fields.read("description", Item::text);
    Trait {
        label: context.label(name),
        modifiers: fields.each("effects", |modifier| Modifier::read(modifier, names)),
        triggers: Triggers(bounded(fields, "triggers", MAX_TRIGGERS, |trigger| Trigger::read(trigger, names, next_id))),
        aura: fields.read("aura", |aura| Aura::read(aura, names)),
    }
}

pub(super) fn read_trait(name: &str, item: Item, context: &Context) -> Trait {
    let mut fields = item.fields("trait");
    let Trait { label, mut modifiers, mut triggers, mut aura } = read_lasting(name, &mut fields, context);
    if Modifier::has_giver(&modifiers) {
        item.refuse::<()>(
            "`Taunted` and `Guarded` need someone who gave them",
            "put them in a status, or in an `aura`",
        );
    }
    let mut on_hit = read_effects(&mut fields, "on_hit", context);
    if let Some(when) = fields.read("when", |when| Condition::read(when, &context.names)) {
        modifiers = vec![Modifier::If(when.clone(), modifiers)];
        for own in
            triggers.0.iter_mut().map(|trigger| &mut trigger.when).chain(aura.as_mut().map(|aura| &mut aura.when))
        {
            *own = Condition::All(vec![when.clone(), own.clone()]);
        }
        if !on_hit.is_empty() {
            on_hit = vec![Effect::If(when, on_hit, Vec::new())];
        }
    }
    Trait { label, modifiers, triggers: triggers.with(Hook::Hit, on_hit), aura }
}

/// `disadvantages: {"Mud": (Defence, 2)}`.
pub(super) fn read_disadvantages(fields: &mut Fields, context: &Context) -> Vec<Arc<Trait>> {
    let read = |(name, item): (&str, Item)| {
        let [stat, penalty] = item.tuple("(Defence, 2)")?;
        let (stat, penalty) = Stat::read(stat).zip(penalty.tenths(1..=5))?;
        let modifiers = vec![Modifier::Add(stat, Quantity::Number(f64::from(-penalty) / 10.0))];
        Some(Arc::new(Trait { modifiers, ..Trait::empty(context.label(name)) }))
    };
    fields.named("disadvantages").filter_map(read).collect()
}

pub(super) fn read_status(name: &str, item: Item, context: &Context) -> Status {
    let mut fields = item.fields("status");
    fields.get("like");
    let status_kinds =
        [("Prone", StatusKind::Prone), ("Stunned", StatusKind::Stunned), ("Surprised", StatusKind::Surprised)];
    let mut effects = read_lasting(name, &mut fields, context);
    effects.triggers = effects.triggers.with(Hook::EachRound, read_effects(&mut fields, "each_round", context));
    Status {
        mask: ModifierMask::default().with(&effects.modifiers),
        effects,
        rounds: fields.whole("rounds", 1..=10_000),
        status_kind: fields.read("counts_as", |status_kind| status_kind.choice("state", &status_kinds)),
        stacks: fields.whole("stacks", 1..=100).unwrap_or(1),
        ends_on: fields.each("ends_on", Occasion::read),
    }
}

pub(super) fn read_item(name: &str, item: Item, context: &Context) -> AbilityDef {
    read_ability_def(name, &mut item.fields("item"), false, context)
}

pub(super) fn read_ability(name: &str, item: Item, context: &Context) -> AbilityDef {
    let mut fields = item.fields("ability");
    AbilityDef {
        energy: fields.read("energy", read_energy).unwrap_or_default(),
        mana: fields.whole("mana", 0..=10_000).unwrap_or(0),
        cooldown: fields.whole("cooldown", 0..=200).unwrap_or(0),
        ..read_ability_def(name, &mut fields, true, context)
    }
}

fn read_ability_def(name: &str, fields: &mut Fields, ends_turn: bool, context: &Context) -> AbilityDef {
    fields.get("like");
    let read_range = |item: Item| match item.is_number() {
        true => item.whole(0..=1_000).map(Some),
        false => item.choice("range", &[("Anywhere", None)]),
    };
    let aims = [("Me", Aim::Me), ("Ally", Aim::Ally), ("Enemy", Aim::Enemy), ("Hex", Aim::Hex)];
    let (aim, range) = (fields.read("target", |aim| aim.choice("target", &aims)), fields.read("range", read_range));
    let area = fields.read("area", read_extent).unwrap_or(Extent::NONE);
    let (aim, reach) = match (area, aim) {
        (Extent::Radius(_), _) => {
            let aim = aim.unwrap_or(if range.is_none_or(|range| range == Some(0)) { Aim::Me } else { Aim::Enemy });
            (aim, u32::from(aim != Aim::Me))
        }
        (Extent::Line(length) | Extent::Cone(length), aim) => {
            if aim == Some(Aim::Me) || range == Some(Some(0)) {
                fields
                    .item
                    .refuse::<()>("a line or a cone needs something to point at", "leave `target` and `range` out");
            }
            (aim.unwrap_or(Aim::Hex), length)
        }
    };
    let values = [("Will", Stat::Will), ("Toughness", Stat::Toughness), ("Evasion", Stat::Evasion)];
    let against = fields.read("against", |value| value.choice("value", &values));
    let specialty = fields.read("with", |specialty| specialty.choice("specialty", Specialty::ALL));
    if specialty.is_some() && fields.item.node.get("against").is_none() {
        fields
            .item
            .refuse::<()>("`with` needs something to check against", "add `against: Will`, Toughness or Evasion");
    }
    AbilityDef {
        name: name.to_owned(),
        energy: Energy(0),
        mana: 0,
        range: range.unwrap_or(Some(reach)),
        aim,
        area,
        cooldown: 0,
        ends_turn: fields.flag("ends_turn", ends_turn),
        check: against.map(|value| (specialty.unwrap_or(Specialty::Power), value)),
        when: fields.read("when", |when| Condition::read(when, &context.names)).unwrap_or(Condition::ALWAYS),
        effects: fields.require("effects").and_then(|list| Effect::read_all(list, &context.names)).unwrap_or_default(),
    }
}

/// A radius, `Line(4)` or `Cone(3)`.
fn read_extent(item: Item) -> Option<Extent> {
    if item.is_number() {
        return item.whole(0..=Effect::WIDEST).map(Extent::Radius);
    }
    let form = item.variant("area", &["Line", "Cone"])?;
    form.value("3")?.whole(1..=Effect::WIDEST).map(if form.tag == "Line" { Extent::Line } else { Extent::Cone })
}

pub(super) fn read_cloud(name: &str, item: Item, context: &Context) -> Cloud {
    let mut fields = item.fields("cloud");
    Cloud {
        name: name.to_owned(),
        radius: fields.whole("radius", 0..=Effect::WIDEST).unwrap_or(1),
        rounds: fields.whole("rounds", 1..=10_000).unwrap_or(3),
        blocks_sight: fields.flag("blocks_sight", false),
        effects: read_effects(&mut fields, "effects", context),
    }
}

pub(super) fn read_criticals(table: Item, context: &Context) -> Vec<Critical> {
    let rows = table.each(|row| {
        let mut fields = row.fields("critical");
        let from = fields.require("from").and_then(|from| from.whole(-100..=1_000));
        let name = fields.require("name").and_then(Item::name);
        let effects = read_effects(&mut fields, "effects", context);
        Some(Critical { from: from?, name: name?.to_owned(), effects })
    });
    if !rows.is_sorted_by(|a, b| a.from < b.from) {
        table.refuse::<()>("these criticals are out of order", "list them by rising `from`");
    }
    rows
}
