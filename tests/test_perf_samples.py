"""Synthetic output of perf script, and folded stacks, small enough for hand arithmetic."""

import gzip
from xml.etree import ElementTree

import pytest
from support import DATA, document, refusal, rows, run, saved

MS = 1_000_000


def frames(stack):
    """'main;f' as perf prints it, from the leaf outward."""
    names = reversed(stack.split(";"))
    return "".join(f"\t{0x1000 + i:16x} {name}+0x1c (/home/me/my prog)\n" for i, name in enumerate(names))


def sample(stack, period=MS, event="cpu-clock", pid=70, tid=70, time=5.0, command="my prog"):
    return f"{command} {pid:5}/{tid:<5} {time:12.6f}: {period:10} {event}: \n{frames(stack)}\n"


def flat(symbol, line=None, command="prog"):
    head = f"{command:>16} {70:5} {5:12.6f}: {MS:10} cpu-clock:  {0x1000:16x} {symbol}+0x1c (/a.out)\n"
    return head + (f"  {line}\n" if line else "")


# 300 samples of 1 ms: f has 200, of which 50 under g; g has 100. They span 2 s.
JOB = (
    sample("main;f") * 150 + sample("main;g;f", tid=72, time=6) * 50 + sample("main;g", tid=72, time=7) * 100
)


def column(name, *arguments):
    return {row["name"]: row[name] for row in rows(*arguments)}


def folded(path, *options):
    return sorted(run("calls", path, "--format", "folded", *options).stdout.splitlines())


@pytest.fixture
def job(tmp_path):
    return saved(tmp_path, JOB, "perf.txt")


def test_costs_are_samples_and_seconds(job):
    top = rows("top", job, "--all")
    assert [(row["name"], row["cost"], row["inclusive"]) for row in top] == [
        ("f", 200, 200),
        ("g", 100, 150),
        ("main", 0, 300),
    ]
    assert [row["seconds"] for row in top] == pytest.approx([0.2, 0.1, 0])
    assert {row["barrier"] for row in top} == {row["mpi"] for row in top} == {None}
    assert folded(job) == ["main;f 150", "main;g 100", "main;g;f 50"]
    assert document("info", job)["elapsed_time"] == pytest.approx(2)


def test_threads_count_from_the_main_one_even_where_ids_wrap(tmp_path, job):
    assert folded(job, "-t", 1) == ["main;g 100", "main;g;f 50"]
    wrapped = saved(tmp_path, sample("worker", pid=32767, tid=300) + sample("main", pid=32767, tid=32767))
    assert column("thread", "top", wrapped, "-T") == {"main": 0, "worker": 1}


def test_samples_weigh_their_period_and_cycles_give_no_seconds(tmp_path):
    path = saved(tmp_path, sample("main;f", 100, "cycles:P") * 3 + sample("main;g", 700, "cycles:P"))
    answer = document("top", path)
    assert [(row["name"], row["cost"], row["percent"], row["seconds"]) for row in answer["rows"]] == [
        ("g", 700, 70, None),
        ("f", 300, 30, None),
    ]
    assert "only 4 samples" in answer["warnings"][0]
    assert "[events]" in run("top", path).stdout
    assert "Flame graph of 1000 events" in run("calls", path, "--format", "svg").stdout


def test_clocks_of_unlike_periods_give_exact_seconds(tmp_path):
    path = saved(tmp_path, sample("f", 3 * MS) + sample("g", MS) * 2)
    assert column("seconds", "top", path) == pytest.approx({"f": 0.003, "g": 0.002})


def test_two_events_are_never_added(tmp_path):
    path = saved(tmp_path, sample("main;g", 9, "page-faults") * 5 + sample("main;f", event="cpu-clock:u"))
    answer = document("top", path)
    assert [(row["name"], row["percent"]) for row in answer["rows"]] == [("f", 100)]
    assert "events_left_out" in answer["warning_codes"] and "page-faults" in answer["warnings"][0]


@pytest.mark.parametrize(
    "head, thread, timed",
    [
        ("my prog    72 [003]     5.000000:    1000000 cpu-clock:u: ", True, True),
        ("rank 3: x    72 U         5.000000123:    1000000 cpu-clock/freq=99/: ", True, True),
        ("kworker/0:1    72     5.000000: cpu-clock: ", True, False),
        ("prog 7      72    1000000 task-clock: ", True, True),
        ("prog    1000000 task-clock: ", False, True),
        ("prog    72     5.000000:    1000000 ", True, False),
        ("prog    72 ", True, False),
        (":-1    -1/-1        5.000000:    1000000 cpu-clock: ", True, True),
    ],
)
def test_the_fields_of_a_head(tmp_path, head, thread, timed):
    path = saved(tmp_path, "# ========\n# cmdline : perf record\n#\n" + f"{head}\n{frames('main;f')}\n" * 2)
    (row,) = rows("top", path)
    assert (row["name"], row["cost"], row["seconds"]) == ("f", 2, 0.002 if timed else None)
    assert len(rows("top", path, "-T")) == thread


@pytest.mark.parametrize(
    "frame, name",
    [
        ("a::operator()(int (*)(int)) const+0x1 (/a (1)/b)", "a::operator()(int (*)(int)) const"),
        ("(anonymous namespace)::f<a, b>[abi:cxx11] (a.out)", "(anonymous namespace)::f<a, b>[abi:cxx11]"),
        ("f(void (*)(int))", "f(void (*)(int))"),
        ("f+0x1 (/tmp/a.out (deleted))", "f"),
        ("do_exit+0xd5 ([kernel.kallsyms])", "do_exit"),
        ("[unknown] (/lib/libgomp.so.1)", "[libgomp.so.1]"),
        ("[unknown] ([unknown])", "[unknown]"),
    ],
)
def test_the_name_of_a_frame(tmp_path, frame, name):
    head = "prog    72     5.000000:    1000000 cpu-clock: "
    for text in (f"{head}\n\t{1:16x} {frame}\n\n", f"{head} {1:16x} {frame}\n"):
        assert column("cost", "top", saved(tmp_path, text)) == {name: 1}


def test_inlined_frames_are_in_the_tree_but_their_cost_is_their_hosts(tmp_path):
    """`clone` is marked too, but has no host at its address."""
    stack = [(1, "inner+0x1 (inlined)"), (1, "clone+0x1 (inlined)"), (2, "main+0x2 (/a.out)")]
    lines = "".join(f"\t{address:16x} {text}\n" for address, text in stack)
    path = saved(tmp_path, sample("x").splitlines()[0] + f"\n{lines}\n")
    assert folded(path) == ["main;clone;inner (inlined) 1"]
    assert column("cost", "top", path) == {"clone": 1}
    assert column("cost", "top", path, "--all") == {"clone": 1, "main": 0, "inner (inlined)": 0}


def test_lines_have_files_and_a_long_command_is_no_source_line(tmp_path):
    long = "fourteen-bytes"
    text = flat("f", "a.c:7") * 2 + flat("f", "b.h:7 (discriminator 3)") + flat("g", command=long) * 4
    top = rows("top", saved(tmp_path, text + flat("g", "??:0")), "--by", "line")
    assert [(row["name"], row["file"], row["line"], row["cost"]) for row in top] == [
        ("f", "a.c", 7, 2),
        ("f", "b.h", 7, 1),
        ("(not itemised)", None, None, 5),
    ]


def test_what_the_samples_lack_is_refused_with_the_command(tmp_path, job):
    path = saved(tmp_path, flat("f"))
    assert "perf record -e cpu-clock -g" in refusal("calls", path)
    assert column("inclusive", "top", path, "--all") == {"f": None}
    assert "+srcline" in refusal("top", job, "--by", "line")
    assert "--by line" in refusal("top", job, "--by", "loop")


def test_a_file_for_each_rank(tmp_path):
    for rank, period in ((0, MS), (2, MS), (10, 2 * MS)):
        saved(tmp_path, sample(f"main;f{rank}", period) * 2, f"job7.rank{rank}.v1.txt")
    saved(tmp_path, b"PERFILE2" + bytes(99), "perf.data")
    answer = document("top", tmp_path, "-P")
    assert [(row["process"], row["name"], row["seconds"]) for row in answer["rows"]] == [
        (0, "f0", pytest.approx(0.002)),
        (2, "f2", pytest.approx(0.002)),
        (10, "f10", pytest.approx(0.004)),
    ]
    assert answer["warning_codes"] == ["processes_left_out", "few_samples"]
    assert column("percent", "top", tmp_path) == {"f10": 50, "f0": 25, "f2": 25}


def test_files_that_are_not_one_job_are_not_added(tmp_path):
    before, after = saved(tmp_path, JOB, "before.txt"), saved(tmp_path, JOB, "after.txt")
    assert "not numbered as the ranks" in refusal("top", tmp_path)
    before.rename(tmp_path / "perf.0")
    after.unlink()
    saved(tmp_path, sample("f", event="cycles"), "perf.1")
    assert "perf.1: has no samples of cpu-clock" in refusal("top", tmp_path)


def test_the_processes_of_one_file_are_not_taken_for_ranks(tmp_path):
    path = saved(
        tmp_path, JOB + sample("mpirun", pid=60, tid=60) + sample("mpirun", pid=60, tid=60, time=5.1)
    )
    answer = document("top", path, "-P")
    assert {row["name"]: row["process"] for row in answer["rows"]} == {"mpirun": 0, "f": 1, "g": 1}
    assert "ranks_unnumbered" in answer["warning_codes"]
    assert rows("report", path)[0]["cause"] == "hot_spot"


def test_records_are_no_samples_but_lost_ones_are_told(tmp_path):
    records = "prog    70     5.000000: PERF_RECORD_COMM exec: prog:70/70\nPERF_RECORD_FINISHED_ROUND\n"
    lost = "prog    70     5.000000: PERF_RECORD_LOST lost 12\n"
    answer = document("top", saved(tmp_path, JOB + records + lost + JOB))
    assert answer["total_cost"] == 600 and answer["warning_codes"] == ["rows_left_out"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace(" \n", "\n").expandtabs(),
        lambda text: "result 42\n[ perf record: Woken up 1 times to write data ]\n" + text,
    ],
)
def test_files_as_they_come(tmp_path, job, change):
    assert folded(saved(tmp_path, change(JOB))) == folded(job)


def test_every_cut_within_a_sample_is_refused(tmp_path):
    first, last = sample("main;f"), sample("main;g")
    for length in range(1, len(last), 7):
        assert "cut short" in refusal("top", saved(tmp_path, first + last[:length]))
    for lines in (1, 2, 3):
        text = first + "".join(last.splitlines(keepends=True)[:lines])
        assert f"profile.csv:{4 + lines}: the file is cut short" in refusal("top", saved(tmp_path, text))


def test_foreign_lines_are_refused_by_their_number(tmp_path):
    for stray in ("Warning:\n", "Processed 9 events and lost 2 chunks!\n", "addr2line: DWARF error: x\n"):
        message = refusal("top", saved(tmp_path, sample("f") + stray + sample("f")))
        assert ":4: this line is no part of a sample" in message
    assert ":4: this frame follows no" in refusal("top", saved(tmp_path, sample("f") + frames("f") + "\n"))
    deep = sample(";".join(["f"] * 10001))
    assert "limit of 10000" in refusal("top", saved(tmp_path, deep))


def test_perf_data_is_answered_with_the_command(tmp_path):
    path = saved(tmp_path, b"PERFILE2h\0\0\0" + bytes(99), "perf.data")
    for named in (path, tmp_path):
        assert "perf script -i perf.data -F +pid,+srcline >perf.txt" in refusal("top", named)


@pytest.mark.parametrize(
    "text",
    [
        "step 1\nstep 2\n",
        "converged; iterations 12\n",
        "2026-01-01;12:00;step 1\n2026-01-01;12:01;step 2\n",
        "for(i=0;i<n;i++) x = 1\nreturn x;\n",
        "rank 0     12.345678: start: \nrank 0     12.445678: residual: 12 a\n",
        "a.c:7:3: missed: couldn't vectorize loop\n\tadd x0, x1\n",
        "476.33;msec;task-clock;476327605;100.00;0.999;CPUs utilized\n",
        "     1.001000000,476.33,msec,task-clock,476327605,100.00,0.999,CPUs utilized\n",
        "    bash-123   [000] ....   123.456789: sched_switch: prev_comm=bash prev_pid=123\n",
        "    43.83%    43.83%  b        b                  [.] f\n",
        "#0  0x00007f5a05760622 in f () at a.c:7\n./a.out(f+0x1c) [0x401000]\n",
    ],
)
def test_other_text_is_no_profile(tmp_path, text):
    other = saved(tmp_path, text, "other.txt")
    said = run("top", other, code=1).stderr
    assert "no sampled costs" in said or "not profiler output" in said or "perf stat" in said
    if "task-clock" not in text:
        saved(tmp_path, JOB, "perf.txt")
        assert document("top", tmp_path)["warnings"] == []


def test_our_folded_stacks_read_back(tmp_path, job):
    path = saved(tmp_path, run("calls", job, "--format", "folded").stdout, "job.folded")
    assert column("inclusive", "top", path, "--all") == {"f": 200, "g": 150, "main": 300}
    assert set(column("seconds", "top", path).values()) == {None}
    assert document("info", path)["elapsed_time"] is None
    assert document("info", tmp_path)["format"] == "perf script"


def test_folded_stacks_add_repeats_and_keep_blanks(tmp_path):
    long = ";".join(f"frame{i}" for i in range(300))
    path = saved(tmp_path, f"{long} 1\r\nmy prog;f(int, int) 2\r\n\r\nmy prog;f(int, int) 3\r\nidle 0\r\n")
    assert folded(path) == [f"{long} 1", "my prog;f(int, int) 5"]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("a;b 1\na;c 2", ":2: the file seems cut short"),
        ("a;b 1\na;c 2.5\n", ":2: the count '2.5'"),
        ("a;b 1\n" * 200 + "a;c\n", ":201: expected folded stacks"),
        ("a;b 1 2\na;c 3 4\n", "difffolded"),
        ("a;b 9000000000000000000\n" * 2, "limit"),
    ],
)
def test_damaged_folded_stacks(tmp_path, text, cause):
    assert cause in refusal("top", saved(tmp_path, text))


def test_a_diff_is_in_seconds_where_both_sides_have_them(tmp_path, job):
    slower = saved(tmp_path, JOB + sample("main;g", time=9) * 200)
    diff = {row["name"]: row for row in rows("diff", job, slower)}
    assert (diff["g"]["base"], diff["g"]["new"]) == pytest.approx((0.1, 0.3))
    assert [diff[name]["change"] for name in ("elapsed_time", "f", "g")] == ["slower", "same", "slower"]
    assert [row["speedup"] for row in rows("compare", job, slower)] == pytest.approx([1, 0.5])


def test_a_diff_without_seconds_goes_by_counts_of_one_event(tmp_path, job):
    base = saved(tmp_path, sample("f", 1000, "cycles") * 400, "base")
    new = saved(tmp_path, sample("f", 500, "cycles") * 400, "new")
    row = rows("diff", base, new)[1]
    assert (row["base"], row["ratio"], row["change"]) == (None, 2, "faster")
    assert row["note"] == "from 400000 to 200000 cycles"
    unlike = document("diff", base, job)
    assert len(unlike["rows"]) == 1 and "unlike_kinds" in unlike["warning_codes"]
    stacks = saved(tmp_path, "main;f 400\n", "a"), saved(tmp_path, "main;f 100\n", "b")
    assert "400  100  samples  f" in run("diff", *stacks).stdout


def test_no_balance_is_claimed_and_spinning_is_pointed_out(tmp_path):
    report = document("report", saved(tmp_path, JOB + sample("__kmp_wait_4", tid=71) * 300))
    assert report["rows"][0]["thread_balance"] is None
    assert "50.0 % of the samples are in the libraries of OpenMP or MPI" in str(report)


@pytest.mark.parametrize("text", [JOB, "main;f 200\nmain;g 100\n"])
def test_nothing_speaks_of_fujitsu_or_a_cpu(tmp_path, text):
    path = saved(tmp_path, text)
    listing = ("--listing", DATA / "loops")
    for words in (["info"], ["check"], ["top"], ["report", "--full"], ["report", *listing], ["diff", path]):
        done = run(*words, path)
        said = (done.stdout + done.stderr).replace(str(path), "").lower()
        assert not [word for word in ("fipp", "fapp", "a64fx", "unknown, 1") if word in said], words
    assert "a64fx" in run("report", path, "--cpu", "a64fx").stdout.lower()


def test_names_stay_text(tmp_path):
    path = saved(tmp_path, sample("main;<script>&\x1b[2J"))
    assert "\x1b" not in run("calls", path).stdout
    titles = ElementTree.fromstring(run("calls", path, "--format", "svg").stdout).findall(".//{*}title")
    assert titles[1].text.startswith("<script>&?[2J")
    assert "<script>&" not in run("report", path, "--format", "html").stdout


SOURCE = """void f(double *a, int n) {
    for (int k = 0; k < n; k++) {
        for (int i = 0; i < n; i++) {
            a[i] += k;
        }
        a[k] = 0;
    }
    a[0] = 1;
}
"""
LOG = """src/k.c:2:23: missed: couldn't vectorize loop
src/k.c:3:27: optimized: loop vectorized using 64 byte vectors
"""


def hot_loops(folder, text, *options, log=LOG):
    listing = saved(folder, log, "make.log")
    answer = rows("loops", saved(folder, text), "--listing", listing, *options)
    return [(row["file"], row["line"], row["cost"], row["match"]) for row in answer]


def test_lines_count_for_the_innermost_loop_that_holds_them(tmp_path):
    (tmp_path / "src").mkdir()
    saved(tmp_path / "src", SOURCE, "k.c")
    costs = {"k.c:3": 2, "k.c:4": 8, "k.c:6": 5, "k.c:8": 3, "/usr/lib/k.c:4": 2}
    text = "".join(flat("f", line) * count for line, count in costs.items()) + flat("main", "k.c:4")
    assert hot_loops(tmp_path, text, "--source", tmp_path) == [
        ("src/k.c", 3, 10, "procedure"),
        ("src/k.c", 2, 5, "procedure"),
        ("k.c", 8, 3, "none"),
        ("/usr/lib/k.c", 4, 2, "none"),
        ("src/k.c", 3, 1, "lines"),
    ]


def test_without_the_source_only_close_lines_are_joined_and_less_surely(tmp_path):
    text = flat("f", "k.c:4") * 2 + flat("f", "k.c:8")
    assert hot_loops(tmp_path, text) == [("src/k.c", 3, 2, "lines"), ("k.c", 8, 1, "none")]
    twins = LOG + LOG.replace("src/", "lib/")
    assert hot_loops(tmp_path, flat("f", "k.c:4"), log=twins) == [("k.c", 4, 1, "ambiguous")]
    assert hot_loops(tmp_path, flat("f", "/me/lib/k.c:4"), log=twins) == [("lib/k.c", 3, 1, "lines")]
