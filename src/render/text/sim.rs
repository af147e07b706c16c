//! The summary of a batch.

use super::figures::{Notation, cells, count, counted, decimal, each_alone, percent};
use super::why::{WhyText, whole_percent};
use super::{Plot, Section, ToText, headings};
use crate::stats::{Confidence, Estimate, Histogram, Scale, share};
use crate::study::score::favourite;
use crate::study::summary::{Ending, GroupStats, Losses, ObjectiveProgress, SetupResult, SwapResult, opposed_setups};
use crate::study::{SideResult, Summary};

impl ToText for Summary {
    fn title(&self) -> String {
        format!("{}: {}, seed {}", self.scenario, counted(self.battles, "battle"), self.seed)
    }

    fn verdict(&self) -> String {
        let rate = |alliance: &SideResult| Notation::RATE.phrase(Some(alliance.estimate()));
        let best = self.alliances.iter().rev().max_by_key(|alliance| alliance.wins).filter(|best| best.wins > 0);
        let mut verdict = match (favourite(&self.alliances, Confidence::DEFAULT), best) {
            (_, None) => "Nobody won any battle.".to_owned(),
            (Some(_), Some(best)) => format!("The odds favour {}, with a win rate of {}.", best.name, rate(best)),
            (None, Some(best)) => format!("No side is clearly ahead. The win rate of {} is {}.", best.name, rate(best)),
        };
        if let Some(measure) = &self.measure {
            verdict += &format!(" The {} is {}.", measure.name, Notation::Level(measure.scale).phrase(self.metric));
        }
        verdict + &self.caveats().concat()
    }

    fn sections(&self) -> Vec<Section> {
        let why = self.why.as_ref().map(|why| WhyText { summary: self, why, roster: self.roster().collect() });
        let mut sections =
            vec![self.outcomes(), self.by_setup(), self.by_place(), self.reasons(), self.progress(), self.length()];
        sections.extend(self.losses.iter().map(|losses| self.losses_of(losses)));
        sections.push(self.groups());
        sections.extend(why.iter().flat_map(WhyText::tables));
        sections.retain(|section| !section.rows.is_empty());
        let signs = why.and_then(|why| why.signs());
        sections.splice(1..1, signs);
        let details = [self.actions(), self.lines(), self.to_watch()];
        sections.extend(details.into_iter().filter_map(Section::unless_empty).map(Section::detail));
        sections.extend(self.warnings.iter().map(Section::warning));
        sections
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let mut sheet = vec![headings(&["setup", "measure", "name", "battles", "count", "value", "low", "high"])];
        let mut add = |setup: &str, measure: &str, name: &str, battles: u64, count: Option<u64>, estimate| {
            let start = [setup.into(), measure.into(), name.into(), battles.to_string()];
            let count = count.map(|count| count.to_string()).unwrap_or_default();
            sheet.push(start.into_iter().chain([count]).chain(cells(estimate)).collect());
        };
        let pooled = ("", self.battles, &self.sides, [self.draws, self.timeouts], self.metric);
        let apart = self.setups.iter().map(|SetupResult { name, win_rates }| {
            (
                name.as_str(),
                win_rates.battles,
                &win_rates.sides,
                [win_rates.draws, win_rates.timeouts],
                win_rates.metric,
            )
        });
        for (setup, battles, sides, undecided, metric) in std::iter::once(pooled).chain(apart) {
            sides
                .iter()
                .for_each(|side| add(setup, "win_rate", &side.name, battles, Some(side.wins), Some(side.estimate())));
            for (measure, count) in ["draw_rate", "timeout_rate"].into_iter().zip(undecided) {
                add(setup, measure, "", battles, Some(count), Some(Estimate::rate(count, battles)));
            }
            self.measure.iter().for_each(|measure| add(setup, "metric", &measure.name, battles, None, metric));
        }
        add("", "rounds", "", self.battles, None, Some(self.mean_rounds()));
        for swap in &self.swap {
            for (measure, estimate) in [("swapped", swap.swapped), ("army", swap.army), ("position", swap.position)] {
                add("", measure, &swap.side, self.battles, None, Some(estimate));
            }
        }
        sheet
    }
}

impl Summary {
    /// What the pooled win rates hide.
    fn caveats(&self) -> Vec<String> {
        const MAX_UNDECIDED: f64 = 0.1;
        let mut caveats = Vec::new();
        let undecided = share(self.draws.saturating_add(self.timeouts), self.battles);
        if undecided > MAX_UNDECIDED && undecided < 1.0 {
            caveats.push(format!(" {} of battles had no winner.", percent(undecided)));
        }
        if let Some([(here, first), (there, other)]) = opposed_setups(&self.setups) {
            caveats.push(format!(" It depends on the set-up: {here} favours {first}, and {there} favours {other}."));
        }
        caveats.extend(self.swap.first().map(|SwapResult { side, army, position, .. }| {
            let (army, position) =
                (Notation::RATE.phrase(Some(*army)), Notation::Change(Scale::Rate).phrase(Some(*position)));
            format!(" Over both starts, the win rate of {side} is {army}, and its own places are worth {position}.")
        }));
        caveats
    }

    fn outcomes(&self) -> Section {
        let wins = self.alliances.iter().map(|alliance| (alliance.name.as_str(), alliance.wins, alliance.estimate()));
        let buckets: Vec<_> = wins
            .chain([("Draws", self.draws, self.draw_rate), ("Timeouts", self.timeouts, self.timeout_rate)])
            .collect();
        let rows = buckets.iter().map(|&(name, battles, rate)| {
            let [rate, interval] = Notation::RATE.pair(Some(rate));
            [name.to_owned(), count(battles), rate, interval]
        });
        let plot = Plot::Estimates(Notation::RATE, buckets.iter().map(|&(_, _, rate)| Some(rate)).collect());
        Section::new("Outcomes", &["", ">Battles", ">Rate", ">95% interval"]).rows(rows).plot(plot)
    }

    fn length(&self) -> Section {
        let rounds = &self.rounds;
        let heading = format!("Length: {:.1} rounds on average, median {}", rounds.mean, rounds.median);
        histogram(heading, ">Rounds", &rounds.histogram, 14)
    }

    fn losses_of(&self, losses: &Losses) -> Section {
        let fled =
            if losses.mean_fled > 0.0 { format!(", and {} fled", decimal(losses.mean_fled, 2)) } else { String::new() };
        let heading = format!("Losses of {}: {} a battle{fled}", losses.side, decimal(losses.mean, 2));
        histogram(heading, ">Lost", &losses.histogram, 10)
    }

    fn by_setup(&self) -> Section {
        let mut columns = headings(&["Set-up", ">Battles"]);
        columns.extend(self.alliances.iter().map(|alliance| format!(">{}", alliance.name)));
        columns.extend(headings(&[">No winner", ">Rounds"]));
        columns.extend(self.measure.iter().map(|_| ">Metric".to_owned()));
        let rows = self.setups.iter().map(|SetupResult { name, win_rates }| {
            let mut row = vec![name.clone(), count(win_rates.battles)];
            row.extend(win_rates.alliances.iter().map(|alliance| Notation::RATE.phrase(Some(alliance.estimate()))));
            row.push(percent(share(win_rates.draws.saturating_add(win_rates.timeouts), win_rates.battles)));
            row.push(format!("{:.1}", win_rates.mean_rounds));
            row.extend(self.measure.iter().map(|measure| Notation::Level(measure.scale).brief(win_rates.metric)));
            row
        });
        Section::new("Set-ups", &columns).rows(rows).note(each_alone(self.setups.len()))
    }

    fn by_place(&self) -> Section {
        let rows = self.swap.iter().zip(&self.sides).map(|(SwapResult { side, swapped, army, position }, own)| {
            let (army, position) =
                (Notation::RATE.phrase(Some(*army)), Notation::Change(Scale::Rate).phrase(Some(*position)));
            [side.clone(), percent(own.win_rate), percent(swapped.value), army, position]
        });
        Section::new("Army and position", &["Side", ">Own places", ">Swapped", ">Army", ">Position"])
            .rows(rows)
            .note("Army is the win rate over both starts. Position is what a side's own places add to its win rate.")
    }

    /// Empty if every battle was fought to the last unit.
    fn reasons(&self) -> Section {
        let is_varied = self.endings.iter().any(|ending| ending.reason != "elimination") || !self.objectives.is_empty();
        let rate = |battles| Some(Estimate::rate(battles, self.battles));
        let rows = self.endings.iter().filter(|_| is_varied).map(|Ending { reason, side, battles }| {
            let why = match (*reason, side) {
                (_, Some(side)) => format!("The objective of {side} was met"),
                ("elimination", _) => "No enemies were left".to_owned(),
                ("objectives", _) => "Enemies met their objectives together".to_owned(),
                _ => "The rounds ran out".to_owned(),
            };
            let [rate, interval] = Notation::RATE.pair(rate(*battles));
            [why, count(*battles), rate, interval]
        });
        let plot = Plot::Estimates(Notation::RATE, self.endings.iter().map(|ending| rate(ending.battles)).collect());
        Section::new("Why battles ended", &["", ">Battles", ">Rate", ">95% interval"]).rows(rows).plot(plot)
    }

    fn progress(&self) -> Section {
        let rows = self.objectives.iter().map(|ObjectiveProgress { reading, mean }| {
            [reading.side.clone(), reading.quantity.clone(), decimal(*mean, 2)]
        });
        let aim = |ObjectiveProgress { reading, .. }: &ObjectiveProgress| match &reading.objective_in_words {
            Some(words) => format!("{} wins when {words}.", reading.side),
            None => format!("{} wins on {}.", reading.side, reading.objective),
        };
        let mut aims: Vec<_> = self.objectives.iter().map(aim).collect();
        aims.dedup();
        Section::new("Progress toward objectives", &["Side", "Quantity", ">Mean at the end"])
            .rows(rows)
            .note(aims.join("\n"))
    }

    /// Each species, followed by its named units. A species of one named unit has one row.
    fn roster(&self) -> impl Iterator<Item = (String, &GroupStats)> {
        let of_side = |side: &'_ SideResult| -> Vec<&GroupStats> {
            self.species.iter().filter(|stats| stats.group.side == side.name).collect()
        };
        self.sides.iter().flat_map(of_side).flat_map(|species| {
            let (side, kind) = (&species.group.side, &species.group.species);
            let named = self.units.iter().filter(|unit| unit.group.side == *side && unit.group.species == *kind);
            let named: Vec<_> = named.map(|unit| (unit.group.name.as_deref().unwrap_or_default(), unit)).collect();
            match named[..] {
                [(name, only)] if only.fielded == species.fielded => vec![(format!("{name} ({kind})"), only)],
                _ => std::iter::once((kind.clone(), species))
                    .chain(named.into_iter().map(|(name, unit)| (format!("  {name}"), unit)))
                    .collect(),
            }
        })
    }

    fn groups(&self) -> Section {
        let has_fled = self.species.iter().any(|stats| stats.fled > 0.0);
        let has_broken_up = self.species.iter().any(|stats| stats.broke_up > 0.0);
        let columns = [
            "Side",
            "Unit",
            ">Count",
            ">Survival",
            if has_fled { ">Fled" } else { "" },
            if has_broken_up { ">Broke up" } else { "" },
            ">Dealt",
            ">Taken",
            ">Kills",
            ">Hits",
            ">Idle",
        ];
        let rows = self.roster().map(|(name, stats)| {
            let fielded = share(stats.fielded, self.battles);
            [
                stats.group.side.clone(),
                name,
                if fielded.fract() == 0.0 { fielded.to_string() } else { decimal(fielded, 2) },
                percent(stats.survival),
                if has_fled { percent(stats.fled) } else { String::new() },
                if has_broken_up { percent(stats.broke_up) } else { String::new() },
                decimal(stats.damage_dealt, 1),
                decimal(stats.damage_taken, 1),
                decimal(stats.kills, 2),
                stats.hit_rate.map_or_else(|| "-".to_owned(), percent),
                percent(share(stats.idle_turns, stats.turns)),
            ]
        });
        let mut note =
            "Dealt and Taken are points of damage. They and Kills are for one unit in one battle.".to_owned();
        if has_broken_up {
            note += "\nA formation that broke up has not survived. Its last members are counted under their species.";
        }
        Section::new("Units", &columns).rows(rows).note(note)
    }

    fn actions(&self) -> Section {
        let rows = self.roster().filter(|(_, stats)| !stats.actions.is_empty()).map(|(name, stats)| {
            let total = crate::stats::pooled(stats.actions.iter().map(|(_, times)| times));
            let words = stats
                .actions
                .iter()
                .map(|(action, times)| format!("{} {}", action.replace('_', " "), whole_percent(share(*times, total))));
            [stats.group.side.clone(), name, words.collect::<Vec<_>>().join(", ")]
        });
        Section::new("Actions chosen", &["", "", ""]).rows(rows)
    }

    fn lines(&self) -> Section {
        let rows = self.ledger.iter().map(|line| [line.line.clone(), count(line.attacks), percent(line.rate)]);
        Section::new(format!("Ledger lines, on {}", counted(self.attacks, "attack")), &["", ">", ">"]).rows(rows)
    }

    fn to_watch(&self) -> Section {
        let seed = if self.seed == 1 { String::new() } else { format!("--seed {} ", self.seed) };
        let rows = self
            .notable
            .iter()
            .map(|pick| [pick.kind.to_owned(), format!("{seed}--battle {}", pick.battle), pick.note.clone()]);
        Section::new("Worth watching with hexfray run", &["", "", ""]).rows(rows)
    }
}

fn histogram(heading: String, unit: &str, histogram: &Histogram, most_bins: usize) -> Section {
    let (bins, total) = (histogram.bins(most_bins), histogram.total());
    let rows = bins.iter().map(|bin| [bin.to_string(), percent(share(bin.count, total))]);
    let plot = Plot::Histogram(bins.iter().map(|bin| share(bin.count, total)).collect());
    Section::new(heading, &[unit, ">Battles"]).rows(rows).plot(plot)
}
