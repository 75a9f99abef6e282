"""A synthetic FX10 job whose every figure can be worked out by hand.

    rank  thread  time  asleep  at work
       0       0   4 s     0 s      4 s
       0       1   4 s     1 s      3 s
       1       0   2 s     0 s      2 s
       1       1   2 s     1 s      1 s

A second of work waits for memory for three quarters and commits for one. It does 1 Gflop and moves 2 GB.
"""

from support import RUN_1, RUN_2, RUN_3, RUN_4, RUN_6, SECOND, sparc_file

RUN_5 = (7, 7, 7, 32, 0, 13, 13, 22)
RUN_7 = (35, 35, 26, 0, 32, 7, 7, 31)
THREADS = {(0, 0): (4, 0), (0, 1): (4, 1), (1, 0): (2, 0), (1, 1): (2, 1)}


def counts(time, asleep):
    cycles, sleep, work = round(time * SECOND), round(asleep * SECOND), time - asleep
    commits = (cycles - sleep) // 4
    waits = 3 * commits
    return {
        RUN_1: (cycles, waits, 0, 0, 0, waits, 0, commits),
        RUN_2: (sleep, 0, 0, 0, 0, 0, sleep, cycles),
        RUN_3: (0, round(work * 1e9), 0, waits + sleep, 0, cycles, commits, 0),
        RUN_4: (cycles, 0, round(work * 2e9 / 128), 0, commits, 0, 0, 0),
        RUN_5: (0, 0, 0, 0, cycles, 0, 0, 0),
        RUN_6: (cycles, 0, 0, 0, 0, 0, 0, 0),
        RUN_7: (0, 0, 0, cycles, 0, 0, 0, 0),
    }


def worked_job(folder, threads=THREADS):
    """`threads` maps (rank, thread) to its seconds in all and asleep."""
    folder.mkdir(exist_ok=True)
    for number, codes in enumerate((RUN_1, RUN_2, RUN_3, RUN_4, RUN_5, RUN_6, RUN_7), 1):
        rows = {("solve", *key): [*counts(*times)[codes], 1] for key, times in threads.items()}
        (folder / f"output_prof_{number}.csv").write_text(sparc_file(rows, codes))
    return folder


def timed_job(folder, seconds):
    """Ranks of one thread, which take these times."""
    return worked_job(folder, {(rank, 0): (time, 0) for rank, time in enumerate(seconds)})
