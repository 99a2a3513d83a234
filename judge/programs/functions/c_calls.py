"""Writes one call in C or C++: which parameter gets which argument or length, and what is printed."""

import re
from typing import NamedTuple

from judge.core.signature import SEQUENCES, Sort, ValueType, is_same_name
from judge.programs.functions.declarations import MisdeclaredError, Target, quoted

_INTEGER = r"(const )?((un)?signed|long|short|int|(std::)?s?size_t|u?int\d+_t|ll| )+"


class CallCode(NamedTuple):
    types: list[str]
    """Typedefs, which must come while the program's macros still hold."""
    statements: list[str]


class _Layout(NamedTuple):
    """A type as arrays within arrays, down to an element."""

    element: str
    """NUMBER, STRING, LIST or TREE, as the macros are named; or VALUE, for C++'s own types."""
    depth: int


def _layout(written: str, kind: ValueType, is_cpp: bool) -> _Layout:
    base, stars = written.rstrip("*& "), written.rpartition(">")[2].count("*")
    if not stars:
        return _Layout("VALUE" if is_cpp else "NUMBER", 0)
    if node := re.search(r"\b(List|Tree)Node$", base):
        return _Layout(node[1].upper(), stars - 1)
    if re.fullmatch(r"(const )?char", base) and stars > _nesting(kind):
        return _Layout("STRING", stars - 1)
    return _Layout("VALUE" if is_cpp else "NUMBER", stars)


def _nesting(kind: ValueType) -> int:
    inner = max(map(_nesting, kind.parts), default=0)
    return inner + (kind.sort in (*SEQUENCES, Sort.TUPLE))


def call_code(target: Target, types: list[str], is_cpp: bool) -> CallCode:
    """`types` are those of the parameters."""
    declaration, signature = target.declaration, target.signature
    result = _layout(declaration.result, signature.result, is_cpp)
    spare = len(types) - len(signature.arguments)
    outputs = 0
    while outputs < min(result.depth, spare) and types[-1 - outputs].endswith(("*", "&")):
        outputs += 1
    places, sizes = _places(target, types[: len(types) - outputs], is_cpp)
    used = [*places, *sizes, *range(len(types) - outputs, len(types))]
    code = CallCode([], [])
    for at in sorted(used):
        base = re.sub(r"^const |[*&]+$", "", types[at])
        stars = types[at].rpartition(">")[2].count("*")
        stars -= at >= len(types) - outputs and types[at].endswith("*")
        code.types.append(f"typedef {base} {'*' * stars}judge_type{at};")
        code.statements.append(f"judge_type{at} judge_{at} = {f'judge_type{at}()' if is_cpp else 0};")
    for at, index in places.items():
        name, kind = signature.arguments[index]
        code.statements.append(f"judge_about({quoted(name)}, {quoted(types[at])}, &judge_call[{index}]);")
        code.statements.append(
            _reading(f"judge_{at}", _layout(types[at], kind, is_cpp), f"judge_call[{index}]")
        )
    code.statements.extend(_sizing(at, types[at], *sizes[at]) for at in sizes)
    passed = [_passed(code, at, types[at], at >= len(types) - outputs) for at in sorted(used)]
    owner = declaration.owner
    callee = f"(new {owner}())->" if declaration.needs_instance else f"{owner}::" if is_cpp else ""
    call = f"{callee}{declaration.name}({', '.join(passed)});"
    if signature.changed:
        code.statements.extend([call, *_changed(target, types, places, is_cpp)])
        return code
    lengths = [f"judge_{len(types) - outputs}", f"judge_{len(types) - 1}[judge_i0]"][:outputs]
    if not outputs and signature.result.sort is Sort.TUPLE:
        lengths = [str(len(signature.result.parts))]
    if len(lengths) < result.depth:
        lacking = "int **returnColumnSizes" if lengths else "int *returnSize"
        raise MisdeclaredError(f"returns an array and has no last parameter `{lacking}` for its length")
    code.statements.append(f"{'auto' if is_cpp else '__auto_type'} judge_result = {call}")
    code.statements.append(_writing("judge_result", result, lengths))
    return code


def _places(
    target: Target, types: list[str], is_cpp: bool
) -> tuple[dict[int, int], dict[int, tuple[int, int]]]:
    """By parameter: the argument that it takes; or the argument, and the depth, whose length it takes."""
    arguments, declared = target.signature.arguments, target.declaration.parameters
    places, sizes = dict[int, int](), dict[int, tuple[int, int]]()
    unsized: list[tuple[int, int]] = []
    for at, written in enumerate(types):
        index, spare = len(places), len(types) - len(arguments) - len(sizes)
        coming = arguments[index] if index < len(arguments) else None
        is_integer = re.fullmatch(_INTEGER, written.rstrip("*")) is not None and spare > 0
        is_size = is_integer and not (coming and is_same_name(coming.name, declared[at].name))
        is_next_pointer = at + 1 < len(types) and types[at + 1].endswith("*")
        if is_size and unsized and (unsized[0][1] or "*" not in written):
            sizes[at] = unsized.pop(0)
        elif is_size and coming and _nesting(coming.type) and "*" not in written and is_next_pointer:
            sizes[at] = (index, 0)
        elif coming:
            places[at], layout = index, _layout(written, coming.type, is_cpp)
            depth = layout.depth or (layout.element == "STRING" and index == len(arguments) - 1)
            unsized = [
                (index, level) for level in range(min(depth, 2)) if (index, level) not in sizes.values()
            ] or unsized
        elif not declared[at].is_optional:
            raise MisdeclaredError
    if len(places) < len(arguments):
        raise MisdeclaredError
    return places, sizes


def _sizing(at: int, written: str, index: int, level: int) -> str:
    given = f"judge_call[{index}]"
    if not level:
        return f"judge_{at} = {given}.size;"
    if "*" not in written:
        return f"judge_{at} = {given}.size ? {given}.items[0].size : 0;"
    return f"JUDGE_EACH(judge_{at}, {given}, judge_i0) judge_{at}[judge_i0] = {given}.items[judge_i0].size;"


def _passed(code: CallCode, at: int, written: str, is_output: bool) -> str:
    if is_output:
        return f"&judge_{at}" if written.endswith("*") else f"judge_{at}"
    if written.endswith("&&"):
        return f"std::move(judge_{at})"
    if not (written.startswith("const ") and written.endswith("**")):
        return f"judge_{at}"
    code.types.append(f"typedef {written} judge_constant{at};")
    return f"(judge_constant{at}) judge_{at}"


def _reading(variable: str, layout: _Layout, given: str) -> str:
    if not layout.depth:
        return f"JUDGE_READ_{layout.element}({variable}, &{given});"
    index = f"judge_i{layout.depth}"
    inner = _reading(
        f"{variable}[{index}]", layout._replace(depth=layout.depth - 1), f"{given}.items[{index}]"
    )
    return f"JUDGE_EACH({variable}, {given}, {index}) {{ {inner} }}"


def _writing(variable: str, layout: _Layout, lengths: list[str], level: int = 0) -> str:
    if level == layout.depth:
        return f"JUDGE_WRITE_{layout.element}({variable});"
    index = f"judge_i{level}"
    inner = _writing(f"{variable}[{index}]", layout, lengths, level + 1)
    loop = f"for (long long {index} = 0; {index} < (long long) {lengths[level]}; {index}++)"
    return f'judge_put("["); {loop} {{ if ({index}) judge_put(", "); {inner} }} judge_put("]");'


def _changed(target: Target, types: list[str], places: dict[int, int], is_cpp: bool) -> list[str]:
    """An array keeps the length that it came with."""
    written = []
    for index in target.signature.changed:
        at = list(places)[index]
        layout = _layout(types[at], target.signature.arguments[index].type, is_cpp)
        if not types[at].endswith(("*", "&")) and "span" not in types[at]:
            raise MisdeclaredError(
                f"gets a copy of `{target.declaration.parameters[at].name}`, which it is to change"
            )
        paths = (
            "".join(f".items[judge_i{outer}]" for outer in range(level)) for level in range(layout.depth)
        )
        written.append(_writing(f"judge_{at}", layout, [f"judge_call[{index}]{path}.size" for path in paths]))
    return (
        written
        if len(written) == 1
        else ['judge_put("[");', ' judge_put(", "); '.join(written), 'judge_put("]");']
    )
