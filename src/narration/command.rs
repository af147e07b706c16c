//! A command in the words that a player types for it.

use super::names::{listed, tactic_words};
use super::{direction_name, manoeuvre_name, order_name, place};
use crate::battle::{Mark, Spot};
use crate::rules::Style;
use crate::{Command, Scene, UnitId};

/// What to type for `unit` to carry `command` out.
pub(crate) fn command_text(scene: &Scene, unit: UnitId, command: Command) -> String {
    let name = |unit| scene.unit(unit).map_or("?", |card| card.name.as_str());
    let aimed = |mark| match mark {
        Mark::Unit(target) if target == unit => String::new(),
        Mark::Unit(target) => format!(" on {}", name(target)),
        Mark::Hex(at) => format!(" at {}", place(at)),
    };
    match command {
        Command::Move(to) => format!("move {}", place(to)),
        Command::Attack(target, Style::Normal) => format!("attack {}", name(target)),
        Command::Attack(target, Style::Strong) => format!("strong {}", name(target)),
        Command::Advance(target) => format!("advance {}", name(target)),
        Command::Defend => "defend".to_owned(),
        Command::Dodge => "dodge".to_owned(),
        Command::Rest => "rest".to_owned(),
        Command::EndTurn => "end".to_owned(),
        Command::CalledShot(target, spot) => {
            let part = |part: u8| scene.unit(target).map_or("?", |card| listed(&card.parts, part.into()));
            let spot = match spot {
                Spot::Part(place) => part(place).to_owned(),
                Spot::Armour(place) => format!("{} armour", part(place)),
                Spot::Shield => "shield".to_owned(),
            };
            format!("aim {} at {spot}", name(target))
        }
        Command::Manoeuvre(target, manoeuvre) => format!("{} {}", manoeuvre_name(manoeuvre), name(target)),
        Command::Bash(target) => format!("bash {}", name(target)),
        Command::Several(targets) => {
            let names: Vec<_> = targets.as_slice().iter().map(|&target| name(target)).collect();
            format!("{} {}", if names.len() == 1 { "burst" } else { "spread" }, names.join(" and "))
        }
        Command::Blast(at) => format!("blast {}", place(at)),
        Command::Parry(foe, points) => format!("parry {} with {points}", name(foe)),
        Command::PartialDodge => "weave".to_owned(),
        Command::Tactic(tactic) => format!("tactic {}", tactic_words(tactic)),
        Command::Order(order) => format!("order {}", order_name(order)),
        Command::Face(direction) => format!("face {}", direction_name(direction)),
        Command::Wield(weapon) => format!("wield {}", listed(&scene.weapons, weapon.index())),
        Command::Mode(mode) => {
            let modes = scene.unit(unit).map_or(&[][..], |card| &card.state.gear.modes);
            let surface = listed(modes, mode.into());
            let is_unique = modes.iter().filter(|other| *other == surface).count() == 1;
            if is_unique { format!("mode {surface}") } else { format!("mode {}", u16::from(mode) + 1) }
        }
        Command::PickUp => "pickup".to_owned(),
        Command::StandUp => "stand".to_owned(),
        Command::LetGo => "release".to_owned(),
        Command::BreakFree => "escape".to_owned(),
        Command::Cast(ability, mark) => format!("cast {}{}", listed(&scene.abilities, ability.index()), aimed(mark)),
        Command::Use(item, mark) => format!("use {}{}", listed(&scene.items, item.index()), aimed(mark)),
        Command::Unpack(item) => format!("unpack {}", listed(&scene.items, item.index())),
        Command::Operate(object) => format!("operate {}", name(object)),
        Command::Search => "search".to_owned(),
        Command::Flee => "flee".to_owned(),
        Command::Overwatch => "overwatch".to_owned(),
        Command::Delay => "delay".to_owned(),
    }
}
