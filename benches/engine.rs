//! From one attack to a whole study. `cargo bench --bench engine -- round` runs those whose names hold "round".
#![allow(missing_docs, reason = "Criterion's macros make public functions")]
#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Bencher, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use hexfray::rules::Style;
use hexfray::study::{Batch, Practice};
use hexfray::{Battle, BattleKey, Blueprint, Command, Scenario, UnitId};

const SCENARIOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios");

/// `cargo test --benches` only wants to see that each benchmark runs, so it gets the small amount.
fn amount(in_full: u32, in_a_test: u32) -> u32 {
    if std::env::args().any(|argument| argument == "--bench") { in_full } else { in_a_test }
}

fn shipped(name: &str, policy: &str) -> Scenario {
    let mut blueprint = Blueprint::load(format!("{SCENARIOS}/{name}.ron")).unwrap();
    blueprint.set(&format!("sides.*.policy={policy}")).unwrap().build().unwrap()
}

fn quiet(scenario: &Scenario) -> Battle {
    let mut battle = Battle::new(scenario, BattleKey { seed: 1, index: 0 });
    battle.set_listening(false);
    battle
}

/// Times `work` at the start of one battle after another, and not their deployment.
fn from_the_start<T>(bencher: &mut Bencher, battle: &mut Battle, work: impl Fn(&mut Battle) -> T) {
    bencher.iter_custom(|battles| {
        let time = |index| {
            battle.restart(BattleKey { seed: 1, index });
            let start = Instant::now();
            black_box(work(battle));
            start.elapsed()
        };
        (0..battles).map(time).sum()
    });
}

/// Times whole battles in one world, as a batch's worker fights them.
fn whole_battles(bencher: &mut Bencher, battle: &mut Battle, keys: &mut impl Iterator<Item = u64>) {
    bencher.iter(|| {
        battle.restart(BattleKey { seed: 1, index: keys.next().unwrap() });
        battle.run()
    });
}

/// A unit whose turn it is, and its foe's id. `own` and `foe` are their fields.
fn pair(map: &str, own: &str, foe: &str) -> (Battle, UnitId) {
    let text = format!(
        r#"(map: {map}, weapons: {{"sword": (damage: Medium), "bow": (damage: Medium, range: 40)}},
        species: {{"man": (skills: (melee: 4, strength: 3), weapon: "sword", sight: 40)}},
        sides: [(name: "A", units: [(species: "man", initiative: 2, {own})]),
                (name: "B", units: [(species: "man", initiative: 1, {foe})])])"#
    );
    let battle = quiet(&Scenario::parse(&text).unwrap());
    let foe = battle.scene().units[1].id;
    (battle, foe)
}

fn attack(criterion: &mut Criterion) {
    let (mut battle, foe) = pair("Rect(width: 4, height: 3)", "at: (1, 1)", "at: (2, 1)");
    let attack = Command::Attack(foe, Style::Normal);
    criterion.bench_function("attack/exact odds", |bencher| bencher.iter(|| battle.forecast(black_box(attack))));
    criterion.bench_function("attack/rolled", |bencher| {
        from_the_start(bencher, &mut battle, |battle| battle.command(attack).unwrap());
    });
}

/// One round between two lines that stand a move apart, with `spacing` rows for each unit.
fn lines(count: u32, size: &str, spacing: u32, policy: &str) -> Scenario {
    let side = |name: &str, column: u32| {
        let unit = |place| format!(r#"(species: "man", at: ({column}, {}))"#, 2 + place * spacing);
        format!("(name: {name:?}, policy: {policy}, units: [{}])", (0..count).map(unit).collect::<Vec<_>>().join(", "))
    };
    let text = format!(
        r#"(map: Rect(width: 16, height: {}), rules: (round_limit: 1), weapons: {{"sword": (damage: Medium)}},
        species: {{"man": (skills: (melee: 4, strength: 3), weapon: "sword", size: {size})}}, sides: [{}, {}])"#,
        count * spacing + 4,
        side("West", 3),
        side("East", 7 + spacing / 2),
    );
    Scenario::parse(&text).unwrap()
}

fn round(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("round");
    let sizes = [4, 32, 256, amount(1_000, 300)];
    let by_size = ["Brute", "Tactician"].into_iter().flat_map(|policy| sizes.map(|count| (count, "Normal", 1, policy)));
    let by_footprint = ["Normal", "Large", "Huge", "Gigantic"].map(|size| (8, size, 6, "Brute"));
    for (count, size, spacing, policy) in by_size.chain(by_footprint) {
        let mut battle = quiet(&lines(count, size, spacing, policy));
        group.throughput(Throughput::Elements(2 * u64::from(count)));
        group.bench_function(format!("{policy}, {count} {size} a side"), |bencher| {
            from_the_start(bencher, &mut battle, Battle::run);
        });
    }
}

fn battle(criterion: &mut Criterion) {
    for name in ["duel", "ford", "firefight", "dungeon", "shieldwalls"] {
        let (mut battle, mut keys) = (quiet(&shipped(name, "Tactician")), 0..);
        criterion.bench_function(&format!("battle/{name}"), |bencher| whole_battles(bencher, &mut battle, &mut keys));
    }
}

fn policy(criterion: &mut Criterion) {
    const SCRIPT: &str = "Script([(when: Below(Energy(Me), 5), do: Rest), (do: Attack(Weakest)), (do: Attack)])";
    let mut group = criterion.benchmark_group("policy");
    for policy in ["Idle", "Random", "Brute", SCRIPT, "Tactician", "Search"] {
        let (mut battle, mut keys) = (quiet(&shipped("bench_4v4", policy)), 0..);
        group.sample_size(if policy == "Search" { 10 } else { 100 });
        group.bench_function(policy.split('(').next().unwrap(), |bencher| {
            whole_battles(bencher, &mut battle, &mut keys)
        });
    }
}

/// The same fight with each rule that lets a unit act outside its turn, or changes those near it.
fn reactions(criterion: &mut Criterion) {
    const TRIGGER: &str = "traits.tried=(triggers: [(on: Attacked, per_round: 1, effects: [Strike])])";
    const AURA: &str = "traits.tried=(aura: (radius: 1, affects: Allies, effects: [Add(Might, 2)]))";
    let cases: [(&str, &[&str]); 5] = [
        ("none", &[]),
        ("zones of control", &["rules.modules=[ZoneOfControl]"]),
        ("opportunity strikes", &["rules.modules=[Opportunity]"]),
        ("a trigger", &[TRIGGER, r#"species.soldier.traits=["tried"]"#]),
        ("an aura", &[AURA, r#"species.soldier.traits=["tried"]"#]),
    ];
    for (name, settings) in cases {
        let mut blueprint = Blueprint::load(format!("{SCENARIOS}/bench_4v4.ron")).unwrap();
        for setting in settings.iter().chain(&["sides.*.policy=Tactician"]) {
            blueprint.set(setting).unwrap();
        }
        let (mut battle, mut keys) = (quiet(&blueprint.build().unwrap()), 0..);
        criterion
            .bench_function(&format!("reactions/{name}"), |bencher| whole_battles(bencher, &mut battle, &mut keys));
    }
}

fn practice(criterion: &mut Criterion) {
    let (mut group, battles) = (criterion.benchmark_group("practice"), amount(2_000, 100).into());
    group.sample_size(10).sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(battles));
    let blueprint = Blueprint::load(format!("{SCENARIOS}/ford.ron")).unwrap();
    let practice = Practice::new(&blueprint).practice_battles(battles).practice_runs(1).battles(10);
    group.bench_function("ford", |bencher| bencher.iter(|| practice.run().unwrap()));
}

/// A square with a wall in every eighth column, open at the top and at the bottom by turns.
fn maze(side: usize) -> String {
    let is_wall =
        |column: usize, row: usize| column % 8 == 7 && if column % 16 == 7 { row < side - 5 } else { row >= 5 };
    let row = |row| (0..side).map(|column| if is_wall(column, row) { '#' } else { '.' }).collect::<String>();
    format!("Rows({:?})", (0..side).map(row).collect::<Vec<_>>())
}

fn pathfinding(criterion: &mut Criterion) {
    // The smaller map has distance tables, and the larger is too large for them.
    for (side, size) in [(30, "Normal"), (30, "Huge"), (94, "Normal"), (94, "Huge")] {
        let (mut battle, foe) =
            pair(&maze(side), &format!("at: (3, 3), size: {size}"), &format!("at: ({}, 9)", side - 2));
        criterion.bench_function(&format!("pathfinding/{size} through a maze {side} wide"), |bencher| {
            from_the_start(bencher, &mut battle, |battle| battle.command(Command::Advance(foe)).unwrap());
        });
    }
    let (battle, _) = pair(&maze(30), "at: (11, 15)", "at: (28, 9)");
    criterion.bench_function("pathfinding/every hex within a move", |bencher| bencher.iter(|| battle.legal_commands()));
}

/// Each asks whether a shot is legal, on a map with walls that the line passes.
fn sight(criterion: &mut Criterion) {
    for (column, size) in [(8, "Normal"), (20, "Normal"), (20, "Gigantic")] {
        let row = |row: usize| if row % 9 == 1 { "......#" } else { "......." }.repeat(4);
        let map = format!("Rows({:?})", (0..11).map(row).collect::<Vec<_>>());
        let own = format!(r#"at: (3, 5), weapon: "bow", size: {size}"#);
        let (battle, foe) = pair(&map, &own, &format!("at: ({column}, 6), size: {size}"));
        criterion.bench_function(&format!("sight/{size} over {} hexes", column - 3), |bencher| {
            bencher.iter(|| battle.check(black_box(Command::Attack(foe, Style::Normal))).unwrap());
        });
    }
}

fn batch(criterion: &mut Criterion) {
    let (mut group, battles) = (criterion.benchmark_group("batch"), amount(10_000, 10).into());
    group.sample_size(20).sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(battles));
    for (name, threads) in [("one thread", 1), ("every core", 0)] {
        let batch = Batch::new(&shipped("bench_4v4", "Brute")).battles(battles).threads(threads);
        group.bench_function(name, |bencher| bencher.iter(|| batch.run()));
    }
}

/// The program from start to exit.
fn study(criterion: &mut Criterion) {
    let mut sweep = std::process::Command::new(env!("CARGO_BIN_EXE_hexfray"));
    sweep.args(["sweep", &format!("{SCENARIOS}/duel.ron"), "--set=sides.*.policy=Brute", "--format=csv"]);
    sweep.args(["-n", &amount(250, 1).to_string()]);
    for axis in ["fencer.skills.melee=0..10", "man-at-arms.skills.melee=1..10", "man-at-arms.vitality=0..11"] {
        sweep.arg(format!("--vary=species.{axis}"));
    }
    let mut group = criterion.benchmark_group("study");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).measurement_time(Duration::from_secs(30));
    group.bench_function("1,320 cells of 250 duels", |bencher| {
        bencher.iter(|| assert!(sweep.output().unwrap().status.success()));
    });
}

criterion_group!(benches, attack, round, battle, policy, reactions, practice, pathfinding, sight, batch, study);
criterion_main!(benches);
