//! An audit.

use super::figures::{Notation, cells, counted, percent};
use super::upgrade::advice;
use super::{Section, ToText, headings};
use crate::stats::Estimate;
use crate::study::{AuditResult, AuditedSide};

impl ToText for AuditResult {
    fn title(&self) -> String {
        format!("{}: {} for each figure, seed {}", self.scenario, counted(self.battles, "battle"), self.seed)
    }

    fn verdict(&self) -> String {
        let Some(first) = self.sides.first() else { return String::new() };
        let rate = format!("The win rate of {} is {}", first.name, percent(first.win_rate));
        let play = match self.sides.iter().any(|side| side.gain.sign().is_gt()) {
            true => {
                format!("{rate}, but runs from {} with how well the sides play.", Notation::RATE.range(first.range))
            }
            false => format!("{rate}, and no clearly better way to play was found for any side."),
        };
        let tried = counted(self.upgrades as u64, "upgrade");
        match self.harmful_upgrades.len() {
            _ if self.upgrades == 0 => format!("{play} There was no upgrade to try."),
            0 => format!("{play} Of {tried}, none clearly harms its side."),
            1 => format!("{play} Of {tried}, 1 harms its side."),
            many => format!("{play} Of {tried}, {many} harm their sides."),
        }
    }

    fn sections(&self) -> Vec<Section> {
        const NOTE: &str = "A gain is in percentage points, on fresh dice, while the other sides play as before. \
            It is a lower bound: a good player may gain more, and the range may be wider.";
        let rows = self.sides.iter().map(|side| {
            let [gain, interval] = match side.better_play {
                Some(_) => Notation::POINTS.pair(Some(side.gain)),
                None => ["none".to_owned(), String::new()],
            };
            let way = side.better_play.as_ref().map(|play| play.description.clone()).unwrap_or_default();
            [side.name.clone(), percent(side.win_rate), Notation::RATE.range(side.range), gain, interval, way]
        });
        let play = Section::new("Playing better", &["Side", ">Win rate", ">Range", ">Gain", ">95% interval", "By"])
            .rows(rows)
            .note(NOTE);
        std::iter::once(play).chain(self.harms()).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let row = |measure: &str, side: &str, detail: &str, figures: [String; 3], battle: Option<u64>| {
            let battle = battle.map(|battle| battle.to_string()).unwrap_or_default();
            [headings(&[measure, side, detail]), figures.into(), vec![battle]].concat()
        };
        let sides = self.sides.iter().flat_map(
            |&AuditedSide { ref name, win_rate: value, interval, gain, ref better_play, range }| {
                let way = better_play.as_ref().map_or("", |play| &play.description);
                [
                    row("win_rate", name, "", cells(Some(Estimate { value, interval })), None),
                    row("range", name, "", cells(Some(Estimate { value, interval: range })), None),
                    row("gain", name, way, cells(Some(gain)), None),
                ]
            },
        );
        let harms = self.harmful_upgrades.iter();
        let harms = harms.map(|harm| {
            row("harmful_upgrade", &harm.side, &harm.with.join(" "), cells(Some(harm.change())), harm.battle)
        });
        let names = headings(&["measure", "side", "detail", "value", "low", "high", "battle"]);
        std::iter::once(names).chain(sides).chain(harms).collect()
    }
}

impl AuditResult {
    fn harms(&self) -> Option<Section> {
        let worst = self.harmful_upgrades.first()?;
        let rows = self.harmful_upgrades.iter().map(|harm| {
            let [change, interval] = Notation::POINTS.pair(Some(harm.change()));
            let battle = harm.battle.map(|battle| format!("--battle {battle}")).unwrap_or_default();
            [harm.with.join(" "), harm.side.clone(), change, interval, battle]
        });
        let practice = if worst.practised { " --practice" } else { "" };
        let note = format!(
            "The side wins that battle without the upgrade, and not with it. \
             Watch it with hexfray run --seed {}{practice}, and the upgrade as --set. {}",
            self.seed,
            advice(worst)
        );
        Some(
            Section::new("Harmful upgrades", &["Upgrade", "Side", ">Change", ">95% interval", "Watch"])
                .rows(rows)
                .note(note),
        )
    }
}
