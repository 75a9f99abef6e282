"""Describes what scripts can depend on: the shapes of answers, and the Python package's names."""

import importlib
import inspect
import shutil
from pathlib import Path

from support import DATA, ROOT, a64fx_file, document, run
from worked_job import worked_job

HERE = Path(__file__).parent
SEEDS = ROOT / "tests/fuzz/seeds"


def lay_out(folder):
    """Writes the inputs that answers.json and program.c name."""
    (folder / "empty").mkdir()
    worked_job(folder / "job")
    worked_job(folder / "half", {(0, 0): (8, 0), (0, 1): (8, 1)})
    worked_job(folder / "many", {(rank, 0): (2 if rank else 3, 0) for rank in range(50)})
    threads = {(0, thread): (0, thread, 10**8, 2 * 10**9, 5) for thread in (0, 1)}
    (folder / "two-cmgs.csv").write_text(a64fx_file(["0x0003"], threads))
    shutil.copytree(DATA / "a64fx", folder / "a64fx")
    shutil.copytree(HERE / "recording", folder / "recording")
    for file in (SEEDS / "fapp.txt", SEEDS / "fipp.txt", HERE / "metrics.json"):
        shutil.copy(file, folder)
    return folder


def describe_answer(command, folder):
    found = document(*command.split(), cwd=folder)
    heading = run(*command.split(), "--format", "csv", cwd=folder).stdout.splitlines()[0]
    lists = {name: rows for name, rows in found.items() if isinstance(rows, list) and name != "rows"}
    return {
        "members": [found["schema"], *found],
        "columns": [
            f"{column['name']} {column['type']} {column['unit']}".strip() for column in found["columns"]
        ],
        "csv": heading.split(","),
        **{f"{name}[]": list(rows[0]) for name, rows in lists.items() if rows and isinstance(rows[0], dict)},
    }


def describe_parameters(function):
    """A parameter that can be given by position keeps its place; a default keeps its value."""
    facts = []
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        name = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(
            parameter.kind, parameter.name
        )
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            facts.append(f"{place}:{name}")
        facts.append(name)
        if parameter.default is not parameter.empty:
            facts.append(f"{name}={parameter.default!r}")
    return facts


def required_parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return [p.name for p in parameters if p.default is p.empty and not p.kind.name.startswith("VAR_")]


def describe_object(thing):
    if inspect.isclass(thing):
        return [base.__name__ for base in thing.__mro__ if not base.__name__.startswith("_")]
    if inspect.isfunction(thing):
        return [*describe_parameters(thing), f"needs ({', '.join(required_parameters(thing))})"]
    return ["callable" if callable(thing) else "value"]


def public_members(kind):
    for base in reversed(kind.__mro__):
        for name, member in vars(base).items() if base.__module__.startswith("proffx") else ():
            # Special methods and the notebook's hooks are public too.
            if not name.startswith("_") or (name.endswith("_") and inspect.isfunction(member)):
                yield name, member


def describe_package(job):
    facts = {}
    for path, more in (("proffx", ["open", "__version__"]), ("proffx.compat", []), ("proffx.mark", [])):
        module = importlib.import_module(path)
        facts[f"{path}.__all__"] = list(module.__all__)
        for name in [*module.__all__, *more]:
            thing = getattr(module, name)
            facts[f"{path}.{name}"] = describe_object(thing)
            for member, value in public_members(thing) if inspect.isclass(thing) else ():
                facts[f"{path}.{name}.{member}"] = describe_object(value)
    # pyproffx's methods exist only on instances.
    compat = importlib.import_module("proffx.compat")
    info, counters = compat.load_pa(job, "solve")
    facts["load_pa: info"] = list(info)
    for thing in (
        counters,
        *(kind(info, counters) for kind in (compat.Performance, compat.Cache, compat.ElapsedTime)),
    ):
        facts[f"dir({type(thing).__name__})"] = [name for name in dir(thing) if not name.startswith("_")]
    return facts
