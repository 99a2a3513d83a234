"""Puts in words each bound and rule of a schema that has an origin."""

from collections.abc import Iterator

from judge.core.schema import Bounds, Field, Origin, Part, Repeat, Rule, Schema, Total, Unique, Variants
from judge.core.text import one_line
from judge.schema.parts.calls import GRAPHS, WORDS, ends, text_of
from judge.schema.parts.editing import walk
from judge.schema.parts.formulas import literal

_SUBJECTS = {
    **dict.fromkeys(WORDS, "the length of {name}"),
    **dict.fromkeys(GRAPHS, "each weight of the {name}"),
    **dict.fromkeys(("points", "polygon"), "each coordinate of the {name}"),
    "intervals": "each end of the {name}",
}
_KINDS = {
    "permutation": "{name} is a permutation",
    "brackets": "the brackets of {name} are balanced",
    "tree": "the {name} form a tree",
    "parents": "{name} form a tree",
    "graph": "the {name} have no loop or repeat",
    "polygon": "the {name} is convex",
    "intervals": "none of the {name} ends before it starts",
    "grid": "each row of {name} has {size} characters",
}
_OPTIONS = {
    "alphabet": "{name} is made of {value}",
    "starts": "the first characters of {name} are from {value} in turn",
    "tags": "{name} is one of {value}",
    "step": "{name} goes in steps of {value}",
    "decimals": "{name} has at most {value} decimals",
    "fixed": "{name} always has the same number of decimals",
    "distinct": "the values of {name} are distinct",
    "word distinct": "no character stands twice in {name}",
    "points distinct": "the {name} are distinct",
    "sorted": "the values of {name} never fall",
    "descending": "the values of {name} never rise",
    "symmetric": "{name} is symmetric",
    "diagonal": "the diagonal of {name} is all {value}",
    "once": "each of {value} stands once in {name}",
    "border": "the border of {name} is all {value}",
    "first": "the vertices of the {name} are numbered from {value}",
    "ordered": "each of the {name} names its lower vertex first",
    "parents ordered": "each of the {name} comes before its child",
    "loops": "none of the {name} is a loop",
    "connected": "the {name} connect all the vertices",
    "acyclic": "the {name} form no cycle",
    "general": "no three of the {name} lie on a line",
    "strict": "none of the {name} is empty",
}


def rules_of(schema: Schema) -> dict[str, Origin]:
    """In the order of reading."""
    said = [(f"the number of cases is at most {schema.framing.max_cases}", schema.cases_origin)]
    said += [each for part in walk(schema.preamble + schema.parts) for each in _said_by(part)]
    return {rule: origin for rule, origin in said if origin}


def _said_by(part: Part) -> Iterator[tuple[str, Origin | None]]:
    if isinstance(part, Rule):
        yield part.message, part.condition.origin
    elif isinstance(part, Unique):
        yield f"the values of {part.name} are distinct", part.key.origin
    elif isinstance(part, Total):
        yield (
            f"the sum of {part.amount.text} over a file is at most {ends(part.bounds)[1]}",
            _weakest(part.bounds),
        )
    elif isinstance(part, Repeat) and part.bounds:
        yield _between(f"the number of times that {part.name} comes", part.bounds)
    elif isinstance(part, Variants):
        yield f"{part.name} is one of {one_line(literal(part.tags), 100)}", part.origin
    elif isinstance(part, Field):
        name, kind = part.name, part.kind
        if kind in _KINDS:
            yield _KINDS[kind].format(name=name, size=part.sizes[-1].text if part.sizes else ""), part.origin
        if part.bounds:
            yield _between(_SUBJECTS.get(kind, "{name}").format(name=name), part.bounds)
        for option in part.options:
            words = _OPTIONS.get(f"{kind} {option.name}") or _OPTIONS.get(
                option.name, "{name}: {option} is {value}"
            )
            yield (
                words.format(name=name, option=option.name, value=one_line(text_of(option), 100)),
                option.origin,
            )


def _between(subject: str, bounds: Bounds) -> tuple[str, Origin | None]:
    low, high = ends(bounds)
    return f"{subject} is {low}" if low == high else f"{subject} is from {low} to {high}", _weakest(bounds)


def _weakest(bounds: Bounds) -> Origin | None:
    origins = (each.origin for each in bounds.high + bounds.low if each.origin)
    return max(origins, key=lambda origin: origin.is_weak, default=None)
