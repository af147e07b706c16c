"""One battle, a command at a time."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._values import to_json
from .result import framed

Command: TypeAlias = str | dict[str, Any]
"""As a record writes it: `"defend"`, `{"move": [3, 4]}`, `{"attack": [5, "normal"]}`. A unit is its index."""

Player: TypeAlias = Callable[["Battle"], Command]
"""Chooses the next command of the unit whose turn it is."""


class Battle:
    """One battle. Between calls it is over, or waits for the next command of one unit. `Scenario.battle` makes one."""

    def __init__(self, scenario: _native.Scenario, seed: int, index: int) -> None:
        self._native = _native.Battle(scenario, seed, index)
        self._sides = scenario.sides()
        # The sides that have been given a command, which a record must hold to be verified.
        self._commanded: set[str] = set()

    @property
    def acting(self) -> int | None:
        """The unit whose turn it is, as its index in the scene's `units`. None once the battle is over."""
        return self._native.acting()

    @property
    def acting_side(self) -> str | None:
        """The name of that unit's side."""
        return self._native.acting_side()

    @property
    def outcome(self) -> dict[str, Any] | None:
        """The `verdict`, its `reason` and the `rounds`, once the battle is over."""
        outcome: dict[str, Any] | None = json.loads(self._native.outcome())
        return outcome

    @property
    def winner(self) -> str | None:
        """The name of the alliance that has won, if one has. A side without an alliance is its own."""
        verdict = (self.outcome or {}).get("verdict")
        return self.scene()["alliances"][verdict["won"]] if isinstance(verdict, dict) else None

    def scene(self, side: str | None = None) -> dict[str, Any]:
        """The map and every unit as they now are; or only what one side knows of them."""
        scene: dict[str, Any] = json.loads(self._native.scene(self._known(side)))
        return scene

    def map(self, side: str | None = None) -> str:
        """The same, drawn as text."""
        return self._native.map(self._known(side))

    def events(self, start: int = 0) -> list[dict[str, Any]]:
        """All that has happened, from the event with this index on, as `run --format jsonl` has it."""
        events: list[dict[str, Any]] = json.loads(self._native.events(start))
        return events

    def transcript(self) -> str:
        """All that has happened, as `hexfray run` tells it."""
        return self._native.transcript()

    def measure(self, metric: str) -> float | None:
        """The value of a metric, such as `Rounds` or a side's name, in this battle."""
        return self._native.measure(metric)

    def legal_commands(self) -> list[Command]:
        """What the acting unit may do."""
        commands: list[Command] = json.loads(self._native.legal_commands())
        return commands

    def suggest(self) -> Command | None:
        """What its side's own policy would do."""
        command: Command | None = json.loads(self._native.suggest())
        return command

    def describe(self, command: Command) -> str:
        """A command of the acting unit, in words."""
        return self._native.describe(to_json(command))

    def forecast(self, command: Command) -> list[dict[str, Any]]:
        """The exact odds of each attack that a command would make, with its ledger."""
        attacks: list[dict[str, Any]] = json.loads(self._native.forecast(to_json(command)))
        return attacks

    def refusal(self, command: Command) -> str | None:
        """Why the rules do not allow a command, or None if they do."""
        return self._native.refusal(to_json(command))

    def command(self, command: Command) -> list[dict[str, Any]]:
        """Has the acting unit carry a command out, and gives what came of it. Raises `IllegalCommandError`."""
        start, side = self._native.event_count(), self.acting_side
        self._native.command(to_json(command))
        self._commanded.update([side] if side else [])
        return self.events(start)

    def step(self) -> list[dict[str, Any]]:
        """Has the acting unit's own policy give one command, and gives what came of it."""
        start = self._native.event_count()
        self._native.step()
        return self.events(start)

    def run(self, players: Mapping[str, Player] | None = None) -> dict[str, Any]:
        """Plays to the end, and gives the outcome. A side that is among the `players` is played by its function."""
        by_side = {self._known(side): player for side, player in (players or {}).items()}
        while (outcome := self.outcome) is None:
            if player := by_side.get(self.acting_side):
                self.command(player(self))
            else:
                self._native.step()
        return outcome

    def snapshot(self) -> _native.Snapshot:
        """The whole state, dice and events too. It can be pickled."""
        return self._native.snapshot()

    def restore(self, snapshot: _native.Snapshot) -> None:
        """Goes back, or on, to a snapshot of a battle of the same scenario."""
        self._native.restore(snapshot)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a record, for `hexfray replay`."""
        Path(path).write_bytes(self._native.record(sorted(self._commanded)))

    def __repr__(self) -> str:
        return self.map().rstrip()

    def _repr_html_(self) -> str:
        return framed(self._native.to_html())

    def _known(self, side: str | None) -> str | None:
        if side is not None and side not in self._sides:
            raise ValueError(f"there is no side called `{side}`; the sides are {', '.join(self._sides)}")
        return side
