"""Makes test files as editors saved them the same as clean ones: UTF-8, with plain newlines."""

import codecs
import dataclasses
import re
from collections.abc import Iterator

from judge import store, text
from judge.errors import UsageError, describe_os_error
from judge.languages.recognise import listing
from judge.languages.source_text import to_utf8
from judge.model.comparison import ComparisonKind
from judge.model.problem import File, Problem, Test

_CHUNK = 1 << 18
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROLS = re.compile(rb"[\0-\x08\x0e-\x19\x1c-\x1f]")


def with_clean_tests(problem: Problem) -> Problem:
    """Files that need a change are copied to the cache, and one warning names them."""
    rules = problem.rules
    if problem.ready is None or rules.raw_tests or rules.checker.comparison.kind == ComparisonKind.EXACT:
        return problem
    try:
        doubtful = [
            test for test in problem.ready.tests() if not (_is_plain(test.input) and _is_plain(test.answer))
        ]
        cleaner = _Cleaner(rules.encoding or _shared_encoding(doubtful), problem.folder)
        cleaned = {test.name: cleaner.clean(test) for test in doubtful}
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    if not cleaner.changed:
        return problem
    note = (
        f"read as Windows or old Mac text ({', '.join(cleaner.changes)}): {listing(cleaner.changed, 5)}; "
        "--raw-tests keeps their bytes"
    )
    ready = problem.ready.with_tests(lambda test: cleaned.get(test.name, test))
    return dataclasses.replace(problem, ready=ready, warnings=(*problem.warnings, note))


def _chunks(file: File) -> Iterator[bytes]:
    with open(file.path, "rb", buffering=0) as stream:
        while chunk := stream.read(_CHUNK):
            yield chunk


def _is_plain(file: File) -> bool:
    """Most files are, and this finds it out at the speed of memory."""
    return all(
        chunk.isascii() and b"\r" not in chunk and b"\x1a" not in chunk and b"\0" not in chunk
        for chunk in _chunks(file)
    )


def _is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode("utf-8", "ignore").encode() == data


def _shared_encoding(tests: list[Test]) -> str:
    """One guess for all files that are not Unicode: a short answer alone says too little."""
    sample = b""
    for file in (file for test in tests for file in (test.answer, test.input)):
        data = b"".join(_chunks(file))
        if not _is_utf8(data) and not _wide_encoding(data) and not _CONTROLS.search(data):
            sample += b"".join(line for line in data.splitlines(keepends=True) if not line.isascii())
        if len(sample) > 20_000:
            break
    return to_utf8(sample).encoding or "utf-8"  # As for sources, so that a program and its answer agree.


def _wide_encoding(data: bytes) -> str:
    marked = next((name for mark, name in _WIDE_MARKS.items() if data.startswith(mark)), "")
    head = data[:4096]
    if marked or head.count(0) * 4 < len(head):
        return marked
    guess = text.guess_encoding(head)
    return guess if guess.startswith("utf-16") else ""


class _Cleaner:
    def __init__(self, encoding: str, folder: str) -> None:
        self.changed: list[str] = []
        self.changes: dict[str, None] = {}
        self._encoding, self._folder = encoding, folder

    def clean(self, test: Test) -> Test:
        """A test is left whole if either file is not text."""
        files = (test.input, test.answer)
        forms = [self._clean_form(b"".join(_chunks(file))) for file in files]
        if None in forms:
            return test
        stored = []
        for file, (data, changes) in zip(files, filter(None, forms), strict=True):
            stored.append(File(str(store.put_blob(data))) if changes else file)
            if changes:
                is_beside = file.path.startswith(f"{self._folder}/")
                self.changed.append(file.path[len(self._folder) + 1 :] if is_beside else test.name)
                self.changes |= dict.fromkeys(changes)
        return dataclasses.replace(test, input=stored[0], answer=stored[1])

    def _clean_form(self, data: bytes) -> tuple[bytes, list[str]] | None:
        changes = []
        if encoding := _wide_encoding(data) or ("" if _is_utf8(data) else self._encoding):
            try:
                data = data.decode(encoding).encode()
            except UnicodeError:
                return None
            changes.append(encoding.upper())
        if data.startswith(codecs.BOM_UTF8):
            data = data.removeprefix(codecs.BOM_UTF8)
            changes.append("BOM")
        if _CONTROLS.search(data, 0, _CHUNK):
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
