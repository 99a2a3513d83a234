"""Finds each bug's least size by trying inputs in order of size. The shrinker plays no part."""

import contextlib
import io
import sys
from collections.abc import Sequence
from itertools import chain
from types import CodeType

from benchmarks.bugs.catalogue import Bug
from judge.schema import framing
from judge.schema.kinds.choosing import Menu
from judge.schema.sampling.enumerating import Enumeration
from judge.schema.sampling.generator import Generator

_MOST_WORK = 5_000_000
_FEW = Menu(is_complete=False)


class _Menu(Menu):
    """Every arrangement, but of a wide range only the values nearest zero and the greatest."""

    def integers(self, low: int, high: int, at_least: int = 3, step: int = 1) -> Sequence[int]:
        return _FEW.integers(low, high, max(at_least, 3), step)

    def letters(self, alphabet: str) -> str:
        return alphabet[:3] + " " if " " in alphabet else _FEW.letters(alphabet)


class _WideMenu(_Menu):
    def integers(self, low: int, high: int, at_least: int = 3, step: int = 1) -> Sequence[int]:
        return super().integers(low, high, 200, step)


def least_failure(bug: Bug) -> tuple[str, int]:
    """The first input on which the wrong solution fails, and how many passed before it."""
    syntax = bug.syntax()
    brute, wrong = (compile(bug.files[name], name, "exec") for name in ("brute.py", "wrong.py"))
    roles = Generator(syntax).structure.roles
    tiny = Enumeration(syntax, roles, _WideMenu(is_complete=True)).files(2, 1)
    rest = Enumeration(syntax, roles, _Menu(is_complete=True), most_work=_MOST_WORK).files(100, 3)
    for number, cases in enumerate(chain(tiny, rest)):
        text = framing.join(cases, syntax.framing)
        if _output(brute, text) != _output(wrong, text):
            return text, number
    raise SystemExit(f"{bug.name}: no failure was found")


def _output(program: CodeType, text: str) -> list[str]:
    sys.stdin = io.StringIO(text)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(program, {})
    return output.getvalue().split()
