//! Exact odds, which fight no battles.

use std::collections::BTreeMap;

use hexfray::rules::{Energy, Manoeuvre, Order, Stance, Tenths};
use hexfray::study::odds::{Action, Circumstance};
use hexfray::study::{AttackQuery, Duel};
use hexfray::{BattleKey, Coord};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::convert::{Fold, exception, from_json, value_error};
use crate::finding::{Finding, finding};
use crate::scenario::Scenario;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Attack {
    attacker: String,
    target: String,
    action: String,
    aim: Option<String>,
    spread: Option<u8>,
    stance: Option<Stance>,
    distance: Option<u32>,
    weapon: Option<String>,
    mode: Option<String>,
    situations: Vec<Circumstance>,
    statuses: BTreeMap<String, u8>,
    target_statuses: BTreeMap<String, u8>,
    parry: Option<u32>,
    wear: f64,
    moved: u32,
    energy: Option<u32>,
    tactic: Option<Order>,
    target_tactic: Option<Order>,
    attacker_at: Option<Coord>,
    target_at: Option<Coord>,
    seed: u64,
    battle: u64,
}

impl Attack {
    fn action(&self) -> PyResult<Action> {
        Ok(match (self.action.as_str(), &self.aim, self.spread) {
            ("attack", None, None) => Action::Normal,
            ("attack", Some(part), None) => Action::CalledShot(part.clone()),
            ("attack", None, Some(targets)) => Action::Spread(targets),
            (_, Some(_), _) | (_, _, Some(_)) => {
                return Err(value_error("aim and spread go only with a normal attack, and not with each other"));
            }
            ("strong", ..) => Action::Strong,
            ("burst", ..) => Action::Burst,
            ("bash", ..) => Action::Bash,
            ("overwatch", ..) => Action::Overwatch,
            (other, ..) => {
                Action::Manoeuvre(Manoeuvre::deserialize(serde_json::Value::from(other)).map_err(|error| {
                    value_error(format!("action: {error}, `attack`, `strong`, `burst`, `bash`, `overwatch`"))
                })?)
            }
        })
    }
}

#[pyfunction]
pub fn odds(py: Python<'_>, scenario: &Scenario, attack: &str) -> PyResult<Finding> {
    let attack: Attack = from_json(attack)?;
    let query = AttackQuery::new(&scenario.built, &attack.attacker, &attack.target)
        .action(attack.action()?)
        .battle(BattleKey { seed: attack.seed, index: attack.battle })
        .wear(Tenths((attack.wear * 10.0).round() as i32))
        .moved(attack.moved)
        .given(attack.stance, AttackQuery::stance)
        .given(attack.distance, AttackQuery::distance)
        .given(attack.weapon, AttackQuery::weapon)
        .given(attack.mode, AttackQuery::mode)
        .given(attack.situations, AttackQuery::situation)
        .given(attack.statuses, |query, (name, stacks)| query.attacker_status(name, stacks))
        .given(attack.target_statuses, |query, (name, stacks)| query.target_status(name, stacks))
        .given(attack.parry, AttackQuery::parry)
        .given(attack.energy.map(Energy), AttackQuery::energy)
        .given(attack.tactic, AttackQuery::attacker_order)
        .given(attack.target_tactic, AttackQuery::target_order)
        .given(attack.attacker_at, AttackQuery::attacker_at)
        .given(attack.target_at, AttackQuery::target_at);
    Ok(finding!(py.detach(|| query.run()).map_err(exception)?, to_html))
}

#[pyfunction]
pub fn duel(py: Python<'_>, scenario: &Scenario, first: &str, second: &str) -> PyResult<Finding> {
    Ok(finding!(py.detach(|| Duel::new(&scenario.built, first, second).run()).map_err(exception)?, to_html))
}
