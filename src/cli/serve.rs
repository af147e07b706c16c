//! `hexfray serve`.

use std::io::Write;
use std::net::TcpListener;
use std::time::Duration;

use clap::{Args, value_parser};

use super::attack::HouseRules;
use super::exit::{Failure, Status};
use super::output::print;
use crate::service::http::{self, AttackStore, Capacity};

/// The memory for kept attacks, unless `--keep` asks for more than fit in it.
const USUAL_MEGABYTES: u32 = 64;
/// At 4 KB each, which is more than a request with every field needs.
const ATTACKS_IN_A_MEGABYTE: u32 = 256;

/// Resolve attacks over HTTP
#[derive(Debug, Args)]
#[command(after_help = "Example:
  hexfray serve --port 8210 &
  curl http://127.0.0.1:8210/api/v1/attacks -d '{\"modifiers\": {\"rollModifiers\": {\"bo\": 80}}}'")]
pub(super) struct Arguments {
    /// The address to listen on. There is no authentication, so think before you open it to others
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// 0 takes any free port
    #[arg(long, default_value_t = 8210)]
    port: u16,
    /// For attacks that bring neither dice nor a seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many attacks to keep; the oldest are forgotten
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(16..=1_000_000))]
    keep: u32,
    /// How much memory the kept attacks may take [default: 64, or 4 KB for each of --keep if that is more]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..=65_536))]
    memory: Option<u32>,
    /// How long a connection may be idle, or take over a request's headers or its body
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    #[command(flatten)]
    rules: HouseRules,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let megabytes = self.memory.unwrap_or(self.keep.div_ceil(ATTACKS_IN_A_MEGABYTE).max(USUAL_MEGABYTES));
        let capacity = Capacity { attacks: self.keep as usize, megabytes };
        let store = AttackStore::new(self.rules.load()?, self.seed, capacity);
        let listener = TcpListener::bind((self.host.as_str(), self.port)).map_err(|error| {
            let (host, port) = (&self.host, self.port);
            Failure::Message(format!("cannot listen on {host}:{port}: {error}; --port 0 takes any free port"))
        })?;
        let address = listener.local_addr()?;
        print(&format!("http://{address}\n"))?;
        // A server whose log is closed still serves.
        let _ = writeln!(anstream::stderr(), "The routes are described at {}. Ctrl-C stops.", http::DESCRIPTION_PATH);
        http::serve(listener, store, Duration::from_secs(self.timeout))?;
        Ok(Status::Done)
    }
}
