//! A scenario's expectations, and how they came out.

use anstyle::AnsiColor;

use super::figures::{Notation, cells, counted};
use super::plot::tinted;
use super::{Section, ToText, headings};
use crate::stats::Scale;
use crate::study::{ExpectationResult, TestResult, TestStatus};

impl ToText for TestResult {
    fn title(&self) -> String {
        format!("{}: {}, seed {}", self.scenario, counted(self.battles, "battle"), self.seed)
    }

    fn verdict(&self) -> String {
        tally(&self.expectations)
    }

    fn sections(&self) -> Vec<Section> {
        vec![table(&self.expectations, &[])]
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let rows = self.expectations.iter().map(|finding| {
            let words =
                [finding.status.to_string(), finding.name.clone().unwrap_or_default(), finding.measure.name.clone()];
            let ends =
                [finding.at_least, finding.at_most].map(|end| end.map(|end| end.to_string()).unwrap_or_default());
            [words.as_slice(), &ends, &cells(finding.metric)].concat()
        });
        std::iter::once(headings(&["status", "name", "metric", "at_least", "at_most", "value", "low", "high"]))
            .chain(rows)
            .collect()
    }
}

/// Such as "2 passed, 0 failed, 1 undecided."
pub(super) fn tally(results: &[ExpectationResult]) -> String {
    let [passed, failed, undecided] = [TestStatus::Pass, TestStatus::Fail, TestStatus::Undecided]
        .map(|status| results.iter().filter(|finding| finding.status == status).count());
    format!("{passed} passed, {failed} failed, {undecided} undecided.")
}

/// A row for each expectation. `before` has the same expectations before a change, or is empty.
pub(super) fn table(results: &[ExpectationResult], before: &[ExpectationResult]) -> Section {
    // The stricter intervals are shown only where the usual ones would not explain a status.
    let is_held_back = |own: &ExpectationResult| own.status_by(own.metric.map(|metric| metric.interval)) != own.status;
    let shows_judged = results.iter().any(is_held_back);
    let rows = results.iter().enumerate().map(|(place, finding)| {
        let colour = match finding.status {
            TestStatus::Pass => AnsiColor::Green,
            TestStatus::Undecided => AnsiColor::Yellow,
            TestStatus::Fail => AnsiColor::Red,
        };
        let [value, interval] = Notation::Level(finding.measure.scale).pair(finding.metric);
        let earlier = before.get(place).map(|own| Notation::Level(own.measure.scale).value(own.metric));
        let judged = finding
            .judged_interval
            .filter(|_| shows_judged)
            .map(|own| Notation::Level(finding.measure.scale).range(own));
        [
            tinted(&finding.status.to_string(), colour),
            finding.label().to_owned(),
            expected(finding),
            earlier.unwrap_or_default(),
            value,
            interval,
            judged.unwrap_or_default(),
            finding.army.as_ref().map(ToString::to_string).unwrap_or_default(),
        ]
    });
    let open = || results.iter().filter(|finding| finding.status == TestStatus::Undecided);
    let wants_certainty = |finding: &ExpectationResult| {
        finding.at_most == Some(0.0) || (finding.measure.scale == Scale::Rate && finding.at_least == Some(1.0))
    };
    let note = match open().next() {
        None => "",
        _ if open().any(wants_certainty) => {
            "No number of battles shows that something never or always happens. Leave room, as in at_most: 0.001."
        }
        _ => "An undecided interval straddles an end of its range. More battles, with -n, may settle it.",
    };
    let (column, why) = match shows_judged {
        true => (">Judged by", " A status rests on a stricter interval, which allows for the number of expectations."),
        false => ("", ""),
    };
    let columns = [
        "",
        "Expectation",
        ">Expected",
        if before.is_empty() { "" } else { ">Before" },
        ">Found",
        ">95% interval",
        column,
        if results.iter().any(|own| own.army.is_some()) { "Army" } else { "" },
    ];
    Section::new("", &columns).rows(rows).note(format!("{note}{why}").trim_start())
}

pub(crate) fn expected(finding: &ExpectationResult) -> String {
    match [finding.at_least, finding.at_most]
        .map(|end| end.map(|end| Notation::Level(finding.measure.scale).given(end)))
    {
        [Some(low), Some(high)] => format!("{low} to {high}"),
        [Some(low), None] => format!("at least {low}"),
        [None, high] => format!("at most {}", high.unwrap_or_default()),
    }
}
