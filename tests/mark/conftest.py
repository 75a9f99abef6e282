import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import BUILD, ROOT

LAUNCHER_VARIABLES = ("PMI", "OMPI_", "SLURM_", "MV2_", "FLUX_", "PALS_", "PROFFX_RECORD")


class Recorder:
    """Records into one folder and reads it back."""

    root = ROOT
    proffx = BUILD / "proffx"
    scenarios = BUILD / "tests/mark/mark-scenarios"
    library = BUILD / "src/mark/libproffx-mark.so"

    def __init__(self, directory):
        self.directory = directory
        self.folder = directory / "prof"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(LAUNCHER_VARIABLES)}
        # A sanitizer's report must not pass for the exit code of bad input.
        self.env.update(ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="exitcode=99:halt_on_error=1")
        self.warnings = ""

    def run(self, *command, status=0, env=None):
        done = subprocess.run(
            [str(word) for word in command],
            capture_output=True,
            text=True,
            cwd=self.directory,
            env={**self.env, **(env or {})},
            timeout=60,
        )
        assert status is None or done.returncode == status, done.stderr
        return done

    def prefix(self, *options, events="task_clock,page_faults"):
        return [self.proffx, "record", *(["-e", events] if events else []), *options, "-o", self.folder, "--"]

    def record(self, *command, options=(), events="task_clock,page_faults", **keywords):
        """Returns what was said on standard error."""
        return self.run(*self.prefix(*options, events=events), *command, **keywords).stderr

    def play(self, *scenario, **keywords):
        return self.record(self.scenarios, *scenario, **keywords)

    def rows(self, names, *options):
        answer = json.loads(
            self.run(self.proffx, "get", names, self.folder, "--format", "json", *options).stdout
        )
        self.warnings = "\n".join(answer["warnings"])
        return answer["rows"]

    def get(self, name, by="region"):
        """Maps a key column to the value, where that column alone tells the threads' rows apart."""
        rows = self.rows(name, "-T")
        values = {row[by]: row[name] for row in rows}
        assert len(values) == len(rows)
        return values

    def refusal(self, *paths, name="calls"):
        return self.run(self.proffx, "get", name, *(paths or [self.folder]), status=1).stderr

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def build(self, compiler, source, *flags):
        if not shutil.which(compiler):
            pytest.skip(f"{compiler} is not installed")
        program = self.directory / Path(source).stem
        self.run(
            compiler, "-O1", "-Wall", "-Werror", *flags, f"-I{ROOT}/include", "-c", ROOT / source, "-o", "a.o"
        )
        if b"__asan_init" in self.library.read_bytes():
            flags += ("-fsanitize=address,undefined",)
            self.env["ASAN_OPTIONS"] += ":detect_leaks=0"  # the runtimes of MPI and OpenMP keep their memory
        self.run(compiler, *flags, "a.o", self.library, f"-Wl,-rpath,{self.library.parent}", "-o", program)
        return program

    @staticmethod
    def pages(count):
        """About this many page faults: code and stack that are used for the first time add a few."""
        return pytest.approx(count + 30, abs=30)


@pytest.fixture
def recorder(tmp_path):
    return Recorder(tmp_path)


@pytest.fixture(scope="session")
def counters(tmp_path_factory):
    """Skips where the kernel gives no software counters, as in many containers."""
    if "not permitted" in Recorder(tmp_path_factory.mktemp("probe")).play("simple"):
        pytest.skip("perf_event_open is not permitted")


@pytest.fixture
def mpirun(recorder):
    if not shutil.which("mpirun"):
        pytest.skip("mpirun is not installed")
    recorder.env.update(
        OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1", OMPI_MCA_rmaps_base_oversubscribe="1"
    )
    return "mpirun"
