//! The best armies, their answers, and the mixes.

use super::figures::{Notation, cells, count, counted, percent};
use super::{Section, ToText, headings, listed};
use crate::stats::Estimate;
use crate::study::armies::{ArmiesResult, ArmyList, Contender, Mix, SpeciesUse, Taken};

/// A mix's shares are rough, so they get no decimals.
fn rough(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// The share, units, cost and win rate of each army of a mix, and of the best army found if that is another.
pub(super) fn mix_rows(mix: &Mix) -> impl Iterator<Item = [String; 4]> {
    let row = |share: String, Contender { army, against_mix, .. }: &Contender| {
        let rate = against_mix.map(|rate| Notation::RATE.brief(Some(rate))).unwrap_or_default();
        [share, army.to_string(), army.cost.to_string(), rate]
    };
    let other = mix.best.iter().filter(|best| mix.armies.iter().all(|own| own.army.army != best.army));
    mix.armies
        .iter()
        .map(move |own| row(rough(own.share), &own.army))
        .chain(other.map(move |best| row("rival".to_owned(), best)))
}

/// A warning if some army still clearly gains against a mix, or if the search ran out of rounds while armies did.
pub(super) fn unsettled(mixes: &[Mix]) -> Option<Section> {
    let gains = mixes.iter().filter_map(|mix| Some((mix, mix.gain()?)));
    let doubtful = gains.filter(|(mix, gain)| !mix.settled || gain.sign().is_gt());
    let (mix, gain) = doubtful.max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    Some(Section::warning(format!(
        "the mixes may not be the last word. After {}, the best army found for {} gains {} on its mix against {}. More \
         --rounds and --search-battles look further.",
        counted(mix.rounds.into(), "round"),
        mix.side,
        Notation::POINTS.phrase(Some(gain)),
        mix.against,
    )))
}

fn words(taken: Option<Taken>) -> &'static str {
    match taken {
        Some(Taken::Required) => "required",
        Some(Taken::Always) => "always",
        Some(Taken::InMix) => "in the mix",
        Some(Taken::NotClearlyBehind) => "not clearly behind",
        Some(Taken::Never) => "never",
        None => "",
    }
}

impl ToText for ArmiesResult {
    fn title(&self) -> String {
        let [first, second] = &self.sides;
        format!(
            "{}: armies of {first} and {second}, {} for each figure, seed {}",
            self.scenario,
            counted(self.battles, "fresh battle"),
            self.seed
        )
    }

    fn verdict(&self) -> String {
        let Some(best) = self.armies.first() else { return "No army has been tried yet.".to_owned() };
        let other = &self.sides[usize::from(self.sides[0] == best.side)];
        let mut sentences = vec![match best.estimate() {
            Some(rate) => format!(
                "The best army found is {} for {}, which wins {} against {other} as the scenario has it.",
                best.army,
                best.side,
                Notation::RATE.phrase(Some(rate))
            ),
            None => format!("The best army so far is {} for {}, which has not been measured.", best.army, best.side),
        }];
        if let [Mix { side, against_mix: Some(rate), .. }, _] = &self.mixes[..] {
            sentences.push(format!("If both choose well, {side} wins {}.", Notation::RATE.phrase(Some(*rate))));
        }
        for (taken, how) in [(Taken::Never, "never"), (Taken::Always, "always")] {
            let own = self.mixes.iter().filter(|mix| mix.taken(taken).next().is_some());
            sentences.extend(own.map(|mix| format!("{} {how} takes {}.", mix.side, listed(mix.taken(taken)))));
        }
        sentences.join(" ")
    }

    fn sections(&self) -> Vec<Section> {
        let rule = Section::remark(
            "A mix is what to buy by lot, if the other side chooses well and neither sees the other's army. Against a mix \
             or an army, a draw or a timeout counts as half a win. A species is never or always taken only if the best \
             army found with or without it wins clearly less than the mix, and by more than 5 points.",
        );
        let mixes = self.mixes.iter().flat_map(|mix| [mix_section(mix), species_section(mix)]);
        let tables = [self.ranking(), self.answers()].into_iter().chain(mixes).filter_map(Section::unless_empty);
        tables.chain(Some(rule).filter(|_| !self.mixes.is_empty())).chain(unsettled(&self.mixes)).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let mut sheet =
            vec![headings(&["kind", "side", "species", "taken", "share", "army", "cost", "win_rate", "low", "high"])];
        let mut add = |labels: [&str; 4], share: Option<f64>, army: Option<&ArmyList>, rate: Option<Estimate>| {
            let (units, cost) = army.map(|army| (army.to_string(), army.cost.to_string())).unwrap_or_default();
            let share = share.map(|share| share.to_string()).unwrap_or_default();
            sheet.push([&headings(&labels)[..], &[share, units, cost], &cells(rate)].concat());
        };
        self.armies.iter().for_each(|own| add(["best", &own.side, "", ""], None, Some(&own.army), own.estimate()));
        self.answers
            .iter()
            .for_each(|own| add(["answer", &own.side, "", ""], None, Some(&own.army), Some(own.estimate())));
        for mix in &self.mixes {
            add(["mix", &mix.side, "", ""], None, None, mix.against_mix);
            let mut contender = |kind, [species, taken]: [&str; 2], share, own: Option<&Contender>| {
                add(
                    [kind, &mix.side, species, taken],
                    share,
                    own.map(|own| &own.army),
                    own.and_then(|own| own.against_mix),
                );
            };
            mix.armies.iter().for_each(|own| contender("in_mix", ["", ""], Some(own.share), Some(&own.army)));
            contender("against_mix", ["", ""], None, mix.best.as_ref());
            for own in &mix.species {
                contender("species", [&own.name, words(own.taken)], Some(own.share), own.best_with.as_ref());
            }
        }
        sheet
    }
}

impl ArmiesResult {
    fn ranking(&self) -> Section {
        let rows = self.armies.iter().map(|own| {
            let [rate, interval] = Notation::RATE.pair(own.estimate());
            [own.side.clone(), own.army.to_string(), own.army.cost.to_string(), rate, interval]
        });
        let columns = ["Side", "Army", ">Cost", ">Win rate", ">Interval"];
        Section::new("The best against the other side as the scenario has it", &columns).rows(rows)
    }

    fn answers(&self) -> Section {
        let rows = self.answers.iter().map(|own| {
            [
                own.against.to_string(),
                own.side.clone(),
                own.army.to_string(),
                Notation::RATE.brief(Some(own.estimate())),
            ]
        });
        Section::new("What answers the best", &["Against", "Side", "Buys", ">And wins"]).rows(rows)
    }
}

fn mix_section(mix: &Mix) -> Section {
    let whole = mix.against_mix.map(|rate| format!("The mix wins {}. ", Notation::RATE.phrase(Some(rate))));
    let possible = mix.possible.map(|armies| format!("Armies that the budget allows: {}. ", count(armies)));
    let has_rival = mix_rows(mix).count() > mix.armies.len();
    let rival = has_rival.then(|| "The rival is the best army of the last search.".to_owned());
    Section::new(format!("The mix of {}", mix.side), &[">Share", "Army", ">Cost", ">Against the other mix"])
        .rows(mix_rows(mix))
        .note([whole, possible, rival].into_iter().flatten().collect::<String>().trim_end())
}

fn species_section(mix: &Mix) -> Section {
    let row = |own: &SpeciesUse| {
        let trial = match (&own.best_without, &own.best_with) {
            (Some(army), _) => Some(("without", army)),
            (None, Some(army)) if own.presence == 0.0 => Some(("with", army)),
            _ => None,
        };
        let (army, rate) = trial
            .map(|(how, own)| (format!("{how}: {}", own.army), own.against_mix.map(|rate| percent(rate.value))))
            .unwrap_or_default();
        [own.name.clone(), rough(own.share), words(own.taken).to_owned(), army, rate.unwrap_or_default()]
    };
    let rates =
        mix.species.iter().flat_map(|own| own.best_with.iter().chain(&own.best_without)).map(|own| own.against_mix);
    Section::new(format!("The species of {}", mix.side), &["Species", ">Spent", "Taken", "The best army", ">Wins"])
        .rows(mix.species.iter().map(row))
        .note(Notation::RATE.widest(&[rates.collect()]))
}
