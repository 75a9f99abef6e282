"""Advice for K and FX10 names their markers, commands and options, not the A64FX's."""

import re

from support import DATA, run


def words(*arguments):
    return " ".join(run(*arguments).stdout.split())


def test_a_hot_spot_on_k_leads_to_ks_commands(shared):
    said = " ".join(words("report", path) for path in (shared / "corpus/fipp-text").glob("k-*"))
    assert "start_collection" in said and "fapp_start" not in said
    (command,) = set(re.findall(r"'proffx (plan [^']*)'", said))
    script = words(*command.split())
    assert "-Hpa=1" in script and "-l0" in script and "start_collection" in script and "-Hevent" not in script


def test_the_a64fx_gets_none_of_it(shared):
    said = " ".join(words("report", path) for path in (shared / "corpus/fipp-text").glob("a64fx-*"))
    assert "start_collection" not in said


def test_store_advice_names_the_chips_own_option():
    said = words("report", DATA)
    assert "-KXFILL" in said and "-Kzfill" not in said
