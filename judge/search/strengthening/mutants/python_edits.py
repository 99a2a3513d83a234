"""Small changes to a Python solution, each a mistake that someone could make."""

import ast
import dataclasses
from collections.abc import Iterator

from judge.core.program import Program
from judge.search.strengthening.mutants.mutation import SHOWN_CHARACTERS, Mutation, described, spread

_COMPARISONS: dict[type[ast.AST], tuple[type[ast.cmpop], ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq, ast.Gt),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
_OPERATORS: dict[type[ast.AST], type[ast.operator]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.FloorDiv,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def python_mutations(program: Program, most: int) -> list[Mutation]:
    """Functions that nothing calls are left alone."""
    # Each mutant parses as it is written out, so the syntax check would be a wasted process.
    program = dataclasses.replace(program, language=dataclasses.replace(program.language, compile=()))
    tree = ast.parse(dict(program.files)[program.main])
    found, seen = [], {ast.unparse(tree)}
    for parent, field, index, node in _places(tree, _unused_functions(tree)):
        shown = parent if _needs_context(node, parent) else None
        before = ast.unparse(shown or node)
        for replacement in _replacements(
            node, is_condition=field in ("test", "ifs") and not isinstance(parent, ast.Assert)
        ):
            _put(parent, field, index, replacement)
            source, after = ast.unparse(tree), ast.unparse(shown or replacement)
            _put(parent, field, index, node)
            if source not in seen:
                seen.add(source)
                files = tuple((dict(program.files) | {program.main: source.encode()}).items())
                change = described(before, after)
                found.append(Mutation(node.lineno, change, dataclasses.replace(program, files=files)))
    return spread(sorted(found, key=lambda each: each.line), most)


def _needs_context(node: ast.AST, parent: ast.AST) -> bool:
    """A line may hold the same number twice, so a constant is shown with what is around it, if that fits."""
    if not isinstance(node, ast.Constant):
        return False
    around = ast.unparse(parent)
    return len(around) < SHOWN_CHARACTERS and "\n" not in around


def _put(parent: ast.AST, field: str, index: int | None, node: ast.AST) -> None:
    if index is None:
        setattr(parent, field, node)
    else:
        getattr(parent, field)[index] = node


def _unused_functions(tree: ast.Module) -> set[ast.AST]:
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
    return {node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name not in names}


def _places(
    parent: ast.AST, unused: set[ast.AST]
) -> Iterator[tuple[ast.AST, str, int | None, ast.expr | ast.stmt]]:
    for field, value in ast.iter_fields(parent):
        children = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, node in children:
            if not isinstance(node, ast.AST) or field in ("annotation", "returns") or node in unused:
                continue
            if isinstance(node, ast.expr) and field == "test" and "__name__" in ast.unparse(node):
                continue
            if isinstance(node, ast.expr | ast.AugAssign | ast.Break | ast.Continue):
                yield parent, field, index, node
            yield from _places(node, unused)


def _replacements(node: ast.AST, is_condition: bool) -> Iterator[ast.AST]:
    if is_condition and not isinstance(node, ast.Constant):
        yield from (ast.Constant(True), ast.Constant(False))
    match node:
        case ast.Compare(left, ops, comparators):
            for index, op in enumerate(ops):
                for other in _COMPARISONS[type(op)]:
                    yield ast.Compare(left, [*ops[:index], other(), *ops[index + 1 :]], comparators)
        case ast.BoolOp(op, values):
            yield ast.BoolOp(ast.Or() if isinstance(op, ast.And) else ast.And(), values)
            for index in range(len(values)):
                rest = values[:index] + values[index + 1 :]
                yield ast.BoolOp(op, rest) if len(rest) > 1 else rest[0]
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            yield ast.BinOp(left, _OPERATORS[type(op)](), right)
            if isinstance(op, ast.BitAnd | ast.BitOr):  # On sets of bits, these are conditions.
                yield from (left, right)
        case ast.AugAssign(target, op, value) if type(op) in _OPERATORS:
            yield from (ast.AugAssign(target, _OPERATORS[type(op)](), value), ast.Pass())
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(name, ast.Load()) if name in _OPPOSITES:
            yield ast.Name(_OPPOSITES[name], ast.Load())
        case ast.Break() | ast.Continue():
            yield ast.Pass()
