//! A declared action, as one request for each of its attacks.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Refusal;
use super::request::{self, Amount, AttackMode, Modifiers, Target, Weapon};
use crate::rules::Ruleset;

const MAX_ATTACKS: usize = 16;

/// The fields that are never read are the caller's own, and are only checked for their type.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
struct Action {
    action_id: Option<String>,
    #[serde(rename = "tacticalGameId")]
    _tactical_game_id: Option<String>,
    character_id: Option<String>,
    #[serde(rename = "actionType")]
    _action_type: Option<ActionType>,
    #[serde(rename = "round")]
    _round: Option<u32>,
    action_points: Option<Amount>,
    attacks: Vec<Declared>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ActionType {
    Attack,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
struct Declared {
    attack_mode: AttackMode,
    target_id: Option<String>,
    parry: Option<Parry>,
    status: Option<DeclaredStatus>,
    modifiers: Modifiers,
    weapon: Weapon,
    target: Target,
    seed: Option<u64>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
struct Parry {
    target_id: Option<String>,
    value: Amount,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum DeclaredStatus {
    Draft,
}

/// One request for each attack. The action supplies the parry, haste and number of targets that an attack leaves out.
pub(super) fn attack_requests(sent: &Value, rules: &Ruleset) -> Result<Vec<Value>, Refusal> {
    let action: Action = request::read(sent)?;
    if !(1..=MAX_ATTACKS).contains(&action.attacks.len()) {
        let message = format!("an action has 1 to {MAX_ATTACKS} attacks");
        return Err(Refusal::Invalid { field: Some("attacks".to_owned()), message });
    }
    let targets = action.attacks.iter().map(|attack| &attack.target_id).collect::<BTreeSet<_>>().len();
    let missing = action.action_points.map_or(0, |points| (rules.attack_energy.0 as i32 - points.0).max(0));
    let sent = request::tidy(sent);
    let request = |(index, declared): (usize, &Declared)| {
        let own = &sent["attacks"][index];
        let given = |key: &str| if own[key].is_object() { own[key].clone() } else { json!({}) };
        let mut modifiers = given("modifiers");
        let mut fill = |section: &str, key: &str, value: i32| {
            if value != 0 && modifiers[section][key].is_null() {
                if !modifiers[section].is_object() {
                    modifiers[section] = json!({});
                }
                modifiers[section][key] = value.into();
            }
        };
        fill("rollModifiers", "parrying", declared.parry.as_ref().map_or(0, |parry| parry.value.0));
        fill("rollModifiers", "boActionPointsPenalty", rules.lines.haste.times(missing).0);
        fill("situations", "targets", if targets > 1 { targets as i32 } else { 0 });
        json!({
            "actionId": action.action_id,
            "sourceId": action.character_id,
            "targetId": declared.target_id,
            "attackMode": own["attackMode"],
            "modifiers": modifiers,
            "weapon": given("weapon"),
            "target": given("target"),
            "seed": declared.seed,
        })
    };
    Ok(action.attacks.iter().enumerate().map(request).collect())
}
