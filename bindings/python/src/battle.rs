//! One battle, with all its events so far.

use hexfray::record::Record;
use hexfray::render::{self, Colour, Transcript, html};
use hexfray::{BattleKey, Command, Event, Scene, SideId, battle};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::convert::{IllegalCommandError, exception, from_json, to_json, value_error};
use crate::scenario::Scenario;

#[pyclass(module = "hexfray._native")]
pub struct Battle {
    battle: hexfray::Battle,
    events: Vec<Event>,
}

impl Battle {
    fn collect_events(&mut self) {
        self.events.append(&mut self.battle.take_events());
    }

    fn scene_for(&self, side: Option<&str>) -> Scene {
        let side = side.and_then(|name| self.battle.scenario().side(name));
        side.map_or_else(|| self.battle.scene(), |side| self.battle.scene_for(side))
    }
}

#[pymethods]
impl Battle {
    #[new]
    fn new(scenario: &Scenario, seed: u64, index: u64) -> Self {
        let mut battle = hexfray::Battle::new(&scenario.built, BattleKey { seed, index });
        Self { events: battle.take_events(), battle }
    }

    fn key(&self) -> (u64, u64) {
        let BattleKey { seed, index } = self.battle.key();
        (seed, index)
    }

    fn acting(&self) -> Option<usize> {
        self.battle.acting().map(|unit| unit.index())
    }

    fn acting_side(&self) -> Option<&str> {
        let side = self.battle.side_of(self.battle.acting()?)?;
        self.battle.scenario().sides().nth(side.index())
    }

    fn step(&mut self, py: Python<'_>) {
        py.detach(|| self.battle.step());
        self.collect_events();
    }

    fn command(&mut self, command: &str) -> PyResult<()> {
        let refused = |refusal: battle::Refusal| IllegalCommandError::new_err(refusal.to_string());
        self.battle.command(from_json(command)?).map_err(refused)?;
        self.collect_events();
        Ok(())
    }

    fn refusal(&self, command: &str) -> PyResult<Option<String>> {
        Ok(self.battle.check(from_json(command)?).err().map(|refusal| refusal.to_string()))
    }

    fn legal_commands(&self) -> PyResult<String> {
        to_json(&self.battle.legal_commands())
    }

    fn suggest(&mut self, py: Python<'_>) -> PyResult<String> {
        to_json(&py.detach(|| self.battle.suggest()))
    }

    fn describe(&self, command: &str) -> PyResult<String> {
        let (command, unit): (Command, _) = (from_json(command)?, self.battle.acting().unwrap_or_default());
        Ok(render::command(&self.battle.scene(), unit, command))
    }

    fn forecast(&self, command: &str) -> PyResult<String> {
        let forecasts = self.battle.forecast(from_json(command)?).into_iter().map(|own| {
            json!({
                "target": own.target,
                "hit": own.odds.hit,
                "wounds": (!own.against_points).then(|| own.odds.wounds()),
                "mean_points": own.against_points.then(|| own.odds.mean_points()),
                "blows": own.blows,
                "weight": own.weight,
                "energy": own.energy,
                "ledger": own.ledger,
            })
        });
        to_json(&forecasts.collect::<Vec<_>>())
    }

    fn scene(&self, side: Option<&str>) -> PyResult<String> {
        to_json(&self.scene_for(side))
    }

    fn outcome(&self) -> PyResult<String> {
        to_json(&self.battle.outcome())
    }

    fn measure(&self, metric: &str) -> PyResult<Option<f64>> {
        Ok(self.battle.measure(&self.battle.scenario().metric(metric).map_err(exception)?))
    }

    fn event_count(&self) -> usize {
        self.events.len()
    }

    fn events(&self, start: usize) -> PyResult<String> {
        to_json(&self.events.get(start..).unwrap_or_default())
    }

    fn map(&self, side: Option<&str>) -> String {
        render::map(&self.scene_for(side), Colour::Plain)
    }

    fn transcript(&self) -> String {
        Transcript::new(self.battle.key()).colour(Colour::Plain).render(&self.events)
    }

    fn to_html(&self) -> String {
        let (style, replay, script) = (html::STYLE, html::replay(&self.events), html::SCRIPT);
        format!("<!DOCTYPE html><meta charset=utf-8><style>{style}</style>{replay}<script>{script}</script>")
    }

    fn record(&self, manual_sides: Vec<String>) -> PyResult<Vec<u8>> {
        let sides: Vec<SideId> = manual_sides.iter().filter_map(|name| self.battle.scenario().side(name)).collect();
        let mut bytes = Vec::new();
        Record::new(&self.battle, self.events.clone(), &sides).map_err(value_error)?.write(&mut bytes)?;
        Ok(bytes)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.battle.snapshot(), events: self.events.clone() }
    }

    fn restore(&mut self, snapshot: &Snapshot) -> PyResult<()> {
        self.battle.restore(&snapshot.state).map_err(value_error)?;
        self.events.clone_from(&snapshot.events);
        self.collect_events();
        Ok(())
    }
}

/// A battle's whole state, and its events so far. It can be pickled.
#[pyclass(frozen, module = "hexfray._native")]
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    state: battle::Snapshot,
    events: Vec<Event>,
}

#[pymethods]
impl Snapshot {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map_err(value_error)
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((to_json(self)?,))
    }
}
