"""A battle as a PettingZoo AEC environment."""

import json
from collections.abc import Sequence
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from . import _native
from ._values import names
from .battle import Command
from .layout import Layout, Observation, _arrays
from .scenario import Scenario


class BattleEnv(AECEnv):  # type: ignore[misc]
    """Each agent is a side, and each step one command of the unit whose turn it is.

    The reward comes at the end: 1 for a win, -1 for a defeat, and otherwise 0. The limit of rounds truncates. An
    illegal action ends the unit's turn, and sets `illegal_action` in the agent's info.
    """

    def __init__(
        self, scenario: Scenario, sides: Sequence[str] | None = None, *, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self.possible_agents = scenario.sides if sides is None else list(dict.fromkeys(names(sides)))
        if not self.possible_agents:
            raise ValueError("an environment needs at least one side for an agent")
        self._native = _native.Environment(scenario._native, self.possible_agents)
        self.layout = Layout._of(self._native)
        """What the numbers of an observation and of an action mean."""
        modes = ["ansi", "human"]
        self.metadata = {"name": f"hexfray_v{self.layout.version}", "render_modes": modes, "is_parallelizable": False}
        if render_mode not in [None, *modes]:
            raise ValueError(f"the modes of rendering are {' and '.join(modes)}")
        self.render_mode = render_mode
        self.observation_spaces = {agent: self.layout._observation_space() for agent in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self.layout.actions) for agent in self.possible_agents
        }
        self._seed, self._next_battle = 1, 0

    def observation_space(self, agent: str) -> spaces.Dict:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts battle 0 of a seed's batch, or else the next battle. `options` may name a `battle`."""
        if seed is not None:
            self._seed, self._next_battle = seed, 0
        battle = (options or {}).get("battle", self._next_battle)
        self._native.restart(self._seed, battle)
        self._next_battle = battle + 1
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._catch_up()

    def step(self, action: int | None) -> None:
        """Carries out an action of the selected agent, and plays on to the next turn of any agent."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < self.layout.actions:
            raise ValueError(f"an action is a number below {self.layout.actions}, and this is {action}")
        self._cumulative_rewards[agent] = 0.0
        self.infos[agent] = {} if self._native.step(action) else {"illegal_action": True}
        self._catch_up()
        if self.render_mode == "human":
            self.render()

    def _catch_up(self) -> None:
        terminated, truncated = self._native.ending()
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        self.rewards = dict(zip(self.agents, self._native.rewards(), strict=True))
        self.agent_selection = self.agents[self._native.acting() or 0]
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        """What an agent's side knows. While it waits for its turn, it has no legal action."""
        return _arrays(*self._native.observe(self.possible_agents.index(agent)))

    def command(self, action: int) -> Command | None:
        """The command that an action stands for, if it is legal."""
        command: Command | None = json.loads(self._native.command(action))
        return command

    def suggest(self) -> int | None:
        """The action that the side's own policy would take, to imitate or to measure against."""
        return self._native.suggest()

    def render(self) -> str | None:
        """The whole map as text, with nothing hidden: printed in the mode `human`, and otherwise returned."""
        if self.render_mode != "human":
            return self._native.map()
        print(self._native.map())
        return None

    def close(self) -> None:
        """There is nothing to release."""
