"""Scripts that were written for the Python package of release 0.1 still find what they call."""

import json

from released.surface import HERE, describe_package
from worked_job import worked_job


def test_no_name_or_parameter_has_gone(tmp_path):
    released, today = json.loads((HERE / "python.json").read_text()), describe_package(worked_job(tmp_path))
    assert "region=None" in released["proffx.Profile.get"]
    assert [
        (name, fact) for name in released for fact in released[name] if fact not in today.get(name, [])
    ] == []
