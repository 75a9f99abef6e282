"""Rule and CPU files, read at run time."""

import json
import re

import pytest
from support import DATA, ROOT, document, refusal, rows, run, value

JOB = DATA / "a64fx"
TRIAD = ("-r", "stream_triad")
_, RULES, CPU = map(
    json.loads, re.findall(r"```json\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL)
)


@pytest.fixture
def write(tmp_path):
    def save(content, name="site.json", encoding="utf-8"):
        path = tmp_path / name
        path.write_text(json.dumps({"version": 1, **content}, ensure_ascii=False), encoding)
        return path

    return save


def cause(**rule):
    return {
        "causes": [{"cause": "made_up", "text": "A made-up cause."}],
        "rules": [{"rule": "mine", "cause": "made_up", "if": [], "text": "Seen.", "try": [], **rule}],
    }


def stakes(*options):
    return {row["cause"]: row["at_stake"] for row in document("report", JOB, *TRIAD, *options)["advice"]}


def test_the_manuals_rule_file_gives_its_cause_and_its_option(write):
    power = value("power", JOB, *TRIAD)
    assert stakes("--rules", write(RULES))["hot_chip"] == pytest.approx(100 * (power - 100) / power)
    assert "#PJM -L freq=2000" in run("report", JOB, *TRIAD, "--full", "--rules", write(RULES)).stdout


def test_the_manuals_chip_has_half_the_peak_and_its_own_title(write):
    ratio = value("memory_peak_ratio", JOB, *TRIAD)
    assert value("memory_peak_ratio", JOB, *TRIAD, "--cpu", write(CPU)) == pytest.approx(2 * ratio)
    assert "A64FX with half the bandwidth" in run("info", JOB, "--cpu", write(CPU)).stdout


def test_a_made_up_chip_has_a_cause_of_its_own(write):
    chip = {
        "family": "b128",
        "extends": "a64fx",
        "constants": {"toll": 21, "cmg_triad_bandwidth": 2130},
        "metrics": [{"name": "two_tolls", "formula": "2 * toll * cycles / cycles", "description": "Made up"}],
    }
    rules = ("--rules", write(cause(cpu="b128", time="two_tolls")))
    found = stakes(*rules, "--cpu", write(chip, "chip.json"))
    assert found["made_up"] == pytest.approx(42)
    assert "bandwidth" not in found
    assert stakes(*rules) == stakes() and "bandwidth" in stakes()


def test_the_ceiling_is_the_triad_of_the_chip():
    assert stakes()["bandwidth"] == pytest.approx(
        value("memory_peak_ratio", JOB, *TRIAD) * 256 / 213, rel=0.005
    )


@pytest.mark.parametrize("formula", ["50 * cycles@1 / cycles@2", "50 * median(cycles) / cycles@2"])
def test_a_rule_reckons_as_get_does(write, formula):
    expected = value("x", JOB, *TRIAD, "-e", f"x={formula}")
    assert expected != 50
    assert stakes("--rules", write(cause(time=formula)))["made_up"] == pytest.approx(expected, rel=1e-12)


def test_other_commands_take_the_rules(write):
    rules = ("--rules", write(cause(time="100", ends=True)))
    assert "made_up" in {row["cause"] for row in document("diff", JOB, DATA / "tuned", *rules)["causes"]}
    assert {row["cause"] for row in rows("compare", JOB, DATA / "tuned", *TRIAD, *rules)} == {"made_up"}
    needy = write(cause(time="memory_read_local"))
    assert [len(rows("plan", "--report", *more)) for more in ([], ["--rules", needy])] == [11, 12]


def test_the_encoding_is_that_of_the_other_files(write):
    path = write(cause(time="50", text="遅い。"), encoding="cp932")
    assert "遅い。" in run("report", JOB, *TRIAD, "--rules", path, "--encoding", "CP932").stdout
    assert "--encoding" in refusal("report", JOB, "--rules", path)


@pytest.mark.parametrize(
    "content, words",
    [
        (cause(time="gflop_s"), ["'mine'", "gflop_s"]),
        (cause(time="1 +"), ["'mine'"]),
        (cause(time=5), ["'mine'", '"time" must be text']),
        (cause(cause="other"), ["'mine'", "'other'", "causes"]),
        (cause(**{"try": ["magic"]}), ["'mine'", "'magic'", "techniques"]),
        (cause(**{"if": [["ipc", "~", 1, ""]]}), ["'mine'"]),
        (cause(text="{nothing}"), ["'mine'", "nothing"]),
        ({"rules": [{"cause": "spills"}]}, ['entry 1 of "rules"']),
        ({"rulez": []}, ['"rulez" is unknown']),
        ({"spellings": {"magic": {"c": "-O9"}}}, ["'magic'"]),
        ({"version": 2}, ["version 1 only"]),
    ],
)
def test_a_faulty_rule_file_is_named_with_its_entry(write, content, words):
    message = refusal("report", JOB, "--rules", write(content))
    assert [word for word in ["site.json", *words] if word not in message] == []


@pytest.mark.parametrize(
    "change, words",
    [
        ({"extends": "z80"}, ["site.json", "'z80'", "a64fx"]),
        ({"family": "two words"}, ["site.json", "family"]),
        ({"constants": {"toll": "3"}}, ["site.json", "constants"]),
        ({"metrics": [{"name": "mine", "formula": "1 +"}]}, ["site.json", "'mine'"]),
        ({"extends": "fx10"}, ["site.json", "does not write"]),
    ],
)
def test_a_faulty_cpu_file_is_named(write, change, words):
    message = refusal("report", JOB, "--cpu", write({**CPU, **change}))
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize("option, content", [("--rules", RULES), ("--cpu", CPU)])
def test_the_output_does_not_replace_them(write, option, content):
    path = write(content)
    run("report", JOB, option, path, "-o", path, code=1)
    assert json.loads(path.read_text()) == content
