//! What a player is told of a unit or a hex.

use super::Game;
use super::abilities::effects;
use super::game::distance;
use super::traits::describe;
use crate::Coord;
use crate::battle::{Mark, MarkCard, Presence, UnitCard};
use crate::narration::{Names, StyledLine, TextStyle, counted, place, styled};
use crate::render::text::battle::{MapView, card, terrain_words};
use crate::rules::Skill;

impl Game {
    /// A unit's card, or a hex with the cards of all that is on it.
    pub(super) fn look(&self, mark: Mark) -> Vec<StyledLine> {
        let scene = self.view();
        match mark {
            Mark::Unit(unit) => {
                let Some(seen) = scene.unit(unit) else { return Vec::new() };
                let mut lines = card(scene, self.tags(), seen);
                let actor = self.actor().filter(|actor| actor.id != unit && seen.state.presence == Presence::Standing);
                lines.extend(actor.map(|actor| format!("{} away", counted(distance(actor, seen), "hex")).into()));
                lines.extend(self.prowess(seen));
                lines.extend(self.bonds_and_traits(seen));
                lines
            }
            Mark::Hex(at) => {
                let is_here = |card: &&UnitCard| {
                    matches!(card.state.presence, Presence::Standing | Presence::Dying)
                        && card.state.hexes.contains(&at)
                };
                let cards = scene.units.iter().filter(is_here).flat_map(|card| self.look(Mark::Unit(card.id)));
                std::iter::once(self.ground(at)).chain(cards).collect()
            }
        }
    }

    /// Who taunts or guards a unit, and its triggers and auras.
    fn bonds_and_traits(&self, card: &UnitCard) -> Vec<StyledLine> {
        if card.state.presence != Presence::Standing {
            return Vec::new();
        }
        let taunter = self.taunter(card.id).map(|foe| styled!["may aim only at ", foe]);
        let guard = self.known().guard_of(card.id).filter(|&guard| self.is_in_view(guard));
        let guard = guard.map(|guard| styled!["attacks on it go to ", Names::of(self.view()).unit(guard)]);
        let traits = self.battle().traits_of(card.id).into_iter().flat_map(|known| describe(self.compiled(), &known));
        taunter.into_iter().chain(guard).chain(traits).collect()
    }

    /// When a mark strikes and, if its name tells, with what.
    fn mark_words(&self, mark: &MarkCard) -> StyledLine {
        let named: Vec<_> = self.compiled().defs.delayed.iter().filter(|known| known.name == mark.name).collect();
        let deeds = if let [only] = named[..] {
            format!(" ({})", effects(self.compiled(), &only.effects))
        } else {
            String::new()
        };
        styled![TextStyle::Harm.on(format!("marked: {} strikes as round {} ends", mark.name, mark.round)), deeds]
    }

    /// A creature's skills, or what a formation's members come to.
    fn prowess(&self, card: &UnitCard) -> Option<StyledLine> {
        let variants = &self.compiled().entry(card.id).variants;
        let now =
            variants.iter().find(|form| form.formation.is_none_or(|it| Some(it.members) == card.state.members))?;
        if now.formation.is_some() {
            return Some(format!("Attack {}, Defence {}", now.fighter.attack[0], now.fighter.defence).into());
        }
        let skills = Skill::ALL.iter().map(|&(name, skill)| (name, now.skills.level(skill)));
        let held = skills.chain([("riposte", now.riposte)]).filter(|(_, level)| *level > 0);
        Some(StyledLine::join(held.map(|(name, level)| format!("{name} {level}")), ", "))
            .filter(|line| line.width() > 0)
    }

    /// A hex's terrain, zones, clouds and marks.
    pub(super) fn ground(&self, at: Coord) -> StyledLine {
        let scene = self.view();
        let Some(terrain) = MapView::new(scene, self.tags()).terrain(at) else {
            return format!("{} is off the map", place(at)).into();
        };
        let zones = scene.map.zones.iter().filter(|zone| zone.hexes.contains(&at));
        let clouds = scene.clouds.iter().filter(|cloud| cloud.hexes.contains(&at));
        let parts = std::iter::once(styled![place(at), ": ", terrain_words(terrain)])
            .chain(zones.map(|zone| TextStyle::Zone.on(format!("zone {}", zone.name))))
            .chain(clouds.map(|cloud| TextStyle::Cloud.on(&cloud.name)))
            .chain(scene.marks.iter().filter(|mark| mark.hexes.contains(&at)).map(|mark| self.mark_words(mark)));
        StyledLine::join(parts, ", ")
    }
}
