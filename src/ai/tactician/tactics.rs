//! Moving points between Attack, Defence and Might. A tactic holds from the next round, so it is chosen for the fight
//! as it will be then: with every foe near having come up, and the allies too.

use arrayvec::ArrayVec;

use super::assessment::Assessment;
use super::foe::{FoeLanes, MAX_FOURS, attention};
use super::plan::Plan;
use crate::ai::lanes::{LANES, Lane, Lanes};
use crate::battle::Command;
use crate::rules::{ActionKind, RollTotals, Tactic, Tenths};
use crate::scenario::{SpeciesWeight, Weight};

/// Four foes as they will be once they have come up. The appeal of those who fight the other way is 0.
struct Coming<'l> {
    lanes: &'l FoeLanes,
    appeal: Lanes,
    rivalry: Lanes,
    spared: Lanes,
}

impl Assessment<'_, '_> {
    #[inline]
    pub(super) fn rethink(&mut self) -> Option<Plan> {
        let (view, unit) = (self.view, self.unit);
        // Every other round, unless it has yet to choose.
        let is_due = (view.round.number % 2 == 1
            || view.round.last_harm == 0
            || view.combat_state(unit).next_tactic.ranged != self.mode.weapon.is_ranged())
            && view.turn_of(unit).commands == 0
            && self.variant.formation.is_none()
            && view.rules().allows(ActionKind::Tactics);
        if is_due && !self.foes.is_empty() { self.best_tactic(self.mode.weapon.is_ranged()) } else { None }
    }

    #[inline(never)]
    fn best_tactic(&mut self, ranged: bool) -> Option<Plan> {
        let (view, unit, odds) = (self.view, self.unit, &self.analysis.odds);
        let most = Tactic::allowance(ranged, &self.variant.skills) as i8;
        let soon = self.foes.iter().take_while(|foe| foe.gap <= self.foes[0].gap.max(self.mode.weapon.reach) + 1);
        let target = soon.max_by(|a, b| (a.gain * a.focus).total_cmp(&(b.gain * b.focus))).filter(|_| most > 0)?;
        let (combat, none) = (view.combat_state(unit), Tactic { ranged, ..Tactic::default() });
        let [present, standing] =
            [combat.tactic, combat.next_tactic].map(|tactic| if tactic.ranged == ranged { tactic } else { none });
        // The odds at hand have this round's tactic in them.
        let shift = |new: i8, old: i8| Tenths::points(i32::from(new) - i32::from(old));
        let gains = |attack: [i8; LANES], might: [i8; LANES]| {
            let lines = |lane: usize| RollTotals {
                attack: shift(attack[lane], present.attack),
                damage: shift(might[lane], present.might as i8),
            };
            odds.shifted_each(&target.mine, [lines(0), lines(1), lines(2), lines(3)])
        };
        let share = self.posture.share.max(1.0 / view.allies(unit).len() as f32 / 2.0);
        let guard = (1.0 - share) * self.weights.of(Weight::Guard) + share * self.weights.of(Weight::Alone);
        let guard = guard
            * self.weights.of_species(self.variant.species, SpeciesWeight::Guard)
            * if ranged { self.weights.of(Weight::Evasion) } else { 1.0 };
        let guard = guard * (self.settings.caution * self.mission.caution * self.posture.leisure).sqrt();
        let coming: ArrayVec<_, MAX_FOURS> = self.lanes().map(|lanes| self.once_come(lanes, ranged)).collect();
        let loss = |defence: i8| {
            let damage = |&Coming { lanes, appeal, rivalry, spared }: &Coming| {
                let share = lanes.share_left_by([shift(defence, present.defence); LANES], odds);
                (attention(appeal * share, rivalry) * (lanes.danger * share - spared)).total()
            };
            coming.iter().map(damage).sum::<f32>()
        };
        let defences = [-most, -(most + 1) / 2, 0, (most + 1) / 2, most];
        let mut losses = [0.0; 5];
        losses.iter_mut().zip(defences).for_each(|(own, defence)| *own = loss(defence));

        // The ratio of the two is what wins, so each is measured by what the whole side deals or takes.
        let [plain, all_out, standing_gain, mighty] =
            gains([0, most, standing.attack, -most], [0, 0, standing.might as i8, most]).to_array();
        let (usual_gain, usual_loss) = (plain.max(0.3 * all_out), losses[2]);
        let theirs = if self.is_among_few { self.posture.their_turns } else { self.rating.turn / share.max(0.01) };
        let answered = self.lanes().map(|lanes| (fight_so(lanes, ranged) & lanes.turn).total());
        let unanswered = theirs - answered.sum::<f32>();
        let taken = (1.0 - share) * theirs + share * (usual_loss.max(0.0) + unanswered.max(0.0)) + 1e-3;
        let (per_gain, per_loss) = (share / (usual_gain + 1e-5), guard / taken);
        let score =
            |gain: f32, loss: f32| (1.0 - share + gain * per_gain) / (1.0 + per_loss * (loss - usual_loss)).max(0.2);

        let known = defences.iter().position(|&defence| defence == standing.defence);
        let standing_loss = known.map_or_else(|| loss(standing.defence), |index| losses[index]);
        let bar = score(standing_gain, standing_loss) * (1.0 + share * self.weights.of(Weight::Rethink));

        // What a Defence leaves goes on Attack, on Might, or on both. Each is tried with the better of the first two,
        // and only the best with all three.
        let (spare, others) = (|defence: i8| most - defence.max(0), [0, 1, 3, 4]);
        let mights = others.map(|index| if mighty > plain { spare(defences[index]) } else { 0 });
        let rough = gains(std::array::from_fn(|lane| -defences[others[lane]] - mights[lane]), mights).to_array();
        let rough = [rough[0], rough[1], plain.max(mighty), rough[2], rough[3]];
        let index = index_of_most(std::array::from_fn::<_, 5, _>(|index| score(rough[index], losses[index])));
        let (defence, spare) = (defences[index], spare(defences[index]));
        let mights = [0, spare / 2, spare, spare];
        let gains = gains(mights.map(|might| -defence - might), mights).to_array();
        let (might, best) = (mights[index_of_most(gains)], score(gains[index_of_most(gains)], losses[index]));
        drop(coming);
        let tactic =
            Some(Tactic { attack: -defence - might, defence, might: might as u8, ..none }).filter(|_| best > bar)?;
        let tactic = if tactic.moves_points() { tactic } else { Tactic::default() };
        self.legal(Command::Tactic(tactic), self.rating.turn * (best / bar - 1.0) / share)
    }

    #[inline(always)]
    fn once_come<'l>(&self, lanes: &'l FoeLanes, ranged: bool) -> Coming<'l> {
        let is_in_reach = lanes.gap.simd_le(lanes.reach);
        let is_fighting = lanes.is_ranged | is_in_reach | lanes.is_engaged;
        let is_busy = is_fighting & !is_in_reach & lanes.rivalry.simd_gt(Lanes::ZERO);
        let appeal =
            fight_so(lanes, ranged) & (lanes.appeal * is_busy.select(self.weights.lanes(Weight::Walk), Lanes::ONE));
        if self.allies.is_empty() {
            return Coming { lanes, appeal, rivalry: lanes.rivalry, spared: lanes.spared };
        }
        // One who is not in a fight yet will have every ally to choose from, however fast it is.
        let rivalry = is_fighting.select(lanes.rivalry, lanes.appeal * lanes.appeal * self.allies.len() as f32);
        let spared = is_fighting.select(lanes.spared, lanes.danger * self.weights.of(Weight::Substitution));
        Coming { lanes, appeal, rivalry, spared }
    }
}

/// A mask of the foes whose weapons are for shooting, or of the others.
#[inline(always)]
fn fight_so(lanes: &FoeLanes, ranged: bool) -> Lanes {
    if ranged { lanes.shoots } else { !lanes.shoots }
}

/// Of equals, the first.
#[inline(always)]
fn index_of_most<const N: usize>(values: [f32; N]) -> usize {
    (1..N).fold(0, |most, index| if values[index] > values[most] { index } else { most })
}
