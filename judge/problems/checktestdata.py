"""Validators in the Checktestdata language. A library turns each into Python, which then runs confined."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.errors import ProblemError
from judge.core.program import Language, Program
from judge.programs.definitions import language_named

_SCRIPT = "validator.ctd"


def checktestdata_program(path: Path, languages: Sequence[Language]) -> Program:
    """It must be `translated` before it is built, which is left until it is needed."""
    files = ((_SCRIPT, path.read_bytes()),)
    return Program(path.name, str(path), language_named("python", languages), files, main=_SCRIPT)


def is_checktestdata(program: Program) -> bool:
    return program.main == _SCRIPT


def translated(program: Program) -> Program:
    if not is_checktestdata(program):
        return program
    from checktestdata.parser import parse  # Slow to load, and few validators need it.
    from checktestdata.tokenizer import tokenize

    try:
        source = parse(tokenize(dict(program.files)[_SCRIPT])).python_code(standalone=True)
    except Exception as error:  # The library has no one class for its errors.
        line = getattr(getattr(error, "token", None), "line", 1)
        raise ProblemError(f"{program.path}:{line}: not valid Checktestdata: {error}") from None
    return replace(program, files=(("main.py", source.encode()),), main="main.py", sources=("main.py",))
