//! What the objectives ask of one unit.

use super::assessment::Assessment;
use super::goal::{Mission, Post};
use crate::ai::analysis::{Goal, Group};
use crate::scenario::{Aim, AllianceId, UnitId};

/// How many times its worth a unit counts for when a battle hangs on it.
const PRIZE: f32 = 4.0;

impl Assessment<'_, '_> {
    #[inline(always)]
    pub(super) fn read_mission(&mut self) {
        let is_hidden = self.view.combat_state(self.unit).hidden_from != 0;
        if is_hidden || self.rating.is_caster || !self.analysis.goals.is_empty() || self.settings.flee_below.0 > 0 {
            self.mission = self.find_mission();
        }
    }

    #[inline(never)]
    fn find_mission(&self) -> Mission {
        let mut mission = Mission::default();
        self.goals().for_each(|(owner, goal)| self.take_up(*owner, goal, &mut mission));
        let (view, flee_below) = (self.view, self.settings.flee_below);
        if flee_below.0 > 0 && view.health(self.unit).share_left() < flee_below.probability() {
            mission.post = Some((Post::Edge, 2.0));
        }
        if self.rating.is_caster && self.is_between_spells() {
            (mission.is_patient, mission.caution) = (true, 2.0 * mission.caution);
        }
        // An ambusher lets its prey come, for a while.
        mission.is_patient |= view.combat_state(self.unit).hidden_from != 0 && view.quiet_rounds() < 8;
        mission
    }

    /// Whether an ability that strikes from afar, and that it has the mana for, is cooling down.
    fn is_between_spells(&self) -> bool {
        let (defs, inventory) = (self.view.defs(), self.view.inventory(self.unit));
        self.variant.abilities.iter().zip(inventory.cooldowns).any(|(ability, turns)| {
            let power = &defs.abilities[ability.index()];
            let is_from_afar = matches!(power.aim, Aim::Enemy | Aim::Hex) && power.range.is_none_or(|range| range > 2);
            turns > 0 && is_from_afar && power.mana > 0 && power.mana <= inventory.mana
        })
    }

    fn goals(&self) -> impl Iterator<Item = &(AllianceId, Goal)> {
        self.analysis.goals.iter().filter(|_| self.settings.objectives)
    }

    fn is_among(&self, units: &Group, unit: UnitId) -> bool {
        units.has(unit, self.view)
    }

    /// The nearest standing unit among `units` of this one's alliance, or of any other.
    fn nearest(&self, units: &Group, is_own: bool) -> Option<UnitId> {
        let (view, alliance) = (self.view, self.view.alliance(self.unit));
        let is_apt = |&other: &UnitId| {
            view.is_standing(other) && (view.alliance(other) == alliance) == is_own && view.knows(alliance, other)
        };
        units
            .candidates
            .iter()
            .copied()
            .filter(is_apt)
            .filter(|&other| units.has(other, view))
            .min_by_key(|&other| view.gap(self.unit, other))
    }

    fn take_up(&self, owner: AllianceId, goal: &Goal, mission: &mut Mission) {
        let (view, unit) = (self.view, self.unit);
        let is_own = owner == view.alliance(unit);
        let mut post = |post, pull: f32| {
            if mission.post.is_none_or(|(_, known)| known < pull) {
                mission.post = Some((post, pull));
            }
        };
        match goal {
            Goal::Hold(zone) => {
                // With others inside, it may step out to fight.
                let is_inside = |&ally: &UnitId| ally != unit && view.is_in(ally, view.cell(ally), *zone);
                post(Post::Zone(*zone), if view.allies(unit).iter().any(is_inside) { 0.12 } else { 0.5 });
            }
            Goal::Reach(zone, runners) if is_own && self.is_among(runners, unit) => post(Post::Zone(*zone), 1.0),
            Goal::Escape(runners) if is_own && self.is_among(runners, unit) => post(Post::Edge, 1.0),
            Goal::Reach(_, runners) | Goal::Escape(runners) if !is_own => {
                mission.quarry = mission.quarry.or(self.nearest(runners, false))
            }
            Goal::Hunt(units) | Goal::Keep(units) if is_own == matches!(goal, Goal::Hunt(_)) => {
                mission.quarry = mission.quarry.or(self.nearest(units, false));
            }
            Goal::Hunt(units) | Goal::Keep(units) => {
                let has_guards = view.allies(unit).iter().any(|&ally| !self.is_among(units, ally));
                if has_guards && self.is_among(units, unit) {
                    mission.caution *= PRIZE;
                    mission.is_patient |= view.quiet_rounds() < 12;
                } else if let Some(ward) = self.nearest(units, true).filter(|_| has_guards && view.quiet_rounds() < 6) {
                    post(Post::Escort(ward), 0.06);
                }
            }
            Goal::Last if is_own => mission.is_patient = true,
            Goal::Last => mission.caution *= 0.3,
            Goal::Reach(..) | Goal::Escape(_) => {}
        }
    }

    /// What a unit of this worth counts for, given the objectives.
    #[inline(never)]
    pub(super) fn prize(&self, unit: UnitId, worth: f32) -> f32 {
        let view = self.view;
        let factor = |(owner, goal): &(AllianceId, Goal)| match goal {
            Goal::Hunt(units) | Goal::Keep(units) if self.is_among(units, unit) => PRIZE,
            Goal::Reach(_, units) | Goal::Escape(units)
                if *owner == view.alliance(unit) && self.is_among(units, unit) =>
            {
                PRIZE / 2.0
            }
            Goal::Hold(zone) if view.is_in(unit, view.cell(unit), *zone) => 1.3,
            _ => 1.0,
        };
        match self.goals().map(factor).fold(1.0, f32::max) {
            PRIZE => PRIZE * worth.max(1.0),
            factor => factor * worth,
        }
    }
}
