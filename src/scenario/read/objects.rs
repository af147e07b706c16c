//! `objects`, which are kinds, and `scenery`, which places them.

use pathfinding::prelude::bfs_reach;

use super::arms::read_resistance;
use super::body::{Build, Size};
use super::context::{Context, read_glyph};
use super::map::read_cell;
use super::powers::read_effects;
use super::species::torso;
use crate::document::{Fields, Item, Node};
use crate::effect::{Effect, Hook, Id, ObjectId, PlaceEffect, Test, Triggers, read_points};
use crate::map::{Board, Movement};
use crate::rules::{Cover, Health, Skills};
use crate::scenario::roster::{Entry, Place};
use crate::scenario::{Arrival, Definitions, Object, UnitDef};

/// The most kinds that one object can turn into.
const MAX_VARIANTS: usize = 32;

/// Every kind of object, as written and as read.
pub(super) struct Kinds<'a> {
    written: Vec<(&'a str, Item<'a>)>,
    unit_defs: Vec<UnitDef>,
    context: &'a Context,
    defs: &'a Definitions,
}

impl<'a> Kinds<'a> {
    pub(super) fn read(written: Vec<(&'a str, Item<'a>)>, context: &'a Context, defs: &'a Definitions) -> Self {
        let mut kinds = Self { written, unit_defs: Vec::new(), context, defs };
        let read = |(index, (_, item)): (usize, &(&str, Item))| {
            kinds.read_def(ObjectId::new(index), &mut item.fields("object"))
        };
        kinds.unit_defs = kinds.written.iter().enumerate().map(read).collect();
        kinds
    }

    /// Reads `(object: "door", at: (2, 3))`, which may have its own value for any field of its kind.
    pub(super) fn place(&self, item: Item, board: Option<&Board>) -> Option<Entry> {
        let kind = item.node.get("object").map(|name| Item::new(name, item.report));
        let kind =
            kind.or_else(|| item.refuse("this names no `object`", "write it like (object: \"door\", at: (2, 3))"));
        let kind: ObjectId = self.context.names.read(kind?)?;
        let mut node = Node { span: item.span().clone(), ..self.written[kind.index()].1.node.clone() };
        node.merge(item.node, item.report);
        let mut fields = Item::new(&node, item.report).fields("object");
        fields.get("object");
        let (first, at) = (self.read_def(kind, &mut fields), fields.require("at"));
        let name = fields.read("name", Item::name).and_then(|name| self.context.names.find(name));

        let def = |id: ObjectId| if id == kind { &first } else { &self.unit_defs[id.index()] };
        let becomes = |&id: &ObjectId| {
            let mut kinds = Vec::new();
            let mut note = |effect: &Effect| {
                kinds.extend(if let Effect::Place(PlaceEffect::Become(kind)) = effect { Some(*kind) } else { None })
            };
            def(id).effects(self.defs).for_each(|list| Effect::walk(list.effects, &mut note));
            kinds
        };
        let variants: Vec<UnitDef> =
            bfs_reach(kind, becomes).take(MAX_VARIANTS + 1).map(|id| def(id).clone()).collect();
        if variants.len() > MAX_VARIANTS {
            return item.refuse("this can become too many things", format!("the limit is {MAX_VARIANTS}"));
        }
        if let Some(other) = variants.iter().find(|variant| variant.footprint != first.footprint) {
            return item.refuse(
                format!("this cannot become a `{}`, which has another size", other.kind),
                "give both one size",
            );
        }
        let (span, place) = (at?.span().clone(), Some(Place::At(read_cell(at?, board)?)));
        Some(Entry {
            span,
            side: None,
            name,
            variants,
            survivors: Vec::new(),
            count: 1,
            arrival: Arrival::AtStart,
            place,
        })
    }

    fn read_def(&self, id: ObjectId, fields: &mut Fields) -> UnitDef {
        let (context, rules) = (self.context, &self.context.rules);
        fields.get("like");
        fields.read("description", Item::text);
        let (footprint, size, _) = fields.read("size", Size::read).unwrap_or_default().into_parts();
        // An object counts as a flyer, so that it may lie on water.
        let build = Build { footprint, size: size.max(1), members: None, movement: Movement::Fly, speed: 0 };
        let mut def = UnitDef::bare(self.written[id.index()].0, Skills::default(), build, context, self.defs);
        let points = fields.whole("points", 1..=1_000_000);
        def.glyph = fields.read("glyph", read_glyph);
        def.vitals.health = Health::points(points.unwrap_or(1), 1);
        def.fighter.defence = fields.read("defence", read_points).unwrap_or(rules.object_defence);
        def.fighter.evasion = def.fighter.defence;
        def.parts = vec![torso(fields.read("armour", |name| context.armours.read("armour", name)))];
        def.resistance = read_resistance(fields, context);
        let on_destroyed = read_effects(fields, "on_destroyed", context);
        let on_enter = read_effects(fields, "on_enter", context);
        def.object = Some(Object {
            id,
            blocks: fields.flag("blocks", on_enter.is_empty()),
            blocks_sight: fields.flag("blocks_sight", false),
            cover: fields.read("cover", |cover| cover.choice("cover", &Cover::NAMES)),
            breakable: points.is_some(),
            hidden: fields.read("hidden", Test::read),
            check: fields.read("check", Test::read),
        });
        let on_use = read_effects(fields, "on_use", context);
        def.triggers =
            Triggers::default().with(Hook::Enter, on_enter).with(Hook::Use, on_use).with(Hook::Out, on_destroyed);
        def
    }
}
