"""The names and parameters of compared profiles, from paths and from a sheet."""

import pytest
from support import DATA, SHARED, document, refusal, rows, run, saved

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
        ("n=64.xml", {"n": 64}),
        ("n=64.fipp.TXT.gz", {"n": 64}),
        ("tcs=4.10/pa1.csv", {"tcs": "4.10"}),
        ("grid=64,64,8,n=2/pa1.csv", {"grid": "64,64,8", "n": 2}),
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
    found = rows(*sheet('profile,aim\na,"two\n""lines"", here"\nb,a 5" disk\n'))
    assert [row["aim"] for row in found] == ['two "lines", here', 'a 5" disk']


@pytest.mark.parametrize(
    "content, gist",
    [
        ("profile,n\na,1\nb,2\na/,1\n", "variants.csv:4: the profile 'a/' stands twice, here and on line 2"),
        ("profile,n,n\na,1,2\n", "variants.csv:1: the heading 'n' stands twice"),
        ("name,n\na,1\n", "heading 'profile'"),
        (b"PK\3\4\x14\0", "save the sheet as CSV"),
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


@pytest.fixture
def column(jobs, tmp_path):
    """Compares a profile for each cell of the parameter x."""

    def arguments(cells):
        paths = jobs(*(f"p{i}" for i in range(len(cells))))
        content = "profile,x\n" + "".join(f'p{i},"{cell}"\n' for i, cell in enumerate(cells))
        return ("compare", *paths, *ONE, "--params", saved(tmp_path, content, "variants.csv"))

    return arguments


@pytest.mark.parametrize(
    "ascending",
    [
        ["4.1", "4.9", "4.10"],
        ["4.9", "4.10", "4.10.1"],
        ["4.10", "4.11"],
        ["0.1", "0.9", "0.10"],
        ["0.10", "0.25", "0.5"],
        ["-1.5", "-1.25", "0.10"],
        ["007", "010", "99"],
        ["64 64 64", "128 128 128", "256 128 128"],
        ["128 128", "256 128"],
        ["64,64,64", "128,128,128"],
        ["128,128,128", "256,128,128"],
        ["10.100.100.100", "192.168.100.100"],
        ["1", "12345678901234567891"],
        ["7", "a2", "a10"],
    ],
)
def test_values_stay_as_they_were_written(column, ascending):
    assert [row["x"] for row in rows(*column(ascending[::-1]), "--sort", "x")] == ascending


@pytest.mark.parametrize(
    "cells, numbers",
    [
        (["0.10", "0.5"], [0.1, 0.5]),
        (["064", "128"], [64, 128]),
        (["16,777,216", "8"], [16777216, 8]),
        (["262 144", "1 048 576"], [262144, 1048576]),
        (["262\u202f144", "2.0"], [262144, 2]),
    ],
)
def test_a_formula_has_the_numbers(column, cells, numbers):
    assert [row["y"] for row in rows(*column(cells), "-e", "y=X")] == numbers


@pytest.mark.parametrize("use", [("--sort", "x"), ("-e", "y=2*x"), ("-e", "y=x", "--keep-going")])
@pytest.mark.parametrize("cells", [["0.5", "0.25", "0.l25"], ["1", "", "1O24"], ["0,5", "0,25", "64k"]])
def test_a_mistyped_number_is_named(column, cells, use):
    arguments = column(cells)
    assert f"variants.csv:4: x: '{cells[2]}' is no number" in refusal(*arguments, *use)
    assert rows(*arguments, "-e", "xy=1")[2]["x"] == cells[2]


@pytest.mark.parametrize("cells", [["4.10", "4.9"], ["128 128 128", "256 128 128"]])
def test_a_formula_cannot_use_a_version_or_a_list(column, cells):
    assert f"variants.csv:2: x: '{cells[0]}'" in refusal(*column(cells), "-e", "y=x")


def test_a_mistyped_number_in_a_path_is_named(jobs):
    assert "n=l28: n: 'l28' is no number" in refusal("compare", *jobs("n=64", "n=l28"), "--sort", "n")


MEMO = "profile,memo\r\na,plain\r\nb,改良版\r\n"


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "utf-16le", "utf-16be"])
def test_another_encoding_is_an_error_until_it_is_named(sheet, encoding):
    arguments = sheet(MEMO.encode(encoding))
    message = refusal(*arguments)
    assert f"variants.csv:{1 if '16' in encoding else 3}: " in message and "--encoding" in message
    assert [row["memo"] for row in rows(*arguments, "--encoding", encoding)] == ["plain", "改良版"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])
@pytest.mark.parametrize("option", [(), ("--encoding", "cp932")])
def test_a_byte_order_mark_holds(sheet, encoding, option):
    assert rows(*sheet(("\ufeff" + MEMO).encode(encoding)), *option)[1]["memo"] == "改良版"


def test_text_that_is_not_of_the_named_encoding(sheet):
    assert "variants.csv:3: this is not ascii" in refusal(*sheet(MEMO), "--encoding", "ascii")


@pytest.mark.parametrize("name", ["klingon", ""])
def test_an_unknown_encoding(sheet, name):
    assert "iconv -l" in run(*sheet(MEMO), "--encoding", name, code=2).stderr


def test_a_metric_file_is_never_garbled(tmp_path):
    text = '{"metrics": [\n{"name": "x", "formula": "1", "description": "表"}]}'
    file = saved(tmp_path, text.encode("cp932"), "m.json")
    assert "m.json:2: this is not UTF-8" in refusal("explain", "x", "--metrics", file)
    assert rows("explain", "x", "--metrics", file, "--encoding", "cp932")[0]["description"] == "表"
    assert rows("explain", "x", "--metrics", saved(tmp_path, text.encode("utf-16")))[0]["description"] == "表"


def test_an_order_of_versions_is_pointed_out():
    jobs = sorted((SHARED / "cases/parameters").glob("tcs=*")) or [SHARED / "cases"]
    assert "sorted as versions" in run("compare", *jobs, "--sort", "tcs").stderr
