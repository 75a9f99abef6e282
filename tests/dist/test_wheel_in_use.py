"""The wheel in a new virtual environment."""

import sys

from products import WHEEL, output
from support import ACCUMULATE

# Python and NumPy need the system's zlib and Expat themselves; test_wheel.py shows that proffx does not.
HIDDEN = "libcsv.so.3 libcjson.so.1 libgsl.so.27 libgslcblas.so.0 libutf8proc.so.2 libminizip.so.1".split()
HIDDEN.append("libyaml-0.so.2")
PROGRAM = """
import sys, proffx, proffx.mark
profile = proffx.open(sys.argv[1])
assert sys.argv[2] in str(profile.report()) and not proffx.mark.active()
print(profile.get("L2_miss_dm", region=sys.argv[2], process=1, thread=0)["L2_miss_dm"][0])
"""


def test_it_runs_without_the_libraries(tmp_path, spin):
    folder = tmp_path / "venv/bin"
    output(sys.executable, "-m", "venv", folder.parent)
    output(folder / "python", "-m", "pip", "install", "--no-compile", WHEEL)
    # The loader finds these first, and gives up on an empty file.
    for name in HIDDEN:
        (tmp_path / name).touch()
    bare = {"env": {"LD_LIBRARY_PATH": str(tmp_path)}, "cwd": tmp_path}
    assert output(folder / "python", "-c", PROGRAM, spin, ACCUMULATE, **bare) == "193983660\n"
    assert ACCUMULATE in output(folder / "proffx", "report", spin, **bare)
