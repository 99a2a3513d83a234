"""Problems as JSON, from the Competitive Companion browser extension or the CPH editor plug-in."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.core import store
from judge.core.errors import UsageError
from judge.core.input import NO_FILE, File
from judge.core.problem import Problem, Test
from judge.core.record import record
from judge.core.rules import Checker, Limits, Rules
from judge.core.text import MIB, decode_typed
from judge.problems.folder import folder_problem
from judge.problems.settings import NEEDS_INTERACTOR, file_name_fault, lacking_checker

MAX_BYTES = 32 * MIB
MAX_TESTS = 2000


@record
class SentProblem:
    name: str
    tests: tuple[tuple[bytes, bytes], ...]
    """Inputs with their answers, which are empty where the page gave none."""
    seconds: float | None
    memory_mib: int | None
    input_file: str
    output_file: str
    batch: str
    """Shared by the problems that were sent together, of which there are `batch_size`."""
    batch_size: int
    notes: tuple[str, ...]
    """What it asks for that is not followed."""
    lacks: str
    """Why no output can be judged by the file alone, if that is so."""


def parse(data: bytes) -> SentProblem:
    """The UsageError names no file."""
    try:
        keys = json.loads(decode_typed(data))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"not valid JSON: {error}") from None
    if not isinstance(keys, dict) or not isinstance(keys.get("tests"), list):
        raise UsageError("not a problem from Competitive Companion or CPH: it has no list of `tests`")
    if len(keys["tests"]) > MAX_TESTS:
        raise UsageError(f"it has more than the limit of {MAX_TESTS:,} tests")
    if not all(isinstance(test, dict) and isinstance(test.get("input"), str) for test in keys["tests"]):
        raise UsageError("each of `tests` must have an `input` that is text")
    lacks = (
        "the problem has a custom checker; name it with --checker" if keys.get("customCheckerPath") else ""
    )
    lacks = NEEDS_INTERACTOR if _value(keys, "interactive", bool) else lacks
    notes = [lacks] if lacks else []
    given, written = _value(keys, "input", dict), _value(keys, "output", dict)
    if given.get("type") == "regex":  # As in Hacker Cup, where one redirects both streams by hand.
        notes.append("it names its input file by a pattern; standard input and output are used")
        written = {}
    milliseconds, memory = _limit(keys, "timeLimit", 3_600_000), _limit(keys, "memoryLimit", 1 << 20)
    return SentProblem(
        name=_value(keys, "name", str).strip(),
        tests=tuple((_lines(test["input"]), _lines(_value(test, "output", str))) for test in keys["tests"]),
        seconds=milliseconds / 1000 if milliseconds else None,
        memory_mib=int(memory) or None,
        input_file=_named_file(given),
        output_file=_named_file(written),
        batch=_value(_value(keys, "batch", dict), "id", str),
        batch_size=_value(_value(keys, "batch", dict), "size", int),
        notes=tuple(notes),
        lacks=lacks,
    )


def _value(keys: dict[str, Any], key: str, kind: type) -> Any:
    value = kind() if keys.get(key) is None else keys[key]
    if not isinstance(value, kind):
        raise UsageError(f"`{key}` is not of the kind that the format gives it")
    return value


def _limit(keys: dict[str, Any], key: str, most: int) -> float:
    value = keys.get(key) or 0
    if not isinstance(value, int | float) or not (value == 0 or 1 <= value <= most):
        raise UsageError(f"`{key}` must be a number from 1 to {most:,}")
    return value


def _lines(content: str) -> bytes:
    data = content.replace("\r\n", "\n").encode("utf-8", "replace")
    return data if data.endswith(b"\n") or not data else data + b"\n"


def _named_file(stream: dict[str, Any]) -> str:
    name: str = _value(stream, "fileName", str) if stream.get("type") == "file" else ""
    if name and (fault := file_name_fault(name)):
        raise UsageError(fault)
    return name


def load_companion(path: Path, language_files: tuple[Path, ...] = (), lone_inputs: bool = False) -> Problem:
    """A judge.yaml or problem.py in the same folder adds to what the file says."""
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path}: such a file may be at most {MAX_BYTES // MIB} MiB")
    try:
        parsed = parse(path.read_bytes())
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    tests = []
    for number, (given, answer) in enumerate(parsed.tests, 1):
        if not answer.strip() and not lone_inputs:
            raise UsageError(f"{path}: test {number} has no `output`")
        tests.append(Test(str(number), _stored(given), _stored(answer) if answer.strip() else NO_FILE))
    if not tests and not lone_inputs:
        raise UsageError(f"{path}: it holds no tests")
    usual = Limits()
    memory = parsed.memory_mib * MIB if parsed.memory_mib else usual.memory_bytes
    limits = Limits(parsed.seconds or usual.time_seconds, memory)
    checker = lacking_checker(parsed.lacks) if parsed.lacks else Checker()
    rules = Rules(limits, checker, input_file=parsed.input_file, output_file=parsed.output_file)
    folder = path.parent.parent if path.parent.name == ".cph" else path.parent
    problem = folder_problem(folder, tests, language_files, defaults=rules, places=[path])
    notes = [f"{path.name}: {note}" for note in parsed.notes]
    return replace(problem, title=parsed.name or problem.title, warnings=(*problem.warnings, *notes))


def _stored(data: bytes) -> File:
    return File(str(store.put_blob(data)))
