"""Makes the package importable from the checkout, over the libraries in $PROFFX_BUILD."""

import os
import shutil
import subprocess
import sys

import pytest
from support import BUILD, ROOT

SOURCE = ROOT / "src/python"
sys.path.insert(0, str(SOURCE))
os.environ["PROFFX_LIBRARY_PATH"] = f"{BUILD}:{BUILD}/src/mark"

FOREIGN = ("PROFFX_", "PYTHONPATH", "LD_LIBRARY_PATH", "PMI", "OMPI_", "SLURM_", "MV2_", "FLUX_", "PALS_")


def run_in(folder, *command, env=None, status=0):
    """Runs a command that knows nothing of the checkout but what `env` tells it."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith(FOREIGN)}
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, cwd=folder, env=clean | (env or {})
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="session")
def checkout_env():
    return {"PYTHONPATH": str(SOURCE), "PROFFX_LIBRARY_PATH": os.environ["PROFFX_LIBRARY_PATH"]}


@pytest.fixture
def shell(tmp_path):
    return lambda *command, **options: run_in(tmp_path, *command, **options)


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A git repository of the working tree, so that changes are tested before they are committed."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    folder = tmp_path_factory.mktemp("repository") / "proffx"
    litter = shutil.ignore_patterns("__pycache__")

    def unwanted(parent, names):
        if parent != str(ROOT):
            return litter(parent, names)
        return [name for name in names if name.startswith((".", "build", "dist")) or ROOT / name == BUILD]

    shutil.copytree(ROOT, folder, ignore=unwanted)
    run_in(folder, "git", "init", "-q")
    run_in(folder, "git", "add", ".")
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run_in(folder, "git", *identity, "commit", "-qm", "Copy the working tree")
    return folder


@pytest.fixture(scope="session")
def wheel(repository):
    folder = repository.parent / "dist"
    run_in(repository, sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ".")
    (file,) = folder.glob("*.whl")
    return file


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """install(requirement) makes a virtual environment outside the checkout and gives its bin folder."""

    def make(requirement, python=sys.executable):
        folder = tmp_path_factory.mktemp("venv")
        run_in(folder, python, "-m", "venv", folder)
        run_in(folder, folder / "bin/python", "-m", "pip", "install", "--no-compile", requirement)
        return folder / "bin"

    return make


@pytest.fixture(scope="session")
def installed(install, wheel):
    return install(wheel)


@pytest.fixture(scope="session")
def sample():
    import proffx

    return proffx.open(ROOT / "data")
