"""Text reports as the User's Guide describes them, and a report that lies beside CSV files."""

import pytest
from support import document, rows, run, saved, value, values


@pytest.fixture
def cases(shared):
    return shared / "cases"


def test_an_a64fx_process_has_the_traffic_of_its_threads(cases):
    report = cases / "fapp4-throughput.txt"
    assert values("memory_throughput", report, "-T") == [20] * 4
    assert values("memory_throughput", report, "-P") == [40, 40]
    assert value("memory_throughput", report) == 80
    assert values("memory_peak_ratio", report, "-P") == pytest.approx([100 * 40 / 256] * 2)
    for level in ("-A", "-P", "-T"):
        assert values("arithmetic_intensity", report, level)[0] == pytest.approx(6.4 / 20)


@pytest.mark.parametrize("header", ["", "   CPU frequency : Process 0 - 2 (Spawn 1) 2000 (MHz)\n"])
def test_spawned_processes_stay_out_of_fapps_figures(cases, tmp_path, header):
    text = (cases / "fapp4-spawn.txt").read_text().replace("   Type of", header + "   Type of")
    answer = document("get", "elapsed_time,gflops,processes", saved(tmp_path, text, "fapp.txt"))
    assert [(row["elapsed_time"], row["gflops"], row["processes"]) for row in answer["rows"]] == [
        (1, 25.6, 2)
    ]
    assert sum("spawned" in warning for warning in answer["warnings"]) == 1


def test_user_mode_has_no_clock_or_peak(cases, tmp_path):
    text = (
        (cases / "fapp4-throughput.txt")
        .read_text()
        .replace("2000 (MHz)", "-- (MHz)")
        .replace(" 10.0 ", " -- ")
    )
    assert values("gflops", saved(tmp_path, text, "fapp.txt"), "-P") == [12.8, 12.8]


def test_a_blank_name_keeps_its_cost(cases):
    top = rows("top", cases / "fipp4-blank-name.txt")
    assert [(row["name"], row["cost"]) for row in top] == [("(unnamed)", 34)]


def test_clangs_tasks_fold(cases, tmp_path):
    text = (cases / "fipp4-blank-name.txt").read_text().replace(" 81   \n", " 81   f.omp_task_entry.3\n")
    assert [row["name"] for row in rows("top", saved(tmp_path, text, "fipp.txt"), "--fold")] == ["f"]


def test_csv_files_come_before_a_report_beside_them(cases):
    folder = cases / "text-beside-csv"
    assert document("info", folder)["format"] == "fapp CSV (A64FX)"
    assert f"passed over {folder}/summary.txt" in run("get", "elapsed_time", folder).stderr
    assert document("info", folder / "summary.txt")["format"] == "fapp text"
