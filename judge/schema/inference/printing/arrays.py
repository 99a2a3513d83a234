"""A run of integers as one call: an array, a permutation, or the parents in a tree."""

from judge.schema.inference.layout import Column, Scope, Token
from judge.schema.inference.printing.code import call, first_option, newline
from judge.schema.inference.printing.values import Values
from judge.schema.inference.rules.traits import Trait
from judge.schema.inference.sizes import LESS_ONE, SAME


def write_run(values: Values, run: Scope, ends_line: bool) -> bool:
    value = run.values[0]
    if not run.size or len(run.values) > 1 or value.kind is not Token.INTEGER:
        return False
    if not _permutation(values, run, value, ends_line) and not _parents(values, run, value, ends_line):
        if values.bounds.depend_on(value, run) or values.choices(value):
            return False
        options = {"step": values.step_option(value), **values.bounds.order(value)}
        ends = values.bounds.ends(value)
        reading = call(
            "array",
            values.names.of(value),
            values.names.size(run),
            *ends,
            **options,
            newline=newline(ends_line),
        )
        values.draft.add(values.names.assigned(value, reading))
    return True


def first_index(values: Values, run: Scope, value: Column) -> int | None:
    """0 or 1, if its values are numbered from there up to the one value that sizes its run."""
    low, operands = values.seen[value].low, run.operands()
    bounds = (each for each in values.assumptions.evidence.bounds if each.value is value and each.is_upper)
    fits = any(each.is_plain and each.operands == operands and each.slack >= 1 - low for each in bounds)
    return int(low) if fits and low in (0, 1) else None


def _permutation(values: Values, run: Scope, value: Column, ends_line: bool) -> bool:
    assert run.size
    seen = values.seen[value]
    first = first_index(values, run, value) if run.size.form is SAME else None
    if not run.size.refs and seen.low in (0, 1) and seen.high - seen.low + 1 == run.size.form.apply():
        first = seen.low
    if first is None or not values.assumptions.held(Trait.DISTINCT, value) or seen.high < 2 + first:
        return False
    name = values.names.give(value, "p", "order")
    values.draft.assume(f"{name} is a permutation", seen.count)
    reading = call(
        "permutation", name, values.names.size(run), first=first_option(first), newline=newline(ends_line)
    )
    values.draft.add(values.names.assigned(value, reading))
    return True


def _parents(values: Values, run: Scope, value: Column, ends_line: bool) -> bool:
    assert run.size
    first, seen = first_index(values, run, value), values.seen[value]
    if run.size.form is not LESS_ONE or first is None or seen.high <= first:
        return False
    if not values.assumptions.trait(Trait.PARENTS, value):
        return False
    by_round = (each for each in values.assumptions.evidence.bounds if each.value is value and each.is_upper)
    is_ordered = any(each.operands == (run.round,) and each.slack >= -first for each in by_round)
    name = values.names.give(value, "parents")
    values.draft.assume(f"{name} form a tree" + (", each before its child" if is_ordered else ""), seen.count)
    options = {
        "first": first_option(first),
        "ordered": None if is_ordered else "False",
        "newline": newline(ends_line),
    }
    values.draft.add(call("parents", name, values.names.use(run.operands()[0]), **options))
    return True
