//! The course that a study's command takes: once or across policies, then its page and its printing.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, Reporting};
use super::output::print;
use super::output_file::OutputFile;
use super::session::{self, is_interrupted};
use crate::Blueprint;
use crate::render::html::ToHtml;
use crate::render::text::{ToText, shell_word};
use crate::study::axis::split_list;
use crate::study::builder::Runnable;
use crate::study::{AcrossPolicies, HasOptions, Report, Shard, Summary};

/// What a study found, with or without `--policies`.
pub(super) enum Findings<T> {
    Once(Report<T>),
    Across(Report<AcrossPolicies<T>>),
}

pub(super) fn run_study<S: Runnable + HasOptions>(
    study: S,
    common: &Common,
    flag: &Policies,
) -> Result<Findings<S::Result>, Failure> {
    let findings = session::run(study, common, |study| match &flag.policies {
        None => study.once().map(Findings::Once),
        Some(policies) => study.across(split_list(policies)).map(Findings::Across),
    });
    Ok(findings?)
}

impl<T: ToText + Serialize> Findings<T> {
    pub(super) fn results(&self) -> Vec<&T> {
        match self {
            Self::Once(report) => vec![&report.result],
            Self::Across(report) => report.policies.iter().map(|own| &own.result).collect(),
        }
    }

    pub(super) fn present(&self, common: &Common) -> Result<Status, Failure> {
        match self {
            Self::Once(report) => session::present(report, common.format),
            Self::Across(report) => session::present(report, common.format),
        }
    }
}

impl<T: ToHtml + Serialize> Findings<T> {
    /// Writes the page, if one was asked for and the study is whole, and prints the result.
    pub(super) fn publish(&self, common: &Common, page: Option<OutputFile>) -> Result<Status, Failure> {
        self.publish_with(page, || self.present(common))
    }

    /// As [`Self::publish`], for a command that has its own way to `present` the result.
    pub(super) fn publish_with(
        &self,
        page: Option<OutputFile>,
        present: impl FnOnce() -> Result<Status, Failure>,
    ) -> Result<Status, Failure> {
        let written = page.map_or(Ok(()), |page| self.write(page));
        // The result may have taken long, so a page that cannot be written does not keep it back.
        written.and(present())
    }

    fn write(&self, mut page: OutputFile) -> Result<(), Failure> {
        let html = session::with_progress_bar(|| match self {
            Self::Once(report) => report.page(Some(&command_line())),
            Self::Across(report) => report.page(Some(&command_line())),
        });
        page.write_all(html.as_bytes())?;
        finish(page)
    }
}

impl Reporting {
    /// The page's flag and path.
    pub(super) fn output(&self) -> (&'static str, Option<&Path>) {
        ("--report", self.report.as_deref())
    }

    /// The page, if one was asked for, and the blueprint to study.
    pub(super) fn open(&self, common: &Common) -> Result<(Option<OutputFile>, Blueprint), Failure> {
        session::catch_interrupts();
        let (blueprint, [page]) = common.scenario.with_outputs([self.output()])?;
        Ok((page, blueprint))
    }
}

/// Keeps a file, unless Ctrl-C has left it short.
pub(super) fn finish(file: OutputFile) -> Result<(), Failure> {
    if is_interrupted() {
        session::tell("Interrupted: no file was written.");
        return Ok(());
    }
    file.finish()
}

/// Writes a batch's table of units.
pub(super) fn write_units(mut file: OutputFile, report: &Report<Summary>) -> Result<(), Failure> {
    file.write_all(report.units_to_csv().as_bytes())?;
    finish(file)
}

/// Prints a shard, unless Ctrl-C has left it short.
pub(super) fn print_shard(shard: Result<Shard, Failure>) -> Result<Status, Failure> {
    if is_interrupted() {
        session::tell("Interrupted: a partial shard cannot be merged, so none was printed.");
        return Ok(Status::Interrupted);
    }
    print(&shard?.to_json())?;
    Ok(Status::Done)
}

/// The command that was typed, without the flags that do not bear on its result.
fn command_line() -> String {
    let (mut words, mut arguments) =
        (vec!["hexfray".to_owned()], session::ARGUMENTS.get().into_iter().flatten().skip(1));
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "--threads" => drop(arguments.next()),
            word if word == "--watch" || word.starts_with("--threads=") => {}
            word => words.push(shell_word(word)),
        }
    }
    words.join(" ")
}
