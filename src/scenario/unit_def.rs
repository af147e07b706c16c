//! All that is fixed about a creature, a formation or an object.

use std::sync::Arc;

use super::definitions::{ArmourSpec, Definitions, Mode, Shield, Trait};
use super::features::Features;
use crate::effect::{
    AbilityId, Condition, DamageTypeId, Effect, ItemId, ObjectId, Rule, SpeciesId, StatusId, Test, Triggers, WeaponId,
};
use crate::map::{Direction, Footprint, Movement};
use crate::rules::{Cover, Energy, Fighter, Health, Percent, Skills, Tactic, Talents, Tenths, Vitals};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnitDef {
    /// The name of its species, or of its kind of object.
    pub kind: String,
    pub species: Option<SpeciesId>,
    pub glyph: Option<char>,
    pub skills: Skills,
    pub fighter: Fighter,
    /// As it starts.
    pub vitals: Vitals,
    pub energy: Energy,
    pub mana: u16,
    pub initiative: InitiativeRule,
    pub riposte: u8,
    pub talents: Talents,

    pub footprint: Footprint,
    /// In steps: 0 for a swarm, 1 for Normal, up to 4 for Gigantic.
    pub size: i8,
    pub movement: Movement,
    pub speed: u32,
    pub sight: u32,
    /// What riding adds to Attack and Defence, if it has a mount.
    pub mount: Option<Tenths>,

    /// At least one; the first is in hand.
    pub weapons: Vec<WeaponId>,
    pub off_hand: Option<WeaponId>,
    pub shield: Option<Shield>,
    /// At least one; the first is the torso.
    pub parts: Vec<Part>,
    pub resistance: Vec<(DamageTypeId, Tenths)>,
    /// Only a blow for which one of `hurt_by` or `slain_by` holds does anything to it.
    pub bodiless: bool,
    pub hurt_by: Vec<Condition>,
    pub slain_by: Vec<Condition>,
    pub traits: Vec<Arc<Trait>>,
    pub abilities: Vec<AbilityId>,
    pub belt: Vec<ItemId>,
    pub pack: Vec<ItemId>,
    /// What happens when it falls and, for an object, when it is entered or used.
    pub triggers: Triggers,

    pub statuses: Vec<StatusId>,
    pub facing: Option<Direction>,
    pub tactic: Tactic,
    pub unaware: bool,
    pub hidden: bool,
    pub aggro: Aggro,

    pub policy: Option<PolicySpec>,
    /// In tenths.
    pub cost: Option<u32>,
    /// Its levels in a formation, for Attack and for Defence.
    pub drill: [u8; 2],
    /// What it adds to a formation's health.
    pub formation_points: u32,
    pub formation: Option<Formation>,
    pub object: Option<Object>,
}

impl UnitDef {
    pub(crate) const MAX_ARMS: usize = 6;
    pub(crate) const MAX_PARTS: usize = 10;
    pub(crate) const MAX_ABILITIES: usize = 12;
    pub(crate) const MAX_ITEMS: usize = 12;
    pub(crate) const MAX_STATUSES: usize = 12;

    #[inline]
    pub(crate) fn is_hero(&self) -> bool {
        self.vitals.hero_points > 0
    }

    #[inline]
    pub(crate) fn is_swarm(&self) -> bool {
        self.size == 0
    }

    /// Whether others must keep out of its hexes.
    #[inline]
    pub(crate) fn blocks(&self) -> bool {
        self.object.as_ref().is_none_or(|object| object.blocks)
    }

    #[inline]
    pub(crate) fn can_be_hurt(&self) -> bool {
        self.object.as_ref().is_none_or(|object| object.breakable)
    }

    /// Its health before any wound.
    pub(crate) fn full_health(&self) -> Health {
        match self.vitals.health {
            Health::Wounds(track) => Health::wounds(track.boxes),
            Health::Points(pool) => Health::points(pool.each, pool.full / pool.each),
        }
    }

    /// The rules that it and the weapons that it carries call on.
    pub(super) fn own_features(&self, defs: &Definitions) -> Features {
        let weapons = || self.weapons.iter().chain(&self.off_hand).map(|weapon| &defs.weapons[weapon.index()]);
        let has_arsenal =
            self.weapons.len() > 1 || weapons().any(|weapon| weapon.modes.len() > 1 || weapon.uses.is_some());
        let has_gear =
            (self.off_hand.is_some() || self.shield.is_some() || self.mount.is_some() || self.parts.len() > 1)
                || self.parts.iter().any(|part| {
                    part.vital || part.holds.is_some() || part.armour.as_ref().is_some_and(ArmourSpec::is_special)
                });
        let has_special_body = (!self.resistance.is_empty() || self.bodiless || !self.slain_by.is_empty())
            || (self.talents != Talents::default() || self.movement == Movement::Fly)
            || (self.formation.is_some() || self.object.is_some());
        let is_hidden = self.hidden || self.object.as_ref().is_some_and(|object| object.hidden.is_some());
        let own = Features::ARSENAL.when(has_arsenal)
            | Features::GEAR.when(has_gear)
            | Features::BODY.when(has_special_body)
            | Features::TRIGGERS.when(!self.triggers.0.is_empty())
            | Features::ABILITIES.when(!(self.abilities.is_empty() && self.belt.is_empty() && self.pack.is_empty()))
            | Features::STATUSES.when(!self.statuses.is_empty())
            | Features::WEAR.when(self.formation.is_some())
            | Features::OBJECTS.when(self.object.is_some())
            | Features::HIDING.when(is_hidden)
            | Features::UNAWARE.when(self.unaware);
        let modes = weapons().flat_map(|weapon| &weapon.modes).map(Mode::features);
        modes.chain(self.traits.iter().map(|known| known.features())).fold(own, |all, more| all | more)
    }

    /// Its weapons' traits, and its own.
    pub(super) fn all_traits<'a>(&'a self, defs: &'a Definitions) -> impl Iterator<Item = &'a Trait> {
        let weapons = self.weapons.iter().chain(&self.off_hand).map(|weapon| &defs.weapons[weapon.index()]);
        let traits = weapons.flat_map(|weapon| &weapon.modes).flat_map(|mode| &mode.traits).chain(&self.traits);
        traits.map(Arc::as_ref)
    }

    /// Each list of effects that is its own, or comes with what it carries.
    pub(super) fn effects<'a>(&'a self, defs: &'a Definitions) -> impl Iterator<Item = EffectList<'a>> {
        let abilities = self.abilities.iter().map(|ability| &defs.abilities[ability.index()]);
        let items = self.belt.iter().chain(&self.pack).map(|item| &defs.items[item.index()]);
        let statuses = self.statuses.iter().map(|status| &defs.statuses[status.index()].effects);
        (self.all_traits(defs).flat_map(EffectList::of_trait))
            .chain(abilities.chain(items).map(|ability| EffectList::new(&ability.name, &ability.effects)))
            .chain(statuses.flat_map(EffectList::of_trait))
            .chain(EffectList::of_triggers(&self.kind, &self.triggers))
    }
}

/// Effects, with the name of what has them.
#[derive(Clone, Copy, Debug)]
pub(super) struct EffectList<'a> {
    pub name: &'a str,
    pub effects: &'a [Effect],
    /// A reaction sets off no other, and so ends any chain.
    pub is_reaction: bool,
}

impl<'a> EffectList<'a> {
    pub(super) fn new(name: &'a str, effects: &'a [Effect]) -> Self {
        Self { name, effects, is_reaction: false }
    }

    pub(super) fn of_triggers(name: &'a str, triggers: &'a Triggers) -> impl Iterator<Item = Self> {
        triggers.0.iter().map(move |trigger| Self {
            name,
            effects: &trigger.effects,
            is_reaction: trigger.is_reaction(),
        })
    }

    pub(super) fn of_trait(known: &'a Trait) -> impl Iterator<Item = Self> {
        Self::of_triggers(&known.label.text, &known.triggers)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InitiativeRule {
    Rolled,
    Fixed(i32),
    Range(i32, i32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub name: String,
    pub armour: Option<ArmourSpec>,
    pub vital: bool,
    pub holds: Option<Holds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Weapon,
    Shield,
}

/// How a unit that is unaware comes to join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aggro {
    pub distance: u32,
    pub chance: Percent,
    /// How far it calls its own kind, once it has joined.
    pub call: u32,
    /// How many it calls in a round.
    pub calls: u8,
}

/// A formation with so many members left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Formation {
    pub members: u32,
    /// With this many points left, or fewer, it has lost another member.
    pub shrinks_at: u32,
    /// The mean of what its members' shields add.
    pub shield: Tenths,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Object {
    pub id: ObjectId,
    pub blocks: bool,
    pub blocks_sight: bool,
    pub cover: Option<Cover>,
    pub breakable: bool,
    /// The check that finds it.
    pub hidden: Option<Test>,
    /// The check that using it takes.
    pub check: Option<Test>,
}

/// Who decides what a unit does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PolicySpec {
    Idle,
    Random,
    Brute,
    Tactician(TacticianParams),
    Script(Vec<Rule>),
    Search { playouts: u32, settings: TacticianParams },
}

/// How a Tactician is tuned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TacticianParams {
    /// The weight of damage dealt.
    pub aggression: f32,
    /// The weight of damage risked.
    pub caution: f32,
    /// It makes for the edge of the map with less health than this.
    pub flee_below: Percent,
    /// Whether it plays for the objectives.
    pub objectives: bool,
}

impl Default for TacticianParams {
    fn default() -> Self {
        Self { aggression: 1.0, caution: 1.0, flee_below: Percent(0), objectives: true }
    }
}
