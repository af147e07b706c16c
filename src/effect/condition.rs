//! Conditions: comparisons over units, sides and rounds, joined by all, any and not.

use std::cmp::Ordering;

use super::{DamageTypeId, Filter, Selector, SideId, SymbolTable, ZoneId};
use crate::document::{Item, Variant};
use crate::rules::{Grip, Manoeuvre, Order, Style};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    /// Holds if the first quantity stands to the second in this order.
    Compare(Quantity, Ordering, Quantity),
    Ended(Ending),
    Blow(BlowFact),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won(SideId),
    Draw,
    Timeout,
}

/// Something true of the attack being made. Outside an attack, none is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BlowFact {
    /// `Me` makes it, and does not receive it.
    Attacking,
    /// The surface of `Me`'s weapon.
    Surface(String),
    Grip(Grip),
    Manoeuvre(Manoeuvre),
    Tactic(Order),
    Style(Style),
    /// The attacker moved far enough first.
    Charging,
    Ranged,
    /// What the blow deals.
    DamageType(DamageTypeId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Quantity {
    Number(f64),
    Round,
    Of(Measure, Selector),
    /// Rounds in a row that a side's alliance has had a zone to itself.
    Held(ZoneId, SideId),
    /// Rounds that `Me` has held someone in a grapple.
    Grappled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Standing,
    /// Dead or dying.
    Lost,
    Fled,
    /// The mean percentage left.
    Health,
    Energy,
    Mana,
    /// From `Me` to the nearest.
    Distance,
    Dealt,
    Taken,
}

/// Whoever knows how things stand.
pub(crate) trait ConditionSource {
    fn round(&self) -> u32;
    fn measure(&self, measure: Measure, units: &Selector) -> f64;
    /// As [`Measure::Standing`], but the count may stop at `enough`.
    fn standing_up_to(&self, _enough: usize, units: &Selector) -> f64 {
        self.measure(Measure::Standing, units)
    }
    fn held(&self, zone: ZoneId, side: SideId) -> u32;
    fn grappled(&self) -> u32;
    fn ended(&self, ending: Ending) -> bool;
    fn blow(&self, fact: &BlowFact) -> bool;
}

impl Quantity {
    const MEASURES: [(&str, Measure); 9] = [
        ("Standing", Measure::Standing),
        ("Lost", Measure::Lost),
        ("Fled", Measure::Fled),
        ("Health", Measure::Health),
        ("Energy", Measure::Energy),
        ("Mana", Measure::Mana),
        ("Distance", Measure::Distance),
        ("Dealt", Measure::Dealt),
        ("Taken", Measure::Taken),
    ];

    pub(crate) fn tags() -> Vec<&'static str> {
        ["Round", "Rounds", "Held", "Grappled"].into_iter().chain(Self::MEASURES.map(|(tag, _)| tag)).collect()
    }

    pub(crate) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        if item.is_number() {
            return item.number(-1e9..=1e9).map(Self::Number);
        }
        let form = item.variant("quantity", &Self::tags())?;
        if let Some(&(_, measure)) = Self::MEASURES.iter().find(|(tag, _)| *tag == form.tag) {
            return Some(Self::Of(measure, Selector::read(form.value("\"a side\"")?, names)?));
        }
        match form.tag {
            "Held" => {
                let [zone, side] = form.values("\"a zone\", \"a side\"")?;
                names.read(zone).zip(names.read(side)).map(|(zone, side)| Self::Held(zone, side))
            }
            "Grappled" => form.bare(Self::Grappled),
            _ => form.bare(Self::Round),
        }
    }

    pub(crate) fn value(&self, facts: &impl ConditionSource) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Round => facts.round().into(),
            Self::Of(measure, units) => facts.measure(*measure, units),
            Self::Held(zone, side) => facts.held(*zone, *side).into(),
            Self::Grappled => facts.grappled().into(),
        }
    }

    /// Its value, or one that compares with `other` in the same way.
    fn value_against(&self, other: &Self, facts: &impl ConditionSource) -> f64 {
        match (self, other) {
            (Self::Of(Measure::Standing, units), Self::Number(number)) => {
                facts.standing_up_to(*number as usize + 1, units)
            }
            _ => self.value(facts),
        }
    }

    /// Whether it can only be answered from some unit's point of view.
    pub(crate) fn is_personal(&self) -> bool {
        match self {
            Self::Grappled | Self::Of(Measure::Distance, _) => true,
            Self::Of(_, units) => units.is_personal(),
            Self::Number(_) | Self::Round | Self::Held(..) => false,
        }
    }
}

impl Condition {
    pub(crate) const ALWAYS: Self = Self::All(Vec::new());

    pub(crate) const TAGS: &[&str] = &[
        "All",
        "Any",
        "Not",
        "Always",
        "AtLeast",
        "AtMost",
        "Above",
        "Below",
        "Exactly",
        "Between",
        "Exists",
        "Out",
        "Is",
        "Won",
        "Draw",
        "Timeout",
        "Attacking",
        "Defending",
        "Surface",
        "Grip",
        "Manoeuvre",
        "Tactic",
        "Strong",
        "Charging",
        "Ranged",
        "DamageType",
    ];

    pub(crate) fn holds(&self, facts: &impl ConditionSource) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.holds(facts)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(facts)),
            Self::Not(part) => !part.holds(facts),
            Self::Compare(left, order, right) => {
                left.value_against(right, facts).partial_cmp(&right.value_against(left, facts)) == Some(*order)
            }
            Self::Ended(ending) => facts.ended(*ending),
            Self::Blow(fact) => facts.blow(fact),
        }
    }

    /// Whether it can only be answered from some unit's point of view.
    pub(crate) fn is_personal(&self) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::is_personal),
            Self::Not(part) => part.is_personal(),
            Self::Compare(left, _, right) => left.is_personal() || right.is_personal(),
            Self::Ended(_) => false,
            Self::Blow(_) => true,
        }
    }
    /// Whether it, or any condition inside it, passes `test`.
    pub(crate) fn mentions(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.mentions(test)),
                Self::Not(part) => part.mentions(test),
                Self::Compare(..) | Self::Ended(_) | Self::Blow(_) => false,
            }
    }

    /// Reads a condition on the battle as a whole, in which there is no `Me`.
    pub(crate) fn read_impersonal(item: Item, names: &SymbolTable) -> Option<Self> {
        let condition = Self::read(item, names)?;
        if condition.is_personal() {
            let hint = "name a side, a species or a unit in place of Me, Target, Allies, Enemies, Within or Distance";
            return item.refuse("this condition needs a unit's point of view, and here there is none", hint);
        }
        Some(condition)
    }

    /// The counts of the lost and of the standing, if this is what `Out` is read as.
    pub(crate) fn as_out(&self) -> Option<[&Quantity; 2]> {
        let Self::All(parts) = self else { return None };
        let [lost, Self::Not(standing)] = parts.as_slice() else { return None };
        Some([lost.as_any(Measure::Lost)?, standing.as_any(Measure::Standing)?])
    }

    /// The same, with `Is(Target, ...)` asking about a target that has gone out, and not about one that stands.
    pub(super) fn of_fallen_target(self) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::of_fallen_target).collect();
        match self {
            _ if self.as_out().is_some() => self,
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
            Self::Not(inner) => inner.of_fallen_target().negated(),
            Self::Compare(Quantity::Of(Measure::Standing, units), order, other)
                if units.0.len() > 1 && units.0.contains(&Filter::Target) =>
            {
                Self::Compare(Quantity::Of(Measure::Lost, units), order, other)
            }
            Self::Compare(..) | Self::Ended(_) | Self::Blow(_) => self,
        }
    }

    /// The count, if this says that it is above 0.
    fn as_any(&self, measure: Measure) -> Option<&Quantity> {
        match self {
            Self::Compare(count @ Quantity::Of(of, _), Ordering::Greater, Quantity::Number(0.0)) if *of == measure => {
                Some(count)
            }
            _ => None,
        }
    }

    pub(crate) fn read(item: Item, names: &SymbolTable) -> Option<Self> {
        let form = item.variant("condition", Self::TAGS)?;
        let parts = || Some(form.value("[..., ...]")?.each(|part| Self::read(part, names)));
        let units = |item| Selector::read(item, names);
        let any =
            |measure, units| Self::Compare(Quantity::Of(measure, units), Ordering::Greater, Quantity::Number(0.0));
        let any_stand = |units| any(Measure::Standing, units);
        match form.tag {
            "All" => parts().map(Self::All),
            "Any" => parts().map(Self::Any),
            "Not" => Self::read(form.value("Draw")?, names).map(Self::negated),
            "Always" => form.bare(Self::ALWAYS),
            "AtLeast" | "AtMost" | "Above" | "Below" | "Exactly" | "Between" => Self::read_comparison(form, names),
            "Exists" => units(form.value("Heroes")?).map(any_stand),
            "Out" => {
                // Reinforcements that have yet to come, and a leader who got away, are not out.
                let units = units(form.value("\"a unit\"")?)?;
                Some(Self::All(vec![any(Measure::Lost, units.clone()), any_stand(units).negated()]))
            }
            "Is" => {
                let [who, what] = form.values("Target, Armoured")?.map(units);
                Some(any_stand(Selector([who?.0, what?.0].concat())))
            }
            "Won" => names.read(form.value("\"a side\"")?).map(|side| Self::Ended(Ending::Won(side))),
            "Draw" => form.bare(Self::Ended(Ending::Draw)),
            "Timeout" => form.bare(Self::Ended(Ending::Timeout)),
            "Defending" => form.bare(Self::Blow(BlowFact::Attacking).negated()),
            _ => Self::read_blow_fact(form, names).map(Self::Blow),
        }
    }

    fn read_comparison(form: Variant, names: &SymbolTable) -> Option<Self> {
        let quantity = |item| Quantity::read(item, names);
        let at_least = |left, right| Self::Compare(left, Ordering::Less, right).negated();
        if form.tag == "Between" {
            let [value, low, high] = form.values("Round, 4, 6")?.map(quantity);
            return Some(Self::All(vec![at_least(value.clone()?, low?), at_least(high?, value?)]));
        }
        let [left, right] = form.values("Round, 4")?.map(quantity);
        let (left, right) = (left?, right?);
        Some(match form.tag {
            "AtLeast" => at_least(left, right),
            "AtMost" => at_least(right, left),
            "Above" => Self::Compare(left, Ordering::Greater, right),
            "Below" => Self::Compare(left, Ordering::Less, right),
            _ => Self::Compare(left, Ordering::Equal, right),
        })
    }

    fn read_blow_fact(form: Variant, names: &SymbolTable) -> Option<BlowFact> {
        match form.tag {
            "Surface" => Some(BlowFact::Surface(form.value("\"point\"")?.name()?.to_owned())),
            "Grip" => form.value("OneHand")?.choice("grip", &Grip::NAMES).map(BlowFact::Grip),
            "Manoeuvre" => form.value("Disarm")?.choice("manoeuvre", &Manoeuvre::NAMES).map(BlowFact::Manoeuvre),
            "Tactic" => form.value("Charge")?.choice("tactic", &Order::NAMES).map(BlowFact::Tactic),
            "DamageType" => names.read(form.value("\"fire\"")?).map(BlowFact::DamageType),
            "Strong" => form.bare(BlowFact::Style(Style::Strong)),
            "Charging" => form.bare(BlowFact::Charging),
            "Ranged" => form.bare(BlowFact::Ranged),
            _ => form.bare(BlowFact::Attacking),
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Not(part) => *part,
            other => Self::Not(Box::new(other)),
        }
    }
}
