"""The limits of docs/input.md, and faults of the machine. Each must end in a message and exit code 1."""

import gzip
import json
import os
import pty
import resource
import subprocess
import time

import pytest
from support import BUILD, DATA, PROFFX, ROOT, RUN_1, a64fx_file, refusal, run, saved, sparc_file, value

OPTIONS = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
# A sanitizer reserves terabytes of address space, so its builds run these tests without `ulimit -v`.
SANITIZED = next(option["value"] for option in OPTIONS if option["name"] == "b_sanitize") not in ("none", [])
MIB = 1 << 20
COUNTS = [5, 0, 0, 0, 0, 0, 0, 0, 1]
SMALL = sparc_file({("solve", 0, 0): COUNTS})


def limited(*arguments, memory=128 * MIB, file_size=None, **options):
    def apply():
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        if file_size is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    environment = {**os.environ, "ASAN_OPTIONS": "exitcode=99"}
    command = [PROFFX, *map(str, arguments)]
    return subprocess.run(command, preexec_fn=apply, env=environment, text=True, timeout=120, **options)


def refused(*arguments, **options):
    done = limited(*arguments, **options)
    assert (done.returncode, done.stdout or "") == (1, ""), done.stderr
    return done.stderr


def with_ids(kind, process, thread):
    if kind == "sparc":
        return sparc_file({("solve", 0, 0): COUNTS, ("solve", process, thread): COUNTS})
    return a64fx_file([], {(0, 0): (0, 0, 1, 5), (process, thread): (1, 0, 1, 5)})


@pytest.mark.parametrize("command", ["info", "export", "check", "report"])
@pytest.mark.parametrize("kind", ["sparc", "a64fx"])
def test_huge_ids_cost_no_memory(tmp_path, kind, command):
    path = saved(tmp_path, with_ids(kind, 2_000_000_000, 2**31 - 1))
    done = limited(command, "--format", "json", path, memory=64 * MIB)
    assert done.returncode == 0, done.stderr
    if command == "export":
        ids = [(row["process"], row["thread"]) for row in json.loads(done.stdout)["rows"]]
        assert ids == [(0, 0), (2_000_000_000, 2**31 - 1)]


def test_a_huge_selection_costs_no_memory(tmp_path):
    path = saved(tmp_path, with_ids("sparc", 2_000_000_000, 0))
    done = limited(
        "get", "cycle_counts", "-p", "0-2000000000:2000000000", "--format", "csv", path, memory=64 * MIB
    )
    assert done.stdout == "region,process,cycle_counts\nsolve,0,5\nsolve,2000000000,5\n"
    assert "no process 1" in refused("get", "cycle_counts", "-p", "0-2000000000", path, memory=64 * MIB)


@pytest.mark.parametrize("ids", [(2**31, 0), (1, 2**31), (2**32, 0), (1, 2**32)])
@pytest.mark.parametrize("kind", ["sparc", "a64fx"])
def test_ids_past_the_limit(tmp_path, kind, ids):
    assert "limit of 2147483647" in refused("info", saved(tmp_path, with_ids(kind, *ids)))


def test_hundreds_of_threads_in_any_order(tmp_path):
    threads = [(t * 77) % 300 for t in range(300)]
    path = saved(tmp_path, sparc_file({("solve", 0, t): [t, *COUNTS[1:]] for t in threads}))
    rows = run("get", "cycle_counts", "-T", "--format", "csv", path).stdout.splitlines()[1:]
    assert rows == [f"solve,0,{t},{t}" for t in range(300)]


def test_line_length(tmp_path):
    assert value("cycle_counts", saved(tmp_path, SMALL.replace("solve", "x" * (MIB - 100)))) == 5
    message = refused("info", saved(tmp_path, SMALL.replace("solve", "x" * MIB)))
    assert "profile.csv:8: the line is longer than the limit of 1 MiB" in message


@pytest.mark.parametrize("start", ["", SMALL])
def test_a_terabyte_without_a_line_end(tmp_path, start):
    path = saved(tmp_path, start)
    os.truncate(path, 1 << 40)
    assert "limit of 1 MiB" in refused("info", path)


def test_an_endless_stream():
    assert "limit of 1 MiB" in refused("info", "/dev/zero")


@pytest.mark.parametrize("filler", [b"x", b"\n"])
def test_decompressed_size(tmp_path, filler):
    path = saved(tmp_path, gzip.compress(SMALL.encode()) + gzip.compress(filler * 16 * MIB) * 640)
    assert "limit of" in refused("info", path)


def test_damaged_gzip(tmp_path):
    packed = bytearray(gzip.compress(SMALL.encode()))
    packed[-6] ^= 1
    assert "gzip data is cut short or damaged" in refused("info", saved(tmp_path, bytes(packed)))


def test_fields(tmp_path):
    assert "limit of 256" in refused("info", saved(tmp_path, SMALL + "1," * 300 + "1\n"))
    assert value("cycle_counts", saved(tmp_path, SMALL + "," * 16384 + "\n")) == 5


def test_regions(tmp_path):
    head, row, tail = SMALL.partition('"solve","5","0","0","0"\n')
    rows = "".join(f'"{i:x}","5","0","0","0"\n' for i in range(1_000_000))
    path = saved(tmp_path, head + row + rows + tail)
    assert "more regions than the limit of 1000000" in refused("info", path, memory=1024 * MIB)


@pytest.mark.parametrize("depth", [9_999, 100_000])
def test_call_depth(tmp_path, depth):
    text = (ROOT / "tests/fuzz/seeds/fipp.txt").read_text()
    chain = "".join(f"| 0% <{i}> f{i} [0 / 10]\n" for i in range(depth)) + f"| 100% <{depth}>"
    path = saved(tmp_path, text.replace("####################| 100%  <0>", chain))
    if depth > 10_000:
        assert "deeper than the limit of 10000" in refused("calls", path)
    else:
        assert ";f9998;solve._OMP_1 10\n" in limited("calls", "--format", "folded", path).stdout


def test_runs(tmp_path):
    for i in range(257):
        (tmp_path / f"{i}.csv").write_text(a64fx_file([f"0x{0x7000 + i:x}"], {(0, 0): (0, 0, 1, 5, 7)}))
    assert "more runs than the limit of 256" in refused("info", tmp_path)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("(" * 65 + "1" + ")" * 65, "limit of 64"),
        ("min(1," * 500, "limit of 64"),
        ("1+" * 2048 + "1", "limit of 4096"),
    ],
    ids=["parentheses", "calls", "length"],
)
def test_formulas_past_a_limit(formula, cause):
    assert cause in refused("get", "x", "-e", f"x={formula}", DATA)


def test_formulas_at_the_limits(tmp_path):
    path = saved(tmp_path, SMALL)
    assert value("x", "-e", "x=" + "(" * 64 + "7" + ")" * 64, path) == 7
    assert value("x", "-e", "x=" + "1+" * 2047 + "1", path) == 2048


def test_metrics_that_use_metrics(tmp_path):
    def doubling(depth):
        return ["-e", "m0=1", *(word for i in range(depth) for word in ("-e", f"m{i + 1}=m{i}+m{i}"))]

    path = saved(tmp_path, SMALL)
    assert value("m50", *doubling(50), path) == 2**50
    assert "limit of 64" in refused("get", "m100", *doubling(100), path)


@pytest.fixture(scope="module")
def large(synth):
    return synth("--cpu", "fx10", "--ranks", 64, "--regions", 10)


def test_running_out_of_memory_is_an_error_or_changes_nothing(large):
    arguments = ("check", "--format", "json", "--jobs", 2, large)
    expected = run(*arguments).stdout
    outcomes = set()
    for megabytes in [256] if SANITIZED else [*range(6, 26), 256]:
        if limited("--version", memory=(megabytes - 1) * MIB).returncode != 0:
            continue  # the program cannot even be loaded
        done = limited(*arguments, memory=megabytes * MIB)
        outcomes.add(done.returncode)
        assert done.stdout == expected if done.returncode == 0 else "out of memory" in done.stderr
    assert outcomes == ({0} if SANITIZED else {0, 1})


@pytest.mark.parametrize("command", ["info", "export", "report"])
def test_a_full_disk(command):
    with open("/dev/full", "w") as full:
        assert "No space left" in refused(command, DATA, stdout=full)


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    message = refused("export", DATA, stdout=writer)
    os.close(writer)
    assert "Broken pipe" in message


@pytest.mark.parametrize("fault", ["disk", "input"])
def test_an_older_output_stays_intact(tmp_path, fault):
    source = DATA if fault == "disk" else saved(tmp_path, SMALL[:-30])
    output = tmp_path / "out" / "result.json"
    output.parent.mkdir()
    output.write_text("older")
    assert ("result.json" if fault == "disk" else "cut short") in refused(
        "export", source, "-o", output, file_size=4096
    )
    assert [(path, path.read_text()) for path in output.parent.iterdir()] == [(output, "older")]


def start_and_hold(tmp_path, *arguments, **options):
    """Starts proffx on a job and a pipe. Once the pipe is open, the job's headers have been read."""
    os.mkfifo(tmp_path / "pipe")
    process = subprocess.Popen([PROFFX, *arguments, tmp_path / "pipe"], stdout=subprocess.PIPE, **options)
    return process, open(tmp_path / "pipe", "w")


def test_a_file_that_shrinks(tmp_path):
    path = saved(tmp_path, SMALL)
    process, pipe = start_and_hold(tmp_path, "info", path, stderr=subprocess.PIPE, text=True)
    with pipe:
        os.truncate(path, len(SMALL) // 2)
        pipe.write(sparc_file({("solve", 0, 0): COUNTS}, codes=RUN_1))
    output, message = process.communicate()
    assert (process.returncode, output) == (1, "")
    assert "profile.csv: the file shrank or changed" in message


def test_a_long_load_shows_progress_on_a_terminal(tmp_path, large):
    screen, terminal = pty.openpty()
    process, pipe = start_and_hold(tmp_path, "info", stderr=terminal)
    with pipe:
        time.sleep(1.1)
        pipe.write((large / "output_prof_1.csv").read_text())
    process.communicate()
    os.write(terminal, b"\n")
    assert b"proffx: reading" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("jobs", [1, 2, 8])
def test_a_fault_in_a_large_file_has_the_same_line_on_any_number_of_threads(tmp_path, large, jobs):
    lines = (large / "output_prof_1.csv").read_text().splitlines(keepends=True)
    lines[-2] = lines[-2].replace('","', '","x', 1)
    message = refusal("info", "--jobs", jobs, saved(tmp_path, "".join(lines)))
    assert f"profile.csv:{len(lines) - 1}: the count (field 2)" in message
