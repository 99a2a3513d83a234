"""Results as JSON, and back. Each submission has a line of its own, so a large batch streams both ways."""

import dataclasses
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.core import files
from judge.core.decoding import from_json
from judge.core.errors import UsageError, describe_os_error
from judge.core.results.any import Result, result_type
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.kinds import ResultKind
from judge.core.text import decode_typed
from judge.reports.writers import Audience

FORMAT = 1
_OPENING = ', "submissions": [\n'
_encode = json.JSONEncoder(default=vars, ensure_ascii=False, allow_nan=False).encode


def write_json(result: Result, path: Path, audience: Audience) -> None:
    files.write(path, to_json(result), like=files.REPORT)


def to_json(result: Result) -> Iterator[str]:
    head = {"format": FORMAT} | vars(result)
    if not isinstance(result, GradeResult):
        yield json.dumps(head, default=vars, ensure_ascii=False, indent=1) + "\n"
        return
    del head["submissions"]
    yield _encode(head)[:-1] + _OPENING
    for index, submission in enumerate(result.submissions, 1):
        yield _encode(submission) + ("\n" if index == len(result.submissions) else ",\n")
    yield "]}\n"


def load_result(path: str | Path) -> Result:
    """Reads a result that `--json` or `write_report` saved."""
    try:
        return _streamed(Path(path)) or _decoded(json.loads(decode_typed(Path(path).read_bytes())), path)
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError) as error:
        raise UsageError(f"{path}: not a result of judge: {error}") from None


def _streamed(path: Path) -> Result | None:
    """None unless the file is large and laid out as `to_json` does it."""
    if path.stat().st_size < 8 << 20:
        return None
    from judge.core.results.on_disk import SubmissionsOnDisk  # Few results are so large.

    try:
        with open(path, encoding="utf-8", newline="\n") as file:
            result, stored = _decoded(json.loads(file.readline() + "]}"), path), SubmissionsOnDisk()
            for index, line in enumerate(file):
                if line == "]}\n" and isinstance(result, GradeResult):
                    return dataclasses.replace(result, submissions=stored)
                stored.put(index, from_json(SubmissionResult, json.loads(line.rstrip(",\n"))))
    except ValueError:  # Reading it whole will either work or name the fault.
        return None
    return None


def _decoded(data: Any, path: str | Path) -> Result:
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise UsageError(f"{path}: not a result of judge: it has no `format` number")
    if data["format"] > FORMAT:
        raise UsageError(f"{path}: format {data['format']} is newer than this judge reads; upgrade casejudge")
    return from_json(result_type(ResultKind(data.get("kind", "grade"))), data)
