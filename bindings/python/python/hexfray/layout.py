"""What the numbers of an observation and of an action mean."""

import json
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native

Observation: TypeAlias = dict[str, NDArray[Any]]
"""`observation`, of 32-bit floats from -1 to 1; and `action_mask`, with 1 for each legal action."""


@dataclass(frozen=True)
class Layout:
    """The layout of one scenario's observations and actions. It is the same in every battle, set-up and turn."""

    version: int
    """It changes whenever an observation or an action comes to mean something else."""
    battle_features: list[str]
    """The names of the first numbers of an observation."""
    unit_features: list[str]
    """The names of each unit's numbers, which come next."""
    planes: list[str]
    """The names of the planes of the map, which come last."""
    units: int
    """The most units and objects of any set-up."""
    rows: int
    """The most rows of any set-up's map."""
    columns: int
    """The most columns of any set-up's map."""
    actions: int
    """How many actions there are."""
    families: dict[str, tuple[int, tuple[int, ...]]]
    """For each kind of command: the number of its first action, and the shape of the array of them all."""

    @classmethod
    def _of(cls, environment: _native.Environment) -> "Layout":
        observations, actions = json.loads(environment.spaces())
        families = {family["name"]: (family["start"], tuple(family["shape"])) for family in actions["families"]}
        return cls(**observations, actions=actions["count"], families=families)

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Views of one observation or of a batch: `battle`, `units` by feature, and `map` by plane, row and column."""
        first = len(self.battle_features)
        battle, units, planes = np.split(observation, [first, first + self.units * len(self.unit_features)], axis=-1)
        batch = observation.shape[:-1]
        return {
            "battle": battle,
            "units": units.reshape(*batch, self.units, len(self.unit_features)),
            "map": planes.reshape(*batch, len(self.planes), self.rows, self.columns),
        }

    def _observation_space(self) -> spaces.Dict:
        size = len(self.battle_features) + self.units * len(self.unit_features)
        size += len(self.planes) * self.rows * self.columns
        return spaces.Dict(
            observation=spaces.Box(-1.0, 1.0, (size,), np.float32),
            action_mask=spaces.Box(0, 1, (self.actions,), np.int8),
        )


def _arrays(observation: bytearray, mask: bytearray, *batch: int) -> Observation:
    return {
        "observation": np.frombuffer(observation, np.float32).reshape(*batch, -1),
        "action_mask": np.frombuffer(mask, np.int8).reshape(*batch, -1),
    }
