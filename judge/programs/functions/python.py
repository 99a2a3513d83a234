"""Python's driver. It finds the function as the module is loaded, so little is decided here."""

import ast
import json
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.program import Program
from judge.programs.functions.declarations import (
    DRIVER,
    Declaration,
    MisdeclaredError,
    Parameter,
    Target,
    described,
    template,
    with_files,
)

_BLOCKS = (ast.If, ast.Try, ast.With, ast.ExceptHandler)


def parsed(source: str | bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def definitions(node: ast.AST, owner: str = "") -> Iterator[tuple[str, ast.AST]]:
    """The statements of a module and of its classes, each with its class's name."""
    for child in ast.iter_child_nodes(node):
        yield owner, child
        if isinstance(child, _BLOCKS):
            yield from definitions(child, owner)
        elif isinstance(child, ast.ClassDef) and not owner:
            yield from definitions(child, child.name)


def declarations(source: str, grammar: str) -> list[Declaration]:
    found = []
    for owner, node in definitions(parsed(source) or ast.Pass()):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            found.append(_declaration(node, owner))
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names = [each.asname or each.name for each in node.names if isinstance(node, ast.ImportFrom)]
            found += [Declaration(name, node.lineno, owner=owner, takes_any_number=True) for name in names]
        elif isinstance(node, ast.Assign) and isinstance(
            node.value, ast.Lambda | ast.Call | ast.Name | ast.Attribute
        ):
            names = [each.id for each in node.targets if isinstance(each, ast.Name)]
            found += [Declaration(name, node.lineno, owner=owner, takes_any_number=True) for name in names]
    return found[::-1]


def _declaration(node: ast.FunctionDef | ast.AsyncFunctionDef, owner: str) -> Declaration:
    listed = [*node.args.posonlyargs, *node.args.args]
    required = len(listed) - len(node.args.defaults)
    parameters = tuple(Parameter(each.arg, is_optional=at >= required) for at, each in enumerate(listed))
    is_open = bool(node.args.vararg or node.decorator_list)
    return Declaration(
        node.name, node.lineno, parameters[bool(owner) :], owner=owner, takes_any_number=is_open
    )


def without_main(source: str, grammar: str) -> str:
    """The driver passes over stray statements as it loads the module."""
    return source


def driven(target: Target, grammar: str) -> Program:
    if not target.declaration.takes(len(target.signature.arguments)):
        raise MisdeclaredError
    return _launched(target.program, described(target))


def with_main_program(program: Program, script: str, aliases: Sequence[str], uses: Sequence[str]) -> Program:
    """To run `script`, which imports the program under one of the `aliases` and names what it `uses`."""
    task = {"file": program.main, "script": script, "aliases": aliases, "uses": uses}
    return _launched(program, json.dumps(task))


def _launched(program: Program, task: str) -> Program:
    run = tuple(f"{{build}}/{DRIVER}.py" if word == "{main}" else word for word in program.language.run)
    files = {f"{DRIVER}.py": template("driver.py"), f"{DRIVER}.json": task}
    return replace(with_files(program, files), language=replace(program.language, run=run, otherwise=None))
