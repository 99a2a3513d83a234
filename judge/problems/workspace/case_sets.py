"""Reads a case set's YAML file."""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from judge.core.case_sets import (
    CaseSet,
    CaseSize,
    Entry,
    EntryParameter,
    NarrowedRange,
    ParameterKind,
    Recipe,
    SetBounds,
    SetRule,
    WrittenValue,
)
from judge.core.errors import UsageError
from judge.core.program import Language
from judge.core.text import one_line
from judge.core.yaml_reader import NUMBER, Node, check_format, load_yaml
from judge.problems.settings import SCORING_KEYS, program_at, read_scoring

MAX_CASES = 100_000
_MOST_DIGITS = 300
_SIGNS = str.maketrans({"^": "**", "≤": "<=", "≥": ">=", "≠": "!=", "\N{MINUS SIGN}": "-", "·": "*"})
_KEYS_BY_KIND = {
    "input": ("input", "expected", "note"),
    "generator": ("generator", "seed", "count", "params", "note"),
    "shape": ("shape", "size", "bounds", "seed", "count", "note"),
    "program": ("program", "args", "seed", "count", "note"),
}


def set_name(path: Path) -> str:
    """Empty if the file is no YAML. An editor may have added .txt to its name."""
    found = re.fullmatch(r"(.+)\.ya?ml(\.txt)?", path.name, re.IGNORECASE)
    return found[1] if found else ""


def read_case_set(
    path: Path, set_names: Sequence[str], generators: Path, languages: Sequence[Language]
) -> CaseSet:
    root = load_yaml(path)
    keys = root.mapping(("format", "description", "cases", "mix", "tests", "bounds", *SCORING_KEYS))
    check_format(keys)
    if ("cases" in keys) == ("tests" in keys):
        root.fail("a case set needs either `cases`, or `tests` with `cases` in each")
    recipes, total, bounds = [], 0, _bounds(keys)
    for test in keys["tests"].items() if "tests" in keys else [root]:
        parts = keys if test is root else test.mapping(("cases", "mix", "note"))
        if "cases" not in parts or not parts["cases"].items():
            test.fail("`cases` must list at least one case")
        entries = []
        for node in parts["cases"].items():
            entries.append(_entry(node, generators, languages))
            if (total := total + entries[-1].count * (len(entries[-1].shapes) or 1)) > MAX_CASES:
                node.fail(f"a case set may hold at most {MAX_CASES:,} cases")
        recipes.append(Recipe(tuple(entries), "mix" in parts and parts["mix"].boolean(), bounds))
    if not recipes:
        keys["tests"].fail("`tests` must list at least one test")
    return CaseSet(set_name(path), str(path), tuple(recipes), read_scoring(keys, set_names))


def _entry(node: Node, generators: Path, languages: Sequence[Language]) -> Entry:
    keys = node.mapping({key for known in _KEYS_BY_KIND.values() for key in known})
    kinds = [kind for kind in _KEYS_BY_KIND if kind in keys]
    if len(kinds) != 1:
        node.fail("a case needs exactly one of `input`, `shape`, `generator` and `program`")
    for key, value in keys.items():
        if key not in _KEYS_BY_KIND[kinds[0]]:
            value.fail(f"`{key}` does not go with `{kinds[0]}`")
    if "input" in keys:
        source = keys["input"]
        expected = keys["expected"].verbatim() if "expected" in keys else None
        return Entry(node.line, source.verbatim(), source.line + (source.style == "|"), expected)
    seed = str(keys["seed"].integer(-(10**30), 10**30)) if "seed" in keys else "0"
    count = keys["count"].integer(1, MAX_CASES) if "count" in keys else 1
    if "shape" in keys:
        if not (shapes := tuple(each.lower() for each in keys["shape"].texts())):
            keys["shape"].fail("`shape` names no shape")
        size = keys["size"].member(CaseSize) if "size" in keys else CaseSize.ANY
        return Entry(node.line, seed=seed, count=count, shapes=shapes, size=size, bounds=_bounds(keys))
    if "program" in keys:
        args = keys["args"].words() if "args" in keys else ()
        program = program_at(keys["program"], generators, languages)
        return Entry(node.line, program=program, args=args, seed=seed, count=count)
    given = keys["params"].mapping() if "params" in keys else {}
    params = tuple(_parameter(name, given[name]) for name in sorted(given))
    return Entry(
        keys["generator"].line, generator=keys["generator"].text(), seed=seed, count=count, params=params
    )


def _bounds(keys: dict[str, Node]) -> SetBounds:
    """Ranges by name, a rule, or a list of either."""
    if "bounds" not in keys:
        return ()
    items = keys["bounds"].items() if isinstance(keys["bounds"].value, list) else [keys["bounds"]]
    bounds: list[NarrowedRange | SetRule] = []
    for item in items:
        if isinstance(item.value, str) and not item.is_empty:
            bounds.append(_rule(item.text(), item))
        else:
            bounds += [_range(name, node) for name, node in sorted(item.mapping().items())]
    return tuple(bounds)


def _range(name: str, node: Node) -> NarrowedRange | SetRule:
    given = _parameter(name, node)
    ends = [value.text for value in given.values]
    if given.kind not in (ParameterKind.VALUE, ParameterKind.RANGE):
        node.fail(f"the bounds of `{name}` must be a number, or a range such as 1..1000 or n-1..2*n")
    if all(map(NUMBER.fullmatch, ends)):
        return NarrowedRange(name, _number(ends[0], node), _number(ends[-1], node), node.line)
    low, dots, high = (each.strip() for each in node.text().partition(".."))
    return _rule(f"{low} <= {name} <= {high}" if dots else f"{name} == {low}", node)


def _rule(written: str, node: Node) -> SetRule:
    from judge.schema.parts.formulas import evaluator, is_condition  # Most sets have no rule.

    text = re.sub(r"(?<![<>=!])=(?!=)", "==", written.strip()).translate(_SIGNS)
    try:
        evaluator(text)
    except UsageError as error:
        node.fail(str(error))
    if not is_condition(text):
        node.fail(f"'{one_line(written, 60)}' is no rule: write one as in m = n - 1, and several as a list")
    return SetRule(text, node.line)


def _number(text: str, node: Node) -> float:
    """Exact if it is whole, as 1e18 is."""
    value = Decimal(text.replace("_", ""))
    if abs(value.adjusted()) > _MOST_DIGITS:
        node.fail(f"a bound may have at most {_MOST_DIGITS} digits")
    return int(value) if value == int(value) else float(value)


def _parameter(name: str, node: Node) -> EntryParameter:
    def value(scalar: Node) -> WrittenValue:
        return WrittenValue(scalar.text(), bool(scalar.style))

    if isinstance(node.value, list):
        if not node.value:
            node.fail(f"`{name}` lists no choices")
        return EntryParameter(name, ParameterKind.CHOICE, tuple(map(value, node.value)), node.line)
    if isinstance(node.value, dict):
        keys = node.mapping(("min", "max", "list"))
        if set(keys) == {"list"}:
            return EntryParameter(
                name, ParameterKind.LIST, tuple(map(value, keys["list"].items())), node.line
            )
        if set(keys) != {"min", "max"}:
            node.fail(f"`{name}` needs both `min` and `max`, or else `list`")
        ends = [keys["min"].text(), keys["max"].text()]
    else:
        ends = re.split(r" *\.\. *", node.value)
        if node.style or len(ends) != 2 or not all(map(NUMBER.fullmatch, ends)):
            return EntryParameter(name, ParameterKind.VALUE, (value(node),), node.line)
    low, high = ends
    if not all(map(NUMBER.fullmatch, ends)) or float(low.replace("_", "")) > float(high.replace("_", "")):
        node.fail(f"the range of `{name}` must run from a number up to a number, not from {low} to {high}")
    return EntryParameter(name, ParameterKind.RANGE, (WrittenValue(low), WrittenValue(high)), node.line)
