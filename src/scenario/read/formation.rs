//! A formation's members, as one definition for each number of them that may be left.

use super::body::Build;
use super::context::Context;
use super::species::{Bestiary, torso};
use crate::document::{Fields, Item};
use crate::effect::WeaponId;
use crate::map::{Footprint, Movement};
use crate::rules::{AttackSkill, Edition, Fighter, FormationRule, Grip, Health, Skill, Skills, Tenths};
use crate::scenario::{Definitions, Formation, UnitDef};

/// A formation's variants, from all members down to the fewest, and the units that it then breaks into.
pub(super) fn read(
    list: Item,
    fields: &mut Fields,
    bestiary: &Bestiary,
    context: &Context,
    defs: &Definitions,
) -> Option<[Vec<UnitDef>; 2]> {
    let weapon = fields.read("weapon", |name| context.names.read(name));
    let policy = fields.read("policy", |policy| super::policy::read(policy, &context.names));
    let facing = fields.read("facing", |facing| facing.choice("direction", &crate::map::Direction::NAMES));
    let read_group = |item: Item| {
        let count = item.node.get("count").map_or(Some(1), |count| Item::new(count, item.report).whole(0..=1_000_u16));
        let def = bestiary.read_unit(item, &["species", "count"], context, defs)?;
        if def.is_swarm() {
            return item.refuse("a swarm cannot stand in a formation", "give it an entry of its own");
        }
        Some((def, usize::from(count?)))
    };
    let groups: Vec<_> = list.list().map(read_group).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    let count: usize = groups.iter().map(|(_, count)| count).sum();
    if !(FormationRule::FEWEST..=FormationRule::MAX).contains(&count) {
        let hint = format!("a formation has {} to {}", FormationRule::FEWEST, FormationRule::MAX);
        return list.refuse(format!("this formation has {count} members"), hint);
    }
    let members: Vec<&UnitDef> = groups.iter().flat_map(|(def, count)| std::iter::repeat_n(def, *count)).collect();
    let health = Health::points(members.iter().map(|member| member.formation_points).sum(), 1);
    let variant = |left: usize| {
        let mut def = combine(&members[..left], weapon, context, defs);
        (def.vitals.health, def.policy, def.facing) = (health, policy.clone(), facing);
        def
    };
    let survivor = |&member: &&UnitDef| UnitDef { policy: policy.clone().or(member.policy.clone()), ..member.clone() };
    let survivors = members[..FormationRule::FEWEST - 1].iter().map(survivor).collect();
    Some([(FormationRule::FEWEST..=count).rev().map(variant).collect(), survivors])
}

fn combine(members: &[&UnitDef], weapon: Option<WeaponId>, context: &Context, defs: &Definitions) -> UnitDef {
    let (rules, rule) = (&context.rules, &context.rules.formation);
    let mean = |value: &dyn Fn(&UnitDef) -> Tenths| Tenths::mean(members.iter().map(|member| value(member)));
    let arm = |member: &UnitDef| &defs.weapons[member.weapons[0].index()].modes[0].weapon;
    let shield = |member: &UnitDef| {
        member.shield.as_ref().filter(|_| arm(member).grip == Grip::OneHand).map_or(Tenths::ZERO, |shield| shield.bonus)
    };
    let drill = |perk: usize| rule.drill_bonus_of(&members.iter().map(|member| member.drill[perk]).collect::<Vec<_>>());
    let main_weapon = weapon.unwrap_or_else(|| commonest(members, |member| member.weapons[0]));
    let main = &defs.weapons[main_weapon.index()].modes[0].weapon;

    let attack = mean(&|member| {
        let own = arm(member);
        let grip = if own.grip == Grip::TwoHands && !main.is_ranged() { rules.lines.two_handed } else { Tenths::ZERO };
        let skill = if main.is_ranged() == own.is_ranged() { own.skill } else { main.skill };
        let mount = member.mount.filter(|_| skill != AttackSkill::Aim).unwrap_or_default();
        member.fighter.attack[skill as usize] + own.attack + grip + mount
    });
    // The first edition counted shields from every side, and took a stance's share of the whole.
    let is_first = rules.edition == Edition::First;
    let built_in = |member: &UnitDef| if is_first { shield(member) } else { Tenths::ZERO };
    let armed = |member: &UnitDef| member.fighter.defence + arm(member).defence + member.mount.unwrap_or_default();
    let defence =
        mean(&|member| armed(member) + built_in(member)) + drill(1) + rule.numbers_bonus(members.len() as u32);
    let fighter = Fighter {
        attack: [attack + drill(0); 4],
        defence,
        defence_bonus: if is_first { Tenths::ZERO } else { defence - mean(&|member| member.fighter.defence) },
        evasion: mean(&|member| member.fighter.evasion + built_in(member)),
        might: mean(&|member| member.fighter.might),
        resistance: mean(&|member| member.fighter.resistance),
    };

    let mut skills = Skills::default();
    for &(_, skill) in Skill::ALL {
        let level = mean(&|member| Tenths(member.skills.level(skill).into())).0 as u8;
        if level > 0 {
            skills.set(skill, level);
        }
    }
    let footprint = match members.len() {
        ..=6 => Footprint::large(),
        7..=12 => Footprint::huge(),
        _ => Footprint::gigantic(),
    };
    let speed = members.iter().map(|member| member.speed).min().unwrap_or(0);
    let build = Build { size: footprint.size(), footprint, members: None, movement: Movement::Walk, speed };
    let shrinks_at = members[..members.len() - 1].iter().map(|member| member.formation_points).sum();
    UnitDef {
        species: commonest(members, |member| member.species),
        fighter,
        // Size counts for each blow, and the blows are those of its members.
        size: commonest(members, |member| member.size),
        energy: members.iter().map(|member| member.energy).min().unwrap_or(rules.energy),
        sight: members.iter().map(|member| member.sight).max().unwrap_or(rules.sight),
        mount: members.iter().all(|member| member.mount.is_some()).then_some(Tenths::ZERO),
        weapons: vec![main_weapon],
        parts: vec![torso(
            commonest(members, |member| member.parts[0].armour.clone())
                .map(|armour| crate::scenario::ArmourSpec { points: None, ..armour }),
        )],
        formation: Some(Formation {
            members: members.len() as u32,
            shrinks_at,
            shield: mean(&|member| shield(member) - built_in(member)),
        }),
        ..UnitDef::bare(
            &format!("{} formation", commonest(members, |member| member.kind.clone())),
            skills,
            build,
            context,
            defs,
        )
    }
}

/// The value that most members have. The first member listed breaks a tie.
fn commonest<T: PartialEq>(members: &[&UnitDef], value: impl Fn(&UnitDef) -> T) -> T {
    let values: Vec<T> = members.iter().map(|member| value(member)).collect();
    let count = |index: &usize| values.iter().filter(|other| **other == values[*index]).count();
    value(members[(0..members.len()).rev().max_by_key(count).unwrap_or(0)])
}
