"""Makes tests of files: inputs, answers, and what the test of a command-line program has beside them."""

import os
import posixpath
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core import store, text
from judge.core.effects import Effects
from judge.core.errors import UsageError
from judge.core.input import NO_FILE, File
from judge.core.pairing import FilePair, PairedFiles, pair_files, side_part
from judge.core.problem import Test

_SHARED = "all"
"""The files of all.files/ go to every test in its folder and below."""
_MOST_ARGUMENT_BYTES = 100_000
_LIKE_DATA = re.compile(r"(?i)[^/]*\.(csv|tsv|db|sqlite)")

Parts = dict[str, str]
"""The paths of a test's other parts, by their endings."""


def paired_tests(
    folder: Path, files: Sequence[str], lone_inputs: bool = False
) -> tuple[list[Test], list[str]]:
    """The tests, and a line for each file that looks like one and is not used."""
    parts, plain = dict[str, Parts](), []
    for file in files:
        if part := side_part(file):
            parts.setdefault(part.stem, {})[part.ending] = part.path
        else:
            plain.append(file)
    pairing, absent = _paired(folder, plain, parts)
    if pairing.lone_answers and not lone_inputs and not pairing.lone_inputs:
        path = pairing.lone_answers[0]
        wanted = f"{Path(path).stem}.in beside it" if path.endswith(".ans") else "input for it"
        raise UsageError(f"{folder / path}: there is no {wanted}")
    tests, notes, root = [], list(pairing.notes), os.path.abspath(folder)
    for pair in pairing.pairs + pairing.lone_inputs:
        own = next((parts[stem] for stem in _stems(pair) if stem in parts), {}) if parts else {}
        given = _empty_file() if pair.input in absent else File(f"{root}/{pair.input}")
        test = Test(pair.name, given, File(f"{root}/{pair.answer}") if pair.answer else NO_FILE)
        test = _with_parts(test, folder, own, _shared_folders(pair, parts)) if parts else test
        if not test.has_answer and own.keys() & {"exit", "writes"}:
            effects = replace(test.effects, is_output_free=True)
            test = replace(test, answer=_empty_file(), effects=effects)
        if test.has_answer or lone_inputs:
            tests.append(test)
        elif pair.input in absent and not re.search("[0-9]", pair.name):  # Such as compiler.args.
            notes.append(f"{min(own.values())} has no answer")
        else:
            path = min(own.values()) if pair.input in absent else pair.input
            is_usual = pair.input.endswith(".in")
            wanted = f"{Path(pair.name).name}.ans or .out beside it" if is_usual else "answer for it"
            raise UsageError(f"{folder / path}: there is no {wanted}")
    notes += [f"{path} has no input" for path in pairing.lone_answers]
    if not lone_inputs:
        used = {path for pair in pairing.pairs for path in pair[1:]}
        data = (file for file in plain if _LIKE_DATA.fullmatch(file) and file not in used)
        notes += [f"{file} is given to programs only from a folder {_SHARED}.files" for file in data]
    return tests, notes


def _paired(folder: Path, files: list[str], parts: dict[str, Parts]) -> tuple[PairedFiles, set[str]]:
    """With the inputs that were made up for tests that have only other parts."""
    try:
        pairing = pair_files(files)
        taken = {stem for pair in pairing.pairs + pairing.lone_inputs if parts for stem in _stems(pair)}
        absent = {f"{stem}.in" for stem in parts.keys() - taken if not _is_shared(stem, parts[stem])}
        return pair_files([*files, *sorted(absent)]) if absent else pairing, absent
    except UsageError as error:
        raise UsageError(f"{folder}: {error}") from None


def _stems(pair: FilePair) -> list[str]:
    """What a test's other parts may be called: input1.txt has input1.args or 1.args."""
    given, answer = (posixpath.splitext(path)[0] for path in (pair.input, pair.answer or pair.input))
    return [given, pair.name, answer]


def _is_shared(stem: str, parts: Parts) -> bool:
    return posixpath.basename(stem).lower() == _SHARED and set(parts) == {"files"}


def _shared_folders(pair: FilePair, parts: dict[str, Parts]) -> list[str]:
    """The outermost first."""
    above = [""] + [pair.input[: slash.end()] for slash in re.finditer("/", pair.input)]
    stems = (f"{folder}{_SHARED}" for folder in above)
    return [parts[stem]["files"] for stem in stems if _is_shared(stem, parts.get(stem, {}))]


def _empty_file() -> File:
    return File(str(store.put_blob(b"")))


def _with_parts(test: Test, folder: Path, parts: Parts, shared: list[str]) -> Test:
    given: dict[str, File] = {}
    for path in [*shared, *filter(None, [parts.get("files")])]:
        given |= _files_below(folder / path)
    written = _files_below(folder / parts["writes"]) if "writes" in parts else {}
    return replace(
        test,
        args=read_arguments(folder / parts["args"]) if "args" in parts else (),
        files=tuple(sorted(given.items())),
        effects=Effects(
            _exit_code(folder / parts["exit"]) if "exit" in parts else 0,
            tuple((name, file) for name, file in sorted(written.items()) if not name.endswith("/")),
        ),
    )


def _files_below(folder: Path) -> dict[str, File]:
    """Hidden files too, as a tool may be tested on one. An empty folder's name ends with a slash."""
    found = {}
    for path in Path(os.path.abspath(folder)).rglob("*"):
        name = path.relative_to(os.path.abspath(folder)).as_posix()
        if path.is_file() and path.name not in (".DS_Store", ".gitkeep", "Thumbs.db"):
            found[name] = File(str(path))
        elif path.is_dir() and not any(path.iterdir()):
            found[f"{name}/"] = NO_FILE
    return found


def read_arguments(path: Path) -> tuple[str, ...]:
    """Split as a shell would, but with nothing expanded."""
    if path.stat().st_size > _MOST_ARGUMENT_BYTES:
        raise UsageError(f"{path}: a test's arguments may be at most {_MOST_ARGUMENT_BYTES:,} bytes")
    line = text.to_text(path.read_bytes()).text.replace("\r\n", "\n")
    if "\0" in line:
        raise UsageError(f"{path}: an argument cannot hold a zero byte")
    try:
        return tuple(shlex.split(re.sub(r"(?<=\s)\\\n", "", line)))
    except ValueError as error:
        raise UsageError(f"{path}: {str(error).lower()}") from None


def _exit_code(path: Path) -> int:
    said = text.to_text(path.read_bytes()).text.strip()
    if not re.fullmatch("[0-9]{1,3}", said) or int(said) > 255:
        raise UsageError(f"{path}: it must hold one exit code from 0 to 255, not '{text.one_line(said)}'")
    return int(said)
