//! The studies that the page offers, and the report to share.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::command_line::CommandLine;
use super::draft::Draft;
use super::range::Range;
use super::refusal::Refusal;
use super::watch::{Beside, Watch};
use crate::render::html::parts;
use crate::study::axis::path_key;
use crate::study::{Audit, Compare, HasOptions, League, Options, Sim, Sweep, Test, Tune, Weights, draft_from};

/// So many of an answer's rows lead to a battle.
const MAX_LEADS: usize = 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ask {
    pub question: Question,
    /// Whose win rate is measured.
    pub side: String,
    /// For each figure. By default, as many as give an answer in seconds.
    pub battles: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Question {
    /// `values` are as `--vary` takes them, or empty for a range about the present value.
    Curve {
        path: String,
        values: String,
    },
    Even {
        path: String,
        values: String,
    },
    Weights,
    Audit,
    League,
    /// The expectations, those of the league too, which the odds leave out.
    Test,
}

/// A way on from an answer: to a battle behind it, and maybe to a value to try.
#[derive(Debug, Serialize)]
struct Lead {
    label: String,
    watch: Watch,
    /// A path and its value.
    set: Option<[String; 2]>,
}

impl Lead {
    fn to_value(path: &str, value: &str) -> Self {
        let watch = Watch { battle: Some(0), with: vec![format!("{path}={value}")], ..Watch::default() };
        Self { label: value.to_owned(), watch, set: Some([path.to_owned(), value.to_owned()]) }
    }

    /// To a battle with and without some changes.
    fn to_difference(with: Vec<String>, battle: Option<u64>) -> Self {
        Self {
            label: with.join(" "),
            watch: Watch { battle, with, beside: Some(Beside::Draft), round: None },
            set: None,
        }
    }
}

fn told<S: HasOptions>(mut study: S, options: Options) -> S {
    *study.options_mut() = options;
    study
}

impl Ask {
    /// The same question, with its path as set-up number `shown` needs it, and with values.
    pub(super) fn completed(mut self, draft: &Draft, shown: usize) -> Result<Self, Refusal> {
        if self.battles.is_some_and(|battles| !(1..=Options::MAX_BATTLES).contains(&battles)) {
            return Err(Refusal(format!("give from 1 to {} battles", Options::MAX_BATTLES)));
        }
        let is_curve = matches!(self.question, Question::Curve { .. });
        if let Question::Curve { path, values } | Question::Even { path, values } = &mut self.question
            && let [keys] = &draft.resolve(path, shown)?[..]
        {
            *path = keys.to_string();
            if values.trim().is_empty() {
                let range = Range::about(keys, draft, shown)?;
                (*path, *values) = (range.keys.to_string(), if is_curve { range.coarse() } else { range.fine() });
            }
        }
        Ok(self)
    }

    /// A curve has about ten figures, and the other studies many more.
    pub(super) fn time_for_each_figure(&self) -> Duration {
        Duration::from_millis(match self.question {
            Question::Curve { .. } | Question::Even { .. } => 700,
            Question::Weights | Question::Audit | Question::League => 300,
            Question::Test => 2_000,
        })
    }

    pub(super) fn command(&self, draft: &Draft, options: &Options) -> String {
        let line = |name| CommandLine::new(name, draft, options).each("--set", draft.overrides());
        let measuring = |name| line(name).each("--side", [&self.side]);
        let line = match &self.question {
            Question::Curve { path, values } => measuring("sweep").each("--vary", [format!("{path}={values}")]),
            Question::Even { path, values } => {
                measuring("tune").each("--vary", [format!("{path}={values}")]).each("--target", [even(draft)])
            }
            Question::Weights => measuring("weights"),
            Question::Audit => line("audit"),
            Question::League => line("league"),
            Question::Test => line("test"),
        };
        line.each("-n", [options.battles]).text()
    }

    pub(super) fn answer(&self, draft: &Draft, options: Options) -> Result<Value, Refusal> {
        let (blueprint, side) = (&draft.blueprint, &self.side);
        let (html, mut leads): (_, Vec<_>) = match &self.question {
            Question::Curve { path, values } => {
                let report =
                    told(Sweep::new(blueprint), options).side(side).vary_text(format!("{path}={values}")).run()?;
                let values = report.cells.iter().flat_map(|cell| cell.set.iter());
                (
                    parts::findings(&report.result),
                    values.map(|(path, own)| Lead::to_value(path, own.as_written())).collect(),
                )
            }
            Question::Even { path, values } => {
                let tune = told(Tune::new(blueprint), options).side(side).target(even(draft));
                let report = tune.vary_text(format!("{path}={values}")).run()?;
                let best = report.best.iter().map(|best| Lead::to_value(path, &best.written.to_string()));
                (parts::findings(&report.result), best.collect())
            }
            Question::Weights => {
                let report = told(Weights::new(blueprint), options).side(side).run()?;
                let leads = report.stats.iter().filter(|stat| stat.clear).map(|stat| {
                    let step = if stat.more.is_some() { 1.0 } else { -1.0 };
                    Lead::to_difference(vec![format!("{}={}", stat.path, stat.value + step)], None)
                });
                (parts::findings(&report.result), leads.collect())
            }
            Question::Audit => {
                let report = told(Audit::new(blueprint), options).run()?;
                let plays = report.sides.iter().filter_map(|side| {
                    let play = side.better_play.as_ref()?;
                    let fields = [("policy", &play.policy), ("learned", &play.learned)].into_iter();
                    let key = path_key(&side.name);
                    let with =
                        fields.filter_map(|(field, value)| Some(format!("sides.{key}.{field}={}", value.as_ref()?)));
                    let label = format!("{}, {}", side.name, play.description);
                    Some(Lead { label, ..Lead::to_difference(with.collect(), None) })
                });
                let harms =
                    report.harmful_upgrades.iter().map(|harm| Lead::to_difference(harm.with.clone(), harm.battle));
                (parts::plain_findings(&report.result), plays.chain(harms).collect())
            }
            Question::League => {
                let report = told(League::new(blueprint), options).run()?;
                let leads = report.matchups.iter().map(|own| {
                    let with = report
                        .sides
                        .iter()
                        .zip([&own.faction, &own.against])
                        .map(|(side, faction)| format!("sides.{}.draft={}", path_key(side), draft_from(faction)));
                    let watch = Watch { battle: Some(0), with: with.collect(), ..Watch::default() };
                    Lead { label: format!("{} against {}", own.faction, own.against), watch, set: None }
                });
                (parts::findings(&report.result), leads.collect())
            }
            Question::Test => (parts::findings(&told(Test::new(blueprint), options).run()?.result), Vec::new()),
        };
        leads.truncate(MAX_LEADS);
        Ok(json!({"html": html, "leads": leads}))
    }
}

/// The win rate at which every alliance has the same chance.
fn even(draft: &Draft) -> f64 {
    let alliances = draft.scenario.compiled(0).alliances.len() as f64;
    (1000.0 / alliances).round() / 1000.0
}

/// The page of `sim --report`; or, if there are unsaved changes, of `compare --report`.
pub(super) fn report(draft: &Draft, options: Options) -> Result<Value, Refusal> {
    let name = format!("{}.html", draft.saved.path.file_stem().unwrap_or_default().to_string_lossy());
    let (changes, saved) = (draft.overrides(), &draft.saved.blueprint);
    let line = CommandLine::new(if changes.is_empty() { "sim" } else { "compare" }, draft, &options);
    let command = line.each("--with", &changes).each("-n", [options.battles]).each("--report", [&name]).text();
    let html = match changes.is_empty() {
        true => told(Sim::new(saved), options).run()?.page(Some(&command)),
        false => {
            changes.iter().fold(told(Compare::new(saved), options), Compare::with_text).run()?.page(Some(&command))
        }
    };
    Ok(json!({"name": name, "html": html}))
}
