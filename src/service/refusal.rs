//! Why a request is refused.

/// The most bytes in one request.
pub(crate) const MAX_BYTES: usize = 32 << 10;

/// Why a request was not carried out. Each says what is wrong, and what is allowed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{}{message}", field.as_ref().map(|field| format!("{field}: ")).unwrap_or_default())]
    Invalid { field: Option<String>, message: String },
    #[error("this request is larger than the limit of {} KB", MAX_BYTES >> 10)]
    TooLarge,
    #[cfg(feature = "serve")]
    #[error("the body of this request did not arrive within {} s", .0.as_secs_f64())]
    TimedOut(std::time::Duration),
    #[cfg(feature = "serve")]
    #[error("{0}")]
    NotFound(String),
    /// The attack's status does not allow the request.
    #[error("{0}")]
    Conflict(String),
}

impl Refusal {
    pub(super) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid { field: None, message: message.into() }
    }
}
