//! Looks ahead: plays a few plans of different kinds out on a copy of the battle, with dice of its own.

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
/// With few units, it goes on for about so many turns.
const UNIT_TURNS: u32 = 16;
/// The standard errors by which a plan must beat the Tactician's.
const MARGIN: f32 = 0.5;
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
        let (view, alliance, mut plans) = (turn.view, turn.view.alliance(turn.unit), Plans::new(Plans::MAX));
        tactician.weigh(turn, settings, navigator, &mut plans);
        plans.keep_varied(CANDIDATES);
        let analysis = tactician.analysis(view.scenario);
        // With no enemy near, or known, there is nothing for a playout to find.
        let is_near = |foe| view.gap(turn.unit, foe) <= 2 * view.variant(turn.unit).speed + analysis.longest_threat;
        if plans.list.len() < 2 || !view.foes(turn.unit).any(is_near) {
            return plans.adopt(0, turn);
        }
        let mut field: ArrayVec<Challenger, CANDIDATES> = (1..plans.list.len())
            .map(|plan| Challenger::new(plan, plans.list[plan].score - plans.list[0].score))
            .collect();
        let stages = plans.list.len().next_power_of_two().ilog2();
        for _ in 0..stages {
            let each = (playouts / stages / (field.len() as u32 + 1)).max(1);
            for _ in 0..each {
                if self.stop.is_due() {
                    break;
                }
                let seed = u64::from(turn.rng.number());
                let usual = self.play_out(view, alliance, plans.commands(0), seed, analysis);
                for challenger in &mut field {
                    challenger
                        .add(self.play_out(view, alliance, plans.commands(challenger.plan), seed, analysis) - usual);
                }
            }
            field.sort_unstable_by(|a, b| b.lead().total_cmp(&a.lead()).then(a.plan.cmp(&b.plan)));
            for challenger in &field {
                plans.list[challenger.plan].playouts = Some(challenger.lead());
            }
            field.truncate(field.len().div_ceil(2));
        }
        plans.adopt(if field[0].is_clearly_better() { field[0].plan } else { 0 }, turn)
    }

    /// How the alliance stands some rounds after these commands.
    fn play_out(
        &mut self,
        view: &BattleView,
        alliance: AllianceId,
        commands: impl Iterator<Item = Command>,
        seed: u64,
        analysis: &ScenarioAnalysis,
    ) -> f32 {
        self.copy.copy_from(view, seed, |unit| view.knows(alliance, unit));
        // A command that turns out illegal is left to the copy's own Tactician.
        for command in commands {
            let is_own_turn = self
                .copy
                .inspect(|copy, _| copy.round.number == view.round.number && copy.order.next == view.order.next);
            if !is_own_turn || self.copy.command(command).is_err() {
                break;
            }
        }
        let known = view
            .everything()
            .filter(|&unit| view.scenario.entry(unit).side.is_some() && view.knows(alliance, unit))
            .count();
        let rounds = (UNIT_TURNS / known.max(1) as u32).max(ROUNDS);
        let ended = self.copy.inspect(|copy, _| copy.round.number - view.round.number);
        self.copy.run_rounds((1 + rounds).saturating_sub(ended));
        self.copy.inspect(|view, _| standing(view, alliance, analysis))
    }
}

/// A plan, and how much better its playouts have ended than those of the Tactician's own choice on the same dice.
struct Challenger {
    plan: usize,
    /// What the Tactician expects of that.
    expected: f32,
    playouts: f32,
    sum: f32,
    squares: f32,
}

impl Challenger {
    fn new(plan: usize, expected: f32) -> Self {
        Self { plan, expected, playouts: 0.0, sum: 0.0, squares: 0.0 }
    }

    fn add(&mut self, gain: f32) {
        self.playouts += 1.0;
        self.sum += gain;
        self.squares += gain * gain;
    }

    fn lead(&self) -> f32 {
        (self.sum + PRIOR * self.expected) / (self.playouts + PRIOR)
    }

    /// The best of several noisy results looks better than it is, so it must lead by a margin.
    fn is_clearly_better(&self) -> bool {
        self.lead() * (self.playouts + PRIOR) > MARGIN * self.squares.sqrt()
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
        sign(view.alliance(unit).0)
            * analysis.ratings.of(unit, view).worth
            * (WOUNDED + (1.0 - WOUNDED) * left)
            * vigour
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
