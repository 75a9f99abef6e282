"""Threads that sleep while they wait for a busier one."""

import pytest
from support import document, saved


@pytest.mark.parametrize(
    "busy, causes",
    [
        ((2, 8), {"thread_imbalance": 37.5}),
        ((4, 4), {"uncounted_time": 50}),
        ((1, 4), {"uncounted_time": 50, "thread_imbalance": 37.5}),
    ],
)
def test_their_sleep_is_explained_once(tmp_path, busy, causes):
    lines = ["proffx-recording 1", "recording 1", "invocation 1", "state finished", "event task_clock"]
    lines += [f"row solve 0 {thread} 1 {8 * 10**9} {seconds * 10**9}" for thread, seconds in enumerate(busy)]
    path = saved(tmp_path, "\n".join([*lines, "end", ""]).replace(" ", "\t"))
    assert {each["cause"]: each["at_stake"] for each in document("report", path)["advice"]} == pytest.approx(
        causes
    )
