//! Fights a draft's battles, and posts the odds as they narrow.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::bulletin::Task;
use super::command_line::CommandLine;
use super::draft::Draft;
use crate::Faults;
use crate::render::html::parts;
use crate::render::text::figures::Notation;
use crate::render::text::{expect, upgrade};
use crate::study::live::{Ending, Live, LiveResult};

/// The first figures wait this long, since those of two or three battles would only flicker.
const FIRST_POST: Duration = Duration::from_millis(50);
/// About the time between two posts.
const STEP: Duration = Duration::from_millis(150);
/// A batch of large battles could take hours, so it pauses after this long.
const STINT: Duration = Duration::from_secs(60);

/// The batch of one draft. Clones share it.
#[derive(Clone)]
pub(super) struct Measurement {
    draft: Arc<Draft>,
    task: Task,
    live: Arc<Mutex<Live>>,
    /// Battles a second, as last measured.
    pace: Arc<Mutex<f64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Running,
    Paused,
    Done,
}

impl Measurement {
    pub(super) fn start(draft: &Arc<Draft>, task: Task) -> Result<Self, Faults> {
        let live = Live::new(&draft.saved.baseline, &draft.scenario, &draft.overrides(), task.options.clone())?;
        let measurement =
            Self { draft: Arc::clone(draft), task, live: Arc::new(Mutex::new(live)), pace: Arc::default() };
        measurement.fight_on();
        Ok(measurement)
    }

    /// How many battles of the batch are fought in about so long; at least a few.
    pub(super) fn battles_in(&self, time: Duration) -> u64 {
        const FEWEST: u64 = 10;
        let pace = *self.pace.lock().unwrap_or_else(PoisonError::into_inner);
        let battles = ((pace * time.as_secs_f64()) as u64).max(FEWEST);
        let round = 10_u64.pow(battles.ilog10());
        (battles / round * round).min(self.task.options.battles)
    }

    /// Starts a stint, unless one is under way.
    pub(super) fn fight_on(&self) {
        let own = self.clone();
        std::thread::spawn(move || own.live.try_lock().map(|mut live| own.stint(&mut live)).is_ok());
    }

    fn stint(&self, live: &mut Live) {
        let (began, before, mut size) = (Instant::now(), live.battles(), 2);
        let mut state = State::Running;
        if before > 0 {
            self.post(live, state);
        }
        while state == State::Running && !self.task.options.cancel.is_cancelled() {
            live.fight(size);
            let (elapsed, fought) = (began.elapsed(), live.battles() - before);
            let pace = fought as f64 / elapsed.as_secs_f64();
            *self.pace.lock().unwrap_or_else(PoisonError::into_inner) = pace;
            let step = FIRST_POST.checked_sub(elapsed).unwrap_or(STEP);
            size = ((pace * step.as_secs_f64()) as u64).clamp(2, 8 * size);
            state = match elapsed {
                _ if live.is_whole() => State::Done,
                _ if elapsed >= STINT => State::Paused,
                _ => State::Running,
            };
            if elapsed >= FIRST_POST || state != State::Running {
                self.post(live, state);
            }
        }
    }

    fn post(&self, live: &Live, state: State) {
        let LiveResult { summary, endings, by_setup, expectations, harmful_upgrades } = live.result();
        let (draft, options) = (&self.draft, &self.task.options);
        let command = match draft.settings.is_empty() {
            true => CommandLine::new("sim", draft, options),
            false => CommandLine::new("compare", draft, options).each("--with", draft.overrides()),
        };
        let expectations = expectations.iter().map(|(own, battle)| {
            json!({
                "name": own.name.as_ref().unwrap_or(&own.measure.name),
                "status": own.status,
                "expected": expect::expected(own),
                "found": Notation::Level(own.measure.scale).brief(own.metric),
                "battle": battle,
            })
        });
        let harm = upgrade::warning(&harmful_upgrades).map(|section| section.note);
        let by_setup = draft.scenario.setups().zip(&by_setup).map(|(_, endings)| self.table(endings));
        self.task.post(json!({
            "state": state,
            "battles": summary.battles,
            "planned": options.battles,
            "all": self.table(&endings),
            "setups": by_setup.collect::<Vec<_>>(),
            "rounds": Notation::Level(crate::stats::Scale::Mean).brief(Some(summary.mean_rounds())),
            "expectations": expectations.collect::<Vec<_>>(),
            "notable": summary.notable,
            "warnings": summary.warnings.iter().chain(&harm).collect::<Vec<_>>(),
            "command": command.each("-n", [summary.battles]).text(),
        }));
    }

    /// A row for each side, and one for battles without a winner if there were any.
    fn table(&self, endings: &[Ending]) -> Value {
        let sides = self.draft.scenario.sides().map(Some).chain([None]).zip(endings);
        let (names, endings): (Vec<_>, Vec<_>) =
            sides.filter(|(name, own)| name.is_some() || own.battle.or(own.changed_battle).is_some()).unzip();
        let (axis, whiskers) = parts::whiskers(Notation::RATE, &endings.iter().map(|own| own.rate).collect::<Vec<_>>());
        let rows = names.iter().zip(endings).zip(whiskers).map(|((name, own), whisker)| {
            let difference = own.difference.map(|difference| {
                json!({
                    "figures": Notation::POINTS.pair(Some(difference)),
                    "sign": difference.sign() as i8,
                    "battle": own.changed_battle,
                })
            });
            let rate = Notation::RATE.pair(own.rate);
            json!({"side": name, "rate": rate, "whisker": whisker, "battle": own.battle, "difference": difference})
        });
        json!({"axis": axis, "rows": rows.collect::<Vec<_>>()})
    }
}
