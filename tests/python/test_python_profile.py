"""Opening, selecting, errors and completion."""

import gc
import pickle
import rlcompleter
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import proffx
import pytest
from support import ACCUMULATE, DATA, FLIP, refusal, rows, sparc_file


def test_a_real_profile(spin):
    profile = proffx.open(spin)
    assert sorted(profile.labels) == [FLIP, ACCUMULATE]
    assert (profile.num_procs, profile.num_threads) == (4, 16)
    table = profile.get("L2_miss_dm", region=ACCUMULATE, process=1, thread=range(8))
    assert table.columns == ["region", "process", "thread", "L2_miss_dm"]
    assert table.key_columns == ["region", "process", "thread"]
    assert (len(table), table["L2_miss_dm"][0]) == (8, 193983660)


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        (0, [0]),
        (np.uint64(3), [3]),
        (np.array(3), [3]),
        (range(3), [0, 1, 2]),
        (range(1, 16, 6), [1, 7, 13]),
        (range(9, 2, -3), [3, 6, 9]),
        ([5, 1, 2, 2, 9], [1, 2, 5, 9]),
        ((0, 8), [0, 8]),
        ({4, 3}, [3, 4]),
        (np.arange(2, 5), [2, 3, 4]),
        ("0,2,8-11", [0, 2, 8, 9, 10, 11]),
        ("0-15:12", [0, 12]),
        ([1, "3-4", range(7, 9), range(0)], [1, 3, 4, 7, 8]),
    ],
)
def test_selections(sample, selection, expected):
    table = sample.get("ipc", region="dense_kernel", process=0, thread=selection)
    assert table["thread"].tolist() == expected


@pytest.mark.parametrize("empty", [range(0), range(5, 2), [], (), "", np.array([], int), iter([])])
def test_an_empty_selection_is_not_all(sample, empty):
    for what in ("process", "thread", "region"):
        with pytest.raises(proffx.Error):
            sample.get("ipc", **{what: empty})


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"process": -1}, proffx.ArgumentError),
        ({"process": range(-1, 2)}, proffx.ArgumentError),
        ({"process": "1..2"}, proffx.ArgumentError),
        ({"process": 2**32}, proffx.QueryError),
        ({"process": range(10**30)}, proffx.QueryError),
        ({"process": 1.0}, TypeError),
        ({"process": b"1"}, TypeError),
        ({"process": np.array([True, False])}, TypeError),
        ({"region": 1}, TypeError),
        ({"region": "dense_kernel\0x"}, proffx.ArgumentError),
        ({"level": "rank"}, proffx.ArgumentError),
        ({"unit": "ms"}, proffx.ArgumentError),
        ({"timebase": None}, proffx.ArgumentError),
    ],
)
def test_bad_arguments(sample, options, error):
    with pytest.raises(error):
        sample.get("ipc", **options)


def test_options_mean_what_the_commands_do(sample):
    options = {"level": "P", "timebase": "first", "unit": "sec", "define": {"x": "2 * ipc"}}
    table = sample.get(["wait_store", "x"], "ipc,flop", region=["dense*", "sparse_rows"], **options)
    flags = "-P --timebase first --unit sec -e x=2*ipc -r dense* -r sparse_rows".split()
    assert table.rows() == rows("get", "wait_store,x,ipc,flop", DATA, *flags)
    assert table.units["wait_store"] == "s"
    assert sample.get(define="x=2 * ipc").columns == ["region", "x"]
    by_cmg = proffx.open(DATA / "a64fx").get("memory_throughput", level="cmg")
    assert by_cmg.rows() == rows("get", "memory_throughput", DATA / "a64fx", "--cmg")


def test_other_questions_match_the_commands(sample):
    assert sample.export(process=1).rows() == rows("export", DATA, "-p", 1)
    assert sample.list("regions").rows() == rows("list", "regions", DATA)
    assert sample.explain("ipc").rows() == rows("explain", "ipc", DATA)
    assert sample.plan("gflops")["run"].tolist() == [3, 5]
    assert sample.info().attributes["clock_mhz"] == 1848
    assert sample.get("ipc", level="T").summarize().rows() == rows("get", "ipc", DATA, "-T", "--stats")
    file = DATA / "a64fx/pa1.csv"
    assert proffx.records(file, "FAPP-core").rows() == rows("table", "FAPP-core", file)


def test_errors_carry_the_librarys_message(sample, tmp_path):
    with pytest.raises(proffx.QueryError, match="did you mean L2_miss_dm") as caught:
        sample.get("L2_mis_dm")
    assert str(caught.value) in refusal("get", "L2_mis_dm", DATA)
    with pytest.raises(proffx.LackingError):
        proffx.open(DATA / "output_prof_1.csv").get("gflops")
    with pytest.raises(proffx.NoProfileError):
        proffx.open(tmp_path)
    with pytest.raises(OSError, match="absent"):
        proffx.open(tmp_path / "absent")
    with pytest.raises(proffx.ArgumentError):
        proffx.open([])
    with pytest.raises(proffx.ArgumentError):
        sample.get([])
    with pytest.raises(TypeError, match="pickled"):
        pickle.dumps(sample)


def test_warnings_point_at_the_caller(tmp_path):
    (tmp_path / "run.csv").write_text(sparc_file({("r", 0, 0): [1] * 9}, clock=1234))
    with pytest.warns(proffx.ProfileWarning, match="1234 MHz") as caught:
        table = proffx.open(tmp_path).get("L2_miss_dm")
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert table.warnings == [str(caught[1].message)]
    assert proffx.open(tmp_path, cpu="fx10").get("L2_miss_dm").warnings == []


def test_paths(monkeypatch, sample):
    monkeypatch.setenv("HOME", str(DATA.parent))
    monkeypatch.setenv("PROFFX_DATA", str(DATA))
    expected = sample.get("gflops").rows()
    for path in (
        "~/data",
        bytes(DATA),
        None,
        DATA.glob("*.csv"),
        [DATA / f"output_prof_{n}.csv" for n in "35"],
    ):
        assert proffx.open(path, jobs=1).get("gflops").rows() == expected


@pytest.fixture
def large(synth):
    """Larger than what the library reads at once by itself."""
    folder = synth("--cpu", "fx10", "--ranks", 200, "--runs", "1,4", "--regions", 10)
    assert sum(file.stat().st_size for file in folder.iterdir()) > 5 << 20
    return folder


def test_an_open_profile_needs_no_files(large):
    expected = rows("get", "L2_miss_dm", large)
    profile = proffx.open(large)
    shutil.rmtree(large)
    assert profile.get("L2_miss_dm").rows() == expected


def test_damage_shows_on_opening_unless_lazy(large, monkeypatch):
    file = large / "output_prof_4.csv"
    file.write_bytes(file.read_bytes()[:-1000])
    with pytest.raises(proffx.InputError, match="output_prof_4.csv"):
        proffx.open(large)
    monkeypatch.chdir(large)
    profile = proffx.open(".", lazy=True)
    monkeypatch.chdir(DATA)
    assert len(profile.get("ipc")) == 10
    with pytest.raises(proffx.InputError, match="output_prof_4.csv"):
        profile.get("L2_miss_dm")


def test_names_complete(sample):
    completer = rlcompleter.Completer({"profile": sample})
    assert completer.attr_matches("profile.L2_miss_d") == ["profile.L2_miss_dm("]
    assert {"L2_miss_dm", "gflops", "0endop"} <= set(sample._ipython_key_completions_())
    assert "xma_inst" not in dir(sample)  # no run measured it
    assert sample.gflops(process=1).rows() == sample.get("gflops", process=1).rows()
    assert sample["0endop"]._ipython_key_completions_() == ["region", "0endop"]
    with pytest.raises(AttributeError, match="did you mean gflops"):
        sample.gflpos()


def test_threads_share_a_profile(sample):
    def ask(process):
        gc.collect(0)
        return sample.get("flop", process=process % 4).rows()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(40))) == [ask(process) for process in range(4)] * 10
