"""Planning from Python gives what the command gives."""

import proffx
import pytest
from support import DATA, run

FILE = DATA / "a64fx/pa1.csv"


@pytest.mark.parametrize(
    "names, options, words",
    [
        ((), {"script": "pjm"}, ["--report", "--script", "pjm"]),
        ((), {"fipp": True}, ["--fipp"]),
        ((), {"fipp": True, "report": True}, ["--fipp", "--report"]),
        (("gflops", "power"), {"have": True}, ["gflops", "power", "--have", FILE]),
    ],
)
def test_the_script_is_that_of_the_command(names, options, words):
    assert proffx.open(FILE).plan(*names, **options).render() == run("plan", *words).stdout


def test_an_unknown_script():
    with pytest.raises(proffx.ArgumentError, match="pjm"):
        proffx.open(FILE).plan(script="slurm")
