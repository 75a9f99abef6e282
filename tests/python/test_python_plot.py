"""Charts in Python and in a notebook."""

import pickle
import shutil

import proffx
import pytest
from support import DATA, run

pytestmark = pytest.mark.filterwarnings("ignore::proffx.ProfileWarning")


@pytest.mark.parametrize("chart", ["accounting", "roofline", "mix", "balance"])
def test_a_plot_shows_the_commands_picture(chart, tmp_path):
    plot = proffx.plot(chart, DATA / "a64fx", region="dense_kernel", output=tmp_path / "chart.svg")
    picture = run("plot", chart, DATA / "a64fx", "-r", "dense_kernel").stdout
    assert (plot._repr_svg_(), plot._repr_html_()) == (picture, None)
    assert (tmp_path / "chart.svg").read_text() == picture
    assert pickle.loads(pickle.dumps(plot)).render("svg") == picture


def test_other_tables_show_no_picture():
    assert proffx.check(DATA)._repr_svg_() is None


def test_what_cannot_be_plotted():
    with pytest.raises(proffx.LackingError, match="needs cycle accounting"):
        proffx.plot("accounting", DATA / "output_prof_7.csv")
    with pytest.raises(proffx.ArgumentError, match="roofline"):
        proffx.plot("pie", DATA)
    with pytest.raises(proffx.ArgumentError, match="no profile"):
        proffx.plot("mix")


@pytest.mark.parametrize("chart", ["accounting", "roofline", "mix"])
def test_open_profiles_are_plotted_as_their_paths_are_though_the_files_have_gone(chart, tmp_path):
    paths = [shutil.copytree(DATA / name, tmp_path / name) for name in ("a64fx", "tuned")]
    one, both = (proffx.plot(chart, given).render("svg") for given in (paths[0], paths))
    first, second = map(proffx.open, paths)
    shutil.rmtree(paths[0])
    assert proffx.plot(chart, first).render("svg") == one
    assert proffx.plot(chart, [first, second]).render("svg") == both
    assert proffx.plot(chart, first, paths[1]).render("svg") == both


def test_a_picture_replaces_no_input_and_takes_no_other_ending(tmp_path):
    profile = shutil.copy(DATA / "a64fx/pa1.csv", tmp_path / "job")
    metrics = tmp_path / "mine"
    metrics.write_text('{"metrics": []}')
    (tmp_path / "link.svg").symlink_to(metrics)
    for output in (profile, metrics, tmp_path / "link.svg"):
        before = output.read_bytes()
        with pytest.raises(proffx.Error, match="would be lost"):
            proffx.plot("roofline", profile, metrics=metrics, output=output)
        assert output.read_bytes() == before
    for name in ("chart.pdf", "chart.csv"):
        with pytest.raises(proffx.ArgumentError, match="use .svg"):
            proffx.plot("roofline", profile, output=tmp_path / name)
    assert len(list(tmp_path.iterdir())) == 3


def test_a_chart_takes_the_settings_of_the_command():
    jobs = sorted((DATA / "history").iterdir())
    chart = proffx.plot("compare", jobs, title="T", labels=["a", "b", "c"], x="step", y="ipc", y_range=(0, 2))
    options = "--title T --label a --label b --label c -x step -y ipc --y-range 0:2".split()
    assert chart.render("svg") == run("plot", "compare", *jobs, *options).stdout
