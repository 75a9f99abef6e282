"""The layouts of `perf stat`: synthetic lines with figures to check by hand, and real perf."""

import os
import random
import re
import shutil
import subprocess

import pytest
from support import document, quoted, refusal, rows, run, saved, value, values

STARTED = "# started on Mon Jan  1 00:00:00 2024\n\n"
SEPARATED = """2000000000,ns,duration_time,2000000000,100.00,0.500,G/sec
3999.50,msec,task-clock,3999500000,100.00,2.000,CPUs utilized
8000000000,,cycles:u,3999500000,100.00,2.000,GHz
12000000000,,instructions:u,3999500000,100.00,1.50,insn per cycle
,,,,,0.25,stalled cycles per insn
<not supported>,,branches:u,0,100.00,,
<not counted>,,branch-misses:u,0,0.00,,
"""
PLAIN = """
 Performance counter stats for './a.out 3':

          3,999.50 msec task-clock                       #    2.000 CPUs utilized
     8,000,000,000      cycles:u                         #    2.000 GHz
    12,000,000,000      instructions:u                   #    1.50  insn per cycle
                                                  #    0.25  stalled cycles per insn
   <not supported>      branches:u
     <not counted>      branch-misses:u                                               (0.00%)

       2.000000000 seconds time elapsed

       3.900000000 seconds user
       0.099500000 seconds sys

"""


def as_json(separated):
    lines = [line.split(",") for line in separated.splitlines() if line[0] != ","]
    return "".join(
        f'{{"counter-value" : "{count if count[0] == "<" else format(float(count), "f")}", '
        f'"unit" : "{unit}", '
        f'"event" : "{event}", "event-runtime" : {time}, "pcnt-running" : {percent}, "metric-value" : 0.0, '
        '"metric-unit" : ""}\n'
        for count, unit, event, time, percent, *_ in lines
    )


def with_decimal_commas(text):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text)


LAYOUTS = {
    "separated": STARTED + SEPARATED,
    "semicolons": SEPARATED.replace(",", ";"),
    "decimal commas among commas": with_decimal_commas(SEPARATED),
    "quoted by a spreadsheet": STARTED + quoted(line.split(",") for line in SEPARATED.splitlines()),
    "json": STARTED + as_json(SEPARATED),
    "json with decimal commas": with_decimal_commas(as_json(SEPARATED)),
    "plain": PLAIN,
    "plain, German": PLAIN.translate(str.maketrans(",.", ".,")),
    "plain, French": with_decimal_commas(PLAIN.replace(",", "\u202f")),
    "plain after the program's output": "step 1\n  12 cycles\nresidual 1,2,3\n" + PLAIN + "job ended\n",
    "separated after the program's output": "step 1\n1,2,3,4,5.00\n" + SEPARATED,
    "CRLF and a BOM": "\ufeff" + (STARTED + SEPARATED).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_figures(tmp_path, layout):
    answer = document(
        "get", "elapsed_time,task_clock,cycles,ipc,branches,branch_misses", saved(tmp_path, LAYOUTS[layout])
    )
    (row,) = answer["rows"]
    assert (row["region"], row["elapsed_time"], row["task_clock"]) == ("all", 2, 3_999_500_000)
    assert (row["cycles"], row["ipc"], row["branches"], row["branch_misses"]) == (8 * 10**9, 1.5, None, None)
    assert not [warning for warning in answer["warnings"] if "estimate" in warning]


def test_without_duration_time_there_is_no_time(tmp_path):
    path = saved(tmp_path, SEPARATED.split("\n", 1)[1])
    answer = document("get", "elapsed_time,ipc", path)
    assert (answer["rows"][0]["elapsed_time"], answer["rows"][0]["ipc"]) == (None, 1.5)
    assert "add duration_time" in " ".join(answer["warnings"])
    assert "nan" not in (run("report", path).stdout + run("info", path).stdout).lower()


@pytest.mark.parametrize(
    "text",
    [
        SEPARATED.replace("100.00,1.50", "49.50,1.50"),
        PLAIN.replace("insn per cycle", "insn per cycle (49.50%)"),
    ],
)
def test_multiplexed_counts_are_estimates_and_not_scaled_again(tmp_path, text):
    answer = document("get", "instructions", saved(tmp_path, text))
    assert answer["rows"][0]["instructions"] == 12 * 10**9 and "estimates" in " ".join(answer["warnings"])


@pytest.mark.parametrize(
    "spelling",
    ["r80c0", "r80C0:u", "armv8_pmuv3_0/event=0x80c0/", "fp_scale_ops_spec", "FP_SCALE_OPS_SPEC:u"],
)
def test_events_of_the_a64fx_need_its_name(tmp_path, spelling):
    path = saved(tmp_path, f"{SEPARATED}1000000000,,{spelling},1,100.00,,\n2000000000,,r80c1,1,100.00,,\n")
    assert value("gflops", path, "--cpu", "a64fx") == (4 * 1 + 2) / 2
    assert "--cpu a64fx" in run("report", path).stderr + run("report", path).stdout
    assert "gflops" in refusal("get", "gflops", path)


@pytest.mark.parametrize("spelling", ["r80c0:k", "other_pmu/event=0x80c0/"])
def test_the_same_code_in_the_kernel_or_another_unit_is_another_event(tmp_path, spelling):
    path = saved(tmp_path, f"{SEPARATED}1000000000,,{spelling},1,100.00,,\n2000000000,,r80c1,1,100.00,,\n")
    assert "which these files lack" in refusal("get", "gflops", path, "--cpu", "a64fx")


def test_a_sum_has_no_threads(tmp_path):
    path = saved(tmp_path, SEPARATED)
    assert document("info", path)["num_threads"] is None
    assert (
        values("ipc", path, "-T") == [None] and "added up the threads" in run("get", "ipc", "-T", path).stderr
    )
    assert not re.search(r"threads +1", run("info", path).stdout)


def test_threads_whose_names_hold_blanks_and_commas(tmp_path):
    lines = [f"{name},{count},,cycles,1,100.00,,\n" for name, count in [("my, app 2-71", 30), ("a-b-70", 10)]]
    assert values("cycles", saved(tmp_path, "".join(lines)), "-T") == [10, 30]


INTERVALS = "".join(
    f"     {end},CPU{cpu},{count},,cycles,1,100.00,,\n"
    for end, cpu, count in [
        ("1.000000000", 0, 1),
        ("1.000000000", 1, 2),
        ("1.500000000", 0, 10),
        ("1.500000000", 1, 20),
    ]
)


def test_intervals_are_added_and_their_summary_is_not(tmp_path):
    path = saved(
        tmp_path,
        INTERVALS
        + "         summary,CPU0,11,,cycles,1,100.00,,\n         summary,CPU1,22,,cycles,1,100.00,,\n",
    )
    assert values("cycles", path, "-T") == [11, 22] and value("elapsed_time", path) == 1.5


def test_more_events_than_one_run_holds(tmp_path):
    path = saved(tmp_path, SEPARATED + "".join(f"{i},,r{0x7000 + i:x},1,100.00,,\n" for i in range(70)))
    (row,) = rows("get", "r7000,r701f,r7045,cycles", path)
    assert (row["r7000"], row["r701f"], row["r7045"], row["cycles"]) == (0, 31, 69, 8 * 10**9)


BAD = {
    "cut short: the counts do not end": PLAIN[: PLAIN.index("   <not supp")],
    "cut short: this is no count": STARTED + SEPARATED[: SEPARATED.index("instructions")],
    "cut short: an interval lacks cycles": INTERVALS[: INTERVALS.rindex("     1.5")],
    ":5: damaged": STARTED + SEPARATED.replace("8000000000", "80000?0000"),
    ":1: other text stands before": "working..." + SEPARATED,
    ":3: other text stands before": INTERVALS.replace("     1.5", "step     1.5"),
    "has written no counts": STARTED,
    "split in another way": SEPARATED + "CPU0,1,,r11,1,100.00,,\n",
    "the time goes back": INTERVALS * 2,
    "repeats are never merged": (STARTED + SEPARATED) * 2,
    "different jobs": PLAIN + PLAIN.replace("a.out", "b.out").replace("branches", "r11"),
    "limit of 512": "".join(f"1,,r{i:x},1,100.00,,\n" for i in range(513)),
    "limit of 16384": "".join(f"CPU{i},1,,cycles,1,100.00,,\n" for i in range(16385)),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_input_names_its_cause(tmp_path, cause):
    assert cause in refusal("report", saved(tmp_path, BAD[cause]))


@pytest.mark.parametrize("layout", ["separated", "json", "plain"])
def test_a_cut_never_gives_a_wrong_count(tmp_path, layout):
    text = LAYOUTS[layout]
    for size in random.Random(1).sample(range(len(text)), 25):
        done = run("get", "instructions", "--format", "csv", saved(tmp_path, text[:size]), code=None)
        assert done.returncode == 1 or done.stdout.splitlines()[1].endswith(",12000000000"), size


@pytest.fixture(scope="module")
def stat(tmp_path_factory):
    """Runs real perf on a busy shell, and gives its file."""
    folder = tmp_path_factory.mktemp("stat")
    if (
        not shutil.which("perf")
        or subprocess.run(["perf", "stat", "-a", "true"], capture_output=True).returncode
    ):
        pytest.skip("perf is not installed, or may not count")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)

    def measure(*options, language="C", events="duration_time,task-clock,page-faults,r80c0"):
        busy = ["sh", "-c", "i=0; while [ $i -lt 40000 ]; do i=$((i + 1)); done"]
        env = {**os.environ, "LOCPATH": str(folder), "LC_ALL": language}
        subprocess.run(
            ["perf", "stat", "-o", folder / "out", "-e", events, *options, "--", *busy], env=env, check=True
        )
        return folder / "out"

    return measure


def printed_ms(path):
    lines = [line for line in path.read_text().splitlines() if "task-clock" in line]
    found = [re.search(r"(\d+)[.,](\d+)\W+(unit\W+)?msec", line) for line in lines]
    return [float(f"{each[1]}.{each[2]}") for each in found if each]


@pytest.mark.parametrize("language", ["C", "de_DE.UTF-8"])
@pytest.mark.parametrize("layout", ["--no-big-num", "-x,", "-j"])
@pytest.mark.parametrize(
    "split", ["", "-r 2", "-I 20", "-a -A", "-a --per-core", "-a --per-socket", "-a -A -I 20"]
)
def test_real_perf(stat, split, layout, language):
    path = stat(layout, *split.split(), language=language)
    (row,) = rows("get", "task_clock,elapsed_time", path)
    assert row["task_clock"] == pytest.approx(1e6 * sum(printed_ms(path)), rel=1e-9) and row["task_clock"] > 0
    assert row["elapsed_time"] * os.cpu_count() > 0.5e-9 * row["task_clock"]
    if "-A" in split:
        assert len(values("task_clock", path, "-T")) == os.cpu_count()


@pytest.mark.parametrize("layout", ["--no-big-num", "-x,", "-j"])
def test_real_perf_by_thread(stat, layout):
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as busy:
        try:
            path = stat(layout, "--per-thread", "-p", str(busy.pid))
        finally:
            busy.kill()
    assert values("task_clock", path, "-T") == pytest.approx([1e6 * ms for ms in printed_ms(path)])


def test_real_perf_with_groups_of_digits_and_appended_runs(stat):
    stat(language="de_DE.UTF-8", events="duration_time,task-clock")
    path = stat("--append", events="page-faults")
    text = path.read_text()
    assert len(document("info", path)["runs"]) == 2
    assert value("page_faults", path) == int(re.search(r"(\d+) +page-faults", text)[1])
    assert document("info", path)["runs"][0]["file"] and re.search(r"\d\.\d{3}\.\d{3} ns", text)
    assert "all" in run("report", path).stdout
