//! The best way to play one side that a short search can find, against the others as they are.

use crate::scenario::Lessons;
use crate::stats::evolution::mixed;
use crate::stats::{Confidence, Scale};
use crate::study::axis::{Setting, path_key};
use crate::study::practice::Training;
use crate::study::runner::{OwnPolicies, Runner};
use crate::study::wins::WinShift;
use crate::{Blueprint, Scenario};

/// Simple ways to play, each with its description. A wait ends after some rounds, so that it cannot stall a battle.
const RIVALS: [(&str, &str); 10] = [
    ("playing as a Tactician", "Tactician(aggression: 1, caution: 1, flee_below: 0, objectives: true)"),
    ("walking up and attacking", "Brute"),
    ("ignoring risk", "Tactician(caution: 0)"),
    ("taking more care", "Tactician(caution: 2.5)"),
    ("attacking more", "Tactician(aggression: 2)"),
    ("ignoring the objectives", "Tactician(objectives: false)"),
    (
        "ganging up on the weakest",
        "Script([(when: Below(Energy(Me), 4), do: Rest), (do: Attack(Weakest([Enemies, Within(4)]))), (do: Auto)])",
    ),
    (
        "defending until the enemy is near",
        "Script([(when: All([Below(Round, 13), Not(Exists([Enemies, Within(3)]))]), do: Defend), (do: Auto)])",
    ),
    (
        "resting until the enemy comes",
        "Script([(when: All([Below(Round, 13), Not(Exists([Enemies, Within(6)]))]), do: Rest), (do: Auto)])",
    ),
    (
        "gathering before the fight",
        "Script([(when: All([Below(Round, 15), Not(Exists([Enemies, Within(4)])), Above(Distance(Allies), 2)]), \
         do: Approach(Nearest(Allies))), (do: Auto)])",
    ),
];

/// Another way for one side to play.
#[derive(Clone)]
pub(super) struct Rival {
    /// Such as "ignoring risk".
    pub description: String,
    /// The policy that takes the place of the side's own, if one does.
    pub policy: Option<&'static str>,
    /// What practice taught on top of that, as RON.
    pub learned: Option<String>,
    pub scenario: Scenario,
}

/// A search for one side.
pub(super) struct Race<'a> {
    pub runner: &'a Runner,
    pub blueprint: &'a Blueprint,
    /// The blueprint's scenario, with the `lessons` of any practice that the audit itself was asked for.
    pub base: &'a Scenario,
    pub lessons: &'a Lessons,
    pub side: usize,
    /// The user's policies of the other sides.
    pub own_policies: OwnPolicies,
    /// Dice that are not the audit's own, and the battles of a final.
    pub seed: u64,
    pub battles: u64,
}

impl Race<'_> {
    /// The rival that won most, unless none beat the side's own way. It was picked for its luck too, so its gain must
    /// be measured on other dice.
    pub(super) fn best(&self) -> Option<Rival> {
        const FINALISTS: usize = 2;
        let rivals = RIVALS.into_iter().filter_map(|(description, policy)| self.rival(description, policy));
        let mut heat = self.ranked(rivals.collect(), mixed(self.seed, 0), self.battles.div_ceil(4));
        let clear = Confidence::joint(heat.len());
        let clearly_better = heat.iter().filter(|(_, shift)| shift.wins.direction(Scale::Rate, clear).is_gt());
        let own_way = Rival { description: String::new(), policy: None, learned: None, scenario: self.base.clone() };
        let tactician = heat.iter().filter(|(rival, _)| rival.policy == Some(RIVALS[0].1)).map(|(rival, _)| rival);
        // Practice starts from the best way that can learn.

        let practised = clearly_better
            .map(|(rival, _)| rival)
            .chain([&own_way])
            .chain(tactician)
            .find(|start| self.training(start).teaches(self.side))
            .and_then(|start| self.practised(start));

        heat.truncate(FINALISTS);
        let finalists = heat.into_iter().map(|(rival, _)| rival).chain(practised).collect();
        let (winner, shift) = self.ranked(finalists, mixed(self.seed, 1), self.battles).into_iter().next()?;
        (shift.change().value > 0.0).then_some(winner)
    }

    /// None if the scenario cannot have that policy.
    fn rival(&self, description: &str, policy: &'static str) -> Option<Rival> {
        let side = path_key(self.base.sides().nth(self.side)?);
        let of_side = Setting::default().with(&format!("sides.{side}.policy"), &policy.into());
        // A unit's or a species' own policy would win over the side's.
        let of_units = of_side.with(&format!("sides.{side}.units.*.policy"), &policy.into());
        let scenario = [of_units, of_side].iter().find_map(|setting| setting.build(self.blueprint, "audit").ok())?;
        let scenario = scenario.with_lessons(self.lessons);
        Some(Rival { description: description.to_owned(), policy: Some(policy), learned: None, scenario })
    }

    fn training(&self, start: &Rival) -> Training<'_> {
        Training::new(self.runner, &start.scenario, &self.own_policies, |side| side == self.side)
    }

    /// None if practice finds nothing that clearly wins more.
    fn practised(&self, start: &Rival) -> Option<Rival> {
        let training = self.training(start);
        let budget = training.budget().ok()?;
        self.runner.monitor.expect(training.trials(budget));
        let lessons = training.run(mixed(self.runner.practice.settings.seed, u64::MAX), budget);
        let learned = lessons.0.first()?[self.side].as_ref()?;
        Some(Rival {
            description: start
                .policy
                .map_or("practice".to_owned(), |_| format!("{}, with practice", start.description)),
            policy: start.policy,
            learned: Some(start.scenario.compiled(0).learned_as_ron(self.side, learned)),
            scenario: start.scenario.with_lessons(&lessons),
        })
    }

    /// The best first.
    fn ranked(&self, rivals: Vec<Rival>, seed: u64, battles: u64) -> Vec<(Rival, WinShift)> {
        let scenarios: Vec<_> = rivals.iter().map(|rival| rival.scenario.clone()).collect();
        self.runner.monitor.expect(battles);
        let shifts = self.runner.win_shifts(self.base, &scenarios, &self.own_policies, seed, 0..battles);
        let mut ranked: Vec<_> = rivals.into_iter().zip(shifts.iter().map(|sides| sides[self.side])).collect();
        ranked.sort_by(|(_, a), (_, b)| b.wins.variant.mean().total_cmp(&a.wins.variant.mean()));
        ranked
    }
}
