import pytest

from tests.upgrade.upgraded import upgrade


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, new_storage):
    """Release 830bed9's sample, for a file of tests of which none depends on what another changes."""
    with upgrade(tmp_path_factory.mktemp("upgrade"), "830bed9", **new_storage()) as server:
        yield server


@pytest.fixture
def fresh(tmp_path, new_storage):
    """The same for one test, which changes what others read or must come before the live games time out."""
    with upgrade(tmp_path, "830bed9", **new_storage()) as server:
        yield server
