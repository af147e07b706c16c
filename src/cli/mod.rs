//! The program's arguments, printing and exit statuses.

mod armies;
mod attack;
mod audit;
mod balance;
mod battle_log;
mod bench;
mod check;
mod compare;
mod completions;
mod destination;
mod exit;
mod expect;
mod export;
mod flags;
mod forge;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod gauntlet;
mod hints;
mod league;
mod matrix;
mod merge;
mod new;
mod odds;
#[cfg(feature = "serve")]
mod open;
mod options;
mod output;
mod output_file;
mod play;
mod practice;
mod price;
mod records;
mod replay;
mod run;
mod run_study;
#[cfg(feature = "serve")]
mod serve;
mod session;
mod sim;
mod sweep;
mod tune;
mod unused;
mod watch;
mod weights;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use crate::check::load_blueprint;

/// A hex-grid tactical battle simulator for balancing games.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[cfg(feature = "serve")]
    Open(open::Arguments),
    Check(check::Arguments),
    Run(run::Arguments),
    Play(play::Arguments),
    Replay(replay::Arguments),
    Sim(sim::Arguments),
    Compare(compare::Arguments),
    Sweep(sweep::Arguments),
    Tune(tune::Arguments),
    Weights(weights::Arguments),
    Matrix(matrix::Arguments),
    Test(expect::Arguments),
    Balance(balance::Arguments),
    Practice(practice::Arguments),
    Audit(audit::Arguments),
    Merge(merge::Arguments),
    Odds(odds::Arguments),
    Gauntlet(gauntlet::Arguments),
    Price(price::Arguments),
    League(league::Arguments),
    Armies(armies::Arguments),
    Bench(bench::Arguments),
    Forge(forge::Arguments),
    Attack(attack::Arguments),
    #[cfg(feature = "serve")]
    Serve(serve::Arguments),
    Export(export::Arguments),
    New(new::Arguments),
    Completions(completions::Arguments),
}

/// Runs the program on this process's arguments.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs the program on these arguments, its own name first, and gives its exit status. It takes the process over:
/// call it once.
pub fn run(arguments: Vec<OsString>) -> u8 {
    crate::document::Loader::start_log();
    let result = match Arguments::parse_from(session::ARGUMENTS.get_or_init(|| arguments)).command {
        #[cfg(feature = "serve")]
        Command::Open(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Run(arguments) => arguments.run(),
        Command::Play(arguments) => arguments.run(),
        Command::Replay(arguments) => arguments.run(),
        Command::Sim(arguments) => arguments.run(),
        Command::Compare(arguments) => arguments.run(),
        Command::Sweep(arguments) => arguments.run(),
        Command::Tune(arguments) => arguments.run(),
        Command::Weights(arguments) => arguments.run(),
        Command::Matrix(arguments) => arguments.run(),
        Command::Test(arguments) => arguments.run(),
        Command::Balance(arguments) => arguments.run(),
        Command::Practice(arguments) => arguments.run(),
        Command::Audit(arguments) => arguments.run(),
        Command::Merge(arguments) => arguments.run(),
        Command::Odds(arguments) => arguments.run(),
        Command::Gauntlet(arguments) => arguments.run(),
        Command::Price(arguments) => arguments.run(),
        Command::League(arguments) => arguments.run(),
        Command::Armies(arguments) => arguments.run(),
        Command::Bench(arguments) => arguments.run(),
        Command::Forge(arguments) => arguments.run(),
        Command::Attack(arguments) => arguments.run(),
        #[cfg(feature = "serve")]
        Command::Serve(arguments) => arguments.run(),
        Command::Export(arguments) => arguments.run(),
        Command::New(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(Arguments::command()),
    };
    result.unwrap_or_else(|failure| failure.report()) as u8
}
