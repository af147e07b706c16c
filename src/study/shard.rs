//! A share of a batch or a sweep as a file, and the merging of such files into the unsplit result.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::BatchCounts;
use super::sweep::SweepCounts;
use crate::Scenario;
use crate::document::{Fault, Source};
use crate::stats::Merge;

const KIND: &str = "hexfray shard";
const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 256 << 20;

/// Shard `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Share {
    index: u32,
    count: u32,
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        share.filter(Self::is_possible).ok_or("write I/N, with I from 1 to N, such as 2/8")
    }
}

impl Share {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    fn is_possible(&self) -> bool {
        (1..=self.count).contains(&self.index)
    }

    /// Its battles, of so many.
    pub(crate) fn of(self, battles: u64) -> Range<u64> {
        let edge = |index: u32| (u128::from(battles) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Counts {
    Sim(BatchCounts),
    Sweep(SweepCounts),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Shard {
    kind: String,
    format: u64,
    pub version: String,
    /// A hash of the scenario and of all that was asked of it.
    study: String,
    seed: u64,
    /// Of the whole.
    battles: u64,
    shard: Share,
    pub counts: Counts,
}

/// FNV-1a, which no release of anything can change. It is for slips and damage, and not for forgery.
fn hash(text: &str) -> String {
    let hash = text
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

impl Shard {
    /// `question` is whatever else was asked that bears on the counts.
    pub(crate) fn new(
        scenario: &Scenario,
        question: &[&str],
        seed: u64,
        battles: u64,
        shard: Share,
        counts: Counts,
    ) -> Self {
        let trees = scenario
            .compiled_setups()
            .iter()
            .map(|compiled| format!("{}\n{}", compiled.setup.as_deref().unwrap_or_default(), compiled.tree));
        let study = hash(&trees.chain(question.iter().map(|&part| part.to_owned())).collect::<Vec<_>>().join("\n"));
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self { kind: KIND.to_owned(), format: FORMAT, version, study, seed, battles, shard, counts }
    }

    /// One line of JSON, which ends in a checksum of the rest.
    pub(crate) fn to_json(&self) -> serde_json::Result<String> {
        let text = serde_json::to_string(self)?;
        let checksum = hash(&serde_json::from_str::<serde_json::Value>(&text)?.to_string());
        Ok(format!("{},\"checksum\":\"{checksum}\"}}\n", text.strip_suffix('}').unwrap_or(&text)))
    }

    fn read(path: &Path) -> Result<Self, Fault> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(|error| Fault::new(format!("cannot read {name}: {error}")))?;
        let text = &Source::decode(name.clone(), &bytes)?.text;
        let foreign = || {
            Fault::new(format!("{name} is not a shard, or not the whole of one"))
                .hint("a shard is what `sim --shard I/N` or `sweep --shard I/N` prints; one to a file")
        };
        let mut tree: serde_json::Map<_, _> = serde_json::from_str(text).map_err(|_| foreign())?;
        let format = tree
            .get("format")
            .and_then(serde_json::Value::as_u64)
            .filter(|_| tree.get("kind").is_some_and(|kind| kind == KIND));
        if let newer @ 2.. = format.ok_or_else(foreign)? {
            let fault = Fault::new(format!("{name} has shard format {newer}, and this hexfray reads up to {FORMAT}"));
            return Err(fault.hint("install a newer hexfray"));
        }
        let checksum = tree.shift_remove("checksum").unwrap_or_default();
        let is_intact = checksum == hash(&serde_json::Value::Object(tree).to_string());
        let shard = serde_json::from_str(text).ok().filter(|shard: &Self| is_intact && shard.shard.is_possible());
        shard.ok_or_else(|| Fault::new(format!("{name} is damaged, or has been edited")).hint("run that shard again"))
    }

    /// What sets another shard apart, if it is of another study.
    fn difference(&self, other: &Self) -> Option<&'static str> {
        let has_same_names = match (&self.counts, &other.counts) {
            (Counts::Sim(own), Counts::Sim(other)) => own.labels == other.labels,
            (Counts::Sweep(own), Counts::Sweep(other)) => own.heading == other.heading && own.axes == other.axes,
            _ => false,
        };
        let differences = [
            (self.version != other.version, "version of hexfray"),
            (self.seed != other.seed, "seed"),
            (self.battles != other.battles, "number of battles"),
            (self.shard.count != other.shard.count, "number of shards"),
            (self.study != other.study || !has_same_names, "scenario or question"),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, what)| what)
    }

    /// Joins every shard of one study, given in any order.
    pub(crate) fn merge(first: &Path, rest: &[PathBuf]) -> Result<Self, Fault> {
        let mut whole = Self::read(first)?;
        let mut seen = BTreeMap::from([(whole.shard.index, first)]);
        for path in rest {
            let (shard, name) = (Self::read(path)?, path.display());
            if let Some(what) = whole.difference(&shard) {
                let fault =
                    Fault::new(format!("{name} is a foreign shard: its {what} is not that of {}", first.display()));
                return Err(fault.hint("every shard must come from the same command, apart from --shard"));
            }
            if let Some(earlier) = seen.insert(shard.shard.index, path) {
                let fault = Fault::new(format!(
                    "shard {} is repeated: in {} and in {name}",
                    shard.shard.index,
                    earlier.display()
                ));
                return Err(fault.hint("give each shard once"));
            }
            match (&mut whole.counts, &shard.counts) {
                (Counts::Sim(own), Counts::Sim(more)) => own.tallies.merge(&more.tallies),
                (Counts::Sweep(own), Counts::Sweep(more)) => own.scores.merge(&more.scores),
                _ => {}
            }
        }
        let count = whole.shard.count;
        let missing: Vec<_> = (1..=count)
            .filter(|index| !seen.contains_key(index))
            .take(20)
            .map(|index| format!("{index}/{count}"))
            .collect();
        match count as usize - seen.len() {
            0 => Ok(whole),
            1 => Err(Fault::new(format!("shard {} is missing", missing[0])).hint("run it, and merge again")),
            many => Err(Fault::new(format!("{many} shards are missing, starting with {}", missing.join(", ")))
                .hint("run them, and merge again")),
        }
    }
}
