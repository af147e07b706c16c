"""Python's values, as a scenario writes them."""

import json
import re
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import TypeAlias

Settings: TypeAlias = Mapping[str, object]
"""From a path, such as `species.wolf.skills.melee`, to its value."""

Axes: TypeAlias = Mapping[str, Iterable[object] | str]
"""From a path to its values, or to text such as `1..6` or `*`."""

# Such as `Large` or `Points(40)`, which would mean something else in quotes.
_VARIANT = re.compile(r"[A-Z]\w*(\(.*\))?", re.ASCII | re.DOTALL)


def to_ron(value: object) -> str:
    """Text stands as it would after `--set PATH=`, so it can be a name or any RON."""
    return value if isinstance(value, str) else _nested(value)


def _nested(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return json.dumps(value)
        case Integral():
            return str(int(value))
        case Real():
            return str(float(value)).removesuffix(".0")
        case str():
            return value if _VARIANT.fullmatch(value) else _quoted(value)
        case Mapping():
            return "{" + ", ".join(f"{_quoted(key)}: {_nested(item)}" for key, item in value.items()) + "}"
        case tuple():
            return "(" + ", ".join(map(_nested, value)) + ")"
        case Iterable() if not isinstance(value, set | frozenset | bytes):
            return "[" + ", ".join(map(_nested, value)) + "]"
    raise TypeError(f"a scenario cannot hold {value!r}; give a number, text, a list, a tuple, a dict or None")


def _quoted(name: object) -> str:
    return json.dumps(str(name), ensure_ascii=False)


def overrides(settings: Settings | None) -> list[str]:
    return [f"{path}={to_ron(value)}" for path, value in (settings or {}).items()]


def axes(vary: Axes | None) -> list[tuple[str, object]]:
    return [
        (path, {"text": values} if isinstance(values, str) else {"list": [to_ron(value) for value in values]})
        for path, values in (vary or {}).items()
    ]


def names(given: Iterable[str] | str) -> list[str]:
    """One name is a list of one, and not of its letters."""
    return [given] if isinstance(given, str) else list(given)


def to_json(value: object) -> str:
    """NumPy's numbers count as numbers."""
    return json.dumps(value, allow_nan=False, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    raise TypeError(f"{value!r} is not a number, text or a list")
