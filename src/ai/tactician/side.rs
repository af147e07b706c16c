//! The unit's side as a whole: who could join its fight, who has the better of an exchange of shots, and how long the
//! fight may last.

use arrayvec::ArrayVec;

use super::ally::Ally;
use super::assessment::{Assessment, Posture, SHORT_MOVE};
use super::glance::Glance;
use crate::ai::navigator::TopK;
use crate::ai::ratings::Rating;
use crate::map::Movement;
use crate::rules::Stance;
use crate::scenario::{SpeciesWeight, UnitId, Weight};

/// Caution is gone after so many quiet rounds at the most, so that two careful sides still meet.
const MOST_PATIENCE: f32 = 12.0;
/// A round limit below this is taken for a part of the game, and not for a guard against endless battles.
const SHORTEST_LIMIT: u32 = 40;
/// The most rounds of fighting that energy is kept for.
const LONGEST_FIGHT: f32 = 12.0;
/// How much of a foe's appeal each point of Defence takes away, and a stance.
const POINT: f32 = 0.11;
const IN_A_STANCE: f32 = 0.55;

/// What some units add up to.
#[derive(Clone, Copy, Default)]
struct Strength {
    turns: f32,
    shots: f32,
    worth: f32,
    reach: u32,
}

impl Strength {
    #[inline(always)]
    fn add(&mut self, rating: &Rating, left: f32, reach: u32) {
        self.worth += rating.worth * left;
        self.turns += rating.turn;
        self.shots += if reach > 2 { rating.turn } else { 0.0 };
        self.reach = self.reach.max(reach);
    }

    /// One who is unaware counts only as something to fight through.
    #[inline(always)]
    fn add_glance(&mut self, &Glance { rating, left, reach, is_unaware, .. }: &Glance) {
        if is_unaware { self.worth += rating.worth * left } else { self.add(rating, left, reach) }
    }
}

impl<'s, 'a> Assessment<'s, 'a> {
    /// Lists the nearest allies and, if they are few, the known `enemies`. Then it settles the side's posture.
    #[inline(always)]
    pub(super) fn survey_side(&mut self, enemies: &mut ArrayVec<Glance<'s, 'a>, { Assessment::FEW }>) {
        let (view, unit, weights) = (self.view, self.unit, self.weights);
        let (mut own, mut theirs) = (Strength::default(), Strength::default());
        if self.is_among_few {
            let allies = view.allies(unit);
            let farthest = if allies.len() > Self::MAX_ALLIES + 1 { self.farthest_heeded() } else { u32::MAX };
            for &ally in allies {
                if ally == unit {
                    own.add(self.rating, self.left, self.reach);
                    continue;
                }
                let glance = Glance::new(ally, view, self.analysis);
                own.add_glance(&glance);
                let is_heeded = || farthest == u32::MAX || self.rank_of(ally) <= farthest;
                if !glance.is_unaware && is_heeded() {
                    self.allies.push(self.describe(&glance));
                }
            }
            for foe in view.foes(unit) {
                let glance = Glance::new(foe, view, self.analysis);
                theirs.add_glance(&glance);
                enemies.push(glance);
            }
            self.list_laggards();
        }
        // Shooters gain nothing by waiting for an enemy who can shoot from farther off.
        let shots = |side: Strength, other: Strength| {
            side.shots / (1.0 + weights.of(Weight::Outranged) * other.reach.saturating_sub(side.reach) as f32)
        };
        let lead = (shots(own, theirs) - shots(theirs, own)) / (own.turns.max(theirs.turns) + 1e-3);
        let has_begun = view.round.last_harm > 0;
        let waited = view.quiet_rounds() as f32 - if has_begun { 0.0 } else { self.analysis.approach_rounds };
        let fading = (1.0 - waited.max(0.0) / weights.of(Weight::Patience).min(MOST_PATIENCE)).max(0.0);
        let leisure = if self.mission.is_patient { 1.0 } else { self.leisure() };
        self.patience = if self.mission.is_patient { 1.0 } else { fading * leisure };

        let is_fighting = |ally: &Ally| view.is_engaged(ally.unit, ally.cell);
        let is_joined =
            !self.is_among_few || (has_begun && waited < 1.0 && (lead <= 0.0 || self.allies.iter().any(is_fighting)));
        let rush = 1.0 + weights.of(Weight::Rush) * (-lead).max(0.0);
        let pull = if is_joined {
            weights.of(Weight::Urgency)
        } else {
            let hold = 1.0 + weights.of(Weight::Hold) * lead.max(0.0) * self.patience;
            (weights.of(Weight::Calm) / hold) + weights.of(Weight::Urgency) * (1.0 - fading) * (1.0 + waited / 8.0)
        };
        let eagerness =
            weights.of_species(self.variant.species, SpeciesWeight::Eagerness) * self.settings.aggression.max(0.3);
        let pull = if self.mission.is_patient && !is_joined { 0.1 * pull } else { pull * rush * self.mission.haste };
        let pull = if is_joined && self.reach > 2 { pull * weights.of(Weight::Closing) } else { pull };
        let rounds = if own.turns > 0.0 {
            (theirs.worth.min(2.0 * own.worth) / own.turns).min(LONGEST_FIGHT)
        } else {
            LONGEST_FIGHT
        };
        self.posture = Posture {
            leisure,
            lead,
            restraint: 1.0 / rush,
            odds: if theirs.turns > 0.0 && own.turns > 0.0 { (own.turns / theirs.turns).clamp(0.3, 2.0) } else { 1.0 },
            share: if own.turns > 0.0 { self.rating.turn / own.turns } else { 0.0 },
            their_turns: theirs.turns,
            urgency: pull * eagerness * self.rating.turn * 5.0 / self.variant.speed.clamp(1, 5) as f32,
            dash: weights.of(Weight::Dash) * self.rating.turn * self.patience / rush,
            need: weights.of(Weight::Endurance)
                * rounds.max(2.0).min(self.mission.rounds_left)
                * (self.mode.weapon.energy.0 + 1) as f32,
        };
    }

    /// Lowest for the nearest ally. No two have the same.
    fn rank_of(&self, ally: UnitId) -> u32 {
        self.view.board().distance(self.body.anchor, self.view.cell(ally)) << u16::BITS | ally.index() as u32
    }

    /// The rank of the last ally that there is room for.
    #[inline(never)]
    fn farthest_heeded(&self) -> u32 {
        let mut near = TopK::<(), { Assessment::MAX_ALLIES }>::new();
        let has_joined = |&&ally: &&UnitId| ally != self.unit && !self.view.combat_state(ally).unaware;
        self.view
            .allies(self.unit)
            .iter()
            .filter(has_joined)
            .for_each(|&ally| near.offer(self.rank_of(ally).into(), ()));
        near.0.last().map_or(0, |&(rank, ())| rank as u32)
    }

    /// Until half of its side is in the fight, a fast unit goes no farther than most of its allies could follow. Its own
    /// sums would often favour a dash at a foe, and cannot see that this ends the whole side's wait.
    #[inline(never)]
    pub(super) fn keep_pace(&mut self) {
        let (view, mission) = (self.view, &self.mission);
        let half = self.allies.len().div_ceil(2);
        let fighting = || self.allies.iter().filter(|ally| view.is_engaged(ally.unit, ally.cell)).take(half).count();
        let is_joined = view.is_engaged(self.unit, self.body.anchor) || fighting() == half;
        if is_joined
            || mission.post.is_some()
            || mission.quarry.is_some()
            || self.variant.movement == Movement::Teleport
        {
            return;
        }
        let mut speeds: ArrayVec<_, { Assessment::MAX_ALLIES }> =
            self.allies.iter().map(|ally| view.variant(ally.unit).speed).collect();
        speeds.sort_unstable();
        let Some(&median) = speeds.get(speeds.len().saturating_sub(1) / 2) else { return };
        let pace = (median.max(SHORT_MOVE) as f32 * self.weights.of(Weight::Pace) + 0.5) as u32;
        let left = pace.max(SHORT_MOVE).saturating_sub(view.turn_of(self.unit).speed_spent);
        (self.speed, self.range) = (self.speed.min(left.max(1)), self.range.min(left));
    }

    /// From 1 down to 0 as a battle drags on: a win is worth more than a careful timeout.
    #[inline(always)]
    fn leisure(&self) -> f32 {
        let limit = self.view.rules().round_limit.max(SHORTEST_LIMIT) as f32;
        (1.6 - 4.0 * self.view.round.number as f32 / limit).clamp(0.0, 1.0)
    }

    #[inline(always)]
    fn describe(&self, &Glance { unit, variant, rating, left, reach, .. }: &Glance<'s, 'a>) -> Ally<'s> {
        let (view, speed) = (self.view, variant.speed.min(SHORT_MOVE));
        let (cell, extent) = (view.cell(unit), variant.nav.grid.shape().extent());
        let guard = if view.stamina(unit).stance.is_some_and(Stance::is_full) { IN_A_STANCE } else { 1.0 };
        let guard = guard * (1.0 - POINT * f32::from(view.combat_state(unit).tactic.defence)).max(0.1);
        Ally {
            frailty: guard / if rating.is_group { 0.5 + 0.5 * left } else { left },
            worth: self.worth(unit, rating),
            fading: self.fading(left),
            wait: self.wait_of(unit),
            unit,
            cell,
            extent,
            rating,
            reach,
            speed,
        }
    }

    /// How much of the damage to a unit with this much resilience left is a loss: the wounded have less to lose.
    #[inline(always)]
    pub(super) fn fading(&self, left: f32) -> f32 {
        left + (1.0 - left) * self.weights.of(Weight::Wounded)
    }

    /// Rises with the time until a unit's next turn.
    #[inline(always)]
    pub(super) fn wait_of(&self, unit: UnitId) -> u16 {
        self.initiative.wrapping_sub(self.view.initiatives[unit.index()].score.unwrap_or(0)) as u16
    }
}
