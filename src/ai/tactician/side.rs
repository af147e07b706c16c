//! The unit's side as a whole: who could join its fight, who has the better of an exchange of shots, and how long the
//! fight may last.

use arrayvec::ArrayVec;

use super::assessment::{Ally, Assessment, Posture, SHORT_MOVE};
use crate::ai::navigator::TopK;
use crate::ai::ratings::{Rating, resilience};
use crate::map::{Cell, Movement};
use crate::rules::Stance;
use crate::scenario::{SpeciesWeight, UnitId, Weight};

/// With more units than this on either side, a unit heeds only its neighbours.
const FEW: usize = 32;
/// Caution is gone after so many quiet rounds at the most, so that two careful sides still meet.
const MOST_PATIENCE: f32 = 12.0;
/// A round limit below this is taken for a part of the game, and not for a guard against endless battles.
const SHORTEST_LIMIT: u32 = 40;
/// Allies that are later than this to a fight are simply not in it.
const LATEST: f32 = 2.0;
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

impl Assessment<'_, '_> {
    pub(super) fn is_among_few(&self) -> bool {
        self.view.allies(self.unit).len().max(self.view.enemies(self.unit).len()) <= FEW
    }

    /// Lists the nearest allies, and settles the side's posture.
    #[inline]
    pub(super) fn survey_side(&mut self) {
        let (view, unit, weights) = (self.view, self.unit, self.weights);
        let (mut own, mut theirs) = (Strength::default(), Strength::default());
        if self.is_among_few() {
            let mut near = TopK::<UnitId, { Assessment::MAX_ALLIES }>::new();
            for &ally in view.allies(unit) {
                if self.add_strength(ally, &mut own) && ally != unit {
                    near.offer(view.board().distance(self.body.anchor, view.cell(ally)).into(), ally);
                }
            }
            view.foes(unit).for_each(|foe| _ = self.add_strength(foe, &mut theirs));
            self.allies = near.0.iter().map(|&(_, ally)| self.describe(ally)).collect::<ArrayVec<_, _>>();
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
            !self.is_among_few() || (has_begun && waited < 1.0 && (lead <= 0.0 || self.allies.iter().any(is_fighting)));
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
        let pull =
            if is_joined && self.reach_of(unit, &self.rating) > 2 { pull * weights.of(Weight::Closing) } else { pull };
        let rounds = if own.turns > 0.0 {
            (theirs.worth.min(2.0 * own.worth) / own.turns).min(LONGEST_FIGHT)
        } else {
            LONGEST_FIGHT
        };
        self.posture = Posture {
            leisure,
            lead,
            rush,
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

    /// Until half of its side is in the fight, a fast unit goes no farther than most of its allies could follow. Its own
    /// sums would often favour a dash at a foe, and cannot see that this ends the whole side's wait.
    #[inline(never)]
    pub(super) fn keep_pace(&mut self) {
        let (view, mission) = (self.view, &self.mission);
        let fighting = self.allies.iter().filter(|ally| view.is_engaged(ally.unit, ally.cell)).count();
        let is_joined = 2 * fighting >= self.allies.len() || view.is_engaged(self.unit, self.body.anchor);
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

    /// Says whether the unit takes part at all.
    #[inline(always)]
    fn add_strength(&self, unit: UnitId, strength: &mut Strength) -> bool {
        let (view, rating) = (self.view, self.rating_of(unit));
        strength.worth += rating.worth * resilience(view.vitals(unit));
        let has_joined = !view.combat_state(unit).unaware;
        if has_joined {
            strength.turns += rating.turn;
            let reach = self.reach_of(unit, rating);
            strength.shots += if reach > 2 { rating.turn } else { 0.0 };
            strength.reach = strength.reach.max(reach);
        }
        has_joined
    }

    /// How far a unit strikes: with its abilities, if they are its strength and it has the mana.
    #[inline(always)]
    pub(super) fn reach_of(&self, unit: UnitId, rating: &Rating) -> u32 {
        let has_mana = |_: &u32| self.view.variant(unit).mana == 0 || self.view.inventory(unit).mana > 1;
        self.view.held(unit).weapon.reach.max(rating.spell_range.filter(has_mana).unwrap_or(0))
    }

    #[inline(always)]
    fn describe(&self, unit: UnitId) -> Ally {
        let (view, rating) = (self.view, *self.rating_of(unit));
        let (variant, left) = (view.variant(unit), resilience(view.vitals(unit)));
        let guard = if view.stamina(unit).stance.is_some_and(Stance::is_full) { IN_A_STANCE } else { 1.0 };
        let guard = guard * (1.0 - POINT * f32::from(view.combat_state(unit).tactic.defence)).max(0.1);
        let worth = if self.analysis.goals.is_empty() { rating.worth } else { self.prize(unit, rating.worth) };
        Ally {
            unit,
            cell: view.cell(unit),
            extent: view.body(unit).extent(),
            rating,
            frailty: guard / if self.is_group(unit) { 0.5 + 0.5 * left } else { left },
            worth,
            fading: self.fading(left),
            reach: self.reach_of(unit, &rating),
            speed: variant.speed.min(SHORT_MOVE),
            wait: self.wait_of(unit),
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
        let score = |unit: UnitId| self.view.initiatives[unit.index()].score.unwrap_or(0);
        score(self.unit).wrapping_sub(score(unit)) as u16
    }

    /// The turns by which its allies, on the whole, would be late to a fight at a place.
    #[inline]
    pub(super) fn lag(&self, cell: Cell) -> f32 {
        let way = self.variant.nav.tables(0).toward(cell, self.view.board());
        let (mut late, mut all) = (0.0, self.rating.turn);
        for ally in self.allies.iter().filter(|ally| ally.speed > 0) {
            let beyond = way(ally.cell).saturating_sub(ally.speed + ally.reach + ally.extent - 1);
            if beyond > 0 {
                late += ally.rating.turn * (beyond as f32 / ally.speed as f32).min(LATEST);
            }
            all += ally.rating.turn;
        }
        late / all
    }
}
