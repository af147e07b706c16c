//! One study under several policies.

use super::{Section, ToText, listed};
use crate::study::{AcrossPolicies, Flip, PolicyResult};

impl<T: ToText> ToText for AcrossPolicies<T> {
    fn title(&self) -> String {
        self.policies.first().map(|under| under.result.title()).unwrap_or_default()
    }

    fn verdict(&self) -> String {
        let names = listed(self.policies.iter().map(|under| &under.policy));
        let flips = match self.flips.len() {
            _ if self.policies.len() < 2 => format!("Only {names} has been played."),
            0 => format!("No conclusion flips between {names}."),
            1 => format!("A conclusion flips between {names}, so it depends on how the units are played."),
            many => format!("{many} conclusions flip between {names}, so they depend on how the units are played."),
        };
        match self.unconfirmed.len() {
            0 => flips,
            1 => flips + " One is clear under some policies only.",
            many => format!("{flips} {many} are clear under some policies only."),
        }
    }

    fn sections(&self) -> Vec<Section> {
        let columns: Vec<_> =
            ["Question"].into_iter().chain(self.policies.iter().map(|under| under.policy.as_str())).collect();
        let table = |(heading, flips): (&str, &Vec<Flip>)| {
            let rows = flips.iter().map(|flip| [std::slice::from_ref(&flip.question), &flip.answers].concat());
            Section::new(heading, &columns)
                .rows(rows)
                .note("These answers allow for the number of questions and policies.")
                .shortened()
                .unless_empty()
        };
        let each = self.policies.iter().flat_map(|PolicyResult { policy, result }| {
            let opening = Section { heading: format!("Under {policy}"), ..Section::remark(result.verdict()) };
            // Each must stay under its policy's heading.
            let own = result.sections().into_iter().map(|section| Section { is_detail: false, ..section });
            std::iter::once(opening).chain(own)
        });
        let tables = [("Flips", &self.flips), ("Clear under some policies only", &self.unconfirmed)];
        tables.into_iter().filter_map(table).chain(each).collect()
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let mut sheet = Vec::new();
        for PolicyResult { policy, result } in &self.policies {
            let labels = std::iter::once("policy").chain(std::iter::repeat(policy.as_str()));
            let rows = labels.zip(result.sheet()).map(|(label, row)| [vec![label.to_owned()], row].concat());
            sheet.extend(rows.skip(sheet.len().min(1)));
        }
        sheet
    }
}
