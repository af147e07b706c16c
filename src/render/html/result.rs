//! What each result's page has besides its tables.

use maud::{Markup, html};

use super::curves;
use super::section::EvenCell;
use crate::render::text::ToText;
use crate::render::text::figures::counted;
use crate::study::armies::ArmiesResult;
use crate::study::gauntlet::{GauntletComparison, GauntletResult};
use crate::study::league::LeagueResult;
use crate::study::price::PricingResult;
use crate::study::{
    AcrossPolicies, AuditResult, Comparison, MatrixResult, PracticeResult, SampleBattle, Summary, SweepResult,
    TestResult, Tuning, WeightsResult,
};

/// A result that can have a page.
pub(crate) trait ToHtml: ToText {
    /// Whether the figures are estimates with intervals.
    fn has_intervals(&self) -> bool {
        true
    }

    /// The user's own words that the verdict's first sentence may hold. Without them the whole verdict is the headline.
    fn names(&self) -> Option<Vec<String>> {
        None
    }

    /// What comes before the result's tables.
    fn opening(&self, _samples: &[SampleBattle]) -> Markup {
        Markup::default()
    }

    /// What comes before the tables of the same study under each of several policies.
    fn opening_across(results: &[(&str, &Self)], samples: &[SampleBattle]) -> Markup
    where
        Self: Sized,
    {
        results.first().map(|(_, first)| first.opening(samples)).unwrap_or_default()
    }

    /// The cells to mark, in the order of their sections.
    fn even_cells(&self) -> Vec<EvenCell> {
        Vec::new()
    }

    /// Why the sample battle is the one shown.
    fn why_shown(&self) -> String {
        String::new()
    }

    /// Whether the battles are meetings of two species, which have only borrowed the scenario's sides.
    fn is_of_species(&self) -> bool {
        false
    }
}

impl ToHtml for crate::study::BalanceResult {}
impl ToHtml for GauntletComparison {}
impl ToHtml for PricingResult {}
impl ToHtml for TestResult {}
impl ToHtml for WeightsResult {}

impl ToHtml for GauntletResult {
    fn why_shown(&self) -> String {
        let words = self.deadliest().map(|_| "This is the first run that falls in the battle where most do.");
        words.unwrap_or_default().to_owned()
    }
}

impl ToHtml for AuditResult {
    fn names(&self) -> Option<Vec<String>> {
        Some(self.sides.iter().map(|side| side.name.clone()).collect())
    }

    fn why_shown(&self) -> String {
        "The side wins this battle without the most harmful upgrade, and not with it. Both are fought on the same dice."
            .to_owned()
    }
}

impl ToHtml for PracticeResult {
    fn why_shown(&self) -> String {
        "This is the first battle that the gains were measured on. Both are fought on the same dice.".to_owned()
    }
}

impl ToHtml for Tuning {
    fn why_shown(&self) -> String {
        "This is the first battle at the value that comes nearest to the target.".to_owned()
    }
}

impl ToHtml for Summary {
    fn names(&self) -> Option<Vec<String>> {
        Some(self.alliances.iter().map(|alliance| alliance.name.clone()).collect())
    }

    fn why_shown(&self) -> String {
        match self.notable.iter().find(|pick| pick.kind == "closest") {
            Some(pick) if self.battles > 1 => {
                format!("Chosen as the closest win in {}: {}.", counted(self.battles, "battle"), pick.note)
            }
            _ if self.battles > 1 => "Nobody won any battle, so this is the first.".to_owned(),
            _ => "This is the only battle.".to_owned(),
        }
    }
}

impl ToHtml for Comparison {
    fn names(&self) -> Option<Vec<String>> {
        Some(self.with.iter().chain([&self.heading.measure.name]).cloned().collect())
    }

    fn opening(&self, samples: &[SampleBattle]) -> Markup {
        let [base, variant] = samples else { return Markup::default() };
        let rows = self.with.iter().filter_map(|change| {
            let ((path, before), (_, after)) = (base.values_set_by(change)?, variant.values_set_by(change)?);
            Some([path, before.join(" or "), after.join(" or ")])
        });
        html! {
            section.wide {
                h2 { "What changed" }
                dl.changes {
                    @for [path, before, after] in rows {
                        div { dt { code { (path) } } dd { "from " strong { (before) } " to " strong { (after) } } }
                    }
                }
            }
        }
    }

    fn why_shown(&self) -> String {
        match self.winners_changed {
            0 => "No battle's winner changed, so this is the first. Both are fought on the same dice.".to_owned(),
            1 => "Chosen as the only battle whose winner changed. Both are fought on the same dice.".to_owned(),
            many => format!(
                "Chosen as the first of the {} whose winner changed. Both are fought on the same dice.",
                counted(many, "battle")
            ),
        }
    }
}

impl ToHtml for SweepResult {
    fn names(&self) -> Option<Vec<String>> {
        let values = self.axes.iter().flat_map(|axis| &axis.values).map(ToString::to_string);
        let paths = self.axes.iter().map(|axis| axis.path.clone());
        let brief = self.cells.first().into_iter().flat_map(|cell| cell.set.brief().0).map(|(path, _)| path);
        Some(values.chain(paths).chain(brief).chain([self.heading.measure.name.clone()]).collect())
    }

    fn opening(&self, _: &[SampleBattle]) -> Markup {
        curves::section(&[("", self)])
    }

    fn opening_across(results: &[(&str, &Self)], _: &[SampleBattle]) -> Markup {
        curves::section(results)
    }

    fn even_cells(&self) -> Vec<EvenCell> {
        let even =
            curves::most_even(self).map(|index| EvenCell { index, estimate: self.cells[index].win_rates.metric });
        even.into_iter().collect()
    }

    fn why_shown(&self) -> String {
        "This is the first battle of the cell in which the sides are nearest to even.".to_owned()
    }
}

impl ToHtml for MatrixResult {
    fn names(&self) -> Option<Vec<String>> {
        let labels = self.tables.iter().map(|grid| &grid.label);
        Some(self.rows.iter().chain(&self.columns).chain(labels).cloned().collect())
    }

    fn why_shown(&self) -> String {
        match (self.is_of_species(), self.rows.len()) {
            (true, 1) => "This is a battle of the only species against itself.",
            (true, _) => "This is a battle of the two species whose result is nearest to a half.",
            (false, _) => "This is the first battle of the cell that differs most from the baseline.",
        }
        .to_owned()
    }

    fn is_of_species(&self) -> bool {
        self.axes == ["species", "opponent"]
    }
}

impl ToHtml for LeagueResult {
    fn names(&self) -> Option<Vec<String>> {
        Some(self.standings.iter().map(|standing| standing.faction.clone()).collect())
    }

    fn why_shown(&self) -> String {
        "This is a battle of the least even matchup.".to_owned()
    }
}

impl ToHtml for ArmiesResult {
    fn names(&self) -> Option<Vec<String>> {
        let species = self.armies.iter().flat_map(|ranked| ranked.army.units.keys());
        Some(self.sides.iter().chain(species).cloned().collect())
    }

    fn why_shown(&self) -> String {
        "This is the first battle of the best army.".to_owned()
    }
}

impl<T: ToHtml> ToHtml for AcrossPolicies<T> {
    fn names(&self) -> Option<Vec<String>> {
        Some(self.policies.iter().map(|under| under.policy.clone()).collect())
    }

    fn opening(&self, samples: &[SampleBattle]) -> Markup {
        let results: Vec<_> = self.policies.iter().map(|under| (under.policy.as_str(), &under.result)).collect();
        T::opening_across(&results, samples)
    }

    fn even_cells(&self) -> Vec<EvenCell> {
        self.policies.iter().flat_map(|under| under.result.even_cells()).collect()
    }

    fn why_shown(&self) -> String {
        self.policies.first().map(|under| under.result.why_shown()).unwrap_or_default()
    }

    fn is_of_species(&self) -> bool {
        self.policies.first().is_some_and(|under| under.result.is_of_species())
    }
}
