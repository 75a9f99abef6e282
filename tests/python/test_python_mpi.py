"""MPI from Python."""

import proffx
import pytest
from mpi_files import call, job


def test_mpi(tmp_path):
    path = job(tmp_path, [call(0, "mpi_send_", 1), call(1, "mpi_send_", 3)])
    assert list(proffx.mpi(path)["seconds"]) == [4]
    assert list(proffx.open(path).mpi(process=1)["percent"]) == [30]
    with pytest.raises(proffx.LackingError, match="no MPI records"):
        proffx.mpi(job(tmp_path, []))
