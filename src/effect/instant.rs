//! Effects that happen at once: of abilities, items, objects, statuses, clouds and criticals alike.

use std::sync::Arc;

use super::{
    CloudId, Condition, DamageTypeId, ItemId, NameId, ObjectId, SpeciesId, StatusId, SymbolTable, read_category,
    read_difficulty, read_percent, read_points,
};
use crate::document::{Item, Variant};
use crate::rules::{Category, Percent, Specialty, Tenths};

/// Something that happens at once. It has a source (`Me`) and a place, and mostly a unit that it applies to (`Target`).
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Unit(UnitEffect),
    Place(PlaceEffect),
    /// The source becomes the target, and its hex the place.
    OnSelf(Vec<Self>),
    /// Applies to everyone within a distance of the place.
    Around(u32, Vec<Self>),
    If(Condition, Vec<Self>, Vec<Self>),
    Chance(Percent, Vec<Self>),
    /// Applies unless the target passes a check.
    Unless(Test, Vec<Self>),
    Push(Push),
    /// The source heals this share of the points that were dealt just before.
    Drain(Percent),
    /// Marks the area, for effects on whoever is there when the round so many after this one ends.
    Delayed(u16, Arc<[Self]>),
}

/// An effect on the target. In an area it applies to each unit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum UnitEffect {
    Damage(Damage),
    /// So many wound boxes, or a Serious blow's points for each.
    Heal(u8),
    Energy(i32),
    Mana(i32),
    /// For the status's own duration, unless one is given.
    Status(StatusId, Option<u16>),
    Cure(StatusId),
    /// Puts the target out.
    Slay,
    Disarm,
    Give(ItemId),
    /// It changes places with the source.
    Swap,
    /// The source attacks it.
    Strike,
    Transform(SpeciesId),
    Hide,
}

/// An effect at the place or on the source. In an area it happens once.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PlaceEffect {
    Cloud(CloudId),
    Summon(SpeciesId, u8),
    /// A blast of this radius, from which units may dive.
    Blast(u32, Damage),
    /// The source, an object, turns into another kind.
    Become(ObjectId),
    /// The named objects act as if they were used.
    Trigger(NameId),
    /// The source leaves the map.
    Vanish,
    /// The source moves to the place, or beside it.
    Leap,
}

/// Moves the target away from the source, or toward it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Push {
    pub hexes: u32,
    pub is_pull: bool,
    /// For the target, and whoever it hits, if it is stopped short.
    pub collision: Vec<Effect>,
}

impl Push {
    /// Reads `2` or the fields.
    fn read(form: Variant, names: &SymbolTable) -> Option<Self> {
        let (is_pull, read_hexes) = (form.tag == "Pull", |item: Item| item.whole(1..=Effect::WIDEST));
        if form.arity() > 0 {
            return Some(Self { hexes: read_hexes(form.value("2")?)?, is_pull, collision: Vec::new() });
        }
        let mut fields = form.fields();
        let collision = fields.each("collision", |effect| Effect::read(effect, names));
        Some(Self { hexes: read_hexes(fields.require("hexes")?)?, is_pull, collision })
    }
}

/// A damage roll that needs no attack roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Damage {
    pub category: Category,
    pub kind: Option<DamageTypeId>,
    pub points: Option<u32>,
    pub might: Tenths,
    pub penetration: u8,
    /// Whether there is a roll at all; without one, it deals its category.
    pub rolled: bool,
}

/// A check on a specialty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Test {
    pub specialty: Specialty,
    pub target: Tenths,
}

impl Test {
    /// Reads `(Lockpicking, Hard)`.
    pub(crate) fn read(item: Item) -> Option<Self> {
        let [specialty, target] = item.tuple("(Lockpicking, Hard)")?;
        let (specialty, target) = specialty.choice("specialty", Specialty::ALL).zip(read_difficulty(target))?;
        Some(Self { specialty, target })
    }
}

impl Damage {
    /// Reads `Medium`, `Medium, "fire"` or the fields; with a blast's radius if that is asked for.
    fn read(form: Variant, names: &SymbolTable) -> Option<(Self, Option<u32>)> {
        let plain =
            |category, kind| Self { category, kind, points: None, might: Tenths::ZERO, penetration: 0, rolled: true };
        match form.arity() {
            0 => {
                let mut fields = form.fields();
                let damage = Self {
                    category: fields.read("damage", read_category).unwrap_or(Category::Medium),
                    kind: fields.read("type", |kind| names.read(kind)),
                    points: fields.whole("points", 1..=100_000),
                    might: fields.read("might", read_points).unwrap_or_default(),
                    penetration: fields.whole("penetration", 0..=100).unwrap_or(0),
                    rolled: fields.flag("roll", true),
                };
                Some((damage, if form.tag == "Blast" { fields.whole("radius", 0..=Effect::WIDEST) } else { None }))
            }
            1 => Some((plain(read_category(form.value("Medium")?)?, None), None)),
            _ => {
                let [category, kind] = form.values("Medium, \"fire\"")?;
                Some((plain(read_category(category)?, Some(names.read(kind)?)), None))
            }
        }
    }
}

impl UnitEffect {
    const TAGS: &[&str] = &[
        "Damage",
        "Heal",
        "Energy",
        "Mana",
        "Status",
        "Cure",
        "Slay",
        "Disarm",
        "Give",
        "Swap",
        "Strike",
        "Transform",
        "Hide",
    ];

    fn read(form: Variant, names: &SymbolTable) -> Option<Self> {
        let name = || form.value("\"name\"");
        Some(match form.tag {
            "Damage" => Self::Damage(Damage::read(form, names)?.0),
            "Heal" => Self::Heal(form.value("2")?.whole(1..=100)?),
            "Energy" => Self::Energy(form.value("10")?.whole(-10_000..=10_000)?),
            "Mana" => Self::Mana(form.value("10")?.whole(-10_000..=10_000)?),
            "Status" if form.arity() == 2 => {
                let [status, rounds] = form.values("\"stunned\", 2")?;
                Self::Status(names.read(status)?, Some(rounds.whole(1..=10_000)?))
            }
            "Status" => Self::Status(names.read(name()?)?, None),
            "Cure" => Self::Cure(names.read(name()?)?),
            "Slay" => form.bare(Self::Slay)?,
            "Disarm" => form.bare(Self::Disarm)?,
            "Swap" => form.bare(Self::Swap)?,
            "Strike" => form.bare(Self::Strike)?,
            "Transform" => Self::Transform(names.read(name()?)?),
            "Hide" => form.bare(Self::Hide)?,
            _ => Self::Give(names.read(name()?)?),
        })
    }
}

impl PlaceEffect {
    const TAGS: &[&str] = &["Cloud", "Summon", "Blast", "Become", "Trigger", "Vanish", "Leap"];

    fn read(form: Variant, names: &SymbolTable) -> Option<Self> {
        let name = || form.value("\"name\"");
        Some(match form.tag {
            "Cloud" => Self::Cloud(names.read(name()?)?),
            "Summon" if form.arity() == 2 => {
                let [species, count] = form.values("\"skeleton\", 2")?;
                Self::Summon(names.read(species)?, count.whole(1..=20)?)
            }
            "Summon" => Self::Summon(names.read(name()?)?, 1),
            "Blast" => Damage::read(form, names)
                .map(|(damage, radius)| Self::Blast(radius.unwrap_or(Effect::WIDEST), damage))?,
            "Become" => Self::Become(names.read(name()?)?),
            "Trigger" => Self::Trigger(names.read(name()?)?),
            "Leap" => form.bare(Self::Leap)?,
            _ => form.bare(Self::Vanish)?,
        })
    }
}

impl Effect {
    /// The largest radius of any area.
    pub(crate) const WIDEST: u32 = 20;

    const TAGS: &[&str] = &["OnSelf", "Around", "If", "Chance", "Unless", "Push", "Pull", "Drain", "Delayed"];

    pub(crate) fn read_all(item: Item, names: &SymbolTable) -> Option<Vec<Self>> {
        Some(item.each(|item| Self::read(item, names)))
    }

    pub(crate) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let form = item.variant("effect", &[UnitEffect::TAGS, PlaceEffect::TAGS, Self::TAGS].concat())?;
        if UnitEffect::TAGS.contains(&form.tag) {
            return UnitEffect::read(form, names).map(Self::Unit);
        }
        if PlaceEffect::TAGS.contains(&form.tag) {
            return PlaceEffect::read(form, names).map(Self::Place);
        }
        let effects = |item| Self::read_all(item, names);
        Some(match form.tag {
            "OnSelf" => Self::OnSelf(effects(form.value("[Heal(1)]")?)?),
            "Around" => {
                let [radius, then] = form.values("2, [Heal(1)]")?;
                Self::Around(radius.whole(0..=Self::WIDEST)?, effects(then)?)
            }
            "If" if form.arity() == 3 => {
                let [when, then, otherwise] = form.values("Is(Target, Armoured), [...], [...]")?;
                Self::If(Condition::read(when, names)?, effects(then)?, effects(otherwise)?)
            }
            "If" => {
                let [when, then] = form.values("Is(Target, Armoured), [...]")?;
                Self::If(Condition::read(when, names)?, effects(then)?, Vec::new())
            }
            "Push" | "Pull" => Self::Push(Push::read(form, names)?),
            "Drain" => Self::Drain(Percent(form.value("50")?.whole(1..=1_000)?)),
            "Delayed" => {
                let [rounds, then] = form.values("1, [...]")?;
                Self::Delayed(rounds.whole(0..=100)?, effects(then)?.into())
            }
            "Chance" => {
                let [chance, then] = form.values("30, [...]")?;
                Self::Chance(read_percent(chance)?, effects(then)?)
            }
            _ => {
                let [test, then] = form.values("(Acrobatics, Hard), [...]")?;
                Self::Unless(Test::read(test)?, effects(then)?)
            }
        })
    }

    /// Whether it happens once in an area, and not for each unit there.
    pub(crate) fn is_placed(&self) -> bool {
        match self {
            Self::Place(_) | Self::OnSelf(_) | Self::Around(..) | Self::Delayed(..) => true,
            Self::Unit(_) | Self::If(..) | Self::Chance(..) | Self::Unless(..) | Self::Push(_) | Self::Drain(_) => {
                false
            }
        }
    }

    /// Whether it is there to deal damage, so that a `Drain` after it speaks of it even if it dealt none.
    pub(crate) fn deals_damage(&self) -> bool {
        matches!(self, Self::Unit(UnitEffect::Damage(_) | UnitEffect::Strike) | Self::Place(PlaceEffect::Blast(..)))
    }

    /// Whether any of `effects` heals, and so may be aimed at the dying.
    pub(crate) fn heals(effects: &[Self]) -> bool {
        Self::any(effects, |effect| matches!(effect, Self::Unit(UnitEffect::Heal(_))))
    }

    /// Whether any of `effects`, or any inside them, passes `test`.
    pub(crate) fn any(effects: &[Self], test: impl Fn(&Self) -> bool) -> bool {
        let mut is_found = false;
        Self::walk(effects, &mut |effect| is_found |= test(effect));
        is_found
    }

    /// Calls `visit` with each of `effects`, and with all that are inside them.
    pub(crate) fn walk<'a>(effects: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for effect in effects {
            visit(effect);
            match effect {
                Self::OnSelf(inner) | Self::Around(_, inner) | Self::Chance(_, inner) | Self::Unless(_, inner) => {
                    Self::walk(inner, visit);
                }
                Self::If(_, then, otherwise) => {
                    [then, otherwise].into_iter().for_each(|inner| Self::walk(inner, visit))
                }
                Self::Push(push) => Self::walk(&push.collision, visit),
                Self::Delayed(_, inner) => Self::walk(inner, visit),
                Self::Unit(_) | Self::Place(_) | Self::Drain(_) => {}
            }
        }
    }
}
