//! What an ability or an item does, in words.

use crate::effect::{Damage, Effect, PlaceEffect, UnitEffect};
use crate::narration::{StyledLine, counted};
use crate::scenario::{AbilityDef, CompiledScenario};

/// An ability's effects, and then its range, cost and other terms.
pub(super) fn describe(compiled: &CompiledScenario, power: &AbilityDef) -> Vec<StyledLine> {
    let terms = [
        (power.energy.0 > 0).then(|| format!("{} energy", power.energy)),
        (power.mana > 0).then(|| format!("{} mana", power.mana)),
        (power.area > 0).then(|| format!("reaches {} around its mark", counted(power.area, "hex"))),
        power.check.map(|(specialty, stat)| format!("needs a check of {specialty:?} against {stat:?}")),
        (power.cooldown > 0).then(|| format!("ready again after {}", counted(power.cooldown, "turn"))),
        Some(if power.ends_turn { "ends the turn" } else { "need not end the turn" }.to_owned()),
    ];
    let terms = StyledLine::join(terms.into_iter().flatten(), ", ");
    vec![format!("{}: {}", power.name, effects(compiled, &power.effects)).into(), terms]
}

fn effects(compiled: &CompiledScenario, effects: &[Effect]) -> String {
    effects.iter().map(|each| effect(compiled, each)).collect::<Vec<_>>().join("; ")
}

fn effect(compiled: &CompiledScenario, effect: &Effect) -> String {
    let names = &compiled.names;
    let damage = |damage: &Damage| match damage.kind {
        Some(kind) => format!("{} {} damage", damage.category, names.name(kind)),
        None => format!("{} damage", damage.category),
    };
    match effect {
        Effect::Unit(UnitEffect::Damage(dealt)) => damage(dealt),
        Effect::Unit(UnitEffect::Heal(boxes)) => format!("heals {}", counted(*boxes, "box")),
        Effect::Unit(UnitEffect::Energy(change)) => format!("{change:+} energy"),
        Effect::Unit(UnitEffect::Mana(change)) => format!("{change:+} mana"),
        Effect::Unit(UnitEffect::Status(status, Some(rounds))) => {
            format!("{} for {}", names.name(*status), counted(*rounds, "round"))
        }
        Effect::Unit(UnitEffect::Status(status, None)) => names.name(*status).to_owned(),
        Effect::Unit(UnitEffect::Cure(status)) => format!("cures {}", names.name(*status)),
        Effect::Unit(UnitEffect::Slay) => "slays".to_owned(),
        Effect::Unit(UnitEffect::Disarm) => "disarms".to_owned(),
        Effect::Unit(UnitEffect::Give(item)) => format!("gives {}", names.name(*item)),
        Effect::Place(PlaceEffect::Cloud(cloud)) => format!("a cloud of {}", names.name(*cloud)),
        Effect::Place(PlaceEffect::Summon(species, count)) => format!("summons {count} of {}", names.name(*species)),
        Effect::Place(PlaceEffect::Blast(radius, dealt)) => {
            format!("a blast of {} within {}", damage(dealt), counted(*radius, "hex"))
        }
        Effect::Place(PlaceEffect::Become(kind)) => format!("becomes {}", names.name(*kind)),
        Effect::Place(PlaceEffect::Trigger(name)) => format!("sets off {}", names.name(*name)),
        Effect::Place(PlaceEffect::Vanish) => "its user leaves the map".to_owned(),
        Effect::OnSelf(inner) => format!("on its user ({})", effects(compiled, inner)),
        Effect::Around(radius, inner) => format!("within {} ({})", counted(*radius, "hex"), effects(compiled, inner)),
        Effect::If(_, then, otherwise) if otherwise.is_empty() => {
            format!("on a condition ({})", effects(compiled, then))
        }
        Effect::If(_, then, otherwise) => {
            format!("on a condition ({}), or else ({})", effects(compiled, then), effects(compiled, otherwise))
        }
        Effect::Chance(chance, inner) => format!("{chance} of the time ({})", effects(compiled, inner)),
        Effect::Unless(test, inner) => {
            format!("unless {:?} reaches {} ({})", test.specialty, test.target, effects(compiled, inner))
        }
    }
}
