"""Cuts a problem's Python module down to what judging needs, so that its generators stay with the teacher."""

import ast
from dataclasses import replace

from judge.core.program import ModuleSource
from judge.programs.python_imports import imported_modules

_USED_BY_THE_JUDGE = frozenset(("check", "read", "preamble", "draw"))


def checking_code(code: ModuleSource) -> ModuleSource:
    """Without comments, and without the definitions and files that judging never reaches."""
    files = dict(code.files)
    statements = [each for each in ast.parse(files[code.module]).body if not _is_aside(each)]
    needed, kept = set(_USED_BY_THE_JUDGE), set[ast.stmt]()
    while added := [each for each in statements if each not in kept and _is_needed(each, needed)]:
        kept.update(added)
        needed |= {node.id for each in added for node in ast.walk(each) if isinstance(node, ast.Name)}
    files[code.module] = "\n".join(ast.unparse(each) for each in statements if each in kept).encode() + b"\n"
    reached = [code.module]
    for name in reached:
        for module in imported_modules(files[name]):
            stem = module.lstrip(".").replace(".", "/")
            endings = (f"/{stem}.py", f"/{stem}/__init__.py")
            reached += [file for file in files if f"/{file}".endswith(endings) and file not in reached]
    return replace(code, files=tuple((name, files[name]) for name in reached))


def _is_aside(statement: ast.stmt) -> bool:
    """A docstring, or what runs only when the file is a script."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def _is_needed(statement: ast.stmt, needed: set[str]) -> bool:
    """A statement that only defines names is needed for their sake. Any other may have an effect."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return statement.name in needed
    if isinstance(statement, ast.Import | ast.ImportFrom):
        names = {(each.asname or each.name).partition(".")[0] for each in statement.names}
        return bool(names & {*needed, "*", "annotations"})
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        if all(isinstance(target, ast.Name) for target in targets):
            return bool(needed.intersection(map(ast.unparse, targets)))
    return True
