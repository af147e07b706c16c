//! Each line of the table of situations, the modules and the talents.

use super::fight::*;
use crate::map::Direction;
use crate::rules::Tenths;

/// The lines on an attack along one row, from its first hex to its last.
fn along(row: &str, attacker: &str) -> String {
    let setting = format!(
        r#"map: Rows(["{row}"]), terrain: {{
            "h": (glyph: "h", cover: Half), "f": (glyph: "f", cover: Full), "1": (glyph: "1", quarters: Close),
            "2": (glyph: "2", quarters: Cramped), "3": (glyph: "3", quarters: Tight), "4": (glyph: "4", quarters: Confined),
        }}"#
    );
    Fight::new(&setting, &[&format!("at: (0, 0), {attacker}")], &[&format!("at: ({}, 0)", row.len() - 1)]).lines(hit(B))
}

fn with(module: &str, red: &str, blue: &str) -> Fight {
    Fight::pair(&format!("rules: (modules: [{module}])"), red, blue)
}

#[test]
fn higher_ground_is_plus_one() {
    assert_eq!(["^.", "^^", ".^"].map(|row| along(row, "")), ["Higher ground +1", "", ""]);
}

#[test]
fn cover_counts_double_at_range() {
    assert_eq!([".T", ".h", ".f", "T."].map(|row| along(row, "")), ["Cover -1", "Cover -2", "Cover -5", ""]);
    assert_eq!(["...T", "...h", "...f"].map(|row| along(row, "weapon: bow")), ["Cover -2", "Cover -4", "Cover -10"]);
}

#[test]
fn the_best_cover_on_the_line_of_fire_counts_but_for_what_is_beside_the_shooter() {
    assert_eq!(["..Th.T", ".f...."].map(|row| along(row, "weapon: bow")), ["Cover -4", ""]);
}

#[test]
fn quarters_hamper_whoever_stands_in_them() {
    let lines = ["1.", "2.", "3.", "4.", ".4"].map(|row| along(row, ""));
    let line = |by: f64| if by == 0.0 { String::new() } else { format!("Restricted quarters {by}") };
    assert_eq!(lines, [-2.5, -5.0, -7.5, -10.0, 0.0].map(line));
}

#[test]
fn the_surprised_the_stunned_and_the_flying_have_their_lines() {
    let lines =
        ["statuses: [surprised]", "statuses: [stunned]", "movement: Fly"].map(|blue| with("", "", blue).lines(hit(B)));
    assert_eq!(lines, ["Target surprised +2.5", "Target stunned +2", "Target flying -1"]);
}

#[test]
fn the_prone_strike_badly_and_are_easy_to_strike_but_hard_to_shoot() {
    assert_eq!(with("", "statuses: [prone]", "statuses: [prone]").lines(hit(B)), "Attacker prone -5, Target prone +3");
    let fight = Fight::new("", &["at: (0, 4), weapon: bow"], &["at: (6, 4), statuses: [prone]"]);
    assert_eq!(fight.lines(hit(B)), "Target prone -3");
}

#[test]
fn shooting_with_any_enemy_adjacent_is_minus_two() {
    let fight = Fight::new("", &["at: (4, 4), weapon: bow"], &["at: (9, 4)", "at: (3, 4)"]);
    assert_eq!(fight.lines(hit(B)), "Shooting with an enemy adjacent -2");
}

#[test]
fn two_hands_are_plus_one_in_melee_only() {
    let weapons = r#"weapons: {"sword": (grip: TwoHands), "bow": (grip: TwoHands)}"#;
    assert_eq!(Fight::pair(weapons, "weapon: sword", "").lines(hit(B)), "Two-handed +1");
    assert_eq!(Fight::new(weapons, &["at: (0, 4), weapon: bow"], &["at: (6, 4)"]).lines(hit(B)), "");
}

#[test]
fn a_parry_moves_attack_to_defence_against_one_foe_until_the_next_turn() {
    let mut fight = Fight::new("", &["at: (4, 4), skills: (melee: 4)"], &["at: (5, 4)", "at: (3, 4)"]);
    assert_eq!(fight.refusal(Parry(B, 5)), Refusal::Points);
    assert_eq!(fight.act(Parry(B, 3)).lines(hit(C)), "Parrying -3");
    assert_eq!([fight.pass(1).lines(hit(A)), fight.pass(1).lines(hit(A))], ["Target's parry -3", ""]);
    assert_eq!([fight.pass(1).lines(hit(B)), fight.pass(1).lines(hit(A))], ["", ""]);
}

#[test]
fn a_partial_dodge_gives_half_the_bonus_and_costs_two_without_adrenal_defence() {
    let mut fight = with("", "skills: (agility: 5)", "");
    assert_eq!(fight.act(PartialDodge).lines(hit(B)), "Dodging while attacking -2");
    assert_eq!(fight.roll(hit(B), "11").lines(hit(A)), "Target dodging -1.5");
    assert_eq!(with("", "talents: (adrenal_defence: true)", "").act(PartialDodge).lines(hit(B)), "");
}

#[test]
fn without_its_module_no_line_applies() {
    let mut fight = Fight::new(
        "",
        &["at: (1, 4), energy: 6, size: Large, wounds: [Serious, Serious]"],
        &["at: (5, 4), facing: East"],
    );
    assert_eq!(fight.act(Move(at(4, 4))).lines(hit(B)), "");
    assert_eq!(fight.refusal(Face(Direction::East)), Refusal::NoFacing);
}

#[test]
fn three_sides_are_front_two_flank_and_one_rear() {
    let lines = Direction::NAMES.map(|(facing, _)| with("Facing", "", &format!("facing: {facing}")).lines(hit(B)));
    assert_eq!(lines, ["Target's rear +3.5", "Target's flank +1.5", "", "", "", "Target's flank +1.5"]);
}

#[test]
fn a_big_unit_has_a_rear_too() {
    let fight = |facing| {
        Fight::new(
            "rules: (modules: [Facing])",
            &["at: (4, 4)"],
            &[&format!("at: (6, 4), size: Huge, facing: {facing}")],
        )
    };
    assert_eq!([fight("East").lines(hit(B)), fight("West").lines(hit(B))], ["Target's rear +3.5", ""]);
}

#[test]
fn a_shield_counts_only_in_front_and_shots_take_no_notice_of_facing() {
    let setting = r#"rules: (modules: [Facing]), shields: {"targe": ()}"#;
    assert_eq!(Fight::pair(setting, "", "shield: targe, facing: West").lines(hit(B)), "Shield -2");
    assert_eq!(Fight::pair(setting, "", "shield: targe, facing: NorthEast").lines(hit(B)), "Target's flank +1.5");
    let fight = Fight::new(setting, &["at: (0, 4), weapon: bow"], &["at: (6, 4), shield: targe, facing: East"]);
    assert_eq!(fight.lines(hit(B)), "Shield -2");
}

#[test]
fn a_unit_turns_once_a_turn_and_pays_for_striking_behind_it() {
    let mut fight = with("Facing", "talents: (reverse_strike: 4)", "");
    assert_eq!(fight.act(Face(Direction::West)).lines(hit(B)), "Striking toward own rear -7, Reverse strike +4");
    assert_eq!((fight.refusal(Face(Direction::East)), fight.energy(A)), (Refusal::OnceATurn, 30));
    let lines = fight.pass(2).act(Face(Direction::NorthWest)).lines(hit(B));
    assert_eq!(lines, "Striking toward own flank -3, Reverse strike +3");
}

#[test]
fn a_unit_faces_whom_it_attacks_and_does_not_turn_when_attacked() {
    let mut fight = with("Facing", "facing: West", "facing: East");
    fight.roll(hit(B), "no:50 3");
    assert_eq!([A, B].map(|unit| fight.unit(unit).facing), [Some(Direction::East); 2]);
}

#[test]
fn pace_goes_by_quarters_of_speed_and_footwork_offsets_it() {
    let after = |hexes: u16, talents| {
        let runner = format!("at: ({}, 4), speed: 8, {talents}", 9 - hexes);
        Fight::new("rules: (modules: [Pace])", &[&runner], &["at: (10, 4)"]).act(Move(at(9, 4))).lines(hit(B))
    };
    assert_eq!([2, 3, 5, 7].map(|hexes| after(hexes, "")), ["", "Pace -2.5", "Pace -5", "Pace -7.5"]);
    assert_eq!(after(3, "talents: (footwork: 4)"), "Pace -2.5, Footwork +2.5");
}

#[test]
fn haste_allows_an_attack_with_too_little_energy_and_spends_what_is_left() {
    let mut fight = with("Haste", "energy: 2", "");
    assert_eq!([fight.lines(hit(B)), fight.lines(smash(B))], ["", "Haste -5"]);
    assert!(fight.roll(smash(B), "yes:30").unit(A).exhausted);
}

#[test]
fn injury_goes_by_quarters_of_health() {
    let lines =
        [25, 26, 51, 76].map(|lost| with("Injury", &format!("health: Points(100), wounds: {lost}"), "").lines(hit(B)));
    assert_eq!(lines, ["", "Injury -1", "Injury -2", "Injury -3"]);
}

#[test]
fn fatigue_begins_under_half_of_energy() {
    let mut fight = with("Fatigue", "energy: 12", "");
    fight.act(Defend).pass(1).act(Defend).pass(1);
    let lines = [(); 8].map(|()| fight.act(Defend).pass(1).lines(hit(B)));
    assert_eq!([&lines[3], &lines[4], &lines[6], &lines[7]], ["", "Fatigue -0.5", "Fatigue -0.5", "Fatigue -1"]);
}

#[test]
fn a_size_step_is_half_a_point_to_hit_the_smaller_and_two_on_damage_either_way() {
    let mut fight = Fight::new(
        "rules: (modules: [Size])",
        &["at: (3, 4), size: Huge"],
        &["at: (5, 4), talents: (adrenal_strength: true)"],
    );
    assert_eq!([fight.lines(hit(B)), fight.damage_lines(hit(B))], ["Size -1", "Size +4"]);
    assert_eq!([fight.pass(1).lines(hit(A)), fight.damage_lines(hit(A))], ["", "Size -4, Adrenal strength +2"]);
}

#[test]
fn the_talent_for_multiple_attacks_offsets_a_spread() {
    let fight =
        Fight::new("", &["at: (4, 4), off_hand: sword, talents: (multiple_attacks: 5)"], &["at: (5, 4)", "at: (3, 4)"]);
    assert_eq!(fight.lines(several(&[B, C])), "Spread over several targets -2, Multiple attacks +2");
}

fn critical(fight: &Fight) -> Option<i32> {
    fight.events.iter().find_map(|event| if let Event::Critical { total, .. } = event { Some(*total) } else { None })
}

#[test]
fn a_hit_by_ten_rolls_on_the_table_of_criticals() {
    let duel = || with("Criticals", "skills: (melee: 5)", "");
    assert_eq!(critical(duel().roll(hit(B), "14 10")), None);
    assert_eq!(duel().roll(hit(B), "15 10 14").statuses(B), ["prone"]);
}

#[test]
fn size_and_slaying_add_to_a_critical_and_a_natural_twenty_is_open_ended() {
    let setting = r#"rules: (modules: [Criticals]), weapons: {"bane": (slaying: 3)}"#;
    let mut fight = Fight::new(setting, &["at: (3, 4), size: Huge, weapon: bane"], &["at: (5, 4)"]);
    assert_eq!(critical(fight.roll(hit(B), "20 10  2 10+1 1+1")), Some(2 + 2 + 3 + 10 + 1));
}

#[test]
fn a_melee_miss_wears_by_the_higher_die_or_the_lower_for_a_shorter_weapon_until_a_rest() {
    assert_eq!(with("Wear", "", "weapon: sword").roll(hit(B), "2+7").unit(B).wear, Tenths(2));
    let mut fight = with("Wear", "weapon: sword", "weapon: sword");
    assert_eq!(fight.roll(hit(B), "2+7").pass(1).lines(hit(B)), "Wear +0.7");
    assert_eq!(fight.pass(1).act(Rest).lines(hit(B)), "");
    assert_eq!(with("Wear", "weapon: bow", "").roll(hit(B), "2+7").unit(B).wear, Tenths::ZERO);
}
