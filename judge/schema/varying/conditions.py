"""Works out, for each integer of a schema, what it must meet so that all that follows it is possible.

They are only aims: the reader still checks every bound and rule.
"""

from collections.abc import Iterator, Sequence

from judge.core.schema import Field, Part, Repeat, Rule, Total, Unique
from judge.schema.parts.calls import ends
from judge.schema.parts.editing import names_given, walk
from judge.schema.parts.formulas import EVERY, clauses_of, is_monotone, names_in, with_names
from judge.schema.sampling.attempt import MOST_ELEMENTS

_LONGEST = 300


def room_name(total: Total) -> str:
    """What conditions call the part of a sum that is still free."""
    return "room_" + total.amount.text.encode().hex()


def conditions_of(parts: Sequence[Part]) -> tuple[dict[int, list[str]], list[str]]:
    """By the place of an integer in this block, its conditions; and those on values before the block."""
    by_place: dict[int, list[str]] = {}
    waiting: list[str] = []
    for place in reversed(range(len(parts))):
        part, given = parts[place], names_given([parts[place]])
        own = [each for each in waiting if names_in(each) & given]
        waiting = [each for each in waiting if each not in own]
        if isinstance(part, Field) and part.kind == "integer" and part.bounds:
            stated = {f"{each.text} <= {part.name}" for each in part.bounds.low}
            stated |= {f"{part.name} <= {each.text}" for each in part.bounds.high}
            by_place[place] = own = [each for each in dict.fromkeys(own) if each not in stated]
            waiting += [_at_an_end(each, part.name, *ends(part.bounds)) for each in own if is_monotone(each)]
        else:
            measured = (_at_a_measure(each, part) for each in own if is_monotone(each))
            waiting += [each for each in measured if each and not names_in(each) & given]
        waiting = [each for each in (*_needs(part), *waiting) if len(each) < _LONGEST and names_in(each)]
    return by_place, waiting


def _at_an_end(condition: str, name: str, low: str, high: str) -> str:
    """That some value of the range meets it."""
    return " or ".join(f"({with_names(condition, {name: f'({end})'})})" for end in (low, high))


def _at_a_measure(condition: str, part: Part) -> str:
    """That some sum of a list, or some length of a word, meets it."""
    field, length, name = part, "", ""
    if isinstance(part, Repeat) and part.times:
        fields = (each for each in part.body if isinstance(each, Field) and EVERY + each.name in condition)
        field, length, name = next(fields, part), part.times.text, EVERY
    if not isinstance(field, Field) or not field.bounds:
        return ""
    length, name = field.sizes[0].text if field.sizes else length, name + field.name
    measure, factor = (f"sum({name})", f"({length}) * ") if length else (f"len({name})", "")
    return " or ".join(f"({condition.replace(measure, f'({factor}({end}))')})" for end in ends(field.bounds))


def _needs(part: Part) -> Iterator[str]:
    if isinstance(part, Rule):
        yield from clauses_of(part.condition.text)
    elif isinstance(part, Total):
        yield f"{part.amount.text} <= {room_name(part)}"
    elif isinstance(part, Field):
        yield from _field_needs(part)
    elif isinstance(part, Repeat):
        inner = names_given([part]) | {room_name(each) for each in walk(part.body) if isinstance(each, Total)}
        needs = [*conditions_of(part.body)[1], *_room_for_keys(part)]
        unless = f"{part.times.text} <= 0 or " if part.times else ""
        yield from (f"{unless}({each})" for each in needs if not names_in(each) & inner)


def _field_needs(field: Field) -> Iterator[str]:
    options = {each.name: each.value for each in field.options}
    sizes = [f"({each.text})" for each in field.sizes]
    if field.bounds:
        low, high = ends(field.bounds)
        if not sizes:
            yield from (
                f"{a.text} <= {b.text}" for a in field.bounds.low for b in field.bounds.high if a != b
            )
        elif options.get("distinct") and field.kind in ("array", "points"):
            yield f"{sizes[0]} <= ({high} - ({low}) + 1) ** {1 + (field.kind == 'points')}"
        if field.kind == "brackets" and low == high and options.get("balanced", True):
            yield f"({low}) % 2 == 0"
    if field.kind in ("grid", "matrix"):
        yield f"{sizes[0]} * {sizes[1]} <= {MOST_ELEMENTS - 100_000}"
        yield f"{sizes[0]} * {sizes[1]} >= {len(str(options.get('once', '')))}"
    elif field.kind == "graph":
        n, m = sizes
        is_two_way = options.get("directed") and not options.get("acyclic") and not options.get("ordered")
        if options.get("connected"):
            yield f"{m} >= {n} - 1"
        if options.get("acyclic") and not options.get("directed"):
            yield f"{m} <= {n} - 1"
        elif options.get("simple", True):
            yield f"{m} <= {n} * ({n} - 1) // {1 if is_two_way else 2}"


def _room_for_keys(loop: Repeat) -> Iterator[str]:
    """A loop has no more rounds than there are keys. Keys of several parts are found by trial, so fewer."""
    fields = {each.name: each for each in loop.body if isinstance(each, Field) and each.kind == "integer"}
    for unique in (each for each in loop.body if isinstance(each, Unique) and loop.times):
        bounds = [fields[name].bounds for name in sorted(names_in(unique.key.text)) if name in fields]
        spans = ["({1} - ({0}) + 1)".format(*ends(each)) for each in bounds if each]
        spans = [spans[0] if names_in(each) & set(fields) else each for each in spans]
        if spans and loop.times and names_in(unique.key.text) <= set(fields):
            keys = " * ".join(spans)
            yield f"{loop.times.text} <= " + (f"max({keys} // 3, min({keys}, 10))" if spans[1:] else keys)
