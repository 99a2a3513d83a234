"""Turns a Python callable into a program, so that it is run, limited and confined like any reference."""

import contextlib
import inspect
import os
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import cloudpickle

from judge.core.errors import UsageError
from judge.core.program import Language, Program
from judge.programs.definitions import language_named

_SOURCE = """\
import pickle, sys
sys.path[:0] = {paths!r}
_function = pickle.loads({pickled!r})
def {name}({parameters}){result}:
    {examples!r}
    {body}
"""


def program_of(function: Callable[..., Any], languages: Sequence[Language]) -> Program:
    """It runs on this interpreter, and may import what the caller can."""
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "reference"
    paths = [os.path.abspath(each) for each in sys.path if os.path.exists(each or ".")]
    module = inspect.getmodule(function)
    home = getattr(module, "__file__", None)
    by_value = module if home and not home.startswith((sys.prefix, sys.base_prefix)) else None
    try:
        if by_value:  # Importing a module of tests again would run it, and may not even be possible.
            cloudpickle.register_pickle_by_value(by_value)
        pickled = cloudpickle.dumps(function)
    except Exception as error:
        raise UsageError(f"the reference {name} cannot be sent to another process: {error}") from None
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(by_value)
    source = _SOURCE.format(paths=paths, pickled=pickled, name=name, **_declaration(function))
    python = language_named("python", languages)
    language = replace(
        python,
        compile=(),
        run=(sys.executable, *python.run[1:]),
        readable=(*python.readable, *paths, *filter(None, [home and os.path.dirname(home)])),
    )
    return Program(
        name, name, language, (("main.py", source.encode()),), "main.py", ("main.py",), function=name
    )


def _declaration(function: Callable[..., Any]) -> dict[str, str]:
    """The parts of a function that stands for it, and from which its signature and examples are read."""
    examples = inspect.getdoc(function) or ""
    try:
        signature = inspect.signature(function)
    except ValueError:  # One that is built in may not tell.
        return {
            "parameters": "*arguments",
            "result": "",
            "examples": examples,
            "body": "return _function(*arguments)",
        }
    needed = [
        each
        for each in signature.parameters.values()
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD) and each.default is each.empty
    ]
    returns = _annotation(signature.return_annotation, " -> ")
    with contextlib.suppress(OSError, TypeError):
        is_procedure = inspect.isfunction(function) and function.__name__ != "<lambda>"
        words = textwrap.dedent(inspect.getsource(function)).split()
        returns = returns or (" -> None" if is_procedure and not {"return", "yield"} & set(words) else "")
    return {
        "parameters": ", ".join(
            [*(each.name + _annotation(each.annotation, ": ") for each in needed), "*_more"]
        ),
        "result": returns,
        "examples": examples,
        "body": f"return _function({''.join(each.name + ', ' for each in needed)}*_more)",
    }


def _annotation(value: Any, before: str) -> str:
    if value is inspect.Parameter.empty:
        return ""
    return before + repr(value if isinstance(value, str) else inspect.formatannotation(value))
