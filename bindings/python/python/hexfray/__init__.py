"""Simulate hex-grid battles, to learn what is fair and why.

>>> ford = hexfray.load("ford.ron").set({"species.wolf.skills.melee": 5})
>>> ford.sim(n=10_000, seed=1).to_pandas()
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ._native import VERSION, Snapshot
from .battle import Battle, Command, Player
from .errors import ExecutorError, HexfrayError, IllegalCommandError, Interrupted, ScenarioError
from .gauntlet import Gauntlet, load_gauntlet
from .result import Result
from .scenario import Scenario, load, loads

if TYPE_CHECKING:
    from .aec import BattleEnv
    from .vector import BattleVectorEnv

__version__ = VERSION
__all__ = [
    "Battle",
    "Command",
    "ExecutorError",
    "Gauntlet",
    "HexfrayError",
    "IllegalCommandError",
    "Interrupted",
    "Player",
    "Result",
    "Scenario",
    "ScenarioError",
    "Snapshot",
    "env",
    "load",
    "load_gauntlet",
    "loads",
    "vector_env",
]


def env(scenario: Scenario, sides: Sequence[str] | None = None, *, render_mode: str | None = None) -> "BattleEnv":
    """A PettingZoo AEC environment, in which each of `sides` is an agent; by default, all are.

    The other sides play by the policies that the scenario gives them. It needs the extra `pettingzoo`.
    """
    from .aec import BattleEnv

    return BattleEnv(scenario, sides, render_mode=render_mode)


def vector_env(scenario: Scenario, num_envs: int, side: str | None = None, *, threads: int = 0) -> "BattleVectorEnv":
    """A Gymnasium vector environment of so many battles, in which the agent plays `side`; by default, the first.

    With 0 `threads` it uses every core. It needs the extra `pettingzoo`.
    """
    from .vector import BattleVectorEnv

    return BattleVectorEnv(scenario, num_envs, side, threads=threads)
