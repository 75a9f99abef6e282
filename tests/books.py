"""Synthetic workbooks in the layout of the CPU Performance Analysis Report, made from a job's CSV files."""

import csv
import io
import zipfile
from collections import namedtuple
from xml.sax.saxutils import escape, quoteattr

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
SHEET = "xl/worksheets/sheet7.xml"
STRINGS = "xl/sharedStrings.xml"
BOOK = "xl/workbook.xml"

# A result of None is not stored.
Formula = namedtuple("Formula", "text result")

# The first and last (row, column) of each name.
NAMES = {
    "data_ES_Label": [(29, 29), (29, 334)],
    "data_ES_CsvData": [(30, 29), (41, 334)],
    "data_Navi_pa1_pa17": [(4, 12), (20, 12)],
    "data_Hcl_CNTFREQ": [(4, 3)],
    "data_Hcl_VectorLengthBit": [(10, 3)],
    "data_Hcl_CSV_Ver": [(21, 3)],
    "data_Info_Measured_time": [(4, 7)],
    "data_Info_Node_name": [(5, 7)],
    "data_Info_CmgNo": [(11, 7)],
    "data_Info_CPU_frequency": [(15, 7)],
}


def letters(column):
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def typed(field):
    return int(field) if field.isdigit() else field


def cells_of(folder, region, processes=(0,)):
    """Maps (row, column) to a value, as the report's macro would load those ranks of one CMG."""
    cells = {(21, 3): 2, (18, 3): "4.2.1"}
    for run in range(17):
        path, first = folder / f"pa{run + 1}.csv", 29 + 18 * run
        records = [list(map(typed, row)) for row in csv.reader(path.open())] if path.exists() else []
        cells[4 + run, 12] = Formula(f'IF({letters(first)}30="","False","True")', str(bool(records)))
        rows = [row for row in records if row[0] == "LABEL-FAPP-cpupa"]
        rows += [
            r for r in records if r[:2] == ["FAPP-cpupa", "Thread"] and r[3] in processes and r[5] == region
        ]
        for i, row in enumerate(rows):
            cells.update({(29 + i, first + j): value for j, value in enumerate(row)})
        if records and (4, 3) not in cells:
            info = {row[1]: row[2] for row in records if row[0] == "FAPP-info"}
            core = next(row for row in records if row[0] == "FAPP-core" and row[2] in processes)
            cells[4, 3], cells[10, 3] = info["Timer clock frequency"], info["Vector length"]
            cells[4, 7], cells[5, 7], cells[11, 7] = info.get("Measured time"), core[4], core[5]
            ratio = f"{letters(first + 9)}30/{letters(first + 8)}30*C4/1000000000"
            cells[15, 7] = Formula(ratio, rows[1][9] / rows[1][8] * cells[4, 3] / 1e9)
    # Whole books compute their figures to the right of the counters and below them.
    cells.update({(row, 400): Formula(f"AK{row}*0", 0) for row in range(30, 60)})
    return cells


def rich(text):
    """In two runs, with a phonetic reading, as Japanese Excel writes it."""
    first, rest = (escape(part) for part in (text[:1], text[1:]))
    return (
        f'<r><rPr><b/></rPr><t xml:space="preserve">{first}</t></r><r><t xml:space="preserve">{rest}</t></r>'
        '<rPh sb="0" eb="1"><t>ヨミ</t></rPh><phoneticPr fontId="0"/>'
    )


def cell_xml(address, value, strings):
    """Texts go inline if `strings` is None."""
    start = f'<c r="{address}" s="1"'
    if isinstance(value, Formula):
        kind = ' t="str"' if isinstance(value.result, str) else ""
        stored = "" if value.result is None else f"<v>{value.result}</v>"
        return f"{start}{kind}><f>{escape(value.text)}</f>{stored}</c>"
    if isinstance(value, bool):
        return f'{start} t="b"><v>{value:d}</v></c>'
    if not isinstance(value, str):
        return f"{start}/>" if value is None else f"{start}><v>{value}</v></c>"
    if strings is None:
        return f'{start} t="inlineStr"><is>{rich(value)}</is></c>'
    return f'{start} t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'


def sheet_xml(cells, strings):
    rows = {}
    for (row, column), value in sorted(cells.items()):
        rows.setdefault(row, []).append(cell_xml(f"{letters(column)}{row}", value, strings))
    body = "".join(f'<row r="{row}">{"".join(own)}</row>' for row, own in rows.items())
    return f'<worksheet xmlns="{MAIN}"><sheetData>{body}</sheetData></worksheet>'


def relations(*links):
    body = "".join(
        f'<Relationship Id="rId{i}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for i, (kind, target) in enumerate(links)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{body}</Relationships>'


def content_types(parts):
    kinds = {"worksheets": "worksheet", "sharedStrings.xml": "sharedStrings", "styles.xml": "styles"}
    kinds["workbook.xml"] = "sheet.main"
    body = "".join(
        f'<Override PartName="/{part}" ContentType="application/vnd.openxmlformats-officedocument.'
        f'spreadsheetml.{kinds[part.split("/")[1]]}+xml"/>'
        for part in parts
        if part.split("/")[1] in kinds
    )
    return (
        f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>'
        f'<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{body}</Types>"
    )


def parts_of(cells, inline=False, title="data", shift=(0, 0), names=NAMES):
    """The members of a whole book. Its other sheets hold wrong counts at the same addresses."""
    strings = None if inline else {"unused": 0}
    moved = {(row + shift[0], column + shift[1]): value for (row, column), value in cells.items()}
    decoy = {key: 7 if isinstance(value, int) else value for key, value in cells.items() if key[1] < 47}
    titles = ["report", "data (2)", "label", "メモ", "a", "b", title]
    parts = {f"xl/worksheets/sheet{i}.xml": sheet_xml(decoy, strings) for i in range(1, 7)}
    parts[SHEET] = sheet_xml(moved, strings)
    links = [("worksheet", part.removeprefix("xl/")) for part in parts] + [("styles", "styles.xml")]
    if not inline:
        parts[STRINGS] = f'<sst xmlns="{MAIN}">{"".join(f"<si>{rich(text)}</si>" for text in strings)}</sst>'
        links.append(("sharedStrings", "sharedStrings.xml"))
    sheets = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{9 - i}"'
        f' state="{"hidden" if i else "visible"}" r:id="rId{i}"/>'
        for i, name in enumerate(titles)
    )
    defined = ""
    for name, corners in names.items():
        area = ":".join(f"${letters(column + shift[1])}${row + shift[0]}" for row, column in corners)
        quoted = escape(title.replace("'", "''"))
        defined += f"<definedName name=\"{name}\">'{quoted}'!{area}</definedName>"
        defined += f'<definedName name="{name}" localSheetId="1">\'data (2)\'!{area}</definedName>'
    parts[BOOK] = (
        f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{sheets}</sheets>'
        f"<definedNames>{defined}</definedNames></workbook>"
    )
    parts["xl/styles.xml"] = (
        f'<styleSheet xmlns="{MAIN}"><fonts><font/></fonts><fills><fill><patternFill/></fill></fills>'
        "<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>"
        '<cellXfs><xf/><xf numFmtId="11"/></cellXfs>'
        '<cellStyles><cellStyle name="Normal" xfId="0"/></cellStyles></styleSheet>'
    )
    parts["xl/_rels/workbook.xml.rels"] = relations(*links)
    parts["_rels/.rels"] = relations(("officeDocument", BOOK))
    # Neither could be parsed, so neither is.
    parts["xl/vbaProject.bin"] = b"\xd0\xcf\x11\xe0 synthetic"
    parts["xl/charts/chart1.xml"] = "<!DOCTYPE chart [<!ENTITY a 'a'>]><chart>"
    return {"[Content_Types].xml": content_types(parts), **parts}


class Unseekable(io.BytesIO):
    """Makes zipfile write each member's sizes behind it, as programs that stream do."""

    def seek(self, *_):
        raise OSError


def zipped(parts, method=zipfile.ZIP_DEFLATED, streamed=False, zip64=False):
    out = Unseekable() if streamed else io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in parts.items():
            with archive.open(name, "w", force_zip64=zip64) as member:
                member.write(content if isinstance(content, bytes) else content.encode())
    return out.getvalue()
