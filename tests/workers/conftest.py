import pytest


@pytest.fixture(autouse=True)
def as_for_a_user(own_processes):
    """How the command and its workers start and end is what these tests are about."""
