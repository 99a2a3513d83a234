"""The framing that a Python file states. It is read from the source, so that none of the user's code runs."""

import ast
from typing import Any, NoReturn

from judge.core.errors import UsageError, did_you_mean
from judge.core.program import ModuleSource
from judge.core.schema import UNSTATED_MAX_CASES, Framing, FramingStyle


def stated_framing(source: ModuleSource) -> Framing | None:
    try:
        statements = ast.parse(dict(source.files)[source.module]).body
    except (SyntaxError, ValueError):  # Loading the module reports it, with its line.
        return None
    constants = _Constants(source.path, statements)
    if "FRAMING" not in constants.nodes:  # The other names may be the author's own.
        return None
    name = constants.text("FRAMING").strip().lower()
    if name not in list(FramingStyle):
        constants.fail("FRAMING", f"there is no framing '{name}'{did_you_mean(name, FramingStyle)}")
    style = FramingStyle(name)
    if style is FramingStyle.SINGLE:
        return Framing()
    sentinel = constants.text("SENTINEL").strip() if style is FramingStyle.SENTINEL else ""
    if style is FramingStyle.SENTINEL and not sentinel:
        constants.fail("FRAMING", 'this framing needs the line that ends the input, as in SENTINEL = "0 0"')
    least = constants.count("MIN_CASES", default=1, least=0)
    most = constants.count("MAX_CASES", default=UNSTATED_MAX_CASES, least=max(1, least))
    return Framing(style, least, most, sentinel)


class _Constants:
    def __init__(self, path: str, statements: list[ast.stmt]) -> None:
        self._path = path
        self.nodes: dict[str, ast.expr] = {}
        for statement in statements:
            if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
                for target in statement.targets if isinstance(statement, ast.Assign) else [statement.target]:
                    self._assign(target, statement.value)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self.nodes[target.id] = value
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=False):
                self._assign(*pair)

    def fail(self, name: str, cause: str) -> NoReturn:
        raise UsageError(f"{self._path}:{self.nodes[name].lineno}: {cause}")

    def text(self, name: str) -> str:
        value = self._value(self.nodes[name]) if name in self.nodes else ""
        if not isinstance(value, str):
            self.fail(name, f"{name} must be a plain string in quotes")
        return value

    def count(self, name: str, default: int, least: int) -> int:
        value = self._value(self.nodes[name]) if name in self.nodes else default
        if not isinstance(value, int | float) or not least <= value < 1e18 or value % 1:
            self.fail(
                name if name in self.nodes else "MIN_CASES",
                f"{name} must be a plain whole number, at least {least}",
            )
        return int(value)

    def _value(self, node: ast.expr, depth: int = 0) -> Any:
        """None unless it is a literal, or modest arithmetic on literals and other constants."""
        if isinstance(node, ast.Constant):
            return node.value
        from judge.schema.parts.formulas import evaluator, names_in  # Most constants are literals.

        try:
            text = ast.unparse(node)
            known = {name: self._value(self.nodes[name], depth + 1) for name in names_in(text) if depth < 10}
            return evaluator(text)(known)
        except (UsageError, LookupError, TypeError, ValueError, ArithmeticError):
            return None
