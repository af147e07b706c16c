//! A trait's or a status's triggers and aura, in words.

use super::abilities::effects;
use super::conditions::{condition, units};
use crate::effect::{Aura, Condition, Effect, Flag, Modifier, Occasion, Quantity, Restriction, Trigger};
use crate::narration::{StyledLine, TextStyle, counted, occasion_words, styled};
use crate::scenario::{CompiledScenario, Trait};

/// A line for each trigger, for the aura, and for the rules of movement that it lifts.
pub(super) fn describe(compiled: &CompiledScenario, known: &Trait) -> Vec<StyledLine> {
    let triggers = known.triggers.0.iter().filter(|each| each.is_reaction() && each.on != Occasion::BattleBegins);
    let is_freedom = |each: &Modifier| matches!(each, Modifier::Flag(Flag::IgnoresZones | Flag::IgnoresOpportunity));
    let freedoms = Modifier::any(&known.modifiers, &is_freedom).then(|| modifiers(compiled, &known.modifiers));
    let lines = triggers.map(|each| trigger(compiled, each)).chain(known.aura.iter().map(|each| aura(compiled, each)));
    lines.chain(freedoms).map(|words| styled![TextStyle::Strong.on(&known.label.text), ": ", words]).collect()
}

/// Such as "when it is attacked: Light damage, on the attacker".
pub(super) fn trigger(compiled: &CompiledScenario, trigger: &Trigger) -> String {
    let other = match trigger.on {
        Occasion::Attacked => "the attacker",
        Occasion::Wounded | Occasion::HealthBelow(_) => "whoever did it",
        Occasion::Hits | Occasion::Kills => "the victim",
        Occasion::AllyFalls(_) => "that ally",
        Occasion::EnemyEnters(_) | Occasion::EnemyLeaves(_) => "that enemy",
        Occasion::BattleBegins
        | Occasion::TurnBegins
        | Occasion::TurnEnds
        | Occasion::RoundEnds
        | Occasion::Hook(_) => "itself",
    };
    let deeds = trigger.effects.iter().map(|each| match (each, effects(compiled, std::slice::from_ref(each))) {
        (Effect::OnSelf(inner), _) => format!("on itself ({})", effects(compiled, inner)),
        (Effect::Drain(share), _) => format!("it heals by {share} of the damage"),
        (_, words) => format!("on {other} ({words})"),
    });
    let limits = trigger.limit.filter(|_| !matches!(trigger.on, Occasion::HealthBelow(_))).into_iter();
    let limits = limits.flat_map(|limit| [(limit.per_round, "round"), (limit.per_battle, "battle")]);
    let limits = limits.filter(|(times, _)| *times < u16::MAX).map(|(times, span)| match times {
        1 => format!(", once a {span}"),
        _ => format!(", {times} times a {span}"),
    });
    let (when, deeds) = (proviso(compiled, &trigger.when), deeds.collect::<Vec<_>>().join("; "));
    format!("{}{when}{}: {deeds}", occasion_words(trigger.on), limits.collect::<String>())
}

fn aura(compiled: &CompiledScenario, aura: &Aura) -> String {
    let (whom, within) = (units(&compiled.names, &aura.affects), counted(aura.radius, "hex"));
    format!(
        "an aura on {whom} within {within}{}: {}",
        proviso(compiled, &aura.when),
        modifiers(compiled, &aura.modifiers)
    )
}

fn proviso(compiled: &CompiledScenario, when: &Condition) -> String {
    if *when == Condition::ALWAYS { String::new() } else { format!(", if {}", condition(&compiled.names, when)) }
}

fn modifiers(compiled: &CompiledScenario, list: &[Modifier]) -> String {
    let names = &compiled.names;
    let words = list.iter().map(|modifier| match modifier {
        Modifier::Add(stat, Quantity::Number(points)) => format!("{stat:?} {points:+}"),
        Modifier::Add(stat, amount) => format!("{stat:?} plus {}", amount.in_words(names)),
        Modifier::Multiply(stat, factor) => format!("{stat:?} times {factor}"),
        Modifier::Set(stat, amount) => format!("{stat:?} set to {}", amount.in_words(names)),
        Modifier::Forbid(Restriction::Turn) => "no turns".to_owned(),
        Modifier::Forbid(Restriction::Move) => "no moves".to_owned(),
        Modifier::Forbid(Restriction::Attack) => "no attacks".to_owned(),
        Modifier::Forbid(Restriction::Stance) => "no stances".to_owned(),
        Modifier::Forbid(Restriction::Abilities) => "no abilities".to_owned(),
        Modifier::Forbid(Restriction::Items) => "no items".to_owned(),
        Modifier::Flag(Flag::Taunted) => "they may aim only at it".to_owned(),
        Modifier::Flag(Flag::Guarded) => "it takes the attacks on those beside it".to_owned(),
        Modifier::Flag(Flag::IgnoresZones) => "ignores zones of control".to_owned(),
        Modifier::Flag(Flag::IgnoresOpportunity) => "draws no opportunity attacks".to_owned(),
        Modifier::If(when, inner) => format!("if {} ({})", condition(names, when), modifiers(compiled, inner)),
    });
    words.collect::<Vec<_>>().join(", ")
}
