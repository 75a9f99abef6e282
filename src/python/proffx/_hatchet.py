"""A call tree for Hatchet."""

from __future__ import annotations

from typing import Any

from ._column import require


def graph_frame(rows: list[dict[str, Any]]) -> Any:
    """The rows are those of `calls`, parents first."""
    hatchet = require("hatchet", "hatchet", package="llnl-hatchet")
    roots: list[dict[str, Any]] = []
    nodes: dict[int, dict[str, Any]] = {}
    for row in rows:
        node = nodes[row["id"]] = {
            "frame": {"name": row["name"], "type": "function"},
            "metrics": {"time": float(row["self"]), "time (inc)": float(row["inclusive"])},
            "children": [],
        }
        (roots if row["parent"] is None else nodes[row["parent"]]["children"]).append(node)
    frame = hatchet.GraphFrame.from_literal(roots)
    frame.metadata["unit"] = "samples"
    return frame
