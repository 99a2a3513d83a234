"""Small changes to a C or C++ solution, each written so that a switch turns it on as the program runs."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.programs.parsing import syntax_tree, text_of
from judge.search.strengthening.mutants.mutation import described

if TYPE_CHECKING:
    from tree_sitter import Node

SWITCH = "judge_mutant"
_COMPARISONS = {"<": ("<=", ">"), "<=": ("<", "=="), ">": (">=", "<"), ">=": (">", "=="), "==": ("!=", ">=")}
_COMPARISONS |= {"!=": ("==", ">")}
_ARITHMETIC = {"+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "&": "|", "|": "&", "^": "|"}
_ARITHMETIC |= {"+=": "=", "-=": "+=", "*=": "+="}
_OPPOSITES = {"min": "max", "max": "min", "floor": "ceil", "ceil": "floor"}
_OPPOSITES |= {"lower_bound": "upper_bound", "upper_bound": "lower_bound"}
_CONSTANT_PLACES = {"array_declarator", "template_argument_list", "enumerator_list", "sizeof_expression"}
_CONSTANT_PLACES |= {"static_assert_declaration", "optional_parameter_declaration", "ERROR"}
_CONSTANT_WORDS = re.compile(r"(const|static)\b|(\w+\s+)*(constexpr|consteval)\b")


class SwitchedEdit(NamedTuple):
    """Text to put around the bytes from `start` to `end`."""

    start: int
    end: int
    opening: tuple[str, str]
    """What stands before and after the test of the switch."""
    closing: str
    line: int
    change: str
    suits_any_type: bool


def c_edits(source: str, grammar: str) -> list[SwitchedEdit]:
    """Outer edits come before those within them. Functions that nothing calls are left alone."""
    return [edit for node in _places(syntax_tree(source, grammar), source) for edit in _edits(node)]


def with_switches(source: str, edits: Sequence[SwitchedEdit]) -> bytes:
    """Edit k is on when the switch is k. Each begins a line, so that a compiler's message tells which."""
    insertions = []
    for number, edit in enumerate(edits):
        opening = f"\n/*{number}*/" + f"{SWITCH} == {number}".join(edit.opening)
        insertions += [(edit.start, 1, number, opening), (edit.end, 0, -number, edit.closing)]
    data, pieces, done = source.encode(), [], 0
    for position, _, _, text in sorted(insertions):
        pieces += [data[done:position], text.encode()]
        done = position
    return b"".join([*pieces, data[done:]])


def _places(root: "Node", source: str) -> Iterator["Node"]:
    """The nodes in functions' bodies, except where the compiler needs a constant."""
    waiting = [(root, False)]
    while waiting:
        node, is_in_body = waiting.pop()
        if node.type in _CONSTANT_PLACES or _is_constant_or_unused(node, source):
            continue
        if is_in_body and not node.has_error:
            yield node
        is_fixed = node.type == "case_statement" or node.type.startswith("preproc")
        fixed = [node.child_by_field_name(name) for name in ("value", "condition")] if is_fixed else []
        is_in_body = is_in_body or node.type == "compound_statement"
        waiting += [(child, is_in_body) for child in reversed(node.named_children) if child not in fixed]


def _is_constant_or_unused(node: "Node", source: str) -> bool:
    if node.type == "declaration":
        return bool(_CONSTANT_WORDS.match(text_of(node)))
    if node.type != "function_definition":
        return False
    head = text_of(node).partition("(")[0]
    name = re.search(r"(\w+)\s*$", head)
    if name and name[1] != "main" and len(re.findall(rf"\b{name[1]}\b", source)) == 1:
        return True
    return "constexpr" in head


def _edits(node: "Node") -> Iterator[SwitchedEdit]:
    text, operator = text_of(node), text_of(node.child_by_field_name("operator"))

    def edit(opening: tuple[str, str], closing: str, after: str, suits_any_type: bool) -> SwitchedEdit:
        line = node.start_point[0] + 1
        # A line may hold the same number twice, so a number is shown with what is around it.
        around = node.parent if node.type == "number_literal" and node.parent else node
        data, offset = around.text or b"", around.start_byte
        shown = data[: node.start_byte - offset] + after.encode() + data[node.end_byte - offset :]
        change = described(text_of(around), shown.decode())
        return SwitchedEdit(node.start_byte, node.end_byte, opening, closing, line, change, suits_any_type)

    if _is_droppable(node):
        yield edit(("{ if (!(", ")) "), " }", ";", True)
    if "never" in (roles := _roles_as_condition(node)):
        yield edit(("(!(", ") && ("), "))", "false", True)
    if "always" in roles:
        yield edit(("(", " || ("), "))", "true", True)
    if not re.search(r"//|\n\s*#|\\\n", text):  # A copy must fit on one line.
        for other in _replacements(node, operator):
            copy = other.replace("\r", " ").replace("\n", " ")
            yield edit(("(", f" ? ({copy}) : ("), "))", other, False)


def _is_droppable(node: "Node") -> bool:
    if node.type != "expression_statement":
        return node.type in ("break_statement", "continue_statement")
    is_input_or_output = re.match(r"(std::)?(cin|cout|cerr|f?scanf|f?printf|ios|assert)", text_of(node))
    return bool(node.named_children) and not is_input_or_output


def _roles_as_condition(node: "Node") -> tuple[str, ...]:
    parent = node.parent
    if parent is None or node.type in ("comment", "declaration", "init_statement"):
        return ()
    if parent.type == "binary_expression":  # Dropping one side of a condition.
        return {"&&": ("always",), "||": ("never",)}.get(text_of(parent.child_by_field_name("operator")), ())
    is_bracket = parent.type in ("parenthesized_expression", "condition_clause")
    is_tested = is_bracket and parent.parent is not None and parent.parent.type == "if_statement"
    return ("never", "always") if is_tested else ()


def _replacements(node: "Node", operator: str) -> Iterator[str]:
    text = text_of(node)
    left, right = (text_of(node.child_by_field_name(side)) for side in ("left", "right"))
    if node.type in ("binary_expression", "assignment_expression"):
        others = [*_COMPARISONS.get(operator, ()), *filter(None, [_ARITHMETIC.get(operator)])]
        yield from (f"{left} {other} {right}" for other in others)
        # Overflow. Many programs define `int` as `long long`, which leaves `signed` alone.
        if operator == "*":
            yield f"(signed)({text})"
        elif operator == "+=":
            yield f"{left} = (signed)({left} + ({right}))"
        elif operator == "%":
            yield left
    elif node.type == "number_literal" and re.fullmatch(r"0|[1-9][0-9]{0,8}", text):
        yield from (str(int(text) + 1), str(int(text) - 1))
    elif node.type == "call_expression" and (
        call := re.fullmatch(r"((?:std::)?)(\w+)(\(.*)", text, re.DOTALL)
    ):
        if call[2] in _OPPOSITES:
            yield call[1] + _OPPOSITES[call[2]] + call[3]
        elif call[2] in ("abs", "llabs", "fabs"):
            yield call[3]
