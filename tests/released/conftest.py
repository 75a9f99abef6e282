import pytest
from surface import lay_out


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    return lay_out(tmp_path_factory.mktemp("released"))
