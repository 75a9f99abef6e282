"""Small synthetic profiles with MPI records, written by hand."""

from support import a64fx_file, quoted, saved

LABEL = (
    "LABEL-FAPP-mpi-cost Spawn Process Name Number Startall_request_ID MPIfunc Elapsed Wait "
    "Total_message_length "
    "Call Call_length_0_to_4KB Call_length_4KB_to_64KB Call_length_64KB_to_1024KB Call_length_1024KB_or_more"
).split()


def call(process, function, seconds, calls=1, size=0, bins=None, request="-"):
    seconds = seconds if isinstance(seconds, str) else f"{seconds:.6f}"
    row = [0, process, "kernel", 1, request, function, seconds, "0.000000", size, calls]
    return ["FAPP-mpi-cost", *row, *(bins or (calls, 0, 0, 0))]


def job(folder, calls, seconds=(10, 10), name="pa1.csv", event="0x80c0"):
    """A rank of one thread for each of the times, two to a node, in the region `kernel`."""
    threads = {
        (rank, 0): (f"n{rank // 2}", rank % 2, int(time * 1e8), int(time * 2e9), 1000)
        for rank, time in enumerate(seconds)
    }
    counters = '"LABEL-FAPP-cpupa"'
    text = a64fx_file([event], threads).replace(counters, quoted([LABEL, *calls]) + counters)
    folder.mkdir(exist_ok=True)
    return saved(folder, text, name)


def line_of(path, text):
    return 1 + next(i for i, line in enumerate(path.read_text().splitlines()) if text in line)
