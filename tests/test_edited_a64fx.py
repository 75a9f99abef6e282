"""A64FX files that went through a spreadsheet."""

import csv

import pytest
from support import DATA, refusal, rows, run

CLEAN = DATA / "a64fx/pa1.csv"


def edited(folder, change):
    records = list(csv.reader(CLEAN.read_text().splitlines()))
    with open(folder / "pa1.csv", "w", newline="") as file:
        csv.writer(file).writerows(change(number, record) for number, record in enumerate(records))
    return folder / "pa1.csv"


def padded(record):
    return record + [""] * (18 - len(record))


EDITS = {
    "a column of remarks": lambda n, record: [*padded(record), "" if n % 2 else "checked, twice"],
    "a remark on each record": lambda n, record: [*record, "Remarks"],
    "remarks under a heading": lambda n, record: [*record, "NOTE" if "LABEL" in record[0] else ""],
    "lower case": lambda n, record: [record[0].lower(), *record[1:]],
    "upper case": lambda n, record: [field.upper() for field in record] if "LABEL" in record[0] else record,
    "scientific zeros": lambda n, record: ["0E+00" if field == "0" else field for field in record],
}


@pytest.mark.parametrize("edit", EDITS)
def test_it_reads_as_the_clean_file(tmp_path, edit):
    assert rows("export", edited(tmp_path, EDITS[edit])) == rows("export", CLEAN)


MOVES = [
    lambda n, record: [*record[1:], record[0]],
    lambda n, record: [record[1], record[0], *record[2:]],
    lambda n, record: record[::-1] if "cpupa" in record[0] else record,
]


@pytest.mark.parametrize("change", MOVES)
def test_a_moved_first_column_is_named(tmp_path, change):
    message = refusal("info", edited(tmp_path, change))
    assert "first column was moved" in message
    assert "cut short" not in message


def test_a_number_behind_the_last_field_is_no_remark(tmp_path):
    file = edited(tmp_path, lambda n, record: [*record, "000"] if record[0] == "FAPP-cpupa" else record)
    assert "thousands separator" in refusal("info", file)


def test_scientific_notation_is_read_only_with_every_digit(tmp_path):
    def spell(text):
        return edited(tmp_path, lambda n, r: [*r[:2], text] if r[1] == "Vector length" else r)

    assert run("get", "flop", spell("5.12E+02")).stdout == run("get", "flop", CLEAN).stdout
    assert "lost digits" in refusal("info", spell("5.1E+02"))
