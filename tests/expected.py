"""Expected values, read from the generator's truth file or straight from profiler files."""

import csv


def read_tsv(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_records(path, kind):
    with open(path, newline="") as file:
        return [record[1:] for record in csv.reader(file) if record[0] == kind]


def truth(job):
    """Maps (region, spawn) to {"EVENT@RUN": total}."""
    totals = {}
    for row in read_tsv(job.parent / "truth.tsv"):
        events = totals.setdefault((row["region"], int(row["spawn"])), {})
        events[f"{row['event']}@{row['run']}"] = int(row["total"])
    assert totals
    return totals


def write(folder, text, name="profile.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name
