"""Keeps what a compile made, under a key of all that went into it."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from judge.core import store
from judge.core.program import BuildWarning, WarningKind
from judge.core.spool import Spool
from judge.programs import libraries
from judge.programs.executable import Build
from judge.programs.toolchain import Toolchain
from judge.sandbox.runner import Runner

_REVISION = 5
"""Raise it when the same program would be built, warned of or mended otherwise."""
_PLAIN_FIELDS = ("digests", "log", "compile_seconds")


def record_path(runner: Runner, toolchain: Toolchain, *key: object) -> Path:
    # An unconfined compile could have read an answer, so a confined run never reuses one.
    origin = (toolchain.identity, runner.sandbox.confined)
    return store.cache_folder("builds") / store.key_of(_REVISION, key, origin)


def find_build(record: Path, draft: Build) -> Build | None:
    saved = store.read_record(record)
    if saved is None:
        return None
    folder = str(record.with_name(saved["folder"]))
    warnings = tuple(BuildWarning(WarningKind(kind), *rest) for kind, *rest in saved["warnings"])
    found = replace(draft, folder=folder, warnings=warnings, **{name: saved[name] for name in _PLAIN_FIELDS})
    return found if found.is_intact() and os.path.isdir(folder) else None


def keep_build(record: Path, draft: Build, files: Mapping[str, Spool]) -> Build:
    folder = _write_folder(record, files)
    digests = {name: store.file_digest(folder / name) for name in files}
    built = replace(draft, folder=str(folder), digests=digests)
    saved = {name: getattr(built, name) for name in (*_PLAIN_FIELDS, "warnings")}
    store.write_record(record, saved | {"folder": folder.name})
    return built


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
        with store.writing_to_cache():
            folder.mkdir()
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                descriptor = os.open(folder / name, os.O_WRONLY | os.O_CREAT, 0o755)
                with open(descriptor, "wb", buffering=0):
                    content.copy_to(descriptor)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
