"""The cache's place and its size limit."""

import os
import pwd
import time

import pytest

from judge.core import cache, store
from judge.core.errors import JudgeError, UsageError

KIB = 1024


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))


def age(path, hours):
    os.utime(path, (time.time() - hours * 3600,) * 2)
    return path


def blobs(*hours):
    """One of 100 KiB for each time since its last use."""
    return [age(store.put_blob(os.urandom(100 * KIB)), each) for each in hours]


def kept(paths):
    return [path.exists() for path in paths]


def test_the_least_recently_used_go_until_the_rest_fit():
    paths = blobs(5, 9, 7, 3)
    cache.trim(450 * KIB)
    assert all(kept(paths))
    assert store.find_blob(paths[1].name)
    cache.trim(250 * KIB)
    assert kept(paths) == [False, True, False, True]


def test_a_record_goes_with_its_folder_and_reading_it_keeps_both():
    folders = []
    for key in ("read", "unread"):
        record = store.cache_folder("builds") / key
        store.write_record(record, {})
        folders.append(record.with_name(f"{key}-1"))
        store.write_atomically(folders[-1] / "program", bytes(100 * KIB))
        age(record, 2), age(folders[-1], 2)
    store.read_record(store.cache_folder("builds") / "read")
    cache.trim(0)
    assert sorted(os.listdir(store.cache_folder("builds"))) == ["read", "read-1"]


def test_what_a_running_job_used_stays_however_long_it_runs():
    with cache.lease():
        (lease,) = store.cache_folder(".leases").iterdir()
        age(lease, 4)
        paths = blobs(5, 3)
        cache.trim(0)
        assert kept(paths) == [False, True]
    lease.touch()
    age(lease, 4)  # As if its job had been killed.
    cache.trim(0)
    assert kept([*paths, lease]) == [False, False, False]


def test_a_pinned_entry_stays_until_it_is_unpinned():
    paths = blobs(9, 8, 7)
    cache.pin("batch", paths[:1])
    cache.pin("batch", paths[1:2])
    cache.trim(0)
    assert kept(paths) == [True, True, False]
    cache.unpin("batch")
    cache.trim(0)
    assert not any(kept(paths))


def test_a_job_trims_when_it_ends_but_not_every_time(monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_MIB", "0")
    for stays in (False, True):
        (path,) = blobs(2)
        with cache.lease():
            assert path.exists()
        assert path.exists() == stays


def test_a_limit_that_is_no_number_is_refused(monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_MIB", "2G")
    with pytest.raises(UsageError, match=r"JUDGE_CACHE_MIB.*'2G'"):
        cache.size_limit()


def test_the_cache_is_where_it_was_released(monkeypatch, tmp_path):
    monkeypatch.delenv("JUDGE_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    assert store.cache_home() == tmp_path / "xdg/casejudge"
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert store.cache_home() in (tmp_path / ".cache/casejudge", tmp_path / "Library/Caches/casejudge")


def test_without_a_usable_home_the_variable_is_named(monkeypatch, tmp_path):
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert store.cache_folder("blobs").is_dir() and store.config_home() is None
    monkeypatch.delenv("JUDGE_CACHE_DIR")
    with pytest.raises(JudgeError, match=r"no home folder.*JUDGE_CACHE_DIR"):
        store.cache_folder("blobs")
    (tmp_path / "file").touch()
    monkeypatch.setenv("HOME", str(tmp_path / "file"))
    with pytest.raises(JudgeError, match=r"cannot be written.*JUDGE_CACHE_DIR"):
        store.cache_folder("blobs")
