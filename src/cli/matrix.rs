//! `hexfray matrix`.

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Measuring, Policies, Reporting, measured, names, precision};
use super::run_study::run_study;
use crate::study::Matrix;
use crate::study::axis::split_list;

/// Set every species against every other, or one path's values by another's, and list the outliers
#[derive(Debug, Args)]
#[command(after_help = "Without -n, it fights 1,000 battles in each cell. The limit is 20,000 cells.\n\nExamples:
  hexfray matrix scenarios/ford.ron --count 1v1,1v2
  hexfray matrix scenarios/ford.ron --vary 'species.guard.weapon=*' \\
    --vary species.guard.armour=none,mail --baseline spear,mail")]
pub(super) struct Arguments {
    /// The rows, then the columns; any more are situations, each with a table of its own
    #[arg(long, value_name = "PATH=VALUES", conflicts_with_all = ["species", "count", "gap"])]
    vary: Vec<String>,
    /// The row and column to judge by, or a species [default: the scenario, or the mean of all species]
    #[arg(long, value_name = "VALUES")]
    baseline: Option<String>,
    /// A plain value to judge by instead, such as 0.5 for an even win rate
    #[arg(long, value_name = "VALUE", conflicts_with = "baseline", allow_negative_numbers = true)]
    level: Option<f64>,
    /// How far from the baseline is too far [default: 0.05 for a rate, 0 for a mean]
    #[arg(long, value_parser = margin)]
    margin: Option<f64>,
    /// The species that meet, without --vary [default: all]
    #[arg(long, value_name = "A,B")]
    species: Vec<String>,
    /// How many of the row's species meet how many of the column's
    #[arg(long, value_name = "1v1,1v2", value_delimiter = ',', default_value = "1v1", value_parser = counts)]
    count: Vec<[usize; 2]>,
    /// How many hexes apart the species start
    #[arg(long, value_name = "HEXES", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=500))]
    gap: u32,
    /// Fight each cell only until its interval reaches at most this far to each side, such as 0.04
    #[arg(long, value_name = "P", conflicts_with = "battles", value_parser = precision)]
    precision: Option<f64>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|margin: &f64| margin.is_finite() && *margin >= 0.0)
        .ok_or("give a number from 0 up, such as 0.05")
}

fn counts(text: &str) -> Result<[usize; 2], &'static str> {
    let count = |text: &str| text.trim().parse().ok().filter(|count| (1..=500).contains(count));
    text.split_once('v')
        .and_then(|(own, other)| Some([count(own)?, count(other)?]))
        .ok_or("write it like 1v2, each from 1 to 500")
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (page, blueprint) = self.report.open(&self.common)?;
        let matrix = Matrix::new(&blueprint).species(names(&self.species)).counts(self.count).gap(self.gap);
        let matrix = self.vary.iter().fold(matrix, Matrix::vary_text);
        let matrix = self.baseline.as_deref().map(split_list).into_iter().fold(matrix, Matrix::baseline);
        let matrix = self.level.into_iter().fold(matrix, Matrix::level);
        let matrix = self.margin.into_iter().fold(matrix, Matrix::margin);
        let matrix = self.precision.into_iter().fold(matrix, Matrix::precision);
        run_study(measured!(matrix, self.measuring), &self.common, &self.policies)?.publish(&self.common, page)
    }
}
