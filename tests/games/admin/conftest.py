import pytest

from tests.games.admin.staff import Staff


@pytest.fixture
def superuser(http):
    return Staff()
