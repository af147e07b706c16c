//! Where parties fall.

use crate::render::text::figures::{Notation, bar, cells, count, counted, decimal, percent};
use crate::render::text::{Section, ToText, headings};
use crate::stats::{Confidence, Estimate, leader};
use crate::study::gauntlet::{BattleResult, GauntletResult, MemberResult};

/// The index of the largest count, unless all are 0; the first among equals.
fn commonest(counts: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator) -> Option<usize> {
    counts.enumerate().rev().max_by_key(|(_, count)| *count).filter(|(_, count)| *count > 0).map(|(index, _)| index)
}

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
        let falls: Vec<_> = self.battles.iter().map(|battle| battle.reached - battle.wins).collect();
        let worst = commonest(falls.iter().copied()).map(|index| {
            let (BattleResult { name, fall_rate, .. }, number) = (&self.battles[index], index + 1);
            let share = percent(fall_rate.value);
            match leader(&falls, Confidence::DEFAULT) {
                Some(_) => format!(" It falls most often in battle {number}, {name}: {share} of runs end there."),
                None => format!(" No battle clearly ends the most runs: {share} end in battle {number}, {name}."),
            }
        });
        format!("{} comes through {rate} of runs.{}", self.party, worst.unwrap_or_default())
    }

    fn sections(&self) -> Vec<Section> {
        let outcome = |(index, battle): (usize, &BattleResult)| {
            let (won, ended) = (Notation::RATE.brief(battle.win_rate), Notation::RATE.brief(Some(battle.fall_rate)));
            [self.label(index), count(battle.reached), won, ended, bar(battle.fall_rate.value, 20)]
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
        let note = format!("{} ended in a draw or a timeout, and not in a defeat.", counted(undecided, "run"));
        vec![
            Section::new("Where runs end", &["Battle", ">Reached", ">Won, if reached", ">Runs that end here", ""])
                .rows(self.battles.iter().enumerate().map(outcome))
                .note(if undecided > 0 { note } else { String::new() }),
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
