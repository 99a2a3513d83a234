"""The jobs of a problem's author."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Unpack

from judge import store
from judge.api.job import opened
from judge.api.problems import load_problem
from judge.errors import (
    DriftError,
    InvalidInputError,
    ProblemError,
    UsageError,
    WorkerDiedError,
    describe_os_error,
)
from judge.model.problem import Problem
from judge.options import Options, StrPath
from judge.problems import locate
from judge.problems.workspace.loader import read_title
from judge.text import MIB

MAX_INPUT_BYTES = 256 * MIB


class ProblemInfo(NamedTuple):
    id: str
    title: str
    folder: Path


class GeneratedTest(NamedTuple):
    name: str
    input: Path
    answer: Path


class Validation(NamedTuple):
    file: str
    ok: bool
    cases: int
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
    problem: StrPath,
    *,
    sets: Sequence[str] = (),
    out: StrPath | None = None,
    update_hashes: bool = False,
    **options: Unpack[Options],
) -> list[GeneratedTest]:
    """Builds inputs and answers. They lie in the cache, or under `out` as SET/N.in and SET/N.ans."""
    if out is not None and Path(out).exists() and not Path(out).is_dir():
        raise UsageError(f"{out}: --out must be a folder")
    with opened(_with_case_sets(problem, options), options) as job:
        suite = job.suite(sets, update_hashes=update_hashes)
        if suite.edited:
            raise DriftError(suite.warnings[-1])
        tests = [
            GeneratedTest(test.name, Path(test.input.path), Path(test.answer.path))
            for test in suite.root.tests()
        ]
        if out is None:
            return tests
        copies = [
            GeneratedTest(test.name, Path(out, f"{test.name}.in"), Path(out, f"{test.name}.ans"))
            for test in tests
        ]
        for test, copy in zip(tests, copies, strict=True):
            store.write_atomically(copy.input, test.input.read_bytes())
            store.write_atomically(copy.answer, test.answer.read_bytes())
        return copies


def solve(problem: StrPath, data: str | bytes, **options: Unpack[Options]) -> str:
    """The reference's output for an input, which is validated first."""
    from judge.generation.reference import solve_job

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
    problem: StrPath, files: StrPath | Sequence[StrPath], *, strict: bool = False, **options: Unpack[Options]
) -> list[Validation]:
    """Checks inputs' format and bounds. `strict` also refuses CRLF, a BOM and stray white space."""
    from judge.generation.reference import validate_job

    loaded, results = _with_case_sets(problem, options), []
    with opened(loaded, options) as job:
        for file in map(str, [files] if isinstance(files, str | Path) else files):
            try:
                cases, note = job.executor.submit(
                    validate_job, loaded.rules, read_input(file), file, strict
                ).result()
                results.append(Validation(file, True, cases, note))
            except InvalidInputError as error:
                results.append(
                    Validation(file, False, 0, str(InvalidInputError(error.rule, error.line, error.case)))
                )
            except WorkerDiedError as error:
                raise ProblemError(f"while reading {file}, {error}") from None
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


def _with_case_sets(name: StrPath, options: Options) -> Problem:
    problem = load_problem(name, options)
    if not problem.workspace:
        advice = (
            "; `judge audit` runs a package's input validators" if problem.has_labelled_submissions else ""
        )
        raise UsageError(f"{name}: this needs a problem in a workspace, with case sets and a `read`{advice}")
    return problem
