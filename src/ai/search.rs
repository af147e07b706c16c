//! Looks ahead: plays the Tactician's best few plans out on a copy of the battle, with dice of its own.

use arrayvec::ArrayVec;

use super::analysis::{Goal, ScenarioAnalysis};
use super::navigator::Navigator;
use super::tactician::{Plans, Tactician};
use crate::battle::{Battle, BattleView, Command, EndReason, Policy, StopFlag, Turn, Verdict};
use crate::scenario::{AllianceId, Scenario, TacticianParams, UnitId};

/// How many plans are played out.
const CANDIDATES: usize = 6;
/// A playout goes to the end of the round, and so many more.
const ROUNDS: u32 = 2;
/// How many playouts the Tactician's own score counts as.
const PRIOR: f32 = 24.0;

#[derive(Debug)]
pub(super) struct Search {
    copy: Battle,
    stop: StopFlag,
}

/// Plays everyone in a playout, since a side cannot know its enemy's policy.
#[derive(Debug, Default)]
struct RolloutPolicy(Tactician, Navigator);

impl Policy for RolloutPolicy {
    fn decide(&mut self, turn: &mut Turn) -> Command {
        self.0.decide(turn, TacticianParams::default(), &mut self.1)
    }
}

impl Search {
    pub(super) fn new(scenario: &Scenario, stop: &StopFlag) -> Self {
        Self { copy: Battle::unstarted(scenario, Box::<RolloutPolicy>::default()).stopped_by(stop), stop: stop.clone() }
    }

    /// Halves the field of plans again and again, and gives those that are left the same dice.
    pub(super) fn decide(
        &mut self,
        turn: &mut Turn,
        playouts: u32,
        settings: TacticianParams,
        tactician: &mut Tactician,
        navigator: &mut Navigator,
    ) -> Command {
        let (view, alliance, mut plans) = (turn.view, turn.view.alliance(turn.unit), Plans::new(CANDIDATES));
        tactician.weigh(turn, settings, navigator, &mut plans);
        let analysis = tactician.analysis(view.scenario);
        // With no enemy near, or known, there is nothing for a playout to find.
        let is_near = |foe| view.gap(turn.unit, foe) <= 2 * view.variant(turn.unit).speed + analysis.longest_threat;
        if plans.list.len() < 2 || !view.foes(turn.unit).any(is_near) {
            return plans.adopt(0, turn);
        }
        let mut field: ArrayVec<(usize, f32), CANDIDATES> =
            plans.list.iter().map(|plan| PRIOR * plan.score).enumerate().collect();
        let (stages, mut played) = (field.len().next_power_of_two().ilog2(), 0);
        for _ in 0..stages {
            let each = (playouts / stages / field.len() as u32).max(1);
            for _ in (0..each).take_while(|_| !self.stop.is_due()) {
                let seed = u64::from(turn.rng.number());
                for (plan, sum) in &mut field {
                    self.copy.copy_from(view, seed, |unit| view.knows(alliance, unit));
                    // A command that turns out illegal is left to the copy's own Tactician.
                    for command in plans.list[*plan].commands() {
                        let is_own_turn = self.copy.inspect(|copy, _| {
                            copy.round.number == view.round.number && copy.order.next == view.order.next
                        });
                        if !is_own_turn || self.copy.command(command).is_err() {
                            break;
                        }
                    }
                    let ended = self.copy.inspect(|copy, _| copy.round.number - view.round.number);
                    self.copy.run_rounds((1 + ROUNDS).saturating_sub(ended));
                    *sum += self.copy.inspect(|view, _| standing(view, alliance, analysis));
                }
            }
            played += each;
            field.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            for &(plan, sum) in &field {
                plans.list[plan].playouts = Some(sum / (played as f32 + PRIOR));
            }
            field.truncate(field.len().div_ceil(2));
        }
        plans.adopt(field[0].0, turn)
    }
}

/// How well an alliance stands: what it has left, less what its enemies have.
fn standing(view: &BattleView, alliance: AllianceId, analysis: &ScenarioAnalysis) -> f32 {
    /// What a unit that is nearly out is still worth, since it fights as well as ever.
    const WOUNDED: f32 = 0.3;
    const VICTORY: f32 = 1.5;
    let sign = |other: u8| if other == alliance.0 { 1.0 } else { -1.0 };
    let strength = |unit: UnitId| {
        let left = view.health(unit).share_left() as f32 + 0.15 * f32::from(view.vitals(unit).hero_points);
        let vigour = 0.9 + 0.1 * view.energy(unit).0 as f32 / view.full_energy(unit).0 as f32;
        sign(view.alliance(unit).0) * analysis.ratings[unit.index()].worth * (WOUNDED + (1.0 - WOUNDED) * left) * vigour
    };
    let held = analysis.goals.iter().filter_map(|(owner, goal)| {
        if let Goal::Hold(zone) = goal { Some((owner, view.holds[zone.index()])) } else { None }
    });
    let held: f32 = held
        .filter(|(owner, hold)| **owner == hold.alliance)
        .map(|(owner, hold)| 0.3 * sign(owner.0) * hold.rounds as f32)
        .sum();
    let won = match view.round.outcome {
        Some(crate::battle::Outcome { verdict: Verdict::Won(winner), reason, .. }) => {
            sign(winner) * VICTORY * if reason == EndReason::Elimination { 0.3 } else { 3.0 }
        }
        _ => 0.0,
    };
    view.everything().map(strength).sum::<f32>() + held + won
}
