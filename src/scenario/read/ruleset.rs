//! `rules`: overrides of the ruleset. Each `visit_` function lists its fields once, both to read and to write them.

use super::pass::Pass;
use crate::document::{Item, Node, Report, Span};
use crate::effect::{SymbolTable, WeaponId, read_category, read_difficulty, read_percent, read_points};
use crate::rules::{
    ActionKind, Bands, DrillModel, Edition, Energy, FormationRule, LineRules, Module, Percent, Ruleset, StanceRule,
    Tenths,
};

/// The ruleset, and the weapons that stand for bare hands and for a shield bash.
pub(super) fn read(item: Option<Item>, names: &SymbolTable) -> (Ruleset, [Option<WeaponId>; 2]) {
    let mut rules = Ruleset::default();
    let Some(item) = item else { return (rules, ["fists", "shield bash"].map(|name| names.find(name))) };
    let mut fields = item.fields("ruleset");
    let weapons = ["unarmed", "bash"].map(|key| fields.require(key).and_then(|name| names.read(name)));
    visit_rules(&mut Pass::Read(&mut fields), &mut rules);
    (rules, weapons)
}

/// The ruleset of a scenario's tree, with a default in place of each faulty value.
pub(in crate::scenario) fn rules_of(root: &Node) -> Ruleset {
    let ignored = Report::default();
    read(root.get("rules").map(|rules| Item::new(rules, &ignored)), &SymbolTable::default()).0
}

/// The numbers of a ruleset, as the `rules` section would spell them.
pub(in crate::scenario) fn rules_to_node(mut rules: Ruleset, at: &Span) -> Node {
    Pass::write(at, |pass| visit_rules(pass, &mut rules))
}

fn visit_rules(pass: &mut Pass, rules: &mut Ruleset) {
    pass.field("round_limit", &mut rules.round_limit, |item| item.whole(1..=10_000));
    pass.switch("modules", &mut rules.modules, |list| {
        Some(list.list().filter_map(|item| item.choice("module", &Module::NAMES)).collect())
    });
    pass.switch("edition", &mut rules.edition, |item| {
        item.whole(1..=Edition::default() as u8).and_then(Edition::numbered)
    });
    pass.switch("disable", &mut rules.disabled, |list| {
        Some(list.each(|item| item.choice("kind of action", &ActionKind::NAMES)))
    });
    pass.switch("unaware_count", &mut rules.unaware_count, Item::flag);
    pass.field("exceptional_margin", &mut rules.exceptional_margin, |item| item.whole(1..=100));
    pass.field("defence_base", &mut rules.defence_base, read_points);
    pass.field("evasion_base", &mut rules.evasion_base, read_points);
    pass.field("resistance_base", &mut rules.resistance_base, read_points);
    pass.field("will_base", &mut rules.will_base, read_points);
    pass.field("toughness_base", &mut rules.toughness_base, read_points);
    pass.field("object_defence", &mut rules.object_defence, read_points);
    pass.field("boxes", &mut rules.boxes, read_boxes);
    pass.field("vitality_boxes", &mut rules.vitality_boxes, |list| {
        let gain = |item: Item| item.tuple("(2, Light)").and_then(|[at, row]| at.whole(0..=20).zip(read_category(row)));
        Some(list.each(gain).into_iter().take(100).collect())
    });
    pass.field("points", &mut rules.points, array(|item| item.whole(1..=100_000)));
    pass.field("heal_points", &mut rules.heal_points, |item| item.whole(0..=100_000));
    pass.field("armour_steps", &mut rules.armour_steps, |item| item.whole(0..=8));
    pass.field("hardness", &mut rules.hardness, |item| item.whole(0..=100));
    pass.field("energy", &mut rules.energy, |item| item.whole(1..=10_000).map(Energy));
    pass.field("rest", &mut rules.rest, read_energy);
    pass.field("move_energy", &mut rules.move_energy, read_energy);
    pass.field("attack_energy", &mut rules.attack_energy, read_energy);
    pass.field("minor_energy", &mut rules.minor_energy, read_energy);
    pass.field("minor_speed", &mut rules.minor_speed, read_speed);
    pass.field("walk_speed", &mut rules.walk_speed, read_speed);
    pass.field("fly_speed", &mut rules.fly_speed, read_speed);
    pass.field("teleport_speed", &mut rules.teleport_speed, read_speed);
    pass.field("charge", &mut rules.charge, read_speed);
    pass.field("reach", &mut rules.reach, read_distance);
    pass.field("sight", &mut rules.sight, read_distance);
    pass.field("length", &mut rules.length, |item| item.whole(0..=100));
    pass.field("counter_chance", &mut rules.counter_chance, read_percent);
    pass.field("blast_aim", &mut rules.blast_aim, read_difficulty);
    pass.field("dive", &mut rules.dive, read_difficulty);
    pass.field("notice", &mut rules.notice, read_difficulty);
    pass.field("summons", &mut rules.summons, |item| item.whole(0..=200));
    pass.field("shield_bonus", &mut rules.shield_bonus, array(read_points));
    pass.field("shield_block", &mut rules.shield_block, array(read_percent));
    pass.field("shield_points", &mut rules.shield_points, array(|item| item.whole(1..=10_000)));
    pass.table("strong", "strong attack", |pass| {
        pass.field("energy_factor", &mut rules.strong.energy_factor, |item| item.whole(0..=100));
        pass.field("wide", &mut rules.strong.wide, read_percent);
        pass.field("points", &mut rules.strong.points, read_share);
        pass.field("wound", &mut rules.strong.wound, read_percent);
    });
    pass.table("defend", "stance", |pass| visit_stance(pass, &mut rules.defend));
    pass.table("dodge", "stance", |pass| visit_stance(pass, &mut rules.dodge));
    visit_bands(pass, &mut rules.bands);
    pass.table("lines", "table of lines", |pass| visit_lines(pass, &mut rules.lines));
    pass.table("formation", "formation rule", |pass| visit_formation(pass, &mut rules.formation));
}

fn array<'a, T: Copy + Default, const N: usize>(
    read: impl Fn(Item<'a>) -> Option<T>,
) -> impl Fn(Item<'a>) -> Option<[T; N]> {
    move |item| {
        Some(item.tuple::<N>(&format!("({})", ["1"; N].join(", ")))?.map(|value| read(value).unwrap_or_default()))
    }
}

pub(super) fn read_energy(item: Item) -> Option<Energy> {
    item.whole(0..=10_000).map(Energy)
}

pub(super) fn read_speed(item: Item) -> Option<u32> {
    item.whole(0..=60)
}

pub(super) fn read_distance(item: Item) -> Option<u32> {
    item.whole(1..=1_000)
}

fn read_share(item: Item) -> Option<Percent> {
    item.whole(0..=1_000).map(Percent)
}

fn read_boxes(item: Item) -> Option<[u8; 4]> {
    let boxes = array(|item| item.whole(0..=100))(item)?;
    if boxes[3] == 0 {
        item.refuse("there is no Lethal box", "the last number must be at least 1")
    } else {
        Some(boxes)
    }
}

fn visit_stance(pass: &mut Pass, stance: &mut StanceRule) {
    pass.field("energy", &mut stance.energy, read_energy);
    pass.field("bonus", &mut stance.bonus, read_share);
}

/// The `bands` of a ruleset or a weapon.
pub(super) fn visit_bands(pass: &mut Pass, bands: &mut Bands) {
    let given = pass.table("bands", "set of bands", |pass| {
        pass.field("melee", &mut bands.melee, read_distance);
        pass.field("charge", &mut bands.charge, read_distance);
        pass.field("shooting", &mut bands.shooting, read_distance);
    });
    if let Some(item) = given.filter(|_| ![bands.melee, bands.charge, bands.shooting].is_sorted()) {
        item.refuse::<()>("these bands are out of order", "melee must end before charge, and charge before shooting");
    }
}

fn visit_lines(pass: &mut Pass, lines: &mut LineRules) {
    pass.field("fumble", &mut lines.fumble, read_points);
    pass.field("higher_ground", &mut lines.higher_ground, read_points);
    pass.field("target_surprised", &mut lines.target_surprised, read_points);
    pass.field("target_stunned", &mut lines.target_stunned, read_points);
    pass.field("target_flying", &mut lines.target_flying, read_points);
    pass.field("attacker_prone", &mut lines.attacker_prone, read_points);
    pass.field("target_prone", &mut lines.target_prone, array(read_points));
    pass.field("quarters", &mut lines.quarters, array(read_points));
    pass.field("cover", &mut lines.cover, array(read_points));
    pass.field("ranged_cover", &mut lines.ranged_cover, array(read_points));
    pass.field("engaged", &mut lines.engaged, read_points);
    pass.field("sniper", &mut lines.sniper, read_points);
    pass.field("lobbed", &mut lines.lobbed, read_points);
    pass.field("spread", &mut lines.spread, read_points);
    pass.field("called_shot", &mut lines.called_shot, read_points);
    pass.field("off_hand", &mut lines.off_hand, read_points);
    pass.field("two_handed", &mut lines.two_handed, read_points);
    pass.field("partial_dodge", &mut lines.partial_dodge, read_points);
    pass.field("haste", &mut lines.haste, read_points);
    pass.field("striking", &mut lines.striking, array(read_points));
    pass.field("striking_toward", &mut lines.striking_toward, array(read_points));
    pass.field("pace", &mut lines.pace, array(read_points));
    pass.field("injury", &mut lines.injury, array(read_points));
    pass.field("fatigue", &mut lines.fatigue, array(read_points));
    pass.field("size", &mut lines.size, read_points);
    pass.field("size_damage", &mut lines.size_damage, read_points);
    pass.field("overwatch", &mut lines.overwatch, read_points);
}

fn visit_formation(pass: &mut Pass, rule: &mut FormationRule) {
    let models = [("Lowest", DrillModel::Lowest), ("Mean", DrillModel::Mean), ("Highest", DrillModel::Highest)];
    let read_gain = |item: Item| item.tenths(0..=100).map(Tenths);
    pass.switch("drill", &mut rule.drill, |item| item.choice("drill model", &models));
    pass.field("default_drill", &mut rule.default_drill, |item| item.whole(0..=10));
    pass.field("drill_bonus", &mut rule.drill_bonus, read_gain);
    pass.field("drill_penalty", &mut rule.drill_penalty, read_points);
    pass.field("member_defence", &mut rule.member_defence, read_gain);
    pass.field("member_defence_cap", &mut rule.member_defence_cap, read_gain);
    pass.field("member_points", &mut rule.member_points, |item| item.whole(1..=10_000));
    pass.field("members_a_blow", &mut rule.members_a_blow, |item| item.whole(1..=25));
    pass.field("wear", &mut rule.wear, read_gain);
    pass.field("wear_on_formation", &mut rule.wear_on_formation, read_gain);
    pass.field("outnumber_wear", &mut rule.outnumber_wear, read_gain);
    pass.field("outnumber_cap", &mut rule.outnumber_cap, read_gain);
    pass.field("length_wear", &mut rule.length_wear, read_gain);
    pass.field("length_step", &mut rule.length_step, |item| item.whole(1..=100));
    pass.field("offensive", &mut rule.offensive, array(read_points));
    pass.field("defensive", &mut rule.defensive, array(read_points));
    pass.field("charge", &mut rule.charge, array(read_points));
    pass.field("tiring_wear", &mut rule.tiring_wear, read_gain);
    pass.field("tiring_hit", &mut rule.tiring_hit, read_gain);
}
