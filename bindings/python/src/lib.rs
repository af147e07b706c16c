//! `hexfray._native`: the library's builders and battles, for the Python in `python/` to wrap.
//!
//! Parameters and data cross as JSON. No thread of the library ever calls Python.

#![allow(unnameable_types, reason = "no Rust uses this crate")]

mod battle;
mod convert;
mod environment;
mod finding;
mod link;
mod odds;
mod run;
mod scenario;
mod studies;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        battle::{Battle, Snapshot},
        environment::{Environment, Environments},
        finding::Finding,
        odds::{duel, odds},
        run::{Job, Run, run_job},
        scenario::{Gauntlet, Scenario},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SOURCE_CHECKSUM: &str = env!("SOURCE_CHECKSUM");

    #[pyfunction]
    fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| hexfray::cli::run(arguments))
    }
}
