//! Runs a gauntlet many times, and counts what happens.

use serde::{Deserialize, Serialize};

use super::carry::Carried;
use super::course::{Course, Fight, Member, Step};
use super::result::{BattleResult, GauntletResult, MemberResult};
use crate::battle::{Battle, BattleKey, Mismatch, Snapshot, Verdict};
use crate::stats::{Estimate, Merge, Paired, Sample, merge_fields};
use crate::study::job::{Assignment, Job, Trial};
use crate::study::practice::Seeds;
use crate::study::tally::Least;
use crate::study::{Error, Options, Runner, SampleBattle};
use crate::{Fault, Faults, Scenario};

/// The counts of one battle of the gauntlet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::study) struct StageCounts {
    wins: u64,
    defeats: u64,
    draws: u64,
    timeouts: u64,
    /// Runs whose party did not fit the battle's starting state.
    restore_failures: u64,
    standing: Sample,
    health: Sample,
    energy: Sample,
    /// The deaths of each member.
    deaths: Vec<u64>,
    first_fall: Least,
}

merge_fields!(StageCounts: wins, defeats, draws, timeouts, restore_failures, standing, health, energy, deaths, first_fall);

/// Is shown each battle of a run as it starts.
type OnStart<'a> = &'a mut dyn FnMut(&Snapshot);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::study) struct GauntletCounts {
    /// By course and by battle.
    stages: Vec<Vec<StageCounts>>,
    /// Whether the party comes through the first course, and the last.
    completed: Paired,
}

merge_fields!(GauntletCounts: stages, completed);

/// A trial is one run of each course, on the same dice.
pub(in crate::study) struct GauntletJob<'a>(&'a [Course]);

/// Courses, but for their scenarios.
#[derive(Serialize, Deserialize)]
pub(in crate::study) struct CourseDetails(Vec<Course<()>>);

impl Job for GauntletJob<'_> {
    const NAME: &'static str = "gauntlet";
    type Counts = GauntletCounts;
    type Details = CourseDetails;

    fn scenarios(&self) -> Vec<&Scenario> {
        self.0.iter().flat_map(Course::fights).map(|fight| &fight.scenario).collect()
    }

    fn empty(&self) -> GauntletCounts {
        GauntletCounts { stages: self.0.iter().map(Course::no_counts).collect(), completed: Paired::default() }
    }

    fn play(&self, counts: &mut GauntletCounts, trial: &mut Trial) -> Option<()> {
        trial.battles.iter_mut().for_each(|battle| trial.runner.own_policies.install(battle));
        let (mut run, key, mut first) = (self.empty(), trial.key(), 0);
        for (course, stages) in self.0.iter().zip(&mut run.stages) {
            course.run_once(key, &mut trial.battles[first..], stages, &mut |_| {});
            first += stages.len();
        }
        let completed = |stages: Option<&Vec<StageCounts>>| Some(stages?.last()?.wins as f64);
        run.completed.add(completed(run.stages.first()), completed(run.stages.last()));
        (!trial.runner.monitor.stop().is_due()).then(|| counts.merge(&run))
    }

    fn details(&self) -> CourseDetails {
        CourseDetails(self.0.iter().map(|course| course.with_scenarios(|_| ())).collect())
    }

    fn resume(scenarios: &[Scenario], courses: CourseDetails, assignment: Assignment) -> Result<Vec<u8>, Faults> {
        let mut first = 0;
        let whole = |course: &Course<()>| {
            let course = course.with_scenarios(|battle| scenarios[first + battle].clone());
            first += course.fights().count();
            course
        };
        Ok(assignment.fight(&GauntletJob(&courses.0.iter().map(whole).collect::<Vec<_>>())))
    }
}

/// The result of each course, and whether the party came through the first and the last, in pairs.
pub(super) fn run_all<const N: usize>(
    courses: &[Course; N],
    runs: u64,
    seed: u64,
    runner: &Runner,
) -> Result<([GauntletResult; N], Paired), Error> {
    runner.monitor.expect(runs);
    let GauntletCounts { stages, completed } = runner.fight(&GauntletJob(courses), seed, 0..runs);
    let fights = courses.iter().flat_map(Course::fights);
    if let Some((fight, _)) = fights.zip(stages.iter().flatten()).find(|(_, counts)| counts.restore_failures > 0) {
        let message = format!("the party cannot be carried into {}; give it more room to start in", fight.name);
        return Err(Fault::new(message).into());
    }
    Ok((std::array::from_fn(|place| courses[place].result(seed, &stages[place])), completed))
}

impl Course {
    pub(super) fn fights(&self) -> impl Iterator<Item = &Fight> {
        self.steps.iter().filter_map(|step| if let Step::Battle(fight) = step { Some(fight) } else { None })
    }

    /// The course once each battle has had any practice that was asked for. The party practises fresh and whole.
    pub(super) fn practised(&self, runner: &Runner, prefix: &str) -> Self {
        let (mut course, count) = (self.clone(), self.fights().count());
        runner.practice.plan(count);
        let fights =
            course.steps.iter_mut().filter_map(|step| if let Step::Battle(fight) = step { Some(fight) } else { None });
        for (index, fight) in fights.enumerate() {
            let variant = format!("{prefix}battle {}, {}", index + 1, fight.name);
            fight.scenario = runner.practised(&fight.scenario, &variant, Seeds::of_variant(index, count));
        }
        course
    }

    /// Each battle of one run, at its start.
    pub(super) fn battles_of(&self, run: u64, options: &Options) -> Vec<SampleBattle> {
        let (runner, mut starts) = (options.runner(), Vec::new());
        let mut worlds: Vec<_> = self.fights().map(|fight| runner.battle(&fight.scenario)).collect();
        worlds.iter_mut().for_each(|battle| runner.own_policies.install(battle));
        let key = BattleKey { seed: options.seed, index: run };
        self.run_once(key, &mut worlds, &mut self.no_counts(), &mut |start| starts.push(start.clone()));
        let sample = |((fight, start), number): ((&Fight, Snapshot), usize)| {
            let sample = SampleBattle::new(options, fight.scenario.clone(), run, 0);
            SampleBattle { key: start.key(), start: Some(start), ..sample }
                .labelled(format!("{number}. {}", fight.name))
        };
        self.fights().zip(starts).zip(1..).map(sample).collect()
    }

    fn no_counts(&self) -> Vec<StageCounts> {
        vec![StageCounts { deaths: vec![0; self.members.len()], ..StageCounts::default() }; self.fights().count()]
    }

    fn run_once(&self, key: BattleKey, worlds: &mut [Battle], stages: &mut [StageCounts], on_start: OnStart) {
        /// Gives each battle its own dice. The first keeps the batch's, so that `run --battle` shows it.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        let (mut party, mut index) = (vec![None; self.members.len()], 0);
        for step in &self.steps {
            match step {
                Step::EndScene => party.iter_mut().flatten().for_each(Carried::end_scene),
                Step::Rest(days) => party.iter_mut().flatten().for_each(|member| member.rest(*days)),
                Step::Battle(fight) => {
                    let (key, counts) =
                        (BattleKey { seed: key.seed ^ STRIDE.wrapping_mul(index as u64), ..key }, &mut stages[index]);
                    let verdict = fight.fight(&mut worlds[index], key, &mut party, counts, on_start);
                    if !matches!(verdict, Ok(Some(Verdict::Won(alliance))) if alliance == fight.alliance) {
                        counts.first_fall.offer(0, key.index);
                    }
                    match verdict {
                        Ok(Some(Verdict::Won(alliance))) if alliance == fight.alliance => counts.wins += 1,
                        Ok(Some(Verdict::Won(_))) => return counts.defeats += 1,
                        Ok(Some(Verdict::Draw)) => return counts.draws += 1,
                        Ok(Some(Verdict::Timeout)) => return counts.timeouts += 1,
                        Ok(None) | Err(_) => return counts.restore_failures += 1,
                    }
                    index += 1;
                }
            }
        }
    }

    fn result(&self, seed: u64, stages: &[StageCounts]) -> GauntletResult {
        let reached = |counts: &StageCounts| counts.wins + counts.defeats + counts.draws + counts.timeouts;
        let (runs, completed) = (stages.first().map_or(0, reached), stages.last().map_or(0, |counts| counts.wins));
        let (mut battles, mut day, mut scene, mut is_open) = (Vec::new(), 1, 0, false);
        for step in &self.steps {
            let Step::Battle(fight) = step else {
                day += if let Step::Rest(days) = step { u32::from(*days) } else { 0 };
                is_open = false;
                continue;
            };
            scene += u32::from(!std::mem::replace(&mut is_open, true));
            let counts = &stages[battles.len()];
            battles.push(BattleResult {
                name: fight.name.clone(),
                day,
                scene,
                reached: reached(counts),
                wins: counts.wins,
                defeats: counts.defeats,
                draws: counts.draws,
                timeouts: counts.timeouts,
                win_rate: (reached(counts) > 0).then(|| Estimate::rate(counts.wins, reached(counts))),
                fall_rate: Estimate::rate(reached(counts) - counts.wins, runs),
                first_fall: counts.first_fall.0.map(|(_, run)| run),
                standing: counts.standing.mean(),
                health: counts.health.mean(),
                energy: counts.energy.mean(),
            });
        }
        let member = |(index, member): (usize, &Member)| {
            let deaths: Vec<u64> = stages.iter().map(|counts| counts.deaths[index]).collect();
            MemberResult { name: member.name.clone(), death_rate: Estimate::rate(deaths.iter().sum(), runs), deaths }
        };
        let Estimate { value: completion_rate, interval } = Estimate::rate(completed, runs);
        let (name, party) = (self.name.clone(), self.party.clone());
        let members = self.members.iter().enumerate().map(member).collect();
        GauntletResult { name, party, seed, runs, completed, completion_rate, interval, battles, members }
    }
}

impl Fight {
    /// Fights the battle, and updates the party. A member that has not fought yet starts as the scenario has it.
    fn fight(
        &self,
        battle: &mut Battle,
        key: BattleKey,
        party: &mut [Option<Carried>],
        counts: &mut StageCounts,
        on_start: OnStart,
    ) -> Result<Option<Verdict>, Mismatch> {
        let (compiled, roster) =
            (self.scenario.compiled(key.index), &self.rosters[self.scenario.setup_index(key.index)]);
        battle.deploy(key);
        let (mut snapshot, mut able) = (battle.snapshot(), Vec::new());
        for &(unit, member) in roster {
            party[member].iter().for_each(|carried| carried.enter(&mut snapshot, unit, compiled));
            if party[member].as_ref().is_none_or(Carried::can_fight) {
                let record = &snapshot.units[unit.index()];
                counts.health.add(record.vitals.health.share_left());
                counts
                    .energy
                    .add(f64::from(record.stamina.energy.0) / f64::from(compiled.entry(unit).variants[0].energy.0));
                able.push((unit, member));
            }
        }
        counts.standing.add(able.len() as f64);
        battle.restore(&snapshot)?;
        on_start(&snapshot);
        let outcome = battle.run();
        battle.inspect(|view, _| {
            for (unit, member) in able {
                let carried = Carried::from_battle(view, unit, party[member].as_ref());
                counts.deaths[member] += u64::from(carried.is_gone);
                party[member] = Some(carried);
            }
        });
        Ok(outcome.map(|outcome| outcome.verdict))
    }
}
