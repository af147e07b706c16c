//! `hexfray sim`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::flags::Common;
use super::{session, watch};
use crate::cli::output::WholeFile;
use crate::cli::{Failure, Status};
use crate::study::Batch;
use crate::study::tally::Row;
use crate::text::lab::rows;

/// Fight many battles, and report who wins and how sure that is
#[derive(Debug, Args)]
#[command(after_help = "Without -n or --precision, it fights 10,000 battles.\n\nExamples:
  hexfray sim scenarios/ford.ron -n 100000
  hexfray sim scenarios/ford.ron --precision 0.005 --metric 'Between(Rounds, 4, 6)'")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// Fight until the intervals reach at most this far to each side, such as 0.005
    #[arg(long, value_name = "P", conflicts_with = "battles", value_parser = precision)]
    precision: Option<f64>,
    /// Also measure this: a side, Decided("side"), a quantity such as Rounds, or a condition
    #[arg(long)]
    metric: Option<String>,
    /// Fight each battle again with the sides' places exchanged, to tell position from army
    #[arg(long)]
    swap: bool,
    /// Write a row for each battle to this file
    #[arg(long, value_name = "OUT.csv")]
    battles_csv: Option<PathBuf>,
    /// Run again whenever the scenario, or a file that it includes, is saved
    #[arg(long)]
    watch: bool,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 1e-5);
    number.ok_or("give a number of at least 0.00001; 0.01 is one percentage point")
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        if self.watch { watch::repeat(&self.common.scenario.file, || self.once()) } else { self.once() }
    }

    fn once(&self) -> Result<Status, Failure> {
        let blueprint = self.common.scenario.blueprint()?;
        let scenario = blueprint.build()?;
        let mut batch =
            Batch::new(&scenario).seed(self.common.seed).battles(self.common.battles.unwrap_or(Batch::USUAL_BATTLES));
        if let Some(precision) = self.precision {
            batch = batch.precision(precision);
        }
        if let Some(metric) = &self.metric {
            batch = batch.metric(scenario.metric(metric)?);
        }
        if self.swap {
            batch = batch.swapped(blueprint.build_swapped()?);
        }
        let mut sheet = self.battles_csv.as_deref().map(WholeFile::create).transpose()?;
        let counted = session::work(self.common.threads(), |runner| {
            let Some(sheet) = &mut sheet else { return batch.count(runner, None) };
            let has_metric = self.metric.is_some();
            sheet.write_all(rows::heading(&scenario, has_metric).as_bytes())?;
            let mut write = |wave: &[Row]| {
                wave.iter().try_for_each(|row| sheet.write_all(rows::line(&scenario, has_metric, row).as_bytes()))
            };
            batch.count(runner, Some(&mut write))
        })?;
        sheet.filter(|_| !session::is_interrupted()).map(WholeFile::finish).transpose()?;
        session::present(&counted.summary(), self.common.format)
    }
}
