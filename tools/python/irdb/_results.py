"""What calls return: ordinary lists and strings that also show well in a notebook."""

from collections.abc import Iterable
from html import escape
from importlib import import_module
from typing import Any

from ._errors import Diagnostic

Row = dict[str, Any]

SHOWN_ROWS = 100
SHOWN_LINES = 2000
SHOWN_CHARACTERS = 1000

# Translucent, so that they suit a dark theme too.
DIFF_STYLES = {"+++": "font-weight:bold", "---": "font-weight:bold", "@@": "opacity:.6",
               "+": "background:#2ea04333", "-": "background:#f8514933"}


def shortened(value: object) -> str:
    text = "" if value is None else str(value)
    return text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…"


class Rows(list[Row]):
    """A list of dicts, each with the keys in `columns`."""

    is_cut = False  # the connection's max_bytes left something out

    def __init__(self, columns: Iterable[str] = (), rows: Iterable[Row] = ()) -> None:
        super().__init__(rows)
        self.columns = list(columns)

    def to_pandas(self) -> Any:
        """A DataFrame, which has the columns even if there is no row."""
        return import_module("pandas").DataFrame(self, columns=self.columns)

    def _repr_html_(self) -> str:
        return self._table(self.columns)

    def _table(self, columns: list[str]) -> str:
        def line(tag: str, cells: Iterable[object]) -> str:
            style = "text-align:left;white-space:pre-wrap;font-family:monospace"
            return "<tr>" + "".join(f'<{tag} style="{style}">{escape(shortened(cell))}</{tag}>'
                                    for cell in cells) + "</tr>"

        body = "".join(line("td", map(row.get, columns)) for row in self[:SHOWN_ROWS])
        rest = f"<p>{SHOWN_ROWS} of {len(self):,} rows</p>" if len(self) > SHOWN_ROWS else ""
        # Without these classes, a notebook takes the text between two $ for a formula.
        return (f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line("th", columns)}'
                f"</thead><tbody>{body}</tbody></table>{rest}")


class Text(str):
    """Printed IR, or other lines. At a prompt it shows as lines, not as a quoted string."""

    is_cut = False  # the connection's max_bytes left something out

    def __repr__(self) -> str:
        return self.rstrip("\n")

    def _style(self, line: str) -> str:
        return ""

    def _repr_html_(self) -> str:
        lines = self.rstrip("\n").split("\n")
        shown = "\n".join(f'<span style="{self._style(line)}">{escape(shortened(line))}</span>'
                          for line in lines[:SHOWN_LINES])
        rest = f"<p>{SHOWN_LINES:,} of {len(lines):,} lines</p>" if len(lines) > SHOWN_LINES else ""
        return f'<pre style="white-space:pre;overflow-x:auto">{shown}</pre>{rest}'


class Diff(Text):
    """A unified diff."""

    @classmethod
    def of(cls, text: Text) -> "Diff":
        diff = cls(text)
        diff.is_cut = text.is_cut
        return diff

    def _style(self, line: str) -> str:
        return next((style for start, style in DIFF_STYLES.items() if line.startswith(start)), "")


class Steps(Rows):
    """Steps of the history. Those that a call added come with what it printed and remarked."""

    def __init__(self, rows: Rows, printed: Text, diagnostics: list[Diagnostic]) -> None:
        super().__init__(rows.columns, rows)
        self.is_cut = rows.is_cut
        self.printed = printed
        self.diagnostics = diagnostics

    def _repr_html_(self) -> str:
        said = Text("".join(f"{diagnostic}\n" for diagnostic in self.diagnostics) + self.printed)
        table = self._table(["step", "title", "outcome", "created", "erased", "modified", "moved"])
        return (table if self else "") + (said._repr_html_() if said else "")
