//! A batch's counts, worked out into rates and means. Its serialised form is the JSON of `sim`.

use serde::{Serialize, Serializer};

use super::conclusion::{Conclusion, HasConclusions};
use super::labels::{Group, Reading, TallyLabels};
use super::score::{Measure, SideResult, WinRates, favourite};
use super::tally::{BatchCounts, GroupTally, Least, Tally};
use super::why::Why;
use crate::stats::{Confidence, Estimate, Histogram, Interval, Scale, pooled, share};

/// What a batch showed, with its set-ups pooled. Serialise it for all that `hexfray sim` reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The scenario's name.
    pub scenario: String,
    /// The dice that were used.
    pub seed: u64,
    /// How many were fought: the draws, the timeouts and the wins of each alliance.
    pub battles: u64,
    /// Battles that ended with no winner.
    pub draws: u64,
    /// Battles that ran out of rounds.
    pub timeouts: u64,
    /// The share of battles that were draws.
    pub draw_rate: Estimate,
    /// The share of battles that ran out of rounds.
    pub timeout_rate: Estimate,
    /// The turns of living units, lost ones too.
    pub unit_turns: u64,
    pub(crate) idle_turns: u64,
    pub(crate) rounds: Rounds,
    /// In the scenario's order.
    pub sides: Vec<SideResult>,
    /// By alliance. A side without one is its own.
    pub alliances: Vec<SideResult>,
    /// What the metric is, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<Measure>,
    /// None without a metric, or if no battle gave it a value.
    pub metric: Option<Estimate>,
    pub(crate) endings: Vec<Ending>,
    pub(crate) objectives: Vec<ObjectiveProgress>,
    pub(crate) losses: Vec<Losses>,
    /// How each species fared, side by side.
    pub species: Vec<GroupStats>,
    /// How each named unit fared.
    pub units: Vec<GroupStats>,
    /// How the battles went, and what went with winning. None if shards of the first release are among them.
    pub why: Option<Why>,
    pub(crate) attacks: u64,
    pub(crate) ledger: Vec<LineUse>,
    /// The results of each set-up, if the scenario has set-ups.
    pub setups: Vec<SetupResult>,
    /// By side, if places were swapped.
    pub swap: Vec<SwapResult>,
    /// Battles worth watching.
    pub notable: Vec<Highlight>,
    /// Signs that the result should not be trusted, in words.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Rounds {
    pub mean: f64,
    pub interval: Interval,
    pub median: usize,
    pub min: usize,
    pub max: usize,
    pub histogram: Histogram,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Ending {
    pub reason: &'static str,
    /// Whose objective it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    pub battles: u64,
}

/// What a quantity of an objective came to, on average, by the end.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct ObjectiveProgress {
    #[serde(flatten)]
    pub reading: Reading,
    pub mean: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Losses {
    pub side: String,
    pub mean: f64,
    pub histogram: Histogram,
    pub mean_fled: f64,
    pub fled_histogram: Histogram,
}

/// How a group of units fared. Means are for one unit in one battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupStats {
    /// Which units these are.
    #[serde(flatten)]
    pub group: Group,
    /// The units that took part, summed over the battles.
    pub fielded: u64,
    /// The share that was not dead, dying or broken up; those that fled are among them.
    pub survival: f64,
    /// The share that fled.
    pub fled: f64,
    /// The share of formations that broke up. Their last members are then counted as units of their own.
    pub broke_up: f64,
    /// The mean points of damage dealt.
    pub damage_dealt: f64,
    /// The mean points of damage taken.
    pub damage_taken: f64,
    /// The mean number of kills.
    pub kills: f64,
    /// The share of blows that hit; none if there were no blows.
    pub hit_rate: Option<f64>,
    /// All their turns.
    pub turns: u64,
    /// The turns in which they did nothing.
    pub idle_turns: u64,
    /// How often each action was chosen, the commonest first.
    #[serde(serialize_with = "as_map")]
    pub actions: Vec<(String, u64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct LineUse {
    pub line: String,
    pub attacks: u64,
    pub rate: f64,
}

/// The battles of one set-up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SetupResult {
    /// The set-up's name.
    pub name: String,
    /// Who won them.
    #[serde(flatten)]
    pub win_rates: WinRates,
}

/// How much of a side's win rate comes from its army, and how much from its position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SwapResult {
    /// The side's name.
    pub side: String,
    /// Its win rate from the next side's places.
    pub swapped: Estimate,
    /// Its win rate over both starts.
    pub army: Estimate,
    /// Its win rate from its own places, less that from the next side's.
    pub position: Estimate,
}

/// A battle worth watching.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Highlight {
    /// Why: `shortest`, `longest`, `closest`, `upset` or `timeout`.
    pub kind: &'static str,
    /// The battle's index in the batch.
    pub battle: u64,
    /// What happened, in words.
    pub note: String,
}

fn as_map<S: Serializer>(pairs: &[(String, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, count)| (key, count)))
}

impl Summary {
    /// The mean length of a battle.
    pub fn mean_rounds(&self) -> Estimate {
        Estimate { value: self.rounds.mean, interval: self.rounds.interval }
    }
}

/// Two set-ups that clearly favour different alliances, each with the name of its favourite. Any two of them could
/// have been the pair, so their number is allowed for.
pub(crate) fn opposed_setups(setups: &[SetupResult]) -> Option<[(&str, &str); 2]> {
    let confidence = Confidence::joint(setups.len());
    let mut leaders = setups.iter().filter_map(|SetupResult { name, win_rates: WinRates { alliances, .. } }| {
        Some((name.as_str(), alliances[favourite(alliances, confidence)?].name.as_str()))
    });
    let first = leaders.next()?;
    Some([first, leaders.find(|other| other.1 != first.1)?])
}

impl HasConclusions for Summary {
    fn conclusions(&self, confidence: Confidence) -> Vec<Conclusion> {
        vec![Conclusion::favourite("who is ahead".to_owned(), &self.alliances, confidence)]
    }
}

impl BatchCounts {
    pub(crate) fn summary(&self) -> Summary {
        let (labels, tally) = (&self.labels, pooled::<Tally>(&self.tallies));
        let WinRates { battles, draws, timeouts, sides, alliances, metric, mean_rounds, .. } =
            tally.score.win_rates(&labels.score);
        let groups = labels.groups.iter().zip(&tally.groups).filter(|(_, counts)| counts.fielded > 0);
        let (units, species) = groups
            .map(|(group, counts)| group_stats(group, counts, labels))
            .partition(|stats| stats.group.name.is_some());
        let readings = labels.readings.iter().zip(&tally.readings);
        let setups = labels.setups.iter().zip(&self.tallies);
        Summary {
            scenario: labels.scenario.clone(),
            seed: self.seed,
            battles,
            draws,
            timeouts,
            draw_rate: Estimate::rate(draws, battles),
            timeout_rate: Estimate::rate(timeouts, battles),
            unit_turns: tally.unit_turns,
            idle_turns: tally.idle_turns,
            rounds: Rounds {
                mean: mean_rounds,
                interval: tally.score.rounds.estimate(Scale::Mean).map_or(Interval::EVERYTHING, |mean| mean.interval),
                median: tally.rounds.quantile(0.5),
                min: tally.rounds.least(),
                max: tally.rounds.most(),
                histogram: tally.rounds.clone(),
            },
            measure: labels.score.metric.clone(),
            metric,
            endings: endings(&tally, &sides),
            objectives: readings
                .map(|(reading, values)| ObjectiveProgress { reading: reading.clone(), mean: values.mean() })
                .collect(),
            losses: losses(&tally, &sides),
            species,
            units,
            why: self.why(&tally),
            attacks: tally.attacks,
            ledger: ledger(&tally, labels),
            setups: setups
                .map(|(name, tally)| SetupResult {
                    name: name.clone(),
                    win_rates: tally.score.win_rates(&labels.score),
                })
                .collect(),
            swap: swap(&tally, &sides),
            notable: highlights(&tally, &alliances),
            warnings: warnings(&tally),
            sides,
            alliances,
        }
    }

    /// `whole` pools the set-ups.
    fn why(&self, whole: &Tally) -> Option<Why> {
        let by_setup: Vec<_> = self.tallies.iter().map(|tally| &tally.why).collect();
        let fielded: Vec<_> = whole.groups.iter().map(|group| group.fielded).collect();
        (whole.why.battles() == whole.score.battles)
            .then(|| whole.why.result((&self.labels, &self.why_labels), &by_setup, &fielded, &whole.rounds))
    }
}

fn group_stats(group: &Group, counts: &GroupTally, labels: &TallyLabels) -> GroupStats {
    let each = |total| share(total, counts.fielded);
    GroupStats {
        group: group.clone(),
        fielded: counts.fielded,
        survival: each(counts.fielded.saturating_sub(counts.lost).saturating_sub(counts.broke_up)),
        fled: each(counts.fled),
        broke_up: each(counts.broke_up),
        damage_dealt: each(counts.dealt),
        damage_taken: each(counts.taken),
        kills: each(counts.kills),
        hit_rate: (counts.blows > 0).then(|| share(counts.hits, counts.blows)),
        turns: counts.turns,
        idle_turns: counts.idle_turns,
        actions: commonest(&labels.actions, &counts.actions),
    }
}

/// The names that were counted at all, the commonest first.
fn commonest(names: &[String], counts: &[u64]) -> Vec<(String, u64)> {
    let mut counted: Vec<_> =
        names.iter().cloned().zip(counts.iter().copied()).filter(|(_, count)| *count > 0).collect();
    counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counted
}

fn ledger(tally: &Tally, labels: &TallyLabels) -> Vec<LineUse> {
    let lines = commonest(&labels.lines, &tally.lines).into_iter();
    lines.map(|(line, attacks)| LineUse { line, attacks, rate: share(attacks, tally.attacks) }).collect()
}

fn endings(tally: &Tally, sides: &[SideResult]) -> Vec<Ending> {
    let ending = |reason, side: Option<&SideResult>, battles| Ending {
        reason,
        side: side.map(|side| side.name.clone()),
        battles,
    };
    let mut endings: Vec<_> = sides
        .iter()
        .zip(&tally.sides)
        .map(|(side, counts)| ending("objective", Some(side), counts.objectives))
        .collect();
    endings.extend([
        ending("objectives", None, tally.shared_objectives),
        ending("round_limit", None, tally.score.timeouts),
    ]);
    let rest = endings.iter().fold(tally.score.battles, |rest, ending| rest.saturating_sub(ending.battles));
    endings.insert(0, ending("elimination", None, rest));
    endings.retain(|ending| ending.battles > 0);
    endings
}

fn losses(tally: &Tally, sides: &[SideResult]) -> Vec<Losses> {
    let losses = sides.iter().zip(&tally.sides).map(|(side, counts)| Losses {
        side: side.name.clone(),
        mean: counts.lost.mean(),
        histogram: counts.lost.clone(),
        mean_fled: counts.fled.mean(),
        fled_histogram: counts.fled.clone(),
    });
    losses.collect()
}

fn swap(tally: &Tally, sides: &[SideResult]) -> Vec<SwapResult> {
    let swaps = sides.iter().zip(&tally.swapped).filter_map(|(side, pairs)| {
        Some(SwapResult {
            side: side.name.clone(),
            swapped: pairs.base.estimate(Scale::Rate)?,
            army: pairs.mean_rate(),
            position: pairs.difference(Scale::Rate, Confidence::DEFAULT)?,
        })
    });
    swaps.collect()
}

fn highlights(tally: &Tally, alliances: &[SideResult]) -> Vec<Highlight> {
    let pick = |kind, least: Least, note: &dyn Fn(u64) -> String| {
        least.0.map(|(key, battle)| Highlight { kind, battle, note: note(key.unsigned_abs()) })
    };
    let rounds = |count| format!("{count} round{}", if count == 1 { "" } else { "s" });
    let health = |thousandths: u64| format!("{}% of their health left", thousandths.div_ceil(10));
    let underdog = favourite(alliances, Confidence::DEFAULT).and_then(|favourite| {
        let others = alliances.iter().zip(&tally.notable.clearest).enumerate();
        others
            .filter(|(place, (alliance, _))| *place != favourite && alliance.wins > 0)
            .min_by_key(|(_, (alliance, _))| alliance.wins)
    });
    let highlights = [
        pick("shortest", tally.notable.shortest, &rounds),
        pick("longest", tally.notable.longest, &rounds),
        pick("closest", tally.notable.closest, &|left| format!("the winners have {}", health(left))),
        underdog.and_then(|(_, (alliance, clearest))| {
            pick("upset", *clearest, &|left| format!("a win for {}, with {}", alliance.name, health(left)))
        }),
        pick("timeout", tally.notable.timeout, &|count| format!("no winner after {}", rounds(count))),
    ];
    highlights.into_iter().flatten().collect()
}

fn warnings(tally: &Tally) -> Vec<String> {
    const MAX_TIMEOUTS: f64 = 0.01;
    const MAX_IDLE: f64 = 0.2;
    let timeouts = share(tally.score.timeouts, tally.score.battles);
    let idle = share(tally.idle_turns, tally.willing_turns);
    let mut warnings = Vec::new();
    if timeouts > MAX_TIMEOUTS {
        warnings.push(format!(
            "{:.1}% of battles ran out of rounds. Units may be stuck or unable to hurt each other, or \
             rules.round_limit may be too low. Watch the timeout.",
            100.0 * timeouts
        ));
    }
    if idle > MAX_IDLE {
        warnings.push(format!(
            "{:.1}% of turns were idle. Units may be stuck, with no route to an enemy or no room to fight. \
             Watch the longest battle.",
            100.0 * idle
        ));
    }
    warnings
}
