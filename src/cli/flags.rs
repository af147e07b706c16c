//! Arguments that the studies share.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::Resettable;
use clap::{Arg, Args, value_parser};

use crate::cli::options::{Format, ScenarioFile};
use crate::render::text::figures::count;
use crate::study::axis::split_list;
use crate::study::{Options, PracticeSettings, Share};

#[derive(Clone, Debug, Args)]
pub(super) struct Common {
    #[command(flatten)]
    pub scenario: ScenarioFile,
    /// How many battles to fight for each result
    #[arg(short = 'n', long, value_name = "N", value_parser = battles)]
    pub battles: Option<u64>,
    /// Which dice to use
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub practice: PracticeFlags,
    /// How many seeds of practice to try, to show how far the result moves with them [default: 3]
    #[arg(long, value_name = "N", requires = "practice")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(PracticeSettings::MAX_RUNS)))]
    practice_runs: Option<u32>,
}

#[derive(Clone, Copy, Debug, Args)]
pub(super) struct PracticeFlags {
    /// First have each side's Tacticians learn the scenario by playing it
    #[arg(long)]
    pub practice: bool,
    /// How many battles one practice spends [default: 24000, and fewer if they are large]
    #[arg(long, value_name = "N", requires = "practice")]
    #[arg(value_parser = value_parser!(u64).range(1..=PracticeSettings::MAX_BATTLES))]
    practice_battles: Option<u64>,
    /// Which dice to practise on; they are never those of --seed [default: 1]
    #[arg(long, value_name = "N", requires = "practice")]
    practice_seed: Option<u64>,
}

impl PracticeFlags {
    pub(super) fn apply(self, settings: &mut PracticeSettings) {
        settings.is_on = self.practice;
        settings.battles = self.practice_battles;
        settings.seed = self.practice_seed.unwrap_or(settings.seed);
        settings.on_plan = |variants, battles| {
            const MANY: usize = 4;
            if variants >= MANY {
                let (all, variants) = (count(battles.saturating_mul(variants as u64)), count(variants as u64));
                let _ = writeln!(
                    anstream::stderr(),
                    "Each of {variants} variants practises for itself, on up to {all} battles in all. \
                     --practice-battles sets how many for each."
                );
            }
        };
    }
}

/// Lets a flag that tunes practice stand without `--practice`, in a command that practises anyway.
pub(super) fn practising_anyway(flag: Arg) -> Arg {
    if flag.get_id().as_str().starts_with("practice_") { flag.requires(Resettable::Reset) } else { flag }
}

pub(super) fn battles(text: &str) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| (1..=Options::MAX_BATTLES).contains(number));
    number.ok_or_else(|| format!("give a whole number of at least 1 and at most {}", Options::MAX_BATTLES))
}

impl Common {
    pub(super) fn apply(&self, options: &mut Options) {
        options.seed = self.seed;
        options.battles = self.battles.unwrap_or(options.battles);
        options.threads = self.threads.and_then(|threads| NonZero::new(threads.into()));
        options.parameter_prefix = "--";
        self.practice.apply(&mut options.practice);
        options.practice.runs = self.practice_runs.unwrap_or(options.practice.runs);
    }
}

/// What a study measures.
#[derive(Clone, Debug, Args)]
pub(super) struct Measuring {
    /// Measure this side's win rate [default: the first side's]
    #[arg(long, value_name = "NAME")]
    pub side: Option<String>,
    /// Measure this instead: Decided("side"), a quantity such as Rounds, or a condition
    #[arg(long)]
    pub metric: Option<String>,
}

/// Gives a builder what [`Measuring`] holds.
macro_rules! measured {
    ($study:expr, $measuring:expr) => {{
        let (study, flags) = ($study, &$measuring);
        let study = flags.side.iter().fold(study, |study, side| study.side(side));
        flags.metric.iter().fold(study, |study, metric| study.metric(metric))
    }};
}
pub(super) use measured;

/// The names in some comma-separated lists.
pub(super) fn names(lists: &[String]) -> impl Iterator<Item = String> {
    lists.iter().flat_map(|list| split_list(list)).map(|name| name.to_string())
}

#[derive(Clone, Debug, Args)]
pub(super) struct Policies {
    /// Repeat the study with every side played by each of these, and flag conclusions that flip
    #[arg(long, value_name = "A,B")]
    pub policies: Option<String>,
}

#[derive(Clone, Debug, Args)]
pub(super) struct Reporting {
    /// Also write the result as one HTML page, to read in a browser
    #[arg(long, value_name = "OUT.html")]
    pub report: Option<PathBuf>,
}

#[derive(Clone, Debug, Args)]
pub(super) struct Sharding {
    /// Do only share I of N, and print it for `hexfray merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = ["policies", "report"])]
    pub shard: Option<Share>,
}

pub(super) fn precision(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 1e-5);
    number.ok_or("give a number of at least 0.00001; 0.01 is one percentage point")
}
