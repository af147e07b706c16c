//! `hexfray practice`, and `--practice` for the commands that show one battle.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::{Common, Policies, PracticeFlags, Reporting, practising_anyway};

use super::output_file::cannot_write;
use super::run_study::{finish, run_study};
use super::session;
use crate::render::text::ToText;
use crate::study::{HasOptions, Practice};
use crate::{Blueprint, Scenario};

/// Have the sides learn a scenario by playing it, and save what they learn
#[derive(Debug, Args)]
#[command(after_help = "Example:
  hexfray practice scenarios/ford.ron --out practised.ron
  hexfray play practised.ron")]
#[command(mut_arg("battles", |battles| battles.help("How many battles to measure the gains on [default: 2000]")))]
#[command(mut_arg("seed", |seed| seed.help("Which dice to measure the gains on")))]
#[command(mut_arg("practice", |flag| flag.hide(true)))]
#[command(mut_args(practising_anyway))]
pub(super) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// Have only this side learn; repeat it for several [default: every side]
    #[arg(long = "side", value_name = "NAME")]
    sides: Vec<String>,
    /// Also write a scenario that includes this one and adds what was learned
    #[arg(long, value_name = "OUT.ron", conflicts_with = "policies")]
    out: Option<PathBuf>,
    #[command(flatten)]
    policies: Policies,
    #[command(flatten)]
    report: Reporting,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let Self { common, sides, out, policies, report } = self;
        session::catch_interrupts();
        let (blueprint, [file, page]) = common.scenario.with_outputs([("--out", out.as_deref()), report.output()])?;
        let include = out.map(|out| path_from(&out, &common.scenario.file)).transpose()?;
        let practice = sides.iter().fold(Practice::new(&blueprint), Practice::side);
        let findings = run_study(practice, &common, &policies);
        if session::is_interrupted() {
            session::tell("Interrupted: what was learned so far has not been judged, so nothing was kept.");
            return Ok(Status::Interrupted);
        }
        let findings = findings?;
        let written = file.zip(include).map_or(Ok(()), |(mut file, include)| {
            for setting in &common.scenario.settings {
                writeln!(file, "// Practised with --set {}", setting.replace(char::is_control, " "))?;
            }
            if !common.scenario.settings.is_empty() {
                session::tell(
                    "The file holds what was learned, and not the values of --set. Give those again with it.",
                );
            }
            file.write_all(findings.results()[0].to_ron(&include).as_bytes())?;
            finish(file)
        });
        // The result may have taken long, so a file that cannot be written does not keep it back.
        written.and(findings.publish(&common, page))
    }
}

/// The path by which a file at `out` includes `scenario`.
fn path_from(out: &Path, scenario: &Path) -> Result<String, Failure> {
    let resolved = |path: &Path| {
        let folder = std::path::absolute(path)?.parent().map(Path::canonicalize).transpose()?;
        Ok(folder.unwrap_or_default())
    };
    let folder = |path: &Path| resolved(path).map_err(|error| cannot_write(out, &error));
    let target = folder(scenario)?.join(scenario.file_name().unwrap_or_default());
    let path = pathdiff::diff_paths(&target, folder(out)?).unwrap_or(target);
    let text = path.to_str().filter(|_| scenario.is_file()).ok_or_else(|| {
        Failure::Message(format!(
            "--out writes a file that includes the scenario, and {} cannot be included; save it as an ordinary file",
            scenario.display()
        ))
    })?;
    let text = text.replace(std::path::MAIN_SEPARATOR, "/");
    // A leading `@` would name a built-in file.
    Ok(if text.starts_with('@') { format!("./{text}") } else { text })
}

impl PracticeFlags {
    /// The scenario, after the same practice that a study with these flags has. None without `--practice`.
    pub(super) fn practised(self, blueprint: &Blueprint) -> Result<Option<Scenario>, Failure> {
        if !self.practice {
            return Ok(None);
        }
        let mut practice = Practice::new(blueprint).practice_runs(1).battles(500);
        self.apply(&mut practice.options_mut().practice);
        session::follow(practice.options_mut());
        let report = session::with_progress_bar(|| practice.run())?;
        session::tell(&report.verdict());
        Ok(Some(report.practised_scenario()))
    }
}
