//! Whom else each foe could attack, and who else could attack it.

use super::assessment::{Assessment, SHORT_MOVE};
use super::foe::{Foe, FoeLanes, Four};
use crate::ai::lanes::{LANES, Lane, Lanes, by_lane, each_set, of_wholes};
use crate::map::Distances;
use crate::scenario::{Features, UnitId, Weight};

/// Where four foes stand and how they are, a lane each. Only the first look needs it.
#[derive(Debug, Default)]
pub(super) struct Standing {
    /// A mask of the lanes that have a foe.
    pub is_there: Lanes,
    pub x: Lanes,
    pub y: Lanes,
    pub extent: Lanes,
    /// Rises with the time until its next turn.
    pub wait: Lanes,
    /// From 0, for one who cannot attack in its next turn, to 1.
    pub alertness: Lanes,
    /// Its resilience, and what putting it out would gain.
    pub left: Lanes,
    pub worth: Lanes,
    /// The share of full health that a turn takes: this unit's on it, and its own on this unit by a spell or a blast.
    pub own_rate: Lanes,
    pub spell: Lanes,
    /// As its rating has it.
    pub kinds: [usize; LANES],
}

/// What the allies add up to for each foe.
#[derive(Default)]
struct Rivals {
    /// What its attacks on them would cost the side, each times the square of its appeal.
    loss: Lanes,
    /// The share of it that they could take in a turn, and before its own next turn.
    help: Lanes,
    help_in_time: Lanes,
    /// The most that an attack on one of them would cost, and that one's place among the allies.
    prey: Lanes,
    prey_index: Lanes,
}

impl Assessment<'_, '_> {
    /// Finishes the lanes of the last four foes, and those foes.
    #[inline(always)]
    pub(super) fn weigh_rivals(
        &mut self,
        &mut Four { first, ref mut lanes, ref distances }: &mut Four,
        standing: &Standing,
    ) {
        let (view, weights, zero) = (self.view, self.weights, Lanes::ZERO);
        let may_be_taunted = view.scenario.features.has(Features::LIMITS);
        let taunters = may_be_taunted.then(|| by_lane(&self.foes[first..], None, |foe| view.taunter(foe.unit)));
        if let Some(taunters) = taunters {
            lanes.danger *= Lanes::from(taunters.map(|taunter| f32::from(taunter.is_none_or(|own| own == self.unit))));
        }
        let (rivals, focus) = if self.is_among_few {
            let rivals = self.add_up_rivals(lanes, standing, distances, taunters);
            let has_rivals = lanes.rivalry.simd_gt(zero);
            let loss = has_rivals & (standing.alertness * rivals.loss / lanes.rivalry);
            let by_range = |ranged, melee| lanes.is_ranged.select(weights.lanes(ranged), weights.lanes(melee));
            lanes.spared = loss * by_range(Weight::Diversion, Weight::Substitution);
            lanes.relieved = loss * by_range(Weight::Diversion, Weight::Joining);
            let own = standing.own_rate + 1e-5;
            lanes.share = own / (own + rivals.help * weights.of(Weight::Together));
            let focus = self.focus(lanes, standing, &rivals);
            (rivals, focus)
        } else {
            self.guess_rivals(lanes, &self.foes[first..]);
            (Rivals::default(), Lanes::ONE)
        };
        lanes.stride = lanes.danger.simd_gt(zero).select(lanes.stride, -Lanes::ONE);
        for (lane, foe) in self.foes[first..].iter_mut().enumerate() {
            (foe.danger, foe.focus) = (lanes.danger.get(lane), focus.get(lane));
        }
        for lane in each_set(rivals.prey.simd_gt(zero)) {
            let foe = &mut self.foes[first + lane];
            foe.prey = (self.allies[rivals.prey_index.get(lane) as usize].cell, rivals.prey.get(lane));
            let is_worth_screening = foe.prey.1 > foe.danger && !foe.is_ranged;
            if is_worth_screening && view.board().distance(foe.body.anchor, foe.prey.0) > 1 + foe.tables.reach() {
                lanes.screening.set(lane, foe.prey.1 - foe.danger);
            }
        }
    }

    #[inline(always)]
    fn add_up_rivals(
        &self,
        lanes: &mut FoeLanes,
        standing: &Standing,
        distances: &[Distances; LANES],
        taunters: Option<[Option<UnitId>; LANES]>,
    ) -> Rivals {
        let (board, ratings, mut rivals) = (self.view.board(), &self.analysis.ratings, Rivals::default());
        let (number, short) = (|whole: u32| Lanes::splat(whole as i32 as f32), Lanes::splat(SHORT_MOVE as f32));
        for (index, ally) in (0..).zip(&self.allies) {
            let hex = board.hex(ally.cell);
            let (x, y, extent) = (standing.x - hex.x as f32, standing.y - hex.y as f32, number(ally.extent));
            let distance = x.abs().fast_max(y.abs()).fast_max((x + y).abs()) - standing.extent - extent;
            let helps = standing.is_there & distance.simd_lt(number(ally.reach + ally.speed.max(1)));
            let is_near = standing.is_there & distance.simd_le(lanes.reach + lanes.stride);
            if (helps | is_near).none() {
                continue;
            }
            let [dealt, taken] = ratings.rates_between(ally.rating, standing.kinds);
            let mut walk = of_wholes(Distances::each_to(distances, ally.cell, board)) - extent;
            if let Some(taunters) = taunters {
                let is_free = |taunter: Option<UnitId>| taunter.is_none_or(|taunter| taunter == ally.unit);
                walk += Lanes::from(taunters.map(|taunter| if is_free(taunter) { 0.0 } else { f32::MAX }));
            }
            lanes.is_engaged |= distance.simd_le(Lanes::ONE);
            let help = helps & (dealt * distance.simd_le(number(ally.reach)).select(Lanes::ONE, Lanes::splat(0.6)));
            rivals.help += help;
            rivals.help_in_time += help & number(ally.wait.into()).simd_lt(standing.wait);

            // One who has a foe near does not run past it to another.
            let is_target = is_near & walk.simd_le(lanes.stride) & (walk.simd_lt(short) | lanes.gap.simd_gt(short));
            let appeal = is_target & ((taken * ally.frailty).fast_min(Lanes::ONE) * ally.worth);
            let (pull, cost) = (appeal * self.after_walking(walk), appeal * ally.fading);
            lanes.rivalry += pull * pull;
            rivals.loss += pull * pull * cost;
            rivals.prey_index = cost.simd_gt(rivals.prey).select(number(index), rivals.prey_index);
            rivals.prey = rivals.prey.fast_max(cost);
        }
        rivals
    }

    /// In a large battle, a foe is taken to have one other target, and one more for each ally beside it.
    #[inline(never)]
    fn guess_rivals(&self, lanes: &mut FoeLanes, foes: &[Foe]) {
        let view = self.view;
        let is_ally = |&other: &UnitId| other != self.unit && view.alliance(other) == view.alliance(self.unit);
        let beside = Lanes::from(by_lane(foes, 0.0, |foe| view.neighbours(foe.body).filter(is_ally).count() as f32));
        lanes.is_engaged = beside.simd_gt(Lanes::ZERO);
        lanes.rivalry = lanes.appeal * lanes.appeal * (beside + 1.0);
        lanes.spared = lanes.danger * self.weights.of(Weight::Substitution);
        lanes.relieved = lanes.danger * self.weights.of(Weight::Joining);
        lanes.share = Lanes::ONE;
    }

    /// How many times damage to each foe counts.
    #[inline(always)]
    fn focus(&self, lanes: &FoeLanes, standing: &Standing, rivals: &Rivals) -> Lanes {
        let (weights, left, one) = (self.weights, standing.left, Lanes::ONE);
        let has_target = lanes.rivalry.simd_gt(Lanes::ZERO) | lanes.gap.simd_le(lanes.reach + lanes.stride);
        let finish =
            (rivals.help_in_time / left + lanes.gain / standing.worth.fast_max(Lanes::splat(1e-3))).fast_min(one);
        let focus = left
            + (one - left) * weights.of(Weight::Finish)
            + (rivals.help / left).fast_min(one) * weights.of(Weight::Focus)
            + (rivals.prey / (lanes.turn + 1e-4)).fast_min(Lanes::splat(4.0)) * weights.of(Weight::Menace);
        (standing.alertness.simd_gt(Lanes::HALF) & has_target)
            .select(focus + finish * weights.of(Weight::Order), focus * weights.of(Weight::Bystander))
    }

    /// What is left of the appeal of an attack for which a foe must walk so far.
    #[inline(always)]
    pub(super) fn after_walking(&self, walk: Lanes) -> Lanes {
        walk.simd_gt(Lanes::ZERO).select(self.weights.lanes(Weight::Walk), Lanes::ONE)
    }
}
