//! What an ability or an item does, in words.

use super::conditions::condition;
use crate::effect::{Damage, Effect, PlaceEffect, UnitEffect};
use crate::narration::{StyledLine, counted};
use crate::scenario::{AbilityDef, CompiledScenario, Extent};

/// An ability's effects, and then its range, cost and other terms.
pub(super) fn describe(compiled: &CompiledScenario, ability: &AbilityDef) -> Vec<StyledLine> {
    let terms = [
        (ability.energy.0 > 0).then(|| format!("{} energy", ability.energy)),
        (ability.mana > 0).then(|| format!("{} mana", ability.mana)),
        match ability.area {
            Extent::NONE => None,
            Extent::Radius(radius) => Some(format!("reaches {} around its mark", counted(radius, "hex"))),
            Extent::Line(length) => Some(format!("a line of {}", counted(length, "hex"))),
            Extent::Cone(length) => Some(format!("a cone of {}", counted(length, "hex"))),
        },
        ability.check.map(|(specialty, stat)| format!("needs a check of {specialty:?} against {stat:?}")),
        (ability.cooldown > 0).then(|| format!("ready again after {}", counted(ability.cooldown, "turn"))),
        Some(if ability.ends_turn { "ends the turn" } else { "need not end the turn" }.to_owned()),
    ];
    let terms = StyledLine::join(terms.into_iter().flatten(), ", ");
    vec![format!("{}: {}", ability.name, effects(compiled, &ability.effects)).into(), terms]
}

pub(super) fn effects(compiled: &CompiledScenario, effects: &[Effect]) -> String {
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
        Effect::Place(PlaceEffect::Leap) => "its user leaps there".to_owned(),
        Effect::Unit(UnitEffect::Swap) => "changes places with its user".to_owned(),
        Effect::Unit(UnitEffect::Strike) => "an attack".to_owned(),
        Effect::Unit(UnitEffect::Transform(species)) => format!("turns into {}", names.name(*species)),
        Effect::Unit(UnitEffect::Hide) => "hides".to_owned(),
        Effect::Push(push) => {
            let moves = format!("{} {}", if push.is_pull { "pulls" } else { "pushes" }, counted(push.hexes, "hex"));
            if push.collision.is_empty() {
                moves
            } else {
                format!("{moves}, and on a collision ({})", effects(compiled, &push.collision))
            }
        }
        Effect::Drain(share) => format!("heals its user by {share} of the damage"),
        Effect::Delayed(rounds, inner) => {
            let when = match rounds {
                0 => "as this round ends".to_owned(),
                1 => "as the next round ends".to_owned(),
                _ => format!("{rounds} rounds after this one ends"),
            };
            format!("marks the area, and strikes it {when} ({})", effects(compiled, inner))
        }
        Effect::OnSelf(inner) => format!("on its user ({})", effects(compiled, inner)),
        Effect::Around(radius, inner) => format!("within {} ({})", counted(*radius, "hex"), effects(compiled, inner)),
        Effect::If(when, then, otherwise) if otherwise.is_empty() => {
            format!("if {} ({})", condition(names, when), effects(compiled, then))
        }
        Effect::If(when, then, otherwise) => {
            format!(
                "if {} ({}), or else ({})",
                condition(names, when),
                effects(compiled, then),
                effects(compiled, otherwise)
            )
        }
        Effect::Chance(chance, inner) => format!("{chance} of the time ({})", effects(compiled, inner)),
        Effect::Unless(test, inner) => {
            format!("unless {:?} reaches {} ({})", test.specialty, test.target, effects(compiled, inner))
        }
    }
}
