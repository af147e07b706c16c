"""What a study found."""

import html
import json
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    import pandas


class Result:
    """What a study found. It prints as the program's text, and shows in a notebook as the report's page."""

    def __init__(self, finding: _native.Finding) -> None:
        self._finding = finding

    def to_dict(self) -> dict[str, Any]:
        """The keys and values of `--format json`."""
        keys: dict[str, Any] = json.loads(self.to_json())
        return keys

    def to_json(self) -> str:
        """What the program prints with `--format json`."""
        return self._render("json")

    def to_text(self) -> str:
        """What the program prints."""
        return self._render("text")

    def to_csv(self) -> str:
        """What the program prints with `--format csv`."""
        return self._render("csv")

    def to_html(self, *, battles: bool = True) -> str:
        """The page of `--report`. Its heat maps and its replay, which fight some `battles` again, can be left out."""
        return self._render("html_with_battles" if battles else "html")

    def to_ron(self, include: str = "scenario.ron") -> str:
        """The file of `--out`, for `price`, `balance` and `practice`. That of `practice` has an `include`."""
        return self._render({"ron": include})

    def to_pandas(self, key: str | None = None) -> "pandas.DataFrame":
        """The table of `--format csv`; or with a `key`, such as `species`, the list that `to_dict()` has there.

        A key within a key is written `why.kills`. It needs the extra `pandas`.
        """
        from . import _frames

        if key is None:
            return _frames.of_cells(json.loads(self._render("rows")))
        return _frames.of_key(self.to_dict(), key)

    def __getitem__(self, key: str) -> Any:  # noqa: ANN401
        """One key of `to_dict()`."""
        return self.to_dict()[key]

    def __repr__(self) -> str:
        return self.to_text().rstrip()

    def _repr_html_(self) -> str:
        return framed(self.to_html(battles=False))

    def _render(self, form: object) -> str:
        return self._finding.render(json.dumps(form))


def framed(page: str) -> str:
    """A page in a frame of its own, so that its styles and the notebook's leave each other alone."""
    style = "width: 100%; height: 36rem; border: 0; resize: vertical"
    return f'<iframe title="hexfray" sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
