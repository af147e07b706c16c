//! Cutting battles off from another thread.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// A request that battles end. Clones share one state, which cannot be reset.
#[derive(Clone, Debug, Default)]
pub(crate) struct StopFlag(Arc<OnceLock<Instant>>);

impl StopFlag {
    /// How long battles may go on after the request. Nearly all end within it, and their work is not lost.
    const GRACE: Duration = Duration::from_millis(500);

    pub(crate) fn raise(&self) {
        self.0.get_or_init(Instant::now);
    }

    /// The flag for a battle that begins now: if this one is raised already, one whose grace starts afresh.
    pub(crate) fn renewed(&self) -> Self {
        if self.is_raised() { Self(Arc::new(Instant::now().into())) } else { self.clone() }
    }

    #[inline]
    pub(crate) fn is_raised(&self) -> bool {
        self.0.get().is_some()
    }

    /// Whether battles must be cut off now. The clock is read only once the flag is raised.
    #[inline]
    pub(crate) fn is_due(&self) -> bool {
        self.0.get().is_some_and(|raised| raised.elapsed() >= Self::GRACE)
    }
}
