"""A loop of equally long lines as one call: a matrix or a grid."""

from collections.abc import Iterator

from judge.schema.inference.layout import Column, Scope, Token
from judge.schema.inference.printing.arrays import first_index
from judge.schema.inference.printing.code import call, literal
from judge.schema.inference.printing.values import Values
from judge.schema.inference.rules import KEPT_BITS, STRONG_BITS
from judge.schema.inference.rules.traits import Square, Trait


def write_matrix(values: Values, scope: Scope, run: Scope) -> bool:
    value = run.values[0]
    if len(run.values) > 1 or value.kind is not Token.INTEGER or not run.size:
        return False
    if any(each.scope is scope for each in run.operands()) or values.bounds.depend_on(value, scope):
        return False
    square = _square(values, value)
    are_permutations = (
        values.assumptions.held(Trait.DISTINCT, value) and first_index(values, run, value) is not None
    )
    if values.bounds.depend_on(value, run) or not (
        square or (values.is_plain(value) and not are_permutations)
    ):
        return False
    name, options = values.names.of(value), {}
    if square and square.is_symmetric:
        values.draft.assume(f"{name} is symmetric", square.cells)
        options["symmetric"] = "True"
    if square and square.diagonal:
        options["diagonal"] = str(min(square.diagonal))
        bounds = values.assumptions.ranges[value]
        bounds.low = max(bounds.low, min(square.least_elsewhere, 1))
        values.draft.assume(f"the diagonal of {name} is all {options['diagonal']}", square.cells)
    sizes = values.names.size(scope), values.names.size(run)
    values.draft.add(call("matrix", name, *sizes, *values.bounds.ends(value), **options))
    return True


def write_grid(values: Values, scope: Scope, value: Column) -> bool:
    seen, exact = values.seen[value], values.assumptions.ranges[value].exact
    is_fixed = seen.low == seen.high > 1 and scope.size is not None and not scope.size.refs
    is_word_list = values.names.is_collected(value)
    if not (exact or is_fixed) or not seen.low or is_word_list or values.bounds.depend_on(value, scope):
        return False
    facts, name = values.assumptions.evidence.letters[value], values.names.give(value, "grid")
    letters, options = seen.letters(), {}
    once = facts.in_grid.once or set()
    if once and facts.in_grid.texts and len(letters) <= 12 and len(once) < len(letters):
        options["once"] = literal("".join(sorted(once)))
        values.draft.assume(f"each of {options['once']} stands once in {name}", 3 * facts.in_grid.texts)
    if facts.border and facts.framed and len(letters) > 1:
        options["border"] = literal(min(facts.border))
        values.draft.assume(f"the border of {name} is all {options['border']}", 6 * facts.framed)
    sizes = values.names.size(scope), values.bounds.length(value)
    reading = call("grid", name, *sizes, values.words.alphabet(value, letters), **options)
    values.draft.add(values.names.assigned(value, reading))
    for condition, rule, bits in _grid_rules(values, value, name):
        values.names.variable(value)
        values.draft.require(condition, rule, bits)
    return True


def _grid_rules(values: Values, value: Column, name: str) -> Iterator[tuple[str, str, float]]:
    """What `grid` has no option for: each as Python, in words, and with its evidence."""
    counts, square = values.assumptions.evidence.letters[value].in_grid, _square(values, value)
    if counts.texts >= 8:
        for letter in map(literal, sorted(counts.scarce & counts.present - (counts.once or set()))):
            yield f'{letter} in "".join({name})', f"{name} holds a {letter}", counts.texts / 2
    if square and square.is_symmetric:
        yield f'{name} == ["".join(column) for column in zip(*{name})]', f"{name} is symmetric", square.cells
    if square and square.diagonal and square.cells >= 10:
        letter = literal(min(square.diagonal))
        condition = f"all(line[at] == {letter} for at, line in enumerate({name}))"
        yield condition, f"the diagonal of {name} is all {letter}", square.cells
    if (guess := values.assumptions.trait(Trait.DISTINCT, value)) and guess.bits >= STRONG_BITS:
        yield f"len(set({name})) == len({name})", f"the rows of {name} are distinct", guess.bits


def _square(values: Values, value: Column) -> Square | None:
    squares = values.assumptions.evidence.squares
    return next((each for each in squares if each.value is value and each.cells >= KEPT_BITS), None)
