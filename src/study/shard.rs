//! A share of a batch or a sweep as a file, and the merging of such files into the unsplit result.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::batch::RowSink;
use super::builder::Builder;
use super::error::Error;
use super::options::Options;
use super::practised::Practised;
use super::report::Report;
use super::runner::Runner;
use super::sim::Sim;
use super::summary::Summary;
use super::sweep::{Sweep, SweepCounts, SweepResult};
use super::tally::{BatchCounts, BattleRow};
use crate::Scenario;
use crate::document::{Fault, Source};
use crate::stats::Merge;

const KIND: &str = "hexfray shard";
const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 256 << 20;

/// One of several equal shares of a study's battles. It parses from text such as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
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
    /// Share `index` of `count`; none unless `index` is from 1 to `count`.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        Some(Self { index, count }).filter(Self::is_possible)
    }

    fn is_possible(&self) -> bool {
        (1..=self.count).contains(&self.index)
    }

    /// The indices of this share, among so many battles.
    fn of(self, battles: u64) -> Range<u64> {
        let edge = |index: u32| (u128::from(battles) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Counts {
    Sim(BatchCounts),
    Sweep(SweepCounts),
}

/// A shard as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct ShardFile {
    kind: String,
    format: u64,
    version: String,
    /// A hash of the scenario and of all that was asked of it.
    study: String,
    seed: u64,
    /// The battles of all the shards together.
    battles: u64,
    shard: Share,
    counts: Counts,
    /// Every shard practises alike.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    practice: Vec<Practised>,
}

/// FNV-1a, written out so that no library's update can change it. It catches mistakes and damage, not forgery.
fn hash(text: &str) -> String {
    let hash = text
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

/// The counts of one [`Share`] of a [`Sim`] or a [`Sweep`]. Shards may be fought on different machines, and merge to
/// the result that one run would give.
///
/// ```
/// use hexfray::{Blueprint, study::{Merged, Shard, Sim}};
///
/// let blueprint = Blueprint::load("scenarios/bench_4v4.ron")?;
/// let sim = Sim::new(&blueprint).battles(40);
/// let mut shards = Vec::new();
/// for share in ["1/2", "2/2"] {
///     let json = sim.run_shard(share.parse()?)?.to_json();
///     shards.push(Shard::from_json(share, &json)?);
/// }
/// let Merged::Sim(whole) = Shard::merge(shards)? else { unreachable!() };
/// assert_eq!(whole.result, sim.run()?.result);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shard {
    /// What messages call the shard.
    name: String,
    file: ShardFile,
}

/// The result of all the shards of a study.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Merged {
    /// They were shards of a [`Sim`].
    Sim(Box<Report<Summary>>),
    /// They were shards of a [`Sweep`].
    Sweep(Box<Report<SweepResult>>),
}

impl Sim {
    /// Fights one share of the battles. A part of a share cannot be merged, so cancelling gives [`Error::Cancelled`].
    pub fn run_shard(&self, share: Share) -> Result<Shard, Error> {
        self.count_shard(share, None)
    }

    /// As [`Self::run_shard`], and hands each battle to `sink`, in order. An error from `sink` ends the run.
    pub fn run_shard_with_rows<E: From<Error>>(
        &self,
        share: Share,
        mut sink: impl FnMut(&BattleRow) -> Result<(), E>,
    ) -> Result<Shard, E> {
        self.count_shard(share, Some(&mut sink))
    }

    fn count_shard<E: From<Error>>(&self, share: Share, sink: Option<RowSink<E>>) -> Result<Shard, E> {
        if self.precision.is_some() {
            let fault = Fault::new("a shard cannot tell when the whole is precise enough");
            return Err(Error::from(fault.hint("give a number of battles instead of a precision")).into());
        }
        if self.worth {
            let fault = Fault::new("a shard cannot tell which abilities the whole uses");
            return Err(Error::from(fault.hint("measure their worth in one run")).into());
        }
        let (options, runner) = (self.options(), &self.options().runner());
        let batch = self.batch()?.only(share.of(options.battles));
        let counts = Counts::Sim(batch.practised(runner).count(runner, sink)?);
        let question = [self.metric.as_deref().unwrap_or_default(), if self.swap { "swap" } else { "" }];
        Ok(Shard::new(batch.scenario(), &question, options, runner, share, counts)?)
    }
}

impl Sweep {
    /// Fights one share of each cell's battles. A part of a share cannot be merged, so cancelling gives
    /// [`Error::Cancelled`].
    pub fn run_shard(&self, share: Share) -> Result<Shard, Error> {
        let (blueprint, options, runner) = (self.blueprint(), self.options(), &self.options().runner());
        let counts = Counts::Sweep(self.count(runner, blueprint, share.of(options.battles))?);
        Shard::new(&blueprint.build()?, &[], options, runner, share, counts)
    }
}

impl Shard {
    /// `question` is whatever else was asked that bears on the counts.
    fn new(
        scenario: &Scenario,
        question: &[&str],
        options: &Options,
        runner: &Runner,
        shard: Share,
        counts: Counts,
    ) -> Result<Self, Error> {
        runner.monitor.check()?;
        if options.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let trees = scenario
            .compiled_setups()
            .iter()
            .map(|compiled| format!("{}\n{}", compiled.setup.as_deref().unwrap_or_default(), compiled.tree));
        // A policy's code cannot be hashed, but the sides that it plays can.
        let own_policies = options.own_policies.sides().map(|side| format!("own policy for side {side}"));
        let parts: Vec<_> = trees.chain(question.iter().map(|&part| part.to_owned())).chain(own_policies).collect();
        let (study, version) = (hash(&parts.join("\n")), env!("CARGO_PKG_VERSION").to_owned());
        let Options { seed, battles, .. } = *options;
        let (kind, practice) = (KIND.to_owned(), runner.practice.results());
        let file = ShardFile { kind, format: FORMAT, version, study, seed, battles, shard, counts, practice };
        Ok(Self { name: format!("shard {}/{}", shard.index, shard.count), file })
    }

    /// One line of JSON, which ends in a checksum of the rest.
    pub fn to_json(&self) -> String {
        // Names and integers always serialise, and their JSON always parses.
        let text = serde_json::to_string(&self.file).unwrap_or_default();
        let checksum = hash(&serde_json::from_str::<serde_json::Value>(&text).unwrap_or_default().to_string());
        format!("{},\"checksum\":\"{checksum}\"}}\n", text.strip_suffix('}').unwrap_or(&text))
    }

    /// Reads a file that holds what [`Self::to_json`] gave.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(|error| Fault::new(format!("cannot read {name}: {error}")))?;
        let text = &Source::decode(name.clone(), &bytes)?.text;
        Self::from_json(&name, text)
    }

    /// Reads what [`Self::to_json`] gave. Messages call it `name`.
    pub fn from_json(name: &str, text: &str) -> Result<Self, Error> {
        let foreign = || Error::NotAShard(name.to_owned());
        let mut tree: serde_json::Map<_, _> = serde_json::from_str(text).map_err(|_| foreign())?;
        let format = tree
            .get("format")
            .and_then(serde_json::Value::as_u64)
            .filter(|_| tree.get("kind").is_some_and(|kind| kind == KIND));
        if let newer @ 2.. = format.ok_or_else(foreign)? {
            let fault = Fault::new(format!("{name} has shard format {newer}, and this hexfray reads up to {FORMAT}"));
            return Err(fault.hint("install a newer hexfray").into());
        }
        let checksum = tree.shift_remove("checksum").unwrap_or_default();
        let is_intact = checksum == hash(&serde_json::Value::Object(tree).to_string());
        let file = serde_json::from_str(text).ok().filter(|file: &ShardFile| is_intact && file.shard.is_possible());
        let damaged = || Fault::new(format!("{name} is damaged, or has been edited")).hint("run that shard again");
        Ok(Self { name: name.to_owned(), file: file.ok_or_else(damaged)? })
    }

    /// Joins every shard of one study, given in any order.
    pub fn merge(shards: impl IntoIterator<Item = Self>) -> Result<Merged, Error> {
        merge(shards.into_iter().map(Ok))
    }

    /// As [`Self::merge`], from files, which are read one at a time.
    pub fn merge_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Merged, Error> {
        merge(paths.into_iter().map(Self::load))
    }
}

impl ShardFile {
    fn report<T>(&self, result: T) -> Box<Report<T>> {
        Box::new(Report { practice: self.practice.clone(), ..Report::new(result, false).of_version(&self.version) })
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
            (self.practice != other.practice, "practice"),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, what)| what)
    }
}

fn merge(mut shards: impl Iterator<Item = Result<Shard, Error>>) -> Result<Merged, Error> {
    let no_shards = || Fault::new("there are no shards to merge").hint("give every shard of one study");
    let Shard { name: first, file: mut whole } = shards.next().ok_or_else(no_shards)??;
    let mut seen = BTreeMap::from([(whole.shard.index, first.clone())]);
    for shard in shards {
        let Shard { name, file } = shard?;
        if let Some(difference) = whole.difference(&file) {
            return Err(Error::ForeignShard { name, first, difference });
        }
        if let Some(earlier) = seen.insert(file.shard.index, name.clone()) {
            let fault = Fault::new(format!("shard {} is repeated: in {earlier} and in {name}", file.shard.index));
            return Err(fault.hint("give each shard once").into());
        }
        match (&mut whole.counts, &file.counts) {
            (Counts::Sim(own), Counts::Sim(more)) => own.tallies.merge(&more.tallies),
            (Counts::Sweep(own), Counts::Sweep(more)) => own.scores.merge(&more.scores),
            _ => {}
        }
    }
    check_complete(&seen, whole.shard.count)?;
    Ok(match &whole.counts {
        Counts::Sim(counts) => Merged::Sim(whole.report(counts.summary())),
        Counts::Sweep(counts) => Merged::Sweep(whole.report(counts.results())),
    })
}

fn check_complete(seen: &BTreeMap<u32, String>, count: u32) -> Result<(), Fault> {
    let missing = (1..=count).filter(|index| !seen.contains_key(index));
    let missing: Vec<_> = missing.take(20).map(|index| format!("{index}/{count}")).collect();
    match count as usize - seen.len() {
        0 => Ok(()),
        1 => Err(Fault::new(format!("shard {} is missing", missing[0])).hint("run it, and merge again")),
        many => Err(Fault::new(format!("{many} shards are missing, starting with {}", missing.join(", ")))
            .hint("run them, and merge again")),
    }
}
