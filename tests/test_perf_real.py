"""Real perf on real programs: our shares are those of `perf report`."""

import os
import re
import shutil
import subprocess
from collections import Counter

import pytest
from support import document, refusal, rows, run

C = """double a[4000];
__attribute__((noinline)) void recurrence(double *x, int n) {
    for (int k = 0; k < 400; k++)
        for (int i = 1; i < n; i++)
            x[i] = x[i - 1] / (x[i] + 2) + 1;
}
__attribute__((noinline)) double nest(int depth) {
    double sum = depth ? nest(depth - 1) : 0;
    for (int i = 1; i < 1000000; i++)
        sum += 1.0 / i;
    return sum;
}
int main(int count, char **words) {
    for (int i = 0; i < 12; i++)
        recurrence(a, 3999 + count), a[0] += nest(3);
    return a[5] < 0;
}
"""
CXX = """#include <algorithm>
#include <cmath>
#include <vector>
namespace {
template <class A, class B> struct Sum {
    __attribute__((noinline)) A operator()(const std::vector<A> &v, int (*)(B)) const {
        A sum = 0;
        for (A x : v)
            sum += std::sin(x);
        return sum;
    }
};
}
int main() {
    std::vector<double> v(1000000);
    for (size_t i = 0; i < v.size(); i++)
        v[i] = i * 7919 % 10007;
    for (int i = 0; i < 8; i++)
        v[i] = Sum<double, int>()(v, nullptr);
    std::sort(v.begin(), v.end());
    return v[0] > 1e9;
}
"""
OPENMP = """double a[2000];
__attribute__((noinline)) void uneven(void) {
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 2000; i++)
        for (int k = 0; k < 20 * i; k++)
            a[i] += 1 / (a[i] + 2);
}
int main(void) { uneven(); return a[5] < 0; }
"""
FORTRAN = """module kernels
contains
  subroutine recurrence(x, n)
    real(8) :: x(n)
    do i = 2, n
      x(i) = x(i - 1) / (x(i) + 2) + 1
    end do
  end subroutine
end module
program main
  use kernels
  real(8) :: a(4000) = 1
  do k = 1, 5000
    call recurrence(a, 4000)
  end do
  print *, a(5)
end program
"""
PROGRAMS = {
    "c": ("gcc", "k.c", C),
    "c++": ("g++", "k.cpp", CXX),
    "openmp": ("gcc -fopenmp", "k.c", OPENMP),
    "fortran": ("gfortran -fno-inline", "k.f90", FORTRAN),
}


def call(folder, *words):
    """perf's cache of binaries goes under $HOME."""
    environment = {**os.environ, "HOME": str(folder), "LC_ALL": "C", "DEBUGINFOD_URLS": ""}
    done = subprocess.run(
        words, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def record(folder, program, *options):
    compiler, name, source = PROGRAMS[program]
    if not shutil.which("perf") or not shutil.which(compiler.split()[0]):
        pytest.skip(f"perf or {compiler} is not installed")
    if subprocess.run(["perf", "stat", "-e", "cpu-clock", "true"], capture_output=True).returncode:
        pytest.skip("this system does not permit perf")
    (folder / name).write_text(source)
    flags = "-O2 -g -fno-omit-frame-pointer -ftree-vectorize -fopt-info-vec-optimized-missed".split()
    (folder / "make.log").write_text(call(folder, *compiler.split(), *flags, name, "-o", "my prog").stderr)
    call(folder, "perf", "record", "-q", "-o", "perf.data", "-F", "999", *options, "./my prog")


def script(folder, *options):
    path = folder / "perf.txt"
    path.write_text(call(folder, "perf", "script", *options).stdout)
    return path


def reported(folder, *options):
    """The fields of each row of perf report."""
    text = call(folder, "perf", "report", "--stdio", "-g", "none", "-t", "\x01", *options).stdout
    lines = [line for line in text.splitlines() if "\x01" in line and not line.startswith("#")]
    return [[field.strip() for field in line.split("\x01")] for line in lines]


def name_of(library, symbol):
    """perf has a row for each address without a symbol, and we have one for each library."""
    if re.fullmatch(r"(0x)?[0-9a-f]{16}", symbol[4:]):
        return library if library.startswith("[") else f"[{library}]"
    return symbol[4:]


def own_shares(folder):
    periods = Counter()
    for period, library, symbol in reported(folder, "--no-children", "--no-inline", "-F", "period,dso,sym"):
        periods[name_of(library, symbol)] += int(period)
    return {name: 100 * period / sum(periods.values()) for name, period in periods.items()}


def shares(path, *options):
    return {row["name"]: row["percent"] for row in rows("top", path, *options) if row["cost"]}


@pytest.mark.parametrize("program", ["c", "c++", "openmp"])
def test_self_and_children_with_stacks(tmp_path, program):
    record(tmp_path, program, "-e", "cpu-clock", "-g")
    expected = pytest.approx(own_shares(tmp_path))
    for fields in ("+pid,+srcline", "-period", "comm,tid,ip,sym,dso", "period,event,ip,sym,dso"):
        assert shares(script(tmp_path, "--header", "--no-inline", "-F", fields)) == expected, fields
    answer = document("top", script(tmp_path, "--no-inline"), "--all")
    ours = {row["name"]: 100 * row["inclusive"] / answer["total_cost"] for row in answer["rows"]}
    table = reported(tmp_path, "--children", "--no-inline", "-s", "dso,sym")
    names = Counter(name_of(*row[2:]) for row in table)
    theirs = {name_of(*row[2:]): float(row[0].rstrip("%")) for row in table}
    theirs = {name: share for name, share in theirs.items() if names[name] == 1 and name[0] != "["}
    assert theirs and {name: ours[name] for name in theirs} == pytest.approx(theirs, abs=0.0051)


@pytest.mark.parametrize("program", ["c", "c++", "openmp"])
def test_self_without_stacks(tmp_path, program):
    record(tmp_path, program, "-e", "cpu-clock:u", "--sample-cpu")
    for options in ([], ["-F", "+srcline,+misc", "--ns"], ["-F", "-time"], ["--show-task-events"]):
        assert shares(script(tmp_path, *options)) == pytest.approx(own_shares(tmp_path)), options


def test_an_event_whose_period_varies(tmp_path):
    record(tmp_path, "c++", "-e", "page-faults")
    assert len(set(call(tmp_path, "perf", "script", "-F", "period").stdout.split())) > 1
    assert shares(script(tmp_path)) == pytest.approx(own_shares(tmp_path))


def test_of_two_events_the_clock_is_taken(tmp_path):
    record(tmp_path, "c++", "-e", "page-faults,cpu-clock", "-g")
    path = script(tmp_path)
    assert document("top", path)["total_cost"] == path.read_text().count(" cpu-clock")


def test_inlined_frames_leave_the_self_cost_where_it_is(tmp_path):
    record(tmp_path, "c++", "-e", "cpu-clock:u", "--call-graph", "dwarf", "-F", "199")
    expected = own_shares(tmp_path)
    for options in ([], ["-F", "+srcline"]):
        path = script(tmp_path, "--inline", *options)
        assert " (inlined)" in run("calls", path, "--format", "folded").stdout
        # perf script has a procedure's name in the source where perf report has its symbol.
        assert sorted(shares(path).values())[-2:] == pytest.approx(sorted(expected.values())[-2:])
        assert shares(path, "--all") == shares(path)


def test_threads(tmp_path):
    record(tmp_path, "openmp", "-e", "cpu-clock", "-g")
    table = reported(tmp_path, "--no-children", "-F", "sample,pid")
    by_id = sorted((int(thread.split(":")[0]), int(count)) for count, thread in table)
    ours = Counter()
    for row in rows("top", script(tmp_path), "-T"):
        ours[row["thread"]] += row["cost"]
    assert len(by_id) == 2 and [ours[0], ours[1]] == [count for _, count in by_id]
    assert "uneven" in shares(tmp_path / "perf.txt", "--fold")


@pytest.mark.parametrize("program, first", [("c", 4), ("fortran", 5)])
def test_the_advised_command_joins_hot_lines_to_gccs_reasons(tmp_path, program, first):
    record(tmp_path, program, "-e", "cpu-clock", "-g")
    command = re.search(r"'(perf script .*?)'", refusal("top", tmp_path / "perf.data"))[1]
    call(tmp_path, "sh", "-c", command)
    file = PROGRAMS[program][1]
    lines = reported(tmp_path, "--no-children", "-F", "sample,srcline")
    expected = sum(int(count) for count, line in lines if line in (f"{file}:{first}", f"{file}:{first + 1}"))
    options = tmp_path, "--listing", tmp_path / "make.log", "--source", tmp_path
    loop = next(row for row in rows("loops", *options) if row["line"] == first)
    assert (loop["procedure"], loop["match"], loop["simd"]) == ("recurrence", "procedure", "no")
    assert loop["cost"] == expected > 0
    assert f"The loop at {file}:{first}, with" in run("report", *options).stdout
