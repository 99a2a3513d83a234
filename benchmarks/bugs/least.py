"""Finds each bug's least size by trying inputs in order of size. The shrinker plays no part."""

import contextlib
import io
import sys
from collections.abc import Sequence
from types import CodeType
from unittest import mock

from benchmarks.bugs.catalogue import Bug
from judge.formats import framing
from judge.formats.enumerating import Enumeration
from judge.formats.generating import Generator
from judge.formats.kinds.choosing import Menu

_VALUES, _MOST_WORK = 4, 5_000_000


class _Menu(Menu):
    """All of a narrow range; of a wide one, the values nearest zero, and the greatest."""

    def integers(self, low: int, high: int, at_least: int = 3, step: int = 1) -> Sequence[int]:
        return super().integers(low, high, max(at_least, _VALUES), step)


def least_failure(bug: Bug) -> tuple[str, int]:
    """The first input on which the wrong solution fails, and how many passed before it."""
    syntax = bug.syntax()
    brute, wrong = (compile(bug.files[name], name, "exec") for name in ("brute.py", "wrong.py"))
    listing = Enumeration(
        syntax, Generator(syntax).anatomy.roles, _Menu(is_complete=False), most_work=_MOST_WORK
    )
    for number, cases in enumerate(listing.files(100, 3)):
        text = framing.join(cases, syntax.framing)
        if _output(brute, text) != _output(wrong, text):
            return text, number
    raise SystemExit(f"{bug.name}: no failure was found")


def _output(program: CodeType, text: str) -> list[str]:
    with (
        mock.patch.object(sys, "stdin", io.StringIO(text)),
        contextlib.redirect_stdout(io.StringIO()) as output,
    ):
        exec(program, {})
    return output.getvalue().split()
