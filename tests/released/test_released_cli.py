"""Scripts that were written for release 0.1 still run, and the files that it wrote still read the same."""

import json

import pytest
from support import document, rows, run, saved
from surface import HERE, describe_answer


def stored(name):
    return json.loads((HERE / name).read_text(encoding="utf-8"))


OPTIONS, ANSWERS, NAMES = stored("options.json"), stored("answers.json"), stored("names.json")


@pytest.mark.parametrize("command", OPTIONS)
def test_every_option_is_still_taken(inputs, command):
    # Options are read in order, so --help is reached only if the one before it is known.
    run(command, "--no-such-option", "--help", code=2)
    for option in OPTIONS[command]:
        assert "Usage:" in run(command, *option.split(), "--help", cwd=inputs).stdout, option


@pytest.mark.parametrize("option", ["--help", "-h", "--version", "-V"])
def test_the_options_without_a_command(option):
    assert run(option).stdout.startswith("proffx ")


@pytest.mark.parametrize("command", ANSWERS)
def test_no_member_or_column_has_gone(inputs, command):
    today = describe_answer(command, inputs)
    for what, released in ANSWERS[command].items():
        assert [name for name in released if name not in today.get(what, [])] == [], what
    assert today["csv"][: len(ANSWERS[command]["csv"])] == ANSWERS[command]["csv"]


@pytest.mark.parametrize("cpu", NAMES)
def test_formulas_still_know_every_name(tmp_path, cpu):
    def define(names, code):
        metrics = [{"name": f"mine_{i}", "formula": name} for i, name in enumerate(names)]
        file = saved(tmp_path, json.dumps({"version": 1, "metrics": metrics}), "mine.json")
        return run("list", "metrics", "--names", "--cpu", cpu, "--metrics", file, code=code).stdout

    assert define(NAMES[cpu], code=0).count("mine_") == len(NAMES[cpu])
    define(["no_such_name"], code=1)


@pytest.mark.parametrize(
    "code, command",
    [
        (0, "check many"),
        (0, "diff job half"),
        (0, "diff half job --fail-on-slowdown 5"),
        (1, "info absent"),
        (1, "info metrics.json"),
        (1, "get no_such_name job"),
        (1, "get calls job -r absent"),
        (1, "top job"),
        (2, ""),
        (2, "no-such-command"),
        (2, "get"),
        (2, "get calls job --format no-such-format"),
        (3, "diff job half --fail-on-slowdown 5"),
    ],
)
def test_exit_codes(inputs, code, command):
    run(*command.split(), code=code, cwd=inputs)


def test_a_strict_check_exits_with_3(synth):
    run("check", "--strict", synth("--cpu", "k", "--disturb", "2:1:2"), code=3)


def test_record_passes_on_the_exit_code(tmp_path):
    run("record", "-o", tmp_path / "recording", "--", "sh", "-c", "exit 7", code=7)


def assert_kept(released, today, where):
    """Objects may have gained members, and numbers may differ by rounding."""
    if isinstance(released, dict):
        for name, member in released.items():
            assert name in today, f"{where}.{name}"
            assert_kept(member, today[name], f"{where}.{name}")
    elif isinstance(released, list):
        assert len(today) == len(released), where
        for i, pair in enumerate(zip(released, today)):
            assert_kept(*pair, f"{where}[{i}]")
    else:
        assert today == (pytest.approx(released, rel=1e-12) if isinstance(released, float) else released), (
            where
        )


@pytest.mark.parametrize("name, source", [("export.json", "job"), ("recording.json", "recording")])
def test_a_stored_export_is_still_what_its_input_gives(inputs, name, source):
    released, today = stored(name), document("export", source, "--timebase", "own", cwd=inputs)
    assert [column for column in released.pop("columns") if column not in today["columns"]] == []
    del released["warnings"]  # words for people
    assert len(released["rows"]) >= 4
    assert_kept(released, today, name)


def test_a_stored_recording_keeps_its_warnings(inputs):
    warnings = "\n".join(document("get", "calls", "recording", cwd=inputs)["warnings"])
    assert "cycles is missing" in warnings and "'unopened'" in warnings


def test_a_stored_metric_file_gives_the_same_values(inputs):
    expected = {
        "bytes_per_flop": 2,
        "balance": 2,
        "asleep": 100 * 2 / 12,
        "misses_per_second": 20e9 / 128 / 4,
        "clamped": 7,
        "most_misses": 8e9 / 128,
        "usual_cycles": 12 * 1848e6,
        "fallback": 10e9,
        "shape": 2414,
        "seconds": 24,
    }
    for name, number in expected.items():
        (row,) = rows("get", name, "job", "--metrics", "metrics.json", cwd=inputs)
        assert list(row.values())[-1] == pytest.approx(number), name
    words = run("explain", "bytes_per_flop", "job", "--metrics", "metrics.json", cwd=inputs).stdout
    assert "B/flop" in words and "Code balance" in words and "a synthetic example" in words
