"""One party through several battles."""

import os
import warnings
from functools import partial
from pathlib import Path
from typing import Unpack

from . import _native
from ._running import Options, run
from ._values import Settings, overrides
from .result import Result


def load_gauntlet(path: str | os.PathLike[str], settings: Settings | None = None) -> "Gauntlet":
    """Reads a gauntlet file and its scenarios, with any overrides of them all."""
    native = _native.Gauntlet(Path(path), overrides(settings))
    for note in native.skipped():
        warnings.warn(note, stacklevel=2)
    return Gauntlet(native)


class Gauntlet:
    """A gauntlet that has been read and checked."""

    def __init__(self, native: _native.Gauntlet) -> None:
        self._native = native

    def set(self, settings: Settings) -> "Gauntlet":
        """The gauntlet, read again with these values in every battle."""
        return Gauntlet(self._native.set(overrides(settings)))

    def run(self, **options: Unpack[Options]) -> Result:
        """Takes the party through it `n` times, and shows where it falls."""
        return run(partial(_native.Run.gauntlet, self._native, None), options)

    def compare(self, variant: "Gauntlet | Settings", **options: Unpack[Options]) -> Result:
        """Sets it beside another gauntlet, or beside itself with some changes, on the same dice."""
        other = variant if isinstance(variant, Gauntlet) else self.set(variant)
        return run(partial(_native.Run.gauntlet, self._native, other._native), options)
