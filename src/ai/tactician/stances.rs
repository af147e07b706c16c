//! What Defend and Dodge are worth. A foe answers a stance by attacking someone else if that is now better, or by
//! waiting if it can afford to.

use arrayvec::ArrayVec;

use super::assessment::Assessment;
use super::foe::{Four, MAX_FOURS};
use super::place::Place;
use super::plan::Plans;
use super::stance::{StanceOption, Stances};
use super::threat::Threats;
use crate::ai::lanes::{Lane, Lanes, by_lane};
use crate::battle::Command;
use crate::effect::Restriction;
use crate::rules::{ActionKind, Stance, Tenths};
use crate::scenario::Weight;

impl Assessment<'_, '_> {
    #[inline(never)]
    pub(super) fn weigh_stances(&mut self, place: &Place, plans: &mut Plans) {
        let stances = self.stances.get_or_init(|| self.list_stances());
        let mut threats = [Threats::default(); MAX_FOURS];
        threats.iter_mut().zip(&self.fours).for_each(|(threats, four)| *threats = self.threats(four, place.cell));
        let (energy, mut gains) = (self.energy.less(self.walk(place.cost)), ArrayVec::<_, 2>::new());
        for option in stances.options.iter().filter(|option| energy > option.cost) {
            let can_counter = energy >= option.cost + self.mode.weapon.energy;
            gains.push((option.stance, option.cost, self.stance_gain(stances, option, can_counter, place, &threats)));
        }
        for &(stance, cost, gain) in &gains {
            let command = if stance == Stance::Defend { Command::Defend } else { Command::Dodge };
            self.offer(place, command, gain, cost, plans);
        }
    }

    #[inline(never)]
    fn list_stances(&self) -> Stances {
        let (view, unit, rules, weights) = (self.view, self.unit, self.view.rules(), self.weights);
        if view.is_restricted(unit, Restriction::Stance) || !rules.allows(ActionKind::Stances) {
            return Stances::default();
        }
        let bonus = |stance, is_ranged| self.variant.fighter.stance_bonus(stance, is_ranged, rules);
        let is_nimble =
            bonus(Stance::Dodge, false) > bonus(Stance::Defend, false) || rules.dodge.energy < rules.defend.energy;
        let may_dodge = is_nimble || self.lanes().any(|lanes| lanes.is_ranged.any());
        let mut options = ArrayVec::new();
        for &stance in &[Stance::Defend, Stance::Dodge][..1 + usize::from(may_dodge)] {
            let shield = view.shield(unit).filter(|_| stance == Stance::Defend);
            let unblocked = 1.0 - 0.7 * shield.map_or(0.0, |shield| shield.block.probability() as f32);
            let (bonus, mut left) = ([bonus(stance, false), bonus(stance, true)], [Lanes::ONE; MAX_FOURS]);
            for (left, Four { first, lanes, .. }) in left.iter_mut().zip(&self.fours) {
                let bonus = by_lane(&self.foes[*first..], Tenths::ZERO, |foe| bonus[usize::from(foe.is_ranged)]);
                let share = lanes.share_left_by(bonus, &self.analysis.odds) * unblocked;
                let of_shots = (Lanes::ONE - (Lanes::ONE - share) * weights.of(Weight::Dodge)).fast_max(Lanes::ZERO);
                *left = lanes.is_ranged.select(of_shots, share);
            }
            options.push(StanceOption { stance, cost: stance.rule(rules).energy, left });
        }
        // A foe with nobody else to fight must attack sooner or later.
        let is_alone = view.allies(unit).len() == 1;
        let boldness = if is_alone { 1.0 } else { weights.of(Weight::Boldness) };
        // In a duel a counter is as good as an attack. Among more, foes find ways round it.
        let is_duel = is_alone && view.enemies(unit).len() == 1;
        let worth = self.foes.first().filter(|_| is_duel).map_or(weights.of(Weight::Counter), |foe| foe.focus);
        let chance = rules.counter_chance_at(self.variant.riposte).probability() as f32;
        Stances {
            options,
            boldness: (boldness * self.posture.restraint * self.posture.restraint).min(1.0),
            counter_chance: chance,
            counter_price: self.price(self.mode.weapon.energy),
            counter_worth: worth,
        }
    }

    #[inline(always)]
    fn stance_gain(
        &self,
        stances: &Stances,
        option: &StanceOption,
        can_counter: bool,
        place: &Place,
        threats: &[Threats],
    ) -> f32 {
        let (&Stances { boldness, counter_chance, counter_price, counter_worth, .. }, zero) = (stances, Lanes::ZERO);
        let (chance, reach) =
            (if can_counter { counter_chance } else { 0.0 }, Lanes::splat(self.mode.weapon.reach as i32 as f32));
        let (mut before, mut after, mut counters) = (zero, zero, zero);
        for ((lanes, threats), share) in self.lanes().zip(threats).zip(option.left) {
            let counter = lanes.reach.simd_le(reach) & (lanes.gain * chance);
            let appeal = lanes.appeal * threats.pull * share;
            let deterred = (appeal - counter * self.weights.of(Weight::Deterrence)).fast_max(zero);
            let alone = deterred / (appeal + 1e-6) * (1.0 - boldness) + boldness;
            let attention = threats.are_made() & lanes.rivalry.simd_gt(zero).select(lanes.attention(deterred), alone);
            before += lanes.attention(lanes.appeal * threats.pull) * (lanes.danger * threats.force - lanes.spared);
            after += attention * (lanes.danger * threats.force * share - lanes.spared);
            counters += attention * (counter - chance * counter_price).fast_max(zero);
        }
        let (before, after) = (before.total(), after.total());
        // It cannot save more than the place was charged.
        let saved =
            self.worth_of_saving(before - after).min(place.risk.blows * (1.0 - after / (before + 1e-6)).min(1.0));
        saved + counter_worth * counters.total() * self.patience
    }
}
