//! `hexfray serve`.

use std::io::Write;
use std::net::TcpListener;

use clap::{Args, value_parser};

use super::attack::HouseRules;
use super::exit::{Failure, Status};
use super::output::print;
use crate::service::http::{self, AttackStore};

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
    #[command(flatten)]
    rules: HouseRules,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let store = AttackStore::new(self.rules.load()?, self.seed, self.keep as usize);
        let listener = TcpListener::bind((self.host.as_str(), self.port)).map_err(|error| {
            let (host, port) = (&self.host, self.port);
            Failure::Message(format!("cannot listen on {host}:{port}: {error}; --port 0 takes any free port"))
        })?;
        let address = listener.local_addr()?;
        print(&format!("http://{address}\n"))?;
        // A server whose log is closed still serves.
        let _ = writeln!(anstream::stderr(), "The routes are described at {}. Ctrl-C stops.", http::DESCRIPTION_PATH);
        http::serve(listener, store)?;
        Ok(Status::Done)
    }
}
