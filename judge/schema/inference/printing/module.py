"""The whole file: its framing, any preamble, its `read`, and the helpers that its rules call."""

from judge.core.schema import Framing, FramingStyle
from judge.schema.inference.layout import LineLayout, LoopLayout, Token
from judge.schema.inference.printing.code import Draft, call, literal, number
from judge.schema.inference.printing.names import Names
from judge.schema.inference.printing.statements import Statements
from judge.schema.inference.printing.values import Values
from judge.schema.inference.rules.assumptions import Assumptions
from judge.schema.inference.rules.limits import widened

_HELPERS = {
    "is_prime": """
def is_prime(number):
    return number > 1 and all(number % each for each in range(2, int(number**0.5) + 1))
""",
    "joins": '''
def joins(starts, ends):
    """How many of the edges join two parts that were apart."""
    above = {}

    def top(vertex):
        while vertex in above:
            above[vertex] = vertex = above.get(above[vertex], above[vertex])
        return vertex

    for u, v in zip(starts, ends):
        if top(u) != top(v):
            above[top(u)] = top(v)
    return len(above)
''',
    "is_acyclic": """
def is_acyclic(starts, ends):
    import graphlib

    order = graphlib.TopologicalSorter()
    for u, v in zip(starts, ends):
        order.add(v, u)
    try:
        order.prepare()
    except graphlib.CycleError:
        return False
    return True
""",
}


def framing_of(assumptions: Assumptions) -> Framing:
    last = assumptions.evidence.layout.body[-1]
    if not assumptions.cases or not isinstance(last, LoopLayout):
        return Framing()
    least, most = assumptions.evidence.rounds[last.scope]
    uncounted = FramingStyle.SENTINEL if last.loop.until else FramingStyle.EOF
    return Framing(
        FramingStyle.COUNT if last.loop.size else uncounted,
        min_cases=min(least, 1),
        max_cases=widened(most, is_size=True) if assumptions.widen else most,
        sentinel=last.loop.until,
    )


def print_module(assumptions: Assumptions) -> Draft:
    names = Names(assumptions)
    for _ in range(
        3
    ):  # Only a draft shows which values need a variable, and that can call for a list of them.
        draft = Draft()
        _write(Values(assumptions, names, draft))
    return draft


def _write(values: Values) -> None:
    draft, assumptions, names = values.draft, values.assumptions, values.names
    framing, body = framing_of(assumptions), assumptions.evidence.layout.body
    draft.add(f"FRAMING = {literal(framing.style.value)}")
    if framing.sentinel:
        draft.add(f"SENTINEL = {literal(framing.sentinel)}")
    if not framing.min_cases:
        draft.add("MIN_CASES = 0")
    shared = ""
    if assumptions.cases:
        draft.add(f"MAX_CASES = {number(framing.max_cases)}")
        draft.assume(f"the number of cases is at most {framing.max_cases}", assumptions.evidence.files * 2)
        *before, last = body
        assert isinstance(last, LoopLayout)
        body = last.body
        in_preamble = [
            each for each in assumptions.evidence.layout.values if last.scope not in each.scope.outward()
        ]
        if len(before) > 1 or tuple(in_preamble) != last.scope.operands():
            shared = _write_preamble(values, before)
    draft.lines += ["", ""]
    with draft.block("def read(r):"):
        if shared:
            draft.add(f"{shared} = r.shared")
        Statements(values).block(body)
        _write_totals(values, framing)
    for helper in draft.helpers:
        draft.lines += ["", *_HELPERS[helper].splitlines()]
    for value, seen in assumptions.evidence.seen.items():
        if not seen.count:
            draft.unknown.append(f"no input has any {names.of(value)}")


def _write_preamble(values: Values, parts: list[LineLayout | LoopLayout]) -> str:
    """Gives the variables that it hands on to `read`."""
    draft, names, root = values.draft, values.names, values.assumptions.evidence.layout.root
    assert values.assumptions.cases
    count = values.assumptions.cases.operands()
    shared = [names.of(value) for value in root.values if value in names.used and value not in count]
    listed = [value for scope in root.children[:-1] for value in scope.values if names.is_collected(value)]
    shared += map(names.collected, listed)
    draft.lines += ["", ""]
    with draft.block("def preamble(r):"):
        Statements(values).block(parts)
        if shared:
            draft.add(f"return {', '.join(shared)}")
    return ", ".join(shared)


def _write_totals(values: Values, framing: Framing) -> None:
    """Where no file came near to having every case at its largest, the statement likely bounds the sum."""
    assumptions = values.assumptions
    for value in assumptions.cases.values if assumptions.cases and not assumptions.widen else ():
        total, largest = assumptions.evidence.totals.get(value), assumptions.ranges[value].high
        if (
            value.kind is Token.INTEGER
            and total
            and largest >= 1000
            and 3 * total < largest * framing.max_cases
        ):
            name = values.names.variable(value)
            values.draft.add(call("total", name, name, number(total)))
            values.draft.assume(
                f"the sum of {name} over a file is at most {total}", assumptions.evidence.files
            )
