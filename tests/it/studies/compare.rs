//! `hexfray compare`, and `--policies`.

use super::{DUEL, MISSION, half_width, list, number, prose};
use crate::support::{assert_refused, json, output};

#[test]
fn a_change_that_changes_nothing_makes_a_difference_of_exactly_0() {
    for (scenario, change) in [
        ("scenarios/ford.ron -n 10", "species.guard.skills.melee=4"),
        (&format!("{DUEL} -n 200"), "weapons.twig.damage=Serious"),
        (&format!("{MISSION} -n 40"), "rules.round_limit=50"),
    ] {
        let result = json(&format!("compare {scenario} --with {change}"));
        assert_eq!(list(&result["sides"]).len(), 2);
        assert!(list(&result["sides"]).iter().chain([&result["rounds"]]).all(|shift| shift["difference"] == 0.0));
        assert!(result["winners_changed"] == 0 && result["example"].is_null());
    }
}

#[test]
fn pairing_needs_at_most_half_the_battles_of_two_separate_runs() {
    let result = json(&format!("compare {DUEL} -n 5000 --with species.first.skills.melee=4"));
    let red = &result["sides"][0];
    let variance = |arm: &str| number(&red[arm]["value"]) * (1.0 - number(&red[arm]["value"])) / 5_000.0;
    let apart = 1.96 * (variance("base") + variance("variant")).sqrt();
    let gain = (apart / half_width(red)).powi(2);
    assert!(gain >= 2.0 && (number(&result["pairing_gain"]) - gain).abs() < 0.01, "{gain}");
}

#[test]
fn each_arm_is_the_batch_that_sim_fights_pooled_and_by_setup() {
    let change = "'species.<b>.skills.melee=9'";
    let result = json(&format!("compare {MISSION} -n 100 --with {change}"));
    let [base, variant] = ["", &format!("--set {change}")].map(|flags| json(&format!("sim {MISSION} -n 100 {flags}")));
    for part in ["/sides/0", "/setups/0/sides/0", "/setups/1/sides/1"] {
        let [before, after] = [&base, &variant].map(|arm| number(&arm.pointer(part).unwrap()["win_rate"]));
        assert!((number(&result.pointer(part).unwrap()["difference"]) - (after - before)).abs() < 1e-9);
    }
}

#[test]
fn what_the_sides_lose_to_timeouts_is_shown() {
    let arguments = format!("compare {DUEL} -n 50 --with rules.round_limit=2");
    let result = json(&arguments);
    let gained = number(&result["no_winner"]["difference"]);
    assert!(gained > 0.0 && (gained + super::total(&result["sides"], "difference")).abs() < 1e-9);
    assert!(prose(&arguments).contains("No winner 0.0%"));
}

#[test]
fn it_names_a_battle_whose_winner_changed_and_where_the_two_part() {
    let change = "species.first.skills.melee=6";
    let example = &json(&format!("compare {DUEL} -n 100 --with {change}"))["example"];
    assert!(example["base"]["event"] != example["variant"]["event"]);
    assert!(example["base"]["ending"] != example["variant"]["ending"]);
    for (arm, flags) in [("base", String::new()), ("variant", format!("--set {change}"))] {
        let story = prose(&format!("run {DUEL} --battle {} {flags}", example["battle"]));
        assert!(["event", "ending"].iter().all(|key| story.contains(example[arm][key].as_str().unwrap())), "{story}");
    }
}

#[test]
fn a_conclusion_that_depends_on_the_policy_is_flagged() {
    // Blue wins by far, unless nobody fights and Red's objective comes round.
    let siege = "--set 'sides.Red.objective=AtLeast(Round, 20)' --set species.second.skills.melee=10";
    let flips = &json(&format!("sim {DUEL} {siege} -n 60 --policies Brute,Idle"))["flips"];
    assert_eq!(flips[0]["answers"], serde_json::json!(["Blue", "Red"]));
    assert!(prose(&format!("sim {DUEL} {siege} -n 60 --policies Brute,Idle")).contains("A conclusion flips"));

    let steady = format!("compare {DUEL} -n 100 --with species.first.skills.melee=10 --policies Brute,Tactician");
    assert!(list(&json(&steady)["flips"]).is_empty());
    let sheet = super::rows(&output(&format!("{steady} --format csv")));
    assert!(sheet[0]["policy"] == "Brute" && sheet[sheet.len() - 1]["policy"] == "Tactician");
}

#[test]
fn a_conclusion_that_one_policy_cannot_confirm_is_no_flip_but_is_named() {
    let result = json(&format!("compare {DUEL} -n 50 --with species.first.skills.melee=10 --policies Brute,Idle"));
    assert!(list(&result["flips"]).is_empty());
    assert_eq!(result["unconfirmed"][0]["answers"], serde_json::json!(["it rises", "unclear"]));
}

#[test]
fn what_cannot_be_compared_is_refused() {
    for (flags, words) in [
        ("--with species.frist.speed=1", "`first`"),
        ("--with species.first.speed", "PATH=VALUE"),
        ("--with sides.Red.name=Green", "cannot be compared"),
        ("--with rules.round_limit=9 --side Bleu", "`Blue`"),
    ] {
        assert_refused(&format!("compare {DUEL} {flags}"), &[words]);
    }
}
