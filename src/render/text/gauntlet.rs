//! Where parties fall.

use std::cmp::Ordering;

use crate::render::text::figures::{Notation, bar, cells, count, counted, decimal, percent};
use crate::render::text::{Section, ToText, headings};
use crate::stats::{Confidence, Estimate, Scale, leader};
use crate::study::gauntlet::{BattleResult, GauntletComparison, GauntletResult, MemberResult};

impl GauntletResult {
    fn label(&self, index: usize) -> String {
        format!("{}. {}", index + 1, self.battles[index].name)
    }
}

impl ToText for GauntletResult {
    fn title(&self) -> String {
        format!(
            "{}: {} of {}, seed {}",
            self.name,
            counted(self.runs, "run"),
            counted(self.battles.len() as u64, "battle"),
            self.seed
        )
    }

    fn verdict(&self) -> String {
        let rate = Notation::RATE.brief(Some(Estimate { value: self.completion_rate, interval: self.interval }));
        let worst = self.deadliest().map(|index| {
            let (BattleResult { name, fall_rate, .. }, number) = (&self.battles[index], index + 1);
            let share = percent(fall_rate.value);
            match leader(&self.falls(), Confidence::DEFAULT) {
                Some(_) => format!(" It falls most often in battle {number}, {name}: {share} of runs end there."),
                None => format!(" No battle clearly ends the most runs: {share} end in battle {number}, {name}."),
            }
        });
        format!("{} comes through {rate} of runs.{}", self.party, worst.unwrap_or_default())
    }

    fn sections(&self) -> Vec<Section> {
        let outcome = |(index, battle): (usize, &BattleResult)| {
            let (won, ended) = (Notation::RATE.brief(battle.win_rate), Notation::RATE.brief(Some(battle.fall_rate)));
            let first = battle.first_fall.map(|run| run.to_string()).unwrap_or_default();
            [self.label(index), count(battle.reached), won, ended, first, bar(battle.fall_rate.value, 20)]
        };
        let state = |(index, battle): (usize, &BattleResult)| {
            let means = [decimal(battle.standing, 1), percent(battle.health), percent(battle.energy)];
            let [standing, health, energy] = means.map(|mean| if battle.reached > 0 { mean } else { "-".to_owned() });
            [self.label(index), battle.day.to_string(), battle.scene.to_string(), standing, health, energy]
        };
        let deaths = |member: &MemberResult| {
            let unclear = || if member.death_rate.value > 0.0 { "unclear".to_owned() } else { String::new() };
            let place = leader(&member.deaths, Confidence::joint(self.members.len()))
                .map_or_else(unclear, |index| self.label(index));
            [member.name.clone(), Notation::RATE.brief(Some(member.death_rate)), place]
        };
        let undecided: u64 = self.battles.iter().map(|battle| battle.draws + battle.timeouts).sum();
        let note = (undecided > 0)
            .then(|| format!("{} ended in a draw or a timeout, and not in a defeat.", counted(undecided, "run")));
        let watch = self.deadliest().map(|_| "`hexfray run FILE --battle N` shows how run N ends.".to_owned());
        vec![
            Section::new(
                "Where runs end",
                &["Battle", ">Reached", ">Won, if reached", ">Runs that end here", ">First", ""],
            )
            .rows(self.battles.iter().enumerate().map(outcome))
            .note(note.into_iter().chain(watch).collect::<Vec<_>>().join(" ")),
            Section::new(
                "The party as each battle starts",
                &["Battle", ">Day", ">Scene", ">Can fight", ">Health", ">Energy"],
            )
            .rows(self.battles.iter().enumerate().map(state)),
            Section::new("Who dies", &["Member", ">Of all runs", "Most often in"])
                .rows(self.members.iter().map(deaths)),
        ]
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let row = |(number, battle): (u64, &BattleResult)| {
            let BattleResult { day, scene, reached, wins, defeats, draws, timeouts, .. } = *battle;
            let counts =
                [day.into(), scene.into(), reached, wins, defeats, draws, timeouts].map(|count| count.to_string());
            let means = [battle.standing, battle.health, battle.energy].map(|mean| mean.to_string());
            let rates = [cells(battle.win_rate), cells(Some(battle.fall_rate))].concat();
            [&[number.to_string(), battle.name.clone()][..], &counts, &rates, &means].concat()
        };
        let names = "battle name day scene reached wins defeats draws timeouts win_rate win_low win_high \
                     fall_rate fall_low fall_high standing health energy";
        [headings(&names.split(' ').collect::<Vec<_>>())].into_iter().chain((1..).zip(&self.battles).map(row)).collect()
    }
}

impl ToText for GauntletComparison {
    fn title(&self) -> String {
        let Self { base, variant, .. } = self;
        let other = if base.name == variant.name { String::new() } else { format!(" and {}", variant.name) };
        format!("{}{other}: {} each way on the same dice, seed {}", base.name, counted(base.runs, "run"), base.seed)
    }

    fn verdict(&self) -> String {
        let by = Notation::Change(Scale::Rate).phrase(self.difference);
        let [from, to] = Notation::RATE.apart([self.base.completion_rate, self.variant.completion_rate]);
        let change = match self.difference.map_or(Ordering::Equal, Estimate::sign) {
            Ordering::Greater => format!("rises from {from} to {to}"),
            Ordering::Less => format!("falls from {from} to {to}"),
            Ordering::Equal => format!("shows no clear change from {from}"),
        };
        format!("The share of runs that {} comes through {change}: {by}.", self.variant.party)
    }

    fn sections(&self) -> Vec<Section> {
        let named = |(name, result): (&str, &GauntletResult)| {
            let sections = result.sections().into_iter();
            sections
                .map(move |own| Section { heading: format!("{name}: {}", own.heading.to_lowercase()), ..own })
                .collect()
        };
        let [base, variant]: [Vec<_>; 2] = [("Base", &self.base), ("Variant", &self.variant)].map(named);
        base.into_iter().zip(variant).flat_map(<[Section; 2]>::from).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let [base, variant] = [&self.base, &self.variant].map(ToText::sheet);
        let names = std::iter::once("gauntlet").chain(std::iter::repeat("base"));
        let rows = names.zip(base).chain(variant.into_iter().skip(1).map(|row| ("variant", row)));
        rows.map(|(name, row)| [vec![name.to_owned()], row].concat()).collect()
    }
}
