"""The jobs of a problem's author."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Unpack

from judge.api.fresh import GeneratedTest as GeneratedTest
from judge.api.fresh import generate_fresh, warn_of, write_test
from judge.api.job import opened
from judge.api.problems import load_problem
from judge.api.stress import problem_or_none, seed_or_new
from judge.core.errors import (
    DriftError,
    InvalidInputError,
    ProblemError,
    UsageError,
    WorkerDiedError,
    describe_os_error,
)
from judge.core.options import Options, StrPath
from judge.core.text import MIB
from judge.problems import locate
from judge.problems.workspace.case_sets import MAX_CASES
from judge.problems.workspace.loader import read_title

MAX_INPUT_BYTES = 256 * MIB


class ProblemInfo(NamedTuple):
    id: str
    title: str
    folder: Path


class Validation(NamedTuple):
    file: str
    ok: bool
    cases: int
    """0 if only a validator has seen it."""
    message: str
    """The case, line and rule that failed; or, for a valid file, how its layout is loose."""


def list_problems(*, workspace: StrPath | None = None) -> list[ProblemInfo]:
    """The problems of the given or enclosing workspace, then the bundled ones."""
    return [
        ProblemInfo(name, read_title(folder), folder)
        for name, folder in locate.problem_folders(workspace).items()
    ]


def new_problem(name: str, *, like: str | None = None, workspace: StrPath | None = None) -> list[Path]:
    """Writes a small working problem, or a copy of the problem `like`. Returns the new files."""
    from judge.problems.workspace.scaffold import scaffold

    home = Path(workspace) if workspace else locate.own_workspace(None) or Path.cwd()
    source = locate.find_problem(like, home if home.is_dir() else None).resolve() if like else None
    if source and not locate.is_in_workspace(source):
        raise UsageError(f"{like}: only a problem in a workspace can be copied")
    try:
        return scaffold(name, home, source)
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None


def generate(
    problem: StrPath | None,
    *,
    sets: Sequence[str] = (),
    out: StrPath | None = None,
    update_hashes: bool = False,
    count: int | None = None,
    seed: int | None = None,
    reference: StrPath | None = None,
    validator: StrPath | None = None,
    **options: Unpack[Options],
) -> list[GeneratedTest]:
    """Builds the case sets' tests. They lie in the cache, or under `out` as SET/N.in and SET/N.ans.

    With `count`, it writes so many fresh inputs from the format instead. Then `problem` may be None,
    given `read`; and an answer's file exists only if there is a reference. Guesses are issued as warnings.
    """
    if out is not None and Path(out).exists() and not Path(out).is_dir():
        raise UsageError(f"{out}: --out must be a folder")
    if problem is None and not options.get("read"):
        raise UsageError("name a problem, or else --read")
    loaded = problem_or_none(problem, options)
    if count is not None:
        if out is None or sets or update_hashes or not 1 <= count <= MAX_CASES:
            raise UsageError(
                f"--count takes a number up to {MAX_CASES:,} and needs --out; "
                "it does not go with --set or --update-hashes"
            )
        return generate_fresh(loaded, count, seed_or_new(seed), Path(out), reference, validator, options)
    if not loaded.case_sets or seed is not None or reference or validator:
        lack = (
            "--seed, --reference and --validator go with --count"
            if loaded.case_sets
            else "there are no case sets"
        )
        raise UsageError(f"{lack}; `--count N --out DIR` writes fresh inputs from the format")
    with opened(loaded, options) as job:
        prepared = job.prepared(sets, update_hashes=update_hashes)
    if prepared.edited:
        raise DriftError(prepared.warnings[-1])
    tests = [GeneratedTest(t.name, Path(t.input.path), Path(t.answer.path)) for t in prepared.tests]
    if out is None:
        return tests
    return [
        write_test(Path(out), test.name, test.input.read_bytes(), test.answer.read_bytes()) for test in tests
    ]


def solve(problem: StrPath, data: str | bytes, **options: Unpack[Options]) -> str:
    """The reference's output for an input, which is validated first."""
    from judge.problems.generation.reference import solve_job

    loaded = load_problem(problem, options)
    if loaded.reference is None:
        raise UsageError(f"{problem} has no reference solution")
    if loaded.rules.checker.interactive:
        raise UsageError(f"{problem} is interactive, so an input alone has no answer")
    with opened(loaded, options) as job:
        content = data.encode() if isinstance(data, str) else data
        return (
            job.executor.submit(solve_job, loaded.rules, loaded.reference, content, "standard input")
            .result()
            .decode("utf-8", "surrogateescape")
        )


def validate(
    problem: StrPath | None,
    files: StrPath | Sequence[StrPath],
    *,
    strict: bool = False,
    **options: Unpack[Options],
) -> list[Validation]:
    """Checks inputs by the problem's `read` and its validators. With `read`, `problem` may be None.

    With no files, it checks the problem's own tests. `strict` also refuses CRLF, a BOM and stray white space.
    """
    from judge.problems.generation.framing_guess import with_guessed_framing
    from judge.problems.generation.validating import validate_job
    from judge.problems.validation import validators_for

    if problem is None and not options.get("read"):
        raise UsageError("name a problem, or else --read")
    loaded, results = problem_or_none(problem, options), []
    names = [str(files)] if isinstance(files, str | Path) else list(map(str, files))
    tests = [] if names or not loaded.tests else [each for each in loaded.tests if not each.made_by]
    if not names and not tests:
        raise UsageError("name the inputs to validate")
    inputs = [(name, name, None) for name in names] + [(test.name, test.input.path, test) for test in tests]
    held = {name: read_input(name) for name in names if not os.path.isfile(name)}  # A pipe is read once.
    with opened(loaded, options) as job:
        known = [held[name] if name in held else read_input(name) for name in names[:8]]
        loaded = with_guessed_framing(job.executor, loaded, [] if loaded.tests else known)
        for name, path, test in inputs:
            data, validators = held[path] if path in held else read_input(path), validators_for(loaded, test)
            try:
                cases, note = job.executor.submit(
                    validate_job, loaded.rules, validators, data, strict
                ).result()
                results.append(Validation(name, True, cases, note))
            except InvalidInputError as error:
                results.append(Validation(name, False, 0, str(error)))
            except WorkerDiedError as error:
                raise ProblemError(f"while reading {name}, {error}") from None
    warn_of(loaded.warnings)
    return results


def read_input(file: str) -> bytes:
    """A file, or standard input for '-'."""
    try:
        with open(0 if file == "-" else file, "rb", closefd=file != "-") as stream:
            data = stream.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    if len(data) > MAX_INPUT_BYTES:
        raise UsageError(f"{file}: an input may be at most {MAX_INPUT_BYTES // MIB} MiB")
    return data
