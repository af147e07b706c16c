//! All that a batch counts. Its size depends on the scenario, and not on the number of battles.

use serde::{Deserialize, Serialize};

use super::labels::{Layout, TallyLabels};
use super::score::Score;
use super::why::{WhyLabels, WhyTally};
use crate::battle::{BattleView, EndReason, EvalContext, LineCounts, Presence, UnitStats};
use crate::scenario::Side;
use crate::stats::{Histogram, Merge, Paired, Sample, merge_fields};
use crate::{Metric, Outcome, Scenario, SideId, Verdict};

/// A batch's counts, with the names to read them by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BatchCounts {
    pub seed: u64,
    #[serde(rename = "legend")]
    pub labels: TallyLabels,
    #[serde(default)]
    pub why_labels: WhyLabels,
    /// By set-up.
    pub tallies: Vec<Tally>,
}

/// The counts of one set-up, or of several pooled. Lists follow the [`TallyLabels`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub score: Score,
    pub rounds: Histogram,
    pub unit_turns: u64,
    /// The turns of units whose policy is not Idle, and how many of those were idle.
    pub willing_turns: u64,
    pub idle_turns: u64,
    pub sides: Vec<SideTally>,
    pub groups: Vec<GroupTally>,
    /// Draws by hostile objectives that were met together.
    pub shared_objectives: u64,
    pub attacks: u64,
    pub lines: Vec<u64>,
    pub readings: Vec<Sample>,
    pub notable: Notable,
    /// By side, if places were swapped: its wins in the next side's places, and then in its own.
    pub swapped: Vec<Paired>,
    /// Older shards lack it.
    #[serde(default)]
    pub why: WhyTally,
}

merge_fields!(Tally: score, rounds, unit_turns, willing_turns, idle_turns, sides, groups, shared_objectives, attacks,
    lines, readings, notable, swapped, why);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SideTally {
    /// Dead or dying, a battle.
    pub lost: Histogram,
    pub fled: Histogram,
    /// The battles that its objective won.
    pub objectives: u64,
}

merge_fields!(SideTally: lost, fled, objectives);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GroupTally {
    /// Once for each unit in each battle that it came to.
    pub fielded: u64,
    pub lost: u64,
    pub fled: u64,
    /// Formations that broke up. Older shards lack the count.
    #[serde(default)]
    pub broke_up: u64,
    pub turns: u64,
    pub idle_turns: u64,
    pub blows: u64,
    pub hits: u64,
    pub kills: u64,
    pub dealt: u64,
    pub taken: u64,
    pub actions: Vec<u64>,
}

merge_fields!(GroupTally: fielded, lost, fled, broke_up, turns, idle_turns, blows, hits, kills, dealt, taken, actions);

/// The battle with the least key; of equals, the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Least(pub Option<(i64, u64)>);

impl Least {
    #[inline]
    pub(super) fn offer(&mut self, key: i64, battle: u64) {
        self.0 = Some(self.0.map_or((key, battle), |best| best.min((key, battle))));
    }
}

impl Merge for Least {
    fn merge(&mut self, other: &Self) {
        other.0.into_iter().for_each(|(key, battle)| self.offer(key, battle));
    }
}

/// Battles worth watching. Where the most is wanted, the key is negated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Notable {
    pub shortest: Least,
    pub longest: Least,
    /// By the thousandths of their health that the winners had left.
    pub closest: Least,
    /// By alliance: its win with the most health left.
    pub clearest: Vec<Least>,
    pub timeout: Least,
}

merge_fields!(Notable: shortest, longest, closest, clearest, timeout);

/// One battle of a batch, in brief.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleRow {
    /// The battle's index in the batch.
    pub index: u64,
    /// The batch's seed, from which a draft follows.
    #[serde(default)]
    pub(crate) seed: u64,
    /// How it ended.
    pub outcome: Outcome,
    /// The turns of living units, lost ones too.
    pub unit_turns: u64,
    /// By side.
    pub(crate) lost: [u16; Side::MAX],
    pub(crate) fled: [u16; Side::MAX],
    /// The batch's metric, if there is one and this battle gave it a value.
    pub metric: Option<f64>,
}

impl BattleRow {
    /// How many of a side's units were dead or dying at the end.
    pub fn lost(&self, side: SideId) -> u16 {
        self.lost.get(side.index()).copied().unwrap_or(0)
    }

    /// How many of a side's units fled.
    pub fn fled(&self, side: SideId) -> u16 {
        self.fled.get(side.index()).copied().unwrap_or(0)
    }
}

impl Tally {
    pub(super) fn new(scenario: &Scenario, metric: Option<&Metric>, labels: &TallyLabels) -> Self {
        let group = GroupTally { actions: vec![0; labels.actions.len()], ..GroupTally::default() };
        Self {
            score: Score::new(scenario, metric),
            sides: vec![SideTally::default(); labels.score.sides.len()],
            groups: vec![group; labels.groups.len()],
            lines: vec![0; labels.lines.len()],
            readings: vec![Sample::default(); labels.readings.len()],
            notable: Notable { clearest: vec![Least::default(); labels.score.alliances.len()], ..Notable::default() },
            ..Self::default()
        }
    }

    /// Counts a battle that has ended.
    #[inline]
    pub(super) fn add(
        &mut self,
        layout: &Layout,
        view: &BattleView,
        lines: &LineCounts,
        outcome: Outcome,
        metric: Option<f64>,
    ) -> BattleRow {
        let (index, none) = (view.round.key.index, [0; Side::MAX]);
        let mut row =
            BattleRow { index, seed: view.round.key.seed, outcome, unit_turns: 0, lost: none, fled: none, metric };
        let (mut winners, mut health_left) = (0, 0.0);
        for (unit, slots) in view.scenario.unit_ids().zip(&layout.units) {
            let (presence, stats) = (view.presence(unit), &view.stats[unit.index()]);
            let Some(slots) = slots.filter(|_| presence != Presence::Absent) else { continue };
            let broke_up = presence == Presence::Gone && view.variant(unit).formation.is_some();
            self.groups[slots.species].add(presence, broke_up, stats);
            slots.named.into_iter().for_each(|group| self.groups[group].add(presence, broke_up, stats));
            row.unit_turns += u64::from(stats.turns);
            row.lost[slots.side] += u16::from(presence.is_lost());
            row.fled[slots.side] += u16::from(presence == Presence::Fled);
            if !slots.is_dummy {
                self.willing_turns += u64::from(stats.turns);
                self.idle_turns += u64::from(stats.idle_turns);
            }
            if outcome.verdict == Verdict::Won(view.alliance(unit).0) && presence != Presence::Gone {
                winners += 1;
                health_left += if presence.is_lost() { 0.0 } else { view.health(unit).share_left() };
            }
        }
        self.attacks += u64::from(lines.attacks);
        lines.applied().for_each(|(line, count)| self.lines[layout.lines[line]] += u64::from(count));
        for (reading, quantity) in &layout.readings {
            self.readings[*reading].add(quantity.value(&EvalContext::impartial(view)));
        }
        self.add_row(&row);
        self.notable.add(&row, (1000.0 * health_left / f64::from(winners.max(1))) as i64);
        row
    }

    #[inline]
    fn add_row(&mut self, row: &BattleRow) {
        self.score.add(row.outcome, row.metric);
        self.rounds.add(row.outcome.rounds as usize);
        self.unit_turns += row.unit_turns;
        for ((side, lost), fled) in self.sides.iter_mut().zip(row.lost).zip(row.fled) {
            side.lost.add(lost.into());
            side.fled.add(fled.into());
        }
        match row.outcome.reason {
            EndReason::Objective(side) => self.sides[side.index()].objectives += 1,
            EndReason::Objectives => self.shared_objectives += 1,
            EndReason::Elimination | EndReason::RoundLimit => {}
        }
    }
}

impl GroupTally {
    #[inline]
    fn add(&mut self, presence: Presence, broke_up: bool, stats: &UnitStats) {
        self.fielded += 1;
        self.lost += u64::from(presence.is_lost());
        self.fled += u64::from(presence == Presence::Fled);
        self.broke_up += u64::from(broke_up);
        self.turns += u64::from(stats.turns);
        self.idle_turns += u64::from(stats.idle_turns);
        self.blows += u64::from(stats.blows);
        self.hits += u64::from(stats.hits);
        self.kills += u64::from(stats.kills);
        self.dealt += u64::from(stats.dealt);
        self.taken += u64::from(stats.taken);
        self.actions.iter_mut().zip(&stats.actions).for_each(|(sum, &count)| *sum += u64::from(count));
    }
}

impl Notable {
    #[inline]
    fn add(&mut self, row: &BattleRow, health_left: i64) {
        let rounds = i64::from(row.outcome.rounds);
        self.shortest.offer(rounds, row.index);
        self.longest.offer(-rounds, row.index);
        match row.outcome.verdict {
            Verdict::Won(alliance) => {
                self.closest.offer(health_left, row.index);
                self.clearest[usize::from(alliance)].offer(-health_left, row.index);
            }
            Verdict::Timeout => self.timeout.offer(rounds, row.index),
            Verdict::Draw => {}
        }
    }
}
