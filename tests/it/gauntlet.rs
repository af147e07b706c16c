//! What a party carries from battle to battle, in scenarios where no roll matters.

use hexfray::study::Gauntlet;
use hexfray::{Command, Policy, Turn};
use serde_json::Value;

use crate::support::{assert_near, assert_no_flag, assert_printed, assert_refused, json, output, write};

/// The hero casts its spell once a battle if it has the mana, and wins when the round ends.
const TRIAL: &str = r#"(
    map: Rect(width: 9, height: 3),
    abilities: {"spell": (energy: 6, mana: 1, effects: [Damage(damage: Light, roll: false)])},
    items: {"potion": (effects: [Heal(1)])},
    species: {"hero": (abilities: ["spell"], mana: 9), "bystander": ()},
    sides: [
        (name: "Party", policy: Script([(do: Cast("spell", Me)), (do: Wait)]), objective: Always, units: [
            (species: "hero", name: "Ann", at: (0, 0)),
        ]),
        (name: "Foes", policy: Idle, units: [(species: "bystander", at: (8, 0))]),
    ],
)"#;
const LETHAL: &str = "--set 'abilities.spell.effects=[Damage(damage: Lethal, roll: false)]'";

/// `B` in the steps is a battle of the trial.
fn with_command<T>(steps: &str, run: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "trial.ron", TRIAL);
    let steps = steps.replace("B,", "Battle(\"trial.ron\"),");
    run(&format!(
        "gauntlet {} -n 4",
        write(folder.path(), "g.ron", format!("Gauntlet(party: \"Party\", steps: [{steps}])"))
    ))
}

fn gauntlet(steps: &str, flags: &str) -> Value {
    with_command(steps, |command| json(&format!("{command} {flags}")))
}

/// One figure of each battle, in parts of `whole`.
fn figures(gauntlet: &Value, key: &str, whole: f64) -> Vec<i64> {
    let battles = gauntlet["battles"].as_array().unwrap().iter();
    battles.map(|battle| (battle[key].as_f64().unwrap() * whole).round() as i64).collect()
}

#[test]
fn real_wounds_and_energy_carry_over_and_a_days_rest_restores_energy_and_one_box() {
    let result = gauntlet("B, B, EndScene, B, Rest, B, Rest(3), B,", "");
    assert_eq!(figures(&result, "health", 7.0), [7, 6, 5, 5, 7]);
    assert_eq!(figures(&result, "energy", 30.0), [30, 24, 18, 30, 30]);
    assert_eq!(figures(&result, "day", 1.0), [1, 1, 1, 2, 5]);
    assert_eq!(figures(&result, "scene", 1.0), [1, 1, 2, 3, 4]);
    assert_near(&result["completion_rate"], 1.0);
}

#[test]
fn virtual_wounds_last_until_the_scene_ends() {
    let result = gauntlet("B, B, B, EndScene, B,", "--set species.hero.hero_points=1");
    assert_eq!(figures(&result, "health", 7.0), [7, 6, 5, 7]);
}

#[test]
fn hero_points_return_when_a_battle_ends() {
    let result = gauntlet("B, B, B,", &format!("{LETHAL} --set species.hero.hero_points=1"));
    assert_eq!(figures(&result, "standing", 1.0), [1, 1, 1]);
}

#[test]
fn mana_comes_back_only_with_rest() {
    let result = gauntlet("B, B, EndScene, B, Rest, B, B,", "--set species.hero.mana=1");
    assert_eq!(figures(&result, "energy", 30.0), [30, 24, 24, 30, 24]);
}

#[test]
fn a_transformed_member_takes_its_own_form_again_with_the_same_share_of_health() {
    // As a bear it loses 10 of 40 points, and so 5 of its own 20. The second battle has no bears.
    let spell =
        r#"abilities.spell.effects=[Transform(\"bear\"), Damage(damage: Light, points: 10, roll: false), Energy(-5)]"#;
    let steps = format!(r#"Battle(file: "trial.ron", set: ["{spell}"]), B, B,"#);
    let result = gauntlet(&steps, "--set species.hero.health=20 --set 'species.bear=(health: 40, energy: 10)'");
    assert_eq!(
        (figures(&result, "health", 20.0), figures(&result, "energy", 30.0)),
        (vec![20, 15, 14], vec![30, 15, 9])
    );
}

#[test]
fn a_potion_that_is_drunk_stays_drunk() {
    let flags = r#"--set 'species.hero.belt=["potion"]' --set species.hero.wounds=[Light,Light]
        --set 'sides.Party.policy=Script([(do: Use("potion")), (do: Wait)])'"#;
    assert_eq!(figures(&gauntlet("B, B, B,", flags), "health", 7.0), [5, 6, 6]);
}

#[test]
fn the_dead_stay_dead_and_a_dying_hero_is_back_after_a_rest() {
    let result = gauntlet("B, B, Rest, B,", LETHAL);
    assert_eq!(figures(&result, "standing", 1.0), [1, 0, 0]);
    assert_eq!(result["members"][0]["deaths"], serde_json::json!([4, 0, 0]));
    let twice =
        "--set 'abilities.spell.effects=[Damage(damage: Lethal, roll: false), Damage(damage: Lethal, roll: false)]'";
    let result = gauntlet("B, B, Rest, B,", &format!("{twice} --set species.hero.hero_points=1"));
    assert_eq!(figures(&result, "standing", 1.0), [1, 0, 1]);
}

#[test]
fn a_run_ends_at_the_first_battle_that_is_not_won() {
    let result = gauntlet(r#"B, Battle(file: "trial.ron", set: ["sides.Party.objective=none"]), B,"#, "");
    assert_eq!(figures(&result, "reached", 1.0), [4, 4, 0]);
    assert_eq!(figures(&result, "timeouts", 1.0), [0, 4, 0]);
    assert_eq!((&result["completed"], &result["battles"][2]["win_rate"]), (&0.into(), &Value::Null));
}

#[test]
fn the_example_gives_the_same_on_any_threads_and_starts_with_the_battles_of_sim() {
    const FLAGS: &str = "-n 30 --set sides.*.policy=Brute --set species.goblin.skills.melee=8";
    let command = format!("gauntlet scenarios/gauntlets/barrow.ron {FLAGS}");
    assert_eq!(output(&format!("{command} --threads 1")), output(&format!("{command} --threads 3")));
    let sim = json(&format!("sim scenarios/gauntlets/barrow/road.ron {FLAGS}"));
    assert_eq!(json(&command)["battles"][0]["wins"], sim["sides"][0]["wins"]);
}

#[test]
fn a_faulty_gauntlet_is_refused_at_its_line() {
    for (steps, words) in [
        ("Rset, B,", "`Rest`"),
        ("Rest", "no battle"),
        (r#"Battle("lost.ron")"#, "lost.ron"),
        (r#"Battle(file: "trial.ron", set: ["sides.Party.name=Band"])"#, "no side `Party`"),
        (r#"Battle(file: "trial.ron", set: ["species.hero.speeed=1"])"#, "`speed`"),
        (r#"B, Battle(file: "trial.ron", set: ["species.hero.vitality=9"])"#, "other health"),
    ] {
        with_command(steps, |command| assert_refused(command, &[words, "g.ron:1"]));
    }
    assert_refused("gauntlet scenarios/ford.ron", &["not a gauntlet"]);
}

#[test]
fn check_knows_a_gauntlet_and_other_commands_point_to_its_own() {
    const BARROW: &str = "scenarios/gauntlets/barrow.ron";
    assert!(output(&format!("check {BARROW}")).contains("ok, as a gauntlet"));
    assert_refused(&format!("check {BARROW} --set species.knigt.speed=2"), &["did you mean `knight`"]);
    assert_refused(&format!("sim {BARROW}"), &["hexfray gauntlet"]);
}

fn brute_barrow() -> Gauntlet {
    Gauntlet::load_with("scenarios/gauntlets/barrow.ron", &["sides.*.policy=Brute"]).unwrap()
}

#[test]
fn the_library_gives_what_the_program_prints() {
    let report = brute_barrow().runs(10).seed(4).run().unwrap();
    let command = "gauntlet scenarios/gauntlets/barrow.ron --set sides.*.policy=Brute -n 10 --seed 4";
    assert_printed(command, &report, &report.to_text(), &report.to_csv());
    assert_no_flag(
        Gauntlet::load_with("scenarios/gauntlets/barrow.ron", &["species.knigt.speed=2"]).unwrap_err(),
        "knight",
    );
}

#[test]
fn a_party_wins_every_battle_against_a_policy_that_never_acts() {
    struct Still;
    impl Policy for Still {
        fn decide(&mut self, _: &mut Turn<'_>) -> Command {
            Command::EndTurn
        }
    }
    let [party, foes] = ["Party", "Foes"].map(|name| brute_barrow().side(name).unwrap());
    assert_eq!(brute_barrow().runs(3).policy(foes, || Still).run().unwrap().completed, 3);
    assert_eq!(brute_barrow().runs(3).policy(party, || Still).run().unwrap().battles[0].wins, 0);
}

#[test]
fn a_map_that_the_gauntlet_sets_is_found_from_its_folder_on_disk_and_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["field.tmx", "field.tsx"] {
        write(folder.path(), name, std::fs::read(format!("tests/it/files/{name}")).unwrap());
    }
    write(folder.path(), "trial.ron", TRIAL.replace("at: (8, 0)", "at: (1, 0)"));
    write(
        folder.path(),
        "day.ron",
        r#"(party: "Party", set: ["map=Tiled(\"field.tmx\")"], steps: [Battle("trial.ron")])"#,
    );
    let path = folder.path().join("day.ron");
    let gauntlet = Gauntlet::load(&path).unwrap();
    let names: Vec<_> = gauntlet.files_read().paths().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(names, ["day.ron", "field.tmx", "field.tsx", "trial.ron"]);

    folder.close().unwrap();
    let copy = Gauntlet::load_from_files(gauntlet.files_read(), &path, &[]).unwrap();
    assert_eq!(copy.runs(3).run().unwrap().completed, 3);
}

#[test]
fn run_shows_a_later_battle_with_the_party_as_the_earlier_ones_left_it() {
    let energy = |flags: &str| {
        let told = with_command("B, B, B,", |own| {
            json(&format!("{} {flags}", own.replace("gauntlet", "run").replace("-n 4", "")))
        });
        told["events"][0]["scene"]["units"][0]["state"]["energy"].clone()
    };
    assert_eq!(["--fight 1", "--fight 2", ""].map(energy), [30, 24, 18].map(Value::from));
}

#[test]
fn two_gauntlets_are_compared_on_the_same_dice() {
    let hopeless = "--with sides.Party.objective=none";
    let [same, worse] = ["--with species.bystander.speed=1", hopeless].map(|change| gauntlet("B, B, B,", change));
    assert_near(&same["difference"]["value"], 0.0);
    assert_near(&worse["difference"]["value"], -1.0);
    assert_eq!(
        with_command("B, B, B,", |own| json(&format!("{} {hopeless}", own.replace("gauntlet", "compare")))),
        worse
    );
}
