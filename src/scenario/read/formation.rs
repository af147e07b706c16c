//! A formation's members, as one profile for each number of them that may be left.

use super::Context;
use super::species::{Bestiary, Build, size_step, torso};
use crate::board::{Footprint, Movement};
use crate::document::{Fields, Item};
use crate::logic::WeaponId;
use crate::rules::{Fighter, FormationRule, Grip, Hands, Health, Skill, Skills, Tenths};
use crate::scenario::{Formation, Lore, Profile};

/// The forms, from all members down to the fewest, and those whom it then breaks into.
pub(super) fn read(
    list: Item,
    fields: &mut Fields,
    bestiary: &Bestiary,
    context: &Context,
    lore: &Lore,
) -> Option<[Vec<Profile>; 2]> {
    let weapon = fields.read("weapon", |name| context.names.read(name));
    let policy = fields.read("policy", |policy| super::policy::read(policy, &context.names));
    let facing = fields.read("facing", |facing| facing.choice("direction", &crate::board::Direction::NAMES));
    let read_group = |item: Item| {
        let count = item.node.get("count").map_or(Some(1), |count| Item::new(count, item.report).whole(0..=1_000_u16));
        let profile = bestiary.read_unit(item, &["species", "count"], context, lore)?;
        if profile.is_swarm() {
            return item.refuse("a swarm cannot stand in a formation", "give it an entry of its own");
        }
        Some((profile, usize::from(count?)))
    };
    let groups: Vec<_> = list.list().map(read_group).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    let count: usize = groups.iter().map(|(_, count)| count).sum();
    if !(FormationRule::FEWEST..=FormationRule::MOST).contains(&count) {
        let hint = format!("a formation has {} to {}", FormationRule::FEWEST, FormationRule::MOST);
        return list.refuse(format!("this formation has {count} members"), hint);
    }
    let members: Vec<&Profile> =
        groups.iter().flat_map(|(profile, count)| std::iter::repeat_n(profile, *count)).collect();
    let health = Health::points(members.iter().map(|member| member.formation_points).sum(), 1);
    let form = |left: usize| {
        let mut profile = combine(&members[..left], weapon, context, lore);
        (profile.vitals.health, profile.policy, profile.facing) = (health, policy.clone(), facing);
        profile
    };
    let survivor = |&member: &&Profile| Profile { policy: policy.clone().or(member.policy.clone()), ..member.clone() };
    let survivors = members[..FormationRule::FEWEST - 1].iter().map(survivor).collect();
    Some([(FormationRule::FEWEST..=count).rev().map(form).collect(), survivors])
}

fn combine(members: &[&Profile], weapon: Option<WeaponId>, context: &Context, lore: &Lore) -> Profile {
    let (rules, rule) = (&context.rules, &context.rules.formation);
    let mean = |value: &dyn Fn(&Profile) -> Tenths| Tenths::mean(members.iter().map(|member| value(member)));
    let arm = |member: &Profile| &lore.weapons[member.arms[0].index()].modes[0].weapon;
    let shield = |member: &Profile| {
        member.shield.as_ref().filter(|_| arm(member).grip == Grip::OneHand).map_or(Tenths::ZERO, |shield| shield.bonus)
    };
    let drill = |perk: usize| rule.drill_bonus_of(&members.iter().map(|member| member.drill[perk]).collect::<Vec<_>>());
    let main_weapon = weapon.unwrap_or_else(|| commonest(members, |member| member.arms[0]));
    let main = &lore.weapons[main_weapon.index()].modes[0].weapon;

    let attack = mean(&|member| {
        let own = arm(member);
        let grip = if own.grip == Grip::TwoHands && !main.is_ranged() { rules.lines.two_handed } else { Tenths::ZERO };
        let hands = if main.is_ranged() == own.is_ranged() { own.hands } else { main.hands };
        let mount = member.mount.filter(|_| hands != Hands::Aim).unwrap_or_default();
        member.fighter.attack[hands as usize] + own.attack + grip + mount
    });
    let defence = mean(&|member| {
        member.fighter.defence + arm(member).defence + shield(member) + member.mount.unwrap_or_default()
    });
    let fighter = Fighter {
        attack: [attack + drill(0); 4],
        defence: defence + drill(1) + rule.numbers_bonus(members.len() as u32),
        evasion: mean(&|member| member.fighter.evasion + shield(member)),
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
    let build = Build { size: size_step(&footprint), footprint, members: None, movement: Movement::Walk, speed };
    let shrinks_at = members[..members.len() - 1].iter().map(|member| member.formation_points).sum();
    Profile {
        species: commonest(members, |member| member.species),
        fighter,
        // Size counts for each blow, and the blows are those of its members.
        size: commonest(members, |member| member.size),
        energy: members.iter().map(|member| member.energy).min().unwrap_or(rules.energy),
        sight: members.iter().map(|member| member.sight).max().unwrap_or(rules.sight),
        mount: members.iter().all(|member| member.mount.is_some()).then_some(Tenths::ZERO),
        arms: vec![main_weapon],
        parts: vec![torso(
            commonest(members, |member| member.parts[0].armour.clone())
                .map(|armour| crate::scenario::ArmourSpec { points: None, ..armour }),
        )],
        formation: Some(Formation { members: members.len() as u32, shrinks_at }),
        ..Profile::bare(
            &format!("{} formation", commonest(members, |member| member.kind.clone())),
            skills,
            build,
            context,
            lore,
        )
    }
}

/// What most members have; among equals, that of the first listed.
fn commonest<T: PartialEq>(members: &[&Profile], value: impl Fn(&Profile) -> T) -> T {
    let values: Vec<T> = members.iter().map(|member| value(member)).collect();
    let count = |place: &usize| values.iter().filter(|other| **other == values[*place]).count();
    value(members[(0..members.len()).rev().max_by_key(count).unwrap_or(0)])
}
