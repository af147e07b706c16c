"""Scenarios, and the studies that can be run on them. Each study is the program's command of the same name."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, SupportsFloat, Unpack

from . import _native
from ._running import Options, run
from ._values import Axes, Settings, axes, names, overrides, to_json, to_ron
from .battle import Battle
from .result import Result


def load(path: str | os.PathLike[str], settings: Settings | None = None) -> "Scenario":
    """Reads a scenario file and all that it includes, with any overrides. Raises `ScenarioError` if it has faults."""
    return Scenario._read(Path(path), overrides(settings))


def loads(text: str, settings: Settings | None = None) -> "Scenario":
    """As `load`, from the text of a scenario."""
    return Scenario._read(text, overrides(settings))


class Scenario:
    """A scenario that has been read and checked. It never changes, and it can be pickled with all its files."""

    def __init__(self, native: _native.Scenario, source: str | Path, settings: list[str]) -> None:
        self._native = native
        self._source = source
        self._settings = settings

    @classmethod
    def _read(cls, source: str | Path, settings: list[str], files: dict[Path, bytes] | None = None) -> "Scenario":
        native = _native.Scenario(source, settings, files)
        for note in native.skipped() if files is None else []:
            warnings.warn(note, stacklevel=3)
        return cls(native, source, settings)

    def __reduce__(self) -> tuple[Callable[..., "Scenario"], tuple[object, ...]]:
        return Scenario._read, (self._source, self._settings, self._native.files())

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {', '.join(self.sides)}>"

    @property
    def name(self) -> str:
        """The scenario's name."""
        return self._native.name()

    @property
    def sides(self) -> list[str]:
        """The names of its sides."""
        return self._native.sides()

    @property
    def setups(self) -> list[str]:
        """The names of its set-ups."""
        return self._native.setups()

    def set(self, settings: Settings) -> "Scenario":
        """A copy with these values, by path. Text is read as after `--set PATH=`, and `None` clears a value."""
        more = overrides(settings)
        return Scenario(self._native.set(more), self._source, self._settings + more)

    def to_ron(self, battle: int = 0) -> str:
        """The set-up of this battle as one file, with every include and override written out."""
        return self._native.to_ron(battle)

    def battle(self, index: int = 0, *, seed: int = 1) -> Battle:
        """Battle `index` of the batch with this seed, at its start."""
        return Battle(self._native, seed, index)

    def sim(
        self,
        *,
        metric: str | None = None,
        precision: float | None = None,
        swap: bool = False,
        worth: bool = False,
        **options: Unpack[Options],
    ) -> Result:
        """Who wins, and why. It can fight to a `precision`, `swap` the sides' places, and find abilities' `worth`."""
        return self._study("sim", options, metric=metric, precision=precision, swap=swap, worth=worth)

    def compare(
        self, changes: Settings, *, side: str | None = None, metric: str | None = None, **options: Unpack[Options]
    ) -> Result:
        """The difference that some changes make together, on the same dice."""
        return self._study("compare", options, changes=overrides(changes), measure=_measure(side, metric))

    def sweep(
        self, vary: Axes, *, side: str | None = None, metric: str | None = None, **options: Unpack[Options]
    ) -> Result:
        """Every combination of some paths' values."""
        return self._study("sweep", options, vary=axes(vary), measure=_measure(side, metric))

    def tune(
        self,
        vary: Mapping[str, Iterable[SupportsFloat] | str],
        *,
        target: float | None = None,
        side: str | None = None,
        metric: str | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """The value of one path that brings a side's win rate, or a metric, nearest to the `target`."""
        if len(vary) != 1:
            raise ValueError("tune varies one path; balance can vary several")
        [(path, given)] = vary.items()
        values = {"text": given} if isinstance(given, str) else {"list": [float(value) for value in given]}
        return self._study("tune", options, path=path, values=values, target=target, measure=_measure(side, metric))

    def weights(
        self,
        *,
        species: Iterable[str] | str = (),
        stats: Iterable[str] | str = (),
        precision: float | None = None,
        side: str | None = None,
        metric: str | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """What one point more, and one less, is worth: of each stat of some `species`, and at the paths `stats`."""
        measure = _measure(side, metric)
        return self._study(
            "weights", options, species=names(species), stats=names(stats), precision=precision, measure=measure
        )

    def matrix(
        self,
        vary: Axes | None = None,
        *,
        baseline: Sequence[object] | None = None,
        level: float | None = None,
        margin: float | None = None,
        species: Iterable[str] | str = (),
        counts: Sequence[tuple[int, int]] | None = None,
        gap: int | None = None,
        precision: float | None = None,
        side: str | None = None,
        metric: str | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """Every species against every other, or one path's values by another's, with the outliers named."""
        baseline = [baseline] if isinstance(baseline, str) else baseline
        return self._study(
            "matrix",
            options,
            vary=axes(vary),
            baseline=None if baseline is None else [to_ron(value) for value in baseline],
            level=level,
            margin=margin,
            species=names(species),
            counts=counts,
            gap=gap,
            precision=precision,
            measure=_measure(side, metric),
        )

    def test(self, **options: Unpack[Options]) -> Result:
        """Whether the scenario meets its `expect`. The key `status` is `pass`, `fail` or `undecided`."""
        return self._study("test", options)

    def audit(self, **options: Unpack[Options]) -> Result:
        """How far the result depends on the AI."""
        return self._study("audit", options)

    def practice(self, sides: Iterable[str] | str = (), **options: Unpack[Options]) -> Result:
        """Has some sides, or all, learn the scenario. The result's `to_ron` saves what they learned."""
        return self._study("practice", options, sides=names(sides))

    def price(
        self, factions: Iterable[str] = (), *, search_battles: int | None = None, **options: Unpack[Options]
    ) -> Result:
        """Fair costs, fitted on battles between drafted armies. The result's `to_ron` saves them."""
        return self._study("price", options, factions=names(factions), search_battles=search_battles)

    def league(
        self,
        factions: Iterable[str] = (),
        *,
        best: bool = False,
        margin: float = 0.0,
        search_battles: int | None = None,
        rounds: int | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """Every faction against every other, on every set-up and from both sides; with random or `best` armies."""
        effort = {"search_battles": search_battles, "rounds": rounds}
        return self._study("league", options, factions=names(factions), best=best, margin=margin, effort=effort)

    def armies(
        self,
        side: str | None = None,
        *,
        factions: tuple[str, str] | None = None,
        search_battles: int | None = None,
        rounds: int | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """The strongest armies that the budget buys, and what answers them."""
        effort = {"search_battles": search_battles, "rounds": rounds}
        return self._study("armies", options, side=side, factions=factions, effort=effort)

    def balance(self, vary: Axes, **options: Unpack[Options]) -> Result:
        """The smallest change to some values that meets the scenario's `expect`. Its key `set` can go to `set`."""
        return self._study("balance", options, vary=axes(vary))

    def odds(
        self,
        attacker: str,
        target: str,
        *,
        action: str = "attack",
        stance: Literal["defend", "dodge", "partial_dodge"] | None = None,
        aim: str | None = None,
        spread: int | None = None,
        distance: int | None = None,
        weapon: str | None = None,
        mode: str | None = None,
        situations: Iterable[str] | str = (),
        statuses: Mapping[str, int] | None = None,
        target_statuses: Mapping[str, int] | None = None,
        parry: int | None = None,
        wear: float = 0.0,
        moved: int = 0,
        energy: int | None = None,
        tactic: str | None = None,
        target_tactic: str | None = None,
        attacker_at: tuple[int, int] | None = None,
        target_at: tuple[int, int] | None = None,
        seed: int = 1,
        battle: int = 0,
    ) -> Result:
        """The exact odds of one attack, with its ledger. A status maps to its stacks."""
        attack = {name: value for name, value in locals().items() if name != "self"}
        attack.update(situations=names(situations), statuses=statuses or {}, target_statuses=target_statuses or {})
        return Result(_native.odds(self._native, to_json(attack)))

    def duel(self, first: str, second: str) -> Result:
        """The exact odds of two species that trade blows until one falls."""
        return Result(_native.duel(self._native, first, second))

    def _study(self, name: str, options: Options, **parameters: object) -> Result:
        return run(partial(_native.Run.study, self._native, to_json({name: parameters})), options)


def _measure(side: str | None, metric: str | None) -> object:
    return {"side": side, "metric": metric}
