"""Inside a launcher each rank's `proffx record` speaks for itself, and chooses warnings by their code."""

import pytest


def rank(number):
    return {"PMI_RANK": str(number), "PMI_SIZE": "3"}


@pytest.mark.parametrize("kernel, word", [("no_pmu", "not offered"), ("forbidden", "not permitted")])
def test_only_the_first_rank_names_the_events_that_the_machine_refuses(recorder, counters, kernel, word):
    said = [recorder.play("simple", events="cycles", env={"FAKE_KERNEL": kernel, **rank(n)}) for n in (0, 1)]
    assert word in said[0] and "lacking" not in said[0]
    assert said[1] == ""


@pytest.mark.parametrize(
    "text", ["2 marker(s) were ignored, so calls are lacking: why", "'a missing: not b'"]
)
def test_no_warning_is_dropped_for_its_wording(recorder, text):
    script = r'"$0" simple && sed -i "s/^end$/warning\tmarker\t$1\nend/" prof/*.proffx'
    assert text in recorder.record("sh", "-c", script, recorder.scenarios, text, events="none", env=rank(1))
