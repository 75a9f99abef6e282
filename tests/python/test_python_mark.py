"""proffx.mark, alone and with a pybind11 module."""

import shutil
import subprocess
import sys
import textwrap

import pytest
from proffx import mark
from support import BUILD, PROFFX, ROOT, document

EXAMPLE = ROOT / "examples/pybind11"


def recorded(folder, name="calls"):
    answer = document("get", name, folder / "prof")
    return {row["region"]: row[name] for row in answer["rows"]}, "\n".join(answer["warnings"])


@pytest.fixture
def record(shell, tmp_path, checkout_env):
    def run(script, *options):
        command = (sys.executable, "-c", "from proffx import mark\n" + textwrap.dedent(script))
        shell(PROFFX, "record", "-e", "none", *options, "-o", "prof", "--", *command, env=checkout_env)
        return recorded(tmp_path)

    return run


def test_outside_a_recording_functions_work_as_before():
    @mark.region("sum")
    def add(a, b=1):
        """Adds."""
        return a + b

    mark.pause(), mark.resume(), mark.detach(), mark.task_end(mark.domain_create("d"))
    assert (add(1, b=2), add.__name__, add.__doc__, mark.active()) == (3, "add", "Adds.", False)
    with pytest.raises(TypeError, match="needs a name"):
        mark.region(add)
    with pytest.raises(ValueError, match="NUL"):
        mark.region("a\0b")


def test_regions(record):
    script = """
        import sys
        assert mark.active() and "numpy" not in sys.modules

        @mark.region("fib")
        def fib(n):
            return n if n < 2 else fib(n - 1) + fib(n - 2)

        assert fib(5) == 5
        for _ in range(2):
            try:
                with mark.region("計算"):
                    raise KeyError
            except KeyError:
                continue
            sys.exit("the exception was swallowed")
    """
    assert record(script) == ({"fib": 15, "計算": 2}, "")


def test_generators_and_coroutines_are_timed_while_they_run(record, tmp_path):
    script = """
        import asyncio, time

        @mark.region("generator")
        def items():
            time.sleep(0.05)
            yield 1

        @mark.region("coroutine")
        async def wait():
            await asyncio.sleep(0.05)
            return 2

        assert (list(items()), asyncio.run(wait())) == ([1], 2)
    """
    assert record(script) == ({"generator": 1, "coroutine": 1}, "")
    assert min(recorded(tmp_path, "elapsed_time")[0].values()) > 0.04


def test_tasks_pair_by_domain_and_thread(record):
    script = """
        import threading
        a, b = mark.domain_create("a"), mark.domain_create("b")
        begun, ended = threading.Event(), threading.Event()

        def work():
            mark.task_begin(a, "worker")
            begun.set()
            ended.wait()
            mark.task_end(a)

        mark.task_begin(a, "outer")
        mark.task_begin(a, "inner")
        mark.task_begin(b, "other")
        thread = threading.Thread(target=work)
        thread.start()
        begun.wait()
        mark.task_end(a)
        mark.task_end(mark.domain_create("a"))
        ended.set()
        thread.join()
        mark.task_end(b)
    """
    assert record(script) == ({"outer": 1, "inner": 1, "other": 1, "worker": 1}, "")


def test_an_unbalanced_task_end_is_a_warning(record):
    calls, warnings = record("with mark.region('r'): mark.task_end(mark.domain_create('solver'))")
    assert calls == {"r": 1}
    assert "domain solver" in warnings


@pytest.fixture(scope="module")
def kernel_object(tmp_path_factory):
    if not shutil.which("c++"):
        pytest.skip("no C++ compiler is installed")
    includes = subprocess.check_output([sys.executable, "-m", "pybind11", "--includes"], text=True).split()
    file = tmp_path_factory.mktemp("kernel") / "kernel.o"
    command = [
        "c++",
        "-Wall",
        "-Werror",
        "-fPIC",
        *includes,
        f"-I{ROOT}/include",
        "-c",
        EXAMPLE / "kernel.cpp",
    ]
    subprocess.run([*command, "-o", file], check=True)
    return file


@pytest.fixture(params=["the wheel's library", "another copy"])
def record_with_kernel(request, shell, tmp_path, installed, kernel_object):
    """Python always uses the wheel's library; the extension is linked against that or the build's."""
    if request.param == "another copy":
        flags = [f"-L{BUILD}/src/mark", "-lproffx-mark", f"-Wl,-rpath,{BUILD}/src/mark"]
    else:
        flags = shell(installed / "python", "-m", "proffx.mark").stdout.split()
        shell(
            "cc",
            "-E",
            "-include",
            "proffx_mark.h",
            "-include",
            "fj_tool/fapp.h",
            flags[0],
            "-xc",
            "/dev/null",
        )
    shell("c++", "-shared", kernel_object, *flags, "-o", "kernel.so")

    def run(*arguments):
        command = ("record", "-e", "none", "--start-paused", "-o", "prof", "--", installed / "python")
        return shell(installed / "proffx", *command, *arguments, env={"PYTHONPATH": str(tmp_path)}).stdout

    return run


def test_the_example(record_with_kernel, tmp_path):
    assert record_with_kernel(EXAMPLE / "drive.py") == "pi is about 3.141593\n"
    assert recorded(tmp_path) == ({"solve": 1, "step": 5, "integrate": 5}, "")
    seconds = recorded(tmp_path, "elapsed_time")[0]
    assert 0 < seconds["integrate"] < seconds["step"] < seconds["solve"]


@pytest.mark.parametrize("imports", ["kernel, proffx.mark", "proffx.mark, kernel"])
def test_one_recording_in_either_import_order(record_with_kernel, tmp_path, imports):
    script = f"""
        import {imports}
        kernel.integrate(10)
        proffx.mark.resume()
        with proffx.mark.region("python"):
            kernel.integrate(10)
            kernel.integrate(10)
            proffx.mark.detach()
        proffx.mark.resume()
        kernel.integrate(10)
    """
    record_with_kernel("-c", textwrap.dedent(script))
    assert recorded(tmp_path) == ({"python": 1, "integrate": 2}, "")
