"""Inferring a problem's format from its tests."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from judge.api.job import opened
from judge.api.problems import load_problem
from judge.core import store
from judge.core.errors import UsageError, describe_os_error
from judge.core.options import Options, StrPath, as_list
from judge.core.results.infer import InferResult, SplitTest
from judge.core.text import MIB
from judge.problems.generation.examples import examples_of
from judge.problems.generation.prepare import prepare
from judge.schema.inference.budget import Budget, OutOfBudgetError
from judge.schema.inference.document import NoLayoutError
from judge.schema.inference.learn import learn

_LEAST_SECONDS = 30
_SECONDS_PER_MIB = 1


def infer(
    problem: StrPath, *, sets: Sequence[str] = (), out: StrPath | None = None, **options: Unpack[Options]
) -> InferResult:
    """Learns a `read` from the tests, or from those of `sets`. A file at `out` is kept as NAME.bak."""
    if out is not None and Path(out).is_dir():
        raise UsageError(f"{out}: --out must be a file, such as {Path(out, 'problem.py')}")
    loaded = load_problem(problem, options)
    with opened(loaded, options) as job:
        prepared = prepare(job.executor, loaded, as_list(sets), job.progress)
    examples = examples_of(prepared.tests, loaded.rules.header)
    seconds = _LEAST_SECONDS + _SECONDS_PER_MIB * sum(each.size() for each in examples) // MIB
    try:
        found = learn(examples, Budget(seconds), widen=False, generated=False)
    except NoLayoutError as error:
        return InferResult(loaded.id, "", failure=str(error), warnings=prepared.warnings)
    except OutOfBudgetError:
        failure = f"none was found within {seconds} s"
        return InferResult(loaded.id, "", failure=failure, warnings=prepared.warnings)
    return InferResult(
        loaded.id,
        found.text,
        tuple(SplitTest(name, lines) for name, lines in found.case_lines.items()),
        rules=found.rules,
        weak_rules=found.weak,
        unknown=found.unknown,
        out="" if out is None else str(out),
        warnings=prepared.warnings + (() if out is None else _write(Path(out), found.text.encode())),
    )


def _write(path: Path, source: bytes) -> tuple[str, ...]:
    """Gives a warning if it put aside a file, which may hold the user's own edits."""
    notes: tuple[str, ...] = ()
    try:
        if path.is_file() and (before := path.read_bytes()) not in (b"", source):
            store.write_atomically(kept := path.with_name(path.name + ".bak"), before)
            notes = (f"{path} was there already; it is kept as {kept}",)
        store.write_atomically(path, source)
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    return notes
