//! Plain mistakes that would mislead a designer about what a unit is worth.

use hexfray::Command;

use super::{assert_rounds, position, scenario, side, wins};

#[test]
fn an_archer_makes_way_in_a_corridor() {
    let rest = r##"map: Rows([". . # # # # . . . .", " . . . . . . . . . .", ". . # # # # . . . ."]), zones: {"gate": [(7, 1)]},"##;
    let ours = r#"objective: Exists(["Runner", In("gate")]),
        units: [(species: "man", at: (3, 1), weapon: "bow"), (species: "man", at: (0, 1), name: "Runner")]"#;
    let theirs =
        r#"policy: Idle, objective: AtLeast(Round, 6), units: [(species: "man", at: (9, 0), health: Points(90))]"#;
    assert!(wins(&scenario(rest, ours, theirs)) >= 80);
}

#[test]
fn it_draws_a_spare_bow_when_it_cannot_cross() {
    let rest = r#"map: Rows([". . . ~ ~ . . . .", " . . . ~ ~ . . . ."]),"#;
    let banks = position(rest, r#"(species: "me", at: (0, 0), spare: ["bow"])"#, r#"(species: "man", at: (8, 1))"#);
    assert_rounds(&banks, 2, |rounds| {
        rounds.commands.iter().any(|command| matches!(command, Command::Wield(_))) && rounds.attacks(1)
    });
}

#[test]
fn it_steps_behind_a_wall_under_fire_that_it_cannot_answer() {
    let rest = r#"map: Rows([
        ". . . . . ~ ~ . . . .", " . # . . . ~ ~ . . . .", ". # . . . ~ ~ . . . .", " . # . . . ~ ~ . . . .", ". . . . . ~ ~ . . . ."]),"#;
    let archer = side("Brute", r#"(species: "man", at: (10, 2), weapon: "bow", speed: 0)"#);
    let field = scenario(rest, &side("Tactician", r#"(species: "me", at: (2, 1), health: Points(12))"#), &archer);
    assert_rounds(&field, 12, |rounds| rounds.end.column == 0 && !rounds.fell(0));
}

#[test]
fn units_that_explode_when_they_fall_close_in() {
    let bomb = r#"(species: "sheep", at: (5, 2), initiative: 50, health: Points(1), on_out: [Blast(damage: Lethal, radius: 1, might: 10)])"#;
    // The hex between the last three touches them all.
    let men = [(3, 2), (9, 1), (10, 2), (9, 3)].map(|at| format!(r#"(species: "man", at: {at:?}, speed: 0),"#));
    assert_rounds(&position("", bomb, &men.concat()), 2, |rounds| rounds.ends_on(&[(9, 2)]));
}

/// The percentage that two men with `more` fields, and a plain one, win against three plain ones.
fn wins_with(more: &str) -> u64 {
    let ours = format!(r#"(species: "man", at: (1, 3)), (species: "man", at: (1, 1), count: 2, {more})"#);
    let theirs = r#"(species: "man", at: (10, 2)), (species: "man", at: (10, 4), count: 2)"#;
    wins(&scenario("", &side("Tactician", &ours), &side("Tactician", theirs)))
}

/// The sides are otherwise even, so that 28% is three standard errors below what no change would give.
#[test]
fn more_speed_or_a_free_riposte_does_not_clearly_lower_a_win_rate() {
    for more in ["speed: 16", "riposte: 5"] {
        let share = wins_with(more);
        assert!(share >= 28, "{share}% with {more}");
    }
}
