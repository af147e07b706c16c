//! Studies whose battles are fought by an executor.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hexfray::study::{
    Armies, Audit, Batch, CancelToken, Compare, Error, Executor, Gauntlet, League, Matrix, Practice, Pricing, Reply,
    Sim, Sweep, Test, Tune, Weights, Worker,
};
use hexfray::{Blueprint, Command, Policy, Turn};

use super::{DOUBLE, DUEL, MISSION, RING};
use crate::support::{assert_says, files_in};

const MELEE: &str = "species.first.skills.melee";
const BRUTES: &str = "sides.*.policy=Brute";

/// Gives each job a thread, so that answers come in any order. `tamper` may change a job on its way.
#[derive(Clone)]
struct Threads {
    worker: Arc<Worker>,
    jobs: Arc<AtomicUsize>,
    tamper: fn(&mut Vec<u8>),
}

impl Threads {
    fn new(tamper: fn(&mut Vec<u8>)) -> Self {
        Self { worker: Arc::default(), jobs: Arc::default(), tamper }
    }
}

impl Executor for Threads {
    fn capacity(&self) -> usize {
        2
    }

    fn submit(&self, mut job: Vec<u8>, reply: Reply) {
        self.jobs.fetch_add(1, Ordering::Relaxed);
        (self.tamper)(&mut job);
        let worker = Arc::clone(&self.worker);
        std::thread::spawn(move || reply.send(worker.run(&job)));
    }
}

/// Asserts that a builder gives the same JSON with an executor as without, and that it used the executor.
macro_rules! assert_same_when_sent_out {
    ($builder:expr) => {{
        let (builder, threads) = ($builder, Threads::new(|_| {}));
        let here = serde_json::to_string(&builder.run().unwrap()).unwrap();
        let there = serde_json::to_string(&builder.executor(threads.clone()).run().unwrap()).unwrap();
        assert_eq!(here, there, "{}", stringify!($builder));
        assert!(threads.jobs.load(Ordering::Relaxed) > 0, "{} sent nothing", stringify!($builder));
    }};
}

fn load(path: &str) -> Blueprint {
    Blueprint::load(path).unwrap()
}

#[test]
fn every_study_gives_the_same_result_on_an_executor() {
    let (duel, mission, double) = (&load(DUEL), &load(MISSION), &load(DOUBLE));
    assert_same_when_sent_out!(Sim::new(mission).battles(21).seed(5).metric("Rounds").swap(true));
    assert_same_when_sent_out!(Sim::new(duel).precision(0.1));
    assert_same_when_sent_out!(Compare::new(duel).battles(20).with(MELEE, 0));
    assert_same_when_sent_out!(Sweep::new(duel).battles(10).vary(MELEE, 1..=3));
    assert_same_when_sent_out!(Tune::new(duel).battles(20).vary(MELEE, 0..=4).target(0.4));
    assert_same_when_sent_out!(Weights::new(duel).battles(4).species(["first"]));
    assert_same_when_sent_out!(Matrix::new(duel).battles(6).counts([[1, 2]]).gap(2));
    assert_same_when_sent_out!(Test::new(double).battles(10));
    assert_same_when_sent_out!(Gauntlet::load_with("scenarios/gauntlets/barrow.ron", &[BRUTES]).unwrap().runs(3));
    assert_same_when_sent_out!(Pricing::new(&load(crate::price::MARKET)).battles(200));
    assert_same_when_sent_out!(League::new(&load(RING)).best().search_battles(4).battles(2));
    assert_same_when_sent_out!(Armies::new(&load(RING)).search_battles(4).rounds(1).battles(2));
}

#[test]
fn practice_learns_the_same_on_an_executor() {
    let double = &load(DOUBLE);
    assert_same_when_sent_out!(Practice::new(double).battles(20).practice_battles(400).practice_runs(1));
    assert_same_when_sent_out!(Audit::new(double).battles(4).practice_battles(8).practice_runs(1));
}

#[test]
fn every_example_scenario_reaches_a_worker_whole() {
    // A thousand a side would take too long.
    for path in files_in("scenarios", ".ron").into_iter().filter(|path| !path.ends_with("armies.ron")) {
        let mut blueprint = Blueprint::load(&path).unwrap();
        blueprint.set(BRUTES).unwrap().set("rules.round_limit=3").unwrap();
        assert_same_when_sent_out!(Sim::new(&blueprint).battles(1));
    }
}

#[test]
fn a_job_of_another_version_is_refused() {
    let from_the_past = Threads::new(|job| {
        let head = format!(r#"{{"version":"{}""#, env!("CARGO_PKG_VERSION"));
        assert!(job.starts_with(head.as_bytes()));
        job.splice(..head.len(), *br#"{"version":"0.0.1""#);
    });
    let error = Sim::new(&load(DUEL)).executor(from_the_past).run().unwrap_err();
    assert_says(&error.to_string(), &["different versions", "0.0.1", env!("CARGO_PKG_VERSION")]);
}

#[test]
fn a_damaged_job_fails_the_study() {
    let damage: [fn(&mut Vec<u8>); 3] =
        [|job| job.clear(), |job| job.truncate(job.len() - 20), |job| *job.iter_mut().nth_back(40).unwrap() ^= 1];
    for tamper in damage {
        let error = Sweep::new(&load(DUEL)).vary(MELEE, 1..=2).executor(Threads::new(tamper)).run().unwrap_err();
        assert_says(&error.to_string(), &["damaged"]);
    }
}

/// Never answers: it drops each job, or else keeps it and cancels the study.
struct Silent(Option<(CancelToken, std::sync::Mutex<Vec<Reply>>)>);

impl Executor for Silent {
    fn capacity(&self) -> usize {
        1
    }

    fn submit(&self, _: Vec<u8>, reply: Reply) {
        if let Some((cancel, kept)) = &self.0 {
            kept.lock().unwrap().push(reply);
            cancel.cancel();
        }
    }
}

#[test]
fn a_study_never_waits_for_ever_on_an_executor() {
    let sim = Sim::new(&load(DUEL));
    assert!(matches!(sim.clone().executor(Silent(None)).run(), Err(Error::Executor(_))));
    assert!(Batch::new(&load(DUEL).build().unwrap()).executor(Silent(None)).report().partial);

    let cancel = CancelToken::new();
    let report = sim.cancel_with(&cancel).executor(Silent(Some((cancel, Default::default())))).run().unwrap();
    assert_eq!((report.partial, report.battles), (true, 0));
}

#[test]
fn a_policy_of_ones_own_is_not_silently_left_behind() {
    struct Passive;
    impl Policy for Passive {
        fn decide(&mut self, _: &mut Turn) -> Command {
            Command::EndTurn
        }
    }
    let red = load(DUEL).build().unwrap().side("Red").unwrap();
    let error = Sim::new(&load(DUEL)).policy(red, || Passive).executor(Threads::new(|_| {})).run().unwrap_err();
    assert_says(&error.to_string(), &["cannot be sent"]);
}
