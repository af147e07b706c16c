//! `hexfray attack`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::exit::{Failure, Status};
use super::output::print_json;
use super::unused::name_skipped;
use crate::check::definitions;
use crate::service::{self, Attack, Bounded, Rolls, Rules};

/// Resolve one attack that is given as JSON
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  hexfray attack request.json --roll 15
  echo '{\"modifiers\": {\"rollModifiers\": {\"bo\": 80, \"bd\": 20}}}' | hexfray attack -")]
pub(super) struct Arguments {
    /// The request; - for standard input
    request: PathBuf,
    /// Work out the modifiers, and roll nothing
    #[arg(long, conflicts_with_all = ["roll", "damage_roll", "critical_roll"])]
    draft: bool,
    /// Your own attack roll, as the total of two dice
    #[arg(long, value_name = "TOTAL", value_parser = value_parser!(i32).range(2..=20))]
    roll: Option<i32>,
    /// Your own damage roll
    #[arg(long, value_name = "TOTAL", value_parser = value_parser!(i32).range(2..=20))]
    damage_roll: Option<i32>,
    /// Your own roll on the table of criticals
    #[arg(long, value_name = "TOTAL", value_parser = value_parser!(i32).range(2..=20))]
    critical_roll: Option<i32>,
    /// For the dice that you do not give [default: the request's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: HouseRules,
}

/// What `attack` and `serve` resolve attacks by, where that is not the defaults.
#[derive(Debug, Args)]
pub(super) struct HouseRules {
    /// Take `rules` and `criticals` from this scenario, or file of rules
    #[arg(long = "rules", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Override a value, such as rules.lines.higher_ground=2
    #[arg(long = "set", value_name = "PATH=VALUE")]
    settings: Vec<String>,
}

impl HouseRules {
    pub(super) fn load(&self) -> Result<Rules, Failure> {
        let (_, scenario) = definitions::load(self.file.as_slice(), &self.settings)?;
        name_skipped(scenario.skipped());
        Ok(Rules::of(scenario))
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (rules, name) = (self.rules.load()?, self.request.display());
        let bytes = read(&self.request).map_err(|error| Failure::Message(format!("cannot read {name}: {error}")))?;
        let [roll, damage_roll, critical_roll] =
            [self.roll, self.damage_roll, self.critical_roll].map(|total| total.map(Bounded));
        let rolls = (!self.draft).then_some(Rolls { roll, damage_roll, critical_roll, seed: self.seed });
        let attack = Attack::resolve(&bytes, rolls, &rules);
        print_json(&attack.map_err(|refusal| Failure::Message(format!("{name}: {refusal}")))?)?;
        Ok(Status::Done)
    }
}

/// Reads at most one byte past the limit, which is enough to know that a request is too large.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(service::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
