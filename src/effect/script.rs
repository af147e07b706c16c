//! A designer's priority list: the first rule that holds, and can be carried out, is played.

use super::{AbilityId, Condition, Filter, ItemId, NameId, Selector, SymbolTable, WeaponId, ZoneId};
use crate::document::{Item, Variant};
use crate::rules::{Manoeuvre, Order, Stance, Style};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub when: Condition,
    pub action: ScriptAction,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ScriptAction {
    /// Walks up first, if it must.
    Attack(Style, Pick),
    Manoeuvre(Manoeuvre, Pick),
    CalledShot(String, Pick),
    Bash(Pick),
    Approach(Pick),
    Retreat,
    MoveTo(ZoneId),
    Cast(AbilityId, Pick),
    Use(ItemId, Pick),
    Operate(NameId),
    Wield(WeaponId),
    Tactic(Order),
    Stance(Stance),
    Overwatch,
    Delay,
    Search,
    Flee,
    Rest,
    Wait,
    /// Leaves the turn to the Tactician.
    Auto,
}

/// One unit out of several.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pick {
    pub ranking: Ranking,
    pub among: Selector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    Nearest,
    Farthest,
    Weakest,
    Strongest,
    MostDangerous,
}

impl Pick {
    const RANKINGS: [(&str, Ranking); 5] = [
        ("Nearest", Ranking::Nearest),
        ("Farthest", Ranking::Farthest),
        ("Weakest", Ranking::Weakest),
        ("Strongest", Ranking::Strongest),
        ("MostDangerous", Ranking::MostDangerous),
    ];

    fn nearest(filter: Filter) -> Self {
        Self { ranking: Ranking::Nearest, among: Selector(vec![filter]) }
    }

    /// Reads `Weakest` (of the enemies), `Weakest(Allies)`, `Me` or a name.
    fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        if item.is_quoted() {
            return Some(Self { ranking: Ranking::Nearest, among: Selector::read(item, names)? });
        }
        let tags: Vec<_> = Self::RANKINGS.iter().map(|(tag, _)| *tag).chain(["Me"]).collect();
        let form = item.variant("choice of target", &tags)?;
        let Some(&(_, ranking)) = Self::RANKINGS.iter().find(|(tag, _)| *tag == form.tag) else {
            return form.bare(Self::nearest(Filter::Me));
        };
        let among = match form.arity() {
            0 => form.bare(Selector(vec![Filter::Enemies]))?,
            _ => Selector::read(form.value("Allies")?, names)?,
        };
        Some(Self { ranking, among })
    }
}

impl Rule {
    /// Reads `(when: ..., do: ...)`.
    pub(crate) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let mut fields = item.fields("script rule");
        let when = fields.read("when", |when| Condition::read(when, names)).unwrap_or(Condition::ALWAYS);
        Some(Self { when, action: ScriptAction::read(fields.require("do")?, names)? })
    }
}

impl ScriptAction {
    const TAGS: &[&str] = &[
        "Attack",
        "StrongAttack",
        "Manoeuvre",
        "CalledShot",
        "Bash",
        "Approach",
        "Retreat",
        "MoveTo",
        "Cast",
        "Use",
        "Operate",
        "Wield",
        "Tactic",
        "Defend",
        "Dodge",
        "Overwatch",
        "Delay",
        "Search",
        "Flee",
        "Rest",
        "Wait",
        "Auto",
    ];

    fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let form = item.variant("action", Self::TAGS)?;
        let name = || form.value("\"name\"");
        let target = || match form.arity() {
            0 => form.bare(Pick::nearest(Filter::Enemies)),
            _ => Pick::read(form.value("Weakest")?, names),
        };
        match form.tag {
            "Attack" => Some(Self::Attack(Style::Normal, target()?)),
            "StrongAttack" => Some(Self::Attack(Style::Strong, target()?)),
            "Bash" => target().map(Self::Bash),
            "Approach" => target().map(Self::Approach),
            "Manoeuvre" => {
                let (manoeuvre, pick) = with_target(form, Filter::Enemies, names)?;
                Some(Self::Manoeuvre(manoeuvre.choice("manoeuvre", &Manoeuvre::NAMES)?, pick))
            }
            "CalledShot" => with_target(form, Filter::Enemies, names)
                .and_then(|(part, pick)| Some(Self::CalledShot(part.name()?.into(), pick))),
            "Cast" => with_target(form, Filter::Enemies, names)
                .and_then(|(name, pick)| Some(Self::Cast(names.read(name)?, pick))),
            "Use" => {
                with_target(form, Filter::Me, names).and_then(|(name, pick)| Some(Self::Use(names.read(name)?, pick)))
            }
            "MoveTo" => names.read(name()?).map(Self::MoveTo),
            "Operate" => names.read(name()?).map(Self::Operate),
            "Wield" => names.read(name()?).map(Self::Wield),
            "Tactic" => form.value("Offensive")?.choice("tactic", &Order::NAMES).map(Self::Tactic),
            "Defend" => form.bare(Self::Stance(Stance::Defend)),
            "Dodge" => form.bare(Self::Stance(Stance::Dodge)),
            "Retreat" => form.bare(Self::Retreat),
            "Overwatch" => form.bare(Self::Overwatch),
            "Delay" => form.bare(Self::Delay),
            "Search" => form.bare(Self::Search),
            "Flee" => form.bare(Self::Flee),
            "Rest" => form.bare(Self::Rest),
            "Wait" => form.bare(Self::Wait),
            _ => form.bare(Self::Auto),
        }
    }
}

/// A first value, and a choice of target that may be left out.
fn with_target<'a>(form: Variant<'a>, default: Filter, names: &SymbolTable) -> Option<(Item<'a>, Pick)> {
    if form.arity() == 1 {
        return Some((form.value("")?, Pick::nearest(default)));
    }
    let [first, pick] = form.values("\"name\", Weakest")?;
    Some((first, Pick::read(pick, names)?))
}
