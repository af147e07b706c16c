//! What a reader must know beside an attack's figures: what they leave out, and where their lines come from.

use super::result::OmittedTrigger;
use crate::battle::{AttackParams, BattleView, Forecast, Manner};
use crate::effect::Occasion;
use crate::narration::occasion_words;
use crate::rules::Module;
use crate::scenario::UnitId;

/// The triggers that may fire between now and the attack, and those that it may set off on anyone whom it reaches.
pub(super) fn omitted_triggers(
    view: &BattleView,
    falls: &AttackParams,
    others: &[Forecast],
    name: impl Fn(UnitId) -> String,
) -> Vec<OmittedTrigger> {
    let mut found = Vec::new();
    for bearer in [falls.attacker, falls.target] {
        let comes_first = |on: Occasion| match on {
            Occasion::TurnBegins | Occasion::TurnEnds | Occasion::RoundEnds => true,
            Occasion::EnemyEnters(_) => (bearer == falls.attacker) == (falls.manner == Manner::Overwatch),
            _ => false,
        };
        for known in view.borne_by(bearer) {
            let earlier = known.triggers.0.iter().filter(|trigger| comes_first(trigger.on));
            found.extend(earlier.map(|trigger| (bearer, known.label.text.as_str(), trigger.on)));
        }
    }
    for target in [falls.target].into_iter().chain(others.iter().map(|other| other.target)) {
        found.extend(view.triggers_after(&AttackParams { target, ..*falls }));
    }
    let mut omitted = Vec::new();
    for (bearer, source, on) in found {
        let trigger = OmittedTrigger { unit: name(bearer), name: source.to_owned(), when: occasion_words(on) };
        if !omitted.contains(&trigger) {
            omitted.push(trigger);
        }
    }
    omitted
}

/// Sentences on the stacks and the auras behind the ledger's lines, and on what would keep the attack from being made.
pub(super) fn notes(
    view: &BattleView,
    params: &AttackParams,
    own: &Forecast,
    name: impl Fn(UnitId) -> String,
) -> Vec<String> {
    let lines = || own.ledger.attack.lines().iter().chain(own.ledger.damage.lines());
    let is_entered = |label: &str| lines().any(|line| line.name.as_deref() == Some(label));
    let (attacker, mut notes) = (params.attacker, Vec::new());
    for unit in [attacker, own.target] {
        for held in view.statuses(unit).iter().filter(|held| held.stacks > 1) {
            let status = &view.defs().statuses[held.status.index()].label.text;
            notes
                .extend(is_entered(status).then(|| format!("{} has {status} {} times over.", name(unit), held.stacks)));
        }
    }
    for bearer in view.everything() {
        for known in view.borne_by(bearer).filter(|known| is_entered(&known.label.text)) {
            let is_near = |radius| [attacker, own.target].iter().any(|&unit| view.gap(bearer, unit) <= radius);
            if known.aura.as_ref().is_some_and(|aura| is_near(aura.radius)) {
                notes.push(format!("{} has the aura {}.", name(bearer), known.label.text));
            }
        }
    }
    if let Some(taunter) = view.taunter(attacker).filter(|&taunter| taunter != params.target) {
        notes.push(format!("{} is taunted, and may aim only at {}.", name(attacker), name(taunter)));
    }
    if params.manner == Manner::Overwatch && !view.has(Module::Overwatch) {
        notes.push("This scenario does not have the module Overwatch, so no battle of it has this shot.".to_owned());
    }
    notes
}
