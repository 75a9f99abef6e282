"""A home folder like one on a login node, and ways to run programs there under glibc 2.28."""

import os
import shlex
import shutil
import tempfile
from pathlib import Path

import pytest
import support
from products import ARCH, BINARY, SYSROOT, output, unpack


@pytest.fixture(scope="session")
def home():
    """Unlike pytest's folders, this one is open to the user whom root becomes."""
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="session")
def shared(shared, home):
    for part in ("reference", "corpus/fx10", "corpus/a64fx"):
        shutil.copytree(shared / part, home / "shared" / part)
    output("chmod", "-R", "u+w,a+rX", home / "shared")
    return home / "shared"


@pytest.fixture(scope="session")
def prefix(home):
    return unpack(BINARY, home / "my tools")


@pytest.fixture(scope="session")
def glibc(home):
    for part in ("lib64", "usr/lib64/gconv", "usr/lib64/locale/C.utf8"):
        shutil.copytree(SYSROOT / part, home / "glibc" / Path(part).name, symlinks=True)
    return home / "glibc"


@pytest.fixture(scope="session")
def loader(glibc):
    """loader("NAME=value", ...) gives the words that start a program with only those, not as root."""
    user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.getuid() == 0 else []
    emulator = [shutil.which("qemu-aarch64")] if ARCH == "aarch64" else []
    start = [*emulator, glibc / "lib64/ld-2.28.so", "--inhibit-cache", "--library-path", glibc / "lib64"]
    return lambda *variables: [*user, "env", "-i", *variables, *start]


@pytest.fixture
def use(loader, tmp_path, monkeypatch):
    """use(program, "NAME=value", ...) makes support.run start that program, through the loader."""

    def choose(program, *variables):
        script = tmp_path / "proffx"
        script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, [*loader(*variables), program]))} "$@"\n')
        script.chmod(0o755)
        monkeypatch.setattr(support, "PROFFX", script)

    return choose
