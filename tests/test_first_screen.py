"""A report's first screen, on real jobs and on awkward ones."""

import json
import shlex

import pytest
from support import DATA, SHARED, a64fx_file, copy_files, document, quoted, rows, run, saved

JOBS = [f"a64fx/{name}" for name in ("axhelm-0", "axhelm-1", "48-threads", "mpi-excerpt", "raw-events")]
JOBS += ["fx10/spin-model", "campaign/a10", "rank-lost", "workbooks/axhelm-0.xlsm", "fapp-text/strong-27.txt"]
FIXES = {"twst": "Loop interchange", "dtrn3": "Loop interchange", "elecur": "Loop fission", "nbody": "(SoA)"}


def screen(*arguments, **options):
    lines = run("report", *arguments, **options).stdout.splitlines()
    assert len(lines) <= 45
    assert [line for line in lines if len(line) > 100 and " proffx " not in line] == []
    return lines


@pytest.mark.parametrize("job", JOBS)
def test_a_real_job_fits_a_screen_in_plain_words(job):
    text = " ".join(line for line in screen(SHARED / "corpus" / job) if " proffx " not in line)
    assert [
        word for word in ("at stake", "held against", "wait_", "bound", "Not examined") if word in text
    ] == []


@pytest.mark.parametrize("kernel", FIXES)
def test_the_fix_is_in_the_first_lines(kernel):
    assert FIXES[kernel] in " ".join(screen(SHARED / f"corpus/tuning/{kernel}/before")[:15])


def test_many_regions_with_long_names_and_long_rules_fit(synth, tmp_path):
    long = " ".join(["words"] * 200)
    names = ["a", "b", "c"]
    rules = {
        "version": 1,
        "causes": [{"cause": "own", "words": long, "meaning": long}],
        "techniques": [{"name": name, "text": long} for name in names],
        "spellings": {name: {"fortran": long} for name in names},
        "rules": [{"rule": "own", "cause": "own", "time": "60", "text": long, "try": names}],
    }
    job = synth("--cpu", "a64fx", "--regions", 40, "--disturb", "6:all:1.5", "--unpinned")
    lines = screen(job, "--rules", saved(tmp_path, json.dumps(rules), "rules.json"))
    assert any(line.startswith("all ") for line in lines) and any("more regions" in line for line in lines)
    name = "長い" * 100
    wide = saved(tmp_path, a64fx_file([], {(0, 0): ("n", 0, 10**8, 2 * 10**9)}, (name, 1)))
    assert screen(wide)[3].startswith("長い" * 6 + "長...  1 s")


def test_the_job_has_the_time_and_energy_of_all():
    (whole,) = rows("get", "elapsed_median,energy", DATA / "a64fx", "-r", "all")
    opening = (
        f"A64FX, 4 ranks x 12 threads, 2.0 GHz. {whole['elapsed_median']:.3g} s, {whole['energy']:.0f} J."
    )
    assert screen(DATA / "a64fx")[0] == opening
    assert run("report", DATA / "a64fx", "-r", "sparse_rows").stdout.startswith(opening)
    assert document("report", DATA / "a64fx")["regions"][0]["energy"] == whole["energy"]


def test_without_all_the_regions_are_added(spin):
    """Their medians are 50.35 and 14.72 s."""
    lines = screen(spin)
    assert lines[0].endswith("Its regions add up to 65.1 s.")
    assert [line.split()[3] for line in lines[3:5]] == ["77", "23"]


def test_each_command_that_it_names_runs(tmp_path, a64fx):
    job = copy_files(tmp_path / "it's a job", *(a64fx / f"axhelm-0/pa{n}.csv" for n in range(1, 6)))
    commands = [shlex.split(line[line.index("proffx ") :]) for line in screen(job) if "  proffx " in line]
    assert [command[1] for command in commands] == ["plan", "report", "report"]
    assert all(run(*command[1:]).stdout for command in commands)


def test_a_limit_is_named_and_nothing_is_to_try():
    text = " ".join(" ".join(screen(SHARED / "cases/signs/at-the-roof")).split())
    assert "at the limit of the memory" in text and "Only another algorithm or less data helps" in text
    assert "Try" not in text and "explains" not in text


def test_a_wait_for_operations_beside_a_memory_cause_is_explained(a64fx):
    text = " ".join(run("report", a64fx / "axhelm-1", "-r", "axhelm_kernel").stdout.split())
    assert (
        "mostly wait for the results of operations" in text and '"data comes too late" explains most' in text
    )


@pytest.mark.parametrize("step, code", [(0, 0), (1, 3), (4, 0)])
def test_strict_goes_by_the_marked_regions(a64fx, step, code):
    done = run("check", a64fx / f"axhelm-{step}", "--strict", code=code)
    assert ("axhelm_kernel" in done.stderr) == bool(code)
    run("check", a64fx / f"axhelm-{step}", "--strict", "-r", "all", code=3)


def test_disturbed_runs_are_said_once_each(a64fx):
    found = [row for row in rows("check", a64fx / "axhelm-1") if row["kind"] == "disturbed_run"]
    assert [(row["run"], row["detail"][0]) for row in found] == [(12, "4"), (13, "3"), (14, "4"), (15, "4")]


def test_a_tripped_gate_names_its_regions(a64fx):
    done = run("diff", a64fx / "axhelm-4", a64fx / "axhelm-0", "--fail-on-slowdown", 50, code=3)
    assert done.stderr.endswith("slower by more than 50 %: axhelm_kernel\n")


@pytest.mark.parametrize(
    "arguments, code, meant",
    [
        ("report workbooks/nbody-before.xlsm workbooks/nbody-after.xlsm", 1, "'proffx compare'"),
        ("report fipp-text/k-flat-mpi.txt fipp-text/k-imbalanced.txt", 1, "'proffx compare'"),
        ("report tuning/twst", 1, "'proffx compare DIR/*/'"),
        ("loops compiler/cxx.lst", 1, "--listing"),
        ("diff a b c", 2, "'proffx compare'"),
        ("rank-lost", 2, "'proffx report rank-lost'"),
        ("reprot", 2, "did you mean 'report'"),
    ],
)
def test_an_error_names_the_command_that_was_meant(shared, arguments, code, meant):
    assert meant in run(*arguments.split(), code=code, cwd=shared / "corpus").stderr


@pytest.fixture
def own_set(tmp_path):
    """INST_RETIRED, L1D_CACHE_REFILL and a code in no table, in two regions of 1 and 2 s."""
    events = ["0x0008", "0x0003", "0x0777"]
    first = a64fx_file(events, {(0, 0): ("n", 0, 10**8, 2 * 10**9, 3 * 10**9, 10**6, 7)}, ("a", 1))
    second = a64fx_file(events, {(0, 0): ("n", 0, 2 * 10**8, 4 * 10**9, 3 * 10**9, 5 * 10**6, 9)}, ("b", 1))
    lines = first.splitlines(keepends=True)
    times = quoted([["FAPP-time-stat", 0, 0, "b", 1, "2.0", "-", "-", 1]])
    return saved(tmp_path, "".join([*lines[:-3], times, *lines[-3:], *second.splitlines(keepends=True)[-2:]]))


def test_an_own_event_set_gives_its_counters_and_their_metrics(own_set):
    report = document("report", own_set)
    found = {row["name"]: row["value"] for row in report["counters"] if row["region"] == "a"}
    expected = {"ipc": 1.5, "l2_throughput": 0.256, "INST_RETIRED": 3e9, "L1D_CACHE_REFILL": 1e6, "0x0777": 7}
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert (
        "stand_in" in report["warning_codes"]
        and "stand_in" in document("get", "ipc", own_set)["warning_codes"]
    )
    assert ["ipc", "[per", "cycle]", "0.75", "1.5"] in [line.split() for line in screen(own_set)]
    assert "stand_in" not in document("get", "ipc", DATA / "a64fx")["warning_codes"]


def test_two_regions_of_one_job_are_compared(own_set):
    found = document("diff", own_set, "--match", "a=b")
    assert [(row["region"], row["new_region"], row["ratio"]) for row in found["rows"]] == [("a", "b:1", 0.5)]
    assert ("0x0777", 7, 9) in [(row["name"], row["base"], row["new"]) for row in found["metrics"]]
    assert "--match" in run("diff", own_set, code=2).stderr


def test_the_screen_points_to_time_outside_the_regions():
    assert [line for line in screen(SHARED / "corpus/a64fx/axhelm-0") if line.endswith(" -r all")]
    assert not [line for line in screen(DATA / "a64fx") if line.endswith(" -r all")]


def test_a_technique_stands_once_though_the_compiler_calls_for_it_too():
    text = run("report", DATA / "a64fx", "-r", "dense_kernel", "--listing", DATA / "loops").stdout
    assert text.count("Loop fission:") == 1


def test_a_metric_is_explained_under_its_words():
    assert rows("explain", "barrier wait")[0]["name"] == "wait_barrier"
