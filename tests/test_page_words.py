"""Pages say our names in words and keep them as tooltips; the user's names stay as they are."""

import json
import re
import shutil

import pytest
from support import DATA, ROOT, run

# The users' own, and the functions that advice tells them to call.
THEIRS = re.compile(r"axhelm_kernel|sub_\w+|omp_init|(start|stop)_collection|output_prof_\w+")
NOT_PROSE = (
    r"<(script|style|title|code|metadata)\b.*?</\1>|<summary>Every metric of.*?</details>|Warnings</h2>.*"
)


def page(*arguments, **options):
    return run(*arguments, "--format", "html", **options).stdout


def prose(markup):
    return re.sub("<[^>]*>", " ", re.sub(NOT_PROSE, "", markup, flags=re.DOTALL).replace("<wbr>", ""))


@pytest.mark.parametrize(
    "command",
    [
        "report --full a64fx/axhelm-0",
        "report --full fx10/spin-model",
        "report a64fx/mpi-excerpt",
        "report fipp-text/k-imbalanced.txt",
        "diff a64fx/axhelm-0 a64fx/axhelm-4",
        "diff tuning/elecur/before tuning/elecur/after",
        "scale fapp-text/strong-27.txt fapp-text/strong-64.txt fapp-text/strong-216.txt",
        "compare a64fx/axhelm-0 a64fx/axhelm-4 a64fx/unpinned",
    ],
)
def test_no_name_of_ours_shows(shared, command):
    markup = page(*command.split(), cwd=shared / "corpus")
    names = re.findall(r"\b(?:[a-z][a-z0-9]*_\w+|l[12]\b)", prose(markup))
    assert {name for name in names if not THEIRS.fullmatch(name)} == set()
    assert not re.findall(r"<th\b[^>]*>[a-z]", markup)


def test_the_name_is_in_the_tooltip(a64fx):
    markup = page("diff", a64fx / "axhelm-0", a64fx / "axhelm-4")
    assert '<td title="non_contiguous">Scattered accesses</td>' in markup
    assert '<td title="wait_fp_op">Floating-point operation wait</td>' in markup


def test_every_name_that_the_rules_put_in_a_sentence_has_words():
    advice, changes = (
        json.loads((ROOT / "data/rules" / f"{name}.json").read_text()) for name in ("advice", "changes")
    )
    names = [sign["metric"] for sign in changes["signs"]]
    names += [term["name"] for part in ("units", "mix", "counters") for term in advice[part]]
    kinds = json.loads((DATA / "words.json").read_text()).values()
    known = [name for entries in kinds for name, entry in entries.items() if "words" in entry]
    assert {name for name in names if "_" in name} - set(known) == set()


def test_a_profile_or_column_of_the_users_keeps_its_name(tmp_path):
    jobs = [shutil.copytree(DATA / "a64fx", tmp_path / name) for name in ("no_prefetch", "wait_store")]
    text = prose(page("compare", *jobs, "-e", "my_rate=2*gflops"))
    assert "Speed-up is against no_prefetch." in text
    assert "My rate" not in text and "my_rate" in text


def test_a_tiny_share_is_not_given_to_three_digits(shared):
    assert "prefetches under 0.001 %" in page("report", shared / "corpus/tuning/elecur/before")


def test_a_heading_does_not_end_at_a_decimal_point(tmp_path):
    metric = {"name": "rate", "formula": "gflops", "description": "Rate at 2.0 GHz. More follows"}
    (tmp_path / "own.json").write_text(json.dumps({"version": 1, "metrics": [metric]}))
    assert ">Rate at 2.0 GHz<" in page("report", DATA / "a64fx", "--full", "--metrics", tmp_path / "own.json")


def test_a_comparison_names_the_peak_in_its_heading_and_not_in_a_sentence():
    jobs = sorted((DATA / "history").iterdir())
    page = run("compare", *jobs, "--format", "html").stdout
    assert ">Of the double-precision peak<" in page and "is of the double-precision peak" not in page
