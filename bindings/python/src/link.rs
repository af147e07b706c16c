//! What a running study shares with the Python thread that waits for it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hexfray::study::{CancelToken, Executor, Progress, Reply};

/// A job for Python's executor, or none once the study has ended.
pub type Message = Option<(Vec<u8>, Reply)>;

#[derive(Clone)]
pub struct Link {
    pub cancel: CancelToken,
    pub progress: Arc<Mutex<Option<Progress>>>,
    /// How many jobs the executor can work on at once, or 0 without one.
    pub capacity: Arc<AtomicUsize>,
    pub messages: Sender<Message>,
}

impl Link {
    pub fn executor(&self) -> Option<Self> {
        (self.capacity() > 0).then(|| self.clone())
    }

    pub fn on_progress(&self) -> impl Fn(Progress) + Send + Sync + 'static {
        let latest = Arc::clone(&self.progress);
        move |progress| *locked(&latest) = Some(progress)
    }
}

impl Executor for Link {
    fn capacity(&self) -> usize {
        self.capacity.load(Relaxed)
    }

    fn submit(&self, job: Vec<u8>, reply: Reply) {
        // If nobody waits any longer, the reply is dropped, which ends the study.
        _ = self.messages.send(Some((job, reply)));
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
