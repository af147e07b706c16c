//! `hexfray play`.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::exit::{Failure, Status};
use super::flags::PracticeFlags;
use super::options::ScenarioFile;
use super::output::print;
use super::records;
use super::run::BattleFlags;
use crate::document::suggestion;
use crate::narration::{StyledLine, ending};
use crate::record::Record;
use crate::render::text::battle::Detail;
use crate::tui::{Game, Plain, Session, has_screen, play_on_screen};
use crate::{Battle, BattleKey, Scenario, SideId};

/// Play a side against the AI or other people, or go on with a saved game
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  hexfray play scenarios/ford.ron --side Pack",
    mut_arg("file", |file| file.help("The scenario, a RON file; or a saved game"))
)]
pub(super) struct Arguments {
    #[command(flatten)]
    scenario: ScenarioFile,
    /// A side to play; repeat it for several people at one keyboard [default: the first]
    #[arg(long = "side", value_name = "NAME")]
    sides: Vec<String>,
    /// Play in lines of text, as is done anyway without a terminal
    #[arg(long)]
    plain: bool,
    /// Add each roll's ledger to the log
    #[arg(long)]
    explain: bool,
    /// Write a record on leaving; of an unfinished game, it is a save too
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    #[command(flatten)]
    battle: BattleFlags,
    #[command(flatten)]
    practice: PracticeFlags,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let is_saved = Record::is_json_file(&self.scenario.file);
        let game = if is_saved { self.resume()? } else { self.begin()? };
        self.record.as_deref().map(records::check_writable).transpose()?;
        let file = self.record.clone().or_else(|| is_saved.then(|| self.scenario.file.clone()));
        let file = file.unwrap_or_else(|| self.unused_name());
        let mut session =
            Session::new(game, file, |file, record| records::store(file, record).map_err(|why| why.to_string()));
        let played = if self.plain || !has_screen() {
            let is_typed = io::IsTerminal::is_terminal(&io::stdin());
            Plain { input: io::stdin().lock(), output: anstream::stdout().lock(), is_typed }.play(&mut session)
        } else {
            play_on_screen(&mut session).and_then(|farewell| {
                let scene = session.game.view();
                let verdict = scene.outcome.map(|outcome| StyledLine::from(ending(scene, outcome)));
                verdict.into_iter().chain(farewell).try_for_each(|line| print(&format!("{line}\n")))
            })
        };
        // Even if the terminal has gone, the game is kept.
        if let Some(file) = &self.record {
            records::store(file, &session.game.record().map_err(|why| records::unreadable(file, &why))?)?;
        }
        Ok(played.map(|()| Status::Done)?)
    }

    fn begin(&self) -> Result<Game, Failure> {
        let blueprint = self.scenario.blueprint()?;
        let scenario = blueprint.build()?;
        let sides = self.sides_of(&scenario, &[SideId(0)])?;
        let scenario = self.practice.practised(&blueprint)?.unwrap_or(scenario);
        Ok(Game::new(Battle::new(&scenario, self.battle.key()), Vec::new(), sides, self.detail()))
    }

    fn resume(&self) -> Result<Game, Failure> {
        let file = &self.scenario.file;
        if !self.scenario.settings.is_empty() || self.battle.key() != (BattleKey { seed: 1, index: 0 }) {
            let message = "a saved game has its own scenario and dice; leave out --set, --seed and --battle";
            return Err(Failure::Message(message.to_owned()));
        }
        if self.practice.practice {
            return Err(Failure::Message(
                "a saved game keeps what its sides had learned; leave out --practice".to_owned(),
            ));
        }
        let record = records::load(file)?;
        let battle = record.resume().map_err(|why| records::unreadable(file, &why))?;
        let sides = self.sides_of(battle.scenario(), record.manual_sides().unwrap_or_default())?;
        Ok(Game::new(battle, record.events().to_vec(), sides, self.detail()))
    }

    fn sides_of(&self, scenario: &Scenario, otherwise: &[SideId]) -> Result<Vec<SideId>, Failure> {
        let side = |name: &String| {
            let unknown =
                || Failure::Message(format!("there is no side `{name}`; {}", suggestion(name, scenario.sides())));
            scenario.side(name).ok_or_else(unknown)
        };
        let mut sides = self.sides.iter().map(side).collect::<Result<Vec<_>, _>>()?;
        sides.sort_unstable();
        sides.dedup();
        Ok(if sides.is_empty() { otherwise.to_vec() } else { sides })
    }

    fn detail(&self) -> Detail {
        if self.explain { Detail::Explained } else { Detail::Full }
    }

    /// A file name that is free, so that saving a new game never replaces an earlier save.
    fn unused_name(&self) -> PathBuf {
        let stem = self.scenario.file.file_stem().unwrap_or_default().to_string_lossy();
        let names = (1_u32..).map(|number| PathBuf::from(format!("{stem}-save-{number}.json")));
        names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
    }
}
