"""Parses Python, and finds what it imports. Nothing is run."""

import ast
import re
import warnings


def parse_python(source: str | bytes) -> ast.Module | None:
    """None if this version of Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def imported_modules(source: str | bytes) -> list[str]:
    """Every dotted name that may be a module, each after its parents. A relative one keeps its dots.

    `from a.b import c` gives a, a.b and a.b.c. Imports inside functions count too.
    """
    text = source if isinstance(source, str) else source.decode("utf-8", "replace")
    if "import" not in text:
        return []
    trees = [parse_python(source)]
    if trees == [None]:  # The imports of another version of Python still parse one by one.
        statements = re.findall(r"(?m)(?:^|[;:])[ \t]*((?:from|import)\b[^\n;(]*(?:\([^()]*\))?)", text)
        trees = [parse_python(statement) for statement in statements]
    names: list[str] = []
    for node in (node for tree in trees if tree for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            names += [name for alias in node.names for name in _with_parents(alias.name)]
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                dotted = f"{node.module or ''}.{alias.name}".removesuffix("*").strip(".")
                names += ["." * node.level + name for name in _with_parents(dotted) if name]
    return list(dict.fromkeys(names))


def _with_parents(dotted: str) -> list[str]:
    parts = dotted.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]
