//! Large legal inputs: what they share, where they are refused, and that the shortcuts of large battles change nothing.

use hexfray::{Battle, BattleKey, Event, Scenario, Verdict};

const SIDES: &str = r#"sides: [
    (name: "A", units: [(species: "m", at: (0, 0))]), (name: "B", units: [(species: "m", at: (3, 0))])]"#;

/// `count` copies of `item`, each with its number in place of `#` and the next in place of `+`.
fn numbered(count: usize, item: &str) -> String {
    (0..count)
        .map(|number| item.replace('#', &number.to_string()).replace('+', &(number + 1).to_string()) + ",")
        .collect()
}

fn on_map(side: u16, rest: &str) -> String {
    let sides = if rest.contains("sides:") { "" } else { SIDES };
    let species = if rest.contains("species: {") { "" } else { r#"species: {"m": ()},"# };
    format!("(map: Rect(width: {side}, height: {side}), {species} {rest} {sides})")
}

/// The most bytes that are held at once while a scenario is read.
fn peak(text: &str) -> u64 {
    allocation_counter::measure(|| drop(Scenario::parse(text))).bytes_max
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let faults = Scenario::parse(text).unwrap_err();
    assert!(faults.all().len() == 1 && faults.to_string().contains(words), "{faults}");
}

#[test]
fn set_ups_zones_and_entries_share_what_grows_with_the_map() {
    const SIDE: u16 = 400;
    let whole = "(from: (0, 0), to: (999, 999))";
    let army = |entry: &str| {
        let units = numbered(100, entry);
        format!(r#"sides: [(name: "A", units: [{units}]), (name: "B", units: [(species: "m", at: (0, 0))])],"#)
    };
    let setups = format!("setups: {{{}}},", numbered(12, r#""s#": ()"#));
    let cases = [
        format!(r#"include: ["@armoury"], scenery: [(object: "boulder", at: (9, 9))], {setups}"#),
        format!("zones: {{{}}},", numbered(100, r#""z#": (from: (0, #), to: (999, 999))"#)),
        format!(r#"zones: {{"z": {whole}}}, {}"#, army(r#"(species: "m", zone: "z")"#)),
        army(r#"(species: "m", at: (1#, 2#), count: 40)"#),
        setups,
    ];
    let plain = peak(&on_map(SIDE, ""));
    for case in cases.map(|case| on_map(SIDE, &case)) {
        Scenario::parse(&case).unwrap();
        assert!(peak(&case) < 3 * plain, "{} against {plain}: {case}", peak(&case));
    }
}

#[test]
fn set_ups_that_share_a_map_keep_their_own_scenery_and_zones() {
    let text = r#"(include: ["@armoury"], map: Rect(width: 7, height: 1), species: {"m": ()},
        rules: (round_limit: 5), zones: {"goal": [(4, 0)]},
        setups: {"open": (), "shut": (scenery: [(object: "boulder", at: (2, 0))]),
                 "near": (scenery: [(object: "boulder", at: (2, 0))], zones: {"goal": [(1, 0)]}), "again": ()},
        sides: [
            (name: "A", policy: Script([(do: MoveTo("goal"))]), objective: Exists(["A", In("goal")]), units: [(species: "m", at: (0, 0))]),
            (name: "B", policy: Idle, units: [(species: "m", at: (6, 0))])])"#;
    let scenario = Scenario::parse(text).unwrap();
    let verdicts =
        [0, 1, 2, 3].map(|index| Battle::new(&scenario, BattleKey { seed: 1, index }).run().unwrap().verdict);
    assert_eq!(verdicts, [Verdict::Won(0), Verdict::Timeout, Verdict::Won(0), Verdict::Won(0)]);
}

#[test]
fn too_many_copies_are_refused_before_they_are_made() {
    let effects = numbered(3_000, "Heal(1)");
    let heirs =
        |count| format!(r#"abilities: {{"a": (effects: [{effects}]), {}}},"#, numbered(count, r#""a#": (like: "a")"#));
    let texts = numbered(4_000, r#""t#": (effects: [Add(Attack, 1), Add(Might, 1), Add(Defence, 1)])"#);
    let setups = format!("traits: {{{texts}}}, setups: {{{}}},", numbered(64, r#""s#": ()"#));
    for text in [on_map(5, &heirs(3_000)), on_map(5, &setups)] {
        assert_refused(&text, "the limit is 2000000 values");
        assert!(peak(&text) < 100 << 20);
    }
    Scenario::parse(&on_map(5, &heirs(10))).unwrap();
}

#[test]
fn a_chain_of_like_names_its_limit_and_a_circle_is_still_a_circle() {
    let chain = |links: usize, last: &str| {
        let species = numbered(links, r#""s#": (like: "s+")"#);
        on_map(5, &format!(r#"species: {{"m": (), {species} "s{links}": ({last})}},"#))
    };
    Scenario::parse(&chain(63, "speed: 7")).unwrap();
    assert_refused(&chain(64, ""), "the limit is 64 definitions in one chain");
    assert!(Scenario::parse(&chain(2, r#"like: "s0""#)).unwrap_err().to_string().contains("`s0` is like itself"));
}

#[test]
fn each_of_many_unknown_names_is_a_fault_and_those_shown_have_the_nearest_name() {
    let (known, unknown) =
        (numbered(1_500, r#""blade #": (damage: Medium)"#), numbered(1_500, r#""u#": (weapon: "balde #")"#));
    let faults =
        Scenario::parse(&on_map(5, &format!(r#"weapons: {{{known}}}, species: {{"m": (), {unknown}}},"#))).unwrap_err();
    assert_eq!(faults.all().len(), 1_500);
    for (number, fault) in faults.all().iter().enumerate().take(50) {
        assert_eq!(fault.help(), Some(format!("did you mean `blade {number}`?").as_str()));
    }
}

fn crowd(rules: &str, rest: &str) -> Scenario {
    let text = format!(
        r#"(map: Rect(width: 26, height: 16), {rest}
        zones: {{"middle": (at: (13, 8), radius: 2), "far": (from: (0, 0), to: (3, 15))}},
        weapons: {{"axe": (damage: Serious)}},
        abilities: {{"mend": (target: Ally, range: 3, cooldown: 2, effects: [Heal(2)])}},
        species: {{"m": (skills: (melee: 5), weapon: "axe", abilities: ["mend"]), "big": (like: "m", size: Large)}},
        sides: [
            (name: "A", policy: Script([{rules}]), units: [(species: "m", at: (9, 8), count: 70), (species: "big", at: (10, 2), count: 3)]),
            (name: "B", policy: {}, units: [(species: "m", at: (20, 8), count: 70), (species: "m", name: "chief", at: (25, 0))]),
        ])"#,
        if rest.contains("traits") { "Brute" } else { "Idle" },
    );
    let traits = if rest.contains("traits") { r#"traits: ["t"], abilities: ["# } else { "abilities: [" };
    Scenario::parse(&text.replace("abilities: [", traits)).unwrap()
}

#[test]
fn selectors_in_a_crowd_find_what_a_walk_over_the_roster_does() {
    let quantities = [
        "Standing([Allies, Within(2)])",
        "Standing([Enemies, Within(6)])",
        "Lost(Within(2))",
        "Health([Allies, Within(3)])",
        "Energy([Enemies, Within(1)])",
        "Distance(Enemies)",
        r#"Distance([Allies, Species("big")])"#,
        r#"Standing([Enemies, In("middle")])"#,
        r#"Standing("chief")"#,
        "Standing(Allies)",
        "Standing(Enemies)",
        r#"Standing("B")"#,
    ];
    // Each stands in the ledger of every attack, and so in the events.
    let lines = quantities.map(|quantity| format!("Add(Attack, {quantity}), Add(Defence, {quantity})")).join(",");
    let rules = r#"(when: Above(Standing([Enemies, Within(5)]), 22), do: Retreat),
        (when: Below(Health(Target), 50), do: Cast("mend", Weakest([Allies, Within(3)]))),
        (when: Below(Health(Me), 90), do: Attack(Weakest)), (do: Attack)"#;
    let scenario = crowd(rules, &format!(r#"rules: (round_limit: 3), traits: {{"t": (effects: [{lines}])}},"#));
    let [quick, plain] = [scenario.clone(), scenario.without_shortcuts()].map(|scenario| {
        let mut battle = Battle::new(&scenario, BattleKey { seed: 1, index: 0 });
        battle.run();
        battle.take_events()
    });
    assert!(quick.iter().filter(|event| matches!(event, Event::Fell { .. })).count() > 5);
    assert!(quick == plain);
}

#[test]
fn a_scripted_crowd_gets_to_a_zone_the_edge_and_a_named_enemy() {
    let goals = [
        (r#"MoveTo("far")"#, r#"AtLeast(Standing(["A", In("far")]), 15)"#),
        ("Flee", r#"AtLeast(Fled("A"), 70)"#),
        (r#"Attack("chief")"#, r#"Above(Taken("chief"), 0)"#),
        ("Attack", r#"AtLeast(Lost("B"), 20)"#),
    ];
    for (action, goal) in goals {
        let scenario = crowd(&format!("(do: {action})"), "rules: (round_limit: 12),");
        let mut battle = Battle::new(&scenario, BattleKey { seed: 1, index: 0 });
        battle.set_listening(false);
        battle.run();
        assert_eq!(battle.measure(&scenario.metric(goal).unwrap()), Some(1.0), "{action}");
    }
}
