//! Moving points between Attack, Defence and Might. A tactic holds from the next round, so it is chosen for the fight
//! as it will be then: with every foe near having come up, and the allies too.

use arrayvec::ArrayVec;

use super::assessment::{Assessment, Foe};
use super::plan::Plan;
use crate::battle::Command;
use crate::rules::{ActionKind, Tactic, Tenths};
use crate::scenario::{SpeciesWeight, Weight};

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
        let gain = |tactic: Tactic| {
            odds.shifted(
                &target.mine,
                shift(tactic.attack, present.attack),
                shift(tactic.might as i8, present.might as i8),
            )
        };
        let share = self.posture.share.max(1.0 / view.allies(unit).len() as f32 / 2.0);
        let guard = (1.0 - share) * self.weights.of(Weight::Guard) + share * self.weights.of(Weight::Alone);
        let guard = guard
            * self.weights.of_species(self.variant.species, SpeciesWeight::Guard)
            * if ranged { self.weights.of(Weight::Evasion) } else { 1.0 };
        let guard = guard * (self.settings.caution * self.mission.caution * self.posture.leisure).sqrt();
        let damage_to_come = self.damage_to_come(ranged);
        let loss = |defence: i8| damage_to_come(shift(defence, present.defence));
        // The ratio of the two is what wins, so each is measured by what the whole side deals or takes.
        let (usual_gain, usual_loss) = (gain(none).max(0.3 * gain(Tactic { attack: most, ..none })), loss(0));
        let theirs = if self.is_among_few() { self.posture.their_turns } else { self.rating.turn / share.max(0.01) };
        let answered = self.foes.iter().filter(|foe| view.held(foe.unit).weapon.is_ranged() == ranged);
        let unanswered = theirs - answered.map(|foe| self.rating_of(foe.unit).turn).sum::<f32>();
        let taken = (1.0 - share) * theirs + share * (usual_loss.max(0.0) + unanswered.max(0.0)) + 1e-3;
        let score = |gain: f32, loss: f32| {
            (1.0 + share * (gain / (usual_gain + 1e-5) - 1.0)) / (1.0 + guard * (loss - usual_loss) / taken).max(0.2)
        };

        let bar = score(gain(standing), loss(standing.defence)) * (1.0 + share * self.weights.of(Weight::Rethink));
        let (mut best, half) = ((bar, None), (most + 1) / 2);
        for defence in [-most, -half, 0, half, most] {
            let (loss, least) = (if defence == 0 { usual_loss } else { loss(defence) }, -most - defence.min(0));
            // What is left goes on Attack, on Might, or on both.
            let spare = -defence - least;
            for might in [0, spare / 2, spare] {
                let tactic = Tactic { attack: -defence - might, defence, might: might as u8, ..none };
                let score = score(gain(tactic), loss);
                best = if score > best.0 { (score, Some(tactic)) } else { best };
                if spare == 0 {
                    break;
                }
            }
        }
        drop(damage_to_come);
        let tactic = best.1.map(|tactic| if tactic.moves_points() { tactic } else { Tactic::default() })?;
        self.legal(Command::Tactic(tactic), self.rating.turn * (best.0 / bar - 1.0) / share)
    }

    /// The damage that the foes who fight one way would add by attacking this unit, with so much more Defence or Evasion.
    #[inline(always)]
    fn damage_to_come(&self, ranged: bool) -> impl Fn(Tenths) -> f32 {
        let prospect = |foe: &Foe| {
            // One who is not in a fight yet will have every ally to choose from, however fast it is.
            let is_fighting =
                foe.is_ranged || foe.gap <= foe.tables.reach() || self.view.is_engaged(foe.unit, foe.body.anchor);
            let (rivalry, spared) = match is_fighting || self.allies.is_empty() {
                true => (foe.rivalry, foe.spared),
                false => (
                    self.allies.len() as f32 * foe.appeal * foe.appeal,
                    self.weights.of(Weight::Substitution) * foe.danger,
                ),
            };
            let is_busy = is_fighting && foe.gap > foe.tables.reach() && foe.rivalry > 0.0;
            (rivalry, spared, if is_busy { self.weights.of(Weight::Walk) } else { 1.0 })
        };
        let foes = self.foes.iter().filter(|foe| self.view.held(foe.unit).weapon.is_ranged() == ranged);
        let foes: ArrayVec<_, { Assessment::MAX_FOES }> = foes.map(|foe| (foe, prospect(foe))).collect();
        move |bonus| {
            let damage = |&(foe, (rivalry, spared, walk)): &(&Foe, (f32, f32, f32))| {
                let share = self.share_left_by(foe, bonus);
                let pull = foe.appeal * share * walk;
                pull * pull / (pull * pull + rivalry + 1e-9) * (foe.danger * share - spared)
            };
            foes.iter().map(damage).sum()
        }
    }
}
