"""What the renderers share with the rest of the program: names of columns, of frames and of files."""

import html
import json
import re
import shutil
from xml.etree import ElementTree

import pytest
from support import DATA, ROOT, run
from test_text_generated import TIMES, graph, procedures, report


def test_each_figure_that_a_renderer_may_name_is_in_the_report():
    """The rules list the figures, so the compiler cannot hold the schema against them."""
    schema = (ROOT / "src/table/parts.h").read_text().split("PX_REPORT_COLUMNS")[1]
    declared = set(re.findall(r'F64, (\w+), "",', schema))
    assert "gflops" in declared
    assert declared <= set(json.loads((ROOT / "data/rules/rules.json").read_text())["figures"])


@pytest.mark.parametrize("name", ["f._OMP_1", "f._PRL_3", "f._TSK_2_", "f.omp_outlined.4", "f._omp_fn.0"])
def test_a_frame_that_folds_has_the_colour_of_an_outlined_region(name):
    text = report(TIMES, procedures(9, f"9 100.0 5 8 {name}"), graph("<0> f [0 / 9]", f"<1> {name} [9]"))
    assert name not in run("calls", "-", "--fold", stdin=text).stdout
    svg = ElementTree.fromstring(run("calls", "-", "--format", "svg", stdin=text).stdout)
    unfolded = svg.findall("{*}metadata")[1].text.strip().splitlines()
    fills = {line.split()[4]: line.split()[3] for line in unfolded}
    yellows = {"#f0e442", "#f6ef94"}
    assert fills[name] in yellows and fills["f"] not in yellows


def test_a_page_names_a_file_as_it_is_spelt(tmp_path):
    path = shutil.copy(DATA / "output_prof_1.csv", tmp_path / 'a"b\\c<i>.csv')
    page = run("diff", path, path, "--format", "html").stdout
    assert html.unescape(re.search(r"<p>Base: ([^<]*)\. New", page)[1]) == str(path)
