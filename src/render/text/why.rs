//! Why a side wins: the sections of a batch's summary that tell how its battles went.

use super::figures::{Notation, count, counted, decimal, each_alone, percent};
use super::{Plot, Section, headings, listed};
use crate::stats::{Estimate, Scale, share};
use crate::study::why::{AbilityStats, DraftStats, Falls, First, Killer, RoundOdds, Sign, Timing, Why};
use crate::study::{Group, GroupStats, Summary};

/// The parts of a summary that these sections are drawn from.
pub(super) struct WhyText<'a> {
    pub summary: &'a Summary,
    pub why: &'a Why,
    /// The rows of the table of units, each with its label.
    pub roster: Vec<(String, &'a GroupStats)>,
}

impl WhyText<'_> {
    /// None if the winner was always the same, so that there is nothing to tell apart.
    pub(super) fn signs(&self) -> Option<Section> {
        if !self.is_contested() {
            return None;
        }
        let sentence = |Sign { timing, side, when, with, without }: &Sign| {
            let opening = match timing {
                Timing::Start => "As the battle starts",
                Timing::Fighting => "In the fighting",
            };
            let [with, without] = [with, without].map(|outlook| Notation::RATE.phrase(outlook.estimate()));
            format!("{opening}, the best sign is this: {side} wins {with} when {when}, and {without} otherwise.")
        };
        let mut sentences: Vec<_> = self.why.signs.iter().map(sentence).collect();
        sentences.push(match sentences.len() {
            0 => format!("Nothing that is counted clearly does, in {}.", counted(self.summary.battles, "battle")),
            _ => "A sign goes with winning or losing, and need not cause it. It is picked on half of the battles, and \
                  measured on the rest."
                .to_owned(),
        });
        Some(Section { heading: "What tells wins from losses".to_owned(), ..Section::remark(sentences.join("\n")) })
    }

    /// Those with nothing to say have no rows.
    pub(super) fn tables(&self) -> Vec<Section> {
        let mut tables = vec![self.killers(), self.healing(), self.abilities(), self.worth()];
        if self.is_contested() {
            tables.extend([self.drafts(), self.firsts(), self.by_round()]);
        }
        tables
    }

    fn is_contested(&self) -> bool {
        self.summary.alliances.iter().any(|alliance| (1..self.summary.battles).contains(&alliance.wins))
    }

    fn killers(&self) -> Section {
        const MAX_NAMED: usize = 4;
        let row = |Falls { group, falls, killers, mishaps }: &Falls| {
            let name = |Group { side, species, .. }: &Group| match *side == group.side {
                true => format!("own {species}"),
                false if self.summary.sides.len() > 2 => format!("{species} of {side}"),
                false => species.clone(),
            };
            let (named, rest) = killers.split_at(if killers.len() > MAX_NAMED + 1 { MAX_NAMED } else { killers.len() });
            let others = crate::stats::pooled(rest.iter().map(|killer| &killer.kills));
            let parts = named.iter().map(|Killer { group, kills }| (name(group), *kills));
            let parts = parts.chain([("others".to_owned(), others), ("mishaps".to_owned(), *mishaps)]);
            let parts: Vec<_> = parts
                .filter(|(_, kills)| *kills > 0)
                .map(|(name, kills)| format!("{name} {}", whole_percent(share(kills, *falls))))
                .collect();
            [
                group.side.clone(),
                group.species.clone(),
                decimal(share(*falls, self.summary.battles), 2),
                parts.join(", "),
            ]
        };
        let by_side =
            |side: &str| -> Vec<_> { self.why.falls.iter().filter(|own| own.group.side == side).map(row).collect() };
        let has_mishaps = self.why.falls.iter().any(|falls| falls.mishaps > 0);
        Section::new("Who kills whom", &["Side", "Unit", ">Falls a battle", "Killed by"])
            .rows(self.summary.sides.iter().flat_map(|side| by_side(&side.name)))
            .note(if has_mishaps {
                "A mishap is a unit's own doing, such as a trap that it set off, or an object's."
            } else {
                ""
            })
    }

    fn healing(&self) -> Section {
        let has_revivals = self.why.healing.iter().any(|healing| healing.revivals > 0.0);
        let rows = self.roster.iter().filter_map(|(name, stats)| {
            let healing = self.why.healing.iter().find(|healing| healing.group == stats.group)?;
            let revivals = if has_revivals { decimal(healing.revivals, 2) } else { String::new() };
            Some([
                stats.group.side.clone(),
                name.clone(),
                decimal(healing.given, 1),
                decimal(healing.received, 1),
                revivals,
            ])
        });
        Section::new("Healing", &["Side", "Unit", ">Given", ">Received", if has_revivals { ">Revived" } else { "" }])
            .rows(rows)
            .note("In points, for one unit in one battle.")
    }

    fn abilities(&self) -> Section {
        let row = |ability: &AbilityStats| {
            let figure = |mean: f64, places| if mean > 0.0 { decimal(mean, places) } else { "-".to_owned() };
            let uses = share(ability.uses, self.summary.battles);
            [
                ability.side.clone(),
                ability.name.clone(),
                if ability.uses > 0 { decimal(uses, 2) } else { "never".to_owned() },
                percent(share(ability.used.battles, self.summary.battles)),
                figure(ability.damage, 1),
                figure(ability.kills, 2),
                figure(ability.healing, 1),
            ]
        };
        let columns = ["Side", "Name", ">Uses a battle", ">In battles", ">Damage", ">Kills", ">Healing"];
        let mut note = "Damage, Kills and Healing are what one use does at once.".to_owned();
        if self.why.abilities.iter().all(|ability| ability.worth.is_none()) {
            note += " --worth measures the wins that each brings.";
        }
        Section::new("Abilities and items", &columns).rows(self.why.abilities.iter().map(row)).note(note)
    }

    fn worth(&self) -> Section {
        let mut measured: Vec<_> = self.why.abilities.iter().filter_map(|own| Some((own, own.worth?))).collect();
        measured.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
        let rows = measured.iter().map(|(ability, worth)| {
            let [worth, interval] = Notation::POINTS.pair(Some(*worth));
            [ability.side.clone(), ability.name.clone(), worth, interval]
        });
        let note = "In points of its side's win rate, against the same battles with that side forbidden to use it.";
        Section::new("What each is worth", &["Side", "Name", ">Worth", ">95% interval"])
            .rows(rows)
            .plot(Plot::Estimates(Notation::POINTS, measured.iter().map(|(_, worth)| Some(*worth)).collect()))
            .note(format!("{note} {}", each_alone(measured.len())).trim_end())
    }

    fn drafts(&self) -> Section {
        let row = |draft: &DraftStats| {
            let (cut, [fewer, more]) = draft.halved()?;
            let difference = Estimate::weighted_sum([(1.0, more.estimate()?), (-1.0, fewer.estimate()?)]);
            let [points, interval] = Notation::POINTS.pair(Some(difference));
            let Group { side, species, .. } = draft.group.clone();
            let [fewer, more] = [fewer, more].map(|outlook| percent(outlook.win_rate));
            Some((
                [side, species, decimal(draft.mean, 1), format!("{cut}+"), more, fewer, points, interval],
                difference,
            ))
        };
        let (rows, differences): (Vec<_>, Vec<_>) =
            self.why.drafts.iter().filter_map(row).map(|(row, difference)| (row, Some(difference))).unzip();
        let columns = ["Side", "Species", ">Mean", ">With", ">Wins", ">With fewer", ">Difference", ">95% interval"];
        let note = "More of one species means less of the others, so a difference says how good a buy it is.";
        let note = format!("{note} {}", each_alone(rows.len()));
        Section::new("Win rate by what was drafted", &columns)
            .rows(rows)
            .plot(Plot::Estimates(Notation::POINTS, differences))
            .note(note.trim_end())
    }

    fn firsts(&self) -> Section {
        /// More units than this are left to the JSON.
        const MAX_UNITS: usize = 24;
        let Why { first_turn, first_wound, first_loss, .. } = self.why;
        let mut firsts: Vec<(String, &First)> = Vec::new();
        for (words, list) in [("has the first turn", first_turn), ("deals the first wound", first_wound)] {
            firsts.extend(list.iter().filter(|_| self.is_telling(list)).map(|first| (words.to_owned(), first)));
        }
        for side in first_loss.iter().filter(|first| first.species.is_none() && self.is_telling(first_loss)) {
            firsts.push(("is first to lose a unit".to_owned(), side));
            let own: Vec<_> = self.roster.iter().filter(|(_, stats)| stats.group.side == side.side).collect();
            for (label, GroupStats { group, .. }) in own.iter().filter(|_| (2..=MAX_UNITS).contains(&own.len())) {
                let is_of = |first: &&First| {
                    (&first.side, first.species.as_ref(), &first.name)
                        == (&group.side, Some(&group.species), &group.name)
                };
                firsts.extend(first_loss.iter().find(is_of).map(|first| (format!("  {label}"), first)));
            }
        }
        let rows = firsts.iter().map(|(words, First { side, outlook, .. })| {
            let [rate, interval] = Notation::RATE.pair(outlook.estimate());
            [side.clone(), words.clone(), count(outlook.battles), rate, interval]
        });
        Section::new(
            "Chance of winning, by how a battle opens",
            &["Side", "When it", ">Battles", ">Wins", ">95% interval"],
        )
        .rows(rows)
        .plot(Plot::Estimates(Notation::RATE, firsts.iter().map(|(_, first)| first.outlook.estimate()).collect()))
    }

    /// Whether some firsts differ from battle to battle, and are more than the end of each.
    fn is_telling(&self, firsts: &[First]) -> bool {
        firsts.iter().any(|first| first.outlook.battles < self.summary.battles)
            && firsts.iter().any(|first| first.endings < first.outlook.battles)
    }

    fn by_round(&self) -> Section {
        const MAX_ROWS: usize = 8;
        /// The rounds before this share of battles has ended, and after only this share is left, are not shown.
        const TAIL: f64 = 0.01;
        let (battles, alliances) = (self.summary.battles, &self.summary.alliances);
        let is_shown = |odds: &&RoundOdds| (TAIL..=1.0 - TAIL).contains(&share(odds.going, battles));
        let rounds: Vec<_> = self.why.by_round.iter().filter(is_shown).collect();
        let rounds: Vec<_> = rounds.iter().step_by(rounds.len().div_ceil(MAX_ROWS).max(1)).collect();
        let rows = rounds.iter().map(|odds| {
            let mut row = vec![odds.round.to_string()];
            row.extend(odds.has_won.iter().map(|rate| percent(rate.value)));
            row.push(percent(share(odds.going, battles)));
            row.extend(odds.goes_on_to_win.iter().map(|rate| Notation::RATE.brief(Some(*rate))));
            row
        });
        let mut columns = headings(&[">After round"]);
        columns.extend(alliances.iter().map(|alliance| format!(">Won by {}", alliance.name)));
        columns.push(">Going on".to_owned());
        columns.extend(alliances.iter().map(|alliance| format!(">Then {}", alliance.name)));
        let grid: Vec<Vec<_>> =
            rounds.iter().map(|odds| odds.goes_on_to_win.iter().copied().map(Some).collect()).collect();
        let last = listed(alliances.iter().map(|alliance| &alliance.name));
        Section::new("Chance of winning, by round", &columns)
            .rows(rows)
            .plot(Plot::heat(&grid, &[], Scale::Rate))
            .note(format!("The last columns are the chances of {last} in the battles that go on."))
    }
}

/// A rough share, for a list.
pub(super) fn whole_percent(share: f64) -> String {
    match 100.0 * share {
        rare if rare < 1.0 => "<1%".to_owned(),
        most if most > 99.0 && most < 100.0 => ">99%".to_owned(),
        common => format!("{common:.0}%"),
    }
}
