import pytest

from tests.support.staff import Staff


@pytest.fixture
def superuser(http):
    return Staff()
