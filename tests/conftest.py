"""Fixtures for the end-to-end tests. $PROFFX_BUILD names the build folder, $PROFFX_SHARED the real files."""

import os
import subprocess
import sys

import pytest
from support import BUILD, ROOT, SHARED, require_shared

# The process that collects the workers' warnings must be able to import their classes.
sys.path.insert(0, str(ROOT / "src/python"))


@pytest.fixture(scope="session")
def shared():
    require_shared()
    return SHARED


@pytest.fixture(scope="session")
def spin(shared):
    return shared / "corpus/fx10/spin-model"


@pytest.fixture(scope="session")
def a64fx(shared):
    return shared / "corpus/a64fx"


@pytest.fixture(scope="session")
def synth(tmp_path_factory):
    """synth("--cpu", "fx10", ...) makes a synthetic job and gives its folder, with truth.tsv beside it."""

    def make(*options):
        folder = tmp_path_factory.mktemp("synth") / "job"
        command = [BUILD / "tests/synth/proffx-synth", "-o", folder, "--truth", folder.parent / "truth.tsv"]
        subprocess.run([*command, *map(str, options)], check=True)
        return folder

    return make


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped", [])
    if skipped and os.environ.get("PROFFX_NO_SKIPS"):
        print(f"\n{len(skipped)} tests were skipped, which PROFFX_NO_SKIPS forbids")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
