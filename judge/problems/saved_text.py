"""Makes test files as editors saved them the same as clean ones: UTF-8, with plain newlines."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import judge
from judge.core import store, text
from judge.core.comparison import ComparisonKind
from judge.core.errors import users_files
from judge.core.input import File
from judge.core.problem import Problem
from judge.programs.recognise import listing

_CHUNK = 1 << 16
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")


class _Copy(NamedTuple):
    """A converted file in the cache."""

    place: int
    """Of its original among the doubtful tests' files, which are an input and an answer in turn."""
    digest: str
    changes: list[str]
    encoding: str
    """If it was not Unicode."""


def with_clean_tests(problem: Problem) -> Problem:
    """Files that need a change are copied to the cache, and one warning names them."""
    rules = problem.rules
    if rules.raw_tests or rules.checker.comparison.kind == ComparisonKind.EXACT:
        return problem
    with users_files():
        tests = [test for test in problem.tests if not (_is_plain(test.input) and _is_plain(test.answer))]
        files = [file for test in tests for file in (test.input, test.answer)]
        folder, copies = _cached_copies(files, rules.encoding) if files else (Path(), [])
    if not copies:
        return problem
    names, home = [], f"{problem.folder}/"
    for copy in copies:
        path = files[copy.place].path
        names.append(path.removeprefix(home) if path.startswith(home) else tests[copy.place // 2].name)
        files[copy.place] = File(f"{folder}/{copy.digest}")
    cleaned = {
        test.name: replace(test, input=given, answer=answer)
        for test, given, answer in zip(tests, files[::2], files[1::2], strict=True)
    }
    changes = ", ".join(dict.fromkeys(change for copy in copies for change in copy.changes))
    note = f"read as Windows or old Mac text ({changes}): {listing(names, 5)}; --raw-tests keeps their bytes"
    encoding = max(copy.encoding for copy in copies)
    if encoding and not rules.encoding:
        note += f", and --encoding corrects the guess of {encoding.upper()}"
    ready = problem.tests.with_tests(lambda test: cleaned.get(test.name, test))
    rules = replace(rules, tests_encoding=encoding)
    return replace(problem, rules=rules, tests=ready, warnings=(*problem.warnings, note))


def _is_plain(file: File) -> bool:
    """Most files are, and this finds it out at the speed of memory."""
    descriptor = os.open(file.path, os.O_RDONLY)
    try:
        while chunk := os.read(descriptor, _CHUNK):
            if not chunk.isascii() or b"\r" in chunk or b"\x1a" in chunk or b"\0" in chunk:
                return False
        return True
    finally:
        os.close(descriptor)


def _cached_copies(files: list[File], encoding: str) -> tuple[Path, list[_Copy]]:
    """All of a problem's copies are one cache entry, since an entry costs more than a small test does."""
    key = store.key_of(judge.__version__, encoding, [store.file_digest(file.path) for file in files])
    folder = store.cache_folder("cleaned") / key
    with store.locked(folder):
        record = store.read_record(folder.with_suffix(".json"))
        copies = [_Copy(*each) for each in record or ()]
        if record is None or not all(_is_intact(f"{folder}/{each.digest}", each.digest) for each in copies):
            folder.mkdir(exist_ok=True)
            copies = list(_converted(files, encoding, folder))
            store.write_record(folder.with_suffix(".json"), copies)
    return folder, copies


def _is_intact(path: str, digest: str) -> bool:
    return os.path.isfile(path) and store.file_digest(path) == digest


def _converted(files: list[File], stated: str, folder: Path) -> Iterator[_Copy]:
    """A test is left whole if either of its files is not text."""
    encoding = stated or _shared_guess(files)
    for first in range(0, len(files), 2):
        forms = [_clean_form(Path(file.path).read_bytes(), encoding) for file in files[first : first + 2]]
        for index, (data, changes) in enumerate(filter(None, forms) if all(forms) else (), first):
            if changes:
                digest = store.digest(data)
                if not _is_intact(f"{folder}/{digest}", digest):
                    (folder / digest).write_bytes(data)
                yield _Copy(index, digest, changes, encoding if encoding.upper() in changes else "")


def _shared_guess(files: list[File]) -> str:
    """One encoding for all files that are not Unicode, since a short answer alone says too little."""
    contents = (Path(file.path).read_bytes() for file in files)
    unknown = dict.fromkeys(data for data in contents if b"\0" not in data and not text.is_utf8(data))
    found = text.to_text(b"\n".join(unknown))
    return found.encoding if found.is_guess else ""


def _clean_form(saved: bytes, otherwise: str) -> tuple[bytes, list[str]] | None:
    """With a word for each change; None for what is not text. `otherwise` is the encoding if not Unicode."""
    found = text.to_text(saved, otherwise)
    data, changes = found.text.encode(), []
    if data != saved:
        if "\ufffd" in found.text:
            return None
        changes.append("BOM" if found.encoding.startswith("utf-8") else found.encoding.upper())
    if _NOT_TEXT.search(found.text, 0, _CHUNK):
        return None
    if data[-4:].rstrip(b"\r\n").endswith(b"\x1a"):
        data = data.rstrip(b"\r\n").rstrip(b"\x1a")
        changes.append("Ctrl-Z")
    if b"\r\n" in data:  # A file that was converted twice has two CRs.
        data = data.replace(b"\r\n", b"\n").replace(b"\r\n", b"\n")
        changes.append("CRLF")
    if b"\r" in data and (data.endswith(b"\r") or data.find(b"\n") in (-1, len(data) - 1)):
        data = data.replace(b"\r", b"\n")
        changes.append("CR")
    return data, changes
