"""Real counts of the A64FX, written as `perf stat` would write them."""

import pytest
from real_counts import KERNELS, files_of, read_runs
from support import SHARED, document, require_shared, rows, run

CPU = ("--cpu", "a64fx")


def line(front, count, event, unit=""):
    return f"{front}{count},{unit},{event},1000,100.00,,\n"


def counted(threads, front):
    """`front` gives what stands before a thread's counts; without it they are added up."""
    events = {"cycles": lambda each: each.cycles}
    events.update({f"r{code:04x}": lambda each, code=code: each.counts[code] for code in threads[0].counts})
    text = line(front(threads[0]) if front else "", max(each.ns for each in threads), "duration_time", "ns")
    for event, count in events.items():
        if front:
            text += "".join(line(front(each), count(each), event) for each in threads)
        else:
            text += line("", sum(map(count, threads)), event)
    return text


def by_cpu(thread):
    return f"CPU{thread.core},"


def by_thread(thread):
    return f"a.out-{700 + thread.number},"


def written(folder, kernel, front, ranks=("",)):
    require_shared()
    source = SHARED / ("cases" if kernel.startswith("signs") else "corpus/tuning") / kernel
    for each in read_runs(source, rows("list", "regions", source)[0]["region"]):
        for rank in ranks:
            (folder / f"pa{each.number}{rank}.csv").write_text(counted(each.threads, front))
    return files_of(source)


def diagnosis(*arguments):
    answer = document("report", *arguments)
    return answer["rows"][0], [each["cause"] for each in answer["advice"]], answer


@pytest.mark.parametrize("kernel", KERNELS)
def test_counts_by_cpu_give_the_figures_and_advice_of_the_csv_files(tmp_path, kernel):
    files = written(tmp_path, kernel, by_cpu)
    (ours, causes, answer), (theirs, expected, other) = diagnosis(tmp_path, *CPU), diagnosis(*files)
    assert causes == expected and ours["verdict"] == theirs["verdict"]
    assert [each["technique"] for each in answer["techniques"]] == [
        each["technique"] for each in other["techniques"]
    ]
    names = "flop,gflops,ipc,simd_ratio,memory_throughput,memory_peak_ratio,peak_ratio,energy"
    (ours,), (theirs,) = rows("get", names, tmp_path, *CPU), rows("get", names, *files)
    assert [ours[name] for name in names.split(",")] == pytest.approx(
        [theirs[name] for name in names.split(",")], rel=0.01
    )


@pytest.mark.parametrize("front", [None, by_thread])
@pytest.mark.parametrize("kernel", KERNELS)
def test_sums_and_unplaced_threads_never_contradict_the_csv_files(tmp_path, kernel, front):
    files = written(tmp_path, kernel, front)
    (ours, causes, _), (theirs, expected, _) = diagnosis(tmp_path, *CPU), diagnosis(*files)
    assert ours["gflops"] == pytest.approx(theirs["gflops"], rel=1e-6)
    assert set(causes) <= set(expected) and ours["verdict"] in (theirs["verdict"], "unknown")
    assert ours["cause"] == theirs["cause"] or kernel.endswith("after")


@pytest.mark.parametrize(
    "sign, front",
    [
        ("at-the-roof", None),
        ("at-the-roof", by_thread),
        ("far-memory", None),
        ("far-memory", by_thread),
        ("false-sharing", None),
    ],
)
def test_a_cause_that_needs_the_threads_is_not_replaced_by_another(tmp_path, sign, front):
    written(tmp_path, f"signs/{sign}", front)
    assert diagnosis(tmp_path, *CPU)[0]["cause"] == "unplaced_wait"
    text = run("report", tmp_path, *CPU).stdout
    assert "proffx record --report" in " ".join(text.split()) and "Try" not in text


def test_a_sum_lacks_what_belongs_to_cmgs_or_threads(tmp_path):
    written(tmp_path, "twst/before", None)
    answer = document(
        "get", "flop,memory_throughput,memory_peak_ratio,energy,threads,peak_ratio", tmp_path, *CPU
    )
    (row,) = answer["rows"]
    assert row["flop"] > 0 and row["memory_throughput"] > 0  # a core counts its own misses
    assert [row[name] for name in ("memory_peak_ratio", "energy", "threads", "peak_ratio")] == [None] * 4
    assert "has added up the threads" in " ".join(run("report", tmp_path, *CPU, "-r", "all").stdout.split())
    assert {row["severity"] for row in rows("check", tmp_path, *CPU)} <= {"info"}


def test_the_next_commands_name_the_cpu(tmp_path):
    written(tmp_path, "twst/before", None)
    commands = [each for each in run("report", tmp_path, *CPU).stdout.splitlines() if "proffx report" in each]
    assert commands and all("--cpu a64fx" in each for each in commands)


def test_files_of_ranks_are_processes(tmp_path):
    files = written(tmp_path, "nbody/before", None, ranks=(".rank0", ".rank1", ".rank2"))
    (flop,) = rows("get", "flop", *files)
    assert [row["flop"] for row in rows("get", "flop", "-P", tmp_path, *CPU)] == [flop["flop"]] * 3
    (tmp_path / "pa2.rank1.csv").unlink()
    assert "process" in run("report", tmp_path, *CPU, code=1).stderr


def test_idle_and_system_cores_are_left_out(tmp_path):
    files = written(tmp_path, "nbody/before", by_cpu)
    for path in tmp_path.iterdir():
        first = [each.split(",") for each in path.read_text().splitlines() if each.startswith("CPU12,")][1:]
        more = [
            line(f"CPU{cpu},", int(each[1]) // share, each[3])
            for cpu, share in ((0, 1), (40, 1000))
            for each in first
        ]
        path.write_text(path.read_text() + "".join(more))
    (ours,), (theirs,) = rows("get", "flop,threads", tmp_path, *CPU), rows("get", "flop,threads", *files)
    assert (ours["flop"], ours["threads"]) == (theirs["flop"], 12)


def folder_of(parent, name, *arguments, **options):
    (parent / name).mkdir()
    written(parent / name, *arguments, **options)
    return parent / name


def test_a_sum_is_not_taken_for_one_thread(tmp_path):
    before, after = (
        folder_of(tmp_path, "a", "twst/before", None),
        folder_of(tmp_path, "b", "twst/after", None),
    )
    cores = folder_of(tmp_path, "c", "twst/before", by_cpu)
    assert "3.00 x" in run("diff", before, after, *CPU).stdout
    assert "most gained" not in run("diff", before, after, *CPU).stdout
    for command in "diff", "compare":
        done = run(command, before, cores, *CPU)
        assert "size" not in done.stdout + done.stderr
    assert "adds up its threads" in run("scale", before, cores, *CPU, code=1).stderr
    job = run("plan", "branch_miss_rate", "--have", before, "--script", "pjm", *CPU).stdout
    assert "OMP_NUM_THREADS=12" in job and "-a -A" not in job
    assert "-a -A" in run("plan", "branch_miss_rate", "--have", cores, *CPU).stdout


def test_runs_of_two_builds_get_no_advice(tmp_path):
    mixed, after = folder_of(tmp_path, "a", "twst/before", None), folder_of(tmp_path, "b", "twst/after", None)
    for number in range(1, 12):
        day, source = ("01", mixed) if number < 6 else ("08", after)
        text = (source / f"pa{number}.csv").read_text()
        (mixed / f"pa{number}.csv").write_text(f"# started on Mon Jan {day} 00:{number:02}:00 2024\n\n{text}")
    answer = document("report", mixed, *CPU)
    assert "unlike_runs" in answer["warning_codes"] and answer["advice"] == []


@pytest.mark.parametrize(
    "front, ranks, code",
    [(None, (".rank0", ".rank2"), "processes_left_out"), (by_cpu, (".rank0", ".rank1"), "nodes_assumed")],
)
def test_doubtful_ranks_get_a_warning(tmp_path, front, ranks, code):
    written(tmp_path, "nbody/before", front, ranks=ranks)
    assert code in document("get", "flop", tmp_path, *CPU)["warning_codes"]


def test_runs_without_cycles_say_so(tmp_path):
    (tmp_path / "pa1.csv").write_text(line("", 10**9, "duration_time", "ns") + line("", 5, "r80c0"))
    assert "add cycles" in run("report", tmp_path, *CPU).stderr
