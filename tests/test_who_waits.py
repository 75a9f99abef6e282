"""Who waits for whom, with and without MPI records. The profiles written here are synthetic."""

import random

import pytest
from mpi_files import LABEL, call, job
from planted import planted, thread, waiting_team
from support import SHARED, document, quoted, run, value


def causes(found):
    return [row["cause"] for row in found["advice"]]


def words(*arguments):
    return " ".join(run("report", *arguments).stdout.split())


@pytest.mark.parametrize(
    ("case", "cause", "ranks", "threads", "at_stake"),
    [
        ("uneven-ranks-no-records", "rank_imbalance", 50, 100, 50),
        ("wait-in-finalize", "rank_imbalance", 40, None, 60),
        ("partly-serial", "serial_code", None, 100 * (1 + 11 * 0.3) / 12, 100 * 11 * 0.7 / 12),
        ("equal-work", "slow_rank", 87.5, None, 12.5),
    ],
)
def test_the_cases(case, cause, ranks, threads, at_stake):
    found = document("report", SHARED / "cases" / case)
    (region,) = found["regions"]
    assert causes(found) == [cause]
    assert [
        region["rank_balance"],
        region["thread_balance"],
        found["advice"][0]["at_stake"],
    ] == pytest.approx([ranks, threads, at_stake], abs=0.1)
    assert "schedule(dynamic)" not in words(SHARED / "cases" / case)


def test_the_real_partly_serial_loop():
    assert causes(document("report", SHARED / "corpus/a64fx/mpi-excerpt", "-r", "loop0"))[0] == "serial_code"


def spinning_team(work, until):
    return [thread(work, polls=until - work)] * 4


def serial_team(work, until):
    return [thread(work, polls=until - work)] + [thread(0, sleeps=until)] * 3


def lone_thread(work, until):
    return waiting_team(work, until, threads=1)


@pytest.mark.parametrize("sleep_counted", [True, False])
@pytest.mark.parametrize("team", [waiting_team, spinning_team, lone_thread, serial_team])
def test_ranks_are_weighed_by_their_work(tmp_path, team, sleep_counted):
    found = document("report", planted(tmp_path, [team(work, 4) for work in (1, 4, 2, 1)], sleep_counted))
    assert found["regions"][0]["rank_balance"] == pytest.approx(50)
    assert found["balance"][0]["rank_measure"] == "work"
    assert set(causes(found)) == {"rank_imbalance"} | ({"serial_code"} if team is serial_team else set())
    assert found["outliers"][0]["process"] == 1


def test_what_every_main_thread_does_alone_is_no_wait(tmp_path):
    teams = [waiting_team(3, 4), waiting_team(1, 2)]
    found = document("report", planted(tmp_path, teams))
    assert found["regions"][0]["rank_balance"] == pytest.approx(75)
    assert found["balance"][0]["rank_measure"] == "elapsed_time"


def test_fewer_flop_without_polling_are_no_wait(tmp_path):
    found = document("report", planted(tmp_path, [[thread(2)], [thread(2, pace=0.5)]]))
    assert found["regions"][0]["rank_balance"] == pytest.approx(100)
    assert "rank_imbalance" not in causes(found)


def test_a_slow_rank_shows_in_the_sleep_of_the_others(tmp_path):
    found = document("report", planted(tmp_path, [waiting_team(1, 2)] * 3 + [waiting_team(2, 2, pace=0.5)]))
    assert causes(found) == ["slow_rank"]
    assert found["regions"][0]["rank_balance"] == pytest.approx(62.5)


@pytest.mark.parametrize("threads", [1, 12])
def test_a_slow_rank_shows_in_the_polling_of_the_others(tmp_path, threads):
    teams = [waiting_team(1, 2, threads)] * 3 + [waiting_team(2, 2, threads, pace=0.5)]
    found = document("report", planted(tmp_path, teams, sleep_counted=False))
    assert "than rank 3" in found["advice"][0]["text"]
    assert causes(found) == ["slow_rank"]
    assert found["regions"][0]["rank_balance"] is None


@pytest.mark.parametrize(
    ("works", "others", "cause", "at_stake"),
    [((10, 3, 3, 3), 3, "serial_code", 52.5), ((10, 7, 2, 1), 5, "thread_imbalance", 50)],
)
def test_ranks_that_wait_for_one_rank_s_uneven_threads(tmp_path, works, others, cause, at_stake):
    teams = [[thread(work, sleeps=10 - work) for work in works]] + [waiting_team(others, 10)] * 3
    found = document("report", planted(tmp_path, teams))
    assert [(row["cause"], row["at_stake"]) for row in found["advice"]] == [(cause, pytest.approx(at_stake))]
    assert {row["process"] for row in found["outliers"]} == {None}


def test_threads_that_spin_while_their_rank_is_in_mpi_are_even(tmp_path):
    path = planted(tmp_path, [[thread(5, polls=5)] * 4] * 2)
    counters = '"LABEL-FAPP-cpupa"'
    records = quoted([LABEL, call(0, "MPI_Barrier", 5), call(1, "MPI_Barrier", 5)])
    path.write_text(path.read_text().replace(counters, records + counters))
    assert document("report", path)["regions"][0]["thread_balance"] == pytest.approx(100)


def test_a_wait_for_a_rank_that_starts_late_is_no_start_up(tmp_path):
    path = job(tmp_path, [call(0, "MPI_Init", 0.01), call(1, "MPI_Init", 5.01)], (5, 10))
    assert [row["rule"] for row in document("report", path)["advice"]] == ["mpi_waiting"]


def test_ranks_that_poll_alike_are_not_told_to_share_their_loops(tmp_path):
    path = planted(tmp_path, [waiting_team(1, 2)] * 4)
    assert causes(document("report", path)) == ["mpi_or_serial"]
    assert "without nompi" in words(path)


@pytest.mark.parametrize(
    ("works", "cause"),
    [
        ((2, 1, 1, 1), "serial_code"),
        ((1, 1, 2, 1), "serial_code"),
        ((2, 1.02, 0.98, 1), "serial_code"),
        ((2, 2, 1, 1), "thread_imbalance"),
        ((2, 1.5, 1, 0.5), "thread_imbalance"),
    ],
)
def test_one_thread_above_even_others_is_serial(tmp_path, works, cause):
    team = [thread(work, sleeps=2 - work) for work in works]
    assert causes(document("report", planted(tmp_path, [team] * 2))) == [cause]


def test_a_rank_that_is_late_in_mpi_is_not_slow():
    """Rank 3 takes 0.9 s longer than the median rank, and has 0.9 s more samples in MPI."""
    found = document("report", SHARED / "corpus/campaign/a10")
    assert not {"slow_rank", "rank_imbalance"} & set(causes(found))
    assert "slower" not in [row["cause"] for row in found["outliers"]]


@pytest.mark.parametrize("function", ["MPI_Init", "MPI_Finalize"])
def test_start_up_is_what_every_rank_spends(tmp_path, function):
    path = job(tmp_path, [call(0, function, 1), call(1, function, 7)])
    assert value("mpi_startup", path) == pytest.approx(2)
    assert value("communication_efficiency", path) == pytest.approx(100)
    first = document("report", path)["advice"][0]
    assert (first["cause"], first["at_stake"]) == ("rank_imbalance", pytest.approx(30))
    assert f"waiting in {function}" in first["text"]


def test_one_rank_can_wait_in_init_and_the_other_in_finalize(tmp_path):
    calls = [
        call(0, "MPI_Init", 4),
        call(0, "MPI_Finalize", 1),
        call(1, "MPI_Init", 1),
        call(1, "MPI_Finalize", 4),
    ]
    assert value("mpi_startup", job(tmp_path, calls)) == pytest.approx(4)


@pytest.mark.parametrize(
    ("function", "counted", "said"),
    [
        ("MPI_Send", 1, "1024 KiB each,"),
        ("MPI_Sendrecv", 2, "1024 KiB each way"),
        ("MPI_Allreduce", 2, "1024 KiB each,"),
        ("MPI_Alltoall", 2 * 4, "1024 KiB for each partner"),
        ("MPI_Allgather", 1 + 4, "1024 KiB for each partner"),
    ],
)
def test_a_message_is_counted_once(tmp_path, function, counted, said):
    calls = [call(rank, function, 3, 1000, 1000 * counted * 2**20, (0, 0, 0, 1000)) for rank in range(4)]
    assert said in words(job(tmp_path, calls, (10,) * 4))


def test_an_alltoall_of_small_messages_is_no_large_transfer(tmp_path):
    calls = [call(rank, "MPI_Alltoall", 3, 9000, 9000 * 2 * 64 * 1024, (0, 0, 9000, 0)) for rank in range(64)]
    assert document("report", job(tmp_path, calls, (10,) * 64))["advice"][0]["rule"] == "small_messages"


def test_the_real_exchange_is_of_two_directions():
    assert "72 KiB each way" in words(SHARED / "corpus/a64fx/mpi-excerpt", "-r", "loop0")


def random_team(chance, threads):
    works = [chance.choice([0.5, 1, 2])] * threads
    for at in chance.sample(range(threads), chance.choice([0, 1, threads])):
        works[at] = chance.uniform(0, 2)
    return works


def random_job(chance):
    threads, spins = chance.choice([1, 2, 4, 12]), chance.random() < 0.5
    return [
        [
            thread(work, **{"polls" if spins or t == 0 else "sleeps": 2 - work})
            for t, work in enumerate(random_team(chance, threads))
        ]
        for _ in range(chance.choice([2, 3, 4]))
    ]


@pytest.mark.parametrize("seed", range(25))
def test_a_job_repeated_over_more_ranks_has_the_same_causes(tmp_path, seed):
    teams = random_job(random.Random(seed))
    copies = 3 if seed else 1 + 20000 // sum(map(len, teams))
    small = document("report", planted(tmp_path / "small", teams))
    large = document("report", planted(tmp_path / "large", teams * copies))
    assert causes(small) == causes(large)
    assert [row["at_stake"] for row in small["advice"]] == pytest.approx(
        [r["at_stake"] for r in large["advice"]]
    )


@pytest.mark.parametrize("ranks", [1666, 1667, 4000])
def test_one_working_thread_is_found_at_any_size(tmp_path, ranks):
    team = [thread(1, pace=1.5)] + [thread(0, polls=1)] * 11
    assert causes(document("report", planted(tmp_path, [team] * ranks))) == ["serial_code"]
