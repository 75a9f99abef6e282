"""The source archive, built with the tools of RHEL 8 and none of this machine's libraries."""

import os
import subprocess
import sys

import test_reference
from products import RHEL8, SOURCE, assert_needs_only_old_glibc, output, unpack
from support import ACCUMULATE, ROOT, run


def offline():
    """A network namespace of its own, where the machine allows one."""
    allowed = subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode == 0
    return ["unshare", "--net"] if allowed else []


def test_it_builds_with_the_oldest_tools(home, tmp_path, use, shared, spin):
    tree, pins = unpack(SOURCE, home / "my source"), ROOT / "tests/dist/oldest-meson.txt"
    output(sys.executable, "-m", "pip", "install", "--no-compile", "--target", tmp_path / "meson", "-r", pins)
    environment = {
        "PATH": f"{RHEL8}/bin:{os.environ['PATH']}",
        "PYTHONPATH": str(tmp_path / "meson"),
        "CC": "x86_64-conda-linux-gnu-gcc",
        "PKG_CONFIG": "false",
        "CMAKE": "false",
    }

    def meson(*arguments):
        return output(
            *offline(), "python3", "-m", "mesonbuild.mesonmain", *arguments, cwd=tree, env=environment
        )

    assert output("python3", "--version", env=environment).startswith("Python 3.6.")
    # Optimising would take three times as long.
    log = meson("setup", "build", "--prefix", home / "built", "--buildtype=plain")
    assert "Version: 0.61.0" in log and "(gcc 8." in log
    meson("install", "-C", "build")
    assert_needs_only_old_glibc(home / "built/bin/proffx")
    use(home / "built/bin/proffx")
    assert ACCUMULATE in run("report", spin).stdout
    test_reference.test_fx10_matches_pyproffx(shared, spin)
