"""Which source file needs which, by its includes and by the symbols of its object file."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from support import BUILD, ROOT

SOURCE = ROOT / "src"


def includes():
    """Gives (file, header as spelt), with files relative to src."""
    for path in sorted(SOURCE.rglob("*.[ch]")):
        for header in re.findall(r'^\s*#\s*include ["<](.*)[">]', path.read_text(), re.MULTILINE):
            yield path.relative_to(SOURCE), header


def included_files():
    """Gives (file, the header of ours that it includes, the reason in words)."""
    for path, header in includes():
        found = [place for place in (path.parent / header, Path(header)) if (SOURCE / place).is_file()]
        if found:
            yield path, (SOURCE / found[0]).resolve().relative_to(SOURCE), f"includes {header}"


def objects():
    """Maps an object file to its source. A source that is compiled twice counts once."""
    by_source = {}
    for command in json.loads((BUILD / "compile_commands.json").read_text()):
        source, output = (BUILD / command["file"]).resolve(), BUILD / command["output"]
        if SOURCE in source.parents:
            by_source.setdefault(source.relative_to(SOURCE), str(output))
    return {output: source for source, output in by_source.items()}


def used_files():
    """Gives (file, a file whose function or variable it uses, the reason in words)."""
    sources, homes, uses = objects(), defaultdict(list), []
    for line in subprocess.check_output(["nm", "-APg", *sources], text=True).splitlines():
        output, symbol, kind = re.match(r"(.*): (\S+) (\S)", line).groups()
        if kind == "U":
            uses.append((sources[output], symbol))
        else:
            homes[symbol].append(sources[output])
    for path, symbol in uses:
        # libproffx-mark is linked on its own, so a name there may recur in the rest.
        for home in homes[symbol]:
            if (home.parts[0] == "mark") == (path.parts[0] == "mark"):
                yield path, home, f"uses {symbol}"


def circles(needs):
    """Gives the needs inside each knot of modules that need each other. x.c and x.h are one module."""
    reasons = defaultdict(lambda: defaultdict(set))
    for path, other, reason in needs:
        if path.with_suffix("") != other.with_suffix(""):
            reasons[path.with_suffix("")][other.with_suffix("")].add(reason)
    reach = {module: reachable(reasons, module) for module in list(reasons)}
    knots = {frozenset(b for b in reach[a] if a in reach.get(b, ())) for a in reach} - {frozenset()}
    return sorted(
        sorted(
            f"{a} -> {b}: {', '.join(sorted(reasons[a][b]))}" for a in knot for b in knot & set(reasons[a])
        )
        for knot in knots
    )


def reachable(edges, start):
    seen, waiting = set(), [start]
    while waiting:
        new = set(edges.get(waiting.pop(), ())) - seen
        seen |= new
        waiting += new
    return seen
