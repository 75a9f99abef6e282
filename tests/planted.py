"""Synthetic A64FX jobs in which each thread's time is planted: what it works, polls and sleeps."""

from support import a64fx_file, saved

GIGA = 10**9
EVENTS = ["0x80c0", "0x80c1", "0x0121", "0x018e"]  # scalable and fixed operations, instructions, sleep


def thread(work, polls=0.0, sleeps=0.0, pace=1.0):
    """A second of work does 8 Gflop in 2 G instructions, times the pace; one of polling 3 G instructions."""
    time = work + polls + sleeps
    counts = (time * 1e8, time * 2e9, work * pace * 2e9, 0, work * pace * 2e9 + polls * 3e9, sleeps * 2e9)
    return tuple(map(round, counts))


def waiting_team(work, until, threads=4, pace=1.0):
    """A rank that works evenly, and then waits in MPI: its main thread polls, and the others sleep."""
    rest = until - work
    return [thread(work, polls=rest, pace=pace)] + [thread(work, sleeps=rest, pace=pace)] * (threads - 1)


def planted(folder, teams, sleep_counted=True):
    """`teams` has each rank's threads. Every rank gets a node."""
    end = None if sleep_counted else -1
    rows = {(p, t): (f"n{p}", 0, *row[:end]) for p, team in enumerate(teams) for t, row in enumerate(team)}
    folder.mkdir(exist_ok=True)
    return saved(folder, a64fx_file(EVENTS[:end], rows), "pa1.csv")
