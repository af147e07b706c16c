//! One study under several policies.

use super::figures::counted;
use super::{Account, Section};
use crate::study::policies::{Repeated, Under};

impl<T: Account> Account for Repeated<T> {
    fn title(&self) -> String {
        self.policies.first().map(|under| under.result.title()).unwrap_or_default()
    }

    fn verdict(&self) -> String {
        let names = self.policies.iter().map(|under| under.policy.as_str()).collect::<Vec<_>>().join(" and ");
        match self.flips.len() {
            0 => format!("No conclusion flips between {names}."),
            1 => format!("A conclusion flips between {names}, so it depends on how the units are played."),
            many => format!(
                "{} flip between {names}, so they depend on how the units are played.",
                counted(many as u64, "conclusion")
            ),
        }
    }

    fn sections(&self) -> Vec<Section> {
        let columns: Vec<_> =
            ["Question"].into_iter().chain(self.policies.iter().map(|under| under.policy.as_str())).collect();
        let rows = self.flips.iter().map(|flip| [std::slice::from_ref(&flip.question), &flip.answers].concat());
        let each = self.policies.iter().flat_map(|Under { policy, result }| {
            let opening = Section { heading: format!("Under {policy}"), ..Section::remark(result.verdict()) };
            std::iter::once(opening).chain(result.sections())
        });
        Section::new("Flips", &columns).rows(rows).unless_empty().into_iter().chain(each).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let mut sheet = Vec::new();
        for Under { policy, result } in &self.policies {
            let labels = std::iter::once("policy").chain(std::iter::repeat(policy.as_str()));
            let rows = labels.zip(result.sheet()).map(|(label, row)| [vec![label.to_owned()], row].concat());
            sheet.extend(rows.skip(sheet.len().min(1)));
        }
        sheet
    }
}
