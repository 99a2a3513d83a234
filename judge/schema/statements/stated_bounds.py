"""Puts inequalities on a schema that is already there, by the names of its values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.errors import UsageError, did_you_mean
from judge.core.input import Basis
from judge.core.schema import (
    UNSTATED_MAX_CASES,
    Bounds,
    Field,
    Formula,
    Keyword,
    Part,
    Repeat,
    Rule,
    Schema,
    Total,
    Variants,
    When,
)
from judge.core.text import one_line
from judge.schema.parts.calls import WORDS
from judge.schema.parts.editing import CASES, bounds_of, mapped, walk, with_bounds
from judge.schema.parts.formulas import EVERY, constant, names_in, with_names
from judge.schema.parts.interpreting import interpreted
from judge.schema.statements.language.lexemes import plain
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Sense
from judge.schema.statements.layout.lines import Column, Stanza
from judge.schema.statements.rules.chains import chains_in, facts_of_chains
from judge.schema.statements.rules.constraints import summed
from judge.schema.statements.rules.facts import Condition, Fact, Guarantee, Inequality, Plainness, Pledge
from judge.schema.statements.rules.limits import LimitSolver, Side, sides_of
from judge.schema.statements.rules.values import DataType, Datum, Glossary

_EXAMPLE = "write them as in 'n <= 2e5, 1 <= a <= 1e9'"
_SINGLE_KINDS = ("integer", "real", *WORDS)
_ARRAY_OPTIONS = {Pledge.DISTINCT: "distinct", Pledge.RISING: "sorted", Pledge.FALLING: "descending"}


def with_stated_bounds(schema: Schema, text: str) -> Schema:
    """Each end that the text bounds is replaced. Raises UsageError unless all of the text is understood."""
    if not schema.parts:
        raise UsageError("bounds can be stated only for a format that is inferred or read from a statement")
    glossary = glossary_of_schema(schema)
    names = frozenset(each.name for each in glossary.data)
    sentence = Sentence(f"${plain(text).replace('$', '')[:2000]}$", names)
    for symbol in (each for term in sentence.terms() for each in term.term.symbols):
        if not glossary.meant_by(symbol, sentence):
            hint = did_you_mean(symbol.whole, names) or f"; the values are {', '.join(sorted(names))}"
            raise UsageError(f"the bounds name '{symbol.whole}', which is no value with bounds{hint}")
    chains, facts = chains_in(sentence), list(facts_of_chains(sentence, glossary, Plainness.STATED))
    strays = [
        each
        for each in sentence.lexemes
        if each.sense not in (Sense.COMMA, Sense.AND, Sense.OR) and each.text != ";"
        if not any(chain.start <= each.start < chain.end for chain in chains)
    ]
    if strays or not facts or None in facts or len(text) > 2000:
        raise UsageError(f"the bounds '{one_line(text)}' are not understood: {_EXAMPLE}")
    written = [replace(each, source=replace(each.source, basis=Basis.WRITTEN)) for each in facts if each]
    return with_facts(schema, glossary, written)


def glossary_of_schema(schema: Schema) -> Glossary:
    """Of the values that have bounds."""
    fields = {each.name: each for each in walk(schema.preamble + schema.parts) if isinstance(each, Field)}
    loops = (each for each in walk(schema.preamble + schema.parts) if isinstance(each, Repeat))
    repeated = {part.name for each in loops for part in walk(each.body) if isinstance(part, Field)}
    data = []
    for name in filter(str.isidentifier, bounds_of(schema)):
        kind = fields[name].kind if name in fields else "integer"
        column = Column(name, name, "many" if kind not in _SINGLE_KINDS or name in repeated else "")
        type_ = DataType.WORD if kind in WORDS else DataType.REAL if kind == "real" else DataType.INTEGER
        data.append(Datum(column, Stanza((column,)), (column,), type=type_, spoken=name))
    return Glossary(data)


def with_facts(schema: Schema, glossary: Glossary, facts: Sequence[Fact]) -> Schema:
    old = bounds_of(schema)
    solver = LimitSolver(
        {each.name: 1e-6 if each.type is DataType.REAL else 1 for each in glossary.data},
        lambda side: Formula("inf" if side[1] else "-inf"),
    )
    inequalities = [each for each in facts if isinstance(each, Inequality) and "sum(" not in str(each)]
    for fact in inequalities:
        solver.add(fact)
    sides = {side for fact in inequalities for side, _ in sides_of(fact)}
    stated = solver.bounds()
    lengths = {each.name: f"len({each.name})" for each in glossary.data if each.type is DataType.WORD}

    def ends(side: Side) -> tuple[Formula, ...]:
        new, before = ((each[side[0]].high if side[1] else each[side[0]].low) for each in (stated, old))
        new = tuple(
            replace(each, text=with_names(each.text, lengths)) for each in new if "inf" not in each.text
        )
        is_replaced = bool(new) and side in sides
        kept = [each for each in before if not is_replaced or names_in(each.text)]
        return (*kept, *(each for each in new if each.text not in [one.text for one in kept]))

    for datum in glossary.data:
        schema = _with_ends(schema, datum.name, Bounds(ends((datum.name, False)), ends((datum.name, True))))
    checks = [(solver.last_of(each.text), _rule(each, lengths)) for each in solver.unsolved]
    for fact in facts:
        if isinstance(fact, Condition):
            checks.append(
                (solver.last_of(fact.formula), _rule(Formula(fact.formula, fact.source.origin), {}))
            )
        elif isinstance(fact, Guarantee):
            schema = _with_option(schema, fact)
        elif fact not in inequalities:
            total = _total(fact, lengths)
            schema = replace(schema, parts=tuple(_without_total(schema.parts, total.name)))
            checks.append((solver.last_of(fact.left), total))
    for name, check in checks:
        schema = _with_check(schema, name, check)
    _require_single_values(schema)
    interpreted(schema.parts, schema.preamble)
    return schema


def _with_ends(schema: Schema, name: str, bounds: Bounds) -> Schema:
    """An end that was only seen gives way to a stated one that passes it."""
    lows, highs = ([each for each in side if not names_in(each.text)] for side in (bounds.low, bounds.high))
    low = max(lows, key=lambda each: constant(each.text), default=None)
    high = min(highs, key=lambda each: constant(each.text), default=None)
    if low and high and constant(low.text) > constant(high.text):
        is_seen = [not each.origin or each.origin.basis is Basis.SAMPLES for each in (low, high)]
        if not any(is_seen):
            raise UsageError(
                f"the bounds leave {name} no value: it is at least {low.text} and at most {high.text}"
            )
        low, high = (high, high) if is_seen[0] else (low, low)
    sides = ([each for each in side if names_in(each.text)] for side in (bounds.low, bounds.high))
    least, most = (tuple(side + [end] * bool(end)) for side, end in zip(sides, (low, high), strict=True))
    bounds = Bounds(tuple(filter(None, least)), tuple(filter(None, most)))
    is_untouched = name == CASES and high and constant(high.text) == UNSTATED_MAX_CASES and not high.origin
    return (
        schema
        if bounds == bounds_of(schema)[name] or is_untouched and low and low.text == "1"
        else with_bounds(schema, name, bounds)
    )


def _rule(condition: Formula, lengths: dict[str, str]) -> Part:
    return Rule(replace(condition, text=with_names(condition.text, lengths)), condition.text)


def _total(fact: Inequality, lengths: dict[str, str]) -> Total:
    if not (amount := summed(fact.left)) or names_in(fact.right) or fact.sign != "<=":
        raise UsageError(f"'{fact}' is not understood: a sum is bounded as in 'sum(n) <= 2e5'")
    most = Formula(fact.right, fact.source.origin)
    return Total(fact.left, Formula(with_names(amount, lengths)), Bounds((Formula("0"),), (most,)))


def _without_total(parts: tuple[Part, ...], name: str) -> Iterator[Part]:
    return (each for each in parts if not (isinstance(each, Total) and each.name == name))


def _with_option(schema: Schema, fact: Guarantee) -> Schema:
    def change(each: object) -> object:
        if not isinstance(each, Field) or (each.name,) != fact.names:
            return each
        if each.kind != "array" or fact.pledge not in _ARRAY_OPTIONS:
            raise UsageError(f"the bounds cannot state that {fact}")
        option = Keyword(_ARRAY_OPTIONS[fact.pledge], True, fact.source.origin)
        return replace(each, options=(*(one for one in each.options if one.name != option.name), option))

    return replace(schema, parts=mapped(schema.parts, change))


def _with_check(schema: Schema, name: str, check: Part) -> Schema:
    """Right after the value is read."""

    def after(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        longer: list[Part] = []
        for each in parts:
            longer.append(each)
            if isinstance(each, Field) and each.name == name:
                is_array = each.kind == "array"
                longer.append(
                    replace(check, amount=Formula(f"sum({name})"))
                    if isinstance(check, Total) and is_array
                    else check
                )
        return tuple(longer)

    def change(each: object) -> object:
        if isinstance(each, Variants):
            return replace(each, bodies=tuple(map(after, each.bodies)))
        return replace(each, body=after(each.body)) if isinstance(each, Repeat | When) else each

    return replace(schema, parts=after(mapped(schema.parts, change)), preamble=after(schema.preamble))


def _require_single_values(schema: Schema) -> None:
    parts = list(walk(schema.preamble + schema.parts))
    whole = {each.name for each in parts if isinstance(each, Field) and each.kind not in _SINGLE_KINDS}
    formulas = [each.condition for each in parts if isinstance(each, Rule)]
    formulas += [
        one
        for each in parts
        if isinstance(each, Field) and each.bounds
        for one in each.bounds.low + each.bounds.high
    ]
    for each in formulas:
        is_new = each.origin and each.origin.words and "[" not in each.text and EVERY not in each.text
        if is_new and (names := names_in(each.text) & whole):
            raise UsageError(
                f"{min(names)} holds many values, so '{each.origin and each.origin.words}' cannot be stated"
            )
