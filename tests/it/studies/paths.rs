//! A number in brackets goes by the words around it, as well as by its position.

use hexfray::Blueprint;

use super::DUEL;
use crate::support::json;

const YARD: &str = r#"(
    map: Rect(width: 6, height: 1),
    zones: {"gate": (from: (2, 0), to: (3, 0))},
    traits: {"cornered": (when: Below(Health(Me), 50), effects: [Add(Attack, 2), Add(Defence, -1)])},
    species: {
        "ox": (health: Points(40), traits: ["cornered"], initiative: Range(15, 25)),
        "calf": (like: "ox"),
        "mule": (health: 30),
        "rats": (size: Swarm(3)),
        "man": (on_out: [Chance(30, [Blast(damage: Light, radius: 2)])]),
    },
    sides: [
        (name: "Herd", units: [(species: "ox", at: (0, 0)), (species: "calf", at: (1, 0))],
            objective: Any([AtLeast(Round, 8), AtLeast(Lost("rats"), 1), Above(Lost("man"), 0), Between(Held("gate", "Herd"), 2, 4)])),
        (name: "Town", units: [(species: "man", at: (4, 0)), (species: "rats", at: (5, 0))],
            policy: Script([(when: AtLeast(Standing([Enemies, Within(3)]), 2), do: Wait)])),
    ],
    expect: [(metric: "Herd", between: (0.4, 0.6))],
)"#;

fn built(setting: &str) -> Result<String, String> {
    let scenario = Blueprint::parse(YARD).unwrap().set(setting).unwrap().build();
    scenario.map(|scenario| scenario.to_ron(0)).map_err(|faults| faults.to_string())
}

#[test]
fn words_reach_the_number_that_its_position_does() {
    for (words, position) in [
        ("sides.Herd.objective.Round=7", "sides.Herd.objective.0.0.1=7"),
        ("sides.Herd.objective.any.at_least.rounds=7", "sides.Herd.objective.0.0.1=7"),
        ("sides.Herd.objective.Lost.rats=2", "sides.Herd.objective.0.1.1=2"),
        ("sides.Herd.objective.Above=2", "sides.Herd.objective.0.2.1=2"),
        ("sides.Herd.objective.Held.low=3", "sides.Herd.objective.0.3.1=3"),
        ("sides.Herd.objective.gate.high=5", "sides.Herd.objective.0.3.2=5"),
        ("sides.Town.policy.Standing=4", "sides.Town.policy.0.0.when.1=4"),
        ("sides.Town.policy.Within=4", "sides.Town.policy.0.0.when.0.0.1.0=4"),
        ("traits.cornered.when.Health=25", "traits.cornered.when.1=25"),
        ("traits.cornered.effects.Defence=-2", "traits.cornered.effects.1.1=-2"),
        ("species.man.on_out.Chance=60", "species.man.on_out.0.0=60"),
        ("species.man.on_out.radius=1", "species.man.on_out.0.1.0.radius=1"),
        ("expect.0.between.high=0.7", "expect.0.between.1=0.7"),
        ("species.ox.health.points=9", "species.ox.health.0=9"),
        ("species.calf.initiative.low=20", "species.calf.initiative.0=20"),
        ("sides.Herd.units.1.health.Points=9", "sides.Herd.units.1.health.0=9"),
        ("species.mule.health.points=9", "species.mule.health=Points(9)"),
        ("species.man.health.points=9", "species.man.health=Points(9)"),
        ("species.rats.size.swarm=5", "species.rats.size.0=5"),
    ] {
        assert_eq!(built(words).unwrap(), built(position).unwrap(), "{words}");
    }
}

#[test]
fn words_that_fit_no_number_or_several_are_refused() {
    for (setting, words) in [
        ("sides.Herd.objective.Lost=2", "objective.0.1.1 in AtLeast(Lost(\"rats\"), 1); objective.0.2.1 in"),
        ("sides.Herd.objective.Held=2", "2 numbers here go by `Held`"),
        ("sides.Herd.objective.Ruond=2", "did you mean `Round`?"),
        ("sides.Herd.objective.Round.rats=2", "no number here goes by `Round.rats`"),
        ("sides.Round=2", "there is no `Round` in this list"),
    ] {
        let message = built(setting).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn weights_finds_a_number_by_its_words_or_its_default() {
    let flags = "--set species.first.movement=Fly --set species.first.health=12 --set sides.Blue.policy=Tactician \
                 --set 'sides.Red.objective=AtLeast(Round, 6)' --set 'setups={\"a\": (), \"b\": (rules: (walk_speed: 3))}'";
    let stats = [
        ("species.first.speed", 7),
        ("sides.Red.units.Ada.speed", 7),
        ("sides.Blue.units.0.speed", 5),
        ("setups.b.species.second.speed", 3),
        ("sides.Blue.units.0.count", 1),
        ("sides.Blue.policy.caution", 1),
        ("species.first.health.points", 12),
        ("species.first.health.0", 12),
        ("sides.Red.objective.Round", 6),
    ];
    for (path, value) in stats {
        assert_eq!(json(&format!("weights {DUEL} -n 2 {flags} --stat {path}"))["stats"][0]["value"], value, "{path}");
    }
    let rider = "--set species.first.mount=second --stat species.first.speed";
    assert_eq!(json(&format!("weights {DUEL} -n 2 {rider}"))["stats"][0]["path"], "species.second.speed");
}
