"""Completes a problem whose candidates are functions: its signature, its schema and its checker."""

import ast
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.comparison import Comparison, ComparisonKind
from judge.core.errors import UsageError
from judge.core.problem import Problem, Test
from judge.core.program import Program
from judge.core.rules import Checker
from judge.core.signature import (
    ANY,
    NONE,
    SEQUENCES,
    Argument,
    Signature,
    Sort,
    ValueType,
    parse_signature,
    signature_of,
)
from judge.core.text import count
from judge.programs.functions import python
from judge.programs.functions.adapters import found_in, grammar_of, lack_of, named_in
from judge.programs.functions.examples import ExampleCall, calls_in, read_test
from judge.programs.functions.native_types import declared_signature
from judge.schema.values.calls import as_json, misfit, schema_of, type_of

TOLERANCE = 1e-6
_CHANGING_METHODS = "add append clear discard extend insert pop popitem remove reverse setdefault sort update"
_MOST_LEARNED = 200


def completed(problem: Problem, named: Sequence[Program], has_read: bool) -> Problem:
    """It may be called again once more is known. `named` are candidates that were given as FILE:NAME.

    Each type comes from the first that states it: the user, the reference, the tests, the reference's own
    examples, a candidate.
    """
    rules, reference = problem.rules, problem.reference
    stated = parse_signature(rules.stated_function) if rules.stated_function else None
    own = reference.function if reference else ""
    name = stated.name if stated else (own or named[0].function).rpartition(".")[2]
    read = {} if rules.drivers else {each.name: read_test(each, rules.encoding) for each in _written(problem)}
    tested = [call for _, call in read.values()]
    shown = calls_in(reference, own.rpartition(".")[2] or name)
    if own and reference:
        _require_function(reference)
    declared = _declared(reference, own or name)
    known = [stated, declared, rules.function, _shown_by(tested), _shown_by(shown)]
    signature = _merged(name, [*known, *(_declared(each, each.function) for each in named[:1])])
    if tested and not (stated and stated.arguments) and _may_be_left_out(reference, own or name, tested[0]):
        signature = signature._replace(arguments=signature.arguments[: len(tested[0].arguments)])
    if signature.result == NONE and not signature.changed:
        signature = signature._replace(changed=_changed_by(signature, reference, own or name))
    for test in _written(problem) if read else ():
        _check_test(test, read[test.name][1], signature)
    schema = rules.schema if has_read else replace(schema_of(signature), source=rules.schema.source)
    if problem.bounds and signature.arguments and not has_read:
        from judge.schema.values.bounding import bounded_schema  # It brings in what reads statements.

        schema = replace(bounded_schema(signature, problem.bounds), source=schema.source)
        problem = replace(problem, bounds="")
    rules = replace(rules, function=signature, schema=schema, header="", checker=_for_values(rules.checker))
    tests = problem.tests.with_tests(lambda test: read[test.name][0] if test.name in read else test)
    warnings = dict.fromkeys([*problem.warnings, *_guesses(signature, stated, reference)])
    return replace(problem, rules=rules, tests=tests, warnings=tuple(warnings))


def _guesses(signature: Signature, stated: Signature | None, reference: Program | None) -> Iterator[str]:
    if not reference:  # Then only the tests' own calls are made, and their answers say what is judged.
        return
    if unknown := [each.name for each in signature.arguments if Sort.ANY in each.type.sorts()]:
        yield f"nothing states the whole type of {', '.join(unknown)}, so integers are tried"
    if signature.changed and not (stated and stated.changed):
        changed = " and ".join(signature.arguments[at].name for at in signature.changed)
        yield f"{signature.name} returns nothing, so what it leaves in {changed} is judged"


def _require_function(reference: Program) -> None:
    if not found_in(reference, reference.function) and reference.sources and grammar_of(reference.language):
        raise UsageError(lack_of(reference, f"`{reference.function}`"))


def _written(problem: Problem) -> list[Test]:
    return [test for test in problem.tests if test.input.path != os.devnull]


def _for_values(checker: Checker) -> Checker:
    """A comparison of text gives way to one of values, with its tolerances."""
    rule = checker.comparison
    if checker.program or checker.function or rule.kind not in (ComparisonKind.LINES, ComparisonKind.FLOAT):
        return checker
    absolute, relative = (
        (TOLERANCE, TOLERANCE) if rule.kind is ComparisonKind.LINES else (rule.absolute, rule.relative)
    )
    return Checker(Comparison(ComparisonKind.JSON, absolute, relative, rule.ignore_case))


def _check_test(test: Test, call: ExampleCall, signature: Signature) -> None:
    """A test that does not fit the signature is the problem's fault, and must not fail a candidate."""
    where = test.input.path
    if call.name and call.name != signature.name:
        raise UsageError(f"{where}: it calls {call.name}, but the function is {signature}")
    if len(call.arguments) != len(signature.arguments):
        given = count(len(call.arguments), "value")
        raise UsageError(f"{where}: it has {given}, but must have one line for each argument of {signature}")
    for number, ((name, kind), value) in enumerate(zip(signature.arguments, call.arguments, strict=True), 1):
        if fault := misfit(kind, as_json(value)):
            raise UsageError(
                f"{where}:{1 if call.name else number}: in {name}, {fault}; the function is {signature}"
            )


def _shown_by(calls: Sequence[ExampleCall]) -> Signature | None:
    """Of calls with different numbers of arguments, those with the most are taken."""
    if not calls:
        return None
    most = max(len(call.arguments) for call in calls)
    columns = zip(*(call.arguments for call in calls if len(call.arguments) == most), strict=True)
    arguments = (Argument(f"argument{at}", type_of(column)) for at, column in enumerate(columns, 1))
    result = type_of([value for call in calls[:_MOST_LEARNED] for value in call.results])
    return Signature("", tuple(arguments), ANY if result == NONE else result)


def _merged(name: str, known: Sequence[Signature | None]) -> Signature:
    signatures = [each for each in known if each]
    first = next((each for each in signatures if each.arguments), Signature(name))
    arguments = [
        Argument(
            argument.name,
            _filled([each.arguments[at].type for each in signatures if at < len(each.arguments)]),
        )
        for at, argument in enumerate(first.arguments)
    ]
    changed = next((each.changed for each in signatures if each.result != ANY), ())
    return Signature(name, tuple(arguments), _filled([each.result for each in signatures]), changed)


def _filled(types: Sequence[ValueType]) -> ValueType:
    """The first, with what it leaves unstated taken from the others."""
    first, *others = [each for each in types if each != ANY] or [ANY]
    kin = SEQUENCES if first.sort in SEQUENCES else (first.sort,)
    alike = [each.parts for each in others if each.sort in kin and len(each.parts) == len(first.parts)]
    if first.sort is Sort.UNION:
        return first
    return first._replace(parts=tuple(map(_filled, zip(first.parts, *alike, strict=True))))


def _definition(program: Program | None, name: str) -> ast.FunctionDef | None:
    if not program or grammar_of(program.language) != "python":
        return None
    lines = [each.line for _, each in named_in(program, name)]
    nodes = python.definitions(python.parsed(program.text_of(program.main)) or ast.Pass())
    by_line = {node.lineno: node for _, node in nodes if isinstance(node, ast.FunctionDef)}
    return next(filter(None, map(by_line.get, lines)), None)


def _declared(program: Program | None, name: str) -> Signature | None:
    if node := _definition(program, name):
        signature = signature_of(node, is_strict=False)
        gives = any(
            isinstance(x, ast.Yield | ast.YieldFrom) or (isinstance(x, ast.Return) and x.value)
            for x in ast.walk(node)
        )
        return signature if gives or node.returns else signature._replace(result=NONE)
    found = named_in(program, name) if program else []
    return declared_signature(found[0][1], grammar_of(program.language)) if program and found else None


def _may_be_left_out(reference: Program | None, name: str, call: ExampleCall) -> bool:
    """Whether the reference has defaults for the arguments that the tests lack."""
    found = named_in(reference, name) if reference else []
    return any(each.takes(len(call.arguments)) for _, each in found)


def _changed_by(signature: Signature, reference: Program | None, name: str) -> tuple[int, ...]:
    """The arguments that a Python reference is seen to change; else the first that can be changed."""
    changeable, touched = signature.changeable(), set()
    for node in ast.walk(definition := _definition(reference, name) or ast.Pass()):
        is_stored = isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
        if is_stored or (isinstance(node, ast.Attribute) and node.attr in _CHANGING_METHODS.split()):
            while isinstance(node, ast.Subscript | ast.Attribute):
                node = node.value
            touched.add(getattr(node, "id", ""))
    names = (
        [each.name for each in signature_of(definition, False).arguments]
        if isinstance(definition, ast.FunctionDef)
        else []
    )
    changed = (
        tuple(at for at, each in enumerate(names[: len(signature.arguments)]) if each in touched)
        or changeable[:1]
    )
    if not changed and signature.arguments:
        raise UsageError(
            f"{signature} returns nothing and can change no argument, so there is nothing to judge"
        )
    return changed
