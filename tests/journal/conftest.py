import pytest

from tests.support.years import Years

NIGHTS = 4


@pytest.fixture(scope="session")
def years(tmp_path_factory):
    return Years(tmp_path_factory.mktemp("years"), NIGHTS)


@pytest.fixture
def state(years, tmp_path):
    return years.copy(tmp_path / "state")
