"""Many battles as a Gymnasium vector environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from .layout import Layout, Observation, _arrays
from .scenario import Scenario


class BattleVectorEnv(VectorEnv[Observation, NDArray[Any], NDArray[Any]]):
    """The agent plays one side of each battle, and the scenario's policies the others.

    Observations, actions and rewards are those of `hexfray.env`. A battle that has ended starts anew in the next step.
    """

    def __init__(self, scenario: Scenario, num_envs: int, side: str | None = None, *, threads: int = 0) -> None:
        side = scenario.sides[0] if side is None else side
        self._native = _native.Environments(scenario._native, side, num_envs, threads)
        self.layout = Layout._of(_native.Environment(scenario._native, [side]))
        """What the numbers of an observation and of an action mean."""
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = self.layout._observation_space()
        self.single_action_space = spaces.Discrete(self.layout.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._is_seeded = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the first battles of a seed's batch, or else the next ones. The first seed is 1 by default."""
        super().reset(seed=seed)
        observations, masks, _ = self._native.reset(1 if seed is None and not self._is_seeded else seed)
        self._is_seeded = True
        return _arrays(observations, masks, self.num_envs), {}

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Carries out one action in each battle. The info's `illegal_action` marks those that only ended a turn."""
        observations, masks, signals = self._native.step(np.asarray(actions).tolist())
        rewards, terminated, truncated, illegal = np.frombuffer(signals, np.float32).reshape(-1, 4).T
        infos = {"illegal_action": illegal > 0, "_illegal_action": np.ones(self.num_envs, bool)}
        return _arrays(observations, masks, self.num_envs), rewards.copy(), terminated > 0, truncated > 0, infos

    def suggest(self) -> NDArray[np.int64]:
        """For each battle, the action that the side's own policy would take; or 0, which ends the turn."""
        return np.array([action or 0 for action in self._native.suggest()], np.int64)
