"""What a report concludes from uneven threads and ranks. The profiles written here are synthetic."""

import pytest
from support import DATA, SHARED, a64fx_file, document, run, saved

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared corpus")
FIXED_OPS, SCALE_OPS, INSTRUCTIONS = "0x80c1", "0x80c0", "0x0121"
WAIT = "0x018e"
GIGA = 10**9


def report(*arguments):
    found = document("report", *arguments)
    found["causes"] = [(row["process"], row["thread"], row["cause"]) for row in found["outliers"]]
    found["rules"] = {row["rule"] for row in found["advice"]}
    return found


def words(*arguments):
    return " ".join(run("report", *arguments, "-r", "*").stdout.split())


def job(folder, work, region=("kernel", 1)):
    """work maps (process, thread) to seconds, flop, instructions and, if measured, the seconds asleep."""
    rows = {
        key: ("n0", 0, int(time * 1e8), int(time * 2e9), 0, flop, count, *(int(s * 2e9) for s in asleep))
        for key, (time, flop, count, *asleep) in work.items()
    }
    events = [SCALE_OPS, FIXED_OPS, INSTRUCTIONS, WAIT][: len(next(iter(rows.values()))) - 4]
    return saved(folder, a64fx_file(events, rows, region), "pa1.csv")


def team(*threads):
    return {(0, thread): row for thread, row in enumerate(threads)}


def ranks(*rows):
    return {(process, 0): row for process, row in enumerate(rows)}


@pytest.mark.parametrize(
    ("threads", "measure", "percent", "cause"),
    [
        ([(1, 0, GIGA), (1, 0, 2 * GIGA)], None, None, None),
        ([(1, 1000, GIGA), (1, 0, GIGA)], None, None, None),  # a timer's few operations
        ([(1, 2 * GIGA, GIGA), (1, GIGA, 3 * GIGA)], "flop", 75, "imbalance"),  # the idle one spins
        ([(1, 2 * GIGA, GIGA, 0), (1, GIGA, 3 * GIGA, 0)], "flop", 75, "imbalance"),  # and never sleeps
        ([(1, 0, GIGA, 0), (1, 0, 3 * GIGA, 0)], None, None, None),
        ([(1, GIGA, GIGA, 0), (1, GIGA, GIGA, 0)], "busy_time", 100, None),
        ([(1, 0, 2 * GIGA, 0), (1, 0, GIGA, 0.5)], "busy_time", 75, "imbalance"),
        ([(1, GIGA, GIGA, 0), (1, GIGA, GIGA, 0.5)], "busy_time", 75, "slower"),
        ([(1, 0, 10 * GIGA, 0), (1, 0, GIGA, 0.9)], "busy_time", 55, "serial"),
        ([(10, GIGA, GIGA), (1, GIGA, GIGA)], "elapsed_time", 55, "serial"),
    ],
)
def test_threads_are_weighed_by_what_there_is(tmp_path, threads, measure, percent, cause):
    found = report(job(tmp_path, team(*threads)))
    assert found["balance"][0]["measure"] == measure
    assert found["regions"][0]["thread_balance"] == (percent and pytest.approx(percent))
    assert found["causes"] == ([(None, 0, cause)] if cause else [])


def test_an_unknown_balance_is_said_and_not_drawn(tmp_path):
    path = job(tmp_path, team((1, 0, GIGA), (1, 0, GIGA)))
    assert "threads unknown" in words(path)
    assert [cell["last_thread"] for cell in report(path)["heat"]] == [0]


def test_the_first_run_alone_shows_the_sample_s_imbalance():
    arguments = (DATA / "a64fx/pa1.csv", "-r", "sparse_rows")
    assert report(*arguments)["regions"][0]["thread_balance"] == pytest.approx(46.5, abs=1.5)
    assert "% by flop" in words(*arguments)
    assert "flop, as time at the busiest" in run("report", *arguments, "--format", "html").stdout


@needs_shared
def test_spinning_is_no_work():
    found = report(SHARED / "corpus/a64fx/mpi-excerpt", "-r", "loop0")
    assert found["regions"][0]["thread_balance"] == pytest.approx(100 * (1 + 2 / 2.903) / 3, abs=0.1)
    assert found["causes"] == [(None, 0, "serial")]
    assert found["heat"][0]["work"] / found["heat"][1]["work"] == pytest.approx(2.9, abs=0.01)


@needs_shared
@pytest.mark.parametrize("path", ["a64fx/axhelm-0", "campaign/b141"])
def test_no_schedule_helps_serial_code(path):
    found = report(SHARED / "corpus" / path, "-r", "all")
    assert found["causes"] == [(None, 0, "serial")]
    assert found["advice"][0]["rule"] == "serial_code"
    assert not found["rules"] & {"barrier_imbalance", "thread_imbalance", "barrier_cost"}


@pytest.mark.parametrize(
    ("last", "cause", "rule"),
    [
        ((1.5, GIGA, 2 * GIGA), "slower", "slower_rank"),
        ((1.5, GIGA, 3 * GIGA), "imbalance", "rank_imbalance"),
        ((1.5, 2 * GIGA, 2 * GIGA), "imbalance", "rank_imbalance"),
    ],
)
def test_a_late_rank_is_slower_unless_it_does_more(tmp_path, last, cause, rule):
    found = report(job(tmp_path, ranks(*[(1, GIGA, 2 * GIGA)] * 3, last)))
    assert found["causes"] == [(3, None, cause)]
    assert found["rules"] & {"slower_rank", "rank_imbalance"} == {rule}


@needs_shared
def test_equal_work_is_not_to_be_shared():
    assert report(SHARED / "cases/equal-work")["causes"] == [(3, None, "slower")]
    assert "Share the work" not in words(SHARED / "cases/equal-work")


@needs_shared
def test_ranks_that_stay_out_are_counted():
    arguments = (SHARED / "cases/region-on-some-ranks", "-r", "gather")
    found = report(*arguments)
    assert found["regions"][0]["rank_balance"] == pytest.approx(25)
    assert (found["balance"][0]["processes_entered"], found["balance"][0]["processes"]) == (2, 8)
    assert found["rules"] == {"some_ranks"}
    assert "only 2 of 8 ranks enter" in words(*arguments)


def test_threads_that_stay_out_are_idle(tmp_path):
    lone = job(tmp_path, team((1, GIGA, GIGA)), ("setup", 1)).read_text().splitlines(keepends=True)
    path = job(tmp_path, team(*[(2, GIGA, GIGA)] * 4))
    path.write_text(path.read_text() + "".join(line for line in lone if line.startswith('"FAPP-cpupa')))
    found = report(path, "-r", "setup")
    assert found["regions"][0]["thread_balance"] == pytest.approx(25)
    assert found["causes"] == [(None, 0, "serial")]
    assert "only 1 of 4 threads enters" in words(path)


def recording(folder, rows):
    lines = ["proffx-recording\t1", "recording\tr", "state\tfinished", "event\ttask_clock"]
    lines += [f"row\t{name}\t0\t{thread}\t1\t{GIGA}\t{clock}" for name, thread, clock in rows]
    return saved(folder, "\n".join([*lines, "end\n"]), "rank0.proffx")


def test_a_recording_is_weighed_by_its_task_clock(tmp_path):
    rows = [("main", 0, GIGA), ("work", 0, GIGA), ("work", 1, GIGA // 2), ("nap", 0, 9000), ("nap", 1, 1000)]
    found = report(recording(tmp_path, rows))
    balances = {row["region"]: row["thread_balance"] for row in found["regions"]}
    assert balances == {"main": None, "work": pytest.approx(75), "nap": None}
    assert [(row["region"], row["cause"]) for row in found["outliers"]] == [("work", "imbalance")]
    assert {row["region"]: row["measure"] for row in found["balance"]}["work"] == "task_clock"
