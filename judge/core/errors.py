"""Errors, by whose fault they are. No `JudgeError` is ever a candidate's."""

import contextlib
from collections.abc import Iterable, Iterator


class JudgeError(Exception):
    """Base of every error that the judge raises on purpose. The message is for people."""

    exit_code = 3


class UsageError(JudgeError):
    """Bad arguments or a bad input file."""

    exit_code = 2


class InvalidInputError(UsageError):
    """An input breaks the problem's format or bounds."""

    def __init__(self, rule: str, line: int = 0, case: int | None = None, file: str = "") -> None:
        super().__init__(rule, line, case, file)
        self.rule, self.line, self.case, self.file = rule, line, case, file

    def __str__(self) -> str:
        where = [
            self.file,
            f"case {self.case}" if self.case else "",
            f"line {self.line}" if self.line else "",
        ]
        place = ", ".join(filter(None, where))
        return f"{place}: {self.rule}" if place else self.rule


class ProblemError(JudgeError):
    """One of the problem's own programs failed: a generator, the reference or a checker."""


class DriftError(ProblemError):
    """Generated tests no longer match the committed hashes."""


class InternalError(JudgeError):
    """The judge or the machine failed: a dead worker, a full disk."""


class WorkerDiedError(InternalError):
    """A worker process ended in the middle of a job."""


class UnavailableError(InternalError):
    """This machine lacks a toolchain or the confinement that was asked for."""


class NotRunnableError(Exception):
    """A ready-made executable that this machine cannot start."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an 'unknown name' message: the closest name, or else the choices."""
    import difflib  # Only a mistake needs it.

    by_folded = {name.casefold(): name for name in sorted(known)}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    if close:
        return f"; did you mean '{by_folded[close[0]]}'?"
    return f"; choose from {', '.join(list(by_folded.values())[:20])}" if by_folded else ""


def describe_os_error(error: OSError) -> str:
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if isinstance(error.filename, str) else cause


@contextlib.contextmanager
def users_files() -> Iterator[None]:
    """Within it, a file that cannot be read or written is one that the user named wrongly."""
    try:
        yield
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
