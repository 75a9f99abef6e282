"""The names and parameters of compared profiles, from paths and from a sheet."""

import pytest
from support import DATA, document, refusal, rows, saved

ONE = ("-r", "dense_kernel")


@pytest.fixture
def jobs(tmp_path):
    def make(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).symlink_to(DATA / "a64fx/pa1.csv")
        return [tmp_path / name for name in names]

    return make


@pytest.fixture
def sheet(jobs, tmp_path):
    paths = jobs("runs/a/pa1.csv", "runs/b/pa1.csv")
    return lambda content: ("compare", *paths, *ONE, "--params", saved(tmp_path, content, "variants.csv"))


def parameters(found):
    return [{name: row[name] for name in found["parameters"]} for row in found["rows"]]


@pytest.mark.parametrize(
    "name, expected",
    [
        ("n=4,opt=O3_fast/pa1.csv", {"n": 4, "opt": "O3_fast"}),
        ("n=4_block_size=8/dt=1e-3/pa1.csv", {"n": 4, "block_size": 8, "dt": 0.001}),
        ("run-x=-0.5-y=2.csv", {"x": -0.5, "y": 2}),
        ("threads=3/pa1.csv", {"threads_param": 3}),
    ],
)
def test_settings_in_a_path(jobs, name, expected):
    assert parameters(document("compare", *jobs(name), *ONE)) == [expected]


@pytest.mark.parametrize(
    "content",
    [
        "profile,n,dt\na,1\u00a0048\u00a0576\u00a0,\uff10\uff0e\uff15\nb,\uff12,0.25\n",
        "profile,n,dt\na,1048576,0.5\nb,2,0.25\n",
        '\ufeffProfile,n,dt,,\r\n"b",2,0.25,,\r\n,,,,\r\na,"1,048,576",0.5,,\r\n',
        "sep=;\nProfiles of the runs;;\nn;profile;dt\n1.048.576;a;0,5\n2;b;0,25\n",
        "profile\tn\tdt\r\nruns\\a\t1 048 576\t0.5\r\n./runs/b/\t2\t2.5E-01\r\nother\tmany\t1\r\n".encode(
            "utf-16"
        ),
    ],
)
def test_a_sheet_as_it_is_saved(sheet, content):
    found = document(*sheet(content))
    assert [row["profile"] for row in found["rows"]] == ["a", "b"]
    assert parameters(found) == [{"n": 1048576, "dt": 0.5}, {"n": 2, "dt": 0.25}]


def test_texts_with_quotes_and_line_breaks(sheet):
    found = rows(*sheet('profile,why\na,"two\n""lines"", here"\nb,a 5" disk\n'))
    assert [row["why"] for row in found] == ['two "lines", here', 'a 5" disk']


@pytest.mark.parametrize(
    "content, gist",
    [
        ("profile,n\na,1\nb,2\na/,1\n", "variants.csv:4: the profile 'a/' stands twice, here and on line 2"),
        ("profile,n,n\na,1,2\n", "variants.csv:1: the heading 'n' stands twice"),
        ("name,n\na,1\n", "heading 'profile'"),
        ("", "heading 'profile'"),
        ("profile,n\na,1,5\n", "variants.csv:2: 3 fields under 2 headings"),
        ('profile,n\na,"262,144"\nb,2\n', "variants.csv:2: n: '262,144' may have decimals"),
        ("profile;n\na;262.144\nb;2\n", "variants.csv:2: n: '262.144' may have decimals"),
        ('profile,n\na,"1\nb,2\n', "not closed"),
    ],
)
def test_a_sheet_that_is_refused(sheet, content, gist):
    assert gist in refusal(*sheet(content))


def test_a_missing_parameter_is_missing_in_formulas(sheet):
    found = document(*sheet("profile,block size\na,-3\n"), "-e", "twice=2*block_size")
    assert [row["twice"] for row in found["rows"]] == [-6, None]
    assert any(warning.startswith("1 of 2 profiles (b): no row") for warning in found["warnings"])


def test_a_parameter_does_not_replace_a_metric(sheet):
    found = document(*sheet("profile,calls\na,0\nb,0\n"), "-e", "own=calls_param+1", "-e", "counted=calls")
    assert found["rows"][0]["own"] == 1 and found["rows"][0]["counted"] > 0
    assert any("the parameter is calls_param" in warning for warning in found["warnings"])


def test_a_path_and_the_sheet_must_agree(jobs, tmp_path):
    table = saved(tmp_path, "profile,n\nn=4,5\n", "variants.csv")
    assert "n is '5' here, but '4' in the path" in refusal("compare", *jobs("n=4/pa1.csv"), "--params", table)
