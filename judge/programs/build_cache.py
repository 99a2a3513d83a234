"""Keeps what a compile made, under a key of all that went into it."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from judge.core import store
from judge.core.spool import Spool
from judge.programs import libraries
from judge.programs.executable import Build
from judge.programs.toolchain import Toolchain
from judge.sandbox.runner import Runner


def record_path(runner: Runner, toolchain: Toolchain, *key: object) -> Path:
    # An unconfined compile could have read an answer, so a confined run never reuses one.
    origin = (toolchain.identity, libraries.stamp(toolchain.libraries), runner.sandbox.confined)
    return store.cache_folder("builds") / store.key_of(key, origin)


def find_build(record: Path, draft: Build) -> Build | None:
    saved = store.read_record(record)
    if saved is None:
        return None
    folder = str(record.with_name(saved["folder"]))
    found = replace(draft, folder=folder, digests=saved["digests"], log=saved["log"])
    return found if found.is_intact() and os.path.isdir(folder) else None


def keep_build(record: Path, draft: Build, files: Mapping[str, Spool]) -> Build:
    folder = _write_folder(record, files)
    digests = {name: store.file_digest(folder / name) for name in files}
    store.write_record(record, {"folder": folder.name, "digests": digests, "log": draft.log})
    return replace(draft, folder=str(folder), digests=digests)


def find_shared(record: Path) -> str:
    """The folder of large files that many compiles read. Hashing them would cost what they save."""
    saved = store.read_record(record)
    folder = str(record.with_name(saved["folder"])) if saved else ""
    return folder if folder and libraries.stamp([folder]) == saved["stamp"] else ""


def keep_shared(record: Path, files: Mapping[str, Spool]) -> str:
    folder = _write_folder(record, files)
    store.write_record(record, {"folder": folder.name, "stamp": libraries.stamp([str(folder)])})
    return str(folder)


def _write_folder(record: Path, files: Mapping[str, Spool]) -> Path:
    # A new name each time: a launcher's right to read a folder does not pass to its replacement.
    folder = record.with_name(f"{record.name}-{os.urandom(4).hex()}")
    try:
        folder.mkdir()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with open(os.open(folder / name, os.O_WRONLY | os.O_CREAT, 0o755), "wb", buffering=0) as file:
                content.copy_to(file.fileno())
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
