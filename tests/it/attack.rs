//! `hexfray attack`.

use serde_json::{Value, json};

use crate::scenarios::FILES;
use crate::support::{hexfray, output};

#[track_caller]
pub(super) fn attack(request: &Value, flags: &str) -> Value {
    let result = hexfray(&format!("attack - {flags}")).write_stdin(request.to_string()).assert().success();
    serde_json::from_slice(&result.get_output().stdout).unwrap()
}

/// The lines of the attack roll, by name.
pub(super) fn lines(attack: &Value) -> Value {
    let lines = attack["calculated"]["boModifiers"].as_array().unwrap().iter();
    lines.map(|line| (line["name"].as_str().unwrap(), line["value"].clone())).collect()
}

#[test]
fn each_line_that_is_not_zero_is_listed_and_summed() {
    let attack: Value = serde_json::from_str(&output(&format!("attack {FILES}/request.json --draft"))).unwrap();
    let expected = json!({"bo": 65, "bd": -30, "higher_ground": 10, "cover": -20, "parry": -15, "bo_pace_penalty": -25,
        "footwork": 25, "bo_injury_penalty": -10, "bo_fatigue_penalty": -5, "custom": 5});
    assert_eq!(lines(&attack), expected);
    assert_eq!((&attack["calculated"]["totalBo"], &attack["status"]), (&json!(0), &json!("draft")));
    assert_eq!(attack["calculated"]["ignored"], json!(["cooking", "glowing"]));
}

#[test]
fn every_declared_situation_applies_as_its_kind_of_attack_has_it() {
    let situations = json!({
        "sizeDifference": 2, "disabledDb": true, "surprised": true, "stunned": true, "prone_attacker": true,
        "proneDefender": true, "restrictedQuarters": "cramped", "positionalAttacker": "to_flank",
        "positionalDefender": "rear", "rangedAttackInMelee": true, "range": 21, "flyingDefenseBonus": true,
        "cover": "full", "dodge": "partial", "offHand": true, "twoHanded": true, "dodgingAttacker": true,
    });
    let of = |kind| {
        let modifiers = json!({"attackType": kind, "rollModifiers": {"bd": 40, "rangePenalty": -7},
            "situations": situations, "calledShot": {"calledShot": "arm"}, "skills": [{"name": "addrenal_defense"}]});
        lines(&attack(&json!({"modifiers": modifiers, "target": {"shield": "large"}}), "--draft"))
    };
    let with = |more: Value| {
        let mut lines = json!({"size_difference": -10, "surprised": 25, "stunned": 20, "prone_attacker": -50,
            "restricted_quarters": -50, "flying_defense_bonus": -10, "dodge": -10, "off_hand": -20,
            "called_shot": -25, "range_penalty": -7});
        lines.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        lines
    };
    let melee = json!({"prone_defender": 30, "positional_attacker": -30, "positional_defender": 35, "cover": -50,
        "two_handed": 10});
    let ranged = json!({"prone_defender": -30, "ranged_attack_in_melee": -20, "range": -25, "cover": -100,
        "shield_db_bonus": -25});
    assert_eq!(of("melee"), with(melee));
    assert_eq!(of("ranged"), with(ranged));
}

#[test]
fn a_skill_is_worth_at_most_as_much_as_its_situation_and_nothing_without_it() {
    let with = |declared: bool, value: i32, flags: &str| {
        let skills = ["restricted-quarters", "called_shot", "ambidextrous", "Higher ground"];
        let mut modifiers = json!({"skills": skills.map(|name| json!({"name": name, "value": value}))});
        if declared {
            modifiers["situations"] = json!({"restrictedQuarters": "cramped", "offHand": true, "higherGround": true});
            modifiers["calledShot"] = json!({"calledShot": "leg"});
        }
        let attack = attack(&json!({"modifiers": modifiers}), &format!("--draft {flags}"));
        assert_eq!(attack["calculated"]["ignored"], json!([]));
        let names = ["restricted_quarters_skill", "called_shot_skill", "ambidexterity", "higher_ground_skill"];
        (names.map(|name| lines(&attack)[name].as_i64().unwrap_or(0)), attack["calculated"]["totalBo"].clone())
    };
    // The situations come to -50 - 25 - 20 + 10.
    assert_eq!(with(true, 5, ""), ([5, 5, 5, 5], json!(-65)));
    assert_eq!(with(true, 90, ""), ([50, 25, 20, 10], json!(20)));
    assert_eq!(with(true, 1, ""), ([1, 1, 20, 1], json!(-62)));
    assert_eq!(with(true, 90, "--set rules.lines.off_hand=1"), ([50, 25, 0, 10], json!(30)));
    assert_eq!(with(false, 90, ""), ([0; 4], json!(0)));
}

#[test]
fn footwork_offsets_pace_only_in_melee() {
    let of = |kind| {
        let modifiers = json!({"attackType": kind, "rollModifiers": {"boPacePenalty": -50},
            "skills": [{"name": "footwork", "value": 30}]});
        lines(&attack(&json!({"modifiers": modifiers}), "--draft"))
    };
    assert_eq!(of("melee"), json!({"bo_pace_penalty": -50, "footwork": 30}));
    assert_eq!(of("ranged"), json!({"bo_pace_penalty": -50}));
}

#[test]
fn the_modifiers_come_back_as_they_were_sent() {
    let value = json!([0.1, -0.0, 1e300, u64::MAX, i64::MIN, null, "\u{0}\u{2028}\"🎲"]);
    let modifiers = json!({"skills": [{"value": value, "name": "juggling"}], "roll_modifiers": {"bo": 4.0}});
    assert_eq!(attack(&json!({"modifiers": modifiers}), "--draft")["modifiers"].to_string(), modifiers.to_string());
}

#[test]
fn it_hits_at_ten_and_each_step_doubles_the_points() {
    let request = json!({"modifiers": {"rollModifiers": {"bo": 40, "bd": 10}}});
    let label = |roll, damage| {
        attack(&request, &format!("--roll {roll} --damage-roll {damage}"))["result"]["labelResult"].clone()
    };
    assert_eq!([label(6, 15), label(7, 14), label(7, 15), label(17, 15), label(17, 2)], ["0", "2M", "4S", "8X", "0"]);
}

#[test]
fn the_armour_on_a_called_part_takes_a_category_off_unless_it_is_penetrated() {
    let label = |penetration| {
        let modifiers = json!({"rollModifiers": {"bo": 25}, "calledShot": {"calledShot": "head", "calledShotAT": 5}});
        let request = json!({"modifiers": modifiers, "weapon": {"penetration": penetration}});
        attack(&request, "--roll 10 --damage-roll 10")["result"]["labelResult"].clone()
    };
    assert_eq!([label(4), label(5)], ["1L", "2M"]);
}

#[test]
fn a_hit_by_ten_rolls_a_critical_to_which_size_and_slaying_add() {
    let request = json!({"modifiers": {"rollModifiers": {"bo": 105}, "situations": {"sizeDiference": 1},
        "features": [{"name": "slaying-attack", "value": "2"}]}});
    let criticals =
        |roll| attack(&request, &format!("--roll {roll} --critical-roll 13"))["result"]["criticals"].clone();
    assert_eq!(criticals(9), json!([]));
    assert_eq!((&criticals(10)[0]["total"], &criticals(10)[0]["name"]), (&json!(16), &json!("A deep cut")));
}

#[test]
fn a_type_that_names_both_kinds_is_melee_and_the_reply_says_so() {
    let of = |kind| attack(&json!({"modifiers": {"attackType": kind, "situations": {"cover": "partial"}}}), "--draft");
    assert_eq!(lines(&of("ranged|melee")), json!({"cover": -10}));
    assert!(of("ranged|melee")["calculated"]["notes"][0].as_str().unwrap().contains("taken as melee"));
    assert_eq!(of("melee")["calculated"]["notes"], json!([]));
}

#[test]
fn house_rules_change_a_line() {
    let request = json!({"modifiers": {"situations": {"higherGround": true}}});
    assert_eq!(lines(&attack(&request, "--set rules.lines.higher_ground=2")), json!({"higher_ground": 20}));
}

#[test]
fn an_unknown_field_or_value_is_named_with_what_is_allowed() {
    for (request, words) in [
        (r#"{"modifiers": {"situations": {"cover": "some"}}}"#, ["modifiers.situations.cover", "\"some\"", "`half`"]),
        (r#"{"modifiers": {"situations": {"mud": true}}}"#, ["modifiers.situations", "`mud`", "`higherGround`"]),
        (r#"{"modifiers": {"attackType": "thrown"}}"#, ["attackType", "`melee`", "`ranged`"]),
        (r#"{"modifiers": {"rollModifiers": {"bo": 1e99}}}"#, ["bo", "whole number", "10000"]),
        (r#"{"modifiers": {"rollModifiers": {"bo": NaN}}}"#, ["NaN", "Infinity", "plain"]),
        ("{\n\"modifiers\" {", ["not JSON", "line 2", "column"]),
    ] {
        let result = hexfray("attack -").write_stdin(request).assert().code(2);
        let message = String::from_utf8_lossy(&result.get_output().stderr).into_owned();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}
