//! The course that every study takes: once or under each policy, then its report and its printing.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::flags::{Common, Policies, Reporting};
use super::session::{self, is_interrupted};
use crate::Blueprint;
use crate::cli::output::{AtomicFile, print};
use crate::cli::{Failure, Status};
use crate::document::Fault;
use crate::render::html::{self, ToHtml};
use crate::render::text::ToText;
use crate::study::axis::split_list;
use crate::study::policies::{AcrossPolicies, HasConclusions, PolicyResult};
use crate::study::shard::Shard;
use crate::study::{Error, Report, Runner};

/// A study that has been carried out.
pub(super) struct Findings<'a, T> {
    common: &'a Common,
    /// What was studied; under the first policy, if there were several.
    blueprint: Blueprint,
    results: Results<T>,
}

enum Results<T> {
    Once(T),
    AcrossPolicies(AcrossPolicies<T>),
}

pub(super) fn run_study<'a, T: HasConclusions, E: Send>(
    common: &'a Common,
    Policies { policies }: &Policies,
    mut study: impl FnMut(&Runner, &Blueprint) -> Result<T, E>,
) -> Result<Findings<'a, T>, Failure>
where
    Failure: From<E>,
{
    let blueprint = common.scenario.blueprint()?;
    let Some(policies) = policies else {
        let result = session::work(common, |runner| study(runner, &blueprint))?;
        return Ok(Findings { common, blueprint, results: Results::Once(result) });
    };
    let mut played = Vec::new();
    for policy in split_list(policies) {
        let mut own = blueprint.clone();
        own.set_from("--policies", &format!("sides.*.policy={}", policy.as_written()))?.build()?;
        played.push((policy.to_string(), own));
    }
    if played.len() < 2 {
        return Err(Error::TooFewPolicies.into());
    }
    let results = session::work(common, |runner| {
        let mut under = |(policy, own): &(String, Blueprint)| {
            Ok(PolicyResult { policy: policy.clone(), result: study(runner, own)? })
        };
        played
            .iter()
            .enumerate()
            .take_while(|(place, _)| *place == 0 || !is_interrupted())
            .map(|(_, own)| under(own))
            .collect::<Result<_, E>>()
    })?;
    let blueprint = played.into_iter().next().map_or(blueprint, |(_, first)| first);
    Ok(Findings { common, blueprint, results: Results::AcrossPolicies(AcrossPolicies::new(results)) })
}

impl<T: ToText + Serialize> Findings<'_, T> {
    pub(super) fn each(&self) -> Vec<&T> {
        match &self.results {
            Results::Once(result) => vec![result],
            Results::AcrossPolicies(repeated) => repeated.policies.iter().map(|under| &under.result).collect(),
        }
    }

    pub(super) fn present(self) -> Result<Status, Failure> {
        match self.results {
            Results::Once(result) => session::present(&Report::new(result, is_interrupted()), self.common.format),
            Results::AcrossPolicies(repeated) => {
                session::present(&Report::new(repeated, is_interrupted()), self.common.format)
            }
        }
    }
}

impl<T: ToText + Serialize + ToHtml> Findings<'_, T> {
    /// Writes the report, if one was asked for and the study is whole, and prints the result.
    pub(super) fn publish(self, page: Option<AtomicFile>) -> Result<Status, Failure> {
        let written = page.map_or(Ok(()), |page| self.write(page));
        // The result may have taken long, so a report that cannot be written does not keep it back.
        let status = self.present();
        written.and(status)
    }

    fn write(&self, mut page: AtomicFile) -> Result<(), Failure> {
        let command = command_line();
        let html = session::work(self.common, |runner| match &self.results {
            Results::Once(result) => html::page(runner, result, &self.blueprint, &command),
            Results::AcrossPolicies(repeated) => html::page(runner, repeated, &self.blueprint, &command),
        })?;
        page.write_all(html.as_bytes())?;
        finish(page)
    }
}

impl Reporting {
    /// Before the work, so that a path that cannot be written is refused at once.
    pub(super) fn open(&self, common: &Common) -> Result<Option<AtomicFile>, Failure> {
        session::catch_interrupts();
        self.report.as_deref().map(|path| create(path, common)).transpose()
    }
}

/// An output file, unless it would take the place of one that the study reads.
pub(super) fn create(path: &Path, common: &Common) -> Result<AtomicFile, Failure> {
    let is_same = |input: &PathBuf| input.canonicalize().is_ok_and(|input| path.canonicalize().ok() == Some(input));
    if Blueprint::files(&common.scenario.file).iter().any(is_same) {
        let fault = Fault::new(format!("{} is part of the scenario, and would be overwritten", path.display()));
        return Err(Failure::Input(fault.hint("give the output another name").into()));
    }
    AtomicFile::create(path)
}

/// Keeps a file, unless Ctrl-C has left it short.
pub(super) fn finish(file: AtomicFile) -> Result<(), Failure> {
    if is_interrupted() {
        session::tell("Interrupted: no file was written.");
        return Ok(());
    }
    file.finish()
}

/// Prints a shard, unless Ctrl-C has left it short.
pub(super) fn print_shard(shard: &Shard) -> Result<Status, Failure> {
    if is_interrupted() {
        session::tell("Interrupted: a partial shard cannot be merged, so none was printed.");
        return Ok(Status::Interrupted);
    }
    print(&shard.to_json().map_err(std::io::Error::from)?)?;
    Ok(Status::Done)
}

/// The command that was typed, without the flags that do not bear on its result.
fn command_line() -> String {
    let (mut words, mut arguments) = (vec!["hexfray".to_owned()], std::env::args_os().skip(1));
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "--threads" => drop(arguments.next()),
            word if word == "--watch" || word.starts_with("--threads=") => {}
            word if word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_=.,/:".contains(letter))
                && !word.is_empty() =>
            {
                words.push(word.to_owned())
            }
            word => words.push(shlex::try_quote(word).unwrap_or_default().into_owned()),
        }
    }
    words.join(" ")
}
