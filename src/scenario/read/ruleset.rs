//! `rules`: overrides of the ruleset.

use crate::document::{Fields, Item};
use crate::effect::{SymbolTable, WeaponId, read_category, read_difficulty, read_percent, read_points};
use crate::rules::{Bands, DrillModel, Energy, FormationRule, LineRules, Module, Percent, Ruleset, StanceRule, Tenths};

/// The ruleset, and the weapons that stand for bare hands and for a shield bash.
pub(super) fn read(item: Option<Item>, names: &SymbolTable) -> (Ruleset, [Option<WeaponId>; 2]) {
    let mut rules = Ruleset::default();
    let Some(item) = item else { return (rules, ["fists", "shield bash"].map(|name| names.find(name))) };
    let fields = &mut item.fields("ruleset");
    let weapons = ["unarmed", "bash"].map(|key| fields.require(key).and_then(|name| names.read(name)));

    set(fields, "round_limit", &mut rules.round_limit, |item| item.whole(1..=10_000));
    set(fields, "modules", &mut rules.modules, |list| {
        Some(list.list().filter_map(|item| item.choice("module", &Module::NAMES)).collect())
    });
    set(fields, "unaware_count", &mut rules.unaware_count, Item::flag);
    set(fields, "exceptional_margin", &mut rules.exceptional_margin, |item| item.whole(1..=100));
    set(fields, "defence_base", &mut rules.defence_base, read_points);
    set(fields, "evasion_base", &mut rules.evasion_base, read_points);
    set(fields, "resistance_base", &mut rules.resistance_base, read_points);
    set(fields, "will_base", &mut rules.will_base, read_points);
    set(fields, "toughness_base", &mut rules.toughness_base, read_points);
    set(fields, "object_defence", &mut rules.object_defence, read_points);
    set(fields, "boxes", &mut rules.boxes, read_boxes);
    set(fields, "vitality_boxes", &mut rules.vitality_boxes, |list| {
        let gain = |item: Item| item.tuple("(2, Light)").and_then(|[at, row]| at.whole(0..=20).zip(read_category(row)));
        Some(list.each(gain).into_iter().take(100).collect())
    });
    set(fields, "points", &mut rules.points, array(|item| item.whole(1..=100_000)));
    set(fields, "heal_points", &mut rules.heal_points, |item| item.whole(0..=100_000));
    set(fields, "armour_steps", &mut rules.armour_steps, |item| item.whole(0..=8));
    set(fields, "hardness", &mut rules.hardness, |item| item.whole(0..=100));
    set(fields, "energy", &mut rules.energy, |item| item.whole(1..=10_000).map(Energy));
    set(fields, "rest", &mut rules.rest, read_energy);
    set(fields, "move_energy", &mut rules.move_energy, read_energy);
    set(fields, "attack_energy", &mut rules.attack_energy, read_energy);
    set(fields, "minor_energy", &mut rules.minor_energy, read_energy);
    set(fields, "minor_speed", &mut rules.minor_speed, read_speed);
    set(fields, "walk_speed", &mut rules.walk_speed, read_speed);
    set(fields, "fly_speed", &mut rules.fly_speed, read_speed);
    set(fields, "teleport_speed", &mut rules.teleport_speed, read_speed);
    set(fields, "charge", &mut rules.charge, read_speed);
    set(fields, "reach", &mut rules.reach, read_distance);
    set(fields, "sight", &mut rules.sight, read_distance);
    set(fields, "length", &mut rules.length, |item| item.whole(0..=100));
    set(fields, "counter_chance", &mut rules.counter_chance, read_percent);
    set(fields, "blast_aim", &mut rules.blast_aim, read_difficulty);
    set(fields, "dive", &mut rules.dive, read_difficulty);
    set(fields, "notice", &mut rules.notice, read_difficulty);
    set(fields, "summons", &mut rules.summons, |item| item.whole(0..=200));
    set(fields, "shield_bonus", &mut rules.shield_bonus, array(read_points));
    set(fields, "shield_block", &mut rules.shield_block, array(read_percent));
    set(fields, "shield_points", &mut rules.shield_points, array(|item| item.whole(1..=10_000)));
    if let Some(fields) = &mut fields.get("strong").map(|item| item.fields("strong attack")) {
        set(fields, "energy_factor", &mut rules.strong.energy_factor, |item| item.whole(0..=100));
        set(fields, "wide", &mut rules.strong.wide, read_percent);
        set(fields, "points", &mut rules.strong.points, read_share);
        set(fields, "wound", &mut rules.strong.wound, read_percent);
    }
    fields.get("defend").inspect(|item| read_stance(*item, &mut rules.defend));
    fields.get("dodge").inspect(|item| read_stance(*item, &mut rules.dodge));
    rules.bands = read_bands(fields.get("bands"), rules.bands);
    fields.get("lines").inspect(|item| read_lines(&mut item.fields("table of lines"), &mut rules.lines));
    fields.get("formation").inspect(|item| read_formation(&mut item.fields("formation rule"), &mut rules.formation));
    (rules, weapons)
}

fn set<'a, T>(fields: &mut Fields<'a>, key: &'static str, value: &mut T, read: impl FnOnce(Item<'a>) -> Option<T>) {
    if let Some(given) = fields.read(key, read) {
        *value = given;
    }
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

fn read_stance(item: Item, stance: &mut StanceRule) {
    let fields = &mut item.fields("stance");
    set(fields, "energy", &mut stance.energy, read_energy);
    set(fields, "bonus", &mut stance.bonus, read_share);
}

pub(super) fn read_bands(item: Option<Item>, mut bands: Bands) -> Bands {
    if let Some(item) = item {
        let fields = &mut item.fields("set of bands");
        set(fields, "melee", &mut bands.melee, read_distance);
        set(fields, "charge", &mut bands.charge, read_distance);
        set(fields, "shooting", &mut bands.shooting, read_distance);
        if ![bands.melee, bands.charge, bands.shooting].is_sorted() {
            item.refuse::<()>(
                "these bands are out of order",
                "melee must end before charge, and charge before shooting",
            );
        }
    }
    bands
}

fn read_lines(fields: &mut Fields, lines: &mut LineRules) {
    let single: [(_, &mut Tenths); _] = [
        ("fumble", &mut lines.fumble),
        ("higher_ground", &mut lines.higher_ground),
        ("target_surprised", &mut lines.target_surprised),
        ("target_stunned", &mut lines.target_stunned),
        ("attacker_prone", &mut lines.attacker_prone),
        ("engaged", &mut lines.engaged),
        ("target_flying", &mut lines.target_flying),
        ("off_hand", &mut lines.off_hand),
        ("two_handed", &mut lines.two_handed),
        ("haste", &mut lines.haste),
        ("partial_dodge", &mut lines.partial_dodge),
        ("size", &mut lines.size),
        ("size_damage", &mut lines.size_damage),
        ("sniper", &mut lines.sniper),
        ("lobbed", &mut lines.lobbed),
        ("spread", &mut lines.spread),
        ("called_shot", &mut lines.called_shot),
    ];
    single.into_iter().for_each(|(key, line)| set(fields, key, line, read_points));
    set(fields, "target_prone", &mut lines.target_prone, array(read_points));
    set(fields, "quarters", &mut lines.quarters, array(read_points));
    set(fields, "cover", &mut lines.cover, array(read_points));
    set(fields, "ranged_cover", &mut lines.ranged_cover, array(read_points));
    set(fields, "striking", &mut lines.striking, array(read_points));
    set(fields, "striking_toward", &mut lines.striking_toward, array(read_points));
    set(fields, "pace", &mut lines.pace, array(read_points));
    set(fields, "injury", &mut lines.injury, array(read_points));
    set(fields, "fatigue", &mut lines.fatigue, array(read_points));
}

fn read_formation(fields: &mut Fields, rule: &mut FormationRule) {
    let models = [("Lowest", DrillModel::Lowest), ("Mean", DrillModel::Mean), ("Highest", DrillModel::Highest)];
    set(fields, "drill", &mut rule.drill, |item| item.choice("drill model", &models));
    set(fields, "default_drill", &mut rule.default_drill, |item| item.whole(0..=10));
    set(fields, "member_points", &mut rule.member_points, |item| item.whole(1..=10_000));
    set(fields, "members_a_blow", &mut rule.members_a_blow, |item| item.whole(1..=25));
    set(fields, "length_step", &mut rule.length_step, |item| item.whole(1..=100));
    set(fields, "drill_penalty", &mut rule.drill_penalty, read_points);
    let gains: [(_, &mut Tenths); _] = [
        ("drill_bonus", &mut rule.drill_bonus),
        ("member_defence", &mut rule.member_defence),
        ("member_defence_cap", &mut rule.member_defence_cap),
        ("wear", &mut rule.wear),
        ("wear_on_formation", &mut rule.wear_on_formation),
        ("outnumber_wear", &mut rule.outnumber_wear),
        ("outnumber_cap", &mut rule.outnumber_cap),
        ("length_wear", &mut rule.length_wear),
        ("tiring_wear", &mut rule.tiring_wear),
        ("tiring_hit", &mut rule.tiring_hit),
    ];
    gains.into_iter().for_each(|(key, value)| set(fields, key, value, |item| item.tenths(0..=100).map(Tenths)));
    set(fields, "offensive", &mut rule.offensive, array(read_points));
    set(fields, "defensive", &mut rule.defensive, array(read_points));
    set(fields, "charge", &mut rule.charge, array(read_points));
}
