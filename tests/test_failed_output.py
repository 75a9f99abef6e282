"""A write that fails midway is blamed on the file that -o names."""

import pytest
from support import DATA, refusal


@pytest.mark.parametrize("command", ["info", "export"])
def test_the_file_and_the_cause_are_named(command):
    said = refusal(command, DATA, "-o", "/dev/full")
    assert said.startswith("proffx: /dev/full: ") and "No space left" in said
