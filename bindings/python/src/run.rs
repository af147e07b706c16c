//! A study on a thread of its own. Python polls it, and so stays free to show progress, submit jobs and take Ctrl-C.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hexfray::study::{CancelToken, Error, Reply, Worker};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{exception, from_json};
use crate::finding::Finding;
use crate::link::{Link, Message, locked};
use crate::scenario::{Gauntlet, Scenario};
use crate::studies::{Study, run_gauntlet};

type Outcome = Result<Finding, Error>;

#[pyclass(frozen, module = "hexfray._native")]
pub struct Run {
    link: Link,
    messages: Mutex<Receiver<Message>>,
    thread: Mutex<Option<JoinHandle<Outcome>>>,
}

/// Tells that the study has ended, even by a panic.
struct Ending(Link);

impl Drop for Ending {
    fn drop(&mut self) {
        _ = self.0.messages.send(None);
    }
}

impl Run {
    /// As much as the program's main thread has.
    const STACK_BYTES: usize = 8 << 20;

    fn start(capacity: usize, study: impl FnOnce(&Link) -> Outcome + Send + 'static) -> PyResult<Self> {
        let ((messages, receiver), capacity) = (channel(), Arc::new(capacity.into()));
        let link = Link { cancel: CancelToken::new(), progress: Arc::default(), capacity, messages };
        let ending = Ending(link.clone());
        let thread = thread::Builder::new().stack_size(Self::STACK_BYTES).spawn(move || study(&{ ending }.0))?;
        Ok(Self { link, messages: receiver.into(), thread: Some(thread).into() })
    }
}

#[pymethods]
impl Run {
    #[staticmethod]
    fn study(scenario: &Scenario, study: &str, options: &str, capacity: usize) -> PyResult<Self> {
        let (blueprint, study, options) = (scenario.blueprint.clone(), from_json::<Study>(study)?, from_json(options)?);
        Self::start(capacity, move |link| study.run(&blueprint, options, link))
    }

    #[staticmethod]
    fn gauntlet(gauntlet: &Gauntlet, variant: Option<&Gauntlet>, options: &str, capacity: usize) -> PyResult<Self> {
        let (gauntlet, variant, options) = (gauntlet.0.clone(), variant.map(|own| own.0.clone()), from_json(options)?);
        Self::start(capacity, move |link| run_gauntlet(gauntlet, variant, options, link))
    }

    /// Waits a little for a job or the end, and gives the job, if any, and whether the study goes on.
    fn poll(&self, py: Python<'_>) -> (Option<Job>, bool) {
        match py.detach(|| locked(&self.messages).recv_timeout(Duration::from_millis(100))) {
            Ok(Some((request, reply))) => (Some(Job { request, reply: Some(reply).into() }), true),
            Ok(None) => (None, false),
            Err(_) => (None, true),
        }
    }

    /// The trials that are done, and those that are expected.
    fn progress(&self) -> Option<(u64, u64)> {
        locked(&self.link.progress).map(|progress| (progress.done, progress.expected))
    }

    fn set_capacity(&self, capacity: usize) {
        self.link.capacity.store(capacity.max(1), Relaxed);
    }

    fn cancel(&self) {
        self.link.cancel.cancel();
    }

    /// Waits for the end.
    fn finish(&self, py: Python<'_>) -> PyResult<Finding> {
        let thread = locked(&self.thread).take();
        let outcome = py.detach(|| thread?.join().ok());
        outcome.ok_or_else(|| PyRuntimeError::new_err("the study ended without a result"))?.map_err(exception)
    }
}

#[pyclass(frozen, module = "hexfray._native")]
pub struct Job {
    #[pyo3(get)]
    request: Vec<u8>,
    reply: Mutex<Option<Reply>>,
}

impl Job {
    fn send(&self, answer: Result<Vec<u8>, &str>) {
        if let Some(reply) = locked(&self.reply).take() {
            reply.send(answer);
        }
    }
}

#[pymethods]
impl Job {
    fn answer(&self, answer: &[u8]) {
        self.send(Ok(answer.to_vec()));
    }

    fn fail(&self, reason: &str) {
        self.send(Err(reason));
    }
}

#[pyfunction]
pub fn run_job(py: Python<'_>, request: &[u8]) -> PyResult<Vec<u8>> {
    static WORKER: LazyLock<Worker> = LazyLock::new(Worker::default);
    py.detach(|| WORKER.run(request)).map_err(exception)
}
