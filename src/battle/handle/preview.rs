//! What a player is shown before giving a command. Like a route, all of it is worked out on what the side knows.

use super::Battle;
use crate::battle::check::Reaction;
use crate::battle::command::{Command, Mark};
use crate::battle::event::Manner;
use crate::battle::world::{BattleView, Response};
use crate::effect::{Effect, Flag, Occasion, PlaceEffect};
use crate::map::{Cell, Coord, FirstWay, Step};
use crate::rules::Module;
use crate::scenario::{AbilityDef, Extent, Trait, UnitId};

impl Battle {
    /// The hexes that an ability or an item takes in; none if it has no area.
    pub(crate) fn area(&self, command: Command) -> Vec<Coord> {
        let hexes = self.ask(|view, unit, _| {
            let (ability, mark) = view.ability_of(command).filter(|(ability, _)| ability.area != Extent::NONE)?;
            let area = view.area_of(ability, &view.ability_context(unit, ability, mark));
            Some(view.cells_in_area(area).map(|cell| view.board().coord(cell)).collect())
        });
        hexes.flatten().unwrap_or_default()
    }

    /// Where the leap of an ability or an item would land, and what known enemies would do about it.
    pub(crate) fn leap(&self, command: Command) -> Option<(Coord, Vec<Reaction>)> {
        self.ask(|view, unit, _| {
            let (cell, mut reactions) = (view.leap_of(unit, command)?, Vec::new());
            let at = view.board().coord(cell);
            view.each_provocation_on(unit, &[Step { cell, cost: 0 }], |provocation| {
                let (manner, name) = match provocation.response {
                    Response::Strike(manner) => (manner, None),
                    Response::Trigger(name, _) => (Manner::Reaction, Some(name.to_owned())),
                };
                // A leap is reacted to only where it lands.
                reactions.extend((provocation.at == cell).then_some(Reaction { by: provocation.by, at, manner, name }));
            });
            Some((at, reactions))
        })?
    }

    /// The places at which a known enemy would end a move of the unit whose turn it is. None without the module.
    pub(crate) fn zone_of_control(&self) -> Option<Vec<Coord>> {
        self.ask(|view, unit, _| {
            let board = view.board();
            let foes = view.foes(unit).filter(|_| view.has(Module::ZoneOfControl));
            let near =
                foes.flat_map(|foe| board.disc(view.cell(foe), view.body(foe).extent() + view.body(unit).extent() + 1));
            let held = near.filter(|&cell| view.variant(unit).nav.grid.fits(cell) && view.is_controlled(unit, cell));
            let mut hexes: Vec<_> = held.map(|cell| board.coord(cell)).collect();
            hexes.sort_unstable();
            hexes.dedup();
            view.has(Module::ZoneOfControl).then_some(hexes)
        })?
    }

    /// A unit's traits and statuses, without the triggers that it has used up.
    pub(crate) fn traits_of(&self, unit: UnitId) -> Vec<Trait> {
        self.read(|context| {
            let view = context.view();
            let mut traits: Vec<_> = view.borne_by(unit).cloned().collect();
            for known in &mut traits {
                known.triggers.0.retain(|trigger| view.has_firings_left(unit, trigger));
            }
            traits
        })
    }

    /// The only enemy that a unit may aim at.
    pub(crate) fn taunter_of(&self, unit: UnitId) -> Option<UnitId> {
        self.read(|context| context.view().taunter(unit))
    }

    /// Who would now take an attack on a unit.
    pub(crate) fn guard_of(&self, unit: UnitId) -> Option<UnitId> {
        self.read(|context| {
            let view = context.view();
            view.giver_of(unit, Flag::Guarded, |guard| view.is_alert(guard) && view.gap(guard, unit) <= 1)
        })
    }

    /// The bearer, the name and the occasion of each trigger that an attack falling on `target` may set off.
    pub(crate) fn triggers_after(&self, command: Command, target: UnitId) -> Vec<(UnitId, String, Occasion)> {
        let manner = match command {
            Command::Attack(_, style) => Manner::of(style),
            Command::Manoeuvre(_, manoeuvre) => Manner::Manoeuvre(manoeuvre),
            Command::Bash(_) => Manner::Bash,
            _ => Manner::Normal,
        };
        let triggers = self.ask(|view, unit, _| {
            let mut params = view.attack_params(unit, target, manner);
            if matches!(command, Command::Advance(_)) {
                params.hexes += view.gap(unit, target).saturating_sub(view.held(unit).weapon.reach);
            }
            view.triggers_after(&params).into_iter().map(|(bearer, name, on)| (bearer, name.to_owned(), on)).collect()
        });
        triggers.unwrap_or_default()
    }
}

impl<'a> BattleView<'a> {
    fn ability_of(&self, command: Command) -> Option<(&'a AbilityDef, Mark)> {
        match command {
            Command::Cast(ability, mark) => Some((self.defs().abilities.get(ability.index())?, mark)),
            Command::Use(item, mark) => Some((self.defs().items.get(item.index())?, mark)),
            _ => None,
        }
    }

    fn leap_of(&self, unit: UnitId, command: Command) -> Option<Cell> {
        let (ability, mark) = self.ability_of(command)?;
        let context = self.ability_context(unit, ability, mark);
        let target = context.target.filter(|_| ability.area == Extent::NONE);
        let aim = target.map_or(context.at.body(self.scenario), |target| self.body(target));
        let leaps =
            target != Some(unit) && Effect::any(&ability.effects, |effect| *effect == Effect::Place(PlaceEffect::Leap));
        leaps.then(|| self.landing(unit, self.cell(unit), aim, &mut FirstWay))?
    }
}
