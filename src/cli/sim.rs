//! `hexfray sim`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::flags::{Common, Policies, Reporting, Sharding};
use super::run_study::{create, finish, print_shard, run_study};
use super::{session, watch};
use crate::cli::{Failure, Status};
use crate::document::{Fault, Report};
use crate::render::text::rows;
use crate::study::shard::{Counts, Shard};
use crate::study::tally::Row;
use crate::study::{Batch, BatchCounts, Runner};
use crate::{Blueprint, Faults, Metric, Scenario};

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
    /// Write a row for each battle to this file
    #[arg(long, value_name = "OUT.csv", conflicts_with = "policies")]
    battles_csv: Option<PathBuf>,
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

fn precision(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 1e-5);
    number.ok_or("give a number of at least 0.00001; 0.01 is one percentage point")
}

/// The scenario has been built unswapped, so any fault is laid to the swap.
fn swapped(blueprint: &Blueprint) -> Result<Scenario, Faults> {
    let report = Report::default();
    let swapped = report.keep(blueprint.build_swapped());
    if swapped.is_none() {
        report.add(Fault::new("--swap needs each side to fit in the next side's places"));
    }
    report.finish(swapped)
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        if self.battles_csv.is_some() && self.battles_csv == self.report.report {
            return Err(Failure::Message("--battles-csv and --report need a file each".to_owned()));
        }
        if self.watch { watch::repeat(&self.common.scenario.file, || self.once()) } else { self.once() }
    }

    fn once(&self) -> Result<Status, Failure> {
        let Some(share) = self.shard.shard else {
            let page = self.report.open(&self.common)?;
            let study =
                |runner: &Runner, blueprint: &Blueprint| self.count(runner, blueprint).map(|counted| counted.summary());
            return run_study(&self.common, &self.policies, study)?.publish(page);
        };
        let blueprint = self.common.scenario.blueprint()?;
        let counts = Counts::Sim(session::work(&self.common, |runner| self.count(runner, &blueprint))?);
        let question = [self.metric.as_deref().unwrap_or_default(), if self.swap { "swap" } else { "" }];
        print_shard(&Shard::new(&blueprint.build()?, &question, self.common.seed, self.battles(), share, counts))
    }

    fn battles(&self) -> u64 {
        self.common.battles.unwrap_or(Batch::DEFAULT_BATTLES)
    }

    fn count(&self, runner: &Runner, blueprint: &Blueprint) -> Result<BatchCounts, Failure> {
        let scenario = blueprint.build()?;
        let mut batch = Batch::new(&scenario).seed(self.common.seed).battles(self.battles());
        if let Some(share) = self.shard.shard {
            batch = batch.only(share.of(self.battles()));
        }
        let metric = self.metric.as_deref().map(|metric| scenario.metric(metric)).transpose()?;
        if let Some(precision) = self.precision {
            if precision >= 0.5 && metric.as_ref().is_none_or(Metric::is_rate) {
                let fault = Fault::new(format!("every rate is known to within {precision} before any battle"));
                return Err(Faults::from(fault.hint("--precision 0.01 is one percentage point")).into());
            }
            batch = batch.precision(precision);
        }
        if let Some(metric) = metric {
            batch = batch.metric(metric);
        }
        if self.swap {
            batch = batch.swapped(swapped(blueprint)?);
        }
        let Some(path) = &self.battles_csv else { return batch.count(runner, None) };
        let (mut sheet, has_metric) = (create(path, &self.common)?, self.metric.is_some());
        sheet.write_all(rows::heading(&scenario, has_metric).as_bytes())?;
        let mut write = |wave: &[Row]| {
            wave.iter().try_for_each(|row| sheet.write_all(rows::line(&scenario, has_metric, row).as_bytes()))
        };
        let counted = batch.count(runner, Some(&mut write))?;
        finish(sheet)?;
        Ok(counted)
    }
}
