//! Taunts, guards and `rules.disable`, and how Brute and Script play under them.

use super::fight::*;
use crate::effect::AbilityId;
use crate::rules::Manoeuvre::Trip;
use crate::rules::Tactic;

const TAUNT: &str = r#"statuses: {"taunted": (effects: [Taunted])}, abilities: {
    "spell": (range: 9, effects: [Status("taunted")]),
    "bomb": (target: Hex, range: 9, area: 1, effects: []),
    "mend": (target: Ally, effects: []),
}"#;

/// `A`, four hexes off, has taunted `C`, whose turn it is, and who has `B` beside it.
fn taunted(blue: &str) -> Fight {
    let red = ["at: (1, 4), abilities: [spell], health: Points(1)", "at: (6, 4)"];
    let mut fight = Fight::new(TAUNT, &red, &[&format!("at: (5, 4), abilities: [spell, bomb, mend], {blue}")]);
    fight.act(cast(C)).pass(1);
    fight
}

#[test]
fn the_taunted_may_aim_hostile_actions_only_at_the_taunter() {
    let (fight, bomb) = (taunted(""), |column| Cast(AbilityId(1), Mark::Hex(at(column, 4))));
    for command in [hit(B), smash(B), Manoeuvre(B, Trip), cast(B), bomb(7)] {
        assert_eq!(fight.refusal(command), Refusal::Taunted, "{command:?}");
    }
    for command in [Advance(A), cast(A), bomb(2), Cast(AbilityId(2), Mark::Unit(C)), Defend, Move(at(5, 2))] {
        assert!(fight.allows(command), "{command:?}");
    }
}

#[test]
fn a_taunt_ends_with_the_taunter_and_does_not_bind_while_it_is_unknown() {
    let mut fight = taunted("");
    assert!(fight.roll(Advance(A), "10 10").pass(1).allows(Advance(B)));
    let setting = format!("{TAUNT}, rules: (modules: [Fog])");
    let mut fight = Fight::new(&setting, &["at: (1, 4), abilities: [spell]", "at: (6, 4)"], &["at: (5, 4), sight: 2"]);
    assert!(fight.act(cast(C)).pass(1).allows(hit(B)));
}

#[test]
fn brute_and_script_go_for_the_taunter() {
    for policy in
        ["Brute", "Script([(do: Attack)])", "Script([(do: Attack(Nearest(Within(1)))), (do: Attack(Farthest))])"]
    {
        assert_eq!(taunted(&format!("policy: {policy}")).battle.suggest(), Some(Move(at(2, 4))), "{policy}");
    }
}

const GUARD: &str = r#"statuses: {"guarded": (effects: [Guarded]), "once": (effects: [Guarded], ends_on: [Attacked])},
    abilities: {"spell": (target: Ally, range: 9, effects: [Status("guarded")]), "parry": (target: Ally, effects: [Status("once")])},
    traits: {"bodyguard": (aura: (radius: 1, effects: [Guarded]))}"#;

/// `A` has guarded `B`, and it is the turn of `C`, who stands beside `B`.
fn guarded(guard: &str, ability: u16) -> Fight {
    let mut fight = Fight::new(GUARD, &[&format!("abilities: [spell, parry], {guard}"), "at: (4, 4)"], &["at: (5, 4)"]);
    fight.act(Cast(AbilityId(ability), Mark::Unit(B))).pass(1);
    fight
}

#[test]
fn an_attack_goes_to_an_adjacent_guard_and_is_rolled_against_it() {
    let mut fight = guarded("at: (3, 4), skills: (melee: 3)", 0);
    assert_eq!((fight.needs(hit(B)), fight.roll(hit(B), "13 10").attacks()), (13.0, vec![(C, A, Manner::Normal)]));
    assert_eq!([fight.wounds(A), fight.wounds(B)], [LIGHT, UNHURT]);
    assert_eq!(guarded("at: (2, 4)", 0).roll(hit(B), "5").attacks(), [(C, B, Manner::Normal)]);
    assert_eq!(guarded("at: (2, 4), size: Huge", 0).roll(hit(B), "5").attacks(), [(C, A, Manner::Normal)]);
}

#[test]
fn a_manoeuvre_that_a_guard_takes_is_a_plain_blow() {
    assert_eq!(guarded("at: (3, 4)", 0).roll(Manoeuvre(B, Trip), "10 10").attacks(), [(C, A, Manner::Normal)]);
}

#[test]
fn a_guard_that_ends_on_an_attack_takes_one() {
    let mut fight = guarded("at: (3, 4)", 1);
    let targets = [fight.roll(hit(B), "5").attacks()[0].1, fight.pass(2).roll(hit(B), "5").attacks()[0].1];
    assert_eq!(targets, [A, B]);
}

#[test]
fn of_several_guards_the_quickest_who_can_act_steps_in() {
    for (first, second, expected) in [
        ("", "", C),
        ("initiative: Fixed(1)", "", D),
        ("statuses: [frozen]", "", D),
        ("statuses: [frozen]", "statuses: [frozen]", B),
    ] {
        let guards =
            [format!("at: (6, 4), traits: [bodyguard], {first}"), format!("at: (5, 5), traits: [bodyguard], {second}")];
        let fight = Fight::new(GUARD, &["at: (4, 4)"], &["at: (5, 4)", &guards[0], &guards[1]]);
        assert_eq!(fight.battle.forecast(hit(B))[0].target, expected, "{first}, {second}");
    }
}

#[test]
fn each_disabled_family_is_refused_and_unlisted_and_the_others_stay() {
    let families = [
        ("Tactics", vec![Command::Tactic(Tactic { attack: 1, defence: -1, ..Tactic::default() })]),
        ("Manoeuvres", vec![Manoeuvre(B, Trip)]),
        ("Parries", vec![Parry(B, 1)]),
        ("StrongAttacks", vec![smash(B)]),
        ("Stances", vec![Defend, Dodge, PartialDodge]),
    ];
    for (disabled, _) in &families {
        let fight = Fight::pair(&format!("rules: (disable: [{disabled}])"), "skills: (melee: 3)", "");
        for (family, command) in
            families.iter().flat_map(|(family, all)| all.iter().map(move |command| (family, command)))
        {
            assert_eq!(fight.battle.check(*command).err(), (family == disabled).then_some(Refusal::Disabled));
            assert_eq!(fight.battle.legal_commands().contains(command), family != disabled, "{command:?}");
        }
    }
}

#[test]
fn a_script_passes_over_a_disabled_action_and_does_not_walk_up_for_it() {
    let red = "at: (4, 4), policy: Script([(do: StrongAttack), (do: Defend)])";
    assert_eq!(Fight::new("rules: (disable: [StrongAttacks])", &[red], &["at: (9, 4)"]).battle.suggest(), Some(Defend));
}
