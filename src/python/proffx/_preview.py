"""How tables look at a prompt and in Jupyter. The cost does not grow with a table's length."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from ._column import Column
from ._native import STRING

WHOLE_ROWS = 60
_EDGE_ROWS = 5


def _cell(value: object) -> str:
    if value is None:
        return "-"
    text = f"{value:.6g}" if isinstance(value, float) else str(value)
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _cells(column: Column, length: int) -> list[str]:
    """The heading, then the rows; of a long column, those at its ends."""
    heading = _cell(f"{column.name} [{column.unit}]" if column.unit else column.name)
    if length <= WHOLE_ROWS:
        return [heading, *map(_cell, column.to_list())]
    head, tail = column.to_list(slice(_EDGE_ROWS)), column.to_list(slice(-_EDGE_ROWS, None))
    return [heading, *map(_cell, head), "...", *map(_cell, tail)]


def _shape(columns: Sequence[Column], length: int) -> str:
    return f"{length:,} row{'s' * (length != 1)}, {len(columns)} column{'s' * (len(columns) != 1)}"


def text(columns: Sequence[Column], length: int) -> str:
    padded = []
    for column in columns:
        cells = _cells(column, length)
        width = max(map(len, cells))
        padded.append([cell.ljust(width) if column.type == STRING else cell.rjust(width) for cell in cells])
    return "\n".join([*("  ".join(row).rstrip() for row in zip(*padded)), _shape(columns, length)])


def html(columns: Sequence[Column], length: int) -> str:
    tagged = []
    for column in columns:
        style = f'style="text-align:{"left" if column.type == STRING else "right"}"'
        heading, *cells = map(escape, _cells(column, length))
        tagged.append([f"<th {style}>{heading}</th>", *(f"<td {style}>{cell}</td>" for cell in cells)])
    head, *body = [f"<tr>{''.join(row)}</tr>" for row in zip(*tagged)] or [""]
    # The classes stop Jupyter from reading the text between two $ as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
        f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
        f"<p>{_shape(columns, length)}</p></div>"
    )


def frame(page: str, title: str) -> str:
    """A whole page, kept apart from the notebook's styles and scripts."""
    return (
        f'<div style="height:640px;resize:vertical;overflow:hidden"><iframe title="proffx {escape(title)}" '
        'sandbox="allow-scripts" style="width:100%;height:100%;border:0;background:#fff" '
        f'srcdoc="{escape(page)}"></iframe></div>'
    )
