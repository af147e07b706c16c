//! One open scenario: its draft, the work under way on it, and the commands that change either.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::bulletin::{Bulletin, Task, Topic};
use super::change::{Change, ChangeId, ChangeKind};
use super::command::Command;
use super::draft::{Draft, SetAside};
use super::measure::Measurement;
use super::refusal::Refusal;
use super::save::{Rewrite, save};
use super::saved::{FileWatch, Saved};
use super::{ask, view};
use crate::study::{CancelToken, Options};
use crate::{Coord, Fault, Faults};

/// The report has as many battles as take about this long, up to a whole batch.
const REPORT_TIME: Duration = Duration::from_secs(15);
/// A search for a battle to watch has as many as take about this long.
const SEARCH_TIME: Duration = Duration::from_secs(2);

pub(crate) struct Session {
    draft: Arc<Draft>,
    /// Counts the drafts, so that the page can tell a result that is out of date.
    draft_number: u64,
    last_change: ChangeId,
    set_aside: Vec<SetAside>,
    /// The index of the set-up that the map and the tables show.
    shown: usize,
    files: FileWatch,
    /// What is wrong with the files now. The draft is then of the last files that were right.
    faults: Option<Faults>,
    rewrite: Rewrite,
    options: Options,
    measurement: Option<Measurement>,
    running: BTreeMap<Topic, CancelToken>,
    pub(super) bulletin: Bulletin,
}

impl Session {
    /// Opens a scenario, with each of `settings`, of the form `PATH=VALUE`, as an unsaved change.
    pub(crate) fn open(path: &Path, settings: &[String], options: Options, rewrite: Rewrite) -> Result<Self, Faults> {
        if path.exists() && !path.is_file() {
            let fault = Fault::new(format!("{} is not a file", path.display()));
            return Err(fault.hint("give a scenario's file, which the workbench can follow and save to").into());
        }
        let files = FileWatch::start(path);
        let mut session = Self {
            draft: Arc::new(Draft::unchanged(Arc::new(Saved::load(path)?))),
            draft_number: 0,
            last_change: ChangeId::default(),
            set_aside: Vec::new(),
            shown: 0,
            files,
            faults: None,
            rewrite,
            options,
            measurement: None,
            running: BTreeMap::new(),
            bulletin: Bulletin::default(),
        };
        for setting in settings {
            let refused = |Refusal(why)| Fault::new(format!("--set {setting}: {why}"));
            let (path, value) = crate::study::axis::split_change(setting)
                .ok_or_else(|| refused(Refusal("write PATH=VALUE, such as rules.round_limit=30".to_owned())))?;
            for shown in 0..session.draft.saved.setup_trees.len() {
                session.draft = Arc::new(session.with_value(path, value, shown).map_err(refused)?);
            }
        }
        session.measure()?;
        Ok(session)
    }

    /// What reading the files passed over on purpose.
    pub(crate) fn skipped(&self) -> Vec<String> {
        self.draft.saved.blueprint.skipped()
    }

    /// The unsaved changes, each as `PATH=VALUE`.
    pub(crate) fn unsaved(&self) -> Vec<String> {
        self.draft.overrides()
    }

    /// Gives the names of the files that were written. All else goes on the bulletin.
    pub(super) fn carry_out(&mut self, command: Command) -> Result<Vec<String>, Refusal> {
        match command {
            Command::Set { path, value } => {
                let draft = self.with_value(&path, &value, self.shown)?;
                self.adopt(draft)?;
            }
            Command::Paint { glyph, hexes } => {
                let (id, hexes) = (self.next_change(), hexes.into_iter().map(|[column, row]| Coord::new(column, row)));
                if let Some(stroke) = self.draft.stroke(id, self.shown, glyph, &hexes.collect::<Vec<_>>())? {
                    self.adopt(self.draft.with(stroke)?)?;
                }
            }
            Command::Undo { change } => self.adopt(self.draft.without(change)?)?,
            Command::UndoAll => self.adopt(Draft::unchanged(Arc::clone(&self.draft.saved)))?,
            Command::Restore { change } => {
                if let Some(place) = self.set_aside.iter().position(|own| own.change.id == change) {
                    let draft = self.draft.with(self.set_aside[place].change.clone())?;
                    self.set_aside.remove(place);
                    self.adopt(draft)?;
                }
            }
            Command::Dismiss { change } => {
                self.set_aside.retain(|own| own.change.id != change);
                self.post();
            }
            Command::Show { setup } => {
                self.shown = setup.min(self.draft.saved.setup_trees.len() - 1);
                self.post();
            }
            Command::Save => return self.save(),
            Command::FightOn => self.measurement.iter().for_each(Measurement::fight_on),
            Command::Ask { ask } => {
                let (ask, draft) = (ask.completed(&self.draft, self.shown)?, Arc::clone(&self.draft));
                let mut task = self.task_within(Topic::Answer, ask.time_for_each_figure());
                task.options.battles = ask.battles.unwrap_or(task.options.battles);
                let heading = json!({"ask": ask, "command": ask.command(&draft, &task.options)});
                task.spawn(heading, move |options| ask.answer(&draft, options));
            }
            Command::Watch { watch } => {
                let (task, draft) = (self.task_within(Topic::Battle, SEARCH_TIME), Arc::clone(&self.draft));
                task.spawn(json!(watch), move |options| watch.run(&draft, &options));
            }
            Command::Report => {
                let (task, draft) = (self.task_within(Topic::Report, REPORT_TIME), Arc::clone(&self.draft));
                task.spawn(json!({}), move |options| ask::report(&draft, options));
            }
            Command::Stop { topic: topic @ (Topic::Answer | Topic::Battle | Topic::Report) } => {
                self.running.get(&topic).into_iter().for_each(CancelToken::cancel);
                self.bulletin.post(topic, Value::Null);
            }
            Command::Stop { .. } => {
                return Err(Refusal("only an answer, a battle or a report can be stopped".to_owned()));
            }
        }
        Ok(Vec::new())
    }

    /// Takes up what an editor has saved since the last call.
    pub(super) fn follow_files(&mut self) {
        if self.files.has_news() {
            self.read_files();
        }
    }

    fn read_files(&mut self) {
        self.files = FileWatch::start(&self.draft.saved.path);
        let saved = Saved::load(&self.draft.saved.path);
        self.faults = saved.as_ref().err().cloned();
        let Some(saved) = saved.ok().filter(|saved| saved.files != self.draft.saved.files) else { return self.post() };
        let (draft, set_aside) = self.draft.rebased(Arc::new(saved));
        self.set_aside.extend(set_aside);
        self.shown = self.shown.min(draft.saved.setup_trees.len() - 1);
        self.draft = Arc::new(draft);
        self.faults = self.measure().err();
        if self.faults.is_some() {
            self.post();
        }
    }

    /// Gives the names of the files that were written.
    fn save(&mut self) -> Result<Vec<String>, Refusal> {
        let set_aside = self.set_aside.len();
        self.read_files();
        if self.faults.is_some() {
            return Err(Refusal(
                "nothing was saved, since the files have faults; mend those in an editor first".to_owned(),
            ));
        }
        if self.set_aside.len() > set_aside {
            return Err(Refusal(
                "nothing was saved, since the files have just changed; look, and save again".to_owned(),
            ));
        }
        let written = save(&self.draft, self.rewrite);
        self.read_files();
        if written.is_ok() && !self.draft.changes.is_empty() {
            // What is left had no effect, such as a stroke that a later one painted over.
            self.adopt(Draft::unchanged(Arc::clone(&self.draft.saved)))?;
        }
        written
    }

    fn next_change(&mut self) -> ChangeId {
        self.last_change.0 += 1;
        self.last_change
    }

    fn with_value(&mut self, path: &str, value: &str, shown: usize) -> Result<Draft, Refusal> {
        let mut latest: Option<Draft> = None;
        for keys in self.draft.resolve(path, shown)? {
            let change = Change { id: self.next_change(), keys, kind: ChangeKind::Value(value.trim().to_owned()) };
            latest = Some(latest.as_ref().unwrap_or(&self.draft).with(change)?);
        }
        latest.ok_or_else(|| Refusal("there is nothing here for `*` to stand for".to_owned()))
    }

    fn adopt(&mut self, draft: Draft) -> Result<(), Refusal> {
        self.draft = Arc::new(draft);
        Ok(self.measure()?)
    }

    /// Starts the draft's battles in place of the last draft's, and shows the draft.
    fn measure(&mut self) -> Result<(), Faults> {
        self.draft_number += 1;
        let task = self.task(Topic::Odds);
        self.measurement = Some(Measurement::start(&self.draft, task)?);
        self.post();
        Ok(())
    }

    fn post(&self) {
        let mut post = view::describe(&self.draft, self.shown, self.options.seed);
        post["draft"] = json!(self.draft_number);
        post["faults"] = json!(self.faults.as_ref().map(Faults::to_string));
        post["set_aside"] = self.set_aside.iter().map(|own| view::set_aside(own, &self.draft)).collect();
        self.bulletin.post(Topic::Scenario, post);
    }

    /// New work on a topic. The work before it is cancelled.
    fn task(&mut self, topic: Topic) -> Task {
        let mut options = self.options.clone();
        options.cancel = CancelToken::new();
        self.running.insert(topic, options.cancel.clone()).iter().for_each(CancelToken::cancel);
        Task { bulletin: self.bulletin.clone(), topic, draft: self.draft_number, options }
    }

    /// As [`Self::task`], with as many battles as take about so long.
    fn task_within(&mut self, topic: Topic, time: Duration) -> Task {
        let mut task = self.task(topic);
        task.options.battles = self.measurement.as_ref().map_or(task.options.battles, |own| own.battles_in(time));
        task
    }
}
