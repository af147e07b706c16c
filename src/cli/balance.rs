//! `hexfray balance`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Failure, Status};
use super::expect::with_verdict;
use super::flags::{Common, Policies, Reporting};
use super::output_file::OutputFile;
use super::run_study::{finish, run_study};
use super::session;
use crate::scenario::SheetCells;
use crate::study::{Balance, BalanceResult, BestSoFar, HasOptions, TestStatus};

/// Find the smallest change to several values that meets the scenario's expectations
#[derive(Debug, Args)]
#[command(after_help = "The exit status is that of `hexfray test` on the changed scenario.\n\nExample:
  hexfray balance scenarios/ford.ron --set 'expect=[(metric: \"Guards\", between: (0.45, 0.55))]' \\
      --vary 'species.*.skills.melee=0..10' --vary sides.Pack.units.1.count=1..6 --out changes.ron")]
#[command(mut_arg("battles", |battles| battles.help("How many battles confirm each result; the search spends a few times that [default: 10000]")))]
pub(super) struct Arguments {
    /// A path and the values that it may take: 0..10, 5..30:0.5, spear,club or *. Each entry of a * in the path moves on its own
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,
    /// Also write the changes: as a .ron file to include, or as a copy of the .csv, .xlsx or .ods sheet that holds the values
    #[arg(long, value_name = "OUT", conflicts_with = "policies")]
    out: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    reporting: Reporting,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        session::catch_interrupts();
        let outputs = [("--out", self.out.as_deref()), self.reporting.output()];
        let (blueprint, [file, page]) = self.common.scenario.with_outputs(outputs)?;
        let mut balance = self.vary.iter().fold(Balance::new(&blueprint), Balance::vary_text).on_best(show_best);
        if let Some(sheet) = self.sheet() {
            self.common.apply(balance.options_mut());
            balance.check_sheet(sheet)?;
        }
        let findings = run_study(balance, &self.common, &self.policies)?;
        let results = findings.results();
        let written = file.zip(results.first()).map_or(Ok(()), |(file, result)| self.write(file, result));
        // The result may have taken long, so a file that cannot be written does not keep it back.
        let printed = findings.publish(&self.common, page);
        with_verdict(written.and(printed), results.iter().map(|result| result.status).max())
    }

    /// The path of `--out`, if it asks for a sheet.
    fn sheet(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| SheetCells::is_sheet(path))
    }

    fn write(&self, mut file: OutputFile, result: &BalanceResult) -> Result<(), Failure> {
        file.write_all(&self.sheet().map_or_else(|| Ok(result.to_ron().into_bytes()), |name| result.to_sheet(name))?)?;
        if !session::is_interrupted() && result.status != TestStatus::Pass {
            session::tell("The file holds the nearest change, which was not shown to meet every expectation.");
        }
        if !session::is_interrupted() && !self.common.scenario.settings.is_empty() {
            session::tell("The file holds the changes, and not the values of --set. Give those again with it.");
        }
        finish(file)
    }
}

fn show_best(best: &BestSoFar) {
    let set = best.set.brief();
    session::show_beside_bar(&format!("Best so far, with {} of {} met: {set}", best.met, best.expectations));
}
