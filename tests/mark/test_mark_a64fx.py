"""The real recorder over a stand-in for an A64FX's kernel, which replays real counts."""

import json
import shutil

import pytest
from real_counts import KERNELS, files_of, read_runs
from support import BUILD, ROOT, SHARED, document, rows, run

REPLAY = BUILD / "tests/mark/mark-replay"


def nearly(row):
    return {
        name: pytest.approx(cell, rel=1e-9) if isinstance(cell, float) else cell for name, cell in row.items()
    }


class Node:
    def __init__(self, recorder, kernel="twst/before", cores=lambda thread: thread.core):
        self.recorder, self.csv = recorder, SHARED / "corpus/tuning" / kernel
        if not self.csv.exists():
            pytest.skip("the real profiles are not there")
        first = rows("get", "calls", self.csv)[0]
        self.region = first["region"]
        self.runs = read_runs(self.csv, self.region, range(1, 18))
        lines = [
            [
                each.number,
                cores(each),
                one.mhz * 1000,
                each.ns,
                each.cycles,
                *sum(each.counts.items(), ()),
                *[0] * 6,
            ]
            for one in self.runs
            for each in one.threads
        ]
        (recorder.directory / "counts").write_text("".join(" ".join(map(str, line)) + "\n" for line in lines))
        recorder.env["ASAN_OPTIONS"] += ":verify_asan_link_order=0"
        self.env = {
            "LD_PRELOAD": str(BUILD / "tests/mark/libfake-a64fx.so"),
            "FAKE_A64FX": str(recorder.directory / "counts"),
        }
        self.command = [REPLAY, len(self.runs[0].threads), self.region, first["region_number"]]

    def record(self, *options, command=None, status=0, **env):
        command = command or self.command
        return self.recorder.record(
            *command, options=options, events=None, status=status, env={**self.env, **env}
        )

    def runs_there(self):
        return [each["run"] for each in document("info", self.recorder.folder)["runs"]]

    def assert_same_report(self, numbers=range(1, 12)):
        ours, theirs = (
            document("report", self.recorder.folder),
            document("report", *files_of(self.csv, numbers)),
        )
        for part in "rows", "advice", "techniques", "accounting":
            for row, expected in zip(ours[part], theirs[part], strict=True):
                assert row == nearly(expected)
        assert ours["warnings"] == []


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_report_equals_that_of_the_csv_files(recorder, kernel):
    node = Node(recorder, kernel)
    node.record("--report")
    node.assert_same_report()


def test_all_runs_give_every_metric_of_every_thread(recorder):
    node = Node(recorder, "dtrn3/before")
    node.record("--runs", "1-17")
    for row, expected in zip(rows("export", recorder.folder), rows("export", node.csv), strict=True):
        assert {name: row[name] for name in expected} == nearly(
            {**expected, **{name: row[name] for name in expected if "CNTVCT" in name}}
        )


def test_the_recorder_of_aarch64_under_emulation(recorder):
    if not shutil.which("aarch64-linux-gnu-gcc") or not shutil.which("qemu-aarch64"):
        pytest.skip("the cross compiler or qemu-user is not installed")
    node, here = Node(recorder, "elecur/before"), recorder.directory
    compiler = [
        "aarch64-linux-gnu-gcc",
        "-O1",
        "-D_GNU_SOURCE",
        "-D_FILE_OFFSET_BITS=64",
        f"-I{ROOT}/include",
        f"-I{ROOT}/src",
    ]
    sources = [path for path in (ROOT / "src/mark").glob("*.c") if path.name != "whole.c"]
    recorder.run(*compiler, "-shared", "-fPIC", *sources, "-o", "libproffx-mark.so")
    recorder.run(*compiler, "-shared", "-fPIC", ROOT / "tests/mark/fake_a64fx.c", "-o", "libfake.so")
    recorder.run(
        *compiler,
        ROOT / "tests/mark/replay.c",
        "-L.",
        "-lfake",
        "-lproffx-mark",
        f"-Wl,-rpath,{here}",
        "-o",
        "replay",
    )
    emulator = ["env", "-u", "LD_PRELOAD", "qemu-aarch64", "-cpu", "a64fx", "-L", "/usr/aarch64-linux-gnu"]
    node.record("--report", command=[*emulator, "replay", *node.command[1:]])
    node.assert_same_report()


def test_events_by_name_with_place_clock_and_vector_length(recorder):
    node = Node(recorder, cores=lambda thread: 24 + thread.number)
    node.record("-e", "fp_fixed_ops_spec,FP_SCALE_OPS_SPEC,r0017")
    first = node.runs[0].threads
    about = document("info", recorder.folder)
    assert (about["cpu"], about["clock_mhz"], about["num_nodes"], about["warnings"]) == ("A64FX", 2200, 1, [])
    assert recorder.get("flop", by="thread") == {
        each.number: 4 * each.counts[0x80C0] + each.counts[0x80C1] for each in first
    }
    (cmg,) = recorder.rows("threads,r0017", "--cmg")
    assert (cmg["cmg"], cmg["threads"], cmg["r0017"]) == (1, 12, sum(each.counts[0x17] for each in first))


def test_unbound_threads_have_no_peak_of_memory(recorder):
    said = Node(recorder).record("--runs", "1", FAKE_UNBOUND="1")
    (row,) = recorder.rows("gflops,memory_peak_ratio")
    assert row["gflops"] > 0 and row["memory_peak_ratio"] is None and "not bound" in said


def test_a_process_that_spans_cmgs_gets_the_runs_for_far_memory(recorder):
    node = Node(recorder, cores=lambda thread: 12 + 4 * thread.number)
    node.record("--report")
    assert node.runs_there() == [*range(1, 12), 16, 17]


def test_once_gives_estimates_and_the_same_cause(recorder):
    node = Node(recorder)
    said = node.record("--report", "--once")
    ours, theirs = rows("report", recorder.folder)[0], rows("report", node.csv)[0]
    assert ours["cause"] == theirs["cause"] and ours["gflops"] == pytest.approx(theirs["gflops"], rel=0.01)
    assert len(recorder.files()) == 1 and node.runs_there() == list(range(1, 12))
    assert said.count("are estimates") == 1 and "too short" not in said


def test_once_names_the_regions_that_are_too_short(recorder):
    node = Node(recorder, "twst/after")
    assert max(each.ns for each in node.runs[0].threads) < 10**10
    assert "too short for multiplexed events, which need 10 s: 'twst'" in node.record("--report", "--once")


def test_more_than_eight_named_events_take_turns_in_groups_that_fit(recorder):
    node = Node(recorder)
    said = node.record("-e", ",".join(f"r{code:x}" for code in [*node.runs[0].codes, *node.runs[1].codes]))
    assert node.runs_there() == [1, 2] and "estimates" in said


def test_a_program_without_markers_is_measured_whole(recorder):
    node = Node(recorder)
    assert "measured whole" in node.record("--report", command=node.command[:2])
    (ours,), (theirs,) = rows("report", recorder.folder), rows("report", node.csv)
    assert (ours["region"], ours["cause"]) == ("all", theirs["cause"])
    assert ours["peak_ratio"] == pytest.approx(theirs["peak_ratio"], rel=0.05)


def test_a_failed_run_keeps_those_before_it_and_can_be_made_up(recorder):
    node = Node(recorder)
    script = ["sh", "-c", 'echo >> tries; "$@"; [ "$(wc -l < tries)" != 4 ] || exit 7', "sh", *node.command]
    said = node.record("--report", command=script, status=7)
    assert node.runs_there() == [1, 2, 3] and "--runs 4,5,6,7,8,9,10,11 " in said
    assert [name for name in recorder.files() if name.startswith(".")] == []
    assert 'proffx record --runs 4 -o "$FOLDER"' in run("plan", "--report", "--have", recorder.folder).stdout
    assert "already exists" in node.record("--runs", "3-4", status=1)
    node.record("--runs", "4-11")
    node.assert_same_report()


def test_every_run_reads_the_input_from_its_start(recorder):
    node = Node(recorder)
    (recorder.directory / "input").write_text("line\n")
    record = [
        *recorder.prefix("--runs", "1-3", events=None),
        "sh",
        "-c",
        'cat >> seen; exec "$@"',
        "sh",
        *node.command,
    ]
    recorder.run("sh", "-c", '"$@" < input', "sh", *record, env=node.env)
    assert (recorder.directory / "seen").read_text() == "line\n" * 3
    assert (
        "pipe" in recorder.run("sh", "-c", 'cat input | "$@"', "sh", *record, env=node.env, status=2).stderr
    )


def test_ranks_join_within_each_run(recorder):
    node = Node(recorder)
    launcher = ["sh", "-c", 'for r in 0 1; do PMI_RANK=$r PMI_SIZE=2 "$@"; done', "sh", *node.command]
    node.record("--runs", "1,2", command=launcher)
    assert recorder.rows("processes,flop")[0]["flop"] == 2 * rows("get", "flop", node.csv)[0]["flop"]
    assert "before the launcher" in node.record("--report", status=2, PMI_RANK="0", PMI_SIZE="2")


def test_counters_that_are_held_stop_the_first_run(recorder):
    said = Node(recorder).record("--report", status=1, FAKE_BUSY="1")
    assert "xospastop" in said and "run 2" not in said and not recorder.folder.exists()


@pytest.mark.parametrize("options", [["--report"], ["--runs", "1"], ["-e", "cycles,FP_SPEC"]])
def test_another_cpu_is_refused_before_the_program_starts(recorder, options):
    said = Node(recorder).record(*options, command=["touch", "started"], status=1, FAKE_OTHER_CPU="1")
    assert (
        "needs an A64FX" in said
        and not (recorder.directory / "started").exists()
        and not recorder.folder.exists()
    )


def test_a_rank_on_another_cpu_counts_nothing(recorder):
    node = Node(recorder)
    said = node.record("-e", "FP_SPEC", command=["env", "FAKE_OTHER_CPU=1", *node.command])
    assert recorder.rows("FP_SPEC")[0]["FP_SPEC"] is None and "another kind of CPU" in said


@pytest.mark.parametrize(
    "options",
    [["--once"], ["--report", "-e", "cycles"], ["--runs", "0"], ["--runs", "18"], ["--runs", "2-x"]],
)
def test_bad_usage(recorder, options):
    assert "error" in Node(recorder).record(*options, status=2)


def test_the_stand_in_is_not_installed():
    installed = json.loads((BUILD / "meson-info/intro-installed.json").read_text())
    assert [path for path in installed if "libproffx-whole" in path] and not [
        path for path in installed if "fake" in path
    ]
