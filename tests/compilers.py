"""The real compilers, which build for the A64FX on any machine."""

import re
import shutil
import subprocess
from dataclasses import dataclass

import pytest
from support import document

TARGET = "--target=aarch64-linux-gnu"
REMARKS = {
    "gcc": ["-fopt-info-vec-optimized-missed"],
    "llvm": ["-Rpass=loop", "-Rpass-missed=loop", "-Rpass-analysis=loop"],
}
OPTIMISED = ["-O3", "-mcpu=a64fx"]


@dataclass(frozen=True)
class Compiler:
    program: str
    family: str
    suffix: str

    @property
    def fortran(self):
        return self.suffix == "f90"

    @property
    def column(self):
        return f"{self.family}_{'fortran' if self.fortran else 'c'}"

    def command(self, *options):
        if not shutil.which(self.program):
            pytest.skip(f"{self.program} is not installed")
        return [self.program, *([TARGET] if self.family == "llvm" else []), *options]

    def compile(self, folder, source, *options, name="k"):
        """Returns what it prints."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.{self.suffix}").write_text(source)
        command = self.command(*options, "-c", f"{name}.{self.suffix}")
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stderr

    def log(self, folder, source, *options, name="k"):
        return self.compile(folder, source, *OPTIMISED, *REMARKS[self.family], *options, name=name)

    def loops(self, folder, source, *options):
        """The answer of `loops`: from GCC's log, and from LLVM's records, since flang prints less."""
        if self.family == "llvm":
            self.compile(folder, source, *OPTIMISED, "-fsave-optimization-record", *options)
            return document("loops", "--listing", folder / "k.opt.yaml")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "make.log").write_text(self.log(folder, source, *options))
        return document("loops", "--listing", folder / "make.log")


GCC = Compiler("aarch64-linux-gnu-gcc", "gcc", "c")
GXX = Compiler("aarch64-linux-gnu-g++", "gcc", "cpp")
GFORTRAN = Compiler("aarch64-linux-gnu-gfortran", "gcc", "f90")
OLD_CLANG = Compiler("clang-14", "llvm", "c")
CLANG = Compiler("clang-22", "llvm", "c")
CLANGXX = Compiler("clang++-22", "llvm", "cpp")
FLANG = Compiler("flang-22", "llvm", "f90")


def options_in(spelling):
    return re.findall(r"(?<![\w=-])--?[a-zA-Z][\w=.-]*\w", spelling)


def directive_in(spelling):
    found = re.match(r"(#pragma|!\S+) .*?(?= with |$)", spelling)
    return found[0] if found else ""
