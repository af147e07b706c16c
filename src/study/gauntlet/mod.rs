//! One party through battles, scenes and days, many times over.

mod carry;
mod file;

use serde::Serialize;

use self::carry::Carried;
use crate::battle::{Battle, BattleKey, Mismatch, Verdict};
use crate::rules::Health;
use crate::scenario::{Scenario, UnitId};
use crate::stats::{Estimate, Interval, Sample, merge_fields};
use crate::study::Runner;

#[derive(Debug)]
pub(crate) struct Gauntlet {
    name: String,
    party: String,
    members: Vec<Member>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
struct Member {
    name: String,
    health: Health,
    variants: usize,
}

#[derive(Debug)]
enum Step {
    Battle(Fight),
    EndScene,
    /// So many full days.
    Rest(u8),
}

#[derive(Debug)]
struct Fight {
    name: String,
    scenario: Scenario,
    /// The party's.
    alliance: u8,
    /// By set-up: each of the party's units, with its place among the members.
    rosters: Vec<Vec<(UnitId, usize)>>,
}

/// The counts of one battle of the gauntlet.
#[derive(Clone, Debug, Default)]
struct Leg {
    wins: u64,
    defeats: u64,
    draws: u64,
    timeouts: u64,
    /// Runs that the engine refused to carry into it.
    misfits: u64,
    standing: Sample,
    health: Sample,
    energy: Sample,
    /// By member.
    deaths: Vec<u64>,
}

merge_fields!(Leg: wins, defeats, draws, timeouts, misfits, standing, health, energy, deaths);

/// How the runs of a gauntlet went.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Passage {
    pub name: String,
    pub party: String,
    pub seed: u64,
    pub runs: u64,
    /// The runs that won every battle.
    pub completed: u64,
    pub completion_rate: f64,
    pub interval: Interval,
    pub battles: Vec<BattleResult>,
    pub members: Vec<MemberResult>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BattleResult {
    pub name: String,
    /// Both from 1; scenes are counted through all days.
    pub day: u32,
    pub scene: u32,
    pub reached: u64,
    pub wins: u64,
    pub defeats: u64,
    pub draws: u64,
    pub timeouts: u64,
    /// Of the runs that reached it.
    pub win_rate: Option<Estimate>,
    /// The share of all runs that end here.
    pub fall_rate: Estimate,
    /// Means as it starts: the members who can fight, and the shares of health and energy that they have.
    pub standing: f64,
    pub health: f64,
    pub energy: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MemberResult {
    pub name: String,
    /// The share of all runs in which it dies.
    pub death_rate: Estimate,
    /// By battle.
    pub deaths: Vec<u64>,
}

impl Gauntlet {
    pub(crate) const DEFAULT_RUNS: u64 = 2_000;

    fn fights(&self) -> impl Iterator<Item = &Fight> {
        self.steps.iter().filter_map(|step| if let Step::Battle(fight) = step { Some(fight) } else { None })
    }

    /// Fails with the name of a battle that the party could not be carried into.
    pub(crate) fn run(&self, runs: u64, seed: u64, runner: &Runner) -> Result<Passage, &str> {
        let empty = vec![Leg { deaths: vec![0; self.members.len()], ..Leg::default() }; self.fights().count()];
        let worlds = || self.fights().map(|fight| Battle::quiet(&fight.scenario)).collect::<Vec<_>>();
        runner.monitor.expect(runs);
        let legs = runner.tally(0..runs, &empty, worlds, |worlds, legs, index| {
            self.run_once(BattleKey { seed, index }, worlds, legs);
        });
        match self.fights().zip(&legs).find(|(_, leg)| leg.misfits > 0) {
            Some((fight, _)) => Err(&fight.name),
            None => Ok(self.passage(seed, &legs)),
        }
    }

    fn run_once(&self, key: BattleKey, worlds: &mut [Battle], legs: &mut [Leg]) {
        /// Gives each battle its own dice. The first keeps the batch's, so that `run --battle` shows it.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        let (mut party, mut place) = (vec![None; self.members.len()], 0);
        for step in &self.steps {
            match step {
                Step::EndScene => party.iter_mut().flatten().for_each(Carried::end_scene),
                Step::Rest(days) => party.iter_mut().flatten().for_each(|member| member.rest(*days)),
                Step::Battle(fight) => {
                    let (key, leg) =
                        (BattleKey { seed: key.seed ^ STRIDE.wrapping_mul(place as u64), ..key }, &mut legs[place]);
                    match fight.fight(&mut worlds[place], key, &mut party, leg) {
                        Ok(Some(Verdict::Won(alliance))) if alliance == fight.alliance => leg.wins += 1,
                        Ok(Some(Verdict::Won(_))) => return leg.defeats += 1,
                        Ok(Some(Verdict::Draw)) => return leg.draws += 1,
                        Ok(Some(Verdict::Timeout)) => return leg.timeouts += 1,
                        Ok(None) | Err(_) => return leg.misfits += 1,
                    }
                    place += 1;
                }
            }
        }
    }

    fn passage(&self, seed: u64, legs: &[Leg]) -> Passage {
        let reached = |leg: &Leg| leg.wins + leg.defeats + leg.draws + leg.timeouts;
        let (runs, completed) = (legs.first().map_or(0, reached), legs.last().map_or(0, |leg| leg.wins));
        let (mut battles, mut day, mut scene, mut is_open) = (Vec::new(), 1, 0, false);
        for step in &self.steps {
            let Step::Battle(fight) = step else {
                day += if let Step::Rest(days) = step { u32::from(*days) } else { 0 };
                is_open = false;
                continue;
            };
            scene += u32::from(!std::mem::replace(&mut is_open, true));
            let leg = &legs[battles.len()];
            battles.push(BattleResult {
                name: fight.name.clone(),
                day,
                scene,
                reached: reached(leg),
                wins: leg.wins,
                defeats: leg.defeats,
                draws: leg.draws,
                timeouts: leg.timeouts,
                win_rate: (reached(leg) > 0).then(|| Estimate::rate(leg.wins, reached(leg))),
                fall_rate: Estimate::rate(reached(leg) - leg.wins, runs),
                standing: leg.standing.mean(),
                health: leg.health.mean(),
                energy: leg.energy.mean(),
            });
        }
        let member = |(place, member): (usize, &Member)| {
            let deaths: Vec<u64> = legs.iter().map(|leg| leg.deaths[place]).collect();
            MemberResult { name: member.name.clone(), death_rate: Estimate::rate(deaths.iter().sum(), runs), deaths }
        };
        let Estimate { value: completion_rate, interval } = Estimate::rate(completed, runs);
        let (name, party) = (self.name.clone(), self.party.clone());
        let members = self.members.iter().enumerate().map(member).collect();
        Passage { name, party, seed, runs, completed, completion_rate, interval, battles, members }
    }
}

impl Fight {
    /// A member that has not fought yet comes as the scenario has it.
    fn fight(
        &self,
        battle: &mut Battle,
        key: BattleKey,
        party: &mut [Option<Carried>],
        leg: &mut Leg,
    ) -> Result<Option<Verdict>, Mismatch> {
        let (compiled, roster) =
            (self.scenario.compiled(key.index), &self.rosters[self.scenario.setup_index(key.index)]);
        battle.deploy(key);
        let (mut snapshot, mut able) = (battle.snapshot(), Vec::new());
        for &(unit, member) in roster {
            party[member].iter().for_each(|carried| carried.enter(&mut snapshot, unit, compiled));
            if party[member].as_ref().is_none_or(Carried::can_fight) {
                let record = &snapshot.units[unit.index()];
                leg.health.add(record.vitals.health.share_left());
                leg.energy
                    .add(f64::from(record.stamina.energy.0) / f64::from(compiled.entry(unit).variants[0].energy.0));
                able.push((unit, member));
            }
        }
        leg.standing.add(able.len() as f64);
        battle.restore(&snapshot)?;
        let outcome = battle.run();
        battle.inspect(|view, _| {
            for (unit, member) in able {
                let carried = Carried::from_battle(view, unit, party[member].as_ref());
                leg.deaths[member] += u64::from(carried.is_gone);
                party[member] = Some(carried);
            }
        });
        Ok(outcome.map(|outcome| outcome.verdict))
    }
}
