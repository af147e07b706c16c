//! A league's standings and matchups.

use super::armies::{mix_rows, unsettled};
use super::figures::{Notation, cells, count, counted, percent};
use super::{Plot, Section, ToText, headings, listed};
use crate::stats::Scale;
use crate::study::league::{FactionMatchup, Judgement, LeagueResult, Rate, SetupRate};

/// With more undecided battles than this share, the win rates say little of who is stronger.
const MANY_UNDECIDED: f64 = 0.1;

fn marked(rate: &Rate) -> String {
    let mark = match rate.judgement {
        Judgement::High => "▲ ",
        Judgement::Low => "▼ ",
        Judgement::Unclear => "",
    };
    mark.to_owned() + &Notation::RATE.value(rate.estimate())
}

impl ToText for LeagueResult {
    fn title(&self) -> String {
        let cells = counted((self.matchups.len() / 2 * self.first_side.len()) as u64, "cell");
        let armies = if self.best { "the best" } else { "random" };
        format!(
            "{}: a league of {armies} armies, {} in each of {cells}, seed {}",
            self.scenario,
            counted(self.battles, "battle"),
            self.seed
        )
    }

    fn verdict(&self) -> String {
        let rated = |faction: &String| {
            let own = self.standings.iter().find(|own| own.faction == *faction);
            format!("{faction} ({})", percent(own.map_or(0.5, |own| own.rate.win_rate)))
        };
        let lists = [("Strong", &self.strong), ("Weak", &self.weak)].into_iter().filter(|(_, own)| !own.is_empty());
        let mut sentences: Vec<_> =
            lists.map(|(what, own)| format!("{what}: {}.", listed(own.iter().map(rated)))).collect();
        if sentences.is_empty() {
            sentences.push("No faction is clearly strong or weak.".to_owned());
        }
        let uneven = self.matchups.iter().filter(|own| own.rate.judgement == Judgement::High);
        sentences.push(match uneven.max_by(|a, b| a.rate.win_rate.total_cmp(&b.rate.win_rate)) {
            Some(FactionMatchup { faction, against, rate, .. }) => {
                format!("The least even matchup is {faction} against {against}, at {}.", percent(rate.win_rate))
            }
            None => "No matchup is clearly uneven.".to_owned(),
        });
        sentences.extend(self.cycles.iter().take(3).map(|ring| {
            let beaten: Vec<_> = ring[1..].iter().chain(&ring[..1]).map(String::as_str).collect();
            format!("There is a cycle: {} beats {}.", ring[0], beaten.join(", which beats "))
        }));
        if !self.tilts.is_empty() {
            let mut setups: Vec<&str> = self.tilts.iter().map(|tilt| tilt.setup.as_str()).collect();
            setups.sort_unstable();
            setups.dedup();
            sentences.push(format!("Matchups tilt on {}.", listed(setups)));
        }
        sentences.join(" ")
    }

    fn sections(&self) -> Vec<Section> {
        let beyond = if self.margin > 0.0 {
            format!(" by more than {}", Notation::POINTS.size(self.margin))
        } else {
            String::new()
        };
        let rule = format!(
            "▲ is clearly above 50%{beyond}, and ▼ clearly below. The marks and the tilts allow for {} comparisons, so \
             that all hold together 95 times in 100. A draw or a timeout counts as half a win.",
            count(self.comparisons as u64)
        );
        let tables = [self.standings(), self.matchups(), self.tilts(), self.sides(), self.mixes(), self.unused()];
        let tables = tables.into_iter().filter_map(Section::unless_empty);
        tables.chain([Section::remark(rule)]).chain(self.undecided()).chain(unsettled(&self.mixes)).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let columns =
            ["faction", "against", "setup", "battles", "wins", "undecided", "win_rate", "low", "high", "judgement"];
        let row = |own: &FactionMatchup, setup: &str, rate: &Rate| {
            let counts = [rate.battles, rate.wins, rate.undecided].map(|number| number.to_string());
            let judgement = format!("{:?}", rate.judgement).to_lowercase();
            [&headings(&[&own.faction, &own.against, setup])[..], &counts, &cells(rate.estimate()), &[judgement]]
                .concat()
        };
        let rows = self.matchups.iter().flat_map(|own| {
            let setups = own.setups.iter().filter_map(move |on| Some(row(own, on.setup.as_deref()?, &on.rate)));
            [row(own, "", &own.rate)].into_iter().chain(setups)
        });
        [headings(&columns)].into_iter().chain(rows).collect()
    }
}

impl LeagueResult {
    fn standings(&self) -> Section {
        let rows = self.standings.iter().map(|own| {
            let [_, interval] = Notation::RATE.pair(own.rate.estimate());
            [own.faction.clone(), marked(&own.rate), interval]
        });
        let plot = Plot::Estimates(Notation::RATE, self.standings.iter().map(|own| own.rate.estimate()).collect());
        Section::new("Factions", &["Faction", ">Win rate", ">Interval"]).rows(rows).plot(plot)
    }

    fn matchups(&self) -> Section {
        fn several(setups: &[SetupRate]) -> &[SetupRate] {
            if setups.len() > 1 { setups } else { &[] }
        }
        let mut columns = headings(&["Faction", "Against", ">Win rate", ">Interval"]);
        columns
            .extend(several(&self.first_side).iter().map(|on| format!(">{}", on.setup.as_deref().unwrap_or_default())));
        let rows = self.pairs().map(|own| {
            let [_, interval] = Notation::RATE.pair(own.rate.estimate());
            let setups = several(&own.setups).iter().map(|on| marked(&on.rate));
            [own.faction.clone(), own.against.clone(), marked(&own.rate), interval]
                .into_iter()
                .chain(setups)
                .collect::<Vec<_>>()
        });
        let grid: Vec<Vec<_>> =
            self.pairs().map(|own| several(&own.setups).iter().map(|on| on.rate.estimate()).collect()).collect();
        let section = Section::new("Matchups", &columns).rows(rows);
        match Notation::RATE.widest(&grid) {
            note if note.is_empty() => section,
            note => section.note(note.replacen("No interval", "On one set-up, no interval", 1)).plot(Plot::heat(
                &grid,
                &[],
                Scale::Rate,
            )),
        }
    }

    fn tilts(&self) -> Section {
        let rows = self.tilts.iter().map(|tilt| {
            let [points, interval] = Notation::POINTS.pair(Some(tilt.difference));
            [tilt.setup.clone(), tilt.faction.clone(), tilt.against.clone(), points, interval]
        });
        Section::new("Set-ups that tilt a matchup", &["Set-up", "Favours", "Against", ">Points", ">Joint interval"])
            .rows(rows)
            .shortened()
    }

    fn sides(&self) -> Section {
        let uneven = self.first_side.iter().filter(|on| on.rate.judgement != Judgement::Unclear);
        let rows = uneven.map(|on| [on.setup.clone().unwrap_or_default(), Notation::RATE.brief(on.rate.estimate())]);
        Section::new("Set-ups that favour a side", &["Set-up".to_owned(), format!(">{} wins", self.sides[0])])
            .rows(rows)
            .note("Every faction has each side equally often, so this favours none of them.")
    }

    fn mixes(&self) -> Section {
        let rows = self.mixes.iter().flat_map(|mix| {
            let labels =
                [[mix.side.clone(), mix.against.clone()]].into_iter().chain(std::iter::repeat(Default::default()));
            labels.zip(mix_rows(mix)).map(|(labels, row)| [&labels[..], &row].concat())
        });
        Section::new("The best armies", &["Faction", "Against", ">Share", "Army", ">Cost", ">Against the other mix"])
            .rows(rows)
    }

    /// The species that are in none of their faction's mixes.
    fn unused(&self) -> Section {
        let row = |faction: &String| {
            let mixes: Vec<_> = self.mixes.iter().filter(|mix| mix.side == *faction).collect();
            let is_unused = |(place, _): &(usize, _)| mixes.iter().all(|mix| mix.species[*place].presence == 0.0);
            let species = mixes.first()?.species.iter().enumerate().filter(is_unused);
            let names: Vec<_> = species.map(|(_, species)| species.name.as_str()).collect();
            (!names.is_empty()).then(|| [faction.clone(), names.join(", ")])
        };
        Section::new("In no mix", &["Faction", "Species"])
            .rows(self.standings.iter().filter_map(|own| row(&own.faction)))
            .note("A species may only just have missed. `hexfray armies --factions A,B` measures how far behind it is.")
    }

    fn undecided(&self) -> Option<Section> {
        let share = |own: &&FactionMatchup| crate::stats::share(own.rate.undecided, own.rate.battles);
        let worst =
            self.pairs().max_by(|a, b| share(a).total_cmp(&share(b))).filter(|own| share(own) > MANY_UNDECIDED)?;
        Some(Section::warning(format!(
            "nobody won {} of the battles of {} against {}, which draws its win rate toward 50%.",
            percent(share(&worst)),
            worst.faction,
            worst.against
        )))
    }
}
