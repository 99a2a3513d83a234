import functools

import pytest

import judge


@pytest.fixture(autouse=True)
def on_one_worker(one_worker, monkeypatch):
    """Starting a worker costs more than most of these tests do."""
    for name in ("grade", "stress"):
        monkeypatch.setattr(judge, name, functools.partial(getattr(judge, name), workers=one_worker))
