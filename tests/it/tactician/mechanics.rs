//! The Tactician uses and answers reactions, auras and forced movement. Brute ignores them all.

use hexfray::battle::Mark;
use hexfray::{Command, Event};

use super::{Opening, assert_gains, assert_rounds, assert_turn, mirror, position, scenario, side};

const ME: &str = r#"(species: "me", at: (4, 2))"#;
const SHOVE: &str = r#"abilities: {"shove": (range: 1, effects: [Push(2)])},"#;

fn pits(hexes: &[(u8, u8)]) -> String {
    let pits: String = hexes.iter().map(|at| format!(r#"(object: "pit", at: {at:?}),"#)).collect();
    format!("scenery: [{pits}],")
}

/// The first unit has one ability, and `more` fields.
fn caster(ability: &str, rest: &str, more: &str, allies: &str, theirs: &str) -> hexfray::Scenario {
    let ours = format!(r#"(species: "me", at: (4, 2), abilities: ["power"], {more}), {allies}"#);
    position(&format!(r#"abilities: {{"power": ({ability})}}, {rest}"#), &ours, theirs)
}

fn casts_at(turn: &Opening, target: usize) -> bool {
    turn.commands
        .iter()
        .any(|command| matches!(command, Command::Cast(_, Mark::Unit(unit)) if *unit == turn.units[target]))
}

/// Asserts what an ability gains in a duel with a Brute, who has it too.
#[track_caller]
fn assert_wins_duels(ability: &str) {
    let duel = |fields| mirror(&format!(r#"abilities: {{"power": ({ability})}},"#), &[(fields, (4, 2))]);
    assert_gains(&duel(r#"health: Points(10), abilities: ["power"]"#), &duel("health: Points(10)"));
}

#[test]
fn it_wins_by_pushing_foes_into_pits() {
    let field = pits(&[(4, 1), (7, 4), (4, 4), (7, 1), (1, 3), (10, 2)]);
    let duel = |fields| mirror(&format!("{SHOVE} {field}"), &[(fields, (2, 2))]);
    assert_gains(&duel(r#"abilities: ["shove"]"#), &duel(""));
}

#[test]
fn it_walks_round_a_foe_to_push_it_into_a_pit_and_pulls_one_across() {
    let push = caster("range: 1, effects: [Push(1)]", &pits(&[(5, 1)]), "", "", r#"(species: "man", at: (5, 2))"#);
    assert_turn(&push, |turn| turn.ends_on(&[(4, 3)]) && turn.fell(1));
    let pull = caster("range: 4, effects: [Pull(3)]", &pits(&[(6, 2)]), "", "", r#"(species: "man", at: (8, 2))"#);
    assert_turn(&pull, |turn| turn.fell(1));
}

#[test]
fn it_does_not_stand_where_a_foe_can_push_it_into_a_pit() {
    let rest = format!("{SHOVE} {}", pits(&[(3, 2)]));
    let against = |abilities| {
        let foe = format!(r#"(species: "man", at: (5, 2), speed: 0, health: Points(20), abilities: [{abilities}])"#);
        scenario(&rest, &side("Tactician", ME), &side("Tactician", &foe))
    };
    assert_turn(&against(r#""shove""#), |turn| !turn.ends_on(&[(4, 2)]) && !turn.fell(0));
    assert_turn(&against(""), |turn| turn.ends_on(&[(4, 2)]));
}

fn aura(affects: &str, points: i8) -> String {
    let effects = format!("[Add(Attack, {points}), Add(Defence, {points})]");
    format!(r#"traits: {{"aura": (aura: (radius: 2, affects: {affects}, effects: {effects}))}},"#)
}

#[test]
fn it_fights_from_inside_a_friendly_aura() {
    let ours = format!(r#"{ME}, (species: "sheep", at: (8, 2), speed: 0, traits: ["aura"])"#);
    let foe = r#"(species: "man", at: (5, 2))"#;
    assert_turn(&position(&aura("Allies", 4), &ours, foe), |turn| turn.ends_on(&[(6, 2)]) && turn.attacks(2));
    let units = [("", (3, 2)), (r#"policy: Idle, health: Points(1), traits: ["aura"]"#, (1, 2))];
    assert_gains(&mirror(&aura("Allies", 5), &units), &mirror(&aura("Allies", 0), &units));
}

#[test]
fn it_fights_from_outside_a_hostile_aura() {
    let theirs = r#"(species: "man", at: (5, 2)), (species: "sheep", at: (2, 2), speed: 0, health: Points(90), traits: ["aura"])"#;
    assert_turn(&position(&aura("Enemies", -4), ME, theirs), |turn| !turn.ends_on(&[(4, 2)]) && turn.attacks(1));
}

#[test]
fn it_steps_off_marked_hexes() {
    // Each attack marks the hex that it came from.
    let rest = r#"traits: {"omen": (triggers: [(on: Attacked, effects: [Delayed(1, [Damage(damage: Lethal, roll: false)])])])},"#;
    let duel = |fields| mirror(rest, &[(fields, (4, 2))]);
    assert_gains(&duel(r#"traits: ["omen"]"#), &duel(""));
}

#[test]
fn it_marks_the_foe_who_cannot_step_off() {
    let barrage = "range: 8, effects: [Delayed(1, [Slay])]";
    let theirs = r#"(species: "man", at: (9, 1)), (species: "man", at: (9, 4), speed: 0)"#;
    assert_turn(&caster(barrage, "", "speed: 0", "", theirs), |turn| casts_at(turn, 2));
    assert_wins_duels(&format!("cooldown: 2, {barrage}"));
}

#[test]
fn it_counts_the_strikes_that_a_route_draws() {
    // The way to the wounded foe leads past an ogre in an alcove.
    let map = r##"map: Rows(["# # # . # # # # # # #", " . . . . . . . . . . ."]),"##;
    let theirs = r#"(species: "ogre", at: (3, 0), health: Points(900), speed: 0, skills: (melee: 10, strength: 8)),
        (species: "man", at: (0, 1), speed: 0, wounds: 4), (species: "man", at: (10, 1), speed: 0)"#;
    let ours = r#"(species: "me", at: (5, 1))"#;
    let with = |modules| position(&format!("{map} rules: (modules: [{modules}]),"), ours, theirs);
    assert_turn(&with(""), |turn| turn.attacks(2));
    assert_turn(&with("Opportunity"), |turn| turn.attacks(3) && !turn.was_attacked(0));
}

#[test]
fn it_blocks_the_way_to_a_frail_ally_with_its_zone() {
    let ours = r#"(species: "me", at: (2, 0), speed: 4, health: Points(30)),
        (species: "man", at: (2, 2), speed: 0, weapon: "bow", health: Points(2), skills: (melee: 0, perception: 8))"#;
    let hunter = side("Tactician(caution: 0)", r#"(species: "man", at: (8, 2), speed: 7, health: Points(40))"#);
    let with = |modules| scenario(&format!("rules: (modules: [{modules}]),"), &side("Tactician", ours), &hunter);
    assert_turn(&with(""), |turn| turn.was_attacked(1));
    assert_turn(&with("ZoneOfControl"), |turn| !turn.was_attacked(1));
}

#[test]
fn it_goes_on_overwatch_for_a_foe_who_is_about_to_come_into_range() {
    let ours = side("Tactician", r#"(species: "me", at: (0, 1), speed: 0, weapon: "bow")"#);
    let rest = "map: Rect(width: 18, height: 3), rules: (modules: [Overwatch]),";
    let watch = scenario(rest, &ours, &side("Brute", r#"(species: "man", at: (14, 1))"#));
    assert_turn(&watch, |turn| turn.commands.contains(&Command::Overwatch) && turn.was_attacked(1));
}

#[test]
fn it_delays_to_let_a_foe_walk_up_and_then_strikes_first() {
    let ours = side("Tactician", r#"(species: "me", at: (1, 2), speed: 5)"#);
    let theirs = side("Brute", r#"(species: "man", at: (9, 2), speed: 5)"#);
    let with = |modules| scenario(&format!("rules: (modules: [{modules}]),"), &ours, &theirs);
    assert_turn(&with("Delay"), |turn| {
        turn.commands.contains(&Command::Delay) && turn.was_attacked(1) && !turn.was_attacked(0)
    });
    assert_turn(&with(""), |turn| !turn.was_attacked(1));
}

/// A sturdy unit with an ability that gives a status, and a frail archer with a Brute beside it.
fn protector(ability: &str, status: &str) -> hexfray::Scenario {
    let rest = format!(
        r#"abilities: {{"power": ({ability}, effects: [Status("bound")])}}, statuses: {{"bound": (rounds: 2, effects: [{status}])}},"#
    );
    let ours = r#"(species: "me", at: (4, 2), speed: 0, health: Points(40), abilities: ["power"]),
        (species: "man", at: (5, 2), speed: 0, weapon: "bow", health: Points(2), skills: (melee: 0, perception: 8))"#;
    scenario(&rest, &side("Tactician", ours), &side("Brute", r#"(species: "ogre", at: (6, 2))"#))
}

#[test]
fn it_taunts_a_foe_away_from_a_frail_ally() {
    assert_turn(&protector("range: 4", "Taunted"), |turn| casts_at(turn, 2) && !turn.was_attacked(1));
}

#[test]
fn when_taunted_it_goes_for_the_taunter() {
    let rest = r#"statuses: {"taunted": (effects: [Taunted])},
        traits: {"loud": (triggers: [(on: BattleBegins, effects: [Around(4, [If(Is(Target, Enemies), [Status("taunted")])])])])},"#;
    let theirs = r#"(species: "man", at: (3, 2), health: Points(1)), (species: "man", at: (7, 2), traits: ["loud"])"#;
    assert_turn(&position(rest, ME, theirs), |turn| turn.attacks(2));
}

#[test]
fn it_guards_a_frail_ally() {
    assert_turn(&protector("target: Ally, range: 1", "Guarded"), |turn| casts_at(turn, 1) && !turn.fell(1));
}

const BODYGUARD: &str = r#"traits: {"bodyguard": (aura: (radius: 1, affects: Allies, effects: [Guarded]))},"#;

#[test]
fn a_bodyguard_fights_from_beside_its_ward() {
    let ours = r#"(species: "me", at: (7, 2), health: Points(40), traits: ["bodyguard"]),
        (species: "man", at: (5, 2), speed: 0, weapon: "bow", health: Points(2), skills: (melee: 0, perception: 8))"#;
    let guard = position(BODYGUARD, ours, r#"(species: "ogre", at: (6, 2))"#);
    assert_turn(&guard, |turn| turn.ends_on(&[(5, 1), (5, 3)]));
}

#[test]
fn it_passes_over_a_guarded_foe() {
    let theirs = |traits| {
        format!(
            r#"(species: "man", at: (5, 2), health: Points(1)), (species: "man", at: (3, 2)),
            (species: "man", at: (6, 2), health: Points(90), traits: [{traits}])"#
        )
    };
    let ours = r#"(species: "me", at: (4, 2), speed: 0)"#;
    assert_turn(&position(BODYGUARD, ours, &theirs("")), |turn| turn.attacks(1));
    assert_turn(&position(BODYGUARD, ours, &theirs(r#""bodyguard""#)), |turn| turn.attacks(2));
}

#[test]
fn it_moves_to_catch_a_row_of_foes_in_a_line() {
    let row = r#"(species: "man", at: (6, 4)), (species: "man", at: (7, 4)), (species: "man", at: (8, 4))"#;
    assert_turn(&caster("area: Line(4), effects: [Slay]", "", "", "", row), |turn| (1..4).all(|foe| turn.fell(foe)));
}

#[test]
fn it_aims_a_cone_at_the_most_foes_and_past_its_friends() {
    let theirs = r#"(species: "man", at: (6, 2)), (species: "man", at: (7, 2)), (species: "man", at: (1, 2)), (species: "man", at: (2, 2))"#;
    let cone = caster("area: Cone(3), effects: [Slay]", "", "speed: 0", r#"(species: "man", at: (5, 2))"#, theirs);
    assert_turn(&cone, |turn| turn.fell(4) && turn.fell(5) && !turn.fell(1));
}

const RIVER: &str =
    r#"map: Rows([". . . . . ~ ~ . . .", " . . . . . ~ ~ . . .", ". . . . . ~ ~ . . .", " . . . . . ~ ~ . . ."]),"#;

#[test]
fn it_leaps_a_river_to_strike() {
    let pounce = caster("range: 5, effects: [Leap, Strike]", RIVER, "", "", r#"(species: "man", at: (8, 2))"#);
    assert_turn(&pounce, |turn| turn.casts() && turn.was_attacked(1));
}

#[test]
fn it_swaps_a_foe_onto_the_marked_hex_that_it_stands_on() {
    let rest = r#"traits: {"doomed": (triggers: [(on: BattleBegins, effects: [Delayed(0, [Slay])])])},"#;
    let swap = caster(
        "range: 4, effects: [Swap]",
        rest,
        r#"traits: ["doomed"]"#,
        "",
        r#"(species: "man", at: (7, 2), initiative: 60)"#,
    );
    assert_turn(&swap, |turn| turn.fell(1) && !turn.fell(0));
}

#[test]
fn it_wins_by_an_ability_that_strikes_several_times() {
    assert_wins_duels("range: 1, effects: [Strike, Strike, Strike]");
}

#[test]
fn it_drains_only_when_it_is_hurt() {
    let drain = "range: 1, effects: [Damage(damage: Light, roll: false), Drain(400)]";
    let with = |wounds| {
        let more = format!(r#"skills: (melee: 9, strength: 6), wounds: {wounds}"#);
        caster(drain, "", &more, "", r#"(species: "man", at: (5, 2), health: Points(12))"#)
    };
    assert_turn(&with(0), |turn| !turn.casts());
    assert_turn(&with(4), Opening::casts);
}

#[test]
fn it_attacks_the_foe_without_thorns_or_retaliation() {
    for answer in ["Damage(damage: Medium, roll: false)", "Strike"] {
        let rest = format!(r#"traits: {{"spiky": (triggers: [(on: Attacked, effects: [{answer}])])}},"#);
        let theirs = r#"(species: "man", at: (5, 2), traits: ["spiky"]), (species: "man", at: (2, 2))"#;
        assert_turn(&position(&rest, ME, theirs), |turn| turn.attacks(2));
    }
}

#[test]
fn it_transforms_the_strongest_foe_and_itself_only_for_the_better() {
    let theirs = r#"(species: "man", at: (6, 1)), (species: "ogre", at: (7, 3))"#;
    assert_turn(&caster(r#"range: 5, effects: [Transform("sheep")]"#, "", "", "", theirs), |turn| casts_at(turn, 2));
    let into = |form| caster(&format!(r#"target: Me, effects: [Transform("{form}")]"#), "", "", "", theirs);
    assert_turn(&into("ogre"), Opening::casts);
    assert_turn(&into("sheep"), |turn| !turn.casts());
    assert_wins_duels(r#"target: Me, effects: [Transform("ogre")]"#);
}

#[test]
fn it_weighs_a_leap_among_the_effects_that_price_a_place() {
    let ours = r#"(species: "me", at: (4, 2), on_out: [Leap])"#;
    assert_turn(&position("", ours, r#"(species: "man", at: (7, 2))"#), |turn| !turn.commands.is_empty());
}

#[test]
fn it_weighs_chains_of_moves_among_big_bodies_at_the_edge_of_the_map() {
    for chain in ["Leap, Swap", "Swap, Leap, Push(3)", "Leap, OnSelf([Around(2, [Swap, Pull(2), Leap])])"] {
        let rest = format!(r#"abilities: {{"power": (range: 9, effects: [{chain}])}}, {}"#, pits(&[(0, 5), (11, 0)]));
        let ours = r#"(species: "me", at: (0, 0), abilities: ["power"]), (species: "man", at: (2, 3), size: Huge, abilities: ["power"])"#;
        let theirs = r#"(species: "man", at: (9, 4), size: Huge, abilities: ["power"]), (species: "man", at: (11, 5), abilities: ["power"])"#;
        let battle = scenario(&rest, &side("Tactician", ours), &side("Tactician", theirs));
        assert_rounds(&battle, 2, |rounds| !rounds.events.iter().any(|event| matches!(event, Event::Refused { .. })));
    }
}
