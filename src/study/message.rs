//! The bytes that pass between a study and a worker. Each message is a line of JSON, and then a compressed body.
//!
//! Only the first line's `version` must stay as it is: no other part is read unless the versions agree.

use std::io::{Read, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::Error;
use crate::scenario::PackedScenario;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAX_BODY_BYTES: u64 = 1 << 30;

/// The head of a request: which trials of which kind of job to fight.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub job: String,
    pub seed: u64,
    pub trials: Range<u64>,
}

/// The body of a request. It is the same for all the trials of a job.
#[derive(Serialize, Deserialize)]
pub(super) struct JobData<D> {
    pub scenarios: Vec<PackedScenario>,
    pub details: D,
}

/// The head of an answer, whose body is the counts.
#[derive(Serialize, Deserialize)]
pub(super) struct Answer {
    pub trials: Range<u64>,
    /// The time that the battles took. It sets the size of later requests, and never bears on a result.
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
struct Versioned<H> {
    version: String,
    #[serde(flatten)]
    head: H,
}

/// Compressed JSON, with a checksum.
pub(super) struct Body<B>(B);

impl Body<Vec<u8>> {
    pub(super) fn of(value: &impl Serialize) -> Self {
        // Plain data always serialises, and memory takes every write.
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        _ = encoder.write_all(&serde_json::to_vec(value).unwrap_or_default());
        Self(encoder.finish().unwrap_or_default())
    }

    pub(super) fn with_head(&self, head: impl Serialize) -> Vec<u8> {
        let line = serde_json::to_vec(&Versioned { version: VERSION.to_owned(), head }).unwrap_or_default();
        [&line, b"\n".as_slice(), &self.0].concat()
    }
}

impl<'a> Body<&'a [u8]> {
    /// The head and the body of a message from this version of hexfray.
    pub(super) fn split<H: DeserializeOwned>(message: &'a [u8]) -> Result<(H, Self), Error> {
        #[derive(Deserialize)]
        struct AnyHead {}
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let (line, body) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let Versioned { version, head: AnyHead {} } = serde_json::from_slice(line).map_err(damaged)?;
        if version != VERSION {
            return Err(Error::OtherVersion([version, VERSION.to_owned()]));
        }
        Ok((serde_json::from_slice(line).map_err(damaged)?, Self(body)))
    }

    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let mut json = Vec::new();
        GzDecoder::new(self.0).take(MAX_BODY_BYTES).read_to_end(&mut json).map_err(damaged)?;
        serde_json::from_slice(&json).map_err(damaged)
    }
}

pub(super) fn damaged(cause: impl ToString) -> Error {
    Error::Executor(format!("a job or its answer arrived damaged: {}", cause.to_string()))
}
