"""The wheel, the git URL and the notebook."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbclient
import nbformat
from support import BUILD, DATA, ROOT, run, values

PROGRAM = """
import sys, proffx
from proffx import compat, mark
assert proffx.__file__.startswith(sys.prefix) and not mark.active()
assert len(compat.get_range_labels(sys.argv[1])) == len(proffx.report(sys.argv[1]).rows()) == 3
print(proffx.open(sys.argv[1]).get("L2_miss_dm")["L2_miss_dm"].tolist())
"""


def oldest_python():
    """Python 3.9 where the machine has it, else this one."""
    for python in [shutil.which("python3.9"), *Path.home().glob(".pyenv/versions/3.9.*/bin/python")]:
        if python and subprocess.run([python, "-c", "import ensurepip"], capture_output=True).returncode == 0:
            return python
    return sys.executable


def assert_it_works(shell, folder):
    assert json.loads(shell(folder / "python", "-c", PROGRAM, DATA).stdout) == values("L2_miss_dm", DATA)
    assert shell(folder / "proffx", "info", DATA).stdout == run("info", DATA).stdout
    version = "import proffx, importlib.metadata as m; print(proffx.__version__, m.version('proffx'))"
    library, package = shell(folder / "python", "-c", version).stdout.split()
    assert library == package


def test_the_wheel_holds_the_whole_package(wheel):
    assert "-py3-none-linux_" in wheel.name
    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    sources = {file.name for file in (ROOT / "src/python/proffx").iterdir() if file.is_file()}
    assert sources | {"proffx", "libproffx.so.0", "libproffx-mark.so.0"} <= names


def test_install_the_wheel(shell, installed):
    assert_it_works(shell, installed)


def test_install_a_git_url(shell, install, repository):
    assert_it_works(shell, install(f"git+{repository.as_uri()}", oldest_python()))


def test_an_absent_system_library_is_named_on_import(shell, tmp_path, checkout_env):
    library = (BUILD / "libproffx.so.0").read_bytes()
    (tmp_path / "libproffx.so.0").write_bytes(library.replace(b"libcsv.so", b"libcsw.so"))
    env = checkout_env | {"PROFFX_LIBRARY_PATH": str(tmp_path)}
    message = shell(sys.executable, "-c", "import proffx; proffx.open()", env=env, status=1).stderr
    assert "ImportError" in message and "libcsw.so" in message and "apt install" in message


def test_an_absent_system_library_is_named_on_building(shell):
    env = {"PKG_CONFIG": "false", "CMAKE": "false"}
    assert "libcjson-dev" in shell("meson", "setup", "build", ROOT, env=env, status=1).stdout


def test_the_notebook_runs(monkeypatch, checkout_env, tmp_path):
    file = ROOT / "examples/notebook/tour.ipynb"
    notebook = nbformat.read(file, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    for name, value in {**checkout_env, "IPYTHONDIR": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    nbclient.execute(notebook, cwd=file.parent, timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
    assert any("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs)
