//! The far end of an [`Executor`](super::Executor).

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::batch::BatchJob;
use super::bout::BoutJob;
use super::compare::CompareJob;
use super::contrast::ContrastJob;
use super::error::Error;
use super::expect::TestJob;
use super::gauntlet::GauntletJob;
use super::job::{Assignment, Job};
use super::message::{Body, JobData, Request, damaged};
use super::practice::{JudgeJob, ProbeJob};
use super::price::DraftJob;
use super::score::ScoreJob;
use super::wins::WinsJob;
use crate::Scenario;
use crate::scenario::PackedScenario;

type Resume = fn(&Worker, &Body<&[u8]>, Assignment) -> Result<Vec<u8>, Error>;

/// Every kind of job.
const JOBS: &[(&str, Resume)] = &[
    kind::<BatchJob>(),
    kind::<BoutJob>(),
    kind::<CompareJob>(),
    kind::<ContrastJob>(),
    kind::<DraftJob>(),
    kind::<GauntletJob>(),
    kind::<JudgeJob>(),
    kind::<ProbeJob>(),
    kind::<ScoreJob>(),
    kind::<TestJob>(),
    kind::<WinsJob>(),
];

const fn kind<J: Job>() -> (&'static str, Resume) {
    (J::NAME, Worker::resume::<J>)
}

/// Fights the jobs that an [`Executor`](super::Executor) was given. It keeps the latest scenarios compiled, so make one
/// for each process, and share it among threads.
#[derive(Debug, Default)]
pub struct Worker {
    /// The one that was used last comes first.
    recent: Mutex<VecDeque<(PackedScenario, Scenario)>>,
}

impl Worker {
    const KEPT: usize = 32;

    /// Fights one job on this thread, and gives the answer for its [`Reply`](super::Reply). A job from another version
    /// of hexfray is refused, and so is a damaged one. A job can ask for any amount of work: take none from strangers.
    pub fn run(&self, job: &[u8]) -> Result<Vec<u8>, Error> {
        let (Request { job, seed, trials }, body) = Body::split(job)?;
        let (_, resume) = JOBS.iter().find(|(name, _)| *name == job).ok_or_else(|| damaged("its kind is unknown"))?;
        resume(self, &body, Assignment { seed, trials })
    }

    fn resume<J: Job>(&self, body: &Body<&[u8]>, assignment: Assignment) -> Result<Vec<u8>, Error> {
        let JobData { scenarios, details } = body.read()?;
        let scenarios: Vec<_> = scenarios.into_iter().map(|packed| self.unpack(packed)).collect::<Result<_, _>>()?;
        Ok(J::resume(&scenarios, details, assignment)?)
    }

    fn unpack(&self, packed: PackedScenario) -> Result<Scenario, Error> {
        let known = self.recent().iter().find(|(own, _)| *own == packed).map(|(_, scenario)| scenario.clone());
        let scenario = known.map_or_else(|| packed.unpack(), Ok)?;
        let mut recent = self.recent();
        recent.retain(|(own, _)| *own != packed);
        recent.push_front((packed, scenario.clone()));
        recent.truncate(Self::KEPT);
        Ok(scenario)
    }

    fn recent(&self) -> MutexGuard<'_, VecDeque<(PackedScenario, Scenario)>> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
