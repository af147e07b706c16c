//! `hexfray completions`.

use clap::{Args, Command};
use clap_complete::Shell;

use super::exit::{Failure, Status};
use super::output::print;

/// Print a shell's completion script
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  hexfray completions bash > ~/.local/share/bash-completion/completions/hexfray")]
pub(super) struct Arguments {
    /// The shell to complete in
    shell: Shell,
}

impl Arguments {
    pub(super) fn run(self, mut program: Command) -> Result<Status, Failure> {
        // Into memory first: the generator panics if it cannot write, as on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "hexfray", &mut script);
        print(&String::from_utf8_lossy(&script))?;
        Ok(Status::Done)
    }
}
