//! `hexfray sim`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, Reporting, Sharding, precision};
use super::output_file::OutputFile;
use super::run_study::{Findings, finish, print_shard, run_study, write_units};
use super::{session, watch};
use crate::render::text::rows;
use crate::study::{BattleRow, Sim};

/// Fight many battles, and report who wins and how sure that is
#[derive(Debug, Args)]
#[command(after_help = "Without -n or --precision, it fights 10,000 battles.\n\nExamples:
  hexfray sim scenarios/ford.ron -n 100000
  hexfray sim scenarios/ford.ron --precision 0.005 --metric 'Between(Rounds, 4, 6)'")]
pub(super) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// Fight until the intervals reach at most this far to each side, such as 0.005
    #[arg(long, value_name = "P", conflicts_with_all = ["battles", "shard"], value_parser = precision)]
    precision: Option<f64>,
    /// Also measure this: a side, Decided("side"), a quantity such as Rounds, or a condition
    #[arg(long)]
    metric: Option<String>,
    /// Fight each battle again with the sides' places exchanged, to tell position from army
    #[arg(long)]
    swap: bool,
    /// Fight the battles again without each ability and item, for the wins that it is worth
    #[arg(long, conflicts_with_all = ["battles_csv", "shard"])]
    worth: bool,
    /// Write a row for each battle to this file
    #[arg(long, value_name = "OUT.csv", conflicts_with = "policies")]
    battles_csv: Option<PathBuf>,
    /// Write the table of units to this file
    #[arg(long, value_name = "OUT.csv", conflicts_with_all = ["policies", "shard"])]
    units_csv: Option<PathBuf>,
    /// Run again whenever the scenario, or a file that it includes, is saved
    #[arg(long, conflicts_with = "shard")]
    watch: bool,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
    #[command(flatten)]
    shard: Sharding,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        if self.watch { watch::repeat(&self.common.scenario.file, || self.once()) } else { self.once() }
    }

    fn once(&self) -> Result<Status, Failure> {
        let common = &self.common;
        session::catch_interrupts();
        let outputs = [
            ("--battles-csv", self.battles_csv.as_deref()),
            ("--units-csv", self.units_csv.as_deref()),
            self.report.output(),
        ];
        let (blueprint, [sheet, units, page]) = common.scenario.with_outputs(outputs)?;
        let sim = self.metric.iter().fold(Sim::new(&blueprint).swap(self.swap).worth(self.worth), Sim::metric);
        let sim = self.precision.into_iter().fold(sim, Sim::precision);
        let findings = match (self.shard.shard, sheet) {
            (None, None) => run_study(sim, common, &self.policies)?,
            (None, Some(sheet)) => {
                Findings::Once(self.with_rows(sim, sheet, |sim, sink| sim.batch()?.report_with_rows(sink))?)
            }
            (Some(share), None) => return print_shard(session::run(sim, common, |sim| Ok(sim.run_shard(share)?))),
            (Some(share), Some(sheet)) => {
                return print_shard(self.with_rows(sim, sheet, |sim, sink| sim.run_shard_with_rows(share, sink)));
            }
        };
        let written = match (units, &findings) {
            (Some(file), Findings::Once(report)) => write_units(file, report),
            _ => Ok(()),
        };
        // The result may have taken long, so a file that cannot be written does not keep it back.
        written.and(findings.publish(common, page))
    }

    /// Has `job` run the batch, and writes the battles that it gives to its sink as CSV.
    fn with_rows<T>(
        &self,
        sim: Sim,
        mut sheet: OutputFile,
        job: impl FnOnce(Sim, &mut dyn FnMut(&BattleRow) -> Result<(), Failure>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        session::run(sim, &self.common, |sim| {
            let (scenario, has_metric) = (sim.batch()?.scenario().clone(), self.metric.is_some());

            sheet.write_all(rows::heading(&scenario, has_metric).as_bytes())?;
            let result = job(sim, &mut |row| Ok(sheet.write_all(rows::line(&scenario, has_metric, row).as_bytes())?));
            // After Ctrl-C this only says that no file was written.
            if result.is_ok() || session::is_interrupted() {
                finish(sheet)?;
            }
            result
        })
    }
}
