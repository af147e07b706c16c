//! Battles for learning agents: one with any sides to play, or many with one. Arrays cross as bytes.

use hexfray::environment::Environment as Single;
use hexfray::render::{self, Colour};
use hexfray::{BattleKey, SideId, Verdict};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::{to_json, value_error};
use crate::scenario::Scenario;

type Array<'py> = Bound<'py, PyByteArray>;

/// A new array of `count` rows of observations, and one of masks, both zeroed for `write` to fill.
fn arrays<'py>(
    py: Python<'py>,
    (size, actions): (usize, usize),
    count: usize,
    write: impl FnOnce(&mut [f32], &mut [u8]) + Send,
) -> PyResult<(Array<'py>, Array<'py>)> {
    let mut masks = PyByteArray::new(py, &[]);
    let observations = PyByteArray::new_with(py, count * size * size_of::<f32>(), |bytes| {
        let observations = bytemuck::try_cast_slice_mut(bytes).map_err(value_error)?;
        masks = PyByteArray::new_with(py, count * actions, |masks| {
            py.detach(|| write(observations, masks));
            Ok(())
        })?;
        Ok(())
    })?;
    Ok((observations, masks))
}

fn sizes(environment: &Single) -> (usize, usize) {
    (environment.observations().size(), environment.actions().count)
}

/// A side that waits for another's turn has no legal action.
fn observe(environment: &mut Single, side: SideId, observation: &mut [f32], mask: &mut [u8]) {
    environment.observe(side, observation);
    if environment.acting_side().is_none_or(|acting| acting == side) {
        environment.legal_actions().for_each(|action| mask[action] = 1);
    }
}

/// Whether the battle has ended by its rules, and whether by its limit of rounds.
fn ending(environment: &Single) -> (bool, bool) {
    let verdict = environment.acting_side().map_or_else(|| environment.battle().outcome(), |_| None);
    verdict.map_or((false, false), |own| (own.verdict != Verdict::Timeout, own.verdict == Verdict::Timeout))
}

/// An agent is its index among the sides that were named.
#[pyclass(module = "hexfray._native")]
pub struct Environment {
    environment: Single,
    agents: Vec<SideId>,
}

impl Environment {
    fn side(&self, agent: usize) -> PyResult<SideId> {
        self.agents.get(agent).copied().ok_or_else(|| value_error("there is no such agent"))
    }
}

#[pymethods]
impl Environment {
    #[new]
    fn new(py: Python<'_>, scenario: &Scenario, sides: Vec<String>) -> PyResult<Self> {
        let agents: Vec<_> = sides.iter().map(|name| scenario.side(name)).collect::<PyResult<_>>()?;
        Ok(Self { environment: py.detach(|| Single::new(&scenario.built, &agents, BattleKey::default())), agents })
    }

    fn spaces(&self) -> PyResult<String> {
        to_json(&(self.environment.observations(), self.environment.actions()))
    }

    fn restart(&mut self, py: Python<'_>, seed: u64, index: u64) {
        py.detach(|| self.environment.restart(BattleKey { seed, index }));
    }

    fn step(&mut self, py: Python<'_>, action: usize) -> bool {
        py.detach(|| self.environment.step(action))
    }

    fn acting(&self) -> Option<usize> {
        self.agents.iter().position(|&side| Some(side) == self.environment.acting_side())
    }

    fn observe<'py>(&mut self, py: Python<'py>, agent: usize) -> PyResult<(Array<'py>, Array<'py>)> {
        let (side, environment) = (self.side(agent)?, &mut self.environment);
        arrays(py, sizes(environment), 1, |observation, mask| observe(environment, side, observation, mask))
    }

    fn rewards(&self) -> Vec<f32> {
        self.agents.iter().map(|&side| self.environment.reward(side)).collect()
    }

    fn ending(&self) -> (bool, bool) {
        ending(&self.environment)
    }

    fn command(&self, action: usize) -> PyResult<String> {
        to_json(&self.environment.command(action))
    }

    fn suggest(&mut self, py: Python<'_>) -> Option<usize> {
        py.detach(|| self.environment.suggest())
    }

    fn map(&self) -> String {
        render::map(&self.environment.battle().scene(), Colour::Plain)
    }
}

/// One of many battles.
struct Lane {
    environment: Single,
    key: BattleKey,
    /// Whether the agent has been told that the battle is over.
    has_ended: bool,
}

/// The reward; and as 1 or 0, whether it was terminated, whether truncated, and whether the action was illegal.
type Signals = [f32; 4];

impl Lane {
    fn restart(&mut self, key: BattleKey) -> Signals {
        self.environment.restart(key);
        (self.key, self.has_ended) = (key, false);
        [0.0; 4]
    }

    fn step(&mut self, side: SideId, action: usize) -> Signals {
        let is_legal = self.environment.step(action);
        let (terminated, truncated) = ending(&self.environment);
        self.has_ended = terminated || truncated;
        let reward = if self.has_ended { self.environment.reward(side) } else { 0.0 };
        [reward, terminated.into(), truncated.into(), (!is_legal).into()]
    }
}

#[pyclass(module = "hexfray._native")]
pub struct Environments {
    lanes: Vec<Lane>,
    side: SideId,
    sizes: (usize, usize),
    pool: ThreadPool,
}

impl Environments {
    /// Changes each lane, and gives the observations, the masks and the signals.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        change: impl Fn(usize, &mut Lane) -> Signals + Sync,
    ) -> PyResult<(Array<'py>, Array<'py>, Array<'py>)> {
        let (Self { lanes, side, sizes, pool }, mut signals) = (self, Vec::new());
        let (observations, masks) = arrays(py, *sizes, lanes.len(), |observations, masks| {
            let rows = observations.par_chunks_exact_mut(sizes.0).zip(masks.par_chunks_exact_mut(sizes.1));
            let changed = lanes.par_iter_mut().zip(rows).enumerate().map(|(index, (lane, (observation, mask)))| {
                let signals = change(index, lane);
                observe(&mut lane.environment, *side, observation, mask);
                signals
            });
            pool.install(|| changed.collect_into_vec(&mut signals));
        })?;
        Ok((observations, masks, PyByteArray::new(py, bytemuck::cast_slice(&signals))))
    }
}

#[pymethods]
impl Environments {
    #[new]
    fn new(py: Python<'_>, scenario: &Scenario, side: &str, count: usize, threads: usize) -> PyResult<Self> {
        let (side, key) = (scenario.side(side)?, BattleKey::default());
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(value_error)?;
        let lane = |_| Lane { environment: Single::new(&scenario.built, &[side], key), key, has_ended: false };
        let lanes: Vec<_> = py.detach(|| pool.install(|| (0..count).into_par_iter().map(lane).collect()));
        let sizes = sizes(&lanes.first().ok_or_else(|| value_error("there must be a battle"))?.environment);
        Ok(Self { lanes, side, sizes, pool })
    }

    /// With a seed, the lanes take the first battles of its batch. Without one, each takes its next.
    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<u64>) -> PyResult<(Array<'py>, Array<'py>, Array<'py>)> {
        let count = self.lanes.len();
        self.advance(py, |index, lane| {
            lane.restart(seed.map_or_else(|| next(lane.key, count), |seed| BattleKey { seed, index: index as u64 }))
        })
    }

    /// A lane that ended in the last step takes its next battle, and no action.
    fn step<'py>(&mut self, py: Python<'py>, actions: Vec<usize>) -> PyResult<(Array<'py>, Array<'py>, Array<'py>)> {
        let (side, count) = (self.side, self.lanes.len());
        if actions.len() != count {
            return Err(value_error(format!("there are {} actions for {count} battles", actions.len())));
        }
        self.advance(py, |index, lane| {
            if lane.has_ended { lane.restart(next(lane.key, count)) } else { lane.step(side, actions[index]) }
        })
    }

    fn suggest(&mut self, py: Python<'_>) -> Vec<Option<usize>> {
        let suggestions = self.lanes.par_iter_mut().map(|lane| lane.environment.suggest());
        py.detach(|| self.pool.install(|| suggestions.collect()))
    }
}

fn next(key: BattleKey, lanes: usize) -> BattleKey {
    BattleKey { index: key.index.wrapping_add(lanes as u64), ..key }
}
