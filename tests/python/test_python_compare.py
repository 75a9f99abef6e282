"""Comparisons, and tables in other libraries and processes."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import proffx
import pytest
from support import DATA, ROOT, run

pytestmark = pytest.mark.filterwarnings("ignore::proffx.ProfileWarning")

RATE = "rate=cells_per_rank*processes/elapsed_median"


@pytest.fixture(scope="module")
def campaign(shared):
    folder = shared / "corpus/campaign"
    paths = [*sorted(path for path in folder.iterdir() if path.is_dir()), shared / "corpus/a64fx/axhelm-4"]
    return paths, {"params": folder / "parameters.csv", "define": RATE, "sort": "rate", "keep_going": True}


@pytest.fixture(scope="module")
def table(campaign):
    return proffx.compare(campaign[0], **campaign[1])


def test_it_is_the_commands_table(campaign, table):
    options = ("--params", campaign[1]["params"], "-e", RATE, "--sort", "rate", "--keep-going")
    assert table.render("json") == run("compare", *campaign[0], *options, "--format", "json").stdout


def test_progress_and_errors():
    seen = []
    proffx.compare(DATA, DATA / "a64fx", progress=lambda *counts: seen.append(counts))
    assert seen == [(1, 2), (2, 2)]
    with ThreadPoolExecutor(2) as pool, pytest.raises(proffx.FileError, match="nowhere"):
        proffx.compare([DATA, DATA / "nowhere"], executor=pool)
    with pytest.raises(proffx.ArgumentError):
        proffx.compare([])


def test_a_dask_cluster_gives_the_same_table(campaign, table):
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        assert len(client.nthreads()) == 2
        spread = proffx.compare(campaign[0], **campaign[1], executor=client.get_executor())
    assert spread.render("json") == table.render("json")
    assert spread.render("html") == table.render("html")


def test_duckdb_queries_a_table(table):
    import duckdb

    best = duckdb.sql(
        "select profile, gflops from \"table\" where openmp = 'yes' order by gflops desc"
    ).fetchall()[0]
    assert best == ("campaign/c0", pytest.approx(84.24, abs=0.005))


def test_polars_takes_a_table(table):
    import polars

    frame = polars.DataFrame(table)
    assert frame.to_dicts() == table.rows()
    assert frame.filter(polars.col("error").is_not_null())["profile"].to_list() == ["campaign/failed"]


@pytest.mark.parametrize("threshold", [0, 1])
def test_hatchet_adds_up_to_our_inclusive_costs(shared, threshold):
    calls = proffx.calls(shared / "corpus/campaign/c0", threshold=threshold)
    tree = calls.to_hatchet()
    tree.dataframe["time (inc)"] = 0.0
    tree.update_inclusive_columns()
    found = sorted(zip(tree.dataframe["name"], tree.dataframe["time (inc)"]))
    assert found == sorted((row["name"], row["inclusive"]) for row in calls.rows())


def test_only_a_call_tree_goes_to_hatchet(table):
    with pytest.raises(proffx.ArgumentError):
        table.to_hatchet()


def test_tables_pickle_whole(sample):
    report = sample.report()
    assert pickle.loads(pickle.dumps(report)).render("html") == report.render("html")
    for original in (report, report.parts["advice"], sample.check(), sample.export()):
        assert pickle.loads(pickle.dumps(original)).render("json") == original.render("json")


def test_a_pickle_of_the_first_version_opens_whole():
    """Release 0.2.0 wrote it from the synthetic samples: a thread's `one=1` and CMG traffic, and a diff."""
    table, diff = pickle.loads((ROOT / "tests/stored/tables.pickle").read_bytes())
    assert "faster" in diff.render() and "Sampled time" not in diff.render()
    assert (list(table["region"]), list(table["one"])) == (["stream_triad"], [1])
    assert table.attributes["level"] == "thread"
    assert "CMG" in table.warnings[0] and table.warning_codes == ["other"]


def test_a_cut_pickle_is_refused(sample):
    unpack, (packed,) = sample.get("calls").__reduce__()
    for damaged in (*(packed[:size] for size in range(len(packed))), packed + b"x"):
        with pytest.raises(proffx.InputError):
            unpack(damaged)


def test_the_encoding_of_the_parameters(tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_bytes("profile,memo\na64fx,改良版\n".encode("cp932"))
    assert set(proffx.compare(DATA / "a64fx", params=sheet, encoding="cp932")["memo"]) == {"改良版"}
    with pytest.raises(proffx.InputError, match="sheet.csv:2"):
        proffx.compare(DATA / "a64fx", params=sheet)


def test_a_disturbed_region_has_one_throughput(spin):
    region = "__for_accumulate_estimates"
    table = proffx.compare(spin, region=region, define="same=memory_throughput", sort="wait_fp_memory")
    got = proffx.open(spin).get("memory_throughput", region=region)
    assert [*table["same"], *got["memory_throughput"]] == pytest.approx([168.3, 168.3], abs=0.05)
    assert table.attributes["best_is"] == "least"


def test_groups_and_two_regions_of_one_job_are_as_the_command_gives_them():
    jobs = sorted((DATA / "history").iterdir())
    grouped = proffx.compare(jobs, group_by="step", limit=2)
    assert grouped.render("csv") == run("compare", *jobs, "--group-by=step", "-n2", "--format=csv").stdout
    match = "stream_triad=dense_kernel"
    assert (
        proffx.diff(DATA, match=match).render("csv")
        == run("diff", DATA, "--match", match, "--format=csv").stdout
    )
