"""The saved Excel report gives what its CSV files give, whichever program saved it."""

import re
import zipfile

import openpyxl
import pytest
from books import BOOK, SHEET, STRINGS, Formula, cells_of, parts_of, zipped
from openpyxl.chart import BarChart, Reference
from support import copy_files, document, refusal, rows, run, saved, value, values

EXTENT = "one CMG and one region of a larger job"


def threads(path, *selection):
    """Every counter and metric of every thread."""
    found = rows("export", "-T", path, *selection)
    assert found
    return found


@pytest.fixture(scope="module")
def job(synth):
    return synth("--cpu", "a64fx", "--ranks", 4, "--threads", 12, "--regions", 1)


@pytest.fixture(scope="module")
def region(job):
    return next(label for label in document("info", job)["labels"] if label != "all")


@pytest.fixture(scope="module")
def expected(job, region):
    return threads(job, "-r", region, "-p", 2)


@pytest.fixture
def cells(job, region):
    return cells_of(job, region, [2])


def book(folder, cells, name="book.xlsm", **options):
    return saved(folder, zipped(parts_of(cells, **options)), name)


@pytest.mark.parametrize("name", ["twst-before", "twst-after", "nbody-before", "nbody-after"])
def test_a_real_book_equals_its_folder(shared, name):
    path, folder = shared / f"corpus/workbooks/{name}.xlsm", shared / "corpus/tuning" / name.replace("-", "/")
    for level in ("-T", "--cmg", "-A"):
        assert rows("export", level, path) == rows("export", level, folder)


def test_a_real_book_equals_its_rank_of_the_job(shared, a64fx):
    found = threads(shared / "corpus/workbooks/axhelm-0.xlsm")
    assert found == threads(a64fx / "axhelm-0", "-r", "axhelm_kernel", "-p", 0)


def test_diff_and_compare_take_books_and_folders(shared):
    books = [shared / f"corpus/workbooks/twst-{side}.xlsm" for side in ("before", "after")]
    folders = [shared / "corpus/tuning/twst" / side for side in ("before", "after")]
    assert rows("diff", *books) == rows("diff", books[0], folders[1]) == rows("diff", *folders)
    compared = [
        [(row["speedup"], row["gflops"], row["cause"]) for row in rows("compare", *pair)]
        for pair in (books, (books[0], folders[1]), folders)
    ]
    assert len(compared[0]) == 2 and compared[0] == compared[1] == compared[2]


def test_answers_say_how_little_of_the_job_it_holds(tmp_path, cells):
    path = book(tmp_path, cells)
    assert {"item": "holds", "value": EXTENT} in rows("info", path)
    assert EXTENT in run("report", path).stdout.splitlines()[0]
    assert EXTENT in run("report", path, "--format", "html").stdout
    assert EXTENT in run("get", "gflops", path).stderr


@pytest.mark.parametrize(
    "options",
    [{}, {"inline": True}, {"names": {}}, {"shift": (3, 2)}, {"title": "測定 & Bob's!"}],
    ids=["shared strings", "inline strings", "no names", "moved cells", "renamed sheet"],
)
def test_a_whole_book_equals_its_rank(tmp_path, cells, expected, options):
    assert threads(book(tmp_path, cells, "性能 報告.xlsm", **options)) == expected


@pytest.mark.parametrize("options", [{"method": zipfile.ZIP_STORED}, {"streamed": True}, {"zip64": True}])
def test_the_way_of_zipping_changes_nothing(tmp_path, cells, expected, options):
    parts = dict(reversed(parts_of(cells).items()))
    assert threads(saved(tmp_path, zipped(parts, **options), "book")) == expected


def test_a_book_can_be_piped(cells, expected):
    assert rows("export", "-T", "-", stdin=zipped(parts_of(cells))) == expected


def test_the_spelling_of_the_xml_changes_nothing(tmp_path, cells, expected):
    parts = parts_of(cells)
    # Prefixes, indentation, and no address where a cell follows its neighbour.
    sheet = re.sub(r' r="A[D-T]3\d"', "", parts[SHEET]).replace("xmlns=", "xmlns:x=")
    parts[SHEET] = re.sub(r"<(/?)", r"\n  <\1x:", sheet).encode("utf-16")
    parts[BOOK] = parts[BOOK].replace("r:id", "rel:id").replace("xmlns:r=", "xmlns:rel=")
    links = parts["xl/_rels/workbook.xml.rels"].replace('"worksheets/', '"/xl/Worksheets/')
    parts["xl/_rels/workbook.xml.rels"] = links.replace('"sharedStrings.xml', '"../texts.xml')
    parts["texts.xml"] = parts.pop(STRINGS)
    assert threads(saved(tmp_path, zipped(parts))) == expected


@pytest.mark.parametrize("data_only", [False, True], ids=["formulas without results", "results alone"])
def test_saved_again_by_openpyxl(tmp_path, cells, expected, data_only):
    again = openpyxl.load_workbook(book(tmp_path, cells), data_only=data_only)
    chart = BarChart()
    chart.add_data(Reference(again["data"], min_col=37, min_row=30, max_row=41))
    again["report"].add_chart(chart)
    again.create_sheet("notes", 0)
    again.save(tmp_path / "again.xlsx")
    assert threads(tmp_path / "again.xlsx") == expected
    assert document("info", tmp_path / "again.xlsx")["clock_mhz"] == 2000


@pytest.mark.parametrize(
    "stored, shown", [("計算 <核>", "計算 <核>"), (100, "100"), ("a_x005F_x0041_", "a_x0041_"), (" a", " a")]
)
def test_names_of_regions_survive(tmp_path, cells, region, stored, shown):
    renamed = {key: stored if cell == region else cell for key, cell in cells.items()}
    assert document("info", book(tmp_path, renamed))["labels"] == [shown]


def test_only_loaded_runs_count(tmp_path, cells):
    """pa2 and pa3 keep stale rows, pa4 has none, and pa5's flag became a truth value."""
    cells.update({(5, 12): "False", (6, 12): None, (8, 12): True})
    cells.update({(row, 29 + 18 * 3): None for row in range(30, 42)})
    assert document("info", book(tmp_path, cells))["missing_runs"] == [2, 3, 4]


def test_a_book_may_lack_pa1(tmp_path, synth, region):
    job = synth("--cpu", "a64fx", "--ranks", 1, "--threads", 5, "--regions", 1, "--runs", "2,7")
    assert threads(book(tmp_path, cells_of(job, region))) == threads(job, "-r", region)


def test_ranks_that_share_the_cmg_stay_apart(tmp_path, synth, region):
    job = synth("--cpu", "a64fx", "--ranks", 6, "--threads", 4, "--regions", 1, "--runs", "1")
    found = threads(book(tmp_path, cells_of(job, region, [3, 4, 5])))
    assert found == threads(job, "-r", region, "-p", "3-5")


def test_counts_may_have_an_exponent_or_be_missing(tmp_path, cells):
    cells.update({(row, 38): "2.5E+9" for row in range(30, 42)})
    assert value("PMCCNTR@1", book(tmp_path, cells), "-t", 0) == 2_500_000_000
    cells.update({(row, 38): "-" for row in range(30, 42)})
    assert values("PMCCNTR@1", book(tmp_path, cells), "-T") == [None] * 12
    cells[30, 38] = "1.23456789012346E+15"
    assert "more than 15 digits" in run("info", book(tmp_path, cells)).stderr


def test_a_stored_result_is_taken_and_no_formula_is_evaluated(tmp_path, cells):
    cells.update({(row, 38): Formula("1+1", 5000) for row in range(30, 42)})
    assert value("PMCCNTR@1", book(tmp_path, cells), "-t", 0) == 5000
    cells[30, 38] = Formula("1+1", None)
    assert "data!AL30 has no stored value" in refusal("info", book(tmp_path, cells))


@pytest.mark.parametrize(
    "key, content, message",
    [
        ((31, 39), 1.5, "data!AM31 holds '1.5' where a count"),
        ((31, 39), -3, "data!AM31 holds '-3' where a count"),
        ((41, 334), None, "data!LV41 holds '' where a count"),
        ((29, 38), "cycles", "data!AL29 holds 'cycles' where PMCCNTR"),
        ((4, 3), None, "data!C4 holds '' where the timer's frequency"),
        ((10, 3), 500, "data!C10 holds '500' where the vector length"),
        ((21, 3), 3, "Use a newer proffx"),
    ],
)
def test_an_edited_cell_is_named(tmp_path, cells, key, content, message):
    assert message in refusal("info", book(tmp_path, {**cells, key: content}))


def test_the_csv_files_of_a_folder_win(tmp_path, job, cells, expected):
    book(tmp_path, cells)
    book(tmp_path, {}, "template.xlsm")
    assert threads(tmp_path) == expected
    copy_files(tmp_path, job / "pa1.csv")
    found = document("info", tmp_path)
    assert (found["format"], found["num_procs"]) == ("fapp CSV (A64FX)", 4)
    assert any("passed over" in text and "book.xlsm" in text for text in found["warnings"])


def test_two_books_are_never_merged(tmp_path, cells):
    book(tmp_path, cells, "a.xlsm")
    book(tmp_path, cells, "b.xlsm")
    assert "name the files of one job" in refusal("info", tmp_path)


def compound_file(stream):
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(20480, b"\0")
    return header + b"".join(name.encode("utf-16-le").ljust(128, b"\0") for name in ("Root Entry", stream))


def with_main_part(name, content):
    parts = parts_of({})
    return zipped({**parts, "_rels/.rels": parts["_rels/.rels"].replace(BOOK, name), name: content})


OTHERS = {
    "unfilled template": lambda: zipped(parts_of({(4, 3): 10**8, (4, 12): "False"})),
    "not a CPU Performance Analysis Report": lambda: zipped(parts_of({(1, 1): 5}, title="Sheet1", names={})),
    "no sheet 'data' with counter": lambda: zipped(parts_of({(29, 29): "price"}, names={})),
    "old .xls": lambda: compound_file("Workbook"),
    "encrypted workbook": lambda: compound_file("EncryptedPackage"),
    ".xlsb": lambda: with_main_part("xl/workbook.bin", b"\x83\x01"),
    "no workbook": lambda: with_main_part("word/document.xml", "<document/>"),
    ".ods": lambda: zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, zipfile.ZIP_STORED
    ),
}


@pytest.mark.parametrize("message", OTHERS)
def test_other_files_are_told_what_they_are(tmp_path, job, message):
    path = saved(tmp_path, OTHERS[message](), "file.xlsx")
    assert message in refusal("info", path)
    assert message in refusal("info", tmp_path)
    assert document("info", copy_files(tmp_path, job / "pa1.csv"))["num_procs"] == 4


def test_a_lost_sheet_is_not_taken_for_a_template(tmp_path, cells):
    parts = parts_of(cells)
    parts[BOOK] = parts[BOOK].replace('name="data"', 'name="other"')
    assert "was deleted, or renamed" in refusal("info", saved(tmp_path, zipped(parts)))


def test_a_name_whose_cell_was_deleted_is_not_read_at_its_old_address(tmp_path, cells):
    parts = parts_of(cells)
    parts[BOOK] = parts[BOOK].replace("'data'!$C$4<", "'data'!#REF!<")
    assert "the timer's frequency was deleted" in refusal("info", saved(tmp_path, zipped(parts)))
