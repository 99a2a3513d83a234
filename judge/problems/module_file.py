"""A problem's Python module that is a file by itself: a folder's problem.py, or the one that --read names."""

import ast
from dataclasses import replace
from pathlib import Path

from judge.core.errors import UsageError
from judge.core.files import note_inputs
from judge.core.program import ModuleSource
from judge.core.rules import Checker, Rules
from judge.core.schema import Schema
from judge.programs.python_imports import imported_modules

_ARGUMENTS = {"read": 1, "draw": 1, "check": 3}


def lone_module(path: Path) -> ModuleSource:
    """With the modules beside it that it imports."""
    if not path.is_file():
        raise UsageError(f"{path}: no such file")
    root = path.resolve().parent
    files, pending = {path.name: path.read_bytes()}, [path.name]
    for name in pending:
        _parsed(root / name, files[name])
        for module in (each.lstrip(".").replace(".", "/") for each in imported_modules(files[name])):
            for file in (f"{module}.py", f"{module}/__init__.py"):
                if file not in files and (root / file).is_file():
                    files[file] = (root / file).read_bytes()
                    pending.append(file)
    note_inputs(root / name for name in files)
    return ModuleSource(str(root), path.name, tuple(files.items()))


def offered_functions(code: ModuleSource) -> set[str]:
    """Found without running the file, which might be somebody's solution."""
    found = set()
    for node in _parsed(Path(code.path), dict(code.files)[code.module]).body:
        if isinstance(node, ast.FunctionDef):
            names = [each.arg for each in node.args.posonlyargs + node.args.args]
            if len(names) - len(node.args.defaults) <= _ARGUMENTS.get(node.name, -1) <= len(names):
                found.add(node.name)
            if names[:1] == ["rng"]:
                found.add(node.name)
        elif isinstance(node, ast.ImportFrom) and f"{node.module}.py" in dict(code.files):
            found |= {each.asname or each.name for each in node.names} & _ARGUMENTS.keys()
    return found


def with_module(rules: Rules, code: ModuleSource, may_check: bool) -> Rules:
    """The module becomes the format, and with `may_check` its `check` becomes the checker."""
    from judge.schema.reading.stated_framing import stated_framing  # Few problems have a module.

    checker = Checker(function=code) if may_check and "check" in offered_functions(code) else rules.checker
    framing = stated_framing(code) or rules.schema.framing
    return replace(rules, schema=Schema(framing, code), checker=checker)


def _parsed(path: Path, source: bytes) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise UsageError(f"{path}:{error.lineno or 1}: not valid Python: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise UsageError(f"{path}: not valid Python: {error}") from None
