//! What the objectives ask of one unit.

use super::assessment::Assessment;
use super::goal::{Mission, Post};
use crate::ai::analysis::{Goal, Group};
use crate::scenario::{Aim, AllianceId, UnitId, Weight};

impl Assessment<'_, '_> {
    #[inline(always)]
    pub(super) fn read_mission(&mut self) {
        let is_hidden = self.view.combat_state(self.unit).hidden_from != 0;
        if is_hidden
            || self.rating.spell_range.is_some()
            || !self.analysis.goals.is_empty()
            || self.settings.flee_below.0 > 0
        {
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
        if self.rating.spell_range.is_some() && self.is_between_spells() {
            (mission.is_patient, mission.caution) = (true, 2.0 * mission.caution);
        }
        // An ambusher lets its prey come, for a while.
        mission.is_patient |= view.combat_state(self.unit).hidden_from != 0 && view.quiet_rounds() < 8;
        mission
    }

    /// Whether an ability that strikes from afar, and that it has the mana for, is cooling down.
    fn is_between_spells(&self) -> bool {
        let (defs, inventory) = (self.view.defs(), self.view.inventory(self.unit));
        self.variant.abilities.iter().zip(inventory.cooldowns).any(|(id, turns)| {
            let ability = &defs.abilities[id.index()];
            let is_from_afar =
                matches!(ability.aim, Aim::Enemy | Aim::Hex) && ability.range.is_none_or(|range| range > 2);
            turns > 0 && is_from_afar && ability.mana > 0 && ability.mana <= inventory.mana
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
            Goal::Hold(zone) | Goal::Deny(zone) => {
                let is_inside = |other: UnitId| other != unit && view.is_in(other, view.cell(other), *zone);
                let pull = if is_own == matches!(goal, Goal::Hold(_)) && view.foes(unit).any(is_inside) {
                    Weight::Contest
                } else if view.allies(unit).iter().copied().any(is_inside) {
                    // It may step out to fight.
                    Weight::Crowd
                } else {
                    Weight::Zone
                };
                post(Post::Zone(*zone), self.weights.of(pull));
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
                    mission.caution *= self.weights.of(Weight::Prize);
                    mission.is_patient |= view.quiet_rounds() < 12;
                } else if let Some(ward) = self.nearest(units, true).filter(|_| has_guards) {
                    if view.quiet_rounds() < 6 {
                        post(Post::Escort(ward), 0.06);
                    }
                    mission.caution *= self.weights.of(Weight::Bodyguard);
                }
            }
            Goal::Last(round) => {
                let left = round.saturating_sub(view.round.number) as f32;
                mission.rounds_left = mission.rounds_left.min(left);
                mission.is_patient |= is_own;
                mission.caution *= self.weights.of(if is_own { Weight::Stall } else { Weight::Deadline });
                mission.haste *= if is_own { 1.0 } else { self.weights.of(Weight::Hurry) };
            }
            Goal::Reach(..) | Goal::Escape(_) => {}
        }
    }

    /// What a unit of this worth counts for, given the objectives.
    #[inline(never)]
    pub(super) fn prize(&self, unit: UnitId, worth: f32) -> f32 {
        let (view, prize) = (self.view, self.weights.of(Weight::Prize));
        let value = |(owner, goal): &(AllianceId, Goal)| match goal {
            Goal::Hunt(units) | Goal::Keep(units) if self.is_among(units, unit) => prize * worth.max(1.0),
            Goal::Reach(_, units) | Goal::Escape(units)
                if *owner == view.alliance(unit) && self.is_among(units, unit) =>
            {
                worth * (1.0 + prize / 4.0)
            }
            Goal::Hold(zone) if view.alliance(unit) != *owner && view.is_in(unit, view.cell(unit), *zone) => {
                worth * (1.0 + self.weights.of(Weight::Occupier))
            }
            _ => worth,
        };
        self.goals().map(value).fold(worth, f32::max)
    }
}
