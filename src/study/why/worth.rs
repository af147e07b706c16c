//! What an ability is worth: the wins that its side loses when it may not use it.

use super::result::AbilityStats;
use crate::document::{Node, Value};
use crate::scenario::value_at;
use crate::stats::Estimate;
use crate::study::axis::path_key;
use crate::study::practice::Seeds;
use crate::study::{Error, Runner};
use crate::{Blueprint, Scenario};

/// Fights the first so many `battles` of `base` again without each ability that was used, and fills in its worth.
/// `blueprint` is what `base` was built from.
pub(in crate::study) fn measure_worth(
    abilities: &mut [AbilityStats],
    runner: &Runner,
    (blueprint, base): (&Blueprint, &Scenario),
    seed: u64,
    battles: u64,
) -> Result<(), Error> {
    /// How many variants are held at once.
    const GROUP: usize = 16;
    let mut used: Vec<_> = abilities.iter_mut().filter(|ability| ability.uses > 0).collect();
    runner.practice.plan(used.len());
    runner.monitor.expect(battles.saturating_mul(used.len().div_ceil(GROUP) as u64));
    for group in used.chunks_mut(GROUP).take_while(|_| !runner.monitor.is_stopped()) {
        let variant = |ability: &&mut AbilityStats| {
            let label = format!("{} without {}", ability.side, ability.name);
            Ok(runner.practised(&without(ability, blueprint, base)?, &label, Seeds::One))
        };
        let variants = group.iter().map(variant).collect::<Result<Vec<_>, Error>>()?;
        let shifts = runner.win_shifts(base, &variants, &runner.own_policies, seed, 0..battles);
        for (ability, shifts) in group.iter_mut().zip(shifts) {
            let shift = base.side(&ability.side).map(|side| shifts[side.index()]);
            let shift = shift.filter(|shift| shift.wins.base.count > 0);
            ability.worth = shift.map(|shift| Estimate::weighted_sum([(-1.0, shift.change())]));
        }
    }
    Ok(())
}

/// The scenario in which the ability's `when` never holds for its side. Other sides keep it.
fn without(ability: &AbilityStats, blueprint: &Blueprint, base: &Scenario) -> Result<Scenario, Error> {
    let by_setup: Vec<_> = base.compiled_setups().iter().map(|setup| changes(ability, &setup.tree)).collect();
    let mut blueprint = blueprint.clone();
    let mut set = |change: &str| blueprint.set_from("worth", change).map(drop);
    if by_setup.iter().all(|own| *own == by_setup[0]) {
        by_setup[0].iter().try_for_each(|change| set(change))?;
    } else {
        for (setup, changes) in base.setups().zip(&by_setup) {
            changes.iter().try_for_each(|change| set(&format!("setups.{}.{change}", path_key(setup))))?;
        }
    }
    Ok(blueprint.build()?)
}

/// The overrides that forbid it in one set-up, and that leave it to those which are `like` it.
fn changes(ability: &AbilityStats, tree: &Node) -> Vec<String> {
    let section = if ability.is_item { "items" } else { "abilities" };
    let when = |name: &str| {
        let when = value_at(tree, &[section, name, "when"]).filter(|when| !matches!(when.value, Value::None));
        when.map_or_else(|| "Always".to_owned(), |when| when.to_string())
    };
    let change = |(name, node): (&String, &Node)| {
        let when = match *name == ability.name {
            true => format!("All([{}, Not(Is(Me, Side({:?})))])", when(name), ability.side),
            false => node.get("like")?.as_text().filter(|like| *like == ability.name).map(|_| when(name))?,
        };
        Some(format!("{section}.{}.when={when}", path_key(name)))
    };
    tree.get(section)
        .into_iter()
        .flat_map(Node::entries)
        .map(|entry| (&entry.key, &entry.node))
        .filter_map(change)
        .collect()
}
