#!/usr/bin/env python3
"""Time and memory on GCC's and LLVM's remarks of two sizes: remarks.py PROFFX

The real compilers' output for one synthetic file is repeated under other names."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

from text_reports import measure

BODIES = ["a[i] = b[i] + 1;", "a[i] = f(b[i]);", "a[i] = a[i - 1] * b[i];", "a[l[i]] += b[i];"]
CLANG = "clang-22 --target=aarch64-linux-gnu"
BUILDS = {
    "GCC": "aarch64-linux-gnu-gcc -fno-ipa-icf -fopt-info-vec-optimized-missed",
    "clang": f"{CLANG} -Rpass=loop -Rpass-missed=loop -Rpass-analysis=loop",
    "records": f"{CLANG} -fsave-optimization-record",
}


def compile_sample(folder: Path, command: str) -> str:
    head = "void k{}(int n, double *a, double *b, int *l) {{\n  for (int i = 1; i < n; i++)\n    {}\n}}\n"
    source = "".join(head.format(i, body) for i, body in enumerate(BODIES * 10))
    (folder / "sample.c").write_text(f"double f(double);\n{source}")
    words = [*command.split(), "-O3", "-mcpu=a64fx", "-c", "sample.c"]
    printed = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True).stderr
    return printed or (folder / "sample.opt.yaml").read_text()


def time_copies(program: str, path: Path, sample: str, size: int) -> tuple[float, float]:
    with path.open("w") as file:
        file.writelines(sample.replace("sample.c", f"src/k{i}.c") for i in range(size // len(sample)))
    seconds, peak = measure([program, "loops", "--listing", str(path)])
    return seconds, peak / path.stat().st_size


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for title, command in BUILDS.items():
            sample = compile_sample(Path(folder), command)
            base, _ = time_copies(program, Path(folder, "log"), sample, 10**7)
            seconds, memory = time_copies(program, Path(folder, "log"), sample, 10**8)
            print(
                f"{title:8} 100 MB: {seconds:5.2f} s, {seconds / base:4.1f} x "
                f"10 MB; memory {memory:.2f} x the file"
            )


if __name__ == "__main__":
    main(sys.argv[1])
