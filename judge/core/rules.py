"""How a candidate is run and judged."""

from dataclasses import field
from enum import StrEnum
from typing import TYPE_CHECKING

from judge.core.comparison import Comparison
from judge.core.program import ModuleSource, Program
from judge.core.record import record
from judge.core.schema import Schema

if TYPE_CHECKING:
    from judge.core.signature import Signature

DEFAULT_TIME_FACTORS = {"python": 3.0, "pypy": 2.0, "java": 2.0, "javascript": 2.0}
_TIMED_LIKE = dict.fromkeys(("python2", "ruby", "php", "perl", "lua"), "python")
_TIMED_LIKE |= dict.fromkeys(("csharp", "kotlin", "scala"), "java")
_TIMED_LIKE |= {"typescript": "javascript"}
"""Languages that take another's factor, unless they are given their own."""


class CheckerProtocol(StrEnum):
    ICPC = "icpc"
    TESTLIB = "testlib"


class CheckerScores(StrEnum):
    """What becomes of a score from a checker program."""

    IGNORED = "ignored"
    OPTIONAL = "optional"
    REQUIRED = "required"


@record
class Limits:
    time_seconds: float = 2.0
    memory_bytes: int = 256 << 20
    output_bytes: int = 8 << 20
    time_factors: dict[str, float] = field(default_factory=lambda: dict(DEFAULT_TIME_FACTORS))

    def seconds_for(self, language: str) -> float:
        factor = self.time_factors.get(language) or self.time_factors.get(_TIMED_LIKE.get(language, ""), 1.0)
        return round(self.time_seconds * factor, 6)


@record
class Checker:
    comparison: Comparison = Comparison()
    function: ModuleSource | None = None
    """A module whose `check` judges each case."""
    program: Program | None = None
    protocol: CheckerProtocol = CheckerProtocol.ICPC
    args: tuple[str, ...] = ()
    interactive: bool = False
    full_points: float | None = 1.0
    """What the program reports for a perfect answer; None if its points are the score itself."""
    scores: CheckerScores = CheckerScores.OPTIONAL
    seconds: float = 15.0
    after: "Checker | None" = None
    """Judges what a testlib interactor wrote, or is a package's next validator."""
    sees_submission: bool = False
    """Whether the program's working folder holds the candidate's files, which are then in `submitted`."""
    submitted: tuple[tuple[str, bytes], ...] = ()
    is_strict: bool = False
    """Whether a score that its package's format does not define is the checker's fault."""


@record
class Rules:
    limits: Limits = field(default_factory=Limits)
    checker: Checker = Checker()
    header: str | None = None
    """A template such as 'Case {k}:'; empty for none; None to recognise it from each answer."""
    schema: Schema = Schema()
    input_file: str = ""
    output_file: str = ""
    names_every_case: bool = False
    """Whether a checker program is asked about every case that differs, however long that takes."""
    fail_fast: bool = False
    lenient: bool = False
    ignore_prompts: bool = False
    debug: bool = False
    remarks: bool | None = None
    """Whether C and C++ programs are also run in a checked build. By default, a class's are."""
    remark_cost: float = 0
    """The percentage of its score that a program with a remark loses."""
    encoding: str = ""
    """Of files that are not UTF-8; empty to guess it."""
    raw_tests: bool = False
    tests_encoding: str = ""
    """What the tests were converted from, if not Unicode. A program may still print that."""
    code_bytes: int | None = None
    """The most that a program's source files may hold."""
    compile_seconds: float | None = None
    has_exact_output_limit: bool = False
    """Whether standard error counts towards the output limit, and a long answer does not raise it."""
    build_command: str = ""
    run_command: str = ""
    """Shell commands for every candidate that is a folder, in place of the usual ones."""
    stated_function: str = ""
    """The signature as the user gave it, which may leave types out."""
    function: "Signature | None" = None
    """If candidates are functions: the signature, completed from the reference and the tests."""
    drivers: tuple[Program, ...] = ()
    """The problem's own main programs, each built with the candidates in its language."""
