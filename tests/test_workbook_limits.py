"""Damaged and oversized workbooks are refused with their place, and in little memory."""

import gzip
import re
import struct
import zipfile

import pytest
from books import BOOK, SHEET, STRINGS, cells_of, parts_of, zipped
from support import a64fx_file, saved
from test_limits import MIB, limited, refused

LINKS = "xl/_rels/workbook.xml.rels"


@pytest.fixture
def parts(tmp_path):
    saved(tmp_path, a64fx_file([], {(0, 0): ("node", 0, 10**8, 2 * 10**9)}), "pa1.csv")
    return parts_of(cells_of(tmp_path, "kernel"))


def message(folder, content):
    return refused("info", saved(folder, content, "book.xlsx"), memory=64 * MIB)


def with_field(content, member, offset, layout, number):
    """Changes a field of the member's entry in the directory."""
    changed = bytearray(content)
    struct.pack_into(layout, changed, content.rindex(member.encode()) - 46 + offset, number)
    return bytes(changed)


def test_a_cut_book_names_where_it_ends(tmp_path, parts):
    assert "book.xlsx: the zip archive ends at byte 2000" in message(tmp_path, zipped(parts)[:2000])


def test_a_changed_digit_fails_the_checksum(tmp_path, parts):
    content = zipped(parts, zipfile.ZIP_STORED).replace(b"2000000000", b"2000000001")
    assert f"on reading {SHEET}" in message(tmp_path, content)


@pytest.mark.parametrize("part", [BOOK, LINKS, SHEET, STRINGS])
def test_a_cut_or_absent_part_is_named(tmp_path, parts, part):
    assert f"{part}, line 1, column" in message(tmp_path, zipped({**parts, part: parts[part][:-30]}))
    del parts[part]
    assert ("which part holds" if part == LINKS else f"lacks its part {part}") in message(
        tmp_path, zipped(parts)
    )


@pytest.mark.parametrize("part", [BOOK, LINKS, SHEET, STRINGS])
def test_entity_declarations_are_refused(tmp_path, parts, part):
    parts[part] = f'<!DOCTYPE a [<!ENTITY b SYSTEM "{tmp_path}/pa1.csv">]>' + parts[part]
    assert "entity declarations" in message(tmp_path, zipped(parts))


def test_a_part_is_never_looked_for_outside_the_book(tmp_path, parts):
    outside = saved(tmp_path, parts.pop(SHEET), "outside.xml")
    for target in (f"{outside}", "../outside.xml", f"file://{outside}"):
        links = parts[LINKS].replace('"worksheets/sheet7.xml"', f'"{target}" TargetMode="External"')
        assert "lacks its part" in message(tmp_path, zipped({**parts, LINKS: links}))


def test_the_unpacked_size_is_bounded(tmp_path, parts):
    parts[SHEET] = parts[SHEET].replace("<sheetData>", "<sheetData>" + " " * (32 * MIB))
    content = zipped(parts)
    assert "past the limit of 32 MiB" in message(tmp_path, content)
    # A directory that understates the size gains nothing.
    assert "damaged" in message(tmp_path, with_field(content, SHEET, 24, "<I", MIB))


def test_parts_that_are_not_needed_may_have_any_size(tmp_path, parts):
    parts["xl/styles.xml"] = " " * (33 * MIB)
    parts[STRINGS] = parts[STRINGS].replace(
        "</sst>", "<si><t>another sheet's text</t></si>" * 400_000 + "</sst>"
    )
    assert limited("info", saved(tmp_path, zipped(parts), "book.xlsx"), memory=64 * MIB).returncode == 0


@pytest.mark.parametrize(
    "part, old, new, expected",
    [
        (SHEET, "<sheetData>", "<a>" * 100_000, "nested deeper than the limit of 256"),
        (STRINGS, "ernel", "e" * 5000, "limit of 4096 bytes"),
        (BOOK, "$LV$41", "$LV$1000000", "limit of 64 threads"),
        (SHEET, '<c r="AK30"', '<c r="AL30"', "the cell AL30 stands twice"),
        (SHEET, '<c r="AK30"', '<c r="ZZZZZZZZ30"', "no address of a cell"),
        (SHEET, 't="s"><v>', 't="s"><v>9999', "but the workbook has only"),
    ],
    ids=["nesting", "cell", "area", "twice", "address", "string"],
)
def test_what_no_report_has_is_refused(tmp_path, parts, part, old, new, expected):
    parts[part] = parts[part].replace(old, new, 1)
    assert expected in message(tmp_path, zipped(parts))


@pytest.mark.parametrize("part", [BOOK, LINKS, SHEET, STRINGS])
def test_different_names_are_bounded(tmp_path, parts, part):
    names = "".join(f"<n{number}/>" for number in range(10_000))
    parts[part] = re.sub(r"<\w[^>]*>", lambda root: root[0] + names, parts[part], count=1)
    assert re.search(f"{part}, line 1, .*limit of 10000 names", message(tmp_path, zipped(parts)))


def test_the_number_of_members_is_bounded(tmp_path, parts):
    parts.update({f"xl/{i}": "" for i in range(10_000)})
    assert "limit of 10000" in message(tmp_path, zipped(parts, zipfile.ZIP_STORED))


def test_other_packings_are_named(tmp_path, parts):
    assert "without a password" in message(tmp_path, with_field(zipped(parts), SHEET, 8, "<H", 1))
    assert "only deflate" in message(tmp_path, zipped(parts, zipfile.ZIP_BZIP2))
    assert "gunzip" in message(tmp_path, gzip.compress(zipped(parts)))
