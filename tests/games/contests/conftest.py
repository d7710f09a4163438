import pytest


@pytest.fixture
def ann(new_player):
    return new_player("Ann")


@pytest.fixture
def bob(new_player):
    return new_player("Bob")
