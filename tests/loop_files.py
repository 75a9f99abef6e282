"""Synthetic listings, messages and fipp reports."""

from support import DATA, document, rows

SAMPLE = DATA / "loops"
RULE = "_" * 90 + "\n"


def block(lines, indent):
    lines = ["Loop-information Start >>>", " [OPTIMIZATION]", *lines, "Loop-information  End >>>"]
    return "".join(f"{' ' * indent}<<< {line}\n" for line in lines)


def listing(name, source, marks=None, blocks=None, folder="/build", options=None):
    """`marks` maps a line to its unrolling and SIMD mark, like "2v"; `blocks` to the lines of its block."""
    fortran = ".f" in name.lower()
    text = f"Fujitsu {'Fortran' if fortran else 'C/C++'} Version 4.8.0\nCompilation information\n"
    text += f"  Current directory : {folder}\n  Source file       : {name}\n"
    text += f"  Option information\n    Command line options : {options}\n" if options else ""
    text += "  (line-no.)(nest)(optimize)\n" if fortran else "(line-no.)(optimize)\n"
    for number, line in enumerate(source.splitlines(), 1):
        mark = (marks or {}).get(number, "")
        text += block(blocks[number], 30 if fortran else 23) if number in (blocks or {}) else ""
        text += f"{number:11}{mark:>15}      {line}\n" if fortran else f"{number:9}{mark:>11}  {line}\n"
    return text


def messages(name, *items):
    """Each item is a code without its jwd, a line, and perhaps a text."""
    return "".join(
        f'  jwd{code}-i  "{name}", line {line}: {" ".join(text) or "words."}\n' for code, line, *text in items
    )


def fipp(*loops, procedures=()):
    """Each loop or procedure is a name, a first and a last line. Loops cost 100, 99, ... of 1000 samples."""
    text = "Fujitsu Instant Performance Profiler Version 4.2.5\n  CPU frequency : Process 0 2000 (MHz)\n"
    text += f"{RULE}Time statistics\n  Elapsed(s) User(s) System(s)\n  ----\n  9.0 9.0 0.0 Application\n"
    text += f"{RULE}Procedures profile\n  Cost Start End\n  ----\n  1000 -- -- Application\n  ----\n"
    text += "".join(f"  100 {first} {last} {name}\n" for name, first, last in procedures)
    text += f"{RULE}Loops profile\n  Cost Nest Kind Exec Start End\n  ----\n"
    text += "  1000 -- -- -- -- -- Application\n  ----\n"
    for i, (name, first, last) in enumerate(loops):
        text += f"  {100 - i} 1 FOR SERIAL {first} {last} {name}\n"
    return f"{text}{RULE}Lines profile\n  Cost Line\n  ----\n  1000 -- Application\n{RULE}"


def tree(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def function(name, body="a[i] = 0;"):
    """Its loop is at lines 2 to 4."""
    return f"void {name}(int n) {{\n  for (int i = 0; i < n; i++) {{\n    {body}\n  }}\n}}\n"


def joined(folder, report, files, *options):
    tree(folder, {"fipp.txt": report, **files})
    found = rows("loops", folder / "fipp.txt", "--listing", folder, *options)
    return [(row["file"], row["match"], row["simd"]) for row in found]


def quotes(*arguments):
    advice = document("report", *arguments)["advice"]
    return [(row["region"], row["cause"], row["text"]) for row in advice if row["rule"] == "compiler"]


def loops(path, *options):
    found = rows("loops", "--listing", path, *options)
    assert len({(row["file"], row["line"]) for row in found}) == len(found)
    return {row["line"]: row for row in found}


def verdict(row):
    return row["simd"], row["pipelined"], row["least_trips"], row["obstacle"]


def outline(folder, name, source):
    found = loops(tree(folder, {"a.lst": listing(name, source)}))
    return [(line, row["end_line"], row["procedure"]) for line, row in found.items()]
