//! Where an ability or an item would fall: its area, whom that catches, and where a leap lands.

use super::Game;
use crate::battle::{Mark, Presence, UnitCard};
use crate::effect::{Effect, PlaceEffect};
use crate::narration::{Names, StyledLine, counted, place, places, styled};
use crate::scenario::{AbilityDef, Extent};
use crate::{Command, Coord};

/// The same ability or item, aimed at another hex. None for a command that is not aimed at one.
pub(super) fn aimed_at(command: Command, at: Coord) -> Option<Command> {
    match command {
        Command::Cast(ability, Mark::Hex(_)) => Some(Command::Cast(ability, Mark::Hex(at))),
        Command::Use(item, Mark::Hex(_)) => Some(Command::Use(item, Mark::Hex(at))),
        _ => None,
    }
}

impl Game {
    fn ability(&self, command: Command) -> Option<&AbilityDef> {
        match command {
            Command::Cast(ability, _) => self.compiled().defs.abilities.get(ability.index()),
            Command::Use(item, _) => self.compiled().defs.items.get(item.index()),
            _ => None,
        }
    }

    fn is_leap(&self, command: Command) -> bool {
        let is_leap = |effect: &Effect| *effect == Effect::Place(PlaceEffect::Leap);
        self.ability(command).is_some_and(|ability| Effect::any(&ability.effects, is_leap))
    }

    /// Whether it is a line, a cone or a leap, which are hard to judge without seeing them.
    pub(super) fn needs_aiming(&self, command: Command) -> bool {
        self.is_leap(command) || self.ability(command).is_some_and(|ability| !matches!(ability.area, Extent::Radius(_)))
    }

    /// The hexes to show on the map for a legal command: its area, and where it lands.
    pub(super) fn aimed_hexes(&self, command: Command) -> Vec<Coord> {
        if self.ability(command).is_none() || self.battle().check(command).is_err() {
            return Vec::new();
        }
        self.known().area(command).into_iter().chain(self.known().leap(command).map(|(at, _)| at)).collect()
    }

    /// The same in words, with those in view whom it would catch.
    pub(super) fn aim_lines(&self, command: Command) -> Vec<StyledLine> {
        let (area, mut lines) = (self.known().area(command), Vec::new());
        if !area.is_empty() {
            let is_caught = |card: &&UnitCard| {
                card.state.presence == Presence::Standing
                    && card.state.vitals.is_some()
                    && card.state.hexes.iter().any(|at| area.contains(at))
            };
            let caught = self.view().units.iter().filter(is_caught).map(|card| Names::of(self.view()).unit(card.id));
            let caught = Some(StyledLine::join(caught, ", ")).filter(|caught| caught.width() > 0);
            lines.push(styled!["In its area: ", caught.unwrap_or_else(|| "nobody in view".into())]);
            lines.push(format!("It takes in {}: {}", counted(area.len() as u64, "hex"), places(&area)).into());
        }
        lines.extend(self.is_leap(command).then(|| match self.known().leap(command) {
            Some((at, _)) if aimed_at(command, at) == Some(command) => format!("It lands at {}.", place(at)).into(),
            Some((at, _)) => format!("It lands at {}, or on a hex as near if the dice say so.", place(at)).into(),
            None => "It has nowhere new to land, and would stay where it is.".into(),
        }));
        lines
    }
}
