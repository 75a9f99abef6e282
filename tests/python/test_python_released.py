"""Scripts that were written for the Python package of release 0.1 still find what they call."""

import json
import re

from released.surface import HERE, describe_package
from worked_job import worked_job


def still_holds(fact, facts):
    """A parameter may have become optional, and the default timebase has changed."""
    fact = fact.replace("timebase='own'", "timebase='auto'")
    if not fact.startswith("needs ("):
        return fact in facts
    needed = set(re.findall(r"\w+", fact))
    return any(other.startswith("needs (") and set(re.findall(r"\w+", other)) <= needed for other in facts)


def test_no_name_or_parameter_has_gone(tmp_path):
    released, today = json.loads((HERE / "python.json").read_text()), describe_package(worked_job(tmp_path))
    assert "region=None" in released["proffx.Profile.get"]
    assert [
        (name, fact)
        for name in released
        for fact in released[name]
        if not still_holds(fact, today.get(name, []))
    ] == []
