"""Synthetic text reports: layouts that only the manual describes, damage, and limits."""

from xml.etree import ElementTree

import pytest
from support import document, refusal, rows, run, saved

RULE = "_" * 70 + "\n"


def report(*sections, tool="Instant Performance", version="4.2.5", ranks="0 - 1", program="MPI", more=""):
    header = (
        f"{'-' * 70}\nFujitsu {tool} Profiler Version {version}\n"
        f"  CPU frequency : Process {ranks} 2000 (MHz)\n{more}  Type of program : {program}\n"
        f"  Average at sampling interval : 100.0 (ms)\n{'-' * 70}\n"
    )
    return (header + "".join(RULE + section for section in sections) + RULE).encode()


def banner(scope):
    return f"\n  ********\n    {scope}\n  ********\n"


def table(heading, *lines):
    return f"\n  {heading}\n  --------\n" + "".join(f"  {line}\n" for line in lines)


def procedures(total, *lines, scope="Application"):
    body = table("Cost % Start End", f"{total} 100.0 -- -- {scope}", *lines)
    return "Procedures profile (Total thread cost basis)\n" + banner(f"{scope} - procedures") + body


def graph(*calls, scope="Process 0"):
    return f"Call graph\n\n  {scope}\n  -----+\n" + "".join(f"   #|  0% {call}\n" for call in calls)


def ask(text, *arguments):
    return rows(*arguments, "-", stdin=text)


def costs(text, *options, column="cost"):
    return {row["name"]: row[column] for row in ask(text, "top", *options)}


def folded(text, *options):
    return run("calls", "-", "--format", "folded", *options, stdin=text).stdout.splitlines()


def warnings(text, *arguments):
    return " ".join(document(*arguments, "-", stdin=text)["warnings"])


TIMES = "Time statistics\n" + table(
    "Elapsed(s) User(s) System(s)",
    "2.0 2.5 0.5 Application",
    "2.0 1.5 0.25 Process 1",
    "1.0 1.0 0.25 Process 0",
)
TREE = report(
    TIMES,
    procedures(20, "9 45.0 5 8 f._OMP_1_", "4 20.0 1 9 f_"),
    graph(
        "<0> main [1 / 18]",
        "<1> f_ [1 / 17]",
        "<2> f_ [3 / 16]",
        "<3> __jwe_opar [0 / 13]",
        "<4> f._OMP_1_ [9 / 13]",
        "<5> operator[](int) [4]",
        "<???> a;<b>&\x1b [2]",
    ),
)


def test_recursion_counts_once_in_the_inclusive_cost():
    assert costs(TREE, "--all", column="inclusive")["f_"] == 17
    assert costs(TREE, "--all")["operator[](int)"] == 4
    assert costs(TREE, "-n", 1) == {"f._OMP_1_": 9, "(not itemised)": 11}
    assert costs(TREE, column="seconds")["f_"] == 0.4


def test_folding():
    assert costs(TREE, "--fold") == {"f_": 13, "operator[](int)": 4, "(not itemised)": 3}
    assert folded(TREE, "--fold")[:4] == [
        "main 1",
        "main;f_ 1",
        "main;f_;f_ 12",
        "main;f_;f_;operator[](int) 4",
    ]


def test_pruned_branches_keep_their_cost():
    assert folded(TREE, "--threshold", 70)[2:] == [
        "main;f_;f_ 3",
        "main;f_;f_;(below threshold) 13",
        "(below threshold) 2",
    ]


def test_names_stay_text():
    assert folded(TREE)[-1] == "(unknown stack);a:<b>&\\x1b 2"
    svg = ElementTree.fromstring(run("calls", "-", "--format", "svg", stdin=TREE).stdout)
    frames = {frame[0].text.split(" (")[0]: frame[1].attrib for frame in svg if frame.tag.endswith("}g")}
    # Of 1180 pixels from x = 10, main has 18 of 20 samples.
    assert float(frames["a;<b>&?"]["x"]) == 10 + 1180 * 18 / 20
    assert float(frames["main"]["width"]) == pytest.approx(1180 * 18 / 20, abs=1)


def test_graphs_of_some_ranks_are_not_the_jobs():
    text = report(procedures(100, "60 60.0 1 2 f"), graph("<0> main [4 / 10]", "<1> f [6]"), ranks="0 - 99")
    assert folded(text) == ["(not printed) 90", "main 4", "main;f 6"]
    assert costs(text, "--all") == {"f": 60, "(not itemised)": 40}
    assert "only the table's rows" in warnings(text, "top", "--all")


def mpi_table(total, *lines, scope="Application"):
    return table("MPI % Communication (s) Start End", f"{total} 50.0 0.5 -- -- {scope}", *lines)


COSTLIEST = procedures(10, "5 50.0 1 2 f", "3 30.0 4 5 g")
IN_MPI = "3 30.0 0.3 4 5 g", "1 10.0 0.1 7 8 h"


@pytest.mark.parametrize("between", ["", banner("Application - procedures")])
def test_mpi_cost_in_a_table_of_its_own(between):
    text = report(COSTLIEST + between + mpi_table(5, *IN_MPI))
    assert costs(text, column="mpi") == {"f": None, "g": 3, "(not itemised)": None}
    assert costs(text) == {"f": 5, "g": 3, "(not itemised)": 2}
    assert "such as 'h'" in warnings(text, "top")
    assert costs(text, "--all") == {"f": 5, "g": 3, "h": None, "(not itemised)": 2}
    assert costs(text, "--all", column="mpi")["h"] == 1
    assert costs(text, "--all", column="seconds")["h"] is None


def test_a_whole_mpi_table_leaves_the_other_rows_none():
    text = report(COSTLIEST + mpi_table(4, *IN_MPI))
    assert costs(text, column="mpi") == {"f": 0, "g": 3, "(not itemised)": 1}
    assert costs(text, "--all", column="mpi") == {"f": 0, "g": 3, "h": 1, "(not itemised)": 0}


def test_the_call_graph_gives_the_cost_of_a_row_of_the_mpi_table():
    calls = graph("<0> f [5 / 10]", "<1> g [3]", "<1> h [2]")
    text = report(COSTLIEST + mpi_table(4, *IN_MPI), calls, ranks="0")
    assert [(row["name"], row["cost"], row["mpi"]) for row in ask(text, "top", "--all")] == [
        ("f", 5, 0),
        ("g", 3, 3),
        ("h", 2, 1),
    ]


def test_lines_that_only_call_mpi():
    lines = table("Cost % Line", "10 100.0 -- Application", "6 60.0 1 f")
    lines += table("MPI % Communication (s) Line", "4 40.0 0.4 -- Application", "4 40.0 0.4 9 g")
    text = report(COSTLIEST, "Lines profile\n" + banner("Application - lines") + lines)
    assert "such as 'g'" in warnings(text, "top", "--by", "line")
    assert [(row["line"], row["mpi"]) for row in ask(text, "top", "--by", "line", "--all")][:2] == [
        (1, 0),
        (9, 4),
    ]


def test_an_mpi_table_of_another_scope_is_not_taken_for_this_one():
    text = report(COSTLIEST + banner("Process 1") + mpi_table(4, *IN_MPI, scope="Process 1"))
    assert costs(text, column="mpi")["g"] is None
    assert "passed over an MPI table" in warnings(text, "top")


def test_diff_does_not_take_an_unknown_cost_for_0(tmp_path):
    base = saved(tmp_path, report(TIMES, COSTLIEST + mpi_table(4, *IN_MPI)), "base.txt")
    new = saved(tmp_path, report(TIMES, procedures(10, "8 80.0 7 8 h")), "new.txt")
    (row,) = (row for row in rows("diff", base, new) if row["name"] == "h")
    assert (row["base"], row["new"], row["change"]) == (None, 0.8, "unknown")


def test_costs_of_the_costliest_thread_have_no_remainder():
    body = table(
        "Spawn Process Thread Cost % Operation (s) Start End",
        "-- 1 0 10 100.0 1.0 -- -- Application",
        "-- 0 3 7 70.0 0.7 1 2 f",
    )
    text = report("Procedures profile (Max thread cost basis)\n" + banner("Application - procedures") + body)
    assert costs(text) == {"f": 7}
    assert "-bmax" in warnings(text, "top")


def test_spawned_processes_and_several_clocks():
    more = "   : Process 2 - 3 2200 (MHz)\n  CPU frequency : Process 0 (Spawn 1) 2000 (MHz)\n"
    text = report(TIMES + "  9.0 9.0 9.0 Process 0 (Spawn 1)\n", more=more)
    info = document("info", "-", stdin=text)
    assert (info["num_procs"], info["clock_mhz"]) == (5, None)
    assert [row["elapsed_time"] for row in ask(text, "get", "elapsed_time", "-P")] == [1, 2]
    assert "spawned" in warnings(text, "info")


def fapp(*sections, **options):
    return report(*sections, tool="Advanced Performance", version="1.2.0", **options)


def averaged(scope, mean, most, least, region="my loop -1"):
    return banner(scope) + table(
        "Kind Elapsed(s) MFLOPS", f"AVG {mean} {region}", f"MAX {most}", f"MIN {least}"
    )


MONITOR = "Performance monitor : Statistics\n"


def test_a_process_rate_is_its_work_over_its_slowest_thread():
    threads = "".join(
        banner(f"Thread {thread}") + table("Elapsed(s) MFLOPS", f"{row} my loop -1")
        for thread, row in enumerate(["1.0 100.0", "4.0 50.0"])
    )
    body = MONITOR + averaged("Process 0", "2.5 75.0", "4.0 100.0", "1.0 50.0") + threads
    text = fapp("Power profile\n 1 2 3\n", body, program="MPI & Thread (OpenMP) 2")
    (row,) = ask(text, "get", "mflops,elapsed_time", "-P")
    assert row == {"region": "my loop", "region_number": -1, "process": 0, "mflops": 75, "elapsed_time": 4}
    assert "passed over the section 'Power profile'" in warnings(text, "info")


def test_no_total_for_a_region_that_an_unknown_number_of_ranks_entered():
    same = ["1.0 10.0"] * 3
    body = "".join(averaged(scope, *same) for scope in ("Application", "Process 0"))
    text = fapp(MONITOR + body + averaged("Process 1", *same, region="other 0"), ranks="0 - 99")
    (row,) = ask(text, "get", "mflops,processes,elapsed_time")
    assert (row["mflops"], row["processes"], row["elapsed_time"]) == (None, None, 1)


def test_fapp_of_version_4_is_read_with_a_warning():
    heading = "Execution  Floating-point\n  Kind time(s) GFLOPS peak ratio(%)"
    body = banner("Application") + table(
        heading, "AVG 2.0 8.0 12.5 all 0", "MAX 2.0 9.0 14.1", "MIN 2.0 7.0 10.9"
    )
    text = report("Performance monitor event:statistics\n" + body, tool="Advanced Performance")
    (row,) = ask(text, "get", "gflops,peak_ratio,elapsed_time")
    assert (row["gflops"], row["peak_ratio"], row["elapsed_time"]) == (16, 12.5, 2)
    assert "no real fapp text" in warnings(text, "info")


def test_an_unknown_table_is_not_guessed():
    text = report(TIMES + table("L2 throughput\n  Elapsed(s) (GB/s)", "2.0 7.0 Application"))
    assert "unknown heading" in warnings(text, "info")
    assert "does not print" in refusal("get", "memory_throughput", "-", stdin=text)


def test_a_cut_is_an_error_unless_it_falls_on_a_rule():
    rules = [at + len(RULE) for at in range(len(TREE)) if TREE.startswith(RULE.encode(), at)]
    for size in [*range(0, len(TREE), 7), *rules]:
        cut = TREE[:size]
        if cut.rstrip().endswith(RULE.rstrip().encode()) and b"Application" in cut:
            assert [row["user_time"] for row in ask(cut, "get", "user_time", "-P")] == [1, 1.5]
            assert b"f._OMP_1_" in cut or "may have been cut" in warnings(cut, "info")
        else:
            assert refusal("info", "-", stdin=cut)


@pytest.mark.parametrize(
    "old, new, message",
    [
        (b"2.5 0.5", b"2,5 0.5", "'2,5' is not a number"),
        (b"2.5 0.5", b"2.5", "does not end with Application"),
        (b"9 45.0", b"9.5 45.0", "'9.5'"),
        (b"Process 1\n", b"Process 0\n", "contradicts"),
        (b"Process 1\n", b"Process 2000000000\n", "not among those of the header"),
        (b"Process 1\n", b"Process 3000000000\n", "limit"),
        (b"[4]", b"[4", "expected"),
        (b"[4]", b"[9999999999999999]", "limit"),
        (b"main", b"ma\0n", "NUL"),
        (b"  20 100.0 -- -- Application\n", b"", "expected the total"),
    ],
)
def test_damage_is_refused(old, new, message):
    assert message in refusal("info", "-", stdin=TREE.replace(old, new))


def test_figures_that_do_not_add_up_are_flagged():
    assert "said to cost 13 but its rows add up to 14" in warnings(TREE.replace(b"[4]", b"[5]"), "calls")
    assert "do not fit the total" in warnings(TREE.replace(b"9 45.0", b"8 45.0"), "top")
    assert "passed over 'x9 45.0" in warnings(TREE.replace(b"9 45.0", b"x9 45.0"), "top")


@pytest.mark.parametrize("quote", ['"', ""])
def test_a_fipp_csv_is_named(quote):
    text = f"{quote}Fujitsu Instant Profiler Version 1.2.0{quote}\nMeasured time,Thu Apr 7 00:57:43 2016\n"
    message = refusal("info", "-", stdin=text.encode())
    assert "fipp CSV is not known" in message and "-ttext" in message


def test_the_depth_limit():
    def chain(depth):
        calls = (f"<{i}> f [0 / 1]" for i in range(depth))
        return report(procedures(1), graph(*calls, f"<{depth}> g [1]"))

    assert folded(chain(10000)) == ["f;" * 10000 + "g 1"]
    assert costs(chain(10000), "--all", column="inclusive") == {"g": 1, "f": 1}
    assert "9801 of 10001 frames" in run("calls", "-", "--format", "svg", stdin=chain(10000)).stdout
    assert "limit of 10000" in refusal("info", "-", stdin=chain(10001))


def test_a_flame_graph_is_bounded():
    text = report(procedures(1), graph(*(f"<0> {'<' * 200}{i} [{i + 1}]" for i in range(5000))))
    svg = run("calls", "-", "--format", "svg", stdin=text).stdout
    assert len(svg.encode()) < 1_500_000
    assert "<4999 (5000 samples" in "".join(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize(
    "options",
    [("top", "--by", "file"), ("top", "-n", "-1"), ("calls", "--threshold", "101"), ("calls", "--all")],
)
def test_usage(options):
    assert options[1] in run(*options, "-", code=2, stdin=TREE).stderr
